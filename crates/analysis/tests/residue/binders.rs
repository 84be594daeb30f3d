//! Renames that part a declaration from another to which a framework bound it by name.

use crate::{assert_folded, assert_shown, fixed_slip, folds_wholly, report_on, warned};

#[derive(Debug, PartialEq)]
enum Outcome {
    Folded,
    Shown,
    Warned,
}
use Outcome::{Folded, Shown, Warned};

#[track_caller]
fn assert_outcome(path: &str, text: &str, expected: &Outcome) {
    let outcome = match (&warned(path, text)[..], folds_wholly(path, text)) {
        ([], true) => Folded,
        ([], false) => Shown,
        (["name-capture"], false) => Warned,
        other => panic!("{other:?} for {text}"),
    };
    assert_eq!(&outcome, expected, "{text}");
}

const ENTITIES: &str = r#"
    @Entity class User { @Column(name = "nm") private String «name|title|title»; private int age; }
    @Entity class Shop { @Id private String name; private User owner; private List<User> staff; }"#;

#[test]
fn a_derived_query_follows_the_properties_of_its_entity() {
    for (entity, method, outcome) in [
        ("User", "User findByName(String it);", Warned),
        ("User", "User findByAgeLessThanAndNameIsNotLike(int age, String it);", Warned),
        ("User", "User findFirstByOrderByAgeDescNameAsc();", Warned),
        ("Shop", "Shop findByOwnerName(String it);", Warned),
        ("Shop", "boolean existsByStaff_NameIn(List<String> all);", Warned),
        ("Shop", "Shop findByName(String it);", Folded),
        ("User", "User findByAge(int it);", Folded),
        ("User", "default User findByName(String it) { return null; }", Folded),
        ("User", r#"@Query("from User") User findByName(String it);"#, Folded),
    ] {
        let text =
            format!("{ENTITIES} interface R extends JpaRepository<{entity}, Long> {{ {method} }}");
        assert_outcome("A.java", &text, &outcome);
    }
}

#[test]
fn a_written_query_follows_its_aliases() {
    for (arguments, outcome) in [
        (r#""select u from User u where u.name = :it""#, Warned),
        (r#""select s from Shop as s " + "order by s.owner.name""#, Warned),
        (r#""select s from Shop s join s.staff m where m.name = :it""#, Warned),
        (r#""select x from #{#entityName} x where x.name = :it""#, Shown),
        (r#""select s from Shop s where s.name = :name""#, Folded),
        (r#""select u from User u where u.nameless = 1""#, Folded),
        (r#"value = "select * from User u where u.name = 1", nativeQuery = true"#, Folded),
    ] {
        let text = format!("{ENTITIES} interface R {{ @Query({arguments}) Object all(); }}");
        assert_outcome("A.java", &text, &outcome);
    }
}

#[test]
fn a_query_in_an_unchanged_file_is_found_and_fixed() {
    let user =
        "class A { Object f(Store m) { return m.createQuery(\"from User u order by u.name\"); } }";
    let findings = report_on(&[("User.java", ENTITIES), ("A.java", user)]).findings;
    assert_eq!(
        findings[0].message,
        "`name` was renamed to `title`, but this query still asks for it"
    );
    assert!(fixed_slip("A.java", &format!("{ENTITIES} {user}")).contains("order by u.title\""));
}

#[test]
fn a_kotlin_property_is_queried_too() {
    let text = "@Entity class User(@Column(name = \"nm\") var «name|title»: String)
        interface R : CrudRepository<User, Long> { fun findByName(it: String): User }";
    assert_outcome("A.kt", text, &Warned);
}

#[test]
fn a_mapping_pairs_properties_by_name() {
    for (theirs, settings, outcome) in [
        ("Name", "", Warned),
        ("Name", "«|.ForMember(v => v.Name, o => o.MapFrom(u => u.Title))»", Shown),
        ("Title", "", Shown),
        ("NameLength", "", Shown),
        ("«Name|Title»", "", Folded),
        ("Age", "", Folded),
    ] {
        let text = format!(
            "class User {{ public string «Name|Title» {{ get; set; }} }}
             class View {{ public string {theirs} {{ get; set; }} }}
             class Maps : Profile {{ Maps() {{ CreateMap<User, View>(){settings}; }} }}"
        );
        assert_outcome("A.cs", &text, &outcome);
    }
}

#[test]
fn a_mapper_goes_by_accessors_and_components() {
    let mapper =
        "record View(String name) { } @Mapper interface M { List<View> of(List<User> all); }";
    for (user, outcome) in [
        ("record User(String «name|title») { }", Warned),
        (
            "class User { private String s; public String «getName|getTitle»() { return s; } }",
            Warned,
        ),
        ("@lombok.Getter class User { private String «name|title»; }", Warned),
        (
            "class User { private String «name|s»; public String getName() { return «name|s»; } }",
            Folded,
        ),
    ] {
        assert_outcome("A.java", &format!("{user} {mapper}"), &outcome);
    }
}

#[test]
fn a_name_chooses_among_the_beans_of_a_type() {
    let field = "class A { @Autowired private Pool «fast|pool»; }";
    let two = "@Bean Pool fast() { return a(); } @Bean Pool spare() { return b(); }";
    for (user, beans, outcome) in [
        (field, two, Warned),
        ("@Service class A { A(Pool «fast|pool») { «fast|pool».open(); } }", two, Warned),
        (field, &format!("@Profile(\"a\") {two}"), Shown),
        (field, &format!("@Primary {two}"), Folded),
        (field, "@Bean Pool fast() { return a(); }", Folded),
        ("class A { @Autowired @Qualifier(\"fast\") private Pool «fast|pool»; }", two, Folded),
        ("class A { A(Pool «fast|pool») { «fast|pool».open(); } }", two, Folded),
    ] {
        assert_outcome("A.java", &format!("{user} class Beans {{ {beans} }}"), &outcome);
    }
}

#[test]
fn an_object_of_a_namesake_is_no_bean_of_that_type() {
    let user = "class A { @Autowired private Pool «pool|shared»; } @Service class Pool {}";
    for (nested, outcome) in [("", Shown), ("static class Pool {}", Folded)] {
        let beans = format!("class Beans {{ {nested} @Bean Pool spare() {{ return b(); }} }}");
        assert_outcome("A.java", &format!("{user} {beans}"), &outcome);
    }
}

#[test]
fn the_names_in_a_mybatis_mapper_are_those_of_its_statements() {
    let method = "@Mapper interface Users { User «byId|findById»(long id); }";
    let class = "@Mapper interface «Users|People» { User byId(long id); }";
    for text in [method, class] {
        assert_shown(&[(
            "A.java",
            &format!("import org.apache.ibatis.annotations.Mapper; {text}"),
        )]);
        assert_folded(&[("A.java", &format!("import org.mapstruct.Mapper; {text}"))]);
    }
}

#[test]
fn a_property_is_deserialised_only_through_a_public_setter() {
    let class = |setter: &str| format!("public class A {{ public int N {{ get; {setter} }} }}");
    for setter in ["«set;|»", "«|init;»", "«|private» set;"] {
        assert_shown(&[("A.cs", &class(setter))]);
    }
    for setter in ["«set|init»;", "«private set;|»"] {
        assert_folded(&[("A.cs", &class(setter))]);
    }
}
