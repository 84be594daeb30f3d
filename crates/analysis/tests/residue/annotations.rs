//! Constants in annotations.

use unfactor_analysis::Verdict::Preserving;

use crate::{assert_folded, assert_shown, report_on};

fn with_constant(constant: &str) -> String {
    format!("class A {{ «|{constant};»\n@Get(path = «\"/api\"|PATH», tries = 3) void f() {{ }} }}")
}

#[test]
fn a_literal_may_become_a_constant() {
    let java = with_constant("static final String PATH = \"/api\"");
    let found = report_on(&[("A.java", &java)]).refactorings;
    let told: Vec<_> = found.iter().map(|it| (&*it.type_name, it.verdict)).collect();
    let kinds = ["Extract Attribute", "Modify Method Annotation"];
    assert_eq!(told, kinds.map(|kind| (kind, Some(Preserving))));
    assert_folded(&[
        ("A.java", &java),
        ("A.kt", "«|const val TAG = \"id\"»\nclass A { fun f(@Named(«\"id\"|TAG») n: Int) = n }"),
        ("A.cs", "[Table(«\"cars\"|Name»)] class A { «|const string Name = \"cars\";» }"),
    ]);
}

#[test]
fn a_constant_of_another_value_or_type_is_shown() {
    assert_shown(&[
        ("A.java", &with_constant("static final String PATH = \"/app\"")),
        ("A.cs", "class A { «|const long Most = 3;» [Default(«3|Most»)] void F() { } }"),
    ]);
}

#[test]
fn the_element_that_needs_no_name_keeps_its_own() {
    assert_shown(&[("A.java", "@interface T { int «value|size»(); } @T(3) class A {}")]);
}

#[test]
fn an_extracted_function_may_have_the_annotations_that_its_code_needs() {
    let extracted = |mark: &str| {
        format!(
            "@Composable fun card(s: String) {{ «Title(s); Rule(1)|head(s)»; Foot() }}
             «|{mark} private fun head(s: String) {{ Title(s); Rule(1) }}»"
        )
    };
    assert_folded(&[("A.kt", &extracted("@Composable @OptIn(Trial::class)"))]);
    assert_shown(&[("A.kt", &extracted("@Composable @Preview"))]);
}

#[test]
fn a_constant_may_be_imported_in_place_of_its_class() {
    let imported = |class: &str| {
        format!(
            "«|import static java.lang.annotation.{class}.FIELD;»\nimport java.lang.annotation.*;\n@Target(«ElementType.FIELD|FIELD») @interface A {{}}"
        )
    };
    assert_folded(&[("A.java", &imported("ElementType"))]);
    assert_shown(&[("A.java", &imported("Other"))]);
}

#[test]
fn only_annotations_of_one_class_have_an_order() {
    assert_folded(&[(
        "A.java",
        "«@From(\"a\") @Lazy|@Lazy @From(\"a\")» @From(\"b\") class A { }",
    )]);
    assert_shown(&[
        ("A.java", "«@From(\"a\") @From(\"b\")|@From(\"b\") @From(\"a\")» class A { }"),
        ("A.kt", "class A { «@Case(1) @Test @Case(2)|@Test @Case(2) @Case(1)» fun f() = 1 }"),
    ]);
}
