//! Forms that a language offers in place of longer ones.

use unfactor_analysis::Verdict;

use crate::{assert_folded, assert_shown, change, report, version, warned};

#[test]
fn a_reference_to_an_extracted_method_is_its_lambda() {
    assert_folded(&[
        (
            "A.java",
            "class A { void f(List<User> users) {\nusers.forEach(«u -> { mail(u.email()); count(); }|this::greet»);\n}\n«|private void greet(User user) { mail(user.email()); count(); }\n»}",
        ),
        (
            "A.kt",
            "class A { fun f(items: List<Item>) =\nitems.map« { Row(it.id, it.name) }|(::toRow)»\n«|private fun toRow(item: Item) = Row(item.id, item.name)\n»}",
        ),
        (
            "A.cs",
            "class A { void F(List<User> users) {\nShow(users.Where(«u => u.Age > 18 && u.Active|IsAdult»));\n}\n«|static bool IsAdult(User user) => user.Age > 18 && user.Active;\n»}",
        ),
    ]);
    assert_shown(&[
        (
            "A.java",
            "class A { void f(List<User> users) {\nusers.forEach(«u -> { mail(u.email()); count(); }|this::greet»);\n}\n«|private void greet(User user) { count(); mail(user.email()); }\n»}",
        ),
        (
            "A.java",
            "class A { void f(List<User> users) {\nusers.sort(«(a, b) -> a.name().compareTo(b.name())|A::byName»);\n}\n«|static int byName(User b, User a) { return a.name().compareTo(b.name()); }\n»}",
        ),
        (
            "A.java",
            "class A { A other; void f(List<User> users) {\nusers.forEach(«u -> { mail(u.email()); count(); }|other::greet»);\n}\n«|void greet(User user) { mail(user.email()); count(); }\n»}",
        ),
    ]);
}

#[test]
fn a_reference_that_may_be_compared_is_not_a_lambda() {
    assert_shown(&[
        (
            "A.cs",
            "class A { void F() {\nbutton.Click -= «(s, e) => { Save(document); Close(); }|OnClick»;\n}\n«|void OnClick(object s, EventArgs e) { Save(document); Close(); }\n»}",
        ),
        (
            "A.cs",
            "class A { void F() {\nbus.Remove(«e => { Save(e.Document); Close(); }|OnEvent»);\n}\n«|void OnEvent(Event e) { Save(e.Document); Close(); }\n»}",
        ),
    ]);
}

#[test]
fn a_cast_that_gives_null_is_a_type_test() {
    assert_folded(&[
        (
            "A.cs",
            "class A { void F(object o) {\n«var s = o as Shape;\nif (s != null)|if (o is Shape s)» Draw(s);\n} }",
        ),
        ("A.cs", "class A { bool F(object o) {\nreturn «o as Shape != null|o is Shape»;\n} }"),
        ("A.kt", "fun f(o: Any) {\nif («o as? Shape == null|o !is Shape») skip()\n}"),
    ]);
    assert_shown(&[
        (
            "A.cs",
            "class A { void F(object o) {\n«var s = o as Shape;\nif (s != null)|if (o is Square s)» Draw(s);\n} }",
        ),
        ("A.cs", "class A { void F(object o) {\nDraw(«o as Shape|(Shape) o»);\n} }"),
        ("A.kt", "fun f(o: Any?) {\nif («o as? Shape? != null|o is Shape?») use()\n}"),
        ("A.kt", "inline fun <reified T> f(o: Any?) {\nif («o as? T != null|o is T») use()\n}"),
    ]);
}

#[test]
fn a_component_of_a_record_is_read_by_its_accessor() {
    let text = |read: &str| {
        format!("record P(int x, int y) {{ int twice() {{\nreturn 2 * «x|{read}»;\n}} }}")
    };
    assert_folded(&[("P.java", &text("x()"))]);
    assert_shown(&[
        ("P.java", &text("y()")),
        (
            "P.java",
            "record P(int x) { public int x() { return -x; } int f() {\nreturn «x|x()»;\n} }",
        ),
    ]);
}

#[test]
fn a_value_is_extracted_from_under_its_format() {
    let text = |declared: &str, format: &str| {
        format!(
            "class A {{ void F(int n) {{\n«|{declared} total = n * 2;\n»Show($\"sum {{«n * 2:X|total:{format}»}}\");\n}} }}"
        )
    };
    assert_folded(&[("A.cs", &text("var", "X"))]);
    assert_shown(&[("A.cs", &text("var", "D")), ("A.cs", &text("long", "X"))]);
}

#[test]
fn a_parameter_of_a_primary_constructor_is_read_at_any_time() {
    assert_folded(&[(
        "A.kt",
        "class A(n: Int) {\ninit { «check(n > 0); register(this, n)|setUp(n)» }\n«|private fun setUp(n: Int) { check(n > 0); register(this, n) }\n»}",
    )]);
}

#[test]
fn a_changed_annotation_of_a_file_is_unproven() {
    let text = "@file:JvmName(\"«Old|New»\")\nfun f(«n|count»: Int) = «n|count» * 2";
    let found = report(&change("A.kt", &version(text, 0), &version(text, 1))).refactorings;
    let verdicts: Vec<_> = found.iter().map(|found| found.verdict).collect();
    assert_eq!(verdicts, [Some(Verdict::Unproven), Some(Verdict::Preserving)]);
}

#[test]
fn a_lambda_may_take_a_local_as_its_this() {
    let text = |old: &str, new: &str| {
        format!(
            "class A {{ fun own() = 1\nfun f(n: Int): Any {{\n«val b = Box()\nb.put(n)\n{old}|{new}»\n}} }}"
        )
    };
    assert_folded(&[
        ("A.kt", &text("return b", "return Box().apply { put(n) }")),
        ("A.kt", &text("return b.size", "return with(Box()) { put(n)\nsize }")),
        (
            "A.kt",
            &text("b.all = listOf(n)\nreturn b", "return Box().apply { put(n)\nall = listOf(n) }"),
        ),
        (
            "A.kt",
            &text("b.owner = this\nreturn b", "return Box().apply { put(n)\nowner = this@A }"),
        ),
    ]);
    assert_shown(&[
        ("A.kt", &text("return b", "return Box().run { put(n) }")),
        ("A.kt", &text("b.owner = this\nreturn b", "return Box().apply { put(n)\nowner = this }")),
        // A box may have an `own` too, and either of two objects an `end`.
        ("A.kt", &text("own()\nreturn b", "return Box().apply { put(n)\nown() }")),
        (
            "A.kt",
            &text("b.lid.end()\nreturn b", "return Box().apply { put(n)\nlid.apply { end() } }"),
        ),
    ]);
}

#[test]
fn a_value_that_leaves_opaque_syntax_is_no_slip() {
    for code in ["Use(@ with { Age = 3 });", "Use(from x in @ where x > 1 select x);"] {
        let [old, new] = ["Load(n)", "loaded"].map(|value| code.replace('@', value));
        let text =
            format!("class A {{ void F(int n) {{\n«{old}|var loaded = Load(n);\n{new}»\n}} }}");
        assert_eq!(warned("A.cs", &text), [""; 0]);
        assert_shown(&[("A.cs", &text)]);
    }
}
