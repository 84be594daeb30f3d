//! Terms that change places.

use crate::{assert_folded, assert_shown, folds_wholly, warned};

#[test]
fn numbers_may_be_added_and_multiplied_in_any_order() {
    assert_folded(&[
        (
            "A.java",
            "class A { int f(int a, int b) { «int t = a + b; int u = t + 1; return u * 2;|return 2 * (1 + a + b);» } }",
        ),
        ("A.java", "class A { double f(double a, double b) { return «a + b|b + a»; } }"),
        ("A.java", "class A { int f(S s) { return «s.a * 2|2 * s.a»; } }"),
        ("A.java", "class A { void f(int a, int b) { if («a + b|b + a» > 3) g(«a & b|b & a»); } }"),
        ("A.kt", "fun f(a: Int, b: Long) = «a * b + 1|1 + b * a»"),
        ("A.cs", "class A { int F(int a, int b, int c) => «a + b + c|a + (c + b)»; }"),
    ]);
}

#[test]
fn order_matters_to_text_and_objects_and_grouping_to_rounding_and_overflow() {
    assert_shown(&[
        ("A.java", "class A { String f(String a, String b) { return «a + b|b + a»; } }"),
        ("A.java", "class A { Object f(long a, S s) { return «a + s.x|s.x + a»; } }"),
        (
            "A.java",
            "class A { double f(double a, double b, double c) { return «a + b + c|a + (b + c)»; } }",
        ),
        ("A.java", "class A { long f(int a, int b, long c) { return «a * b * c|c * a * b»; } }"),
        (
            "A.java",
            "class A { long f(int a, int b, long c) { «long t = a + b; return t + c;|return c + a + b;» } }",
        ),
        ("A.java", "class A { int f(int a, int b) { return «a - b|b - a»; } }"),
        ("A.java", "class A { int f(int a, int b) { return «a + a + b|a + b + b»; } }"),
        ("A.java", "class A { int f(int a, int b, int c) { return «a + b * c|a * b + c»; } }"),
        (
            "A.java",
            "class A { int n; int g() { return ++n; } int f() { return «n + g()|g() + n»; } }",
        ),
        (
            "A.java",
            "class A { int n; int g() { return ++n; } int h() { return n *= 2; } int f() { return «h() * g()|g() * h()»; } }",
        ),
        ("A.java", "class A { int f(int a) { return «a++ * a|a * a++»; } }"),
        ("A.java", "class A { String f(char a, int b) { return «a + b + \"\"|\"\" + a + b»; } }"),
        ("A.kt", "fun f(a: M, b: M) = «a * b|b * a»"),
        ("A.kt", "fun f(a: List<Int>, b: List<Int>) = «a + b|b + a»"),
        ("A.cs", "class A { M F(M a, M b) => «a * b|b * a»; }"),
        ("A.cs", "class A { int F(int a, int b, int c) => checked(«a + b + c|a + (c + b)»); }"),
        (
            "A.cs",
            "class A { decimal F(decimal a, decimal b, decimal c) => «a * b * c|a * (b * c)»; }",
        ),
        ("A.cs", "class A { long F(uint a, uint b, int c) => «a + b + c|c + b + a»; }"),
    ]);
}

#[test]
fn the_sides_of_an_equality_may_change_places_unless_a_type_defines_it() {
    assert_folded(&[
        ("A.java", "class A { boolean f(Object a, Thing b) { return «a == b|b == a»; } }"),
        ("A.java", "class A { void f(Mode m) { if («m != Mode.ON|Mode.ON != m») go(); } }"),
        ("A.kt", "fun f(a: Thing, b: Any) = «a === b|b === a»"),
        ("A.kt", "fun f(a: String, b: String) = «a == b|b == a»"),
        ("A.cs", "enum Mode { On } class A { bool F(Mode a, Mode b) => «a == b|b == a»; }"),
    ]);
    assert_shown(&[
        ("A.java", "class A { boolean f(Object a, Object b) { return «a == b|b != a»; } }"),
        ("A.java", "class A { boolean f() { return «next() == last()|last() == next()»; } }"),
        ("A.java", "class A { int n; boolean f() { return «n == n++|n++ == n»; } }"),
        ("A.kt", "fun f(a: String, b: Any) = «a == b|b == a»"),
        ("A.cs", "class A { bool F(Thing a, Thing b) => «a == b|b == a»; }"),
    ]);
}

#[test]
fn an_inlined_concatenation_is_torn_only_if_numbers_meet() {
    let is_torn = |value: &str, before: &str| {
        let text = format!(
            "class A {{ void f(int n, int m) {{
             «var s = {value}; Log.put({before} + s)|Log.put({before} + {value})»; Log.end(«1|2»); }} }}"
        );
        warned("A.java", &text).contains(&"precedence")
    };
    assert!(!is_torn("\"a\" + n + m", "n") && !is_torn("n + \"a\" + m", "\"b\""));
    assert!(is_torn("n + \"a\" + m", "m") && is_torn("n + m", "\"b\""));
}

#[test]
fn checked_arithmetic_may_fail_and_so_may_not_move_behind_a_test() {
    for value in ["(char) b", "a + b"] {
        let inlined = |test: &str| {
            let code = format!("«var v = {value};|» {test} {{ Out.Put(«v|{value}»); }}");
            folds_wholly(
                "A.cs",
                &format!("class A {{ void F(int a, int b) {{ checked {{ {code} }} }} }}"),
            )
        };
        assert!(inlined("") && !inlined("if (a > 3)"), "{value}");
    }
}

#[test]
fn a_cast_of_a_fraction_is_not_an_earlier_one_of_a_whole_number() {
    let text = "class A {
        void F(int a, long w, bool c) {
            if (c) { if (a < (int) w) { Out.Put(1); } throw new Stop(); }
            Out.Put(a < «Cut(w)|(int) w»);
        }
        «int Cut(double n) { return (int) n; }|»
    }";
    assert!(!folds_wholly("A.cs", text));
}

#[test]
fn code_may_take_its_mode_of_overflow_along_into_a_method() {
    let extracted = |mode: &str| {
        format!(
            "class A {{ int F() {{ checked {{ int n; do {{ n = «X.Raw() * 31|Next()»; }} while (n < 0); return n; }} }}
             «|int Next() {{ {mode} {{ return X.Raw() * 31; }} }}» }}"
        )
    };
    assert_folded(&[("A.cs", &extracted("checked"))]);
    assert_shown(&[("A.cs", &extracted("unchecked")), ("A.cs", &extracted(""))]);
}

#[test]
fn each_operator_that_can_overflow_needs_its_checked_block() {
    for code in [
        "X.Use(-n);",
        "X.Use(n / m);",
        "X.Use((int)X.Big());",
        "X.Use((Kind)n);",
        "n++; X.Use(n);",
        "X.Use(a + a);",
        "X.Cell().N += n;",
        "foreach (int it in X.Longs()) X.Use(it);",
    ] {
        let text = format!(
            "class M {{ public static M operator +(M a, M b) => a; }}
             class A {{ void F(int n, int m, M a) {{ «checked|» {{ {code} }} }} }}"
        );
        assert_shown(&[("A.cs", &text)]);
    }
}
