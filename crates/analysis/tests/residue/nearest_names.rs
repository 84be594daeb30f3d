//! Which of two namesakes in different scopes a name means.

use crate::report_on;

/// The texts declare two methods in brackets, with the bodies `MEANT` and `OTHER`, and call one at `USE`.
/// Tells whether it folds to extract one of them, while its rival does something else.
fn folds(files: &[(&str, &str)], usage: &str, extracted: &str) -> bool {
    let (old, new, inline) = match files[0].0.rsplit('.').next() {
        Some("kt") => ("{ other() }", "{ one() }", "one()"),
        _ => ("{ X.other(); }", "{ X.one(); }", "X.one()"),
    };
    let filled = files.iter().map(|(_, text)| {
        let parts = text.split(['[', ']']).map(|part| match part.contains(extracted) {
            true => format!("«|{}»", part.replace(extracted, new)),
            false => part.replace("MEANT", old).replace("OTHER", old),
        });
        parts.collect::<String>().replace("USE", &format!("«{inline}|{usage}»"))
    });
    let texts: Vec<_> = filled.collect();
    let change: Vec<_> = files.iter().zip(&texts).map(|(it, text)| (it.0, &**text)).collect();
    !report_on(&change).diff.has_edits()
}

#[track_caller]
fn assert_means(files: &[(&str, &str)], usage: &str) {
    assert_eq!(["MEANT", "OTHER"].map(|it| folds(files, usage, it)), [true, false]);
}

#[test]
fn an_extension_of_the_object_comes_before_its_companion() {
    let text =
        "[fun A.m() MEANT]\nclass A {\nfun f() { USE }\ncompanion object {\n[fun m() OTHER]\n}\n}";
    assert_means(&[("A.kt", text)], "m()");
}

#[test]
fn a_companion_gives_nothing_to_a_receiver_or_an_instance() {
    let guest = "class Guest { companion object {\n[fun m() OTHER]\n} }\n";
    assert_means(&[("A.kt", &format!("{guest}[fun m() MEANT]\nfun Guest.f() {{ USE }}"))], "m()");
    let text = "open class Base {\n[fun m() OTHER]\n}\nclass Guest { companion object : Base() }
        [fun Guest.m() MEANT]\nfun f(guest: Guest) { USE }";
    assert_means(&[("A.kt", text)], "guest.m()");
}

#[test]
fn a_nested_class_has_no_instance_of_the_outer_one() {
    let text = "[fun m() MEANT]\nclass A {\n[fun m() OTHER]\nclass Nested { fun f() { USE } }\n}";
    assert_means(&[("A.kt", text)], "m()");
}

#[test]
fn a_top_level_function_has_no_receiver_for_an_extension() {
    assert_means(&[("A.kt", "[fun m() MEANT]\n[fun Any.m() OTHER]\nfun f() { USE }")], "m()");
}

#[test]
fn a_local_function_that_cannot_take_a_call_leaves_it() {
    let text = "[fun m() MEANT]\nfun f() {\n[fun m(n: Int) OTHER]\nUSE\n}";
    assert_means(&[("A.kt", text)], "m()");
}

#[test]
fn a_package_comes_before_a_wildcard_and_holds_the_overloads_of_all_its_files() {
    let user = "package a\nimport b.*\nclass A { fun f() { USE } }";
    assert_means(
        &[
            ("a/A.kt", user),
            ("a/Near.kt", "package a\n[fun m(it: Any) MEANT]"),
            ("b/Far.kt", "package b\n[fun m(it: Int) OTHER]"),
        ],
        "m(1)",
    );
    let files = [
        ("a/A.kt", "package a\n[fun m(it: Any) OTHER]\nfun f() { USE }"),
        ("a/Near.kt", "package a\n[fun m(it: Int) MEANT]"),
    ];
    assert!(!folds(&files, "m(1)", "OTHER"));
}

#[test]
fn a_member_that_is_out_of_reach_leaves_a_name_to_the_scopes_around() {
    let kotlin =
        "class Guest {\n[private fun m() OTHER]\n}\n[fun m() MEANT]\nfun Guest.f() { USE }";
    assert_means(&[("A.kt", kotlin)], "m()");
    let java = "class A { [static void m() MEANT] static class Base { [private void m() OTHER] }
        Object f = new Base() { void g() { USE; } }; }";
    assert_means(&[("A.java", java)], "m()");
}

#[test]
fn a_private_class_is_not_inherited() {
    for (path, colon) in [("A.java", "extends"), ("A.cs", ":")] {
        let text = format!(
            "class Tool {{ [public static void m() MEANT] }}
            class Base {{ private static class Tool {{ [public static void m() OTHER] }} }}
            class A {colon} Base {{ void f() {{ USE; }} }}"
        );
        assert_means(&[(path, &text)], "Tool.m()");
    }
}

#[test]
fn a_nearer_class_with_other_type_parameters_hides_none() {
    let text = "class Tool { [public static void M() MEANT] }
        class A { class Tool<T> { [public static void M() OTHER] } void F() { USE; } }";
    assert_means(&[("A.cs", text)], "Tool.M()");
}

#[test]
fn a_namespace_comes_before_an_alias_outside_it() {
    let text = "using Tool = Far.Other;
        namespace Far { class Other { [public static void M() OTHER] } }
        namespace Near { class Tool { [public static void M() MEANT] } class A { void F() { USE; } } }";
    assert_means(&[("A.cs", text)], "Tool.M()");
}

#[test]
fn an_inherited_field_comes_before_a_parameter_of_the_primary_constructor() {
    let text = "class Base { protected string tool; }
        class A(int tool) : Base { [void M(string it) MEANT] [void M(int it) OTHER] void F() { USE; } }";
    assert!(!folds(&[("A.cs", text)], "M(tool)", "OTHER"));
}
