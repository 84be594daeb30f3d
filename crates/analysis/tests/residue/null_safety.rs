//! Assignments that a null receiver skips.

use crate::{assert_folded, assert_shown};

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
