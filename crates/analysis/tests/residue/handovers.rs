//! Names that go from one declaration to another, and the uses that do not follow.

use unfactor_analysis::Verdict;

use crate::{assert_caught, assert_folded, assert_shown, fixed_slip, report_on};

const FIELDS: &str =
    "class A { «$ int low; $ int mid;|$ int mid; $ int high;|$ int mid; $ int high;»
    void f(int v) { «low|mid|mid» = v; }
    int g() { return «mid|high|high» * 2; } }";

const CLASSES: &str = "class «Door|Gate|Gate» { int n; void open() { n++; log(1); } void shut() { n--; } }
    class «Gate|Sign|Sign» { String s; String read() { return s.trim(); } void wipe() { s = null; } }
    class User { Object make() { return new «Gate|Sign|Gate»(); } }";

#[test]
fn members_and_classes_that_take_each_others_names_fold() {
    assert_folded(&[("A.java", &FIELDS.replace('$', "private")), ("A.java", CLASSES)]);
}

#[test]
fn a_name_may_go_to_a_declaration_of_another_type() {
    assert_folded(&[
        (
            "A.java",
            "class A { private final Socket «rawLink|link»; private final Stream «link|stream»;
             A(Socket «rawLink|link», Stream «link|stream») {
                 this.«rawLink|link» = «rawLink|link»; this.«link|stream» = «link|stream»; }
             void send() { «link|stream».flush(); } }",
        ),
        (
            "A.kt",
            "private class P(private val «name|id»: String, private val «label|name»: Label)
             private fun of(l: Label) = P(«name|id» = \"x\", «label|name» = l)",
        ),
    ]);
}

#[test]
fn a_body_that_does_not_follow_its_exchanged_parameters_is_shown() {
    assert_shown(&[
        ("A.java", "class A { long f(int «a|b», long «b|a») { return a - b; } }"),
        (
            "A.cs",
            "class A { long F(int «a|b», long «b|a») => «a - b|b - a»; long G() => F(a: 1, b: 2); }",
        ),
    ]);
}

#[test]
fn a_string_that_spells_the_old_name_is_no_use_of_it() {
    let string = "{ String key() { return \"mid\"; }";
    assert_folded(&[("A.java", &FIELDS.replace('$', "private").replacen('{', string, 1))]);
}

#[test]
fn a_use_that_stays_behind_is_caught() {
    let user = "class User { int h(A a) { return a.«mid|high|mid»; } }";
    let fields = format!("{}\n{user}", FIELDS.replace('$', "public"));
    assert_caught("name-capture", &[("A.java", &fields), ("A.java", CLASSES)]);
    assert!(fixed_slip("A.java", CLASSES).contains("new Sign()"));
}

#[test]
fn a_field_whose_uses_may_be_out_of_sight_is_unproven() {
    let report = report_on(&[("A.java", &FIELDS.replace('$', "public"))]);
    assert!(report.refactorings.iter().any(|it| it.verdict == Some(Verdict::Unproven)));
}

#[test]
fn accessors_go_with_their_properties() {
    assert_folded(&[(
        "A.cs",
        "class A { Date date;
         int «MonthOfYear|Month» { get { return date.«MonthOfYear|Month»; } }
         int «DayOfMonth|Day» { get { return date.«DayOfMonth|Day»; } } }
         class Date { public int «MonthOfYear|Month» { get { return Log.A(); } }
         public int «DayOfMonth|Day» { get { return Log.B(1); } } }",
    )]);
}
