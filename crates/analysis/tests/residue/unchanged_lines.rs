//! Which lines are shown although their text stayed.

use unfactor_analysis::diff::LineKind;
use unfactor_ir::Side;

use crate::{assert_folded, assert_shown, report_on};

/// The reasons on the lines of the last file.
fn reasons(files: &[(&str, &str)]) -> Vec<String> {
    let (report, path) = (report_on(files), files.last().unwrap().0);
    let file = report.diff.files.iter().find(|file| file.path(Side::After) == Some(path));
    let ranges = file.into_iter().flat_map(|file| file.ranges());
    let shown = ranges.filter(|range| range.mark.kind == LineKind::Edit);
    shown.filter_map(|range| range.mark.hint.clone()).collect()
}

const NONE: [&str; 0] = [];

#[test]
fn a_call_that_leaves_out_an_optional_parameter_is_not_touched_when_that_comes_or_goes() {
    let user = ("Desk.kt", "fun open() = send(\"a\")");
    for callee in [
        "fun send(text: String«|, urgent: Boolean = false») { «post(text)|post(text, urgent)» }",
        "fun send(text: String«, at: Long = now()|») { «post(text, at)|post(text)» }",
    ] {
        assert_eq!(reasons(&[("Post.kt", callee), user]), NONE, "{callee}");
        assert_shown(&[("Post.kt", callee)]);
    }
    let shifted =
        "fun send(«|to: String = \"\", »text: String = \"\") { «post(text)|post(text, to)» }";
    assert_eq!(reasons(&[("Post.kt", shifted), user]).len(), 1);
}

#[test]
fn a_default_counts_by_its_value() {
    assert_folded(&[(
        "Post.cs",
        "class Post { «|const int Tries = 3;»
            void Send(int tries = «3|Tries») { Wire.Put(tries); }
            void Open() { Send(); } }",
    )]);
    let user = ("Desk.kt", "fun open(post: Post) = post.send()");
    let pulled_up = "«|interface Sender { fun send(tries: Int = 3) }»
        class Post «|: Sender» { «fun send(tries: Int = 3)|override fun send(tries: Int)» { put(tries) } }";
    assert_eq!(reasons(&[("Post.kt", pulled_up), user]), NONE);
    assert_eq!(reasons(&[("Post.kt", &pulled_up.replacen("= 3", "= 4", 1)), user]).len(), 1);
}

#[test]
fn a_call_whose_arguments_were_edited_needs_no_reason() {
    let list = "val all = listOf(\n  1,\n«|  2,\n»  3,\n)";
    assert_eq!(reasons(&[("All.kt", list)]), NONE);
}

#[test]
fn code_after_an_edited_jump_needs_no_reason() {
    let text = "class Player { void play(int mode) {
        switch (mode) {
            case 1 -> {
                «return;|break;»
            }
        }
        Log.note();
    } }";
    assert_eq!(reasons(&[("Player.java", text)]), NONE);
}

#[test]
fn it_makes_no_difference_which_interface_declares_what_is_asked() {
    let declared = "interface IRoot { string Path { get; } }
        interface IModule «: IRoot|» { «|string Path { get; }» }";
    let user = ("Desk.cs", "class Desk { string Open(IModule module) => module.Path; }");
    assert_eq!(reasons(&[("Module.cs", declared), user]), NONE);
}

#[test]
fn one_name_marks_ten_lines_and_counts_the_others() {
    let methods: String =
        (0..14).map(|n| format!("void open{n}(Request given) {{}}\nint n{n};\n")).collect();
    let text = format!("import «javax|jakarta».ws.Request;\nclass Gate {{\n{methods}}}");
    let found = reasons(&[("Gate.java", &text)]);
    assert_eq!(found[..9], ["`Request` names another class"; 9]);
    assert_eq!(found[9..], ["`Request` names another class; likewise 4 more lines, not shown"]);
}

#[test]
fn what_follows_from_a_rebound_name_needs_no_reason_of_its_own() {
    let runner = "package a\n«|fun runIt(work: TestScope.() -> Unit) = other.runIt(limit, work)»";
    let user = "package b
        import «other|a».runIt
        class Desk { fun open() = runIt {
            val done = Signal()
            done.complete(Unit)
        } }";
    let found = reasons(&[("Runner.kt", runner), ("Desk.kt", user)]);
    assert!(matches!(&found[..], [only] if only.ends_with("something else")), "{found:?}");
}

#[test]
fn a_using_may_become_global() {
    let sink = ("app/Core/ISink.cs", "namespace Core; interface ISink {}");
    let user = ("app/Sinks/Null.cs", "«using Core;|»\nnamespace Sinks;\nclass Null : ISink {}");
    assert_eq!(reasons(&[sink, ("app/Usings.cs", "«|global using Core;»"), user]), NONE);
    let holder = (
        "app/Sinks/Pipe.cs",
        "«using Core;|»\nnamespace Sinks;\nclass Pipe { void Put(ISink next) {\n«Log.A();|Log.A( );»\n} }",
    );
    assert_eq!(reasons(&[sink, holder]), ["no import in sight brings `ISink` any more"]);
    assert_ne!(reasons(&[sink, ("tests/Usings.cs", "«|global using Core;»"), user]), NONE);
}

#[test]
fn a_call_of_a_getter_that_became_a_kotlin_property_is_not_touched() {
    let user = ("Desk.java", "class Desk { long open(Item item) { return item.getId(); } }");
    let versions = |kotlin| {
        let java = "class Item { private long id; long getId() { return id; } void close() { Log.end(id); } }";
        let change = unfactor_analysis::Change::from_files(
            &[("Item.java", java), user],
            &[("Item.kt", kotlin), user],
        );
        let files = crate::report(&change).diff.files;
        files.iter().any(|file| file.path(Side::After) == Some(user.0))
    };
    assert!(!versions("class Item { val id: Long = 0; fun close() { Log.end(id) } }"));
    assert!(versions("class Item { val key: Long = 0; fun close() { Log.end(key) } }"));
}

#[test]
fn a_creation_is_not_touched_when_a_lombok_value_becomes_a_record() {
    let user = ("Desk.java", "class Desk { Size open() { return new Size(1, 2); } }");
    let with = |components: &str| {
        format!("«@lombok.Value class Size {{ int wide; int tall;|record Size({components}) {{» }}")
    };
    assert_eq!(reasons(&[("Size.java", &with("int wide, int tall")), user]), NONE);
    assert_ne!(reasons(&[("Size.java", &with("int tall, int wide")), user]), NONE);
}
