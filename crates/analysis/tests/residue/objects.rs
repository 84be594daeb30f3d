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
