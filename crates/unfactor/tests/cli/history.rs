//! `history`.

use crate::support::{Project, class, list, text};

/// Each commit's subject, with what it changed.
fn history(project: &Project, arguments: &str) -> Vec<String> {
    let line = |change: &serde_json::Value| {
        let aspects: Vec<_> = list(&change["change"]).iter().map(text).collect();
        format!("{}: {}", text(&change["subject"]), aspects.join(" "))
    };
    list(&project.json(&format!("history {arguments}"))["changes"]).iter().map(line).collect()
}

const BODY: &str = "int tax = price / 5;\n log(tax);\n return price + tax;";

fn eventful() -> Project {
    let project = Project::repository();
    let commit = |message, order: &str, taxes: &str| {
        project
            .write("Order.java", format!("class Order extends Base {{\n int id;\n{order}\n}}\n"));
        project.write("Base.java", format!("class Base {{\n int code;\n{taxes}\n}}\n"));
        project.commit(message);
    };
    let total = "int total(int price) {\n check(price);\n return gross(price);\n}\n";
    commit("Start", &format!("int total(int price) {{\n check(price);\n {BODY}\n}}"), "");
    commit("Extract", &format!("{total}int gross(int price) {{\n {BODY}\n}}"), "");
    commit("Reformat", &format!("{total}\nint gross( int price )\n{{\n   {BODY}\n}}"), "");
    let total = total.replace("gross", "withTax");
    let method = format!("/** Adds tax. */\nint withTax(int price) {{\n {BODY}\n}}");
    commit("Rename", &format!("{total}{method}"), "");
    commit("Pull up", &total, &method);
    commit(
        "Raise",
        &total,
        &method.replace("/ 5", "/ 4").replace("int withTax", "final int withTax"),
    );
    project
}

#[test]
fn follows_a_method_to_the_one_that_it_was_extracted_from() {
    let project = eventful();
    let expected = [
        "Raise: modifier body",
        "Pull up: moved",
        "Rename: rename documentation",
        "Extract: introduced",
    ];
    for target in ["Base#withTax", "withTax", "Base.withTax(int)", "Base.java:3", "Base.java:6"] {
        assert_eq!(history(&project, target), expected, "{target}");
    }
    assert_eq!(history(&project, "--from HEAD~3 Order#gross"), expected[3..]);
    assert_eq!(history(&project, "Base#code"), ["Start: introduced"]);
    insta::assert_snapshot!(project.output("history -p Base#withTax"));
}

#[test]
fn keeps_only_refactorings_on_request() {
    let project = Project::with_renames(1);
    project.write("src/Order.java", class("Order", "step1").replace("/ 5", "/ 6"));
    project.commit("Edit");
    assert_eq!(history(&project, "--refactorings step1"), ["Step 1: rename"]);
}

#[test]
fn a_line_is_read_as_the_work_tree_has_it() {
    let project = Project::with_renames(1);
    project.write(
        "src/Order.java",
        format!("\n\n\n\n\n\n\n\n{}class New {{}}\n", class("Order", "edited")),
    );
    assert_eq!(history(&project, "-C src Order.java:11"), ["Step 1: rename", "Step 0: introduced"]);
    assert!(project.error("history src/Order.java:16").contains("New has not been committed"));
    assert!(project.error("history src/Order.java:1").contains("in no class"));
}

#[test]
fn an_ambiguous_name_lists_the_candidates() {
    let project = Project::with_renames(0);
    project.write("Other.cs", class("Other", "step0"));
    project.commit("Add");
    let message = project.error("history step0");
    assert!(
        message.contains("Other#step0(int)  Other.cs:2") && message.contains("Order#step0(int)")
    );
    assert!(project.error("history Order#absent").contains("no class, method or field"));
}

#[test]
fn follows_both_sides_of_a_merge() {
    let project = Project::with_renames(0);
    project.git("checkout -q -b topic");
    project.write("src/Order.java", class("Order", "step0").replace("price + tax", "price - tax"));
    project.commit("Topic");
    project.git("checkout -q main");
    project.write("src/Order.java", class("Order", "step0").replace("/ 5", "/ 6"));
    project.commit("Main");
    project.git("merge -q topic -m Merge");
    assert_eq!(history(&project, "step0"), ["Main: body", "Topic: body", "Step 0: introduced"]);
}

#[test]
fn follows_a_class_to_another_package_and_into_kotlin() {
    let project = Project::repository();
    project.write("a/Order.java", format!("package a;\n{}", class("Order", "total")));
    project.commit("Start");
    project.git("rm -q a/Order.java");
    project.write("b/Order.java", format!("package b;\n{}", class("Order", "total")));
    project.commit("Move");
    project.git("rm -q b/Order.java");
    let kotlin = "package b\nclass Order {\n fun total(price: Int): Int {\n val tax = price / 5\n log(\"Order\")\n return price + tax\n }\n}\n";
    project.write("b/Order.kt", kotlin);
    project.commit("Convert");
    assert_eq!(history(&project, "Order")[1..], ["Move: moved", "Start: introduced"]);
    assert_eq!(history(&project, "Order#total")[1..], ["Move: container", "Start: introduced"]);
}

#[test]
fn a_method_that_took_over_a_name_is_followed_by_its_callers_in_a_large_commit() {
    let project = Project::repository();
    let commit = |message, methods: &str, call: &str| {
        project.write("Reader.java", format!("class Reader {{\n{methods}}}\n"));
        for number in 0..7 {
            let body = format!("void run(Reader reader) {{ reader.{call}; done({number}); }}");
            project
                .write(&format!("User{number}.java"), format!("class User{number} {{ {body} }}\n"));
        }
        project.commit(message);
    };
    let body = "Stream stream = create(id, priority);\n streams.put(id, stream);\n notify(stream);";
    let open = format!("void open(int id, int priority, int slot) {{\n{body}\n}}\n");
    commit("Start", &open, "open(1, 2, 3)");
    commit(
        "Add",
        &format!("{open}void headers(int id) {{\n find(id).touch();\n}}\n"),
        "open(1, 2, 3)",
    );
    let joined = format!("void headers(int id, int priority, Mode mode) {{\n{body}\n}}\n");
    commit("Join", &joined, "headers(1, 2, null)");
    assert_eq!(
        history(&project, "Reader#headers"),
        ["Join: rename signature", "Start: introduced"]
    );
}

#[test]
fn a_method_is_followed_by_its_words_when_every_statement_changed() {
    let project = Project::repository();
    let commit = |message, old: &str, new: &str| {
        project.write("Old.java", format!("class Old {{\n int id;\n{old}}}\n"));
        project.write("New.java", format!("class New {{\n long code;\n{new}}}\n"));
        project.commit(message);
    };
    let chain = |parameter: &str, argument: &str| {
        let steps = ["guard", "limit", "record", "notify"]
            .map(|s| format!("link = {s}(link{argument});\n"));
        format!(
            "Link chain({parameter}) {{\n Link link = anchor(0{argument});\n{}}}\n",
            steps.concat()
        )
    };
    commit("Start", &chain("", ""), "");
    commit("Move", "", &chain("Test test", ", test"));
    assert_eq!(history(&project, "New#chain"), ["Move: signature body moved", "Start: introduced"]);
    commit("Replace", "Link chain() { return start().finish(); }\n", "");
    assert_eq!(history(&project, "Old#chain"), ["Replace: introduced"]);
}
