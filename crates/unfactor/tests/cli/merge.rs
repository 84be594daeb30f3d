//! `check-merge`, on real repositories.

use serde_json::Value;

use crate::support::{Project, list, text};

/// Replacements in a file's text: what one branch does.
type Edits<'e> = &'e [(&'e str, &'e str)];

/// A repository with the branches `left` and `right`, which is on `left`.
fn branches(path: &str, base: &str, left: Edits, right: Edits) -> Project {
    let project = Project::repository();
    project.write(path, base);
    let start = project.commit("Start");
    for (branch, edits) in [("right", right), ("left", left)] {
        project.git(&format!("checkout -q -b {branch} {start}"));
        let edited = edits.iter().fold(base.to_owned(), |text, (old, new)| {
            assert!(text.contains(old), "no `{old}` to replace");
            text.replace(old, new)
        });
        project.write(path, edited);
        project.commit(&format!("Work on the {branch}"));
    }
    project
}

fn report(project: &Project, arguments: &str) -> Value {
    let run = project.run(format!("check-merge --format json {arguments}").trim());
    let report: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
    let stands = list(&report["interferences"]).iter().any(|found| found["discarded"] == false);
    assert_eq!(run.status, i32::from(stands), "{run:?}");
    report
}

fn alarms(report: &Value) -> Vec<String> {
    let describe = |found: &Value| {
        let mark = if found["discarded"] == true { "discarded " } else { "" };
        format!("{mark}{} {}", text(&found["analysis"]), text(&found["state"]))
    };
    list(&report["interferences"]).iter().map(describe).collect()
}

/// What is reported for a clean merge, which must be the same before and after it is made.
#[track_caller]
fn merged(path: &str, base: &str, left: Edits, right: Edits) -> Vec<String> {
    let project = branches(path, base, left, right);
    let trial = alarms(&report(&project, "left right"));
    project.git("merge -q --no-edit right");
    assert_eq!(alarms(&report(&project, "HEAD")), trial);
    trial
}

const PRICE: &str = "class Till {
  static final double VAT = 0.2;
  double fee;
  double getFee() { return fee; }

  double price(double amount) {
    double finalPrice = amount;
    finalPrice -= amount * 0.1;
    audit.count();
    audit.flush();
    finalPrice += finalPrice * 0.2;
    finalPrice += fee;
    return finalPrice;
  }
}
";
const DISCOUNT: Edits = &[("amount * 0.1", "amount * 0.15")];
const EXTRACT_TAX: Edits = &[
    ("    finalPrice += finalPrice * 0.2;\n", "    finalPrice = withTax(finalPrice);\n"),
    (
        "  double fee;\n",
        "  double fee;\n  double withTax(double net) {\n    net += net * 0.2;\n    return net;\n  }\n",
    ),
];

#[test]
fn an_alarm_from_an_extracted_method_is_raised_then_discarded() {
    let project = branches("Till.java", PRICE, EXTRACT_TAX, DISCOUNT);
    assert_eq!(alarms(&report(&project, "--no-filter left right")), ["data-flow finalPrice"]);
    let filtered = report(&project, "left right");
    assert_eq!(alarms(&filtered), ["discarded data-flow finalPrice"]);
    assert!(text(&filtered["interferences"][0]["reason"]).contains("Extract Method withTax()"));
    assert!(!project.output("check-merge left right").contains("withTax"));
    assert!(project.output("check-merge --all left right").contains("discarded[data-flow]"));
}

#[test]
fn behaviour_added_inside_an_extracted_method_is_not_harmless() {
    let left = [EXTRACT_TAX, &[("    return net;", "    net = Math.floor(net);\n    return net;")]]
        .concat();
    assert_eq!(merged("Till.java", PRICE, &left, DISCOUNT), ["data-flow finalPrice"]);
}

#[test]
fn a_changed_value_that_the_other_branch_hands_to_another_callee_interferes() {
    let base = PRICE.replace("return finalPrice;", "return till.round(new Net(finalPrice));");
    let left = [("new Net(", "new Gross(")];
    assert_eq!(merged("Till.java", &base, &left, DISCOUNT), ["data-flow finalPrice"]);
}

#[test]
fn an_equal_constant_and_an_existing_getter_are_harmless() {
    for edit in [("finalPrice * 0.2", "finalPrice * VAT"), ("+= fee", "+= getFee()")] {
        assert_eq!(
            merged("Till.java", PRICE, &[edit], DISCOUNT),
            ["discarded data-flow finalPrice"]
        );
    }
    let other = ("finalPrice * 0.2", "finalPrice * 0.25");
    assert_eq!(merged("Till.java", PRICE, &[other], DISCOUNT), ["data-flow finalPrice"]);
}

#[test]
fn a_type_that_behaves_differently_is_not_harmless_and_an_annotation_is() {
    let right = [("return finalPrice;", "return finalPrice / 3;")];
    let base =
        PRICE.replace("double amount", "int amount").replace("    finalPrice", "    // finalPrice");
    let retyped = [("double finalPrice", "int finalPrice")];
    assert_eq!(merged("Till.java", &base, &retyped, &right), ["data-flow finalPrice"]);
    let annotated = [("double finalPrice", "@Checked double finalPrice")];
    assert!(merged("Till.java", &base, &annotated, &right).is_empty());
}

const JOB: &str = "class Job(private val log: Logger) {
    var limit = 0
    var sent = 0

    fun run(mail: Mail) {
        log.info(\"starting\")
        prepare()
        queue.push(mail)
        tidy()
        log.info(\"done\")
    }

    fun useDefaults() {
        limit = 5
    }
}
";

#[test]
fn a_changed_log_text_is_not_harmless() {
    let (left, right) = ([("\"starting\"", "\"begins\"")], [("\"done\"", "\"ends\"")]);
    assert_eq!(merged("Job.kt", JOB, &left, &right), ["shared-sink log"]);
}

#[test]
fn a_deleted_write_to_a_sink_counts() {
    let (left, right) = ([("        log.info(\"starting\")\n", "")], [("\"done\"", "\"ends\"")]);
    assert_eq!(merged("Job.kt", JOB, &left, &right), ["shared-sink log"]);
}

#[test]
fn a_helper_writes_to_the_object_that_it_is_given() {
    let left = [("        prepare()\n", "        addHeader(mail, 1)\n        prepare()\n")];
    let right = [("        tidy()\n", "        tidy()\n        addHeader(mail, 2)\n")];
    assert_eq!(merged("Job.kt", JOB, &left, &right), ["shared-sink mail"]);
}

#[test]
fn an_assignment_is_overridden_through_a_call() {
    let left = [("        prepare()\n", "        limit = 10\n        prepare()\n")];
    let right = [("        tidy()\n", "        tidy()\n        useDefaults()\n")];
    assert_eq!(merged("Job.kt", JOB, &left, &right), ["overriding-assignment limit"]);
    let elsewhere = [("        prepare()\n", "        sent = 10\n        prepare()\n")];
    assert!(merged("Job.kt", JOB, &elsewhere, &right).is_empty());
}

#[test]
fn a_new_exit_decides_whether_the_other_edit_runs() {
    let left = [("        prepare()\n", "        if (mail.isEmpty) return\n        prepare()\n")];
    let right = [("        tidy()\n", "        tidy()\n        sent++\n")];
    assert_eq!(merged("Job.kt", JOB, &left, &right), ["control-dependence mail.isEmpty"]);
}

#[test]
fn what_both_branches_did_alike_is_neithers() {
    let both = ("\"starting\"", "\"begins\"");
    assert!(merged("Job.kt", JOB, &[both], &[both, ("\"done\"", "\"ends\"")]).is_empty());
}

const PANEL: &str = "class Panel {
  int count;
  int margin;

  int Area() {
    int w = width;
    Measure();
    Settle();
    int h = height;
    return w * h;
  }

  void Draw() {
    Begin();
    Fill();
    Stroke();
    End();
  }

  void Setup() { margin = 1; }

  int Inset() { return 4; }

  void Show() { Setup(); Paint(Inset()); }

  public virtual void Resize(int wide, int tall) { frame.Set(wide, tall); }
}

class Dialog : Panel {
  void Open() { }
}
";

#[test]
fn two_changed_values_meet_in_one_expression() {
    let (left, right) = ([("= width", "= width + 2")], [("= height", "= height + 2")]);
    assert_eq!(merged("Panel.cs", PANEL, &left, &right), ["confluence w and h"]);
}

#[test]
fn edits_in_different_methods_meet_in_their_caller() {
    let project = branches(
        "Panel.cs",
        PANEL,
        &[("margin = 1", "margin = 2")],
        &[("return 4", "return margin * 4")],
    );
    let found = report(&project, "left right");
    assert_eq!(alarms(&found), ["data-flow margin"]);
    let found = &found["interferences"][0];
    assert_eq!(
        (text(&found["method"]), text(&found["locations"][1]["calls"][0])),
        ("Show", "Inset()")
    );
    assert_eq!(found["locations"][1]["commit"]["subject"], "Work on the right");
    assert_eq!(found["locations"][1]["side"], "right");
}

#[test]
fn a_new_use_of_what_the_other_branch_renamed_or_reordered_is_stale() {
    let call = [("    End();", "    End();\n    Resize(3, 4);")];
    assert_eq!(
        merged("Panel.cs", PANEL, &[("void Resize", "void Scale")], &call),
        ["stale-reference Resize"]
    );
    let reordered = [("int wide, int tall", "int tall, int wide")];
    assert_eq!(merged("Panel.cs", PANEL, &reordered, &call), ["stale-reference Resize"]);
    assert!(merged("Panel.cs", PANEL, &[("void Open", "void Reveal")], &call).is_empty());
}

#[test]
fn a_removed_member_is_stale_unless_a_library_may_supply_it() {
    let (removed, call) =
        (("  int Inset() { return 4; }\n", ""), [("    End();", "    End(Inset());")]);
    assert_eq!(merged("Panel.cs", PANEL, &[removed], &call), ["stale-reference Inset"]);
    let inherited = [removed, ("class Panel {", "class Panel : Toolkit.Control {")];
    assert!(merged("Panel.cs", PANEL, &inherited, &call).is_empty());
}

#[test]
fn a_new_override_of_a_renamed_method_is_lost() {
    let right = [(
        "  void Open() { }",
        "  void Open() { }\n  public override void Resize(int wide, int tall) { }",
    )];
    assert_eq!(
        merged("Panel.cs", PANEL, &[("void Resize", "void Scale")], &right),
        ["lost-override Resize"]
    );
}

#[test]
fn a_name_binds_differently_only_in_the_merge() {
    let left = [("    Begin();", "    int count = 7;\n    Begin(count);")];
    let found = merged("Panel.cs", PANEL, &left, &[("    End();", "    End(count);")]);
    assert!(found.contains(&"changed-binding count".to_owned()), "{found:?}");
}

#[test]
fn an_edit_is_missing_from_the_other_branchs_copy() {
    let copy = "  double fee;\n  double quote(double amount) {\n    double finalPrice = amount;\n    finalPrice -= amount * 0.1;\n    audit.count();\n    finalPrice += finalPrice * 0.2;\n    return finalPrice;\n  }\n";
    assert_eq!(
        merged("Till.java", PRICE, &[("  double fee;\n", copy)], DISCOUNT),
        ["lost-edit price"]
    );
}

#[test]
fn a_conflict_is_listed_apart_and_a_lost_value_is_found_once_it_is_settled() {
    let left = [("var limit = 0", "var limit = 1"), ("\"starting\"", "\"begins\"")];
    let right = [("var limit = 0", "var limit = 2"), ("\"done\"", "\"ends\"")];
    let project = branches("Job.kt", JOB, &left, &right);
    let objects = project.git("count-objects -v");
    let expected = ["overriding-assignment limit", "shared-sink log"];
    let trial = report(&project, "left right");
    assert_eq!(
        (alarms(&trial), &trial["conflicts"][0]),
        (expected.map(String::from).into(), &Value::from("Job.kt"))
    );
    assert_eq!(
        (project.git("count-objects -v"), project.git("status --short")),
        (objects, String::new())
    );

    project.command("git").args(["merge", "right"]).output().unwrap();
    let under_way = report(&project, "");
    assert_eq!(
        (alarms(&under_way), &under_way["conflicts"]),
        (alarms(&trial), &trial["conflicts"])
    );
}

#[test]
fn the_pre_merge_commit_hook_stops_a_merge() {
    let project =
        branches("Job.kt", JOB, &[("\"starting\"", "\"begins\"")], &[("\"done\"", "\"ends\"")]);
    project.write(
        ".git/hooks/pre-merge-commit",
        format!("#!/bin/sh\nexec '{}' check-merge\n", env!("CARGO_BIN_EXE_unfactor")),
    );
    project.command("chmod").args(["+x", ".git/hooks/pre-merge-commit"]).status().unwrap();
    let merge = project.command("git").args(["merge", "--no-edit", "right"]).output().unwrap();
    assert!(!merge.status.success());
    assert!(String::from_utf8_lossy(&merge.stderr).contains("warning[shared-sink]"));
}

#[test]
fn another_tools_alarms_are_judged() {
    let project = branches(
        "Till.java",
        PRICE,
        &[("finalPrice * 0.2", "finalPrice * VAT"), ("return finalPrice", "return -finalPrice")],
        DISCOUNT,
    );
    let alarm = |line| {
        format!(
            r#"{{"locations": [{{"class": "Till", "line": 8}}, {{"file": "Till.java", "line": {line}}}]}}"#
        )
    };
    project.write(
        "alarms.json",
        format!(r#"{{"alarms": [{}, {}, {}]}}"#, alarm(11), alarm(13), alarm(99)),
    );
    let found = report(&project, "--alarms alarms.json left right");
    assert_eq!(alarms(&found), ["discarded external ", "external ", "external "]);
    assert_eq!(list(&found["skipped"]).len(), 1);
    project.write("alarms.json", r#"{"alarms": [{"locations": [{"line": 1}]}]}"#);
    assert!(project.error("check-merge --alarms alarms.json left right").contains("alarm 1"));
}

#[test]
fn four_folders_and_every_format_tell_the_same() {
    let project = Project::folder();
    let (left, right) = (JOB.replace("starting", "begins"), JOB.replace("done", "ends"));
    for (folder, text) in [
        ("base", JOB),
        ("left", &left),
        ("right", &right),
        ("merged", &left.replace("done", "ends")),
    ] {
        project.write(&format!("{folder}/Job.kt"), text);
    }
    let dirs = "--dirs base left right merged";
    assert_eq!(alarms(&report(&project, dirs)), ["shared-sink log"]);
    insta::assert_snapshot!(project.run(&format!("check-merge {dirs}")).stdout);
    assert!(
        project
            .run(&format!("check-merge --format github {dirs}"))
            .stdout
            .starts_with("::warning file=Job.kt,line=10")
    );
    let sarif: Value =
        serde_json::from_str(&project.run(&format!("check-merge --format sarif {dirs}")).stdout)
            .unwrap();
    assert_eq!(sarif["runs"][0]["results"][0]["ruleId"], "shared-sink");
}

#[test]
fn odd_histories_work_or_say_why_not() {
    let project =
        branches("Job.kt", JOB, &[("\"starting\"", "\"begins\"")], &[("\"done\"", "\"ends\"")]);
    assert!(project.error("check-merge").contains("is not a merge commit"));
    assert_eq!(alarms(&report(&project, "--base right~1 left right")), ["shared-sink log"]);
    project.git("checkout -q --orphan alone");
    project.commit("Alone");
    assert!(project.error("check-merge left alone").contains("no common ancestor"));
    let octopus = project.git("commit-tree -m Three -p left -p right -p alone left^{tree}");
    assert!(project.error(&format!("check-merge {}", octopus.trim())).contains("joins 3 branches"));
}

/// `super()` is the first name to be resolved in the class, before anything that it inherits.
#[test]
fn what_a_class_inherits_is_found_whichever_name_is_resolved_first() {
    for parent in ["Base", "Kit.Base"] {
        let base = format!(
            "class Base {{\n  int id;\n  Base(int n) {{}}\n  void stop() {{}}\n}}
class Kit {{ static class Base {{\n  int id;\n  Base(int n) {{}}\n  void stop() {{}}\n}} }}
class Pump extends {parent} {{
  Pump(Kit kit) {{
    super(1);
    Log.put(2);
    Log.put(3);
    Log.put(4);
    Log.end();
  }}
}}
class Tank {{
  int id;
  void stop() {{ drain(); }}
}}
"
        );
        let left = [
            ("super(1);", "super(0);\n    Log.open(id);"),
            ("    Log.end();\n  }\n", "    Log.end();\n  }\n  void stop() { Log.close(); }\n"),
        ];
        let right = [
            ("Log.put(3)", "kit.use(3)"),
            ("  int id;\n  void stop() { drain", "  int key;\n  void halt() { drain"),
        ];
        assert_eq!(merged("Pump.java", &base, &left, &right), [""; 0], "{parent}");
        let renamed = [("  int id;\n  Base(", "  int key;\n  Base(")];
        assert_eq!(merged("Pump.java", &base, &left, &renamed), ["stale-reference id"], "{parent}");
    }
}

#[test]
fn a_rule_of_equals_signs_is_no_conflict_marker() {
    let base = format!("/*\nJobs\n========\n*/\n{JOB}");
    let left = [("var limit = 0", "var limit = 1"), ("\"starting\"", "\"begins\"")];
    let right = [("var limit = 0", "var limit = 2"), ("\"done\"", "\"ends\"")];
    let project = branches("Job.kt", &base, &left, &right);
    project.command("git").args(["merge", "right"]).output().unwrap();
    assert_eq!(alarms(&report(&project, "")), ["overriding-assignment limit", "shared-sink log"]);
}

#[test]
fn a_file_that_both_branches_changed_and_nobody_can_read_is_listed() {
    let project = Project::folder();
    for (folder, byte) in ["base", "left", "right", "merged"].into_iter().zip(1..) {
        project.write(&format!("{folder}/Job.kt"), [0, 0, 0, 0, 0, byte]);
    }
    let run = project.run("check-merge --dirs base left right merged");
    assert!(run.stdout.contains("; 1 file not fully analysed"), "{run:?}");
}
