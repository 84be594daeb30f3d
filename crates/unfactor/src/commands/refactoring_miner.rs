//! RefactoringMiner's command lines, translated into `log`'s, so that scripts can swap the tools.

use std::ffi::OsString;

use clap::error::ErrorKind;

const USAGE: &str = "RefactoringMiner's command lines are:
  -a  REPOSITORY [BRANCH]                      [-json FILE]
  -c  REPOSITORY COMMIT [--parent-index N]     [-json FILE]
  -bc REPOSITORY START_COMMIT END_COMMIT       [-json FILE]
  -bt REPOSITORY START_TAG END_TAG             [-json FILE]
Its -gc and -gp read from GitHub, which unfactor does not: clone the repository, and use -c.
";

/// The program's arguments, rewritten if they are in RefactoringMiner's form. Exits if they are
/// meant to be, and are not.
pub fn translate(arguments: Vec<OsString>) -> Vec<OsString> {
    match arguments.get(1).and_then(|mode| mode.to_str()) {
        Some("-a" | "-c" | "-bc" | "-bt" | "-gc" | "-gp") => log_arguments(arguments)
            .unwrap_or_else(|| clap::Error::raw(ErrorKind::InvalidValue, USAGE).exit()),
        _ => arguments,
    }
}

fn log_arguments(mut arguments: Vec<OsString>) -> Option<Vec<OsString>> {
    let mut options: Vec<OsString> = Vec::new();
    if let Some(file) = take_option(&mut arguments, "-json")? {
        // `-C` must not move the file into the repository.
        let file = std::path::absolute(file).ok()?;
        options.extend(["--format=json".into(), "--output".into(), file.into()]);
    }
    if let Some(index) = take_option(&mut arguments, "--parent-index")? {
        options.extend(["--parent-index".into(), index]);
    }
    let [program, mode, repository, rest @ ..] = &arguments[..] else { return None };
    let rest: Vec<&str> = rest.iter().map(|argument| argument.to_str()).collect::<Option<_>>()?;
    let range = |kind, start, end| vec!["--reverse".into(), format!("{kind}{start}..{kind}{end}")];
    let commits: Vec<String> = match (mode.to_str()?, &rest[..]) {
        ("-a", []) => vec!["--all".into()],
        ("-a", &[branch]) => vec![branch.into()],
        ("-c", &[commit]) => vec!["--no-walk".into(), "--merges".into(), commit.into()],
        ("-bc", &[start, end]) => range("", start, end),
        ("-bt", &[start, end]) => range("refs/tags/", start, end),
        _ => return None,
    };
    let head = [program.clone(), "log".into(), "-C".into(), repository.clone()];
    Some(head.into_iter().chain(options).chain(commits.into_iter().map(Into::into)).collect())
}

/// Removes an option and returns its value. `None` if it is there without one.
fn take_option(arguments: &mut Vec<OsString>, name: &str) -> Option<Option<OsString>> {
    let Some(at) = arguments.iter().position(|argument| argument == name) else {
        return Some(None);
    };
    (at + 1 < arguments.len()).then(|| arguments.drain(at..at + 2).nth(1))
}
