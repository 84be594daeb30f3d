//! A member that is beyond evaluation is proved only if it differs in names alone.

use crate::{assert_folded, assert_shown, borrowed};

/// A method with a jump back to a label, which is never evaluated.
fn around(declarations: &str, code: &str) -> (&'static str, String) {
    let text = format!(
        "class A {{ {declarations} void F(int p, int q) {{
         again: if (Log.More()) goto again; {code} }} }}"
    );
    ("A.cs", text)
}

#[test]
fn new_names_and_parentheses_fold() {
    let method = "void «Put|Send»(int a, int b) { Log.A(a - b); }";
    assert_folded(&borrowed(&[
        around("", "var «n|sum» = «p + q|(p + q)»; Log.A(«n|sum»);"),
        around(method, "«Put|Send»(p, q);"),
        around("int «n|sum»;", "Log.A(new A { «n|sum» = p });"),
    ]));
}

#[test]
fn a_name_that_means_something_else_is_shown() {
    let reordered = "void «Put(int a, int b)|Send(int b, int a)» { Log.A(a - b); }";
    assert_shown(&borrowed(&[
        around("", "var n = «p|q»; Log.A(n);"),
        around("", "var «n|sum» = p; Log.A(nameof(«n|sum»));"),
        around("", "Log.«A|B»(p);"),
        around("int sum;", "var «n|sum» = p; Log.A(«n|sum», sum);"),
        around(reordered, "«Put|Send»(p, q);"),
    ]));
}
