//! C#'s pointers, references and unsigned numbers.

use crate::{assert_folded, assert_shown};

#[test]
fn a_pointer_may_change_the_variable_that_it_leads_to() {
    assert_folded(&[(
        "A.cs",
        "class A { unsafe int F() { int «n|k» = 1; G(&«n|k»); return «n|k»; } }",
    )]);
    assert_shown(&[
        (
            "A.cs",
            "class A { unsafe int F() { int n = 1; int* p = &n; «int c = n; *p = 2; return c;|*p = 2; return n;» } }",
        ),
        ("A.cs", "class A { unsafe int F() { int n = 1; G(&n); return «n|1»; } }"),
        (
            "A.cs",
            "class A { unsafe int F(int n) { «int c = n; G(&n); return c;|G(&n); return n;» } }",
        ),
        (
            "A.cs",
            "class A { unsafe void F() { «int n = 1; G(&n); G(&n);|int n = 1; int m = 1; G(&n); G(&m);» } }",
        ),
        (
            "A.cs",
            "class A { unsafe void F(int n) { «G(&n);|Put(n);» H(n); } «|unsafe void Put(int n) { G(&n); }» }",
        ),
        (
            "A.cs",
            "class A { int F() { int n = 1; var s = new Span<int>(ref n); «int c = n; s[0] = 2; return c;|s[0] = 2; return n;» } }",
        ),
        (
            "A.cs",
            "class A { unsafe int F(byte* p, byte* q) { «int c = *p; *q++ = 1; return c;|*q++ = 1; return *p;» } }",
        ),
        (
            "A.cs",
            "class A { unsafe int F(S* p, S* q) { «int c = p->N; q->N = 1; return c;|q->N = 1; return p->N;» } }",
        ),
        (
            "A.cs",
            "class A { int n; unsafe int F(int* q) { «int c = n; *q = 1; return c;|*q = 1; return n;» } }",
        ),
    ]);
}

#[test]
fn a_write_through_a_reference_counts() {
    assert_shown(&[
        (
            "A.cs",
            "class A { int F() { int n = 1; Unsafe.As<int, byte>(ref n) = 2; return «n|1»; } }",
        ),
        (
            "A.cs",
            "class A { int F() { int n = 1; ref byte r = ref Unsafe.As<int, byte>(ref n); «int c = n; r = 2; return c;|r = 2; return n;» } }",
        ),
        ("A.cs", "class A { int F() { int n = 1; Unsafe.AsRef(in n) = 2; return «n|1»; } }"),
        (
            "A.cs",
            "class A { void F(Span<S> xs) { foreach («ref |»var x in xs) x.Bump(); } } struct S { int n; public void Bump() { n++; } }",
        ),
        (
            "A.cs",
            "class A { int F(Span<int> xs) { int t = 0; foreach (ref int x in xs) { «x = 1;|» t++; } return t; } }",
        ),
    ]);
}

#[test]
fn a_struct_is_copied_wherever_it_comes_from() {
    assert_shown(&[
        (
            "A.cs",
            "class A { void F((int a, int b) t) { «var u = t; u.a = 1; G(t);|t.a = 1; G(t);» } }",
        ),
        (
            "A.cs",
            "class A { unsafe void F(S* p) { «S s = *p; s.N = 1;|p->N = 1;» } } struct S { public int N; }",
        ),
        (
            "A.cs",
            "class A { unsafe void F(S* p) { «S s = *p; s.N = 1;|(*p).N = 1;» } } struct S { public int N; }",
        ),
        (
            "A.cs",
            "struct S { int n; void F() { «var c = this; n = 2; G(c.n);|n = 2; G(this.n);» } }",
        ),
    ]);
}

#[test]
fn a_cast_may_change_the_sign_and_each_width_has_its_own_overflow() {
    assert_folded(&[("A.cs", "class A { long F(ushort a) { return «(uint) |»a; } }")]);
    assert_shown(&[
        ("A.cs", "class A { long F(int a) { «nint c = a; return c * c;|return a * a;» } }"),
        (
            "A.cs",
            "class A { long F(ushort a, sbyte b) { «ulong c = a; return (long) (c << 40);|return (long) (a << 40);» } }",
        ),
        ("A.cs", "class A { long F(int a) { return «(uint) |»a; } }"),
        ("A.cs", "class A { bool F(int a, int n) { return «(uint) a < (uint) n|a < n»; } }"),
        ("A.cs", "class A { double F(long a) { return «(ulong) |»a; } }"),
        ("A.cs", "class A { int F(sbyte a) { return «(byte) |»a; } }"),
        ("A.cs", "class A { int F(short a) { return «(ushort) |»a; } }"),
        ("A.cs", "class A { int F(ushort a) { «a++; return a;|return a + 1;» } }"),
    ]);
}

#[test]
fn an_imported_function_is_found_by_its_name() {
    assert_shown(&[
        (
            "A.cs",
            "class A { [DllImport(\"k\")] static extern int «Open|Begin»(int a); int F() => «Open|Begin»(1); }",
        ),
        (
            "A.cs",
            "class A { [LibraryImport(\"k\")] private static partial int «Open|Begin»(int a); int F() => «Open|Begin»(1); }",
        ),
    ]);
}

#[test]
fn a_range_is_a_value_and_a_slice_of_an_array_a_copy() {
    let sliced = |held_as: &str, code: &str| {
        ("A.cs", format!("class A {{ void F({held_as} s, int n) {{ {code} }} }}"))
    };
    let twice = "«var rest = s[1..]; Log.A(rest, rest);|Log.A(s[1..], s[1..]);»";
    assert_folded(&crate::borrowed(&[
        sliced("string", "«var end = n - 1; |»Log.A(s[..«end|(n - 1)»]);"),
        sliced("string", "Log.A(s[«0|»..n]);"),
        sliced("string", twice),
    ]));
    assert_shown(&crate::borrowed(&[
        sliced("string", "Log.A(s[«..n|n..»]);"),
        sliced("string", "Log.A(s[..«n|^n»]);"),
        sliced("int[]", twice),
    ]));
}
