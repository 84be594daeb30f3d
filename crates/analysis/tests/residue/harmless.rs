//! Tables of one-file changes that resemble a slip, and are none.

use crate::{assert_quiet, warned};

/// Right or deliberate changes, each with the rule that it is like a slip of, and its file.
const HARMLESS: &[(&str, &str, &str)] = &[
    (
        "overload-switch",
        "A.kt",
        "class Box {\nfun source(n: Int) = Log.one(n)\n}\nfun Path.source(n: Int) = Log.two(n)\nfun open()«: Box|» = Log.box()\nfun f(«n|m»: Int) = open().source(«n|m»)",
    ),
    (
        "overload-switch",
        "A.java",
        "class A { int cut(char... all) { return Log.any(all); }«| int cut(char one, char two) { return Log.two(one) + two; }» int f() { return cut('a', 'b'); } }",
    ),
    (
        "override-change",
        "A.java",
        "class A { «final |»int fee() { return Log.base(1); } } class B extends A { int n;«| @Override int fee() { return n * 2; }» }",
    ),
    (
        "override-change",
        "A.java",
        "class A { @Before void prepare() { Log.base(1); } } class B extends A { @Before void «prepare|setUp»() { Log.extra(2); Log.end(); } }",
    ),
    (
        "extra-edit",
        "A.java",
        "class A { void f(int n) { «Log.open(n); Log.put(n); Log.close(n);|around(n, () -> Log.put(n));» }«| void around(int n, Runnable work) { Log.open(n); work.run(); Log.close(n); }» }",
    ),
    (
        "wrong-negation",
        "A.java",
        "class A { void f(char c) { «if (c == 'E') { Log.end(); }|if (c == 'Q') { Log.quote(); } Log.end();» } }",
    ),
    (
        "wrong-negation",
        "A.java",
        "class A { void f(int n) { «if (n > 0) { Log.end(); }|if (n > 0) { Log.put(n); } Log.end();» } }",
    ),
    (
        "precedence",
        "A.java",
        "class A { void f(Object[] all) { Object «n|m» = Log.next(); Item item = (Item) all«|[1]»; Log.put(item, «n|m»); } }",
    ),
    (
        "evaluation-order",
        "A.java",
        "class A { void f(long raw) { «if (raw == 0) { return; } Log.put((int) raw); Log.add((int) raw);|int n = (int) raw; if (raw == 0) { return; } Log.put(n); Log.add(n);» } }",
    ),
    (
        "exception-scope",
        "A.java",
        "class A { void f() { «Runnable hook = () -> Log.close(); try { Log.add(hook); }|try { Log.add(() -> Log.close()); }» catch (RuntimeException e) { Log.bad(e); } } }",
    ),
    (
        "stale-call-site",
        "A.kt",
        "class Tag private constructor(name: String, «|rank: Int = 0, »kind: Any? = null) {\ncompanion object {\noperator fun invoke(name: String, vararg all: Any) = Log.make(name, all)\n}\n}\nfun f() = Tag(\"a\", Log.kind())",
    ),
    (
        "stale-call-site",
        "A.kt",
        "fun List<Part>.emit(out: Out, «|wrap: Boolean = false, »each: Any? = null) { Log.put(out, «|wrap, »each) }\nfun f(o: Any, out: Out) { if (o is Spec) o.emit(out, null) }",
    ),
    (
        "stale-call-site",
        "A.kt",
        "fun List<Part>.emit(out: Out, «|wrap: Boolean = false, »each: Any? = null) { Log.put(out, «|wrap, »each) }\nfun f(out: Out) { Log.next().emit(out, null) }",
    ),
    (
        "wrong-negation",
        "A.java",
        "class A { void f(int line, boolean on) { if (on) { Log.open(); «|Log.put();» } «Log.put();|» if (line > 0) { Log.bad(); } if (line == -1) { Log.left(); } } }",
    ),
    (
        "wrong-negation",
        "A.java",
        "class A { void f(User user) { «if (user == null) { return; } Log.put(user.name);|if (user != null) { Log.put(user.name); } if (Log.quiet()) { return; }» Log.end(); } }",
    ),
    (
        "override-change",
        "A.cs",
        "class Sink { protected virtual void Emit(Batch all) { Log.Drop(); } protected virtual void EmitSoon(Batch all) { Log.Wait(); } } class Mail : Sink { protected override void «EmitSoon|Emit»(Batch all) { Log.Open(all); Log.Send(all); } }",
    ),
    (
        "override-change",
        "A.cs",
        "interface IJob { void Run(int «n|times»); } class Base { «|public void Run(int n) { Log.Put(n); Log.End(); }» } class Job : Base, IJob { «public void Run(int n) { Log.Put(n); Log.End(); }|» }",
    ),
    (
        "overload-switch",
        "A.kt",
        "fun Bitmap.show(shared: Boolean = true) = Log.fast(this, shared)\nfun Frame.show() = Log.slow(this)\nfun Bitmap.framed(): Frame = Log.frame(this)\nclass Frame\nclass A(val data: Bitmap) {\nfun f() = Result(image = data«.framed()|».show())\n}",
    ),
    (
        "overload-switch",
        "A.cs",
        "interface IPart { void Seal(A a); } class Parts «|: IPart »{ «internal void Seal|void IPart.Seal»(A a) { Log.Put(a); } } class A { Parts parts; void F() { «parts|((IPart)parts)».Seal(this); } }",
    ),
    (
        "name-capture",
        "A.cs",
        "class Plan { public int Build(int depth) => Log.Deep(depth); } class A { int «Check|Build»(int n, int depth) => Log.Plan(n).Build(depth); int F(Plan plan) => «plan.Build(1)|Build(2, 1)»; }",
    ),
    (
        "name-capture",
        "A.kt",
        "interface Tagged {\nval tags: Tags get() = Log.none()\n«|fun tag(key: Key) = Log.find(tags, key, 1)»\n}\nclass Map(override val tags: Tags) : Tagged {\n«fun tag(key: Key) = Log.find(tags, key, 1)|»\n}",
    ),
    (
        "lost-control-flow",
        "A.cs",
        "class A { «static Item[] Bare(Item[] all) => Array.ConvertAll(all, e => { var cast = e.IsCast && e.IsChecked; return cast ? e.Inner() : e; });|» void F(Item[] all) { var bare = «Bare(all)|Array.ConvertAll(all, e => { var cast = e.IsCast; return cast ? e.Inner() : e; })»; Log.Put(bare); } }",
    ),
    (
        "evaluation-order",
        "A.cs",
        "class A { void F(Pair pair) { «|var target = pair.Target; »if (pair.Source.IsArray) { Log.Put(«pair.Target|target»); } } }",
    ),
    (
        "evaluation-order",
        "A.cs",
        "class A { List<int> all; void F() { var even = «all.Where(n => n > 0).ToList()|Positive()»; Log.Put(even); }«| int[] Positive() => all.Where(n => n > 0).ToArray();» }",
    ),
    (
        "exception-scope",
        "A.cs",
        "class A { void F() { using var db = new Db(); «|var store = db.Store; »«db.Store|store».Drop(); «db.Store.Create();|Log.Retry(() => store.Create());» } }",
    ),
    (
        "extra-edit",
        "A.kt",
        "fun f(): Size {\n«return Size(width = Log.wide(), height = Log.high())|val width = Log.wide()\nval height = Log.high()\nreturn Size(width, height)»\n}",
    ),
    (
        "extra-edit",
        "A.cs",
        "class A { void F() { «Log.Api().Show(new Options { Full = true })|var api = Log.Api(); api.Show(new() { Full = true })»; } }",
    ),
    (
        "extra-edit",
        "A.cs",
        "class A { const string Format = \"{0}\"; «public static void Show(int n) { Log.Put(Format, n); Log.End(); }|» void G() { Log.Put(Format); } } class B { «|const string Format = \"{0}\"; public static void Show(int n) { Log.Put(Format, n); Log.End(); }» }",
    ),
    (
        "initialization-order",
        "A.kt",
        "class A {\nval client = Log.client { call -> «Log.pass(call)|hook.run(call)» }\n«|var hook = Log.hook()\n»}",
    ),
    (
        "initialization-order",
        "A.cs",
        "class A { static A one = new A(); «|static string[] Banned = { \"a\" }; »Cache cache; A() { cache = new Cache(Make); } bool Make(string name) => «name.IsEmpty()|Banned.Contains(name)»; }",
    ),
    (
        "name-capture",
        "A.java",
        "class In { int n; int peek() { return n++; } } class A { void f(In in) { «|int peek = in.peek(); »if («in.peek()|peek» == 1) { Log.one(); } else if («in.peek()|peek» == 2) { Log.two(); } } }",
    ),
    (
        "override-change",
        "A.kt",
        "interface Jar {\nfun save(url: Url)\n}\nclass Old(«|jar: New») : Jar «|by jar »{\n«override fun save(url: Url) { Log.open(url); Log.put(url) }|»\n}\n«|class New : Jar {\noverride fun save(url: Url) { Log.open(url); Log.put(url) }\n}»",
    ),
    (
        "override-change",
        "A.cs",
        "class Writer { public virtual void Put(«byte[]|byte[]?» all) { Log.All(all); } public virtual void Put(byte? one) { Log.One(one); } } class Xml : Writer { public override void Put(byte? one) { Log.Tag(one); } }",
    ),
    (
        "override-change",
        "A.java",
        "class Node { <T extends Appendable> T html(T out) { return out; } } class Tag extends Node { void f(Quiet out) { «Log.open(out); Log.close(out);|html(out);» }«| void html(Quiet out) { Log.open(out); Log.close(out); }» }",
    ),
    (
        "override-change",
        "A.java",
        "«|class Nodes { public Nodes wrap(String html) { Log.check(html); Log.each(this, html); return this; } } »class Tags «|extends Nodes »{ public Tags wrap(String html) { «Log.check(html); Log.each(this, html);|super.wrap(html);» return this; } }",
    ),
    (
        "lost-control-flow",
        "A.cs",
        "class A { void F(Meter meter) { «if (!meter.On) { return; } meter.Report(new Event(1));|Report(meter, new Event(1));» }«| void Report(Meter meter, Event what) { if (!meter.On) { return; } meter.Report(what); }» }",
    ),
    (
        "precedence",
        "A.cs",
        "class A { int F(object a) {\n#if WIDE\nif (a is Date«| day») {\n«|#else\nDate day = (Date)a;\n»#endif\n«Date first = (Date)a;\n|»return Log.Rank(«first, 1|day, 2»);\n#if WIDE\n}\nreturn 0;\n#endif\n} }",
    ),
    (
        "evaluation-order",
        "A.cs",
        "class A { void F(Row row, int at, bool skips) { «|var cell = row[at]; »if (skips && («row[at]|cell» == null)) { return; } Log.Name(at); Log.Put(«row[at]|cell»); } }",
    ),
    (
        "evaluation-count",
        "A.java",
        "class A { int errors; Error fail() { errors++; return new Error(); } void f(String s) { «for (int i = 0; i < s.length(); i++) { if (s.charAt(i) > 127) { throw fail(); } }|if (!isPlain(s)) { throw fail(); }» }«| static boolean isPlain(String s) { for (int i = 0; i < s.length(); i++) { if (s.charAt(i) > 127) { return false; } } return true; }» }",
    ),
    (
        "missing-return",
        "A.java",
        "class A { void f(Parser in) { «String name = in.first(); while (in.more()) { name += in.next(); }|String name = name(in, in.first());» Log.put(name, «1|2»); }«| String name(Parser in, String start) { String name = start; while (in.more()) { name += in.next(); } return name; }» }",
    ),
    (
        "missing-parameter",
        "A.java",
        "class A { final Config config; A(Config config) { this.config = config; «Log.open(config.name()); Log.put(config.size());|start();» }«| void start() { Log.open(config.name()); Log.put(config.size()); }» }",
    ),
    (
        "name-capture",
        "A.java",
        "class A { «|transient »final String token; A(String token) { this.token = token; Log.put(«this.|»token.split(\".\")); } }",
    ),
    (
        "override-change",
        "A.java",
        "«class Base { int state; @Override public String toString() { Log.put(state); return Names.of(state, 1); } }|»
        class A «extends Base|» { «|int state;» @Override public String toString() { return Text.join(1, «super.toString()|state()»); }
        «|private String state() { Log.put(state); return Names.of(state, 1); }» }",
    ),
    (
        "missing-parameter",
        "A.kt",
        "class A(val loader: Ref) {\nfun f(n: Int) {\n«val loader = loader.get()\nif (loader == null) { stop()\nreturn }\nloader.trim(n)|withLoader { loader -> loader.trim(n) }»\n}\nfun stop() { Log.end() }«|\nprivate inline fun withLoader(block: (Loader) -> Unit) { loader.get()?.let(block) ?: stop() }»\n}",
    ),
    (
        "overload-switch",
        "A.cs",
        "class A : IBag<string> { public «virtual |»void Add(object o) { Log.Put(o); } «void Keep|void IBag<string>.Add»(string s) { Log.Text(s); } void F(string s) { Add(s); } }",
    ),
    (
        "precedence",
        "A.cs",
        "class A { void F(Row row) { «Same((int)row.Field, 2)|Log.Equal(2, (int)row.Field)»; Log.Put(«1|2», (int)row.Field_1); } «static void Same(int got, int want) { Log.Equal(want, got); }|» }",
    ),
    (
        "lost-control-flow",
        "A.java",
        "class A { boolean f(Box box) { «return fits(box);|if (box.big()) { Log.put(box); return false; } return true;» } «private boolean fits(Box box) { if (box.open()) { if (box.big()) { Log.put(box); return false; } } return true; }|» }",
    ),
    (
        "override-change",
        "A.cs",
        "class Frame { public «|virtual »string Part(int n) { return Table.Find(n, this); } «protected virtual string Edge(int n) => null;|» string Top() => Part(0); }
        class Thin : Frame { «protected override string Edge|public override string Part»(int n) { Log.Put(n); return Names.Thin(n); } }",
    ),
    (
        "name-capture",
        "A.cs",
        "class A : IHolder { public Rule Rule { get; } «private IRule Open|IRule IHolder.Rule» => Rule; void F(int n) { «Open|Rule».Add(n); } }",
    ),
    (
        "extra-edit",
        "A.cs",
        "abstract class Job { public «|abstract »event Action Done; «public void End(int n) { Log.Put(n); Log.Add(n + 1); Bus.Send(Done); }|» }
        class Print : Job { «|public override event Action Done; public void End(int n) { Log.Put(n); Log.Add(n + 1); Bus.Send(Done); }» }",
    ),
    (
        "missing-parameter",
        "A.kt",
        "class Node(val prev: Leaf?)\nclass A {\nfun f(node: Node) {\nval prev = node.prev\nif («Log.blank(prev) && Log.brace(node, 1)|node.isOff()») { Log.put(prev) }\n}«|\nprivate fun Node.isOff() = Log.wide(prev) && Log.brace(this, 1)»\n}",
    ),
    (
        "missing-return",
        "A.java",
        "class A { void f(int[] all) { «for (int i = 0; i < all.length; i++) { Log.put(all[i]); Log.add(i); }|show(all);» for (int i = 0; i < «2|3»; i++) { Log.end(i); } }
        «|void show(int[] all) { for (int i = 0; i < all.length; i++) { Log.put(all[i]); Log.add(i); } }» }",
    ),
    (
        "evaluation-count",
        "A.java",
        "class A { final java.util.Set<String> seen = «Sets.guarded(new java.util.HashSet<>())|new java.util.HashSet<>()»; }",
    ),
    (
        "name-capture",
        "A.cs",
        "class A(int size) { readonly int «_size|size» = size; int F() => Log.Put(«_size|size»); }",
    ),
    (
        "stale-call-site",
        "A.java",
        "class A { void put(String «key|name», String «name|value») { Log.put(«key|name», «name|value»); } void f() { put(Log.a(), Log.b()); } }",
    ),
    (
        "overload-switch",
        "A.java",
        "class A { void put(String s) { Log.text(s); } void put(Object o) { Log.any(o); } void f(int «n|count») { put(«(String)|(Object)» null); } }",
    ),
    (
        "missing-parameter",
        "A.kt",
        "class A { val view = 1\nfun open(view: View) {\nLog.put(view)\n«|bind()\n}\nfun bind() {»\nclass Cell(view: View) : Holder(view) { val text = Log.bind(view) }\nLog.each { Cell(it) }\n}\n}",
    ),
    (
        "missing-parameter",
        "A.java",
        "class A { final String name; final int code; A(String name) { this.name = check(name, \"name\"); code = «name.hashCode() * 31 + name.length()|hash()»; } «|private int hash() { return name.hashCode() * 31 + name.length(); }» }",
    ),
    (
        "missing-parameter",
        "A.java",
        "class A { Proxy proxy; void run() { open(proxy); } private void open(Proxy proxy) { Log.put(«proxy.point().parts().size()|size()», proxy); } «|int size() { return proxy.point().parts().size(); }» }",
    ),
    (
        "missing-return",
        "A.java",
        "class A { void f(List<Job> jobs) { for (Job job : jobs) { Plan plan = null; if (job.big()) { plan = Log.plan(job); Log.put(plan); } «if (plan == null) { plan = Log.plan(job); } Log.run(plan, 1);|run(job, plan);» } } «|void run(Job job, Plan plan) { if (plan == null) { plan = Log.plan(job); } Log.run(plan, 2); }» }",
    ),
    (
        "name-capture",
        "A.kt",
        "class A { fun f(s: Server) = Log.put(s.all.map { it as Port«; | }.map { »\"${«if (it.names.contains(1)) 2 else 3|it.kind»}:${it.host ?: \"l\"}\" })\n«|private val Port.kind get() = if (this.names.contains(1)) 2 else 3»\n}",
    ),
    (
        "name-capture",
        "A.java",
        "class A { static final String NAME = \"key\"; «void save(Path path) { Log.put(path, NAME); Log.end(1); }|» int g() { return NAME.length(); } } class B { static final String NAME = \"key\"; A a; void f(Path path) { «a.save(path);|Log.put(path, NAME); Log.end(1);» } }",
    ),
    (
        "name-capture",
        "A.java",
        "class Reader { Sink sink; «void close() { sink.flush(); sink.close(); Log.end(); }|» void read() { sink.read(); } } class Writer { «Sink sink; void put() { sink.put(1); sink.mark(); }|» } «|class Pipe { Sink sink; void put() { sink.put(1); sink.mark(); } void close() { sink.flush(); sink.close(); Log.end(); } }»",
    ),
    (
        "overload-switch",
        "A.java",
        "class A { int run(String sql) { «Log.open(); return make(sql);|return run((CharSequence) sql);» } int make(String sql) { «Log.put(sql); return Log.count(sql);|return make((CharSequence) sql);» } «|int run(CharSequence sql) { Log.open(); return make(sql); } int make(CharSequence sql) { Log.put(sql); return Log.count(sql); }» }",
    ),
    (
        "evaluation-order",
        "A.java",
        "class Config { String path; } class A { Config «config|conf»; static A make(Consumer<Config> c) { return Log.make(c); } void f() { A app = make(it -> { «|it.path = Log.API; »Log.put(it.path); }); «app.config.path = Log.API;|» } }",
    ),
    (
        "evaluation-order",
        "A.java",
        "class Task { Hub hub; void setHub(Hub hub) { this.hub = hub; } } class A { Hub hub; void «f|g»() { «Pool pool = hub.pool();|» Task task = new Task(); task.setHub(Log.hub()); «|Pool pool = hub.pool();» pool.run(task); } }",
    ),
    (
        "exception-scope",
        "A.java",
        "class A { int f(Job job) { «|Mail mail = job.mail(); »if («job.mail()|mail» == null) { return 0; } try { Log.put(«job.mail()|mail».size()); return 2; } catch (RuntimeException e) { return 1; } } } class Job { Mail m; Mail mail() { return m; } }",
    ),
    (
        "wrong-negation",
        "A.java",
        "class A { void f(int at) { «if (at >= 0) { Log.cut(at); } else { Log.none(); return; } Log.end();|if (at < 0) { Log.none(); Log.end(); return; } Log.cut(at);» } }",
    ),
    (
        "precedence",
        "A.java",
        "class A { void f(Object arg) { «Named n = (Named) arg; Log.put(n.name());|Log.put(((Named) arg.value()).name());» } }",
    ),
    (
        "name-capture",
        "A.java",
        "class A { Logger log; «Type look(String name) { return Finder.find(log, name, 1); }|» «|static »Type find(Class<?> type«|, Logger log») { Log.open(); «return look(type.getName());|return Finder.find(log, type.getName(), 1);» } }",
    ),
    (
        "name-capture",
        "A.java",
        "class Table { final Maker maker; Table(Maker maker) { this.maker = maker; } «Object convert(int n) { Log.open(n); return maker.convert(this, n); }|» } class A { Object f(int n) { «|Maker maker = Log.maker(); »Table table = new Table(«Log.maker()|maker»); «return table.convert(n);|Log.open(n); return maker.convert(table, n);» } }",
    ),
    (
        "override-change",
        "A.java",
        "interface Tree { int span(); } class Prim implements Tree { public int span() { return Log.sparse(); } «int dense() { Log.open(); Log.add(1); return Log.dense(2); }|» } «|class Dense implements Tree { public int span() { Log.open(); Log.add(1); return Log.dense(2); } }»",
    ),
    (
        "override-change",
        "A.java",
        "interface Flow { default int max() { «throw new Unsupported(\"none\");|return map();» } «|default int map() { throw new Unsupported(\"none\"); }» } class Base implements Flow { public int «max|map»() { Log.open(); return Log.flow(); } }",
    ),
    (
        "override-change",
        "A.java",
        "interface Loop { Loop parent(); Loop next(); } interface Io extends Loop { @Override default Loop «parent|next»() { return this; } } class Single implements Loop { public Loop parent() { return Log.parent(); } public Loop next() { return Log.next(); } } class Heir extends Single implements Io { }",
    ),
    (
        "overload-switch",
        "A.kt",
        "val E«|: ByteArray» = ByteArray(0)\nval F = E.body()\nfun String.body() = Log.a(this)\nfun ByteArray.body() = Log.b(this)\nfun ByteString.body() = Log.c(this)",
    ),
];

#[test]
fn a_right_change_draws_no_warning() {
    let warns = |(rule, path, text): &&(&str, &str, &str)| warned(path, text).contains(rule);
    let alarms: Vec<_> = HARMLESS.iter().filter(warns).collect();
    assert!(alarms.is_empty(), "{alarms:#?}");
}

#[test]
fn a_name_that_cannot_have_gone_astray_draws_no_warning() {
    assert_quiet(&[
        // A C# class does not have its interface's members.
        (
            "A.cs",
            "interface IMenu { bool Move(int by); }
            class Base { protected bool Move(int by«|, bool wrap = false») { return Log.Go(by); } }
            class Menu : Base, IMenu { bool IMenu.Move(int by) => Move(by); }",
        ),
        // An extension of another type means that type's members.
        (
            "A.kt",
            "class Call(val url: Url)\nclass Data(val url: Url)
            fun «Call|Data».send() { Log.open(); Log.put(url, 1); Log.end() }",
        ),
        // A test takes the fixture of its new class.
        (
            "A.java",
            "class OneTest { Box box; @Test void a() { box.put(1); } «@Test void b() { box.put(2); box.seal(); }|» }
            class TwoTest { Box box; @Test void c() { box.put(3); } «|@Test void b() { box.put(2); box.seal(); }» }",
        ),
        // Nothing says that the argument fits the method that stayed.
        (
            "A.kt",
            "class Filter { fun skips(path: Path) = Log.has(path)
            «fun skips(file: Source): Boolean { Log.open(file); return skips(file.path) }|» }
            «|fun Filter.skips(file: Source): Boolean { Log.open(file); return skips(file.path) }»
            fun f(filter: Filter, file: Source) = filter.skips(file)",
        ),
        // Each class has a logger of its own, and is given what it works with.
        (
            "A.java",
            "class One { static final Logger LOG = Logs.of(One.class); «void b() { LOG.warn(1); Log.end(2); }|» }
            class Two { static final Logger LOG = Logs.of(Two.class); «|void b() { LOG.warn(1); Log.end(2); }» }",
        ),
        (
            "A.cs",
            "class One { readonly IClock clock; «void B() { clock.Wait(1); Log.End(2); }|» }
            class Two { readonly IClock clock; «|void B() { clock.Wait(1); Log.End(2); }» }",
        ),
        // A class's name is no instance.
        (
            "A.kt",
            "class Try { fun toList() = Log.all(this)\n companion object }
            fun «tryToList|Try.Companion.toList»() = Log.make(1, 2)
            fun f() = «tryToList|Try.toList»()",
        ),
    ]);
}

#[test]
fn code_that_runs_to_the_same_end_draws_no_warning() {
    assert_quiet(&[
        (
            "A.cs",
            "class A { void F(Item[] all) { «var kept = new List<Item>();|List<Item> kept = null;»
            foreach (var it in all) { «kept|(kept ??= new List<Item>())».Add(it); } Log.Put(kept); } }",
        ),
        (
            "A.java",
            "class A { Box box; Box getBox() { if (box == null) { box = new Box(); } return box; }
            void f(A p, A q) { «Box a = p.getBox(); Box b = q.getBox();|Box c = q.getBox(); Box a = p.getBox();»
                Log.put(a, «b|c»); } }",
        ),
        ("A.cs", "enum Kind { «[Obsolete] Low = 1, High = 2|High = 2, Low = 1» }"),
        (
            "A.kt",
            "class Job(val n: Int, «val mode: Mode? = null, |»val tag: Tag? = null)\nfun f() = Job(1, null)",
        ),
        (
            "A.java",
            "class A { List<Item> getItems() { List<Item> all = new ArrayList<>(); all.add(first); return all; }
            void f(int n) { «|List<Item> items = getItems();»
                for (int i = 0; i < n; i++) { Log.put(«getItems()|items».get(i)); } } }",
        ),
    ]);
}
