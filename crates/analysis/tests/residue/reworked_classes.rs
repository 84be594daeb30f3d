//! Changes to classes and their hierarchies that resemble a slip, and are none.

use crate::{assert_quiet, warned};

#[test]
fn an_override_that_is_gained_or_lost_by_design_is_no_slip() {
    assert_quiet(&[
        (
            "A.java",
            "class A { void run() { start(); «Paths.of(home).list(1);|paths();» } «|void paths() { Paths.of(home).list(1); }» }
             class B extends A { void «prepare|paths»() { Paths.of(suite).list(2); } void go() { «prepare|paths»(); } }",
        ),
        (
            "A.kt",
            "open class A {\nopen fun «visit|visitFile»(root: File) {\nreset(root.size())\nbegin(root.name())\n«root.accept(this)|visit(root)»\nend(root.path())\n}\n\
             «|open fun visit(root: File) { root.accept(this) }»\n}\n\
             class B : A() {\noverride fun visit(root: File) { root.tokens() }\n}",
        ),
        (
            "A.java",
            "class A { void destroy() {} }
             class B extends A { «@Override void destroy|void stopCounting»() { counter.dump(); counter.reset(0); } }",
        ),
    ]);
}

#[test]
fn a_name_may_come_to_mean_a_delegate_or_an_equal_constant() {
    let moved = |body: &str| {
        format!(
            "class A {{ String setting(String key) {{ return table.find(key); }}
                «String runner() {{ return setting(\"runner\").trim().toLowerCase(); }}|» }}
             class B {{ A a; String setting(String key) {{ return {body}; }}
                «|String runner() {{ return setting(\"runner\").trim().toLowerCase(); }}» }}"
        )
    };
    assert_quiet(&[
        ("A.java", &moved("a.setting(key)")),
        (
            "A.kt",
            "package p\nconst val MARK: String = \"#\"\nclass A {\nfun f() = show(«p.MARK|MARK»)\ncompanion object {\nconst val MARK = \"#\"\n}\n}",
        ),
    ]);
    assert_eq!(warned("A.java", &moved("defaults.get(key)")), ["name-capture"]);
}

#[test]
fn only_a_constructor_that_runs_can_read_a_field_early() {
    let added = |call: &str| {
        format!(
            "class A {{ A() {{}} A(int n) {{ reset(); }} void reset() {{}} }}
             class B extends A {{ «|List<Job> jobs = new ArrayList<>();» B() {{ {call} }} void reset() {{ «|jobs.clear();» }} }}"
        )
    };
    assert_quiet(&[("A.java", &added(""))]);
    assert_eq!(warned("A.java", &added("super(1);")), ["initialization-order"]);
    let kotlin = "open class A {\nconstructor()\nconstructor(n: Int) { reset() }\nopen fun reset() {}\n}\n\
        class B : A(1) {\n«|val jobs = ArrayList<Job>()»\noverride fun reset() { «|jobs.clear()» }\n}";
    assert_eq!(warned("A.kt", kotlin), ["initialization-order"]);
}

#[test]
fn an_override_follows_through_an_alias_a_bound_or_a_new_parameter() {
    assert_quiet(&[
        (
            "A.cs",
            "«|using Bag = System.Collections.Generic.IDictionary<string, int>;»
             interface I { void To(System.Collections.Generic.IDictionary<string, int> all); }
             class A : I { public void To(«System.Collections.Generic.IDictionary<string, int>|Bag» all) { Use(all); } }",
        ),
        (
            "A.kt",
            "abstract class A«|<T>» {\nopen fun store(value: «Any|T & Any»): Any = value\n}\n\
             class B : A«|<Key>»() {\noverride fun store(value: «Any|Key»): Any = wrap(value)\n}",
        ),
        (
            "A.java",
            "class A { void sync() { «show();|cache.drop(info.id()); bar.reset(0, info.length()); show(info.url());» }
                void show(«|String url») { «cache.drop(info.id()); bar.reset(0, info.length());|loader.load(url, options, this);» } }
             class B extends A { @Override void show(«|String url») { clear(); super.show(«|url»); } }",
        ),
    ]);
}

#[test]
fn a_class_that_gets_another_body_in_a_rework_is_a_note() {
    let moved = |more: &str| {
        format!(
            "class A {{ int fee() {{ return 1; }} }}
             class B extends A {{ «int fee() {{ return rate.of(2) + base(); }}|» }}
             class C extends A {{ «|int fee() {{ return rate.of(2) + base(); }}» «|void more() {{ {more} }}» B b; }}"
        )
    };
    assert_eq!(warned("A.java", &moved("")), ["override-change"; 2]);
    assert_quiet(&[("A.java", &moved("a(); b(); c(); d(); e(); f(); g(); h(); i();"))]);
}
