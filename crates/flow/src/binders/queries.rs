//! A query names the fields of entities, in a string or in the name of a repository's method.

use rustc_hash::FxHashMap;
use unfactor_ir::{Class, Flags, Kind, Member, Pair, Role, Side, lists, type_text};
use unfactor_resolve::Site;

use super::{Binder, binders, held_class, is_marked, names};
use crate::Versions;
use crate::marks::{framework_marks, has_mark};

pub(super) fn leads(fields: Pair<Member<'_>>) -> Vec<&str> {
    if !is_renamed_in_entity(fields) {
        return Vec::new();
    }
    let (class, binders) = (fields.after.class, binders(fields.after.class));
    names(&[binders.query_takers, binders.repositories, class.name(), fields.before.name()])
}

impl<'a> Versions<'a> {
    /// A query that still asks for a renamed field by its old name.
    pub(super) fn stale_query(&self, fields: Pair<Member<'a>>) -> Option<Binder<'a>> {
        if !is_renamed_in_entity(fields) {
            return None;
        }
        let (class, old) = (fields.after.class, fields.before.name());
        let (takers, repositories) = (binders(class).query_takers, binders(class).repositories);
        let holders = self.classes_near(Some(old), &[takers]).unwrap_or_default();
        let code = holders.into_iter().flat_map(|holder| {
            Site::header_of(holder).into_iter().chain(holder.members_mentioning(old).map(Site::of))
        });
        let queries = code.flat_map(Site::subtree).filter(|it| takes_query(*it));
        let written = queries.filter_map(|query| self.stale_path(query, fields));
        let mut all = [None, Some(class.name())].into_iter();
        let all = all.find_map(|word| self.classes_near(word, &[repositories])).unwrap_or_default();
        let derived = all.into_iter().filter_map(|it| self.stale_method(it, fields));
        let mut found = written.chain(derived).min_by_key(|binder| !binder.is_certain)?;
        // Where getters carry the annotations, queries go by those.
        let is_field_mapped = |it: Member<'a>| {
            it.kind() == Kind::Field
                && (it.has(Flags::PROPERTY) || framework_marks(Site::of(it)).next().is_some())
        };
        found.is_certain &= self.all_members(Side::After, class).into_iter().any(is_field_mapped)
            && self.resolvers.after.members(class, old).is_empty();
        Some(found)
    }

    /// A string of a query that has a path such as `order.customer.name` through the old name.
    fn stale_path(&self, query: Site<'a>, fields: Pair<Member<'a>>) -> Option<Binder<'a>> {
        let strings = query.children_in(Role::Argument).flat_map(Site::subtree);
        let strings: Vec<_> = strings.filter(|it| it.kind() == Kind::String).collect();
        let paths: Vec<_> = strings.iter().flat_map(|&it| paths_in(it)).collect();
        let aliases = self.aliases(query, &paths);
        let stale = paths.iter().filter_map(|&(site, path)| {
            let end = format!("{path}.").find(&format!(".{}.", fields.before.name()))?;
            let owner = self.class_at(&aliases, &path[..end]);
            let is_ours = |it| self.resolvers.after.is_subclass(it, fields.after.class);
            owner.is_none_or(is_ours).then_some(Binder { site, is_certain: owner.is_some() })
        });
        stale.min_by_key(|binder| !binder.is_certain)
    }

    /// The classes of the words that follow an entity or a joined path, as in `User u`.
    fn aliases(
        &self,
        query: Site<'a>,
        paths: &[(Site<'a>, &'a str)],
    ) -> FxHashMap<&'a str, Class<'a>> {
        let words = paths.iter().map(|it| it.1).filter(|it| !it.eq_ignore_ascii_case("as"));
        let mut aliases = FxHashMap::default();
        for (source, alias) in words.clone().zip(words.skip(1)) {
            let entity = || self.resolvers.after.class_named(query.class(), source);
            let joined = source.contains('.').then(|| self.class_at(&aliases, source)).flatten();
            if let Some(class) = joined.or_else(entity) {
                aliases.entry(alias).or_insert(class);
            }
        }
        aliases
    }

    fn class_at(&self, aliases: &FxHashMap<&'a str, Class<'a>>, path: &str) -> Option<Class<'a>> {
        let mut steps = path.split('.');
        let start = *aliases.get(steps.next()?)?;
        steps.try_fold(start, |class, step| self.class_held_by(self.field_of(class, step)?))
    }

    /// A method of a repository whose name asks for the old name.
    fn stale_method(&self, holder: Class<'a>, fields: Pair<Member<'a>>) -> Option<Binder<'a>> {
        let (binders, parents) = (binders(holder), self.resolvers.after.foreign_supertypes(holder));
        let parent = parents.iter().find(|it| lists(binders.repositories, &it.name))?;
        let entity = parent.argument(0)?.class?;
        let is_stale = |method: &Member<'a>| {
            let mut paths = (binders.queried_paths)(method.name()).into_iter();
            method.has(Flags::ABSTRACT)
                && !has_mark(Site::of(*method), binders.query_takers)
                && paths.any(|path| self.leads_through(entity, &path.replace('_', ""), fields))
        };
        holder.members().find(is_stale).map(|it| Binder { site: Site::of(it), is_certain: true })
    }

    /// Whether a path such as `CustomerName` passes the old name. Its longest first step counts.
    fn leads_through(&self, class: Class<'a>, path: &str, fields: Pair<Member<'a>>) -> bool {
        let ends = path.rmatch_indices(char::is_uppercase).map(|it| it.0).filter(|&at| at > 0);
        let is_ours = self.resolvers.after.is_subclass(class, fields.after.class);
        let by_first_step = |end: usize| {
            let (step, rest) = path.split_at(end);
            if is_ours && step.eq_ignore_ascii_case(fields.before.name()) {
                return Some(true);
            }
            let next = self.class_held_by(self.field_of(class, step)?);
            Some(!rest.is_empty() && next.is_some_and(|it| self.leads_through(it, rest, fields)))
        };
        [path.len()].into_iter().chain(ends).find_map(by_first_step) == Some(true)
    }

    fn field_of(&self, class: Class<'a>, name: &str) -> Option<Member<'a>> {
        let mut members = self.all_members(Side::After, class).into_iter();
        members.find(|it| it.kind() == Kind::Field && it.name().eq_ignore_ascii_case(name))
    }

    fn class_held_by(&self, field: Member<'a>) -> Option<Class<'a>> {
        held_class(&self.resolvers.after.type_of(Site::of(field))?)
    }
}

fn is_renamed_in_entity(fields: Pair<Member<'_>>) -> bool {
    !fields.same(Member::name)
        && fields.both(|it| it.kind() == Kind::Field && !it.has(Flags::STATIC))
        && is_marked(fields.after.class, binders(fields.after.class).entity_annotations)
}

fn takes_query(site: Site<'_>) -> bool {
    let binders = binders(site.class());
    matches!(site.kind(), Kind::Call | Kind::Annotation)
        && lists(binders.query_takers, type_text::simple(site.text()))
        && !site.children_in(Role::Argument).any(|it| {
            it.text() == binders.native_option && it.node.passed_value().text() != "false"
        })
}

/// The dotted names in a literal, each with the literal.
fn paths_in(string: Site<'_>) -> impl Iterator<Item = (Site<'_>, &str)> {
    let lines = string.text().split("\\n");
    let paths =
        lines.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.'));
    paths.filter(|path| !path.is_empty()).map(move |path| (string, path))
}
