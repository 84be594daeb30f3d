//! Expressions that look like plain values, and do something or depend on where they stand.

use crate::{assert_folded, assert_shown, borrowed};

#[test]
fn an_unused_value_may_be_a_check() {
    assert_shown(&[
        ("A.java", "class A { int f(Object o) { «String s = (String) o; |»return 1; } }"),
        ("A.java", "class A { int f(String o) { «Integer.parseInt(o); |»return 1; } }"),
        ("A.java", "class A { int f(String o) { «int n = Integer.parseInt(o); |»return 1; } }"),
        (
            "A.java",
            "class A { boolean f(String o) { try { «Integer.parseInt(o); |»return true; } catch (Exception e) { return false; } } }",
        ),
        ("A.kt", "fun f(o: String?): Int { «val n = o!!\n|»return 1 }"),
        ("A.kt", "fun f(o: String?): Int { «o!!\n|»return 1 }"),
        ("A.kt", "fun f(o: Any): Int { «o as String\n|»return 1 }"),
        ("A.java", "class A { void f(Object o) { «o.getClass(); |»Log.put(); } }"),
    ]);
    assert_folded(&[
        ("A.java", "class A { int f(Item o) { «int n = o.size + 1; |»return 1; } }"),
        (
            "A.java",
            "class A { void f(String o) { «Integer.parseInt(o);|check(o);» Log.put(); } «|private void check(String o) { Integer.parseInt(o); }» }",
        ),
    ]);
}

#[test]
fn an_operator_may_be_a_call() {
    assert_shown(&[
        (
            "A.cs",
            "class A { bool F(Item a) { return «(object) |»a == null; } } class Item { public static bool operator ==(Item a, Item b) => true; }",
        ),
        (
            "A.cs",
            "class A { bool F(Item a) { return a «is|==» null; } } class Item { public static bool operator ==(Item a, Item b) => true; }",
        ),
        (
            "A.cs",
            "class A : MonoBehaviour { Item F(Item a, Item b) { return «a != null ? a : b|a ?? b»; } } class Item { public static bool operator ==(Item a, Item b) => true;  public static bool operator !=(Item a, Item b) => false; }",
        ),
        (
            "A.cs",
            "class A { bool F(Item a, Item b) { return «a < b|!(a >= b)»; } } class Item { public static bool operator <(Item a, Item b) => true; public static bool operator >=(Item a, Item b) => true; }",
        ),
        (
            "A.kt",
            "class V { operator fun plus(o: V): V { Log.put(); return o } }\nfun f(a: V, b: V) { «val c = a + b\nLog.two(c, c)|Log.two(a + b, a + b)» }",
        ),
        (
            "A.cs",
            "class V { public static V operator +(V a, V b) { Log.Put(); return new V(); } } class A { void F(V a, V b) { «var c = a + b; Log.Two(c, c);|Log.Two(a + b, a + b);» } }",
        ),
    ]);
    assert_folded(&[
        ("A.cs", "class A { bool F(Item a) { return a «is|==» null; } } class Item { }"),
        (
            "A.kt",
            "class V { operator fun plus(o: V): V { Log.put(); return o } }\nfun f(a: V, b: V) { «val c = a + b\nLog.one(c)|Log.one(a + b)» }",
        ),
    ]);
}

#[test]
fn equality_is_of_values_or_of_objects() {
    assert_shown(&[
        (
            "A.java",
            "class A { void f(String s) { «switch (s) { case \"a\": Log.one(); break; default: Log.two(); }|if (s == \"a\") Log.one(); else Log.two();» } }",
        ),
        (
            "A.cs",
            "class A { bool F(string a, string b) { «object o = a; return o == b;|return a == b;» } }",
        ),
    ]);
}

#[test]
fn an_expression_may_make_an_object() {
    assert_shown(&[
        ("A.cs", "class A { «|static readonly int[] L = [1];» int[] F() { return «[1]|L»; } }"),
        (
            "A.java",
            "class A { void g() {} void f() { «Runnable r = this::g; Log.add(r); Log.remove(r);|Log.add(this::g); Log.remove(this::g);» } }",
        ),
    ]);
    assert_folded(&[(
        "A.java",
        "class A { void f() { «Runnable r = Log::go; Log.add(r); Log.run(r);|Log.add(Log::go); Log.run(Log::go);» } }",
    )]);
}

#[test]
fn arithmetic_is_checked_where_it_is_written() {
    assert_shown(&[
        (
            "A.cs",
            "class A { int F(int a, int b) { checked { return «a + b|G(a, b)»; } } «|int G(int a, int b) { return a + b; }» }",
        ),
        (
            "A.cs",
            "class A { int F(int a, int b) { «|var c = a + b; »checked { return «a + b|c»; } } }",
        ),
        (
            "A.cs",
            "class A { int F(int a, int b) { «|var c = a + b; »return checked(«a + b|c»); } }",
        ),
    ]);
    assert_folded(&[(
        "A.cs",
        "class A { int F(int a, int b) { checked { «|var c = a + b; »return «a + b|c»; } } }",
    )]);
}

#[test]
fn a_call_may_pass_its_caller_s_name() {
    assert_shown(&[
        (
            "A.cs",
            "class A { int n; int «Size|Length» { set { n = value; Tell(); } } void Tell([CallerMemberName] string s = \"\") { Log.Put(s); } }",
        ),
        (
            "A.cs",
            "class A { int n; int Size { set { «n = value; Tell();|Set(value);» } } «|void Set(int value) { n = value; Tell(); }» void Tell([CallerMemberName] string s = \"\") { Log.Put(s); } }",
        ),
        (
            "A.cs",
            "class A : Model { int n; int Size { set { «n = value; OnPropertyChanged();|Set(value);» } } «|void Set(int value) { n = value; OnPropertyChanged(); }» }",
        ),
    ]);
    assert_folded(&[(
        "A.cs",
        "class A : Model { int n; int Size { set { «n = value; OnPropertyChanged(\"Size\");|Set(value);» } } «|void Set(int value) { n = value; OnPropertyChanged(\"Size\"); }» }",
    )]);
}

#[test]
fn a_query_is_translated_rather_than_run() {
    assert_shown(&[
        (
            "A.cs",
            "class A { void F(IQueryable<Item> q) { q.Where(x => «x.N > 3|Big(x)»); } «|static bool Big(Item x) { return x.N > 3; }» }",
        ),
        (
            "A.cs",
            "class A { void F(DbSet<Item> q) { Log.Put(q.AsNoTracking().OrderBy(x => x.N).Where(x => «x.N > 3|Big(x)»)); } «|static bool Big(Item x) { return x.N > 3; }» }",
        ),
    ]);
    assert_folded(&[(
        "A.cs",
        "class A { void F(List<Item> q) { Log.Put(q.Where(x => «x.N > 3|Big(x)»)); } «|static bool Big(Item x) { return x.N > 3; }» }",
    )]);
}

#[test]
fn an_assertion_may_not_evaluate_its_arguments() {
    assert_shown(&[
        ("A.cs", "class A { void F() { «|var ok = Log.One(); »Debug.Assert(«Log.One()|ok»); } }"),
        ("A.java", "class A { void f() { «|boolean ok = Log.one(); »assert «Log.one()|ok»; } }"),
    ]);
    assert_folded(&[(
        "A.cs",
        "class A { void F(int n) { «|var ok = n > 1; »Debug.Assert(«n > 1|ok»); } }",
    )]);
}

#[test]
fn a_local_may_stand_for_something_else() {
    assert_shown(&[
        ("A.cs", "class A { void F(int[] a) { «ref int n = ref a[0]; n = 3;|» Log.Put(); } }"),
        ("A.kt", "fun f(m: Map<String, Int>) { val «a|b»: Int by m\nLog.put(«a|b») }"),
        ("A.kt", "fun f() { val a «by lazy { Log.n() }|= lazy { Log.n() }»\nLog.put(a) }"),
        ("A.kt", "fun f() { val a by Log.state()\n«val b = a\n|»Log.go()\nLog.put(«b|a») }"),
        ("A.kt", "fun f() { var a by Log.state()\n«a = 1\n|»Log.go() }"),
    ]);
    assert_folded(&[(
        "A.kt",
        "fun f() { var «a|b» by remember { Log.state() }\n«a|b» = 1\nLog.put(«a|b») }",
    )]);
}

#[test]
fn a_reference_to_an_element_is_that_element() {
    assert_shown(&[
        (
            "A.cs",
            "class A { void F(int[] a, int i) { «i++; a[i] = 2;|ref int n = ref a[i]; i++; n = 2;» } }",
        ),
        (
            "A.cs",
            "class A { void F(int[] a, int[] b) { «a[0] = b[0]; a[0] = 2;|ref int n = ref a[0]; n = ref b[0]; n = 2;» } }",
        ),
    ]);
    assert_folded(&[(
        "A.cs",
        "class A { void F(int[] a, int i) { «a[i] = a[i] * 2;|ref int n = ref a[i]; n = n * 2;» } }",
    )]);
}

#[test]
fn each_read_of_a_volatile_field_counts() {
    assert_shown(&[
        (
            "A.java",
            "class A { volatile Item it; void f() { «Item e = it; if (e != null) e.go();|if (it != null) it.go();» } }",
        ),
        (
            "A.kt",
            "class A { @Volatile var n = 0\nfun f(): Int { «val e = n\nreturn e * e|return n * n» } }",
        ),
    ]);
    assert_folded(&[(
        "A.java",
        "class A { Item it; void f() { «Item e = it; if (e != null) e.go();|if (it != null) it.go();» } }",
    )]);
}

#[test]
fn an_argument_for_a_removed_parameter_may_be_a_check() {
    assert_shown(&[(
        "A.java",
        "class A { int f(int a«, int b|») { return a; } int g(String s) { return f(1«, Integer.parseInt(s)|»); } }",
    )]);
    assert_folded(&[(
        "A.java",
        "class A { int f(int a«, int b|») { return a; } int g(String s) { return f(1«, s.length()|»); } }",
    )]);
}

#[test]
fn a_second_reading_may_give_something_else() {
    assert_shown(&[
        (
            "A.cs",
            "class A { void F() { «var t = DateTime.Now; Log.Two(t, t);|Log.Two(DateTime.Now, DateTime.Now);» } }",
        ),
        (
            "A.java",
            "class A { void f(Stream<Item> s) { «long n = s.count(); Log.two(n, n);|Log.two(s.count(), s.count());» } }",
        ),
        (
            "A.java",
            "class A { void f(AtomicInteger s) { «int n = s.get(); Log.two(n, n);|Log.two(s.get(), s.get());» } }",
        ),
    ]);
    assert_folded(&[(
        "A.java",
        "class A { void f(List<Item> s) { «int n = s.size(); Log.two(n, n);|Log.two(s.size(), s.size());» } }",
    )]);
}

#[test]
fn capitals_do_not_make_an_object_s_property_constant() {
    assert_shown(&[
        (
            "A.cs",
            "class A { void F(Item w) { «var t = w.ID; w.Save(); Log.Put(t);|w.Save(); Log.Put(w.ID);» } }",
        ),
        (
            "A.cs",
            "class A : Sprite { void F() { «var t = X; X = 3; Log.Put(t);|X = 3; Log.Put(X);» } }",
        ),
    ]);
    assert_folded(&[(
        "A.cs",
        "class A { void F(Item w) { «var t = Limits.MAX_SIZE; w.Save(); Log.Put(t);|w.Save(); Log.Put(Limits.MAX_SIZE);» } }",
    )]);
}

#[test]
fn a_null_skips_the_rest_of_its_chain() {
    assert_shown(&[
        ("A.cs", "class A { void F(Item a) { «|var x = Log.X(); »a?.B.Go(«Log.X()|x»); } }"),
        ("A.cs", "class A { void F(Item a) { «|var b = a?.B; »«a?.B|b».Go(); } }"),
    ]);
    assert_folded(&[
        ("A.cs", "class A { object F(Item a) { return «a == null ? null : a.B.C|a?.B.C»; } }"),
        ("A.cs", "class A { void F(Item a) { «if (a != null) a.B.Go(1);|a?.B.Go(1);» } }"),
        ("A.kt", "fun f(a: Item?) { «|val b = a?.b\n»«a?.b|b».go() }"),
    ]);
}

#[test]
fn a_skipped_number_is_neither_less_nor_more() {
    assert_shown(&[(
        "A.cs",
        "class A { void F(Item a) { if («a?.Count > 0|!(a?.Count <= 0)») Log.Go(); } }",
    )]);
    assert_folded(&[(
        "A.cs",
        "class A { void F(Item a) { if («a.Count > 0|!(a.Count <= 0)») Log.Go(); } }",
    )]);
}

#[test]
fn an_asynchronous_method_runs_in_place_only_if_it_is_awaited_at_once() {
    assert_shown(&[
        (
            "A.cs",
            "class A { async Task F(int n) { «await Log.Send(n); Log.End(n);|await G(n).ConfigureAwait(false);» Log.Go(); } «|async Task G(int n) { await Log.Send(n); Log.End(n); }» }",
        ),
        (
            "A.cs",
            "class A { async Task F(int n) { «await Log.Send(n); Log.End(n);|G(n);» Log.Go(); } «|async Task G(int n) { await Log.Send(n); Log.End(n); }» }",
        ),
        (
            "A.cs",
            "class A { async Task F(int n) { «await Log.Send(n); Log.End(n); Log.Go();|var t = G(n); Log.Go(); await t;» } «|async Task G(int n) { await Log.Send(n); Log.End(n); }» }",
        ),
        (
            "A.cs",
            "class A { async Task F(int n) { Log.Go(); «await Log.Send(n); Log.End(n);|await G(n);» } «|async Task G(int n) { Log.Send(n); Log.End(n); }» }",
        ),
    ]);
    assert_folded(&[
        (
            "A.cs",
            "class A { async Task F(int n) { Log.Go(); «await Log.Send(n); Log.End(n);|await G(n);» } «|async Task G(int n) { await Log.Send(n); Log.End(n); }» }",
        ),
        (
            "A.cs",
            "class A { async Task<int> F(int n) { «var r = await Log.Send(n).ConfigureAwait(false); Log.End(r);|var r = await G(n).ConfigureAwait(false);» return r; } «|async Task<int> G(int n) { var r = await Log.Send(n).ConfigureAwait(false); Log.End(r); return r; }» }",
        ),
        (
            "A.kt",
            "suspend fun f(n: Int) { Log.go()\n«Log.send(n)\nLog.end(n)|g(n)» }\n«|private suspend fun g(n: Int) { Log.send(n)\nLog.end(n) }»",
        ),
    ]);
}

#[test]
fn a_coalescing_assignment_writes_only_over_null() {
    assert_shown(&[(
        "A.cs",
        "class A : Model { void F() { «Title = Title ?? Log.Name();|Title ??= Log.Name();» } }",
    )]);
    assert_folded(&[(
        "A.cs",
        "class A { Item i; void F() { «if (i == null) i = new Item();|i ??= new Item();» } }",
    )]);
}

#[test]
fn a_local_in_kotlin_outranks_the_property_of_an_object() {
    let text = |read: &str| {
        format!(
            "fun f(key: String): Style {{\nval mode = if (key «==|!=» \"tab\") TAB else SPACE\nreturn object : Style {{ {read} }}\n}}"
        )
    };
    assert_shown(&[
        ("A.kt", &text("override val mode = mode")),
        ("A.kt", &text("override val mode = TAB\noverride fun get() = mode")),
    ]);
    assert_folded(&[(
        "A.kt",
        "fun f(«mode|given»: Int) = object : Style {\noverride val mode = «mode|given»\n}",
    )]);
}

#[test]
fn a_read_stays_inside_its_lock_and_its_resource() {
    let left = |scope: &str| {
        format!(
            "class A {{ int n; int f(Door door) {{\n«int v;|»\n{scope} {{ go(); «v = n;|» }}\nreturn «v|n»;\n}} }}"
        )
    };
    assert_shown(&borrowed(&[
        ("A.java", left("synchronized (door)")),
        ("A.java", left("try (Door open = door)")),
        ("A.cs", left("using (door)")),
    ]));
    assert_folded(&[(
        "A.java",
        "class A { int n; int f(Door door) {\n«int v;\nsynchronized (door) { v = n; }\nreturn v;|synchronized (door) { return n; }»\n} }",
    )]);
}

#[test]
fn the_library_reads_an_array_or_a_buffer_when_it_is_given_one() {
    let hoisted = |given: &str, value: &str| {
        let code = format!("«|Object v = {value};» Log.put(x); return «{value}|v»;");
        ("A.java", format!("import java.util.List; class A {{ Object f({given} x) {{ {code} }} }}"))
    };
    let contains = "\"ab\".contains(x)";
    assert_shown(&borrowed(&[
        hoisted("String[]", "List.of(x)"),
        hoisted("StringBuilder", contains),
    ]));
    assert_folded(&borrowed(&[hoisted("int", "List.of(x)"), hoisted("String", contains)]));
}

#[test]
fn the_arguments_of_a_call_that_a_build_leaves_out_are_not_evaluated() {
    let with = |method: &str| {
        format!("partial class A {{ {method} void F() {{ «|var v = Next(); »T(«Next()|v»); }} }}")
    };
    assert_shown(&[
        ("A.cs", &with("[Conditional(\"X\")] void T(int n) { Log.A(n); }")),
        ("A.cs", &with("partial void T(int n);")),
    ]);
    assert_folded(&[("A.cs", &with("void T(int n) { Log.A(n); }"))]);
}

#[test]
fn a_statement_that_only_reads_or_signs_a_value_is_there_for_its_effect() {
    let built =
        |code: &str| ("A.kt", format!("fun f(all: List<String>) = page {{ {code}\n end() }}"));
    assert_shown(&crate::borrowed(&[
        built("assertThat(all)«.isNotEmpty|»"),
        built("«+\"title\"|»"),
        built("«\"size\" to 1|»"),
        built("«lineBreak|»"),
        built("all.let { assertThat(it)«.isNotEmpty|» }"),
        built("«+all.first()\n rule()|rule()\n +all.first()»"),
    ]));
    assert_folded(&crate::borrowed(&[
        built("«val it = assertThat(all)\n it|assertThat(all)».isNotEmpty"),
        built("«val title = all.first()\n +title|+all.first()»"),
    ]));
}

#[test]
fn another_import_does_not_bring_a_constant_that_stayed() {
    assert_shown(&[(
        "A.kt",
        "package p\n import «p.Tags|far.Tags».HOST\n fun f() = Log.a(HOST)\n object Tags { const val HOST = 1 }",
    )]);
}

#[test]
fn printing_or_comparing_an_object_reads_it_wherever_that_is_written() {
    let constant = |declared: &str| {
        format!(
            "class A {{ static final {declared} «|static final String N = \"a\" + L;» String f() {{ return «\"a\" + L|N»; }} }}"
        )
    };
    let property = |value: &str| {
        format!(
            "class A(val all: MutableList<Int>, val other: List<Int>) {{\n«|val n = {value}»\nfun f() = «{value}|n»\n}}"
        )
    };
    assert_shown(&[
        ("A.java", &constant("StringBuilder L = new StringBuilder();")),
        ("A.kt", &property("\"$all\"")),
        ("A.kt", &property("all == other")),
        ("A.kt", &property("3 in all")),
        (
            "A.java",
            "class A { final StringBuilder text = make(); private String show() { return \"a\" + text; } void f() { «String s = show(); text.append(1); g(s);|text.append(1); g(show());» } }",
        ),
    ]);
    assert_folded(&[
        ("A.java", &constant("String L = read();")),
        ("A.kt", &property("all === other")),
    ]);
}

#[test]
fn a_value_that_may_fail_or_go_stale_does_not_move_into_a_field() {
    assert_shown(&[
        (
            "A.java",
            "class A { static final int Z = read(); «|static final int N = 10 / Z;» int f(boolean b) { return b ? «10 / Z|N» : 0; } }",
        ),
        ("A.cs", "record A(int V) { «|public int N { get; } = V + 1;» int F() => «V + 1|N»; }"),
    ]);
    assert_folded(&[(
        "A.java",
        "class A { static final int Z = 2; «|static final int N = 10 / Z;» int f() { return «10 / Z|N»; } }",
    )]);
}

#[test]
fn an_operator_of_the_project_reads_its_operand() {
    let moved = |value: &str, change: &str| {
        format!("«val v = {value}\n{change}\ng(v)|{change}\ng({value})»")
    };
    assert_shown(&[
        (
            "A.kt",
            &format!(
                "class P(var m: Int) {{ operator fun not() = m > 0 }}\nfun f(p: P) {{ {} }}",
                moved("!p", "p.m = 1")
            ),
        ),
        (
            "A.kt",
            &format!(
                "fun f(all: MutableList<Int>, other: Any) {{ {} }}",
                moved("when (all) { other -> 1\nelse -> 0 }", "all.clear()")
            ),
        ),
        (
            "A.cs",
            "class P { public int m; public static explicit operator int(P x) => x.m; } class A { void F(P p) { «var v = (int)p; p.m = 1; G(v);|p.m = 1; G((int)p);» } }",
        ),
    ]);
}

#[test]
fn adding_to_a_kotlin_variable_that_cannot_be_assigned_changes_its_object() {
    let reading = "«a += 1; g(b.size)|val n = b.size; a += 1; g(n)»";
    for code in [
        "fun f(a: MutableList<Int>, b: List<Int>) { ~ }",
        "fun f(b: List<Int>) { for (a in all()) { ~ } }",
        "fun f(b: List<Int>) { all().onEach { a -> ~ } }",
    ] {
        assert_shown(&[("A.kt", &code.replace('~', reading))]);
    }
    let extracted = "fun f() { val a = mutableListOf(1); «a += 2|fill(a)»; g(a) }
        «|fun fill(a: MutableList<Int>) { a += 2 }»";
    assert_folded(&[("A.kt", extracted)]);
}

#[test]
fn an_indexer_of_the_project_may_use_any_field() {
    let with = |code: &str| {
        format!(
            "class A {{ int n; int[] all; int this[int i] {{ get => n; set => n = value; }}
                int First() => this[0]; void F() {{ {code} }} }}"
        )
    };
    assert_shown(&[
        ("A.cs", &with("«var old = n; this[0] = 1; X.Use(old);|this[0] = 1; X.Use(n);»")),
        ("A.cs", &with("«var old = First(); n = 1; X.Use(old);|n = 1; X.Use(First());»")),
    ]);
    assert_folded(&[(
        "A.cs",
        &with("«var old = n; all[0] = 1; X.Use(old);|all[0] = 1; X.Use(n);»"),
    )]);
}

#[test]
fn a_list_writes_into_the_array_that_it_is_given() {
    let text = "class A { String f(List<String> all, String[] room) {
        «String first = room[0];|» String[] copy = all.toArray(#); return «first|room[0]» + copy.length; } }";
    assert_shown(&[("A.java", &text.replace('#', "room"))]);
    assert_folded(&[("A.java", &text.replace('#', "new String[0]"))]);
}
