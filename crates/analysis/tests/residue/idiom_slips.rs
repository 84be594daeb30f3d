//! Slips in going from one idiom to another, each with its right twin: `«before|right|slip»`.

use crate::{assert_caught, assert_quiet, fixed_slip};

#[test]
fn a_jump_keeps_its_reach_between_a_loop_and_a_lambda() {
    let kotlin = "fun f(all: List<X>) {\n«for (x in all) { if (x.bad) continue; g(x) }|all.forEach { y -> if (y.bad) return@forEach; g(y) }|all.forEach { y -> if (y.bad) return; g(y) }»\ndone()\n}";
    let to_loop = "fun f(all: List<X>) {\n«all.forEach { x -> if (x.bad) return@forEach; g(x) }|for (x in all) { if (x.bad) continue; g(x) }|for (x in all) { if (x.bad) return; g(x) }»\ndone()\n}";
    assert_caught(
        "lost-control-flow",
        &[
            ("A.kt", kotlin),
            ("A.kt", to_loop),
            (
                "A.java",
                "class A { void f(List<X> all) { «for (X x : all) { if (x.bad()) break; g(x); }|all.stream().takeWhile(x -> !x.bad()).forEach(x -> g(x));|all.forEach(x -> { if (x.bad()) return; g(x); });» } }",
            ),
            (
                "A.java",
                "class A { void f(List<X> all) { «all.forEach(x -> { if (x.bad()) return; g(x); });|for (X x : all) { if (x.bad()) continue; g(x); }|for (X x : all) { if (x.bad()) return; g(x); }» } }",
            ),
            (
                "A.cs",
                "class A { void F(List<X> all) { «foreach (var x in all) { if (x.Bad) return; G(x); }|foreach (var y in all) { if (y.Bad) return; G(y); }|all.ForEach(x => { if (x.Bad) return; G(x); });» Done(); } }",
            ),
        ],
    );
    assert!(fixed_slip("A.kt", kotlin).contains("if (y.bad) return@forEach;"));
    assert!(fixed_slip("A.kt", to_loop).contains("if (x.bad) continue;"));
    assert_quiet(&[
        (
            "A.java",
            "class A { void f(List<X> all) { «for (X x : all) { if (x.bad()) continue; g(x); }|all.forEach(x -> { if (x.bad()) return; g(x); });» done(); } }",
        ),
        (
            "A.kt",
            "fun f(all: List<X>) { «for (x in all) { if (x.bad) break; g(x) }|all.forEach { x -> if (x.bad) return; g(x) }» }",
        ),
    ]);
}

#[test]
fn a_choice_that_is_written_anew_keeps_its_cases_apart() {
    let from_tests = "class A { void f(int n) { «if (n == 1) g(); else if (n == 2) h(); else k();|switch (n) { case 1: g(); break; case 2: h(); break; default: k(); }|switch (n) { case 1: g(); case 2: h(); break; default: k(); }» } }";
    let to_arrows = "class A { void f(int n) { switch (n) { «case 1: g(); case 2: h(); break; default: k();|case 1 -> { g(); h(); } case 2 -> h(); default -> k();|case 1 -> g(); case 2 -> h(); default -> k();» } } }";
    assert_caught("lost-control-flow", &[("A.java", from_tests), ("A.java", to_arrows)]);
    assert!(fixed_slip("A.java", from_tests).contains("g();\nbreak; case 2"));
    assert_quiet(&[(
        "A.java",
        "class A { void f(int n) { switch (n) { case 1: g(); «|break;» case 2: h(); break; default: k(); } } }",
    )]);
}

#[test]
fn code_that_waits_to_be_asked_for_is_asked_for() {
    assert_caught(
        "evaluation-count",
        &[
            (
                "A.java",
                "class A { void f(List<X> all) { «for (X x : all) { g(x); }|all.stream().forEach(x -> g(x));|all.stream().map(x -> g(x));» } }",
            ),
            (
                "A.kt",
                "fun f(all: List<X>) {\n«for (x in all) { g(x) }|all.map { x -> g(x) }|all.asSequence().map { x -> g(x) }»\ndone()\n}",
            ),
            (
                "A.cs",
                "class A { IEnumerable<int> F(int[] all) { foreach (var n in all) { «yield return G(n); yield return H(n + 1);|foreach (var m in Pair(n)) yield return m;|Pair(n);» } yield return 0; } «|IEnumerable<int> Pair(int n) { yield return G(n); yield return H(n + 1); }|IEnumerable<int> Pair(int n) { yield return G(n); yield return H(n + 1); }» }",
            ),
            ("A.kt", "fun f(n: Int) «{ g(n) }|= g(n)|= { g(n) }»"),
            (
                "A.kt",
                "class A {\nvar n = 0\n«fun big() = n > 3|val big get() = n > 3|val big = n > 3»\nfun f() { n++; if («big()|big|big») g() }\n}",
            ),
        ],
    );
}

#[test]
fn what_was_awaited_is_still_waited_for() {
    let part = "async Task Part() { await Open(); Log.Put(1); await Save(); }";
    let extracted = format!(
        "class A {{ async Task F() {{ «await Open(); Log.Put(1); await Save();|await Part();|Part();» Done(); }} «|{part}|{part}» }}"
    );
    assert_caught(
        "evaluation-order",
        &[
            ("A.cs", &extracted),
            (
                "A.cs",
                "class A { async Task F(List<X> all) { «foreach (var x in all) { await G(x); }|await Task.WhenAll(all.Select(async x => { await G(x); }));|all.ForEach(async x => { await G(x); });» Done(); } }",
            ),
        ],
    );
    assert!(fixed_slip("A.cs", &extracted).contains("await Part();"));
    assert_caught(
        "exception-scope",
        &[
            (
                "A.cs",
                "class A { «async|async|» Task F() { using var file = Open(); «await G(file);|await G(file).ConfigureAwait(false);|return G(file);» } }",
            ),
            (
                "A.cs",
                "class A { «async|async|» Task<int> F() { try { «return await G();|var n = await G(); return n;|return G();» } catch (E e) { Log(e); throw; } } }",
            ),
        ],
    );
    assert_quiet(&[
        ("A.cs", "class A { «async|» Task F() { Log.Put(1); «await G();|return G();» } }"),
        (
            "A.cs",
            "class A { «async|» void OnClick() { «await Open(); Log.Put(1); await Save();|Part();» } «|async void Part() { await Open(); Log.Put(1); await Save(); }» }",
        ),
    ]);
}

#[test]
fn a_lambda_has_no_this_of_its_own() {
    assert_caught(
        "name-capture",
        &[
            (
                "A.java",
                "class A { Runnable f() { return «new Runnable() { public void run() { post(this); } }|new Runnable() { @Override public void run() { post(this); } }|() -> post(this)»; } }",
            ),
            (
                "A.kt",
                "class A { fun f() = post(«object : Runnable { override fun run() { g(this) } }|object : Runnable { override fun run() = g(this) }|Runnable { g(this) }») }",
            ),
        ],
    );
    assert_quiet(&[(
        "A.java",
        "class A { Runnable f() { return «new Runnable() { public void run() { post(A.this); } }|() -> post(this)»; } }",
    )]);
}

#[test]
fn merged_handlers_did_the_same() {
    let merged = |second: &str| {
        let text = format!(
            "class A {{ void f() {{ try {{ g(); }} «catch (X e) {{ log(\"x\", e); }} catch (Y y) {{ {second} }}|catch (X ¦ Y e) {{ log(\"x\", e); }}» }} }}"
        );
        let [before, after] = [0, 1].map(|at| crate::version(&text, at).replace('¦', "|"));
        crate::warnings(&crate::change("A.java", &before, &after))
    };
    assert_eq!(merged("log(\"x\", y); throw y;"), ["diverged-duplicates"]);
    assert_eq!(merged("log(\"x\", y);"), [""; 0]);
    assert_eq!(merged("log(\"y\", y);"), [""; 0]);
}

#[test]
fn a_value_that_is_inlined_into_a_string_gets_braces() {
    let text = "fun f(box: Box) {\n«val n = box.size\nlog(\"has $n\")|log(\"has ${box.size}\")|log(\"has $box.size\")»\n}";
    assert_caught("precedence", &[("A.kt", text)]);
    assert!(fixed_slip("A.kt", text).contains("has ${box.size}"));
}

#[test]
fn equals_takes_any_object() {
    assert_caught(
        "override-change",
        &[
            (
                "A.java",
                "class A { public boolean equals(«Object|final Object|A» other) { return same(other); } }",
            ),
            (
                "A.cs",
                "class A { public «override bool Equals(object other)|override bool Equals(object? other)|bool Equals(A other)» => Same(other); }",
            ),
        ],
    );
}

#[test]
fn a_test_keeps_its_sense_in_a_call_of_the_library() {
    let demanded = "fun f(n: Int) {\n«if (n < 0) throw IllegalArgumentException(\"low\")|require(n >= 0) { \"low\" }|require(n > 0) { \"low\" }»\ng(n)\n}";
    assert_caught(
        "wrong-negation",
        &[
            (
                "A.java",
                "class A { void f(List<X> all) { «for (X x : all) { if (x.bad()) continue; g(x); }|all.stream().filter(y -> !y.bad()).forEach(y -> g(y));|all.stream().filter(y -> y.bad()).forEach(y -> g(y));» } }",
            ),
            (
                "A.java",
                "class A { boolean f(List<X> all) { «for (X x : all) { if (!x.ok()) return false; } return true;|return !all.stream().anyMatch(x -> !x.ok());|return all.stream().anyMatch(x -> x.ok());» } }",
            ),
            (
                "A.kt",
                "fun f(all: List<X>) { «for (x in all) { if (x.n > 0) g(x) }|all.filterNot { it.n <= 0 }.forEach { g(it) }|all.filterNot { it.n > 0 }.forEach { g(it) }» }",
            ),
            (
                "A.cs",
                "class A { bool F(List<X> all) { «return all.All(x => x.N != 0);|foreach (var x in all) { if (x.N == 0) return false; } return true;|foreach (var x in all) { if (x.N != 0) return false; } return true;» } }",
            ),
            ("A.kt", demanded),
        ],
    );
    assert!(fixed_slip("A.kt", demanded).contains("require(!(n < 0))"));
}

#[test]
fn a_question_stays_in_the_loop_that_changes_its_answer() {
    assert_caught(
        "evaluation-count",
        &[
            (
                "A.java",
                "class A { void f(Iterator<X> it) { «||boolean more = it.hasNext();» while («it.hasNext()|it.hasNext()|more») { «g(it.next());|X x = it.next(); g(x);|g(it.next());» } } }",
            ),
            (
                "A.java",
                "class A { void f(List<X> all) { «int n = all.size();|int count = all.size();|» for (int i = 0; i < «n|count|all.size()»; i++) { all.add(copy(i)); } } }",
            ),
            (
                "A.java",
                "class A { int n; void f() { «||int last = n;» for (int i = 0; i < «n|this.n|last»; i++) { if (g(i)) n--; } } }",
            ),
        ],
    );
    assert_quiet(&[
        (
            "A.java",
            "class A { void f(List<X> all, List<X> out) { «|int n = all.size();» for (int i = 0; i < «all.size()|n»; i++) { out.add(copy(i)); } } }",
        ),
        (
            "A.java",
            "class A { void f(List<X> all) { «|int n = all.size();» for (int i = 0; i < «all.size()|n»; i++) { if (bad(i)) { all.remove(i); break; } } } }",
        ),
    ]);
}

#[test]
fn an_extraction_is_finished() {
    let with = |slip: &str| {
        let method = "private void part(int n) { log(n); save(n); close(n - 1); }";
        format!(
            "class A {{ void f(int n) {{ begin(); «log(n); save(n); close(n - 1);|part(n);|{slip}» end(); }} «|{method}|{method}» }}"
        )
    };
    let [uncalled, copied, overlapping] =
        ["", "log(n); save(n); close(n - 1); part(n);", "part(n); close(n - 1);"].map(with);
    assert_caught(
        "evaluation-count",
        &[&uncalled, &copied, &overlapping].map(|it| ("A.java", it.as_str())),
    );
    assert!(!fixed_slip("A.java", &overlapping).contains("part(n); close"));
}

#[test]
fn a_write_still_reaches_the_array_or_the_caller() {
    assert_caught(
        "write-target-change",
        &[
            (
                "A.java",
                "class A { void f(int[] all) { «for (int i = 0; i < all.length; i++) { all[i] = all[i] * 2; }|for (int i = 0; i < all.length; i++) { all[i] *= 2; }|for (int n : all) { n = n * 2; }» } }",
            ),
            (
                "A.cs",
                "class A { «void|int|void» F(«ref||» int n) { n = n + 1; Log(n); «|return n;|» } }",
            ),
        ],
    );
}

#[test]
fn an_accessor_names_the_storage_and_not_its_property() {
    assert_caught(
        "name-capture",
        &[
            (
                "A.cs",
                "class A { «public int n;|int n; public int N { get { return n; } set { n = value; } }|int n; public int N { get { return N; } set { n = value; } }» } class U { void F(A a) { G(a.«n|N|N»); } }",
            ),
            (
                "A.kt",
                "class A {\n«private var kept = 0\nvar n: Int\nget() = kept\nset(v) { kept = v; log(v) }|var n = 0\nset(v) { field = v; log(v) }|var n = 0\nset(v) { n = v; log(v) }»\n}",
            ),
        ],
    );
}

#[test]
fn a_changed_type_keeps_what_its_values_meant() {
    assert_caught(
        "type-change",
        &[
            (
                "A.java",
                "class A { «float|double|int» wide; String f() { return \"half \" + wide / 2; } }",
            ),
            (
                "A.java",
                "class A { Map<Long, X> all; X f() { «long|final long|int» id = 5; return all.get(id); } }",
            ),
            ("A.cs", "class A { bool F(«string|String|object» a, string b) { return a == b; } }"),
        ],
    );
}

#[test]
fn extracted_code_stays_in_its_scope() {
    let part = "void Part() { Open(); Work(); Log(1); }";
    let rows =
        "IEnumerable<int> Rows(R r) { foreach (var n in r.All()) { Log(n); yield return n; } }";
    assert_caught(
        "exception-scope",
        &[
            (
                "A.cs",
                &format!(
                    "class A {{ void F() {{ «try {{ Open(); Work(); Log(1); }} finally {{ Close(); }}|try {{ Part(); }} finally {{ Close(); }}|Part(); Close();» }} «|{part}|{part}» }}"
                ),
            ),
            (
                "A.cs",
                &format!(
                    "class A {{ IEnumerable<int> F() {{ using (var r = Open()) {{ «foreach (var n in r.All()) {{ Log(n); yield return n; }}|foreach (var n in Rows(r)) yield return n;|return Rows(r);» }} }} «|{rows}|{rows}» }}"
                ),
            ),
        ],
    );
}

#[test]
fn a_getter_that_copies_loses_the_write() {
    let text = "class A { «public|private|private» List<X> all = new ArrayList<>(); «|List<X> getAll() { return all; }|List<X> getAll() { return new ArrayList<>(all); }» } class U { void f(A a, X x) { a.«all|getAll()|getAll()».add(x); } }";
    assert_caught("write-target-change", &[("A.java", text)]);
}

#[test]
fn a_field_does_not_take_the_name_of_what_is_assigned_to_it() {
    let text =
        "class A { int «kept|held|value»; public int N { set { «kept|held|value» = value; } } }";
    assert_caught("name-capture", &[("A.cs", text)]);
}

#[test]
fn every_use_turns_with_a_method_or_flag() {
    assert_caught(
        "wrong-negation",
        &[
            (
                "A.java",
                "class A { int n; boolean «isValid|isInvalid|isInvalid»() { return «n > 0|n <= 0|n <= 0»; }
                void a() { if («isValid()|!isInvalid()|!isInvalid()») save(); }
                void b() { if («isValid()|!isInvalid()|isInvalid()») send(); } }",
            ),
            (
                "A.java",
                "class A { boolean «on = true|off = false|off = false»;
                void stop() { «on = false|off = true|off = false»; }
                void b() { if («on|!off|!off») send(); } }",
            ),
        ],
    );
}

#[test]
fn a_statement_at_the_edge_of_extracted_code_is_not_lost() {
    let with_body = |body: &str| {
        format!(
            "class A {{ int sum; void run(int n) {{ start(); «check(n); sum += n; log(n); flush();|add(n);|add(n);» stop(); }}
            «|void add(int n) {{ check(n); sum += n; log(n); flush(); }}|void add(int n) {{ {body} }}» }}"
        )
    };
    let slips = ["sum += n; log(n); flush();", "check(n); sum += n; log(n);"].map(with_body);
    assert_caught("extra-edit", &[("A.java", &slips[0]), ("A.java", &slips[1])]);
}

#[test]
fn a_query_is_not_left_to_run_later() {
    let with_rest = |lambda: &str, rest: &str| {
        format!(
            "class A {{ int n; int F(List<int> l, int min) {{
            «List<int>|IList<int>|IEnumerable<int>» q = l.Where({lambda})«.ToList()|.ToList()|»; {rest} }} }}"
        )
    };
    let slips = [
        with_rest("x => x > 1", "l.Clear(); return q.Count();"),
        with_rest("x => x > min", "min = 9; return q.Count();"),
        with_rest("x => x > n++", "return q.Count() + q.Sum();"),
    ];
    assert_caught("evaluation-count", &slips.each_ref().map(|it| ("A.cs", it.as_str())));
    let harmless = with_rest("x => x > 1", "return q.Count() + q.Sum();");
    assert_quiet(&[("A.cs", &harmless.replace("|IList<int>|", "|").replace("|.ToList()|", "|"))]);
}

#[test]
fn a_write_does_not_go_to_the_copy_that_a_getter_makes() {
    assert_caught(
        "write-target-change",
        &[(
            "A.kt",
            "data class P(var n: Int)
            class A {\n«val p = P(0)|private val q = P(0)\nval p get() = q|private val q = P(0)\nval p get() = q.copy()»\n}
            fun f(a: A) { a.p.n = 2 }",
        )],
    );
}

#[test]
fn a_part_of_an_initialiser_may_become_a_field() {
    assert_quiet(&[(
        "A.cs",
        "class A { «|static readonly int Base = Load();» static readonly int Max = «Load()|Base» * 2; }",
    )]);
}

#[test]
fn a_value_may_be_kept_in_a_field_before_it_is_used() {
    assert_quiet(&[(
        "A.java",
        "class A { «|Gauge gauge;» void up(Board b) { «new Gauge().bind(b);|gauge = new Gauge(); gauge.bind(b);» } }",
    )]);
}
