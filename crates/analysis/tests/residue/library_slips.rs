//! Calls of the standard library that look like the code which they replace, and do something else.

use crate::{assert_caught, assert_quiet, warned};

fn java(code: &str) -> String {
    format!(
        "import java.util.*; import java.util.stream.*;
        class Desk {{ int issued; Store store; Map<String, Integer> ids;
            String issue() {{ issued++; return \"new\"; }}
            {code}
        }}"
    )
}

#[test]
fn a_fallback_that_became_an_argument_always_runs() {
    for code in [
        "String f(Optional<String> o) { «if (o.isPresent()) return o.get(); return issue();|return o.orElseGet(() -> issue());|return o.orElse(issue());» }",
        "User f(Optional<User> o) { return o.«orElseGet(() -> store.save(null))|orElseGet(() -> store.save(null))|orElse(store.save(null))»; }",
        "void f(String k) { «if (!ids.containsKey(k)) ids.put(k, issued++);|ids.computeIfAbsent(k, it -> issued++);|ids.putIfAbsent(k, issued++);» }",
    ] {
        assert_caught("evaluation-count", &[("Desk.java", &java(code))]);
    }
    assert_caught(
        "evaluation-count",
        &[
            (
                "Desk.kt",
                "class Desk { var n = 0; fun issue(): Int { n++; return n }
                fun f(m: Map<String, Int>) = «m[\"a\"] ?: issue()|m.getOrElse(\"a\") { issue() }|m.getOrDefault(\"a\", issue())» }",
            ),
            (
                "Desk.cs",
                "class Desk { int n; int Issue() { n++; return n; }
                int F(int? id) => «id ?? Issue()|id.HasValue ? id.Value : Issue()|id.GetValueOrDefault(Issue())»; }",
            ),
        ],
    );
}

#[test]
fn a_fallback_that_only_asks_or_always_ran_is_no_slip() {
    for code in [
        "String f(Optional<String> o) { return o.«orElseGet(() -> store.getName())|orElse(store.getName())»; }",
        "User f(Optional<User> o) { return o.«orElseGet(() -> store.createUser())|orElse(store.createUser())»; }",
        "String f(Optional<String> o, String s) { return o.«orElseGet(() -> s.trim())|orElse(s.trim())»; }",
        "String f(Optional<String> o, boolean b) { if (b) return «issue()|o.orElse(issue())»; return null; }",
    ] {
        assert_quiet(&[("Desk.java", &java(code))]);
    }
}

#[test]
fn a_collection_that_refuses_changes_must_not_be_changed() {
    for code in [
        "List<String> f(List<String> all) { List<String> kept = «all.stream().collect(Collectors.toList())|new ArrayList<>(all)|all.stream().toList()»; kept.add(\"z\"); return kept; }",
        "List<String> f() { List<String> all = «Arrays.asList(\"b\")|new ArrayList<>(List.of(\"b\"))|List.of(\"b\")»; Collections.sort(all); return all; }",
        "private final Set<String> seen = «new HashSet<>()|new TreeSet<>()|Collections.emptySet()»;\nvoid see(String s) { seen.add(s); }",
    ] {
        assert_caught("type-change", &[("Desk.java", &java(code))]);
    }
    for code in [
        "int f(List<String> to) { List<String> all = «Arrays.asList(\"b\")|List.of(\"b\")»; to.addAll(all); return all.size(); }",
        "void f(boolean b) { List<String> all = «new ArrayList<>()|List.of()»; if (b) { all = new ArrayList<>(); all.add(\"a\"); } }",
    ] {
        assert_quiet(&[("Desk.java", &java(code))]);
    }
}

#[test]
fn an_object_that_one_thread_may_use_does_not_become_a_constant() {
    let java = |modifier: &str, made: &str| {
        format!(
            "class A {{ «|{modifier} final Format DAY = {made};»
               String f(Date d) {{ return «{made}|DAY».format(d); }} }}"
        )
    };
    for (path, text) in [
        ("A.java", &*java("static", "new SimpleDateFormat(\"dd\")")),
        ("A.java", &java("static", "NumberFormat.getInstance()")),
        (
            "A.kt",
            "«|private val day = SimpleDateFormat(\"dd\")»
             fun f(d: Date): String { «val day = SimpleDateFormat(\"dd\")|»
               return day.format(d) }",
        ),
        (
            "A.cs",
            "class A { «|static readonly SHA256 Hash = SHA256.Create();»
               byte[] F(byte[] all) => «SHA256.Create()|Hash».ComputeHash(all); }",
        ),
    ] {
        assert_eq!(warned(path, text), ["evaluation-count"], "{text}");
    }
    let locked = java("static", "new SimpleDateFormat(\"dd\")")
        .replace("String f", "static synchronized String f");
    assert_quiet(&[
        ("A.java", &java("static", "DateTimeFormatter.ofPattern(\"dd\")")),
        ("A.java", &locked),
    ]);
}
