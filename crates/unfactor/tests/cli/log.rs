//! `log`, and RefactoringMiner's command lines.

use serde_json::Value;

use crate::support::{Project, class, list, succeed, text};

fn subjects(log: &Value) -> Vec<&str> {
    list(&log["commits"]).iter().map(|commit| text(&commit["subject"])).collect()
}

#[test]
fn prints_each_format() {
    let project = Project::with_renames(2);
    let formats = ["text", "csv", "text --stats", "csv --stats", "json --stats", "jsonl -n 1"];
    let outputs =
        formats.map(|format| project.output(&format!("log --no-verdicts --format {format}")));
    let all = outputs.join("\n").replace(project.root.to_str().unwrap(), "ROOT");
    insta::assert_snapshot!(all.replace(env!("CARGO_PKG_VERSION"), "VERSION"));
}

#[test]
fn selects_commits() {
    let project = Project::with_renames(3);
    project.git("checkout -q -b topic HEAD~1");
    project.write("lib/Other.java", class("Other", "run"));
    project.commit("Side");
    project.git("commit -q --amend --no-edit --author Other<other@example.com>");
    project.git("checkout -q main");
    let check = |arguments: &str, expected: &[&str]| {
        assert_eq!(subjects(&project.json(&format!("log {arguments}"))), expected, "{arguments}");
    };
    check("-n 2", &["Step 3", "Step 2"]);
    check("-n 2 --reverse", &["Step 2", "Step 3"]);
    check("--all -n 2", &["Side", "Step 3"]);
    check("main..topic", &["Side"]);
    check("main...topic", &["Side", "Step 3"]);
    check("--since 2024-01-03T00:00:00Z --until 2024-01-04T23:00:00Z", &["Step 2", "Step 1"]);
    check("--all --author OTHER@", &["Side"]);
    check("--all -- lib", &["Side"]);
    project.git("merge -q topic -m Merge");
    check("-n 1", &["Side"]);
    check("-n 1 --merges", &["Merge"]);
    check("-n 2 --first-parent", &["Step 3", "Step 2"]);
}

#[test]
fn reads_revisions_from_standard_input() {
    let project = Project::with_renames(3);
    for (input, expected) in [
        ("HEAD~2\nHEAD\n", vec!["Step 1", "Step 3"]),
        ("HEAD\n^HEAD~2\n", vec!["Step 3", "Step 2"]),
        ("", vec![]),
    ] {
        project.write("../revisions", input);
        let revisions = std::fs::File::open(project.root.join("../revisions")).unwrap();
        let output = succeed(project.unfactor("log --stdin --format json").stdin(revisions));
        assert_eq!(subjects(&serde_json::from_str(&output).unwrap()), expected);
    }
}

#[test]
fn output_is_the_same_for_any_number_of_jobs() {
    let project = Project::with_renames(12);
    let log = |jobs| project.output(&format!("log --no-cache --format jsonl --jobs {jobs}"));
    assert_eq!(log(1), log(5));
}

#[test]
fn users_text_steers_no_terminal_and_no_spreadsheet() {
    let project = Project::with_renames(0);
    project.write("src/Order.java", class("Order", "step1"));
    project.commit("=1+1 \x1b[31m");
    assert!(project.output("log --format csv").contains(",'=1+1"));
    assert!(project.output("log --color always").contains("=1+1 ^[[31m"));
}

#[test]
fn takes_refactoring_miners_command_lines() {
    let project = Project::with_renames(3);
    project.git("tag -a v1 -m v1 HEAD~2");
    project.git("tag v2");
    let run = |arguments: &str| {
        succeed(
            project
                .unfactor(&format!("{arguments} -json out.json"))
                .current_dir(project.root.join("..")),
        );
        serde_json::from_slice::<Value>(&project.read("../out.json")).unwrap()
    };
    assert_eq!(subjects(&run("-a project")).len(), 4);
    assert_eq!(subjects(&run("-a project main")).len(), 4);
    assert_eq!(subjects(&run("-bc project HEAD~1 HEAD")), ["Step 3"]);
    assert_eq!(subjects(&run("-bt project v1 v2")), ["Step 2", "Step 3"]);
    let one = run("-c project HEAD --parent-index 0");
    let found = &one["commits"][0]["refactorings"][0];
    assert!(
        text(&found["description"])
            .starts_with("Rename Method package step2(price int) : int renamed to")
    );
    assert_eq!(found["rightSideLocations"][0]["filePath"], "src/Order.java");
    assert!(project.error("-gc url sha 10").contains("clone the repository"));
}
