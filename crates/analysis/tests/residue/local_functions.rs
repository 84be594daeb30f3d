//! Local functions that change their parameters or their place.

use crate::{assert_folded, assert_shown};

#[test]
fn arguments_follow_their_parameters() {
    assert_shown(&[
        (
            "A.cs",
            "class A { void F() {\nUse(G(1, 5));\nint G(«int n, int k|int k, int n») => n * 2 + k;\n} }",
        ),
        (
            "A.cs",
            "class A { void F() {\nUse(G(«One(), Two()|Two(), One()»));\nint G(«int n, int k|int k, int n») => n * 2 + k;\n} }",
        ),
        (
            "A.cs",
            "class A { void F() {\nUse(G(«1, 5|5, 1»));\ndouble G(«int n, int k|int k, double n») => n / 2 + k;\n} }",
        ),
        (
            "A.kt",
            "fun f() {\nfun g(n: Int, «k: Int = 3|by: Int = 2, k: Int = 4»): Int = n * «2|by» + k\nuse(g(1))\n}",
        ),
    ]);
    assert_folded(&[
        (
            "A.cs",
            "class A { void F() {\nUse(G(«1, 5|5, 1»));\nint G(«int n, int k|int k, int n») => n * 2 + k;\n} }",
        ),
        ("A.kt", "fun f() {\nfun g(n: Int«|, by: Int»): Int = n * «2|by»\nuse(g(1«|, 2»))\n}"),
    ]);
}

#[test]
fn a_local_function_may_become_a_member() {
    assert_shown(&[(
        "A.cs",
        "class A { int k; void F(int k) {\nUse(G(1));\n«|}\n»int G(int n) { Log(n); return n * 2 + k; }\n«}\n|»}",
    )]);
    assert_folded(&[(
        "A.cs",
        "class A { int k; void F() {\nUse(G(1));\n«|}\n»int G(int n) { Log(n); return n * 2 + k; }\n«}\n|»}",
    )]);
}

#[test]
fn a_call_runs_the_local_of_its_name() {
    assert_folded(&[
        ("A.kt", "fun f() { val «a|b» = Jobs.next()\n if («a|b» != null) «a|b»(1) }"),
        ("A.kt", "fun f() { for («a|b» in Jobs.all()) «a|b»(1) }"),
        ("A.kt", "fun f() { val «url|link» = Jobs.url()\n url(«url|link») }"),
        ("A.cs", "class A { void F() { var «a|b» = Jobs.Next(); «a|b»(1); Log.Put(«a|b»); } }"),
    ]);
    assert_shown(&[(
        "A.kt",
        "fun f() { val «a|b» = Jobs.one()\n val «b|a» = Jobs.other()\n a(1)\n b(2) }",
    )]);
}

#[test]
fn the_calls_of_a_local_extension_follow_its_rename() {
    let renamed = |called: &str| {
        format!(
            "fun f(far: Far) {{ fun Row.«a|b»(): Int = this.n + 1\n Log.a(far.row?.«a|{called}»()) }}"
        )
    };
    assert_folded(&[("A.kt", &renamed("b"))]);
    assert_shown(&[("A.kt", &renamed("c"))]);
}

#[test]
fn methods_may_become_local_functions_under_other_names() {
    assert_folded(&[(
        "A.cs",
        "class A { Dictionary<string,int> d; public int Get(string n) { «Ensure();|if (d == null) { Set(); }» return d.GetValueOrDefault(n); «} void Ensure() { if (d != null) { return; }|void Set() {» d = new Dictionary<string,int>(); foreach (var a in Add(Xs)) { Check(a); } } IEnumerable<X> Add(IEnumerable<X> a) { return a.Where(m => !d.ContainsKey(m.Name)); } void Check(X a) { d.TryAdd(a.Name, 1); } «|}» }",
    )]);
}

#[test]
fn a_local_function_may_go_along_with_extracted_code() {
    let code = "foreach (var it in all) { Log.Put(Shown(it)); } Log.End();
        static string Shown(object o) { if (o == null) { return Log.None(); } return Log.Text(o); }";
    let text = format!(
        "class A {{ void F(List<object> all) {{ Log.Start(); «{code}|Print(all);» }}
        «|void Print(List<object> all) {{ {code} }}» }}"
    );
    assert_folded(&[("A.cs", &text)]);
}
