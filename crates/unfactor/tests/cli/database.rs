//! The store behind `log` and `history`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use rusqlite::Connection;

use crate::support::{Project, Run};

const FILE: &str = ".git/unfactor/unfactor.sqlite";
const LOG: &str = "log --format jsonl";

fn open(project: &Project) -> Connection {
    Connection::open(project.root.join(FILE)).unwrap()
}

fn count(project: &Project, rows: &str) -> u32 {
    open(project).query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).unwrap()
}

#[test]
fn a_second_run_reads_what_the_first_stored() {
    let project = Project::with_renames(3);
    let fresh = project.output(&format!("{LOG} --no-cache"));
    let unjudged = project.output(&format!("{LOG} --no-cache --no-verdicts"));
    assert!(!project.root.join(FILE).exists());
    assert_eq!(project.output(&format!("{LOG} --no-verdicts")), unjudged);
    assert_eq!(project.output(LOG), fresh);
    assert_eq!(project.output(LOG), fresh);
    assert_eq!(project.output(&format!("{LOG} --no-verdicts")), unjudged);
    assert_eq!(count(&project, "refactorings WHERE type = 'Rename Method'"), 3);

    open(&project).execute("UPDATE refactorings SET summary = 'stored'", []).unwrap();
    assert!(project.output(LOG).contains("stored"));
    open(&project).execute("UPDATE commits SET engine = 'another'", []).unwrap();
    assert_eq!(project.output(LOG), fresh);
    assert_eq!(count(&project, "locations"), 6);
}

#[test]
fn history_reuses_its_steps() {
    let project = Project::with_renames(2);
    let fresh = project.output("history --no-cache Order#step2");
    assert_eq!(project.output("history Order#step2"), fresh);
    assert_eq!(count(&project, "history_steps"), 2);
    assert_eq!(project.output("history Order#step2"), fresh);
}

#[test]
fn a_killed_run_resumes() {
    // More output than a pipe holds, so that the run cannot end before it is killed.
    let project = Project::with_renames(120);
    let mut child = project.unfactor(LOG).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.nth(4).unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!((1..121).contains(&count(&project, "commits")));
    assert_eq!(project.output(LOG), project.output(&format!("{LOG} --no-cache")));
    assert_eq!(count(&project, "commits"), 121);
}

#[test]
fn several_processes_share_it() {
    let project = Project::with_renames(10);
    let start =
        |_| project.unfactor(LOG).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let expected = project.output(&format!("{LOG} --no-cache"));
    for child in [(); 4].map(start) {
        let run = Run::from(child.wait_with_output().unwrap());
        assert_eq!((run.stderr.as_str(), &run.stdout), ("", &expected));
    }
    assert_eq!(count(&project, "commits"), 11);
}

#[test]
fn a_damaged_file_is_set_aside() {
    let project = Project::with_renames(2);
    let expected = project.output(LOG);
    let mut torn = project.read(FILE);
    torn[4096..].fill(0xAB);
    for (number, damaged) in [(1, torn), (2, b"not a database at all".repeat(100))] {
        project.write(FILE, &damaged);
        let run = project.run(LOG);
        assert_eq!(run.stdout, expected);
        assert!(run.stderr.contains("damaged"), "{run:?}");
        assert_eq!(project.read(&format!(".git/unfactor/unfactor.damaged-{number}")), damaged);
        assert_eq!(count(&project, "commits"), 3);
    }
}

#[test]
fn a_newer_format_is_refused_and_left_untouched() {
    let project = Project::with_renames(1);
    project.output(LOG);
    open(&project).pragma_update(None, "user_version", 2).unwrap();
    let bytes = project.read(FILE);
    assert!(project.error(LOG).contains("newer unfactor"));
    assert_eq!(project.read(FILE), bytes);
}

#[test]
fn a_place_that_cannot_be_written_costs_only_a_warning() {
    let project = Project::with_renames(1);
    let run = project.run(&format!("{LOG} --cache-dir src/Order.java/cache"));
    assert_eq!((run.status, run.stdout), (0, project.output(LOG)));
    assert!(run.stderr.contains("results are not kept"));
}
