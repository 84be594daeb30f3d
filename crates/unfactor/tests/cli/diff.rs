//! `diff` and `show`.

use std::fs;

use crate::support::{Project, class, example, list, succeed};

/// Git's diff, without the lines that we do not print.
fn gits(project: &Project, arguments: &str) -> String {
    let diff = succeed(project.command("git").args(arguments.split(' ')));
    let lines =
        diff.lines().filter(|line| !line.starts_with("index ") && !line.starts_with("similarity "));
    lines.map(|line| format!("{line}\n")).collect()
}

#[cfg(unix)]
#[test]
fn other_files_appear_as_in_gits_diff() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::repository();
    let numbers = |change: &str| {
        (1..30)
            .map(|n| format!("{n}{}\n", if n % 12 == 0 { change } else { "" }))
            .collect::<String>()
    };
    project.write("numbers.txt", numbers(""));
    project.write("old name.md", "alpha\nbeta\n");
    project.write("gone.txt", "bye\n");
    project.write("logo.png", [0, 1, 2]);
    project.write("run.sh", "true");
    symlink("numbers.txt", project.root.join("link")).unwrap();
    project.git("init -q module");
    project.git("-C module commit -q --allow-empty -m One");
    project.commit("Start");

    project.write("numbers.txt", numbers("!"));
    fs::rename(project.root.join("old name.md"), project.root.join("readme.md")).unwrap();
    fs::remove_file(project.root.join("gone.txt")).unwrap();
    project.write("logo.png", [0, 1, 3]);
    project.write("run.sh", "false");
    project.write("empty", "");
    fs::set_permissions(project.root.join("run.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::remove_file(project.root.join("link")).unwrap();
    symlink("run.sh", project.root.join("link")).unwrap();
    project.git("-C module commit -q --allow-empty -m Two");
    let uncommitted = project.output("diff");
    project.commit("Change");

    assert_eq!(uncommitted, gits(&project, "diff HEAD~ HEAD"));
    for context in ["-U0", "-U3", "-U9"] {
        let arguments = format!("diff {context} HEAD~ HEAD");
        assert_eq!(project.output(&arguments), gits(&project, &arguments));
    }
    assert_eq!(project.run("diff --exit-code -c HEAD -- logo.png").status, 1);
    assert_eq!(project.run("diff --exit-code").status, 0);
}

#[test]
fn highlights_words_and_wraps_side_by_side() {
    let project = Project::folder();
    project.write("a/notes.txt", "same\nthe quick brown fox\n\tgone 世界 \x1b[2J\n");
    project.write("b/notes.txt", "same\nnew line\nthe quick red fox jumps over the lazy dog\n");
    let coloured = project.output("diff --color always --dirs a b");
    assert!(
        coloured.contains("\x1b[7m\x1b[32mred\x1b[0m") && !coloured.contains("\x1b[2J"),
        "{coloured:?}"
    );
    insta::assert_snapshot!(project.output("diff -y --width 70 --dirs a b"));
}

#[test]
fn a_file_that_cannot_be_analysed_is_shown_whole() {
    let project = Project::with_renames(0);
    project.write("src/Order.java", class("Order", "step1").replace("/ 5", "/ / ("));
    assert!(project.output("diff").contains("not fully analysed"));
    let diff = project.json("diff");
    assert!(list(&diff["files"][0]["ranges"]).iter().all(|range| range["kind"] == "edit"));
    assert_eq!(project.run("diff --exit-code").status, 1);
}

#[test]
fn other_line_ends_in_source_are_formatting() {
    let project = Project::with_renames(0);
    project.write("src/Order.java", class("Order", "step0").replace('\n', "\r\n"));
    assert!(project.output("diff --exit-code").contains("line ends changed from LF to CRLF"));
    assert_eq!(project.json("diff")["files"][0]["ranges"][1]["kind"], "formatting");
}

#[test]
fn folds_the_example_and_opens_folds_on_request() {
    let project = Project::folder();
    let diff = |flags: &str| {
        project.run(&format!("diff -C {} --dirs before after {flags}", example("shop")))
    };
    let changed_lines = |flags: &str| -> Vec<String> {
        let is_changed = |line: &&str| line.starts_with("- ") || line.starts_with("+ ");
        diff(flags)
            .stdout
            .lines()
            .filter(is_changed)
            .map(|line| line[1..].trim().to_owned())
            .collect()
    };
    let edit = ["return subtotal > 5000 ? 0 : 499;", "return subtotal >= 5000 ? 0 : 499;"];
    assert_eq!(changed_lines("-U3"), edit);
    assert!(diff("-U3").stdout.contains("⋯ moved from Order, unchanged"));
    assert!(changed_lines("--unfold").contains(&"quantity++;".to_owned()));
    let moved = changed_lines("--unfold move-method");
    assert!(
        moved.contains(&"int rest = cents % 100;".to_owned())
            && !moved.contains(&"quantity++;".to_owned())
    );
    assert!(diff("--stat").stdout.lines().nth(1).unwrap().ends_with("shop/Order.java"));
    assert_eq!(diff("--exit-code").status, 1);
    assert_eq!(diff("--exit-code -- shop/Item.java").status, 0);
}
