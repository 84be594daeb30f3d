//! Choosing a change, in every kind of repository.

use std::fs;
use std::process::Stdio;

use crate::support::{Project, Run, class, example, list, text};

fn rename(from: u32, to: u32) -> Vec<String> {
    vec![format!("Rename Method: step{from}() → step{to}() in Order")]
}

const NOTHING: [String; 0] = [];

#[test]
fn lists_the_example_for_people() {
    let project = Project::folder();
    let list = |format| {
        project.output(&format!(
            "detect -C {} --no-verdicts --format {format} --dirs before after",
            example("shop")
        ))
    };
    insta::assert_snapshot!(list("text") + "\n" + &list("markdown"));
}

#[test]
fn chooses_versions_as_git_diff_does() {
    let project = Project::with_renames(2);
    project.write("src/Order.java", class("Order", "step3"));
    project.git("add -A");
    project.write("src/Order.java", class("Order", "step4"));
    assert_eq!(project.detect(""), rename(2, 4));
    assert_eq!(project.detect("--staged"), rename(2, 3));
    assert_eq!(project.detect("--staged HEAD~1"), rename(1, 3));
    assert_eq!(project.detect("HEAD~1"), rename(1, 4));
    assert_eq!(project.detect("HEAD~2 HEAD"), rename(0, 2));
    assert_eq!(project.detect("HEAD~2.."), rename(0, 2));
    assert_eq!(project.detect("-c HEAD~1"), rename(0, 1));
    assert_eq!(project.detect("-c HEAD~2"), NOTHING);
    assert_eq!(project.detect("-C src -c HEAD"), rename(1, 2));
    assert_eq!(project.detect("-c HEAD --type extract-method"), NOTHING);
    assert!(project.output("detect -C src -c HEAD").contains("  Order.java:2"));
}

#[test]
fn three_dots_and_merges() {
    let project = Project::with_renames(0);
    project.git("checkout -q -b topic");
    project.write("src/Order.java", class("Order", "step1"));
    project.commit("Rename");
    project.git("checkout -q main");
    project.write("src/Other.java", class("Other", "run"));
    project.commit("Add");
    assert_eq!(project.detect("main...topic"), rename(0, 1));
    assert_eq!(project.detect("topic...main"), NOTHING);
    project.git("merge -q topic -m Merge");
    assert_eq!(project.detect("-c HEAD"), rename(0, 1));
}

#[test]
fn untracked_files_count_and_paths_narrow_only_what_is_shown() {
    let project = Project::repository();
    project.write("a/Order.java", format!("package a;\n{}", class("Order", "total")));
    project.write("a/Bill.java", "package a;\nclass Bill {}\n");
    project.write(".gitignore", "build/\n");
    project.commit("Add");
    fs::remove_file(project.root.join("a/Order.java")).unwrap();
    project.write("build/Order.java", format!("package build;\n{}", class("Order", "total")));
    assert_eq!(project.detect(""), NOTHING);
    project.write("b/Order.java", format!("package b;\n{}", class("Order", "total")));
    assert!(project.detect("-- b")[0].starts_with("Move Class"));
    assert!(project.detect("-C b -- *.java")[0].starts_with("Move Class"));
    assert_eq!(project.detect("-- c"), NOTHING);
}

#[test]
fn works_before_the_first_commit() {
    let project = Project::repository();
    project.write("Order.java", class("Order", "total"));
    assert_eq!(project.json("diff")["files"][0]["status"], "added");
    assert_eq!(list(&project.json("log")["commits"]).len(), 0);
}

#[test]
fn bare_clones_and_linked_work_trees() {
    let project = Project::with_renames(1);
    project.git("clone -q --bare . ../bare");
    assert_eq!(project.detect("-C ../bare -c HEAD"), rename(0, 1));
    assert!(project.error("detect -C ../bare").contains("bare"));
    project.git("worktree add -q ../linked HEAD~1");
    project.write("../linked/src/Order.java", class("Order", "step7"));
    assert_eq!(project.detect("-C ../linked"), rename(0, 7));
}

#[test]
fn a_shallow_boundary_is_not_a_root_commit() {
    let project = Project::with_renames(3);
    project.git("clone -q --no-local --depth 2 . ../shallow");
    assert_eq!(project.detect("-C ../shallow -c HEAD"), rename(2, 3));
    assert!(project.error("detect -C ../shallow -c HEAD~1").contains("--unshallow"));
    assert!(project.error("detect -C ../shallow HEAD~3").contains("--unshallow"));
    let log = project.json("log -C ../shallow");
    assert!(log["commits"][0]["error"].is_null());
    assert!(text(&log["commits"][1]["error"]).contains("shallow"));
    let history = project.json("history -C ../shallow Order#step3");
    assert_eq!((list(&history["changes"]).len(), list(&history["skipped"]).len()), (1, 1));
}

#[test]
fn a_partial_clone_may_lack_files_that_are_no_code() {
    let project = Project::with_renames(1);
    project.write("src/Order.java", class("Order", "step2"));
    project.write("prices.csv", "apple,1\n".repeat(1_000));
    project.commit("Add prices");
    project.git("config uploadpack.allowFilter true");
    project.git("clone -q --bare --no-local --filter=blob:limit=2k . ../partial");
    let shown = project.run("show -C ../partial HEAD").stdout;
    assert!(shown.contains("prices.csv") && shown.contains("not in this clone"), "{shown}");
    assert!(shown.contains("renamed from step1"), "{shown}");
}

#[test]
fn objects_missing_from_a_partial_clone_are_named() {
    let project = Project::with_renames(2);
    project.git("config uploadpack.allowFilter true");
    project.git("clone -q --no-local --filter=blob:none . ../partial");
    let message = project.error("detect -C ../partial -c HEAD");
    assert!(message.contains("src/Order.java") && message.contains("partial clone"), "{message}");
    project.git("-C ../partial fetch -q --refetch --no-filter");
    assert_eq!(project.detect("-C ../partial -c HEAD"), rename(1, 2));
}

#[test]
fn files_outside_a_sparse_checkout_are_not_deleted() {
    for index in ["--sparse-index", "--no-sparse-index"] {
        let project = Project::with_renames(0);
        project.write("far/deep/Far.java", class("Far", "run"));
        project.commit("Add");
        project.git(&format!("sparse-checkout set --cone {index} src"));
        project.write("src/Order.java", class("Order", "step1"));
        assert_eq!(list(&project.json("diff")["files"]).len(), 1);
        assert_eq!(list(&project.json("diff --staged")["files"]).len(), 0);
    }
}

#[test]
fn line_ends_that_git_converts_are_no_change() {
    let project = Project::with_renames(0);
    project.git("config core.autocrlf true");
    project.write("src/Order.java", class("Order", "step0").replace('\n', "\r\n"));
    assert_eq!(project.output("diff"), "");
}

#[test]
fn errors_name_the_cause() {
    let project = Project::with_renames(0);
    assert!(project.error("detect nonesuch").contains("unknown revision `nonesuch`"));
    assert!(project.error("detect --dirs src nowhere").contains("nowhere"));
    assert!(project.error("detect --dirs src src/Order.java").contains("two folders or two files"));
    assert!(project.error("detect --type extract").contains("extract-method"));
    assert!(Project::folder().error("detect").contains("not in a git repository"));
}

#[test]
fn analysis_writes_nothing() {
    let project = Project::with_renames(1);
    project.write("src/Order.java", class("Order", "step2"));
    let state =
        || (project.read(".git/index"), project.git("for-each-ref"), project.git("count-objects"));
    let before = state();
    for command in ["detect", "diff", "check", "show", "diff --staged"] {
        project.output(command);
    }
    assert_eq!(state(), before);
    assert!(!project.root.join(".git/unfactor").exists());
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let project = Project::with_renames(3);
    for command in ["log", "show", "detect --format json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(
            project.unfactor(command).stdout(writer).stderr(Stdio::piped()).output().unwrap(),
        );
        assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    }
}

#[test]
fn credentials_stay_out_of_the_output() {
    let project = Project::with_renames(0);
    project.git("remote add origin https://someone:secret@example.com/shop/till.git");
    let commit = &project.json("detect -c HEAD")["commits"][0];
    assert_eq!(commit["repository"], "https://example.com/shop/till.git");
    assert_eq!(
        commit["url"],
        format!("https://example.com/shop/till/commit/{}", text(&commit["sha1"]))
    );
}

#[test]
fn a_package_is_renamed_only_once_its_folder_is_gone() {
    let project = Project::repository();
    let write = |package: &str, name: &str| {
        let text = format!("package {package};\nclass {name} {{ int code() {{ return 1; }} }}\n");
        project.write(&format!("{package}/{name}.java"), text);
    };
    ["Card", "Cash", "Till"].into_iter().for_each(|name| write("pay", name));
    project.commit("Start");
    for (name, renames_package) in [("Card", false), ("Cash", false), ("Till", true)] {
        project.git(&format!("rm -q pay/{name}.java"));
        write("billing", name);
        let found = project.detect("HEAD");
        assert_eq!(found.iter().any(|it| it.starts_with("Rename Package")), renames_package);
    }
}

#[test]
fn a_revision_that_ends_in_a_bang_is_that_commit_alone() {
    let project = Project::with_renames(3);
    assert_eq!(project.detect("HEAD~1^!"), rename(1, 2));
    assert_eq!(project.output("log --format jsonl HEAD~1^!").lines().count(), 1);
    assert!(project.error("detect HEAD^@").contains("does not name a commit"));
}

#[test]
fn a_branch_without_commits_is_named_as_the_cause() {
    assert!(Project::repository().error("show").contains("no commits yet"));
}

#[test]
fn an_error_from_git_is_one_line_with_its_cause() {
    let project = Project::folder();
    project.git("init -q --object-format=sha256");
    let error = project.error("show");
    assert!(error.lines().next().unwrap().contains("sha256"), "{error}");
}

#[test]
fn overrides_in_anonymous_classes_are_listed_under_what_they_override() {
    let project = Project::repository();
    let source = "enum Sign { UP { int of(int n) { return n; } }; abstract int of(int n); }";
    project.write("Sign.java", source);
    project.commit("Add");
    project.write("Sign.java", source.replace("of(", "apply("));
    let listed = project.output("detect");
    assert_eq!(listed.matches("Rename Method").count(), 2, "{listed}");
    assert_eq!(listed.matches("+ Rename Method").count(), 1, "{listed}");
}
