//! Values that go between constructors, declarations and the header of a class.

use unfactor_analysis::Verdict;

use crate::{assert_folded, assert_shown, report_on, warned};

#[test]
fn a_primary_constructor_makes_what_the_written_one_made() {
    assert_folded(&[
        (
            "A.cs",
            "«class A {\nprivate readonly ILog _log;\npublic A(ILog log) {\n_log = log;\n}|class A(ILog log) {\nprivate readonly ILog _log = log;»\npublic void F() { _log.Put(1); }\n}",
        ),
        (
            "A.cs",
            "«class A {\nprivate readonly ILog _log;\npublic A(ILog log) {\n_log = log;\n}|class A(ILog log) {»\npublic void F() { «_log|log».Put(1); }\n}",
        ),
        (
            "A.cs",
            "«class A {\npublic int N { get; }\npublic A(int n) {\nN = n;\n}|class A(int n) {\npublic int N { get; } = n;»\n}",
        ),
        (
            "A.cs",
            "«class A {\nreadonly ILog _log;\nreadonly IDb _db;\nreadonly List<int> _all = new();\npublic A(IDb db, ILog log) {\n_db = db;\n_log = log;\n}|class A(IDb db, ILog log) {\nreadonly ILog _log = log;\nreadonly IDb _db = db;\nreadonly List<int> _all = [];»\nvoid F() { _log.Put(_db, _all); }\n}",
        ),
        (
            "A.cs",
            "«class A {\nreadonly ILog log;\npublic A(ILog log) {\nthis.log = log;\n}|class A(ILog log) {»\nvoid F() { log.Put(1); }\n}",
        ),
        (
            "A.cs",
            "«class A {\nreadonly int _n;\npublic A(int n) {\n_n = n;\n}|class A(int n) {\nreadonly int _n = n;»\npublic A() : this(1) { }\nint F() => _n;\n}",
        ),
    ]);
    assert_shown(&[
        (
            "A.cs",
            "«class A {\nreadonly int _a;\nreadonly int _b;\npublic A(int a, int b) {\n_a = a;\n_b = b;\n}|class A(int a, int b) {\nreadonly int _a = b;\nreadonly int _b = a;»\nint F() => _a - _b;\n}",
        ),
        (
            "A.cs",
            "«class A {\nreadonly int _a;\nreadonly int _b;\npublic A(int a, int b) {\n_a = b;\n_b = a;\n}|class A(int a, int b) {»\nint F() => «_a - _b|a - b»;\n}",
        ),
        (
            "A.cs",
            "«class A {\nreadonly int _n;\npublic A(int n) {\n_n = n + 1;\n}|class A(int n) {»\nint F() => «_n|n»;\n}",
        ),
        (
            "A.cs",
            "«class A {\nreadonly int _n;\npublic A(int n) {\n_n = n;\nLog.Put();\n}|class A(int n) {»\nint F() => «_n|n»;\n}",
        ),
        (
            "A.cs",
            "«class A {\nreadonly ILog _l;\npublic A(ILog l) {\n_l = l ?? throw new E();\n}|class A(ILog l) {\nreadonly ILog _l = l;»\nobject F() => _l;\n}",
        ),
        (
            "A.cs",
            "«class A {\nint _n;\npublic A(int n) {\n_n = n;\n}|class A(int n) {\nint _n = n;»\nvoid G() { _n++; }\nint F() => «_n|n»;\n}",
        ),
        (
            "A.cs",
            "«class A {\npublic int N { get; }\npublic A(int n) {\nN = n;\n}|class A(int n) {\npublic int N { get; }»\n}",
        ),
        (
            "A.cs",
            "«class A {\npublic virtual int N { get; set; }\npublic A(int n) {\nN = n;\n}|class A(int n) {\npublic virtual int N { get; set; } = n;»\n}",
        ),
        (
            "A.cs",
            "«class A {\npublic int N { get; set { Log.Put(); field = value; } }\npublic A(int n) {\nN = n;\n}|class A(int n) {\npublic int N { get; set { Log.Put(); field = value; } } = n;»\n}",
        ),
        (
            "A.cs",
            "«class A {\n[JsonConstructor] public A(int n) {\nN = n;\n}\npublic int N { get; }|class A(int n) {\npublic int N { get; } = n;»\n}",
        ),
        (
            "A.cs",
            "«class A {\npublic A(int n = 1) {\nN = n;\n}\npublic int N { get; }|class A(int n = 2) {\npublic int N { get; } = n;»\n}",
        ),
        (
            "A.cs",
            "«class A {\npublic A(int n) {\nN = n;\n}\npublic long N { get; }|class A(long n) {\npublic long N { get; } = n;»\n}",
        ),
        (
            "A.cs",
            "«class A {\npublic A(int n) {\nN = n;\n}\npublic int N { get; }|record A(int N) {»\n}",
        ),
        (
            "A.cs",
            "«class A {\n[Inject] ILog _log;\npublic A(ILog log) {\n_log = log;\n}|class A(ILog log) {»\nvoid F() { «_log|log».Put(1); }\n}",
        ),
        (
            "A.cs",
            "«class A {\nint _n;\nFunc<int> _f;\npublic A(int n) {\n_n = n;\n_f = () => n;\n}|class A(int n) {\nFunc<int> _f = () => n;»\nvoid F() { «_n|n»++; _f(); }\n}",
        ),
        (
            "A.cs",
            "«class A {\nobject _n;\npublic A(int n) {\n_n = n;\n}|class A(int n) {»\nvoid F() { Log.Put(«_n|n»); }\n}",
        ),
    ]);
}

#[test]
fn a_parent_that_may_see_the_fields_must_find_them_as_before() {
    assert_folded(&[
        (
            "A.cs",
            "«class A : B {\npublic A(ILog log) : base(log) {\n}|class A(ILog log) : B(log) {»\npublic void F() { Put(1); }\n}",
        ),
        (
            "A.cs",
            "class B { int k; public B(int k) { this.k = k; } public virtual void G() {} }\n«class A : B {\nprivate readonly ILog _log;\npublic A(ILog log, int k) : base(k) {\n_log = log;\n}|class A(ILog log, int k) : B(k) {»\npublic override void G() { «_log|log».Put(1); }\n}",
        ),
    ]);
    assert_shown(&[
        (
            "A.cs",
            "class B { public B() { G(); } public virtual void G() {} }\n«class A : B {\nreadonly ILog _log;\npublic A(ILog log) {\n_log = log;\n}|class A(ILog log) : B {»\npublic override void G() { «_log|log»?.Put(1); }\n}",
        ),
        (
            "A.cs",
            "«class A : Form {\nreadonly ILog _log;\npublic A(ILog log) {\n_log = log;\n}|class A(ILog log) : Form {»\npublic override void G() { «_log|log»?.Put(1); }\n}",
        ),
        (
            "A.cs",
            "«class A : B {\nreadonly int _n;\npublic A() {\n_n = Log.Next();\n}|class A : B {\nreadonly int _n = Log.Next();\npublic A() {\n}»\nint F() => _n;\n}",
        ),
        (
            "A.cs",
            "«class A : B {\npublic A(int a, int b) : base(a, b) {\n}|class A(int a, int b) : B(b, a) {\nint k = 1;»\n}",
        ),
    ]);
}

#[test]
fn a_value_may_move_to_its_declaration_if_nothing_can_tell() {
    assert_folded(&[
        (
            "A.kt",
            "«class A {\nval n: Int\nconstructor(n: Int) {\nthis.n = n\n}\n}|class A(val n: Int)»",
        ),
        ("A.kt", "class A(n: Int) {\n«val m: Int\ninit { m = n + 1 }|val m: Int = n + 1»\n}"),
        ("A.kt", "class A(«|val »n: Int) {\n«val n: Int\ninit { this.n = n }|»\n}"),
        (
            "A.java",
            "class A {\nprivate final List<B> l«| = new ArrayList<>()»;\nint n;\nA(int n) {\n«l = new ArrayList<>();|»\nthis.n = n;\n}\n}",
        ),
        (
            "A.java",
            "class A {\nprivate final List<B> l«| = new ArrayList<>()»;\n«A() {\nl = new ArrayList<>();\n}|»\nvoid f() { l.clear(); }\n}",
        ),
        (
            "A.java",
            "class A {\nprivate final List<B> l«| = new ArrayList<>()»;\nint n;\nA(int n) {\n«l = new ArrayList<>();|»\nthis.n = n;\n}\nA() {\n«this.l = new ArrayList<>();|»\nn = 1;\n}\n}",
        ),
    ]);
    assert_shown(&[
        (
            "A.java",
            "class A {\nList<B> l«| = new ArrayList<>()»;\nA(int n) {\n«l = new ArrayList<>();|»\n}\nA() {\n}\n}",
        ),
        (
            "A.java",
            "class A {\nint k«| = Log.next()»;\nA() {\nLog.put();\n«k = Log.next();|»\n}\n}",
        ),
        (
            "A.java",
            "class A {\nint k«| = 1»;\nA() {\nshow();\n«k = 1;|»\n}\nvoid show() { Log.put(k); }\n}",
        ),
        ("A.java", "class A {\nint k«| = 1»;\nA(boolean b) {\n«if (b) k = 1;|»\n}\n}"),
        (
            "A.java",
            "class A {\nint n;\nint k«| = n + 1»;\nA(int n) {\nthis.n = n;\n«k = n + 1;|»\n}\n}",
        ),
        (
            "A.java",
            "class A {\nint n;\nint k«| = this.n + 1»;\nA(int n) {\nthis.n = n;\n«k = this.n + 1;|»\n}\n}",
        ),
        (
            "A.java",
            "class A {\nint k«| = this.m + 1»;\nfinal int m = Log.next();\nA() {\n«k = this.m + 1;|»\n}\n}",
        ),
        ("A.java", "class A {\nstatic int k«| = 1»;\nA() {\n«k = 1;|»\n}\n}"),
        (
            "A.java",
            "class B { int k; } class A extends B {\nint k«| = 1»;\nA() {\n«super.k = 1;|»\n}\n}",
        ),
        ("A.java", "class A {\nint k«| = 1»;\nA(A o) {\n«o.k = 1;|»\n}\n}"),
        ("A.java", "class A {\nint k«| = 1»;\n«private A() {\nk = 1;\n}|»\n}"),
        ("A.java", "class A {\nint k«| = 1»;\n«@Inject A() {\nk = 1;\n}|»\n}"),
        (
            "A.java",
            "class A {\nint k«| = 1»;\nA() {\n«try { k = 1; } catch (E e) { Log.put(); }|»\n}\n}",
        ),
        ("A.kt", "data class A(val a: Int«|, val n: Int») {\n«val n = 1|»\n}"),
        ("A.kt", "class A(«|val »n: Int) {\n«val n: Int\ninit { this.n = n + 1 }|»\n}"),
        (
            "A.kt",
            "class A(n: Int) {\n«val m: Int\ninit { show(); m = n }|val m: Int = n\ninit { show() }»\nfun show() { Log.put(m) } }",
        ),
        ("A.kt", "class A(n: Int) {\n«val m: Long\ninit { m = 1 }|val m = 1»\n}"),
        ("A.kt", "class A(n: Int) {\n«val m: Any\ninit { m = Log.x() }|val m = Log.x()»\n}"),
        (
            "A.kt",
            "class A(n: Int) {\n«val m: Lazy<Int>\ninit { m = lazy { n } }|val m: Lazy<Int> by lazy { n }»\n}",
        ),
        (
            "A.kt",
            "class A(n: Int) {\n«lateinit var m: B\ninit { if (n > 0) m = B() }|var m: B = B()»\n}",
        ),
        ("A.kt", "class A(«|@Inject val »n: B) {\n«@Inject val n: B\ninit { this.n = n }|»\n}"),
    ]);
}

#[test]
fn a_struct_keeps_its_layout() {
    assert_folded(&[(
        "A.cs",
        "«struct A {\npublic int N { get; }\npublic A(int n) {\nN = n;\n}|struct A(int n) {\npublic int N { get; } = n;»\n}",
    )]);
    assert_shown(&[(
        "A.cs",
        "«struct A {\nint _a;\nint _b;\npublic A(int b, int a) {\n_a = a;\n_b = b;\n}|struct A(int b, int a) {»\nint F() => «_a - _b|a - b»;\n}",
    )]);
}

#[test]
fn a_field_starts_at_zero_unless_code_assigns_it_early() {
    assert_folded(&[
        (
            "A.java",
            "class A { B b« = null|»; int n« = 0|»; static boolean ok« = false|»; double d« = 0.0|»; void f() { b = g(n++); } }",
        ),
        (
            "A.java",
            "class A extends Z { int n« = 0|»; @Override void f() { g(n); } void h() { n++; } }",
        ),
        (
            "A.cs",
            "class A : Z { public int N { get; set; }« = 0;|» int? k« = null|»; public override void F() { N++; } }",
        ),
    ]);
    assert_shown(&[
        ("A.java", "class A { Integer n« = 0|»; void f() { g(n); } }"),
        ("A.java", "class A { Object n« = false|»; void f() { g(n); } }"),
        ("A.java", "class A { int n« = 1|»; void f() { g(n); } }"),
        ("A.java", "class A { int n« = 0xF|»; void f() { g(n); } }"),
        ("A.java", "class A { double n« = 0.5|»; void f() { g(n); } }"),
        ("A.java", "class A { int k = bump(); int n« = 0|»; int bump() { return ++n; } }"),
        (
            "A.java",
            "class Z { Z() { init(); } void init() { } } class A extends Z { B b« = null|»; @Override void init() { b = new B(); } }",
        ),
        (
            "A.java",
            "class A extends View { B b« = null|»; @Override void setText(String s) { keep(); } void keep() { b = new B(); } }",
        ),
        ("A.java", "class A { static { n = 1; } static int n« = 0|»; }"),
        ("A.cs", "class A { int? n« = 0|»; void F() { G(n); } }"),
        ("A.kt", "abstract class A { «abstract val n: Int|open val n: Int = 0» }"),
        ("A.kt", "class A { «lateinit var b: B|var b: B? = null» }"),
    ]);
}

#[test]
fn what_a_constructor_hands_back_is_compared_too() {
    assert_folded(&[("A.cs", "class A {\nint k«| = 1»;\nA(out int n) {\n«k = 1;|»\nn = 2;\n}\n}")]);
    assert_shown(&[(
        "A.cs",
        "class A {\nint k«| = 1»;\nA(out int n) {\n«k = 1;|»\nn = «2|3»;\n}\n}",
    )]);
}

#[test]
fn a_pulled_up_constructor_runs_for_the_other_heirs() {
    let members = "{ Log.one(); Log.two(n); } int twice() { return 2 * n + Log.three(); }";
    let text = format!(
        "class A {{ int n; «|A() {members}» }} «class B extends A {{ B() {members} }}|»
         class C extends A {{ }}"
    );
    let found = report_on(&[("A.java", &text)]).refactorings;
    let pulled_up = found.iter().filter(|it| it.type_name == "Pull Up Method");
    let verdicts: Vec<_> = pulled_up.map(|it| it.verdict.unwrap()).collect();
    assert_eq!(verdicts, [Verdict::Unproven, Verdict::Preserving]);
}

#[test]
fn an_initialiser_reads_a_later_field_through_a_cast() {
    let field = "String g = \"3\" + ((A) this).f;";
    assert_shown(&[("A.java", &format!("class A {{ «{field}|» String f = \"2\";\n«|{field}» }}"))]);
}

#[test]
fn a_new_field_does_not_stand_for_what_it_reads_too_early() {
    let later = "class A { «|static readonly int Max = Kilo * 4;» static readonly int Kilo = Read(); int F() => «Kilo * 4|Max»; }";
    crate::assert_shown(&[
        ("A.cs", later),
        (
            "A.cs",
            "class A { «static readonly int Max = Kilo * 4;|» static readonly int Kilo = Read(); int F() => «Max|Kilo * 4»; }",
        ),
        (
            "A.cs",
            "class A { static readonly int Kilo; static A() { Kilo = Read(); } «|static readonly int Max = Kilo * 4;» int F() => «Kilo * 4|Max»; }",
        ),
        (
            "A.cs",
            "class A { static readonly A One = new A(); «|static readonly long Max = 3 * 2;» long n = «3 * 2|Max»; }",
        ),
        (
            "A.java",
            "class A { final int base; «|final int total = twice();» A(int n) { base = n; } private int twice() { return base * 2; } int f() { return «twice()|total»; } }",
        ),
    ]);
    assert_eq!(crate::warned("A.cs", later), ["initialization-order"]);
    crate::assert_folded(&[(
        "A.cs",
        "class A { static readonly int Kilo = Read(); «|static readonly int Max = Kilo * 4;» int F() => «Kilo * 4|Max»; }",
    )]);
}

#[test]
fn a_final_field_still_changes_for_the_methods_that_a_constructor_calls() {
    let with = |code: &str| {
        format!(
            "class A {{ final int n; final int m; A() {{ {code} }} private int twice() {{ return n * 2; }} }}"
        )
    };
    crate::assert_shown(&[
        ("A.java", &with("«n = 3; m = twice();|m = twice(); n = 3;»")),
        (
            "A.kt",
            "class A {\nval n: Int\ninit { «val x = twice()\nn = read()\ng(x)|n = read()\ng(twice())» }\nprivate fun twice() = n * 2\n}",
        ),
        (
            "A.cs",
            "class A { readonly int n; int m; A() { «n = 3; m = Twice;|m = Twice; n = 3;» } int Twice => n * 2; }",
        ),
    ]);
    crate::assert_folded(&[("A.java", &with("n = 3; «m = twice();|int x = twice(); m = x;»"))]);
}

#[test]
fn a_constructor_that_is_pulled_up_runs_before_the_initialisers_that_stay() {
    let classes = |value: &str| {
        format!(
            "abstract class A {{ }}
            «|class S extends A {{ public S() {{ Log.a(); }}
                public String p(Object x) {{ return \"5\"; }} }}»
            class B extends «A|S» {{ «public B() {{ Log.a(); }}|»
                public String f = {value};
                «public String p(Object x) {{ return \"5\"; }}|» }}"
        )
    };
    assert_shown(&[("A.java", &classes("Log.b()"))]);
    assert_folded(&[("A.java", &classes("\"4\""))]);
}

#[test]
fn a_compact_constructor_runs_before_the_fields_are_filled() {
    let with = |code: &str, helper: &str| {
        format!("record A(String name) {{\nA {{\n{code}\n}}\n«|private {helper}»\n}}")
    };
    let check = "if (name.isEmpty()) throw new Empty();";
    let unfilled = with(&format!("«{check}|check();»"), &format!("void check() {{\n{check}\n}}"));
    assert_eq!(warned("A.java", &unfilled), ["missing-parameter"]);
    assert_shown(&[
        ("A.java", &unfilled),
        ("A.java", "record A(int n) { A { Log.put(«n|n()»); } }"),
        ("A.java", "record A(int n) { A { «int old = n; n++; Log.put(old);|n++; Log.put(n);» } }"),
    ]);
    let passed = format!("static void check(String name) {{\n{check}\n}}");
    assert_folded(&[
        ("A.java", &with(&format!("«{check}|check(name);»"), &passed)),
        ("A.java", "record A(int «n|size») { A { «n|size»++; } int f() { return «n|size»; } }"),
    ]);
}

#[test]
fn an_object_that_a_companion_makes_reads_no_later_property_of_it() {
    let with = |properties: &str| {
        format!("class A {{\n val size = «5|SIZE»\n companion object {{\n {properties}\n }}\n}}")
    };
    assert_shown(&[("A.kt", &with("val ONE = A()\n «|val SIZE = 5»"))]);
    assert_folded(&[("A.kt", &with("«|val SIZE = 5»\n val ONE = A()"))]);
}

#[test]
fn a_call_of_the_parent_is_implied_only_at_the_start() {
    let with = |code: &str| format!("class A extends Base {{ A() {{ {code} }} }}");
    assert_shown(&[("A.java", &with("Log.start(); «super();|»"))]);
    assert_folded(&[("A.java", &with("«super();|» Log.start();"))]);
}
