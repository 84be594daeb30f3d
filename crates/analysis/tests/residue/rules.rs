//! For each rule, a slip and its right twin.

use unfactor_analysis::RULES;

use crate::{assert_caught, change, fixed_slip, version, warnings};

/// The rule, the file, and three versions of it in one text: `«before|right|slip»`.
const CASES: &[(&str, &str, &str)] = &[
    (
        "missing-parameter",
        "A.java",
        "class A { int gap = 1; int f(int n) { int gap = n * 2; «Log.put(n); Log.add(n + gap);|show(n, gap);|show(n);» return gap; }«| void show(int n, int gap) { Log.put(n); Log.add(n + gap); }| void show(int n) { Log.put(n); Log.add(n + gap); }» }",
    ),
    (
        "missing-parameter",
        "A.java",
        "class A { int gap = 1; int f(int n) { int gap = this.gap; gap += n; «Log.put(n); Log.add(n + gap);|show(n, gap);|show(n);» return gap; }«| void show(int n, int gap) { Log.put(n); Log.add(n + gap); }| void show(int n) { Log.put(n); Log.add(n + gap); }» }",
    ),
    (
        "missing-return",
        "A.java",
        "class A { int f(int sum) { «sum += 5; Log.put(sum);|sum = add(sum);|add(sum);» return sum * 2; }«| int add(int sum) { sum += 5; Log.put(sum); return sum; }| void add(int sum) { sum += 5; Log.put(sum); }» }",
    ),
    (
        "write-target-change",
        "A.cs",
        "struct P { public int X; } class A { P[] all; void F(int i) { «all[i].X = all[i].X + 1;|ref P p = ref all[i]; p.X = p.X + 1;|P p = all[i]; p.X = p.X + 1;» } }",
    ),
    (
        "stale-call-site",
        "A.kt",
        "class A {\nfun cut(«from: Int, to: Int|to: Int, from: Int|to: Int, from: Int»): Int { return to - from }\nfun f(): Int { return cut(«1, 9|9, 1|1, 9») }\n}",
    ),
    (
        "stale-call-site",
        "A.java",
        "class A { void f(«int unused, ||»int n) { Log.put(n); } void h() { f(«1, 2|2|1»); } }",
    ),
    (
        "overload-switch",
        "A.java",
        "class A { int f(Object o) { return 1; } int «f|g|g»(String s) { return Log.add(s); } int h() { return «f|g|f»(\"s\"); } }",
    ),
    (
        "name-capture",
        "A.java",
        "class A { int held; void f() { int «n|held|held» = Log.next(); Log.put(«n|held|held»); «held += n|this.held += held|held += held»; } }",
    ),
    (
        "name-capture",
        "A.java",
        "class A { boolean shut; void f(boolean «last|shut|shut») { if («shut|this.shut|shut») throw new E(); if («last|shut|shut») Log.end(); Log.put(); } }",
    ),
    (
        "wrong-negation",
        "A.java",
        "class A { String f(Map<String, String> map, String key) { «if (map != null && key != null) { return map.get(key); } else { return null; }|if (!(map != null && key != null)) { return null; } else { return map.get(key); }|if (map == null && key == null) { return null; } else { return map.get(key); }» } }",
    ),
    (
        "override-change",
        "A.java",
        "class A { int «fee|toll|toll»() { return Log.base(1); } int f() { return «fee|toll|toll»(); } } class B extends A { int «fee|toll|fee»() { return Log.extra(2); } }",
    ),
    (
        "overload-switch",
        "A.java",
        "class A { java.util.List<Integer> ids; void f(String s) { «Integer|int|int» id = Integer.parseInt(s); ids.remove(«id|Integer.valueOf(id)|id»); } }",
    ),
    (
        "evaluation-count",
        "A.kt",
        "class A {\nvar n = 0\nfun next(): Int { n += 1; return n }\nfun f() {\n«val id = next()\nLog.put(id, id)|val key = next()\nLog.put(key, key)|Log.put(next(), next())»\n}\n}",
    ),
    (
        "evaluation-order",
        "A.java",
        "class A { int n; int f() { «int old = n; n = 0; return old + 1;|int next = n + 1; n = 0; return next;|n = 0; return n + 1;» } }",
    ),
    (
        "precedence",
        "A.cs",
        "class A { int F(int a, int b) { «int d = a - b; return d * 3;|return (a - b) * 3;|return a - b * 3;» } }",
    ),
    (
        "lost-control-flow",
        "A.java",
        "class A { void f(int n) { «if (n < 0) { Log.bad(n); return; }|if (!ok(n)) return;|ok(n);» Log.put(n); }«| boolean ok(int n) { if (n < 0) { Log.bad(n); return false; } return true; }| void ok(int n) { if (n < 0) { Log.bad(n); return; } }» }",
    ),
    (
        "exception-scope",
        "A.java",
        "class A { int f(String s) { «try { return Integer.parseInt(s) + 1;|try { int n = Integer.parseInt(s); return n + 1;|int n = Integer.parseInt(s); try { return n + 1;» } catch (RuntimeException e) { return 0; } } }",
    ),
    (
        "lost-synchronization",
        "A.java",
        "class A { int n; void f() { Log.put(1); «bump();|synchronized (this) { n += 2; Log.add(n); }|n += 2; Log.add(n);» }« private synchronized void bump() { n += 2; Log.add(n); }||» }",
    ),
    (
        "type-change",
        "A.cs",
        "class A { double F(int total) { «double|int|int» hits = 7; return «hits|(double)hits|hits» / total; } }",
    ),
    (
        "initialization-order",
        "A.cs",
        "class A { «|static readonly int Unit = 64 * 16; |»static readonly int Max = 3 * «(64 * 16)|Unit|Unit»;«|| static readonly int Unit = 64 * 16;» }",
    ),
    (
        "diverged-duplicates",
        "A.java",
        "class A { void f(int n) { «Log.put(n); Log.add(n, 5);|both(n, 5);|both(n);» } void g(int n) { «Log.put(n); Log.add(n, 8);|both(n, 8);|both(n);» }«| void both(int n, int m) { Log.put(n); Log.add(n, m); }| void both(int n) { Log.put(n); Log.add(n, 5); }» }",
    ),
    (
        "wrong-negation",
        "A.kt",
        "fun f(a: Int, b: Int) {\nif («a > 0 && b > 0|!(a > 0 && b > 0)|a <= 0 && b <= 0») { «Log.put(a)|Log.bad(b)|Log.bad(b)» } else { «Log.bad(b)|Log.put(a)|Log.put(a)» }\n}",
    ),
    (
        "extra-edit",
        "A.java",
        "class A { void f(int n) { Log.open(); «Log.put(n); Log.add(n + 1); Log.end(n);|work(n);|work(n);» }«| void work(int n) { Log.put(n); Log.add(n + 1); Log.end(n); }| void work(int n) { Log.put(n); Log.add(n + 2); Log.end(n); }» }",
    ),
];

#[test]
fn each_rule_catches_its_slip_and_spares_the_twin() {
    for &(rule, path, text) in CASES {
        assert_caught(rule, &[(path, text)]);
    }
    assert!(RULES.iter().all(|rule| CASES.iter().any(|case| case.0 == rule.name)));
}

#[test]
fn each_fix_leaves_nothing_to_warn_of() {
    for (rule, path, text) in CASES.iter().filter(|case| case.0 != "diverged-duplicates") {
        let fixed = change(path, &version(text, 0), &fixed_slip(path, text));
        assert_eq!(warnings(&fixed), [""; 0], "{rule}");
    }
}
