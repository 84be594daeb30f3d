//! Slips in changing what a method takes, each with its right twin: `«before|right|slip»`.

use crate::assert_caught;

#[test]
fn a_removed_parameter_leaves_the_effect_of_its_argument() {
    let text = "class A { int last; int next() { return last++; } void f(«int id, ||»int n) { log(n); } void h() { «f(next(), 2);|next(); f(2);|f(2);» } }";
    assert_caught("evaluation-count", &[("A.java", text)]);
}

#[test]
fn a_method_that_is_handed_on_keeps_the_order_of_its_parameters() {
    let text = "class A { void F(int «a, int b|b, int a|b, int a») { G(a - b); } void H() { Action<int, int> run = «F|(x, y) => F(y, x)|F»; run(1, 2); } }";
    assert_caught("stale-call-site", &[("A.cs", text)]);
}

#[test]
fn an_overload_gives_way_to_the_value_that_it_passed() {
    assert_caught(
        "stale-call-site",
        &[
            (
                "A.kt",
                "«fun pad(s: String) = pad(s, 8)\n||»fun pad(s: String, n: Int«| = 8| = 4») = s.padEnd(n)",
            ),
            (
                "A.cs",
                "class A { «public void Wait() { Wait(1); }||» public void Wait(double s«| = 1.0| = 10») { Sleep(s); } }",
            ),
        ],
    );
}

#[test]
fn values_keep_their_names_in_a_parameter_object() {
    assert_caught(
        "stale-call-site",
        &[(
            "A.java",
            "class A { «|record Size(int w, int h) {}|record Size(int h, int w) {}»
            int area(«int w, int h|Size s|Size s») { return «w * 2 + h|s.w * 2 + s.h|s.w * 2 + s.h»; }
            int f(int x, int y) { return area(«x, y|new Size(x, y)|new Size(x, y)»); } }",
        )],
    );
}
