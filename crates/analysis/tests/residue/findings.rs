//! What a finding says, and what it points at.

use unfactor_analysis::{Change, Finding, Report, Wanted, analyse};

use crate::{change, report, version, warnings};

fn checked(text: &str) -> Report {
    report(&change("A.java", &version(text, 0), &version(text, 1)))
}

fn strict_findings(text: &str) -> Vec<Finding> {
    strictly(&change("A.java", &version(text, 0), &version(text, 1)))
}

fn strictly(change: &Change) -> Vec<Finding> {
    let wanted = Wanted { verdicts: true, findings: true, strict: true, ..Wanted::default() };
    analyse(change, wanted).unwrap().findings
}

/// Two copies that differ in a number, and the method that was made of the first.
const COPIES: &str = "class A {
void first(int n) {
Log.open();
«Log.put(n); Log.add(n + 1); Log.end(n);|work(n);»
}
void second(int n) {
Log.start();
«Log.put(n); Log.add(n + 2); Log.end(n);|work(n);»
Log.stop();
}
«|void work(int n) { Log.put(n); Log.add(n + 1); Log.end(n); }»
}";

#[test]
fn a_finding_names_the_extraction_from_its_own_method() {
    let report = checked(COPIES);
    let named = &report.refactorings[report.findings[0].refactoring.unwrap()];
    assert!(named.description.contains("from package second"), "{}", named.description);
}

#[test]
fn undoing_a_refactoring_leaves_the_other_lines_alone() {
    let fix = checked(COPIES).findings.remove(0).fix.unwrap();
    let edits: Vec<_> =
        fix.edits.iter().map(|it| (it.start.line, it.end.line, &*it.text)).collect();
    assert_eq!(edits, [(8, 8, "Log.put(n); Log.add(n + 2); Log.end(n);")]);
}

#[test]
fn long_code_is_quoted_where_it_differs() {
    let opening = "The settings are sealed as soon as the pool has started to run.";
    let text = format!(
        "class A {{ void f() {{ «Log.put(1); Log.add(2); Log.end(\"{opening}  Restart.\");|stop();» }}
        «|void stop() {{ Log.put(1); Log.add(2); Log.end(\"{opening} Restart.\"); }}» }}"
    );
    let message = checked(&text).findings.remove(0).message;
    assert_eq!(message, "`…tarted to run.  Restart.\"` became `…tarted to run. Restart.\"`");
}

#[test]
fn a_captured_name_is_qualified_as_its_language_requires() {
    let written = |path: &str, text: &str| {
        let mut found = report(&change(path, &version(text, 0), &version(text, 1))).findings;
        let edits = found.remove(0).fix.map(|fix| fix.edits).unwrap_or_default();
        edits.into_iter().map(|edit| edit.text).collect::<Vec<_>>()
    };
    let local =
        "class A { int n; int f() { int «m|n» = Log.next(); Log.put(«m|n», n); return n + 1; } }";
    assert_eq!(written("A.java", local), ["this.", "this."]);
    let inherited = "class Base { protected int size; } class A : Base { int «count|size»; int F() { return Log.Put(size); } int G() { return «count|size»; } }";
    assert_eq!(written("A.cs", inherited), ["base."]);
    let outer = "class Walk { «private|protected» int graph; } class A { int graph; class Probe extends Walk { int f() { return Log.put(graph); } } }";
    assert_eq!(written("A.java", outer), ["A.this."]);
    assert_eq!(written("A.java", &outer.replace("A { int", "A { static int")), ["A."]);
    let outer = "open class Walk { «private|protected» val graph = 1 }\nclass A { val graph = 2\ninner class Probe : Walk() { fun f() = Log.put(graph) } }";
    assert_eq!(written("A.kt", outer), ["this@A."]);
}

/// The text that the first finding's fix writes, in a change whose `@` is an extraction with an edit.
fn restored(class: &str, old: &str, new: &str) -> Option<String> {
    let extraction = format!(
        "void f() {{ Log.open(); «Log.put(1); Log.add(2); {old}|work();» }}
        «|static void work() {{ Log.put(1); Log.add(2); {new} }}»"
    );
    let fix = checked(&class.replace('@', &extraction)).findings.remove(0).fix?;
    Some(fix.edits.into_iter().map(|edit| edit.text).collect())
}

#[test]
fn a_fix_brings_back_the_import_that_it_needs() {
    let class = "import a.Log;\n«import a.Clock;\n|»class A { @ }";
    let text = restored(class, "Log.end(Clock.START);", "Log.end(3);").unwrap();
    assert!(text.contains("import a.Clock;\n"), "{text}");
}

#[test]
fn a_fix_uses_no_object_in_static_code() {
    let text = restored("class A { @ }", "Log.end(getClass());", "Log.end(A.class);").unwrap();
    assert_eq!(text, "void f() { Log.open(); Log.put(1); Log.add(2); Log.end(getClass()); }");
}

#[test]
fn no_fix_names_a_member_that_is_gone() {
    assert_eq!(
        restored("class A extends Base { «static int last;|» @ }", "Log.end(last);", "Log.end(3);"),
        None
    );
}

#[test]
fn no_fix_breaks_what_the_rest_of_the_change_relies_on() {
    let cases = [
        "class A { «|final int size; »A() { Log.open(); «|size = Log.size();» } }",
        "class A { «final|» Box box« = new Box()|»; «|A(Box box) { this.box = box; }» }",
        "class A { «List<Job> jobs = new ArrayList<>()|Jobs jobs = new Jobs()»; } final class Jobs { }",
        "class A { boolean f(Object o) { return «o instanceof Gone|o == null»; } } «class Gone { }|»",
        "class A { int g(«Job|String» m) { return 1; } int f(Job job) { return g(«job|\"a\"»); } } final class Job { }",
        "class A { «List<Job> jobs = Log.list()|Set<Job> jobs = Log.set()»; }",
        "class A { int f() { return Log.box().«width|weigh»(); } } class Box { «int width;|» }",
    ];
    for text in cases {
        let findings = strict_findings(text);
        assert!(!findings.is_empty() && findings.iter().all(|it| it.fix.is_none()), "{text}");
    }
}

#[test]
fn a_restoration_that_would_not_compile_gives_way_to_an_undo() {
    let cases = [
        "class A { void f() { «List|Set»<Job> all = Log.all(); if (all == null) { all = new «ArrayList|HashSet»<>(); } Log.put(all); } }",
        "class A { int f() { «if (Log.up()) { return Log.put(1); } else { throw Log.down(); }|return Log.put(1);» } }",
    ];
    for text in cases {
        let fix = strict_findings(text).remove(0).fix.unwrap();
        assert_eq!(fix.title, "Undo the refactoring in `f`", "{text}");
    }
}

#[test]
fn no_fix_imports_a_class_that_is_gone() {
    let files = |at| {
        let marker = version("package b; public @interface «Raw|Plain» { }", at);
        let user = "import b.«Raw|Plain»;\nclass A { @«Raw|Plain» String f() { return \"«Raw|Plain»\"; } }";
        [("A.java".to_owned(), version(user, at)), (version("b/«Raw|Plain».java", at), marker)]
    };
    let [old, new] = [0, 1].map(files);
    let [old, new] = [&old, &new].map(|all| all.each_ref().map(|(path, text)| (&**path, text)));
    let fix = strictly(&Change::from_files(&old, &new)).remove(0).fix.unwrap();
    assert_eq!(fix.edits.iter().map(|edit| &*edit.text).collect::<Vec<_>>(), ["\"Raw\""]);
}

#[test]
fn a_stored_property_gets_the_getter_that_it_lacks() {
    let text = "class A(val items: MutableList<Int>) {\n«|private val total: Int = items.size\n»fun add() { items.add(1) }\nfun f() = «items.size|total» + 1\n}";
    let mut found = report(&change("A.kt", &version(text, 0), &version(text, 1))).findings;
    let edits = found.remove(0).fix.unwrap().edits;
    assert!(edits[0].text.contains("get() ="), "{edits:?}");
}

#[test]
fn a_huge_change_gets_its_warning_but_no_fix() {
    let has_fix = |padding: usize| {
        let text = format!("{COPIES}\n/*{}*/", " ".repeat(padding));
        checked(&text).findings.remove(0).fix.is_some()
    };
    assert!(has_fix(0) && !has_fix(5_000_000));
}

#[test]
fn a_restored_override_no_longer_hides() {
    let text = "class B { public virtual void Go() { Log.B(); } }\nclass A : B { public «override|new» void Go() { Log.A(); } }";
    let mut found = report(&change("A.cs", &version(text, 0), &version(text, 1))).findings;
    let edits = found.remove(0).fix.unwrap().edits;
    assert_eq!(edits.iter().map(|edit| &*edit.text).collect::<Vec<_>>(), ["", "override "]);
}

#[test]
fn conditions_that_are_merged_wrongly_draw_a_warning() {
    let merged = |body: &str| {
        let text = format!(
            "class A {{ void f(Order order) {{\n«if (order.isLate()) {{ {body} }}\nif (order.isLost()) {{ {body} }}|if (order.isLate() or order.isLost()) {{ {body} }}»\nclose(order);\n}} }}"
        );
        warnings(&change("A.java", &version(&text, 0), &version(&text, 1).replace(" or ", " || ")))
    };
    assert_eq!(merged("refund(order);"), ["extra-edit"]);
    assert_eq!(merged("refund(order); return;"), [""; 0]);
}

/// The title of the first finding's fix, and the file as the fix leaves it.
fn fixed(path: &str, text: &str) -> Option<(String, String)> {
    let change = change(path, &version(text, 0), &version(text, 1));
    let fix = report(&change).findings.remove(0).fix?;
    let result = fix.applied_to(&change)?.sources().after[0].text.to_string();
    Some((fix.title, result))
}

#[test]
fn a_computed_property_is_not_read_only() {
    let text = "class A { int n; «|private readonly int next = n + 1;» void Up() { n++; } int F() { return Log.Add(«n + 1|next»); } }";
    let (_, result) = fixed("A.cs", text).unwrap();
    assert!(result.contains("private int next => n + 1;"), "{result}");
}

#[test]
fn an_undo_takes_the_new_field_along() {
    let text = "class A { int n; «|private int first = n++;» void f() { Log.open(); Log.put(«n++|first»); } }";
    let (_, result) = fixed("A.java", text).unwrap();
    assert!(!result.contains("first"), "{result}");
}

#[test]
fn a_method_is_made_private_only_where_that_compiles() {
    let title = |upper: &str, lower: &str, user: &str| {
        let text = format!(
            "class A {{ int {upper}() {{ return Log.one(); }} int h() {{ return {upper}(); }} }}
             class B extends A {{ int {lower}() {{ return Log.two(); }} {user} }}"
        );
        fixed("A.java", &text).map(|it| it.0)
    };
    assert_eq!(title("«g|f»", "f", "").as_deref(), Some("Make `f` private"));
    assert_eq!(title("«g|f»", "f", "int k(A a) { return a.«g|f»(); }"), None);
    assert_eq!(title("f", "«g|f»", ""), None);
}

#[test]
fn a_statement_is_not_kept_in_a_local() {
    let text = "class A { int n; void f(int a) { «n = a; n = a + 1; Log.put(n * 2);|n = a + 1; n = a; int twice = n * 2; Log.put(twice);» } }";
    assert!(fixed("A.java", text).is_none_or(|(_, result)| !result.contains("early")));
}
