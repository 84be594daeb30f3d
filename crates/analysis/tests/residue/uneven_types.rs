//! A value from outside the project, whose type only one version writes down.

use crate::{assert_folded, assert_shown, borrowed};

fn inlined(path: &'static str, held_as: &str, user: &str) -> (&'static str, String) {
    let text = format!(
        "class P {{ int Of(int a, int b{}) {{ return a - b; }} }}
         class A {{ Object F(Far far) {{ «{held_as} it = far.Get(); |» return {}; }} }}",
        if path.ends_with("cs") { " = 2" } else { "" },
        user.replace('#', "«it|far.Get()»"),
    );
    (path, text)
}

#[test]
fn an_inlined_value_keeps_the_type_of_its_variable() {
    assert_folded(&borrowed(&[
        inlined("A.java", "List<String>", "#.size() + 1"),
        inlined("A.java", "String", "#.trim().isEmpty()"),
        inlined("A.java", "String", "# + far.b()"),
        inlined("A.java", "double", "# >= 2"),
        inlined("A.java", "int", "(long) #"),
        inlined("A.cs", "int?", "# >= 1"),
        inlined("A.cs", "P", "#.Of(1)"),
        inlined("A.cs", "P", "#.Of(b: 1, a: 2)"),
    ]));
    assert_shown(&borrowed(&[
        inlined("A.java", "String", "#.«trim|strip»()"),
        inlined("A.java", "double", "«it >= 2|!(far.Get() < 2)»"),
        inlined("A.cs", "P", "#.Of(«b: 1, a: 2|1, 2»)"),
    ]));
}

#[test]
fn an_argument_has_the_type_of_the_extracted_parameter() {
    let extracted = |taken_as: &str, code: &str| {
        let text = format!(
            "fun f(far: Far) {{ «{}; Log.b(2)|g(far.a)» }}
             «|private fun g(it: {taken_as}) {{ {}; Log.b(2) }}»",
            code.replace('#', "far.a"),
            code.replace('#', "it"),
        );
        ("A.kt", text)
    };
    assert_folded(&borrowed(&[
        extracted("String", "Log.a(#.trim())"),
        extracted("Int", "Log.a(# shl 2)"),
        extracted("Boolean?", "if (# == true) Log.a(1)"),
    ]));
}

#[test]
fn a_variable_keeps_the_type_that_it_no_longer_states() {
    assert_folded(&[
        (
            "A.java",
            "class A { int f(Far far) { «List<String>|var» all = far.get(); return all.size(); } }",
        ),
        ("A.java", "class A { void f(Far far) { far.each((«String |»s) -> Log.a(s.length())); } }"),
        (
            "A.cs",
            "class A { void F(Far far) { foreach («string|var» s in far.All()) Log.A(s.Trim()); } }",
        ),
        (
            "A.cs",
            "class A { string F(Far far) { «string s; |» far.TryGet(1, out «s|var s»); return s.Trim(); } }",
        ),
    ]);
}

#[test]
fn a_call_that_only_one_version_knows_is_unknown_in_both() {
    let inlined = |last: &str| {
        format!(
            "class A {{ int f(Far «far|near») {{ «String it = far.get(); |»
             return «it.trim|near.get().{last}»().length(); }} }}"
        )
    };
    assert_folded(&[("A.java", &inlined("trim"))]);
    assert_shown(&[("A.java", &inlined("strip"))]);
}

#[test]
fn a_value_of_unknown_type_may_be_narrower_than_its_variable() {
    let inlined = |held: &str, code: &str| {
        format!(
            "class A {{ void f(Cart cart) {{ «{held} n = cart.size();|» Log.put({}); }} }}",
            code.replace('~', "«n|cart.size()»")
        )
    };
    assert_shown(&[
        ("A.java", &inlined("double", "~ / 2")),
        ("A.java", &inlined("double", "(~ + 1) / 2")),
        ("A.java", &inlined("long", "~ * 4096")),
        ("A.cs", "class A { double F(Cart cart) { «double|var» n = cart.Total; return n / 2; } }"),
        (
            "A.java",
            "class A { double f(Cart cart) { return «cart.size() / 2|half(cart.size())»; }
               «|static double half(double n) { return n / 2; }» }",
        ),
    ]);
    assert_folded(&[
        ("A.java", &inlined("double", "~ / 2.0")),
        ("A.java", &inlined("long", "~ * 4096L")),
        ("A.java", &inlined("int", "~ / 2")),
    ]);
}

#[test]
fn a_class_of_another_library_is_not_the_standard_one_of_its_name() {
    let swapped = "import ~.List; class A { int f(List all) {
        «int n = all.size(); int m = all.indexOf(1);|int m = all.indexOf(1); int n = all.size();» return n + m; } }";
    assert_folded(&[("A.java", &swapped.replace('~', "java.util"))]);
    assert_shown(&[("A.java", &swapped.replace('~', "org.remote"))]);
}

#[test]
fn a_declared_number_may_be_all_that_keeps_two_boxes_from_being_compared() {
    let with = |other: &str| {
        format!(
            "class A {{ boolean f(Row a, Row b) {{ «int id = a.id(); return id|return a.id()» == {other}; }} }}"
        )
    };
    assert_shown(&[("A.java", &with("b.id()"))]);
    assert_folded(&[
        ("A.java", &with("7")),
        ("A.java", &with("b.size()")),
        ("A.java", &with("b.id() + 1")),
    ]);
}

#[test]
fn a_declared_sequence_may_be_all_that_keeps_a_query_in_memory() {
    let with = |holder: &str, call: &str| {
        format!(
            "class A {{ object F(Db db) {{ «|{holder} users = db.Users;» return «db.Users|users».{call}; }} }}"
        )
    };
    let filter = "Where(u => u.Age > 3).ToList()";
    assert_shown(&[("A.cs", &with("IEnumerable<User>", filter))]);
    assert_folded(&[
        ("A.cs", &with("var", filter)),
        ("A.cs", &with("IEnumerable<User>", "ToList()")),
    ]);
}
