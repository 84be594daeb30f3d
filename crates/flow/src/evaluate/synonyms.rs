//! Reads calls as the operators that spell them, properties as their accessors, and an object's
//! initialiser as its assignments.

use unfactor_ir::{Flags, Kind, Role, Synonym, Traits, lists, mix, only};
use unfactor_resolve::{Site, Target, import_of};

use super::Evaluator;
use super::places::Place;
use crate::Effects;
use crate::program::{Op, Support, ValueId};
use crate::texts::around_places;

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn synonym(&mut self, site: Site<'a>, receiver: Option<ValueId>) -> Option<ValueId> {
        let meaning =
            site.library().synonym(site.text()).filter(|_| self.reading.reads_synonyms)?;
        let calls = self.resolver().library_call(site).filter(|it| it.on != "*")?;
        let arguments: Vec<_> = site.children_in(Role::Argument).collect();
        if site.child(Role::Receiver).is_none()
            || arguments.iter().any(|it| matches!(it.kind(), Kind::NamedArgument | Kind::Lambda))
        {
            return None;
        }
        let is_statement = site.parent().is_some_and(|parent| parent.kind() == Kind::Evaluate);
        Some(match (meaning, receiver, arguments.as_slice()) {
            (Synonym::Store, Some(holder), &[index, value]) if is_statement => {
                let element = Place::Element(vec![holder, self.expression(index)]);
                let value = self.expression(value);
                self.write(site, site, element, value);
                let written = self.result(site, self.program.steps.len() - 1, 0);
                self.apply(site, "replaced", &[written])
            }
            (Synonym::Unwrapped, Some(subject), []) if calls.traits == Traits::THROWS => {
                let test = self.null_test(site, subject);
                let is_null = self.truth(test);
                if self.guards.meet(self.guard, is_null) {
                    return None;
                }
                self.alias(site, subject)
            }
            (Synonym::Format, None, [format, items @ ..])
                if self.fills_in_order(*format, items) =>
            {
                let mut parts = vec![self.expression(*format)];
                for &item in items {
                    let value = self.expression(item);
                    parts.push(self.printed(item, value));
                }
                let text = self.value(site, Op::Concat, Op::formatted(), parts);
                self.looking_into(text, items.iter().copied())
            }
            _ => return None,
        })
    }

    /// The operands of `all[all.Count - 1]`, as those of `all[^1]`.
    pub(super) fn counted_from_end(&mut self, index: Site<'a>) -> Option<Vec<ValueId>> {
        let place =
            only(index.children_in(Role::Argument)).filter(|_| self.reading.counts_from_end)?;
        let (holder, count) = (index.child(Role::Receiver)?, place.child(Role::Left)?);
        let distance = place.child(Role::Right).filter(|it| it.kind() == Kind::Number)?;
        let is_stored = |link: Site<'a>| {
            let field = self.resolver().resolve(link).target.member();
            matches!(link.kind(), Kind::Name | Kind::Select | Kind::This)
                && !link.node.has(Flags::NULL_SAFE)
                && field.is_none_or(|it| it.node.child(Role::Accessor).is_none())
        };
        let is_so = (place.kind(), place.text()) == (Kind::Binary, "-")
            && !index.node.has(Flags::NULL_SAFE)
            && count.subtree().all(is_stored)
            && count.child(Role::Receiver)?.node.content_hash() == holder.node.content_hash()
            && lists(index.library().sizes.counts, count.text())
            && self.library_call(count).is_some();
        let [holder, distance] = is_so.then(|| [holder, distance].map(|it| self.expression(it)))?;
        let from_end = self.apply(place, "unary ^", &[distance]);
        count.subtree().for_each(|part| self.support(part, Support::Value(from_end)));
        Some(vec![holder, from_end])
    }

    /// Whether a format is a literal with one plain place for each item, in their order.
    fn fills_in_order(&self, format: Site<'a>, items: &[Site<'a>]) -> bool {
        let is_single = |item: &Site<'a>| {
            let known = self.resolver().type_of(*item);
            item.kind() != Kind::Null
                && known.is_some_and(|it| !it.is("[]") && !it.is(format.library().dynamic_type))
        };
        format.kind() == Kind::String
            && self.mask.is_none()
            && around_places(format.text()).is_some_and(|fixed| fixed.len() == items.len() + 1)
            // A lone array is spread.
            && (items.len() > 1 || items.iter().all(is_single))
    }

    /// Whether a statement only calls the parent's constructor as the compiler would unasked.
    pub(super) fn is_implied(&self, statement: Site<'a>) -> bool {
        self.reading.reads_synonyms && statement.child(Role::Value).is_some_and(is_bare_super)
    }

    /// The function that `f(a)` or `f.invoke(a)` calls, if a variable or field holds it.
    pub(super) fn invoked(&mut self, site: Site<'a>, receiver: Option<ValueId>) -> Option<ValueId> {
        if !self.reading.reads_synonyms
            || !site.library().calls_values
            || site.child(Role::TypeArgument).is_some()
        {
            return None;
        }
        match self.resolver().resolve(site).target {
            Target::Variable(variable) if variable.kind().is_variable() && receiver.is_none() => {
                Some(self.read_variable(site, variable))
            }
            Target::Member(field)
                if field.kind() == Kind::Field && site.child(Role::Receiver).is_none() =>
            {
                let holder = self.receiver_operand(site, receiver);
                Some(self.read_field(site, holder))
            }
            Target::Unknown if site.library().synonym(site.text()) == Some(Synonym::Invoke) => {
                site.child(Role::Receiver).and(receiver)
            }
            _ => None,
        }
    }

    /// A read of a property from outside the project, or with a second operand a write, as the call
    /// of its accessor.
    pub(super) fn accessor_call(
        &mut self,
        site: Site<'a>,
        operands: Vec<ValueId>,
    ) -> Option<ValueId> {
        let is_foreign = self.reading.calls_accessors
            && site.text().starts_with(char::is_lowercase)
            && self.resolver().resolve(site).target == Target::Unknown
            && self.resolver().library_call(site).is_none()
            && import_of(site.file(), site.text()).is_none()
            && !site.is_backing_field();
        let names = is_foreign.then(|| (site.library().accessor_names)(site.text()))??;
        let label = mix(2, self.versions.name_label(&names[operands.len() - 1]));
        let result = self.effect(site, label, operands, Effects::unknown());
        // A class or a `this` by name is no operand, so only the reference tells it from another.
        let is_on_value = |it: Site<'a>| {
            it.kind() != Kind::This
                && !matches!(
                    self.resolver().resolve(it).target,
                    Target::Class(_) | Target::Foreign(_)
                )
        };
        if site.child(Role::Receiver).is_none_or(is_on_value) {
            self.program.steps.last_mut()?.reference = None;
        }
        Some(result)
    }

    pub(super) fn initialize(&mut self, list: Site<'a>, made: ValueId) {
        self.support(list, Support::Value(made));
        for item in list.children() {
            let Some(source) = item.child(Role::Value) else { continue };
            let holder = self.resolver().resolve(item).target.member().map_or(item, Site::of);
            let value = self.stored(holder, source);
            self.write(item, item, Place::Field(made), value);
        }
    }
}

/// Whether it is the call of a parent's constructor that the compiler would write.
pub(crate) fn is_bare_super(call: Site<'_>) -> bool {
    let is_first =
        |it: Site<'_>| it.parent().and_then(|all| all.child(Role::Statement)) == Some(it);
    (call.kind(), call.text(), call.node.size()) == (Kind::Call, "super", 1)
        && call.parent().is_none_or(|it| it.node.role() != Role::Statement || is_first(it))
}

/// The initialiser of a `new`, if all that it does is assign members.
pub(super) fn plain_initializer(creation: Site<'_>) -> Option<Site<'_>> {
    let assigns = |item: Site<'_>| {
        item.kind() == Kind::NamedArgument
            && item.child(Role::Value).is_some_and(|value| value.text() != "{")
    };
    let list = creation.child(Role::Value).filter(|_| creation.kind() == Kind::New)?;
    list.children().all(assigns).then_some(list)
}
