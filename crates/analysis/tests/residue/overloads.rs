//! A call means the overload or extension that the compiler takes.

use crate::{assert_folded, assert_quiet, assert_shown, borrowed, warned};

#[test]
fn the_narrower_overload_wins_although_it_has_a_default() {
    assert_shown(&[
        (
            "A.cs",
            "class B { public void M(Type a, int n = 0) { X.A(); } public void «M|Other»(object a) { X.B(); } } class A { void F(B b, Type t) { b.«M|Other»(t); } }",
        ),
        (
            "A.cs",
            "class B { public void M(string a, int n = 0) { X.A(); } public void «M|Other»(object a) { X.B(); } } class A { void F(B b, string t) { b.«M|Other»(t); } }",
        ),
        (
            "A.kt",
            "class B { fun m(a: String, n: Int = 0) { x() }\nfun «m|other»(a: Any) { y() } }\nclass A { fun f(b: B, t: String) { b.«m|other»(t) } }",
        ),
    ]);
}

#[test]
fn an_array_fills_a_variadic_parameter_as_it_is() {
    assert_shown(&[(
        "A.java",
        "class B { void m(Object... a) { X.a(); } void «m|one»(Object a) { X.b(); } void f(Object[] all) { «m|one»(all); } }",
    )]);
}

#[test]
fn an_argument_has_the_type_that_the_compiler_gives_it() {
    assert_shown(&[(
        "A.cs",
        "class A { void M(long a) { X.A(); } void «M|Big»(ulong a) { X.B(); } void F() { M(1UL); } }",
    )]);
    assert_folded(&[
        (
            "A.cs",
            "class B { void M(object a) { X.A(); } void «M|One»(long a) { X.B(); } void F(long? n) { M(n); } }",
        ),
        (
            "A.java",
            "class A { void m(int a) { X.a(); } void «m|boxed»(Integer a) { X.b(); } void f(boolean c, Integer v) { m(c ? v : 0); } }",
        ),
    ]);
}

#[test]
fn a_variable_is_lent_only_to_a_parameter_that_takes_one() {
    assert_shown(&[(
        "A.cs",
        "class B { public bool M(out int a) { a = X.A(); return true; } public bool «M|Is»(long a) { return X.B(a); } void F(int n) { M(n); M(out n); } }",
    )]);
}

#[test]
fn a_member_that_cannot_take_a_call_leaves_it_to_another() {
    assert_folded(&[
        (
            "A.cs",
            "interface I { void «Write|Put»(string s); } static class E { public static void Write(this I i, int n) { X.A(n); } } class A { void F(I i) { i.Write(1); i.«Write|Put»(\"a\"); } }",
        ),
        (
            "A.kt",
            "class A { fun <T> tag(type: Int, tag: T?) { x() }\nfun <T> tag(«tag|value»: T?) = tag(1, «tag|value») }",
        ),
        ("A.kt", "fun codes() = listOf(1)\nclass A { val «codes|all»: List<Int> = codes() }"),
    ]);
}

#[test]
fn a_call_on_an_unknown_type_need_not_be_of_the_extension_in_sight() {
    assert_shown(&[
        (
            "A.cs",
            "static class E { public static int Read(this Tape t) => 1; } class A { void F(Ext e) { var r = e.Reader; «var n = r.Read(); Use(n, n);|Use(r.Read(), r.Read());» } }",
        ),
        (
            "A.kt",
            "fun Tape.read() = 1\nclass A { fun f(e: Ext) { val r = e.reader\n«val n = r.read()\nuse(n, n)|use(r.read(), r.read())» } }",
        ),
    ]);
}

#[test]
fn an_overload_in_a_subclass_is_no_override() {
    assert_folded(&[
        (
            "A.java",
            "class B<T> { void eq(T t) { X.a(); } } class C<U> extends B<U> { } class A extends C<Big> { void «eq|parse»(String s) { eq(new Big(s)); } } class Big { Big(String s) {} }",
        ),
        (
            "A.cs",
            "class B { public virtual void «W|Put»(float v) { X.A(); } public virtual void W(float? v) { X.B(); } } class A : B { public override void W(float? v) { X.C(); } }",
        ),
    ]);
}

#[test]
fn a_migration_to_an_unrelated_type_means_to_reach_its_overload() {
    assert_quiet(&[(
        "A.cs",
        "class A { void Put(OldName n) { X.A(n); } void Put(NewName n) { X.B(n); } «OldName|NewName» Name() => X.N(); void F() { Put(Name()); } }",
    )]);
    let widened = "class A { void put(Dog d) { Log.a(d); } void put(Pet p) { Log.b(p); }
        void f() { «Dog|Pet» own = Log.dog(); put(own); } } class Pet { } class Dog extends Pet { }";
    assert_eq!(warned("A.java", widened), ["overload-switch"]);
}

#[test]
fn a_property_that_holds_no_function_leaves_a_call_to_an_extension() {
    assert_folded(&[(
        "A.cs",
        "class Map { public object Fill { get; set; } }
        static class E { «|public static int Fill(this Map map, int n) => Log.Put(map.Fill, n);» }
        class A { int F(Map map) => «Log.Put(map.Fill, 1)|map.Fill(1)»; }",
    )]);
}

#[test]
fn a_call_on_an_object_is_of_an_extension_rather_than_a_static_method_or_a_property() {
    assert_folded(&[
        (
            "A.cs",
            "class Style { public static Style With(int n) => Log.A(n); }
            static class E { public static Style «With|Weight»(this Style s, int n) => Log.B(s, n); }
            class A { Style F(Style s) => s.«With|Weight»(1); }",
        ),
        (
            "A.cs",
            "class Style : IEquatable<Style> { } class Text { public Style Stem { get; set; } }
            static class E { public static Text «Stem|Colour»(this Text t, int n) => Log.B(t, n); }
            class A { Text F(Text t) => t.«Stem|Colour»(1); }",
        ),
    ]);
}

#[test]
fn a_box_reaches_the_overload_that_any_object_does() {
    assert_quiet(&[(
        "A.java",
        "class A { «Integer|Item» one = Log.one(); void f(Set<Object> all) { all.remove(one); } }",
    )]);
}

#[test]
fn overloads_that_both_got_other_parameters_share_out_their_calls_on_purpose() {
    let text = "class A { void key(Column«...|[]» all) { Log.open(); Log.all(all); }
        void key(«List<Column> first|Column first») { Log.check(); Log.one(first); }
        void f(Column id) { key(id); } } class Column { }";
    assert_eq!(warned("A.java", text), [""; 0]);
}

#[test]
fn a_function_in_a_variable_takes_no_call_with_other_arguments() {
    assert_folded(&[(
        "A.kt",
        "fun recover(a: Int, b: (Int) -> Int) = b(a)\nfun f(«recover|mend»: (Int) -> Int) = recover(1, «recover|mend»)",
    )]);
}

#[test]
fn a_class_may_implement_one_interface_for_two_types() {
    assert_shown(&[(
        "A.cs",
        "interface I<T> { void Put(T value) { Log.Any(); } }
        class A : I<int>, I<string> { public void Put(int n) { Log.A(n); } public void «Put|Add»(string s) { Log.B(s); } }",
    )]);
}

#[test]
fn a_parameter_of_a_foreign_class_is_called_if_no_function_has_its_name() {
    assert_shown(&[(
        "A.kt",
        "fun f(handler: Handler, other: Handler) { start(); «handler(1); end()|run(other)» }
        «|fun run(handler: Handler) { handler(1); end() }»",
    )]);
}

#[test]
fn an_objects_own_method_comes_before_a_narrower_one_of_its_companion() {
    assert_shown(&[(
        "A.kt",
        "class A { fun put(x: Any) = one()\nfun f() = «A.|»put(\"s\")
        companion object { fun put(x: String) = other() } }",
    )]);
}

#[test]
fn a_constructor_that_is_out_of_reach_takes_no_call_from_another() {
    assert_shown(&[(
        "A.cs",
        "class Box { private Box() { Log.A(); } public Box(int n = 0) { Log.B(n); } «|public static Box Empty() => new Box();» }
        class A { Box F() => «new Box()|Box.Empty()»; }",
    )]);
}

#[test]
fn a_method_that_stops_being_static_takes_calls_on_objects_from_its_overload() {
    assert_shown(&[(
        "A.cs",
        "class Box { public string Put(object o) => \"a\"; public «static |»string Put(string s) => \"b\"; }
        class A { string F(Box box) => box.Put(\"s\"); }",
    )]);
}

#[test]
fn an_overload_may_take_a_value_by_a_supertype_or_conversion_that_is_not_written() {
    let widened = |path, declared: &str, narrow: &str, given: &str| {
        let any = if path == "A.cs" { "object" } else { "Object" };
        let text = format!(
            "{declared} class A {{ void f({narrow} a) {{ X.one(); }} void f({any} a) {{ X.other(); }}
                void g({given} t) {{ «f(t);|{any} s = t; f(s);» }} }}"
        );
        (path, text)
    };
    let converted = "class M { public static implicit operator M(int n) => new M(); }";
    let converting = "class M { public static implicit operator string(M m) => \"\"; }";
    assert_shown(&borrowed(&[
        widened("A.java", "", "Serializable", "int[]"),
        widened("A.java", "record E() {}", "Record", "E"),
        widened("A.java", "@interface E {}", "Annotation", "E"),
        widened("A.cs", "", "Array", "int[]"),
        widened("A.cs", "", "IEnumerable<char>", "string"),
        widened("A.cs", "", "ReadOnlySpan<char>", "string"),
        widened("A.cs", "", "Nullable<int>", "int"),
        widened("A.cs", "struct E {}", "ValueType", "E"),
        widened("A.cs", "record E;", "IEquatable<E>", "E"),
        widened("A.cs", converted, "M", "int"),
        widened("A.cs", converting, "string", "M"),
    ]));
    assert_folded(&borrowed(&[
        widened("A.java", "class E {}", "Serializable", "E"),
        widened("A.cs", "", "IEnumerable<Uri>", "string"),
        widened("A.cs", "class M {}", "M", "int"),
    ]));
}

#[test]
fn a_call_goes_to_the_overload_that_its_compiler_chooses() {
    // The other overload may be renamed only if the call does not mean it.
    let cases = [
        ("A.java", "Object a", "Long a", "int v", "v"),
        ("A.java", "long a", "Long a", "Integer v", "v"),
        ("A.java", "Object a", "boolean a", "Boolean v", "v"),
        ("A.java", "Object... a", "String[] a", "int[] v", "v"),
        ("A.java", "Object a", "String[] a", "Object[] v", "v"),
        ("A.cs", "object a", "decimal a", "double v", "v"),
        ("A.cs", "long? a", "int a", "int? v", "v"),
    ];
    for (path, meant, other, variable, argument) in cases {
        let renaming = |first: &str, second: &str| {
            format!(
                "class A {{ void {first}({meant}) {{ X.one(); }} void {second}({other}) {{ X.other(); }}
                    void g({variable}) {{ f({argument}); }} }}"
            )
        };
        assert_folded(&[(path, &renaming("f", "«f|h»"))]);
        assert_shown(&[(path, &renaming("«f|h»", "f"))]);
    }
}

#[test]
fn an_overload_that_may_be_the_one_is_not_ruled_out() {
    let cases = [
        ("A.java", "int... a", "Object a", "int v", "null"),
        ("A.cs", "byte a", "long a", "int v", "Small"),
        ("A.cs", "object a", "IEnumerable<char> a", "IEnumerable<Uri> v", "v"),
        ("A.cs", "object a", "IList a", "IList<Uri> v", "v"),
        ("A.cs", "object a", "Mode a", "Mode? v", "v"),
    ];
    for (path, meant, other, variable, argument) in cases {
        let constant = if path == "A.cs" { "const int Small = 1;" } else { "" };
        let text = format!(
            "enum Mode {{ ON }} class A {{ {constant} void «f|h»({meant}) {{ X.one(); }} void f({other}) {{ X.other(); }}
                void g({variable}) {{ f({argument}); }} }}"
        );
        assert_shown(&[(path, &text)]);
    }
    for (meant, other, given, argument) in [
        ("a: Any", "a: MutableList<Int>", "List<Int>", "v"),
        ("a: Any", "a: Double", "Int", "1"),
        ("a: Any", "vararg a: Int", "IntArray", "v"),
        ("a: Any?", "a: Regex", "Regex?", "v"),
    ] {
        let text = format!(
            "fun «f|h»({meant}) = one()\nfun f({other}) = other()\nfun g(v: {given}) = f({argument})"
        );
        assert_shown(&[("A.kt", &text)]);
    }
}

#[test]
fn an_array_of_more_dimensions_hides_no_inherited_overload() {
    for (above, own, given) in [
        ("<T> void «f|h»(T a)", "void f(Object... a)", "String"),
        ("<T> void «f|h»(T a)", "<T> void f(T... a)", "String"),
        ("void «f|h»(int[] a)", "void f(int[][] a)", "int[]"),
    ] {
        let text = format!(
            "class Above {{ {above} {{ X.one(); }} }}
            class A extends Above {{ {own} {{ X.other(); }} void f(Object a, int... b) {{}} void g({given} v) {{ f(v); }} }}"
        );
        assert_shown(&[("A.java", &text)]);
    }
}

#[test]
fn an_overload_that_differs_in_a_detail_hides_no_inherited_one() {
    for (above, own, given) in [
        ("List<int> a", "List<string> a", "List<int>"),
        ("IEnumerable<char> a", "IEnumerable a", "string"),
        ("int? a", "int a", "int?"),
        ("params object[] a", "object[] a", "int"),
    ] {
        let text = format!(
            "class Above {{ public void F({above}) {{ X.One(); }} }}
            class A : Above {{ «|public void F({own}) {{ X.Other(); }}» void G({given} v) {{ «X.Other()|F(v)»; }} }}"
        );
        assert_shown(&[("A.cs", &text)]);
    }
    assert_shown(&[
        (
            "A.kt",
            "open class Above { fun f(a: String?) { one() } }
            class A : Above() { «|fun f(a: String) { other() }»
                fun g(v: String?) { «other()|f(v)» } }",
        ),
        (
            "A.java",
            "class Above { <T extends Number> void «f|h»(T a) { X.one(); } }
            class A extends Above { <T extends Runnable> void f(T a) { X.other(); } void f(Object a) {}
                void g(Integer v) { f(v); } }",
        ),
    ]);
}

#[test]
fn an_array_of_boxes_or_a_function_type_may_decide_a_call() {
    assert_shown(&[
        (
            "A.kt",
            "fun f(vararg a: Any) = one()\n«|fun f(a: Array<Int>) = other()»\nfun g(v: IntArray) = «other()|f(v)»",
        ),
        (
            "A.kt",
            "class Job : () -> Unit { override fun invoke() {} }
            fun «f|h»(a: Function<*>) = one()\nfun f(a: Any) = other()\nfun g(v: Job) = f(v)",
        ),
    ]);
}

#[test]
fn a_receiver_is_not_widened_or_wrapped_for_an_extension() {
    for (other, given) in [("long", "int"), ("int?", "int"), ("Cell?", "Cell")] {
        let extracting = |old: &str, new: &str| {
            format!(
                "struct Cell {{ }} class A {{ void G({given} v) {{ «X.One()|v.F()»; }} }}
                static class E {{ public static void F(this {old} a) {{ X.Other(); }}
                    «|public static void F(this {new} a) {{ X.One(); }}» }}"
            )
        };
        assert_folded(&[("A.cs", &extracting(other, "object"))]);
        assert_shown(&[("A.cs", &extracting("object", other))]);
    }
}

#[test]
fn an_extension_in_a_nearer_namespace_wins_however_wide_it_is() {
    let extracting = |far: &str, near: &str| {
        format!(
            "static class Far {{ {far} }}
            namespace Inner {{ static class Near {{ {near} }} class A {{ void G(string v) {{ «X.One()|v.F()»; }} }} }}"
        )
    };
    let old = |taken: &str| format!("public static void F(this {taken} a) {{ X.Other(); }}");
    let new = |taken: &str| format!("«|public static void F(this {taken} a) {{ X.One(); }}»");
    assert_folded(&[("A.cs", &extracting(&old("string"), &new("object")))]);
    assert_shown(&[("A.cs", &extracting(&new("string"), &old("object")))]);
}

#[test]
fn a_receiver_that_may_be_null_passes_over_an_extension_that_takes_none() {
    let extracting = |call: &str| {
        format!("class Box\nfun Any?.f() = one()\n«|fun Box.f() = other()»\nfun g(v: {call}")
    };
    assert_shown(&[("A.kt", &extracting("Box?) = «other()|v.f()»"))]);
    assert_folded(&[("A.kt", &extracting("Box) = «other()|v.f()»"))]);
}

#[test]
fn an_extension_of_a_type_in_parentheses_takes_that_type_alone() {
    assert_folded(&[(
        "A.kt",
        "fun Any.«f|h»() = one()
        class A { private fun (List<Int>).f() = other()
            fun g(v: Int) = v.«f|h»() }",
    )]);
}

#[test]
fn a_local_extension_takes_the_call_that_a_member_cannot() {
    assert_shown(&[(
        "A.kt",
        "class Box { private fun f() {} }\n«|fun Box.f() = other()»
        fun g(v: Box) { fun Box.f() = one()\n «other()|v.f()» }",
    )]);
}

#[test]
fn a_function_in_a_property_of_an_anonymous_object_hides_one_further_out() {
    assert_shown(&[(
        "A.kt",
        "fun «f|h»() = other()
        fun g() = object : Runnable { val f = { one() }\n override fun run() { «f|h»() } }",
    )]);
}
