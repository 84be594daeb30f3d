//! A field, result or parameter that gets the opposite name and meaning.

use crate::{assert_caught, assert_folded, assert_shown, report_on};

#[test]
fn a_flag_folds_if_every_use_turns_with_it() {
    assert_folded(&[
        (
            "A.java",
            "class A {
               private boolean «enabled = true|disabled»;
               void off() { «enabled = false|disabled = true»; }
               void set(boolean on) { «enabled = on|disabled = !on»; }
               boolean isOn() { return «enabled|!disabled»; }
               int f() { if («enabled|!disabled») return 1; return 2; } }",
        ),
        (
            "A.java",
            "class A { int n;
               private boolean «isEmpty|hasItems»() { return «n == 0|n != 0»; }
               int f() { if («isEmpty()|!hasItems()») return 1; return 2; }
               void g() { while («!isEmpty()|hasItems()») n--; } }",
        ),
        (
            "A.java",
            "class A {
               static boolean «accepts|rejects»(String s) {
                 for (char c : s.toCharArray()) { if (c < 32) return «false|true»; }
                 return «check(s)|!check(s)»; }
               void f(String s) { log(«accepts(s)|!rejects(s)», s); } }",
        ),
        (
            "A.kt",
            "class A {
               private fun say(text: String, «quiet: Boolean = false|loud: Boolean = true») {
                 if («!quiet|loud») println(text) }
               fun f() { say(\"a\") ; say(\"b\", «quiet = true|loud = false») }
               fun g(b: Boolean) = say(\"c\", «b|!b») }",
        ),
        (
            "A.kt",
            "class A(val n: Int) {
               val «isOpen|isShut»: Boolean get() = «n > 0|n <= 0»
               fun f() = if («isOpen|!isShut») 1 else 2 }",
        ),
        (
            "A.cs",
            "class A { int n;
               public bool «Visible|Hidden» { get; set; } = «true|false»;
               bool «IsFull|HasRoom» => «n == 9|n != 9»;
               int Width() => «Visible|!Hidden» ? n : 0;
               void F(A other) { if («IsFull|!HasRoom») other.«Visible|Hidden» = «false|true»; } }",
        ),
    ]);
}

#[test]
fn a_field_turns_together_with_its_accessors() {
    assert_folded(&[(
        "A.java",
        "class A {
           private boolean «visible = true|hidden = false»;
           boolean «isVisible|isHidden»() { return «visible|hidden»; }
           void «setVisible|setHidden»(boolean «visible|hidden») { this.«visible = visible|hidden = hidden»; }
           void toggle() { «setVisible(!isVisible())|setHidden(!isHidden())»; }
           void show() { «setVisible(true)|setHidden(false)»; paint(); } }",
    )]);
}

#[test]
fn a_use_that_does_not_turn_is_shown() {
    let with_use = |code: &str| {
        format!(
            "class A {{ int n;
               private boolean «enabled = true|disabled = false»;
               boolean «isEmpty|hasItems»() {{ return «n == 0|n != 0»; }}
               int f() {{ return «enabled && isEmpty()|!disabled && !hasItems()» ? 1 : 2; }}
               {code} }}"
        )
    };
    let uses = [
        "void g() { «enabled|disabled» = false; }",
        "void g(boolean b) { «enabled|disabled» &= b; }",
        "String g() { return \"\" + «enabled|disabled»; }",
        "Object g() { return of(this::«isEmpty|hasItems»); }",
        "boolean g() { return find().«isEmpty|hasItems»(); }",
        "class B extends A { boolean «isEmpty|hasItems»() { return true; } }",
    ];
    assert_folded(&[("A.java", &with_use(""))]);
    uses.iter().for_each(|code| assert_shown(&[("A.java", &with_use(code))]));
}

#[test]
fn a_value_that_no_use_spells_out_must_turn_too() {
    assert_shown(&[
        (
            "A.java",
            "class A { private boolean «enabled|disabled»;
               void on() { «enabled = true|disabled = false»; }
               int f() { return «enabled|!disabled» ? 1 : 2; } }",
        ),
        (
            "A.java",
            "class A { int n = f(); private boolean «enabled = true|disabled = false»;
               int f() { return «enabled|!disabled» ? 1 : 2; } }",
        ),
        (
            "A.kt",
            "class A { private fun say(«quiet|loud»: Boolean = false) { if («!quiet|loud») ring() }
               fun f() = say() }",
        ),
        (
            "A.java",
            "class A { private void say(boolean «quiet|loud») { if («!quiet|loud») ring(); }
               void f() { say(«true|false»); }
               void g(boolean b) { say(b); } }",
        ),
        (
            "A.cs",
            "class A { bool «on = true|off = false»;
               int F() => «on|!off» ? 1 : 2;
               void G() { Load(out «on|off»); } }",
        ),
        (
            "A.cs",
            "class A { public bool «On|Off» { get; set; } = «true|false»;
               int F() => «On|!Off» ? 1 : 2;
               static bool G(A a) => a is { «On|Off»: true }; }",
        ),
        (
            "A.cs",
            "class A { public bool «On|Off» { get; set; } = «true|false»;
               int F() => «On|!Off» ? 1 : 2;
               static A G() => new A { «On|Off» = true }; }",
        ),
    ]);
}

#[test]
fn a_field_that_every_constructor_fills_first_has_no_other_start() {
    let with = |members: &str| {
        let code = members.replace('~', "«enabled = on|disabled = !on»;");
        format!(
            "class A {{ private boolean «enabled|disabled»; {code}
               int f() {{ return «enabled|!disabled» ? 1 : 2; }} }}"
        )
    };
    for path in ["A.java", "A.cs"] {
        let spelt = |code: &str| match path {
            "A.cs" => with(code).replace("boolean", "bool"),
            _ => with(code),
        };
        for members in ["A(boolean on) { ~ }", "A(boolean on) { Log.open(); ~ f(); }"] {
            assert_folded(&[(path, &spelt(members))]);
        }
        for members in [
            "A(boolean on) { ~ } A() { }",
            "A(boolean on) { f(); ~ }",
            "A(boolean on) { Log.watch(this); ~ }",
            "A(boolean on) { if (Log.off()) return; ~ }",
            "A(boolean on) { if (Log.off()) { ~ } }",
        ] {
            assert_shown(&[(path, &spelt(members))]);
        }
    }
    assert_folded(&[("A.java", &with("A(boolean on) { ~ } A() { this(true); }"))]);
    assert_shown(&[("A.java", &with("int n = f(); A(boolean on) { ~ }"))]);
}

#[test]
fn a_parameter_whose_callers_cannot_tell_is_shown() {
    assert_shown(&[(
        "A.java",
        "public class A { public void say(boolean «quiet|loud») { if («!quiet|loud») ring(); }
           void f() { say(«true|false»); } }",
    )]);
}

#[test]
fn a_use_in_another_language_is_shown() {
    let java = "class A { int n;
        public boolean «getOpen|getShut»() { return «n > 0|n <= 0»; }
        int f() { return «getOpen()|!getShut()» ? 1 : 2; } }";
    let report =
        report_on(&[("A.java", java), ("B.kt", "fun g(a: A) = if (a.«open|shut») 1 else 2")]);
    assert!(report.diff.has_edits());
}

#[test]
fn the_one_use_that_was_forgotten_is_warned_of() {
    assert_caught(
        "wrong-negation",
        &[(
            "A.java",
            "class A { int n;
               private boolean «isEmpty|hasItems|hasItems»() { return «n == 0|n != 0|n != 0»; }
               int f() { return «isEmpty()|!hasItems()|!hasItems()» ? 1 : 2; }
               void g() { if («isEmpty()|!hasItems()|hasItems()») fill(); } }",
        )],
    );
}

#[test]
fn a_flag_that_unwritten_code_may_fill_is_shown() {
    let with_heads = |class: &str, field: &str| {
        format!(
            "{class} A {{ {field} «on = true|off = false»; int f() {{ return «on|!off» ? 1 : 2; }} }}"
        )
    };
    assert_folded(&[("A.java", &with_heads("class", "boolean"))]);
    assert_shown(&[
        ("A.java", &with_heads("@AllArgsConstructor class", "boolean")),
        ("A.java", &with_heads("class", "@Value(\"${lamp}\") boolean")),
        ("A.cs", &with_heads("struct", "bool")),
    ]);
}
