//! Values that take their type from their holder, discards and tuples.

use crate::{assert_folded, assert_shown};

#[test]
fn a_default_takes_the_type_of_its_holder() {
    assert_folded(&[
        ("A.cs", "class A { int F() { return «default(int)|default»; } }"),
        (
            "A.cs",
            "class A { void F(CancellationToken c = «default(CancellationToken)|default») { G(c); } }",
        ),
    ]);
    assert_shown(&[
        ("A.cs", "class A { int? F() { return «default(int)|default»; } }"),
        ("A.cs", "class A { object F() { return «default(int)|default»; } }"),
        ("A.cs", "class A { int F() { return «sizeof(int)|default»; } }"),
    ]);
}

#[test]
fn a_discarded_value_is_still_evaluated() {
    assert_folded(&[
        ("A.cs", "class A { void F() { «var r = G();|_ = G();» } }"),
        ("A.cs", "class A { void F() { «G();|_ = G();» } }"),
    ]);
    assert_shown(&[
        ("A.cs", "class A { int _; void F() { «G();|_ = G();» } }"),
        ("A.cs", "class A { void F(string s) { «_ = int.Parse(s);|» G(); } }"),
        ("A.cs", "class A { void F(string s) { «_ = s ?? throw new E();|» G(); } }"),
        ("A.cs", "class A { void F(B b) { «_ = b.Lazy;|» G(); } }"),
        ("A.cs", "class A { void F(B b) { «_ = b.Value.Length;|» G(); } }"),
    ]);
}

#[test]
fn a_tuple_assigns_after_it_has_read() {
    assert_folded(&[
        ("A.cs", "class A { int a, b; void F() { «var t = a; a = b; b = t;|(a, b) = (b, a);» } }"),
        ("A.cs", "class A { int a, b; A(int x, int y) { «a = x; b = y;|(a, b) = (x, y);» } }"),
    ]);
    assert_shown(&[
        ("A.cs", "class A { int a, b; void F() { «a = b; b = a;|(a, b) = (b, a);» } }"),
        ("A.cs", "class A { int a, b; void F() { «(a, b) = (a, b);|(a, b) = (b, a);» } }"),
    ]);
}

#[test]
fn a_bare_list_makes_what_its_holder_declares() {
    assert_folded(&[
        ("A.cs", "class A { List<int> F() { List<int> x = «new List<int>()|[]»; return x; } }"),
        ("A.cs", "class A { List<int> F() { return «new List<int> { 1 }|[1]»; } }"),
        ("A.cs", "class A { List<B> X { get; set; } = «new()|[]»; }"),
        ("A.cs", "class A { IList<B> X { get; set; } = «new List<B>()|[]»; }"),
        ("A.cs", "class A { Dictionary<int, B> x; A() { x = «new Dictionary<int, B>()|[]»; } }"),
        ("A.cs", "class A { List<int> x = «new List<int> { 1, 2 }|[1, 2]»; }"),
        ("A.cs", "class A { int[] x = «new int[] { 1, 2 }|[1, 2]»; }"),
        ("A.cs", "class A { string[] x = «new[] { \"a\" }|[\"a\"]»; }"),
        ("A.cs", "class A { B[] x = «{ a, b }|[a, b]»; }"),
        ("A.java", "class A { int[] x = «new int[] { 1, 2 }|{ 1, 2 }»; }"),
    ]);
    assert_shown(&[
        ("A.kt", "class A { fun f(v: View) { v.remove(«{ g(it) }|::g») }\nfun g(b: B) = h(b) }"),
        ("A.cs", "class A { IEnumerable<int> x = «new List<int> { 1 }|[1]»; }"),
        ("A.cs", "class A { ICollection<int> x = «new HashSet<int> { 1 }|[1]»; }"),
        ("A.cs", "class A { IList<int> x = «new[] { 1 }|[1]»; }"),
        ("A.cs", "class A { HashSet<string> x = «new(Cmp) { \"a\" }|[\"a\"]»; }"),
        ("A.cs", "class A { List<int> x = «new List<int> { 1, 2 }|[2, 1]»; }"),
        ("A.cs", "class A { List<int> x = «new List<int> { Capacity = 2 }|[2]»; }"),
        ("A.cs", "class A { int[] x = «new int[3]|[3]»; }"),
        ("A.cs", "class A { object[] x = «new string[] { \"a\" }|[\"a\"]»; }"),
        ("A.cs", "class A { object[] x = «new[] { \"a\" }|[\"a\"]»; }"),
        ("A.cs", "class A { void F() { «var x = new List<int> { 1 };|int[] x = [1];» G(x); } }"),
        (
            "A.cs",
            "class A { void F() { «List<int> x = new List<int> { 1 };|List<long> x = [1];» G(x); } }",
        ),
        (
            "A.cs",
            "class A { void F() { «List<int> x = new List<int> { 1 }; G(x);|List<long> y = [1]; G(y);» } }",
        ),
    ]);
}

#[test]
fn a_bare_creation_takes_its_type_from_its_place() {
    assert_folded(&[
        ("A.cs", "class A { void F() { «var x = new[] { 1, 2 };|int[] x = [1, 2];» G(x); } }"),
        (
            "A.cs",
            "class B { public string[] I { get; set; } } class A { B F() => new B { I = «new[] { \"a\" }|[\"a\"]» }; }",
        ),
        (
            "A.cs",
            "class B { public int K; } class A { B[] F() => «new[] { new B { K = 1 } }|[new() { K = 1 }]»; }",
        ),
        (
            "A.cs",
            "class B { public B(int k) { Log.Put(k); } } class A { B F() { return «new B(1)|new(1)»; } }",
        ),
        (
            "A.cs",
            "class A { void G(int[] a) { Log.Put(a); } void F() { G(«new int[] { 1 }|[1]»); } }",
        ),
        ("A.cs", "class A { static ReadOnlySpan<byte> T => «new byte[] { 1, 2 }|[1, 2]»; }"),
        ("A.cs", "class A { int[] x = «Array.Empty<int>()|[]»; }"),
        ("A.cs", "class A { List<B> x; A(IEnumerable<B> all) { x = «all.ToList()|[.. all]»; } }"),
    ]);
    assert_shown(&[
        ("A.cs", "class A { void F() { «var x = new[] { 1, 2 };|long[] x = [1, 2];» G(x); } }"),
        (
            "A.cs",
            "class A { void F() { «var x = new[] { 1, 2 }; G(x);|object[] y = [1, 2]; G(y);» } }",
        ),
        (
            "A.cs",
            "class A { void F() { «var x = new[] { a, b }; G(x);|object[] y = [a, b]; G(y);» } }",
        ),
        ("A.cs", "class A { void F() { Log.Put(«new[] { 1 }|[1]»); } }"),
        (
            "A.cs",
            "class B { public List<int> I { get; set; } } class A { B F() => new B { I = «{ 1 }|[1]» }; }",
        ),
        (
            "A.cs",
            "class A { void G(int[] a) { Log.A(); } void G(ReadOnlySpan<int> a) { Log.B(); } void F() { G(«new int[] { 1 }|[1]»); } }",
        ),
        (
            "A.cs",
            "class A { void G(params object[] a) { Log.Put(a); } void F() { G(«new int[] { 1 }|[1]»); } }",
        ),
        ("A.cs", "class A { IList<B> x; A(List<B> all) { x = «all.ToArray()|[.. all]»; } }"),
        ("A.cs", "class A { List<B> x; A(List<B> all) { x = «all|[.. all]»; } }"),
        ("A.cs", "class B { } class C : B { } class A { B F() { return «new C()|new()»; } }"),
        ("A.cs", "class A { object F() { return «new object()|new { }»; } }"),
        ("A.cs", "class A { int[][] x = «new[] { new[] { 1 } }|[[2]]»; }"),
    ]);
}

#[test]
fn an_array_takes_the_type_of_its_elements() {
    assert_folded(&[("A.cs", "class A { string[] x = new« string|»[] { \"a\" }; }")]);
}
