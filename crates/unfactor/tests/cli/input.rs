//! Files as they really come.

use serde_json::Value;

use crate::support::{Project, class, list, refactorings, text};

fn detect(path: &str, before: impl AsRef<[u8]>, after: impl AsRef<[u8]>) -> Value {
    let project = Project::folder();
    project.write(&format!("a/{path}"), before);
    project.write(&format!("b/{path}"), after);
    project.write("a/Other.java", class("Other", "start"));
    project.write("b/Other.java", class("Other", "begin"));
    project.json("detect --dirs a b")
}

pub type Encoder = fn(&str) -> Vec<u8>;

pub const ENCODERS: [(&str, Encoder); 8] = [
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("mixed", |text| text.replacen('\n', "\r\n", 2).into()),
    ("marked UTF-8", |text| format!("\u{feff}{text}").into()),
    ("Latin-1", |text| text.chars().map(|c| c as u8).collect()),
    ("UTF-16LE", |text| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    }),
    ("UTF-16BE", |text| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()
    }),
    ("unmarked UTF-16", |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
];

#[test]
fn encodings_and_line_ends_give_the_result_of_a_clean_file() {
    let (path, before, after) =
        ("käse laden/Käse.java", class("Käse", "größe"), class("Käse", "maß"));
    let clean = detect(path, &before, &after);
    assert_eq!(refactorings(&clean["commits"][0]).len(), 2);
    for (name, encode) in ENCODERS {
        assert_eq!(detect(path, encode(&before), encode(&after)), clean, "{name}");
        assert_eq!(detect(path, &before, encode(&after)), clean, "to {name}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_listed_and_costs_the_others_nothing() {
    let good = class("Order", "total");
    let nested = format!(
        "class Order {{ int f() {{ return {0}1{1}; }} }}",
        "-(".repeat(20_000),
        ")".repeat(20_000)
    );
    let cases: [(Vec<u8>, &str); 7] = [
        (good.replace("price / 5", "price / / (").into(), "syntax"),
        (vec![0, 0, 0, 0, 1, 2], "not text"),
        (" ".repeat(17 << 20).into(), "larger than 16 MiB"),
        (nested.into(), "nest"),
        (good.replace("int tax", "// note\rint tax").into(), "carriage return"),
        (good.replace("int tax", "// \\u000a int a;\nint tax").into(), "an escape ends a comment"),
        (good.replace("int tax", "/* \\uu002a/ int a; /* */ int tax").into(), "an escape ends"),
    ];
    for (bad, reason) in cases {
        for result in [detect("Order.java", &good, &bad), detect("Order.java", &bad, &good)] {
            let [skipped] = list(&result["skipped"]) else { panic!("{reason}: {result}") };
            assert_eq!(skipped["file"], "Order.java");
            assert!(text(&skipped["reason"]).contains(reason), "{skipped}");
            assert!(
                refactorings(&result["commits"][0])
                    .contains(&"Rename Method: start() → begin() in Other".to_owned())
            );
        }
    }
}

#[test]
fn an_unreadable_version_never_looks_like_a_deletion() {
    let project = Project::folder();
    project.write("a/Order.java", class("Order", "total"));
    project.write("b/Order.java", [0_u8; 64]);
    project
        .write("b/Purchase.java", class("Order", "total").replace("class Order", "class Purchase"));
    assert_eq!(project.detect("--dirs a b"), [""; 0]);
}

#[test]
fn a_missing_brace_moves_nothing() {
    let java = "class A {\n class B {\n  int f() { return 1; }\n }\n int g() { return 2; }\n}\n";
    let kotlin = "class A {\n class B {\n  fun f() = 1\n }\n fun g() = 2\n}\n";
    for (path, good) in [("A.java", java), ("A.cs", java), ("A.kt", kotlin)] {
        for bad in [good.replace("\n }", ""), good.replace("\n }", "\n }}")] {
            let result = detect(path, good, &bad);
            assert_eq!(
                result["skipped"][0]["reason"],
                "a syntax error: brackets or quotes do not pair up"
            );
            assert_eq!(
                refactorings(&result["commits"][0]),
                ["Rename Method: start() → begin() in Other"]
            );
        }
    }
}

#[test]
fn a_lost_character_is_no_refactoring() {
    let java = "class A {\n List<String> all;\n int f(int a, int b) { if (a > b) { log(\"big\"); } return a; }\n int g() { return 2; }\n}\n";
    let csharp = format!("using System;\nnamespace Shop;\n{java}");
    let kotlin = "class A(val a: Int, val b: Int) {\n val all = listOf(a)\n fun f(c: Int) { if (c > b) { log(\"big\") } }\n fun g() = 2\n}\n";
    for (path, good) in [("A.java", java), ("A.cs", &csharp), ("A.kt", kotlin)] {
        for (at, lost) in good.match_indices(['(', ')', '"', '<', ',', ';', '=']) {
            let result = detect(path, good, format!("{}{}", &good[..at], &good[at + 1..]));
            assert_eq!(result["skipped"][0]["file"], path, "{lost} at {at}");
            assert_eq!(
                refactorings(&result["commits"][0]),
                ["Rename Method: start() → begin() in Other"],
                "{lost} at {at} in {path}"
            );
        }
    }
}

#[test]
fn a_method_with_a_broken_body_can_still_be_renamed() {
    let good = "class A { int sum(int a) { int b = a * rate; log(b); store(b, a); return b; } }";
    let result = detect("A.java", good, good.replace("sum", "total").replace("b, a", "b a"));
    assert_eq!(refactorings(&result["commits"][0])[0], "Rename Method: sum() → total() in A");
}

#[test]
fn two_files_are_compared_whatever_their_names() {
    let project = Project::folder();
    project.write("old.java", class("Order", "sum"));
    project.write("new.java", class("Order", "total"));
    assert_eq!(
        project.detect("--dirs old.java new.java"),
        ["Rename Method: sum() → total() in Order"]
    );
}

#[test]
fn an_extension_is_known_in_any_case_and_a_file_without_one_is_no_deletion() {
    let project = Project::folder();
    project.write("old.cs", class("Order", "Sum"));
    for name in ["NEW.CS", "new.tmp"] {
        project.write(name, class("Order", "Total"));
    }
    assert_eq!(project.detect("--dirs old.cs NEW.CS"), ["Rename Method: Sum() → Total() in Order"]);
    assert_eq!(project.json("detect --dirs old.cs new.tmp")["skipped"][0]["file"], "old.cs");
}
