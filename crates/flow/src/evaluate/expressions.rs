//! Evaluates expressions and patterns.

use unfactor_ir::{Flags, Kind, Role, hash_text, mix, type_text};
use unfactor_resolve::{Site, Target, Through, Type};

use super::Evaluator;
use crate::guard::Guard;
use crate::program::{Op, Support, ValueId};
use crate::{Effects, State};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn part(&mut self, parent: Site<'a>, role: Role) -> ValueId {
        match parent.child(role) {
            Some(part) => self.expression(part),
            None => self.apply(parent, "nothing", &[]),
        }
    }

    fn parts(&mut self, parent: Site<'a>) -> Vec<ValueId> {
        let parts = parent
            .node
            .children()
            .filter(|part| !matches!(part.kind(), Kind::Type | Kind::Annotation));
        parts.map(|part| self.expression(parent.at(part))).collect()
    }

    pub(super) fn expression(&mut self, site: Site<'a>) -> ValueId {
        if self.is_spent() {
            return 0;
        }
        match site.kind() {
            Kind::Name | Kind::Select | Kind::Index | Kind::Call
                if site.node.has(Flags::NULL_SAFE) =>
            {
                self.null_safe(site)
            }
            Kind::Name | Kind::Select => self.name(site),
            Kind::Index => {
                let place = self.place(site);
                self.read(site, &place)
            }
            Kind::Call => {
                let receiver = self.receiver(site);
                self.call(site, receiver)
            }
            Kind::Number | Kind::String | Kind::Char | Kind::Null => {
                self.apply(site, site.text(), &[])
            }
            Kind::Bool => self.truth_value(
                site,
                if site.text() == "true" { Guard::ALWAYS } else { Guard::NEVER },
                &[],
            ),
            Kind::This | Kind::Super => self.this(site),
            Kind::Binary => self.binary(site),
            Kind::Assign => self.assignment(site),
            Kind::Unary | Kind::Postfix => self.unary(site),
            Kind::Template => {
                let parts = self.parts(site);
                self.concatenation(site, parts)
            }
            Kind::Conditional => {
                let test = self.part(site, Role::Condition);
                let holds = self.condition(test);
                self.either(
                    site,
                    holds,
                    |this| this.part(site, Role::Then),
                    |this| this.part(site, Role::Else),
                )
            }
            Kind::New => self.creation(site),
            Kind::NewArray | Kind::List => {
                let parts = self.parts(site);
                self.effect(
                    site,
                    mix(site.kind() as u64, hash_text(site.text())),
                    parts,
                    Effects::default(),
                )
            }
            Kind::NamedArgument => {
                let value = self.part(site, Role::Value);
                self.value(site, Op::Apply, self.versions.name_label(site.text()), vec![value])
            }
            Kind::Cast => self.cast(site),
            Kind::TypeTest => {
                let subject = self.part(site, Role::Operand);
                let test =
                    site.child(Role::Label).map_or(subject, |label| self.pattern(label, subject));
                self.alias(site, test)
            }
            Kind::ClassLiteral => self.typed(site, "class", site.child(Role::Type), &[]),
            Kind::Type => self.typed(site, "type", Some(site), &[]),
            Kind::MethodReference => {
                let receiver = self.receiver(site);
                let receiver = self.receiver_operand(site, receiver);
                self.reference(site, site.text(), vec![receiver])
            }
            Kind::Lambda => self.function_value(site),
            Kind::Local => {
                let value = site.child(Role::Value).map(|value| self.stored(site, value));
                self.declare(site, value);
                value.unwrap_or_else(|| self.apply(site, "unassigned", &[]))
            }
            Kind::If | Kind::Switch | Kind::Try => {
                let exit = self.within(site.node, |this| this.statement(site, false));
                self.merged(site, &exit.results).unwrap_or_else(|| self.apply(site, "nothing", &[]))
            }
            kind if kind.is_jump() => {
                self.jump(site);
                0
            }
            _ => self.opaque(site),
        }
    }

    fn name(&mut self, site: Site<'a>) -> ValueId {
        match self.resolver().resolve(site).target {
            Target::Class(_) | Target::Foreign(_) => {
                site.subtree().skip(1).for_each(|part| self.support(part, Support::Nothing));
                self.reference(site, site.text(), Vec::new())
            }
            _ => {
                let place = self.place(site);
                self.read(site, &place)
            }
        }
    }

    fn reference(&mut self, site: Site<'a>, name: &str, operands: Vec<ValueId>) -> ValueId {
        let value = self.value(site, Op::Apply, mix(1, self.versions.name_label(name)), operands);
        let made = &mut self.program.values[value];
        (made.reference, made.key) = (Some(site), mix(made.key, site.node.content_hash()));
        value
    }

    /// An operation on a written type.
    fn typed(
        &mut self,
        site: Site<'a>,
        name: &str,
        written: Option<Site<'a>>,
        operands: &[ValueId],
    ) -> ValueId {
        let text = written.map_or("", Site::text);
        let label = mix(hash_text(name), self.versions.name_label(type_text::simple(text)));
        let value = self.value(site, Op::Apply, label, operands.to_vec());
        let made = &mut self.program.values[value];
        (made.reference, made.key) = (written, mix(made.key, hash_text(text)));
        value
    }

    pub(super) fn class_value(&mut self, site: Site<'a>, name: &str) -> ValueId {
        self.value(site, Op::Apply, mix(hash_text("class"), hash_text(name)), Vec::new())
    }

    fn this(&mut self, site: Site<'a>) -> ValueId {
        let this = self.implicit_receiver(site).unwrap_or(0);
        let is_receiver = site.node.role() == Role::Receiver;
        match self.resolver().resolve(site).through {
            _ if site.kind() == Kind::Super
                && site.parent().is_some_and(|p| p.kind() != Kind::Select) =>
            {
                self.apply(site, &format!("super {}", site.text()), &[this])
            }
            Through::Instance(outer) if outer != site.class() && !is_receiver => {
                self.apply(site, outer.name(), &[this])
            }
            _ => self.alias(site, this),
        }
    }

    /// The one value where `holds` does, else the other.
    fn either(
        &mut self,
        site: Site<'a>,
        holds: Guard,
        then: impl FnOnce(&mut Self) -> ValueId,
        otherwise: impl FnOnce(&mut Self) -> ValueId,
    ) -> ValueId {
        let fails = self.guards.not(holds);
        let branches = [self.under(holds, then), self.under(fails, otherwise)];
        self.guard = self.guards.or(branches[0].0, branches[1].0);
        let alternatives =
            branches.into_iter().filter_map(|(guard, value)| Some((guard, value?))).collect();
        let value = self.merged(site, &alternatives).unwrap_or(0);
        self.alias(site, value)
    }

    fn null_safe(&mut self, site: Site<'a>) -> ValueId {
        let receiver = self.part(site, Role::Receiver);
        let null = self.apply(site, "", &[]);
        let test = self.equality(site, "==", receiver, null);
        let is_null = self.condition(test);
        self.either(
            site,
            is_null,
            |_| null,
            |this| match site.kind() {
                Kind::Call => this.call(site, Some(receiver)),
                Kind::Select => this.read_field(site, receiver),
                _ => {
                    let indices = site
                        .children_in(Role::Argument)
                        .map(|index| this.expression(index))
                        .collect::<Vec<_>>();
                    this.read(
                        site,
                        &super::places::Place::Element([vec![receiver], indices].concat()),
                    )
                }
            },
        )
    }

    fn equality(
        &mut self,
        site: Site<'a>,
        operator: &str,
        left: ValueId,
        right: ValueId,
    ) -> ValueId {
        let is_null = |this: &Self, id: ValueId| this.program.values[id].key == hash_text("");
        let is_literal = |this: &Self, id: ValueId| {
            let value = &this.program.values[this.program.bare(id)];
            value.origin.kind().is_literal() && value.op == Op::Apply || is_null(this, id)
        };
        let (subject, other) = if is_literal(self, left) { (right, left) } else { (left, right) };
        let bare = self.program.bare(subject);
        let holds = match self.program.values[bare].op.clone() {
            Op::Choice(guards) if is_null(self, other) => {
                self.over_choice(bare, &guards, |this, value| {
                    let test = this.equality(site, operator, value, other);
                    this.truth(test)
                })
            }
            _ if is_null(self, subject) && is_null(self, other) => Guard::ALWAYS,
            op if is_null(self, other) && (op == Op::Concat || is_literal(self, subject)) => {
                Guard::NEVER
            }
            _ => {
                let test = self.apply(site, operator, &[subject, other]);
                if site.kind() == Kind::Binary && !is_null(self, other) {
                    let types = self.operand_types(site);
                    let is_boxed =
                        types.iter().all(|known| known.as_ref().is_some_and(|t| t.nullable));
                    let compared = types[0].clone().filter(|_| {
                        types[1].is_some() && site.library().boxes_numbers && site.text().len() == 2
                    });
                    self.program.values[test].arithmetic = compared
                        .filter(|t| t.rank().is_some())
                        .map(|_| Type::named(if is_boxed { "identity" } else { "value" }));
                    if site.library().equality_reads
                        && !types.iter().flatten().any(Type::is_immutable)
                    {
                        self.observing(test, Effects::reading(State::Contents));
                    }
                }
                self.truth(test)
            }
        };
        self.truth_value(site, holds, &[left, right])
    }

    fn operand_types(&self, site: Site<'a>) -> [Option<Type<'a>>; 2] {
        [Role::Left, Role::Right].map(|role| self.resolver().type_of(site.child(role)?))
    }

    fn negation(&mut self, site: Site<'a>, test: ValueId) -> ValueId {
        let holds = self.truth(test);
        let fails = self.guards.not(holds);
        self.truth_value(site, fails, &[test])
    }

    fn binary(&mut self, site: Site<'a>) -> ValueId {
        let left = self.part(site, Role::Left);
        let right = |this: &mut Self| this.part(site, Role::Right);
        match site.text() {
            operator @ ("&&" | "||") => {
                let holds = self.condition(left);
                let settled = if operator == "&&" { Guard::NEVER } else { Guard::ALWAYS };
                let is_settled = if operator == "&&" { self.guards.not(holds) } else { holds };
                self.either(
                    site,
                    is_settled,
                    |this| this.truth_value(site, settled, &[left]),
                    right,
                )
            }
            "?:" | "??" => self.or_else(site, left, right),
            operator => {
                let right = right(self);
                self.operation(site, operator, left, right)
            }
        }
    }

    fn or_else(
        &mut self,
        site: Site<'a>,
        value: ValueId,
        fallback: impl FnOnce(&mut Self) -> ValueId,
    ) -> ValueId {
        let null = self.apply(site, "", &[]);
        let test = self.equality(site, "==", value, null);
        let is_null = self.condition(test);
        self.either(site, is_null, fallback, |_| value)
    }

    fn operation(
        &mut self,
        site: Site<'a>,
        operator: &str,
        left: ValueId,
        right: ValueId,
    ) -> ValueId {
        let types = self.operand_types(site);
        let is_text = types.iter().flatten().any(|known| known.is("String"));
        let common =
            types[0].as_ref().zip(types[1].as_ref()).and_then(|(left, right)| left.promoted(right));
        match operator {
            "==" | "===" => self.equality(site, operator, left, right),
            "!=" | "!==" => {
                let test = self.equality(site, &operator.replacen('!', "=", 1), left, right);
                self.negation(site, test)
            }
            "<" | ">" | "<=" | ">=" => {
                // With NaN or null, neither `a < b` nor `a >= b` holds.
                let lifts = site.library().compares_null_numbers;
                let is_partial = types
                    .iter()
                    .flatten()
                    .any(|t| t.is("double") || t.is("float") || lifts && t.nullable);
                let operands =
                    if operator.starts_with('<') { [left, right] } else { [right, left] };
                let is_strict = operator.len() == 1;
                let test = match is_strict || is_partial {
                    true => self.apply(site, if is_strict { "<" } else { "<=" }, &operands),
                    false => self.apply(site, "<", &[operands[1], operands[0]]),
                };
                let holds = self.truth(test);
                let holds = if is_strict || is_partial { holds } else { self.guards.not(holds) };
                self.truth_value(site, holds, &[left, right])
            }
            "+" if is_text => self.concatenation(site, vec![left, right]),
            _ if operator.starts_with(char::is_alphabetic)
                && common.is_none()
                && !matches!(operator, "in" | "to" | "until") =>
            {
                self.effect(
                    site,
                    self.versions.name_label(operator),
                    vec![left, right],
                    Effects::unknown(),
                )
            }
            _ => {
                let value = self.apply(site, operator, &[left, right]);
                let is_overloaded = site.library().has_properties && common.is_none();
                let effects = if is_overloaded {
                    Effects::reading(State::Contents)
                } else {
                    Effects::default()
                };
                let is_literal =
                    self.program.values[self.program.bare(right)].origin.kind() == Kind::Number;
                let throws = matches!(operator, "/" | "%")
                    && !is_literal
                    && common.as_ref().is_none_or(|t| !t.is_fractional());
                let fallback = types
                    .into_iter()
                    .flatten()
                    .find(|known| known.rank() > Type::named("int").rank());
                let made = &mut self.program.values[value];
                made.arithmetic = common.or(fallback);
                made.key = mix(
                    made.key,
                    made.arithmetic.as_ref().map_or(0, |known| hash_text(&known.name)),
                );
                self.observing(value, Effects { throws, ..effects })
            }
        }
    }

    fn concatenation(&mut self, site: Site<'a>, parts: Vec<ValueId>) -> ValueId {
        let mut types = site.node.children().map(|part| self.resolver().type_of(site.at(part)));
        let reads = types.any(|known| known.is_some_and(|known| !known.is_immutable()));
        let text = self.value(site, Op::Concat, 0, parts);
        if reads { self.observing(text, Effects::reading(State::Contents)) } else { text }
    }

    /// A number as another numeric type.
    pub(super) fn converted(&mut self, source: Site<'a>, value: ValueId, to: &Type<'a>) -> ValueId {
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

    fn cast(&mut self, site: Site<'a>) -> ValueId {
        let (value, written) = (self.part(site, Role::Operand), site.child(Role::Type));
        let from = site.child(Role::Operand).and_then(|operand| self.resolver().type_of(operand));
        let is_plain_number = |known: &Option<Type<'a>>| {
            known.as_ref().is_some_and(|t| t.rank().is_some() && !t.nullable && !t.is("decimal"))
        };
        let is_numeric = is_plain_number(&from) && is_plain_number(&self.resolver().type_of(site));
        let is_widening = from.zip(self.resolver().type_of(site)).is_some_and(|(from, to)| {
            self.resolver().is_assignable(&from, &to) == Some(true)
                && from.arguments.is_empty()
                && to.arguments.is_empty()
        });
        if is_widening {
            return self.alias(site, value);
        }
        let cast = self.typed(site, &format!("cast {}", site.text()), written, &[value]);
        self.observing(
            cast,
            Effects { throws: site.text().is_empty() && !is_numeric, ..Effects::default() },
        )
    }

    fn assignment(&mut self, site: Site<'a>) -> ValueId {
        let (Some(left), Some(right)) = (site.child(Role::Left), site.child(Role::Right)) else {
            return self.opaque(site);
        };
        let place = self.place(left);
        let value = match site.text().strip_suffix('=').unwrap_or_default() {
            "" => self.stored(left, right),
            "??" => {
                let old = self.read(left, &place);
                self.or_else(site, old, |this| this.stored(left, right))
            }
            operator => {
                let (old, operand) = (self.read(left, &place), self.expression(right));
                let is_number =
                    self.resolver().type_of(left).is_some_and(|known| known.is_immutable());
                let is_fixed = self
                    .resolver()
                    .variable(left)
                    .is_none_or(|variable| variable.has(Flags::READ_ONLY));
                if site.library().has_properties
                    && !is_number
                    && is_fixed
                    && left.kind() != Kind::Index
                {
                    // It may change the object, or add a handler, rather than assign.
                    let effects = Effects { unknown: true, ..Effects::writing(State::Contents) };
                    return self.effect(site, hash_text(site.text()), vec![old, operand], effects);
                }
                self.operation(site, operator, old, operand)
            }
        };
        self.write(site, left, place, value);
        self.alias(site, value)
    }

    fn unary(&mut self, site: Site<'a>) -> ValueId {
        let Some(operand) = site.child(Role::Operand) else { return self.opaque(site) };
        if let step @ ("++" | "--") = site.text() {
            let place = self.place(operand);
            let (old, one) = (self.read(operand, &place), self.apply(site, "1", &[]));
            let new = self.apply(site, &step[..1], &[old, one]);
            self.write(site, operand, place, new);
            return self.alias(site, if site.kind() == Kind::Postfix { old } else { new });
        }
        let value = self.expression(operand);
        match (site.kind(), site.text()) {
            (Kind::Unary, "!") => self.negation(site, value),
            (Kind::Postfix, "!") | (Kind::Unary, "ref") => self.alias(site, value),
            (_, "await") => self.effect(site, hash_text("await"), vec![value], Effects::unknown()),
            (_, operator) => {
                let result = self.apply(site, &format!("unary {operator}"), &[value]);
                self.observing(result, Effects { throws: operator == "!!", ..Effects::default() })
            }
        }
    }

    /// Whether `subject` matches a case's label or the right side of a type test.
    pub(super) fn pattern(&mut self, label: Site<'a>, subject: ValueId) -> ValueId {
        let inner = label.child(Role::Operand);
        let test = match (label.kind(), label.text(), inner) {
            (Kind::Type, ..) => self.typed(label, "is", Some(label), &[subject]),
            (Kind::Local, ..) => {
                let bound = self.typed(label, "cast ", label.child(Role::Type), &[subject]);
                self.declare(label, Some(bound));
                self.typed(label, "is", label.child(Role::Type), &[subject])
            }
            (Kind::TypeTest, _, None) => {
                let test = label
                    .child(Role::Label)
                    .map_or(subject, |tested| self.pattern(tested, subject));
                return self.alias(label, test);
            }
            (Kind::Unary, "!", Some(inner))
                if matches!(inner.kind(), Kind::TypeTest | Kind::Unary) =>
            {
                let test = self.pattern(inner, subject);
                return self.negation(label, test);
            }
            (Kind::Unary, "in", Some(range)) => {
                let range = self.expression(range);
                let test = self.apply(label, "in", &[subject, range]);
                self.observing(test, Effects::reading(State::Contents))
            }
            _ => {
                let value = self.expression(label);
                return self.equality(label, "==", subject, value);
            }
        };
        let holds = self.truth(test);
        self.truth_value(label, holds, &[test])
    }
}
