//! What is proved to keep behaviour, each beside a twin that does not keep it.

use unfactor_analysis::Verdict;

use crate::{change, report, verdicts, version, warned};

#[track_caller]
fn assert_tells_apart(kind: &str, text: &str) {
    assert_tells_apart_in("A.java", kind, text);
}

#[track_caller]
fn assert_tells_apart_in(path: &str, kind: &str, text: &str) {
    let [right, wrong] = [1, 2].map(|index| verdicts(path, kind, text, index));
    let is_proved = |(verdict, _): &(Verdict, _)| *verdict == Verdict::Preserving;
    assert!(!right.is_empty() && right.iter().all(is_proved), "the right one: {right:?}");
    assert!(!wrong.iter().all(is_proved), "the wrong one: {wrong:?}");
}

#[test]
fn a_pulled_up_method_runs_its_old_class_s_overrides() {
    assert_tells_apart(
        "Pull Up Method",
        "abstract class Base {«| abstract Pen pen(); void draw(int n) { pen().move(n); Log.put(n); Log.end(n + 1); }\
         | abstract Pen pen(); void draw(int n) { pen().move(n); Log.put(n); Log.end(n + 1); }» }
         class Plot extends Base { Pen ink; Pen spare;
         «void draw(int n) { ink.move(n); Log.put(n); Log.end(n + 1); }|Pen pen() { return ink; }|Pen pen() { return spare; }» }",
    );
}

#[test]
fn a_getter_with_one_implementation_is_its_field() {
    assert_tells_apart(
        "Move Method",
        "interface Book { java.util.List<String> rows(); int pages(); }
         class Ledger implements Book { java.util.List<String> rows;
           public java.util.List<String> rows() { return rows; } public int pages() { return 1; }
           «int weigh() { int n = rows.size(); Log.put(n); return n * 3; }||» }
         class Scale { int tare;«| int weigh(Book book) { int n = book.rows().size(); Log.put(n); return n * 3; }\
         | int weigh(Book book) { int n = book.rows().size(); Log.put(n); return n * 3; }» }
         «||abstract class Blank implements Book { public java.util.List<String> rows() { return null; } }»",
    );
}

#[test]
fn a_helper_reaches_what_its_owner_handed_it() {
    assert_tells_apart(
        "Move Method",
        "class Shop { final Tax tax = Tax.home(); final Tax abroad = Tax.away();
           «|final Till till = new Till(tax);|final Till till = new Till(abroad);»
           int sell(int n) { return «|till.|till.»price(n); }
           «int price(int n) { Log.put(n); int net = n * 3; return tax.add(net); }||» }
         «|class Till { final Tax tax; Till(Tax tax) { this.tax = tax; } int price(int n) { Log.put(n); int net = n * 3; return tax.add(net); } }\
         |class Till { final Tax tax; Till(Tax tax) { this.tax = tax; } int price(int n) { Log.put(n); int net = n * 3; return tax.add(net); } }»",
    );
}

#[test]
fn a_method_moves_into_the_object_in_a_field() {
    assert_tells_apart(
        "Move Method",
        "class Report { final Page page = Page.first(); final Page last = Page.last();
           void print() { «|page.|last.»title(2); }
           «void title(int n) { page.gap(n); Log.put(n + 1); page.line(n * 2); }||» }
         class Page { void gap(int n) { Log.gap(n); } void line(int n) { Log.line(n); }
           «|void title(int n) { gap(n); Log.put(n + 1); line(n * 2); }|void title(int n) { gap(n); Log.put(n + 1); line(n * 2); }» }",
    );
}

#[test]
fn a_method_moves_into_a_subtype_of_its_parameter() {
    assert_tells_apart(
        "Move Method",
        "interface Shape { int width(); int height(); }
         class Ruler { int unit; «int area(Shape shape) { int w = shape.width(); Log.put(w); return w * shape.height(); }||» }
         abstract class Flat implements Shape { «|int area() { int w = width(); Log.put(w); return w * height(); }\
         |int area() { int w = width(); Log.put(w); return w * width(); }» }",
    );
}

#[test]
fn a_callee_may_stop_being_static() {
    assert_tells_apart(
        "Move Method",
        "class Old { int id; «static void serve(int n) { Log.open(n); reply(n, 1); Log.end(n); } static void reply(int n, int m) { Log.put(n); Log.add(m); Log.flush(); }||» }
         class Server { int port; Server next; «\
         |void serve(int n) { Log.open(n); reply(n, 1); Log.end(n); } void reply(int n, int m) { Log.put(n); Log.add(m); flush(); } void flush() { Log.flush(); }\
         |void serve(int n) { Log.open(n); reply(1, n); Log.end(n); } void reply(int n, int m) { Log.put(n); Log.add(m); flush(); } void flush() { Log.flush(); }» }",
    );
}

#[test]
fn a_copy_of_a_function_is_that_function() {
    assert_tells_apart(
        "Move Method",
        "class Shell { private int clip(int n) { return n % 7; } int own() { return clip(1); }
           «int parse(int n) { Log.put(n); int m = clip(n); return m + 2; }||» }
         class Commands { private int clip(int n) { return n % «7|7|9»; } int other() { return clip(2); }
           «|int parse(int n) { Log.put(n); int m = clip(n); return m + 2; }|int parse(int n) { Log.put(n); int m = clip(n); return m + 2; }» }",
    );
}

#[test]
fn an_extraction_in_a_rewritten_host_answers_for_itself() {
    assert_tells_apart(
        "Extract Method",
        "class A { Tool pick(Key key) { «Log.put(key); if (key.isOld()) { return Tool.old(key); } return Tool.fresh(key, 2); }\
         |Tool tool = Cache.get(key); if (tool == null) { tool = make(key); Cache.put(key, tool); } return tool; }
           Tool make(Key key) { Log.put(key); if (key.isOld()) { return Tool.old(key); } return Tool.fresh(key, 2); }\
         |Tool tool = Cache.get(key); if (tool == null) { tool = make(key); Cache.put(key, tool); } return tool; }
           Tool make(Key key) { Log.put(key); if (key.isOld()) { return Tool.old(key); } return Tool.fresh(key, 3); }» }",
    );
}

#[test]
fn a_lock_that_is_held_may_be_taken_again() {
    assert_tells_apart(
        "Extract Method",
        "class A { «synchronized void f(int n) { Log.open(); Log.put(n); Log.add(n + 1); }\
         |synchronized void f(int n) { Log.open(); g(n); } synchronized void g(int n) { Log.put(n); Log.add(n + 1); }\
         |synchronized void f(int n) { Log.open(); g(n); } static synchronized void g(int n) { Log.put(n); Log.add(n + 1); }» }",
    );
}

#[test]
fn a_parameter_widens_as_a_cast_did() {
    assert_tells_apart(
        "Extract Method",
        "class A { void f(Tile t) { «long z = (long) t.zoom(); Log.put(z << 3); Log.add(z + 1); }\
         |g(t.zoom()); } void g(long z) { Log.put(z << 3); Log.add(z + 1); }\
         |g(t.zoom()); } void g(int z) { Log.put(z << 3); Log.add(z + 1); }» }",
    );
}

#[test]
fn code_that_cannot_throw_a_checked_exception_may_leave_its_handler() {
    let text = |caught: &str| {
        "class A { int f(int n) { «try { Log.open(); Digest d = Digest.named(1); return d.of(n); } catch (CAUGHT e) { throw new Fault(e); } }\
         |return make().of(n); } Digest make() { try { Log.open(); return Digest.named(1); } catch (CAUGHT e) { throw new Fault(e); } }» }"
            .replace("CAUGHT", caught)
    };
    assert_eq!(
        verdicts("A.java", "Extract Method", &text("IOException"), 1),
        [(Verdict::Preserving, None)]
    );
    assert_eq!(
        verdicts("A.java", "Extract Method", &text("RuntimeException"), 1)[0].0,
        Verdict::Changed
    );
}

#[test]
fn an_exact_overload_wins_over_one_of_unknown_types() {
    assert_tells_apart(
        "Extract Method",
        "class A { void show(Parser p) { Names names = p.names(); «Log.open(); Log.put(names); Log.end(1); }\
         |show(names); } void show(Names names) { Log.open(); Log.put(names); Log.end(1); }\
         |show(names); } void show(Names names) { Log.open(); Log.put(names); Log.end(2); }» }",
    );
}

#[test]
fn a_call_through_a_new_interface_reaches_the_same_body() {
    let text = "«|interface Sized { int size(); }»
        class Box «|implements Sized» { public int size() { return Log.count(); } }
        class A { int f(Box box) { «Box|Sized» held = box; return held.size(); } }";
    let found = verdicts("A.java", "Change Variable Type", text, 1);
    assert_eq!(found, [(Verdict::Unproven, Some("`Box` became `Sized`".to_owned()))]);
}

#[test]
fn code_extracted_behind_an_interface_must_be_its_only_body() {
    let code = "Shelf shelf = Log.nearest(zone); shelf.reserve(zone + 1); Log.record(shelf);";
    assert_tells_apart(
        "Extract And Move Method",
        &format!(
            "interface Depot {{ int size(); «|void store(int zone);|void store(int zone);» }}
             class Near implements Depot {{ public int size() {{ return 1; }}
             «|public void store(int zone) {{ {code} }}|public void store(int zone) {{ {code} }}» }}
             «||class Far implements Depot {{ public int size() {{ return 0; }} public void store(int zone) {{}} }}»
             class A {{ void f(int zone, Depot depot) {{ «{code}|depot.store(zone);|depot.store(zone);» Log.end(); }} }}"
        ),
    );
}

#[test]
fn a_method_that_only_forwards_is_the_one_that_it_calls() {
    assert_tells_apart(
        "Extract Method",
        "class A { static int depth(Node n) { «Log.put(n); if (n == null) { return 0; } return 1 + depth(n.next()); }\
         |return depthOf(n); } static int depthOf(Node n) { Log.put(n); if (n == null) { return 0; } return 1 + depthOf(n.next()); }\
         |return depthOf(n); } static int depthOf(Node n) { Log.put(n); if (n == null) { return 0; } return 1 + depthOf(n.last()); }» }",
    );
}

#[test]
fn an_extracted_method_may_serve_new_code_too() {
    assert_tells_apart(
        "Extract Method",
        "class A { String own; String usual; void f() { «String code = own; if (code == null) { code = usual; } Log.put(code); }\
         |String code = code(); Log.put(code); Log.reset(); Log.add(code()); } String code() { String code = own; if (code == null) { code = usual; } return code; }\
         |String code = code(); Log.put(code); Log.reset(); Log.add(code()); } String code() { String code = own; if (code != null) { code = usual; } return code; }» }",
    );
}

#[test]
fn an_empty_collection_may_be_made_in_vain() {
    assert_tells_apart(
        "Extract Method",
        "class A { void f(Bus bus) { «if (bus != null) { Log.open(); bus.send(new ArrayList<String>()); Log.end(); } }\
         |fire(bus, new ArrayList<String>()); } void fire(Bus bus, List<String> all) { if (bus != null) { Log.open(); bus.send(all); Log.end(); } }\
         |fire(bus, new Batch<String>()); } void fire(Bus bus, List<String> all) { if (bus != null) { Log.open(); bus.send(all); Log.end(); } }» }",
    );
}

#[test]
fn a_variable_that_only_an_inner_loop_reads_is_carried_by_the_outer_one() {
    assert_tells_apart(
        "Rename Method",
        "class A { private int «f|g|g»(int[][] rows) { int sum = 0; for (int[] row : rows) { for (int n : row) { sum «+=|+=|-=» n; Log.put(sum); } } return 1; } }",
    );
}

#[test]
fn a_local_function_after_the_return_is_compared() {
    let text = "class A { private int «F|G|G»(int n) { Log.Put(n); return Twice(n); int Twice(int m) { return m * «2|2|3»; } } }";
    let verdict = |index: usize| {
        report(&change("A.cs", &version(text, 0), &version(text, index))).refactorings[0].verdict
    };
    assert_eq!([1, 2].map(verdict), [Some(Verdict::Preserving), Some(Verdict::Changed)]);
}

#[test]
fn a_raw_type_may_get_its_arguments() {
    assert_tells_apart(
        "Change Parameter Type",
        "class A { void f(«List|List<String>|Set<String>» all) { Log.put(all); } }",
    );
}

#[test]
fn a_local_function_assigns_the_variables_of_its_caller_s_loop() {
    assert_tells_apart_in(
        "A.kt",
        "Extract Method",
        "fun f(all: List<Int>) {\nvar last = 0
         «|fun add(x: Int) {\nLog.put(x, 0)\nLog.end(x)\nlast = x\n}|fun add(x: Int) {\nLog.put(x, last)\nLog.end(x)\nlast = x\n}»
         for (x in all) {\n«Log.put(x, 0)\nLog.end(x)\nlast = x|add(x)|add(x)»\n}\nLog.done(last)\n}",
    );
}

#[test]
fn a_local_function_sees_the_variables_at_its_declaration() {
    assert_tells_apart_in(
        "A.kt",
        "Extract Method",
        "fun f(x: Int, all: List<Int>) {
         «|fun show(x: Int) {\nLog.put(x)\nLog.flush(x, 2)\n}|fun show() {\nLog.put(x)\nLog.flush(x, 2)\n}»
         for (x in all) {\n«Log.put(x)\nLog.flush(x, 2)|show(x)|show()»\n}\n}",
    );
}

#[test]
fn a_local_function_may_follow_the_return() {
    assert_tells_apart_in(
        "A.cs",
        "Extract Method",
        "class A { int F(int[] all) { var sum = 0;
         foreach (var x in all) { «Log.Put(x, sum); sum += x * 2;|Add(x);|Add(x);» } return sum;
         «|void Add(int x) { Log.Put(x, sum); sum += x * 2; }|void Add(int x) { sum += x * 2; Log.Put(x, sum); }» } }",
    );
}

#[test]
fn an_extracted_resource_closes_at_the_end_of_its_new_method() {
    let code = "using var file = Log.Open(n); file.Write(n);";
    assert_tells_apart_in(
        "A.cs",
        "Extract Method",
        &format!(
            "class A {{ void F(int n) {{ Log.Start(); «{code} Log.End();|G(n);|G(n); Log.End();» }}
             «|void G(int n) {{ {code} Log.End(); }}|void G(int n) {{ {code} }}» }}"
        ),
    );
}

#[test]
fn an_extracted_property_must_not_gain_an_old_override() {
    assert_tells_apart_in(
        "A.cs",
        "Extract Method",
        "class A { int n; «|int Twice => n * 2 + Log.Base;|public virtual int Twice => n * 2 + Log.Base;»
         void F() { Log.Put(«n * 2 + Log.Base|Twice|Twice»); } }
         class B : A { public «||override »int Twice => 0; }",
    );
}

#[test]
fn a_property_may_have_the_name_of_its_type() {
    assert_tells_apart_in(
        "A.cs",
        "Extract Method",
        "class A { «|static Color Color => Color.Dark.Red;|static Color Color => Color.Dark.Blue;»
         void F() { Log.Put(«Color.Dark.Red|Color|Color»); } }",
    );
}

#[test]
fn an_extension_calls_the_library_on_its_receiver() {
    assert_tells_apart_in(
        "A.kt",
        "Extract Method",
        "fun f(s: String) {\nLog.put(«s.trim().length > 3|s.isLong|s.isLong»)\n}
         «|val String.isLong get() = trim().length > 3|val String.isLong get() = trim().length >= 3»",
    );
}

#[test]
fn an_extension_reads_the_contents_of_its_receiver() {
    assert_tells_apart_in(
        "A.kt",
        "Extract Method",
        "fun f(all: MutableList<Int>) {\n«val k = all.size * 2 + all.indexOf(3)|val k = all.odd()|»
         all.add(1)\nLog.put(«k|k|all.odd()»)\n}
         «|fun MutableList<Int>.odd() = size * 2 + indexOf(3)|fun MutableList<Int>.odd() = size * 2 + indexOf(3)»",
    );
}

#[test]
fn a_renamed_local_function_may_be_called_above_its_declaration() {
    assert_tells_apart_in(
        "A.cs",
        "Rename Method",
        "class A { void F() { Log.Put(«Half|Halved|Twice»(8), Twice(1));
         int «Half|Halved|Halved»(int n) => n / 2 + Log.Base; int Twice(int n) => n * 2; } }",
    );
}

#[test]
fn the_types_of_a_local_function_count() {
    let text = "class A { object F(int k) { «int|int|double» «G|H|H»(int n) => n * 2; return «G|H|H»(k); } }";
    assert_tells_apart_in("A.cs", "Rename Method", text);
    let text = "class A { void F(int k) { void «G|H|H»(«int|int|byte» n) { Log.Put(n * 2); } «G|H|H»(1); } }";
    assert_tells_apart_in("A.cs", "Rename Method", text);
}

#[test]
fn a_method_that_moves_to_a_helper_must_not_tell_which_object_it_is() {
    for (code, is_proved) in [("1", true), ("this", false), ("getClass()", false)] {
        let tell = format!("void tell() {{ Log.put({code}); Log.end(); }}");
        let text = format!(
            "class A {{ «|final B b = new B();» void f() {{ «|b.»tell(); }} «{tell}|» }} «|class B {{ {tell} }}»"
        );
        let [(verdict, _)] = verdicts("A.java", "Move Method", &text, 1)[..] else {
            panic!("one move is expected in {text}");
        };
        assert_eq!(verdict == Verdict::Preserving, is_proved, "{code}");
    }
}

#[test]
fn a_method_that_moves_to_a_helper_leaves_its_lock_behind() {
    assert_tells_apart(
        "Move Method",
        "class A { «|final B b = new B();|final B b = new B();» «||synchronized »void f() { Log.go(); }
           «synchronized void tell() { Log.put(1); Log.end(); }||» }
         «|class B { synchronized void tell() { Log.put(1); Log.end(); } }\
         |class B { synchronized void tell() { Log.put(1); Log.end(); } }»",
    );
}

#[test]
fn a_pulled_up_field_answers_for_its_turn() {
    assert_tells_apart(
        "Pull Up Attribute",
        "abstract class A { «|int a = Log.one();|int b = Log.two();» }
         class B extends A { «int a = Log.one();||int a = Log.one();» «int b = Log.two();|int b = Log.two();|» }",
    );
}

#[test]
fn a_renamed_property_answers_for_its_accessors() {
    assert_tells_apart_in(
        "A.cs",
        "Rename Attribute",
        "class A { int n; int «Size|Length|Length» { set { n = value; Log.Put(«1|1|2»); Log.End(); } } }",
    );
}

#[test]
fn what_a_record_does_unwritten_is_not_called_a_change() {
    let text = "«final class A { final int n; A(int n) { this.n = n; }|record A(int n) {» int f() { return n; } }";
    let [(verdict, _)] = verdicts("A.java", "Change Type Declaration Kind", text, 1)[..] else {
        panic!("one change of kind is expected");
    };
    assert_eq!(verdict, Verdict::Unproven);
}

#[test]
fn an_attribute_is_renamed_with_its_class_without_the_suffix() {
    assert_tells_apart_in(
        "A.cs",
        "Add Method Annotation",
        "class «Fast|Quick|Quick»Attribute : Attribute { public int Limit; public int Twice() => Limit * 2; }
         class SlowAttribute : Attribute { } class A { [«Fast|Quick|Slow»] void F() { Log.Put(1); } }",
    );
}

#[test]
fn forms_that_cannot_be_compared_are_not_called_changed() {
    let piped = "class A { void f(java.util.List<String> all) {
        «for (String one : all) { Log.put(one); }|all.forEach(one -> Log.put(one));» } }";
    let reason = "a loop and a pipeline could not be shown to behave alike".to_owned();
    let found = verdicts("A.java", "Replace Loop With Pipeline", piped, 1);
    assert_eq!(found, [(Verdict::Unproven, Some(reason))]);

    let shortened = "class A { void f(int n) {
        Pool.run(«new Job() { public void run() { Log.put(n); } }|() -> Log.put(n)»); } }";
    let reason = "an anonymous class and a lambda could not be shown to behave alike".to_owned();
    let found = verdicts("A.java", "Replace Anonymous With Lambda", shortened, 1);
    assert_eq!(found, [(Verdict::Unproven, Some(reason))]);
}

#[test]
fn a_right_refactoring_that_is_beyond_proof_is_not_called_changed() {
    let cases = [
        (
            "Try With Resources",
            "class A { String f(File file) throws IOException {
                «Reader in = open(file); try { return read(in); } finally { in.close(); }|try (Reader in = open(file)) { return read(in); }» } }",
        ),
        (
            "Parameterize Variable",
            "class A { void g() { f(«|Log.size()»); } void f(«|int limit») { «int limit = Log.size();|» Log.put(limit); } }",
        ),
    ];
    for (kind, text) in cases {
        assert_eq!(verdicts("A.java", kind, text, 1)[0].0, Verdict::Unproven, "{kind}");
    }
}

#[test]
fn like_handlers_that_are_merged_preserve_behaviour() {
    let handlers =
        |caught: &str| format!("class A {{ void f() {{ try {{ Log.run(); }} {caught} }} }}");
    let merged = report(&change(
        "A.java",
        &handlers("catch (IOException e) { Log.put(e); } catch (SQLException e) { Log.put(e); }"),
        &handlers("catch (IOException | SQLException e) { Log.put(e); }"),
    ));
    let merger = merged.refactorings.iter().find(|it| it.description.starts_with("Merge Catch"));
    assert_eq!(merger.unwrap().verdict, Some(Verdict::Preserving));
}

#[test]
fn a_cast_to_a_type_parameter_settles_nothing() {
    let text = "class A<T> { void f(Box «b|box|box») {
        Log.put(«b.open(1)|(T) box.open(1)|(T) box.open(2)», 0); } }";
    let found = [1, 2].map(|index| verdicts("A.java", "Rename Parameter", text, index)[0].0);
    assert_eq!(found, [Verdict::Unproven, Verdict::Changed]);
}

#[test]
fn a_getter_of_unknown_effect_that_is_asked_less_often_is_unproven() {
    let judge = |call: &str, guard: &str| {
        let text = format!(
            "class A {{ void f(Job job) {{ «|Mail mail = {call}; »{guard} Log.put(«{call}|mail».to(), «{call}|mail».from()); }} }}"
        );
        let warns = !warned("A.java", &text).is_empty();
        (verdicts("A.java", "Extract Variable", &text, 1)[0].0, warns)
    };
    assert_eq!(judge("job.getMail()", ""), (Verdict::Unproven, false));
    assert_eq!(judge("job.nextMail()", ""), (Verdict::Changed, true));
    assert_eq!(judge("job.getMail()", "if (job != null)"), (Verdict::Changed, true));
}

#[test]
fn a_default_follows_the_type_of_its_parameter() {
    let widened = "class A { void F(«uint|ulong» n = default) { Log.Put(); } }";
    assert_eq!(verdicts("A.cs", "Change Parameter Type", widened, 1)[0].0, Verdict::Unproven);
}

#[test]
fn a_private_member_is_proved_however_common_its_name_is() {
    let verdict = |visibility: &str| {
        let user = |n: usize| (format!("U{n}.java"), format!("class U{n} {{ int size; }}"));
        let mut files: Vec<_> = (0..200).map(user).collect();
        let own = format!(
            "class A {{ {visibility} int «size|length»; void f() {{ Log.put(«size|length»); }} }}"
        );
        files.push(("A.java".to_owned(), own));
        files.push(("B.java".to_owned(), "class B { «int|long» size; }".to_owned()));
        let files: Vec<_> = files.iter().map(|(path, text)| (&path[..], &text[..])).collect();
        let found = crate::report_on(&files).refactorings;
        found.into_iter().find(|it| it.description.starts_with("Rename Attribute")).unwrap().verdict
    };
    assert_eq!(verdict("private"), Some(Verdict::Preserving));
    assert_eq!(verdict("public"), Some(Verdict::Unproven));
}

#[test]
fn a_collapsed_class_takes_its_overrides_and_interfaces_along() {
    let members = "int k() { return 2 * n + Log.one(); } void l() { Log.two(n); Log.end(); }";
    let with = |head: &str, more: &str| {
        let text = format!(
            "interface I {{ }} class A {{ int n; int g() {{ return 1; }} «|{members}» }}
             «class B extends A {head} {{ {members} {more} }}|»"
        );
        verdicts("A.java", "Collapse Hierarchy", &text, 1).remove(0)
    };
    let lost = |name| (Verdict::Unproven, Some(format!("`B` did not take `{name}` along")));
    assert_eq!(with("", ""), (Verdict::Preserving, None));
    assert_eq!(with("", "int g() { return Log.three(); }"), lost("g"));
    assert_eq!(with("", "int g(String s) { return Log.three(); }"), lost("g"));
    assert_eq!(with("implements I", ""), lost("I"));
}

#[test]
fn a_pulled_up_property_takes_its_getter_along() {
    assert_tells_apart_in(
        "A.cs",
        "Pull Up Attribute",
        "class A { «|public string F => \"2\";|public string F => \"4\";» }
         class B : A { «public string F => \"2\";||» }",
    );
}

#[test]
fn an_extracted_field_with_an_effect_is_not_proved_by_a_like_statement() {
    let with_value = |value: &str| {
        let text = format!(
            "class A {{ «|private final boolean on = {value};» boolean f(boolean c, int a) {{
             if (c) {{ Log.put(c || «{value}|on»); if (c || «{value}|on») return «{value}|on» || a > 0; }}
             return false; }} }}"
        );
        verdicts("A.java", "Extract Attribute", &text, 1).remove(0).0
    };
    assert_eq!(with_value("2 > 1"), Verdict::Preserving);
    assert_eq!(with_value("Ids.next() > 0"), Verdict::Unproven);
}

#[test]
fn an_extraction_answers_for_all_if_nothing_else_in_its_host_changed() {
    assert_tells_apart(
        "Extract Method",
        "class A { int n; void f(int[][] rows) { all: for (int[] row : rows) {
           «for (int x : row) { if (x < 0) break all; n++; }|if (stops(row)) break all;|count(row);» } }
         «|boolean stops(int[] row) { for (int x : row) { if (x < 0) return true; n++; } return false; }\
          |void count(int[] row) { for (int x : row) { if (x < 0) break; n++; } }» }",
    );
    assert_tells_apart(
        "Extract Method",
        "class A { int f() { int x = 0; try { «x = 1; Log.a(); Log.b();|x = 1; both();|x = both();» }
           catch (RuntimeException e) { Log.c(); } return x; }
         «|void both() { Log.a(); Log.b(); }|int both() { int x = 1; Log.a(); Log.b(); return x; }» }",
    );
}

#[test]
fn a_pulled_up_method_answers_for_the_calls_that_it_takes_from_another() {
    let verdict = |path: &str, text: &str, receiver: &str| {
        verdicts(path, "Pull Up Method", &text.replace("RECEIVER", receiver), 1)[0].0
    };
    let java = "class B { String n(Object o) { return \"b\"; } }
        class M extends B { «|String n(String o) { return \"s\" + Log.a(); }» }
        class S extends M { «String n(String o) { return \"s\" + Log.a(); }|» }
        class E { String f(RECEIVER m) { return m.n(\"\"); } }";
    let csharp = "class B { public string N() => \"b\"; }
        class M : B { «|public new string N() => \"s\" + Log.A();» }
        class S : M { «public new string N() => \"s\" + Log.A();|» }
        class E { string F(RECEIVER m) => m.N(); }";
    for (path, text) in [("A.java", java), ("A.cs", csharp)] {
        assert_eq!(verdict(path, text, "M"), Verdict::Changed, "{path}");
        assert_eq!(verdict(path, text, "S"), Verdict::Preserving, "{path}");
    }
}
