//! Evaluates casts, and the conversions that types cause without a word.

use std::collections::BTreeMap;

use unfactor_ir::{Class, Kind, Role, mix};
use unfactor_resolve::{Site, Type, is_type_variable};

use super::Evaluator;
use crate::effects::is_constant_construct;
use crate::guard::Guard;
use crate::program::{Op, Support, Value, ValueId};
use crate::unboxing::Unboxing;
use crate::{Effects, State};

impl<'a> Evaluator<'_, 'a> {
    /// A value as a variable, parameter or function of a declared type holds it.
    pub(super) fn stored(&mut self, holder: Site<'a>, source: Site<'a>) -> ValueId {
        let value = self.expression(source);
        self.passed(holder, source, value)
    }

    pub(super) fn passed(&mut self, holder: Site<'a>, source: Site<'a>, value: ValueId) -> ValueId {
        if self.copies(holder, source) {
            let copy = self.apply(source, "copy", &[value]);
            return self.observing(copy, Effects::reading(State::Contents));
        }
        let number = self.resolver().type_of(source).filter(|known| known.rank().is_some());
        let Some(declared) = self.resolver().type_of(holder) else {
            let is_generic = holder.node.type_text().is_some_and(|it| is_type_variable(holder, it));
            return match number.filter(|_| is_generic) {
                Some(number) => self.showing(source, value, &number.name),
                None => value,
            };
        };
        if self.runs_own_conversion(source, &declared) {
            let target = self.apply(source, &format!("to {declared}"), &[]);
            let converted = self.value(source, Op::Apply, Op::upcast(), vec![value, target]);
            return self.observing(converted, Effects::unknown());
        }
        if holder.kind().is_variable()
            && self.shows_upcast(source, &declared, holder.node.uses().map(|it| holder.at(it)))
        {
            return self.upcast(source, value);
        }
        if source.library().boxes_numbers && declared.is_primitive() {
            self.unbox(source, value);
        } else if source.library().boxes_numbers && self.may_unbox_a_branch(source) {
            self.note_unboxings(source, value, true);
        }
        if let Some(untyped) = self.typed_by_holder(holder, source) {
            // With no type of its own, it is another value for each holder's.
            let mark = if declared.nullable { "?" } else { "" };
            return self.apply(source, &format!("{declared}{mark}"), &[untyped]);
        }
        match number {
            Some(number) if declared.rank().is_none() => self.showing(source, value, &number.name),
            Some(number)
                if number.nullable && declared == number && source.library().boxes_numbers =>
            {
                self.showing(source, value, "boxed")
            }
            _ => self.converted(source, value, &declared),
        }
    }

    /// Whether the code around an expression needs it as a plain number or truth value.
    pub(super) fn is_used_unboxed(&self, site: Site<'a>) -> bool {
        let Some(user) = site.parent().filter(|_| !site.kind().is_literal()) else { return false };
        let is_plain = |it: Site<'a>| self.stated_type(it).is_some_and(|it| it.is_primitive());
        let is_text = |it: Site<'a>| self.resolver().type_of(it).is_some_and(|it| it.is("String"));
        match (user.kind(), user.text()) {
            _ if site.node.role() == Role::Condition => true,
            (Kind::Index | Kind::NewArray, _) => site.node.role() == Role::Argument,
            (Kind::Assign, "=") => false,
            (Kind::Binary, "==" | "!=") => user.children().any(is_plain),
            (Kind::Binary, "+") | (Kind::Cast | Kind::Conditional, _) => is_plain(user),
            (Kind::Assign, _) => !user.children().any(is_text),
            (kind, _) => matches!(kind, Kind::Binary | Kind::Unary),
        }
    }

    /// In `c ? 0 : counts.get(key)`, the plain branch has the other unboxed, if that is a box.
    fn may_unbox_a_branch(&self, site: Site<'a>) -> bool {
        if site.kind() != Kind::Conditional || self.resolver().type_of(site).is_some() {
            return false;
        }
        let branches = || [Role::Then, Role::Else].into_iter().filter_map(|role| site.child(role));
        let types = || branches().map(|it| self.resolver().type_of(it));
        types().flatten().any(|it| it.is_primitive()) && types().any(|it| it.is_none())
    }

    pub(super) fn unbox(&mut self, source: Site<'a>, value: ValueId) {
        let known = self.stated_type(source);
        if !known.as_ref().is_some_and(Type::is_primitive) {
            self.note_unboxings(source, value, known.is_some());
        }
    }

    fn note_unboxings(&mut self, source: Site<'a>, value: ValueId, is_known: bool) {
        // The newest first, so that a value has all its cases before it is opened, once.
        let mut pending = BTreeMap::from([(value, self.guard)]);
        while let Some((value, guard)) = pending.pop_last().filter(|_| !self.is_spent()) {
            let made = &self.program.values[self.program.bare(value)];
            if let Op::Choice(guards) = &made.op {
                for (&own, &value) in guards.iter().zip(&made.operands) {
                    let more = self.guards.and(guard, own);
                    if more != Guard::NEVER {
                        let cases = pending.entry(value).or_insert(Guard::NEVER);
                        *cases = self.guards.or(*cases, more);
                    }
                }
            } else if self.may_be_box(made) {
                let site = self.mask.unwrap_or(source);
                let unboxing = Unboxing { value, site, guard, region: self.region, is_known };
                self.program.unboxings.push(unboxing);
            }
        }
    }

    fn may_be_box(&self, value: &Value<'a>) -> bool {
        let is_given = match value.op {
            Op::Apply => !matches!(value.origin.kind(), Kind::Binary | Kind::Unary),
            Op::Result(_) => true,
            _ => false,
        };
        is_given && !self.stated_type(value.origin).is_some_and(|it| it.is_primitive())
    }

    /// A value that is only assumed to be a plain number may as well be a box.
    fn stated_type(&self, site: Site<'a>) -> Option<Type<'a>> {
        self.resolver().type_of(site).filter(|_| self.resolver().assumed_type(site).is_none())
    }

    /// A constant such as `default` without its type, if that is left out or is its holder's.
    pub(super) fn typed_by_holder(
        &mut self,
        holder: Site<'a>,
        source: Site<'a>,
    ) -> Option<ValueId> {
        let is_implied = |part: Site<'a>| {
            let [own, declared] = [part, holder].map(|site| self.resolver().type_of(site));
            part.kind() == Kind::Token || own.is_some() && own == declared
        };
        let is_so = is_constant_construct(source) && source.children().all(is_implied);
        let untyped = is_so.then(|| self.apply(source, source.text(), &[]))?;
        source.subtree().for_each(|part| self.support(part, Support::Value(untyped)));
        Some(untyped)
    }

    /// Whether a value is put where it does not fit as it is, and either class has operators.
    fn runs_own_conversion(&self, source: Site<'a>, to: &Type<'a>) -> bool {
        let resolver = self.resolver();
        let is_converted = |from: Type<'a>| {
            from.class != to.class
                && (resolver.has_operators(&from) || resolver.has_operators(to))
                && resolver.is_assignable(&from, to) != Some(true)
        };
        resolver.type_of(source).is_some_and(is_converted)
    }

    /// A number as another numeric type.
    fn converted(&mut self, source: Site<'a>, value: ValueId, to: &Type<'a>) -> ValueId {
        let from = self.resolver().type_of(source).and_then(|known| known.rank());
        // Widening needs no node, since each operator records the type that it works in.
        match from.zip(to.rank()) {
            Some((from, rank)) if from > rank && source.kind() != Kind::Number => {
                self.apply(source, &to.name, &[value])
            }
            None if from.is_none() && to.rank().is_some() && !to.nullable => {
                let widened = self.alias(source, value);
                self.program.values[widened].arithmetic = Some(to.clone());
                widened
            }
            _ => value,
        }
    }

    pub(super) fn cast(&mut self, site: Site<'a>) -> ValueId {
        let (value, written) = (self.part(site, Role::Operand), site.child(Role::Type));
        let from = site.child(Role::Operand).and_then(|operand| self.resolver().type_of(operand));
        let to = self.resolver().type_of(site);
        let is_plain_number = |known: &Option<Type<'a>>| {
            known.as_ref().is_some_and(|t| t.rank().is_some() && !t.nullable && !t.is("decimal"))
        };
        let is_numeric = is_plain_number(&from) && is_plain_number(&to);
        let is_cut = is_numeric && from.as_ref().is_some_and(Type::is_fractional);
        let is_boxed = to.as_ref().is_some_and(|to| to.rank().is_none());
        let boxed = from.clone().filter(|from| is_boxed && from.rank().is_some());
        let is_widening = from.zip(to).is_some_and(|(from, to)| {
            let library = site.library();
            // Unboxing is compared on its own.
            let refuses_null = library.checks_nulls || to.is_primitive() && !library.boxes_numbers;
            let shows = |it: Site<'a>| self.shows_upcast(it, &to, std::iter::once(site));
            self.resolver().is_assignable(&from, &to) == Some(true)
                && !site.child(Role::Operand).is_some_and(shows)
                && !(from.nullable && !to.nullable && refuses_null)
                && from.arguments.is_empty()
                && to.arguments.is_empty()
        });
        if is_widening {
            return match boxed {
                Some(number) => self.showing(site, value, &number.name),
                None => self.alias(site, value),
            };
        }
        if let Some(written) = tested_type(site) {
            let is_so = |this: &mut Self| this.typed(site, "is", Some(written), &[value]);
            let test = self.unless_null(site, written, value, is_so);
            let (holds, null) = (self.condition(test), self.apply(written, "", &[]));
            let passed = |this: &mut Self| match this.is_narrowed_anyway(site) {
                true => this.alias(site, value),
                false => this.typed(site, "cast ", Some(written), &[value]),
            };
            return self.either(site, holds, passed, |_| null);
        }
        if self.is_narrowed_anyway(site) && self.has_passed_test(site, value) {
            return self.alias(site, value);
        }
        let cast = self.typed(site, &format!("cast {}", site.text()), written, &[value]);
        // A fraction that is too large stops at the limit, and a whole number wraps around.
        let source = Type::named(if is_cut { "double" } else { "long" });
        let made = &mut self.program.values[cast];
        made.key = mix(made.key, u64::from(is_cut));
        made.arithmetic = is_numeric.then_some(source);
        let is_of_function = site
            .child(Role::Operand)
            .is_some_and(|it| matches!(it.kind(), Kind::Lambda | Kind::MethodReference));
        let throws = site.text().is_empty() && !is_numeric && !is_of_function;
        let unknown = site
            .child(Role::Operand)
            .is_some_and(|it| self.versions.has_own_operators(self.side, it));
        let cast = self.observing(cast, Effects { throws, unknown, ..Effects::default() });
        self.overflowing(site, cast)
    }

    /// Whether a test of a cast's type would give its operand that type too.
    fn is_narrowed_anyway(&self, cast: Site<'a>) -> bool {
        self.reading.reads_synonyms
            && cast.library().narrows_tested
            && cast.child(Role::Operand).is_some_and(|it| it.node.binding().is_some())
    }

    /// Whether a value is known here to have the type that it is cast to.
    fn has_passed_test(&mut self, cast: Site<'a>, value: ValueId) -> bool {
        let test = self.typed(cast, "is", cast.child(Role::Type), &[value]);
        let atom = self.program.atoms.get(&self.program.values[test].key).copied();
        self.program.values.truncate(test);
        atom.is_some_and(|atom| {
            let holds = self.guards.atom(atom);
            self.guards.without(self.guard, holds) == Guard::NEVER
        })
    }

    /// Notes the type of a number where it can be told, since widening leaves no other trace.
    pub(super) fn showing(&mut self, source: Site<'a>, value: ValueId, name: &str) -> ValueId {
        let shown = self.alias(source, value);
        self.program.values[shown].shown_as = Some(name.into());
        shown
    }

    /// A value whose own type is asked for, as a receiver's or a tested one's is.
    pub(super) fn with_its_type(&mut self, source: Site<'a>) -> ValueId {
        let value = self.expression(source);
        match self.resolver().type_of(source).filter(|known| known.rank().is_some()) {
            Some(number) => self.showing(source, value, &number.name),
            None => value,
        }
    }

    /// A value as a piece of text. Integers of all sizes print alike.
    pub(super) fn printed(&mut self, source: Site<'a>, value: ValueId) -> ValueId {
        match self.resolver().type_of(source).filter(|known| known.rank().is_some()) {
            Some(known) if known.is_fractional() || known.is("char") => {
                self.showing(source, value, &known.name)
            }
            Some(_) => self.showing(source, value, "int"),
            None => value,
        }
    }

    /// A branch of `c ? a : b`, which is unboxed and widened to fit the other, or copied.
    pub(super) fn branch_value(&mut self, site: Site<'a>, role: Role) -> ValueId {
        let value = self.part(site, role);
        let held = || self.resolver().type_of(site)?.class;
        if site.node.role() == Role::Receiver && held().is_some_and(Class::is_struct) {
            return self.apply(site, "copy", &[value]);
        }
        let [then, otherwise] =
            [Role::Then, Role::Else].map(|role| self.resolver().type_of(site.child(role)?));
        let is_mixed = then.zip(otherwise).is_some_and(|(then, otherwise)| {
            then.promoted(&otherwise).is_some() && then != otherwise
        });
        match self.resolver().type_of(site).filter(|_| is_mixed).zip(site.child(role)) {
            Some((common, branch)) => self.showing(branch, value, &common.name),
            None => value,
        }
    }

    /// The result of `x += y` or `x++`, cut down to the type of `x`.
    pub(super) fn narrowed(&mut self, site: Site<'a>, target: Site<'a>, value: ValueId) -> ValueId {
        let worked_in = self.program.values[value].arithmetic.as_ref().and_then(Type::rank);
        match self.resolver().type_of(target) {
            Some(to) if to.rank().is_some() && to.rank() < worked_in => {
                self.apply(site, &to.name, &[value])
            }
            _ => value,
        }
    }
}

/// The type of a cast that gives null for a value of another type, and only for that.
pub(super) fn tested_type(cast: Site<'_>) -> Option<Site<'_>> {
    let written =
        cast.child(Role::Type).filter(|_| cast.kind() == Kind::Cast && cast.text() == "as?")?;
    (!written.text().ends_with('?') && !is_type_variable(cast, written.text())).then_some(written)
}
