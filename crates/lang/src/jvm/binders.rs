//! How Spring, JPA, MapStruct and MyBatis bind declarations by their names.

use unfactor_ir::{Binders, Flags, Kind, Member};

pub const REPOSITORIES: &str = "JpaRepository CrudRepository ListCrudRepository \
    PagingAndSortingRepository MongoRepository ReactiveCrudRepository CoroutineCrudRepository";

pub static BINDERS: Binders = Binders {
    property,
    is_filled: |_| false,
    mapper_annotations: "Mapper",
    mapping_calls: "",
    statement_packages: "org.apache.ibatis.annotations com.baomidou.mybatisplus.core.mapper",
    entity_annotations: "Entity Embeddable MappedSuperclass Document",
    query_takers: "Query NamedQuery createQuery",
    native_option: "nativeQuery",
    repositories: REPOSITORIES,
    queried_paths,
    injecting_annotations: "Autowired Inject",
    providing_annotation: "Bean",
    choosing_annotations: "Qualifier Named Primary",
};

/// What may follow a property in the name of a query. Several may, as in `NameIsNotLike`.
const OPERATORS: &str = "IgnoreCase IgnoringCase All Asc Desc Between LessThanEqual LessThan \
    GreaterThanEqual GreaterThan Before After Null Empty Like StartingWith StartsWith EndingWith \
    EndsWith Containing Contains In Near Within Regex Matches Exists True False Equals Not Is";

fn property(member: Member<'_>) -> Option<String> {
    let is_exposed = !member.node.is_private() || !member.generated_accessors().is_empty();
    let after = |verb: &str| after_word(member.name(), verb).map(decapitalised);
    match (member.kind(), member.parameters().count()) {
        _ if member.has(Flags::STATIC) => None,
        (Kind::Field, _) if is_exposed || member.has(Flags::PRIMARY) => {
            Some(member.name().to_owned())
        }
        (Kind::Method, 0) if is_exposed => after("get").or_else(|| after("is")),
        (Kind::Method, 1) if is_exposed => after("set"),
        _ => None,
    }
}

fn queried_paths(method: &str) -> Vec<&str> {
    let start = method.match_indices("By").find_map(|(at, _)| after_word(&method[at..], "By"));
    let (mut paths, mut rest) = (Vec::new(), start.unwrap_or_default());
    while !rest.is_empty() {
        let link = rest.char_indices().find_map(|(at, _)| {
            let mut links = ["OrderBy", "And", "Or", "Asc", "Desc"].into_iter();
            Some((at, links.find_map(|link| after_word(&rest[at..], link))?))
        });
        let (end, next) = link.unwrap_or((rest.len(), ""));
        paths.push(without_operators(&rest[..end]));
        rest = next;
    }
    paths.retain(|path| !path.is_empty());
    paths
}

fn without_operators(criterion: &str) -> &str {
    let shorter = OPERATORS.split_ascii_whitespace().find_map(|it| criterion.strip_suffix(it));
    shorter.filter(|rest| !rest.is_empty()).map_or(criterion, without_operators)
}

/// The words of a name that follow its first ones.
fn after_word<'n>(name: &'n str, first: &str) -> Option<&'n str> {
    name.strip_prefix(first).filter(|rest| rest.starts_with(char::is_uppercase))
}

fn decapitalised(name: &str) -> String {
    let mut name = name.to_owned();
    name.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
    name
}
