//! Where a rule draws the line: changes that resemble a slip, in several files or beside a real one.

use unfactor_analysis::{Change, Verdict};

use crate::{
    assert_folded, assert_quiet, assert_shown, change, report, report_on, version, warned, warnings,
};

#[test]
fn what_its_own_rule_spares_is_no_stray_edit() {
    let cases = [
        "interface Flow { default int max() { «throw new Unsupported(\"none\");|return map();» } «|default int map() { throw new Unsupported(\"none\"); }» } class Base implements Flow { public int «max|map»() { Log.open(); return Log.flow(); } }",
        "class A { Logger log; «Type look(String name) { return Finder.find(log, name, 1); }|» «|static »Type find(Class<?> type«|, Logger log») { Log.open(); «return look(type.getName());|return Finder.find(log, type.getName(), 1);» } }",
    ];
    for text in cases {
        assert_eq!(warned("A.java", text), [""; 0]);
    }
}

fn warnings_of_conversion(class: &str, user: &str, java: &str, kotlin: &str) -> Vec<&'static str> {
    let [old, new] = ["java", "kt"].map(|suffix| format!("{class}.{suffix}"));
    let files = |path, text| [("User.java", user), (path, text)];
    warnings(&Change::from_files(&files(&*old, java), &files(&*new, kotlin)))
}

#[test]
fn the_copy_of_a_kotlin_array_is_an_array() {
    let user = "class A { boolean f(Text text) { return text.has(text.bytes()); } }";
    let java = "class Text { byte[] data; byte[] bytes() { return data.clone(); }
        boolean has(Text part) { return Log.text(part); } boolean has(byte[] part) { return Log.raw(part); } }";
    let kotlin = "class Text(val data: ByteArray) {\nfun bytes() = data.clone()
        fun has(part: Text) = Log.text(part)\nfun has(part: ByteArray) = Log.raw(part)\n}";
    assert_eq!(warnings_of_conversion("Text", user, java, kotlin), [""; 0]);
}

#[test]
fn a_test_that_follows_de_morgan_is_not_blamed_for_another_edit() {
    let old = "class A { void f(Link link, int n) { Log.put(n); if (link != null && !link.down()) { Log.end(n); } } }";
    let new = "class A { void f(Link link, int n) { if (link == null || link.down()) { return; } Log.put(n); Log.end(n); } }";
    assert!(!warnings(&change("A.java", old, new)).contains(&"wrong-negation"));
    let slip = new.replace("||", "&&");
    assert_eq!(warnings(&change("A.java", old, &slip)), ["wrong-negation"]);
}

#[test]
fn a_value_that_only_another_branch_reads_need_not_come_back() {
    let lacks_return = |choice: &str| {
        let text = format!(
            "class A {{ void f(int kind, long n) {{ {} }}
            «|void drain() {{ long n = Log.count(); Log.drop(n); Log.end(1); }}» }}",
            choice.replace('@', "«n = Log.count(); Log.drop(n); Log.end(2);|drain();»")
        );
        let found = warned("A.java", &text);
        found.contains(&"missing-return")
    };
    assert!(!lacks_return("if (kind == 1) { @ } else { Log.put(n); }"));
    assert!(!lacks_return("switch (kind) { case 1: @ break; case 2: Log.put(n); }"));
    assert!(!lacks_return("Log.put(switch (kind) { case 1: @ yield 0; default: yield n; });"));
    assert!(lacks_return("switch (kind) { case 1: @ case 2: Log.put(n); }"));
    assert!(lacks_return("if (kind == 1) { @ } Log.put(n);"));
}

#[test]
fn a_getter_that_only_fills_a_cache_may_be_asked_once() {
    let found = |body: &str| {
        let text = format!(
            "class A {{ Box box; int n; List<Box> free; Box getBox() {{ {body} }}
            void f() {{ «|Box b = getBox();» Log.put(«getBox()|b»); Log.end(«getBox()|b»); }} }}"
        );
        warned("A.java", &text)
    };
    assert_eq!(found("if (box == null) { box = Boxes.open(); } return box;"), [""; 0]);
    for body in ["return Boxes.at(n++);", "n = n + 1; return box;", "return free.remove(0);"] {
        assert_eq!(found(body), ["evaluation-count"], "{body}");
    }
}

#[test]
fn extracted_code_may_have_a_new_list_under_another_name() {
    let text = "class A { void f(Job job) { List<Item> items = new ArrayList<>();
        «job.open(); job.fill(items); job.close();|load(job);» Log.put(items); }
        «|void load(Job job) { List<Item> @ = new ArrayList<>(); job.open(); job.fill(@); job.close(); }» }";
    assert_eq!(warned("A.java", &text.replace('@', "items")), ["evaluation-count"]);
    assert!(!warned("A.java", &text.replace('@', "parts")).contains(&"evaluation-count"));
}

#[test]
fn a_ternary_for_a_callee_out_of_sight_is_unproven() {
    let text = "class A { void f(Job job, boolean a) {
        «if (a) { job.set(Mode.FAST); } else { job.set(null); }|job.set(a ? Mode.FAST : null);» } }";
    let found = report(&change("A.java", &version(text, 0), &version(text, 1)));
    let verdicts: Vec<_> = found.refactorings.iter().map(|it| it.verdict).collect();
    assert_eq!(verdicts, [Some(Verdict::Unproven)]);
    assert!(found.diff.has_edits());
}

#[test]
fn namesakes_from_two_packages_make_overloads() {
    let found = |written: &str| {
        let base = format!(
            "import app.Model; class Base {{ void «fill|load»({written} m) {{ Log.put(m); Log.end(1); }} }}"
        );
        let sub =
            "import app.Model; class Sub extends Base { void load(Model m) { Log.drop(m); } }";
        let files = |at| [("Base.java", version(&base, at)), ("Sub.java", sub.to_owned())];
        warnings(&Change::from_files(&files(0), &files(1)))
    };
    assert!(found("app.Model").contains(&"override-change"));
    assert_eq!(found("legacy.Model"), [""; 0]);
}

#[test]
fn a_return_is_not_lost_in_a_method_that_is_called_last() {
    let rules = |rest: &str| {
        let text = format!(
            "class A {{ void f(Box box) {{\n«if (box.isOdd()) return;\nLog.open(box);\nif (box.isReady()) {{ Log.put(box); Log.end(box); }}|if (box.isReady()) {{ g(box); }}»\n{rest}\n}}\n«|void g(Box box) {{ if (box.isOdd()) return;\nLog.open(box); Log.put(box); Log.end(box); }}»\n}}"
        );
        warned("A.java", &text)
    };
    assert!(!rules("").contains(&"lost-control-flow"));
    assert!(rules("Log.close();").contains(&"lost-control-flow"));
}

#[test]
fn a_plain_getter_throws_nothing_at_a_handler() {
    let rules = |body: &str| {
        let text = format!(
            "class S {{ int n; public int size() {{ {body} }} }}\nclass A {{ void f(S s) {{\n«g(s.size());|try {{ Log.put(s.size()); Log.end(); }} catch (RuntimeException e) {{ Log.fail(e); }}»\n}}\n«void g(int n) {{ try {{ Log.put(n); Log.end(); }} catch (RuntimeException e) {{ Log.fail(e); }} }}|»\n}}"
        );
        warned("A.java", &text)
    };
    assert!(rules("return n;").is_empty());
    assert_eq!(rules("return Log.count();"), ["exception-scope"]);
}

#[test]
fn what_cannot_be_followed_is_unproven_and_not_changed() {
    let cases = [
        (
            "Inline Variable",
            "class A { boolean f(List<S> xs) {
            «boolean found = false; for (S s : xs) { if (s.ok) found = true; if (found) break; } return found;|\
            for (S s : xs) { if (s.ok) return true; } return false;» } }",
        ),
        (
            "Extract Method",
            "class A { void f(R r) { «int lo = r.lo(); int hi = r.hi(); log(lo); use(lo, hi);|Span x = ends(r); use(x.lo(), x.hi());» }
            «|Span ends(R r) { int lo = r.lo(); int hi = r.hi(); log(lo); return new Span(lo, hi); } record Span(int lo, int hi) {}» }",
        ),
        (
            "Inline Variable",
            "class A { int f(S s) { «int n = s.size(); if (n > 3) g(n);|if (s.size() > 3) g(s.size());» return 0; } }",
        ),
        (
            "Replace Anonymous With Class",
            "class A { void f(int k) { run(«new Runnable() { public void run() { Log.a(k); } }|new Task(k)»); }
            «|static class Task implements Runnable { final int k; Task(int k) { this.k = k; } public void run() { Log.a(k); } }» }",
        ),
        (
            "Merge Parameter",
            "class A { int span(«int low, int high|Range range») { return «high - low|range.high() - range.low()»; } }",
        ),
        (
            "Extract Class",
            "class A { final Db db; «|final Store store;» A(Db db) { this.db = db; «|store = new Store(db);» }
            void top(String k) { «|store.»save(k); db.close(); } «void save(String k) { db.put(k, 1); db.flush(k); }|» }
            «|class Store { final Db db; Store(Db db) { this.db = db; } void save(String k) { db.put(k, 1); db.flush(k); } }»",
        ),
    ];
    for (kind, text) in cases {
        let change = change("A.java", &version(text, 0), &version(text, 1));
        let found = report(&change).refactorings;
        let verdict = found.iter().find(|it| it.type_name == kind).and_then(|it| it.verdict);
        assert_eq!(verdict, Some(Verdict::Unproven), "{kind}");
        assert_eq!(warnings(&change), [""; 0], "{kind}");
    }
}

#[test]
fn an_extracted_method_may_return_several_values_as_a_tuple() {
    let text = "class A { void F(R r) { «int lo = r.Lo(); int hi = r.Hi(); Log(lo);|var ends = Ends(r); var (lo, hi) = ends;» Use(lo, hi); }
        «|(int, int) Ends(R r) { int lo = r.Lo(); int hi = r.Hi(); Log(lo); return (lo, hi); }» }";
    assert_eq!(warned("A.cs", text), [""; 0]);
    assert_shown(&[("A.cs", text)]);
}

#[test]
fn code_in_another_idiom_is_shown_without_a_warning() {
    let cases = [
        (
            "A.java",
            "class A { void f(S s) { «int n = s.n; if (n < 0) n = 0; g(n);|g(Math.max(s.n, 0));» } }",
        ),
        (
            "A.kt",
            "fun f(xs: Shapes) { «for (x in xs) { g(x); h(x) }|xs.forEach { both(it) }» }\n«|fun both(x: S) { g(x); h(x) }»",
        ),
        (
            "A.kt",
            "fun f(xs: List<S>) { «val v = xs.filter { it.ok }.first(); g(v)|g(xs.first { it.ok })» }",
        ),
        ("A.kt", "fun f(xs: List<S>) { «val v = xs.map { it.tidy() }; g(v)|g(xs.map(S::tidy))» }"),
        ("A.cs", "class A { void F() { «var v = new[] { 1, 2 }; Log.Use(v);|Log.Use([1, 2]);» } }"),
        (
            "A.cs",
            "class A { void F(string s) { «var v = s.Contains(\"a\"); Log.Use(v);|Log.Use(s.Contains('a'));» } }",
        ),
    ];
    assert_shown(&cases);
    assert_quiet(&cases);
}

#[test]
fn a_slip_beside_a_lambda_or_in_a_list_is_no_other_idiom() {
    for (path, text) in [
        ("A.kt", "fun f(xs: List<S>) { «val v = xs.any { it.ok }; g(v)|g(xs.all { it.ok })» }"),
        (
            "A.kt",
            "fun f(xs: List<S>) { «val v = xs.filter { it.ok }.first(); g(v)|g(xs.filter { it.ok }.last())» }",
        ),
        (
            "A.cs",
            "class A { void F() { «var v = new[] { 1, 2, 3, 4 }; Log.Use(v);|Log.Use([1, 2, 3, 5]);» } }",
        ),
    ] {
        let found = warned(path, text);
        assert_eq!(found.len(), 1, "{text}");
    }
}

#[test]
fn a_builder_of_text_gives_itself_back() {
    let built = |chain: &str| {
        format!(
            "class A {{ String f(S s) {{ StringBuilder b = new StringBuilder(), c = new StringBuilder();
            «b.append(s.x); b.append(s.y);|{chain};» return b.toString() + c; }} }}"
        )
    };
    assert_folded(&[("A.java", &built("b.append(s.x).append(s.y)"))]);
    assert_shown(&[
        ("A.java", &built("b.append(s.y).append(s.x)")),
        ("A.java", &built("c.append(s.x).append(s.y)")),
    ]);
}

#[test]
fn a_lambda_may_be_made_before_the_test_or_loop_that_uses_it() {
    let hoisted = |around: &str, code: &str| {
        format!(
            "class A {{ void f(R r, boolean c) {{ «|Runnable t = () -> {{ {code} }};» {around} r.run(«() -> {{ g(r); }}|t»); }} }}"
        )
    };
    assert_folded(&[
        ("A.java", &hoisted("if (c)", "g(r);")),
        ("A.java", &hoisted("for (S s : r.all())", "g(r);")),
    ]);
    assert_shown(&[
        ("A.java", &hoisted("if (c)", "if (!c) g(r);")),
        (
            "A.java",
            "class A { void f(R r, boolean c) { «if (c) |»r.run(() -> { «|if (c) »g(r); }); } }",
        ),
        (
            "A.kt",
            "fun f(xs: List<Int>, c: Boolean) { «if (c) |»xs.any { if (it > 0) return; true }; g(1) }",
        ),
    ]);
}

#[test]
fn sound_edits_beside_a_variable_draw_no_warning() {
    let cases = [
        (
            "A.java",
            "class A { final Duration d; long f(long t) { «|long m = d.toMillis();» return t / «d.toMillis()|m» * «d.toMillis()|m»; } }",
        ),
        (
            "A.java",
            "class A { void f(List<String> args, int «k|kind») { String first = args.remove(0); Log.a(first, «k|kind»);
            if (first == null) Log.b(args.remove(0)); «else if (first.isEmpty()) Log.c(args.remove(0));|» } }",
        ),
        ("A.cs", "class A { void F() {\n#if «!NET|NET»\n«G(1);|H(2);»\n#else\n«H(2);|G(1);»\n#endif\n} }"),
    ];
    assert_quiet(&cases);
}

#[test]
fn a_read_that_went_to_another_lambda_is_still_in_one() {
    let text = r#"class B {
        fun f(s: S) { log("on" + s.all.map { «it as C; (if (it.ps.contains("s")) "a" else "b") + "://${it.host}"|it as C }.map { "${it.p}://${it.host}"» }) }
        «|private val C.p get() = if (this.ps.contains("s")) "a" else "b"»
    }"#;
    let moved = change("A.kt", &version(text, 0), &version(text, 1));
    assert_eq!(report(&moved).refactorings.len(), 1);
    assert_eq!(warnings(&moved), [""; 0]);
}

#[test]
fn a_query_may_leave_a_test_of_something_else() {
    let hoisted = |test: &str| {
        format!(
            "class A {{ void f(Order order, boolean all) {{\n«|Part part = order.getPart();»\nif ({test}) use(«order.getPart()|part»);\n}} }}"
        )
    };
    assert_quiet(&[("A.java", &hoisted("all"))]);
    let text = hoisted("order.hasPart()");
    assert_eq!(warned("A.java", &text), ["extra-edit"]);
}

#[test]
fn a_local_that_is_declared_after_a_call_loses_nothing_to_it() {
    assert_quiet(&[(
        "A.java",
        "class A { In in; void name() {
            «int c = in.read();
            if (c != '/') throw new Bad(\"no slash \" + c);|slash();»
            «|int »c = in.read();
            use(c); a(); b(); «|d(); e(); g();»
        }
        «|void slash() { int c = in.read();
            if (c != '/') throw new Bad(\"no slash \" + c); }» }",
    )]);
}

#[test]
fn what_follows_from_a_kept_answer_is_in_doubt_and_no_edit() {
    let chain = |last: &str| {
        format!(
            "fun f(d: Decl) {{\n«|val part = d.doc?.getPart()»\n«d.doc?.getPart()|part»?.items?.forEach {{ use(it) }}\n\
             «d.doc?.getPart()|part»?.«getText|{last}»()?.let {{ use(it) }}\n}}"
        )
    };
    let turned = "class A { void f(Fault e) {\n«|Fault next = e.getNext();»
        if («e.getNext()|next» != null && «e != e.getNext()|next != e») use(«e.getNext()|next»);\n} }";
    assert_quiet(&[("A.kt", &chain("getText")), ("A.java", turned)]);
    assert_shown(&[("A.kt", &chain("getText")), ("A.java", turned)]);
    assert_eq!(warned("A.kt", &chain("getTitle")), ["extra-edit"]);
}

#[test]
fn what_was_evaluated_unguarded_before_lost_no_guard() {
    let passed = |first: &str| {
        format!(
            "class A {{ void f(int[] from, int[] to, int i, Net net) {{
                net.solve({first});
                «for (Integer v : net.all()) if (v.equals(from[i])) a(); else if (v.equals(to[i])) b();|verify(net, from[i], to[i]);»
            }}
            «|void verify(Net net, int source, int sink) {{
                for (Integer v : net.all()) if (v.equals(source)) a(); else if (v.equals(sink)) b();
            }}» }}"
        )
    };
    assert_quiet(&[("A.java", &passed("from[i], to[i]"))]);
    assert_eq!(warned("A.java", &passed("from[i]")), ["evaluation-order"]);
}

#[test]
fn an_opposite_comparison_of_unknown_types_is_no_wrong_negation() {
    let inverted = |types: &str| {
        format!(
            "class A {{ {types} boolean f() {{
                «if (size > limit) {{ undo(); return true; }}|if (size <= limit) {{»
                try {{ open(); return true; }} catch (Exception e) {{ «undo(); return false;|log(e);» }}
                «|}} undo(); return false;»
            }} }}"
        )
    };
    assert_eq!(warned("A.java", &inverted("")), ["extra-edit"]);
    assert_eq!(warned("A.java", &inverted("double size, limit;")), ["wrong-negation"]);
}

#[test]
fn a_getter_or_a_lambda_may_leave_a_handler_that_is_for_other_code() {
    let left = |value: &str, guarded: &str| {
        format!(
            "class A {{ void f(Shape shape) {{\n«|Object part = {value};»
                try {{ {guarded}«{value}|part»; }} catch (BentException e) {{ warn(e); }}\n}} }}"
        )
    };
    assert_quiet(&[
        ("A.java", &left("shape.getMatrix()", "shape.invert(); last = ")),
        ("A.java", &left("(Runnable) () -> redraw()", "last = ")),
    ]);
    assert_eq!(warned("A.java", &left("shape.getMatrix()", "last = ")), ["exception-scope"]);
    assert_eq!(warned("A.java", &left("shape.getCell(3)", "last = ")), ["exception-scope"]);
}

#[test]
fn a_foreign_property_of_a_local_may_leave_a_lambda() {
    assert_quiet(&[(
        "A.kt",
        "fun f(node: Node) {\nval parts = node.pieces()\n«node.later { node.pad(parts.count) }|pad(node, parts.count)»\n}\n\
         «|fun pad(node: Node, width: Int) { node.later { node.pad(width) } }»",
    )]);
}

#[test]
fn everyday_clean_ups_are_no_slips() {
    assert_quiet(&[
        (
            "A.cs",
            "class A { «|static readonly char[] Braces = new[] { '{', '}' };»
             int F(string text) => text.IndexOfAny(«new[] { '{', '}' }|Braces»); }",
        ),
        (
            "A.cs",
            "class A { void F() {\n#if «!SMALL|LOCKS»\n«Lock|Take»();\n#endif\n«|Lock();»\nWrite();\n} }",
        ),
        (
            "A.java",
            "class A { Map<Key, Object> all; List f(Key key) {
                «Object found|List known» = «|(List) »all.get(key);
                if («found|known» == null) return List.of();
                return «(List) found|known»; } }",
        ),
        (
            "A.java",
            "class Main { static final boolean DEBUG = Build.isDebug(); }
             class A { static final boolean DEBUG = Main.DEBUG; «void f() { if (DEBUG) Log.d(\"seek\", 1); Log.flush(); }|» }
             class B extends Main { «|void f() { if (DEBUG) Log.d(\"seek\", 1); Log.flush(); }» A a; }",
        ),
    ]);
}

#[test]
fn a_test_may_be_negated_in_other_words() {
    for (old, new) in [("a.equals(b)", "!b.equals(a)"), ("all.length > 0", "all.length == 0")] {
        let text = format!(
            "class A {{ void f(String a, String b, int[] all) {{ «if ({old}) {{ g(); }} else {{ h(); }}|if ({new}) {{ h(); k(); }} else {{ g(); }}» }} }}"
        );
        assert!(!crate::warned("A.java", &text).contains(&"wrong-negation"), "{new}");
    }
}

#[test]
fn a_copy_that_goes_with_its_own_variable_was_not_counted_wrongly() {
    crate::assert_quiet(&[
        (
            "A.java",
            "class A { void f() { «List<X> seen = new ArrayList<>(); fill(seen);|» List<X> out = new ArrayList<>(); g(out); } }",
        ),
        (
            "A.java",
            "class A { void f(BufferedReader in) { «String line = in.readLine(); while (line != null) { g(line); line = in.readLine(); }|String line; while ((line = in.readLine()) != null) { g(line); }» } }",
        ),
    ]);
}

#[test]
fn branches_that_exclude_each_other_have_no_order() {
    let text = "class A { void f(List<X> all, X x) { «if (x != null) { all.add(x); } else { all.clear(); }|if (x == null || x.gone()) { all.clear(); } else { all.add(x); }» } }";
    assert!(!crate::warned("A.java", text).contains(&"evaluation-order"));
}

#[test]
fn a_method_that_moved_may_leave_a_namesake_that_calls_it() {
    let text = r#"interface Tool { String bump(String v«|, File out»); }
        class Plain implements Tool {
          «|final Bumper bumper = new Bumper();»
          «public String bump(String v) { check(v); Parts parts = split(v); return join(parts.next()); }|public String bump(String v, File out) { String next = bumper.bump(v); String old = Io.read(out); Io.write(out, old.replace(v, next)); return next; }»
        }
        «|class Bumper { String bump(String v) { check(v); Parts parts = split(v); return join(parts.next()); } }»"#;
    assert_quiet(&[("A.java", text)]);
}

#[test]
fn a_conversion_keeps_overloads_for_a_primitive_and_its_box_apart() {
    let user = "class User { void f(A a) { a.put(true); } }";
    let java = "abstract class A { abstract void put(boolean on); abstract void put(Boolean on); }";
    let kotlin =
        "abstract class A {\nabstract fun put(on: Boolean)\nabstract fun put(on: Boolean?)\n}";
    assert_eq!(warnings_of_conversion("A", user, java, kotlin), [""; 0]);
}

#[test]
fn a_getter_of_an_anonymous_class_still_overrides_as_a_property() {
    let java = "class A { boolean isOn() { return false; }
        A on() { return new A() { @Override boolean isOn() { return true; } }; } }";
    let kotlin = "open class A {\nopen val isOn: Boolean\nget() = false
        fun on(): A { return object : A() {\noverride val isOn: Boolean\nget() = true\n} }\n}";
    assert_eq!(warnings_of_conversion("A", "", java, kotlin), [""; 0]);
}

#[test]
fn code_that_went_into_a_lambda_has_not_left_its_handler() {
    let text = "class A { object F(List<X> xs, X s) { try { «var e = Expr.Call(null, M.Make(s.T), s);|var e = xs.Aggregate(s, (a, b) => Sel(a));» Use(e); return e; } catch (Exception x) { Log(x); throw; } } «|static object Sel(X s) { return Expr.Call(null, M.Make(s.T), s); }» }";
    assert!(!warned("A.cs", text).contains(&"exception-scope"));
}

#[test]
fn the_reference_of_a_local_function_is_not_that_of_its_method() {
    let text = "class A { void F(Set all) { Clear(ref all); «Log.Put(all, Log.Size());|var n = Log.Count(); Log.Put(all, n);»
        static void Clear(ref Set all) { all = new Set(); } } }";
    assert!(!warned("A.cs", text).contains(&"write-target-change"));
}

#[test]
fn a_name_that_was_pointed_elsewhere_is_not_captured() {
    let captures = |files: &[(&str, &str)]| {
        report_on(files).findings.iter().any(|finding| finding.rule.name == "name-capture")
    };
    let wrapped = "class A { int tabs; Object f(String s) { return «Text.parse|parse»(s); }
        «|private Object parse(String s) { return Text.parse(s, tabs); }» }";
    let text = "class Text { static Object parse(String s) { return Log.a(s); }
        static Object parse(String s, int tabs) { return Log.b(s, tabs); } }";
    assert!(!captures(&[("A.java", wrapped), ("Text.java", text)]));
    assert!(!captures(&[
        ("A.java", "import static p.«Old|New».of; class A { Object f(Key k) { return of(k); } }"),
        (
            "p/Old.java",
            "package p; public class Old { public static Object of(Key k) { return Log.wrap(k, 1); } }"
        ),
        (
            "p/New.java",
            "package p; public class New { «|public static Object of(Key k) { return Log.wrap(k, 2); }» }"
        ),
    ]));
}

#[test]
fn a_field_that_only_words_an_exception_may_be_initialised_late() {
    let found = |body: &str| {
        let text = format!(
            "class A {{ int size; «int[] path = make();|» {{ push(); }} «|int[] path = make();»
            void push() {{ {body} }} }}"
        );
        warned("A.java", &text)
    };
    assert_eq!(found("if (size == 9) throw new Full(path); size++;"), [""; 0]);
    assert_eq!(found("Log.put(path); size++;"), ["initialization-order"]);
}

#[test]
fn a_swap_may_become_an_assignment_of_tuples_in_either_order() {
    assert_quiet(&[(
        "A.cs",
        "class A { void Swap(int[] all, int i, int j) {
           «int kept = all[i]; all[i] = all[j]; all[j] = kept;|(all[j], all[i]) = (all[i], all[j]);» } }",
    )]);
}

#[test]
fn the_first_of_a_variable_number_of_arguments_may_become_required() {
    let text = "class Table { fun slice(«|column: Column, »vararg columns: Column) = Slice(«columns.toList()|listOf(column) + columns») }
        fun f(table: Table, a: Column, b: Column) = table.slice(a, b)";
    assert_quiet(&[("A.kt", text)]);
    assert_eq!(
        warned("A.kt", &text.replace("column: ", "key: ").replace("(column)", "(key)")),
        ["stale-call-site"]
    );
}

#[test]
fn code_may_leave_an_apply_whose_receiver_it_does_not_use() {
    assert_quiet(&[(
        "A.kt",
        "class Statement { var keys = 0; var kept = 0
            fun count(): Int = total()
            «|fun read(): Int = keys»
            fun f(): Int { val n = count()
                «|val found = read()»
                return n.apply { «val found = keys|»
                    kept = found + this } } }",
    )]);
}
