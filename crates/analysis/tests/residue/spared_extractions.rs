//! Extractions beside an edit, which resemble a slip of another rule.

use crate::warned;

#[test]
fn a_tuple_may_hand_back_what_extracted_code_assigned() {
    let text = "class A { void F(Build b) {
          «string span = \"\"; if (b.Began) span = Log.Span(b); string tip = Log.Tip(b);|(string span, string tip) = Describe(b);»
          Log.Put(span, tip); }
        «|(string, string) Describe(Build b) { string span = \"\"; if (b.Began) span = Log.Span(b, 2);
          string tip = Log.Tip(b); return (span, tip); }» }";
    assert!(!warned("A.cs", text).contains(&"missing-return"));
}

#[test]
fn an_extracted_getter_may_read_the_field_that_a_parameter_has_just_filled() {
    let text = "class A { int rows;
        void set(int rows) { int old = «Math.max(this.rows, 1)|shown()»; this.rows = rows; Log.fire(old, «Math.max(rows, 1)|shown()»); }
        «|int shown() { return Math.max(rows, 1); }» }";
    assert!(!warned("A.java", text).contains(&"missing-parameter"));
}

#[test]
fn a_statement_that_went_is_no_part_of_an_extracted_expression() {
    let text = "class A { Box box;
        void save() { «box.setText(box.text().trim().intern());|» Log.keep(«box.text().trim()|words()»); }
        void find() { Log.find(«box.text().trim()|words()»); }
        «|String words() { return box.text().trim(); }» }";
    assert!(!warned("A.java", text).contains(&"diverged-duplicates"));
}

#[test]
fn a_variable_cannot_be_passed_to_the_call_that_gives_its_value() {
    let text = "class A { Pipe pipe;
        void f(Lens lens) { Pipe pipe = «Pipes.of(this); pipe.set(lens); pipe.aim(1)|ready(lens)»; pipe.run(); }
        «|Pipe ready(Lens lens) { pipe.set(lens); pipe.aim(2); return pipe; }» }";
    assert!(!warned("A.java", text).contains(&"missing-parameter"));
}
