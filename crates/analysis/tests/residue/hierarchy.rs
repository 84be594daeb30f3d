//! Members that move between classes, and mean something else there.

use unfactor_analysis::{Change, Verdict};

use crate::{assert_folded, assert_shown, borrowed, folds_wholly, report, warned};

#[test]
fn state_keeps_its_number_of_copies() {
    assert_shown(&[
        (
            "A.java",
            "class A { «|static int count; »} class B extends A { «static int count; |»int f() { return count++; } } class C extends A { «static int count; |»int g() { return count++; } }",
        ),
        (
            "A.java",
            "class A { «static int count; |»} class B extends A { «|static int count; »int f() { return count++; } } class C extends A { «|static int count; »int g() { return count++; } }",
        ),
    ]);
    assert_folded(&[(
        "A.java",
        "class A { «|int count; »} class B extends A { «int count; |»int f() { return count++; } } class C extends A { «int count; |»int g() { return count++; } }",
    )]);
}

#[test]
fn an_override_reaches_the_same_classes() {
    assert_shown(&[
        (
            "A.java",
            "class A { void f() { Log.one(); } } class B extends A { «|void f() { Log.two(); Log.end(); }» } class C extends B { «void f() { Log.two(); Log.end(); }|» } class D extends B { }",
        ),
        (
            "A.java",
            "class A { «private |»void f() { Log.one(); } void g() { f(); } } class B extends A { void f() { Log.two(); } }",
        ),
    ]);
    assert_folded(&[(
        "A.java",
        "class A { void f() { Log.one(); } } abstract class B extends A { «|void f() { Log.two(); Log.end(); }» } class C extends B { «void f() { Log.two(); Log.end(); }|» }",
    )]);
}

#[test]
fn super_names_one_body() {
    assert_shown(&[(
        "A.java",
        "class A { void f() { Log.one(); } } class B extends A { «|void f() { Log.two(); Log.end(); }» } class C extends B { «void f() { Log.two(); Log.end(); }|» void g() { super.f(); } }",
    )]);
    assert_folded(&[(
        "A.java",
        "class A { void «f|go»() { Log.one(); } } class B extends A { void «f|go»() { super.«f|go»(); Log.two(); } }",
    )]);
}

#[test]
fn initialisers_keep_their_order_across_classes() {
    assert_shown(&[(
        "A.java",
        "abstract class A { «|int b = Log.two();» } class B extends A { int a = Log.one(); «int b = Log.two();|» }",
    )]);
    assert_folded(&[(
        "A.java",
        "abstract class A { «|int a = Log.one();» } class B extends A { «int a = Log.one();|» int b = Log.two(); }",
    )]);
}

#[test]
fn a_moved_class_may_meet_a_namesake_of_its_old_neighbour() {
    for (import, is_same) in [("import a.Item;", true), ("", false)] {
        let item = |package: &str| {
            (format!("{package}/Item.java"), format!("package {package};\nclass Item {{}}\n"))
        };
        let shop = |package: &str, import: &str| {
            let class = "class Shop {\nObject stock() { return new Item(); }\n}\n";
            (format!("{package}/Shop.java"), format!("package {package};\n{import}\n{class}"))
        };
        let files = [shop("a", ""), shop("b", import)].map(|shop| [shop, item("a"), item("b")]);
        let [before, after] =
            files.each_ref().map(|files| files.each_ref().map(|(path, text)| (&**path, &**text)));
        let report = report(&Change::from_files(&before, &after));
        assert_eq!(report.diff.has_edits(), !is_same, "{import}");
        let is_proved = report.refactorings[0].verdict == Some(Verdict::Preserving);
        assert_eq!(is_proved, is_same, "{import}");
    }
}

#[test]
fn a_neighbour_need_not_have_a_file_of_its_name() {
    for (extension, head, neighbour, user) in [
        ("kt", "package @\n", "fun help() { Log.put(\"@\") }", "fun f() { help() }"),
        ("kt", "package @\n", "object Tool { val n = \"@\" }", "class A { fun f() = Tool.n }"),
        (
            "cs",
            "namespace @;\n",
            "class Tool { public static void Run() { Log.Put(\"@\"); } }",
            "class A { void F() => Tool.Run(); }",
        ),
        (
            "cs",
            "namespace @;\n",
            "static class Of@ { public static void Go(this string s) { Log.Put(\"@\"); } }",
            "class A { void F(string s) { s.Go(); } }",
        ),
    ] {
        let file = |package: &str, stem: &str, code: &str| {
            (
                format!("{package}/{stem}.{extension}"),
                format!("{head}{code}\n").replace('@', package),
            )
        };
        let verdict = |user: &str| {
            let files = ["a", "b"].map(|package| {
                [file(package, "A", user), file("a", "Kit", neighbour), file("b", "Kit", neighbour)]
            });
            let [before, after] = files
                .each_ref()
                .map(|files| files.each_ref().map(|(path, text)| (&**path, &**text)));
            report(&Change::from_files(&before, &after)).refactorings[0].verdict
        };
        assert_eq!(verdict(user), Some(Verdict::Changed), "{user}");
        let loner = user.replace("help", "run").replace("Tool", "Log").replace("Go", "Trim");
        assert_eq!(verdict(&loner), Some(Verdict::Preserving), "{loner}");
    }
}

#[test]
fn a_method_of_a_package_is_overridden_only_in_that_package() {
    let rules = |visibility: &str, homes: [&str; 2]| {
        let base =
            format!("package a;\npublic class Base {{ {visibility} void hook() {{ Log.a(); }} }}");
        let sub = homes.map(|home| {
            let code =
                format!("class Sub extends a.Base {{ {visibility} void hook() {{ Log.b(); }} }}");
            (format!("{home}/Sub.java"), format!("package {home};\n{code}"))
        });
        let [before, after] = sub.each_ref().map(|it| [("a/Base.java", &*base), (&*it.0, &*it.1)]);
        crate::warnings(&Change::from_files(&before, &after))
    };
    assert_eq!(rules("", ["a", "b"]), ["override-change"]);
    assert_eq!(rules("", ["b", "a"]), ["override-change"]);
    assert!(rules("", ["b", "c"]).is_empty());
    assert!(rules("protected", ["a", "b"]).is_empty());
}

#[test]
fn a_member_that_hides_does_not_override() {
    assert_folded(&[(
        "A.cs",
        "class B { public virtual void Go() { Log.B(); } public virtual int N => 1; }\nclass A : B { public «|new »void Go() { Log.A(); } }",
    )]);
    assert_shown(&[
        (
            "A.cs",
            "class B { public virtual void Go() { Log.B(); } public virtual int N => 1; }\nclass A : B { public «override|new» void Go() { Log.A(); } }",
        ),
        (
            "A.cs",
            "class B { public virtual void Go() { Log.B(); } public virtual int N => 1; }\nclass A : B { public «override|virtual» void Go() { Log.A(); } }",
        ),
        (
            "A.cs",
            "class B { public virtual void Go() { Log.B(); } public virtual int N => 1; }\nclass A : B { public «override|new» int N => 2; }",
        ),
        (
            "A.cs",
            "class B { public virtual void Go() { Log.B(); } public virtual int N => 1; }\nclass M : B { public «override|new virtual» void Go() { Log.B(); } }\nclass A : M { public override void Go() { Log.A(); } }",
        ),
    ]);
}

#[test]
fn only_a_public_method_implements_an_interface() {
    assert_shown(&[
        (
            "A.cs",
            "interface I { void Go() { Log.I(); } }\nclass A : I { «public|private» void Go() { Log.A(); } }",
        ),
        (
            "A.cs",
            "interface I { void Go(); }\nclass B { public void Go() { Log.B(); } }\nclass A : B, I { «public|internal» new void Go() { Log.A(); } }",
        ),
    ]);
}

#[test]
fn a_type_parameter_may_capture_a_class() {
    assert_folded(&[(
        "A.cs",
        "class Item { }\nclass A<«T|TValue»> {\nobject F() { return typeof(Item); }\n}",
    )]);
    assert_shown(&[(
        "A.cs",
        "class Item { }\nclass A<«T|Item»> {\nobject F() { return typeof(Item); }\n}",
    )]);
}

#[test]
fn a_stored_property_that_hides_has_a_value_of_its_own() {
    assert_shown(&[
        (
            "A.cs",
            "class B { public virtual int N { get; set; } public virtual event Action E; }\nclass A : B { public «override|new» int N { get; set; } }",
        ),
        (
            "A.cs",
            "class B { public virtual int N { get; set; } public virtual event Action E; }\nclass A : B { public «new|override» int N { get; set; } }",
        ),
        (
            "A.cs",
            "class B { public virtual int N { get; set; } public virtual event Action E; }\nclass A : B { public «override|new» event Action E; }",
        ),
    ]);
}

#[test]
fn a_generic_method_is_not_hidden_by_a_plain_one() {
    assert_folded(&[(
        "A.cs",
        "class B { public virtual void «Go|Run»<T>() { Log.B(); } }\nclass M : B { public void Go() { Log.M(); } }\nclass A : M { public override void «Go|Run»<T>() { Log.A(); } }",
    )]);
}

#[test]
fn a_method_does_not_override_one_that_takes_an_array_of_anything() {
    assert_folded(&[(
        "A.java",
        "class B { <T> int of(T[] all) { return Log.all(); } «int of(Adder one) { return Log.one(); }|» }
         class A extends B { «|int of(Adder one) { return Log.one(); }» }",
    )]);
}

#[test]
fn what_runs_unasked_runs_for_other_classes_once_it_moves() {
    assert_folded(&[
        (
            "A.java",
            "abstract class B extends Thread {\n«|@Override public void run() { Log.a(); Log.b(); }»\n}\nclass A extends B {\n«@Override public void run() { Log.a(); Log.b(); }|»\n}\n",
        ),
        (
            "A.java",
            "abstract class B extends Thread {\n«|@Override public void run() { Log.a(); Log.b(); }»\n}\nclass A extends B {\n«@Override public void run() { Log.a(); Log.b(); }|»\n}\nclass C extends B { @Override public void run() { Log.c(); } }",
        ),
        (
            "A.java",
            "abstract class B extends Thread {\n«|void help() { Log.a(); Log.b(); }»\n}\nclass A extends B {\n«void help() { Log.a(); Log.b(); }|»\n}\nclass C extends B { }",
        ),
        (
            "A.java",
            "@MappedSuperclass abstract class B {\n«|String name;»\n}\n@Entity class A extends B {\n«String name;|»\n}",
        ),
    ]);
    assert_shown(&[
        (
            "A.java",
            "abstract class B extends Thread {\n«|@Override public void run() { Log.a(); Log.b(); }»\n}\nclass A extends B {\n«@Override public void run() { Log.a(); Log.b(); }|»\n}\nclass C extends B { }",
        ),
        (
            "A.java",
            "abstract class B extends Thread {\n«|@Before public void up() { Log.a(); Log.b(); }»\n}\nclass A extends B {\n«@Before public void up() { Log.a(); Log.b(); }|»\n}\nclass C extends B { }",
        ),
        (
            "A.java",
            "class B extends Thread {\n«|@Override public void run() { Log.a(); Log.b(); }»\n}\nclass A extends B {\n«@Override public void run() { Log.a(); Log.b(); }|»\n}\n",
        ),
        (
            "A.java",
            "class A extends Thread { C c;\n«@Override public void run() { Log.a(); Log.b(); }|»\n}\nclass C extends Thread { int n;\n«|@Override public void run() { Log.a(); Log.b(); }»\n}",
        ),
        (
            "A.java",
            "class A { C c;\n«@Before public void up() { Log.a(); Log.b(); }|»\n}\nclass C { int n;\n«|@Before public void up() { Log.a(); Log.b(); }»\n}",
        ),
        (
            "A.java",
            "@Entity class A { C c;\n«String name;|»\n}\n@Entity class C { int n;\n«|String name;»\n}",
        ),
        (
            "A.java",
            "«|abstract class B { String name; }»\n@Entity class A «|extends B »{\n«String name;|»\n}",
        ),
    ]);
}

#[test]
fn an_initialiser_that_acts_runs_for_the_same_objects() {
    let pulled_up = |value: &str| {
        format!(
            "class A {{ «|Object a = {value};» }} class B extends A {{ «Object a = {value};|» }}"
        )
    };
    assert_shown(&[("A.java", &pulled_up("Log.one()"))]);
    assert_folded(&[("A.java", &pulled_up("new int[2]"))]);
}

#[test]
fn an_initialiser_does_not_pass_code_of_its_new_class_or_a_constructor() {
    let pushed_down = |above: &str, below: &str| {
        format!(
            "abstract class A {{ int n = 1; «int m = n;|» {above} int next() {{ return n++; }} }}
             class B extends A {{ {below} «|int m = n;» }}"
        )
    };
    assert_shown(&[
        ("A.java", &pushed_down("", "int k = next();")),
        ("A.java", &pushed_down("A() { n = 2; }", "")),
    ]);
    assert_folded(&[("A.java", &pushed_down("", "int k = 3; B() { n = 2; }"))]);
}

#[test]
fn a_read_that_came_too_early_and_no_longer_does_is_a_change() {
    assert_shown(&[(
        "A.cs",
        "class A { static string all = «|B.»one + 1; «static string one = \"1\";|» }
         class B { «|public static string one = \"1\";» }",
    )]);
}

#[test]
fn a_field_that_hides_another_captures_selections_too() {
    let text = "class A { int n = 1; } class B extends A { int «m|n» = 2; }
        class C { int f(B b) { return b.n + b.«m|n»; } }";
    assert_eq!(warned("A.java", text), ["name-capture"]);
}

#[test]
fn pulled_up_code_cannot_mean_a_field_that_stayed_below() {
    let pulled_up = |above: &str, below: &str| {
        let method = "int f() { Log.open(); return Log.add(this.n); }";
        let text = format!(
            "class A extends Foreign {{ {above} «|{method}» }} class B extends A {{ {below} «{method}|» }}"
        );
        ("A.java", text)
    };
    assert_shown(&borrowed(&[pulled_up("", "int n;")]));
    assert_folded(&borrowed(&[pulled_up("«|int n;»", "«int n;|»"), pulled_up("", "")]));
}

#[test]
fn a_field_is_not_filled_on_the_other_side_of_an_assignment_to_it() {
    let swapped = |assigned: &str| {
        let text = format!(
            "class A {{ int k; «int n = 1;|»\nint m = set();\n«|int n = 1;» int set() {{ {assigned} = 2; return 3; }} }}"
        );
        ("A.java", text)
    };
    assert_shown(&borrowed(&[swapped("n")]));
    assert_folded(&borrowed(&[swapped("k")]));
}

#[test]
fn an_initialiser_that_acts_moves_only_to_a_helper() {
    let moved = |holder: &str| {
        let field = "final Object log = Log.open(1);";
        let text = format!(
            "class A {{\n{holder}\n«{field}|»\n}}\nclass B {{\nint k(A a) {{ return 1; }}\n«|{field}»\n}}"
        );
        ("A.java", text)
    };
    assert_shown(&borrowed(&[moved("B b;")]));
    assert_folded(&borrowed(&[moved("final B b = new B();")]));
}

#[test]
fn a_field_of_a_collapsed_class_keeps_its_turn() {
    let collapsed = |fields: &str, heir: &str| {
        let text = format!(
            "class A {{ int m() {{ return 4; }} }} «class S extends A {{ int f = m(); }}|»
             class B extends «S|A» {{ {fields} }} class C extends B {{ int m() {{ return {heir}; }} }}"
        );
        ("A.java", text)
    };
    let late = |first: &str| format!("int g = {first}; «|int f = m();»");
    assert_shown(&borrowed(&[
        collapsed(&late("Log.b()"), "Log.a()"),
        collapsed(&late("5"), "g++"),
    ]));
    let in_turn = collapsed("«|int f = m();» int g = Log.b();", "Log.a()");
    assert_folded(&borrowed(&[in_turn, collapsed(&late("5"), "7")]));
}

#[test]
fn an_extracted_superclass_hands_on_the_type_arguments_that_its_child_gave() {
    let extracted = |used: &str, declared: &str| {
        let method = "int size() { return 3 + 4 * hashCode(); }";
        let parent = format!("«|class {declared} {{\n{method}\n}}»");
        let child = format!("class A extends «Token<List<String>>|{used}» {{\n«{method}|»\n}}");
        folds_wholly("A.java", &format!("{child}\n{parent}"))
    };
    assert!(extracted("Base", "Base extends Token<List<String>>"));
    assert!(extracted("Base<String>", "Base<T> extends Token<List<T>>"));
    assert!(extracted("Base<Long, List<String>>", "Base<K, T> extends Token<T>"));
    assert!(!extracted("Base", "Base extends Token<List<Long>>"));
    assert!(!extracted("Base<Long>", "Base<T> extends Token<List<T>>"));
    assert!(!extracted("Base<List<String>, Long>", "Base<K, T> extends Token<T>"));
}

#[test]
fn a_concrete_parent_settles_what_an_abstract_one_left_to_its_interface() {
    assert_shown(&[(
        "A.cs",
        "interface I { string Name() { return \"i\"; } } abstract class A : I { } «class Mid : A { private string tag = \"t\"; }|»
        class C : «Mid|A» { public virtual string Name() { return \"c\"; } «|private string tag = \"t\";» }",
    )]);
}
