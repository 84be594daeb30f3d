//! Values of the library that get a field of their own.

use crate::{assert_folded, assert_quiet, assert_shown, borrowed, report_on, warned};

/// For each path and value, a change that extracts the value into a constant.
fn extractions(cases: &[(&'static str, &str)]) -> Vec<(&'static str, String)> {
    let extraction = |&(path, value): &(&'static str, &str)| {
        let text = match path {
            "A.java" => {
                "class A { «|static final Kind USUAL = ~;» void f(Sink s) { s.put(«~|USUAL»); } }"
            }
            "A.kt" => "«|val USUAL = ~»\nfun f(s: Sink) { s.put(«~|USUAL») }",
            _ => {
                "class A { «|static readonly Kind Usual = ~;» void F(Sink s) { s.Put(«~|Usual»); } }"
            }
        };
        (path, text.replace('~', value))
    };
    cases.iter().map(extraction).collect()
}

#[test]
fn a_fixed_value_folds() {
    assert_folded(&borrowed(&extractions(&[
        ("A.java", "StandardCharsets.UTF_8"),
        ("A.java", "R.string.title"),
        ("A.java", "ZoneId.of(\"UTC\")"),
        ("A.kt", "TimeUnit.MINUTES.toMillis(5)"),
        ("A.kt", "Duration.ofSeconds(3)"),
        ("A.kt", "A::class.java.simpleName"),
        ("A.cs", "Encoding.UTF8"),
        ("A.cs", "Guid.Empty"),
        ("A.cs", "HttpStatusCode.NotFound"),
    ])));
}

#[test]
fn a_value_of_which_nothing_is_known_is_shown_without_a_warning() {
    let cases = extractions(&[
        ("A.java", "Styles.plain"),
        ("A.java", "Arrays.asList(1, 2)"),
        ("A.java", "new Date(0)"),
        ("A.java", "Lazy.of(() -> Instant.now())"),
        ("A.kt", "Color(0xFF00FF00)"),
        ("A.kt", "Modifier.padding(4.dp)"),
        ("A.cs", "Brushes.Red"),
    ]);
    assert_shown(&borrowed(&cases));
    assert_quiet(&borrowed(&cases));
}

#[test]
fn a_value_that_is_known_to_vary_is_warned_of() {
    let cases = extractions(&[
        ("A.java", "Instant.now()"),
        ("A.java", "new Date()"),
        ("A.java", "Calendar.getInstance()"),
        ("A.java", "UUID.randomUUID().toString()"),
        ("A.kt", "LocalDate.now()"),
        ("A.kt", "Clock.System.now()"),
        ("A.cs", "HttpContext.Current"),
        ("A.cs", "DateTime.UtcNow"),
        ("A.cs", "CultureInfo.CurrentCulture"),
    ]);
    for (path, text) in cases {
        assert_eq!(warned(path, &text), ["evaluation-count"], "{text}");
    }
}

#[test]
fn a_name_in_capitals_that_is_assigned_is_no_constant() {
    assert_shown(&[(
        "A.java",
        "class A { int f() { «int n = Tally.N; Tally.N = 0;|Tally.N = 0; int n = Tally.N;» return n; } }",
    )]);
}

#[test]
fn the_class_that_holds_a_constant_may_forbid_instances() {
    let has_edits = |constructor: &str| {
        let holder =
            format!("«|final class Limits {{ static final long WAIT = 5000L;\n{constructor} }}»");
        let user = "class A { void f(Job job) { job.await(«5000L|Limits.WAIT»); } }";
        report_on(&[("A.java", user), ("Limits.java", &holder)]).diff.has_edits()
    };
    assert!(!has_edits("private Limits() {}"));
    assert!(!has_edits("private Limits() { throw new AssertionError(); }"));
    assert!(has_edits("private Limits() { Log.made(); }"));
    assert!(has_edits("@Inject private Limits() {}"));
}

#[test]
fn a_call_with_an_effect_is_warned_of_in_either_direction() {
    let counter = "static int n; static int tick() { Log.tick(); return ++n; }";
    for text in [
        "class A { ~ «|static final int FIRST = tick();» int f() { return 2 * «tick()|FIRST»; } }",
        "class A { ~ «static final int FIRST = tick();|» int f() { return 2 * «FIRST|tick()»; } }",
    ] {
        assert_eq!(warned("A.java", &text.replace('~', counter)), ["evaluation-count"], "{text}");
    }
}

#[test]
fn a_property_in_capitals_is_no_constant() {
    for read in ["X", "ID", "Location.X", "HttpMethod.Length"] {
        let text =
            "class A : Control { int F() { «var n = ~; Move();|Move(); var n = ~;» return n; } }";
        assert_shown(&[("A.cs", &text.replace('~', read))]);
    }
}
