//! What a call does through the code that it runs, where its own text does not show it.

use crate::{assert_folded, assert_shown, borrowed};

#[test]
fn what_syntax_calls_counts_among_the_effects_of_a_method() {
    let java = |body: &str, member: &str| {
        let code = "«int v = h(); p.m = 1; g(v);|p.m = 1; g(h());»";
        (
            "A.java",
            format!(
                "class A {{ final P p = make(); private int h() {{ {body} }} void f() {{ {code} }} }} class P {{ int m; {member} }}"
            ),
        )
    };
    let kotlin = |body: &str, member: &str| {
        let code = "«val v = h()\np.m = 1\ng(v)|p.m = 1\ng(h())»";
        (
            "A.kt",
            format!(
                "class A(val p: P) {{\nprivate fun h(): Int {{ {body} }}\nfun f() {{ {code} }}\n}}\ndata class P(var m: Int) {{ {member} }}"
            ),
        )
    };
    let csharp = |body: &str, member: &str| {
        let code = "«var v = H(); p.m = 1; G(v);|p.m = 1; G(H());»";
        (
            "A.cs",
            format!(
                "class A {{ readonly P p = Make(); int H() {{ {body} }} void F() {{ {code} }} }} class P {{ public int m; {member} }}"
            ),
        )
    };
    assert_shown(&borrowed(&[
        java(
            "for (X x : p) return 1; return 0;",
            "public Iterator<X> iterator() { m++; return null; }",
        ),
        java("try (p) { return 1; }", "public void close() { m++; }"),
        java(
            "String s = \"\"; s += p; return s.length();",
            "public String toString() { return \"\" + m; }",
        ),
        kotlin("val (m) = p\nreturn m", ""),
        kotlin("return p[0]", "operator fun get(i: Int) = m"),
        kotlin("val z by p\nreturn z", "operator fun getValue(a: Any?, b: Any) = m"),
        csharp("using var q = p; return 1;", "public void Dispose() { m++; }"),
        csharp("return p;", "public static implicit operator int(P x) => x.m;"),
        csharp("return -p;", "public static int operator -(P x) => x.m;"),
    ]));
    assert_folded(&borrowed(&[
        java("int n = 2; n += 3; return -n;", ""),
        kotlin("return -2 * 3", ""),
    ]));
}

#[test]
fn a_method_that_makes_or_changes_something_unseen_is_not_called_twice_for_once() {
    let java = |members: &str| {
        (
            "A.java",
            format!("class A {{ {members} void f() {{ «var v = h(); g(v, v);|g(h(), h());» }} }}"),
        )
    };
    let csharp = |members: &str| {
        (
            "A.cs",
            format!(
                "class A {{ int n, m; {members} void F() {{ «var v = H(); G(v, v);|G(H(), H());» }} }}"
            ),
        )
    };
    assert_shown(&borrowed(&[
        java("volatile int n; private int h() { return n + 1; }"),
        java("private Object h(int... all) { var kept = all; return kept; }"),
        java("private Object h(int... all) { return all; }"),
        java("int n; private Runnable h() { Runnable run = () -> { int m = n; }; return run; }"),
        csharp("int H() { (n, m) = (m + 1, n); return 1; }"),
        csharp("int H() { ref int alias = ref n; alias++; return 1; }"),
        csharp("async Task<int> H() { var x = 1; return x; }"),
        ("A.kt", "var n = 0\nprivate fun h(d: Int = n++): Int { val e = d\nreturn e }\nfun f() { «val v = h()\ng(v, v)|g(h(), h())» }".to_owned()),
    ]));
    assert_folded(&borrowed(&[java("int n; private int h() { int m = n + 1; return m; }")]));
}

#[test]
fn the_library_runs_the_method_that_it_is_given() {
    assert_shown(&[
        (
            "A.java",
            "class A { int n; String make(String s) { n++; return s; }
            int f(Map<String, String> all) { «int m = n;|» all.computeIfAbsent(\"a\", this::make); return «m|n»; } }",
        ),
        (
            "A.kt",
            "var n = 0\nfun test(s: String) = n++ > 0\nprivate fun has(l: List<String>) = l.any(::test)
            fun f(l: List<String>) { «val m = has(l)\nuse(m, m)|use(has(l), has(l))» }",
        ),
    ]);
}

#[test]
fn a_write_through_a_reference_may_reach_any_storage() {
    assert_shown(&[
        (
            "A.cs",
            "static class E { public static void Inc(this ref int v) { v++; } }
            class A { int n; int F() { «var m = n;|» n.Inc(); return «m|n»; } }",
        ),
        (
            "A.cs",
            "class A { int[] a; Span<int> All() => a; void G() { foreach (ref var x in All()) x = 1; }
            int F() { «var m = a[0];|» G(); return «m|a[0]»; } }",
        ),
    ]);
}
