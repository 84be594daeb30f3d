//! Tests, choices, loops and assignments that were put in other words, rightly and with a slip.

use crate::{assert_caught, assert_quiet, borrowed, fixed_slip, version};

fn in_method(code: &str) -> (&'static str, String) {
    let parameters = "Lamp lamp, List<Lamp> all, int[] watts, int n";
    ("A.java", format!("import java.util.*; class A {{ void f({parameters}) {{ {code} }} }}"))
}

fn in_test(test: &str) -> (&'static str, String) {
    in_method(&format!("if ({test}) {{ lamp.dim(); }}"))
}

#[test]
fn a_test_in_other_words_says_the_same() {
    let fixable = [
        in_test("«all.size() > 0|!all.isEmpty()|all.isEmpty()»"),
        in_test("«lamp.on() == false|!lamp.on()|lamp.on()»"),
    ];
    for (path, text) in &fixable {
        assert_eq!(fixed_slip(path, text), version(text, 1));
    }
    let others = [
        in_test("«!(n < 3)|n >= 3|n > 3»"),
        in_test("«n >= 3|!(n < 3)|!(n <= 3)»"),
        ("A.cs", "class A { void F(Lamp lamp) { if («lamp != null|lamp is not null|lamp is null») { Log.Go(); } } }".to_owned()),
        ("A.kt", "fun f(all: List<Lamp>) { if («all.size > 0|all.isNotEmpty()|all.isEmpty()») { go() } }".to_owned()),
    ];
    assert_caught("wrong-negation", &borrowed(&[&fixable[..], &others].concat()));
}

#[test]
fn a_negation_turns_the_connective_that_it_passes() {
    let warnings = |code: &str| {
        let text = |test: &str| format!("class A {{ boolean f(Lamp a) {{ return {test}; }} }}");
        crate::warnings(&crate::change("A.java", &text("!(a.on() && a.size() == 1)"), &text(code)))
    };
    assert_eq!(warnings("!a.on() || a.size() != 1"), [""; 0]);
    assert_eq!(warnings("!a.on() && a.size() != 1"), ["wrong-negation"]);
    assert_eq!(warnings("a.off() && a.size() > 1"), [""; 0]);
}

#[test]
fn a_choice_in_another_form_keeps_each_value() {
    let cases = [
        in_method("«switch (n) { case 1: lamp.a(); break; case 2: case 3: lamp.b(); break; }|switch (n) { case 1 -> lamp.a(); case 2, 3 -> lamp.b(); }|switch (n) { case 1 -> lamp.a(); case 2 -> lamp.b(); }»"),
        ("A.cs", "class A { int F(Mode m) { «switch (m) { case Mode.Off: return A(); case Mode.Dim: case Mode.On: return B(); default: return 0; }|return m switch { Mode.Off => A(), Mode.Dim or Mode.On => B(), _ => 0 };|return m switch { Mode.Off => A(), Mode.Dim => B(), _ => 0 };» } }".to_owned()),
    ];
    assert_caught("lost-control-flow", &borrowed(&cases));
    let chain = "fun f(n: Int) { if (n == 1) a() else if (n == 2 || n == 3) b() }";
    let warnings = |labels: &str| {
        let choice = format!("fun f(n: Int) {{ when (n) {{ 1 -> a()\n{labels} -> b() }} }}");
        crate::warnings(&crate::change("A.kt", chain, &choice))
    };
    assert_eq!([warnings("2, 3"), warnings("2")], [vec![], vec!["lost-control-flow"]]);
    let edited =
        in_method("switch (n) { case 1: lamp.a(); break; case 2: «case 3:|» lamp.b(); break; }");
    assert_quiet(&borrowed(&[edited]));
}

#[test]
fn a_continue_advances_in_either_form_of_a_loop() {
    let to_while = in_method(
        "«for (int i = 0; i < n; i++)|int i = 0; while (i < n)|int i = 0; while (i < n)» { if (lamp.skips(i)) { «|i++; |»continue; } lamp.set(i); «|i++;|i++;» }",
    );
    assert_eq!(fixed_slip(to_while.0, &to_while.1), version(&to_while.1, 1));
    let to_for = in_method(
        "«int i = 0; while (i < n)|for (int i = 0; i < n; i++)|for (int i = 0; i < n; i++)» { if (lamp.skips(i)) { i += «2|1|2»; continue; } lamp.set(i); «i++;||» }",
    );
    assert_caught("lost-control-flow", &borrowed(&[to_while, to_for]));
}

#[test]
fn a_for_each_loop_takes_every_element_in_turn() {
    let warnings = |head: &str, fetch: &str| {
        let source = fetch.split(['[', '.']).next().unwrap();
        let code = format!(
            "«for ({head}) {{ lamp.set({fetch}); }}|for (var it : {source}) {{ lamp.set(it); }}»"
        );
        crate::warned("A.java", &in_method(&code).1)
    };
    assert_eq!(warnings("int i = 0; i < watts.length; i++", "watts[i]"), [""; 0]);
    assert_eq!(warnings("int i = 0; i <= all.size() - 1; i += 1", "all.get(i)"), [""; 0]);
    for head in [
        "int i = 1; i < watts.length; i++",
        "int i = 0; i < watts.length - 1; i++",
        "int i = 0; i < watts.length; i += 2",
        "int i = watts.length - 1; i >= 0; i--",
    ] {
        assert_eq!(warnings(head, "watts[i]"), ["evaluation-count"], "{head}");
    }
}

#[test]
fn a_for_each_loop_goes_on_only_over_an_unchanged_collection() {
    let warnings = |end: &str| {
        let head = "«for (Iterator<Lamp> it = all.iterator(); it.hasNext();) { Lamp one = it.next();|for (Lamp one : all) {»";
        let code = format!("{head} if (one.old()) {{ «it.remove()|all.remove(one)»; {end} }} }}");
        crate::warned("A.java", &in_method(&code).1)
    };
    assert_eq!([warnings(""), warnings("break;")], [vec!["write-target-change"], vec![]]);
}

#[test]
fn the_short_form_of_an_assignment_groups_its_right_side() {
    let assigning = |code: &str| in_method(&format!("{code}; lamp.set(n);"));
    let cases = [
        assigning("«n = n - watts[0] + 1|n -= watts[0] - 1|n -= watts[0] + 1»"),
        assigning("«n *= watts[0] + 1|n = n * (watts[0] + 1)|n = n * watts[0] + 1»"),
    ];
    assert_caught("precedence", &borrowed(&cases));
    assert_quiet(&borrowed(&[assigning("«n = n + watts[0] - 1|n += watts[0] - 1»")]));
}

fn warnings_of(path: &str, around: &str, old: &str, new: &str) -> Vec<&'static str> {
    crate::warnings(&crate::change(path, &around.replace('#', old), &around.replace('#', new)))
}

#[test]
fn a_null_safe_test_answers_null_as_the_test_for_null_did() {
    let kotlin = |old, new| warnings_of("A.kt", "fun f(a: Lamp?) { if (#) go() }", old, new);
    assert_eq!(kotlin("a == null || a.on", "a?.on != false"), [""; 0]);
    assert_eq!(kotlin("a != null && a.on", "a?.on == true"), [""; 0]);
    assert_eq!(kotlin("a == null || a.on", "a?.on == true"), ["wrong-negation"]);
    let sharp =
        |old, new| warnings_of("A.cs", "class A { bool F(Lamp a) { return #; } }", old, new);
    assert_eq!(sharp("a?.Name == null", "a == null || a.Name == null"), [""; 0]);
    assert_eq!(sharp("a?.Watts != 0", "a != null && a.Watts != 0"), ["wrong-negation"]);
    let inverted =
        "fun f(a: Lamp?) { if («a != null && a.on) x() else y()|a?.on != true) y() else x()» }";
    assert_quiet(&[("A.kt", inverted)]);
}

#[test]
fn a_fallback_and_a_pattern_are_bracketed() {
    let sum =
        |new| warnings_of("A.kt", "fun f(a: Lamp?) = #", "if (a != null) a.watts + 1 else 1", new);
    assert_eq!(
        [sum("(a?.watts ?: 0) + 1"), sum("a?.watts ?: 0 + 1")],
        [vec![], vec!["precedence"]]
    );
    let test =
        |new| warnings_of("A.cs", "class A { bool F(int n) => #; }", "n != 1 && n != 2", new);
    assert_eq!([test("n is not (1 or 2)"), test("n is not 1 or 2")], [vec![], vec!["precedence"]]);
}

#[test]
fn a_test_for_null_stays_before_what_it_guards() {
    let case =
        in_test("«lamp != null && lamp.on()|lamp != null && lamp.on()|lamp.on() && lamp != null»");
    assert_eq!(fixed_slip(case.0, &case.1), version(&case.1, 0));
    assert_caught("evaluation-order", &borrowed(&[case]));
    assert_quiet(&borrowed(&[in_test("«lamp != null && n > 0|n > 0 && lamp != null»")]));
}

#[test]
fn a_call_that_does_work_is_not_cut_short() {
    let gathering = |call: &str| {
        let around = "class A { boolean f(Lamp lamp, boolean ok) { #; return ok; } }";
        warnings_of(
            "A.java",
            around,
            &format!("ok &= lamp.{call}()"),
            &format!("ok = ok && lamp.{call}()"),
        )
    };
    assert_eq!([gathering("isOn"), gathering("save")], [vec![], vec!["evaluation-count"]]);
}

#[test]
fn a_null_safe_test_still_guards_its_branch() {
    let text = "class A { void F(Fault e) { «|var open = Log.Open();» Log.Put(«Log.Open()|open»);
        if («e.Data != null && e.Data.Count > 0|e.Data?.Count > 0») { Log.Put(e.Data.Keys); } } }";
    assert!(!crate::warned("A.cs", text).contains(&"evaluation-order"));
}
