//! Choices that were rearranged, with the slips that need no other refactoring.

use crate::{assert_caught, assert_quiet, borrowed, fixed_slip, version};

fn in_method(code: &str) -> (&'static str, String) {
    ("A.java", format!("class A {{ void f(Lamp lamp, Lamp[] all) {{ {code} }} }}"))
}

fn in_query(code: &str) -> (&'static str, String) {
    ("A.java", format!("class A {{ boolean f(Lamp lamp) {{ {code} }} }}"))
}

#[test]
fn a_test_is_negated_when_its_branches_change_places() {
    let cases = [
        in_method("int n = lamp.watts(); «if (n <= 0) { return; } lamp.dim();|if (n > 0) { lamp.dim(); }|if (n <= 0) { lamp.dim(); }»"),
        in_method("double n = lamp.watts(); «if (n <= 0) { return; } lamp.dim();|if (!(n <= 0)) { lamp.dim(); }|if (n <= 0) { lamp.dim(); }»"),
        in_method("«if (lamp.on()) { lamp.dim(); }|if (!lamp.on()) { return; } lamp.dim();|if (lamp.on()) { return; } lamp.dim();»"),
        in_method("«if (lamp == null) { return; } lamp.dim();|if (lamp != null) { lamp.dim(); }|if (lamp == null) { lamp.dim(); }»"),
        in_method("if («lamp.on()|!lamp.on()|lamp.on()») «{ lamp.dim(); } else { lamp.light(); }|{ lamp.light(); } else { lamp.dim(); }|{ lamp.light(); } else { lamp.dim(); }»"),
        in_method("«if (lamp.on() && lamp.hot()) { lamp.dim(); }|if (!(lamp.on() && lamp.hot())) { return; } lamp.dim();|if (lamp.on() && lamp.hot()) { return; } lamp.dim();»"),
        in_query("«if (lamp.on()) { return lamp.hot(); } return lamp.old();|return lamp.on() ? lamp.hot() : lamp.old();|return lamp.on() ? lamp.old() : lamp.hot();»"),
        in_query("«if (lamp.off()) { return true; } boolean ok = true; ok &= lamp.dim(); return ok;|if (!lamp.off()) { boolean ok = true; ok &= lamp.dim(); return ok; } return true;|if (lamp.off()) { boolean ok = true; ok &= lamp.dim(); return ok; } return true;»"),
        ("A.kt", "fun f(lamp: Lamp) { «if (lamp.on) { lamp.dim() }|if (!lamp.on) return\nlamp.dim()|if (lamp.on) return\nlamp.dim()» }".to_owned()),
        ("A.cs", "class A { void F(Lamp[] all) { foreach (var it in all) { «if (it.On) { it.Dim(); }|if (!it.On) continue; it.Dim();|if (it.On) continue; it.Dim();» } } }".to_owned()),
    ];
    assert_caught("wrong-negation", &borrowed(&cases));
    for (path, text) in &cases[..6] {
        assert_eq!(fixed_slip(path, text), version(text, 1));
    }
}

#[test]
fn a_test_is_negated_when_it_becomes_the_head_of_a_loop_or_the_result() {
    let cases = [
        in_method(
            "«while (true) { if (lamp.off()) { break; } lamp.dim(); }|while (!lamp.off()) { lamp.dim(); }|while (lamp.off()) { lamp.dim(); }»",
        ),
        in_query(
            "«if (lamp.on()) { return false; } return true;|return !lamp.on();|return lamp.on();»",
        ),
        in_query(
            "«if (lamp.on()) { return false; } return lamp.hot();|return !lamp.on() && lamp.hot();|return lamp.on() && lamp.hot();»",
        ),
    ];
    assert_caught("wrong-negation", &borrowed(&cases));
    for (path, text) in &cases {
        assert_eq!(fixed_slip(path, text), version(text, 1));
    }
}

#[test]
fn a_guard_clause_skips_only_what_its_branch_did() {
    let in_loop = in_method(
        "for (Lamp it : all) { «if (it.on()) { it.dim(); }|if (!it.on()) { continue; } it.dim();|if (!it.on()) { return; } it.dim();» }",
    );
    assert_eq!(fixed_slip(in_loop.0, &in_loop.1), version(&in_loop.1, 1));
    let cases = [
        in_loop,
        in_method(
            "«if (lamp.on()) { lamp.dim(); } lamp.log();|if (!lamp.on()) { lamp.log(); return; } lamp.dim(); lamp.log();|if (!lamp.on()) { return; } lamp.dim(); lamp.log();»",
        ),
        in_method(
            "«if (lamp.on()) { lamp.dim(); } else { lamp.light(); }|if (lamp.on()) { lamp.dim(); lamp.log(); return; } lamp.light();|if (lamp.on()) { lamp.dim(); return; } lamp.light();» lamp.log();",
        ),
    ];
    assert_caught("lost-control-flow", &borrowed(&cases));
}

#[test]
fn a_jump_or_a_value_may_be_changed_where_it_stands() {
    let cases = [
        in_method("if (lamp.on()) { lamp.dim(); «|return;» } else { lamp.light(); } lamp.log();"),
        in_method("«|if (lamp == null) { return; }» if (lamp.on()) { lamp.dim(); } lamp.log();"),
        in_method(
            "while (lamp.on()) { int n = lamp.read(); if (n == -1) { lamp.end(); break; } «|if (n == 0) { break; }» lamp.add(n); } lamp.log();",
        ),
        in_method(
            "boolean dark = lamp.on(); if (lamp.old()) { dark = true; } if (lamp.hot()) { dark = «false|true»; } if (lamp.far()) { dark = false; } lamp.set(dark);",
        ),
        in_method(
            "int at = lamp.find(1); if (at == -1) { at = lamp.find(2); if (at == «-1|0») { return; } } lamp.set(at);",
        ),
        in_method(
            "if (lamp.off()) { «lamp.light(); } else { lamp.dim(); }|return; } lamp.dim();» lamp.log();",
        ),
        in_query("return lamp.on() ? «lamp.hot() : lamp.old()|lamp.old() : lamp.hot()»;"),
    ];
    assert_quiet(&borrowed(&cases));
}

#[test]
fn a_test_with_its_negation_inside_is_negated_as_a_whole() {
    let text = "fun f(é: Any) { «if (é !is Lamp) return\nlog(é)|if (!(é !is Lamp)) { log(é) }|if (é !is Lamp) { log(é) }» }";
    assert_eq!(fixed_slip("A.kt", text), version(text, 1));
}
