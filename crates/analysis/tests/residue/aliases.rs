//! Types that are declared in one line: aliases and delegates.

use crate::{assert_folded, assert_shown};

#[test]
fn an_alias_follows_its_class_and_its_uses_follow_the_alias() {
    assert_folded(&[
        ("A.kt", "class «Row|Line»(val n: Int)\ntypealias Table = List<«Row|Line»>\n"),
        ("A.kt", "typealias «On|Listener» = (Int) -> Unit\nfun f(on: «On|Listener») = on(1)\n"),
        ("A.kt", "typealias Name = String\nfun f(name: «String|Name») = Log.put(name)\n"),
        (
            "A.kt",
            "class Box<T>(val v: T) { fun «get|take»(): T = v }\ntypealias Count = Box<Int>\n
            fun f(count: Count) = count.«get|take»() + Count(1).«get|take»()\n",
        ),
        ("A.kt", "import java.util.Date as «D|Day»\nfun f(day: «D|Day») = Log.put(day)\n"),
        ("A.cs", "using «I|Ids» = System.Span<int>;\nclass A { void F(«I|Ids» x) { G(x); } }"),
    ]);
}

#[test]
fn two_aliases_are_two_types() {
    let using = |aliases: &str| format!("{aliases}\nfun f(x: «A|B») = Log.put(x)\n");
    assert_shown(&[
        ("A.kt", "typealias Id = «Int|Long»\n"),
        ("A.kt", &using("typealias A = List<Int>\ntypealias B = List<Long>")),
        ("A.kt", &using("typealias A = (Int) -> Unit\ntypealias B = (Long) -> Unit")),
        ("A.kt", &using("typealias A = B\ntypealias B = A")),
        ("A.kt", &using("class A\ntypealias B = A?")),
        ("A.kt", &using("import java.util.Date as A\nimport java.sql.Date as B")),
        ("A.kt", &using("import «shop.A|shop.C as B»")),
    ]);
}

#[test]
fn a_delegate_is_a_type() {
    let class = "class A { «On|Hook»<int> on; void F(«On|Hook»<int> x) { on += x; on(1); } }";
    let declaring = |rest: &str| format!("delegate (int, T) «On|Hook»<T>{rest};\n{class}");
    assert_folded(&[("A.cs", &declaring("(T «x|value») where T : struct"))]);
    assert_shown(&[
        ("A.cs", &declaring("(T x«|, int y = 1»)")),
        ("A.cs", &declaring("(«|in »T x)")),
        ("A.cs", &declaring("(T x) where T : «struct|notnull»")),
    ]);
}
