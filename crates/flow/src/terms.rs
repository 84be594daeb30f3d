//! Compares two sums, products, masks or tests of equality, in whatever order their terms stand.

use unfactor_ir::{Flavor, Kind, Pair, Side, hash_text};
use unfactor_resolve::{Site, Type};

use crate::compare::Comparer;
use crate::guard::Guard;
use crate::program::{Op, Value, ValueId};

/// Locals can double a sum with each line, so that it has too many terms to list.
const MAX_GROUPS: usize = 32;

/// A value as the operands that it joins, and the operations inside it that join some of them.
#[derive(Default)]
struct Terms {
    operands: Vec<ValueId>,
    groups: Vec<ValueId>,
}

impl<'a> Comparer<'_, 'a> {
    /// Whether two values join the same terms in another order. It reports no difference.
    pub(crate) fn same_terms(&mut self, bare: Pair<ValueId>, context: Guard) -> bool {
        let values = self.values(bare);
        if values.same(|value| value.shape)
            || !values.same(|value| (value.label, &value.arithmetic))
            || !Side::BOTH.into_iter().all(|side| self.commutes(side, values[side]))
        {
            return false;
        }
        let mut terms = Pair::from_fn(|side| self.terms(side, bare[side]));
        if !terms.as_ref().same(|terms| terms.operands.len()) {
            return false;
        }
        let mut pairs = Vec::new();
        for &old in &terms.before.operands {
            let mut open = terms.after.operands.iter();
            let Some(at) = open.position(|&new| self.is_equal(Pair::new(old, new), context)) else {
                return false;
            };
            pairs.push(Pair::new(old, terms.after.operands.remove(at)));
        }
        for side in Side::BOTH {
            terms[side].groups.iter().for_each(|&group| self.reach(side, group));
        }
        !self.is_spent() && pairs.into_iter().all(|pair| self.same_value(pair, context))
    }

    fn commutes(&self, side: Side, value: &Value<'a>) -> bool {
        let (site, resolver) = (value.origin, &self.versions.resolvers[side]);
        let is_number = |operand| resolver.type_of(operand).is_some_and(|it| it.rank().is_some());
        let is_built_in = || site.text() != "+" && !site.library().has_properties;
        // Any other type may define an equality of its own, which need not be mutual.
        let is_plain = |known: Type<'a>| {
            known.is_immutable() || known.class.is_some_and(|it| it.flavor() == Flavor::Enum)
        };
        let is_mutual = || {
            site.library().compares_by_identity
                || site.children().all(|operand| resolver.type_of(operand).is_some_and(is_plain))
        };
        value.op == Op::Apply
            && site.kind() == Kind::Binary
            && !(value.effects.throws || value.effects.may_read())
            && match site.text() {
                "+" | "*" | "&" | "|" | "^" => {
                    value.label == hash_text(site.text())
                        && (is_built_in() || site.children().all(is_number))
                }
                "==" | "!=" => value.label == hash_text("==") && is_mutual(),
                "===" | "!==" => value.label == hash_text("==="),
                _ => false,
            }
    }

    /// Only whole numbers of one type wrap around alike, however they are grouped.
    fn is_exact(&self, side: Side, value: &Value<'a>) -> bool {
        let Some(common) = value.arithmetic.as_ref() else { return false };
        let has_it = |operand: Site<'a>| {
            let known = self.versions.resolvers[side].type_of(operand);
            operand.kind() == Kind::Number || known.as_ref() == Some(common)
        };
        !common.is_fractional() && value.origin.children().all(has_it)
    }

    fn terms(&mut self, side: Side, id: ValueId) -> Terms {
        let program = &self.programs[side];
        let whole = &program.values[id];
        let may_regroup = self.is_exact(side, whole);
        let (mut terms, mut pending) = (Terms::default(), whole.operands.clone());
        while let Some(term) = pending.pop() {
            let inner = &program.values[program.bare(term)];
            let is_group = may_regroup
                && (inner.label, &inner.arithmetic) == (whole.label, &whole.arithmetic)
                && terms.groups.len() < MAX_GROUPS
                && self.commutes(side, inner)
                && self.is_exact(side, inner);
            if is_group {
                terms.groups.push(term);
                pending.extend(&inner.operands);
            } else {
                terms.operands.push(term);
            }
        }
        self.work += terms.operands.len();
        terms
    }
}
