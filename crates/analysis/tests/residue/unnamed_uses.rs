//! Members that are reached by their names, modifiers or places, where no code spells them out.

use crate::{assert_folded, assert_shown};

#[test]
fn operators_and_native_methods_are_bound_by_their_signatures() {
    assert_shown(&[
        ("A.cs", "class A { public static A operator «+|-»(A a, A b) { return Log.Mix(a, b); } }"),
        (
            "A.cs",
            "class A { public static «implicit|explicit» operator int(A a) { return Log.Mix(a); } }",
        ),
        ("A.cs", "class A { «~A|void Close»() { Log.Put(1); Log.End(); } }"),
        ("A.cs", "class A { [DllImport(\"m\")] static extern int «sin|cos»(int a); }"),
        (
            "A.cs",
            "class A { int this[«int row, int column|int column, int row»] { get { return Log.At(row, column); } } }",
        ),
        ("A.kt", "class A { operator fun «plus|minus»(b: A): A { return Log.mix(this, b) } }"),
        ("A.java", "class A { native int «open|start»(int n); }"),
    ]);
    assert_folded(&[
        (
            "A.kt",
            "class A { infix fun «mix|blend»(b: A): A { return Log.mix(this, b) } \nfun f(b: A) = this «mix|blend» b }",
        ),
        ("A.kt", "class A { «|operator »fun plus(b: A): A { return Log.mix(this, b) } }"),
    ]);
}

#[test]
fn the_runtime_finds_its_hooks_by_name() {
    assert_shown(&[
        (
            "A.java",
            "class A implements Serializable { private Object «readResolve|resolve»() { return Log.one(); } }",
        ),
        (
            "A.java",
            "class A implements Serializable { private «static |»final long serialVersionUID = 1L; }",
        ),
        ("A.java", "class A { public «static |»void main(String[] words) { Log.put(); } }"),
        ("A.java", "record A(int size) { public int «size|length»() { return Log.clip(size); } }"),
        ("A.cs", "class A : MonoBehaviour { void «Update|Tick»() { Log.Put(); } }"),
    ]);
    assert_folded(&[
        ("A.java", "class A { private Object «readResolve|resolve»() { return Log.one(); } }"),
        ("A.cs", "class A { void «Update|Tick»() { Log.Put(); } }"),
    ]);
}

#[test]
fn a_string_or_a_delegate_may_hold_the_old_name() {
    assert_shown(&[
        ("A.kt", "class A(map: Map<String, Int>) { val «size|length»: Int by map }"),
        (
            "A.java",
            "class A { void «go|work»() { Log.put(); } Object f() throws Exception { return A.class.getMethod(\"go\"); } }",
        ),
    ]);
    assert_folded(&[
        ("A.kt", "class A { val «size|length»: Int by lazy { Log.next() } }"),
        ("A.java", "class A { void «go|work»() { Log.put(); } void f() { Log.put(\"go\"); } }"),
    ]);
}

#[test]
fn a_framework_looks_at_the_modifiers_of_what_is_annotated() {
    assert_shown(&[
        ("A.java", "class A { @Transactional «public|private» void f() { Log.put(); } }"),
        ("A.java", "class A { @Test «|private »void f() { Log.put(); } }"),
        ("A.kt", "@Service «open |»class A { fun f() { Log.put() } }"),
    ]);
    assert_folded(&[
        ("A.java", "class A { @Test «public |»void f() { Log.put(); } }"),
        ("A.java", "class A { @Deprecated «public|private» void f() { Log.put(); } }"),
    ]);
}

#[test]
fn the_order_of_a_struct_s_fields_is_their_layout() {
    assert_shown(&[("A.cs", "struct A { «int x; long y;|long y; int x;» }")]);
    assert_folded(&[("A.cs", "class A { «int x; long y;|long y; int x;» }")]);
}

#[test]
fn reordered_parameters_strand_what_takes_them_by_place() {
    assert_shown(&[
        ("A.java", "interface A { int f(«int a, int b|int b, int a»); }"),
        ("A.cs", "class A { delegate int F(«int a, int b|int b, int a»); }"),
        (
            "A.java",
            "class A { int f(«int a, int b|int b, int a») { return a - b; } } class B extends A { int f(int a, int b) { return a / b; } }",
        ),
        (
            "A.java",
            "class A { static int f(«int a, int b|int b, int a») { return a - b; } void g() { Log.sort(A::f); } }",
        ),
        (
            "A.cs",
            "class A { static int F(«int a, int b|int b, int a») { return a - b; } void G() { Log.Sort(F); } }",
        ),
        (
            "A.java",
            "class A implements Mixer { public int mix(«int a, int b|int b, int a») { return a - b; } }",
        ),
    ]);
    assert_folded(&[
        ("A.java", "interface A { int f(«int a, long b|long b, int a»); }"),
        (
            "A.java",
            "class A { int f(«int a, int b|int b, int a») { return a - b; } } class B extends A { int f(«int a, int b|int b, int a») { return a / b; } }",
        ),
    ]);
}

#[test]
fn type_parameters_count_by_place_where_they_are_reified() {
    assert_shown(&[
        ("A.cs", "class A { object F<«T, U|U, T»>() { return typeof(T); } }"),
        ("A.cs", "class A { object F<T, U>() { return typeof(«T|U»); } }"),
    ]);
    assert_folded(&[("A.java", "class A<«T, U|U, T»> { T f(U u) { return null; } }")]);
}

#[test]
fn an_annotation_may_publish_the_name_of_what_it_marks() {
    let cases = [
        (
            "A.java",
            "class A { @JsonProperty# int «size|length»; int f() { return «size|length»; } }",
        ),
        ("A.java", "class A { void f(@RequestParam# String «id|key») { Log.put(«id|key»); } }"),
        ("A.kt", "class A { @field:Column# val «size|length»: Int = 0\nfun f() = «size|length» }"),
        ("A.cs", "class A { void F([FromQuery#] string «id|key») { Log.Put(«id|key»); } }"),
    ];
    for (path, text) in cases {
        assert_shown(&[(path, &text.replace('#', ""))]);
        assert_folded(&[(path, &text.replace('#', "(\"n\")"))]);
    }
}

#[test]
fn a_moved_class_leaves_its_resources_and_its_native_code_behind() {
    let moved = |code: &str| format!("package «shop|store»;\nclass A {{\n{code}\n}}");
    for (path, code) in [
        ("A.java", "Object f() { return A.class.getResource(\"#icon.png\"); }"),
        ("A.java", "Object f() { return getClass().getResourceAsStream(\"#icon.png\"); }"),
        ("A.kt", "fun f() = javaClass.getResource(\"#icon.png\")"),
        ("A.kt", "fun f() = A::class.java.getResource(\"#icon.png\")"),
    ] {
        assert_shown(&[(path, &moved(&code.replace('#', "")))]);
        assert_folded(&[(path, &moved(&code.replace('#', "/")))]);
    }
    let loaded = "Object f() { return A.class.getClassLoader().getResource(\"icon.png\"); }";
    assert_folded(&[("A.java", &moved(loaded))]);
    assert_shown(&[("A.java", &moved("native int open();"))]);
}

#[test]
fn a_string_may_hold_the_full_name_of_a_class() {
    let text = "package shop;\nclass «Till|Register» { int sum; int tax; }
        class A { Object f() throws Exception { return Class.forName(\"#.Till\"); } }";
    assert_shown(&[("A.java", &text.replace('#', "shop"))]);
    assert_folded(&[("A.java", &text.replace('#', "farm"))]);
}

#[test]
fn a_collection_initialiser_calls_add() {
    let text = "class A# { public void «Add|Put»(int n) { Log.Put(n); } }";
    assert_shown(&[("A.cs", &text.replace('#', " : IEnumerable"))]);
    assert_folded(&[("A.cs", &text.replace('#', ""))]);
}

#[test]
fn syntax_calls_the_members_of_a_pattern() {
    let patterns = [
        ("public int «Length|Size» => 3;", "public int this[int at] => at;"),
        ("public Q «Slice|Cut»(int from, int n) { return Make(n); }", "public int Count => 3;"),
        ("public bool «MoveNext|Step»() { return Poll(); }", "public int Current => 3;"),
        (
            "public int «GetResult|Wait»() { return Poll(); }",
            "public void OnCompleted(Action go) { }",
        ),
        (
            "public Q «Where|Only»(Func<int, bool> test) { return Make(test); }",
            "public Q Select(Func<int, int> f) => this;",
        ),
    ];
    for (renamed, rest) in patterns {
        assert_shown(&[("A.cs", &format!("class Q {{ {renamed} {rest} }}"))]);
        assert_folded(&[("A.cs", &format!("class Q {{ {renamed} }}"))]);
    }
    assert_shown(&[(
        "A.cs",
        "static class E { public static void «Add|Put»(this List<long> all, string n) { Log(n); } }",
    )]);
}

#[test]
fn a_method_may_leave_the_transaction_of_its_class() {
    let text = "@Transactional class A { int n;\n«%|»\n}\n# class B { int m;\n«|%»\n}"
        .replace('%', "public void save() { Log.open(); Log.put(1); Log.close(); }");
    assert_shown(&[("A.java", &text.replace('#', ""))]);
    assert_shown(&[("A.java", &text.replace('#', "@Transactional(readOnly = true)"))]);
    assert_folded(&[("A.java", &text.replace('#', "@Transactional"))]);
}

#[test]
fn a_test_runs_under_the_fixtures_and_annotations_of_its_class() {
    assert_folded(&[
        (
            "A.java",
            "@Slow class A extends B { int n;\n«@Test void sums() { Log.a(); Log.b(); }|»\n}\nabstract class B {\n«|@Test void sums() { Log.a(); Log.b(); }»\n}",
        ),
        (
            "A.java",
            "class A { @BeforeEach void up() { Log.up(); }\n«@Test void sums() { Log.a(); Log.b(); }|»\n}\nclass B { @BeforeEach void up() { Log.up(); }\n«|@Test void sums() { Log.a(); Log.b(); }»\n}",
        ),
        (
            "A.java",
            "class Base { @BeforeEach void up() { Log.up(); } }\nclass A extends Base {\n«@Test void sums() { Log.a(); Log.b(); }|»\n}\nclass B extends Base {\n«|@Test void sums() { Log.a(); Log.b(); }»\n}",
        ),
    ]);
    assert_shown(&[
        (
            "A.java",
            "class A { @BeforeEach void up() { Log.up(); }\n«@Test void sums() { Log.a(); Log.b(); }|»\n}\nclass B { int m;\n«|@Test void sums() { Log.a(); Log.b(); }»\n}",
        ),
        (
            "A.java",
            "class A { int n;\n«@Test void sums() { Log.a(); Log.b(); }|»\n}\n@Disabled class B { int m;\n«|@Test void sums() { Log.a(); Log.b(); }»\n}",
        ),
    ]);
}

#[test]
fn defaults_are_evaluated_in_their_order() {
    assert_folded(&[(
        "A.kt",
        "fun f(«a: Int = 1, b: Int = Log.y()|b: Int = Log.y(), a: Int = 1») = Log.put(a, b)",
    )]);
    assert_shown(&[(
        "A.kt",
        "fun f(«a: Int = Log.x(), b: Int = Log.y()|b: Int = Log.y(), a: Int = Log.x()») = Log.put(a, b)",
    )]);
}

#[test]
fn a_new_name_may_be_taken_nearer_by() {
    assert_folded(&[
        ("A.kt", "class A(val «n|total»: Int) { fun f(xs: List<Int>) = with(xs) { «n|total» } }"),
        ("A.cs", "class A { int «n|field»;\nint M() { return «n|field»; } }"),
    ]);
    assert_shown(&[
        ("A.kt", "class A(val «n|size»: Int) { fun f(xs: List<Int>) = with(xs) { «n|size» } }"),
        ("A.cs", "class A { int «n|field»;\nint M { get { return «n|field»; } } }"),
        ("A.java", "class A implements Iterator<A> { public void «drop|remove»() { Log.a(); } }"),
    ]);
}

#[test]
fn an_extracted_or_inlined_method_may_have_callers_that_do_not_name_it() {
    assert_folded(&[(
        "A.cs",
        "class A : Controller { public void F() { «Log.A(); Log.B();|Save();» }\n«|void Save() { Log.A(); Log.B(); }»\n}",
    )]);
    assert_shown(&[
        (
            "A.java",
            "class A extends Screen { void f() { «onStop();|Log.a(); Log.b();» }\n«@Override public void onStop() { Log.a(); Log.b(); }|»\n}",
        ),
        (
            "A.java",
            "class A { int n; String f() { return «\"a\" + n|toString()»; }\n«|public String toString() { return \"a\" + n; }»\n}",
        ),
        (
            "A.cs",
            "class A : MonoBehaviour { void F() { «Log.A(); Log.B();|Update();» }\n«|void Update() { Log.A(); Log.B(); }»\n}",
        ),
        (
            "A.cs",
            "class A : Controller { public void F() { «Log.A(); Log.B();|Save();» }\n«|public void Save() { Log.A(); Log.B(); }»\n}",
        ),
        (
            "A.java",
            "class A { B b; void f() { «b.g();|Log.a(); Log.b();» } }\n@Transactional class B { int n;\n«public void g() { Log.a(); Log.b(); }|»\n}",
        ),
    ]);
}

#[test]
fn a_class_may_publish_the_names_or_the_order_of_its_members() {
    assert_folded(&[
        ("A.kt", "@Serializable class A(@SerialName(\"name\") val «name|title»: String)"),
        ("A.kt", "class A(val «name|title»: String)"),
    ]);
    assert_shown(&[
        ("A.kt", "@Serializable class A(val «name|title»: String)"),
        ("A.java", "@Entity class «Order|Purchase» { String name; }"),
        (
            "A.java",
            "interface R extends JpaRepository<A, Long> { A «findByName|findByTitle»(String s); }",
        ),
        ("A.cs", "class A : Controller { public object «Index|Start»() { return View(); } }"),
        (
            "A.java",
            "@AllArgsConstructor class A {\n«String first;\nString last;|String last;\nString first;»\n}",
        ),
    ]);
}

#[test]
fn an_extension_gives_way_to_a_member_of_the_library() {
    assert_folded(&[(
        "A.kt",
        "fun MutableList<Int>.«put|stash»(n: Int) = Log.a(n)\nfun f(xs: MutableList<Int>) = xs.«put|stash»(1)",
    )]);
    assert_shown(&[
        (
            "A.kt",
            "fun MutableList<Int>.«put|add»(n: Int) = Log.a(n)\nfun f(xs: MutableList<Int>) = xs.«put|add»(1)",
        ),
        (
            "A.cs",
            "static class X { public static void Clear(«|this »List<int> xs) { Log.A(xs); }\nstatic void F(List<int> xs) { «Clear(xs)|xs.Clear()»; } }",
        ),
    ]);
}

#[test]
fn a_controller_gets_its_arguments_by_name() {
    assert_folded(&[(
        "A.cs",
        "class A : Controller { object Show(int «id|key») { return Log.A(«id|key»); } }",
    )]);
    assert_shown(&[(
        "A.cs",
        "class A : Controller { public object Show(int «id|key») { return Log.A(«id|key»); } }",
    )]);
}

#[test]
fn a_route_or_an_expression_may_refer_to_a_parameter() {
    assert_folded(&[
        (
            "A.java",
            "class A { @Note(\"finds an id\") Foo f(long «id|key») { return g(«id|key»); } }",
        ),
        (
            "A.java",
            "class A { @Cacheable(key = \"#idle\") Foo f(long «id|key») { return g(«id|key»); } }",
        ),
        (
            "A.java",
            "class A { @GetMapping(\"/{id}\") Foo f(@PathVariable(\"id\") long «id|key») { return g(«id|key»); } }",
        ),
        (
            "A.cs",
            "class A { void F(App app) { app.MapGet(\"/all\", (int «id|key») => G(«id|key»)); } }",
        ),
    ]);
    assert_shown(&[
        (
            "A.java",
            "class A { @Cacheable(key = \"#id\") Foo f(long «id|key») { return g(«id|key»); } }",
        ),
        ("M.kt", "interface M { @Query(\"select where a = :id\") fun f(«id|key»: Long): Foo }"),
        (
            "A.cs",
            "[Route(\"x/{id:int}\")] class A { public Foo F(int «id|key») { return G(«id|key»); } }",
        ),
        (
            "A.cs",
            "class A { void F(App app) { app.MapGet(\"/{id}\", (int «id|key») => G(«id|key»)); } }",
        ),
    ]);
}

#[test]
fn a_build_picks_its_tests_by_the_names_of_their_classes() {
    assert_folded(&[
        ("A.java", "class «TillTest|DrawerTests» { @Test void opens() { check(1); } }"),
        ("A.java", "class «TestData|Samples» { static int one() { return check(1); } }"),
        ("A.java", "abstract class «TillTest|TillChecks» { @Test void opens() { check(1); } }"),
    ]);
    assert_shown(&[
        ("A.java", "class «TillTest|TillChecks» { @Test void opens() { check(1); } }"),
        ("A.kt", "class «TillTest|TillIT» { @Test fun opens() { check(1) } }"),
    ]);
}

#[test]
fn a_test_may_take_its_data_from_its_namesake() {
    assert_shown(&[(
        "A.java",
        "class A { @MethodSource void «adds|sums»(int n) { check(n); } static Object adds() { return all(); } }",
    )]);
}

#[test]
fn a_modifier_may_decide_which_of_two_functions_runs() {
    assert_folded(&[("A.java", "class B { «|private »B() { log(1); } B(int n) { log(2); } }")]);
    assert_shown(&[
        (
            "A.kt",
            "class V { «|operator »fun plus(o: V) = log(1) }\noperator fun V.plus(o: V) = log(2)\nfun f(a: V) = a + a",
        ),
        ("A.kt", "class V { «|infix »fun to(o: V) = log(1) }\nfun f(a: V) = a to a"),
        (
            "A.kt",
            "class V «|private »constructor(n: Int) { companion object { operator fun invoke(n: Int) = log(n) } }",
        ),
        ("A.java", "class B { «|private »B() { log(1); } B(int... xs) { log(2); } }"),
    ]);
}

#[test]
fn a_framework_finds_a_member_by_a_name_that_is_written_or_implied() {
    let rows = "Object[][] «rows|cases»() { return Log.rows(); }";
    assert_shown(&[
        ("A.java", &format!("class A {{ {rows} @Test(dataProvider = \"rows\") void t() {{}} }}")),
        ("A.java", &format!("class A {{ {rows} @MethodSource void rows(int a) {{}} }}")),
        ("A.java", "class A { @FXML void «go|work»() { Log.put(); } }"),
        ("A.cs", "class A { public int X; public bool «ShouldSerializeX|WantsX»() => X > 0; }"),
        ("A.cs", "class A { [RelayCommand] void «Go|Work»() { Log.Put(); } }"),
    ]);
    assert_folded(&[
        ("A.java", &format!("class A {{ {rows} @Test(description = \"rows\") void t() {{}} }}")),
        ("A.java", &format!("class A {{ {rows} @Test void rows(int a) {{}} }}")),
    ]);
}

#[test]
fn a_container_offers_a_component_under_the_name_of_its_class() {
    let renamed = |mark: &str, asked: &str| {
        format!(
            "{mark} class «Till|Desk» {{ void f() {{ Log.put(); }} }}
            class A {{ @Qualifier(\"{asked}\") Object o; }}"
        )
    };
    assert_shown(&[("A.java", &renamed("@Component", "till"))]);
    assert_folded(&[
        ("A.java", &renamed("@Component", "shelf")),
        ("A.java", &renamed("@Component(\"till\")", "till")),
    ]);
}

#[test]
fn a_runner_finds_a_class_of_tests_in_any_package() {
    assert_folded(&[(
        "A.java",
        "@ExtendWith(E.class) «public |»class A { @Test void t() { Log.put(); } }",
    )]);
    assert_shown(&[("A.java", "@Service «public |»class A { void t() { Log.put(); } }")]);
}

#[test]
fn generated_code_goes_over_the_fields_of_its_own_class() {
    let lombok = |mark: &str| {
        format!("class B {{\n«|int n;»\n}}\n{mark} class D extends B {{\n«int n;|»\nint m; }}")
    };
    assert_shown(&[("A.java", &lombok("@Data")), ("A.java", &lombok("@EqualsAndHashCode"))]);
    assert_folded(&[("A.java", &lombok("@Getter"))]);
    let changes = [
        "KIND B {\n«|public int N { get; init; }»\n}\nKIND S : B {\n«public int N { get; init; }|»\n}",
        "KIND B { int a;\n«|public int Twice => a * 2;»\npublic int F() => «a * 2|Twice» + 1; }",
        "KIND B { int a;\n«private|public» int Twice => a * 2; }",
    ];
    for change in changes {
        assert_shown(&[("A.cs", &change.replace("KIND", "record"))]);
        assert_folded(&[("A.cs", &change.replace("KIND", "class"))]);
    }
}

#[test]
fn a_class_hands_what_enters_its_interface_to_the_delegate() {
    let changes = [
        "interface I {\nfun k(): Int\n«|fun n() = Log.of(k())»\n}\n«fun I.n() = Log.of(k())|»
         class D(p: I) : I BY {\noverride fun k() = 2\n}",
        "interface I {\nfun k(): Int\n«|fun n() = Log.of(k())»\n}
         class D(p: I) : I BY {\noverride fun k() = 2\n«fun n() = Log.of(k())|»\n}",
    ];
    for change in changes {
        assert_shown(&[("A.kt", &change.replace("BY", "by p"))]);
        assert_folded(&[("A.kt", &change.replace("BY", ""))]);
    }
}

#[test]
fn containers_and_bindings_find_members_by_name_too() {
    let resource = |given: &str| {
        format!(
            "class A {{ @Resource{given} private Pool «pool|mainPool»; void f() {{ «pool|mainPool».open(); }} }}"
        )
    };
    assert_folded(&[("A.java", &resource("(name = \"db\")"))]);
    assert_shown(&[
        ("A.java", &resource("")),
        (
            "A.cs",
            "class A : Control { static readonly Slot Key = DependencyProperty.Register(\"Count\");
                public int «Count|Total» { get => (int)GetValue(Key); set => SetValue(Key, value); } }",
        ),
    ]);
}
