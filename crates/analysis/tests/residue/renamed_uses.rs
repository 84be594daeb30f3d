//! A rename or move answers for the uses that followed it, and met something else of that name.

use unfactor_analysis::Verdict::{self, Changed, Preserving, Unproven};

use crate::{assert_folded, assert_quiet, assert_shown, report_on, warned};

/// The verdict on the one refactoring of a type, with `RIVAL` spelled as given.
fn verdict(path: &str, kind: &str, text: &str, rival: &str) -> Verdict {
    let report = report_on(&[(path, &text.replace("RIVAL", rival))]);
    let found: Vec<_> = report.refactorings.iter().filter(|it| it.type_name == kind).collect();
    assert_eq!(found.len(), 1, "{text}");
    found[0].verdict.unwrap()
}

/// The verdicts where the rival is named `g`, as the refactored declaration now is, and where not.
fn verdicts(path: &str, kind: &str, text: &str) -> [Verdict; 2] {
    ["g", "other"].map(|rival| verdict(path, kind, text, rival))
}

#[test]
fn a_nearer_function_takes_a_renamed_call() {
    let method = "private String «h|g»(String x) { return \"s\" + x.trim(); }";
    let rival = "String RIVAL(Object x) { return \"o\"; }";
    let user = "public String toString() { return «h|g»(k); }";
    let cases = [
        ("A.java", format!("class A {{ String k; {method} class I {{ {rival} {user} }} }}")),
        (
            "A.java",
            format!(
                "class A {{ {method} Object f(String k) {{ return new Object() {{ {rival} {user} }}; }} }}"
            ),
        ),
        (
            "A.kt",
            "private fun «h|g»(x: String) = \"s\" + x.trim()
             fun f(k: String): String {\nfun RIVAL(x: Any) = \"o\"\nreturn «h|g»(k) + RIVAL(1)\n}"
                .to_owned(),
        ),
        (
            "A.cs",
            "class A { string «h|g»(string x) => \"s\" + x.Trim();
             string F(string k) { string RIVAL(object x) => \"o\"; return «h|g»(k) + RIVAL(1); } }"
                .to_owned(),
        ),
    ];
    for (path, text) in cases {
        assert_eq!(verdicts(path, "Rename Method", &text), [Changed, Preserving], "{text}");
        assert_eq!(warned(path, &text.replace("RIVAL", "g")), ["name-capture"], "{text}");
    }
}

#[test]
fn a_variable_takes_a_renamed_field_s_reads_and_writes() {
    for statement in ["Log.put(«h|g» + RIVAL);", "«h|g» = RIVAL;"] {
        let text = format!(
            "class A {{ private int «h|g» = 5; int a() {{ return «h|g» * 2; }} void b() {{ «h|g»++; }}
             void f(int RIVAL) {{ {statement} }} }}"
        );
        assert_eq!(verdicts("A.java", "Rename Attribute", &text), [Changed, Preserving], "{text}");
    }
}

#[test]
fn an_overload_takes_a_renamed_call_or_may_do_so() {
    let with_user = |user: &str| {
        let text = format!(
            "class A {{ String «h|g»(Object x) {{ return \"s\" + x.hashCode(); }}
             String RIVAL(String x) {{ return x; }} void f() {{ Log.put({user}); }} }}"
        );
        verdicts("A.java", "Rename Method", &text)
    };
    assert_eq!(with_user("«h|g»(\"x\")"), [Changed, Preserving]);
    assert_eq!(with_user("«h|g»(1)"), [Preserving, Preserving]);
    assert_eq!(with_user("«h|g»(Lib.get())"), [Unproven, Preserving]);
    assert_eq!(with_user("this::«h|g»"), [Unproven, Preserving]);
}

#[test]
fn a_renamed_method_takes_the_call_that_an_anonymous_heir_made_to_its_own() {
    let text = "class A { String «h|g»(String x) { return \"s\" + x.trim(); } }
        class B { Object f(String k) { return new A() { String RIVAL(Object x) { return \"p\"; }
        public String toString() { return RIVAL(k); } }; } }";
    assert_eq!(verdicts("A.java", "Rename Method", text), [Changed, Preserving]);
    assert_eq!(warned("A.java", &text.replace("RIVAL", "g")), ["overload-switch"]);
}

#[test]
fn a_nearer_method_takes_a_moved_call() {
    let moved = "static int g(int x) { return Log.two() + 3 * x; }";
    let text = format!(
        "class A {{ «{moved}|» }} class C {{ «|{moved}»
         class I {{ int RIVAL(int y) {{ return y; }} int f() {{ return «A.|»g(2); }} }} }}"
    );
    assert_eq!(verdicts("A.java", "Move Method", &text), [Changed, Preserving]);
}

#[test]
fn a_nested_class_takes_a_renamed_class_s_use() {
    let text = "class «Old|Item» { int v() { return 3 + Log.x(); } }
        class B { static class RIVAL { int v() { return 2; } } int f() { return new «Old|Item»().v(); } }";
    let found = ["Item", "Other"].map(|rival| verdict("A.java", "Rename Class", text, rival));
    assert_eq!(found, [Changed, Preserving]);
}

#[test]
fn a_local_s_use_is_renamed_with_the_field_that_it_hid() {
    let with_body = |body: &str| {
        format!(
            "class A {{ private int «x|g» = 5; int a() {{ return «x|g» * 2; }} void b() {{ «x|g»++; }}
             void f(int x) {{ Log.put(x); {body} }} }}"
        )
    };
    let slip = with_body("Log.end(«x|g» + 1);");
    assert_eq!(verdict("A.java", "Rename Attribute", &slip, ""), Changed);
    let findings = report_on(&[("A.java", &slip)]).findings;
    let told: Vec<_> = findings.iter().map(|it| (it.rule.name, it.fix.is_some())).collect();
    assert_eq!(told, [("name-capture", true)]);
    assert_quiet(&[("A.java", &with_body("this.«x|g» = x; Log.end(«x|g» + 1);"))]);
}

#[test]
fn an_extracted_method_takes_the_call_of_an_overload() {
    let text = "class A { String RIVAL(Object x) { return \"o\"; } String k() { return RIVAL(\"a\"); }
        String f(String s) { «|return g(s); } String g(String s) { »Log.put(s); return s.trim(); } }";
    assert_eq!(verdicts("A.java", "Extract Method", text), [Changed, Preserving]);
}

#[test]
fn a_static_method_takes_or_leaves_a_call() {
    let method = "static String k(B x) { return \"7\" + x.g; }";
    let pulled_up = format!(
        "class A {{ int n; String k(Object x) {{ n++; return \"1\"; }} «|{method}» }}
         class B extends A {{ int g; «{method}|» String p(B x) {{ return \"8\" + new A().k(x); }} }}"
    );
    assert_eq!(warned("A.java", &pulled_up), ["overload-switch"]);
    let moved_away = format!(
        "class A {{ static String k(B x) {{ return \"1\"; }} }} class B extends A {{ int g; «{method}|» }}
         class C {{ «|{method}» }} class D {{ String p(B x) {{ return B.k(x); }} }}"
    );
    assert_eq!(warned("A.java", &moved_away), ["name-capture"]);
}

#[test]
fn a_call_takes_the_new_name_and_not_the_new_order() {
    let with_arguments = |arguments: &str| {
        let text = format!(
            "class A {{ int «h(int a, int b)|g(int b, int a)» {{ Log.put(a); return a - 2 * b; }}
             int f(int x, int y) {{ return «h(x, y)|g({arguments})»; }} }}"
        );
        verdict("A.java", "Reorder Parameter", &text, "")
    };
    assert_eq!(["x, y", "y, x"].map(with_arguments), [Changed, Preserving]);
}

#[test]
fn a_nested_class_takes_the_name_before_a_static_member() {
    let text = "package com.shop; class «Old|Item» { static int v() { return 3 + Log.x(); } }
        class B { static class RIVAL { static int v() { return 2; } } int f() { return «Old|Item».v(); } }";
    let found = ["Item", "Other"].map(|rival| verdict("A.java", "Rename Class", text, rival));
    assert_eq!(found, [Changed, Preserving]);
    let findings = report_on(&[("A.java", &text.replace("RIVAL", "Item"))]).findings;
    let told: Vec<_> =
        findings.iter().map(|it| (it.rule.name, it.fix.as_ref().map(|fix| &*fix.title))).collect();
    assert_eq!(told, [("name-capture", Some("Write `com.shop.Item`"))]);
}

#[test]
fn a_variable_that_is_assigned_to_itself_is_a_slip_among_any_edits() {
    let edits: String =
        (0..12).map(|n| format!("void m{n}() {{ Log.put(«{n}|-{n} - 1»); }}\n")).collect();
    let text = format!(
        "class A {{ private int «mSize|size» = 5; int a() {{ return «mSize|size» * 2; }}
         void set(int size) {{ «mSize|size» = size; }} {edits} }}"
    );
    assert_eq!(warned("A.java", &text), ["name-capture"]);
}

#[test]
fn a_local_hides_a_field_in_its_own_initialiser_except_in_kotlin() {
    let texts = [
        (
            "A.java",
            "class A { int n; int f() { int «v|RIVAL» = (n = next()) + 1; return «v|RIVAL»; } }",
        ),
        (
            "A.cs",
            "class A { int n; int F() { int «v|RIVAL» = Next(out n) + 1; return «v|RIVAL»; } }",
        ),
        (
            "A.kt",
            "class A(var n: Int) { fun f(): Int { val «v|RIVAL» = next(n) + 1\n return «v|RIVAL» } }",
        ),
    ];
    let with = |rival| texts.map(|(path, text)| verdict(path, "Rename Variable", text, rival));
    assert_eq!(with("n"), [Changed, Changed, Preserving]);
    assert_eq!(with("m"), [Preserving; 3]);
}

#[test]
fn an_argument_follows_the_component_or_element_that_it_names() {
    let p = "data class P(val «a|b»: Int, val z: Int)";
    let q = "data class Q(val a: Int, val b: Int)";
    let t = "@interface T { int «a|b»(); } @interface U { int a(); int b(); }";
    assert_folded(&[
        ("A.kt", &format!("{p}\n fun f(p: P) = p.copy(«a|b» = p.«a|b» + 1)")),
        ("A.kt", &format!("{p} {{ fun up() = copy(«a|b» = «a|b» + 1) }}")),
        ("A.java", &format!("{t} @T(«a|b» = 3) class A {{}}")),
    ]);
    assert_shown(&[
        ("A.kt", &format!("{p}\n {q}\n fun f(p: P, q: Q) = q.copy(«a|b» = p.«a|b»)")),
        ("A.java", &format!("{t} @U(«a|b» = 3) class A {{}}")),
    ]);
}

#[test]
fn the_uses_of_a_renamed_type_parameter_or_interface_fold() {
    assert_folded(&[
        ("A.java", "class A { <«T|E»> «T|E» f(Object t) { return («T|E») t; } }"),
        ("A.kt", "inline fun <reified «T|E»> f(t: Any) = t is «T|E» && Log.a(«T|E»::class)"),
        ("A.cs", "class A<«T|E»> { object F(object o) => o is «T|E» ? typeof(«T|E») : null; }"),
        (
            "A.java",
            "interface «I|J» { default void f() { Log.a(1); } }
             class A implements «I|J» { public void f() { «I|J».super.f(); } }",
        ),
    ]);
    assert_shown(&[
        ("A.cs", "class A<«T|E», U> { object G() => typeof(«T|U»); }"),
        ("A.cs", "class A<«T, U|E, F»> { object G() => Make<«T|F»>(); }"),
    ]);
}

#[test]
fn a_renamed_class_takes_its_patterns_finaliser_and_conversions_along() {
    let in_class = |member: &str| format!("class «A|B» {{ public int N; public int K; {member} }}");
    let cases = [
        ("A.cs", &*in_class("~«A|B»() { Log.A(1); }")),
        ("A.cs", &in_class("public static implicit operator «A|B»(int a) => Log.A(a);")),
        (
            "A.java",
            "record «A|B»(int n, Object k) {}
             class C { int f(Object s) { return s instanceof «A|B»(int n, «A|B»(int m, var k)) ? n + m : 0; } }",
        ),
    ];
    assert_folded(&cases);
    for case in cases {
        let found = report_on(&[case]).refactorings;
        assert!(found.iter().all(|it| it.type_name != "Rename Method"), "{}", case.1);
    }
}

#[test]
fn a_qualifier_that_is_written_to_reach_another_class_is_meant() {
    let text = "interface Api { class Info {} } class A { class Info {} «Info|Api.Info» info; }";
    assert_quiet(&[("A.java", text)]);
}

#[test]
fn a_rename_reaches_a_delegate_and_each_bound_of_a_cast() {
    let delegated = |used: &str| {
        format!("interface I {{ fun a(): Int }}\n class D(«n|m»: I, k: I) : I by «n|{used}»")
    };
    let cast = |bound: &str| {
        format!(
            "interface «I|J» {{ int a(); }} interface K {{}}
             class A {{ Object f(Object o) {{ return (Runnable & «I|{bound}») o; }} }}"
        )
    };
    assert_folded(&[("A.kt", &delegated("m")), ("A.java", &cast("J"))]);
    assert_shown(&[("A.kt", &delegated("k")), ("A.java", &cast("K"))]);
}

#[test]
fn a_renamed_type_parameter_keeps_its_constraints() {
    assert_folded(&[
        ("A.cs", "class A { «T|U» F<«T|U»>(«T|U» x) where «T|U» : IBox => x; }"),
        ("A.kt", "fun <«T|U»> f(x: «T|U»): «T|U» where «T|U» : Box, «T|U» : Lid = x"),
    ]);
    assert_shown(&[
        ("A.cs", "class A { void F<T, U>(T x, U y) where «T|U» : IBox { Log.A(x); } }"),
        ("A.kt", "fun <T, U> f(x: T, y: U) where «T|U» : Box = Log.a(x)"),
    ]);
}

#[test]
fn an_extension_may_take_the_name_of_a_property_that_cannot_be_called() {
    let renamed = |held_as: &str| {
        format!(
            "class Engine(val rules: {held_as})\n fun Engine.«runners|rules»(): Int = Log.a(this, 1)
             fun f(engine: Engine) = Log.b(engine.«runners|rules»())"
        )
    };
    assert_folded(&[("A.kt", &renamed("Set<String>"))]);
    assert_shown(&[("A.kt", &renamed("() -> Int"))]);
}

#[test]
fn a_property_that_is_named_as_its_type_does_not_take_the_uses_of_the_type() {
    let renamed = |used: &str| {
        format!(
            "class Tint {{ public static Tint Red; public int Depth; }}
             class A {{ Tint «Tint|Shade» {{ get; }}
             void F() {{ Log.A(«Tint|Shade», Tint.{used}); }} }}"
        )
    };
    assert_folded(&[("A.cs", &renamed("Red"))]);
    assert_shown(&[("A.cs", &renamed("Depth"))]);
}

#[test]
fn an_annotation_with_a_target_names_a_class_as_any_other_does() {
    assert_folded(&[(
        "A.kt",
        "annotation class «UNDO|Undo»\nclass A(@field:«UNDO|Undo» val id: Int)",
    )]);
    assert_shown(&[
        ("A.kt", "annotation class Undo\nclass A(@«field|param»:Undo val id: Int)"),
        ("A.kt", "import «gson|moshi».Json\nclass A(@field:Json val id: Int)"),
    ]);
}

#[test]
fn a_test_overrides_nothing_unseen() {
    let renamed = |mark: &str| {
        format!(
            "class A extends Base {{ {mark} public void «goesOn|goes_on»() {{ go(1); check(2); }} }}"
        )
    };
    assert_folded(&[("A.java", &renamed("@Test"))]);
    assert_shown(&[("A.java", &renamed(""))]);
}
