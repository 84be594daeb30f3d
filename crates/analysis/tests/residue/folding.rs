//! A generated refactoring folds wholly, and a mutation of any token on top of it is shown.

use unfactor_analysis::{Change, Report, Verdict};
use unfactor_ir::Side;
use unfactor_lang::{Mode, read, tokens};

use crate::{Random, change, folds_wholly, report, report_on, shown, version};

/// How a language writes a method of two numbers, a local and a statement's end.
struct Syntax {
    path: &'static str,
    method: &'static str,
    local: &'static str,
    end: &'static str,
}

const LANGUAGES: [Syntax; 3] = [
    Syntax { path: "A.java", method: "private int NAME(int a, int b) {", local: "int", end: ";" },
    Syntax {
        path: "A.kt",
        method: "private fun NAME(a: Int, b: Int): Int {",
        local: "val",
        end: "",
    },
    Syntax { path: "A.cs", method: "private int NAME(int a, int b) {", local: "int", end: ";" },
];

impl Random {
    fn sum(&mut self) -> String {
        let operator = ["+", "-"][self.below(2)];
        format!("a * {} {operator} b * {}", 2 + self.below(40), 50 + self.below(40))
    }
}

/// A class, and the same class after one refactoring.
fn generate(syntax: &Syntax, seed: u64) -> [String; 2] {
    let (mut random, Syntax { local, end, .. }) = (Random(seed), syntax);
    let [first, second, third] = [(); 3].map(|()| random.sum());
    let method =
        |name: &str, body: &str| format!("{}\n{body}}}\n", syntax.method.replace("NAME", name));
    let head = format!("{local} x = {first}{end}\nSink.put(x, {second}){end}\n");
    let tail =
        format!("if (a < b) {{\nreturn x + 1{end}\n}}\nSink.flush({third}){end}\nreturn x{end}\n");
    let plain = method("run", &format!("{head}{tail}"));
    let refactored = match seed % 4 {
        0 => plain.replace(" x", " total").replace("(x", "(total"),
        1 => plain.replace(
            &format!("Sink.put(x, {second})"),
            &format!("{local} y = {second}{end}\nSink.put(x, y)"),
        ),
        2 => {
            method("run", &format!("{local} x = start(a, b){end}\n{tail}"))
                + &method("start", &format!("{head}return x{end}\n"))
        }
        _ => method(
            "run",
            &format!(
                "{head}if (a >= b) {{\nSink.flush({third}){end}\nreturn x{end}\n}}\nreturn x + 1{end}\n"
            ),
        ),
    };
    let mut versions = [plain, refactored].map(|members| format!("class A {{\n{members}}}\n"));
    versions.rotate_left((seed / 4 % 2) as usize);
    versions
}

#[test]
fn a_generated_refactoring_folds_wholly() {
    for (syntax, seed) in
        LANGUAGES.iter().flat_map(|syntax| (0..24).map(move |seed| (syntax, seed)))
    {
        let [before, after] = generate(syntax, seed);
        let report = report(&change(syntax.path, &before, &after));
        assert!(!report.diff.has_edits(), "lines {:?} of\n{after}", shown(&report));
        assert!(
            report.refactorings.iter().all(|r| r.verdict == Some(Verdict::Preserving)),
            "{after}"
        );
    }
}

#[test]
fn a_mutation_on_top_of_it_is_shown() {
    for (syntax, seed) in LANGUAGES.iter().flat_map(|syntax| (0..8).map(move |seed| (syntax, seed)))
    {
        let [before, after] = generate(syntax, seed);
        let file = read(syntax.path, after.as_str().into(), Mode::Outline).unwrap();
        for span in tokens(&file) {
            let line = file.lines().line(span.start);
            let is_signature =
                file.source(file.lines().span_of(line).unwrap()).starts_with("private");
            let mutated = match file.source(span) {
                "+" => "-",
                "-" | "*" => "+",
                "<" => ">",
                ">" => "<",
                "a" if !is_signature => "b",
                "b" if !is_signature => "a",
                "put" | "flush" | "Sink" => "Other",
                number if number.parse::<u32>().is_ok() => "777",
                _ => continue,
            };
            let mutant =
                [&after[..span.start as usize], mutated, &after[span.end as usize..]].concat();
            let shown = shown(&report(&change(syntax.path, &before, &mutant)));
            assert!(shown.contains(&line), "line {line} is not among {shown:?} in\n{mutant}");
        }
    }
}

#[test]
fn inlining_a_call_twice_is_not_the_same() {
    let before = "class A {\nvoid f() {\nint x = Source.next();\nSink.put(x, x);\n}\n}\n";
    let after = "class A {\nvoid f() {\nSink.put(Source.next(), Source.next());\n}\n}\n";
    assert_eq!(shown(&report(&change("A.java", before, after))), [3]);
}

#[test]
fn an_unchanged_line_whose_name_was_captured_is_shown() {
    let class = |name: &str| {
        format!(
            "class A {{\nint size;\nvoid f() {{\nint {name} = Source.next();\nSink.put({name});\nSink.add(size);\n}}\n}}\n"
        )
    };
    assert!(shown(&report(&change("A.java", &class("count"), &class("size")))).contains(&6));
}

#[test]
fn a_test_that_guards_only_new_code_is_shown() {
    let before = "fun f(a: Item?) {\nSink.put(a ?: 0)\n}\n";
    let after = "fun f(a: Item?) {\nif (a == null) {\nSink.flush()\n}\n}\n";
    assert!(shown(&report(&change("A.kt", before, after))).contains(&2));
}

/// `total` goes from `Order` to `Prices`, and has three of its lines edited on the way.
fn moved_and_edited() -> Report {
    let total = |[word, test, share]: [&str; 3]| {
        format!(
            "static int total(int n, int rate) {{
            int base = n * rate;
            Log.put({word}, n);
            Log.add(base, 1);
            if (base {test} 100) {{
                base = base - 10;
            }}
            Log.end(base / {share});
            return base;
            }}"
        )
    };
    let order = |members: &str, owner: &str| {
        format!("class Order {{\nint run() {{\nreturn {owner}total(1, 2);\n}}\n{members}\n}}\n")
    };
    let prices = format!("class Prices {{\n{}\n}}\n", total(["2", ">=", "4"]));
    report(&Change::from_files(
        &[("Order.java", order(&total(["1", ">", "5"]), ""))],
        &[("Order.java", order("", "Prices.")), ("Prices.java", prices)],
    ))
}

#[test]
fn a_moved_method_shows_only_its_edits_against_its_old_lines_in_order() {
    let report = moved_and_edited();
    let ranges = report.diff.file(Side::After, "Prices.java").unwrap().ranges();
    let edits = ranges.iter().filter(|range| !range.mark.kind.folds());
    let pairs: Vec<_> = edits
        .map(|new| (new.start..=new.end, new.mark.against.as_ref().map(|old| old.start..=old.end)))
        .collect();
    assert_eq!(pairs, [(4..=4, Some(7..=7)), (6..=6, Some(9..=9)), (9..=9, Some(12..=12))]);
}

#[test]
fn a_call_that_only_gained_a_qualifier_says_where_its_target_went() {
    let report = moved_and_edited();
    let call = report.diff.file(Side::After, "Order.java").unwrap().mark_of(Side::After, 3);
    assert_eq!(call.unwrap().hint.as_deref(), Some("uses total, now in Prices"));
}

#[test]
fn the_package_line_of_a_moved_class_says_where_it_came_from() {
    for (path, head) in [("A.java", "package «shop|store»;"), ("A.cs", "namespace «shop|store»;")]
    {
        let text = format!("{head}\nclass A {{ int n; }}\n");
        let report = report(&change(path, &version(&text, 0), &version(&text, 1)));
        let line = report.diff.file(Side::After, path).unwrap().mark_of(Side::After, 1);
        assert_eq!(line.unwrap().hint.as_deref(), Some("moved from shop.A"), "{path}");
    }
}

#[test]
fn a_method_that_moved_under_a_new_name_says_so() {
    let method = |name: &str| {
        format!("void {name}(long age) {{ Log.lock(); Log.dropBefore(age); Log.unlock(); }}\n")
    };
    let classes = |above: &str, below: &str| {
        format!("class Store {{\n{above}}}\nclass Disk extends Store {{\nint n;\n{below}}}\n")
    };
    let (before, after) = (classes(&method("rotated"), ""), classes("", &method("prune")));
    let report = report(&change("A.java", &before, &after));
    let old = report.diff.file(Side::Before, "A.java").unwrap().mark_of(Side::Before, 2);
    let hint = old.unwrap().hint.as_deref();
    assert_eq!(hint, Some("renamed and pushed down to Disk.prune, unchanged"));
}

#[test]
fn an_edited_comparison_whose_result_is_unused_is_shown() {
    let class = |operator: &str| {
        format!(
            "class A {{\nvoid f(int n) {{\nboolean b = n {operator} 1;\nb = n > 2;\nLog.put(b);\n}}\n}}\n"
        )
    };
    assert_eq!(shown(&report(&change("A.java", &class("!="), &class("==")))), [3]);
}

/// The texts of the lines that are shown as edits after `«before|after»`.
fn shown_texts(path: &str, text: &str) -> Vec<String> {
    let after = version(text, 1);
    let numbers = shown(&report(&change(path, &version(text, 0), &after)));
    numbers.iter().map(|&line| after.lines().nth(line as usize - 1).unwrap().to_owned()).collect()
}

#[test]
fn the_line_that_reads_another_variable_is_shown() {
    let cases = [
        (
            "A.java",
            "class A { void f(int «a|n») {\nint x = Log.next();\nint y = Log.last();\nLog.put(«a, x|n, y»);\n} }",
            "Log.put(n, y);",
        ),
        (
            "A.kt",
            "fun f() = object : Table() {\nval id = integer()\nval name = text()\nval key = Key(«id|name»)\n}",
            "val key = Key(name)",
        ),
        (
            "A.cs",
            "class A { void F(int a, int b) {\nLog.Open(a, b);\n«Log.Put(a);\nLog.Add(b);|Write(b, a);»\n}\n«|void Write(int x, int y) {\nLog.Put(x);\nLog.Add(y);\n}\n»}",
            "Write(b, a);",
        ),
    ];
    for (path, text, line) in cases {
        assert!(shown_texts(path, text).iter().any(|shown| shown == line), "{text}");
    }
}

#[test]
fn a_statement_that_only_lost_a_null_test_is_shown() {
    let text = "class A(val log: Log?) { fun f(n: Int) {\nopen(n)\nlog«?.|.»put(n)\n} }";
    assert_eq!(shown_texts("A.kt", text), ["log.put(n)"]);
}

#[test]
fn renamed_parameters_that_are_used_crosswise_did_not_change_places() {
    let text = "class A { static Page of(int «page|pageNumber», int «size|pageSize») {\nreturn Pages.of(«page, size|pageSize, pageNumber», true);\n} }";
    assert!(shown_texts("A.java", text).iter().any(|line| line.starts_with("return Pages.of(")));
}

#[test]
fn a_jump_that_goes_elsewhere_is_shown_beside_another_edit() {
    let text = "class A { void f(String[] all) {\nfor (String it : all) {\nif (it.isEmpty()) {\n«continue|break»;\n}\nLog.put(it«|, 1»);\n} } }";
    assert!(shown_texts("A.java", text).iter().any(|line| line == "break;"));
}

#[test]
fn a_header_that_only_lost_a_modifier_is_shown() {
    let text = "class A {\n«synchronized |»void f() {\nLog.put();\n} }";
    assert_eq!(shown_texts("A.java", text), ["void f() {"]);
}

#[test]
fn a_new_setter_folds_only_if_it_sets_the_field() {
    let with = |code: &str| {
        format!(
            "class A {{\n«public|private» int n;\n«|public void setN(int n) {{\n{code}\n}}\n»}}"
        )
    };
    assert!(shown_texts("A.java", &with("this.n = n;")).is_empty());
    assert!(shown_texts("A.java", &with("n = n;")).iter().any(|line| line == "n = n;"));
}

#[test]
fn a_statement_that_no_longer_returns_is_shown() {
    let text = "class A { int f(int «a|n») {\nif (Log.isOn()) {\n«return Log.put(a)|Log.put(n)»;\n}\nreturn Log.end();\n} }";
    assert!(shown_texts("A.java", text).iter().any(|line| line == "Log.put(n);"));
}

#[test]
fn a_top_level_function_moves_between_files() {
    let (a, b) = ("fun a() = Log.a()\n", "fun b() = Log.b()\n");
    let clip = "fun clip(n: Int) = minOf(n, Log.limit())\n";
    let report = report(&Change::from_files(
        &[("src/A.kt", &*format!("{a}{clip}")), ("src/B.kt", b)],
        &[("src/A.kt", a), ("src/B.kt", &*format!("{b}{clip}"))],
    ));
    let line = report.diff.file(Side::After, "src/B.kt").unwrap().mark_of(Side::After, 2);
    assert_eq!(line.unwrap().hint.as_deref(), Some("moved from A.kt, unchanged"));
}

#[test]
fn a_new_handler_is_shown_and_the_code_that_it_only_wraps_is_not() {
    let wrapped = "class A { void f() {\n«|try {\n»«|  »Log.a();\n«|  »Log.b(«1|2»);\n«|} finally { Log.z(); }\n»} }";
    assert_eq!(shown(&report_on(&[("A.java", wrapped)])), [2, 4, 5]);

    let left = "class A { void f() {\n«try {\n  Log.a();|Log.a();\ntry {»\n  Log.b();\n} finally { Log.z(); }\n} }";
    assert_ne!(shown(&report_on(&[("A.java", left)])), [0; 0]);
}

#[test]
fn a_class_that_only_houses_an_extracted_constant_folds_with_it() {
    let with = |more: &str| {
        format!(
            "class A {{\n fun f() = «3000|MAX» * Log.n()\n«|companion object {{\n const val MAX = 3000\n{more}}}\n»}}"
        )
    };
    assert!(folds_wholly("A.kt", &with("")));
    assert!(!folds_wholly("A.kt", &with("init { Log.a(1) }\n")));
    assert!(!folds_wholly("A.kt", &with("").replace("object", "object : Base()")));
}
