//! Values that stay the same while their static types, and with them the results, do not.

use unfactor_analysis::Verdict;

use crate::{assert_folded, assert_shown, borrowed, folds_wholly, verdicts};

#[test]
fn an_anonymous_class_keeps_its_type_arguments() {
    assert_shown(&[(
        "A.java",
        "class A { void f() { Log.read(new TypeToken<List<«String|Integer»>>() {}); } }",
    )]);
    assert_folded(&[(
        "A.java",
        "class A { void f() { Task<String> t = new Task<«String|»>() {}; Log.put(t); } }",
    )]);
}

#[test]
fn a_dynamic_value_chooses_its_callee_at_run_time() {
    let method = |code: &str| format!("class A {{ void F(object o, dynamic d) {{ {code} }} }}");
    assert_shown(&[
        ("A.cs", &method("«dynamic v = o; Log.Put(v);|Log.Put(o);»")),
        ("A.cs", &method("«object v = d; Log.Put(v == o);|Log.Put(d == o);»")),
        ("A.cs", &method("Log.Put(«(object)|»d);")),
    ]);
    assert_folded(&[
        ("A.cs", &method("«dynamic v = d; Log.Put(v);|Log.Put(d);»")),
        ("A.cs", &method("«var v = d.Name; Log.Put(v);|Log.Put(d.Name);»")),
    ]);
}

#[test]
fn a_default_value_is_its_types() {
    let method = |code: &str| format!("class A {{ void G(int? n) {{ }} void F() {{ {code} }} }}");
    assert_folded(&[
        (
            "A.cs",
            &method(
                "«var v = default(Box); Log.Open(); Log.Put(v);|Log.Open(); Log.Put(default(Box));»",
            ),
        ),
        ("A.cs", &method("«int? v = default; Log.Open(); G(v);|Log.Open(); G(default);»")),
    ]);
    assert_shown(&[
        ("A.cs", &method("Log.Put(default(«int|long»));")),
        ("A.cs", &method("Log.Put(Log.Up ? default(«Box|Bag») : default(«Bag|Box»));")),
        ("A.cs", &method("Log.Put(«default|sizeof»(int));")),
        ("A.cs", &method("«int v = default; G(v);|G(default);»")),
        ("A.cs", &method("«int v = default; Log.Put(v);|Log.Put(default);»")),
    ]);
}

#[test]
fn a_lambda_s_result_or_a_ref_may_choose_an_overload() {
    assert_folded(&[
        (
            "A.cs",
            "class A { int n; void Go() { }\nvoid F(List<int> xs) {\nTask.Run(«() => Go()|() => { Go(); }»);\n} }",
        ),
        (
            "A.cs",
            "class A { int n; void Go() { }\nvoid F(List<int> xs) {\nTask.Run(«() => Log.Work()|() => { return Log.Work(); }»);\n} }",
        ),
        (
            "A.cs",
            "class A { int n; void Go() { }\nvoid F(List<int> xs) {\nxs.ForEach(«x => Log.Put(x)|x => { Log.Put(x); }»);\n} }",
        ),
    ]);
    assert_shown(&[
        (
            "A.cs",
            "class A { int n; void Go() { }\nvoid F(List<int> xs) {\nTask.Run(«() => Log.Work()|() => { Log.Work(); }»);\n} }",
        ),
        ("A.cs", "class A { int n; void Go() { }\nvoid F(List<int> xs) {\nLog.Put(«ref |»n);\n} }"),
        (
            "A.java",
            "class A { void f() {\npool.submit(«() -> Log.work()|() -> { Log.work(); }»);\n} }",
        ),
    ]);
}

#[test]
fn a_lambda_in_a_variable_is_not_translated() {
    assert_folded(&[(
        "A.cs",
        "class A { object F(List<int> all) {\n«return all.Where(x => x > 1);|Func<int, bool> p = x => x > 1;\nreturn all.Where(p);»\n} }",
    )]);
    assert_shown(&[
        (
            "A.cs",
            "class A { object F(IQueryable<int> all) {\n«return all.Where(x => x > 1);|Func<int, bool> p = x => x > 1;\nreturn all.Where(p);»\n} }",
        ),
        (
            "A.cs",
            "class A { object F() {\n«return Log.All().Where(x => x > 1);|Func<int, bool> p = x => x > 1;\nreturn Log.All().Where(p);»\n} }",
        ),
    ]);
}

#[test]
fn a_narrowed_or_widened_variable_chooses_another_overload() {
    assert_shown(&[
        (
            "A.kt",
            "fun f(p: Any) { if (p is String) «put(p)|g(p)» }\n«|fun g(p: Any) { put(p) }»\nfun put(s: String) = 1\nfun put(s: Any) = 2",
        ),
        (
            "A.cs",
            "class A { void F(string s, string t) { «Log.A(s == t);|Log.A(Same(s, t));» }\n«|bool Same(object a, object b) { return a == b; }» }",
        ),
    ]);
}

#[test]
fn a_type_tells_one_value_from_many() {
    assert_shown(&[
        (
            "A.java",
            "class A { void g(Object... xs) { log(xs); } void f(String[] a) { «Object x = a; g(x);|g(a);» } }",
        ),
        (
            "A.kt",
            "fun f(xs: List<Any>, x: List<Int>): Any { «val y: Any = x; return xs + y|return xs + x» }",
        ),
    ]);
    assert_folded(&[
        (
            "A.java",
            "class A { void g(Object... xs) { log(xs); } void f(String[] a) { «Object[] x = a; g(x);|g(a);» } }",
        ),
        (
            "A.kt",
            "fun f(xs: List<Any>, x: List<Int>): Any { «val y: Collection<Int> = x; return xs + y|return xs + x» }",
        ),
    ]);
}

#[test]
fn a_read_only_method_changes_a_copy_of_its_struct() {
    assert_shown(&[(
        "S.cs",
        "struct S { int n; void Bump() { n++; } public «|readonly »int F() { Bump(); return n; } }",
    )]);
    assert_folded(&[(
        "S.cs",
        "struct S { int n; int Twice() { return 2 * n; } public «|readonly »int F() { return Twice(); } }",
    )]);
}

#[test]
fn an_interpolated_string_keeps_its_parts_only_where_it_is_written() {
    let extracted = |members: &str, call: &str| {
        format!(
            "class A {{ {members} void F(int id) {{
                «{call}($\"at {{id}}\");|var text = $\"at {{id}}\"; {call}(text);» }} }}"
        )
    };
    assert_shown(&[
        ("A.cs", &extracted("", "Db.ExecuteSqlCommand")),
        ("A.cs", &extracted("void G(FormattableString s) {} void G(object s) {}", "G")),
    ]);
    assert_folded(&[("A.cs", &extracted("void G(string s) {}", "G"))]);
}

#[test]
fn a_call_in_an_anonymous_class_has_the_type_of_its_own_overload() {
    let with_call = |call: &str| {
        let text = format!(
            "class A {{ Object f() {{ return new Object() {{ long g(int x) {{ return 1; }} int g(String x) {{ return 2; }}
             long h() {{ «long v = {call}; return v|return {call}» * 2000000000; }} }}; }} }}"
        );
        ("A.java", text)
    };
    assert_shown(&borrowed(&["g(\"\")", "this.g(\"\")"].map(with_call)));
    assert_folded(&borrowed(&["g(1)", "this.g(1)"].map(with_call)));
}

#[test]
fn each_type_that_a_body_declares_is_compared() {
    let csharp = |code: &str| ("A.cs", format!("class A {{ void F(Far far) {{ {code} }} }}"));
    let java = |members: &str| {
        (
            "A.java",
            format!("class A {{ void f(Far far) {{ far.walk(new Walker() {{ {members} }}); }} }}"),
        )
    };
    assert_shown(&crate::borrowed(&[
        csharp("foreach («Cat|Dog» it in far.A) Log.A(it); foreach (Cat it in far.B) Log.A(it);"),
        csharp("Log.A(«int|long» (int n) => n);"),
        java("public void visit(«Cat|Dog» it) { Log.a(it); }"),
        java("«int|long» n = 1; public void visit(Cat it) { Log.a(it); }"),
    ]));
}

#[test]
fn a_type_that_differs_only_for_the_compiler_is_another_type() {
    assert_shown(&[
        ("A.java", "class A<K, V> { Map<«K, V|V, K»> f() { return g(); } }"),
        ("A.java", "class A { <K, V> void f(«K|V» a, V b, K c) { g(a, b, c); } }"),
        ("A.java", "class A { List<«@NonNull|@Nullable» String> f() { return g(); } }"),
        ("A.java", "class A { Map<«@Nullable K, V|K, @Nullable V»> f() { return g(); } }"),
        ("A.kt", "fun f(all: «List|MutableList»<Int>) { var more = all; more += 1; g(more) }"),
    ]);
    assert_folded(&[
        ("A.java", "class A<«K|T», V> { Map<«K|T», @Nullable V> f() { return g(); } }"),
        ("A.kt", "fun f(all: «kotlin.collections.|»MutableList<Int>) = g(all)"),
    ]);
}

#[test]
fn a_lambda_whose_result_the_library_hands_on_keeps_it() {
    let wrapped = |call: &str| {
        (
            "A.kt",
            format!("fun f() = {call} {{ «compute()|g()» }}\n«|private fun g() {{ compute() }}»"),
        )
    };
    assert_shown(&crate::borrowed(
        &["withContext(IO)", "file.use", "synchronized(lock)"].map(wrapped),
    ));
}

#[test]
fn a_more_general_type_is_shown_where_it_chooses_other_code() {
    let held_as = |types: &str, general: &str, code: &str| {
        let [own, other] = ["c", "g"].map(|name| code.replace('$', name));
        (
            "A.cs",
            format!("{types} class A {{ void F(C c) {{ «{own};|{general} g = c; {other};» }} }}"),
        )
    };
    let explicit = "class C : IDisposable { public void Dispose() => X(); void IDisposable.Dispose() => Y(); }";
    assert_shown(&crate::borrowed(&[
        held_as(explicit, "IDisposable", "$.Dispose()"),
        (
            "A.cs",
            format!("{explicit} class A {{ void F(C c) {{ «c|((IDisposable)c)».Dispose(); }} }}"),
        ),
        held_as("class C { public bool Equals(C other) => true; }", "object", "Use($.Equals(c))"),
        held_as(
            "class B { public int this[int i] => 1; } class C : B { public new int this[int i] => 2; }",
            "B",
            "Use($[0])",
        ),
    ]));
    assert_shown(&[
        ("A.cs", "class A { void F(List<int> l) { «l|IEnumerable<int> e = l; e».Reverse(); } }"),
        (
            "A.kt",
            "fun f(s: Set<Int>): Int { «return (s|val c: Collection<Int> = s\nreturn (c» + 1).size }",
        ),
        (
            "A.kt",
            "open class B\nclass C : B()\nval B.n get() = 1\nval C.n get() = 2
            fun f(c: C): Int { «return c|val b: B = c\nreturn b».n }",
        ),
    ]);
    assert_folded(&[(
        "A.cs",
        "class A { void F(List<int> l) { «|IEnumerable<int> e = l;» foreach (var n in «l|e») Use(n); } }",
    )]);
}

#[test]
fn an_extracted_getter_may_give_its_value_as_a_more_general_type() {
    let hiding =
        "class B { public int this[int i] => 1; } class C : B { public new int this[int i] => 2; }";
    let indexed = |getter: &str, user: &str| {
        (
            "A.cs",
            format!("{hiding} class A {{ C c; int F() {{ return «c|{user}»[0]; }} «|{getter}» }}"),
        )
    };
    let general = [indexed("B Got() { return c; }", "Got()"), indexed("B Got => c;", "Got")];
    assert_shown(&crate::borrowed(&general));
    // That other code runs is not shown either.
    crate::assert_quiet(&crate::borrowed(&general));
    assert_folded(&crate::borrowed(&[indexed("C Got() { return c; }", "Got()")]));
    crate::assert_caught(
        "type-change",
        &[
            (
                "A.cs",
                "class A { string s; bool F(string t) { return «s|Got|Got» == t; } «|string Got => s;|object Got => s;» }",
            ),
            (
                "A.cs",
                "class A { bool F(string t) { «|string s = t.Trim();|object s = t.Trim();» return «t.Trim()|s|s» == t; } }",
            ),
        ],
    );
}

#[test]
fn a_variable_that_converts_its_value_is_shown() {
    assert_shown(&[
        ("A.cs", "class A { object F(int i) { «BigInteger n = i; return n * n|return i * i»; } }"),
        (
            "A.cs",
            "class A { string F(DateTime d) { «DateTimeOffset o = d; return o|return d».ToString(); } }",
        ),
        ("A.cs", "class A { void F(int[] a) { «Span<int> s = a; s|a»[1..][0] = 1; } }"),
        (
            "A.cs",
            "class A { «|float Len(Vector2 w) => w.magnitude;» float F(Vector3 v) => «v.magnitude|Len(v)»; }",
        ),
        (
            "A.java",
            "class A { void f(List<Integer> l) { «Collection<Integer> c = l; c|l».remove(1); } }",
        ),
    ]);
    assert_folded(&[
        (
            "A.cs",
            "class A { «|float Len(Vector2 w) => w.magnitude;» float F(Vector2 v) => «v.magnitude|Len(v)»; }",
        ),
        (
            "A.java",
            "class A { void f(ArrayList<Integer> l) { «List<Integer> c = l; c|l».remove(1); } }",
        ),
    ]);
}

#[test]
fn a_sum_may_be_null_and_strings_may_be_compared_as_objects() {
    assert_shown(&[
        ("A.cs", "class A { void F(int? x, int a) { if («!(x + a <= 0)|x + a > 0») Go(); } }"),
        (
            "A.cs",
            "class A { bool F(string s, string t) { if (t == s) Go(); return «(object)t|t» == s; } }",
        ),
    ]);
    assert_folded(&[(
        "A.cs",
        "class A { void F(int x, int a) { if («!(x + a <= 0)|x + a > 0») Go(); } }",
    )]);
}

#[test]
fn an_overload_that_takes_a_type_variable_may_be_the_narrower() {
    let csharp = |class: &str, method: &str, held: &str| {
        let rivals = format!("public int P{method}(T x) => 2; public int P(object x) => 3;");
        let user = format!("class U {{ int F(A{held} a) => a.P(«(object) |»\"s\"); }}");
        folds_wholly("A.cs", &format!("class A{class} {{ {rivals} }}\n{user}"))
    };
    assert!(!csharp("<T>", "", "<string>"));
    assert!(!csharp("", "<T>", ""));
    let java =
        "class A<T extends CharSequence> { int p(T x) { return 2; } int p(Object x) { return 3; } }
        class U { int f(A<String> a) { return a.p(«(Object) |»\"s\"); } }";
    assert!(!folds_wholly("A.java", java));
}

#[test]
fn an_argument_s_class_counts_where_the_source_does_not_say_which_overload_it_chooses() {
    let held_as = |class: &str| {
        let text = format!(
            "class X {{ }} class Y : X {{ }} class Z : Y {{ }}
             class A<T> {{ public int P(T x) => 2; public int P(X x) => 3; }}
             class U {{ int F(A<Z> a, Z z) {{ «{class} held = z;|» return a.P(«held|z»); }} }}"
        );
        folds_wholly("A.cs", &text)
    };
    assert!(held_as("Z") && !held_as("Y"));
}

#[test]
fn a_hint_at_null_chooses_no_overload() {
    assert_folded(&[(
        "A.cs",
        "class A { void Put(string? s) { X.One(); } void Put(Rope r) { X.Two(); }
         void F(string? s) { «Put(s); X.Done();|Last(s);» } «|void Last(string s) { Put(s); X.Done(); }» }",
    )]);
}

#[test]
fn a_default_is_the_same_with_a_hint_at_null_and_not_for_a_struct() {
    let reset = |kind: &str| {
        format!("{kind} K {{}} class A {{ void F(out K? c) {{ c = default«(K)|»; }} }}")
    };
    assert_folded(&[("A.cs", &reset("class"))]);
    assert_shown(&[("A.cs", &reset("struct"))]);
}

#[test]
fn a_built_in_class_may_qualify_a_member_by_its_keyword() {
    let parse = |others: &str, class: &str| {
        ("A.cs", format!("class A {{ {others} object F(string s) => {class}.Parse(s); }}"))
    };
    assert_folded(&borrowed(&[parse("", "«Int32|int»"), parse("", "«System.Single|float»")]));
    assert_shown(&borrowed(&[
        parse("", "«Int32|long»"),
        parse("static Format Int32;", "«Int32|int»"),
        parse("class Single { public static int Parse(string s) => 1; }", "«Single|float»"),
    ]));
}

#[test]
fn the_type_of_a_part_or_of_a_lambda_s_result_does_something() {
    let java = "record R(Object a) {}
        class A { void f(Object o) { if (o instanceof R(«String|var» a)) h(a); } }";
    assert_shown(&[
        ("A.java", java),
        ("A.cs", "class A { void F() { («double|var» a, var b) = (1, 2); H(a / b); } }"),
        ("A.cs", "class A { void F() { var f = «double|» (int y) => y; H(f(1) / 2); } }"),
    ]);
    assert_folded(&[("A.cs", "class A { void F() { («Cat|var» a, var b) = G(); H(a, b); } }")]);
}

#[test]
fn a_raw_type_token_is_another_token() {
    let token = |arguments: &str| {
        format!("class A {{ Object f() {{ return read(new TypeReference{arguments}() {{ }}); }} }}")
    };
    assert_shown(&[("A.java", &token("«<Foo>|»")), ("A.java", &token("«|<Foo>»"))]);
}

#[test]
fn an_element_in_parentheses_is_no_cast() {
    let text = "class A { int? F(int[] a, int b) => «(a?[0]) - b|a?[0] - b»; }";
    assert_folded(&[("A.cs", text)]);
}

#[test]
fn an_anonymous_object_shows_its_own_members_unless_it_is_given_a_type() {
    let with = |member: &str, used: &str| {
        format!(
            "class A {{ int n = 1; int k(Object x) {{ return 1; }}
                int f() {{ «A|var» v = new A() {{ {member} }}; return v.{used}; }} }}"
        )
    };
    assert_shown(&[
        ("A.java", &with("int k(A x) { return 2; }", "k(this)")),
        ("A.java", &with("int n = 2;", "n")),
        (
            "A.kt",
            "open class A { fun k(x: Any) = 1
                fun f(): Int { val v«: A|» = object : A() { fun k(x: A) = 2 }; return v.k(this) } }",
        ),
    ]);
    assert_folded(&[
        ("A.java", &with("int k(Object x) { return 2; }", "k(this)")),
        ("A.java", &with("int m = 2;", "n")),
    ]);
}

#[test]
fn a_class_may_convert_what_it_is_given() {
    let with = |code: &str| {
        format!(
            "class Key {{ public static implicit operator Key(string text) => new Key(); }}
            class A {{ {code} }}"
        )
    };
    for code in [
        "void F(string s) { «Key k = s; X.Use(k);|X.Use(s);» }",
        "object F(string s) => «G(s)|s»; «Key G(string s) => s;|»",
    ] {
        assert_shown(&[("A.cs", &with(code))]);
    }
    for code in [
        "Key F(string s) { «Key k = s; return k;|return s;» }",
        "Key F(string s) => «G(s)|s»; «Key G(string s) => s;|»",
        "void F(Key s) { «Key k = s; X.Use(k);|X.Use(s);» }",
    ] {
        assert_folded(&[("A.cs", &with(code))]);
    }
}

#[test]
fn a_type_that_inference_hands_on_may_choose_other_code() {
    let java =
        "class Base { int n; } class Heir extends Base { int n; } class Plain extends Base {}
        class A { int t(Base b) { return 1; } int t(Heir h) { return 2; }
            Object f(@ h) { «Base v = h;|» return #; } }";
    let csharp =
        "class Base { public int N() => 1; } class Heir : Base { public new int N() => 2; }
        class Plain : Base {} class A { object F(@ h) { «Base v = h;|» return #; } }";
    let kotlin = "open class Base\n class Heir : Base()\n class Plain : Base()
        fun Base.n() = 1\n fun Heir.n() = 2\n fun f(h: @): Any { «val v: Base = h;|» return # }";
    for (path, text, code) in [
        ("A.java", java, "t(java.util.Objects.requireNonNull(«v|h»))"),
        ("A.java", java, "java.util.Optional.of(«v|h»).map(it -> it.n)"),
        ("A.cs", csharp, "(«v|h», 1).Item1.N()"),
        ("A.cs", csharp, "X.Run(() => «v|h»).N()"),
        ("A.kt", kotlin, "lazy { «v|h» }.value.n()"),
    ] {
        let of = |class: &str| text.replace('@', class).replace('#', code);
        assert_shown(&[(path, &of("Heir"))]);
        assert_folded(&[(path, &of("Plain"))]);
    }
}

#[test]
fn a_type_may_choose_among_the_overloads_of_an_operator() {
    let text = "class Base {} class Heir : Base {}
        class Table { public int this[Base b] => 1; public int this[Heir h] => 2; }
        class A { int F(Table t, Heir h) { «Base v = h; return t[v];|return t[h];» } }";
    assert_shown(&[("A.cs", text)]);
}

#[test]
fn a_pattern_compares_values_where_an_operator_compares_objects() {
    let testing = |subject: &str| format!("class A {{ bool F({subject} o) => o «is|==» \"a\"; }}");
    assert_shown(&[("A.cs", &testing("object"))]);
    assert_folded(&[("A.cs", &testing("string"))]);
}

#[test]
fn an_extracted_method_must_be_given_the_type_that_its_code_asked_about() {
    let calling = |call: &str| {
        format!(
            "class A {{ object F<T, U>(T t, U u) => «new List<T>()|{call}»;
                «|object G<T>() => new List<T>(); object H<T>(T item) => new List<T>();» }}"
        )
    };
    let extraction = |call: &str| verdicts("A.cs", "Extract Method", &calling(call), 1)[0].0;
    assert_eq!([extraction("G<T>()"), extraction("H(t)")], [Verdict::Preserving; 2]);
    assert_eq!([extraction("G<U>()"), extraction("H(u)")], [Verdict::Unproven; 2]);
}

#[test]
fn a_value_of_a_type_parameter_goes_to_the_overload_for_any_object() {
    let taking = |parameter: &str| {
        format!(
            "class A {{ void f(char[] all) {{ «System.out.println(all);|g(all);» }}
                «|private <T> void g({parameter} all) {{ System.out.println(all); }}» }}"
        )
    };
    assert_shown(&[("A.java", &taking("T"))]);
    assert_folded(&[("A.java", &taking("char[]"))]);
}
