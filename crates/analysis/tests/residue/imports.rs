//! Names whose meaning hangs on imports, some of which their file does not show.

use unfactor_analysis::{Change, Verdict};
use unfactor_ir::Side;

use crate::{assert_folded, assert_shown, report, report_on};

const TILL: (&str, &str) = (
    "Till.cs",
    "namespace Shop.Money;\npublic class Till {\npublic static Till «Open|Start»() { return new Till(); }\n}",
);

#[test]
fn a_global_using_may_bring_the_only_class_of_its_name() {
    let user =
        ("Clerk.cs", "namespace Staff;\nclass Clerk {\nobject Work() => Till.«Open|Start»();\n}");
    assert!(!report_on(&[TILL, user]).diff.has_edits());
    let namesake = ("Farm/Till.cs", "namespace Farm;\npublic class Till { }");
    assert!(report_on(&[TILL, user, namesake]).diff.has_edits());
}

#[test]
fn a_name_that_lost_its_using_may_mean_a_class_from_elsewhere() {
    let user = (
        "Clerk.cs",
        "using «Shop.Money|Vendor.Money»;\nclass Clerk {\nobject Work() => Till.«Open|Start»();\n}",
    );
    assert!(report_on(&[TILL, user]).diff.has_edits());
}

#[test]
fn a_global_using_may_bring_an_extension() {
    let words = (
        "Words.cs",
        "namespace Text;\npublic static class Words {\npublic static string «Loud|Shout»(this string s) => s + \"!\";\n}",
    );
    let user = ("Clerk.cs", "class Clerk {\nstring Call(string name) => name.«Loud|Shout»();\n}");
    assert!(!report_on(&[words, user]).diff.has_edits());
}

#[test]
fn an_anonymous_class_sees_the_classes_that_it_inherits() {
    assert_folded(&[(
        "A.java",
        "interface Filter { enum Result { «SKIP|PASS_OVER», KEEP } Result head(); }
        class A { Filter f() { return new Filter() { public Result head() {
            return Result.«SKIP|PASS_OVER»; } }; } }",
    )]);
}

#[test]
fn a_file_may_be_renamed_with_no_change_to_its_declarations() {
    let text = "package shop\nconst val LIMIT = 50\nfun clip(n: Int) = minOf(n, LIMIT)\n";
    let found = report(&Change::from_files(&[("Limits.kt", text)], &[("Bounds.kt", text)]));
    let verdicts: Vec<_> = found.refactorings.iter().map(|it| it.verdict).collect();
    assert_eq!(verdicts, [Some(Verdict::Preserving)]);
}

#[test]
fn a_library_call_may_lose_its_class_to_a_static_import() {
    assert_folded(&[(
        "A.java",
        "import java.util.stream.Collectors;«|import static java.util.stream.Collectors.toList;»
        class A { Object f(Stream<String> all) { return all.collect(«Collectors.|»toList()); } }",
    )]);
}

#[test]
fn a_long_chain_that_starts_with_a_field_is_no_namespace() {
    let class = |code: &str| format!("class A {{ Console «a|b»; void F() {{ {code} }} }}");
    assert_folded(&[("A.cs", &class("«a|b».Profile.Abilities.Ansi = true;"))]);
    let moved = "class A { Console a; void F(Console c) {
        «var old = a.Profile.Out.Writer; a = c; Log.Put(old);|a = c; Log.Put(a.Profile.Out.Writer);» } }";
    assert_shown(&[("A.cs", moved)]);
}

#[test]
fn an_annotation_may_come_from_another_library() {
    let class =
        "import «org.junit|org.testng.annotations».Test;\nclass A {\n@Test\nvoid f() { }\n}";
    let report = report_on(&[("A.java", class)]);
    let line = report.diff.file(Side::After, "A.java").unwrap().mark_of(Side::After, 3);
    assert_eq!(line.unwrap().hint.as_deref(), Some("a name in `@Test` now means something else"));
}

#[test]
fn a_nested_class_sees_the_members_of_its_new_outer_class() {
    let text = "class A {\nstatic void run() { Log.a(); }\n«@|»}
        class B {\nstatic void run() { Log.b(); }\n«|@»}";
    let inner = |call: &str| format!("static class Job {{\nvoid start() {{ {call} }}\n}}\n");
    assert_shown(&[("A.java", &text.replace('@', &inner("run();")))]);
    assert_folded(&[("A.java", &text.replace('@', &inner("Log.run();")))]);
}

#[test]
fn a_class_sees_the_private_members_of_its_new_file() {
    let has_edits = |call: &str| {
        let job = format!("class Job {{\nfun start() {{ {call} }}\n}}\n");
        let old = format!("private fun help() {{ Log.a() }}\nclass A\n«{job}|»");
        let new = format!("private fun help() {{ Log.b() }}\nclass B\n«|{job}»");
        report_on(&[("A.kt", &old), ("B.kt", &new)]).diff.has_edits()
    };
    assert!(has_edits("help()"));
    assert!(!has_edits("Log.help()"));
}

#[test]
fn a_renamed_class_may_hide_one_that_a_neighbour_imports() {
    let tool = |package: &str, name: &str| {
        format!(
            "package {package};\npublic class {name} {{ public static void run() {{ Log.put(\"{package}\"); }} }}"
        )
    };
    let has_edits = |name: &str| {
        let user =
            ("shop/A.java", "package shop;\nimport kit.*;\nclass A { void f() { Tool.run(); } }");
        let (imported, old, new) = (tool("kit", "Tool"), tool("shop", "Aid"), tool("shop", name));
        let before = [user, ("kit/Tool.java", &imported), ("shop/Aid.java", &old)];
        let after = [user, ("kit/Tool.java", &imported), (&format!("shop/{name}.java"), &new)];
        report(&Change::from_files(&before, &after)).diff.has_edits()
    };
    assert!(has_edits("Tool"));
    assert!(!has_edits("Help"));
}

#[test]
fn a_wider_visibility_may_bring_a_better_overload_into_reach() {
    let has_edits = |old: &str, package: &str| {
        let log = format!(
            "package a;\npublic class B {{ «{old}|public» void put(String s) {{ Log.a(); }}
            public void put(Object o) {{ Log.b(); }} }}"
        );
        let user = format!("package {package};\nclass A {{ void f(a.B b) {{ b.put(\"x\"); }} }}");
        report_on(&[("a/B.java", &log), (&format!("{package}/A.java"), &user)]).diff.has_edits()
    };
    assert!(has_edits("", "b") && has_edits("protected", "b"));
    assert!(!has_edits("", "a") && !has_edits("protected", "a"));
    assert_shown(&[(
        "A.kt",
        "class B { «private |»fun go() { Log.a() } }\nfun B.go() { Log.b() }\nfun f(b: B) { b.go() }",
    )]);
}

#[test]
fn a_using_inside_a_namespace_comes_before_the_namespaces_around_it() {
    let user = (
        "M.cs",
        "«using B;|»\nnamespace A.Sub {\n«|using B;»\nclass M { void F() { Tool.Run(); } }\n}",
    );
    let imported =
        ("B/Tool.cs", "namespace B;\nclass Tool { public static void Run() { Log.B(); } }");
    let outer = ("A/Tool.cs", "namespace A;\nclass Tool { public static void Run() { Log.A(); } }");
    assert!(!report_on(&[user, imported]).diff.has_edits());
    assert!(report_on(&[user, imported, outer]).diff.has_edits());
}

#[test]
fn a_using_may_become_conditional() {
    assert_shown(&[(
        "M.cs",
        "«using A;\n|»#if X\nusing System;\n«|using A;\n»#endif\nclass M { }",
    )]);
}

#[test]
fn a_caller_in_another_package_sees_fewer_overloads() {
    let caller = (
        "M.java",
        "package «a;|b;\nimport a.Tool;»\npublic class M { void f() { Tool.put(\"x\"); } }",
    );
    let has_edits = |visibility: &str| {
        let tool = format!(
            "package a;\npublic class Tool {{ {visibility} static void put(String s) {{ Log.a(); }} public static void put(Object o) {{ Log.b(); }} }}"
        );
        report_on(&[caller, ("Tool.java", &tool)]).diff.has_edits()
    };
    assert!(has_edits(""));
    assert!(!has_edits("public"));
}

#[test]
fn another_package_may_have_another_operator() {
    let user = ("M.kt", "package «a|b»\nfun twice(box: Box) = box + box");
    let old = ("A.kt", "package a\noperator fun Box.plus(other: Box) = Log.a()");
    let new = ("B.kt", "package b\noperator fun Box.plus(other: Box) = Log.b()");
    let companion = ("A.kt", "package «a|b»\noperator fun Box.plus(other: Box) = Log.a()");
    assert!(report_on(&[user, old, new]).diff.has_edits());
    assert!(!report_on(&[user, companion]).diff.has_edits());
}

#[test]
fn the_parts_of_a_class_are_initialised_in_either_order() {
    let has_edits = |value: &str| {
        let moved = format!("static readonly int b = {value};");
        let first =
            format!("partial class E {{\nstatic readonly int a = Log.Next();\n«{moved}|»\n}}");
        let second = format!("partial class E {{\nvoid F() {{ }}\n«|{moved}»\n}}");
        report_on(&[("A.cs", &first), ("B.cs", &second)]).diff.has_edits()
    };
    assert!(has_edits("a + 1") && has_edits("Log.Next()"));
    assert!(!has_edits("2"));
}

#[test]
fn a_class_with_too_common_a_name_is_not_proved() {
    let verdict = |users: usize| {
        let paths: Vec<_> = (0..users).map(|at| format!("U{at}.java")).collect();
        let mut files: Vec<_> = paths.iter().map(|path| (&**path, "// a Till")).collect();
        files.push(("A.java", "class «Register|Till» { int sum; void add(int n) { sum += n; } }"));
        report_on(&files).refactorings.remove(0).verdict
    };
    assert_eq!(verdict(3), Some(Verdict::Preserving));
    assert_eq!(verdict(200), Some(Verdict::Unproven));
}

#[test]
fn a_new_namespace_may_take_a_partly_qualified_name() {
    let has_edits = |inner: &str| {
        let nearer = format!("namespace N.{inner} {{ class T {{ public static int V = 2; }} }}");
        let files = [
            ("U/T.cs", "namespace U { class T { public static int V = 1; } }"),
            ("N/T.cs", &nearer),
            ("A.cs", "namespace «M|N» { class A { int F() => U.T.V; } }"),
        ];
        report_on(&files).diff.has_edits()
    };
    assert!(has_edits("U") && !has_edits("W"));
}

#[test]
fn an_import_of_a_member_says_nothing_of_a_namesake_elsewhere() {
    let constant = [
        ("N.kt", "package «p|q»\n enum class N { IO, Main }"),
        ("A.kt", "import «p|q».N.IO\n import far.Pools\n fun f() = Log.a(IO, Pools.IO)"),
    ];
    let function = [
        ("p/S.kt", "package p\n fun «Route|Screen»(go: () -> Unit) { Log.a(go) }"),
        (
            "q/A.kt",
            "package q\n import p.«Route|Screen»\n class Route(val id: String?)
             fun f(go: () -> Unit) { page<Route> { «Route|Screen»(go) } }",
        ),
    ];
    assert!(!report_on(&constant).diff.has_edits());
    assert!(!report_on(&function).diff.has_edits());
}

#[test]
fn a_namespace_may_have_the_name_of_a_class_in_it() {
    let files = [
        ("E.cs", "namespace L«.E|» { class «E|D» { public int A() => 1; public int B() => 2; } }"),
        ("A.cs", "namespace L { class A { bool F(object o) => o is not «E.E|D»; } }"),
    ];
    assert!(!report_on(&files).diff.has_edits());
}

#[test]
fn a_moved_file_is_not_searched_for_as_a_class() {
    let paths: Vec<_> = (0..200).map(|at| format!("di/Wiring{at}.kt")).collect();
    let mut files: Vec<_> =
        paths.iter().map(|it| (&**it, "package di\nfun all() = module { }")).collect();
    files.push(("Limits.kt", "package «shop|till»\nfun clip(n: Int) = minOf(n, 50)\n"));
    let verdicts: Vec<_> = report_on(&files).refactorings.iter().map(|it| it.verdict).collect();
    assert!(!verdicts.is_empty() && verdicts.iter().all(|it| *it == Some(Verdict::Preserving)));
}

#[test]
fn an_import_that_is_never_named_goes_with_the_code_that_may_use_it() {
    let moved = |left: &str, imported: &str| {
        let user = "fun b() { val s by remember()\nuse(s) }";
        let from = format!("package p\n«import x.getValue|»\n{left}\n«{user}|»");
        let to = format!("«|package p\nimport {imported}.getValue\n{user}»");
        report_on(&[("A.kt", &from), ("B.kt", &to)]).diff.has_edits()
    };
    assert!(!moved("fun a() = 1", "x"));
    assert!(moved("fun a() = 1", "y"));
    assert!(moved("val a by remember()", "x"));
}

#[test]
fn an_extension_on_an_unknown_receiver_follows_its_import() {
    let imported_from = |package: &str| {
        let user = format!("import «a|{package}».rows\nfun f() = Grid {{ rows() }}");
        let files = [
            ("A.kt", &*user),
            ("R.kt", "package «a|b»\nfun Scope.rows() { item(1) }"),
            ("S.kt", "package c\nfun Scope.rows() { item(2) }"),
        ];
        report_on(&files).diff.has_edits()
    };
    assert!(!imported_from("b"));
    assert!(imported_from("c"));
}

#[test]
fn a_class_may_be_named_with_its_namespace_in_one_version() {
    let folds = |id: &str| {
        let report = report_on(&[
            (
                "Id.cs",
                "namespace «Plugins|Git»;\npublic class Id { public static Id Work = new Id(); }",
            ),
            ("Key.cs", "namespace Keys;\npublic class Id { public static Id Work = new Id(); }"),
            (
                "Use.cs",
                &format!(
                    "«|using Git;»\nnamespace Tests;\nclass Use {{ object F() => «{id}|Id».Work; }}"
                ),
            ),
        ]);
        !report.diff.has_edits()
    };
    assert!(folds("Plugins.Id"));
    assert!(folds("global::Plugins.Id"));
    assert!(!folds("Keys.Id"));
    assert!(!folds("global::Keys.Id"));
}

#[test]
fn a_generated_nested_class_moves_with_its_outer_one() {
    let report = report_on(&[
        ("Run.java", "package «old|fresh»;\n@lombok.Builder public class Run { int id; }"),
        ("Use.java", "package use;\nimport «old|fresh».Run;\nclass Use { Run.RunBuilder draft; }"),
    ]);
    assert!(!report.diff.has_edits());
}

#[test]
fn code_that_moves_to_another_module_meets_its_namesakes() {
    let folds = |other: &str| {
        let code = "static int f() { return Limits.most() + Log.size(); }";
        let limits = |n: &str| format!("class Limits {{ static int most() {{ return {n}; }} }}");
        let report = report_on(&[
            ("web/Limits.java", &limits("1")),
            ("core/Limits.java", &limits(other)),
            ("web/A.java", &format!("class A {{\n«{code}|»\n}}")),
            ("core/B.java", &format!("class B {{\n«|{code}»\n}}")),
        ]);
        !report.diff.has_edits()
    };
    assert_eq!(["1", "2"].map(folds), [true, false]);
}

/// The change is shown, and folds without the last file.
#[track_caller]
fn assert_taken_by_last(files: &[(&str, &str)]) {
    assert!(report_on(files).diff.has_edits(), "{files:?}");
    assert!(!report_on(&files[..files.len() - 1]).diff.has_edits(), "{files:?}");
}

#[test]
fn a_wildcard_import_may_bring_a_better_overload() {
    let general =
        "namespace Lib; static class Any { public static void Go(this object o) { Log.A(); } }";
    let special =
        "namespace More; static class Text { public static void Go(this string s) { Log.B(); } }";
    for using in ["«|using More;»", "«using More;|»"] {
        let user = format!("using Lib;\n{using}\nclass A {{ void F(string s) {{ s.Go(); }} }}");
        assert_taken_by_last(&[
            ("A.cs", &user),
            ("Lib/Any.cs", general),
            ("More/Text.cs", special),
        ]);
    }
    assert_taken_by_last(&[
        ("A.cs", "«using More;|»\nclass A { int F(List<int> all) => all.Sum(); }"),
        (
            "More/Sums.cs",
            "namespace More; static class Sums { public static int Sum(this List<int> all) => 1; }",
        ),
    ]);
    assert_taken_by_last(&[
        ("A.kt", "«|import more.*»\nfun f() { println(\"a\") }"),
        ("more/Out.kt", "package more\nfun println(s: String) { Log.b(s) }"),
    ]);
    assert_taken_by_last(&[
        (
            "A.java",
            "import static lib.Any.*;\n«|import static more.Text.*;»\nclass A { void f(String s) { go(s); } }",
        ),
        (
            "lib/Any.java",
            "package lib; public class Any { public static void go(Object o) { Log.a(); } }",
        ),
        (
            "more/Text.java",
            "package more; public class Text { public static void go(String s) { Log.b(); } }",
        ),
    ]);
}

#[test]
fn a_using_inside_a_namespace_may_bring_a_nearer_class() {
    let tool = |package: &str| {
        format!(
            "namespace {package}; class Tool {{ public static void Run() {{ Log.{package}(); }} }}"
        )
    };
    let user = |outer: &str, inner: &str| {
        format!("{outer}\nnamespace App {{\n{inner}\nclass A {{ void F() {{ Tool.Run(); }} }}\n}}")
    };
    assert_taken_by_last(&[
        ("A.cs", &user("using Lib;", "«|using More;»")),
        ("Lib/Tool.cs", &tool("Lib")),
        ("More/Tool.cs", &tool("More")),
    ]);
    assert_taken_by_last(&[
        ("A.cs", &user("«using Lib;|»", "«|using Lib;»")),
        ("Lib/Tool.cs", &tool("Lib")),
        ("App/Lib/Tool.cs", &tool("App.Lib")),
    ]);
}

#[test]
fn an_extension_that_changes_packages_may_lose_a_call_or_take_one() {
    for packages in ["«app|more»", "«more|app»"] {
        let sums = format!(
            "namespace {packages}; static class Sums {{ public static int Sum(this List<int> all) => 1; }}"
        );
        let user = "namespace app; class A { int F(List<int> all) => all.Sum(); }";
        assert_taken_by_last(&[("app/Sums.cs", &sums), ("app/A.cs", user)]);
        let firsts = format!("package {packages}\nfun List<Int>.first() = 1");
        let user = "package app\nfun f(all: List<Int>) = all.first()";
        assert_taken_by_last(&[("app/Firsts.kt", &firsts), ("app/A.kt", user)]);
    }
}

#[test]
fn an_extension_that_changes_packages_may_be_followed_by_an_import() {
    let csharp = report_on(&[
        (
            "app/Sums.cs",
            "namespace «app|more»; static class Sums { public static int Sum(this List<int> all) => 1; }",
        ),
        (
            "app/A.cs",
            "«|using more;»\nnamespace app; class A { int F(List<int> all) => all.Sum(); }",
        ),
    ]);
    let kotlin = report_on(&[
        ("app/Firsts.kt", "package «app|more»\nfun List<Int>.first() = 1"),
        ("app/A.kt", "package app\n«|import more.first»\nfun f(all: List<Int>) = all.first()"),
    ]);
    assert!(!csharp.diff.has_edits() && !kotlin.diff.has_edits());
}

#[test]
fn the_name_that_a_class_gives_up_may_mean_another() {
    let renamed = "package app; public class «Process|Job» { int size = next(); }";
    for member in ["Object f() { return new Process(); }", "Process running;"] {
        let user = format!("package app; class A {{ {member} }}");
        assert_taken_by_last(&[("app/Process.java", renamed), ("app/A.java", &user)]);
    }
    let user = "package app\nfun f() = Pair(1, 2)";
    for declared in ["package «app|more»\nclass", "package app\n«|private »class"] {
        let declared = format!("{declared} Pair(val one: Int, val two: Int)");
        assert_taken_by_last(&[("app/Pair.kt", &declared), ("app/A.kt", user)]);
    }
}

#[test]
fn a_nested_class_that_is_no_longer_private_may_hide_another() {
    assert_taken_by_last(&[
        (
            "Base.java",
            "class Base { «private|protected» static class Item { int size = next(); } }",
        ),
        ("Item.java", "class Item { }"),
        ("A.java", "class A extends Base { Object f() { return new Item(); } }"),
    ]);
}

#[test]
fn a_method_that_is_no_longer_an_extension_may_lose_a_call() {
    let sums = "static class Sums { public static int Sum(«this |»List<int> all) => 1; }";
    let report =
        report_on(&[("Sums.cs", sums), ("A.cs", "class A { int F(List<int> all) => all.Sum(); }")]);
    assert!(report.diff.has_edits());
}
