//! Properties that are spelt out in one version, and left to the compiler in the other.

use crate::{assert_folded, assert_shown, borrowed};

#[test]
fn a_property_may_be_declared_by_its_parameter() {
    assert_shown(&[
        ("A.kt", "class A(m: Int, «n: Int) {\nval n = m|val n: Int) {»\nfun f() = n\n}"),
        ("A.kt", "class A(«n: Int) {\nval n = n + 1|val n: Int) {»\nfun f() = n\n}"),
        ("A.kt", "class A(«n: Int) {\n@Json val n = n|@Json val n: Int) {»\nfun f() = n\n}"),
    ]);
    assert_folded(&[(
        "A.kt",
        "class A(«n: Int) {\nprivate val n = n|private val n: Int) {»\nfun f() = n\n}",
    )]);
}

#[test]
fn an_automatic_property_is_its_plain_field() {
    assert_shown(&[
        ("A.cs", "class A {\n«int n = 2;\npublic int N => n;|public int N { get; }»\n}"),
        (
            "A.cs",
            "class A {\n«int n;\npublic int N { get => n; set => n = value + 1; }|public int N { get; set; }»\n}",
        ),
        (
            "A.cs",
            "class A {\n«int n;\npublic int N { get => n; set => n = value; }\npublic int M => n;|public int N { get; set; }\npublic int M { get; }»\n}",
        ),
        (
            "A.cs",
            "class A {\n«int n;\npublic virtual int N => n;|public virtual int N { get; }»\nint F() => «n|N»;\n}",
        ),
        ("A.cs", "class A {\n«volatile int n;\npublic int N => n;|public int N { get; }»\n}"),
        ("A.cs", "class A {\n«static int n;\npublic int N => n;|public int N { get; }»\n}"),
        (
            "A.cs",
            "class A {\n«S s;\npublic S P => s;|public S P { get; }»\nvoid F() { «s|P».Bump(); }\n} struct S { int n; public void Bump() { n++; } }",
        ),
        (
            "A.cs",
            "class A {\n«int a = Log.One();\n|»int b = Log.Two();\npublic int N «=> a;|{ get; } = Log.One();»\n}",
        ),
    ]);
    assert_folded(&[
        (
            "A.cs",
            "class A {\n«int n = 2;\npublic int N { get { return n; } set { n = value; } }|public int N { get; set; } = 2;»\nint F() { N = 3; return «n|N» + 1; }\n}",
        ),
        (
            "A.cs",
            "class A {\n«readonly int n;\npublic int N => n;|public int N { get; }»\nA(int k) { «n|N» = k; }\n}",
        ),
    ]);
}

#[test]
fn a_method_may_become_a_computed_property() {
    assert_shown(&[
        ("A.kt", "class A(val n: Int) {\n«fun total() = n + 1|val total get() = n + 2»\n}"),
        ("A.kt", "class A(var n: Int) {\n«fun total() = n + 1|val total = n + 1»\n}"),
        ("A.kt", "class A(val n: Int) {\n«fun total(): Int = n|val total: Any get() = n»\n}"),
        ("A.kt", "class A(val n: Int) {\n@Bean «fun total() = n|val total get() = n»\n}"),
        ("A.kt", "class A(val n: Int) {\n«suspend fun total() = n|val total get() = n»\n}"),
        ("A.kt", "open class A(val n: Int) {\nopen «fun total() = n|val total get() = n»\n}"),
        ("A.kt", "class A(val n: Int) : B {\noverride «fun total() = n|val total get() = n»\n}"),
        (
            "A.kt",
            "class A(var n: Int) {\n«fun next()|val next get()» = n++\nfun f(a: A) = «a.next()|next»\n}",
        ),
        (
            "A.kt",
            "class A(var n: Int) {\n«fun next()|val next get()» = n++\nfun f() = «next() + next()|next.let { it + it }»\n}",
        ),
        (
            "A.kt",
            "class A(val n: Int) {\n«fun total()|val total get()» = n\nfun f(total: Int) = total«()|»\n}",
        ),
        ("A.cs", "record A(int N) {\npublic int «GetTotal()|Total» => N + 1;\n}"),
        (
            "A.cs",
            "class A {\nint n;\nint «Total()|Total» => n;\nvoid F() { Log.Write(Total«| »); }\n}",
        ),
    ]);
    assert_folded(&[
        (
            "A.kt",
            "class A(val n: Int) {\n«fun total(): Int {\nreturn n + 1\n}|val total: Int\nget() = n + 1»\nfun f(a: A?) = total«()|» + (a?.total«()|» ?: 0)\n}",
        ),
        (
            "A.kt",
            "class A(val n: Int) {\n«val total get()|fun getTotal()» = n + 1\nfun f() = «total|getTotal()»\n}",
        ),
        (
            "A.kt",
            "«fun String.half()|val String.half get()» = take(length / 2)\nfun f(s: String) = s.half«()|»",
        ),
        (
            "A.cs",
            "class A {\nint n;\npublic int «GetTotal() { return n + 1; }|Total => n + 1;»\nint F(A a) => a.«GetTotal()|Total»;\n}",
        ),
        (
            "A.cs",
            "class A {\nstatic string «Home { get { return Env.Read(); } }|GetHome() => Env.Read();»\nstring F() => A.«Home|GetHome()»;\n}",
        ),
    ]);
}

#[test]
fn an_instance_does_not_have_the_properties_of_its_companion() {
    let text = "class A {\n«val n = 1|companion object {\nval n = 1\n}»\nfun f() = n\n}\n#";
    assert_shown(&[("A.kt", &text.replace('#', "val A.n get() = 2\nfun g(a: A) = a.n\n"))]);
    assert_folded(&[("A.kt", &text.replace('#', ""))]);
}

/// A class with the field `_n` in its first version only.
fn with_field(field: &str, members: &str) -> (&'static str, String) {
    ("A.cs", format!("class Foo {{}} class A {{ «private {field};|»\n{members} }}"))
}

#[test]
fn a_field_may_become_the_storage_of_its_property() {
    assert_folded(&borrowed(&[
        with_field(
            "int _n = 1",
            "public int N { get => «_n|field»; set => «_n|field» = X.Check(value); }«| = 1;»",
        ),
        with_field(
            "int _n",
            "public int N { get« => _n|»; set => X.Set(ref «_n|field», value); } void G() { X.Use(«_n|N»); N = 2; }",
        ),
        with_field("Foo? _n", "public Foo N => «_n|field» ??= X.Make();"),
    ]));
    assert_folded(&[(
        "A.kt",
        "class A { «private var _n: Int = 1\nvar n: Int get() = _n|var n: Int = 1»\nset(v) { «_n|field» = check(v) } }",
    )]);
}

#[test]
fn a_use_of_the_field_that_now_runs_an_accessor_is_shown() {
    let checked = "public int N { get« => _n|»; set => «_n|field» = X.Check(value); }";
    assert_shown(&borrowed(&[
        with_field("int _n", &format!("{checked} void G() {{ «_n|N» = 2; }}")),
        with_field("int _n", &format!("{checked} void G(A other) {{ other.«_n|N»++; }}")),
        with_field("int _n", "public int N { get => «_n|field»; set => «_n|N» = X.Check(value); }"),
        with_field(
            "Foo _n",
            "public Foo N => «_n|field» ??= X.Make(); void G() { X.Use(«_n|N»); }",
        ),
    ]));
}

#[test]
fn storage_that_is_not_the_same_is_shown() {
    let checked = "public int N { get« => _n|»; set => «_n|field» = X.Check(value); }";
    assert_shown(&borrowed(&[
        with_field("int _n = 1", checked),
        with_field("static int _n", checked),
        with_field("volatile int _n", checked),
        with_field("int _n", &format!("{checked} {}", checked.replace('N', "M"))),
        with_field(
            "int _n",
            "public int N { get« => _n + 1|»; set => «_n|field» = X.Check(value); }",
        ),
    ]));
}

#[test]
fn a_property_that_encapsulates_a_field_folds_with_the_accessor_that_nothing_uses() {
    let with_setter = |setter: &str| {
        format!(
            "class A {{ «public|private» int n;
               «|public int N {{ get => n; set => {setter}; }}» }}
             class B {{ int F(A a) => a.«n|N»; }}"
        )
    };
    assert_folded(&[("A.cs", &with_setter("n = value"))]);
    assert_shown(&[("A.cs", &with_setter("n = value + 1"))]);
}

#[test]
fn a_field_may_hand_its_name_to_the_property_that_encapsulates_it() {
    let with = |setter: &str| {
        format!(
            "class Tally {{
                «public int Count;|private int _count;
                public int Count {{ get {{ return _count; }} set {{ {setter} }} }}»
                void Add() {{ «Count|_count» = «Count|_count» + 1; }}
            }}
            class Sheet {{ void Reset(Tally tally) {{ tally.Count = 0; }} }}"
        )
    };
    assert_folded(&[("Tally.cs", &with("_count = value;"))]);
    assert_shown(&[("Tally.cs", &with("_count = value + 1;"))]);
}

#[test]
fn a_backing_property_may_become_a_private_setter() {
    let with = |start: &str| {
        format!(
            "class A {{ «private var _count = 0
               val count: Int get() = _count|var count = {start}
               private set»
               fun add() {{ «_count|count»++ }} }}"
        )
    };
    assert_folded(&[("A.kt", &with("0"))]);
    assert_shown(&[
        ("A.kt", &with("1")),
        ("A.kt", &with("0L")),
        ("A.kt", "class A { @Inject var log: Log? = null\n «|private set» }"),
        ("A.cs", "class A { [Inject] public Log Log { get; «|private» set; } }"),
    ]);
}
