//! Jumps to labels and cases.

use crate::{assert_folded, assert_shown, borrowed};

fn method(body: &str) -> (&'static str, String) {
    ("A.cs", format!("class A {{ void F(int c) {{ {body} }} }}"))
}

#[test]
fn a_jump_forward_is_a_branch() {
    assert_folded(&borrowed(&[
        method("«if (c > 0) goto L; X.One(); L: X.Two();|if (c <= 0) X.One(); X.Two();»"),
        method("if (c > 0) goto «L|Bad»; X.One(); return; «L|Bad»: X.Two();"),
        method(
            "switch (c) { case 1: X.One(); «goto default;|X.Two(); break;»
             case 2: X.Three(); break; default: X.Two(); break; }",
        ),
        method(
            "foreach (var x in X.All) { if (x == c) goto Found; }
             «var s = 1; X.Log(s);|X.Log(1);» return; Found: X.Two();",
        ),
    ]));
}

#[test]
fn a_variable_has_the_value_with_which_its_label_was_reached() {
    assert_shown(&borrowed(&[
        method(
            "«int a = 1; if (c > 0) goto L; a = 2; L: X.Use(a);|if (c > 0) goto L; L: X.Use(2);»",
        ),
        method(
            "int a = 1; switch (c) { case 1: a = 2; goto case 2; case 2: X.Use(«a|1»); break; }",
        ),
        method("int a = 1; L: X.Use(«a|1»); a = 2; if (X.Go()) goto L;"),
    ]));
}

#[test]
fn a_label_that_changes_its_place_is_shown() {
    assert_shown(&borrowed(&[
        method("«X.One(); L:|L: X.One();» X.Two(); if (X.Go()) goto L;"),
        method("if (X.Go()) goto L; «X.One(); L:|L: X.One();» X.Two();"),
        method("L: if (X.Go()) { X.One(); «goto L;|» }"),
        method(
            "switch (c) { case 1: goto case «2|3»; case 2: X.One(); break; case 3: X.Two(); break; }",
        ),
    ]));
}

#[test]
fn a_label_is_not_the_method_of_its_name() {
    assert_folded(&[(
        "A.cs",
        "class A { void «Draw|Paint»() { X.One(); } void F() { if (X.Go()) goto Draw; X.Two(); Draw: «Draw|Paint»(); } }",
    )]);
}
