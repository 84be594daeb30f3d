//! Calls of the standard library that an operator can spell.

use crate::{assert_folded, assert_shown, borrowed};

#[test]
fn an_element_may_be_reached_by_a_call_or_by_brackets() {
    assert_folded(&[
        (
            "A.kt",
            "fun f(m: MutableMap<String, Int>, s: String) {\nLog.put(«m.get(s), s.get(0)|m[s], s[0]»)\n}",
        ),
        (
            "A.kt",
            "fun f(m: MutableMap<String, Int>, s: String) {\n«m.put(s, Log.next())|m[s] = Log.next()»\n}",
        ),
    ]);
    assert_shown(&[
        ("A.kt", "fun f(m: MutableMap<String, Int>, s: String) = run {\n«m.put(s, 1)|m[s] = 1»\n}"),
        ("A.kt", "fun f(task: Task) {\nLog.put(«task.get(1)|task[1]»)\n}"),
        ("A.kt", "fun f(xs: MutableList<Int>) {\n«xs.set(0, 1)|xs[1] = 0»\n}"),
    ]);
}

#[test]
fn in_is_a_call_on_its_right_side() {
    assert_folded(&[
        (
            "A.kt",
            "fun f(m: MutableMap<String, Int>, s: String) {\nif («!m.containsKey(s)|s !in m») Log.a()\n}",
        ),
        (
            "A.kt",
            "fun f() {\n«val y = Log.y()\nif (Log.x() in y)|if (Log.x() in Log.y())» Log.a()\n}",
        ),
    ]);
    assert_shown(&[
        ("A.kt", "fun f(s: String, t: String) {\nif («s.contains(t)|s in t») Log.a()\n}"),
        (
            "A.kt",
            "fun f() {\n«val x = Log.x()\nif (x in Log.y())|if (Log.x() in Log.y())» Log.a()\n}",
        ),
    ]);
}

#[test]
fn strings_are_equal_by_a_call_or_by_the_operator() {
    assert_folded(&[(
        "A.kt",
        "fun f(s: String, t: String) {\nif («s.equals(t)|s == t») Log.a()\n}",
    )]);
    assert_shown(&[
        ("A.kt", "fun f(s: String, t: String) {\nif («s.equals(t, true)|s == t») Log.a()\n}"),
        ("A.kt", "fun f(s: String?, t: String?) {\nif («s?.equals(t) == true|s == t») Log.a()\n}"),
    ]);
}

#[test]
fn a_call_may_test_for_null() {
    assert_folded(&[
        (
            "A.kt",
            "fun f(xs: List<Int>?) {\nif («xs != null && xs.size > 0|!xs.isNullOrEmpty()») Log.a()\n}",
        ),
        (
            "A.cs",
            "class A { int N; A Next; int[] Xs;\nvoid F(string s) {\nif («s != null && s.Length > 0|!string.IsNullOrEmpty(s)») Log.A();\n} }",
        ),
        (
            "A.cs",
            "class A { int N; A Next; int[] Xs;\nvoid F(int? n) {\nif («!n.HasValue|n is null») Log.A();\n} }",
        ),
    ]);
    assert_shown(&[
        (
            "A.kt",
            "fun f(s: String?) {\nif («s != null && s.isEmpty()|s.isNullOrEmpty()») Log.a()\n}",
        ),
        (
            "A.cs",
            "class A { int N; A Next; int[] Xs;\nvoid F(int? n) {\nif («n.HasValue|n == null») Log.A();\n} }",
        ),
    ]);
}

#[test]
fn an_initialiser_is_its_assignments() {
    assert_folded(&[
        (
            "A.cs",
            "class Box { public int N { get; set; } public long M; public List<int> Xs { get; set; } }\nclass A { Box kept;\nvoid F(int n) {\n«var b = new Box();\nb.N = Log.A();\nb.M = n;|var b = new Box { N = Log.A(), M = n };»\nLog.Put(b);\n} }",
        ),
        (
            "A.cs",
            "class Box { public int N { get; set; } public long M; public List<int> Xs { get; set; } }\nclass A { Box kept;\nvoid F(int n) {\n«var o = new Options(n) { Size = 1 };\no.Name = \"x\";\nLog.Put(o);|Log.Put(new Options(n) { Size = 1, Name = \"x\" });»\n} }",
        ),
    ]);
    assert_shown(&[
        (
            "A.cs",
            "class Box { public int N { get; set; } public long M; public List<int> Xs { get; set; } }\nclass A { Box kept;\nvoid F(int n) {\n«var b = new Box();\nb.N = Log.A();\nb.M = Log.B();|var b = new Box { M = Log.B(), N = Log.A() };»\nLog.Put(b);\n} }",
        ),
        (
            "A.cs",
            "class Box { public int N { get; set; } public long M; public List<int> Xs { get; set; } }\nclass A { Box kept;\nvoid F(int n) {\n«var b = new Box();\nb.N = n;|var b = new Box { M = n };»\nLog.Put(b);\n} }",
        ),
        (
            "A.cs",
            "class Box { public int N { get; set; } public long M; public List<int> Xs { get; set; } }\nclass A { Box kept;\nvoid F(int n) {\n«kept = new Box();\nkept.N = Log.A();|kept = new Box { N = Log.A() };»\n} }",
        ),
        (
            "A.cs",
            "class Box { public int N { get; set; } public long M; public List<int> Xs { get; set; } }\nclass A { Box kept;\nvoid F(int n) {\n«using var b = new Box();\nb.N = Log.A();|using var b = new Box { N = Log.A() };»\n} }",
        ),
        (
            "A.cs",
            "class Box { public int N { get; set; } public long M; public List<int> Xs { get; set; } }\nclass A { Box kept;\nvoid F(int n) {\n«var b = new Box();\nb.Xs = [1];|var b = new Box { Xs = { 1 } };»\nLog.Put(b);\n} }",
        ),
        (
            "A.cs",
            "class Box { public int N { get; set; } public long M; public List<int> Xs { get; set; } }\nclass A { Box kept;\nvoid F(int n) {\n«var b = new Box();\nLog.Put(b);\nb.N = n;|var b = new Box { N = n };\nLog.Put(b);»\n} }",
        ),
    ]);
}

#[test]
fn a_function_that_is_a_value_may_be_called_or_invoked() {
    assert_folded(&[
        ("A.cs", "class A { Action<int> h; void F() { «if (h != null) h(1);|h?.Invoke(1);» } }"),
        ("A.cs", "class A { void F(Action<int> h) { «h(1);|h.Invoke(1);» } }"),
        (
            "A.cs",
            "class A { event EventHandler E; void F() { «var h = E; if (h != null) h(this, null);|E?.Invoke(this, null);» } }",
        ),
        ("A.kt", "fun f(h: ((Int) -> Unit)?) { «if (h != null) h(1)|h?.invoke(1)» }"),
        ("A.kt", "class A(val h: (Int) -> Unit) { fun f() { «h(1)|h.invoke(1)» } }"),
    ]);
    assert_shown(&[
        ("A.cs", "class A { Action<int> h, k; void F() { «h(1);|k.Invoke(1);» } }"),
        ("A.cs", "class A { Action<int> h; void F() { «h(1);|h?.Invoke(1);» } }"),
        ("A.cs", "class A { Action<int> h; void F() { «h(1);|h.Invoke(2);» } }"),
        (
            "A.cs",
            "class A { Action<int> h; int G() { h = null; return 1; } void F() { «int n = G(); h(n);|h.Invoke(G());» } }",
        ),
        (
            "A.kt",
            "class A(val h: (Int) -> Unit) { fun h(n: Int) { Log.x(n) }\nfun f() { «h(1)|h.invoke(1)» } }",
        ),
        ("A.kt", "fun f(a: S, h: S.() -> Unit, b: S) { «a.h()|h.invoke(b)» }"),
        ("A.kt", "fun S.f(h: S.() -> Unit, b: S) { «h()|h.invoke(b)» }"),
    ]);
}

#[test]
fn a_foreign_property_is_its_accessors() {
    assert_folded(&[
        ("A.kt", "fun f(a: B) { «a.setName(\"x\")|a.name = \"x\"» }"),
        ("A.kt", "fun f(a: B) = «a.getName()|a.name»"),
        (
            "A.kt",
            "fun f(a: B) { if («a.isOpen()|a.isOpen») «a.getConfig().setOpen(false)|a.config.isOpen = false»; g(a.size) }",
        ),
        ("A.kt", "class A : Fragment() { fun f() = g(«getContext()|context») }"),
    ]);
    assert_shown(&[
        ("A.kt", "fun f(a: B) = «a.getName()|a.title»"),
        ("A.kt", "fun f(a: B, b: B) = «a.getName()|b.name»"),
        ("A.kt", "fun f(a: B) { «a.setName(\"x\")|a.name = \"y\"» }"),
        ("A.kt", "fun f(a: B) { «g(a.getName(), a.getName())|val n = a.name; g(n, n)» }"),
        ("A.kt", "fun f(a: B) { g(«a.getName(), X.size|a.name, Y.size») }"),
        (
            "A.kt",
            "class B(val name: String) { fun getName(n: Int = 0) = Log.x() }\nfun f(a: B) = «a.getName()|a.name»",
        ),
        ("A.kt", "«|import other.name\n»fun f(a: B) = «a.getName()|a.name»"),
    ]);
}

#[test]
fn an_index_or_a_range_may_say_what_a_count_or_a_call_does() {
    let given = |value: &str| {
        (
            "A.cs",
            format!(
                "class A {{ void F(List<int> xs, int[] ys, string s, int n) {{ X.Use({value}); }} }}"
            ),
        )
    };
    assert_folded(&borrowed(&[
        given("xs[«xs.Count - 1|^1»]"),
        given("ys[«ys.Length - 2|^2»] = 1"),
        given("s«.Substring(n + 1)|[(n + 1)..]»"),
        given("s«.Substring(0, n)|[..n]»"),
        given("s«.Substring(n, 2)|[n..(n + 2)]»"),
    ]));
    assert_shown(&borrowed(&[
        given("xs[«ys.Length - 1|^1»]"),
        given("xs[«xs.Count - 1|^2»]"),
        given("s«.Substring(1, n)|[1..n]»"),
        given("s«.Substring(n)|[..n]»"),
    ]));
}
