//! A variable is seen just where its language says, and any other use of its name is another's.

use unfactor_analysis::Verdict::Changed;

use crate::{assert_folded, assert_quiet, assert_shown, borrowed, report_on, warned};

/// Each body in a class with the fields `x` and `y`, and `@` renamed from the one to the other.
fn renamed_in(path: &'static str, bodies: &[&str]) -> Vec<(&'static str, String)> {
    let in_class = |body: &&str| {
        let body = body.replace('@', "«x|y»");
        (path, format!("class A {{ String x; String y; void f(Object o) {{ {body} }} }}"))
    };
    bodies.iter().map(in_class).collect()
}

#[test]
fn a_java_pattern_variable_is_seen_only_where_its_test_held() {
    let seen = [
        "if (o instanceof String @ && @.isEmpty()) Log.a(@);",
        "if (!(o instanceof String @) || @.isEmpty()) return; Log.a(@);",
        "if (!(o instanceof String @)) Log.b(); else Log.a(@);",
        "if (o instanceof String @) Log.b(); else { try { return; } finally { Log.c(); } } Log.a(@);",
        "while (!(o instanceof String @)) o = Log.next(); Log.a(@);",
        "while (o instanceof String @) o = Log.next(@);",
        "Log.a(o instanceof P(String @) ? @ : null);",
        "switch (o) { case String @ when @.isEmpty() -> Log.a(@); default -> Log.b(); }",
        "if (o instanceof String @) Log.a(@); Log.b(x, y);",
    ];
    assert_folded(&borrowed(&renamed_in("A.java", &seen)));
    let unseen = [
        "if (o instanceof String @) Log.a(@); Log.b(@);",
        "if (o instanceof String @) Log.a(@); else Log.b(@);",
        "if (!(o instanceof String @)) Log.b(); Log.a(@);",
        "Log.a(o instanceof String @ || @.isEmpty());",
        "boolean ok = o instanceof String @ && @.isEmpty(); Log.b(@, ok);",
        "while (!(o instanceof String @)) { if (Log.done()) break; } Log.a(@);",
        "switch (o) { case String @: Log.a(@); break; default: Log.b(@); }",
    ];
    assert_shown(&borrowed(&renamed_in("A.java", &unseen)));
}

#[test]
fn a_java_resource_is_not_seen_by_its_handlers() {
    let [seen, unseen] = ["x, y", "@"].map(|last| {
        let body =
            format!("try (Door @ = Log.open()) {{ Log.a(@); }} finally {{ Log.b({last}); }}");
        renamed_in("A.java", &[&body])
    });
    assert_folded(&borrowed(&seen));
    assert_shown(&borrowed(&unseen));
}

#[test]
fn a_csharp_variable_outlasts_an_if_or_a_switch_but_no_loop_section_or_query() {
    let seen = [
        "if (Log.Next(out var @)) Log.A(@); Log.B(@);",
        "switch (Log.Next(out var @)) { case 1: Log.A(@); break; } Log.B(@);",
        "switch (o) { case 1: int @; @ = 2; Log.A(@); break; default: @ = 3; Log.B(@); break; }",
        "Log.A(from @ in Log.All() where @ > 1 select @ + 1);",
    ];
    assert_folded(&borrowed(&renamed_in("A.cs", &seen)));
    let unseen = [
        "while (Log.Next(out var @)) Log.A(@); Log.B(@);",
        "switch (o) { case int @: Log.A(@); break; default: Log.B(@); break; }",
        "Log.A(from @ in Log.All() select @ + 1); Log.B(@);",
        "Log.A(from @ in @ select @ + 1);",
    ];
    assert_shown(&borrowed(&renamed_in("A.cs", &unseen)));
}

#[test]
fn the_condition_of_a_kotlin_do_loop_sees_the_locals_of_its_body() {
    let with = |test: &str| {
        format!(
            "class A(val more: Boolean) {{ fun f() {{ do {{ val «go|more» = next()\n Log.a(«go|more») }} while ({test}) }} }}"
        )
    };
    assert_folded(&[("A.kt", &with("«go|more»"))]);
    assert_eq!(warned("A.kt", &with("more")), ["name-capture"]);
}

#[test]
fn a_field_that_an_anonymous_class_inherits_hides_a_variable() {
    let with = |modifier: &str| {
        format!(
            "class B {{ {modifier} int n = 3; void go() {{}} }}
             class A {{ B f(int «k|n») {{ return new B() {{ void go() {{ Log.a(«k|n»); }} }}; }} }}"
        )
    };
    assert_folded(&[("A.java", &with("private"))]);
    assert_eq!(warned("A.java", &with("protected")), ["name-capture"]);
}

#[test]
fn a_rename_that_lets_one_local_hide_another_draws_a_warning() {
    let captured = [
        "fun f(xs: List<Int>) { val «base|x» = next()\n xs.forEach { x -> Log.a(«base|x» + x) } }",
        "fun f(xs: List<Int>, n: Int) { for («x|n» in xs) { Log.a(n)\n Log.b(«x|n») } }",
    ];
    for text in captured {
        assert_eq!(warned("A.kt", text), ["name-capture"], "{text}");
    }
    let unused_there = "fun f(xs: List<Int>, n: Int) { Log.a(n)\n for («x|n» in xs) Log.b(«x|n») }";
    assert_quiet(&[("A.kt", unused_there)]);
}

#[test]
fn a_refactoring_answers_for_the_names_that_it_takes_in_other_members() {
    let cases = [
        ("A.kt", "class A(«n|size»: Int) { val size = 3\n init { Log.a(«n|size», size) } }"),
        (
            "A.java",
            "import static java.lang.Math.max;
             class A { int f(int a, int b) { return max(a, b); }
             int g(int a, int b) { «|return max(a, b); } int max(int a, int b) {» Log.a(a); Log.b(b); return a * b; } }",
        ),
    ];
    for case in cases {
        let verdicts: Vec<_> =
            report_on(&[case]).refactorings.iter().map(|it| it.verdict).collect();
        assert_eq!(verdicts, [Some(Changed)], "{}", case.1);
    }
}

#[test]
fn a_local_class_hides_one_of_the_project_from_its_declaration_on() {
    let with = |before: &str, after: &str| {
        format!(
            "class «Old|Box» {{ int v() {{ return 1 + Log.x(); }} }}
             class A {{ void f() {{ {before} class Box {{ int v() {{ return 2; }} }} {after} }} }}"
        )
    };
    let usage = "Log.a(new «Old|Box»().v());";
    assert_shown(&[("A.java", &with("", usage))]);
    assert_folded(&[("A.java", &with(usage, ""))]);
}

#[test]
fn the_initialisers_of_a_class_follow_a_renamed_parameter_of_its_header() {
    assert_folded(&[("A.kt", "class A(«n|m»: Int) { val k = «n|m» + 1\n init { Log.a(«n|m») } }")]);
    assert_shown(&[(
        "A.kt",
        "class A(«n|m»: Int, j: Int) { val k = «n|j» + 1\n init { Log.a(«n|m») } }",
    )]);
}

#[test]
fn an_inner_class_that_inherits_a_member_has_its_own_and_the_outer_one() {
    let with = |parent: &str| {
        format!("class A {{ int n; class I {parent} {{ int g() {{ return «A.this.|»n; }} }} }}")
    };
    assert_shown(&[("A.java", &with("extends A"))]);
    assert_folded(&[("A.java", &with(""))]);
}

#[test]
fn a_field_may_have_the_name_of_a_discard() {
    let text = "class A { # void F(string s) { int.TryParse(s, out «int _|_»); } }";
    assert_shown(&[("A.cs", &text.replace('#', "int _;"))]);
    assert_folded(&[("A.cs", &text.replace('#', ""))]);
}

#[test]
fn a_renamed_type_parameter_may_hide_that_of_its_class() {
    let text = "class A<T> { object F<«U|#»>(«U|#» u) => typeof(T); }";
    assert_shown(&[
        ("A.cs", &text.replace('#', "T")),
        ("A.cs", "class A<T> { object F<«T|U»>(«T|U» u) => typeof(T); }"),
    ]);
    assert_folded(&[
        ("A.cs", &text.replace('#', "V")),
        ("A.cs", "class A<T> { object F<«T|U»>(«T|U» u) => typeof(«T|U»); }"),
    ]);
}
