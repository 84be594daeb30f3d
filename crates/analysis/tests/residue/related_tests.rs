//! Tests that say the same of a number, a size or a constant in other words or in another order.

use crate::{Random, assert_folded, assert_shown, borrowed, change, report, warned};

fn java(body: &str) -> (&'static str, String) {
    let parameters = "int i, double d, Integer x, Integer y, String s, List<String> xs";
    ("A.java", format!("class A {{ int n; List<String> ys; void f({parameters}) {{ {body} }} }}"))
}

fn kotlin(body: &str) -> (&'static str, String) {
    let head = "enum class Tone { LOW, HIGH }\nfun f(t: Tone, o: Any, s: String, xs: List<Int>)";
    ("A.kt", format!("{head} {{\n{body}\n}}"))
}

fn csharp(body: &str) -> (&'static str, String) {
    let parameters = "int i, int? m, string s, Tone t, Alias a, List<int> xs, IEnumerable<int> e";
    let enums = "enum Tone { Low, High } enum Alias { Low = 1, Least = 1 }";
    ("A.cs", format!("{enums} class A {{ void F({parameters}) {{ {body} }} }}"))
}

/// An `if` and its `else if`, which change places.
fn swapped(one: &str, other: &str, end: &str) -> String {
    let [one, other] =
        [(one, 1), (other, 2)].map(|(test, n)| format!("if ({test}) {{ Log.put({n}){end} }}"));
    format!("«{one} else {other}|{other} else {one}»")
}

#[test]
fn a_bound_or_a_size_may_be_put_in_other_words() {
    assert_folded(&borrowed(&[
        java("Log.put(«i > -1|i >= 0»);"),
        java("if («i == n|n == i») { Log.put(1); }"),
        java("if («xs.size() == 0|xs.isEmpty()») { Log.put(1); }"),
        java("if (ys != null && «ys.size() > 0|!ys.isEmpty()») { Log.put(1); }"),
        java("if («s.length() != 0|!s.isEmpty()») { Log.put(1); }"),
        kotlin("if («xs.size > 0|xs.isNotEmpty()») Log.put(1)"),
        kotlin("if («!s.isEmpty()|s.isNotEmpty()») Log.put(1)"),
        csharp("if («xs.Count == 0|!xs.Any()») { Log.Put(1); }"),
        csharp("if («s != null && s != \"a\"|s is not (null or \"a\")») { Log.Put(1); }"),
        csharp("Log.Put(«i < 0 ? 1 : i > 9 ? 2 : 3|i switch { >= 10 => 2, < 0 => 1, _ => 3 }»);"),
    ]));
}

#[test]
fn only_whole_numbers_have_nothing_between_them() {
    assert_shown(&borrowed(&[
        java("if («d <= 1|d < 2») { Log.put(1); }"),
        java("if («Log.level() <= 1|Log.level() < 2») { Log.put(1); }"),
        java("if («i <= 010|i < 11») { Log.put(1); }"),
        java("if («x == y|x <= y && x >= y») { Log.put(1); }"),
        csharp("if («m <= 1|!(m >= 2)») { Log.Put(1); }"),
        csharp("if («m is >= 1|!(m is < 1)») { Log.Put(1); }"),
        csharp("if («i != 1 && i != 2|i is not 1 or 2») { Log.Put(1); }"),
    ]));
}

#[test]
fn a_size_is_that_of_one_object_at_one_time() {
    assert_shown(&borrowed(&[
        java("if («xs.size() == 0|!xs.isEmpty()») { Log.put(1); }"),
        java("if («xs.size() == 1|xs.isEmpty()») { Log.put(1); }"),
        java("if («xs.size() == 0|ys.isEmpty()») { Log.put(1); }"),
        java("«int k = xs.size();|» xs.add(s); if («k == 0|xs.isEmpty()») { Log.put(1); }"),
        csharp("if («e.Count() > 0|e.Any()») { Log.Put(1); }"),
    ]));
}

#[test]
fn cases_that_exclude_each_other_may_change_places() {
    let [a, b] = ["case A -> Log.put(1);", "case B -> Log.put(2);"];
    assert_folded(&borrowed(&[
        java(&format!("switch (Log.kind()) {{ «{a} {b}|{b} {a}» default -> Log.end(); }}")),
        java(&swapped("i < n", "i > n", ";")),
        kotlin(&swapped("t == Tone.LOW", "t == Tone.HIGH", "")),
        kotlin(&swapped("s == \"a\"", "s == \"b\"", "")),
        csharp(&swapped("t == Tone.Low", "t == Tone.High", ";")),
    ]));
}

#[test]
fn cases_that_can_both_hold_may_not() {
    let [a, b] = ["case 1: Log.put(1);", "case 2: Log.put(2); break;"];
    assert_shown(&borrowed(&[
        java(&format!("switch (i) {{ «{a} {b}|{b} {a}» }}")),
        java(&swapped("i < 1", "i < 5", ";")),
        java(&swapped("i == Log.A", "i == Log.B", ";")),
        java(&swapped("s.charAt(0) == 'a'", "s.charAt(0) == '\\u0061'", ";")),
        java(&swapped("Log.RATE == 16777216", "Log.RATE == 16777217", ";")),
        kotlin(&swapped("o == Log.A", "o == Log.B", "")),
        csharp(&swapped("a == Alias.Low", "a == Alias.Least", ";")),
    ]));
}

#[test]
fn a_rewritten_test_draws_no_warning_in_extracted_code() {
    let warns = |test: &str| {
        let code = |test: &str| format!("Log.begin(xs); if ({test}) {{ Log.put(1); }} Log.end(2);");
        let (old, new) = (code("xs.size() == 0"), code(test));
        let text = format!(
            "class A {{ void f(List<Item> xs) {{ Log.open(); «{old}|g(xs);» }}
            «|private void g(List<Item> xs) {{ {new} }}» }}"
        );
        !warned("A.java", &text).is_empty()
    };
    assert!(!warns("xs.isEmpty()"));
    assert!(warns("!xs.isEmpty()"));
}

/// A test of `i` against bounds from 0 to 2: as comparisons, as a pattern, and as the set of the
/// numbers from -1 to 3 that pass it.
fn random_test(random: &mut Random, depth: usize) -> (String, String, u8) {
    if depth > 0 && random.below(3) > 0 {
        let [left, right] = [(); 2].map(|()| random_test(random, depth - 1));
        let (operator, word, passing) = match random.below(2) {
            0 => ("&&", "and", left.2 & right.2),
            _ => ("||", "or", left.2 | right.2),
        };
        let pattern = format!("({} {word} {})", left.1, right.1);
        return (format!("({} {operator} {})", left.0, right.0), pattern, passing);
    }
    let bound = random.below(3);
    let (below, at) = ((2 << bound) - 1, 2 << bound);
    let (operator, passing) =
        [("<", below), ("<=", below | at), ("==", at), (">=", !below), (">", !(below | at))]
            [random.below(5)];
    let pattern = format!("{} {bound}", operator.replace("==", ""));
    (format!("i {operator} {bound}"), pattern, passing & 0b11111)
}

#[test]
fn two_tests_of_a_number_fold_only_if_the_same_numbers_pass() {
    let mut folded = 0;
    for seed in 0..300 {
        let random = &mut Random(seed);
        let (old, _, passing) = random_test(random, 2);
        // Tests that differ for one number alone are the likeliest to be taken for equal.
        let is_near = |other: &(String, String, u8)| (other.2 ^ passing).count_ones() <= 1;
        let mut others = std::iter::repeat_with(|| random_test(random, 2)).take(200);
        let Some((_, pattern, other)) = others.find(is_near) else { continue };
        let [(path, before), (_, after)] = [old, format!("i is {pattern}")]
            .map(|test| csharp(&format!("if ({test}) {{ Log.Put(1); }} else {{ Log.Put(2); }}")));
        let folds = !report(&change(path, &before, &after)).diff.has_edits();
        assert!(!folds || other == passing, "{before}\n{after}");
        folded += usize::from(folds);
    }
    assert!(folded >= 15, "only {folded} fold");
}

#[test]
fn a_builder_is_empty_where_it_has_no_length() {
    let with = |test: &str| {
        format!(
            "class A {{ void f(StringBuilder b) {{ if («b.length() > 0|{test}») b.append(','); }} }}"
        )
    };
    assert_folded(&[("A.java", &with("!b.isEmpty()"))]);
    assert_shown(&[("A.java", &with("b.isEmpty()"))]);
}

#[test]
fn a_bound_with_an_effect_may_be_skipped_for_a_plain_subject() {
    let text = |bound: &str| {
        format!(
            "fun f(a: Int, b: Int): Boolean {{ «return a + b|val n = a + b; return n» in 0..{bound} }}"
        )
    };
    assert_folded(&[("A.kt", &text("b"))]);
    assert_shown(&[("A.kt", &text("next()")), ("A.kt", &text("b.coerceIn(0, a)"))]);
}
