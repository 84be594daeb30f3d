//! A container that has several objects of a type gives a variable the one of its name.

use unfactor_ir::{Class, Flags, Kind, Member, Pair, Role, Side, Variable, type_text};
use unfactor_resolve::Site;

use super::{Binder, binders, is_marked, names};
use crate::Versions;
use crate::marks::{framework_marks, has_mark};

pub(super) fn leads(variables: Pair<Site<'_>>) -> impl Iterator<Item = &str> {
    names(&marks_of(variables.after.class())).into_iter().chain(type_name(variables.after))
}

impl<'a> Versions<'a> {
    /// The field or the parameters that a container fills, and that have new names.
    pub(super) fn renamed_injections(
        &self,
        members: Pair<Member<'a>>,
    ) -> impl Iterator<Item = Pair<Site<'a>>> {
        let renamed = move |node| {
            let old = Variable { member: members.before, node };
            let new = self.matching.variable_counterparts(Side::Before, old).pop()?;
            Some(Pair::new(old, new).map(|it| Site::new(it.member, it.node)))
        };
        let field = (members.after.kind() == Kind::Field).then(|| members.map(Site::of));
        let variables = members.before.parameters().filter_map(renamed).chain(field);
        variables.filter(|it| !it.same(Site::text) && it.both(is_injected))
    }

    /// The offer that the old or the new name chooses among several.
    pub(super) fn chosen_by_name(&self, variables: Pair<Site<'a>>) -> Option<Binder<'a>> {
        let (wanted, class) = (type_name(variables.after)?, variables.after.class());
        let holders = self.classes_near(Some(wanted), &marks_of(class))?;
        let meaning = |from: Class<'a>| self.resolvers.after.class_named(from, wanted);
        let holders = holders.into_iter().filter(|it| meaning(*it) == meaning(class));
        let offers: Vec<_> = holders.flat_map(|it| offers_in(it, wanted)).collect();
        if offers.len() < 2
            || offers.iter().any(|it| has_mark(*it, binders(class).choosing_annotations))
        {
            return None;
        }
        let named =
            variables.map(|it| offers.iter().find(|o| o.text().eq_ignore_ascii_case(it.text())));
        let site = *named.before.or(named.after)?;
        // Offers with conditions, or in other classes, need not exist side by side.
        let is_beside = |offer: &&Site<'a>| {
            offer.class() == site.class() && framework_marks(**offer).all(|it| it.node.size() == 1)
        };
        let is_certain = named.before.is_some()
            && is_beside(&&site)
            && offers.iter().filter(is_beside).count() > 1;
        Some(Binder { site, is_certain })
    }
}

fn marks_of(class: Class<'_>) -> [&'static str; 2] {
    [binders(class).providing_annotation, class.file.profile().library.component_annotations]
}

fn type_name(variable: Site<'_>) -> Option<&str> {
    variable.node.type_text().map(type_text::simple)
}

fn is_injected(variable: Site<'_>) -> bool {
    let (class, holder) = (variable.class(), variable.holder());
    let binders = binders(class);
    let is_constructed = || match holder.kind() {
        Kind::Field => {
            let mut constructors = class.generated_constructors().into_iter();
            holder.has(Flags::PRIMARY) || constructors.any(|it| it.fields.contains(&holder))
        }
        kind => kind == Kind::Constructor,
    };
    let is_filled = has_mark(Site::of(holder), binders.injecting_annotations)
        || has_mark(Site::of(holder), binders.providing_annotation)
        || is_marked(class, variable.library().component_annotations) && is_constructed();
    is_filled && !has_mark(variable, binders.choosing_annotations)
}

/// A class, if it is a component of the wanted type, and its methods that provide one.
fn offers_in<'a>(holder: Class<'a>, wanted: &str) -> Vec<Site<'a>> {
    let [provider, components] = marks_of(holder);
    let provides = |method: &Site<'a>| {
        has_mark(*method, provider)
            && method.child(Role::Type).is_some_and(|it| type_text::simple(it.text()) == wanted)
    };
    let is_of_type = holder.name() == wanted || holder.names_supertype(wanted);
    let own = Site::header_of(holder).filter(|it| is_of_type && has_mark(*it, components));
    holder.members_mentioning(wanted).map(Site::of).filter(provides).chain(own).collect()
}
