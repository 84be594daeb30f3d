//! Uses that keep a name which their declaration gave up: `«before|right|slip»`.

use unfactor_analysis::Verdict;

use crate::{assert_caught, assert_folded, assert_quiet, assert_shown, fixed_slip, report_on};

#[test]
fn a_missed_use_reaches_what_the_old_name_hid() {
    let cases = [
        (
            "A.java",
            "class A { int n; void f() { int «n|m|m» = next(); g(«n|m|m»); k(«n|m|m»); h(«n|m|n»); } }",
        ),
        ("A.java", "class A { int n; void f(int «n|m|m») { this.n = «n|m|n»; } }"),
        (
            "A.java",
            "class P { int n; } class A extends P { private int «n|m|m»; void h() { use(«n|m|n»); } void k() { «n|m|m» = 2; put(«n|m|m»); } }",
        ),
        (
            "A.java",
            "class A { void «f|g|g»() { log(1); save(2); close(3); } void «k|f|f»() { open(5); read(6, 7); } void h() { «f|g|f»(); } }",
        ),
        (
            "A.kt",
            "fun f() { open() }\nclass A {\nfun «f|g|g»() { log(1); save(2); close(3) }\nfun h() { «f|g|f»() }\n}",
        ),
        (
            "A.cs",
            "class A { int Count { get; set; } void F(int «Count|n|n») { G(«Count|n|n»); if («Count|n|Count» > 0) H(); } }",
        ),
        (
            "A.java",
            "import static far.Tools.f; class A { void «f|g|g»() { log(1); save(2); close(3); } void h() { «f|g|f»(); } }",
        ),
        (
            "A.kt",
            "class A(«n|count|count»: Int) {\nval n = first()\nval x = «n|count|count» + 1\nval y = «n|count|n»\n}",
        ),
        (
            "A.kt",
            "fun f(rows: List<Row>) { rows.forEach { it.cells.forEach { «|cell -> |cell -> »g(«it|cell|cell»); h(«it|cell|it») } } }",
        ),
    ];
    assert_caught("name-capture", &cases);
    for (path, text) in cases {
        assert_eq!(fixed_slip(path, text), crate::version(text, 1));
    }
}

#[test]
fn a_name_that_is_given_up_or_taken_meets_another() {
    assert_caught(
        "name-capture",
        &[
            (
                "A.kt",
                "fun f(rows: List<Row>) { rows.forEach { «row -> row|line -> line|it».cells.forEach { g(it); h(«row|line|it») } } }",
            ),
            (
                "A.kt",
                "class A(«n|count|size»: Int) {\nval size = first()\nval x = «n|count|size» + size\n}",
            ),
        ],
    );
}

#[test]
fn a_parameter_may_give_its_uses_to_the_field_that_it_fills() {
    assert_quiet(&[
        ("A.java", "class A { int n; A(int «n|first») { this.n = «n|first»; start(); use(n); } }"),
        ("A.java", "class A { int n; void set(int «n|value») { n = «n|value»; } }"),
    ]);
}

#[test]
fn a_name_that_goes_to_another_method_takes_the_calls_that_are_not_seen() {
    let renamed = |visibility: &str| {
        format!(
            "class A {{ {visibility} void «f|g»() {{ log(1); save(2); close(3); }} {visibility} void «k|f»() {{ open(5); read(6, 7); }} }}"
        )
    };
    assert_shown(&[("A.java", &renamed("public"))]);
    assert_folded(&[("A.java", &renamed("private"))]);
}

#[test]
fn a_body_that_left_its_method_empty_was_not_renamed() {
    let text = "class A { void f() { «log(1); save(2); close(3);|» } «|void g() { log(1); save(2); close(3); }» void h() { f(); } }";
    let found = report_on(&[("A.java", text)]).refactorings;
    assert!(found.iter().all(|it| it.verdict != Some(Verdict::Preserving)), "{found:#?}");
}

#[test]
fn an_initialiser_that_missed_the_rename_of_a_header_parameter_is_shown() {
    let with = |last: &str| {
        format!(
            "class A(«n|count»: Int) {{\nval n = first()\nval x = «n|count» + 1\nval y = {last}\n}}"
        )
    };
    assert_shown(&[("A.kt", &with("n"))]);
    assert_folded(&[("A.kt", &with("«n|count»"))]);
}

#[test]
fn moved_code_keeps_its_fields_and_its_parent() {
    let lost_write = "class A { int n; void f() { «n = 0; log(n); save(); close();|reset();|reset(n);» } «|void reset() { n = 0; log(n); save(); close(); }|static void reset(int n) { n = 0; log(n); save(); close(); }» }";
    let second_field = "class P { «|int n; int get() { return n; }|int n; int get() { return n; }» } class A extends P { «int n; int get() { return n; }||int n;» void f() { n = 3; } }";
    let other_parent = "class G { void g() { base(); } } class P extends G { void g() { own(); } «||void f() { super.g(); log(1); save(2); }» } class A extends P { «void f() { super.g(); log(1); save(2); }|final void f() { super.g(); log(1); save(2); }|» }";
    assert_caught(
        "name-capture",
        &[lost_write, second_field, other_parent].map(|it| ("A.java", it)),
    );
}

#[test]
fn an_override_that_followed_a_rename_keeps_its_mark() {
    assert_caught(
        "override-change",
        &[(
            "A.cs",
            "class B { public virtual int «Fee|Cost|Cost»() => Base() + 1; }
            class C : B { public «override int Fee|override int Cost|int Cost»() => Extra() * 2; }",
        )],
    );
}
