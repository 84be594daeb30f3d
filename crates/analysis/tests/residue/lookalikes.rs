//! Changes that look like a slip and are none, each beside the slip that it resembles.

use crate::{assert_caught, assert_folded, assert_quiet, assert_shown, report_on};

#[test]
fn floating_numbers_fold_in_any_spelling() {
    assert_folded(&[
        ("A.cs", "class A { float F(float x) => x * «1.0f|1F»; }"),
        ("A.java", "class A { double f(double x) { return x * «1e3|1000.0» + «.5|0.50d»; } }"),
    ]);
    assert_shown(&[
        ("A.cs", "class A { double F(float x) => x * «0.1f|0.1d»; }"),
        ("A.cs", "class A { decimal F(decimal x) => x * «1.0m|1m»; }"),
        ("A.java", "class A { double f(int x) { return x / «2|2.0»; } }"),
        ("A.java", "class A { int f() { return «0xF000001f|0xF000001e»; } }"),
    ]);
}

#[test]
fn an_array_behind_a_read_only_view_may_be_made_each_time() {
    assert_caught(
        "evaluation-count",
        &[(
            "A.cs",
            "class A { static «readonly byte[] Mask =|ReadOnlySpan<byte> Mask =>|byte[] Mask =>» new byte[] { 1, 2 }; int F(int i) => Mask[i]; }",
        )],
    );
}

#[test]
fn code_may_leave_a_resource_that_it_does_not_need() {
    let quiet = "class A { void F() { var data = new byte[9];
        «using (var zip = Open()) { int n = zip.Read(data); Log.Use(data, n); }|int n = Fill(data); Log.Use(data, n);» }
        «|int Fill(byte[] data) { using (var zip = Open()) { int n = zip.Read(data); return n; } }» }";
    assert_quiet(&[("A.cs", quiet)]);
    let lazy = quiet.replace("int ", "Rows ");
    let unnamed = quiet.replace("zip.Read", "Log.Read");
    for text in [lazy, unnamed] {
        assert_eq!(crate::warned("A.cs", &text), ["exception-scope"], "{text}");
    }
}

#[test]
fn code_may_pass_what_only_shares_a_name_with_it() {
    assert_quiet(&[
        ("A.cs", "class A { void F(int[] to, int i, int a) { «to[i] = a + 1; to[4 + i] = a;|int b = a + 1; to[4 + i] = a; to[i] = b;» } }"),
        ("A.java", "class Dot { int red; } class A { int red; void add(Dot dot) {
            «red += 1; Log.use(dot.red);|int own = dot.red; red += 1; Log.use(own);» } }"),
        ("A.java", "class A { View view; void f() { «view = Log.find(); Log.on(new Client() { void run() { view.show(); } });|
            Client client = new Client() { void run() { view.show(); } }; view = Log.find(); Log.on(client);» } }"),
    ]);
    assert_caught("evaluation-order", &[("A.java", "class A { int red; void add(A dot) {
        «red += 1; Log.use(dot.red);|red += 1; int own = dot.red; Log.use(own);|int own = dot.red; red += 1; Log.use(own);» } }")]);
}

#[test]
fn what_cannot_fail_needs_no_guard() {
    assert_quiet(&[("A.java", "class A { void f(java.util.Map<String, Box> map, String key) {
        «if (map.containsKey(key)) Log.use(map.get(key));|Box box = map.get(key); if (map.containsKey(key)) Log.use(box);» } }")]);
    let hoisted = |body: &str| {
        format!("class A {{ static boolean odd(int c) {{ return {body}; }}
        void f(int c) {{ «if (c > 0) Log.use(odd(c));|boolean odd = odd(c); if (c > 0) Log.use(odd);» }} }}")
    };
    assert_folded(&[("A.java", &hoisted("c == -1 != (c > 9)"))]);
    assert_eq!(crate::warned("A.java", &hoisted("9 / c == 1")), ["evaluation-order"]);
}

#[test]
fn a_method_and_its_override_may_become_properties() {
    assert_quiet(&[("A.kt", "abstract class P { «open fun getMail(): Mail? { return null }|open val mail: Mail? get() = null» }
        class Q : P() {\n«override fun getMail(): Mail {|override val mail: Mail get() {» val m = Mail.obtain(); m.what = 3; return m }\n}")]);
}

#[test]
fn an_extension_property_may_read_the_member_of_its_name() {
    let text = |class: &str| {
        format!(
            "{class}\nval Picture.width: Int get() = «size|width»\n«val Picture.size: Int get() = 1|»"
        )
    };
    assert_quiet(&[("A.kt", &text(""))]);
    assert_eq!(crate::warned("A.kt", &text("class Picture")), ["name-capture"]);
}

#[test]
fn a_receiver_that_comes_or_goes_may_have_the_bare_names() {
    assert_shown(&[
        (
            "A.kt",
            "class A { val name = \"a\"\n private fun «label|File.label»(): String = name
             fun File.go() = label() }",
        ),
        (
            "A.kt",
            "class A { val name = \"a\"\n private val «File.label|label»: String get() = name
             fun File.go() = label }",
        ),
        ("A.kt", "private fun «Writer.end|end»() = flush()\nfun Writer.go() = end()"),
    ]);
    assert_folded(&[
        ("A.kt", "private fun «File.twice|twice»(n: Int) = n * 2\nfun File.go() = twice(1)"),
        ("A.kt", "class B\nprivate fun «B.end|end»() = flush()\nfun B.go() = end()"),
    ]);
}

#[test]
fn pasted_code_may_get_a_receiver_or_round_otherwise() {
    let rules = |text: &str| -> Vec<_> {
        report_on(&[("A.java", text)]).findings.iter().map(|it| it.rule.name).collect()
    };
    let quotient = "class A { double f(double a, double b) { «double part = a / b; return 100 * part;|return 100 * a / b;» } }";
    assert!(!rules(quotient).contains(&"precedence"));
    assert_eq!(rules(&quotient.replace("double", "int")), ["precedence"]);
    let qualified =
        "class A { int f() { «int all = count() + 1; return all;|return Stock.count() + 1;» } }";
    assert!(!rules(qualified).contains(&"precedence"));
}

#[test]
fn a_field_may_be_named_after_its_type() {
    assert_quiet(&[(
        "A.cs",
        "class A { static readonly byte[] Magic = Encoding.ASCII.GetBytes(\"a\");
        static readonly Encoding «Usual|Encoding» = Log.Pick(); }",
    )]);
}

#[test]
fn a_copy_that_is_stored_back_loses_no_write() {
    let local = "struct Dot { public int X; } class A { void F(Dot[] all, int i) {
        «all[i].X -= 1;|Dot dot = all[i]; dot.X -= 1; all[i] = dot;|Dot dot = all[i]; dot.X -= 1;» } }";
    let helper = "static Dot Step(Dot dot) { dot.X -= 1; Log(dot.X); return dot; }";
    let parameter = format!(
        "struct Dot {{ public int X; }} class A {{ «|{helper}|{helper}» int F(Dot dot) {{
        «dot.X -= 1; Log(dot.X);|dot = Step(dot);|Step(dot);» return dot.X; }} }}"
    );
    for text in [local, &parameter] {
        let rules = |index| -> Vec<_> {
            let texts = [0, index].map(|it| crate::version(text, it));
            crate::warnings(&crate::change("A.cs", &texts[0], &texts[1]))
        };
        assert!(!rules(1).contains(&"write-target-change"));
        assert_eq!(rules(2), ["write-target-change"]);
    }
}

#[test]
fn a_lambda_of_an_unknown_callee_may_have_its_own_receiver() {
    assert_quiet(&[(
        "A.kt",
        "«object P { fun put(target: Prefs, key: String) { target.edit { putText(key, 1) } } }|
        fun Prefs.put(key: String) { edit { putText(key, 1) } }»",
    )]);
}
