//! Where `name-capture` draws the line: names that may mean another declaration than they did.

use unfactor_analysis::{Change, Verdict};

use crate::{assert_folded, assert_quiet, assert_shown, report, version, warned, warnings};

#[test]
fn a_class_that_was_copied_has_its_own_members() {
    let reader = |package: &str| {
        format!("package {package}; public class Reader {{ public int size() {{ return 1; }} }}")
    };
    let user = |package: &str| {
        format!(
            "import {package}.Reader; class A {{ int f(Reader reader) {{ return reader.size(); }} }}"
        )
    };
    let change = Change::from_files(
        &[("a/Reader.java", reader("a")), ("A.java", user("a"))],
        &[("a/Reader.java", reader("a")), ("b/Reader.java", reader("b")), ("A.java", user("b"))],
    );
    assert_eq!(warnings(&change), [""; 0]);
}

#[test]
fn a_field_that_is_read_before_it_is_stored_is_still_captured() {
    let text =
        "class A { int size; void f(int «n|size») { Log.put(size); this.size = «n|size»; } }";
    assert_eq!(warned("A.java", text), ["name-capture"]);
}

#[test]
fn a_second_import_of_a_name_does_not_hide_the_first() {
    let user = "«|import b.path\n»import c.path\nfun f(«n|m»: Int) = path(«n|m»)";
    let files = |at| {
        let texts = "package b\nfun path(text: String) = Log.text(text)".to_owned();
        let numbers = "package c\nfun path(n: Int) = Log.number(n)".to_owned();
        [("A.kt", version(user, at)), ("b/B.kt", texts), ("c/C.kt", numbers)]
    };
    let verdict = |count: usize| {
        let found = report(&Change::from_files(&files(0)[..count], &files(1)[..count]));
        found.refactorings[0].verdict
    };
    assert_eq!(verdict(3), Some(Verdict::Preserving));
    assert_eq!(verdict(1), Some(Verdict::Unproven));
}

#[test]
fn a_local_that_only_holds_the_field_of_its_name_captures_nothing() {
    let text = "class A {\n var file: Path? = null\n fun f() {\n «|val file = @»
        if (file != null) {\n «val path = checkNotNull(file)|»
        Log.put(«path|file»)\n Log.end(«path|file»)\n }\n }\n}";
    assert!(!warned("A.kt", &text.replace('@', "file")).contains(&"name-capture"));
}

#[test]
fn moved_code_may_read_a_copy_of_its_constant() {
    let text = "class A { static final boolean TLS = Env.has(\"tls\");
        void f() { Log.begin(); «if (TLS) { Log.put(1); Log.end(2); }|Util.secure();» } }
        class B { «static final boolean TLS = Env.has(@);|» }
        «|class Util { private static final boolean TLS = Env.has(@);
            static void secure() { if (TLS) { Log.put(1); Log.end(2); } } }»";
    assert!(!warned("A.java", &text.replace('@', "\"tls\"")).contains(&"name-capture"));
    assert_eq!(warned("A.java", &text.replace('@', "\"ssl\"")), ["name-capture"]);
}

#[test]
fn a_class_that_became_static_may_be_given_what_it_took_from_outside() {
    let text = "class A { final Pool pool = new Pool();
        Object make() { return new B(«timer|pool»); }
        «|static» class B { final «Timer timer|Pool pool»;
            B(«Timer timer|Pool pool») { «this.timer = timer|this.pool = pool»; }
            void f(int id) { pool.take(id).run(); } } }";
    assert!(!warned("A.java", text).contains(&"name-capture"));
}

#[test]
fn a_method_moves_with_the_one_through_which_it_uses_a_field() {
    let moved = |count: &str| {
        format!(
            "class Shop {{ final Till till = new Till(); int close() {{ return «|till.»total(1); }}
            «int total(int n) {{ return sum(n) + 1; }} private int sum(int n) {{ Log.a(n); return till.scan(n) * 2; }}|» }}
            class Till {{ int k; int scan(int n) {{ k++; return n + k; }}
            «|int total(int n) {{ return sum({count}) + 1; }} private int sum(int n) {{ Log.a(n); return scan(n) * 2; }}» }}"
        )
    };
    assert_folded(&[("Shop.java", &moved("n"))]);
    assert_shown(&[("Shop.java", &moved("n + k"))]);
}

#[test]
fn code_that_finds_its_like_in_another_form_has_no_slip() {
    assert_quiet(&[
        (
            "A.java",
            "class A { static final Logger LOG; static { LOG = Logs.of(A.class); } }
             class M extends A { «|void f() { LOG.info(\"f\"); Log.end(); }» }
             class B extends M { static final Logger LOG = Logs.of(B.class); «void f() { LOG.info(\"f\"); Log.end(); }|» }",
        ),
        (
            "A.java",
            "class Rule { Scope scope; Scope getScope() { return scope; } }
             class A { Rule «rule|scope» = new Rule(); void f() { Log.put(«rule.getScope()|scope»); «rule|scope».hashCode(); } }",
        ),
        (
            "A.kt",
            "fun f() {\n«val w = Writer(1)\nemit(w)\nw.close()|writing(step = { w -> emit(w) })»\n}\n\
             «|fun writing(step: (Writer) -> Unit) {\nval w = Writer(1)\nstep(w)\nw.close()\n}»",
        ),
    ]);
}

#[test]
fn a_variable_may_be_there_to_take_the_use_of_a_field() {
    crate::assert_quiet(&[
        (
            "A.java",
            "class A { int level; int other; void set(int «unused|level») { this.other = level; } }",
        ),
        (
            "A.java",
            "class A { Link link; void f() { «|Link» link = new Link(1); link.open(); «|this.link = link;» } }",
        ),
        (
            "A.kt",
            "data class Row(val id: Int)\nfun f(all: List<Row>, n: Int) = all.find { «row -> row.id|(id) -> id» == n }",
        ),
    ]);
}

#[test]
fn an_extracted_method_may_mean_the_field_that_a_later_local_hides() {
    let text = "class A { Map<K, V> slots; void f() { «this.slots.clear(); log(1); save(2);|reset();» List<X> slots = find(); use(slots); } «|void reset() { lock(); close(slots); slots.clear(); log(1); save(2); }» }";
    assert!(!crate::warned("A.java", text).contains(&"missing-parameter"));
}

#[test]
fn code_that_moved_into_an_interface_calls_the_object_through_it() {
    assert_quiet(&[(
        "A.java",
        "class Node { String note; String note() { return note; } «boolean hasDoc() { return note() != null && note().length() > 2; }|» }
        interface Documented { String note(); «|default boolean hasDoc() { return note() != null && note().length() > 2; }» }",
    )]);
}
