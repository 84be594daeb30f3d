//! Calls of reordered parameters that do not name their callee, or that cannot be resolved.

use unfactor_analysis::{Report, Severity, Verdict};

use crate::{assert_caught, assert_folded, assert_shown, report_on};

const JAVA: (&str, &str) = ("B.java", "class B { B(«int w, int h|int h, int w») { use(w - h); } }");
const JAVA_METHOD: (&str, &str) =
    ("B.java", "class B { int less(«int w, int h|int h, int w») { return w - h; } }");
const KOTLIN: (&str, &str) =
    ("B.kt", "package a\nopen class B(«w: Int, h: Int|h: Int, w: Int») { val d = w - h }");
const CSHARP: (&str, &str) =
    ("B.cs", "class B { public B(«int w, int h|int h, int w») { Use(w - h); } }");

fn is_preserving(report: &Report) -> bool {
    report.refactorings.iter().all(|it| it.verdict == Some(Verdict::Preserving))
}

#[test]
fn a_constructor_call_that_does_not_name_its_class_is_stale_too() {
    for files in [
        [JAVA, ("C.java", "class C extends B { C(int a) { super(a, 1); } }")],
        [JAVA, ("C.java", "class C { void f() { class L extends B { L() { super(1, 2); } } } }")],
        [JAVA, ("C.java", "class C { BiFunction<Integer, Integer, B> maker = B::new; }")],
        [KOTLIN, ("C.kt", "package a\nclass C : B {\nconstructor(n: Int) : super(n, 1)\n}")],
        [CSHARP, ("C.cs", "class C : B { public C(int a) : base(a, 1) { } }")],
        [CSHARP, ("C.cs", "class C { B b; void F() { b = new(1, 2); } }")],
    ] {
        let findings = report_on(&files).findings;
        let warned: Vec<_> = findings
            .iter()
            .filter(|it| it.severity > Severity::Note)
            .map(|it| it.rule.name)
            .collect();
        assert_eq!(warned, ["stale-call-site"], "{files:?}");
    }
}

#[test]
fn the_constants_of_an_enum_follow_its_constructor() {
    assert_caught(
        "stale-call-site",
        &[
            (
                "E.java",
                "enum E { X(«1, 2|2, 1|1, 2»); int d; E(«int w, int h|int h, int w|int h, int w») { d = w - h; } }",
            ),
            (
                "E.kt",
                "enum class E(«val w: Int, val h: Int|val h: Int, val w: Int|val h: Int, val w: Int») {\nX(«1, 2|2, 1|1, 2»)\n}",
            ),
        ],
    );
}

#[test]
fn a_call_that_is_not_followed_leaves_a_new_order_unproven() {
    let untyped = ("C.java", "class C { void f() { run(b -> b.less(1, 2)); } }");
    for files in [
        [JAVA_METHOD, untyped],
        [("B.java", "class B { void less(«int level, |»Object... all) { write(all); } }"), untyped],
        [KOTLIN, ("C.kt", "import a.B as P\nfun f() = P(1, 2)")],
        [KOTLIN, ("C.kt", "package a\ntypealias P = B\nfun f() = P(1, 2)")],
        [KOTLIN, ("C.kt", "package a\nfun f() = zip(::B)")],
        [
            ("B.kt", "@JvmName(\"minus\") fun less(«w: Int, h: Int|h: Int, w: Int») = w - h"),
            ("C.java", "class C { int f() { return BKt.minus(1, 2); } }"),
        ],
        [CSHARP, ("C.cs", "class C { void G(B b) { } void F() { G(new(1, 2)); } }")],
        [
            (
                "B.cs",
                "class BAttribute : Attribute { public BAttribute(«int w, int h|int h, int w») { Use(w - h); } }",
            ),
            ("C.cs", "class C { [B(1, 2)] void F() { } }"),
        ],
        [
            (
                "B.cs",
                "class B { public int Less(int «w|h», int «h|w») { Log(«w|h»); return «w - h|h - w»; } }",
            ),
            ("C.cs", "class C { int F() { return Get().Less(w: 1, h: 2); } }"),
        ],
    ] {
        let report = report_on(&files);
        assert!(report.diff.has_edits() && !is_preserving(&report), "{files:?}");
    }
}

#[test]
fn a_namesake_of_the_library_is_no_such_call() {
    assert_folded(&[
        (
            "B.java",
            "class B { static int max(«int w, int h|int h, int w») { return Math.max(w, h - 1); } int g() { return max(«1, 2|2, 1»); } }",
        ),
        (
            "B.cs",
            "class B { B(«int w, int h|int h, int w») { Use(w - h); } static B G() { Point p = new(1, 2); return new(«1, 2|2, 1»); } }",
        ),
    ]);
}

#[test]
fn a_reference_gives_its_first_argument_to_the_receiver() {
    let made_an_instance_method = |method: &str| {
        format!(
            "class B {{ int n; «static int less(B a, B b) {{ log(); return a.n - b.n; }}|{method}» }}
            class C {{ Comparator<B> order = B::less; }}"
        )
    };
    let [right, wrong] =
        ["int less(B b) { log(); return n - b.n; }", "int less(B a) { log(); return a.n - n; }"]
            .map(made_an_instance_method);
    assert_folded(&[("B.java", &right)]);
    assert_shown(&[("B.java", &wrong)]);
}
