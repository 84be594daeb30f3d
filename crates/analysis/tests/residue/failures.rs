//! Code that can fail without saying so, and moves past the test that kept it from failing.

use crate::{assert_caught, assert_folded, assert_quiet, assert_shown, borrowed, warned};

/// A method in which `value`, which stood under `test`, is extracted to a local above it.
fn hoisted(
    path: &'static str,
    parameters: &str,
    test: &str,
    value: &str,
) -> (&'static str, String) {
    let text = match path {
        "A.kt" => {
            format!("fun f({parameters}) {{\n«|val v = {value}»\nif ({test}) use(«{value}|v»)\n}}")
        }
        _ => format!(
            "class A {{ void f({parameters}) {{\n«|var v = {value};»\nif ({test}) use(«{value}|v»);\n}} }}"
        ),
    };
    (path, text)
}

#[test]
fn unboxing_fails_for_null() {
    let slips = [
        hoisted("A.java", "Integer n", "n != null", "n + 1"),
        hoisted("A.java", "Integer n", "n != null", "n > 1"),
        hoisted("A.java", "Boolean on", "on != null", "!on"),
    ];
    for (path, text) in &slips {
        let found = warned(path, text);
        assert_eq!(found, ["evaluation-order"], "{text}");
    }
    assert_shown(&[
        (
            "A.java",
            "class A { void f(Boolean on) {\nif («on != null && on|on && on != null») go();\n} }",
        ),
        ("A.java", "class A { Integer f(Integer n) {\n«return n;|int v = n;\nreturn v;»\n} }"),
        (
            "A.java",
            "class A { int sum; void f(Row row) {\n«|int v = row.n;»\nif (row.n != null) sum = «row.n|v» + 1;\n} }",
        ),
        (
            "A.java",
            "class A { void f(Integer n, boolean c) {\n«if (c) use(n + 1);|g(n, c);»\n}\n«|void g(int n, boolean c) { if (c) use(n + 1); }» }",
        ),
        (
            "A.java",
            "class A { void f(Integer n) {\n«|int v = n + 1;»\ntry { use(«n + 1|v»); } catch (Exception e) { go(); }\n} }",
        ),
    ]);
}

#[test]
fn a_value_may_be_unboxed_elsewhere_in_the_same_cases() {
    assert_folded(&[
        ("A.java", "class A { void f(Integer n) {\n«use(n + 1);|int v = n;\nuse(v + 1);»\n} }"),
        (
            "A.java",
            "class A { void f(Integer n, int[] all) {\n«use(all[n]);|int v = n;\nuse(all[v]);»\n} }",
        ),
        (
            "A.java",
            "class A { void f(Boolean on) {\n«if (on) a(); else b();|if (!on) b(); else a();»\n} }",
        ),
        (
            "A.java",
            "class A { void f(Integer n) {\n«if (n == null) return;\nif (n > 1) go();|if (n != null && n > 1) go();»\n} }",
        ),
    ]);
}

#[test]
fn the_library_fails_for_some_arguments() {
    assert_shown(&borrowed(&[
        hoisted("A.java", "Integer n", "n != null", "Math.max(n, 1)"),
        hoisted("A.java", "String s", "s != null", "List.of(s)"),
        hoisted("A.java", "String s", "s != null", "\"abc\".contains(s)"),
        hoisted("A.java", "int n", "n != 0", "Math.floorMod(7, n)"),
        hoisted("A.kt", "s: String, n: Int", "n > 0", "s.take(n)"),
        hoisted("A.kt", "a: Int, n: Int", "n > 0", "a.coerceIn(0, n)"),
    ]));
    assert_folded(&borrowed(&[
        hoisted("A.java", "int n", "n != 0", "Math.max(n, 1)"),
        hoisted("A.java", "String s", "s != null", "\"abc\".equals(s)"),
        hoisted("A.cs", "string s, bool c", "c", "string.IsNullOrEmpty(s)"),
    ]));
}

#[test]
fn casts_references_and_switches_can_fail() {
    assert_shown(&borrowed(&[
        hoisted("A.java", "Object o", "o != null", "(Runnable) o::notify"),
        hoisted("A.cs", "int? n", "n != null", "(int)n"),
        hoisted("A.cs", "decimal n", "n != 0", "7 / n"),
        hoisted("A.cs", "int n", "n < 3", "n switch { 1 => 5, 2 => 7 }"),
        hoisted("A.kt", "s: String?", "s != null", "s as String"),
    ]));
    assert_folded(&borrowed(&[
        hoisted("A.cs", "double n", "n != 0", "7 / n"),
        hoisted("A.cs", "int n, bool c", "c", "n switch { 1 => 5, _ => 7 }"),
    ]));
    assert_shown(&[(
        "A.kt",
        "fun f(all: List<Int>) {\n«|val (a, b) = all»\nif (all.size > 1) {\n«val (a, b) = all|»\nuse(a, b)\n}\n}",
    )]);
}

#[test]
fn a_value_that_nothing_uses_can_fail_too() {
    assert_shown(&[(
        "A.java",
        "class A { void f(int[] all, boolean c) {\n«|int v = all[0];»\nif (c) {\n«int v = all[0];|»\ngo();\n}\n} }",
    )]);
    assert_shown(&[(
        "A.cs",
        "class A { void F(List<int> all, int n) {\nint v = «all.Sum() % n|n % all.Sum()»;\nv = 1;\nGo(v);\n} }",
    )]);
}

#[test]
fn a_value_with_very_many_ways_to_it_does_not_hold_up_the_analysis() {
    let choices: String =
        (0..60).map(|n| format!("if (c[{n}]) «x|z» = y; else y = d[{n}] ? «x|z» : w;\n")).collect();
    let text = format!(
        "class A {{ int f(boolean[] c, boolean[] d, Integer y, Integer w) {{\nInteger «x|z» = w;\n{choices}go(«x|z», y);\nint sum = «x|z» + y;\nreturn «x|z» == null ? 0 : sum;\n}} }}"
    );
    assert_quiet(&[("A.java", &text)]);
}

#[test]
fn a_handler_sees_when_and_under_which_test_a_local_was_assigned() {
    let attempt = |code: &str, clause: &str| {
        let text = format!(
            "class A {{ void f(int n) {{ int state = 0; try {{ {code} Log.a(n); }} {clause} {{ Log.b(state); }} }} }}"
        );
        ("A.java", text)
    };
    for clause in ["finally", "catch (RuntimeException e)"] {
        let slips = [
            "if (n «==|!=» 1) state = 1;",
            "state = n == 1 ? «1 : 2|2 : 1»;",
            "«state = 1; Log.c();|Log.c(); state = 1;»",
        ];
        assert_shown(&crate::borrowed(&slips.map(|code| attempt(code, clause))));
        let inverted = "«if (n == 1) state = 1;|if (!(n != 1)) { state = 1; }»";
        assert_folded(&crate::borrowed(&[attempt(inverted, clause)]));
    }
}

#[test]
fn a_test_that_was_made_before_may_not_move_behind_another() {
    let inlined = |earlier: &str| {
        format!(
            "class A {{ boolean f(String s, boolean c, boolean e) {{ if ({earlier}) return true;
             «int n = s.length();|» return c && «n|s.length()» < 3; }} }}"
        )
    };
    assert_shown(&[("A.java", &inlined("e && s.length() < 3"))]);
    assert_folded(&[("A.java", &inlined("s.length() > 9"))]);
}

#[test]
fn code_that_can_fail_stays_behind_the_call_that_checks_its_operand() {
    assert_caught(
        "evaluation-order",
        &[(
            "A.java",
            "class A { int f(int a, int b) { «check(b); return a / b;|check(b); int q = a / b; return q;|int q = a / b; check(b); return q;» }
            void check(int b) { if (b == 0) throw new IllegalStateException(); } }",
        )],
    );
    assert_shown(&[
        (
            "A.java",
            "class A { int f(String s) { «Validate.notEmpty(s); return s.length();|int n = s.length(); Validate.notEmpty(s); return n;» } }",
        ),
        (
            "A.kt",
            "fun f(a: Int, b: Int): Int { «require(b != 0)\nreturn a / b|val q = a / b\nrequire(b != 0)\nreturn q» }",
        ),
    ]);
    assert_folded(&[
        (
            "A.java",
            "class A { int f(int a, int b) { «Log.put(a); return a / b;|int q = a / b; Log.put(a); return q;» } }",
        ),
        (
            "A.java",
            "class A { int f(String s) { «use(s.length()); Log.put(s); return s.length();|int n = s.length(); use(n); Log.put(s); return n;» } }",
        ),
    ]);
}

#[test]
fn a_catch_without_a_type_takes_every_exception() {
    let class = |caught: &str| {
        format!(
            "using System; class A {{ void F() {{ try {{ G(); }} catch {caught} {{ H(); }} }} }}"
        )
    };
    for caught in ["«(IOException)|»", "«|(IOException e)» when (Ready())"] {
        assert_shown(&[("A.cs", &class(caught))]);
    }
    assert_folded(&[("A.cs", &class("«(Exception)|»"))]);
}

#[test]
fn an_unused_call_that_can_fail_is_shown_when_its_arguments_change_places() {
    assert_shown(&[(
        "A.java",
        "class A { void f(int a) { Object v = Math.floorMod(«0, a|a, 0»); v = a; Out.put(v); } }",
    )]);
}
