//! What a finding says, and what it points at.

use unfactor_analysis::Report;

use crate::{change, report, version};

fn checked(text: &str) -> Report {
    report(&change("A.java", &version(text, 0), &version(text, 1)))
}

/// Two copies that differ in a number, and the method that was made of the first.
const COPIES: &str = "class A {
void first(int n) {
Log.open();
«Log.put(n); Log.add(n + 1); Log.end(n);|work(n);»
}
void second(int n) {
Log.start();
«Log.put(n); Log.add(n + 2); Log.end(n);|work(n);»
Log.stop();
}
«|void work(int n) { Log.put(n); Log.add(n + 1); Log.end(n); }»
}";

#[test]
fn a_finding_names_the_extraction_from_its_own_method() {
    let report = checked(COPIES);
    let named = &report.refactorings[report.findings[0].refactoring.unwrap()];
    assert!(named.description.contains("from package second"), "{}", named.description);
}

#[test]
fn undoing_a_refactoring_leaves_the_other_lines_alone() {
    let fix = checked(COPIES).findings.remove(0).fix.unwrap();
    let edits: Vec<_> =
        fix.edits.iter().map(|it| (it.start.line, it.end.line, &*it.text)).collect();
    assert_eq!(edits, [(8, 8, "Log.put(n); Log.add(n + 2); Log.end(n);")]);
}

#[test]
fn long_code_is_quoted_where_it_differs() {
    let opening = "The settings are sealed as soon as the pool has started to run.";
    let text = format!(
        "class A {{ void f() {{ «Log.put(1); Log.add(2); Log.end(\"{opening}  Restart.\");|stop();» }}
        «|void stop() {{ Log.put(1); Log.add(2); Log.end(\"{opening} Restart.\"); }}» }}"
    );
    let message = checked(&text).findings.remove(0).message;
    assert_eq!(message, "`…tarted to run.  Restart.\"` became `…tarted to run. Restart.\"`");
}

#[test]
fn a_captured_name_is_qualified_as_its_language_requires() {
    let written = |path: &str, text: &str| {
        let mut found = report(&change(path, &version(text, 0), &version(text, 1))).findings;
        let edits = found.remove(0).fix.map(|fix| fix.edits).unwrap_or_default();
        edits.into_iter().map(|edit| edit.text).collect::<Vec<_>>()
    };
    let local =
        "class A { int n; int f() { int «m|n» = Log.next(); Log.put(«m|n», n); return n + 1; } }";
    assert_eq!(written("A.java", local), ["this.", "this."]);
    let inherited = "class Base { protected int size; } class A : Base { int «count|size»; int F() { return Log.Put(size); } int G() { return «count|size»; } }";
    assert_eq!(written("A.cs", inherited), ["base."]);
    let outer = "class Walk { «private|protected» int graph; } class A { int graph; class Probe extends Walk { int f() { return Log.put(graph); } } }";
    assert_eq!(written("A.java", outer), ["A.this."]);
    assert_eq!(written("A.java", &outer.replace("A { int", "A { static int")), ["A."]);
    let outer = "open class Walk { «private|protected» val graph = 1 }\nclass A { val graph = 2\ninner class Probe : Walk() { fun f() = Log.put(graph) } }";
    assert_eq!(written("A.kt", outer), ["this@A."]);
}
