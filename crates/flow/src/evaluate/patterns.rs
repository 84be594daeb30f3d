//! Evaluates type tests, and the patterns in those and in cases.

use unfactor_ir::{Kind, Role, only};
use unfactor_resolve::{Site, Target, is_type_variable};

use super::Evaluator;
use crate::Effects;
use crate::guard::Guard;
use crate::program::{Support, ValueId};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn type_test(&mut self, site: Site<'a>) -> ValueId {
        let subject = match site.child(Role::Operand) {
            Some(operand) => self.with_its_type(operand),
            None => self.part(site, Role::Operand),
        };
        let Some(label) = site.child(Role::Label) else { return self.alias(site, subject) };
        let test = self.unless_null(site, label, subject, |this| this.pattern(label, subject));
        self.alias(site, test)
    }

    /// The `test` of a subject against a label, after the test for null that it implies.
    pub(super) fn unless_null(
        &mut self,
        site: Site<'a>,
        label: Site<'a>,
        subject: ValueId,
        test: impl FnOnce(&mut Self) -> ValueId,
    ) -> ValueId {
        if !self.reading.reads_synonyms || !self.rules_out_null(label) {
            return test(self);
        }
        let is_null = self.null_test(site, subject);
        let is_null = self.condition(is_null);
        self.either(site, is_null, |this| this.truth_value(site, Guard::NEVER, &[]), test)
    }

    /// Whether a pattern is a type that no null matches. One may only where types tell of nulls.
    fn rules_out_null(&self, label: Site<'a>) -> bool {
        let has_no_null = || {
            self.resolver().type_of(label).is_some_and(|known| !known.nullable)
                && !is_type_variable(label, label.text())
        };
        label.kind() == Kind::Type && (!label.library().checks_nulls || has_no_null())
    }

    /// Whether the name in a pattern is that of a class, and not of a constant.
    fn is_type_pattern(&self, label: Site<'a>) -> bool {
        label.library().types_are_patterns
            && matches!(self.resolver().resolve(label).target, Target::Class(_))
    }

    /// Whether the bound of a pattern is a constant of the subject's own type, which is no number.
    fn is_of_same_enum(&self, subject: ValueId, bound: Site<'a>) -> bool {
        let named = bound.child(Role::Receiver).and_then(|it| self.resolver().type_of(it));
        self.mask.is_none()
            && !self.may_be_skipped(subject)
            && named.as_ref().is_some_and(|it| it.rank().is_none())
            && named == self.resolver().type_of(self.program.values[subject].origin)
    }

    /// `text.equals("a")`, as the label `"a"` of a switch over `text`.
    pub(super) fn call_as_label(&mut self, call: Site<'a>, subject: ValueId) -> Option<ValueId> {
        let label = self.reading.reads_labels.then(|| only(call.children_in(Role::Argument)))??;
        let is_text = |it: Site<'a>| self.resolver().type_of(it).is_some_and(|it| it.is("String"));
        let is_label = call.library().compares_by_identity
            && call.text() == "equals"
            && call.child(Role::Receiver).is_some_and(is_text)
            && is_text(label);
        let value = is_label.then(|| self.expression(label))?;
        Some(self.equal_texts(call, subject, value))
    }

    /// Either way of writing it fails for a null subject.
    fn equal_texts(&mut self, site: Site<'a>, subject: ValueId, label: ValueId) -> ValueId {
        let test = self.apply(site, "equals or fails", &[subject, label]);
        let throws = self.may_be_null(site, subject);
        let test = self.observing(test, Effects { throws, ..Effects::default() });
        let holds = self.truth(test);
        self.truth_value(site, holds, &[test])
    }

    /// Whether `subject` matches a case's label or the right side of a type test.
    pub(super) fn pattern(&mut self, label: Site<'a>, subject: ValueId) -> ValueId {
        let inner = label.child(Role::Operand);
        let test = match (label.kind(), label.text(), inner) {
            (Kind::Type, ..) => self.typed(label, "is", Some(label), &[subject]),
            (Kind::Name | Kind::Select, ..) if self.is_type_pattern(label) => {
                label.subtree().skip(1).for_each(|part| self.support(part, Support::Nothing));
                self.typed(label, "is", Some(label), &[subject])
            }
            (Kind::Local, ..) if label.child(Role::Type).is_none() => {
                self.declare(label, Some(subject));
                let is_null = self.null_test(label, subject);
                return self.negation(label, is_null);
            }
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
            (Kind::Binary, "&&" | "||", _) if let Some(parts) = joined_patterns(label) => {
                let left = self.pattern(parts[0], subject);
                return self.short_circuit(label, left, |this| this.pattern(parts[1], subject));
            }
            (Kind::Unary, operator @ ("<" | ">" | "<=" | ">="), Some(bound)) => {
                let is_enum = self.is_of_same_enum(subject, bound);
                let bound = self.expression(bound);
                // For anything else, it also tests the type, and a test and its opposite can both fail.
                if self.is_whole(subject) || is_enum {
                    return self.ordering(label, operator, subject, bound);
                }
                self.apply(label, &format!("is {operator}"), &[subject, bound])
            }
            (Kind::Unary, "in", Some(range)) => {
                let range = self.expression(range);
                self.membership(label, subject, range)
            }
            _ => {
                let value = self.expression(label);
                let is_by_value = label.library().compares_by_identity
                    && self.resolver().type_of(label).is_some_and(|known| known.is("String"));
                if is_by_value && self.reading.reads_labels && !has_null_beside(label) {
                    return self.equal_texts(label, subject, value);
                }
                let operator = if is_by_value || self.may_be_nan(label) { "equals" } else { "==" };
                return self.equality(label, operator, subject, value);
            }
        };
        let holds = self.truth(test);
        self.truth_value(label, holds, &[test])
    }

    /// Whether a pattern is a named fraction. That may be NaN, which it matches and `==` does not.
    fn may_be_nan(&self, label: Site<'a>) -> bool {
        matches!(label.kind(), Kind::Name | Kind::Select)
            && !label.library().equality_reads
            && self.resolver().type_of(label).is_some_and(|it| it.is_fractional())
    }
}

fn joined_patterns(joint: Site<'_>) -> Option<[Site<'_>; 2]> {
    let part = |role| {
        let test = joint.child(role).filter(|it| it.kind() == Kind::TypeTest)?;
        test.child(Role::Operand).is_none().then_some(test)
    };
    Some([part(Role::Left)?, part(Role::Right)?])
}

/// Whether the switch of a label has a case for null.
fn has_null_beside(label: Site<'_>) -> bool {
    let cases = label.node.ancestors().nth(1).into_iter().flat_map(|it| it.children_in(Role::Case));
    cases.flat_map(|it| it.children_in(Role::Label)).any(|it| it.kind() == Kind::Null)
}
