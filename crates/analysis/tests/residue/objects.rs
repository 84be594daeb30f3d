//! What operators read of an object, and the copies that variables make of one.

use crate::{assert_folded, assert_shown};

#[test]
fn printing_comparing_and_taking_apart_read_an_object() {
    assert_shown(&[(
        "A.kt",
        "class Box(var x: Int) { operator fun contains(n: Int) = n < x }\nfun f(b: Box) {\n«val has = 1 in b\nb.x = 1\nLog.a(has)|b.x = 1\nLog.a(1 in b)»\n}",
    )]);
    assert_folded(&[
        (
            "A.kt",
            "class A { lateinit var late: String\nval made by lazy { Log.make() }\nfun f(b: Box, c: Box, xs: Array<Int>, n: Int) {\n«val s = \"$n\"\nb.x = 1\nLog.a(s)|b.x = 1\nLog.a(\"$n\")»\n} }\ndata class Box(var x: Int, var y: Int) : Comparable<Box> { override fun compareTo(other: Box) = x - other.x }",
        ),
        (
            "A.kt",
            "class A { lateinit var late: String\nval made by lazy { Log.make() }\nfun f(b: Box, c: Box, xs: Array<Int>, n: Int) {\n«val s = \"$b\"\nLog.a(s)|Log.a(\"$b\")»\n} }\ndata class Box(var x: Int, var y: Int) : Comparable<Box> { override fun compareTo(other: Box) = x - other.x }",
        ),
    ]);
    assert_shown(&[
        (
            "A.kt",
            "class A { lateinit var late: String\nval made by lazy { Log.make() }\nfun f(b: Box, c: Box, xs: Array<Int>, n: Int) {\n«val s = \"$b\"\nb.x = 1\nLog.a(s)|b.x = 1\nLog.a(\"$b\")»\n} }\ndata class Box(var x: Int, var y: Int) : Comparable<Box> { override fun compareTo(other: Box) = x - other.x }",
        ),
        (
            "A.kt",
            "class A { lateinit var late: String\nval made by lazy { Log.make() }\nfun f(b: Box, c: Box, xs: Array<Int>, n: Int) {\n«val s = b == c\nb.x = 1\nLog.a(s)|b.x = 1\nLog.a(b == c)»\n} }\ndata class Box(var x: Int, var y: Int) : Comparable<Box> { override fun compareTo(other: Box) = x - other.x }",
        ),
        (
            "A.kt",
            "class A { lateinit var late: String\nval made by lazy { Log.make() }\nfun f(b: Box, c: Box, xs: Array<Int>, n: Int) {\n«val s = b < c\nb.x = 1\nLog.a(s)|b.x = 1\nLog.a(b < c)»\n} }\ndata class Box(var x: Int, var y: Int) : Comparable<Box> { override fun compareTo(other: Box) = x - other.x }",
        ),
        (
            "A.kt",
            "class A { lateinit var late: String\nval made by lazy { Log.make() }\nfun f(b: Box, c: Box, xs: Array<Int>, n: Int) {\n«val s = listOf(*xs)\nxs[0] = 1\nLog.a(s)|xs[0] = 1\nLog.a(listOf(*xs))»\n} }\ndata class Box(var x: Int, var y: Int) : Comparable<Box> { override fun compareTo(other: Box) = x - other.x }",
        ),
        (
            "A.kt",
            "class A { lateinit var late: String\nval made by lazy { Log.make() }\nfun f(b: Box, c: Box, xs: Array<Int>, n: Int) {\n«val (x, y) = b\nb.x = 1|b.x = 1\nval (x, y) = b»\nLog.a(x, y)\n} }\ndata class Box(var x: Int, var y: Int) : Comparable<Box> { override fun compareTo(other: Box) = x - other.x }",
        ),
        (
            "A.cs",
            "struct Point { public int X; public Point[] None; public Inner In; }\nstruct Inner { public int X; }\nrecord struct Size(int X);\nclass A { void F(Point p, Size s, (int X, int Y) t, List<int> xs) {\n«int[] all = [..xs]; xs.Add(1);|xs.Add(1); int[] all = [..xs];»\nLog.A(all);\n}\n }",
        ),
        (
            "A.java",
            "class A { void f() { var b = Log.b();\n«String s = \"x\" + b; b.add(1); Log.a(s);|b.add(1); Log.a(\"x\" + b);»\n} }",
        ),
    ]);
}

#[test]
fn a_late_or_lazy_property_is_not_read_ahead_of_its_test() {
    assert_folded(&[(
        "A.kt",
        "class A { lateinit var late: String\nval made by lazy { Log.make() }\nfun f(b: Box, c: Box, xs: Array<Int>, n: Int) {\n«if (n > 0) Log.a(b.x)|val z = b.x\nif (n > 0) Log.a(z)»\n} }\ndata class Box(var x: Int, var y: Int) : Comparable<Box> { override fun compareTo(other: Box) = x - other.x }",
    )]);
    assert_shown(&[
        (
            "A.kt",
            "class A { lateinit var late: String\nval made by lazy { Log.make() }\nfun f(b: Box, c: Box, xs: Array<Int>, n: Int) {\n«if (n > 0) Log.a(late)|val z = late\nif (n > 0) Log.a(z)»\n} }\ndata class Box(var x: Int, var y: Int) : Comparable<Box> { override fun compareTo(other: Box) = x - other.x }",
        ),
        (
            "A.kt",
            "class A { lateinit var late: String\nval made by lazy { Log.make() }\nfun f(b: Box, c: Box, xs: Array<Int>, n: Int) {\n«if (n > 0) Log.a(made)|val z = made\nif (n > 0) Log.a(z)»\n} }\ndata class Box(var x: Int, var y: Int) : Comparable<Box> { override fun compareTo(other: Box) = x - other.x }",
        ),
    ]);
}

#[test]
fn a_copy_of_a_struct_parts_from_its_original() {
    assert_folded(&[(
        "A.cs",
        "struct Point { public int X; public Point[] None; public Inner In; }\nstruct Inner { public int X; }\nrecord struct Size(int X);\nclass A { void F(Point p, Size s, (int X, int Y) t, List<int> xs) {\np.X = 1;\n«var q = p; Log.A(q);|Log.A(p);»\n}\n }",
    )]);
    assert_shown(&[
        (
            "A.cs",
            "struct Point { public int X; public Point[] None; public Inner In; }\nstruct Inner { public int X; }\nrecord struct Size(int X);\nclass A { void F(Point p, Size s, (int X, int Y) t, List<int> xs) {\n«var q = p; p.X = 1; Log.A(q);|p.X = 1; Log.A(p);»\n}\n }",
        ),
        (
            "A.cs",
            "struct Point { public int X; public Point[] None; public Inner In; }\nstruct Inner { public int X; }\nrecord struct Size(int X);\nclass A { void F(Point p, Size s, (int X, int Y) t, List<int> xs) {\n«var q = s; q.X = 1;|s.X = 1;»\nLog.A(s);\n}\n }",
        ),
        (
            "A.cs",
            "struct Point { public int X; public Point[] None; public Inner In; }\nstruct Inner { public int X; }\nrecord struct Size(int X);\nclass A { void F(Point p, Size s, (int X, int Y) t, List<int> xs) {\n«p.In.X = 1;|G(p);»\nLog.A(p);\n}\n«|void G(Point p) { p.In.X = 1; }» }",
        ),
        (
            "A.cs",
            "struct Point { public int X; public Point[] None; public Inner In; }\nstruct Inner { public int X; }\nrecord struct Size(int X);\nclass A { void F(Point p, Size s, (int X, int Y) t, List<int> xs) {\n«t.X = 1;|G(t);»\nLog.A(t);\n}\n«|void G((int X, int Y) t) { t.X = 1; }» }",
        ),
    ]);
}

#[test]
fn the_enumerator_of_a_list_is_copied_when_it_is_passed() {
    let extracted = |held_as: &str| {
        format!(
            "class A {{ int F(List<int> all) {{ {held_as} at = all.GetEnumerator();
             «at.MoveNext(); Log.A(1);|Step(at);» return at.Current; }}
             «|void Step({held_as} at) {{ at.MoveNext(); Log.A(1); }}» }}"
        )
    };
    assert_shown(&[("A.cs", &extracted("List<int>.Enumerator"))]);
    assert_folded(&[("A.cs", &extracted("IEnumerator<int>"))]);
}

#[test]
fn the_name_of_a_singleton_is_the_receiver_of_what_it_shares_with_others() {
    let classes = "interface I { fun own(): Int }\n open class S(var n: Int) { fun got() = n }
        fun S.twice() = n * 2\n fun Far.any() = Log.a(this)
        object A : S(1), I { override fun own() = 1 }\n object B : S(2), I { override fun own() = 2 }
        class C { companion object : S(3) }\n";
    let uses = [
        "«A|B».got()",
        "«A|B».n",
        "«A|B».own()",
        "«A|B».twice()",
        "«A|C».got()",
        "«A|B»::got",
        "«Left|Right».any()",
    ];
    let cases = uses.map(|code| ("A.kt", format!("{classes} fun f() = Log.a({code})")));
    assert_shown(&crate::borrowed(&cases));
    assert_folded(&[(
        "A.kt",
        "open class S(val n: Int)\n object «A|B» : S(1) { fun a() = 1\n fun b() = 2 }\n fun f() = «A|B».n",
    )]);
    assert_folded(&[(
        "A.kt",
        "object A { val n = 1\n «fun twice(n: Int) = Log.a(n * 2, n) }|}\n fun A.twice(n: Int) = Log.a(n * 2, n)»
         fun f() = A.twice(3)",
    )]);
}

#[test]
fn a_generic_parent_has_its_static_members_once_for_each_heir() {
    let heirs = |[declared, of_a, of_b]: [&str; 3]| {
        format!(
            "class G{declared} {{ public static int N; }} class A : G{of_a} {{ }} class B : G{of_b} {{ }}
             class C {{ int F() => «A|B».N; }}"
        )
    };
    assert_shown(&[("A.cs", &heirs(["<T>", "<A>", "<B>"]))]);
    assert_folded(&[("A.cs", &heirs([""; 3]))]);
}

#[test]
fn a_parent_from_outside_may_have_a_field_of_the_same_name() {
    assert_shown(&[(
        "A.java",
        "class A extends Far { int n; int f() { return «this|super».n; } }",
    )]);
}

#[test]
fn a_class_with_unseen_members_does_not_have_those_of_another() {
    assert_shown(&[
        (
            "A.java",
            "class K { static final int N = 1; } class L extends Far { } class A { int f() { return «K|L».N; } }",
        ),
        (
            "A.kt",
            "enum class K { DEBUG }\n class L { companion object : Far() }\n fun f() = «K|L».DEBUG",
        ),
    ]);
}

#[test]
fn the_call_of_another_accessor_is_shown_where_it_stands() {
    let holder = |name: &str| {
        format!(
            "class {name} {{ static final {name} ONE = new {name}(); static {name} one() {{ return ONE; }} }}"
        )
    };
    let files = [
        ("Cat.java", &*holder("Cat")),
        ("Dog.java", &holder("Dog")),
        ("A.java", "class A {\n void f() {\n Log.a(«Cat|Dog».one());\n } }"),
    ];
    assert_eq!(crate::shown(&crate::report_on(&files)), [3]);
}

#[test]
fn a_nested_class_is_not_its_namesake_in_another() {
    assert_shown(&[(
        "A.kt",
        "class Cart { class Builder }\n class Till { class Builder() }\n fun f() = Log.a(«Cart|Till».Builder())",
    )]);
}

#[test]
fn an_extension_in_a_class_has_two_objects() {
    let with = |code: &str| format!("class A {{\n val n = next()\n {code}\n}}");
    assert_shown(&[
        ("A.kt", &with("fun Box.f() = put(this«@A|»)")),
        ("A.kt", &with("fun A.f() = put(«this@A.|»n)")),
        ("A.kt", &with("val A.size get() = «this@A.|»n")),
    ]);
    assert_folded(&[
        ("A.kt", &with("fun Box.f() = put(this«@f|», «this@A.|»n)")),
        ("A.kt", &with("fun Box.f() = put(«n + 1|more()»)\n «|private fun more() = n + 1»")),
        ("A.kt", &with("fun Box.f() = «put(n, 1)|fill()»\n «|private fun Box.fill() = put(n, 1)»")),
    ]);
}
