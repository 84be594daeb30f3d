//! Locals that became fields, and the reverse.

use crate::{assert_caught, assert_quiet, fixed_slip};

const NOT_RESET: &str = "class A {
    «|private int count;|private int count;»
    int positive(int[] all) {
        «int count = 0;|count = 0;|»
        for (int x : all) { if (x > 0) count++; }
        return count;
    }
}";

#[test]
fn a_local_that_became_a_field_is_still_reset() {
    assert_caught("evaluation-count", &[("A.java", NOT_RESET)]);
    assert!(fixed_slip("A.java", NOT_RESET).contains("count = 0;\n        for"));
}

#[test]
fn a_field_that_became_a_local_had_no_memory() {
    assert_caught(
        "evaluation-count",
        &[(
            "A.java",
            "class A { «int count;|int calls;|» int next() { «count++; return count|calls++; return calls|int count = 0; count++; return count»; } }",
        )],
    );
    assert_quiet(&[(
        "A.java",
        "class A { «int sum;|» int total(int[] all) { «sum|int sum» = 0; for (int x : all) sum += x; return sum; } }",
    )]);
}

#[test]
fn a_field_that_other_code_resets_or_that_one_test_uses_is_quiet() {
    assert_quiet(&[
        (
            "A.java",
            "class A { «|int n; void clear() { n = 0; }» int add(int[] all) { «int n = 0;|» for (int x : all) n += x; return n; } }",
        ),
        (
            "A.java",
            "class A { «|int n;» @Test void adds() { «int n = 0;|» for (int x : all()) n += x; check(n); } }",
        ),
    ]);
}

#[test]
fn a_constant_keeps_the_standard_output_that_it_was_made_with() {
    assert_caught(
        "evaluation-count",
        &[(
            "A.java",
            "class A { «||static final PrintStream OUT = System.out;»
                void f() { «|PrintStream out = System.out;|» «System.out|out|OUT».println(1); } }",
        )],
    );
}
