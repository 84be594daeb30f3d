//! Loops that step through their source by hand.

use crate::{assert_folded, assert_shown, borrowed};

#[test]
fn counting_through_an_array_is_a_for_each_loop() {
    assert_folded(&[
        (
            "A.java",
            "class A { void f(int[] xs) { «for (int i = 0; i < xs.length; i++) { int x = xs[i]; System.out.println(x); }|for (int x : xs) { System.out.println(x); }» } }",
        ),
        (
            "A.java",
            "class A { int f(int[] xs) { int n = 0; «for (int i = 0; i < xs.length; ++i) { if (xs[i] > 0) n += xs[i]; }|for (int x : xs) { if (x > 0) n += x; }» return n; } }",
        ),
        (
            "A.java",
            "class A { final String[] xs = g(); void f() { «for (int i = 0; i < xs.length; i++) { X.y(xs[i]); }|for (String x : xs) { X.y(x); }» } }",
        ),
        (
            "A.java",
            "class A { void f(B b) { «Field[] xs = b.all(); for (int i = 0; i < xs.length; i++) { xs[i].run(); }|for (Field x : b.all()) { x.run(); }» } }",
        ),
        (
            "A.java",
            "class A { void f(int[][] m) { «for (int i = 0; i < m.length; i++) { int[] r = m[i]; for (int j = 0; j < r.length; j++) X.y(r[j]); }|for (int[] r : m) { for (int v : r) X.y(v); }» } }",
        ),
        (
            "A.cs",
            "class A { void F(string[] xs) { «for (var i = 0; i < xs.Length; i++) { X.Y(xs[i]); }|foreach (var x in xs) { X.Y(x); }» } }",
        ),
    ]);
}

#[test]
fn stepping_through_an_iterator_is_a_for_each_loop() {
    assert_folded(&[
        (
            "A.java",
            "import java.util.*; class A { void f(List<String> xs) { «for (Iterator<String> it = xs.iterator(); it.hasNext();) { String x = it.next(); System.out.println(x); }|for (String x : xs) { System.out.println(x); }» } }",
        ),
        (
            "A.java",
            "import java.util.*; class A { void f(B b) { «Iterator<String> it = b.all().iterator(); while (it.hasNext()) { String x = it.next(); if (x == null) continue; X.y(x); }|for (String x : b.all()) { if (x == null) continue; X.y(x); }» } }",
        ),
        (
            "A.java",
            "import java.util.*; class A { void f(List xs) { «Iterator it = xs.iterator(); while (it.hasNext()) { String x = (String) it.next(); X.y(x); }|for (Object o : xs) { String x = (String) o; X.y(x); }» } }",
        ),
        (
            "A.kt",
            "class A { fun f(xs: List<String>) { «val it = xs.iterator(); while (it.hasNext()) { val x = it.next(); g(x) }|for (x in xs) { g(x) }» } }",
        ),
    ]);
}

#[test]
fn a_loop_over_other_elements_is_shown() {
    assert_shown(&[
        (
            "A.java",
            "class A { void f(int[] xs) { «for (int i = 1; i < xs.length; i++) { X.y(xs[i]); }|for (int x : xs) { X.y(x); }» } }",
        ),
        (
            "A.java",
            "class A { void f(int[] xs) { «for (int i = 0; i <= xs.length; i++) { X.y(xs[i]); }|for (int x : xs) { X.y(x); }» } }",
        ),
        (
            "A.java",
            "class A { void f(int[] xs, int[] ys) { «for (int i = 0; i < xs.length; i++) { X.y(ys[i]); }|for (int x : xs) { X.y(x); }» } }",
        ),
        (
            "A.java",
            "class A { void f(int[] xs, int[] ys) { «for (int i = 0; i < xs.length; i++) { X.y(xs[i]); }|for (int x : ys) { X.y(x); }» } }",
        ),
        (
            "A.java",
            "class A { void f(int[] xs) { «for (int i = 0; i < xs.length; i++) { X.y(xs[i]); i++; }|for (int x : xs) { X.y(x); }» } }",
        ),
        (
            "A.java",
            "class A { void f(byte[] xs) { «for (byte i = 0; i < xs.length; i++) { X.y(xs[i]); }|for (byte x : xs) { X.y(x); }» } }",
        ),
        (
            "A.java",
            "import java.util.*; class A { void f(Deque<String> xs) { «Iterator<String> it = xs.descendingIterator(); while (it.hasNext()) { String x = it.next(); X.y(x); }|for (String x : xs) { X.y(x); }» } }",
        ),
    ]);
}

#[test]
fn a_source_that_may_change_during_the_loop_is_shown() {
    assert_shown(&[
        (
            "A.java",
            "class A { void f(int[] xs) { «for (int i = 0; i < xs.length; i++) { X.sort(xs); X.y(xs[i]); }|for (int x : xs) { X.sort(xs); X.y(x); }» } }",
        ),
        (
            "A.java",
            "class A { void f(int[] xs) { «for (int i = 0; i < xs.length; i++) { xs[i] = 1; }|for (int x : xs) { x = 1; }» } }",
        ),
        (
            "A.java",
            "class A { void f(int[] xs) { «for (int i = 0; i < xs.length; i++) { X.y(xs[i]); xs = X.z(); }|for (int x : xs) { X.y(x); xs = X.z(); }» } }",
        ),
        (
            "A.java",
            "class A { int[] xs; void f() { «for (int i = 0; i < xs.length; i++) { X.y(xs[i]); }|for (int x : xs) { X.y(x); }» } }",
        ),
        (
            "A.java",
            "class A { void f(java.util.List<String> xs) { «for (int i = 0; i < xs.size(); i++) { X.y(xs.get(i)); }|for (String x : xs) { X.y(x); }» } }",
        ),
        (
            "A.cs",
            "class A { void F(ref int[] xs) { «for (var i = 0; i < xs.Length; i++) { X.Y(xs[i]); }|foreach (var x in xs) { X.Y(x); }» } }",
        ),
        (
            "A.java",
            "import java.util.*; class A { void f(List<String> xs) { «Iterator<String> it = xs.iterator(); while (it.hasNext()) { String x = it.next(); it.remove(); }|for (String x : xs) { }» } }",
        ),
        (
            "A.java",
            "import java.util.*; class A { void f(List<String> xs) { «Iterator<String> it = xs.iterator(); xs.clear(); while (it.hasNext()) { String x = it.next(); X.y(x); }|xs.clear(); for (String x : xs) { X.y(x); }» } }",
        ),
    ]);
}

#[test]
fn an_element_that_is_fetched_late_is_shown() {
    assert_shown(&[
        (
            "A.cs",
            "class A { void F(string[] xs) { «for (var i = 0; i < xs.Length; i++) { X.Y(() => xs[i]); }|foreach (var x in xs) { X.Y(() => x); }» } }",
        ),
        (
            "A.cs",
            "class A { void F(string[] xs) { «for (var i = 0; i < xs.Length; i++) { string G() => xs[i]; X.Y(G); }|foreach (var x in xs) { string G() => x; X.Y(G); }» } }",
        ),
        (
            "A.cs",
            "class A { void F(int[] xs) { «for (var i = 0; i < xs.Length; i++) { again: X.Y(xs[i]); if (X.Z()) goto again; }|foreach (var x in xs) { again: X.Y(x); if (X.Z()) goto again; }» } }",
        ),
        (
            "A.cs",
            "class A { IEnumerable<int> F(int[] xs) { «for (var i = 0; i < xs.Length; i++) { yield return 0; yield return xs[i]; }|foreach (var x in xs) { yield return 0; yield return x; }» } }",
        ),
    ]);
}

#[test]
fn an_element_that_is_converted_or_copied_is_shown() {
    assert_shown(&[
        (
            "A.java",
            "class A { void f(int[] xs) { «for (int i = 0; i < xs.length; i++) { X.y(xs[i] / 2); }|for (double x : xs) { X.y(x / 2); }» } }",
        ),
        (
            "A.java",
            "class A { void f(char[] xs) { «for (int i = 0; i < xs.length; i++) { X.y(xs[i]); }|for (int x : xs) { X.y(x); }» } }",
        ),
        (
            "A.java",
            "class A { void f(String[] xs) { «for (int i = 0; i < xs.length; i++) { g(xs[i]); }|for (Object x : xs) { g(x); }» } void g(String s) { X.a(); } void g(Object s) { X.b(); } }",
        ),
        (
            "A.cs",
            "struct S { int n; public void Bump() { n++; } } class A { void F(S[] xs) { «for (var i = 0; i < xs.Length; i++) { xs[i].Bump(); }|foreach (var x in xs) { x.Bump(); }» } }",
        ),
        (
            "A.cs",
            "class A { void F(long[] xs) { «for (var i = 0; i < xs.Length; i++) { X.Y(xs[i]); }|foreach (int x in xs) { X.Y(x); }» } }",
        ),
        (
            "A.java",
            "import java.util.*; class A { void f(List<Integer> xs) { «for (Iterator<Integer> it = xs.iterator(); it.hasNext();) { Integer x = it.next(); X.l.remove(x); }|for (int x : xs) { X.l.remove(x); }» } }",
        ),
        (
            "A.java",
            "class A { void f(Integer[] xs) { «for (int i = 0; i < xs.length; i++) { if (xs[i] == X.k) X.y(); }|for (int x : xs) { if (x == X.k) X.y(); }» } }",
        ),
        (
            "A.cs",
            "class A { void F(object[] xs) { «for (var i = 0; i < xs.Length; i++) { X.Y(xs[i].ToString()); }|foreach (string x in xs) { X.Y(x.ToString()); }» } }",
        ),
    ]);
}

#[test]
fn a_flag_that_a_loop_carries_may_hold_the_opposite() {
    let search = |found: &str, test: &str| {
        let body = format!(
            "boolean «found = false|missing = true»; for (int i : s.all()) {{ if (s.fits(i)) «found = true|{found}»; }}
            if («found|{test}») s.done();"
        );
        ("A.java", format!("class A {{ void f(S s) {{ {body} }} }}"))
    };
    let toggle = "class A { void f(S s) { boolean on = «false|true»; while (s.more()) { on = !on; s.put(on); } } }";
    assert_folded(&borrowed(&[
        search("missing = false", "!missing"),
        (
            "A.kt",
            "fun f(s: S) { var «done = false|more = true»; while («!done|more») { s.step(); «done = |more = !»s.ended() } }".into(),
        ),
    ]));
    assert_shown(&borrowed(&[
        search("missing = false", "missing"),
        search("missing = true", "!missing"),
        ("A.java", toggle.into()),
    ]));
}
