//! Which body a call runs, for each class that it can be made on.

use crate::{assert_folded, assert_quiet, assert_shown, borrowed, report_on, warned};

/// `A` has `top`, and its heir at one remove has `below`.
fn with_far_heir(top: &str, below: &str) -> String {
    format!("class A {{ {top} }} class B extends A {{ }} class C extends B {{ {below} }}")
}

#[test]
fn a_method_that_starts_or_stops_being_virtual_has_no_override() {
    let made_static =
        "«int f()|static int f(A a)» { return Log.one(); } int g() { return f(«|this»); }";
    assert_shown(&[
        ("A.java", &with_far_heir(made_static, "int f() { return 2; }")),
        (
            "A.cs",
            "class A { public virtual int F() => 1; } class B : A { «public override int F() => Log.Two();|» }
             static class More { «|public static int F(this B b) => Log.Two();» }",
        ),
        (
            "A.kt",
            "open class A {\n«|open fun f() = Log.one()»\n}\nclass B : A() {\n«|override »fun f() = 2\n}\n«fun A.f() = Log.one()|»",
        ),
        (
            "A.kt",
            "open class A {\n«|open fun f() = Log.one()»\n}\nclass B : A() {\n«|override fun f() = Log.two()»\n}\n«fun A.f() = Log.one()\nfun B.f() = Log.two()|»",
        ),
    ]);
    assert_folded(&[("A.java", &with_far_heir(made_static, "int h() { return 2; }"))]);
}

#[test]
fn an_inlined_method_has_no_override() {
    let inlined = "int g() { «return f(); } int f() { |»Log.one(); return Log.two(); }";
    let overridden = with_far_heir(inlined, "int f() { return 2; }");
    assert_eq!(warned("A.java", &overridden), ["override-change"]);
    let getter = "int n; «int f() { return n; }|» int g() { return 1 + «f()|n»; }";
    assert_shown(&[
        ("A.java", &overridden),
        ("A.java", &with_far_heir(getter, "int f() { return 2; }")),
    ]);
    assert_folded(&[("A.java", &with_far_heir(inlined, "int h() { return 2; }"))]);
}

#[test]
fn an_extracted_method_overrides_nothing() {
    let extracted = |name: &str| {
        format!(
            "open class A {{\nopen fun f() = Log.one()\n}}\nclass B : A() {{\nfun k() = Log.two()\n«|{name}() = \"3\" + this.k()»\n}}\n\
             fun g() = \"1\" + «\"3\" + B().k()|B().{}()»",
            name.rsplit(' ').next().unwrap()
        )
    };
    assert_shown(&[("A.kt", &extracted("override fun f"))]);
    assert_folded(&[("A.kt", &extracted("fun h"))]);
}

#[test]
fn an_abstract_class_answers_for_its_heirs() {
    assert_shown(&[(
        "A.java",
        "class A { int f() { return 1; } } abstract class B extends A { int «f|g»() { return Log.two(); } }
         class C extends B { }",
    )]);
}

#[test]
fn a_superclass_comes_before_an_interface() {
    let pushed_down = |inherited: &str| {
        format!(
            "interface I {{ «default int f() {{ return Log.one(); }}|» }} class A {{ {inherited} }}
             class B extends A implements I {{ «|public int f() {{ return Log.one(); }}» }}"
        )
    };
    assert_shown(&[("A.java", &pushed_down("public int f() { return 2; }"))]);
    assert_folded(&[("A.java", &pushed_down(""))]);
}

#[test]
fn an_inherited_method_stands_in_for_a_default() {
    let extracted = "interface I { default int g() { «|return f(); } default int f() { »Log.one(); return Log.two(); } }
        class A { public int f() { return 2; } } class B extends A implements I { }";
    let inlined = "class A { int g() { «return f(); } public int f() { |»Log.one(); return Log.two(); } }
        class B extends A { } interface I { default int f() { return 2; } } class C extends B implements I { }";
    assert_shown(&[("A.java", extracted), ("A.java", inlined)]);
    let apart = [extracted, inlined].map(|text| ("A.java", text.replace(" implements I", "")));
    assert_folded(&borrowed(&apart));
}

#[test]
fn in_c_sharp_only_the_class_that_names_an_interface_implements_it() {
    assert_shown(&[
        (
            "A.cs",
            "interface I { int F() => 1; } class A { «public int F() => Log.Two();|» } class B : A, I { }
             static class More { «|public static int F(this A a) => Log.Two();» }",
        ),
        (
            "A.cs",
            "interface I { int F() => 1; } «class A : I { public int G() => Log.Two(); }|»
             class B : «A|I» { public int F() => 2; «|public int G() => Log.Two();» }",
        ),
    ]);
}

#[test]
fn an_anonymous_class_overrides_what_it_did() {
    let with = |above: &str, inside: &str| {
        format!(
            "class A {{ int {above}() {{ return Log.one(); }} }}
             class B {{ A make() {{ return new A() {{ int {inside}() {{ return Log.two(); }} }}; }} }}"
        )
    };
    assert_shown(&[("A.java", &with("f", "«g|f»")), ("A.java", &with("«f|g»", "f"))]);
    assert_eq!(warned("A.java", &with("«f|g»", "f")), ["override-change"]);
    assert_folded(&[("A.java", &with("«f|g»", "«f|g»"))]);
    let far =
        with("«f|g»", "f").replace("A make() { return new A()", "Object make() { return new C()");
    assert_shown(&[("A.java", &format!("{far} class C extends A {{ }}"))]);
}

#[test]
fn a_method_that_moves_leaves_its_override_in_an_anonymous_class_behind() {
    let with = |inside: &str| {
        format!(
            "class A {{ «int f() {{ return Log.one(); }}|» int g() {{ return 2; }} }}
             «|class U {{ static int f(A a) {{ return Log.one(); }} }}»
             class B {{ A make() {{ return new A() {{ int {inside}() {{ return Log.two(); }} }}; }}
               int run(A a) {{ return «a.f()|U.f(a)»; }} }}"
        )
    };
    assert_eq!(warned("A.java", &with("f")), ["override-change"]);
    assert_folded(&[("A.java", &with("g"))]);
}

#[test]
fn an_anonymous_heir_of_an_abstract_class_runs_what_is_pulled_up() {
    let with = |inside: &str| {
        format!(
            "class A {{ int f() {{ return Log.one(); }} }}
             abstract class B extends A {{ «|int f() {{ return Log.two(); }}» }}
             class C extends B {{ «int f() {{ return Log.two(); }}|» }}
             class D {{ A make() {{ return new B() {{ int {inside}() {{ return 3; }} }}; }} }}"
        )
    };
    assert_shown(&[("A.java", &with("g"))]);
    assert_folded(&[("A.java", &with("f"))]);
}

#[test]
fn an_anonymous_heir_gains_and_loses_what_runs_unasked() {
    for member in ["{ Log.a(); }", "int x = Log.a();", "@Override public void run() { Log.a(); }"] {
        let moved = format!(
            "abstract class B extends Thread {{\n«|{member}»\n}}\nclass C extends B {{\n«{member}|»\n}}\n"
        );
        assert_folded(&[("A.java", &moved)]);
        assert_shown(&[("A.java", &format!("{moved}class D {{ B b = new B() {{ }}; }}"))]);
    }
}

#[test]
fn a_default_that_is_pulled_up_replaces_a_higher_one_for_lambdas_too() {
    let with = |open: &str| {
        format!(
            "interface A {{ default int f() {{ return Log.one(); }} }}
             interface B extends A {{ {open} «|default int f() {{ return Log.two(); }}» }}
             abstract class C implements B {{ «public int f() {{ return Log.two(); }}|» }}
             class D extends C {{ public void go() {{ }} public void stop() {{ }} }}"
        )
    };
    assert_folded(&[("A.java", &with("void go(); void stop();"))]);
    assert_shown(&[("A.java", &with("void go();"))]);
    assert!(warned("A.java", &with("void go();")).is_empty());
}

#[test]
fn the_component_of_a_record_overrides_a_default() {
    let changes = [
        "interface I { «default int count() { return Log.one(); }|» }
         «|class U { static int count(I i) { return Log.one(); } }»
         class E { int f(I i) { return «i.count()|U.count(i)»; } }",
        "interface I { default int f() { return 2 * «Log.one(3)|count()»; }
         «|default int count() { return Log.one(3); }» }",
    ];
    for change in changes {
        let with = |name: &str| format!("{change}\nrecord R(int {name}) implements I {{ }}");
        assert_shown(&[("A.java", &with("count"))]);
        assert_folded(&[("A.java", &with("size"))]);
    }
    let renamed = |above: &str| {
        format!(
            "interface I {{ default int {above}() {{ return 0; }} }}
             record R(int «count|size») implements I {{ }}"
        )
    };
    assert_shown(&[("A.java", &renamed("count")), ("A.java", &renamed("size"))]);
    assert_folded(&[("A.java", &renamed("weight"))]);
}

#[test]
fn in_c_sharp_the_nearest_overload_that_fits_wins() {
    let text = "class A { «|public int F(string s) { return Log.One(); }» }
        class B : A { public int F(object o) { return Log.Two(); } «public int F(string s) { return Log.One(); }|» }
        class C { int G(B b) { return b.F(\"s\"); } }";
    assert_shown(&[("A.cs", text)]);
    assert_folded(&[(
        "A.java",
        &text.replace(" : ", " extends ").replace("string", "String").replace("object", "Object"),
    )]);
}

#[test]
fn a_member_hides_and_overloads_only_where_it_is_seen_and_inherited() {
    assert_shown(&[
        (
            "A.cs",
            "class A { public int N = 1; } class B : A { «public|private» new int N = 2; }
             class C { int G(B b) { return b.N; } }",
        ),
        (
            "A.cs",
            "class A { public static int N = 1; } class B : A { static int N = 2; «|int G() { return Log.Add(C.N); }» }
             class C : B { «int G() { return Log.Add(C.N); }|» }",
        ),
        (
            "A.java",
            "interface I { default int f(Object o) { return 1; } «|static int f(String s) { return Log.two(); }» }
             class B implements I { «static int f(String s) { return Log.two(); }|» }
             class C { int g(B b) { return b.f(\"s\"); } }",
        ),
    ]);
    for [parent, heir] in [["p", "«p|q»"], ["«p|q»", "p"]] {
        let overloads = "public int f(Object o) { return 1; } int f(String s) { return 2; }";
        let report = report_on(&[
            ("A.java", &format!("package {parent}; public class A {{ {overloads} }}")),
            (
                "B.java",
                &format!(
                    "package {heir}; import p.*; import q.*; public class B extends A {{ int n; void h() {{ Log.one(); }} }}"
                ),
            ),
            ("C.java", "package p; import q.*; class C { int g(B b) { return b.f(\"s\"); } }"),
        ]);
        assert!(report.diff.has_edits(), "{parent} {heir}");
    }
}

#[test]
fn an_override_that_follows_to_another_method_is_no_slip() {
    assert_quiet(&[
        (
            "A.java",
            "class A { boolean g() { «return f(); } boolean f() { |»Log.one(); return Log.two(); } }
             class B extends A { @Override boolean «f|g»() { return Log.three(); } }",
        ),
        (
            "A.java",
            "class A { void f(int n) { f(); } void f() { Log.one(); } }
             class B extends A { void f(«int n|») { Log.two(); Log.three(); } }",
        ),
    ]);
}

#[test]
fn heirs_share_the_warning_of_the_class_that_lost_an_override() {
    let text = "class A { int f() { return 1; } } abstract class B extends A { int «f|g»() { return Log.two(); } }
        class C extends B { } class D extends B { }";
    let findings = report_on(&[("A.java", text)]).findings;
    let messages: Vec<_> = findings.iter().map(|it| it.message.as_str()).collect();
    assert_eq!(messages, ["a call of `f` no longer runs the body that was `B.f`"]);
}

#[test]
fn a_new_getter_that_overrides_a_body_is_shown() {
    let encapsulated = |inherited: &str| {
        let text = format!(
            "class A {{ int {inherited}() {{ return 1; }} }}
             class B extends A {{\n«public|private» int n;\n«|public int getN() {{ return n; }}»\n}}"
        );
        ("A.java", text)
    };
    assert_shown(&borrowed(&[encapsulated("getN")]));
    assert_folded(&borrowed(&[encapsulated("getM")]));
}

#[test]
fn a_virtual_member_fills_what_an_abstract_class_left_to_its_interface() {
    let renamed_below = |head: &str| {
        let text = format!(
            "interface I {{ public string G() => \"1\"; }} {head} A : I {{ }}
             class C : A {{ public virtual string «G|H»() => \"5\" + Log.One(); }}"
        );
        [("A.cs", text)]
    };
    assert_shown(&borrowed(&renamed_below("abstract class")));
    assert_folded(&borrowed(&renamed_below("class")));
}

#[test]
fn an_override_that_missed_a_rename_may_still_implement_an_interface() {
    let text = "interface Priced { int fee(); }
        class Ticket { public int «fee|bookingFee»() { return 1; } int total() { return «fee|bookingFee»() + 10; } }
        class Vip extends Ticket implements Priced { public int fee() { return 5; } }";
    let findings = report_on(&[("A.java", text)]).findings;
    let told: Vec<_> = findings.iter().map(|it| (it.rule.name, it.fix.is_some())).collect();
    assert_eq!(told, [("override-change", false)]);
}

#[test]
fn a_class_may_keep_its_old_method_beside_one_with_the_new_signature() {
    let with_member = |member: &str| {
        format!(
            "interface Maker {{ Item make(Object from, «Mode|boolean» deep); }}
             class Factory implements Maker {{ «|{member}»
             public Item make(Object from, Mode deep) {{ return new Item(from, deep); }} }}"
        )
    };
    let adapter =
        "public Item make(Object from, boolean deep) { return make(from, Mode.of(deep)); }";
    assert_quiet(&[("A.java", &with_member(adapter))]);
    assert_eq!(warned("A.java", &with_member("")), ["override-change"]);
}

#[test]
fn an_extracted_property_that_is_overridden_is_no_constant() {
    let with = |heir: &str| {
        format!(
            "open class B {{ «|open val max = 5»\n fun f() = «5|max» }}\n class C : B() {{ {heir} }}"
        )
    };
    assert_shown(&[("A.kt", &with("«|override» val max = 6"))]);
    assert_folded(&[("A.kt", &with(""))]);
}

#[test]
fn code_that_goes_to_an_interface_runs_on_the_delegate() {
    let extracted = |delegation: &str, declared: &str, used: &str| {
        format!(
            "interface I {{ fun a(): Int\n «|{declared} = a() * 3 + 1» }}
             class D(i: I) : I {delegation} {{ override fun a() = 5\n fun f() = «a() * 3 + 1|{used}» }}"
        )
    };
    for (declared, used) in [("fun p(): Int", "p()"), ("val p: Int get()", "p")] {
        assert_shown(&[("A.kt", &extracted("by i", declared, used))]);
        assert_folded(&[("A.kt", &extracted("", declared, used))]);
    }
}

#[test]
fn a_call_through_an_interface_runs_the_member_that_was_written_for_it() {
    let class_with = |members: &str| {
        format!(
            "interface I {{ int G(); }} class C : I {{ public int G() => 1; {members} }}
            class A {{ int F(C c) {{ «return c.G();|I i = c; return i.G();» }} }}"
        )
    };
    assert_shown(&[("A.cs", &class_with("int I.G() => 2;"))]);
    assert_folded(&[("A.cs", &class_with(""))]);
}

#[test]
fn a_component_or_an_accessor_overrides_by_its_name_too() {
    let default = "interface I { default int «size|count»() { return 1; } default int run() { return «size|count»(); } }";
    let property = "open class B { open val «size|count» get() = 1\nfun run() = «size|count» }";
    let is_shown = |files: [(&str, &str); 2]| report_on(&files).diff.has_edits();
    assert!(is_shown([("I.java", default), ("C.java", "record C(int size) implements I { }")]));
    assert!(is_shown([
        ("B.kt", property),
        ("C.java", "class C extends B { public int getSize() { return 4; } }")
    ]));
    assert!(!is_shown([("I.java", default), ("C.java", "record C(int size) { }")]));
}

#[test]
fn a_method_overrides_a_generic_one_only_with_the_type_that_its_class_gave() {
    let overrides = |head: &str, taken: &str| {
        let parent = "class B<E> { void «addOne|add»(E e) { log(e); } }";
        let child = format!("class S{head} {{ void add({taken} value) {{ put(value); }} }}");
        !warned("A.java", &format!("{parent}\n{child}")).is_empty()
    };
    assert!(!overrides("<E> extends B<E>", "double"));
    assert!(!overrides(" extends B<String>", "File"));
    assert!(overrides(" extends B<String>", "String"));
    assert!(overrides(" extends B<String>", "Object"));
    assert!(overrides(" extends B<int[]>", "int..."));
    assert!(overrides("<F extends File> extends B<F>", "File"));
}

#[test]
fn an_override_may_spell_its_types_by_an_alias_or_a_type_argument() {
    for (above, own, call) in [
        ("m(a: String)", "m(a: Text)", "m(\"s\")"),
        ("T.m()", "String.m()", "item.m()"),
        ("List<T>.m()", "List<Text>.m()", "items.m()"),
    ] {
        // The call reaches the override, so the body above may not take its place.
        let text = format!(
            "typealias Text = String
            open class Base<T>(val item: T, val items: List<T>) {{
                open fun {above} {{ one() }}
                fun f() {{ «{call}|one()» }}
            }}
            class Heir : Base<String>(\"s\", listOf()) {{ override fun {own} {{ other() }} }}"
        );
        assert_shown(&[("A.kt", &text)]);
    }
}

#[test]
fn a_getter_that_is_reached_through_super_still_reads_overrides() {
    let inlining = |receiver: &str| {
        format!(
            "open class A {{ open var g = 1\n «open val h: Int get() = g|» }}
            class B : A() {{ override var g = 2\n fun n() = «super.h|{receiver}.g» }}"
        )
    };
    assert_shown(&[("A.kt", &inlining("super"))]);
    assert_folded(&[("A.kt", &inlining("this"))]);
}
