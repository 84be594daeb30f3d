//! `check` as a command: formats, settings and the safety of `--fix`. The rules are tested below it.

use std::fs;

use serde_json::Value;

use crate::input::ENCODERS;
use crate::support::{Project, Run, example, list, text};

pub const FILE: &str = "shop/Invoice.java";

pub fn version(name: &str) -> String {
    fs::read_to_string(example(&format!("slip/{name}/{FILE}"))).unwrap()
}

/// A repository whose work tree has an Extract Method that loses its result.
fn slipped() -> Project {
    let project = Project::repository();
    project.write(FILE, version("before"));
    project.commit("Start");
    project.write(FILE, version("after"));
    project
}

fn findings(project: &Project) -> Vec<Value> {
    list(&project.json("check")["findings"]).to_vec()
}

fn fixed() -> String {
    let project = slipped();
    project.output("check --fix");
    String::from_utf8(project.read(FILE)).unwrap()
}

#[test]
fn each_format_gives_the_place_and_the_message() {
    let project = slipped();
    let [finding] = &findings(&project)[..] else { panic!("expected one finding") };
    let (level, message) = (text(&finding["severity"]), text(&finding["message"]));
    let [line, column] = ["line", "column"].map(|field| &finding[field]);
    assert!(text(&finding["refactoring"]).starts_with("Extract Method private addTax"));
    assert_eq!(finding["fix"]["edits"][0]["file"], FILE);
    let check = |format: &str, parts: &[String]| {
        let run = project.run(&format!("check --format {format}"));
        assert!(run.status == 1 && parts.iter().all(|part| run.stdout.contains(part)), "{run:?}");
    };
    let title = format!("{level}[missing-return]: {message}");
    check("text", &[title, format!("--> {FILE}:{line}:{column}"), "before Extract Method".into()]);
    check("github", &[format!("::{level} file={FILE},line={line},"), format!("::{message}")]);
    let origin = format!("{}({line},{column},", project.root.join(FILE).display());
    check("msbuild", &[origin, format!("): {level} missing-return: {message}")]);
    check("sarif", &[format!("\"unfactor/v1\": {}", finding["fingerprint"])]);
}

#[test]
fn a_fingerprint_stays_while_its_code_moves() {
    let project = slipped();
    let first = findings(&project).remove(0);
    project.write(FILE, format!("\n\n{}", version("after")));
    let moved = findings(&project).remove(0);
    assert_ne!(first["line"], moved["line"]);
    assert_eq!(first["fingerprint"], moved["fingerprint"]);
}

#[test]
fn a_comment_suppresses_only_its_rule_and_only_with_a_reason() {
    let project = slipped();
    let line = findings(&project)[0]["line"].as_u64().unwrap() as usize;
    let status = |comment: &str| {
        let mut lines: Vec<_> = version("after").lines().map(str::to_owned).collect();
        lines.insert(line - 1, comment.to_owned());
        project.write(FILE, lines.join("\n"));
        project.run("check").status
    };
    assert_eq!(status("// unfactor-ignore missing-return:"), 1);
    assert_eq!(status("// unfactor-ignore precedence: tax is added later"), 1);
    assert_eq!(status("/* unfactor-ignore precedence, missing-return: tax is added later */"), 0);
    assert_eq!(project.json("check")["suppressed"][0]["reason"], "tax is added later");
}

#[test]
fn settings_grade_and_exclude() {
    let project = slipped();
    let status = |settings: &str, flags: &str| {
        project.write("unfactor.toml", settings);
        project.run(format!("check {flags}").trim()).status
    };
    assert_eq!(status("", "--fail-on never"), 0);
    assert_eq!(status("rules.missing-return = 'note'", ""), 0);
    assert_eq!(status("rules.missing-return = 'note'", "--fail-on note"), 1);
    assert_eq!(status("rules.missing-return = 'off'", "--fail-on note"), 0);
    assert_eq!(status("fail-on = 'error'\nrules.missing-return = 'warning'", ""), 0);
    assert_eq!(status("exclude = ['shop/']", ""), 0);
    assert_eq!(status("exclude = ['*.java', '!Invoice.java']", ""), 1);
    assert_eq!(status("generated = ['**/Inv*.java']", "--fix"), 0);
    assert_eq!(project.read(FILE), version("after").as_bytes());
    for (settings, complaint) in
        [("exclud = []", "unknown field `exclud`"), ("rules.typo = 'off'", "unknown rule `typo`")]
    {
        project.write("unfactor.toml", settings);
        let message = project.error("check");
        assert!(message.contains(complaint) && message.contains("line 1"), "{message}");
    }
}

#[test]
fn a_fix_keeps_encoding_and_line_ends_and_a_dry_run_prints_the_same_as_a_patch() {
    let expected = fixed();
    assert!(expected.contains("sum = addTax(sum);"));
    for (name, encode) in ENCODERS {
        let encode = |text: &str| encode(&format!("// Größe\n{text}"));
        let project = slipped();
        project.write(FILE, encode(&version("after")));
        let patch = project.unfactor("check --fix --dry-run").output().unwrap().stdout;
        assert_eq!(project.read(FILE), encode(&version("after")), "{name}");
        project.output("check --fix");
        assert_eq!(project.read(FILE), encode(&expected), "{name}");
        if !name.contains("UTF-16") {
            project.write("../fix.patch", patch);
            project.git("apply --reverse ../fix.patch");
            assert_eq!(project.read(FILE), encode(&version("after")), "{name}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_fix_keeps_permissions_and_leaves_nothing_behind() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::folder();
    project.write(&format!("a/{FILE}"), version("before"));
    project.write(&format!("b/{FILE}"), version("after"));
    let place = project.root.join("b").join(FILE);
    fs::set_permissions(&place, fs::Permissions::from_mode(0o751)).unwrap();
    assert!(project.output("check --fix --dirs a b").starts_with("fixed[missing-return]"));
    assert_eq!(fs::read_to_string(&place).unwrap(), fixed());
    assert_eq!(place.metadata().unwrap().permissions().mode() & 0o777, 0o751);
    assert_eq!(place.parent().unwrap().read_dir().unwrap().count(), 1);
}

#[test]
fn a_staged_fix_spares_unstaged_work_and_the_index() {
    let project = slipped();
    project.git("add -A");
    let unstaged = version("after") + "// more\n";
    project.write(FILE, &unstaged);
    let run = project.run("check --staged --fix");
    assert!(run.status == 1 && run.stderr.contains("unstaged changes"), "{run:?}");
    assert_eq!(project.read(FILE), unstaged.as_bytes());

    project.write(FILE, version("after"));
    assert_eq!(project.run("check --staged --fix").status, 1);
    assert_eq!(project.read(FILE), fixed().as_bytes());
    assert_eq!(project.git(&format!("show :{FILE}")), version("after").trim());
}

#[cfg(unix)]
#[test]
fn a_pre_commit_hook_sees_the_index_that_git_is_committing() {
    use std::os::unix::fs::PermissionsExt;
    let project = slipped();
    let hook = format!("#!/bin/sh\nexec '{}' check --staged\n", env!("CARGO_BIN_EXE_unfactor"));
    project.write(".git/hooks/pre-commit", hook);
    fs::set_permissions(
        project.root.join(".git/hooks/pre-commit"),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    // Nothing is staged: these make an index of their own, which only GIT_INDEX_FILE names.
    for selection in ["-a", FILE] {
        let run = Run::from(
            project.command("git").args(["commit", "-m", "Extract", selection]).output().unwrap(),
        );
        assert!(run.status == 1 && run.stderr.contains("missing-return"), "{run:?}");
    }
    project.output("check --fix");
    project.git("commit -qam Extract");
}

#[test]
fn the_manual_has_the_pages_that_explain_prints() {
    let project = Project::folder();
    let catalogue = fs::read_to_string(example("../docs/rules.md")).unwrap_or_default();
    let printed = project.output("explain --format markdown");
    assert!(catalogue == printed, "run `unfactor explain --format markdown > docs/rules.md`");
    for rule in list(&project.json("explain")["rules"]) {
        assert!(
            project
                .output(&format!("explain {}", text(&rule["name"])))
                .contains(text(&rule["summary"]))
        );
    }
    assert!(project.error("explain typo").contains("missing-return"));
}

#[test]
fn the_old_code_is_linked_in_the_old_folder() {
    let run = Project::folder()
        .unfactor("check --dirs before after")
        .current_dir(crate::support::example("slip"))
        .output();
    let text = String::from_utf8(run.unwrap().stdout).unwrap();
    assert!(text.contains("--> after/shop/Invoice.java:11:"), "{text}");
    assert!(text.contains("--> before/shop/Invoice.java:9:"), "{text}");
}
