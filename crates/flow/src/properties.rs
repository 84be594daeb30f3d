//! Finds the properties that one version spells out and the other leaves to the compiler.

use rustc_hash::FxHashMap;
use unfactor_ir::{Flags, Kind, Matching, Member, Node, Pair, Role, Side, only};
use unfactor_resolve::{Resolver, Site};

use crate::compare::Outcome;
use crate::readings::compare;
use crate::{Versions, is_assigned};

/// Each field in which a property keeps its value, with the property that the other version has in
/// place of both.
pub(crate) type BackingFields<'a> = Pair<FxHashMap<Member<'a>, Member<'a>>>;

pub(crate) fn backing_fields<'a>(
    matching: &Matching<'a>,
    resolvers: &Pair<Resolver<'a>>,
) -> BackingFields<'a> {
    Pair::from_fn(|side| {
        let mut found: FxHashMap<Member<'a>, Option<Member<'a>>> = FxHashMap::default();
        for properties in matching.members().iter().map(|link| link.members) {
            let automatic = properties[side.other()];
            if automatic.kind() == Kind::Field
                && properties[side].has(Flags::PROPERTY)
                && properties.same(|it| it.file().profile().name)
                && !automatic.has(Flags::DELEGATED)
                && let Some(field) = kept_field(&resolvers[side], properties[side], automatic)
                && !resolvers[side.other()].is_virtual(automatic)
                && matching.member_counterparts(side, field).is_empty()
            {
                // Two properties over one field would each get a value of their own.
                found.entry(field).and_modify(|known| *known = None).or_insert(Some(automatic));
            }
        }
        found.into_iter().filter_map(|(field, automatic)| Some((field, automatic?))).collect()
    })
}

/// The field that a property's accessors use where those of `automatic`, its other version, have
/// storage of their own. An accessor that only one has must do nothing but return or assign it.
fn kept_field<'a>(
    resolver: &Resolver<'a>,
    property: Member<'a>,
    automatic: Member<'a>,
) -> Option<Member<'a>> {
    let declared = Site::of(property);
    let mut fields = lone_accessors(property, automatic).map(|it| accessed_field(resolver, it));
    let has_its_type = |field: Member<'a>| {
        let written = [field, property].map(|it| it.node.type_text().unwrap_or_default());
        let known = || [field, property].map(|it| resolver.type_of(Site::of(it)));
        written[0] == written[1]
            || written[0].is_empty() && matches!(known(), [Some(own), Some(its)] if own == its)
            || written[0].strip_suffix('?') == Some(written[1])
                && resolver.type_of(Site::of(field)).is_some_and(|it| !it.nullable)
    };
    let is_storage = |it: &Member<'a>| {
        it.node.is_private()
            && has_its_type(*it)
            && automatic.class.members_named(it.name()).next().is_none()
    };
    let field = match automatic.node.child(Role::Accessor) {
        None => fields.next()??,
        Some(_) if Site::of(automatic).subtree().any(Site::is_backing_field) => {
            let names =
                declared.subtree().filter(|it| matches!(it.kind(), Kind::Name | Kind::Select));
            names.filter_map(|it| resolver.resolve(it).target.member()).find(is_storage)?
        }
        Some(_) => return None,
    };
    // A call on a field of a struct type changes it, and one on a property changes a copy.
    let class = resolver.type_of(declared).and_then(|known| known.class);
    let is_plain = fields.all(|other| other == Some(field))
        && (field.class, field.kind()) == (property.class, Kind::Field)
        && field.node.child(Role::Accessor).is_none()
        && !field.has(Flags::DELEGATED)
        && property.node.child(Role::Value).is_none()
        && field.has(Flags::STATIC) == property.has(Flags::STATIC)
        && has_its_type(field)
        && class.is_none_or(|class| !class.is_struct())
        && !resolver.is_virtual(property)
        && !resolver.is_virtual(field);
    is_plain.then_some(field)
}

/// The accessors of a property that its other version leaves to the compiler.
fn lone_accessors<'a>(property: Member<'a>, other: Member<'a>) -> impl Iterator<Item = Site<'a>> {
    Site::of(property)
        .children_in(Role::Accessor)
        .filter(move |own| !has_accessor(other, is_setter(own.node)))
}

fn has_accessor(property: Member<'_>, sets: bool) -> bool {
    property.node.children_in(Role::Accessor).any(|it| is_setter(it) == sets)
}

fn is_setter(accessor: Node<'_>) -> bool {
    accessor.text().starts_with("set")
}

fn accessed_field<'a>(resolver: &Resolver<'a>, accessor: Site<'a>) -> Option<Member<'a>> {
    let statement = only(accessor.child(Role::Body)?.children_in(Role::Statement))?;
    field_accessed_by(resolver, statement, accessor.node.child(Role::Parameter))
}

/// The field of its own object that a statement only returns, or sets to the `given` parameter.
pub(crate) fn field_accessed_by<'a>(
    resolver: &Resolver<'a>,
    statement: Site<'a>,
    given: Option<Node<'a>>,
) -> Option<Member<'a>> {
    let code = statement.child(Role::Value)?;
    let name = match given {
        None => Some(code).filter(|_| statement.kind() == Kind::Return)?,
        Some(given) => {
            let stores = (code.kind(), code.text()) == (Kind::Assign, "=")
                && code.node.child(Role::Right).and_then(Node::binding) == Some(given);
            code.child(Role::Left).filter(|_| stores)?
        }
    };
    let is_own = matches!(name.kind(), Kind::Name | Kind::Select)
        && name.child(Role::Receiver).is_none_or(|receiver| receiver.kind() == Kind::This);
    resolver.resolve(name).target.member().filter(|_| is_own)
}

impl<'a> Versions<'a> {
    /// Compares two properties, if only one spells out how it gets or keeps its value.
    pub(crate) fn compare_properties(&self, properties: Pair<Member<'a>>) -> Option<Outcome<'a>> {
        Side::BOTH
            .into_iter()
            .filter(|&side| {
                properties[side].has(Flags::PROPERTY)
                    && properties[side.other()].kind() == Kind::Field
            })
            .find_map(|side| {
                self.with_backing_field(side, properties)
                    .or_else(|| self.with_parameter(side, properties))
            })
    }

    /// Whether two uses reach the same storage, if one is of a field that the other version has inside
    /// a property. A use of that property does so only where no accessor runs.
    pub(crate) fn same_storage(&self, uses: Pair<Site<'a>>) -> Option<bool> {
        Side::BOTH.into_iter().filter(|&side| !self.backing_fields[side].is_empty()).find_map(
            |side| {
                let field = self.resolvers[side].resolve(uses[side]).target.member()?;
                let (property, other) =
                    (*self.backing_fields[side].get(&field)?, uses[side.other()]);
                if other.is_backing_field() {
                    return Some(property.node.contains(other.node));
                }
                let is_written = is_assigned(other.node) || other.kind() == Kind::NamedArgument;
                let is_read = other.parent().is_none_or(|it| it.text() != "=" || !is_written);
                (is_written && has_accessor(property, true)
                    || is_read && has_accessor(property, false))
                .then_some(false)
            },
        )
    }

    fn with_backing_field(&self, side: Side, properties: Pair<Member<'a>>) -> Option<Outcome<'a>> {
        let (written, automatic) = (properties[side], properties[side.other()]);
        let field = kept_field(&self.resolvers[side], written, automatic)
            .filter(|field| self.backing_fields[side].get(field) == Some(&automatic))?;
        let mut outcome = compare(self, Pair::oriented(side, field, automatic), false);
        outcome.inlined[side].push(field);
        for Site { node: accessor, .. } in lone_accessors(written, automatic) {
            outcome.inlined[side].push(written.at(accessor));
            let code = accessor.subtree_without(|node| node.kind() == Kind::Annotation);
            outcome.verified[side].extend(code);
        }
        Some(outcome)
    }

    /// `class A(n: Int) { val n = n }` is `class A(val n: Int)`.
    fn with_parameter(&self, side: Side, properties: Pair<Member<'a>>) -> Option<Outcome<'a>> {
        let (written, short) = (properties[side], properties[side.other()]);
        let value = Site::of(written).child(Role::Value).filter(|_| short.has(Flags::PRIMARY))?;
        let parameter = self.resolvers[side].variable(value)?;
        let is_same = (value.kind(), parameter.kind()) == (Kind::Name, Kind::Parameter)
            && parameter.text() == short.name()
            && self.same_class(properties.map(|property| property.class))
            && !written.has(Flags::DELEGATED)
            && written.node.child(Role::Accessor).is_none();
        is_same.then(|| Outcome {
            verified: Pair::oriented(side, vec![value.node], Vec::new()),
            ..Outcome::default()
        })
    }
}
