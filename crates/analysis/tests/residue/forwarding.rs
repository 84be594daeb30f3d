//! Lambdas that only hand their parameters on.

use crate::{assert_folded, assert_shown, borrowed};

#[test]
fn a_function_that_may_be_compared_keeps_its_form() {
    assert_shown(&[
        (
            "A.java",
            "class A { void f(View v) { «Runnable r = () -> go(); v.add(r); v.remove(r);|v.add(this::go); v.remove(this::go);» } void go() { X.y(); } }",
        ),
        (
            "A.java",
            "class A { void f(View v) { «Runnable r = () -> go(); v.add(r); v.remove(r);|v.add(A::go); v.remove(A::go);» } static void go() { X.y(); } }",
        ),
        (
            "A.java",
            "class A { void f(View v) { «Runnable r = () -> go(); v.add(r); v.remove(r); v.on(x -> X.y(x));|v.add(() -> go()); v.remove(() -> go()); v.on(X::y);» } static void go() { X.y(); } }",
        ),
        ("A.cs", "class A { void F(B b) { b.E -= «x => G(x)|G»; } void G(int x) { H(x); } }"),
    ]);
}

#[test]
fn a_lambda_that_only_creates_is_a_reference_to_the_constructor() {
    assert_folded(&[(
        "A.java",
        "class A { Object f(List<B> a) { return g(«() -> new ArrayList<>()|ArrayList::new»); } }",
    )]);
    assert_shown(&[
        (
            "A.java",
            "class A extends Z { void f(View v) { v.on(«X::new|Y::new»); v.on(«e -> go(e)|this::go»); } }",
        ),
        (
            "A.java",
            "class A { Object f() { return g(«() -> new ArrayList<>()|LinkedList::new»); } }",
        ),
        ("A.java", "class A { Object f() { return g(«() -> new X() { }|X::new»); } }"),
    ]);
}

#[test]
fn a_lambda_that_only_forwards_is_a_reference() {
    assert_folded(&[
        (
            "A.java",
            "class A { Object f(List<String> a) { return a.stream().map(«s -> s.trim()|String::trim»); } }",
        ),
        (
            "A.java",
            "class B { String name() { return X.y(); } } class A { Object f(List<B> a) { return a.stream().map(«s -> s.name()|B::name»); } }",
        ),
        (
            "A.java",
            "class B { String name() { return X.y(); } } class A { Object f() { return g().map(«s -> s.name()|B::name»); } }",
        ),
        (
            "A.java",
            "class A { Object f(List<String> a) { return a.stream().map(«s -> Integer.parseInt(s)|Integer::parseInt»); } }",
        ),
        (
            "A.java",
            "class A { void f(View v) { v.on(«e -> go(e)|this::go»); } void go(E e) { X.y(e); } }",
        ),
        (
            "A.java",
            "class A { void f(View v) { v.on(«() -> { go(); }|this::go»); } void go() { X.y(); } }",
        ),
        ("A.java", "class A extends Z { void f(View v) { v.on(«e -> go(e)|this::go»); } }"),
        (
            "A.java",
            "class A { void f(View v) { v.on(«e -> go(e)|A::go»); v.off(x -> x.y()); } static void go(E e) { X.y(e); } }",
        ),
        ("A.kt", "class B(val name: String)\nfun f(l: List<B>) = l.map« { it.name }|(B::name)»"),
        ("A.kt", "fun f(l: List<B>) = l.map« { g(it) }|(::g)»\nfun g(b: B) = h(b)"),
        ("A.kt", "fun f(l: List<String>) = l.map« { it.trim() }|(String::trim)»"),
        (
            "A.cs",
            "class A { void F(List<int> l) { l.ForEach(«x => G(x)|G»); } void G(int x) { H(x); } }",
        ),
        (
            "A.cs",
            "class A { object F(List<int> l) => l.Select(«x => G(x)|G»).ToList(); static int G(int x) => H(x); }",
        ),
    ]);
    assert_shown(&[
        (
            "A.java",
            "class A { Object f() { return g().map(«s -> s.toString()|Objects::toString»); } }",
        ),
        (
            "A.java",
            "class A { Object f(List<String> a) { return a.stream().map(«s -> s.toString()|Objects::toString»); } }",
        ),
        (
            "A.java",
            "class A { Object f(List<String> a) { return a.stream().map(«s -> s.trim()|String::strip»); } }",
        ),
        (
            "A.java",
            "class U { static String name(B b) { return X.y(); } } class A { Object f() { return g().map(«s -> s.name()|U::name»); } }",
        ),
        ("A.java", "class A { B b; void f(View v) { v.on(«e -> b.go(e)|b::go»); } }"),
        ("A.java", "class A { void f(View v, B b) { v.on(«e -> b.go(e)|b::go»); } }"),
        ("A.java", "class A { void f(View v) { v.on(«e -> make().go(e)|make()::go»); } }"),
        ("A.java", "class A extends Z { void f(View v) { v.on(«e -> e.go()|this::go»); } }"),
        ("A.java", "class A extends Z { void f(View v) { v.on(«e -> go()|this::go»); } }"),
        ("A.java", "class A extends Z { void f(View v) { v.on(«(a, b) -> go(b, a)|this::go»); } }"),
        ("A.java", "class A extends Z { void f(View v) { v.on(«e -> super.go(e)|this::go»); } }"),
        (
            "A.java",
            "class A extends Z { void f(View v) { v.on(«e -> go(e)|e -> e.go()»); v.on(«e -> go(e)|this::go»); } }",
        ),
        (
            "A.java",
            "class A extends Z { void f(View v) { v.on(«e -> e.a()|e -> e.b()»); v.on(«e -> go(e)|this::go»); } }",
        ),
        (
            "A.java",
            "class A extends Z { void f(View v) { v.on(«X::a|Y::a»); v.on(«e -> go(e)|this::go»); } }",
        ),
        (
            "A.java",
            "class A extends Z { void f(View v) { v.on(«X::a|X::b»); v.on(«e -> go(e)|this::go»); } }",
        ),
        (
            "A.java",
            "class A extends Z { void f(View v) { v.on(«() -> new X()|() -> new Y()»); v.on(«e -> go(e)|this::go»); } }",
        ),
        ("A.java", "class A { Object f() { return g(«() -> new X()|X::of»); } }"),
        ("A.java", "class A { Object f() { return g(«x -> X.of(x)|Y::of»); } }"),
        ("A.java", "class A { Object f() { return g(«x -> X.of(x)|this::of»); } }"),
        ("A.java", "class A extends Z { Object f() { return g(«x -> of(x)|X::of»); } }"),
        (
            "A.java",
            "class A { Object f(List<String> a) { return a.stream().map(«(s, t) -> s.concat(t)|String::trim»); } }",
        ),
        (
            "A.kt",
            "fun f(l: List<B>) = l.map« { g(it) }|(::k)»\nfun g(b: B) = h(b)\nfun k(b: B) = j(b)",
        ),
        (
            "A.kt",
            "fun f(l: List<B>): Any { l.map« { return g(it) }|(::g)»; return 1 }\nfun g(b: B) = h(b)",
        ),
        ("A.kt", "fun f(l: List<B>) = l.map« { g() }|(::g)»\nfun g(b: B) = h(b)\nfun g() = j()"),
        (
            "A.kt",
            "class B(val name: String) { fun size() = 1 }\nfun f(l: List<B?>) = l.map« { it?.name }|(B::name)»",
        ),
        (
            "A.cs",
            "class A { object F(List<int> l) => l.Select(«x => G(x)|G»); int G(int x, int i = 0) => H(x, i); }",
        ),
        (
            "A.cs",
            "class A { object F(IQueryable<int> l) => l.Select(«x => G(x)|G»); int G(int x) => H(x); }",
        ),
        (
            "A.cs",
            "class A { void F(List<int> l) { «var a = l.Any(G); X(a, a);|X(l.Any(G), l.Any(G));» } bool G(int x) => H(x); }",
        ),
    ]);
}

#[test]
fn an_anonymous_class_of_one_method_is_a_lambda() {
    assert_folded(&[
        (
            "A.java",
            "class A { void f() { g(«new Runnable() { @Override public void run() { h(); } }|() -> h()»); } void h() { Log.put(); } }",
        ),
        (
            "A.java",
            "class A extends Z { void f(View v) { v.on(«new View.OnClickListener() {\n@Override\npublic void onClick(View w) {|w -> {»\nh(w);\nfinish();\n«}|»\n}); } }",
        ),
        (
            "A.java",
            "class A { void f(List<B> l) { l.sort(«new Comparator<B>() { public int compare(B a, B b) { return a.n - b.n; } }|(a, b) -> a.n - b.n»); } }",
        ),
        (
            "A.java",
            "interface Job { int go(int n); } class A { int k; Job j = «new Job() { public int go(int n) { return A.this.k + n; } }|n -> k + n»; }",
        ),
        (
            "A.java",
            "class A { void f() { Task t = «new Task() { public void go() { Log.put(); } }|() -> Log.put()»; t.go(); } }",
        ),
    ]);
    assert_shown(&[
        (
            "A.java",
            "class A { void f() { g(«new Runnable() { public void run() { h(this); } }|() -> h(this)»); } }",
        ),
        (
            "A.java",
            "class A { void f() { g(«new Runnable() { public void run() { h(toString()); } }|() -> h(toString())»); } }",
        ),
        (
            "A.java",
            "class A { void run() { g(«new Runnable() { public void run() { if (Log.ok()) run(); } }|() -> { if (Log.ok()) run(); }»); } }",
        ),
        (
            "A.java",
            "class A { void f() { g(«new Debounced() { public void run() { Log.put(); } }|() -> Log.put()»); } }",
        ),
        (
            "A.java",
            "class A { void f() { g(«new Runnable() { public synchronized void run() { Log.put(); } }|() -> Log.put()»); } }",
        ),
        (
            "A.java",
            "class A { void f() { g(«new Runnable() { int n; public void run() { Log.put(n++); } }|() -> Log.put(0)»); } }",
        ),
        (
            "A.java",
            "class A { void f() { g(«new Runnable() { public void run() { Log.put(1); } }|() -> Log.put(2)»); } }",
        ),
        (
            "A.java",
            "class A { void f() { g(«new Runnable() { @Traced public void run() { Log.put(); } }|() -> Log.put()»); } }",
        ),
        (
            "A.java",
            "class A { void f(List<B> l) { l.sort(«new Comparator<B>() { public int compare(B a, B b) { return a.n - b.n; } }|(b, a) -> a.n - b.n»); } }",
        ),
        (
            "A.java",
            "class A { void f(Pool p) { p.submit(«new Runnable() { public void run() { Log.next(); } }|() -> Log.next()»); } }",
        ),
        (
            "A.java",
            "class A { void f() { g(«new Runnable() { public void run() { Log.a(); } }|() -> Log.a()»); g(«new Supplier<B>() { public B get|new Callable<B>() { public B call»() { return Log.b(); } }); } }",
        ),
        (
            "A.java",
            "interface Job { void go(); default int n() { return 1; } } class A { int n() { return 2; } Job j = «new Job() { public void go() { Log.put(n()); } }|() -> Log.put(n())»; }",
        ),
    ]);
}

#[test]
fn a_reference_that_stays_does_not_hinder_the_proof() {
    assert_folded(&[(
        "A.java",
        "class A { void f(View v) { v.on(«e -> go(e)|A::go»); v.off(A::go); } static void go(E e) { Log.put(e); } }",
    )]);
}

#[test]
fn a_lambda_may_forward_to_an_object_that_is_neither_replaced_nor_null() {
    let java = |members: &str| ("A.java", format!("class A extends B {{ {members} }}"));
    let later = "X.later(«x -> out.add(x)|out::add»);";
    assert_folded(&borrowed(&[
        java(&format!("void f() {{ List<S> out = new ArrayList<>(); {later} }}")),
        java(&format!("private final Set<S> out = new HashSet<>(); void f() {{ {later} }}")),
        java("public void close() { X.later(«() -> super.close()|super::close»); }"),
        (
            "A.kt",
            "fun f(xs: List<S>, out: MutableList<S>) { xs.forEach« { out.add(it) }|(out::add)» }"
                .into(),
        ),
    ]));
    assert_shown(&borrowed(&[
        java(&format!("void f(List<S> out) {{ {later} }}")),
        java(&format!("private Set<S> out = new HashSet<>(); void f() {{ {later} }}")),
        java("public void close() { X.later(«() -> super.close()|this::close»); }"),
    ]));
}
