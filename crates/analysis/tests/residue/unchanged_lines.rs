//! Which lines are shown although their text stayed.

use unfactor_analysis::diff::LineKind;
use unfactor_ir::Side;

use crate::{assert_folded, assert_shown, report_on, shown};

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
    assert_eq!(
        reasons(&[("Post.kt", "class Post { fun send(tries: Int = «3|4») = put(tries) }"), user]),
        ["`post.send()` leaves out `tries`, whose default `3` became `4`"]
    );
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

#[test]
fn a_new_overload_for_an_unrelated_type_takes_no_call() {
    let user = ("Desk.java", "class Desk { void open(Post post) { post.send(Mail.next(), 1); } }");
    let beside = |kept: &str, added: &str| {
        let post = format!(
            "class Letter {{}} final class Parcel {{}} class Note extends Letter {{}}
            class Post {{ void send({kept} a, int n) {{ Wire.one(a); }}
                «|void send({added} b, int n) {{ Wire.other(b); }}» }}"
        );
        reasons(&[("Post.java", &post), user]).len()
    };
    for (kept, added) in [
        ("Letter", "Parcel"),
        ("String", "Path"),
        ("Path", "String"),
        ("Letter", "int"),
        ("Note", "Letter"),
    ] {
        assert_eq!(beside(kept, added), 0, "{added} beside {kept}");
    }
    for (kept, added) in [
        ("Letter", "Note"),
        ("Collection<Letter>", "List<Letter>"),
        ("CharSequence", "String"),
        ("Object", "Parcel"),
        ("long", "int"),
        ("int", "Object"),
        ("Number", "int"),
    ] {
        assert_eq!(beside(kept, added), 1, "{added} beside {kept}");
    }
}

#[test]
fn an_overload_may_take_a_call_that_was_spread_or_converted() {
    let user = ("Desk.java", "class Desk { void open(Post post) { post.send(Mail.next()); } }");
    let spread = "interface Letter {} interface Parcel {}
        class Post { void send(Letter... all) { Wire.one(all); } «|void send(Parcel one) { Wire.other(one); }» }";
    assert_eq!(reasons(&[("Post.java", spread), user]).len(), 1);
    assert_eq!(reasons(&[("Post.java", &spread.replace("(Parcel", "(String")), user]), NONE);
    let user = ("Desk.cs", "class Desk { void Open(Post post) { post.Send(Mail.Next()); } }");
    for (kept, added) in [("Letter", "Parcel"), ("XName", "string")] {
        let post = format!(
            "class Letter {{}} class Parcel {{ public static implicit operator Letter(Parcel it) => new(); }}
            class Post {{ public void Send({kept} a) {{ Wire.One(a); }}
                «|public void Send({added} b) {{ Wire.Other(b); }}» }}"
        );
        assert_eq!(reasons(&[("Post.cs", &post), user]).len(), 1, "{added} beside {kept}");
    }
}

#[test]
fn an_overload_that_goes_leaves_the_calls_of_an_unrelated_one_alone() {
    let user = ("Desk.kt", "fun open(post: Post) = post.send(next())");
    let post = "class Letter\nclass Post { fun send(a: Letter) = one(a)\n«fun send(b: Letter, n: Int = 1) = other(b)|» }";
    assert_eq!(reasons(&[("Post.kt", post), user]).len(), 1);
    assert_eq!(reasons(&[("Post.kt", &post.replace("b: Letter", "b: Int")), user]), NONE);
}

#[test]
fn an_import_that_spells_out_what_was_seen_anyway_changes_nothing() {
    let code = "class Page { fun draw(view: View) {\nview.apply { setTitle(«R.string.name|\nR.string.name\n»); tag = ArrayList<Int>() }\n} }";
    let file = |imports: &str| format!("package shop.pages\n{imports}\n{code}");
    for imports in ["import shop.«*|R»", "«|import shop.pages.R»", "«import java.util.ArrayList|»"]
    {
        assert_folded(&[("Page.kt", &file(imports))]);
    }
    for imports in ["import «shop.*|android.R»", "«|import shop.R»", "«import shop.ArrayList|»"]
    {
        assert_shown(&[("Page.kt", &file(imports))]);
    }
}

#[test]
fn lazy_properties_may_change_places() {
    let swapped =
        |one: &str, other: &str| format!("class A {{\n«{one}\n{other}|{other}\n{one}»\n}}");
    assert_folded(&[("A.kt", &swapped("val a by lazy { load(1) }", "val b by lazy { load(2) }"))]);
    assert_shown(&[
        ("A.kt", &swapped("val a by lazy { load(1) }", "val b = a")),
        ("A.kt", &swapped("val a by inject { load(1) }", "val b by inject { load(2) }")),
        ("A.kt", &swapped("val a = sequence { load(1) }.toList()", "val b = load(2)")),
    ]);
}

#[test]
fn a_test_is_not_called_inverted_while_some_code_stays_on_its_side() {
    let text = "class Page { String mark(String html) {
        if (Terms.none()) {
            return html;
        }
        Doc doc = Doc.parse(html);
        «try { return doc.marked(); } catch (Broken e) { return html; }|return doc.marked();»
    } }";
    assert_eq!(reasons(&[("Page.java", text)]), NONE);
}

#[test]
fn a_new_test_of_a_parameter_is_shown_where_it_is_made() {
    let text = "class Job { bool Wide {
        set {
            if («|value && »!Host.IsWindows()) throw new Refused();
        }
    } }";
    assert_eq!(reasons(&[("Job.cs", text)]), NONE);
    assert_shown(&[("Job.cs", text)]);
}

#[test]
fn a_new_directive_or_import_is_named_as_the_reason() {
    let guarded = "class Job {\n«|#if MONO\n»void Run() { Host.Go(); }\n«|#endif\n»}";
    assert_eq!(reasons(&[("Job.cs", guarded)]), ["`Run` is compiled under another condition"]);
    let parent = "import «time|chrono».Clock;\nclass Fake implements Clock {}";
    assert_eq!(reasons(&[("Fake.java", parent)]), ["`Clock` names another class"]);
}

#[test]
fn a_new_extension_takes_no_call_on_a_value_outside_its_bound() {
    let added = "open class Table\nfun Any.trim(a: Char) = cut(a)
        «|fun <T : Table> T.trim(a: Char) = drop(a)»";
    let user = |of: &str| format!("fun clean(it: {of}) = it.trim('a')");
    assert_eq!(reasons(&[("Table.kt", added), ("Text.kt", &user("Int"))]), NONE);
    assert_eq!(reasons(&[("Table.kt", added), ("Text.kt", &user("Table"))]).len(), 1);
}

#[test]
fn a_test_whose_operand_got_another_type_is_not_called_inverted() {
    let text = "class Stats { long«|?» Bytes;
        long? Total() {
            return Bytes <= 8 ? 0L : Bytes;
        } }";
    assert!(reasons(&[("Stats.cs", text)]).iter().all(|it| !it.contains("opposite")));
}

#[test]
fn branches_that_changed_places_need_no_mark_on_the_parameter_that_is_tested() {
    let text = "fun mode(on: Boolean): String {
        return if (on) {
            «write|read»()
        } else {
            «read|write»()
        }
    }";
    let report = report_on(&[("Mode.kt", text)]);
    assert_eq!(shown(&report).first(), Some(&2));
}

#[test]
fn the_uses_of_an_edited_property_are_no_more_marked_than_the_calls_of_an_edited_method() {
    let state = "class State(val all: List<Int>) {\nval isEmpty«: Boolean = all.isEmpty()|: Boolean get() = all.size < 2»\n}";
    let user = ("Page.kt", "fun draw(state: State) {\nif (state.isEmpty) blank()\n}");
    assert_eq!(reasons(&[("State.kt", state), user]), NONE);
    assert_shown(&[("State.kt", state)]);
}

#[test]
fn one_directive_marks_ten_members_at_most() {
    let members: String = (0..30).map(|at| format!("void Run{at}() {{ Host.Go(); }}\n")).collect();
    let text = format!("class Job {{\n«|#if MONO\n»{members}«|#endif\n»}}");
    let reasons = reasons(&[("Job.cs", &text)]);
    assert_eq!(reasons.len(), 10);
    assert!(reasons[9].ends_with("likewise 20 more lines, not shown"), "{reasons:?}");
}
