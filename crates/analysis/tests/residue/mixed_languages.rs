//! Renames that reach from Kotlin into Java, and back.

use crate::report_on;

#[test]
fn a_renamed_member_folds_under_the_name_that_the_other_language_has_for_it() {
    let cases: &[&[(&str, &str)]] = &[
        &[
            ("U.kt", "class U { var «idle|quiet» = true\nfun t() { Log.x(«idle|quiet») } }"),
            (
                "A.java",
                "class A { void f(U u) { u.«setIdle|setQuiet»(false); g(u.«getIdle|getQuiet»()); } }",
            ),
        ],
        &[
            ("U.kt", "object U { var «idle|quiet» = true\nfun t() { Log.x(«idle|quiet») } }"),
            ("A.java", "class A { void f() { U.INSTANCE.«setIdle|setQuiet»(false); } }"),
        ],
        &[
            ("U.kt", "object «Keys|Locks» { fun open() { Log.x(1) }\nfun shut() { Log.y() } }"),
            ("A.java", "class A { void f() { g(«Keys|Locks».INSTANCE); } }"),
        ],
        &[
            ("U.kt", "fun «a|b»() { Log.x(1) }"),
            ("A.java", "class A { void f() { UKt.«a|b»(); } }"),
        ],
        &[
            (
                "U.java",
                "class U { int n; int «getSize|getCount»() { return n; } void «setSize|setCount»(int k) { n = k; } }",
            ),
            ("A.kt", "fun f(u: U) { u.«size|count» = u.«size|count» + 1 }"),
        ],
        &[
            ("U.kt", "class U { var «isIdle|isQuiet» = true }"),
            ("A.java", "class A { void f(U u) { u.«setIdle|setQuiet»(u.«isIdle|isQuiet»()); } }"),
        ],
        &[
            ("U.java", "class U { String s; String «getURL|getURLPath»() { return s; } }"),
            ("A.kt", "class A : U() { fun f() = «url|urlPath» }"),
        ],
    ];
    for files in cases {
        assert!(!report_on(files).diff.has_edits(), "{files:?}");
    }
}

#[test]
fn a_namesake_on_another_receiver_is_an_edit() {
    let cases: &[&[(&str, &str)]] = &[
        &[
            (
                "U.kt",
                "class U { var «idle|quiet» = true\nfun t() { Log.x(«idle|quiet») } }\nclass V { var idle = true\nvar quiet = false }",
            ),
            ("A.java", "class A { void f(V v) { v.«setIdle|setQuiet»(false); } }"),
        ],
        &[
            ("U.kt", "class U { var «idle|quiet» = true\nfun t() { Log.x(«idle|quiet») } }"),
            ("A.java", "class A { void f(Outside v) { v.«setIdle|setQuiet»(false); } }"),
        ],
        &[
            ("U.kt", "class U { var «idle|quiet» = true\nfun t() { Log.x(«idle|quiet») } }"),
            ("A.java", "class A { void f(U v) { g(v.«getIdle()|setQuiet(true)»); } }"),
        ],
        &[
            ("U.kt", "class U { var «idle|quiet» = true\nfun t() { Log.x(«idle|quiet») } }"),
            ("A.java", "class A { void f(U v) { v.«setIdle(true)|setQuiet(false)»; } }"),
        ],
        &[
            ("U.kt", "fun «a|b»() { Log.x(1) }"),
            ("A.java", "class A { void f() { Other.«a|b»(); } }"),
        ],
        &[
            ("U.java", "class U { int n; int «getSize|getCount»() { return n; } }"),
            ("B.java", "class B { int f() { return Out.get().«size|count»; } }"),
            ("A.kt", "fun f(u: U) = u.«size|count»"),
        ],
        &[
            ("U.java", "class U { int n; int «getSize|getCount»() { return n; } }"),
            ("A.kt", "fun f(u: Outside) = u.«size|count»"),
        ],
    ];
    for files in cases {
        assert!(report_on(files).diff.has_edits(), "{files:?}");
    }
}

#[test]
fn an_override_in_the_other_language_is_known_by_its_arrays_too() {
    let left_behind = |kotlin: &str, java: &str| {
        let parent = format!(
            "open class P {{ open fun «run|start»({kotlin}) {{ Log.p(all) }}
               fun go({kotlin}) {{ Log.q(1) }} }}"
        );
        let child =
            format!("class C extends P {{ public void run({java} all) {{ Log.c(all); }} }}");
        let found = report_on(&[("P.kt", &parent), ("C.java", &child)]).findings;
        found.iter().any(|it| it.rule.name == "override-change")
    };
    assert!(left_behind("all: Array<Any?>", "Object[]"));
    assert!(left_behind("all: Array<out String>?", "String[]"));
    assert!(left_behind("all: Array<IntArray>", "int[][]"));
    assert!(left_behind("vararg all: String", "String..."));
    assert!(left_behind("all: ByteArray", "byte[]"));
    assert!(!left_behind("all: String", "String[]"));
}
