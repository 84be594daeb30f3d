//! The front ends, through `read`.

mod mutants;
mod oracle;

use unfactor_ir::SourceFile;
use unfactor_lang::{MAX_NESTING, Mode, STACK_BYTES, read};

const SAMPLES: [(&str, &str); 3] = [
    ("Sample.java", include_str!("Sample.java")),
    ("Sample.kt", include_str!("Sample.kt")),
    ("Sample.cs", include_str!("Sample.cs")),
];

fn outline(path: &str, text: &str) -> SourceFile {
    read(path, text.into(), Mode::Outline).expect("the language is known")
}

fn body_hash(path: &str, text: &str) -> u64 {
    let file = outline(path, text);
    let bodies = file.all_classes().flat_map(|class| class.members()).filter_map(|m| m.body());
    bodies.last().expect("there is a body").content_hash()
}

#[test]
fn the_outline_parses_nothing_and_agrees_with_the_full_parse() {
    for (path, text) in SAMPLES {
        let file = outline(path, text);
        assert!(file.classes.iter().flat_map(|class| &class.chunks).all(|c| c.parsed().is_none()));
        assert_eq!(oracle::problems(&file), [""; 0], "{path}");
        assert_eq!(oracle::disagreement(path, text), None, "{path}");
    }
}

#[test]
fn no_token_is_lost() {
    for (path, text) in SAMPLES {
        let mut lost = oracle::lost_tokens(path, text);
        // The grammar lets an extension omit the dot after its receiver, which the compiler does not.
        lost.retain(|token| !(path.ends_with(".kt") && token.starts_with("line 28: `.`")));
        assert_eq!(lost, [""; 0], "{path}");
    }
}

#[test]
fn the_same_code_hashes_alike_in_every_language() {
    let java =
        body_hash("A.java", "class A { int f() { if (a.b(1) > 2) return -c; return d[0]; } }");
    assert_eq!(
        java,
        body_hash("A.kt", "fun f(): Int { if ((a.b(1)) > 2) { return -c }\n return d[0] }")
    );
    assert_eq!(
        java,
        body_hash("A.cs", "class A { int F() { if (a.b(1) > 2) return -c; return d[0]; } }")
    );
}

#[test]
fn every_branch_of_a_conditional_is_read() {
    let printed = oracle::print(&outline(SAMPLES[2].0, SAMPLES[2].1));
    let conditions: Vec<_> = printed.lines().filter(|line| line.starts_with("#if")).collect();
    assert_eq!(conditions, ["#if FAST", "#if !(FAST) && SLOW", "#if !(FAST) && !(SLOW)"]);
    assert!(printed.contains("`Trace`") && printed.contains("`Skip`"));
}

#[test]
fn a_syntax_error_costs_only_its_own_member() {
    let text =
        "class A {\n int a() { return 1; }\n int b() { return 1 +; }\n int c() { return 3; }\n}";
    for mode in [Mode::Outline, Mode::Full] {
        let file = read("A.java", text.into(), mode).unwrap();
        let names: Vec<_> =
            file.all_classes().flat_map(|c| c.members()).map(|m| m.name()).collect();
        assert_eq!(names, ["a", "b", "c"]);
        assert_eq!(oracle::problems(&file), ["syntax error at line 3"]);
    }
}

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_past_it() {
    let check = || {
        for (path, head, tail) in [
            ("A.java", "class A { int f() { return ", "; } }"),
            ("A.cs", "class A { int F() { return ", "; } }"),
            ("A.kt", "fun f() = ", "\n"),
        ] {
            let nested =
                |depth| format!("{head}{}1{}{tail}", "g(".repeat(depth), ")".repeat(depth));
            assert_eq!(oracle::problems(&outline(path, &nested(MAX_NESTING))), [""; 0], "{path}");
            assert_eq!(
                oracle::problems(&outline(path, &nested(4 * MAX_NESTING))).len(),
                1,
                "{path}"
            );
            let chain = format!("{head}1{}{tail}", " + 1".repeat(MAX_NESTING));
            assert_eq!(oracle::problems(&outline(path, &chain)), [""; 0], "{path}");
        }
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(check).unwrap().join().unwrap();
}

#[test]
fn mutants_never_make_the_modes_disagree_silently() {
    for (path, text) in SAMPLES {
        let mut mutator = mutants::Mutator::new(path, text, 7).unwrap();
        for _ in 0..150 {
            let (mutant, at) = mutator.mutant();
            assert_eq!(mutants::fault(path, &mutant), None, "edited at {at}:\n{mutant}");
        }
    }
}
