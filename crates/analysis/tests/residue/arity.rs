//! In C#, `Box` and `Box<T>` are two types.

use unfactor_analysis::Change;

use crate::{assert_folded, assert_quiet, change, report, version, warned, warnings};

#[test]
fn a_generic_class_may_inherit_from_its_plain_namesake() {
    let text = "class Box { public virtual int «Fee|Toll|Toll»() { return Log.Base(1); } int F() => «Fee|Toll|Toll»(); }
        class Box<T> : Box { public «override int Fee|override int Toll|virtual int Fee»() { return Log.Extra(2); } }";
    let [right, slip] =
        [1, 2].map(|index| warnings(&change("A.cs", &version(text, 0), &version(text, index))));
    assert_eq!((right, slip), (vec![], vec!["override-change"]));
}

#[test]
fn a_call_reaches_the_class_with_as_many_type_parameters() {
    let text = "class Box { public void Put(int «n|count») { Log.Plain(«n|count»); } }
        class Box<T> { public void Put(int n) { Log.Typed(n); } }
        class A { void F(Box<int> box) { box.Put(n: 1); } void G(Box box) { box.Put(«n|count»: 1); } }";
    let report = report(&change("A.cs", &version(text, 0), &version(text, 1)));
    assert!(!report.diff.has_edits());
}

#[test]
fn a_generic_class_may_leave_its_file_to_a_plain_one() {
    let generic = "partial class Box<T> { T item; public T Get() { Log.Put(1); return item; } }";
    let plain = "partial class Box { public static int Count() { return Log.Size(); } }";
    let change =
        Change::from_files(&[("Box.cs", generic)], &[("Box.cs", plain), ("BoxOfT.cs", generic)]);
    let found = report(&change).refactorings;
    assert!(found.is_empty(), "{:?}", found.iter().map(|it| &it.description).collect::<Vec<_>>());
}

#[test]
fn nested_namesakes_follow_their_renamed_outer_class_each_in_its_form() {
    let text = "class «Shelf|Rack» { void Fill() { Log.Put(1); Log.Put(2); }
        class Box<T> : Box { T item; public T Get() { Log.Typed(1); return item; } }
        class Box { public int Count() { return Log.Size(); } } }";
    let found = report(&change("A.cs", &version(text, 0), &version(text, 1))).refactorings;
    let descriptions: Vec<_> = found.iter().map(|it| it.description.as_str()).collect();
    assert_eq!(descriptions, ["Rename Class Shelf renamed to Rack"]);
}

#[test]
fn a_record_that_is_taken_apart_in_its_old_order_draws_a_warning() {
    let data = "data class P(val «w: Int, val h|h: Int, val w»: Int)\n";
    let users = [
        ("A.kt", format!("{data} fun g(p: P) {{ val (ONE, TWO) = p; Log.a(w, h) }}")),
        ("A.kt", format!("{data} fun g(all: List<P>) {{ for ((ONE, TWO) in all) Log.a(w, h) }}")),
        (
            "A.cs",
            "record P(int «W, int H|H, int W»); class C { void G(P p) { var (ONE, TWO) = p; Log.A(w, h); } }".to_owned(),
        ),
        (
            "A.java",
            "record P(int «w, int h|h, int w») {}
             class C { void g(Object p) { if (p instanceof P(int ONE, int TWO)) Log.a(w, h); } }".to_owned(),
        ),
    ];
    for (path, text) in users {
        let stale = text.replace("ONE", "w").replace("TWO", "h");
        assert_eq!(warned(path, &stale), ["stale-call-site"], "{text}");
        let followed = text.replace("ONE", "«w|h»").replace("TWO", "«h|w»");
        assert_quiet(&[(path, &followed)]);
    }
}

#[test]
fn a_call_has_an_overload_with_as_many_type_parameters_as_it_can_fill() {
    assert_folded(&[(
        "A.cs",
        "class Node {} class Doc : Node {}
         static class Walks { public static int All(this Node n) => 1; public static int «All|Typed»<T>(this Doc d) => 2; }
         class A { void F(Doc d) { X.Use(d.All(), d.«All|Typed»<Doc>()); } }",
    )]);
}
