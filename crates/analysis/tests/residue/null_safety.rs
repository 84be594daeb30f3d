//! Assignments that a null receiver skips.

use crate::{assert_folded, assert_shown, borrowed};

#[test]
fn a_null_receiver_skips_the_assigned_value_too() {
    assert_folded(&[
        ("A.kt", "fun f(a: Box?) {\n«if (a != null) a.n = Log.next()|a?.n = Log.next()»\n}"),
        ("A.kt", "fun f(a: Box?) {\n«a?.let { it.n = Log.next() }|a?.n = Log.next()»\n}"),
        (
            "A.cs",
            "class A { int N; A Next; int[] Xs;\nvoid F(A a) {\n«if (a != null) a.Next.N += Log.Next();|a?.Next.N += Log.Next();»\n} }",
        ),
        (
            "A.cs",
            "class A { int N; A Next; int[] Xs;\nvoid F(A a) {\n«if (a != null) a.Xs[0] = 1;|a?.Xs[0] = 1;»\n} }",
        ),
    ]);
    assert_shown(&[
        ("A.kt", "fun f(a: Box?) {\n«val v = Log.next()\na?.n = v|a?.n = Log.next()»\n}"),
        (
            "A.cs",
            "class A { int N; A Next; int[] Xs;\nvoid F(A a) {\n«var v = Log.Next();\na?.N = v;|a?.N = Log.Next();»\n} }",
        ),
        ("A.kt", "fun f(a: Box?) {\n«a?.n|a!!.n» = 1\n}"),
    ]);
}

#[test]
fn a_value_that_was_found_to_be_null_is_null() {
    assert_folded(&[
        ("A.java", "class A { S f(S s) { if (s == null) return «s|null»; return g(s); } }"),
        (
            "A.java",
            "class A { S f(R r) { S s = r.get(); «if (s != null) s = g(s); return s;|if (s == null) return null; return g(s);» } }",
        ),
    ]);
    assert_shown(&[
        ("A.java", "class A { S f(S s) { if (s != null) return «s|null»; return g(s); } }"),
        ("A.java", "class A { S f(S s, S t) { if (t == null) return «s|null»; return g(s); } }"),
        (
            "A.java",
            "class A { S f(S s) { if (s == null || s.bad()) return «s|null»; return g(s); } }",
        ),
        (
            "A.java",
            "class A { S s; S f() { if (s == null) { init(); return «s|null»; } return g(s); } }",
        ),
        ("A.java", "class A { void f(String s) { if (s == null) Log.all(«s|null»); } }"),
    ]);
}

#[test]
fn the_library_has_other_words_for_a_test_of_null() {
    assert_folded(&[
        (
            "A.cs",
            "class A { int F(S s) { «var n = s.N; if (n.HasValue) return n.Value; return 0;|return s.N ?? 0;» } } class S { public int? N; }",
        ),
        ("A.cs", "class A { int F(int? n) { return «n.HasValue ? n.Value : 0|n ?? 0»; } }"),
        (
            "A.java",
            "import java.util.Objects; class A { void f(S s) { if («s != null|Objects.nonNull(s)») g(s); } }",
        ),
        (
            "A.java",
            "import java.util.Objects; class A { void f(S s) { if («s == null|Objects.isNull(s)») g(s); } }",
        ),
    ]);
    assert_shown(&[
        ("A.cs", "class A { int F(int? n) { return «n.Value|n ?? 0»; } }"),
        ("A.cs", "class A { void F(int? n) { if (n != null) Log.Use(«n.Value|n»); } }"),
        (
            "A.cs",
            "class A { void F(int? n) { if (n != null) Use(«n.Value|n»); } void Use(int a) { X(1); } void Use(int? a) { X(2); } }",
        ),
        (
            "A.cs",
            "class A { object F(Lazy<int> n) { if (n == null) return null; return «n.Value|n»; } }",
        ),
        (
            "A.java",
            "import java.util.Objects; class A { void f(S s) { if («s == null|Objects.nonNull(s)») g(s); } }",
        ),
        ("A.java", "class A { void f(S s) { if («s == null|Other.isNull(s)») g(s); } }"),
        ("A.java", "class A { void f(S s, J j) { if («s == null|j.isNull(s)») g(s); } }"),
    ]);
}

#[test]
fn a_destroyed_unity_object_equals_null_and_is_not_null() {
    let shown = "class E : MonoBehaviour { } class A { E e; bool F() => «e == null|e is null»; }";
    assert_shown(&[
        ("A.cs", shown),
        ("A.cs", "class A { GameObject g; void F() { «if (g != null) g.Show();|g?.Show();» } }"),
    ]);
    assert_folded(&[
        ("A.cs", &shown.replace(" : MonoBehaviour", "")),
        ("A.cs", "class A { GameObject g; int F() => «g != null ? 1 : 2|g == null ? 2 : 1»; }"),
    ]);
}

#[test]
fn a_test_that_only_chooses_between_a_value_and_null_is_needless() {
    assert_folded(&[
        ("A.java", "class A { String f(String s) {\nreturn «s == null ? null : s|s»;\n} }"),
        (
            "A.java",
            "class A { Item f(Item s, Item t) {\n«if (s != null) return s;\nif (t != null) return t;\nreturn null;|return s != null ? s : t;»\n} }",
        ),
        (
            "A.kt",
            "fun f(k: String): Item? {\n«val v = find(k)\nif (v != null) return v\nreturn null|return find(k)»\n}",
        ),
        ("A.cs", "class A { Item F(Item v) {\n«if (v is null) return null;|»\nreturn v;\n} }"),
    ]);
    assert_shown(&[
        ("A.java", "class A { Item f(Item s, Item t) {\nreturn «s == null ? null : t|t»;\n} }"),
        ("A.java", "class A { Item f(Item s) {\nreturn «s != null ? null : s|s»;\n} }"),
        ("A.java", "class A { Item f(Item s) {\nreturn «s == null ? null : s.next|s.next»;\n} }"),
        (
            "A.java",
            "class A { Object f(Integer n) {\nreturn «n == null ? null : (long) n|(long) n»;\n} }",
        ),
        (
            "A.java",
            "class A { Item s; Item f() {\n«if (s == null) return null;|»\ngo();\nreturn s;\n} }",
        ),
        ("A.cs", "class A : MonoBehaviour { A F(A a) {\nreturn «a == null ? null : a|a»;\n} }"),
    ]);
}

#[test]
fn parentheses_around_a_safe_access_count_only_where_the_chain_goes_on() {
    let used = |value: &str| ("A.cs", format!("class A {{ void F(B c) {{ X.Use({value}); }} }}"));
    assert_folded(&borrowed(&[used("«c?.D|(c?.D)» == null"), used("«c?.D|(c?.D)» != null")]));
    assert_shown(&borrowed(&[
        used("«c?.D|(c?.D)».E"),
        used("«c?.D|(c?.D)»!.E"),
        used("«c?.D|((c?.D))».E"),
    ]));
}
