//! A field that was just assigned is read as its value, for as long as it must hold that.

use unfactor_analysis::Verdict::Preserving;

use crate::{assert_folded, assert_shown, borrowed, report_on};

fn java(field: &str, body: &str) -> (&'static str, String) {
    ("A.java", format!("class A {{ {field} s; int n; A(String s, boolean b, A a) {{ {body} }} }}"))
}

fn csharp(field: &str, body: &str) -> (&'static str, String) {
    let held = field.rsplit(' ').next().unwrap();
    ("A.cs", format!("class B {{ }} class A {{ {field} _s; A({held} s, {held} t) {{ {body} }} }}"))
}

#[test]
fn a_field_and_the_value_that_it_holds_are_alike() {
    assert_folded(&borrowed(&[
        java("String", "this.s = s; n = «this.s|s».length();"),
        java("String", "this.s = s; n = 1; if (b) Log.put(«s|this.s»);"),
        java("final String", "this.s = s; Log.start(); Log.put(«this.s|s»);"),
        java("final String", "this.s = s; for (int i = 0; i < 3; i++) Log.put(«this.s|s»);"),
        csharp("readonly B", "_s = s; Log.Start(); Log.Put(«_s|s»);"),
        csharp("int", "_s = s; Log.Put(«_s|s»);"),
        ("A.kt", "class A { private var n = 0\nfun f(m: Int) { n = m\nput(«n|m») } }".to_owned()),
    ]));
}

#[test]
fn a_field_that_may_hold_another_value_is_not() {
    assert_shown(&borrowed(&[
        java("String", "this.s = s; Log.start(); Log.put(«this.s|s»);"),
        java("String", "this.s = s; a.s = \"\"; Log.put(«this.s|s»);"),
        java("String", "if (b) this.s = s; Log.put(«this.s|s»);"),
        java("String", "this.s = s; s = \"\"; Log.put(«this.s|s»);"),
        java("String", "this.s = s; Log.put(«a.s|s»);"),
        java("String", "a.s = s; Log.put(«this.s|s»);"),
        java("String", "this.s += s; Log.put(«this.s|s»);"),
        java("String", "Log.put(«this.s|s»); this.s = s;"),
        java("String", "this.s = s; while (n++ < 3) { Log.put(«this.s|s»); this.s = \"\"; }"),
        java("String", "this.s = s; Log.later(() -> «this.s|s»);"),
        java("String", "synchronized (a) { this.s = s; } Log.put(«this.s|s»);"),
        java("String", "try { n = 1 / n; this.s = s; } finally { Log.put(«this.s|s»); }"),
        java("volatile String", "this.s = s; Log.put(«this.s|s»);"),
        java("Object", "this.s = s; Log.put(«this.s|s»);"),
        csharp("readonly B", "_s = s; while (Log.On()) { Log.Put(«_s|s»); _s = t; }"),
        csharp("readonly B", "_s = s; Log.Swap(ref _s); Log.Put(«_s|s»);"),
        csharp("Cursor", "_s = s; «_s|s».MoveNext();"),
        ("A.kt", "open class A { open var n = 0\nfun f(m: Int) { n = m\nput(«n|m») } }".to_owned()),
    ]));
}

#[test]
fn a_renamed_field_s_read_may_go_to_the_parameter_that_filled_it() {
    let text = "class A { private final String «_s|s»; int n;
        A(String s) { «_s|this.s» = s; Log.start(); n = «_s|s».length(); } }";
    let found = report_on(&[("A.java", text)]).refactorings;
    assert_eq!(found.iter().map(|it| it.verdict).collect::<Vec<_>>(), [Some(Preserving)]);
}
