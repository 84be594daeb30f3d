//! Changes to overrides that resemble a lost one, and are no slip.

use unfactor_analysis::Change;

use crate::{assert_quiet, change, report, version, warned, warnings};

#[test]
fn an_override_that_merged_with_its_base_is_not_stranded() {
    let text = "«|fun Box.tag(): String {\nif (this is Crate) { return Log.heavy(id, load) }\nreturn Log.light(id, size)\n}»
        open class Box(val id: String, val size: Int) {\n«open fun tag(): String { return Log.light(id, size) }|»\n}
        class Crate(id: String, val load: Int) : Box(id, 9) {\n«override fun tag(): String { return Log.heavy(id, load) }|»\n}";
    let merged = change("A.kt", &version(text, 0), &version(text, 1));
    assert_eq!(report(&merged).refactorings.len(), 2);
    assert_eq!(warnings(&merged), [""; 0]);
}

#[test]
fn a_method_of_another_package_is_not_overridden() {
    let files = |visibility: &str| {
        let base =
            format!("package a; public class Base {{ {visibility} int place() {{ return 1; }} }}");
        let heir = "package b; class Heir extends a.Base { int place() { return 2; } }";
        [("a/Base.java", base), ("b/Heir.java", heir.to_owned())]
    };
    assert_eq!(warnings(&Change::from_files(&files("private"), &files(""))), [""; 0]);
    assert_eq!(
        warnings(&Change::from_files(&files("private"), &files("protected"))),
        ["override-change"]
    );
}

#[test]
fn a_call_of_a_pulled_up_method_still_reaches_the_override() {
    let html = "String html() { return Log.wrap(page(1).text()); }";
    let page = "Page page(int n) { return Log.plain(n).main(); }";
    let text = format!(
        "class Base {{ «|{html} {page}» }} class On extends Base {{ «{html} private {page}|» }}
        class Off extends Base {{ «{html} private|@Override» Page page(int n) {{ return Log.off(2, 3); }} }}"
    );
    assert_eq!(warned("A.java", &text), [""; 0]);
}

#[test]
fn a_call_in_a_deleted_override_is_not_stale() {
    let base = "class Base { int f(Job p, «Dep d, Box c|Hub h, Dep d») { return 1; } }";
    let aide =
        "class Aide extends Base { «int f(Job p, Dep d, Box c) { return super.f(p, d, c); }|» }";
    let files = |at| [("Aide.java", version(aide, at)), ("Base.java", version(base, at))];
    assert!(!warnings(&Change::from_files(&files(0), &files(1))).contains(&"stale-call-site"));
}

#[test]
fn an_explicit_implementation_may_take_over_from_a_public_one() {
    let text = "interface I { object Copy(object o); }\nclass A : I {\npublic «|static »object Copy(object o) { Log.Put(o); return Log.Clone(o); }\n«|object I.Copy(object o) => Copy(o);»\n}";
    assert!(warned("A.cs", text).is_empty());
}

#[test]
fn overrides_may_become_the_steps_of_a_method_that_they_share() {
    let text = "abstract class Job { «abstract void run();|void run() { Log.a(1); step(); Log.b(2); } abstract void step();» }
        class Wash extends Job { «void run() { Log.a(1); Log.c(); Log.b(2); }|void step() { Log.c(); }» }
        class Dry extends Job { «void run() { Log.a(1); Log.d(); Log.b(2); }|void step() { Log.d(); }» }";
    assert_eq!(warned("Job.java", text), [""; 0]);
}

#[test]
fn an_override_that_only_called_its_parent_may_go() {
    crate::assert_quiet(&[(
        "A.java",
        "class P { «protected|public final» void parse(In in) { read(in, false); } } class A extends P { «@Override public void parse(In in) { super.parse(in); }|» }",
    )]);
}

#[test]
fn an_override_that_gave_up_its_mark_for_a_new_parameter_was_set_free() {
    assert_quiet(&[(
        "A.java",
        "class Base { void reload() { read(); } }
        class A extends Base { «@Override void reload()|void reload(Db db)» { lock(); load(«db()|db»); unlock(); } }",
    )]);
}
