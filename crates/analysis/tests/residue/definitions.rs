//! Uses of a library, and the code that they stand for.

use crate::{assert_folded, assert_shown, version};

#[test]
fn a_check_of_an_argument_is_a_test_and_a_throw() {
    assert_folded(&[
        (
            "A.cs",
            "class A { void F(object o) { «if (o == null) throw new ArgumentNullException(nameof(o));|ArgumentNullException.ThrowIfNull(o);» G(o); } }",
        ),
        (
            "A.cs",
            "using System; class A { object x; A(object o) { «x = o ?? throw new ArgumentNullException(nameof(o));|ArgumentNullException.ThrowIfNull(o); x = o;» } }",
        ),
        (
            "A.cs",
            "class A { void F(object o) { «if (o is null) { throw new ArgumentNullException(\"o\"); }|ArgumentNullException.ThrowIfNull(o);» G(o); } }",
        ),
        (
            "A.java",
            "import java.util.*; class A { B b; A(B b) { «if (b == null) { throw new NullPointerException(\"b\"); } this.b = b;|this.b = Objects.requireNonNull(b, \"b\");» } }",
        ),
        (
            "A.java",
            "«import static com.google.common.base.Preconditions.checkNotNull;|import static java.util.Objects.requireNonNull;» class A { B b; A(B b) { this.b = «checkNotNull|requireNonNull»(b, \"b\"); } }",
        ),
        (
            "A.java",
            "class A { void f(int n) { «if (n < 0) throw new IllegalArgumentException(\"n \" + n);|Preconditions.checkArgument(n >= 0, \"n \" + n);» g(n); } }",
        ),
        (
            "A.kt",
            "fun f(n: Int) { «if (n < 0) throw IllegalArgumentException(\"a $n\")|require(n >= 0) { \"a $n\" }»; g(n) }",
        ),
        (
            "A.kt",
            "class A { var open = true\nfun f(n: Int) { «if (!open) throw IllegalStateException(\"a\")|check(open) { \"a\" }»; g(n) } }",
        ),
        (
            "A.kt",
            "class A : Closeable { var open = true\nfun f(n: Int) { «if (!open) throw IllegalStateException(\"a\")|check(open) { \"a\" }»; g(n) } }",
        ),
        ("A.kt", "fun f(n: Int?) = n ?: «throw IllegalStateException(\"a\")|error(\"a\")»"),
        ("A.kt", "fun f(n: Int?): Int { return «n ?: error(\"a\")|checkNotNull(n) { \"a\" }» }"),
    ]);
    assert_shown(&[
        (
            "A.cs",
            "class A { void F(object o, object p) { «if (o == null) throw new ArgumentNullException(nameof(p));|ArgumentNullException.ThrowIfNull(o);» G(o); } }",
        ),
        (
            "A.cs",
            "class A { void F(object o) { «if (o == null) throw new ArgumentException(nameof(o));|ArgumentNullException.ThrowIfNull(o);» G(o); } }",
        ),
        (
            "A.cs",
            "class A { void F(object o) { «if (o == null) throw new ArgumentNullException(nameof(o)); G();|G(); ArgumentNullException.ThrowIfNull(o);» } }",
        ),
        (
            "A.java",
            "class A { void f(int n) { «if (n < 0) throw new IllegalArgumentException(\"n \" + g());|Preconditions.checkArgument(n >= 0, \"n \" + g());» } }",
        ),
        (
            "A.java",
            "class A { void f(int n) { Preconditions.«checkArgument|checkState»(n >= 0, \"n\"); } }",
        ),
        ("A.java", "class A { void f(B b) { «Objects.requireNonNull(b);|» g(); } }"),
        ("A.kt", "fun f(n: Int) { «require|check»(n >= 0) { \"a\" } }"),
        (
            "A.kt",
            "fun f(n: Int) { «if (n < 0) throw IllegalArgumentException(\"a\")|require(n < 0) { \"a\" }»; g(n) }",
        ),
        (
            "A.kt",
            "fun f(n: Int, e: Exception) { «if (n < 0) throw IllegalArgumentException(e)|require(n >= 0) { e }»; g(n) }",
        ),
        (
            "A.kt",
            "class A : Logger() { fun f() { «throw IllegalStateException(\"a\")|error(\"a\")» } }",
        ),
    ]);
}

#[test]
fn a_call_that_runs_a_lambda_on_each_element_is_a_loop() {
    assert_folded(&[
        (
            "A.cs",
            "class A { void F(List<B> l) { «l.ForEach(x => x.Go());|foreach (var x in l) { x.Go(); }» } }",
        ),
        ("A.kt", "fun f(n: Int) { «for (i in 0 until n) g(i)|repeat(n) { g(it) }» }"),
        ("A.kt", "fun f(l: List<Int>) { «for (x in l) g(x)|l.forEach { g(it) }» }"),
        (
            "A.kt",
            "fun f(l: List<Int>) {\n«for (x in l) {\nif (x > 1) continue\ng(x)\n}|l.forEach { x ->\nif (x > 1) return@forEach\ng(x)\n}»\nh() }",
        ),
        (
            "A.kt",
            "fun f(l: List<Int>): Int {\n«for (x in l) {|l.forEach { x ->»\nif (x > 1) return x\n}\nreturn 0 }",
        ),
        (
            "A.kt",
            "fun f(l: List<Pair<Int, Int>>) { «for ((a, b) in l) {|l.forEach { (a, b) ->» g(a, b) } }",
        ),
    ]);
    assert_shown(&[
        (
            "A.cs",
            "class A { async Task F(List<B> l) { «l.ForEach(async x => await x.Go());|foreach (var x in l) { await x.Go(); }» } }",
        ),
        (
            "A.cs",
            "class A { void F(List<B> l) { «l.ForEach(x => { if (x.No) return; x.Go(); });|foreach (var x in l) { if (x.No) return; x.Go(); }» G(); } }",
        ),
        (
            "A.cs",
            "class A { void F(List<B> l) { «l.ForEach(x => { if (x.No) return; x.Go(); });|foreach (var x in l) { if (x.No) return; x.Go(); }» } }",
        ),
        (
            "A.kt",
            "fun f(l: List<Int>) {\n«for (x in l) {\nif (x > 1) break\ng(x)\n}|l.forEach { x ->\nif (x > 1) return@forEach\ng(x)\n}»\nh() }",
        ),
        (
            "A.kt",
            "fun f(l: List<Int>) {\n«for (x in l) {\nif (x > 1) continue\ng(x)\n}|l.forEach { x ->\nif (x > 1) return\ng(x)\n}»\nh() }",
        ),
        ("A.kt", "fun f(l: List<B>) = l.«map|forEach» { it.ok() }"),
        ("A.kt", "fun f(l: List<B>) { l.«any|forEach» { it.ok() } }"),
        (
            "A.kt",
            "fun f(l: List<B>) { «l.forEach { it.a() }; l.forEach { it.b() }|l.forEach { it.a(); it.b() }» }",
        ),
        (
            "A.kt",
            "fun f(l: List<B>, m: List<B>) { «l.forEach { a -> m.forEach { b -> g(a, b) } }|for (b in m) for (a in l) g(a, b)» }",
        ),
        (
            "A.kt",
            "fun f(l: List<B>, m: List<B>) { «l.forEach { a -> m.forEach { b -> g(a, b) } }|for (a in l) for (b in m) g(b, a)» }",
        ),
        (
            "A.kt",
            "fun f(l: List<B>, m: List<B>) { «l.forEach { a -> m.forEach { b -> g(a, b) } }|for (a in l) for (b in m) g(b, b)» }",
        ),
        (
            "A.kt",
            "fun f(l: List<Int>): Int { var s = 0\n«l.forEach { s = it }|l.find { s = it; true }»\nreturn s }",
        ),
        ("A.kt", "fun f(l: List<B>) { l.forEach { g<«B|C»>(it) }; h(l«.get(0)|[0]») }"),
        (
            "A.kt",
            "fun f(l: List<B>) { try { «l.forEach { g(it) }|for (x in l) g(x)» } catch (e: «E|F») { h() } }",
        ),
        ("A.kt", "fun f(l: List<Int>) { «l.forEach { g(it) }|for (x in l) g(x.toLong())» }"),
    ]);
}

#[test]
fn a_search_or_a_mapping_is_a_loop() {
    assert_folded(&[
        (
            "A.cs",
            "class A { bool F(List<B> l) { «foreach (var x in l) { if (x.Ok()) return true; } return false;|return l.Any(x => x.Ok());» } }",
        ),
        (
            "A.cs",
            "class A { bool F(List<B> l) { return «!l.Any(x => x.Ok())|l.All(x => !x.Ok())»; } }",
        ),
        (
            "A.cs",
            "class A { bool F(List<B> l) { return «l.Any(x => x.Ok())|l.Exists(x => x.Ok())»; } }",
        ),
        (
            "A.kt",
            "fun f(l: List<B>): List<C> {\n«val r = mutableListOf<C>()\nfor (x in l) {\nr.add(g(x))\n}\nreturn r|return l.map { g(it) }»\n}",
        ),
        (
            "A.kt",
            "fun f(l: List<B>): List<B> {\n«val r = ArrayList<B>()\nfor (x in l) {\nif (x.ok) r.add(x)\n}\nreturn r|return l.filter { it.ok }»\n}",
        ),
        (
            "A.kt",
            "fun f(l: List<B>): B? {\n«for (x in l) {\nif (x.ok()) return x\n}\nreturn null|return l.firstOrNull { it.ok() }»\n}",
        ),
        ("A.kt", "fun f(l: List<B>) = l.«find|firstOrNull» { it.ok() }"),
        ("A.kt", "fun f(l: List<B>) = l.«filter { !it.ok() }|filterNot { it.ok() }»"),
        ("A.kt", "fun f(l: List<B>) = «!l.any { it.ok() }|l.none { it.ok() }»"),
    ]);
    assert_shown(&[
        ("A.cs", "class A { bool F(List<B> l) { return l.«Any|All»(x => x.Ok()); } }"),
        (
            "A.cs",
            "class A { bool F(List<B> l) { return «!l.Any(x => x.Ok())|l.All(x => x.Ok())»; } }",
        ),
        (
            "A.cs",
            "class A { bool F(IQueryable<B> l) { «foreach (var x in l) { if (x.Ok()) return true; } return false;|return l.Any(x => x.Ok());» } }",
        ),
        ("A.kt", "fun f(l: List<B>) = l.«filter|filterNot» { it.ok() }"),
        ("A.kt", "fun f(l: List<B>) = l.«first|firstOrNull» { it.ok() }"),
        (
            "A.kt",
            "fun f(l: Sequence<B>): Any { «val r = ArrayList<C>(); for (x in l) r.add(g(x)); return r|return l.map { g(it) }» }",
        ),
        ("A.kt", "fun f(): Any = «mutableSetOf<B>()|hashSetOf<B>()»"),
        ("A.kt", "fun f(): Any = «mutableListOf<B>()|listOf<B>()»"),
    ]);
}

#[test]
fn an_optional_is_tested_and_opened() {
    assert_folded(&[
        (
            "A.java",
            "import java.util.*; class A { void f(Optional<B> o) { «if (o.isPresent()) { g(o.get()); }|o.ifPresent(b -> g(b));» } }",
        ),
        (
            "A.java",
            "import java.util.*; class A { B f(Optional<B> o, B d) { «if (o.isPresent()) { return o.get(); } return d;|return o.orElse(d);» } }",
        ),
        (
            "A.java",
            "import java.util.*; class A { B f(Optional<B> o) { «if (!o.isPresent()) { throw new E(); } return o.get();|return o.orElseThrow(() -> new E());» } }",
        ),
        (
            "A.java",
            "import java.util.*; class A { B f(Optional<B> o) { return o.«get|orElseThrow»(); } }",
        ),
    ]);
    assert_shown(&[
        (
            "A.java",
            "import java.util.*; class A { B f(Optional<B> o) { return «o.orElse(g())|o.orElseGet(() -> g())»; } }",
        ),
        (
            "A.java",
            "import java.util.*; class A { B f(Optional<B> o) { «if (o.isPresent()) { return o.get(); } return g();|return o.orElse(g());» } }",
        ),
        (
            "A.java",
            "import java.util.*; class A { B f(Optional<B> o) { return «o.get()|o.orElse(null)»; } }",
        ),
        (
            "A.java",
            "import java.util.*; class A { void f(Optional<B> o) { «if (o.isPresent()) { g(); return; }|o.ifPresent(b -> { g(); return; });» h(); } }",
        ),
        (
            "A.java",
            "import java.util.*; class A { void f(Optional<B> o) { «g(o.get());|o.ifPresent(b -> g(b));» } }",
        ),
    ]);
}

#[test]
fn a_number_prints_as_it_does_in_a_string() {
    assert_folded(&[
        ("A.cs", "class A { string F(int n) { return $\"a {«n.ToString()|n»}\"; } }"),
        ("A.java", "class A { String f(int a) { return \"a\" + «String.valueOf(a)|a»; } }"),
        (
            "A.java",
            "class A { String f(int a) { return «Integer.toString(a)|String.valueOf(a)»; } }",
        ),
        ("A.kt", "fun f(n: Int) = «\"a ${n.toString()}\"|\"a $n\"»"),
    ]);
    assert_shown(&[
        ("A.cs", "class A { string F(int n) { return «n.ToString(\"X\")|$\"{n}\"»; } }"),
        ("A.cs", "class A { string F(int? n) { return «n?.ToString()|$\"{n}\"»; } }"),
        ("A.cs", "class A { void F(int n) { G(«n.ToString()|n»); } }"),
        (
            "A.java",
            "class A { Object f(int a) { return «Integer.valueOf(a)|String.valueOf(a)»; } }",
        ),
        (
            "A.java",
            "class A { String f(char a) { return «Integer.toString(a)|String.valueOf(a)»; } }",
        ),
        ("A.java", "class A { String f(char[] a) { return «\"\" + a|String.valueOf(a)»; } }"),
        ("A.java", "class A { String f(Integer a) { return «\"\" + a|a.toString()»; } }"),
        (
            "A.java",
            "class A { String f(Integer a) { return «String.valueOf(a)|Integer.toString(a)»; } }",
        ),
        (
            "A.java",
            "class A { String f(int a, int b) { return «a + b + \"\"|String.valueOf(a) + b»; } }",
        ),
        ("A.kt", "fun f(a: Int?) = «a?.toString()|\"$a\"»"),
    ]);
}

#[test]
fn other_calls_are_what_they_abbreviate() {
    assert_folded(&[
        ("A.cs", "class A { string F() { return «\"\"|string.Empty»; } }"),
        ("A.cs", "class A { string F() { return «String.Empty|\"\"»; } }"),
        (
            "A.java",
            "import java.nio.file.*; class A { Object f(String s) { return «Paths.get(s)|Path.of(s)»; } }",
        ),
        (
            "A.java",
            "import java.nio.file.Path; «import java.nio.file.Paths;|» class A { Object f(String s) { return «Paths.get(s)|Path.of(s)»; } }",
        ),
        (
            "A.java",
            "class A { boolean f(String s) { return «s.indexOf(\"a\") >= 0|s.contains(\"a\")»; } }",
        ),
        (
            "A.java",
            "class A { boolean f(String s) { return «s.indexOf(\"a\") > -1|s.contains(\"a\")»; } }",
        ),
        (
            "A.java",
            "import java.util.ArrayList; import java.util.List; class A { List<B> l = «Lists.newArrayList()|new ArrayList<>()»; }",
        ),
        (
            "A.java",
            "import java.util.*; class A { void f(List<B> l) { «Collections.sort(l, C)|l.sort(C)»; } }",
        ),
        ("A.kt", "fun f(n: Int) { for (i in «0 until n|0..<n») g(i) }"),
        ("A.kt", "fun f(l: List<Int>) { for (i in «0 until l.size|l.indices») g(i) }"),
        ("A.kt", "fun f(l: List<Int>) = l[«l.size - 1|l.lastIndex»]"),
        ("A.kt", "fun f(l: String) = «!l.isBlank()|l.isNotBlank()»"),
        ("A.kt", "fun f(l: List<Int>?) = «l ?: emptyList()|l.orEmpty()»"),
        ("A.kt", "fun f(l: String?) = «l ?: \"\"|l.orEmpty()»"),
        ("A.kt", "fun f(a: Int, b: Int) = «Math.max(a, b)|maxOf(a, b)»"),
        ("A.kt", "import kotlin.math.max\nfun f(a: Int, b: Int) = «Math.max(a, b)|max(a, b)»"),
        ("A.kt", "fun f(a: Int) = «Pair(a, 1)|a to 1»"),
        ("A.kt", "fun f(a: B) = «if (a.ok) a else null|a.takeIf { it.ok }»"),
        ("A.kt", "class A { val l = «ArrayList<B>()|mutableListOf<B>()» }"),
        ("A.kt", "class A { val l: List<B> = «listOf()|emptyList()» }"),
    ]);
    assert_shown(&[
        (
            "A.cs",
            "class A { bool F(string s) { return string.«IsNullOrEmpty|IsNullOrWhiteSpace»(s); } }",
        ),
        (
            "A.java",
            "class A { boolean f(String s) { return «s.indexOf(\"a\") > 0|s.contains(\"a\")»; } }",
        ),
        ("A.java", "class A { Object f() { return «Lists.newArrayList()|new LinkedList<>()»; } }"),
        (
            "A.java",
            "class A { Object f() { return «Sets.newHashSet()|Sets.newLinkedHashSet()»; } }",
        ),
        (
            "A.java",
            "class Lists { static List<B> newArrayList() { return X.y(); } } class A { Object f() { return «Lists.newArrayList()|new ArrayList<>()»; } }",
        ),
        ("A.kt", "fun f(n: Int) { for (i in «0 until n|0..n») g(i) }"),
        ("A.kt", "fun f(a: Double, b: Double) = «maxOf|minOf»(a, b)"),
        ("A.kt", "fun f(a: Int, b: Int) = a.«coerceAtLeast|coerceAtMost»(b)"),
        ("A.kt", "fun f(a: B) = a.«takeIf|takeUnless» { it.ok }"),
        ("A.kt", "fun f(a: String?) = «a?.isNotBlank()|!a.isNullOrBlank()»"),
        ("A.kt", "fun f(m: MutableMap<String, Int>) = m.«getOrPut|getOrElse»(\"a\") { 1 }"),
    ]);
}

#[test]
fn a_renamed_function_of_the_library_is_the_old_one() {
    assert_folded(&[
        ("A.kt", "fun f(s: String) = s.«toLowerCase|lowercase»(Locale.ROOT)"),
        ("A.kt", "fun f(l: List<String>) = l.«sumBy|sumOf» { it.length }"),
    ]);
    assert_shown(&[(
        "A.kt",
        "fun f(l: List<String>) = l.«sumBy { it.length }|sumOf { it.length.toLong() }»",
    )]);
}

#[test]
fn a_lambda_that_is_a_loop_carries_its_variables_from_round_to_round() {
    assert_folded(&[
        (
            "A.kt",
            "fun f(l: List<Int>): Int { var s = 0\n«for (x in l) {|l.forEach { x ->»\ns += x\n}\nreturn s }",
        ),
        (
            "A.kt",
            "fun f(l: List<B>, m: List<B>): Int { var s = 0\n«for (x in l) { for (y in m) {|l.forEach { x -> m.forEach { y ->»\ns += g(x, y, s)\n} }\nreturn s }",
        ),
        (
            "A.kt",
            "fun f(l: List<Int>) { var last = 0\n«for (x in l) {|l.forEach { x ->»\ng(last)\nlast = x\n}\n}",
        ),
    ]);
    assert_shown(&[
        (
            "A.kt",
            "fun f(l: List<Int>): Int { var s = 0\n«for (x in l) {|l.forEach { x ->»\ns «+|»= x\n}\nreturn s }",
        ),
        (
            "A.kt",
            "fun f(l: List<Int>) { var last = 0\n«for (x in l) {\ng(0)|l.forEach { x ->\ng(last)»\nlast = x\n}\n}",
        ),
        (
            "A.kt",
            "fun f(l: List<B>, m: List<B>) { var s = 0\n«for (x in l) { s = 0; for (y in m) {|l.forEach { x -> m.forEach { y ->»\ng(s); s = h(y)\n} }\n}",
        ),
        (
            "A.kt",
            "fun f(l: List<Int>) { var s = 0\n«for (x in l) { s = x; later { g(x) } }|l.forEach { x -> s = x; later { g(s) } }»\n}",
        ),
        (
            "A.kt",
            "fun f(l: Sequence<Int>): Int { var s = 0\n«for (x in l) { s = x }|l.map { x -> s = x }»\nreturn s }",
        ),
    ]);
}

#[test]
fn newer_calls_of_the_library_are_the_older_ones_that_they_stand_for() {
    let cases = [
        (
            "A.java",
            r#"class A { String f(String s, int n) { return «String.format("%s %d", s, n)|"%s %d".formatted(s, n)|"%s %d".formatted(n, s)»; } }"#,
        ),
        (
            "A.java",
            "class A { void f(List<String> all, String s) { all.«add(0, s)|addFirst(s)|addLast(s)»; } }",
        ),
        (
            "A.cs",
            r#"class A { bool F(string s) => s.«IndexOf("a", StringComparison.Ordinal) != -1|Contains("a", StringComparison.Ordinal)|Contains("a", StringComparison.OrdinalIgnoreCase)»; }"#,
        ),
        (
            "A.kt",
            r#"fun f(s: String) = «if (s.isEmpty()) name() else s|s.ifEmpty { name() }|s.ifBlank { name() }»"#,
        ),
        (
            "A.kt",
            "fun f(all: List<Int>) = all.«filter { ok(it) }.size|count { ok(it) }|count { !ok(it) }»",
        ),
        (
            "A.kt",
            "fun f(all: List<Int>) = all.«map { find(it) }.filterNotNull()|mapNotNull { find(it) }|map { find(it) }»",
        ),
    ];
    for (path, text) in cases {
        let to = |index: usize| format!("«{}|{}»", version(text, 0), version(text, index));
        assert_folded(&[(path, &to(1))]);
        assert_shown(&[(path, &to(2))]);
    }
}
