//! Expressions that look like plain values, and do something or depend on where they stand.

use crate::{assert_folded, assert_shown};

#[test]
fn an_unused_value_may_be_a_check() {
    assert_shown(&[
        ("A.java", "class A { int f(Object o) { «String s = (String) o; |»return 1; } }"),
        ("A.java", "class A { int f(String o) { «Integer.parseInt(o); |»return 1; } }"),
        ("A.java", "class A { int f(String o) { «int n = Integer.parseInt(o); |»return 1; } }"),
        (
            "A.java",
            "class A { boolean f(String o) { try { «Integer.parseInt(o); |»return true; } catch (Exception e) { return false; } } }",
        ),
        ("A.kt", "fun f(o: String?): Int { «val n = o!!\n|»return 1 }"),
        ("A.kt", "fun f(o: String?): Int { «o!!\n|»return 1 }"),
        ("A.kt", "fun f(o: Any): Int { «o as String\n|»return 1 }"),
        ("A.java", "class A { void f(Object o) { «o.getClass(); |»Log.put(); } }"),
    ]);
    assert_folded(&[
        ("A.java", "class A { int f(Item o) { «int n = o.size + 1; |»return 1; } }"),
        (
            "A.java",
            "class A { void f(String o) { «Integer.parseInt(o);|check(o);» Log.put(); } «|private void check(String o) { Integer.parseInt(o); }» }",
        ),
    ]);
}
