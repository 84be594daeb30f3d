//! Edits beside a refactoring that are shown, and are no slip.

use crate::{assert_meant, assert_quiet, assert_shown, warned};

#[test]
fn a_constant_may_keep_its_old_name_as_an_alias() {
    assert_meant(&[
        "class A { «|static final S EMPTY = new S(null, null);» static final S Empty = «new S(null, null)|EMPTY»; }",
    ]);
}

#[test]
fn the_sides_of_equals_may_change_places() {
    assert_meant(&[
        "class A { static final String K = \"k\"; void f(String x) { «boolean v = x.equals(K); g(v);|g(K.equals(x));» } }",
    ]);
}

#[test]
fn moved_code_may_use_the_logger_of_its_new_class() {
    assert_meant(&["class A { static final Logger LOG = Logs.get(A.class); void f(B b) { b.run(); «LOG.info(\"x\"); b.stop(); b.flush(1);|b.end();» } }
        class B { final Logger LOG = Logs.get(getClass()); void run() { LOG.debug(\"r\"); } void stop() { h(); } void flush(int n) { h(n); } «|void end() { LOG.info(\"x\"); stop(); flush(1); }» }"]);
}

#[test]
fn a_name_in_a_getter_is_not_captured() {
    assert_meant(&["class A { String id; P part; String pid; void «save|store»() { pid = «id|part.getId()»; log(1); log(2); } }
        class P { private String id; final String getId() { return id; } }"]);
}

#[test]
fn a_static_forwarder_is_no_override() {
    assert_meant(&[
        "interface C { C IT = new N(); «String show(long t);|static String show(long t) { return IT.show0(t); } default String show0(long t) { Log.a(t); Log.b(t + 1); return Log.c(t); }» class N implements C { «@Override public String show(long t) { Log.a(t); Log.b(t + 1); return Log.c(t); }|» } }",
    ]);
}

#[test]
fn new_code_that_reads_a_field_lacks_no_parameter() {
    let text = "class A { List<S> all; void f(S[] all, S k) { use(all); «log(k); k.open(1); k.close(2);|put(k);» } «|void put(S k) { log(k); k.open(1); k.close(2); all.add(k); }» }";
    assert_eq!(warned("A.java", text), ["extra-edit"]);
}

#[test]
fn a_moved_logger_may_name_its_new_class() {
    assert_meant(&["class A { «static Logger log = Logs.get(A.class); static void f() { log.info(1); log.info(2); }|» }
        class B { «|static Logger log = Logs.get(B.class); static void f() { log.info(1); log.info(2); }» }"]);
}

#[test]
fn a_method_that_nothing_calls_may_take_its_literal_as_a_parameter() {
    assert_meant(&["class A { «void f(int n) { Log.it(7, n); Log.end(n); }|» }
        class B { «|static void f(int n, int level) { Log.it(level, n); Log.end(n); }» }"]);
}

#[test]
fn a_struct_that_was_a_copy_all_along_loses_no_write() {
    let is_lost = |members: &str| {
        let text = format!("struct P {{ public int X; }} class A {{ {members} }}");
        warned("A.cs", &text).contains(&"write-target-change")
    };
    assert!(!is_lost("int F(P u, int a) { u.X = a; Log.Put(«1|2»); return u.X; }"));
    assert!(!is_lost("int F(P[] all) { var u = all[0]; u.X = «1|2»; return u.X; }"));
    assert!(is_lost(
        "int F(P u, int a) { «u.X = a * 2; Log.Put(a);|Set(u, a);» return u.X; }
         «|void Set(P u, int a) { u.X = a * 2; Log.Put(a); }»"
    ));
}

#[test]
fn a_trimmed_template_may_be_indented_with_its_code() {
    let with_call = |call: &str| {
        format!(
            "fun f(x: Int) {{\n«val ok = ready()\nif (ok)|if (ready())» warn(\"\"\"\n«|  »  Failed $x\n\"\"\"{call})\n}}"
        )
    };
    assert_shown(&[("A.kt", &with_call(".trimIndent()"))]);
    assert_quiet(&[("A.kt", &with_call(".trimIndent()"))]);
    assert_eq!(warned("A.kt", &with_call("")), ["extra-edit"]);
}

#[test]
fn a_cast_may_give_way_to_a_test_of_its_type() {
    let with_test = |test: &str| {
        format!(
            "class A {{ int r; boolean same(Object o) {{
             «A a = (A) o; return r == a.r;|return {test} a && r == a.r;» }} }} class B extends A {{}}"
        )
    };
    assert_shown(&[("A.java", &with_test("o instanceof A"))]);
    assert_quiet(&[("A.java", &with_test("o instanceof A"))]);
    assert_eq!(warned("A.java", &with_test("o instanceof B")), ["extra-edit"]);
}

#[test]
fn a_test_may_turn_round_with_the_method_that_it_calls() {
    let turned = |body: &str| {
        format!(
            "class A {{ static boolean «isBanned|isAllowed»(String s) {{ return {body}Log.all().contains(s); }}
             void f(String s) {{ if («!isBanned|isAllowed»(s)) {{ Log.a(s); }} }} }}"
        )
    };
    assert_quiet(&[("A.java", &turned("«|!»"))]);
    assert_eq!(crate::warned("A.java", &turned("")), ["extra-edit"]);
}

#[test]
fn a_constant_that_became_a_field_is_under_no_handler() {
    assert_quiet(&[(
        "A.java",
        "class A { «|static final Pattern TAG = Pattern.compile(\"a+\");»
         void f(String s) { «Pattern tag = Pattern.compile(\"a+\");|»
         try { Log.a(«tag|TAG».matcher(s)); } catch (RuntimeException e) { Log.b(e); } } }",
    )]);
}

#[test]
fn a_parameter_may_be_turned_round_with_its_arguments() {
    let text = "class A { int g(boolean «quiet|loud») { if («quiet|!loud») return 1; return 2; }
        int f() { return g(«true|false»); } }";
    assert_eq!(warned("A.java", text), [""; 0]);
    assert_eq!(warned("A.java", &text.replace("«true|false»", "true")), ["extra-edit"]);
}

#[test]
fn a_signature_may_change_so_that_its_calls_can_stay() {
    assert_quiet(&[
        (
            "A.kt",
            "interface A { fun round(«turn: Int, n: Int|n: Int, total: Int») }
             fun f(a: A, i: Int, n: Int) = a.round(i, n)",
        ),
        (
            "A.java",
            "class A { void clear(«|Mock first, »Mock... mocks) { «|Log.reset(first); »Log.resetAll(mocks); }
               void f(Mock a, Mock b) { clear(a, b); } }",
        ),
    ]);
    let tagged =
        "class A { void log(«|String tag, »String... parts) { «|Log.tag(tag); »Log.all(parts); }
        void f(String a, String b) { log(a, b); } }";
    assert_eq!(warned("A.java", tagged), ["stale-call-site"]);
}

#[test]
fn a_property_may_be_read_by_taking_its_owner_apart() {
    assert_quiet(&[(
        "A.kt",
        "data class Plan(val units: List<String>, val size: Int)
         fun f(plan: Plan) { «|val (units, _) = plan»
           val «all|names» = Log.names()
           Log.put(«plan.units|units», «all|names») }",
    )]);
}

#[test]
fn an_edited_argument_may_choose_another_overload() {
    assert_quiet(&[
        (
            "A.java",
            "class A { Object add(Short s) { return Log.a(s); } Object add(Key k) { return Log.b(k); }
               Object add(Name n) { return Log.c(n); }
               static Key key() { return Log.k(); } static Name name() { return Log.n(); }
               Object f() { return add(«key()|name()»); } } class Key {} class Name {}",
        ),
        (
            "A.cs",
            "class Options { public Options(string url) { Log.O(url); } }
             class Client { public Client(string url) { Log.A(url); } public Client(Options o) { Log.B(o); } }
             class A { Client F(string url) { «|var options = new Options(url);»
               return new Client(«url|options»); } }",
        ),
    ]);
}

#[test]
fn a_new_field_may_be_made_as_other_code_still_is() {
    assert_quiet(&[(
        "A.java",
        "class A { List<Long> stops; «|List<Long> past = new ArrayList<>();»
               void reset() { «|past.clear();» stops = new ArrayList<>(); } }",
    )]);
}

#[test]
fn a_default_may_take_the_place_of_a_guard() {
    let text = "class A { void F(string tail, int n) {
        «if (tail != null && tail.Length > n)|if (tail == null) tail = Log.Usual; if (tail.Length > n)» Log.Cut(); 
        var «a|b» = Log.Next(); Log.Put(«a|b»); } }";
    assert!(!warned("A.cs", text).contains(&"evaluation-order"));
}

#[test]
fn a_part_that_a_call_is_named_after_may_be_asked_for_twice() {
    let text = "class A { void f(Order order) { «Address ~ = order.#();|»
        send(«~|order.#()».city(), «~|order.#()».zip()); } }";
    let found = |local, call| warned("A.java", &text.replace('~', local).replace('#', call));
    assert_eq!(found("address", "address"), [""; 0]);
    assert_eq!(found("address", "load"), ["evaluation-count"]);
}

#[test]
fn a_guard_may_ask_the_opposite_question() {
    let guard = |test: &str, opposite: &str| {
        let code =
            format!("«if ({test}) {{ Log.go(r); }}|if ({opposite}) {{ return; }} Log.go(r);»");
        warned("A.java", &format!("class A {{ void f(Rows r) {{ {code} }} }}"))
    };
    assert_eq!(guard("Texts.isNotBlank(r)", "Texts.isBlank(r)"), [""; 0]);
    assert_eq!(guard("r.isPresent()", "r.isEmpty()"), [""; 0]);
    assert_eq!(guard("r.size() > 0", "r.isEmpty()"), [""; 0]);
    assert_eq!(guard("r.size() > 0", "r.size() == 0"), [""; 0]);
    let spelled = "class A { void F(Lamp l) { «if (l.On) { Log.Go(l); }|if (l.On == false) { return; } Log.Go(l);» } }";
    assert_quiet(&[("A.cs", spelled)]);
    let unswapped = "class A { void f(Rows r) { if (r.«isPresent|isEmpty»()) { Log.go(r); } } }";
    assert_meant(&[unswapped]);
    assert_eq!(guard("r.getCount() > 0", "r.getCount() == 0"), [""; 0]);
    assert_eq!(guard("r.balance() > 0", "r.balance() == 0"), ["wrong-negation"]);
}
