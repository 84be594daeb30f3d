//! Local functions that change their parameters or their place.

use unfactor_analysis::Verdict::Preserving;

use crate::{assert_folded, assert_shown, report_on};

#[test]
fn arguments_follow_their_parameters() {
    assert_shown(&[
        (
            "A.cs",
            "class A { void F() {\nUse(G(1, 5));\nint G(«int n, int k|int k, int n») => n * 2 + k;\n} }",
        ),
        (
            "A.cs",
            "class A { void F() {\nUse(G(«One(), Two()|Two(), One()»));\nint G(«int n, int k|int k, int n») => n * 2 + k;\n} }",
        ),
        (
            "A.cs",
            "class A { void F() {\nUse(G(«1, 5|5, 1»));\ndouble G(«int n, int k|int k, double n») => n / 2 + k;\n} }",
        ),
        (
            "A.kt",
            "fun f() {\nfun g(n: Int, «k: Int = 3|by: Int = 2, k: Int = 4»): Int = n * «2|by» + k\nuse(g(1))\n}",
        ),
    ]);
    assert_folded(&[
        (
            "A.cs",
            "class A { void F() {\nUse(G(«1, 5|5, 1»));\nint G(«int n, int k|int k, int n») => n * 2 + k;\n} }",
        ),
        ("A.kt", "fun f() {\nfun g(n: Int«|, by: Int»): Int = n * «2|by»\nuse(g(1«|, 2»))\n}"),
    ]);
}

#[test]
fn a_local_function_may_become_a_member() {
    assert_shown(&[(
        "A.cs",
        "class A { int k; void F(int k) {\nUse(G(1));\n«|}\n»int G(int n) { Log(n); return n * 2 + k; }\n«}\n|»}",
    )]);
    assert_folded(&[(
        "A.cs",
        "class A { int k; void F() {\nUse(G(1));\n«|}\n»int G(int n) { Log(n); return n * 2 + k; }\n«}\n|»}",
    )]);
}

#[test]
fn a_call_runs_the_local_of_its_name() {
    assert_folded(&[
        ("A.kt", "fun f() { val «a|b» = Jobs.next()\n if («a|b» != null) «a|b»(1) }"),
        ("A.kt", "fun f() { for («a|b» in Jobs.all()) «a|b»(1) }"),
        ("A.kt", "fun f() { val «url|link» = Jobs.url()\n url(«url|link») }"),
        ("A.cs", "class A { void F() { var «a|b» = Jobs.Next(); «a|b»(1); Log.Put(«a|b»); } }"),
    ]);
    assert_shown(&[(
        "A.kt",
        "fun f() { val «a|b» = Jobs.one()\n val «b|a» = Jobs.other()\n a(1)\n b(2) }",
    )]);
}

#[test]
fn a_private_method_of_an_anonymous_class_is_read_at_its_call() {
    let with_helper = |head: &str, step: &str, call: &str| {
        format!(
            "class A {{ Rule f(Log log) {{ return new Rule() {{ int seen;
             public void check(Item item) {{ «seen++; log.put(item.name(), seen);|{call};» log.end(); }}
             «|{head} void note(Item it) {{ seen{step}; log.put(it.name(), seen); }}» }}; }} }}"
        )
    };
    let right = with_helper("private", "++", "note(item)");
    let found = report_on(&[("A.java", &right)]).refactorings;
    assert_eq!(found.iter().map(|it| it.verdict).collect::<Vec<_>>(), [Some(Preserving)]);
    let kotlin = "fun f(log: Log) = object : Rule {
        override fun check(item: Item) {\n«log.put(item.name(), 1)\nlog.flush()|note(item)»\nlog.end()\n}
        «|private fun note(it: Item) {\nlog.put(it.name(), 1)\nlog.flush()\n}»\n}";
    assert_folded(&[("A.java", &right), ("A.kt", kotlin)]);
    assert_shown(&[
        ("A.java", &with_helper("private", "--", "note(item)")),
        ("A.java", &with_helper("private synchronized", "++", "note(item)")),
        ("A.java", &with_helper("public", "++", "note(item)")),
        ("A.java", &with_helper("private", "++", "note(null)")),
    ]);
}
