//! A value that is computed once, where it was computed in several places or rounds.

use crate::{assert_quiet, warned};

/// The warnings when `~` in some Java statements becomes a variable that holds `value`.
fn hoisted(value: &str, code: &str) -> Vec<&'static str> {
    let code = code.replace('~', &format!("«{value}|one»"));
    let head = "class A { List<Row> kept; void f(Config config, List<Row> all, String s)";
    warned("A.java", &format!("{head} {{ «|var one = {value};» {code} }} }}"))
}

#[test]
fn a_value_that_nothing_changes_may_be_shared() {
    for (value, code) in [
        ("config.max()", "for (Row row : all) row.cut(~);"),
        ("config.max()", "all.removeIf(row -> row.size() > ~);"),
        ("new Gson()", "for (Row row : all) Log.put(~.toJson(row));"),
        ("Instant.now()", "for (Row row : all) row.touch(~);"),
        ("s.split(\",\")", "Log.put(~[0], ~[1]);"),
        ("new File(s, \"a\")", "if (~.exists()) Log.read(~);"),
    ] {
        assert_eq!(hoisted(value, code), [""; 0], "{value} in {code}");
    }
}

#[test]
fn one_that_differs_or_is_changed_kept_or_guarded_may_not() {
    for (value, code) in [
        ("config.nextId()", "for (Row row : all) row.mark(~);"),
        ("config.load()", "Pool.run(() -> Log.put(~));"),
        ("config.isBusy()", "while (~) Log.pause();"),
        ("config.max()", "if (config != null) Log.put(~, ~);"),
        ("config.max()", "Log.put(~); config.grow(); Log.put(~);"),
        ("Texts.cut(s)", "Log.put(~); s = s.trim(); Log.put(~);"),
        ("all.size()", "Log.put(~); all.clear(); Log.put(~);"),
        ("new Row(1)", "all.add(~); all.add(~);"),
        ("new Row()", "Log.fill(~); Log.show(~);"),
        ("new ArrayList<>(all)", "kept = ~; Log.sort(~);"),
        ("all.stream()", "Log.put(~.count(), ~.findFirst());"),
    ] {
        assert_ne!(hoisted(value, code), [""; 0], "{value} in {code}");
    }
}

#[test]
fn a_part_of_an_argument_may_be_read_before_the_lock() {
    let text = "class A { Queue queue; void f(Job job) { «|String key = ~.name();»
        synchronized (this) { Log.put(«~.name()|key»); } } }";
    assert_quiet(&[("A.java", &text.replace('~', "job"))]);
    assert_eq!(warned("A.java", &text.replace('~', "queue")), ["lost-synchronization"]);
}

#[test]
fn a_local_may_spare_the_assertions_of_a_property() {
    assert_quiet(&[(
        "A.kt",
        "class A { var job: Job? = null
           fun f() { «|val own = job»
             if («job|own» != null) { «job!!|own».start()
               «job!!|own».join() } } }",
    )]);
}

#[test]
fn so_it_is_with_the_argument_of_an_extracted_method() {
    let passed = |value: &str, code: &str| {
        let (old, new) = (code.replace('~', value), code.replace('~', "one"));
        let text = format!(
            "class A {{ boolean loud; void f(Job job) {{ Log.open(); «{old}|tell({value});» }}
               «|void tell(String one) {{ {new} }}» }}"
        );
        warned("A.java", &text)
    };
    assert_eq!(passed("job.name()", "Log.put(~); Log.tag(~);"), [""; 0]);
    assert_eq!(passed("job.name()", "if (loud) Log.put(\"got \" + ~);"), [""; 0]);
    assert_ne!(passed("job.nextName()", "Log.put(~); Log.tag(~);"), [""; 0]);
    assert_ne!(passed("Jobs.fetch(job)", "if (loud) Log.put(~);"), [""; 0]);
}

#[test]
fn like_statements_may_become_a_loop_over_arguments() {
    assert_quiet(&[(
        "A.java",
        "class A { void f(View a, View b) { «a.setVisibility(GONE); b.setVisibility(GONE);|hide(a, b);» }
           «|private void hide(View... all) { for (View v : all) v.setVisibility(GONE); }» }",
    )]);
}
