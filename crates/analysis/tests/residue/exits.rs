//! Variables that carry a result out of a loop or a `try`, and the jumps that replace them.

use crate::{assert_caught, assert_folded, assert_shown, folds_wholly, version};

fn folds(body: &str) -> bool {
    let text = format!("class A {{ S f(List<S> xs, S first) {{ {body} }} }}");
    assert_ne!(version(&text, 0), version(&text, 1));
    folds_wholly("A.java", &text)
}

#[test]
fn a_variable_that_is_set_on_leaving_a_loop_is_an_early_return() {
    assert!(folds(
        "«S s = null; for (S x : xs) { if (x.ok()) { s = x; break; } } return s;|\
        for (S x : xs) { if (x.ok()) return x; } return null;»"
    ));
    assert!(folds(
        "S s = first; for (S x : xs) { Log.a(«s|first»); if (x.ok()) { s = x; break; } } return s;"
    ));
}

#[test]
fn a_variable_that_is_set_before_another_round_is_not() {
    for round in [
        "if (x.ok()) { s = x; }",
        "if (x.ok()) { s = x; if (x.bad()) continue; break; }",
        "if (x.ok()) { s = x; if (x.bad()) break; }",
        "switch (x.kind()) { case 1: s = x; break; }",
        "switch (x.kind()) { case 1: { s = x; break; } }",
        "for (S y : x.all()) { s = y; break; }",
        "try { s = x; x.check(); break; } catch (E e) { Log.b(e); }",
        "try { s = x; break; } finally { if (x.bad()) continue; }",
        "inner: { s = x; if (x.bad()) break inner; break; }",
        "if (x.ok()) { s = x; break; } if ((s = x.next()) == null) break;",
    ] {
        let body = format!("S s = first; for (S x : xs) {{ Log.a(«s|first»); {round} }} return s;");
        assert!(!folds(&body), "{round}");
    }
}

#[test]
fn a_handler_does_not_see_the_last_assignment_of_its_try() {
    assert!(folds(
        "«S s = first; try { s = Log.read(); } catch (E e) { Log.b(e); } return s;|\
        try { return Log.read(); } catch (E e) { Log.b(e); return first; }»"
    ));
    for attempt in [
        "try { s = Log.read(); Log.a(1); } catch (E e) { Log.b(«s|first»); }",
        "try (R r = open()) { s = Log.read(); } catch (E e) { Log.b(«s|first»); }",
        "try { s = Log.next(s = Log.read()); } catch (E e) { Log.b(«s|first»); }",
        "try { s = Log.read(); } finally { Log.b(«s|first»); }",
        "try { s = Log.read(); } catch (E e) { Log.a(1); } finally { Log.b(«s|first»); }",
        "try { try { s = Log.read(); } catch (E e) { Log.a(1); } Log.a(2); } catch (F f) { Log.b(«s|first»); }",
    ] {
        assert!(!folds(&format!("S s = first; {attempt} return s;")), "{attempt}");
    }
}

#[test]
fn a_last_assignment_to_a_shared_variable_hides_no_earlier_one() {
    let attempt = |declaration: &str| {
        format!(
            "class A {{ unsafe void F(int[] a, int k) {{ int s = k; {declaration}
            try {{ s = Read(); G(); r = 2; }} catch (E e) {{ Use(«s|k»); }} }} }}"
        )
    };
    assert_shown(&[
        ("A.cs", &attempt("ref int r = ref a[0];")),
        ("A.cs", &attempt("int r = 0; Run(() => r);")),
        ("A.cs", &attempt("int r = 0; Run(&r);")),
        (
            "A.kt",
            "fun f(k: Int) { var s = k; var r = 0; later { g(r) }\ntry { s = read(); g(1); r = 2 } catch (e: E) { use(«s|k») } }",
        ),
    ]);
}

#[test]
fn a_handler_of_several_types_is_one_for_each() {
    let folds = |before: &str, after: &str| {
        let text = |handlers| format!("class A {{ void f() {{ try {{ Log.a(); }} {handlers} }} }}");
        !crate::report(&crate::change("A.java", &text(before), &text(after))).diff.has_edits()
    };
    let apart = "catch (Late e) { Log.put(e); } catch (Full e) { Log.put(e); }";
    assert!(folds(apart, "catch (Full | Late e) { Log.put(e); }"));
    assert!(!folds(apart, "catch (Full | Lost e) { Log.put(e); }"));
    assert!(!folds(apart, "catch (Full | Late | Lost e) { Log.put(e); }"));
    assert!(!folds(apart, "catch (Exception e) { Log.put(e); }"));
    assert!(!folds("catch (Late e) { Log.put(e); }", "catch (Full e) { Log.put(e); }"));
    let unlike = "catch (Late e) { Log.put(e); } catch (Full e) { throw e; }";
    assert!(!folds(unlike, "catch (Full | Late e) { Log.put(e); }"));
}

#[test]
fn a_try_with_handlers_and_a_last_step_is_two() {
    let with_clauses = |inner: &str, outer: &str| {
        format!(
            "class A {{ void f(Job j) {{ «try {{ j.run(); }} catch (Stop e) {{ j.log(e); }} finally {{ j.end(); }}|\
             try {{ try {{ j.run(); }} {inner} }} {outer}» }} }}"
        )
    };
    let (handler, last) = ("catch (Stop e) { j.log(e); }", "finally { j.end(); }");
    assert_folded(&[("A.java", &with_clauses(handler, last))]);
    assert_shown(&[("A.java", &with_clauses(last, handler))]);
}

#[test]
fn a_bare_jump_after_a_call_that_always_throws_is_dead() {
    let failing = |guard: &str| {
        format!(
            "class A {{ void F(int[] xs) {{ if (xs == null) {{ «throw new E(X.Why());|Fail(); return;» }} X.Go(); }}
             «|static void Fail() {{ {guard} throw new E(X.Why()); }}» }}"
        )
    };
    assert!(folds_wholly("A.cs", &failing("")));
    assert!(!folds_wholly("A.cs", &failing("if (X.Strict)")));
}

#[test]
fn a_throw_that_an_extraction_left_out_is_warned_of() {
    assert_caught(
        "extra-edit",
        &[(
            "A.cs",
            "class A { void F(Job job) { try { job.Run(); } catch (Exception e) {
                 «Log.Fault(e); job.Undo(); throw;|Fail(job, e); throw;|Fail(job, e);» } }
               «|void Fail(Job job, Exception e) { Log.Fault(e); job.Undo(); }|void Fail(Job job, Exception e) { Log.Fault(e); job.Undo(); }» }",
        )],
    );
}

#[test]
fn a_statement_that_only_runs_as_a_loop_is_left_may_follow_the_loop() {
    let extracted = |exit: &str| {
        format!(
            "class A {{ boolean f(String[] all) {{
                «for (String one : all) {{ if (X.clashes(one)) {{ X.log(); {exit} }} }}|if (!isFree(all)) {{ X.log(); return false; }}»
                return true;
            }}
            «|private boolean isFree(String[] all) {{ for (String one : all) {{ if (X.clashes(one)) return false; }} return true; }}» }}"
        )
    };
    assert_folded(&[("A.java", &extracted("return false;"))]);
    assert_shown(&[
        ("A.java", &extracted("continue;")),
        ("A.java", &extracted("if (X.stops()) return false;")),
        (
            "A.java",
            "class A { void f(String[] all) { for (String one : all) {
                «try { X.take(one); X.log(); return; } catch (Broken e) { }|try { X.take(one); break; } catch (Broken e) { }»
            } «|X.log();» } }",
        ),
        (
            "A.cs",
            "class A { void F(Rows all) { var found = false; foreach (var one in all) {
                if (X.Clashes(one)) { «X.Log();|found = true;» break; }
            } «|if (found) X.Log();» } }",
        ),
    ]);
}

#[test]
fn a_jump_out_of_a_finally_drops_the_exception() {
    assert_shown(&[
        ("A.java", "class A { int f() { try { g(); } finally { h(); «return 1; }|} return 1;» } }"),
        (
            "A.java",
            "class A { void f() { while (c()) try { g(); } finally { h(); «continue;|» } } }",
        ),
        ("A.kt", "fun f() { try { g() } finally { h(); «return|» } }"),
    ]);
    assert_folded(&[(
        "A.java",
        "class A { void f() { try { g(); } finally { while (c()) { h(); «continue;|» } } } }",
    )]);
}
