//! Generated constructors, which put each argument in a field.

use unfactor_ir::{Class, Constructor, Flags, Flavor, Kind, Member, Node, Pair, Role, Side, only};
use unfactor_resolve::{Site, Target};

use super::is_bare;
use crate::Versions;
use crate::evaluate::is_bare_super;
use crate::properties::field_accessed_by;

impl<'a> Versions<'a> {
    /// Whether two creations fill the same fields, in any order, if either runs a generated constructor.
    pub(super) fn same_constructor(&self, creations: Pair<Site<'a>>) -> Option<bool> {
        let generated = Pair::from_fn(|side| self.generated_constructor(side, creations[side]));
        let side = Side::BOTH.into_iter().find(|&side| generated[side].is_some())?;
        let fields = self.filled_by(creations, &generated);
        if fields.is_some_and(|fields| self.keeps_fields(fields.as_ref())) {
            let is_plain = generated.as_ref().both(|it| it.as_ref().is_none_or(|it| it.is_plain));
            return is_plain.then_some(true);
        }
        let written =
            self.resolvers[side.other()].resolve(creations[side.other()]).target.member()?;
        let is_lesser = side == Side::After && self.lesser_constructor(written).is_some();
        is_lesser.then_some(false)
    }

    /// The field that each argument of two creations goes to, if one runs a generated constructor and
    /// neither does more with them.
    pub fn fields_filled(&self, creations: Pair<Site<'a>>) -> Option<Pair<Vec<Member<'a>>>> {
        let generated = Pair::from_fn(|side| self.generated_constructor(side, creations[side]));
        self.filled_by(creations, &generated)
    }

    fn filled_by(
        &self,
        creations: Pair<Site<'a>>,
        generated: &Pair<Option<Constructor<'a>>>,
    ) -> Option<Pair<Vec<Member<'a>>>> {
        let filled = |side: Side| match &generated[side] {
            Some(constructor) => Some(constructor.fields.clone()),
            None => self.plainly_filled(
                side,
                self.resolvers[side].resolve(creations[side]).target.member()?,
            ),
        };
        generated.as_ref().either(Option::is_some).then(|| Pair::from_fn(filled).transpose())?
    }

    /// For each argument of a creation, the field that it fills, as that was. `None` unless either
    /// version generates that constructor.
    pub(crate) fn old_fields_of(&self, side: Side, creation: Site<'a>) -> Option<Vec<Member<'a>>> {
        creation.library().generator.as_ref()?;
        let of_written = || {
            let written = self.resolvers[side].resolve(creation).target.member()?;
            let other = self
                .class_without(side, written)
                .filter(|_| written.kind() == Kind::Constructor)?;
            self.plainly_filled(side, written)
                .filter(|_| !self.resolvers[side.other()].generated_constructors(other).is_empty())
        };
        let fields =
            self.generated_constructor(side, creation).map(|it| it.fields).or_else(of_written)?;
        match side {
            Side::Before => Some(fields),
            Side::After => fields.into_iter().map(|it| self.counterpart(side, it)).collect(),
        }
    }

    /// Whether two creations put their arguments in the same fields, but in another order.
    pub fn fills_in_other_order(&self, creations: Pair<Site<'a>>) -> bool {
        self.fields_filled(creations).is_some_and(|fields| self.is_reordered(fields.as_ref()))
    }

    /// Whether a field entered or left the parameters of a constructor that is generated in both versions.
    pub(crate) fn changes_generated_parameter(&self, fields: Pair<Member<'a>>) -> bool {
        let is_moved = !self.same_class(fields.map(|field| field.class));
        let may_change = fields.both(|it| it.kind() == Kind::Field)
            && (is_moved || !fields.same(|it| it.node.content_hash()));
        let takers = |side: Side| {
            let all = self.resolvers[side].generated_constructors(fields[side].class);
            (
                all.len(),
                all.iter().filter(|it| it.fields.binary_search(&fields[side]).is_ok()).count(),
            )
        };
        may_change.then(|| Pair::from_fn(takers)).is_some_and(|takers| match is_moved {
            true => takers.either(|(_, taking)| taking > 0),
            false => takers.both(|(all, _)| all > 0) && !takers.same(|(all, taking)| all - taking),
        })
    }

    fn generated_constructor(&self, side: Side, creation: Site<'a>) -> Option<Constructor<'a>> {
        let target = creation
            .node
            .calls_constructor()
            .then(|| self.resolvers[side].resolve(creation).target);
        let Some(Target::Class(class)) = target else { return None };
        let count = creation.children_in(Role::Argument).count();
        let all = self.resolvers[side].generated_constructors(class);
        only(all.iter().filter(|it| it.fields.len() == count)).cloned()
    }

    /// The field of each parameter, if all that a constructor does is assign those.
    fn plainly_filled(&self, side: Side, constructor: Member<'a>) -> Option<Vec<Member<'a>>> {
        let class = constructor.class;
        if constructor.kind() == Kind::Constructor && constructor.has(Flags::PRIMARY) {
            let component =
                |it: Node<'a>| class.members_named(it.text()).find(|it| it.kind() == Kind::Field);
            let is_alone = self.resolvers[side].constructors(class) == [constructor];
            return constructor
                .parameters()
                .map(component)
                .collect::<Option<_>>()
                .filter(|_| is_alone);
        }
        let body = Site::of(constructor)
            .child(Role::Body)
            .filter(|_| constructor.kind() == Kind::Constructor)?;
        let statements =
            body.children().filter(|it| !it.child(Role::Value).is_some_and(is_bare_super));
        let field_of = |parameter: Node<'a>| {
            let stores = |it| field_accessed_by(&self.resolvers[side], it, Some(parameter));
            let field = statements.clone().find_map(stores)?;
            (field.node.type_text() == parameter.type_text()).then_some(field)
        };
        let fields: Vec<_> = constructor.parameters().map(field_of).collect::<Option<_>>()?;
        (fields.len() == statements.count()).then_some(fields)
    }

    fn are_same_fields(&self, fields: Pair<&Vec<Member<'a>>>) -> bool {
        let heirs = fields.before.iter().map(|it| self.counterpart(Side::Before, *it));
        heirs.eq(fields.after.iter().copied().map(Some))
    }

    /// Whether two lists have the same fields, in any order.
    fn keeps_fields(&self, fields: Pair<&Vec<Member<'a>>>) -> bool {
        let is_kept = |old: &Member<'a>| {
            self.counterpart(Side::Before, *old).is_some_and(|new| fields.after.contains(&new))
        };
        fields.same(Vec::len) && fields.before.iter().all(is_kept)
    }

    fn is_reordered(&self, fields: Pair<&Vec<Member<'a>>>) -> bool {
        self.keeps_fields(fields) && !self.are_same_fields(fields)
    }

    /// Whether a generated constructor of a class takes the same fields as before, in another order.
    pub(crate) fn reorders_generated(&self, classes: Pair<Class<'a>>) -> bool {
        let all = Pair::from_fn(|side| self.resolvers[side].generated_constructors(classes[side]));
        let mut pairs =
            all.before.iter().flat_map(|old| all.after.iter().map(move |new| Pair::new(old, new)));
        pairs.any(|constructors| self.is_reordered(constructors.map(|it| &it.fields)))
    }

    pub(super) fn is_generated_constructor(&self, side: Side, written: Member<'a>) -> bool {
        let is_it = |generated: &Constructor<'a>| {
            let is_same =
                |own: Vec<_>| self.are_same_fields(Pair::oriented(side, &own, &generated.fields));
            generated.is_plain
                && (written.node.visibility() == Some(generated.visibility)
                    || written.class.flavor() == Flavor::Enum)
                && self.plainly_filled(side, written).is_some_and(is_same)
        };
        let generates_it =
            |class| self.resolvers[side.other()].generated_constructors(class).iter().any(is_it);
        self.class_without(side, written).is_some_and(generates_it) && is_bare(written)
    }

    /// The header of a class whose generated constructor took the signature of one that did more.
    pub(super) fn lesser_constructor(&self, old: Member<'a>) -> Option<Site<'a>> {
        let is_written = old.kind() == Kind::Constructor && !old.has(Flags::PRIMARY);
        let class = self.class_without(Side::Before, old).filter(|_| is_written)?;
        let takes_its_calls = |it: &Constructor<'a>| {
            it.is_plain
                && it.fields.iter().map(|field| field.node.type_text()).eq(old.parameter_types())
        };
        let is_lesser =
            self.resolvers[Side::After].generated_constructors(class).iter().any(takes_its_calls)
                && self.plainly_filled(Side::Before, old).is_none();
        Site::header_of(class).filter(|_| is_lesser)
    }
}
