//! A name is looked up where the compiler looks.

use crate::{assert_folded, assert_shown, report_on};

#[test]
fn a_name_in_a_pattern_is_a_member_of_what_is_tested() {
    assert_shown(&[(
        "A.cs",
        "class P { public int Size; public int Length; } class A { int «Size|Length»; bool F(P p) => p is { «Size|Length»: 1 }; }",
    )]);
    assert_folded(&[
        (
            "A.cs",
            "class P { public int «Size|Length»; } class A { int Size; bool F(P p) => p is { «Size|Length»: 1 }; }",
        ),
        (
            "A.cs",
            "class P { public Q Q; } class Q { public int «Size|Length»; } class A { bool F(object p) => p switch { P { Q: { «Size|Length»: 1 } } => true, P { Q.«Size|Length»: 2 } => true, _ => false }; }",
        ),
    ]);
}

#[test]
fn a_label_is_a_constant_of_the_subject() {
    assert_folded(&[(
        "A.java",
        "class A { static final int «DAYS|SPAN» = 1; int f(java.util.concurrent.TimeUnit u) { switch (u) { case DAYS: return «DAYS|SPAN»; default: return 0; } } }",
    )]);
}

#[test]
fn an_arrow_selects_from_what_a_pointer_points_to() {
    assert_shown(&[(
        "A.cs",
        "struct S { public int N; } class A { int N; unsafe int F(S* p) { int k = p->N; «int m = N; N = 5; return m + k;|N = 5; return N + k;» } }",
    )]);
    assert_folded(&[(
        "A.cs",
        "struct S { public int «N|Count»; } class A { unsafe int F(S* p) { return «p->N|(*p).Count»; } }",
    )]);
}

#[test]
fn a_name_does_not_mean_a_member_that_it_cannot_reach() {
    assert_folded(&[
        (
            "A.kt",
            "class A { var «time|now» = 0L\nval b = object : B { override fun time() = «time|now» } }",
        ),
        (
            "A.java",
            "class A { boolean «isEmpty|isBlank»() { return X.a(); } static class Q extends java.util.ArrayDeque<String> { boolean f() { return isEmpty(); } } }",
        ),
        (
            "A.kt",
            "interface Q { interface Callback }\ninterface Callback { fun «done|end»() }\nclass A : Q { val c = object : Callback { override fun «done|end»() { x() } } }",
        ),
    ]);
}

#[test]
fn an_interface_may_be_nested_in_a_generic_class() {
    assert_shown(&[(
        "A.cs",
        "class O<T> { public interface I { void «Run|Go»(); } } class A : O<int>.I { public void Run() { X.A(); } }",
    )]);
}

#[test]
fn a_nearer_class_with_other_type_parameters_takes_no_name() {
    let report = report_on(&[
        (
            "A.cs",
            "namespace N { interface R<T> {} } namespace N.E { interface «Old|R» { void M(); } }",
        ),
        ("B.cs", "using N.E; namespace N.C { class A { void F(«Old|R» r) { r.M(); } } }"),
    ]);
    assert!(!report.diff.has_edits());
}

#[test]
fn a_field_hides_the_parameter_of_a_primary_constructor_that_fills_it() {
    assert_folded(&[(
        "A.cs",
        "class A«|(double step)» { «readonly double _step; public A(double step) => _step = step;|readonly double step = step;»
        public string F(int n) => Log.Put(n, «_step|step»); }",
    )]);
}

#[test]
fn a_new_constant_may_join_those_of_an_enum() {
    assert_folded(&[(
        "A.cs",
        "enum Mode { Read = 1, Write = 2 } class A { «|static readonly Mode Both = Mode.Read ^ Mode.Write;»
        void F() { Log.Open(«Mode.Read ^ Mode.Write|Both»); } }",
    )]);
}

#[test]
fn an_import_inside_a_namespace_may_start_from_there() {
    let report = report_on(&[
        (
            "A.cs",
            "namespace Shop.Tests { «using Core.Money;|» class A { object F() => new Price(); } }",
        ),
        ("Price.cs", "namespace «Shop.Core.Money|Shop» { public class Price { } }"),
    ]);
    assert!(!report.diff.has_edits());
}
