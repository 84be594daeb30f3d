//! What one branch's change to a declaration breaks in the other's new code.

use crate::support::{Project, list, text};

/// The alarms for files in which `«base|left»` and `‹base|right›` are the two branches' edits.
#[track_caller]
fn alarms(files: &[(&str, &str)]) -> Vec<String> {
    let choose = |code: &str, marks: [char; 2], index: usize| -> String {
        let parts = code.split(marks).enumerate();
        parts
            .map(|(at, part)| if at % 2 == 0 { part } else { part.split('|').nth(index).unwrap() })
            .collect()
    };
    let project = Project::folder();
    for (folder, left, right) in [("base", 0, 0), ("left", 1, 0), ("right", 0, 1), ("both", 1, 1)] {
        for (path, code) in files {
            let code = choose(&choose(code, ['«', '»'], left), ['‹', '›'], right);
            project.write(&format!("{folder}/{path}"), code.replace("; ", ";\n") + "\n");
        }
    }
    let run = project.run("check-merge --format json --dirs base left right both");
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let found = list(&report["interferences"]).iter();
    found.map(|it| format!("{} {}", text(&it["analysis"]), text(&it["state"]))).collect()
}

/// The left branch changes `class A`, and the right one adds a statement to another class.
#[track_caller]
fn with_new_use(member: &str, statement: &str) -> Vec<String> {
    let user = format!("class B {{ ‹|void g(A a) {{ {statement} }}› }}");
    alarms(&[("A.java", &format!("class A {{ {member} }}")), ("B.java", &user)])
}

#[test]
fn a_new_use_must_suit_the_member_as_it_is_now() {
    for (member, broken, sound, name) in [
        ("«public|private» int n; «|int size() { return n; }»", "put(a.n);", "put(a);", "n"),
        (
            "@lombok.Getter int «count|itemCount»; @lombok.Getter int room;",
            "a.getCount();",
            "a.getRoom();",
            "getCount",
        ),
        ("«static|» void f() { run(); }", "A.f();", "a.f();", "f"),
        ("«|final» int n = 1;", "a.n = 2;", "put(a.n);", "n"),
        ("«int|void» f() { run(); «return 1;|» }", "put(a.f());", "a.f();", "f"),
        ("void f(«String|int» id) { run(id); }", "a.f(\"7\");", "a.f(find());", "f"),
        (
            "void f() «|throws IOException» { run(); }",
            "a.f();",
            "try { a.f(); } catch (Exception e) { }",
            "f",
        ),
        (
            "class Bad extends Exception { } class Odd extends Error { } void f() «|throws Bad» { } void g() «|throws Odd» { }",
            "a.f();",
            "a.g();",
            "f",
        ),
        ("«|A(int n) { run(n); }»", "put(new A());", "put(a);", "A"),
    ] {
        assert_eq!(with_new_use(member, broken), [format!("stale-reference {name}")], "{member}");
        assert_eq!(with_new_use(member, sound), [""; 0], "{member}");
    }
    let left_to_lombok = "«|@lombok.Getter» int n; «public int getN() { return n; }|»";
    assert_eq!(with_new_use(left_to_lombok, "a.getN();"), [""; 0]);
    assert_eq!(with_new_use("void f(«int|long» id) { run(id); }", "a.f(7);"), [""; 0]);
}

#[test]
fn a_new_call_names_a_renamed_parameter_or_drops_a_new_task() {
    let renamed = ("A.kt", "fun f(«n|count»: Int) = g(«n|count»)");
    assert_eq!(alarms(&[renamed, ("B.kt", "‹|fun h() = f(n = 1)›")]), ["stale-reference f"]);
    assert_eq!(alarms(&[renamed, ("B.kt", "‹|fun h() = f(1)›")]), [""; 0]);
    let deferred = ("A.cs", "class A { public «void|async Task» F() { «|await» G(); } }");
    let caller = ("B.cs", "class B { ‹|void H(A a) { a.F(); Done(); }› }");
    assert_eq!(alarms(&[deferred, caller]), ["stale-reference F"]);
}

#[test]
fn new_code_needs_an_import_that_was_removed() {
    let with = |imports: &str| {
        let code = "class A { «List<X> all;|» void y() { z(); } ‹|void g(Set<List<X>> all) { }› }";
        alarms(&[("A.java", &format!("{imports} {code}"))])
    };
    assert_eq!(with("«import java.util.List;|»"), ["stale-reference List"]);
    assert_eq!(with("«import java.util.List;|import java.util.*;»"), [""; 0]);
    let aliased = "«import java.util.ArrayList|»\nfun y() = z()\n‹|fun g() = ArrayList<Int>()›";
    assert_eq!(alarms(&[("A.kt", aliased)]), [""; 0]);
}

#[test]
fn new_code_needs_a_package_that_was_closed() {
    let with = |statement: &str, others: &str| {
        let user = format!(
            "«using Shop.Tax;|» class A {{ void Y() {{ Z(); }} ‹|void G() {{ {statement} }}› }}"
        );
        let rate =
            format!("{others} namespace Shop.Tax {{ class Rate {{ public static int Full; }} }}");
        alarms(&[("A.cs", &user), ("Tax/Rate.cs", &rate)])
    };
    assert_eq!(with("Put(new Rate());", ""), ["stale-reference Rate"]);
    assert_eq!(with("Put(Rate.Full);", ""), ["stale-reference Rate"]);
    assert_eq!(with("Put(Shop.Tax.Rate.Full);", ""), [""; 0]);
    assert_eq!(with("int Rate = 2; Put(Rate);", ""), [""; 0]);
    assert_eq!(with("Put(new Rate());", "«|global using Shop.Tax;»"), [""; 0]);
    let java = |import: &str| {
        let user =
            format!("«import tax.*;|{import}» class A {{ void y() {{ z(); }} ‹|Rate rate;› }}");
        alarms(&[("A.java", &user), ("tax/Rate.java", "package tax; public class Rate { }")])
    };
    assert_eq!(java(""), ["stale-reference Rate"]);
    assert_eq!(java("import tax.Rate;"), [""; 0]);
}

#[test]
fn a_new_switch_lacks_a_new_subclass_of_a_sealed_class() {
    let kotlin = |cases: &str| {
        let shapes = "sealed class Shape {\nclass Box : Shape()\nobject Dot : Shape()\n«|class Ring : Shape()»\n}";
        let user = format!("fun g() = 1\n‹|fun f(s: Shape) = when (s) {{ {cases} }}›");
        alarms(&[("Shape.kt", shapes), ("A.kt", &user)])
    };
    assert_eq!(kotlin("is Shape.Box -> 1; Shape.Dot -> 2"), ["missing-case Ring"]);
    assert_eq!(kotlin("is Shape.Box -> 1; Shape.Dot -> 2; else -> 3"), [""; 0]);
    assert_eq!(kotlin("is Shape.Box -> 1; Shape.Dot -> 2; is Shape -> 3"), [""; 0]);
    let java = |modifier: &str| {
        let shapes = format!(
            "{modifier} interface Shape {{ record Box() implements Shape {{ }}
            «|record Ring() implements Shape {{ }}» }}"
        );
        let user = "class A { ‹|void f(Shape s) { switch (s) { case Shape.Box b -> g(b); } }› }";
        alarms(&[("Shape.java", &shapes), ("A.java", user)])
    };
    assert_eq!(java("sealed"), ["missing-case Ring"]);
    assert_eq!(java(""), [""; 0]);
}

#[test]
fn a_new_switch_lacks_a_new_constant() {
    let java = |cases: &str| {
        let user = format!("class A {{ ‹|void f(Tone t) {{ switch (t) {{ {cases} }} }}› }}");
        alarms(&[("Tone.java", "enum Tone { LOW, HIGH«|, MID» }"), ("A.java", &user)])
    };
    let both = "case LOW: a(); break; case HIGH: b(); break;";
    assert_eq!(java(both), ["missing-case MID"]);
    assert_eq!(java(&format!("{both} default: throw new Error();")), ["missing-case MID"]);
    assert_eq!(java(&format!("{both} default: c();")), [""; 0]);
    assert_eq!(java("case LOW: a();"), [""; 0]);
    for (tones, user, code) in [
        (
            ("Tone.kt", "enum class Tone { LOW, HIGH«|, MID» }"),
            "A.kt",
            "fun f(t: Tone) { a(); ‹|when (t) { Tone.LOW -> b(); Tone.HIGH -> c() }; ›d() }",
        ),
        (
            ("Tone.cs", "enum Tone { Low, High«|, MID» }"),
            "A.cs",
            "class A { ‹|int F(Tone t) => t switch { Tone.Low or Tone.High => 1, _ => throw new E() };› }",
        ),
    ] {
        assert_eq!(alarms(&[tones, (user, code)]), ["missing-case MID"], "{user}");
    }
}

#[test]
fn both_branches_declare_one_name() {
    let with = |left: &str, right: &str| {
        let code = format!("class A {{ «|{left}» void f() {{ x(); }} ‹|{right}› }}");
        alarms(&[("A.java", &code)])
    };
    assert_eq!(with("void g() { a(); }", "void g() { b(); }"), ["duplicate-declaration g"]);
    assert_eq!(with("int n;", "int n;"), ["duplicate-declaration n"]);
    assert_eq!(with("void g() { a(); }", "void g(int n) { b(); }"), [""; 0]);
    let locals = "class A { void f() { «|int n = p();» g(«p()|n»); y(); ‹|int n = q(); h(n);› } }";
    assert_eq!(alarms(&[("A.java", locals)]), ["duplicate-declaration n"]);
}

#[test]
fn a_new_class_lacks_a_new_abstract_method() {
    let with = |method: &str| {
        let supertype = format!("interface Store {{ void put(); «|{method}» }}");
        let class = "‹|class Disk implements Store { public void put() { } }›";
        alarms(&[("Store.java", &supertype), ("Disk.java", class)])
    };
    assert_eq!(with("void close();"), ["missing-override close"]);
    assert_eq!(with("default void close() { }"), [""; 0]);
}
