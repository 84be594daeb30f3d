//! Code that goes from one part of a class to another.

use unfactor_analysis::Report;

use crate::report_on;

fn split_off(code: &str, parents: [&str; 2]) -> Report {
    let [old, new] = parents;
    let first = format!("partial class A {old}\n{{\nint n;\n«{code}|»\n}}");
    let second = format!("«|using System;\npartial class A {new}\n{{\n{code}\n}}»");
    report_on(&[("A.cs", &first), ("More.cs", &second)])
}

#[test]
fn a_new_part_folds_with_what_moved_into_it() {
    for code in ["void G() { Log.A(n); }", "class Inner { void G() { Log.A(1); } }"] {
        let report = split_off(code, ["", ""]);
        assert!(!report.diff.has_edits(), "{code}");
        let mut ranges = report.diff.files.iter().flat_map(|it| it.ranges());
        assert!(ranges.any(|it| it.mark.hint.as_deref() == Some("moved to More.cs")), "{code}");
    }
}

#[test]
fn a_new_part_that_gives_its_class_a_parent_is_shown() {
    let code = "public void Dispose() { Log.A(n); }";
    assert!(split_off(code, ["", ": IDisposable"]).diff.has_edits());
    assert!(!split_off(code, [": IDisposable", ": IDisposable"]).diff.has_edits());
}

#[test]
fn an_import_that_may_stand_in_for_the_old_file_s_is_shown() {
    let moved_beside = |import: &str| {
        let code = "void G() { Log.A(new Timer()); }";
        let first = format!("using Timers;\npartial class A\n{{\nint n;\n«{code}|»\n}}");
        let second = format!("«|{import}\npartial class A\n{{\n{code}\n}}»");
        report_on(&[("A.cs", &first), ("More.cs", &second)]).diff.has_edits()
    };
    assert!(moved_beside("using Threading;"));
    assert!(!moved_beside("using Text;\nusing Timers;"));
}
