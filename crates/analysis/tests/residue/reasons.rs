//! How the reason for a verdict is worded.

use unfactor_analysis::Verdict;

use crate::verdicts;

fn reason(kind: &str, text: &str) -> String {
    verdicts("A.java", kind, text, 1).remove(0).1.unwrap()
}

#[test]
fn a_reason_says_what_a_name_meant_and_means() {
    let method = "static void warn(String text) { LOG.warn(text + \"!\", text.length()); }";
    let text = format!(
        "class A {{ static Log LOG = Log.of(1); «{method}|» void f() {{ «|B.»warn(\"a\"); }} }}
         class B {{ static Log LOG = Log.of(2); «|{method}» }}"
    );
    assert_eq!(reason("Move Method", &text), "`LOG` meant `A.LOG`, and now means `B.LOG`");
}

#[test]
fn a_reason_tells_like_values_apart_by_their_uses() {
    let text = "class A { void f() {
        Bag «one|first» = new Bag(); Bag two = new Bag(); fill(«one|first», two); keep(«one|two»);
    } }";
    assert_eq!(reason("Rename Variable", text), "`one` became `two`");
}

#[test]
fn a_reason_names_the_member_that_a_use_did_not_follow() {
    let text = "class A {
        String «name|rawName»() { return url.substring(start, end); }
        String «decodedName|name»() { return Codec.decode(bytes, UTF_8).trim(); }
        void f() { Log.a(«name|rawName»(), «name|rawName»(), «name|rawName»(), «decodedName|name»()); }
        void g() { Log.b(name(), «name|rawName»()); }
    }";
    let expected = "`name()` meant what is now `A.rawName`, and another member took its name";
    assert_eq!(reason("Rename Method", text), expected);
}

#[test]
fn a_getter_that_is_asked_once_for_a_test_and_a_cast_is_not_blamed_for_a_new_call() {
    let text = "class A extends Tree { Object f(Entry entry) {
        if (getGroup() instanceof Changer«| changer») { return «((Changer) getGroup())|changer».remove(entry); }
        «|Log.warn(getGroup());»
        return null;
    } }";
    let reason = Some("`Log.warn(getGroup())` is new".to_owned());
    assert_eq!(verdicts("A.java", "Extract Variable", text, 1), [(Verdict::Changed, reason)]);
}
