//! Uses that keep a name which their declaration gave up: `«before|right|slip»`.

use unfactor_analysis::Verdict;

use crate::{
    assert_caught, assert_folded, assert_quiet, assert_shown, change, fixed_slip, report,
    report_on, verdicts, version,
};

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

#[test]
fn a_call_of_an_overload_does_not_take_the_new_name() {
    let java = "class B { void put(B x) { Log.a(); } void «put|add|add»(Object x) { Log.b(); } }
        class E { void f(B b) { b.«put|put|add»(b); b.«put|add|add»(\"s\"); } }";
    let kotlin = "class B {\nfun put(x: B) { Log.a() }\nfun «put|add|add»(x: Any) { Log.b() }\n}
        fun f(b: B) { b.«put|put|add»(b); b.«put|add|add»(\"s\") }";
    let csharp = java.replace("void", "public void").replace("Object", "object");
    let cases = [("A.java", java), ("A.kt", kotlin), ("A.cs", &csharp)];
    assert_caught("overload-switch", &cases);
    assert_mended_and_changed(&cases);
}

#[test]
fn a_use_of_a_member_does_not_take_the_new_name_of_the_one_that_it_hid() {
    let cases = [
        (
            "A.java",
            "class B { int «f|g|g» = 1; void m() { «f|g|g»++; } } class C extends B { int f = 2; }
             class E { int r(B b, C c) { return b.«f|g|g» + c.«f|f|g»; } }",
        ),
        (
            "A.java",
            "class B { void «f|g|g»() { Log.a(); } void m() { «f|g|g»(); }
             class C { void f() { Log.b(); } void n() { «f|f|g»(); } } }",
        ),
        (
            "A.kt",
            "fun «f|g|g»() { Log.a() }\nfun m() { «f|g|g»() }
             class C {\nfun f() { Log.b() }\nfun n() { «f|f|g»() }\n}",
        ),
        (
            "A.cs",
            "class B { public void «F|G|G»() { Log.A(); } void M() { «F|G|G»(); } }
             class C : B { public new void F() { Log.B(); } void N() { «F|F|G»(); } }",
        ),
    ];
    assert_caught("name-capture", &cases);
    assert_mended_and_changed(&cases);
}

#[test]
fn a_use_on_an_object_of_another_class_is_no_slip_of_the_rename() {
    assert_quiet(&[(
        "A.java",
        "class B { int «size|count»() { return Log.a(); } } class C { int size() { return Log.b(); } }
         class E { B b; C c; int r() { return «c.size|b.count»(); } }",
    )]);
}

#[track_caller]
fn assert_mended_and_changed(cases: &[(&str, &str)]) {
    for (path, text) in cases {
        assert_eq!(fixed_slip(path, text), version(text, 1));
        let slip = report(&change(path, &version(text, 0), &version(text, 2)));
        assert_eq!(slip.refactorings[0].verdict, Some(Verdict::Changed), "{text}");
    }
}

#[test]
fn a_rename_is_unproven_if_a_use_stays_and_may_be_of_something_from_outside() {
    let text = "class Q extends Base { int «size|count»() { return n * 2 + 1; } int g() { return «size|count»(); } }
        class W { Q q; void f() { X.use(q.size()); } }";
    let verdicts = verdicts("A.java", "Rename Method", text, 1);
    assert_eq!(verdicts[0].0, Verdict::Unproven);
}

#[test]
fn a_string_that_looks_a_member_up_follows_its_rename() {
    let constant = "enum Mode { «ON|ENABLED|ENABLED», OFF }
        class A { Mode f() { return Mode.valueOf(\"«ON|ENABLED|ON»\"); } Mode g() { return Mode.«ON|ENABLED|ENABLED»; } }";
    let source = "class ATest { static Object «cases|sums|sums»() { return Rows.of(1, 2); }
        @MethodSource(\"«cases|sums|cases»\") void adds(int n) { check(n); } }";
    let reflected = "class A { int «Size|Count|Count»() { return Log.Size(1); }
        object F() => typeof(A).GetMethod(\"«Size|Count|Size»\"); }";
    assert_caught("name-capture", &[("A.java", constant), ("A.java", source), ("A.cs", reflected)]);
    let other = "class A { int «Size|Count»() { return Log.Size(1); } object F() => typeof(B).GetMethod(\"Size\"); }";
    assert_quiet(&[("A.cs", other)]);
}
