//! Evaluates operators.

use unfactor_ir::{Class, Flavor, Kind, Role, hash_text, lists, mix};
use unfactor_resolve::{Site, Type};

use super::Evaluator;
use super::conversions::tested_type;
use crate::guard::Guard;
use crate::program::{Op, ValueId};
use crate::{Effects, State};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn equality(
        &mut self,
        site: Site<'a>,
        operator: &str,
        left: ValueId,
        right: ValueId,
    ) -> ValueId {
        let is_literal = |this: &Self, id: ValueId| {
            let value = &this.program.values[this.program.bare(id)];
            value.origin.kind().is_literal() && value.op == Op::Apply || this.is_null(id)
        };
        let (subject, other) = if is_literal(self, left) { (right, left) } else { (left, right) };
        let bare = self.program.bare(subject);
        let holds = match self.program.values[bare].op.clone() {
            Op::Choice(guards) if self.is_null(other) => {
                self.over_choice(bare, &guards, |this, value| {
                    let test = this.equality(site, operator, value, other);
                    this.truth(test)
                })
            }
            _ if operator == "=="
                && let Some(holds) = self.equal_truths(site, [left, right]) =>
            {
                holds
            }
            _ if self.is_null(subject) && self.is_null(other) => Guard::ALWAYS,
            op if self.is_null(other) && (op == Op::Concat || is_literal(self, subject)) => {
                Guard::NEVER
            }
            _ if self.is_null(other) && self.is_true_or_false(subject) => Guard::NEVER,
            Op::Apply
                if self.is_null(other)
                    && tested_type(self.program.values[bare].origin).is_some() =>
            {
                Guard::NEVER
            }
            _ if operator == "=="
                && let Some(holds) = self.level(site, subject, other) =>
            {
                holds
            }
            _ => {
                let test = self.apply(site, operator, &[subject, other]);
                if site.kind() == Kind::Binary && !self.is_null(other) {
                    let types = self.operand_types(site);
                    let compared = [Role::Left, Role::Right]
                        .map(|it| self.resolver().erased_type(site.child(it)?));
                    self.program.values[test].arithmetic = is_by_identity(site, &compared)
                        .map(|is_so| Type::named(if is_so { "identity" } else { "value" }));
                    if site.library().equality_reads
                        && operator != "==="
                        && !types.iter().flatten().any(Type::is_immutable)
                    {
                        self.observing(test, Effects::reading(State::Contents));
                        self.looking_into(test, site.children());
                    }
                } else if site.library().equality_reads {
                    let label = self.is_object_label(site).then_some(site);
                    self.looking_into(test, label);
                } else if !site.library().compares_by_identity && !self.is_null(other) {
                    // A pattern compares values, whatever the type of its subject.
                    self.program.values[test].arithmetic = Some(Type::named("value"));
                }
                self.note_constant(site, test, [subject, other]);
                self.truth(test)
            }
        };
        self.truth_value(site, holds, &[left, right])
    }

    /// Whether a case is chosen by equality with an object that may change.
    fn is_object_label(&self, site: Site<'a>) -> bool {
        let is_constant =
            |class: Class<'a>| matches!(class.flavor(), Flavor::Enum | Flavor::Object);
        site.node.role() == Role::Label
            && self.resolver().variable(site).is_some_and(|it| it.kind() != Kind::EnumConstant)
            && self.resolver().type_of(site).is_some_and(|it| !it.class.is_some_and(is_constant))
    }

    pub(super) fn is_null(&self, id: ValueId) -> bool {
        self.program.values[id].key == hash_text("")
    }

    fn operand_types(&self, site: Site<'a>) -> [Option<Type<'a>>; 2] {
        [Role::Left, Role::Right].map(|role| self.resolver().type_of(site.child(role)?))
    }

    fn promoted_alone(&self, operand: Site<'a>) -> Option<Type<'a>> {
        self.resolver().type_of(operand)?.promoted(&Type::named("int"))
    }

    pub(super) fn negation(&mut self, site: Site<'a>, test: ValueId) -> ValueId {
        let holds = self.truth(test);
        let fails = self.guards.not(holds);
        self.truth_value(site, fails, &[test])
    }

    pub(super) fn null_test(&mut self, site: Site<'a>, value: ValueId) -> ValueId {
        let null = self.apply(site, "", &[]);
        self.equality(site, "==", value, null)
    }

    pub(super) fn membership(
        &mut self,
        site: Site<'a>,
        element: ValueId,
        holder: ValueId,
    ) -> ValueId {
        let test = self.apply(site, "in", &[element, holder]);
        self.observing(test, Effects::reading(State::Contents))
    }

    pub(super) fn binary(&mut self, site: Site<'a>) -> ValueId {
        let may_skip_bound = self.may_skip_bound(site);
        if !may_skip_bound && let Some(test) = self.within_bounds(site) {
            return test;
        }
        if site.text() == "in" {
            // It is a call on its right side, which is therefore evaluated first.
            let (holder, element) = (self.part(site, Role::Right), self.part(site, Role::Left));
            let test = self.membership(site, element, holder);
            let test = if may_skip_bound { self.apply(site, "lazily", &[test]) } else { test };
            let is_of_project =
                |it: &Site<'a>| self.resolver().type_of(*it).is_some_and(|it| it.class.is_some());
            let own = site.child(Role::Right).filter(is_of_project);
            return self.looking_into(test, own);
        }
        let left = self.part(site, Role::Left);
        let right = |this: &mut Self| this.part(site, Role::Right);
        match site.text() {
            "&&" | "||" => self.short_circuit(site, left, right),
            "?:" | "??" => self.or_else(site, left, right),
            operator => {
                let right = right(self);
                self.operation(site, operator, left, right)
            }
        }
    }

    /// `&&` or `||`, as `site` says.
    pub(super) fn short_circuit(
        &mut self,
        site: Site<'a>,
        left: ValueId,
        right: impl FnOnce(&mut Self) -> ValueId,
    ) -> ValueId {
        let holds = self.condition(left);
        let (is_settled, settled) = match site.text() {
            "&&" => (self.guards.not(holds), Guard::NEVER),
            _ => (holds, Guard::ALWAYS),
        };
        let right = |this: &mut Self| match right(this) {
            value if this.reading.tests_junctions => {
                let holds = this.condition(value);
                this.truth_value(site, holds, &[value])
            }
            value => value,
        };
        self.either(site, is_settled, |this| this.truth_value(site, settled, &[left]), right)
    }

    pub(super) fn or_else(
        &mut self,
        site: Site<'a>,
        value: ValueId,
        fallback: impl FnOnce(&mut Self) -> ValueId,
    ) -> ValueId {
        let test = self.null_test(site, value);
        let is_null = self.condition(test);
        self.either(site, is_null, fallback, |_| value)
    }

    pub(super) fn operation(
        &mut self,
        site: Site<'a>,
        operator: &str,
        left: ValueId,
        right: ValueId,
    ) -> ValueId {
        let types = self.operand_types(site);
        let is_text = types.iter().flatten().any(|known| known.is("String"));
        match operator {
            _ if !is_text && self.is_overloaded(site, operator, &types) => {
                let label = self.label_in_mode(site, operator);
                self.effect(site, label, vec![left, right], Effects::unknown())
            }
            "==" | "===" | "!=" | "!==" => {
                let symbol = match types.iter().flatten().any(|it| self.poses_as_null(site, it)) {
                    true => "own ==",
                    false => &"==="[..operator.len()],
                };
                let test = self.equality(site, symbol, left, right);
                if operator.starts_with('!') { self.negation(site, test) } else { test }
            }
            "<" | ">" | "<=" | ">=" => self.ordering(site, operator, left, right),
            "+" if is_text => self.concatenation(site, vec![left, right]),
            _ if operator.starts_with(char::is_alphabetic)
                && promoted(&types).is_none()
                && !matches!(operator, "to" | "until") =>
            {
                self.effect(
                    site,
                    self.versions.name_label(operator),
                    vec![left, right],
                    Effects::unknown(),
                )
            }
            _ => self.arithmetic(site, operator, left, right),
        }
    }

    fn poses_as_null(&self, site: Site<'a>, known: &Type<'a>) -> bool {
        let (posers, resolver) = (site.library().null_posers, self.resolver());
        let poses = |foreign: &Type<'a>| lists(posers, &foreign.name);
        !posers.is_empty()
            && match known.class {
                Some(class) => resolver.foreign_supertypes(class).iter().any(poses),
                None => poses(known),
            }
    }

    /// Whether an operator runs code that a class of the project has defined for it.
    fn is_overloaded(&self, site: Site<'a>, operator: &str, types: &[Option<Type<'a>>; 2]) -> bool {
        let library = site.library();
        let mut classes = types.iter().filter_map(|known| known.as_ref()?.class);
        match operator {
            "+" | "-" | "*" | "/" | "%" => {
                let [left, _] = types;
                library.has_properties
                    && left.as_ref().is_some_and(|it| it.class.is_some() || it.rank().is_some())
                    && classes
                        .any(|class| !matches!(class.flavor(), Flavor::Enum | Flavor::Delegate))
            }
            _ => {
                let prefix = library.comparison_prefix;
                let defines = |class: &Class<'a>| {
                    let mut members = class.members_mentioning(prefix);
                    members.any(|member| member.name().strip_prefix(prefix) == Some(operator))
                };
                !prefix.is_empty()
                    && classes.any(|class| self.resolver().lineage(class).iter().any(defines))
            }
        }
    }

    pub(super) fn ordering(
        &mut self,
        site: Site<'a>,
        operator: &str,
        left: ValueId,
        right: ValueId,
    ) -> ValueId {
        let types = self.operand_types(site);
        // With NaN or null, neither `a < b` nor `a >= b` holds.
        let lifts = site.library().compares_null_numbers;
        let is_partial =
            types.iter().flatten().any(|t| t.is("double") || t.is("float") || lifts && t.nullable)
                || lifts && (self.may_be_skipped(left) || self.may_be_skipped(right));
        let operands = if operator.starts_with('<') { [left, right] } else { [right, left] };
        let is_strict = operator.len() == 1;
        let is_denied = !is_strict && !is_partial;
        let [low, high] = if is_denied { [operands[1], operands[0]] } else { operands };
        let related = (!is_partial).then(|| self.less(site, low, high)).flatten();
        let holds = related.unwrap_or_else(|| {
            let test =
                self.apply(site, if is_strict || is_denied { "<" } else { "<=" }, &[low, high]);
            self.looking_into(test, site.children().filter(|_| site.kind() == Kind::Binary));
            self.truth(test)
        });
        let holds = if is_denied { self.guards.not(holds) } else { holds };
        self.truth_value(site, holds, &[left, right])
    }

    fn arithmetic(
        &mut self,
        site: Site<'a>,
        operator: &str,
        left: ValueId,
        right: ValueId,
    ) -> ValueId {
        let types = self.operand_types(site);
        // A signed number beside an unsigned one has both widened.
        let is_mixed = |it: &Type<'a>| {
            it.is("uint") && site.kind() == Kind::Binary && self.resolver().type_of(site).is_none()
        };
        let common =
            promoted(&types).map(|it| if is_mixed(&it) { Type::named("long") } else { it });
        let value = self.apply(site, operator, &[left, right]);
        let is_overloaded = site.library().has_properties && common.is_none();
        let effects =
            if is_overloaded { Effects::reading(State::Contents) } else { Effects::default() };
        let divisor = self.program.values[self.program.bare(right)].origin;
        let is_literal = divisor.kind() == Kind::Number && divisor.text() != "0";
        let throws = matches!(operator, "/" | "%")
            && !is_literal
            && common.as_ref().is_none_or(|t| !t.is("float") && !t.is("double"));
        let portion = is_overloaded.then(|| portion(&types)).flatten();
        let fallback =
            types.into_iter().flatten().find(|known| known.rank() > Type::named("int").rank());
        let made = &mut self.program.values[value];
        made.arithmetic = common.or(portion).or(fallback);
        made.key =
            mix(made.key, made.arithmetic.as_ref().map_or(0, |known| hash_text(&known.name)));
        let value = self.observing(value, Effects { throws, ..effects });
        if matches!(operator, "+" | "-" | "*" | "/") {
            self.overflowing(site, value)
        } else {
            value
        }
    }

    pub(super) fn concatenation(&mut self, site: Site<'a>, parts: Vec<ValueId>) -> ValueId {
        let printed = |(part, value)| self.printed(site.at(part), value);
        let parts = site.node.children().zip(parts).map(printed).collect();
        let text = self.value(site, Op::Concat, 0, parts);
        self.looking_into(text, site.children())
    }

    /// Whether a sign stands before a string, or as a plus before what is no number.
    fn is_order_to_builder(&self, signed: Site<'a>) -> bool {
        let known = self.resolver().type_of(signed);
        signed.library().has_properties
            && match signed.text() {
                "+" => known.is_none_or(|it| it.rank().is_none()),
                _ => known.is_some_and(|it| it.is("String")),
            }
    }

    pub(super) fn unary(&mut self, site: Site<'a>) -> ValueId {
        let Some(operand) = site.child(Role::Operand) else { return self.opaque(site) };
        if let step @ ("++" | "--") = site.text() {
            let place = self.place(operand);
            let (old, one) = (self.read(operand, &place), self.apply(site, "1", &[]));
            let new = self.apply(site, &step[..1], &[old, one]);
            self.program.values[new].arithmetic = self.promoted_alone(operand);
            let new = self.narrowed(site, operand, new);
            let new = self.overflowing(site, new);
            self.write(site, operand, place, new);
            return self.alias(site, if site.kind() == Kind::Postfix { old } else { new });
        }
        if site.node.is_await() {
            return self.wait(site, operand);
        }
        let value = self.expression(operand);
        match (site.kind(), site.text()) {
            (Kind::Unary, "!")
                if self.resolver().type_of(operand).is_none_or(|it| it.class.is_none()) =>
            {
                self.negation(site, value)
            }
            (Kind::Postfix, "!") | (Kind::Unary, "ref") => self.alias(site, value),
            // A builder defines it to take its operand in.
            (Kind::Unary, sign @ ("+" | "-")) if self.is_order_to_builder(site) => {
                self.effect(site, hash_text(sign), vec![value], Effects::unknown())
            }
            (_, operator) => {
                let result = self.apply(site, &format!("unary {operator}"), &[value]);
                if matches!(operator, "-" | "~") && operand.kind() != Kind::Number {
                    self.program.values[result].arithmetic = self.promoted_alone(operand);
                }
                match operator {
                    "!!" => self.observing(result, Effects { throws: true, ..Effects::default() }),
                    "-" if operand.kind() != Kind::Number => {
                        let result = self.looking_into(result, [operand]);
                        self.overflowing(site, result)
                    }
                    "*" | ".." => self.observing(result, Effects::reading(State::Contents)),
                    _ => self.looking_into(result, [operand]),
                }
            }
        }
    }
}

/// The type in which arithmetic on two operands is done, if both are numbers.
fn promoted<'a>([left, right]: &[Option<Type<'a>>; 2]) -> Option<Type<'a>> {
    left.as_ref()?.promoted(right.as_ref()?)
}

/// Whether `==` compares identities, where that depends on the static types of its operands.
fn is_by_identity(site: Site<'_>, [left, right]: &[Option<Type<'_>>; 2]) -> Option<bool> {
    let (left, right, library) = (left.as_ref()?, right.as_ref()?, site.library());
    if library.boxes_numbers && left.rank().is_some() {
        return Some(left.nullable && right.nullable);
    }
    if (library.boxes_numbers || library.equality_reads) && left.is("Object") && right.is("Object")
    {
        return Some(true);
    }
    // A boxed NaN equals itself.
    if library.equality_reads && (left.is_fractional() || right.is_fractional()) {
        return Some(left.rank().is_none() || right.rank().is_none());
    }
    let is_static = !library.compares_by_identity && !library.equality_reads;
    let is_either = |name: &str| left.is(name) || right.is(name);
    (is_static && (is_either("String") || left.is("Object") && right.is("Object")))
        .then(|| is_either("Object"))
}

/// Whether an operator of a collection is given one element or many, which its overloads tell apart.
fn portion<'a>([left, right]: &[Option<Type<'a>>; 2]) -> Option<Type<'a>> {
    let holds_elements = |known: &&Type<'a>| !known.arguments.is_empty();
    left.as_ref().filter(holds_elements)?;
    let many = right.as_ref().filter(holds_elements).map(|_| Type::named("elements"));
    many.or_else(|| right.clone().filter(|known| known.is("Object")))
}
