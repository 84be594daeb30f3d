//! What an editor's inspections rewrite, each beside a near miss.

use crate::{assert_folded, assert_shown};

#[test]
fn a_truth_value_is_its_comparison_with_true() {
    assert_folded(&[
        ("A.cs", "class A { bool on; void F() { if («on == false|!on») Go(); } }"),
        ("A.cs", "class A { bool F(bool a) => «a is false|!a»; }"),
        ("A.cs", "class A { bool F(bool a) => «a ? true : false|a»; }"),
        ("A.cs", "class A { bool F(bool? a) => «a ?? false|a == true»; }"),
        ("A.cs", "class A { bool F(bool? a) => «a.GetValueOrDefault()|a ?? false»; }"),
        ("A.cs", "class A { bool Ok { get; } bool F(A a) => «a != null && a.Ok|a?.Ok == true»; }"),
        ("A.kt", "fun f(a: Boolean) { if («a == true|a») go() }"),
        ("A.kt", "fun f(a: Boolean) = «a.not()|!a»"),
        ("A.kt", "fun f(a: Boolean?) { if («a ?: true|a != false») go() }"),
        ("A.kt", "fun f(a: String?) { if («a?.isEmpty() ?: false|a?.isEmpty() == true») go() }"),
    ]);
}

#[test]
fn what_may_be_null_is_neither_true_nor_false() {
    assert_shown(&[
        ("A.cs", "class A { bool F(bool? a) => «a == false|a != true»; }"),
        ("A.cs", "class A { bool F(object a) => «a is false|!(a is true)»; }"),
        ("A.cs", "class A { bool Ok { get; } bool F(A a) => «a?.Ok == false|a?.Ok != true»; }"),
        (
            "A.cs",
            "class A { bool Ok { get; } void F(A a) { var ok = a?.Ok; Later(() => { if («ok == false|ok != true») Go(); }); ok = null; } }",
        ),
        ("A.kt", "fun f(a: Foreign) { if («a.on == false|!a.on») go() }"),
        ("A.kt", "fun f(a: Map<Int, Boolean>) { if («a[1] == false|a[1] != true») go() }"),
        (
            "A.kt",
            "fun f(a: List<Boolean>) { if («a.firstOrNull() == false|a.firstOrNull() != true») go() }",
        ),
        (
            "A.kt",
            "class A(val on: Boolean)\nfun on(a: A?) = a?.on\nfun f(a: A?) { if («on(a) == false|on(a) != true») go() }",
        ),
        ("A.kt", "class A(val on: Boolean)\nfun f(a: A?) = a?.on« ?: false|»"),
        ("A.java", "class A { void f(Boolean a) { if («a != null && a|a == true») go(); } }"),
    ]);
}

#[test]
fn a_format_with_plain_places_is_an_interpolation() {
    let text =
        |code: &str| format!("class A {{ string F(string a, int b, object[] all) => {code}; }}");
    let same = [
        r#"«string.Format("{0}: {1}!", a, b)|$"{a}: {b}!"»"#,
        r#"«string.Format("<{0}>", a)|"<" + a + ">"»"#,
    ];
    let other = [
        r#"«string.Format("{1}: {0}", a, b)|$"{a}: {b}"»"#,
        r#"«string.Format("{0}: {1}", a, b)|$"{b}: {a}"»"#,
        r#"«string.Format("{0}: {1}", a, b)|$"{a}; {b}"»"#,
        r#"«string.Format("{0}: {1:X}", a, b)|$"{a}: {b}"»"#,
        r#"«string.Format("{{{0}", a)|"{{" + a»"#,
        r#"«string.Format("{0}", all)|$"{all}"»"#,
        r#"«string.Format("{0}", a)|"{0}" + a»"#,
        r#"«string.Format("{0}", a) + b|"{0}" + a + b»"#,
    ];
    same.map(text).iter().for_each(|text| assert_folded(&[("A.cs", text)]));
    other.map(text).iter().for_each(|text| assert_shown(&[("A.cs", text)]));
}

#[test]
fn code_that_says_what_holds_anyway_may_go() {
    assert_folded(&[
        ("A.java", "class A extends B { A() { «super(); |»go(); } }"),
        ("A.cs", "class A : B { A()« : base()|» { Go(); } }"),
        ("A.java", "class A { boolean f(Object a) { return «a != null && |»a instanceof Box; } }"),
        ("A.kt", "fun f(a: Any?) { if («a != null && |»a is Box) go() }"),
        ("A.java", "class A { String f(String a) { return a.substring(1«, a.length()|»); } }"),
    ]);
    assert_shown(&[
        ("A.java", "class A extends B { A() { «super(1); |»go(); } }"),
        ("A.java", "class A extends B { A() { «this(); |»go(); } }"),
        (
            "A.java",
            "class A { boolean f(Object a, Object b) { return «b != null && |»a instanceof Box; } }",
        ),
        ("A.kt", "fun f(a: Any?) { if («a != null && |»a is Box?) go() }"),
        ("A.kt", "inline fun <reified T> f(a: Any?) { if («a != null && |»a is T) go() }"),
        ("A.kt", "typealias Maybe = Box?\nfun f(a: Any?) { if («a != null && |»a is Maybe) go() }"),
        ("A.java", "class A { String f(String a) { return a.substring(1«, a.length() - 1|»); } }"),
    ]);
}

#[test]
fn a_test_may_take_the_form_that_the_library_offers() {
    assert_folded(&[
        (
            "A.java",
            "class A { boolean f(String a) { return «a.indexOf(\"x\") != -1|a.contains(\"x\")»; } }",
        ),
        ("A.cs", "class A { bool F(string a) => «a.IndexOf('x') > -1|a.Contains('x')»; }"),
        ("A.cs", "class A { bool F(Box a) => «ReferenceEquals(null, a)|a is null»; }"),
        ("A.cs", "class A { bool F(Box a) => «object.ReferenceEquals(a, null)|a is null»; }"),
        ("A.kt", "fun f(a: Int, n: Int) = «a >= 1 && a <= n|a in 1..n»"),
    ]);
    assert_shown(&[
        ("A.java", "class A { boolean f(Shelf a) { return a.indexOf(1) «!= -1|>= 0»; } }"),
        ("A.java", "class A { boolean f(String a) { return a.indexOf(\"x\") «!= -1|> 0»; } }"),
        ("A.cs", "class A { bool F(Box a, Box b) => «ReferenceEquals(a, b)|a == b»; }"),
        ("A.kt", "fun f(a: Int, n: Int) = «a >= 1 && a < n|a in 1..n»"),
        ("A.kt", "fun f(a: Int?, n: Int) = «a!! >= 1 && a <= n|a in 1..n»"),
        (
            "A.kt",
            "fun last(): Int = next()\nfun f(a: Int) = «a >= 1 && a <= last()|a in 1..last()»",
        ),
    ]);
}

#[test]
fn a_constructor_that_the_compiler_would_write_may_go() {
    let java = |constructor: &str, other: &str| {
        let text = format!(
            "public class A {{ «{constructor}|» {other} Object f() {{ return new A(); }} }}"
        );
        ("A.java", text)
    };
    assert_folded(&crate::borrowed(&[
        java("public A() { }", ""),
        java("public A() { super(); }", ""),
    ]));
    assert_folded(&[("A.kt", "class A«()|» { val m = 1 }")]);
    assert_shown(&crate::borrowed(&[
        java("private A() { }", ""),
        java("@Inject public A() { }", ""),
        java("public A() { Log.a(1); }", ""),
        java("public A() { }", "public A(int... all) { }"),
    ]));
}

#[test]
fn a_parameter_that_only_initialisers_use_need_not_be_a_property() {
    assert_folded(&[("A.kt", "class A(«private val |»n: Int) { val m = n + 1 }")]);
    assert_shown(&[
        ("A.kt", "class A(«val |»n: Int) { val m = n + 1 }"),
        ("A.kt", "val n = 2\n class A(«private val |»n: Int) { fun m() = n + 1 }"),
    ]);
}
