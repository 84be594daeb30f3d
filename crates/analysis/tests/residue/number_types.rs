//! Numbers that keep their values while they are widened, boxed or printed as another type.

use crate::{assert_folded, assert_shown, borrowed};

#[test]
fn a_number_is_printed_as_its_type() {
    assert_shown(&[
        (
            "A.java",
            "class A { String f(int a) { «double d = a; return \"n\" + d;|return \"n\" + a;» } }",
        ),
        (
            "A.java",
            "class A { String f(char a) { «int d = a; return \"n\" + d;|return \"n\" + a;» } }",
        ),
        ("A.java", "class A { String f(char a) { return \"n\" + «(int) |»a; } }"),
    ]);
    assert_folded(&[(
        "A.java",
        "class A { String f(int a) { «long n = a; return \"n\" + n;|return \"n\" + a;» } }",
    )]);
}

#[test]
fn a_number_is_boxed_as_its_type() {
    assert_shown(&[
        ("A.java", "class A { Object f(int a) { return «(long) |»a; } }"),
        ("A.java", "class A { Object f(int a) { «long b = a; return b;|return a;» } }"),
    ]);
    assert_folded(&[("A.java", "class A { long f(int a) { return «(long) |»a; } }")]);
}

#[test]
fn a_ternary_converts_its_branches() {
    assert_shown(&[
        (
            "A.java",
            "class A { Object f(boolean c, Integer a, Double b) { «if (c) return a; return b;|return c ? a : b;» } }",
        ),
        (
            "A.java",
            "class A { Object f(boolean c) { «if (c) return 1; return 2.0;|return c ? 1 : 2.0;» } }",
        ),
        (
            "A.java",
            "class A { Integer f(boolean c, Integer a) { «if (c) return a; return 0;|return c ? a : 0;» } }",
        ),
    ]);
    assert_folded(&[
        (
            "A.java",
            "class A { double f(boolean c) { «if (c) return 1; return 2.0;|return c ? 1 : 2.0;» } }",
        ),
        (
            "A.java",
            "class A { int f(boolean c, Integer a) { «if (c) return a; return 0;|return c ? a : 0;» } }",
        ),
    ]);
}

#[test]
fn a_ternary_may_unbox_a_branch_of_unknown_type() {
    let returning = |result: &str, plain: &str| {
        format!(
            "class A {{ {result} f(boolean c, Row r) {{ «if (c) return {plain}; return r.cell();|return c ? {plain} : r.cell();» }} }}"
        )
    };
    for (result, plain) in [("Integer", "0"), ("Object", "1.5"), ("Boolean", "false")] {
        assert_shown(&[("A.java", &returning(result, plain))]);
    }
    for (result, plain) in [("int", "0"), ("Integer", "null"), ("Object", "\"\"")] {
        assert_folded(&[("A.java", &returning(result, plain))]);
    }
    assert_folded(&[(
        "A.java",
        "class A { Integer f(boolean c, Row r) { return «c ? 0 : r.cell()|!c ? r.cell() : 0»; } }",
    )]);
}

#[test]
fn a_lone_operand_sets_the_type_of_an_operation() {
    assert_shown(&[
        ("A.java", "class A { int f(byte a) { «a += 1; return a;|return a + 1;» } }"),
        ("A.java", "class A { int f(byte a) { «a++; return a;|return a + 1;» } }"),
        ("A.java", "class A { long f(int k) { «long w = k; return -w;|return -k;» } }"),
    ]);
    assert_folded(&[("A.java", "class A { int f(int a) { «a += 1; return a;|return a + 1;» } }")]);
}

#[test]
fn a_wider_type_chooses_another_callee() {
    assert_shown(&[
        ("A.java", "class A { void f(String n) { Log.put(«n|(Object) n»); } }"),
        ("A.java", "class A { void f(String s) { «Object o = s; Log.put(o);|Log.put(s);» } }"),
        (
            "A.kt",
            "open class B\nclass C : B()\nfun B.w() = 1\nfun C.w() = 2\nfun f(c: C): Int { «val b: B = c\nreturn b.w()|return c.w()» }",
        ),
    ]);
    assert_folded(&[
        ("A.java", "class A { void f(String s) { Log.put(«(String) |»s); } }"),
        (
            "A.kt",
            "open class B\nclass C : B()\nfun B.w() = 1\nfun f(c: C): Int { «val b: B = c\nreturn b.w()|return c.w()» }",
        ),
    ]);
}

#[test]
fn a_type_parameter_takes_the_type_of_its_number() {
    assert_shown(&[(
        "A.java",
        "class A { <T> void put(T t) { log(t); } void f(int a) { «long b = a; put(b);|put(a);» } }",
    )]);
    assert_folded(&[(
        "A.java",
        "class A { <T> void put(T t) { log(t); } void f(int a) { «int b = a; put(b);|put(a);» } }",
    )]);
}

#[test]
fn a_boxed_fraction_compares_otherwise() {
    let compared = |kind: &str| {
        format!(
            "fun f(a: {kind}, b: {kind}): Boolean {{ «return a == b|val x: Any = a; return x == b» }}"
        )
    };
    assert_shown(&[("A.kt", &compared("Double"))]);
    assert_folded(&[("A.kt", &compared("String"))]);
}

#[test]
fn a_cast_and_a_choice_show_the_type_that_they_are_given() {
    assert_shown(&[
        (
            "A.java",
            "class A { int f(long n) {\n«double d = n;\nreturn (int) d;|return (int) n;»\n} }",
        ),
        (
            "A.java",
            "class A { Object f(int n) {\n«long v = n;\nreturn (Object) v;|return (Object) n;»\n} }",
        ),
        (
            "A.java",
            "class A { void f(boolean a, boolean b) {\n«Object v = a & b;\nOut.put(v);|Out.put(a & b);»\n} }",
        ),
        (
            "A.java",
            "class A { void f(int n) {\n«long v = switch (n) { case 0 -> 5; default -> 7; };\nOut.put(v);|Out.put(switch (n) { case 0 -> 5; default -> 7; });»\n} }",
        ),
        (
            "A.cs",
            "struct P { public int X; public void Move() { X++; } }\nclass A { P p, q; void F(bool c) {\n«if (c) p.Move(); else q.Move();|(c ? p : q).Move();»\n} }",
        ),
    ]);
}

#[test]
fn a_widened_number_answers_as_its_new_type() {
    let asked = |declared: &str, question: &str| {
        let code = format!("«{declared} v = a; return v|return a»{question};");
        ("A.cs", format!("class A {{ object F(int a) {{ {code} }} }}"))
    };
    let questions = [" is int", ".GetType()", ".ToString(\"X\")"];
    assert_shown(&borrowed(&questions.map(|question| asked("long", question))));
    assert_folded(&borrowed(&questions.map(|question| asked("int", question))));
}

#[test]
fn a_checked_expression_has_the_type_of_its_operand() {
    let held_as = |held: &str| {
        let text = format!(
            "class A {{ void F(int a) {{ «Log.Put(checked(a + a))|{held} v = checked(a + a); Log.Put(v)»; }} }}"
        );
        [("A.cs", text)]
    };
    assert_shown(&borrowed(&held_as("double")));
    assert_folded(&borrowed(&held_as("int")));
}

#[test]
fn a_cast_stays_where_an_operator_or_a_call_gives_a_wider_type() {
    for (parameters, narrow, wider, same) in [
        ("uint u, int i", "uint", "u * i", "u * 2"),
        ("float f", "float", "Math.Floor(f)", "MathF.Floor(f)"),
        ("bool c, byte b", "byte", "c ? b : 1", "c ? b : b"),
    ] {
        let dropping = |value: &str| {
            format!(
                "class A {{ void F({parameters}) {{ X.Use(«({narrow})({value})|{value}»); }} }}"
            )
        };
        assert_shown(&[("A.cs", &dropping(wider))]);
        assert_folded(&[("A.cs", &dropping(same))]);
    }
}

#[test]
fn a_null_passes_through_shifts_and_assertions() {
    for value in ["n!", "(n << 1)", "(1 << n)"] {
        let turning = |declared: &str| {
            format!(
                "class A {{ void F({declared} n) {{
                    «if ({value} > 0) X.A(); else X.B();|if ({value} <= 0) X.B(); else X.A();» }} }}"
            )
        };
        assert_shown(&[("A.cs", &turning("int?"))]);
        assert_folded(&[("A.cs", &turning("int"))]);
    }
}

/// A C# method that gives `b` to `code` at its `~`, at first through a local of the `held` type.
fn inlining(held: &str, code: &str) -> String {
    let [before, after] = ["v", "b"].map(|value| code.replace('~', value));
    format!(
        "class A {{ object F(int b, bool c, X x, long[] all) {{
            «{held} v = b; return {before};|return {after};» }} }}"
    )
}

#[test]
fn a_number_keeps_its_type_where_nothing_is_seen_to_convert_it() {
    for code in [
        "c ? x.Most() : ~",
        "x.Most() ?? ~",
        "x.Most() + ~",
        "b switch { 1 => 1, _ => ~ }",
        "new object[] { ~ }",
        "(1, ~)",
        "x.P = ~",
        "x[~]",
        "new X { P = ~ }",
        "x.Select(y => ~)",
    ] {
        assert_shown(&[("A.cs", &inlining("long", code))]);
        assert_folded(&[("A.cs", &inlining("int", code))]);
    }
    for code in ["all[~]", "all[0] = ~", "new long[] { ~ }", "c ? all[0] : ~"] {
        assert_folded(&[("A.cs", &inlining("long", code))]);
    }
    let filling = "class A { long[] f(int b) { «long v = b;|» long[] a = {«v|b»}; return a; } }";
    assert_folded(&[("A.java", filling)]);
    assert_shown(&[("A.kt", "fun f(x: X): Any { «val v: Long = 1; |»return x.most ?: «v|1» }")]);
}

#[test]
fn a_part_gives_its_type_to_an_array_or_object_that_has_none() {
    for code in ["new[] { ~ }", "new { P = ~ }", "x[~]"] {
        assert_shown(&[("A.cs", &inlining("object", code))]);
        assert_folded(&[("A.cs", &inlining("var", code))]);
    }
}

#[test]
fn a_signed_variable_widens_an_unsigned_number_and_a_literal_does_not() {
    let inlining = |held: &str| {
        format!("class A {{ long F(uint u) {{ «{held} v = 1; return u - v;|return u - 1;» }} }}")
    };
    assert_shown(&[("A.cs", &inlining("int"))]);
    assert_folded(&[("A.cs", &inlining("uint"))]);
}
