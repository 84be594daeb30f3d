//! Code that is extracted from an anonymous class, within it or to the class around it.

use unfactor_analysis::Verdict::{self, Changed, Preserving, Unproven};

use crate::{assert_folded, assert_quiet, assert_shown, report_on};

fn verdicts(path: &str, text: &str) -> Vec<Verdict> {
    report_on(&[(path, text)]).refactorings.iter().filter_map(|it| it.verdict).collect()
}

/// The code of a `listener`, which `open` now has as `extracted`.
fn taken_out(listener: &str, code: &str, extracted: &str) -> String {
    format!(
        "class A extends Screen {{ int count; void f(Button b) {{ b.on(new {listener}() {{
         public void run() {{ «Log.put(count++, \"open\"); {code}|open();» }} }}); }}
         «|private void open() {{ Log.put(count++, \"open\"); {extracted} }}» }}"
    )
}

#[test]
fn code_may_go_to_the_outer_class() {
    let kotlin = "class A(val log: Log) {
        fun f(b: Button) { b.on(object : Listener {
        override fun run(id: Int) {\n«log.put(\"open\", id)\nlog.show(this@A)|open(id)»\n} }) }
        «|private fun open(id: Int) {\nlog.put(\"open\", id)\nlog.show(this)\n}»\n}";
    let java = taken_out("Listener", "Log.show(A.this);", "Log.show(this);");
    assert_folded(&[("A.java", &java), ("A.kt", kotlin)]);
    assert_eq!(verdicts("A.java", &java), [Preserving]);
}

#[test]
fn this_is_another_object_out_there() {
    for code in ["Log.show(this);", "Log.show(hashCode());"] {
        assert_eq!(verdicts("A.java", &taken_out("Listener", code, code)), [Changed], "{code}");
    }
}

#[test]
fn an_inherited_name_may_be_either_object_s() {
    let with_parent = |parent: &str| taken_out(parent, "cancel(count);", "cancel(count);");
    assert_eq!(verdicts("A.java", &with_parent("Runnable")), [Preserving]);
    assert_eq!(verdicts("A.java", &with_parent("Task")), [Unproven]);
    assert_quiet(&[("A.java", &with_parent("Task"))]);
}

#[test]
fn a_private_method_of_an_anonymous_class_is_read_at_its_call() {
    let with_helper = |head: &str, step: &str, call: &str| {
        format!(
            "class A {{ Rule f(Log log) {{ return new Rule() {{ int seen;
             public void check(Item item) {{ «seen++; log.put(item.name(), seen);|{call};» log.end(); }}
             «|{head} void note(Item it) {{ seen{step}; log.put(it.name(), seen); }}» }}; }} }}"
        )
    };
    let right = with_helper("private", "++", "note(item)");
    assert_eq!(verdicts("A.java", &right), [Preserving]);
    let kotlin = "fun f(log: Log) = object : Rule {
        override fun check(item: Item) {\n«log.put(item.name(), 1)\nlog.flush()|note(item)»\nlog.end()\n}
        «|private fun note(it: Item) {\nlog.put(it.name(), 1)\nlog.flush()\n}»\n}";
    assert_folded(&[("A.java", &right), ("A.kt", kotlin)]);
    assert_shown(&[
        ("A.java", &with_helper("private", "--", "note(item)")),
        ("A.java", &with_helper("private synchronized", "++", "note(item)")),
        ("A.java", &with_helper("public", "++", "note(item)")),
        ("A.java", &with_helper("private", "++", "note(null)")),
    ]);
}

#[test]
fn one_method_of_an_anonymous_class_takes_over_what_another_implemented() {
    assert_shown(&[(
        "A.java",
        "abstract class Task { abstract String run(); } class A { String f() { return new Task() {
        String «name|run»() { return Log.name(1); } String «run|work»() { Log.open(); return Log.work(); } }.run(); } }",
    )]);
}

#[test]
fn an_outer_objects_override_is_not_that_of_the_inner_one() {
    assert_shown(&[(
        "A.java",
        "class Base { int size() { return 0; } } class A extends Base { int size() { return Log.a(); }
        class Part extends Base { int size() { return Log.b(); } int f() { return «|A.this.»size(); } } }",
    )]);
}

#[test]
fn an_inner_object_has_the_methods_of_any_object_itself() {
    assert_shown(&[
        (
            "A.java",
            "class A { public String toString() { return Log.a(); } class Part { String f() { return «|A.this.»toString(); } } }",
        ),
        (
            "A.java",
            "class A { public int hashCode() { return Log.a(); } Object f() { return new Object() { int g() { return «|A.this.»hashCode(); } }; } }",
        ),
        (
            "A.kt",
            "class A { override fun toString() = a()\ninner class Part { fun f() = «|this@A.»toString() } }",
        ),
    ]);
}

#[test]
fn an_inner_object_and_its_outer_one_each_have_the_members_that_both_inherit() {
    let extracting = |visibility: &str, parent: &str| {
        format!(
            "class Base {{ int size; }}
            class A extends Base {{ {visibility} int n;
                class Part {parent} {{ int f() {{ return «n + size|sum()»; }} }}
                «|private int sum() {{ return n + size; }}» }}"
        )
    };
    assert_shown(&[
        ("A.java", &extracting("", "extends A")),
        ("A.java", &extracting("private", "extends Base")),
    ]);
    assert_folded(&[("A.java", &extracting("", ""))]);
    let reading = |code: &str| {
        format!(
            "class A {{ private int n; class Part extends A {{ int f() {{ return {code}; }} }} }}"
        )
    };
    assert_shown(&[("A.java", &reading("«n|super.n»"))]);
    assert_folded(&[("A.java", &reading("«n|A.this.n»"))]);
}
