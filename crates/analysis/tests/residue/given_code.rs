//! Calls of the library that run other code: lambdas, lazy queries, and an object's own printing.

use crate::{assert_folded, assert_shown, borrowed, warned};

/// A class in which `value` is inlined past `step`.
fn inlined(
    path: &'static str,
    parameters: &str,
    value: &str,
    step: &str,
) -> (&'static str, String) {
    let text = match path {
        "A.kt" => format!(
            "data class Cell(var n: Int)
            class A {{ var limit = 0\nfun f({parameters}) {{\n«val v = {value}|»\n{step}\nuse(«v|{value}»)\n}} }}"
        ),
        _ => format!(
            "class Cell {{ int n; public String toString() {{ return \"\" + n; }} }}
            class A {{ int limit; void f({parameters}) {{\n«var v = {value};|»\n{step};\nuse(«v|{value}»);\n}} }}"
        ),
    };
    (path, text)
}

#[test]
fn a_query_reads_what_its_lambdas_do_when_it_is_run() {
    for (path, text) in [
        inlined("A.cs", "List<int> all", "all.Where(n => n > limit).ToList()", "limit++"),
        inlined("A.cs", "List<int> all", "new List<int>(all.Where(n => n > limit))", "limit++"),
        inlined(
            "A.java",
            "List<Integer> all",
            "all.stream().filter(n -> n > limit).count()",
            "limit++",
        ),
    ] {
        let found = warned(path, &text);
        assert_eq!(found, ["evaluation-order"], "{text}");
    }
    assert_folded(&borrowed(&[
        inlined("A.cs", "List<int> all", "all.Where(n => n > limit)", "limit++"),
        inlined("A.cs", "List<int> all", "all.Where(n => n > 0).Count()", "limit++"),
    ]));
}

#[test]
fn a_function_in_a_variable_may_do_anything_unless_its_code_is_at_hand() {
    assert_shown(&borrowed(&[
        inlined("A.kt", "all: List<Int>, fits: (Int) -> Boolean", "all.count(fits)", "limit++"),
        inlined("A.cs", "List<int> all, Func<int, bool> fits", "all.Count(fits)", "limit++"),
        inlined(
            "A.java",
            "List<Integer> all, Predicate<Integer> fits",
            "all.stream().anyMatch(fits)",
            "limit++",
        ),
    ]));
    assert_folded(&[(
        "A.cs",
        "class A { int limit; bool F(List<int> all) {\n«|Func<int, bool> fits = n => n > limit;»\nreturn all.Any(«n => n > limit|fits»);\n} }",
    )]);
}

#[test]
fn printing_or_comparing_an_object_reads_its_fields() {
    assert_shown(&borrowed(&[
        inlined("A.java", "Cell cell", "String.format(\"%s\", cell)", "cell.n++"),
        inlined("A.kt", "all: List<Cell>, cell: Cell", "all.joinToString()", "cell.n++"),
        inlined("A.kt", "all: List<Cell>, cell: Cell", "\"$all\"", "cell.n++"),
        inlined("A.kt", "all: List<Cell>, cell: Cell", "all.contains(cell)", "cell.n++"),
    ]));
    assert_folded(&borrowed(&[
        inlined("A.kt", "all: List<Cell>, cell: Cell", "all.size", "cell.n++"),
        inlined("A.java", "Cell cell", "String.format(\"%s\", cell)", "limit++"),
    ]));
}

#[test]
fn a_text_that_is_no_string_can_change() {
    assert_shown(&borrowed(&[inlined("A.kt", "text: CharSequence", "text.length", "edit()")]));
    assert_folded(&borrowed(&[inlined("A.kt", "text: String", "text.length", "edit()")]));
}
