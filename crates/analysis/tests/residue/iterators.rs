//! The `yield` of C#, which hands a value out at once and then lets any code run.

use crate::{assert_folded, assert_shown, borrowed};

fn iterator(body: &str) -> (&'static str, String) {
    let head = "IEnumerable<object> F(int[] all, bool done)";
    ("A.cs", format!("class A {{ int n; {head} {{ foreach (var x in all) {{ {body} }} }} }}"))
}

#[test]
fn a_value_may_be_worked_out_just_before_it_is_handed_out() {
    assert_folded(&borrowed(&[
        iterator("«|var item = Map(x);» yield return «Map(x)|item»;"),
        iterator("«if (done) yield break; else|if (done) yield break;» yield return x;"),
        iterator(
            "«if (done) yield return Map(x); else yield return x;|if (!done) yield return x; else yield return Map(x);»",
        ),
    ]));
}

#[test]
fn nothing_passes_a_yield() {
    assert_shown(&borrowed(&[
        iterator("«|var old = n;» yield return x; Log.Put(«n|old»);"),
        iterator("«n++; yield return x;|yield return x; n++;»"),
        iterator("«yield return x; yield return 1;|yield return 1; yield return x;»"),
        iterator("if (done) «yield break|break»; yield return x; } { Log.End();"),
        iterator("if (done) «yield break|continue»; yield return x;"),
        iterator("«|long wide = x;» yield return «x|wide»;"),
    ]));
}

#[test]
fn a_literal_that_is_handed_out_does_not_end_the_iterator() {
    let iterator = |code: &str, beside: &str| {
        format!(
            "class A {{ IEnumerable<int> F(bool b) {{ if (b) {{ {code} }} Log.A(1); }} {beside} }}"
        )
    };
    assert_shown(&[
        ("A.cs", &iterator("yield return «1|2»;", "")),
        ("A.cs", &iterator("yield «return 1|break»;", "")),
    ]);
    assert_folded(&[("A.cs", &iterator("yield return «7|Days»;", "«|const int Days = 7;»"))]);
}
