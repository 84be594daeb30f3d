//! A mapper copies each property to the one of the same name in another class.

use unfactor_ir::{Class, Kind, Member, Pair, Role, Side, lists};
use unfactor_resolve::Site;

use super::{Binder, binders, held_class, is_marked, names, names_statements};
use crate::Versions;

pub(super) fn leads(members: Pair<Member<'_>>) -> Vec<&str> {
    let class = members.after.class;
    let [annotations, calls] = marks_of(class);
    renamed_property(members)
        .map(|_| names(&[annotations, calls, class.name()]))
        .unwrap_or_default()
}

impl<'a> Versions<'a> {
    /// A mapping under which a renamed property lost or gained its partner.
    pub(super) fn parted_mapping(&self, members: Pair<Member<'a>>) -> Option<Binder<'a>> {
        let (names, class) = (renamed_property(members)?, members.after.class);
        let holders = self.classes_near(Some(class.name()), &marks_of(class))?;
        let mappings = holders.into_iter().flat_map(|holder| mappings_in(holder, class.name()));
        let parted = mappings.filter_map(|mapping| self.parts(mapping, class, &names));
        parted.min_by_key(|binder| !binder.is_certain)
    }

    fn parts(&self, site: Site<'a>, class: Class<'a>, names: &Pair<String>) -> Option<Binder<'a>> {
        let resolver = &self.resolvers.after;
        let ends = ends(site).map(|it| resolver.type_of(it).as_ref().and_then(held_class));
        let (own, others): (Vec<_>, Vec<_>) =
            ends.partition(|end| end.is_some_and(|it| resolver.is_subclass(it, class)));
        if own.is_empty() || others.is_empty() {
            return None;
        }
        let Some(partner) = others.into_iter().flatten().next() else {
            return Some(Binder { site, is_certain: false });
        };
        let old_partner = self.matching.class_counterpart(Side::After, partner).unwrap_or(partner);
        let partners = Pair::new(old_partner, partner);
        let theirs = Pair::from_fn(|side| self.properties(side, partners[side]));
        let has = |all: &[String], name: &str| all.iter().any(|it| it.eq_ignore_ascii_case(name));
        // `CustomerName` may be filled from the `Name` of a `Customer`.
        let is_flattened = |it: &String| {
            let rest = it.strip_prefix(&names.before);
            rest.is_some_and(|rest| rest.starts_with(char::is_uppercase))
        };
        let is_paired = Pair::from_fn(|side| has(&theirs[side], &names[side]));
        if is_paired.before == is_paired.after {
            return theirs
                .after
                .iter()
                .any(is_flattened)
                .then_some(Binder { site, is_certain: false });
        }
        let settings = site.statement().unwrap_or(site);
        let is_set_up = settings.subtree().any(|part| {
            let mut steps = part.text().split(['"', '.']);
            steps.any(|step| names.as_ref().either(|name| name.eq_ignore_ascii_case(step)))
        });
        let old_file = self.resolvers.before.file(&site.file().path);
        let is_certain = is_paired.before
            && has(&theirs.after, &names.before)
            && !has(&self.properties(Side::After, class), &names.before)
            && !is_set_up
            && old_file.is_some_and(|file| file.text.contains(settings.source()));
        Some(Binder { site, is_certain })
    }

    fn properties(&self, side: Side, class: Class<'a>) -> Vec<String> {
        self.all_members(side, class).into_iter().filter_map(property).collect()
    }
}

fn marks_of(class: Class<'_>) -> [&'static str; 2] {
    [binders(class).mapper_annotations, binders(class).mapping_calls]
}

fn property(member: Member<'_>) -> Option<String> {
    let is_declared = member.property().is_none() && member.inner_class().is_none();
    (binders(member.class).property)(member).filter(|_| is_declared)
}

fn renamed_property(members: Pair<Member<'_>>) -> Option<Pair<String>> {
    let names = (!members.same(Member::name)).then(|| members.map(property).transpose())??;
    (!names.before.eq_ignore_ascii_case(&names.after)).then_some(names)
}

/// The methods and calls of a class that may map objects of the class `name`.
fn mappings_in<'a>(holder: Class<'a>, name: &str) -> Vec<Site<'a>> {
    let binders = binders(holder);
    let is_mapper = is_marked(holder, binders.mapper_annotations) && !names_statements(holder);
    let is_mapping = |site: &Site<'a>| match site.kind() {
        Kind::Method => is_mapper && site.child(Role::Body).is_none(),
        Kind::Call => lists(binders.mapping_calls, site.text()),
        _ => false,
    };
    let code = holder.members_mentioning(name).map(Site::of).flat_map(Site::subtree);
    code.filter(is_mapping).collect()
}

/// The types between which a mapping copies.
fn ends(mapping: Site<'_>) -> impl Iterator<Item = Site<'_>> {
    let parameters = mapping.children_in(Role::Parameter).filter_map(Site::explicit_type);
    let is_value = move |it: &Site<'_>| it.text() != mapping.file().profile().void_type;
    let result = mapping.child(Role::Type).filter(is_value);
    mapping.children_in(Role::TypeArgument).chain(parameters).chain(result)
}
