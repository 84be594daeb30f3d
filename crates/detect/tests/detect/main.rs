mod case;

use std::collections::BTreeSet;
use std::fmt::Write;

use case::Case;
use unfactor_detect::{Level, RefactoringType, detect};
use unfactor_lang::Mode;

const LANGUAGES: [(&str, &str); 3] = [
    ("java", include_str!("cases/java.txt")),
    ("kotlin", include_str!("cases/kotlin.txt")),
    ("csharp", include_str!("cases/csharp.txt")),
];
const NEAR_MISSES: &str = include_str!("cases/near_misses.txt");
const MATCHING: &str = include_str!("cases/matching.txt");

fn found(case: &Case, mode: Mode) -> Vec<(RefactoringType, String)> {
    let files = case.read(mode);
    for file in files.before.iter().chain(&files.after).filter(|_| mode == Mode::Full) {
        let chunks = file
            .all_classes()
            .flat_map(|class| class.chunks().iter().map(move |chunk| class.tree(chunk)));
        let problem =
            chunks.filter_map(|tree| tree.problem()).chain(file.problem.as_deref()).next();
        assert_eq!(problem, None, "{}: {}", case.title, file.path);
    }
    let detection = detect(files.as_ref().map(|files| files.iter().collect()));
    detection.refactorings.into_iter().map(|found| (found.kind, found.description)).collect()
}

/// Checks the types that each case declares, then the wording against a snapshot.
fn check(name: &str, cases: &str) {
    let (mut wording, mut faults) = (String::new(), Vec::new());
    for case in case::parse(cases) {
        let found = found(&case, Mode::Outline);
        assert_eq!(found, self::found(&case, Mode::Full), "{}: the fast path differs", case.title);
        let kinds: BTreeSet<_> = found.iter().map(|found| found.0).collect();
        let wanted: BTreeSet<_> = case.finds.iter().copied().collect();
        assert!(case.near_miss_of.iter().all(|kind| !wanted.contains(kind)), "{}", case.title);
        faults.extend(
            wanted.difference(&kinds).map(|kind| format!("{}: no {}", case.title, kind.name())),
        );
        writeln!(wording, "# {}", case.title).unwrap();
        for (kind, description) in found {
            faults.extend(
                (!wanted.contains(&kind)).then(|| format!("{}: {description}", case.title)),
            );
            writeln!(wording, "{description}").unwrap();
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    insta::assert_snapshot!(name, wording);
}

#[test]
fn java() {
    check(LANGUAGES[0].0, LANGUAGES[0].1);
}

#[test]
fn kotlin() {
    check(LANGUAGES[1].0, LANGUAGES[1].1);
}

#[test]
fn csharp() {
    check(LANGUAGES[2].0, LANGUAGES[2].1);
}

#[test]
fn near_misses() {
    check("near_misses", NEAR_MISSES);
}

#[test]
fn matching() {
    check("matching", MATCHING);
}

#[test]
fn small_and_nested_extractions() {
    check("nested", include_str!("cases/nested.txt"));
}

#[test]
fn every_type_has_a_case_and_a_near_miss() {
    let found: Vec<_> =
        case::parse(LANGUAGES[0].1).into_iter().flat_map(|case| case.finds).collect();
    let missed: Vec<_> =
        case::parse(NEAR_MISSES).into_iter().flat_map(|case| case.near_miss_of).collect();
    let lacking: Vec<_> = RefactoringType::ALL
        .iter()
        .filter(|kind| !found.contains(kind) || !missed.contains(kind))
        .collect();
    assert!(lacking.is_empty(), "{lacking:?}");
}

#[test]
fn the_manual_lists_the_types_that_each_language_has_a_case_of() {
    let found = LANGUAGES.map(|(_, cases)| {
        case::parse(cases).into_iter().flat_map(|case| case.finds).collect::<Vec<_>>()
    });
    let mut table = String::from("| Level | Types | Java | Kotlin | C# |\n|---|---|---|---|---|\n");
    for level in [Level::Package, Level::Class, Level::Method, Level::Variable] {
        let kinds = || RefactoringType::ALL.iter().filter(move |kind| kind.level() == level);
        let support = |kind| found.each_ref().map(|found| found.contains(kind));
        for row in kinds().map(support).collect::<BTreeSet<_>>().into_iter().rev() {
            let names: Vec<_> =
                kinds().filter(|kind| support(kind) == row).map(|kind| kind.name()).collect();
            let marks = row.map(|has| if has { "yes" } else { "–" });
            writeln!(table, "| {level:?} | {} | {} |", names.join(", "), marks.join(" | "))
                .unwrap();
        }
    }
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/refactorings.md"));
    assert!(manual.unwrap().contains(&table), "docs/refactorings.md should hold:\n{table}");
}

#[test]
fn a_summary_tells_namesakes_apart() {
    let cases = case::parse(
        "# Another receiver
@ Marks.kt
-fun Shelf.mark(times: Int) { pen.dip(ink); pen.draw(times, 4) }
+fun Crate.mark(times: Int) { pen.dip(ink); pen.draw(times, 4) }

# Another folder
@ phone/Tools.kt
 package phone
 fun ring() { bell.strike(3) }
-fun fold(sheet: Sheet) { sheet.crease(2); press.flatten(sheet) }
@ common/Tools.kt
 package common
 fun wipe() { cloth.rub(glass) }
+fun fold(sheet: Sheet) { sheet.crease(2); press.flatten(sheet) }
",
    );
    let summary = |case: &Case| {
        let files = case.read(Mode::Outline);
        detect(files.as_ref().map(|files| files.iter().collect())).refactorings.remove(0).summary
    };
    assert_eq!(summary(&cases[0]), "Shelf.mark(Int) → Crate.mark(Int) in Marks.kt");
    assert_eq!(summary(&cases[1]), "Tools.kt.fold() (phone) → Tools.kt.fold() (common)");
}
