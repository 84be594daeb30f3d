//! Edits that change behaviour while every body reads as before, beside like ones that do not.

use crate::{assert_folded, assert_shown};

/// Each is `«before|after»`.
const MATTER: &[(&str, &str)] = &[
    ("A.java", "class A { «static |»{ Log.load(); } }"),
    ("A.java", "class A { «|static »int count; int f() { return count++; } }"),
    ("A.java", "class A { «static |»final Object lock = new Object(); }"),
    ("A.java", "class A { «|static »final long start = System.nanoTime(); }"),
    ("A.java", "class A { public String «toString|label»() { return name; } }"),
    ("A.java", "class A { public int hashCode(«|int seed») { return 3; } }"),
    ("A.java", "class A extends Thread { public void «run|work»() { Log.put(); } }"),
    (
        "A.java",
        "class A { Object f() { return new Screen() { @Override void «onPause|onStop»() { Log.put(); } }; } }",
    ),
    ("A.java", "class A { public static void «main|start»(String[] words) { Log.put(); } }"),
    (
        "A.java",
        "import x.Other; class A { static A of(int n) { return null; } void f() { Log.put(«A|Other».of(1)); } }",
    ),
    ("A.kt", "class A : Screen() { override fun «onPause|onStop»() { Log.put() } }"),
    ("A.kt", "data class Point(«val x: Int, val y: Int|val y: Int, val x: Int»)"),
    ("A.kt", "import «a|b».trimmed\nfun f() = Log.text().trimmed()"),
    ("A.kt", "import a.«Fast|Slow» as Parser\nfun f() = Parser()"),
    ("A.cs", "using Parser = a.«Fast|Slow»;\nclass A { object F() => new Parser(); }"),
    ("A.cs", "class A : Screen { public «override|new» void Run() { Log.Put(); } }"),
    ("A.cs", "class A { void F(ref int result, int spare) { «result|spare» = 3; } }"),
    ("A.cs", "class A { void F() { Apply((ref int v, int w) => { «v|w» = 3; }); } }"),
    (
        "A.cs",
        "class A { «|readonly »S s; void F() { s.Bump(); } } struct S { int n; public void Bump() { n++; } }",
    ),
    (
        "A.cs",
        "class A { void F(S s) { «var t = s; t.Bump();|s.Bump();» Log.Put(s); } } struct S { int n; public void Bump() { n++; } }",
    ),
    ("A.kt", "class A { «tailrec |»fun f(n: Int): Int = if (n == 0) 0 else f(n - 1) }"),
    (
        "A.cs",
        "class A { public S s«;| { get; set; }» void F() { s.Bump(); } } struct S { int n; public void Bump() { n++; } }",
    ),
    (
        "A.java",
        "class A { static void f(Object o) { Log.one(); } «private |»static void f(String o) { Log.two(); } } class B { void g(String s) { A.f(s); } }",
    ),
    ("A.java", "class A { Object f() { return new «Request|Response».Builder(); } }"),
    ("A.kt", "fun f(it: Any) = it is «Detail|Screen.Detail»"),
    ("A.java", "class A { class B { String f() { return «A.this.|»toString(); } } }"),
    ("A.kt", "class A : B() { fun f() = page { put(«this@A|this») } }"),
    ("A.kt", "class A : B() { fun f() = page { «this@A.|»close() } }"),
    ("A.kt", "fun f() = page { row { «this@page|this@row».close() } }"),
    ("A.cs", "class A { async Task F() { «await |»using var it = Log.Open(); Log.Put(it); } }"),
    ("A.java", "class A { <T extends «Number|Comparable<T>»> void f(T t) { Log.put(t); } }"),
    ("A.java", "class A<T« extends Number|»> { void f(T t) { Log.put(t); } }"),
    ("A.kt", "inline fun <«reified |»T> f(x: Any) = x as T"),
    ("A.kt", "fun <«T|E : Any»> f(x: «T|E») = Log.put(x)"),
    ("A.cs", "interface ISource<«out |»T> { T Next(); }"),
    ("A.cs", "class A : Screen { int F() { return «base.|»Width; } }"),
    ("A.kt", "open class B { open val n = 1 }\nopen class A : B() { fun f() = «super.|»n }"),
];

const HARMLESS: &[(&str, &str)] = &[
    ("A.java", "class A { <«T|E» extends Comparable<«T|E»>> void f(«T|E» t) { Log.put(t); } }"),
    ("A.java", "class A extends B { int f() { return «super.|»n; } } class B { int n; }"),
    ("A.cs", "class A : B { int F() { return «base.|»N; } } class B { public int N { get; } }"),
    ("A.java", "class A { «|static »final int most = 3 * 4; int f() { return most; } }"),
    ("A.java", "class A { «|@Override »public String toString() { return name; } }"),
    (
        "A.java",
        "class A extends Thread { @Override public void run() { «go|work»(); } public void «go|work»() { Log.put(); } }",
    ),
    ("A.kt", "class Point(«val x: Int, val y: Int|val y: Int, val x: Int»)"),
    ("A.cs", "class A { «|readonly »int n = Log.Next(); }"),
    (
        "A.cs",
        "class A { void F(ref int result) { «var n = Log.Next(); result = n;|result = Log.Next();» } }",
    ),
    ("A.cs", "using System.IO; class A { object F() { return new «System.IO.|»MemoryStream(); } }"),
    ("A.kt", "class A : B() { fun f() = put(«this@A|this») }"),
];

#[test]
fn a_member_may_start_in_one_branch_and_end_after_all() {
    let text =
        "class A {\n#if NET\n void Start() { }\n void Run(int n)\n#else\n void Main(int n@)\n#endif
        {\n var «a|b» = Log.Get();\n Log.Put(«a|b»);\n }\n}";
    assert_folded(&[("A.cs", &text.replace('@', ""))]);
    assert_shown(&[("A.cs", &text.replace('@', "«|, int m»"))]);
}

#[test]
fn an_edit_that_matters_is_shown() {
    assert_shown(MATTER);
}

#[test]
fn a_harmless_one_folds() {
    assert_folded(HARMLESS);
}

#[test]
fn moved_code_may_use_a_copy_of_its_constant() {
    let moved = |copy: &str| {
        format!(
            "class A {{\nstatic final int GAP = 2;\nint g() {{ return GAP; }}\n«static void f(int n) {{ Log.put(GAP, n); Log.end(); }}\n|»}}\nclass B {{\nstatic final int GAP = {copy};\n«|static void f(int n) {{ Log.put(GAP, n); Log.end(); }}\n»}}"
        )
    };
    assert_folded(&[("A.java", &moved("2"))]);
    assert_shown(&[("A.java", &moved("3"))]);
}

#[test]
fn a_generic_class_has_a_static_field_for_each_type_argument() {
    let text = "class A<T> {\n«@|»\nint n;\n}\nclass B {\n«|@»\nint m;\n}";
    assert_shown(&[("A.cs", &text.replace('@', "public static int Count = 7;"))]);
    assert_folded(&[("A.cs", &text.replace('@', "public const int Count = 7;"))]);
    assert_folded(&[("A.java", &text.replace('@', "public static int count = 7;"))]);
}

#[test]
fn the_properties_of_a_file_are_initialised_in_order() {
    let swapped = |a: &str, b: &str| format!("«{a}|{b}»\n«{b}|{a}»\n");
    assert_shown(&[("A.kt", &swapped("val a = Log.open()", "val b = Log.close()"))]);
    assert_folded(&[("A.kt", &swapped("val a = 1", "val b = 2"))]);
}
