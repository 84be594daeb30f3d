//! A scratch project, and the commands run in it.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub struct Project {
    _folder: TempDir,
    pub root: PathBuf,
    commits: Cell<u32>,
}

/// A class with one method of that name.
pub fn class(name: &str, method: &str) -> String {
    format!(
        "class {name} {{\n    int {method}(int price) {{\n        int tax = price / 5;\n        \
         log(\"{name}\");\n        return price + tax;\n    }}\n}}\n"
    )
}

pub fn example(path: &str) -> String {
    format!("{}/../../examples/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// The summaries of a commit's refactorings, each after its type.
pub fn refactorings(commit: &Value) -> Vec<String> {
    let line = |found: &Value| format!("{}: {}", text(&found["type"]), text(&found["summary"]));
    list(&commit["refactorings"]).iter().map(line).collect()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}"))
}

impl Project {
    pub fn folder() -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().canonicalize().unwrap().join("project");
        fs::create_dir(&root).unwrap();
        Project { _folder: folder, root, commits: Cell::new(0) }
    }

    pub fn repository() -> Self {
        let project = Project::folder();
        project.git("init -q -b main");
        project
    }

    /// A repository whose commits rename `Order#step0` to `step1`, and so on.
    pub fn with_renames(count: u32) -> Self {
        let project = Project::repository();
        for step in 0..=count {
            project.write("src/Order.java", class("Order", &format!("step{step}")));
            project.commit(&format!("Step {step}"));
        }
        project
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let place = self.root.join(path);
        fs::create_dir_all(place.parent().unwrap()).unwrap();
        fs::write(place, content).unwrap();
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.root.join(path)).unwrap()
    }

    /// Commits everything, a day after the last commit, and returns the id.
    pub fn commit(&self, message: &str) -> String {
        self.git("add -A");
        self.commits.set(self.commits.get() + 1);
        succeed(self.command("git").args(["commit", "-q", "--allow-empty", "-m", message]));
        self.git("rev-parse HEAD")
    }

    /// The arguments are split at spaces.
    pub fn git(&self, arguments: &str) -> String {
        succeed(self.command("git").args(arguments.split(' '))).trim().to_owned()
    }

    /// A command that knows nothing of the user's settings, or of a repository around the tests.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        let date = format!("{} +0000", 1_704_110_400 + 86_400 * self.commits.get());
        command
            .current_dir(&self.root)
            .env_clear()
            .envs(std::env::var_os("PATH").map(|p| ("PATH", p)));
        command
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_CEILING_DIRECTORIES", self.root.join(".."));
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), "Test").env(format!("GIT_{role}_DATE"), &date);
            command.env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        command
    }

    pub fn unfactor(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_unfactor"));
        command.args(arguments.split(' '));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::from(self.unfactor(arguments).output().unwrap())
    }

    /// The output of a command that must exit with 0.
    pub fn output(&self, arguments: &str) -> String {
        succeed(&mut self.unfactor(arguments))
    }

    pub fn json(&self, arguments: &str) -> Value {
        let (command, rest) = arguments.split_once(' ').unwrap_or((arguments, "-q"));
        let run = self.run(&format!("{command} --format json {rest}"));
        serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("no JSON: {run:?}"))
    }

    pub fn detect(&self, arguments: &str) -> Vec<String> {
        refactorings(&self.json(format!("detect {arguments}").trim())["commits"][0])
    }

    /// The message of a command that must exit with 2.
    pub fn error(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{run:?}");
        run.stderr
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8_lossy(&b).into());
        Run { status: output.status.code().unwrap_or(-1), stdout, stderr }
    }
}

pub fn succeed(command: &mut Command) -> String {
    let run = Run::from(command.output().unwrap());
    assert_eq!(run.status, 0, "{command:?}: {run:?}");
    run.stdout
}
