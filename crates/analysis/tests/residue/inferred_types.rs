//! A type that is not written, but inferred or narrowed, can choose what runs.

use crate::{assert_folded, assert_shown, borrowed};

#[test]
fn an_argument_gives_its_static_type_to_a_method_that_can_ask_for_it() {
    let inlined = |held_as: &str, body: &str, arguments: &str| {
        let text = format!(
            "class Pet {{}} class Dog : Pet {{}} class A {{ void Send<T>(T it) {{ {body} }}
             void F(Dog dog) {{ «{held_as} pet = dog; |» Send{arguments}(«pet|dog»); }} }}"
        );
        ("A.cs", text)
    };
    let asks = "Log.A(typeof(T));";
    assert_shown(&borrowed(&[inlined("Pet", asks, "")]));
    let alike =
        [inlined("Dog", asks, ""), inlined("Pet", asks, "<Pet>"), inlined("Pet", "Log.A(it);", "")];
    assert_folded(&borrowed(&alike));
}

#[test]
fn a_reified_result_takes_its_type_from_its_place() {
    let inlined = |taken_as: &str| {
        let text = format!(
            "inline fun <reified T> get(): T = Log.find(T::class)\n fun g(it: {taken_as}) = Log.b(it)
             fun f() {{ «val s: String = get()\n|» g(«s|get()») }}"
        );
        ("A.kt", text)
    };
    assert_shown(&borrowed(&[inlined("Any")]));
    assert_folded(&borrowed(&[inlined("String")]));
}

#[test]
fn code_that_leaves_the_reach_of_a_type_test_may_call_something_else() {
    let kinds = "open class S\n class X : S() { fun own() = 3 }\n fun S.own() = 4
        fun S.n() = 1\n fun X.n() = 2\n fun S.only() = 5\n fun v(s: S) = 1\n fun v(x: X) = 2\n";
    let extracted = |call: &str| {
        let text = format!(
            "{kinds} class A(val s: S) {{ fun f() {{ if (s is X) {{ «Log.a({call}); Log.b(1)|p()» }} }}
             «|fun p() {{ Log.a({call}); Log.b(1) }}» }}"
        );
        ("A.kt", text)
    };
    assert_shown(&borrowed(&["s.n()", "s.own()", "v(s)"].map(extracted)));
    assert_folded(&borrowed(&[extracted("s.only()")]));
}

#[test]
fn a_kotlin_lambda_that_ends_in_a_declaration_gives_nothing() {
    assert_shown(&[("A.kt", "fun f(xs: List<Int>) = xs.map { «|val v = »Log.a(it) }")]);
    assert_folded(&[("A.kt", "fun f(xs: List<Int>) = xs.map { «|val v = »Log.a(it)«|; v» }")]);
}

#[test]
fn a_mapping_needs_the_value_that_an_extracted_function_drops() {
    let extracted = |call: &str| {
        let text = format!(
            "fun f(xs: List<Int>) = xs.{call} {{ «Log.b(it); Log.a(it)|p(it)» }}
             «|fun p(n: Int) {{ Log.b(n); Log.a(n) }}»"
        );
        ("A.kt", text)
    };
    assert_shown(&borrowed(&[extracted("map")]));
    assert_folded(&borrowed(&[extracted("forEach")]));
}

#[test]
fn a_lambda_has_the_receiver_that_its_parameter_declares() {
    let extracted = |(code, receiver): (&str, &str)| {
        let text = format!(
            "class Tag {{ fun add(n: Int) = Log.d(n) }}\n fun html(fill: Tag.() -> Unit) = Tag().fill()
             class A {{ fun add(n: Int) = Log.c(n)\n fun f() {{ html {{ «{code}; Log.b(1)|p()» }} }}
             «|fun {receiver}p() {{ {code}; Log.b(1) }}» }}"
        );
        ("A.kt", text)
    };
    let codes = ["add(1)", "Log.a(this)", "Log.a(toString())"];
    assert_shown(&borrowed(&codes.map(|code| extracted((code, "")))));
    assert_folded(&borrowed(&codes.map(|code| extracted((code, "Tag.")))));
}

#[test]
fn an_expression_tree_does_not_see_into_an_extracted_method() {
    let extracted = |taken_as: &str| {
        let text = format!(
            "class A {{ void Rule({taken_as} e) {{ Log.A(e); }} void F() {{ Rule(x => «x.Name.First|P(x)»); }}
             «|string P(X x) {{ return x.Name.First; }}» }}"
        );
        ("A.cs", text)
    };
    assert_shown(&borrowed(&[extracted("Expression<Func<X, string>>")]));
    assert_folded(&borrowed(&[extracted("Func<X, string>")]));
}

#[test]
fn a_struct_of_the_library_is_changed_as_a_copy() {
    let extracted = |made: &str| {
        let text = format!(
            "class A {{ void F() {{ var h = new {made}(); «h.Add(1); h.Add(Log.B(1));|P(h);» Log.A(h); }}
             «|void P({made} h) {{ h.Add(1); h.Add(Log.B(1)); }}» }}"
        );
        ("A.cs", text)
    };
    assert_shown(&borrowed(&[extracted("HashCode")]));
    assert_folded(&borrowed(&[extracted("Basket")]));
}

#[test]
fn a_literal_may_take_a_narrower_overload_than_a_variable_that_holds_it() {
    let extracted = |first: &str| {
        let text = format!(
            "class A {{ void G({first} x) {{ Log.A(1); }} void G(byte x) {{ Log.A(2); }}
             void F() {{ «|var k = 1; »G(«1|k»); }} }}"
        );
        ("A.cs", text)
    };
    assert_shown(&borrowed(&[extracted("long")]));
    assert_folded(&borrowed(&[extracted("int")]));
}

#[test]
fn a_value_without_a_type_of_its_own_may_choose_another_overload() {
    let inlined = |held: &str, value: &str, call: &str| {
        let text = format!(
            "class A {{ <T> T any() {{ return null; }} int count(Object... all) {{ return all.length; }}
             Object f() {{ «{held} it = {value}; |» return {call}(«it|{value}»); }} }}"
        );
        ("A.java", text)
    };
    assert_shown(&borrowed(&[
        inlined("Object", "null", "String.valueOf"),
        inlined("Object", "any()", "String.valueOf"),
        inlined("Object", "null", "Log.a"),
        inlined("Object", "null", "count"),
    ]));
    assert_folded(&borrowed(&[
        inlined("String", "null", "Log.a"),
        inlined("Object[]", "null", "count"),
    ]));
}

#[test]
fn a_bare_list_makes_what_its_place_asks_for() {
    let inlined = |taken_as: &str| {
        let text = format!(
            "class A {{ void G({taken_as} all) => Log.A(all);
             void F() {{ «HashSet<int> ones = [1, 1]; |» G(«ones|[1, 1]»); }} }}"
        );
        ("A.cs", text)
    };
    assert_shown(&borrowed(&[inlined("IEnumerable<int>")]));
    assert_folded(&borrowed(&[inlined("HashSet<int>")]));
}

#[test]
fn a_literal_fits_where_its_variable_does_not() {
    let csharp = |value: &str| {
        let text = format!(
            "enum E {{ X }} class A {{ int G(E e) => 1; int G(object o) => 2;
             int F() {{ «int n = {value}; |» return G(«n|{value}»); }} }}"
        );
        ("A.cs", text)
    };
    let kotlin = |other: &str| {
        let text = format!(
            "fun g(n: Long) = 1\n fun g(n: {other}) = 2\n fun f(): Int {{ «val n = 1; |» return g(«n|1») }}"
        );
        ("A.kt", text)
    };
    let java = |beside: &str| {
        let text = format!(
            "class A {{ String f(boolean b, {beside} c) {{ «int n = 0; |» return \"\" + (b ? c : «n|0»); }} }}"
        );
        ("A.java", text)
    };
    assert_shown(&borrowed(&[csharp("0"), kotlin("Any"), java("char")]));
    assert_folded(&borrowed(&[csharp("1"), kotlin("Int"), java("long")]));
}

#[test]
fn numbers_are_compared_as_objects_in_a_generic_function() {
    let java = |own: &str, taken_as: &str| {
        let text = format!(
            "class A {{ boolean f({own} a, {own} b) {{ return «a == b|same(a, b)»; }}
             «|private <T> boolean same({taken_as} a, {taken_as} b) {{ return a == b; }}» }}"
        );
        ("A.java", text)
    };
    let kotlin = |own: &str| {
        let text = format!(
            "fun f(a: {own}, b: {own}): Boolean {{ return «a == b|same(a, b)» }}
             «|private fun <T> same(a: T, b: T) = a == b»"
        );
        ("A.kt", text)
    };
    assert_shown(&borrowed(&[java("int", "T"), java("int", "Object"), kotlin("Double")]));
    assert_folded(&borrowed(&[java("Thread", "T"), java("int", "int"), kotlin("String")]));
}

#[test]
fn the_result_of_run_counts_where_it_is_used() {
    let extracted = |taker: &str| {
        let text = format!(
            "fun f() {{ {taker} run {{ «Log.a(); Log.b()|both()» }}\n Log.c(r) }}
             «|private fun both() {{ Log.a(); Log.b() }}»"
        );
        ("A.kt", text)
    };
    assert_shown(&borrowed(&[extracted("val r =")]));
    assert_folded(&borrowed(&[extracted("")]));
}
