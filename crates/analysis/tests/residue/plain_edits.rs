//! Fixes and features that resemble a slip, or that a small refactoring only serves.

use crate::{assert_meant, assert_quiet, warned};

#[test]
fn a_test_may_be_mended_where_it_stands() {
    assert_meant(&[
        "class A { void f(Job job) { if («|!»job.isDone()) { job.run(); } } }",
        "class A { Object f(Job job) { return job «==|!=» null ? job.name() : null; } }",
        "class A { void f(Buffer in, int mask) { if (Bits.has(mask, 3)) { in.skip(9); } if (Bits.has(mask, «3|4»)) { in.skip(8); } } }",
    ]);
    let carried = "class A { void f(Job job) { job.open(); «if (job.isDone()) { job.log(1); job.close(); }|end(job);» }
        «|void end(Job job) { if (!job.isDone()) { job.log(1); job.close(); } }» }";
    assert_eq!(warned("A.java", carried), ["extra-edit"]);
}

#[test]
fn a_variable_may_come_or_go_with_code_that_uses_it() {
    assert_meant(&[
        "class A { void f(Row row) { «Log.put(row.time().millis());|Time time = row.time(); if (time != null) { Log.put(time.millis()); }» } }",
        "class A { void f(Row row) { «Log.put(row.id());|Id id = row.id(); Log.put(id); Audit.note(id);» } }",
        "class A { void f(Row row) { «int size = row.size(); if (size != 0) { Log.put(size); }|Log.put(row.size());» } }",
    ]);
    let slip = "class A { void f(Row row) { «Log.put(row.size() + 1);|int size = row.size() + 2; Log.put(size);» } }";
    assert_eq!(warned("A.java", slip), ["extra-edit"]);
}

#[test]
fn extracted_code_may_gain_a_test_for_null() {
    assert_meant(&["class A { void f(Session s, Date end) { s.open(); «s.user(1); s.until(end); s.save();|fill(s, end);» }
        «|void fill(Session s, Date end) { s.user(1); if (end != null) { s.until(end); } s.save(); }» }"]);
}

#[test]
fn a_new_constant_or_modifier_carries_no_code() {
    let swapped = "«out.put(\"a\", 1); out.put(\"b\", 2);|out.put(\"b\", 2); out.put(\"a\", 1);»";
    assert_meant(&[
        &format!(
            "import java.util.Map; class A {{ «|static final String ID = \"id\";» void f(Map<String, Integer> out) {{ {swapped} «|out.put(ID, 3);» }} }}"
        ),
        &format!(
            "import java.util.Map; class A {{ «|final» void f(Map<String, Integer> out) {{ {swapped} }} }}"
        ),
    ]);
}

#[test]
fn a_clock_may_be_asked_in_a_loop_beside_a_variable_that_holds_another_reading() {
    assert_meant(&["class A { long f(Feed feed) { long start = System.nanoTime(), end = 0;
        while (feed.waits()) { feed.poll(); «} end = System.nanoTime();|end = System.nanoTime(); }» return end - start; } }"]);
}

#[test]
fn a_constructor_may_test_its_parameter_in_place_of_the_empty_field() {
    assert_meant(&[
        "class A { Config config; A(Config config) { if («this.|»config == null) { throw new Missing(); } this.config = config; } }",
    ]);
    let filled =
        "class A { int size; A(int size) { this.size = 2 * size; Log.put(«this.|»size); } }";
    assert_eq!(warned("A.java", filled), ["name-capture"]);
}

#[test]
fn parameters_may_be_reordered_to_agree_with_their_calls() {
    let text = |signatures: &str| {
        format!(
            "class A {{ void mark({signatures}) {{ Log.row(row); Log.col(col); }} void f(int row) {{ mark(0, row); }} }}"
        )
    };
    assert_meant(&[&text("«int row, int col|int col, int row»")]);
    assert_eq!(warned("A.java", &text("«int col, int row|int row, int col»")), ["stale-call-site"]);
}

#[test]
fn a_wider_whole_number_prints_alike() {
    let text =
        |types: &str| format!("class A {{ String f({types} n) {{ return String.valueOf(n); }} }}");
    assert_quiet(&[("A.java", &text("«int|long»"))]);
    assert_eq!(warned("A.java", &text("«char|int»")), ["overload-switch"]);
}

#[test]
fn a_getter_and_a_setter_of_two_classes_share_only_a_name() {
    let text = |target: &str| {
        format!("class In {{ private int id; int getId() {{ return id; }} void setId(int id) {{ this.id = id; }} }}
        class Out {{ private int id; void setId(int id) {{ this.id = id; }} }}
        class A {{ void f(In in, {target} out) {{ «|int id = in.getId();» out.setId(7); Log.put(«in.getId()|id»); }} }}")
    };
    assert!(!warned("A.java", &text("Out")).contains(&"evaluation-order"));
    assert_eq!(warned("A.java", &text("In")), ["evaluation-order"]);
}

#[test]
fn a_member_of_an_imported_object_may_be_kept_in_a_property() {
    assert_quiet(&[(
        "A.kt",
        "import res.MR\nobject Screen {\n«|val key = MR.strings.backup»\nfun f() { show(«MR.strings.backup|key») }\n}",
    )]);
}

#[test]
fn setters_may_give_way_to_locals_that_fill_a_constructor() {
    assert_quiet(&[("A.java", "class Point { double x; «void setX(double x) { this.x = x; }|Point(double x) { this.x = x; }» }
        class A { Point f(String text) { «Point point = new Point();|double x;»
        try { «point.setX(Double.parseDouble(text));|x = Double.parseDouble(text);» } catch (Bad e) { throw new Wrong(text); }
        return «point|new Point(x)»; } }")]);
}

#[test]
fn a_field_that_starts_as_null_may_be_read_before_its_initialiser() {
    let text = |value: &str| {
        format!(
            "class A {{ Object first = start(); «|Job job = {value};» Object start() {{ return Jobs.after(«null|job»); }} }}"
        )
    };
    assert_meant(&[&text("null")]);
    assert_eq!(warned("A.java", &text("new Job()")), ["initialization-order"]);
}

#[test]
fn the_value_of_a_property_is_not_pasted_into_itself() {
    assert_quiet(&[(
        "A.kt",
        "object A {\nval flags = «|if (isNew()) 1 else {\n@Suppress(\"DEPRECATION\")\n»Flag.A or Flag.B«|\n}»\n}",
    )]);
}

#[test]
fn a_choice_may_be_cut_in_two() {
    assert_meant(&[
        "class A { void f(Parser p) { if (p.has(«3|2»)) { p.a(); p.b(); «|} if (p.has(1)) {» p.c(); } } }",
    ]);
}

#[test]
fn a_branch_may_get_other_code_that_has_a_copy_beside_it() {
    assert_meant(&[
        "class A { boolean f(Box box) { box.clear(); if (box.isNull()) { «box.clear(); return true;|return false;» } box.read(); return false; } }",
        "class A { void f(Cache cache) { if (cache.size() «<=|==» 9) «{ cache.put(1); }|{ cache.clear(); } cache.put(1);» } }",
        "class A { void f(Tree tree) { if («tree.is(\"html\")|!tree.is(\"frame\")») { tree.fail(); } } }",
    ]);
}

#[test]
fn branches_may_change_places_as_the_method_of_their_test_turns_round() {
    assert_meant(&["class A { int size; boolean isOn() { return size «==|!=» 0; }
        void f() { if (isOn()) { Log.«a|b»(); } else { Log.«b|a»(); } } }"]);
}

#[test]
fn a_loop_that_does_other_things_may_run_the_other_way() {
    assert_meant(&["class A { void f(Node[] all, Nodes out) {
        «for (int i = all.length - 1; i >= 0; i--) { adopt(all[i]); out.addFirst(all[i]); }|for (Node it : all) { adopt(it); } out.addAllFirst(all);» } }"]);
}

#[test]
fn a_continue_that_is_extracted_with_its_loop_ends_what_it_did() {
    let text = "class A { void f(String names, Rule rule) { rule.open();
        «if (names != null) { for (String it : names.split(\",\")) { if (it.isEmpty()) continue; rule.add(it); } }|add(names, rule);» rule.close(); }
        «|void add(String names, Rule rule) { if (Texts.isEmpty(names)) return; for (String it : names.split(\",\")) { if (it.isEmpty()) continue; rule.add(it); } }» }";
    assert!(!warned("A.java", text).contains(&"lost-control-flow"));
}

#[test]
fn a_test_for_null_may_give_way_to_one_for_an_object() {
    assert_meant(&[
        "class A { void f(Job now, Job own) { if (now «!= null|== own») { now.stop(); } } }",
    ]);
}
