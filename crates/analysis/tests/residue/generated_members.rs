//! The constructors and loggers that Lombok writes.

use crate::{assert_caught, assert_folded, assert_quiet, assert_shown, fixed_slip};

fn without(mark: &str, fields: &str, constructor: &str) -> String {
    format!(
        "import lombok.*;\n{mark}\nclass Box {{\n {fields}\n«{constructor}|»\n}}
        class Shelf {{ Box fill(int a, int b) {{ return new Box(a, b); }} }}"
    )
}

const FILLING: &str = "public Box(int w, int h) { this.w = w; this.h = h; }";

#[test]
fn a_constructor_folds_where_lombok_writes_the_same() {
    for (mark, fields, constructor) in [
        ("@AllArgsConstructor", "int w; int h; final int d = 1; static int n;", FILLING),
        ("@RequiredArgsConstructor", "final int w; int d; final int h;", FILLING),
        ("@Value", "int w; int h;", "public Box(int a, int b) { super(); h = b; w = a; }"),
        ("@Builder", "int w; int h;", "Box(int w, int h) { this.w = w; this.h = h; }"),
    ] {
        assert_folded(&[("Box.java", &without(mark, fields, constructor))]);
    }
}

#[test]
fn a_constructor_is_shown_where_lombok_writes_another() {
    for (mark, fields, constructor) in [
        ("@AllArgsConstructor", "int h; int w;", FILLING),
        ("@AllArgsConstructor", "long w; int h;", FILLING),
        ("@AllArgsConstructor(access = AccessLevel.PROTECTED)", "int w; int h;", FILLING),
        ("@AllArgsConstructor", "int w; @NonNull int h;", FILLING),
        ("@RequiredArgsConstructor", "final int w; int h;", FILLING),
        ("@AllArgsConstructor", "int w; int h;", &format!("@Inject {FILLING}")),
        ("@AllArgsConstructor", "int w; int h;", "Box() {}"),
    ] {
        assert_shown(&[("Box.java", &without(mark, fields, constructor))]);
    }
}

#[test]
fn a_value_that_moves_to_its_field_reaches_the_generated_constructors_too() {
    assert_shown(&[(
        "Box.java",
        "@lombok.NoArgsConstructor class Box { int n«| = 5»; Box(int w) { Log.note(w); «n = 5;|» } }",
    )]);
}

const REORDERED: &str = "@lombok.AllArgsConstructor class Box {
        «int wide; int tall;|int tall; int wide;|int tall; int wide;»
    }
    class Shelf { Box fill() { return new Box(«1, 2|2, 1|1, 2»); } }";

#[test]
fn a_generated_constructor_takes_its_arguments_in_the_order_of_the_fields() {
    let replaced = "«|@lombok.AllArgsConstructor|@lombok.AllArgsConstructor» enum Size {
            SMALL(«1, 2|2, 1|1, 2»);
            final int wide; final int tall;
            «Size(int tall, int wide) { this.wide = wide; this.tall = tall; }||»
        }";
    assert_caught("stale-call-site", &[("Box.java", REORDERED), ("Size.java", replaced)]);
    assert_shown(&[(
        "Box.java",
        "@lombok.Data class Box {\n«final int a;\nfinal int b;|final int b;\nfinal int a;»\n}",
    )]);
    assert!(fixed_slip("Box.java", REORDERED).contains("new Box(2, 1)"));
}

#[test]
fn a_field_must_stay_among_those_that_a_generated_constructor_takes() {
    let with = |mark: &str, field: &str| {
        format!(
            "@lombok.{mark} class Till {{\n private {field};\n void open() {{ store.load(); }} }}"
        )
    };
    let required =
        with("RequiredArgsConstructor", "«final Store store|final Store store|Store store»");
    assert_caught("initialization-order", &[("Till.java", &required)]);
    assert!(fixed_slip("Till.java", &required).contains("final Store store"));
    assert_shown(&[("Till.java", &with("RequiredArgsConstructor", "«|final» Store store"))]);
    assert_folded(&[("Till.java", &with("AllArgsConstructor", "«final|» Store store"))]);
    assert_quiet(&[
        ("Till.java", &with("RequiredArgsConstructor", "«final|@Inject» Store store")),
        (
            "Till.java",
            &with(
                "RequiredArgsConstructor @lombok.experimental.SuperBuilder",
                "«final|» Store store",
            ),
        ),
        ("Till.java", &with("Data", "«final|» Store store")),
    ]);
}

#[test]
fn a_constructor_that_did_more_than_the_generated_one_is_a_slip() {
    let checking = "Box(int n) { this.n = Math.abs(n); }";
    let text =
        format!("«||@lombok.AllArgsConstructor» class Box {{ int n;\n«{checking}|{checking}|»\n}}");
    assert_caught("override-change", &[("Box.java", &text)]);
    let reworked =
        "«|@lombok.AllArgsConstructor» class Box { int n; int size() { return «n|Sizes.clip(n)»; }
        «Box(int n) { this.n = Sizes.clip(n); }|» }";
    assert_quiet(&[("Box.java", reworked)]);
    assert_quiet(&[("Box.java", &format!("@lombok.Value class Box {{ int n;\n«{checking}|»\n}}"))]);
}

#[test]
fn a_logger_folds_with_its_uses_where_lombok_writes_the_same() {
    let with = |field: &str| {
        format!(
            "import org.slf4j.*; import org.slf4j.LoggerFactory;
            @lombok.extern.slf4j.Slf4j class Box {{
                «{field};|»
                void open() {{ «LOG|log».info(\"open\"); }}
            }}"
        )
    };
    assert_folded(&[(
        "Box.java",
        &with("private static final Logger LOG = LoggerFactory.getLogger(Box.class)"),
    )]);
    for other in [
        "private static final Logger LOG = LoggerFactory.getLogger(Shelf.class)",
        "private static final Logger LOG = LoggerFactory.getLogger(\"audit\")",
        "private final Logger LOG = LoggerFactory.getLogger(getClass())",
        "private static final Logger LOG = Loggers.getLogger(Box.class)",
    ] {
        assert_shown(&[("Box.java", &with(other))]);
    }
}

#[test]
fn a_field_may_not_enter_or_leave_what_lombok_prints() {
    let excluded = "@lombok.ToString(exclude = \"«secret|ownSecret|secret»\") class Box {
        private int «secret|ownSecret|ownSecret»; int peek() { return «secret|ownSecret|ownSecret»; } }";
    assert_caught("name-capture", &[("Box.java", excluded)]);
    assert!(fixed_slip("Box.java", excluded).contains("exclude = \"ownSecret\""));
    let constant = |mark: &str| {
        format!(
            "@lombok.Data class Box {{ «|private {mark} int limit = 5;»\n int f(int a) {{ return a * «5|limit»; }} }}"
        )
    };
    assert_folded(&[("Box.java", &constant("static final"))]);
    assert_shown(&[
        ("Box.java", &constant("final")),
        ("Box.java", "@lombok.Data class Box { private «|static» final int n = 5; }"),
    ]);
}
