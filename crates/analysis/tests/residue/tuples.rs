//! Extracted methods that return several values, which their caller takes apart.

use unfactor_analysis::Verdict;

use crate::{assert_folded, assert_shown, borrowed, verdicts};

/// Two locals go to a method that declares a result and ends in `given`.
fn bounds(declared: &str, given: &str) -> (&'static str, String) {
    let code = "int lo = X.Min(xs); int hi = X.Max(xs);";
    let text = format!(
        "class A {{ void F(int[] xs) {{ «{code}|var (lo, hi) = Bounds(xs);» X.Use(lo, hi); X.Use(lo / hi); }}
         «|{declared} Bounds(int[] xs) {{ {code} return {given}; }}» }}"
    );
    ("A.cs", text)
}

fn kotlin_bounds(pattern: &str, given: &str) -> (&'static str, String) {
    let code = "val lo = low(xs)\nval hi = high(xs)";
    let text = format!(
        "fun f(xs: List<Int>) {{\n«{code}|val {pattern} = bounds(xs)»\nuse(lo, hi)\n}}
         «|fun bounds(xs: List<Int>): Pair<Int, Int> {{\n{code}\nreturn {given}\n}}»"
    );
    ("A.kt", text)
}

#[test]
fn a_tuple_that_is_taken_apart_at_once_dissolves() {
    assert_folded(&borrowed(&[
        bounds("(int, int)", "(lo, hi)"),
        bounds("(int Low, int High)", "(Low: lo, High: hi)"),
        kotlin_bounds("(lo, hi)", "Pair(lo, hi)"),
        kotlin_bounds("(lo, hi)", "lo to hi"),
    ]));
    assert_folded(&[(
        "A.cs",
        "class A { async Task F(int a, int b) { «a += await X.Min(b); b = X.Max(a);|(a, b) = await Step(a, b);» X.Use(a, b); }
         «|async Task<(int, int)> Step(int a, int b) { a += await X.Min(b); b = X.Max(a); return (a, b); }» }",
    )]);
}

#[test]
fn a_part_that_is_misplaced_or_converted_is_shown() {
    assert_shown(&borrowed(&[
        bounds("(int, int)", "(hi, lo)"),
        bounds("(double, int)", "(lo, hi)"),
        kotlin_bounds("(hi, lo)", "lo to hi"),
        kotlin_bounds("(lo, hi)", "Pair(second = lo, first = hi)"),
    ]));
}

#[test]
fn an_extraction_answers_for_the_order_of_its_results() {
    let text = "class A { void F(int[] xs) { «var lo = X.Min(xs); var hi = X.Max(xs);|var (lo, hi) = Bounds(xs);» X.Use(lo, hi); }
        «|(int, int) Bounds(int[] xs) { var lo = X.Min(xs); var hi = X.Max(xs); return (hi, lo); }» }";
    assert_eq!(verdicts("A.cs", "Extract Method", text, 1)[0].0, Verdict::Changed);
}

#[test]
fn a_part_may_say_how_the_caller_goes_on() {
    let steered = |on_return: &str| {
        let text = format!(
            "class A {{ int F(int[] cs) {{ foreach (var c in cs) {{
             «X.Open(); if (c > 0) {{ return X.Get(c); }} if (c < -3) continue;|(bool? flow, int value) = Step(c);
             if (flow == false) {{ return value; }} else if (flow == true) {{ continue; }}» X.Close(); }} return 2; }}
             «|(bool? flow, int value) Step(int c) {{ X.Open(); if (c > 0) {{ return (flow: {on_return}, value: X.Get(c)); }}
             if (c < -3) return (flow: true, value: default); return (flow: null, value: default); }}» }}"
        );
        ("A.cs", text)
    };
    assert_folded(&borrowed(&[steered("false")]));
    assert_shown(&borrowed(&[steered("true"), steered("null")]));
}
