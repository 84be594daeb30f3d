//! Other ways to write the same thing, beside like ones that mean something else.

use crate::{assert_folded, assert_shown, borrowed, change, report, version};

#[test]
fn another_spelling_is_no_edit() {
    assert_folded(&[
        ("A.java", "class A { long f(int n) { return (n & «255|0xFF») * «1000l|1_000L»; } }"),
        ("A.java", "class A { void f() { if («Log.up() == false|!Log.up()») { Log.end(); } } }"),
        (
            "A.kt",
            "fun f(): Box { «val b = Box()\nb.put(1)\nreturn b|return Box().also { it.put(1) }» }",
        ),
    ]);
    assert_shown(&[
        ("A.java", "class A { int f() { return «10|010»; } }"),
        ("A.java", "class A { long f(int n) { return n * «1000L|1000»; } }"),
        ("A.java", "class A { void f() { if («Log.up() != false|!Log.up()») { Log.end(); } } }"),
        ("A.kt", "fun f(b: Box?): Boolean? = «b?.up == true|b?.up»"),
        ("A.kt", "fun f(b: Box): Box? { «b.put(1)\nreturn b|return b.takeIf { it.put(1) }» }"),
    ]);
}

#[test]
fn a_test_may_be_returned_in_place_of_true_and_false() {
    let spelt = |result: &str, test: &str| {
        format!(
            "class A {{ {result} f(Box b) {{ «if (!b.open()) {{ return false; }} return true;|return {test};» }} }}"
        )
    };
    assert_folded(&[
        ("A.java", &spelt("boolean", "b.open()")),
        ("A.cs", &spelt("bool", "b.open()")),
    ]);
    assert_shown(&[
        ("A.java", &spelt("boolean", "!b.open()")),
        ("A.java", &spelt("boolean", "b.shut()")),
        ("A.java", &spelt("Boolean", "b.open()")),
    ]);
}

#[test]
fn a_deconstruction_assigns_its_variables_by_place() {
    let text = |first: &str, targets: &str, result: &str| {
        format!(
            "class A {{ int F() {{ int {first}; int b; ({targets}) = Log.Two(); return {result}; }} }}"
        )
    };
    assert_folded(&[("A.cs", &text("«a|c»", "«a|c», b", "«a|c» - b"))]);
    assert_shown(&[
        ("A.cs", &text("a", "«a, b|b, a»", "a - b")),
        ("A.cs", &text("a = 0", "«a|_», b", "a - b")),
        ("A.cs", &text("a = 0", "«a|Field», b", "b")),
    ]);
}

#[test]
fn a_raw_string_whose_margin_is_trimmed_may_be_indented() {
    let text = |inner: &str, call: &str| {
        format!("fun f() = \"\"\"\n«|  »  one\n\n«|{inner}»    two\n«|  »\"\"\".{call}()")
    };
    assert_folded(&[("A.kt", &text("  ", "trimIndent"))]);
    assert_shown(&[("A.kt", &text("   ", "trimIndent")), ("A.kt", &text("  ", "trim"))]);
}

#[test]
fn the_blanks_before_a_margin_s_bar_do_not_count() {
    let text = |second: &str, call: &str| {
        let lines = format!("«  |    »¦one $n\n{second} ${{\"x\"}}\n«|  »");
        let both = format!("fun f(n: Int) = \"\"\"\n{lines}\"\"\".{call}");
        let [before, after] = [0, 1].map(|index| version(&both, index).replace('¦', "|"));
        report(&change("A.kt", &before, &after)).diff.has_edits()
    };
    assert!(!text("« |\t»¦two", "trimMargin()"));
    assert!(text("« |  »two", "trimMargin()"));
    assert!(text("¦« |  »two", "trimMargin()"));
    assert!(text("¦two", "trimMargin(\"#\")"));
    assert!(text("¦two", "trimIndent()"));
}

#[test]
fn a_string_may_be_cut_into_other_literals() {
    let java =
        |old: &str, new: &str| format!("class A {{ void f(int n) {{\nlog(«{old}|{new}»);\n}} }}");
    let csharp = |old: &str, new: &str| java(old, new).replace("log", "Log");
    assert_folded(&[
        ("A.java", &java(r#""no such " + "item " + n + "!""#, r#""no such item " + n + "!""#)),
        ("A.java", &java(r#""a\n" + "b\n""#, "\"\"\"\n  a\n  b\n  \"\"\"")),
        ("A.cs", &csharp(r#""{" + "n: " + n + "}""#, r#"$"{{n: {n}}}""#)),
        ("A.kt", "fun f(n: Int) =\nlog(«\"no such \" + \"item \" + n|\"no such item $n\"»)"),
    ]);
    assert_shown(&[
        ("A.java", &java(r#""no such" + "item""#, r#""no such item""#)),
        ("A.java", &java(r#""a" + n + "b""#, r#""ab" + n"#)),
        ("A.java", &java(r#""" + n + 1"#, r#"n + 1 + """#)),
        ("A.java", &java(r#""\1" + "2""#, r#""\12""#)),
        ("A.cs", &csharp(r#""\x4" + "1""#, r#""\x41""#)),
        ("A.cs", &csharp(r#""{{" + n"#, r#"$"{{{n}""#)),
    ]);
}

#[test]
fn a_package_may_qualify_a_top_level_name() {
    assert_folded(&[
        ("A.kt", "package a.b\nclass Sack(n: Int)\nfun f() = «a.b.|»Sack(1)"),
        ("A.kt", "package a.b\nfun sum(n: Int) = Log.put(n)\nfun f() = «a.b.|»sum(1)"),
        ("A.kt", "«|import c.d.sum\n»fun f() = «c.d.|»sum(1)"),
        ("A.kt", "«|import c.d.e.PI\n»fun f() = «c.d.e.|»PI"),
    ]);
    assert_shown(&[
        ("A.kt", "«|import c.e.sum\n»fun f() = «c.d.|»sum(1)"),
        ("A.kt", "fun f() = c.«d|e».sum(1)"),
        ("A.kt", "fun f() = «c.d.|»sum(1)"),
        ("A.kt", "package a.b\nfun sum(n: Int) = Log.put(n)\nfun f() = «a.c.|»sum(1)"),
    ]);
}

#[test]
fn a_constant_may_stand_for_its_literal() {
    let using = |code: &str| {
        format!(
            "class A {{ static final int MAX = 9, TOP = 9; static final long WIDE = 9; static int last = 9;
            static final String KEY = \"k\"; void f(int n) {{ {code} }} }}"
        )
    };
    assert_folded(&[
        ("A.java", &using("if (n > «9|MAX») { Log.put(«\"k\"|A.KEY», n * «9|MAX»); }")),
        ("A.cs", "class A { static readonly int First = «9|Max»; const int Max = 9; }"),
        ("A.java", &using("Log.put(«KEY|\"k\"»);")),
    ]);
    assert_shown(&[
        ("A.java", &using("Log.put(«8|MAX»);")),
        ("A.java", &using("Log.put(«MAX|TOP»);")),
        ("A.java", &using("Log.put(«9|WIDE»);")),
        ("A.java", &using("Log.put(«9|last»);")),
        ("A.cs", "class A { static readonly int First = «9|Max»; static readonly int Max = 9; }"),
        ("A.kt", "object A {\n val first = top()\n val max = 9\n fun top() = «9|max»\n}"),
        ("A.java", &using("Log.put(«9|next().MAX»);")),
    ]);
}

#[test]
fn numbered_constants_may_change_places() {
    assert_folded(&[("A.cs", "enum Kind {\n«Low = 1,\nHigh = 2,|High = 2,\nLow = 1,»\n}")]);
    assert_shown(&[
        ("A.cs", "enum Kind {\n«Low = 1,\nHigh = 5,|High = 5,\nLow = 1,»\nNext\n}"),
        ("A.cs", "enum Kind {\n«Low,\nHigh,|High,\nLow,»\n}"),
    ]);
}

#[test]
fn a_method_of_every_object_needs_no_this() {
    assert_folded(&[
        ("A.java", "class A { void f() { g(«this.|»getClass().getSimpleName()); } }"),
        (
            "A.java",
            "class A { boolean f(Object o) { return «this.|»getClass() != o.getClass(); } }",
        ),
        ("A.cs", "class A { object F() { return «this.|»GetType().Name; } }"),
        ("A.kt", "class A { fun f() = «this.|»toString() }"),
    ]);
    assert_shown(&[
        ("A.java", "class A { void f(Object o) { g(«o.|»getClass()); } }"),
        ("A.java", "class A { class B { void f() { g(«A.this.|»getClass()); } } }"),
        (
            "A.java",
            "class A { void f() { g(new X() { void h() { k(«A.this.|»getClass()); } }); } }",
        ),
        ("A.java", "class A { public String toString() { return «super.|»toString(); } }"),
    ]);
}

#[test]
fn a_java_local_is_final_whether_or_not_it_says_so() {
    assert_folded(&[
        ("A.java", "class A { void f(List<B> l) { for («|final »B b : l) { g(b); } } }"),
        (
            "A.java",
            "class A { Runnable f() { «final |»B b; try { b = g(); } catch (E e) { return null; } return () -> h(b); } }",
        ),
    ]);
}

#[test]
fn a_kotlin_branch_or_result_may_be_a_name_in_parentheses() {
    let function =
        |body: &str| ("A.kt", format!("fun f(a: Int, b: Int, c: Boolean): Any {{\n{body}\n}}"));
    assert_folded(&borrowed(&[
        function("return if (c) «(a)|a» else b"),
        function("return g { h(); «(a)|a» }"),
        function("return g { «(true)|true» }"),
    ]));
    assert_shown(&borrowed(&[function("return if (c) («a|b») else b")]));
}

#[test]
fn a_constant_of_the_compiler_is_its_value_wherever_that_is_declared() {
    let named = |value: &str| {
        format!(
            "class A {{ «|const RegexOptions Fast = RegexOptions.{value};»\nvoid F() {{ X.Use(«RegexOptions.Compiled|Fast»); }} }}"
        )
    };
    assert_folded(&[("A.cs", &named("Compiled"))]);
    assert_shown(&[("A.cs", &named("Multiline"))]);
}

#[test]
fn an_escape_that_ends_no_comment_is_plain_text() {
    for comment in ["// \\\\u000a a", "/* \\u000a a \\u002a */", "// \\u00e9 \\user \\u000a"] {
        assert_folded(&[(
            "A.java",
            &format!("class A {{ {comment}\n int f(int «a|b») {{ return «a|b»; }} }}"),
        )]);
    }
}
