//! A literal that one version of a method spells out, and the other gets from its callers.

use unfactor_analysis::Verdict;

use crate::{assert_folded, assert_shown, change, report, shown, version};

#[test]
fn a_literal_may_become_a_parameter_or_come_from_one() {
    assert_folded(&[
        (
            "A.java",
            "class A { int f(«|int rate, »int a) { return a * «20|rate»; }\n int g() { return f(«|20, »1); } }",
        ),
        (
            "A.java",
            "class A { int f(int a«, int rate|») { return a * «rate|20»; }\n int g() { return f(1«, 20|»); } }",
        ),
        (
            "A.java",
            "class A { int f(int a«|, int rate») { «int rate = 20;|» return a * rate; }\n int g() { return f(1«|, 20»); } }",
        ),
        (
            "A.java",
            "class A { int n; A(«|int k») { n = «20|k»; }\n A g() { return new A(«|20»); } }",
        ),
    ]);
}

#[test]
fn the_calls_may_leave_it_to_a_default() {
    assert_folded(&[
        ("A.kt", "fun f(a: Int«|, rate: Int = 20»): Int = a * «20|rate»\nfun g(): Int = f(1)"),
        (
            "A.cs",
            "class A { void F(int a«|, string s = \"x\"») { Log.Put(a, «\"x\"|s»); }\n void G() { F(1); } }",
        ),
    ]);
}

#[test]
fn the_refactoring_answers_for_what_the_calls_pass() {
    let text = "class A { int f(int a«|, int rate|, int rate») { return a * «20|rate|rate»; }
        int g() { return f(1«|, 20|, 21»); } }";
    let verdicts = [1, 2].map(|index| {
        let found = report(&change("A.java", &version(text, 0), &version(text, index)));
        found.refactorings.iter().map(|it| it.verdict.unwrap()).collect::<Vec<_>>()
    });
    assert_eq!(verdicts, [[Verdict::Preserving], [Verdict::Changed]]);
}

#[test]
fn the_body_is_shown_unless_the_calls_bear_it_out() {
    for calls in
        ["int g() { return f(1«, 21|»); }", "int g() { return f(1«, 20|») + f(2«, 21|»); }", ""]
    {
        let text = format!(
            "class A {{ int f(int a«, int rate|») {{\nreturn a * «rate|20»;\n}} {calls} }}"
        );
        let found = report(&change("A.java", &version(&text, 0), &version(&text, 1)));
        assert!(shown(&found).contains(&2), "{calls}");
    }
}

#[test]
fn a_parameter_that_may_hold_or_do_anything_else_is_shown() {
    assert_shown(&[
        ("A.kt", "fun f(a: Int«|, rate: Int = 21»): Int = a * «20|rate»\nfun g(): Int = f(1)"),
        ("A.kt", "fun f(«|rate: Int = 20»): Int = Log.size() - «20|rate»\nfun g() = Log.each(::f)"),
        (
            "A.java",
            "class A { long f(int a«|, long rate») { return a * «20|rate»; }\n long g() { return f(1«|, 20»); } }",
        ),
        (
            "A.java",
            "class A { void f(int a«|, boolean loud») { Log.put(a, «false|loud»); «|if (loud) Log.ring();» }
            void g() { f(1«|, false»); } }",
        ),
        (
            "A.java",
            "class A { void f(«|Object o») { p(«\"x\"|o»); } void p(String s) { Log.a(); } void p(Object o) { Log.b(); }
            void g() { f(«|\"x\"»); } }",
        ),
        (
            "A.java",
            "class A implements Runnable2 { @Override public void f(«|int k») { Log.put(«20|k»); } }",
        ),
    ]);
}

#[test]
fn a_method_may_move_as_its_literal_becomes_a_parameter() {
    let moved = |given: &str| {
        format!(
            "class A {{ «private F make(int n) {{ Log.it(\"x\", n); return new F(n); }}|» void g() {{ «make(1)|U.make(1, {given})»; }} }}
            class U {{ «|static F make(int n, String name) {{ Log.it(name, n); return new F(n); }}» }}"
        )
    };
    assert_folded(&[("A.java", &moved("\"x\""))]);
    assert_shown(&[("A.java", &moved("\"y\""))]);
}
