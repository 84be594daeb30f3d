//! Code that gave way to a call of a method which was there already, or the reverse.

use crate::{assert_folded, assert_shown, borrowed, version};

const CASES: &[(&str, &str)] = &[
    ("A.java", "class A { int n; void log(String s) { Log.a(s); n++; } void f(String t) { Log.x(); «Log.a(t); n++;|log(t);|log(\"t\");» } }"),
    ("A.java", "class A { void f(B b) { if («b.size() > 0 && b.ok|b.ready()|!b.ready()») Log.x(); } }
        class B { boolean ok; int size() { return Log.n(); } boolean ready() { return size() > 0 && ok; } }"),
    ("A.java", "class A { A(Clock c) {} static A start(Clock c) { return new A(c); }
        static A begin(Site s) { return «start(s.clock())|new A(s.clock())|new A(s.timer())»; } }"),
    ("A.kt", "class A { private fun clean(s: String) = s.trim().lowercase()
        fun f(t: String) { send(«t.trim().lowercase()|clean(t)|clean(t + 1)») } }"),
    ("A.cs", "class A { static void Check(int n) { if (n < 0) throw new Refusal(); }
        void F(int k) { «if (k < 0) throw new Refusal();|Check(k);|Check(k + 1);» Log.A(k); } }"),
    ("A.java", "class A { void f(String t) { «Log.a(t, 1);|log(t);|log(t, 2);» } void log(String s) { log(s, 1); } void log(String s, int n) { Log.a(s, n); } }"),
    ("A.java", "class A { int a, b; A(int a, int b) { this.a = a; this.b = b; } A(int a) { «this.a = a; this.b = 1;|this(a, 1);|this(1, a);» } }"),
    ("A.kt", "class A(val all: List<Int>) { val isFull: Boolean get() = all.size == 9\nfun f() { if («all.size == 9|isFull|!isFull») go() } }"),
    ("A.cs", "class A { int n; bool Empty => n == 0; void F(A other) { if («n == 0|Empty|other.Empty») Log.Go(); } }"),
];

fn against(index: usize) -> Vec<(&'static str, String)> {
    let pair = |text: &str| format!("«{}|{}»", version(text, 0), version(text, index));
    CASES.iter().map(|(path, text)| (*path, pair(text))).collect()
}

#[test]
fn a_call_folds_for_the_code_that_it_runs() {
    assert_folded(&borrowed(&against(1)));
    assert_shown(&borrowed(&against(2)));
}

#[test]
fn a_call_that_may_run_more_than_the_body_is_shown() {
    let user = "class A { void f(B b, String t) { «Log.a(t);|b.log(t);» } }";
    let helper = |class: &str, method: &str, rest: &str| {
        (
            "A.java",
            format!(
                "{user} {class} class B {{ {method} void log(String s) {{ Log.a(s); }} }} {rest}"
            ),
        )
    };
    assert_folded(&borrowed(&[helper("", "public", "")]));
    assert_shown(&borrowed(&[
        helper("@Transactional", "public", ""),
        helper("", "@Async public", ""),
        helper("", "synchronized", ""),
        helper("", "", "class C extends B { void log(String s) {} }"),
    ]));
}

#[test]
fn a_method_that_changed_is_read_as_it_is_where_it_is_called() {
    let text = "class A { void log(String s) { Log.a(s«|, 1»); } void f(String t) {\n«Log.a(t);|log(t);»\n} }";
    let report = crate::report_on(&[("A.java", text)]);
    assert_eq!(crate::shown(&report), [1, 2]);
}

#[test]
fn methods_that_come_to_call_each_other_are_shown() {
    assert_shown(&[(
        "A.java",
        "class A { void a() { «Log.x(1)|b()»; } void b() { «Log.x(1)|a()»; } }",
    )]);
}

#[test]
fn a_lock_by_attribute_counts() {
    let locked = "[MethodImpl(MethodImplOptions.Synchronized)] void G() { Log.A(); }";
    let texts = [format!("«|{locked}»"), locked.to_owned()];
    let cases =
        texts.map(|it| ("A.cs", format!("class A {{ {it} void F() {{ «Log.A()|G()»; }} }}")));
    assert_shown(&borrowed(&cases));
}

#[test]
fn code_that_became_an_argument_of_another_constructor_runs_ahead_of_the_initialisers() {
    let delegating = |head: &str, field: &str, callee: &str| {
        (
            "A.java",
            format!(
                "class A {head} {{ int a; {field} {callee} A() {{ «this.a = Log.next();|this(Log.next());» }} }}"
            ),
        )
    };
    for callee in ["A(int a) { this.a = a; }", "«|A(int a) { this.a = a; }»"] {
        assert_folded(&borrowed(&[delegating("", "int z = 1;", callee)]));
        let crossing =
            [delegating("", "int z = Log.first();", callee), delegating("extends P", "", callee)];
        assert_shown(&borrowed(&crossing));
    }
}
