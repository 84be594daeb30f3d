//! The format of the cases: many to a file, each written as a diff.
//!
//! ```text
//! # What the case shows
//! finds: Rename Method, Add Parameter     every type that is reported
//! not: Extract Method                     the types that it is a near miss of
//! @ Old.java -> New.java                  a file; `@ A.java ->` is removed, `@ -> B.java` added
//! -a line of the version before
//! +a line of the version after
//!  a line of both
//! ```

use unfactor_detect::RefactoringType;
use unfactor_ir::{Pair, Side, SourceFile};
use unfactor_lang::Mode;

#[derive(Default)]
pub struct Case {
    pub title: String,
    pub finds: Vec<RefactoringType>,
    pub near_miss_of: Vec<RefactoringType>,
    files: Vec<Pair<(String, String)>>,
}

pub fn parse(text: &str) -> Vec<Case> {
    let types = |names: &str| {
        let named =
            |name| RefactoringType::from_name(name).unwrap_or_else(|| panic!("no type {name}"));
        names.split(',').map(named).collect()
    };
    let mut cases: Vec<Case> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        if let Some(title) = line.strip_prefix("# ") {
            cases.push(Case { title: title.to_owned(), ..Case::default() });
            continue;
        }
        let case = cases.last_mut().expect("a case starts with its title");
        if let Some(names) = line.strip_prefix("finds: ") {
            case.finds = types(names);
        } else if let Some(names) = line.strip_prefix("not: ") {
            case.near_miss_of = types(names);
        } else if let Some(paths) = line.strip_prefix("@ ") {
            let (before, after) = paths.split_once("->").unwrap_or((paths, paths));
            case.files
                .push(Pair::new(before, after).map(|path| (path.trim().to_owned(), String::new())));
        } else {
            let file = case.files.last_mut().expect("code follows a file name");
            let (marker, code) = line.split_at(1);
            for (side, own) in [(Side::Before, "-"), (Side::After, "+")] {
                if marker == own || marker == " " {
                    file[side].1 += &format!("{code}\n");
                }
            }
        }
    }
    cases
}

impl Case {
    pub fn read(&self, mode: Mode) -> Pair<Vec<SourceFile>> {
        Pair::from_fn(|side| {
            let present =
                self.files.iter().map(|file| &file[side]).filter(|(path, _)| !path.is_empty());
            present
                .map(|(path, text)| unfactor_lang::read(path, text.as_str().into(), mode).unwrap())
                .collect()
        })
    }
}
