//! The names in labels, patterns and tuples, which a variable of the same name does not explain.

use crate::{assert_folded, assert_shown, borrowed};

#[test]
fn a_label_is_not_the_local_of_its_name() {
    let renamed = |label: &str| {
        let text = format!(
            "class A {{ enum E {{ a, b }} int f(E e, int n) {{ int «a|b» = n + 1;
             switch (e) {{ case {label}: return «a|b»; }} return 0; }} }}"
        );
        ("A.java", text)
    };
    assert_shown(&borrowed(&[renamed("«a|b»")]));
    assert_folded(&borrowed(&[renamed("a")]));
    assert_folded(&[(
        "A.java",
        "class A { int f(int n) { final int «a|b» = 1; switch (n) { case «a|b»: return 2; } return 0; } }",
    )]);
}

#[test]
fn a_property_of_a_pattern_is_not_the_local_of_its_name() {
    let renamed = |property: &str| {
        let text = format!(
            "class P {{ public int x, y; }} class A {{ bool F(P p, int n) {{ int «x|y» = n + 1;
             return p is {{ {property}: 1 }} && «x|y» > 0; }} }}"
        );
        ("A.cs", text)
    };
    assert_shown(&borrowed(&[renamed("«x|y»")]));
    assert_folded(&borrowed(&[renamed("x")]));
}

#[test]
fn a_tuple_names_its_parts_after_their_variables() {
    let swapped = |part: &str| {
        let text = format!(
            "class A {{ int F(int p, int q) {{ int «a|b» = p; int «b|a» = q;
             var both = («a, b|b, a»); return both.{part}; }} }}"
        );
        ("A.cs", text)
    };
    assert_shown(&borrowed(&[swapped("a")]));
    assert_folded(&borrowed(&[swapped("Item1")]));
}

#[test]
fn a_denied_part_of_a_tuple_declares_nothing() {
    let denying = |what: &str| {
        let text = format!(
            "class A {{ int F(object a, object b) => (a, b) switch {{ (1, not {what}) => 1, _ => 2 }}; }}"
        );
        ("A.cs", text)
    };
    assert_shown(&borrowed(&["«null|true»", "«Cat|Dog»"].map(denying)));
}

fn test_of(subject: &str, test: &str) -> (&'static str, String) {
    (
        "A.cs",
        format!(
            "class K {{}} class L {{}} class A {{ void F({subject} c) {{ if ({test}) X.One(); }} }}"
        ),
    )
}

#[test]
fn not_binds_more_tightly_than_and_and_that_than_or() {
    assert_folded(&borrowed(&[
        test_of("int", "«c != 1 && c != 2|c is not 1 and not 2»"),
        test_of("int", "«!(c == 1 && c != 2)|c is not 1 or 2»"),
        test_of("int", "«c != 1 && c != 2|c is not (1 or 2)»"),
    ]));
    assert_shown(&borrowed(&[
        test_of("int", "«c != 1 && c != 2|c is not 1 and 2»"),
        test_of("int", "«c != 1 && c != 2|c is not 1 or 2»"),
    ]));
}

#[test]
fn the_name_of_a_class_tests_for_it_wherever_it_is_a_pattern() {
    let switched = |text: &str| {
        (
            "A.cs",
            format!("class K {{}} class L : K {{}} class A {{ void F(object c) {{ {text} }} }}"),
        )
    };
    assert_folded(&borrowed(&[
        test_of("object", "«!(c is K) && !(c is L)|c is not K and not L»"),
        switched(
            "«if (c is L) X.One(); else if (c is K) X.Two();|switch (c) { case L: X.One(); break; case K: X.Two(); break; }»",
        ),
    ]));
    assert_shown(&borrowed(&[switched(
        "«if (c is K) X.Two(); else if (c is L) X.One();|switch (c) { case L: X.One(); break; case K: X.Two(); break; }»",
    )]));
}

#[test]
fn a_constant_of_the_subjects_enum_is_a_bound() {
    let below = "«!(c >= TypeCode.Byte)|c is < TypeCode.Byte»";
    assert_folded(&borrowed(&[test_of("TypeCode", below)]));
    assert_shown(&borrowed(&[test_of("TypeCode?", below)]));
}

#[test]
fn a_discard_adds_nothing_to_a_type() {
    assert_folded(&borrowed(&[test_of("object", "c is K« _|»")]));
}

#[test]
fn empty_braces_take_any_value_that_is_not_null() {
    let with = |held: &str, before: &str, after: &str| {
        format!("class A {{ {held} kept; void F(Box b) {{ «{before}|{after}» }} }}")
    };
    let tested = "var x = b.Find(); if (x != null) Log.Put(x);";
    let own = "var x = kept; if (x != null) Log.Put(x);";
    assert_folded(&[
        ("A.cs", &with("string", tested, "if (b.Find() is { } x) Log.Put(x);")),
        ("A.cs", &with("string", own, "if (kept is not { } x) return; Log.Put(x);")),
    ]);
    assert_shown(&[
        ("A.cs", &with("string", tested, "if (b.Find() is var x) Log.Put(x);")),
        ("A.cs", &with("string", tested, "if (b.Find() is { Size: 1 } x) Log.Put(x);")),
        ("A.cs", &with("string", tested, "if (b.Find() is not { } x) Log.Put(null);")),
        ("A.cs", &with("int?", own, "if (kept is { } x) Log.Put(x);")),
    ]);
}

#[test]
fn a_kotlin_cast_may_give_way_to_the_test_that_narrows_a_variable() {
    assert_folded(&[
        ("A.kt", "fun f(a: Any): String? = «a as? String|if (a is String) a else null»"),
        ("A.kt", "fun f(a: Any) { «(a as? Shape)?.draw()|if (a is Shape) a.draw()» }"),
        ("A.kt", "fun f(a: Any) { if (a is Shape) «(a as Shape)|a».draw() }"),
    ]);
    assert_shown(&[
        ("A.kt", "fun f(a: Any) { «(a as Shape).draw()|if (a is Shape) a.draw()» }"),
        ("A.kt", "fun f(a: Any) { if (a is Shape) «(a as Circle)|a».draw() }"),
        ("A.kt", "fun f(a: Any) { if (a !is Shape) «(a as Shape)|a».draw() }"),
        ("A.kt", "fun f(a: Any) { «(a as? Shape)?.draw()|if (a is Circle) a.draw()» }"),
        ("A.kt", "class A(var a: Any) { fun f() { if (a is Shape) «(a as Shape)|a».draw() } }"),
    ]);
}

#[test]
fn a_pattern_matches_the_nan_that_nothing_equals() {
    let with = |test: &str| {
        format!("class A {{ const double Gap = 0.0 / 0; bool F(double d) => {test}; }}")
    };
    assert_shown(&[("A.cs", &with("d «==|is» double.NaN")), ("A.cs", &with("d «!=|is not» Gap"))]);
    assert_folded(&[("A.cs", &with("d «==|is» 0.5"))]);
}
