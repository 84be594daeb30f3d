//! The getters and setters that Lombok writes.

use unfactor_analysis::Verdict;

use crate::{
    assert_caught, assert_folded, assert_quiet, assert_shown, fixed_slip, folds_wholly, report_on,
    verdicts,
};

fn bean(mark: &str, field: &str, method: &str) -> String {
    format!(
        "import lombok.*; import lombok.experimental.*;\n{mark}\nclass Box {{\n {field}\n«{method}|»\n}}"
    )
}

#[test]
fn an_accessor_folds_where_lombok_writes_the_same() {
    for (mark, field, method) in [
        ("@Getter", "int size;", "public int getSize() { return size; }"),
        ("@Data", "int size;", "public void setSize(int n) { this.size = n; }"),
        ("@Value", "boolean open;", "public boolean isOpen() { return this.open; }"),
        ("@Data", "boolean isOpen;", "public void setOpen(boolean on) { isOpen = on; }"),
        (
            "",
            "@Getter(AccessLevel.PROTECTED) Boolean open;",
            "protected Boolean getOpen() { return open; }",
        ),
        ("", "@Getter static int size;", "public static int getSize() { return size; }"),
        ("@Getter @Accessors(fluent = true)", "int size;", "public int size() { return size; }"),
        (
            "@Setter @Accessors(chain = true)",
            "int n;",
            "public Box setN(int n) { this.n = n; return this; }",
        ),
    ] {
        assert_folded(&[("Box.java", &bean(mark, field, method))]);
    }
}

#[test]
fn an_accessor_is_shown_where_lombok_writes_none_or_another() {
    let getter = "public int getSize() { return size; }";
    for (mark, field, method) in [
        ("@Setter", "int size;", getter),
        ("@Getter", "@Getter(AccessLevel.NONE) int size;", getter),
        ("@Getter(AccessLevel.PACKAGE)", "int size;", getter),
        ("@Getter @Accessors(fluent = true)", "int size;", getter),
        ("@Getter", "static int size;", "public static int getSize() { return size; }"),
        ("@Getter", "Integer size;", getter),
        ("@Getter", "Boolean open;", "public Boolean isOpen() { return open; }"),
        ("@Getter", "int size, room;", "public int getSize() { return room; }"),
        ("@Getter", "int size;", "public synchronized int getSize() { return size; }"),
        ("@Getter", "int size;", "@JsonIgnore public int getSize() { return size; }"),
        ("@Setter", "@NonNull String s;", "public void setS(String s) { this.s = s; }"),
        ("@Setter", "int n;", "public Box setN(int n) { this.n = n; return this; }"),
        (
            "@Data @FieldDefaults(makeFinal = true)",
            "int n;",
            "public void setN(int n) { this.n = n; }",
        ),
        ("@Value", "int n;", "public void setN(int n) { this.n = n; }"),
    ] {
        assert_shown(&[("Box.java", &bean(mark, field, method))]);
    }
    let foreign =
        bean("@Value", "int size;", getter).replace("import lombok.*;", "import shop.Value;");
    assert_shown(&[("Box.java", &foreign)]);
}

#[test]
fn the_calls_of_an_accessor_that_is_left_to_lombok_stay_as_they_were() {
    assert_folded(&[(
        "Box.java",
        "interface Sized { int getSize(); }
        @lombok.Data class Box implements Sized {
            int size;
            «@Override public int getSize() { return size; }|»
            int twice() { return 2 * getSize(); }
        }
        class Shelf { int load(Box box, Sized other) { return box.getSize() + other.getSize(); } }",
    )]);
}

#[test]
fn a_renamed_field_takes_its_generated_accessors_along() {
    let text = "@lombok.Data class Box {
            private int «count|size|size»;
            private int room;
            private boolean «open|active|active»;
        }
        class Shelf {
            int load(Box box) {
                box.«setCount|setSize|setSize»(3);
                if (box.«isOpen|isActive|isActive»()) return 0;
                return box.«getCount|getSize|getRoom»();
            }
            Object all(java.util.List<Box> boxes) { return boxes.stream().map(Box::«getCount|getSize|getSize»); }
        }";
    assert_eq!(
        verdicts("Box.java", "Rename Attribute", text, 1),
        vec![(Verdict::Preserving, None); 2]
    );
    assert!(folds_wholly("Box.java", text));
    assert_shown(&[(
        "Box.java",
        &text.replace("«getCount|getSize|getRoom»", "«getCount|getRoom»"),
    )]);
}

#[test]
fn a_generated_accessor_may_override() {
    assert_shown(&[
        (
            "Box.java",
            "class Box { int «size|getCount»() { return 1; } int load() { return «size|getCount»(); } }
            class Crate extends Box { @lombok.Getter int count; }",
        ),
        (
            "Box.java",
            "class Box { int n;
                «|int getCount() { return n * 2 + 1; }»
                int load() { Log.note(); return «n * 2 + 1|getCount()»; }
            }
            class Case extends Box {}
            @lombok.Data class Crate extends Case { int count; }",
        ),
        (
            "Box.java",
            "class Box { int getSize() { return 1; } }
            @lombok.Getter class Crate extends Box { int «size|sizeInside»; }",
        ),
        ("Box.java", "@lombok.Getter class Box extends Exception { String «message|fullMessage»; }"),
    ]);
}

#[test]
fn a_generated_accessor_is_its_field_unless_something_overrides_it() {
    let with = |heir: &str| {
        format!(
            "@lombok.Data class Box {{ String name; }} {heir}
            class Shelf {{ int load(Box box) {{
                «box.name = \"a\"|box.setName(\"a\")»;
                return «box.name|box.getName()».length();
            }} }}"
        )
    };
    assert_folded(&[("Box.java", &with(""))]);
    assert_shown(&[
        ("Box.java", &with("class Crate extends Box { public String getName() { return \"\"; } }")),
        ("Box.java", &with("class Crate extends Box { @lombok.Setter String name; }")),
    ]);
}

#[test]
fn a_flag_with_a_generated_getter_is_not_proved_inverted() {
    assert_shown(&[(
        "Box.java",
        "@lombok.Getter class Box { private boolean «enabled = true|disabled = false»;
            void run() { if («enabled|!disabled») Log.note(); }
        }
        class Shelf { boolean runs(Box box) { return box.«isEnabled|isDisabled»(); } }",
    )]);
}

const TRIMMING: &str = "«|@lombok.Data|@lombok.Data»
class Box {
    private String name;
    «public String getName() { return name; }||»
    «public void setName(String name) { this.name = name.trim(); }|public void setName(String name) { this.name = name.trim(); }|»
}";

#[test]
fn an_accessor_that_did_more_than_the_generated_one_is_a_slip() {
    assert_caught("override-change", &[("Box.java", TRIMMING)]);
    assert!(fixed_slip("Box.java", TRIMMING).contains("this.name = name.trim();"));
}

#[test]
fn one_that_is_deleted_from_a_class_which_had_lombok_is_an_edit() {
    let text = bean("@Data", "String name;", "public void setName(String s) { name = s.trim(); }");
    assert_quiet(&[("Box.java", &text)]);
    assert_shown(&[("Box.java", &text)]);
}

#[test]
fn a_read_that_passes_a_generated_setter_is_a_slip() {
    assert_caught(
        "evaluation-order",
        &[(
            "Box.java",
            "@lombok.Data class Box { String name; }
            class Shelf { int load(Box box) {
                «||String name = box.getName();»
                box.setName(\"a\");
                «|String name = box.getName();|»
                return «box.getName()|name|name».length();
            } }",
        )],
    );
}

#[test]
fn a_test_of_one_field_guards_no_read_of_another() {
    assert_quiet(&[(
        "Box.java",
        "@lombok.Data class Box { String owner; String name; }
        class Shelf { boolean holds(Box box) {
            «|String name = box.getName();»
            return box.getOwner() == null && «box.getName()|name».isEmpty();
        } }",
    )]);
}

#[test]
fn a_method_may_not_take_or_leave_the_place_of_a_generated_accessor() {
    let with = |code: &str| format!("@lombok.Data class Box {{ String name;\n {code} }}");
    let extracted = "«|String NAME() { return name.trim(); }»\n int size() { return «name.trim()|NAME()».length(); }";
    let renamed = "String «NAME|trimmed»() { return name.trim(); } int size() { return «NAME|trimmed»().length(); }";
    for code in [extracted, renamed] {
        assert_shown(&[("Box.java", &with(&code.replace("NAME", "getName")))]);
        assert_folded(&[("Box.java", &with(&code.replace("NAME", "getLabel")))]);
    }
}

#[test]
fn the_accessors_lead_to_each_of_many_renamed_fields() {
    let each = |code: fn(usize) -> String| (0..60).map(code).collect::<String>();
    let fields = each(|n| format!("int «item{n}|value{n}»;\n"));
    let users = each(|n| format!("void put{n}(Box box) {{ box.set«Item{n}|Value{n}»({n}); }}\n"));
    assert_folded(&[(
        "Box.java",
        &format!("@lombok.Data class Box {{\n{fields}}}\nclass Shelf {{\n{users}}}"),
    )]);
}

#[test]
fn a_folded_call_of_a_generated_accessor_is_put_down_to_its_field() {
    let report = report_on(&[
        ("Box.java", "@lombok.Data class Box { int «count|itemCount»; }"),
        (
            "Shelf.java",
            "class Shelf { int load(Box box) {\n return box.«getCount|getItemCount»();\n} }",
        ),
    ]);
    let shelf = report.diff.files.last().unwrap().ranges();
    let hints: Vec<_> = shelf.iter().filter_map(|range| range.mark.hint.as_deref()).collect();
    assert_eq!(hints, ["renamed to itemCount", "renamed from count"]);
}
