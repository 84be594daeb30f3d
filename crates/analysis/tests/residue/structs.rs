//! Structs, which are copied where objects are shared, and storage that is lent by reference.

use crate::{assert_caught, assert_folded, assert_quiet, assert_shown, borrowed};

const COUNTER: &str =
    "struct P { public int X; public int Next => X++; public void Inc() { X++; } }";

fn in_class(types: &str, members: &[&str]) -> Vec<(&'static str, String)> {
    members.iter().map(|it| ("A.cs", format!("{types} class A {{ P pos, old; {it} }}"))).collect()
}

#[test]
fn a_change_to_a_result_is_no_change_to_what_it_was_copied_from() {
    assert_shown(&borrowed(&in_class(
        COUNTER,
        &[
            "«|P Get() { return pos; }» void F() { «pos|Get()».Inc(); }",
            "«P Pos => pos;|» void F() { «Pos|pos».Inc(); }",
            "«|ref readonly P Get() { return ref pos; }» void F() { «pos|Get()».Inc(); }",
            "void F() { «|P Get() => pos;» «pos|Get()».Inc(); }",
            "«|P Pos => pos;» Action F() { return «pos|Pos».Inc; }",
            "«|P Get() { return pos; }» int F() { return «pos|Get()».Next; }",
            "«|T Same<T>(T it) { return it; }» void F() { «pos|Same(pos)».Inc(); }",
            "«|P Get() { return pos; }» void F() { «pos.X = 1;|var p = Get(); p.X = 1;» }",
            "«|P Get() { return pos; } void Set(P p) { p.X = 1; }» void F() { «pos.X = 1|Set(Get())»; }",
            "void F() { «pos.X = 1;|P p; p = pos; p.X = 1;» }",
            "void F(int n) { «pos.X = 1;|var p = n switch { _ => pos }; p.X = 1;» }",
            "(int a, int b) t; «|(int a, int b) Get() => t;» void F() { «t.a = 1;|var p = Get(); p.a = 1;» }",
            "Vector3 v; void F() { «v.x = 1;|var w = v; w.x = 1;» }",
            "void F(List<int> l) { var e = l.GetEnumerator(); «e|var f = e; f».MoveNext(); Use(e.Current); }",
        ],
    )));
}

#[test]
fn a_copy_does_not_move_across_a_change_to_the_original() {
    assert_shown(&borrowed(&in_class(
        COUNTER,
        &[
            "void Reset() { pos.X = 0; } int F() { «Reset(); return pos.X;|var p = pos; Reset(); return p.X;» }",
            "«|int After(P p) { pos.X = 1; return p.X; }» int F() { «pos.X = 1; return pos.X|return After(pos)»; }",
            "int F(P[] all) { «|var p = all[0];» all[0].X = 1; return «all[0]|p».X; }",
            "void F(P q) { «old = q; q.X = 1;|q.X = 1; old = q;» Use(q); }",
            "void F(P q, List<P> all) { «all.Add(q); q.X = 1;|q.X = 1; all.Add(q);» Use(q); }",
            "void F(P q) { «var r = q;|» while (More()) { «|var r = q;» Use(r.X); q.X++; } }",
            "«|Func<int> Reader(P p) => () => p.X;» Func<int> F(P q) { Func<int> f = «() => q.X|Reader(q)»; q.X = 1; return f; }",
            "(int a, int b) t; void Reset() { t.a = 0; } int F() { «|var u = t;» Reset(); return «t|u».a; }",
        ],
    )));
}

#[test]
fn a_method_that_changes_its_struct_is_no_extension() {
    assert_shown(&[(
        "A.cs",
        "struct P { public int X; «public void Inc() { X++; }|» }
        «|static class E { public static void Inc(this P p) { p.X++; } }»
        class A { int F(P q) { q.Inc(); return q.X; } }",
    )]);
}

#[test]
fn a_copy_that_cannot_be_told_from_the_original_folds() {
    assert_folded(&borrowed(&in_class(
        COUNTER,
        &[
            "«|ref P Get() { return ref pos; }» void F() { «pos|Get()».Inc(); }",
            "«|static int Square(P p) { return p.X * p.X; }» int F() { Log(); return «pos.X * pos.X|Square(pos)»; }",
            "«|static P Make(int x) { return new P { X = x }; }» void F(int x) { var p = «new P { X = x }|Make(x)»; p.Inc(); Use(p); }",
        ],
    )));
    assert_folded(&borrowed(&in_class(
        "struct P { readonly int x; public void Draw() { Paint(x); } }",
        &[
            "«|P Get() { return pos; }» void F() { «pos|Get()».Draw(); }",
            "void F() { «pos|var p = pos; p».Draw(); }",
        ],
    )));
}

#[test]
fn a_call_that_now_changes_a_copy_is_warned_of() {
    assert_caught(
        "write-target-change",
        &borrowed(&in_class(
            COUNTER,
            &[
                "«|ref P Get() => ref pos;|P Get() => pos;» void F() { «pos|Get()|Get()».Inc(); }",
                "«P a|P b|readonly P b»; void F() { «a|b|b».Inc(); }",
                "«P A1;|P A2;|P A1 { get; set; }» void F() { «A1|A2|A1».Inc(); }",
                "«P[] all|P[] items|List<P> items»; void F() { «all|items|items»[0].Inc(); }",
            ],
        )),
    );
    assert_quiet(&borrowed(&in_class(
        COUNTER,
        &["«P|readonly P» a; A() { a.Inc(); } int F() { return a.X; }"],
    )));
}

#[test]
fn a_local_is_not_lent_in_place_of_what_it_was_read_from() {
    assert_shown(&borrowed(&in_class(
        "",
        &[
            "int n; void F() { «Swap(ref n)|var m = n; Swap(ref m)»; }",
            "void F(int[] a) { «Swap(ref a[0])|var m = a[0]; Swap(ref m)»; }",
            "int n; «|void Bump(int x) { Swap(ref x); }» void F() { «Swap(ref n)|Bump(n)»; }",
        ],
    )));
    assert_folded(&borrowed(&in_class(
        "",
        &["int n; «|void Bump() { Swap(ref n); }» void F() { Log(); «Swap(ref n)|Bump()»; }"],
    )));
}

#[test]
fn a_call_writes_the_field_that_it_is_lent() {
    let raise =
        "static class Cell { public static void Raise(ref int value, int by) { value += by; } }";
    assert_shown(&borrowed(&in_class(
        raise,
        &[
            "int n; int F() { «var m = n;|» Cell.Raise(ref n, 1); return «m|n»; }",
            "int F(int[] a) { «var m = a[0];|» Cell.Raise(ref a[0], 1); return «m|a[0]»; }",
            "int n; void F() { «Cell.Raise(ref n, n); Cell.Raise(ref n, 1);|Cell.Raise(ref n, 1); Cell.Raise(ref n, n);» }",
        ],
    )));
}

#[test]
fn a_type_parameter_may_have_to_be_a_struct() {
    let text = "class A<T> where T : #, ICounter { T held; T F() { «held|var copy = held; copy».Inc(); return held; } }";
    assert_shown(&[("A.cs", &text.replace('#', "struct"))]);
    assert_folded(&[("A.cs", &text.replace('#', "class"))]);
}

#[test]
fn an_awaited_method_changes_a_copy_of_its_struct() {
    let text = "# A { int n; async Task F() { «n++; await Next();|await Step();» Log(n); }
        «|async Task Step() { n++; await Next(); }» }";
    assert_shown(&[("A.cs", &text.replace('#', "struct"))]);
    assert_folded(&[("A.cs", &text.replace('#', "class"))]);
}
