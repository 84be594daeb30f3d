//! The front ends, through `read`.

mod mutants;
mod oracle;

use unfactor_ir::SourceFile;
use unfactor_lang::{MAX_NESTING, Mode, STACK_BYTES, read};

const SAMPLES: [(&str, &str); 3] = [
    ("Sample.java", include_str!("Sample.java")),
    ("Sample.kt", include_str!("Sample.kt")),
    ("Sample.cs", include_str!("Sample.cs")),
];

fn outline(path: &str, text: &str) -> SourceFile {
    read(path, text.into(), Mode::Outline).expect("the language is known")
}

fn body_hash(path: &str, text: &str) -> u64 {
    let file = outline(path, text);
    let bodies = file.all_classes().flat_map(|class| class.members()).filter_map(|m| m.body());
    bodies.last().expect("there is a body").content_hash()
}

#[test]
fn the_outline_parses_nothing_and_agrees_with_the_full_parse() {
    for (path, text) in SAMPLES {
        let file = outline(path, text);
        assert!(file.classes.iter().flat_map(|class| &class.chunks).all(|c| c.parsed().is_none()));
        assert_eq!(oracle::problems(&file), [""; 0], "{path}");
        assert_eq!(oracle::disagreement(path, text), None, "{path}");
    }
}

#[test]
fn no_token_is_lost() {
    for (path, text) in SAMPLES {
        let mut lost = oracle::lost_tokens(path, text);
        // The grammar lets an extension omit the dot after its receiver, which the compiler does not.
        lost.retain(|token| !(path.ends_with(".kt") && token.starts_with("line 28: `.`")));
        assert_eq!(lost, [""; 0], "{path}");
    }
}

#[test]
fn the_same_code_hashes_alike_in_every_language() {
    let java =
        body_hash("A.java", "class A { int f() { if (a.b(1) > 2) return -c; return d[0]; } }");
    assert_eq!(
        java,
        body_hash("A.kt", "fun f(): Int { if ((a.b(1)) > 2) { return -c }\n return d[0] }")
    );
    assert_eq!(
        java,
        body_hash("A.cs", "class A { int F() { if (a.b(1) > 2) return -c; return d[0]; } }")
    );
}

#[test]
fn every_branch_of_a_conditional_is_read() {
    let printed = oracle::print(&outline(SAMPLES[2].0, SAMPLES[2].1));
    let conditions: Vec<_> = printed.lines().filter(|line| line.starts_with("#if")).collect();
    assert_eq!(conditions, ["#if FAST", "#if !(FAST) && SLOW", "#if !(FAST) && !(SLOW)"]);
    assert!(printed.contains("`Trace`") && printed.contains("`Skip`"));
}

#[test]
fn a_syntax_error_costs_only_its_own_member() {
    let text =
        "class A {\n int a() { return 1; }\n int b() { return 1 +; }\n int c() { return 3; }\n}";
    for mode in [Mode::Outline, Mode::Full] {
        let file = read("A.java", text.into(), mode).unwrap();
        let names: Vec<_> =
            file.all_classes().flat_map(|c| c.members()).map(|m| m.name()).collect();
        assert_eq!(names, ["a", "b", "c"]);
        assert_eq!(oracle::problems(&file), ["syntax error at line 3"]);
    }
}

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_past_it() {
    let check = || {
        for (path, head, tail) in [
            ("A.java", "class A { int f() { return ", "; } }"),
            ("A.cs", "class A { int F() { return ", "; } }"),
            ("A.kt", "fun f() = ", "\n"),
        ] {
            let nested =
                |depth| format!("{head}{}1{}{tail}", "g(".repeat(depth), ")".repeat(depth));
            assert_eq!(oracle::problems(&outline(path, &nested(MAX_NESTING))), [""; 0], "{path}");
            assert_eq!(
                oracle::problems(&outline(path, &nested(4 * MAX_NESTING))).len(),
                1,
                "{path}"
            );
            let chain = format!("{head}1{}{tail}", " + 1".repeat(MAX_NESTING));
            assert_eq!(oracle::problems(&outline(path, &chain)), [""; 0], "{path}");
        }
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(check).unwrap().join().unwrap();
}

#[test]
fn mutants_are_never_misread_silently() {
    for (path, text) in SAMPLES {
        let file = outline(path, text);
        let mut mutator = mutants::Mutator::new(&file, 7).unwrap();
        for _ in 0..150 {
            let (mutant, at) = mutator.mutant();
            assert_eq!(mutants::fault(&file, &mutant), None, "edited at {at}:\n{mutant}");
        }
    }
}

/// Each was once a false syntax error, or was cut differently by the two modes.
#[test]
fn hard_kotlin_is_read_alike_and_without_problems() {
    for text in [
        "fun f() = when (s) {\n A -> x to \"a\"\n B -> x or \"b\"\n}\n",
        "class A {\n val pair = x to \"a\"\n}\n",
        "class A {\n val c = object : L by d() {\n override fun f() {}\n }\n\n companion object {}\n}\n",
        "object\nRegistry {\n val size = 1\n}\n",
        "internal\nclass A(val size: Int)\n",
        "fun <T> f(t: T) where T : A {\n g()\n where?.add(t)\n where = null\n}\n",
        "fun f() {\n val id = insert { } get (t.id)\n val old = a set b\n val x = a set (b)\n}\n",
        "class A {\n var a = 1 private set\n var b: Int get() = 1\n set(v) {}\n}\n",
        "fun f() = keys.map { key\n ->\n key.size\n}\n",
        "fun f() {\n when {\n a < b ->\n for (i in a..b)\n g(i)\n else -> h()\n }\n}\n",
        "class A\n// Made once.\nconstructor(val size: Int) {\n}\n",
        "class A(@all:Json(\"n\") val size: Int) {\n @all:Old var b = 1\n}\n",
        "fun f() = g()\n // a\0b\n .h()\n",
    ] {
        assert_eq!(oracle::problems(&outline("A.kt", text)), [""; 0], "{text}");
        assert_eq!(oracle::disagreement("A.kt", text), None, "{text}");
    }
}

#[test]
fn a_soft_keyword_is_read_as_any_other_name() {
    let csharp = (
        "A.cs",
        "class A { async Task F(bool ~) { @ } }",
        &["async", "and", "or"][..],
        &[
            "if (~) await G(~); else H(a, ~: !~);",
            "x = ~ ? $\"{~}\\a~\" : ~.B;",
            "G(~ => ~ is B, async () => ~, async c => ~ switch { _ => 1 });",
            "if (a is B ~ && ~.C is D.E or F) G(out var ~);",
            "x = a switch { B ~ => 1, C ~ when ~.D => 2 };",
        ][..],
    );
    let kotlin = (
        "A.kt",
        "fun f() {\n g()\n @\n}\n",
        &["get", "set", "catch", "finally", "import"][..],
        &[
            "g { a, ~ -> ~ }",
            "val ~ = g()\n h { ~ }",
            "~({ g() }, b)",
            "try { g() } catch (e: E) { return ~ } finally { h() }",
        ][..],
    );
    for (path, around, words, forms) in [csharp, kotlin] {
        for (word, form) in words.iter().flat_map(|word| forms.iter().map(move |it| (word, it))) {
            let print =
                |name| oracle::print(&outline(path, &around.replace('@', form).replace('~', name)));
            assert_eq!(print(word), print("plain").replace("plain", word), "{word} in {form}");
        }
    }
}

#[test]
fn a_kotlin_line_that_starts_with_a_reference_is_a_statement() {
    for code in ["g()~::h.invoke()", "when (k) {\n A -> a~::b.name -> b\n}"] {
        let [broken, ended] =
            ["\n", "; "].map(|gap| format!("fun f() {{\n {}\n}}\n", code.replace('~', gap)));
        assert_eq!(body_hash("A.kt", &broken), body_hash("A.kt", &ended), "{code}");
    }
}

#[test]
fn a_kotlin_supertype_may_have_annotations() {
    let text =
        "class A<T : @N B>(@P val a: @Q C) :\n @Old(\"x\")\n Base<T>(a), @U @V p.Face {\n}\n";
    let file = outline("A.kt", text);
    assert_eq!(oracle::problems(&file), [""; 0]);
    assert_eq!(oracle::disagreement("A.kt", text), None);
    assert_eq!(oracle::lost_tokens("A.kt", text), [""; 0]);
    let supertypes = file.all_classes().flat_map(|class| class.supertypes());
    assert_eq!(supertypes.map(|it| it.text()).collect::<Vec<_>>(), ["Base<T>", "p.Face"]);
}

#[test]
fn a_kotlin_statement_may_start_with_a_callee_in_parentheses() {
    for code in [
        "a { ~(b, it) }",
        "a {\n b = c(1)\n\n ~ {\n d()\n }\n}",
        "a {\n b = \"c\"\n\n ~ {\n d()\n }\n}",
    ] {
        let [enclosed, bare] = ["(run)", "run"]
            .map(|callee| format!("fun f() {{\n {}\n}}\n", code.replace('~', callee)));
        assert_eq!(oracle::problems(&outline("A.kt", &enclosed)), [""; 0], "{code}");
        assert_ne!(body_hash("A.kt", &enclosed), body_hash("A.kt", &bare), "{code}");
    }
}

#[test]
fn a_kotlin_receiver_may_stand_in_parentheses() {
    for member in ["fun ~.f() {}", "fun <T : List<T>> ~.f() {}", "val ~.f get() = 1"] {
        for place in ["@\n", "class A {\n@\n}\n"] {
            let text = place.replace('@', &member.replace('~', "(Word)"));
            let file = outline("A.kt", &text);
            assert_eq!(oracle::problems(&file), [""; 0], "{text}");
            assert_eq!(oracle::disagreement("A.kt", &text), None);
            let mut members = file.all_classes().flat_map(|class| class.members());
            assert_eq!(members.next().map(|it| it.name()), Some("f"), "{text}");
        }
    }
}

#[test]
fn a_kotlin_else_may_have_a_guard() {
    let hash = |arm: &str| {
        let text = format!(
            "fun f() = when (k) {{\n A -> if (a) b() else if (c) d()\n {arm} -> 1\n else -> 2\n}}\n"
        );
        assert_eq!(oracle::problems(&outline("A.kt", &text)), [""; 0], "{arm}");
        body_hash("A.kt", &text)
    };
    assert_eq!(hash("else if a.ready"), hash("else if (a.ready)"));
    assert_ne!(hash("else if a"), hash("a"));
}

#[test]
fn a_line_break_does_not_end_a_kotlin_statement_that_must_go_on() {
    for statement in ["for (i in all)~g(i)", "if (a) for (i in all)~g(i)", "throw~E()"] {
        let [broken, whole] = ["// why\n", " "]
            .map(|gap| format!("fun f() {{\n {}\n h()\n}}\n", statement.replace('~', gap)));
        assert_eq!(body_hash("A.kt", &broken), body_hash("A.kt", &whole), "{statement}");
    }
}

#[test]
fn a_kotlin_statement_may_start_with_a_name_in_parentheses() {
    let hash = |code: &str| body_hash("A.kt", &format!("fun f() {{\n val a = g(1)\n {code}\n}}"));
    assert_eq!(hash("(a).h(b)"), hash("a.h(b)"));
    assert_eq!(hash("(a)[1] = 2"), hash("a[1] = 2"));
}

#[test]
fn operators_group_as_the_language_has_it() {
    let hash = |path, value| body_hash(path, &format!("class A {{ void f() {{ g({value}); }} }}"));
    for (path, written, meant, unlike) in [
        ("A.java", "x * (a.size) - b", "x * a.size - b", "x * ((a.size) - b)"),
        ("A.java", "(int) - b", "(int) (-b)", "-b"),
        ("A.cs", "x * (a) - b", "x * a - b", "x * ((a) - b)"),
        ("A.cs", "(a.Items)[0]", "a.Items[0]", "(a.Items)([0])"),
        ("A.cs", "a is not B.C && b", "(a is not B.C) && b", "(a is not B).C && b"),
        (
            "A.cs",
            "a is B.C or B.D ? x : y",
            "(a is B.C or B.D) ? x : y",
            "(a is B.C or B).D ? x : y",
        ),
        ("A.cs", "x * (a[i]) - b", "x * a[i] - b", "x * ((a[i]) - b)"),
        ("A.cs", "(A[])[b]", "(A[])([b])", "[b]"),
        ("A.cs", "a is null && b is C or D.E", "(a is null) && (b is C or D.E)", "b is C or D.E"),
        ("A.cs", "a is not B", "!(a is B)", "a is B"),
        ("A.cs", "a is not B.C", "!(a is B.C)", "a is B.C"),
        ("A.cs", "a is not int", "!(a is int)", "a is int"),
        ("A.cs", "a is not B<C>", "!(a is B<C>)", "a is B<C>"),
        ("A.cs", "a is not 1", "!(a is 1)", "a is 1"),
        ("A.cs", "a is not 1 or 2", "(a is not 1 or 2)", "!(a is 1 or 2)"),
    ] {
        assert_eq!(hash(path, written), hash(path, meant), "{written}");
        assert_ne!(hash(path, written), hash(path, unlike), "{written}");
    }
}

#[test]
fn a_kotlin_object_with_several_supertypes_is_one_argument() {
    let object = "object : A(1), B<T>, C {\n override val size: Int\n get() = 1\n}";
    for call in ["g(~)", "g(1, ~, 2)", "g(listener = ~)"] {
        let [bare, enclosed] = [object.to_owned(), format!("({object})")]
            .map(|value| format!("fun f() {{\n {}\n}}\n", call.replace('~', &value)));
        assert_eq!(body_hash("A.kt", &bare), body_hash("A.kt", &enclosed), "{call}");
    }
}

#[test]
fn a_kotlin_return_keeps_an_object_or_function_as_its_value() {
    for value in ["object : S {}", "object : S {}.wrap()", "fun(a: Int) = a"] {
        for place in
            ["return", "return@f", "if (a) return", "val b = a ?: return", "when { a -> return"]
        {
            let end = if place.starts_with("when") { "\n}" } else { "" };
            let code = |value| {
                format!("fun f(): S {{\n g(\"return object\")\n {place} {value}{end}\n}}\n")
            };
            let text = code(value.to_owned());
            assert_eq!(oracle::split_statements(&outline("A.kt", &text)), [""; 0], "{text}");
            assert_eq!(
                body_hash("A.kt", &text),
                body_hash("A.kt", &code(format!("({value})"))),
                "{text}"
            );
        }
    }
}

#[test]
fn a_field_is_found_behind_an_annotation_in_its_type() {
    let file = outline("A.java", "class A { List<@Size(max = 3) String> names; }");
    assert_eq!(file.all_classes().flat_map(|class| class.members_named("names")).count(), 1);
}

#[test]
fn a_stray_semicolon_among_usings_is_no_statement() {
    assert_eq!(oracle::disagreement("A.cs", "using A;;\nusing B;\nclass C {}\n"), None);
}

#[test]
fn a_kotlin_word_before_a_comment_or_string_is_not_lost() {
    let text = "fun f() {\n g()\n where /* c */\n h()\n}\nval pair = x to \"a\"\n";
    assert_eq!(oracle::lost_tokens("A.kt", text), [""; 0]);
}

#[test]
fn a_class_that_is_searched_many_times_still_gives_every_member() {
    let method = |n| format!("int f{n}() {{ return f{}() + a$b; }}\n", n + 1);
    let file =
        outline("A.java", &format!("class A {{ {} }}", (0..200).map(method).collect::<String>()));
    let class = file.all_classes().next().unwrap();
    for n in 1..200 {
        let name = format!("f{n}");
        assert_eq!(class.members_named(&name).map(|m| m.name()).collect::<Vec<_>>(), [&name]);
        let mentions: Vec<_> = class.members_mentioning(&name).map(|m| m.name()).collect();
        assert_eq!(mentions, [&format!("f{}", n - 1), &name]);
    }
    assert_eq!(class.members_mentioning("a$b").count(), 200);
    assert_eq!(class.members_mentioning("a$c").count(), 0);
}

#[test]
fn only_an_extension_method_takes_its_receiver_as_a_parameter() {
    let file =
        outline("A.cs", "static class A { static void F(this B b) {} static void G(B b) {} }");
    let members = file.all_classes().flat_map(|class| class.members());
    assert_eq!(members.map(|m| m.takes_receiver_as_parameter()).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_gradle_script_may_import_after_its_plugins() {
    let text =
        "plugins {\n  id(\"a\")\n}\n\nimport b.C\nimport d.*\nimport e.F as G\n\nval h = C()\n";
    let file = outline("build.gradle.kts", text);
    assert_eq!(oracle::problems(&file), [""; 0]);
    let imports: Vec<_> = file.imports.iter().map(|import| import.path.as_str()).collect();
    assert_eq!(imports, ["b.C", "d", "e.F"]);
}

#[test]
fn a_csharp_type_is_the_same_as_its_keyword() {
    let hash = |of: &str| body_hash("A.cs", &format!("class A {{ void F() {{ {of} x = G(); }} }}"));
    for (class, keyword) in [
        ("String", "string"),
        ("global::System.Object", "object"),
        ("Dictionary<System.Int32, Boolean?[]>", "Dictionary<int, bool?[]>"),
        ("(Int64 Single, Single Double)", "(long Single, float Double)"),
    ] {
        assert_eq!(hash(class), hash(keyword), "{class}");
    }
    for (one, other) in [
        ("Object", "object"),
        ("Json.String", "string"),
        ("Int32", "long"),
        ("(int Single, int B)", "(int @float, int B)"),
    ] {
        assert_ne!(hash(one), hash(other), "{one}");
    }
}

#[test]
fn a_csharp_query_may_discard_and_a_pattern_may_be_an_array_of_tuples() {
    let hash = |code: &str| body_hash("A.cs", &format!("class A {{ object F() => {code}; }}"));
    assert_ne!(hash("from _ in xs select 1"), hash("from x in xs select 1"));
    assert_ne!(hash("o is not (string?, int)[] && b"), hash("o is not (string?, nint)[] && b"));
    assert_ne!(hash("o is (string, int)[] pairs"), hash("o is (string, Int)[] pairs"));
}

#[test]
fn a_kotlin_function_without_a_name_may_leave_out_its_types() {
    let hash = |list: &str| body_hash("A.kt", &format!("fun f() = fold(0, fun{list} = a - b)"));
    assert_eq!(hash("(a, b)"), hash("(\n  a, // the sum\n  b,\n)"));
    assert_ne!(hash("(a, b)"), hash("(b, a)"));
    assert_ne!(hash("(a, b)"), hash("()"));
}

#[test]
fn a_csharp_pointer_steps_before_it_is_followed() {
    let hash =
        |code: &str| body_hash("A.cs", &format!("class A {{ unsafe void F() {{ {code}; }} }}"));
    for (bare, grouped, other) in [
        ("*p++ = 1", "*(p++) = 1", "*(++p) = 1"),
        ("*--p |= 1", "*(--p) |= 1", "*(p--) |= 1"),
        ("c = *p++", "c = *(p++)", "c = (*p)++"),
        ("c = *s.p++", "c = *(s.p++)", "c = (*s.p)++"),
        ("c = *(int*)(void*)p + 1", "c = *((int*)(void*)p) + 1", "c = ~(int*)(void*)p + 1"),
        ("c = *(int*) (IntPtr)(p)", "c = *((int*)(IntPtr)p)", "c = *(int*)p"),
        ("c = a*b++", "c = a * b++", "c = a * b--"),
        ("c = a*--b.n", "c = a * --b.n", "c = a * (--b).n"),
    ] {
        assert_eq!(hash(bare), hash(grouped), "{bare}");
        assert_ne!(hash(bare), hash(other), "{bare}");
    }
}
