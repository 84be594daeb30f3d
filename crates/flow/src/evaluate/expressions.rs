//! Evaluates expressions.

use unfactor_ir::{Kind, Node, Role, hash_text, mix, type_text};
use unfactor_resolve::{Site, Target, Through};

use super::Evaluator;
use crate::Effects;
use crate::effects::is_new_function;
use crate::guard::Guard;
use crate::program::{Op, Support, ValueId};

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
        let value = self.value_of(site);
        if site.library().boxes_numbers && self.is_used_unboxed(site) {
            self.unbox(site, value);
        }
        value
    }

    fn value_of(&mut self, site: Site<'a>) -> ValueId {
        if let Some(value) = self.fetched(site).or_else(|| self.null_safe(site)) {
            return value;
        }
        match site.kind() {
            _ if let Some(function) = self.named_function(site) => function,
            Kind::Name | Kind::Select | Kind::MethodReference
                if let Some(function) = self.method_as_lambda(site) =>
            {
                function
            }
            Kind::Name | Kind::Select => self.name(site),
            Kind::Index => {
                let place = self.place(site);
                self.read(site, &place)
            }
            Kind::Call if let Some(value) = self.given_lambda(site) => value,
            Kind::Call if let Some(value) = self.run_lent(site) => value,
            Kind::Lambda if self.is_lent(site) => self.apply(site, "lent", &[]),
            Kind::Binary if let Some(value) = self.defined(site, None) => value,
            Kind::Call => {
                let receiver = self.receiver(site);
                self.call(site, receiver)
            }
            Kind::Number => self.apply(site, &plain_number(site.text()), &[]),
            Kind::String | Kind::Char | Kind::Null => self.apply(site, site.text(), &[]),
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
                    |this| this.branch_value(site, Role::Then),
                    |this| this.branch_value(site, Role::Else),
                )
            }
            Kind::New | Kind::NewArray | Kind::List if let Some(made) = self.collection(site) => {
                made
            }
            Kind::New => self.anonymous_as_lambda(site).unwrap_or_else(|| self.creation(site)),
            Kind::NewArray | Kind::List => {
                let parts = self.parts(site);
                let label = mix(site.kind() as u64, hash_text(site.text()));
                self.effect(site, asked_names(site).fold(label, mix), parts, Effects::default())
            }
            Kind::NamedArgument => {
                let value = self.part(site, Role::Value);
                self.value(site, Op::Apply, self.versions.name_label(site.text()), vec![value])
            }
            Kind::Cast => self.cast(site),
            Kind::TypeTest => self.type_test(site),
            Kind::ClassLiteral => self.typed(site, "class", site.child(Role::Type), &[]),
            Kind::Type => self.typed(site, "type", Some(site), &[]),
            Kind::MethodReference => {
                let receiver = self.receiver(site);
                let receiver = self.receiver_operand(site, receiver);
                let function = self.reference(site, site.text(), vec![receiver]);
                let throws = self.may_be_null(site, receiver);
                let function = self.observing(function, Effects { throws, ..Effects::default() });
                match is_new_function(site) {
                    true => self.effect(site, hash_text("::"), vec![function], Effects::default()),
                    false => function,
                }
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
        let class = match self.resolver().resolve(site).target {
            Target::Class(class) => class.name(),
            Target::Foreign(_) => self.resolver().class_keyword(site).unwrap_or(site.text()),
            _ => {
                let place = self.place(site);
                return self.read(site, &place);
            }
        };
        site.subtree().skip(1).for_each(|part| self.support(part, Support::Nothing));
        self.reference(site, class, Vec::new())
    }

    fn reference(&mut self, site: Site<'a>, name: &str, operands: Vec<ValueId>) -> ValueId {
        let value = self.value(site, Op::Apply, mix(1, self.versions.name_label(name)), operands);
        let made = &mut self.program.values[value];
        (made.reference, made.key) = (Some(site), mix(made.key, site.node.content_hash()));
        value
    }

    /// An operation on a written type.
    pub(super) fn typed(
        &mut self,
        site: Site<'a>,
        name: &str,
        written: Option<Site<'a>>,
        operands: &[ValueId],
    ) -> ValueId {
        let text = written.map_or("", Site::text);
        let first_bound = type_text::simple(text.split('&').next().unwrap_or(text));
        let label = mix(hash_text(name), self.versions.name_label(first_bound));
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
        let may_be_overridden = |access: Site<'a>| {
            let resolver = self.resolver();
            let is_virtual = |property| resolver.is_virtual(property);
            access.kind() != Kind::Select
                || site.library().has_properties
                    && resolver.resolve(access).target.member().is_none_or(is_virtual)
        };
        match self.resolver().resolve(site).through {
            _ if site.kind() == Kind::Super && site.parent().is_some_and(may_be_overridden) => {
                let label = mix(hash_text("super"), self.versions.name_label(site.text()));
                self.value(site, Op::Apply, label, vec![this])
            }
            Through::Instance(outer)
                if outer != site.class() && !is_receiver && !self.shares_members(site, outer) =>
            {
                self.outer_object(site, outer)
            }
            _ => self.alias(site, this),
        }
    }

    /// The one value where `holds` does, else the other.
    pub(super) fn either(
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
}

/// The places of a tuple's parts that it names after their variables, if the member asks for them.
fn asked_names(list: Site<'_>) -> impl Iterator<Item = u64> {
    let is_asked = move |name: &str| {
        let mut code = list.member.node.subtree();
        code.any(|it| (it.kind(), it.text()) == (Kind::Select, name) && is_of_local(it))
    };
    let parts = list.children().filter(move |_| list.text() == "(").zip(0..);
    let named = parts.filter(move |(part, _)| part.kind() == Kind::Name && is_asked(part.text()));
    named.map(|(part, at)| mix(hash_text(part.text()), at))
}

/// Whether a selection is from a variable whose type is inferred.
fn is_of_local(selection: Node<'_>) -> bool {
    let variable = selection.child(Role::Receiver).and_then(Node::binding);
    variable.is_some_and(|it| it.explicit_type().is_none())
}

/// A number without separators or capitals, and in decimal unless its radix could give it a sign.
pub(super) fn plain_number(literal: &str) -> String {
    let text = literal.replace('_', "").to_ascii_lowercase();
    let (digits, suffix) = text.split_at(text.trim_end_matches(['l', 'u']).len());
    let in_radix = |(prefix, radix)| i32::from_str_radix(digits.strip_prefix(prefix)?, radix).ok();
    let value = [("0x", 16), ("0b", 2)].into_iter().find_map(in_radix);
    let whole = value.map(|value| format!("{value}{suffix}"));
    whole.or_else(|| plain_fraction(&text)).unwrap_or(text)
}

/// One spelling for each floating number. A decimal keeps its own, since it remembers its zeroes.
fn plain_fraction(text: &str) -> Option<String> {
    match text.strip_suffix('f') {
        Some(digits) => Some(format!("{:e}f", digits.parse::<f32>().ok()?)),
        None if text.contains(['.', 'e', 'd']) => {
            Some(format!("{:e}d", text.trim_end_matches('d').parse::<f64>().ok()?))
        }
        None => None,
    }
}
