//! Chains of tests and the switches that they become.

use crate::{assert_folded, assert_shown, borrowed};

fn in_method(parameters: &str, chain: &str, cases: &str) -> (&'static str, String) {
    let text = format!(
        "import paint.Color; import paint.Shade;
        class A {{ static final String UP = \"u\";
            int f({parameters}) {{ «{chain} return 3;|return switch (s) {{ {cases} }};» }} }}"
    );
    ("A.java", text)
}

#[test]
fn strings_may_be_told_apart_by_a_switch() {
    let cases = r#"case "a" -> 1; case UP -> 2; default -> 3;"#;
    let chain = r#"if (s.equals("a")) return 1; if (s.equals(UP)) return 2;"#;
    assert_folded(&borrowed(&[in_method("String s", chain, cases)]));
    assert_shown(&borrowed(&[
        in_method("String s", &chain.replace(r#"s.equals("a")"#, r#""a".equals(s)"#), cases),
        in_method("String s", &chain.replace("equals(UP", "equalsIgnoreCase(UP"), cases),
        in_method("String s", &chain.replace("s.equals(UP)", "s == UP"), cases),
        in_method("String s", chain, &cases.replace("default", "case null, default")),
        in_method("String s", chain, &cases.replace("-> 2", "-> 1")),
        in_method(
            "String s, boolean on",
            r#"if (on && s.equals("a")) return 1;"#,
            r#"case "a" -> on ? 1 : 3; default -> 3;"#,
        ),
    ]));
}

#[test]
fn a_label_is_a_constant_of_the_subjects_enum() {
    let (chain, cases) = ("if (s == Color.RED) return 1;", "case RED -> 1; default -> 3;");
    assert_folded(&borrowed(&[in_method("Color s", chain, cases)]));
    assert_shown(&borrowed(&[
        in_method("Color s", &chain.replace("Color", "Shade"), cases),
        in_method("Color s", &chain.replace("RED", "BLUE"), cases),
        in_method("int s", chain, cases),
    ]));
}

#[test]
fn a_default_that_also_takes_null_is_the_end_of_a_chain() {
    let chain = "if (s instanceof String t) return t.length();";
    let cases = "case String t -> t.length(); case null, default -> 3;";
    assert_folded(&borrowed(&[in_method("Object s", chain, cases)]));
    assert_shown(&[(
        "A.java",
        "class A { int f(Object s) { return switch (s) { case String t -> 1; «case null, |»default -> 3; }; } }",
    )]);
}
