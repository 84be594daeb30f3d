//! An extracted method that runs the lambda which it is given.

use crate::{assert_folded, assert_shown, borrowed};

/// `work` ran between two calls, and is now lent to a method with `body`.
fn java(parameter: &str, lambda: &str, body: &str) -> (&'static str, String) {
    let text = format!(
        "interface Step {{ void go(int n); }} class A {{ void f(int x) {{
         «Log.start(); try {{ Log.work(x, 3); }} finally {{ Log.end(); }}|timed({lambda});» }}
         «|private void timed({parameter} r) {{ Log.start(); {body} }}» }}"
    );
    ("A.java", text)
}

fn guarded(code: &str) -> String {
    format!("try {{ {code} }} finally {{ Log.end(); }}")
}

/// A sum over a loop, which `each` now makes with `call`.
fn kotlin(call: &str) -> (&'static str, String) {
    let text = format!(
        "fun f(all: List<Int>): Int {{\nvar sum = 0\n«for (n in all) {{\nlog(n)\nif (n < 0) return sum\nsum += n\n}}|\
         each(all) {{ n ->\nif (n < 0) return sum\nsum += n\n}}»\nreturn sum\n}}
         «|private inline fun each(all: List<Int>, step: (Int) -> Unit) {{\nfor (n in all) {{\nlog(n)\n{call}\n}}\n}}»"
    );
    ("A.kt", text)
}

fn csharp(result: &str, modifier: &str) -> (&'static str, String) {
    let text = format!(
        "class A {{ void F(int x) {{ «Log.Start(); Log.Put(Count(x)); Log.End();|Timed({modifier}() => Count(x));» }}
         «|void Timed(Func<{result}> r) {{ Log.Start(); Log.Put(r()); Log.End(); }}»
         int Count(int x) {{ Log.Put(x); return x; }} }}"
    );
    ("A.cs", text)
}

#[test]
fn the_lambda_s_code_is_read_where_it_runs() {
    assert_folded(&borrowed(&[
        java("Runnable", "() -> Log.work(x, 3)", &guarded("r.run();")),
        java("Step", "n -> Log.work(x, n)", &guarded("r.go(3);")),
        kotlin("step(n)"),
        kotlin("step.invoke(n)"),
        csharp("int", ""),
    ]));
}

#[test]
fn any_other_use_of_it_is_shown() {
    let work = "() -> Log.work(x, 3)";
    assert_shown(&borrowed(&[
        java("Runnable", "() -> Log.work(x, 4)", &guarded("r.run();")),
        java("Runnable", work, &guarded("r.run(); r.run();")),
        java("Runnable", work, &guarded("Log.keep(r); r.run();")),
        java("Runnable", work, &guarded("Log.later(() -> r.run());")),
        java("Runnable", work, &guarded("r.hashCode();")),
        java("Runnable", work, &format!("r.run(); {}", guarded(""))),
        java("Step", "n -> Log.work(x, n)", &guarded("r.go(4);")),
        java("LongConsumer", "n -> Log.work(x, n)", &guarded("r.accept(3);")),
        kotlin("step(n + 1)"),
        kotlin("if (n > 0) step(n)"),
        csharp("double", ""),
        csharp("Task", "async "),
    ]));
}

#[test]
fn calls_that_need_a_type_or_a_discard_are_read_in_place_too() {
    assert_folded(&[
        (
            "A.kt",
            "fun f(p: String) = buildString {\n«append(p)\nappend(':')|label(p)»\nappend(1)\n}
             «|private fun StringBuilder.label(p: String) {\nappend(p)\nappend(':')\n}»",
        ),
        (
            "A.java",
            "class A { void f(String... all) { «Log.put(Arrays.asList(all)); Log.end();|f(Arrays.asList(all));» }
             «|void f(List<String> all) { Log.put(all); Log.end(); }» }",
        ),
        (
            "A.cs",
            "class A { static bool Find(P p, out M m) { «m = p.Get(); Log.Put(p); return m != null;|return Find(p, out m, out _);» }
             «|static bool Find(P p, out M m, out P by) { m = p.Get(); by = p; Log.Put(p); return m != null; }» }",
        ),
    ]);
}
