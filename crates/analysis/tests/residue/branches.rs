//! Code that stands in several branches of one version, and once in the other.

use crate::{assert_folded, assert_shown, change, report};

#[test]
fn a_statement_may_leave_all_its_branches() {
    assert_folded(&[
        (
            "A.java",
            "class A { int n; void f(boolean a) { «if (a) { n = 1; } else { n = 2; }|n = a ? 1 : 2;» } }",
        ),
        (
            "A.java",
            "class A { void f(boolean a) { if (a) { Log.x(); «Log.end();|» } else { Log.y(); «Log.end();|» } «|Log.end();» } }",
        ),
        (
            "A.java",
            "class A { Object f(Queue q, boolean a) { «|Object e = q.poll(); »return a ? Log.wrap(«q.poll()|e») : «q.poll()|e»; } }",
        ),
        (
            "A.kt",
            "fun f(a: Boolean) { «if (a) { Log.put(1) } else { Log.put(2) }|Log.put(if (a) 1 else 2)» }",
        ),
        (
            "A.cs",
            "class A { void F() { «if (Log.Up()) { if (Log.Busy()) { return; } throw new E(); } if (Log.Down()) { throw new E(); }|if (Log.Up()) { if (Log.Busy()) { return; } } else if (!Log.Down()) { return; } throw new E();» } }",
        ),
    ]);
}

#[test]
fn it_may_not_pass_a_read_on_its_way() {
    let text = "class A { int n; int f(boolean a) { int x = 0;
        «if (a) { Log.put(); x = n; } else { Log.put(); }|if (a) { x = n; } Log.put();» return x; } }";
    assert_shown(&[("A.java", text)]);
}

#[test]
fn one_value_for_two_may_be_of_another_type() {
    assert_shown(&[
        (
            "A.java",
            "class A { Object o; void f(boolean a) { «if (a) { o = 1; } else { o = 2.0; }|o = a ? 1 : 2.0;» } }",
        ),
        (
            "A.java",
            "class A { void f(boolean a, Item i, Box b) { «if (a) { Log.put(i); } else { Log.put(b); }|Log.put(a ? i : b);» } }",
        ),
        (
            "A.java",
            "class A { void g(Item i) { Log.x(); } void g(Object o) { Log.y(); } void f(boolean a, Item i, Object o) { «if (a) { g(i); } else { g(o); }|g(a ? i : o);» } }",
        ),
        (
            "A.java",
            "class A { void f(boolean a) { «if (a) { Log.put(); } else { synchronized (this) { Log.put(); } }|Log.put();» } }",
        ),
    ]);
}

#[test]
fn the_overloads_of_an_anonymous_class_may_change_places() {
    let [one, all] = ["int", "byte[]"].map(|it| format!("void put({it} b) {{ super.put(b); }}"));
    let text = format!(
        "class Out {{ void put(int b) {{}} void put(byte[] b) {{}} }}
        class A {{ Out f() {{ return new Out() {{ «{one} {all}|{all} {one}» }}; }} }}"
    );
    assert_folded(&[("A.java", &text)]);
}

#[test]
fn a_result_counts_only_where_nothing_is_thrown() {
    let guarded = |early: &str, test: &str| {
        format!(
            "class A {{ int f(Box box) {{ int n = box.find(); «if (n < 0) {{|if (n >= 0) {{ return {early}; }}»
            n = box.make(); if («box.full()|{test}») {{ throw new Full(); }} «}}|» return n; }} }}"
        )
    };
    assert_folded(&[("A.java", &guarded("n", "box.full()"))]);
    assert_shown(&[
        ("A.java", &guarded("0", "box.full()")),
        ("A.java", &guarded("n", "!box.full()")),
    ]);
}

#[test]
fn branches_with_like_constructs_may_change_places() {
    let constructs = [
        "for (Item it : items) { Log.@(it); }",
        "try { Log.@(); } finally { Log.end(); }",
        "Log.@(() -> Log.run());",
        "if (Log.isUp()) { Log.@(); } Log.@(1);",
    ];
    for construct in constructs {
        let [one, other] = ["one", "other"].map(|name| construct.replace('@', name));
        let inverted = |then: &str, otherwise: &str| {
            format!(
                "class A {{ void f(boolean a, Item[] items) {{
                «if (a) {{ {one} }} else {{ {other} }}|if (!a) {{ {then} }} else {{ {otherwise} }}» }} }}"
            )
        };
        assert_folded(&[("A.java", &inverted(&other, &one))]);
        assert_shown(&[("A.java", &inverted(&one, &other))]);
    }
}

#[test]
fn of_many_like_calls_only_the_ones_that_lost_their_branch_become_one() {
    let merged = |test: &str| {
        format!(
            "class A {{ void f(int c, boolean escaped) {{ if (!escaped) {{
                if (c == 1) {{ Log.open(); Log.put(c); }} else if (c == 2) {{ Log.put(c); }}
            }} else «if (c == 3) {{ Log.quote(); Log.put(c); }} else {{ Log.put(c); }}|{{
                if (c == 3) {{ Log.quote(); }} {test} Log.put(c); }}» }} }}"
        )
    };
    assert_folded(&[("A.java", &merged(""))]);
    assert_shown(&[("A.java", &merged("else"))]);
}

#[test]
fn de_morgans_laws_hold_for_a_value_that_nothing_tests() {
    let stored = |value: &str| format!("class A {{ boolean on; void f() {{ on = {value}; }} }}");
    let is_shown = |value: &str| {
        report(&change("A.java", &stored("X.a() && X.b()"), &stored(value))).diff.has_edits()
    };
    assert!(!is_shown("!(!X.a() || !X.b())"));
    assert!(is_shown("!(!X.a() || X.b())"));
}

#[test]
fn an_unused_read_keeps_no_order_with_the_other_branch() {
    assert_folded(&[(
        "A.cs",
        "class G { public int[] All; } class A { void F(G g, bool on) {
         «if (on) { X.Clear(); } else { ref int n = ref g.All[0]; n = 1; }|if (!on) { ref int n = ref g.All[0]; n = 1; } else { X.Clear(); }» } }",
    )]);
}
