//! Reads the tests of whole numbers, sizes and constants in one form, with what they say about
//! each other. `n > 0`, `n >= 1` and the `!isEmpty()` of a size `n` are all the opposite of `n < 1`.

use unfactor_ir::{Flags, Kind, Member, Role, Traits, hash_text, lists, mix};
use unfactor_resolve::Site;

use super::Evaluator;
use super::expressions::plain_number;
use crate::facts::{Claim, Fact};
use crate::guard::Guard;
use crate::initialization::is_numbered;
use crate::program::{Op, Support, Value, ValueId};

const SIZE: &str = "size of";

/// Up to here, two whole numbers differ as floating ones too.
const EXACT_IN_FLOAT: i128 = 1 << 24;

impl<'a> Evaluator<'_, 'a> {
    /// A call or selection that asks how much its receiver holds, or whether it holds anything.
    pub(super) fn size_query(&mut self, site: Site<'a>, receiver: ValueId) -> Option<ValueId> {
        let (sizes, name) = (&site.library().sizes, site.text());
        if !self.reading.relates_tests || !sizes.has(name) || site.child(Role::Argument).is_some() {
            return None;
        }
        let traits = self.resolver().library_call(site)?.traits;
        let holder = self.resolver().type_of(site.child(Role::Receiver)?)?;
        if traits.contains(Traits::UNKNOWN) || lists(sizes.uncounted, &holder.name) {
            return None;
        }
        let size = self.size(site, receiver, traits);
        if lists(sizes.counts, name) {
            return Some(size);
        }
        let is_empty = self.below(site, size, 1);
        let holds = if lists(sizes.empty, name) { is_empty } else { self.guards.not(is_empty) };
        Some(self.truth_value(site, holds, &[size]))
    }

    /// Whether it is `n in 0..next()`. For a subject as plain as that, the compiler makes two
    /// comparisons, and may not evaluate the second bound.
    pub(super) fn may_skip_bound(&self, test: Site<'a>) -> bool {
        let is_plain = |it: Site<'a>| it.kind() == Kind::Name || it.kind().is_literal();
        let is_noticed = |bound: Site<'a>| {
            let effects = self.versions.effects_in(self.side, bound);
            effects.may_write() || effects.throws
        };
        let range = || test.child(Role::Right).filter(|it| it.kind() == Kind::Binary);
        test.text() == "in"
            && test.child(Role::Left).is_some_and(is_plain)
            && range().is_some_and(|it| it.children().any(is_noticed))
    }

    /// `n in 1..5`, as two comparisons of whole numbers.
    pub(super) fn within_bounds(&mut self, site: Site<'a>) -> Option<ValueId> {
        let range = site.child(Role::Right).filter(|_| site.text() == "in")?;
        let upper = match (range.kind(), range.text()) {
            _ if !self.reading.relates_tests => return None,
            (Kind::Binary, "..") => "<=",
            (Kind::Binary, "..<") => "<",
            _ => return None,
        };
        let parts = [range.child(Role::Left)?, range.child(Role::Right)?, site.child(Role::Left)?];
        let is_int = |part: &Site<'a>| {
            let known = self.resolver().type_of(*part);
            known.is_some_and(|it| (it.is("int") || it.is("long")) && !it.nullable)
                && part.subtree().all(|link| !link.node.has(Flags::NULL_SAFE))
        };
        let [low, high, subject] =
            parts.iter().all(is_int).then(|| parts.map(|part| self.expression(part)))?;
        let [from, to] =
            [(low, "<=", subject), (subject, upper, high)].map(|(left, sign, right)| {
                let test = self.ordering(site, sign, left, right);
                self.condition(test)
            });
        let holds = self.guards.and(from, to);
        let test = self.truth_value(site, holds, &[low, high, subject]);
        self.support(range, Support::Value(test));
        Some(test)
    }

    /// `traits` are those of the call that asks for it.
    pub(super) fn size(&mut self, site: Site<'a>, holder: ValueId, traits: Traits) -> ValueId {
        let mut effects = self.versions.library_effects(self.side, site, traits);
        effects.throws |= self.may_be_null(site, holder);
        let size = self.apply(site, SIZE, &[holder]);
        self.observing(size, effects)
    }

    /// Where `left < right` holds, if both are whole numbers.
    pub(super) fn less(&mut self, site: Site<'a>, left: ValueId, right: ValueId) -> Option<Guard> {
        if !self.reading.relates_tests || !self.is_whole(left) || !self.is_whole(right) {
            return None;
        }
        Some(match (self.whole_literal(left), self.whole_literal(right)) {
            (_, Some(bound)) => self.below(site, left, bound),
            (Some(bound), _) => {
                let is_at_most = self.below(site, right, bound + 1);
                self.guards.not(is_at_most)
            }
            _ => {
                let [one, other] = [left, right].map(|id| self.program.values[id].key);
                let test = self.apply(site, "<", &[left, right]);
                self.claim(test, mix(one.min(other), one.max(other)), Claim::Is(one))
            }
        })
    }

    /// Where two whole numbers are equal, as neither being less. A constant whose value is not at
    /// hand is left to [`Evaluator::note_constant`].
    pub(super) fn level(&mut self, site: Site<'a>, one: ValueId, other: ValueId) -> Option<Guard> {
        let is_named =
            || self.whole_literal(other).is_none() && self.constant(site, other).is_some();
        if !self.reading.relates_tests || is_named() {
            return None;
        }
        let (is_less, is_more) = (self.less(site, one, other)?, self.less(site, other, one)?);
        let differs = self.guards.or(is_less, is_more);
        Some(self.guards.not(differs))
    }

    /// Notes that a test of `subject` against a constant rules out those against the others.
    pub(super) fn note_constant(&mut self, site: Site<'a>, test: ValueId, sides: [ValueId; 2]) {
        let [subject, other] = sides;
        if let Some((family, value)) =
            self.reading.relates_tests.then(|| self.constant(site, other)).flatten()
        {
            self.claim(test, mix(self.program.values[subject].key, family), Claim::Is(value));
        }
    }

    /// Whether a value's type shows that it is a whole number, and never null.
    pub(super) fn is_whole(&self, id: ValueId) -> bool {
        let known = self.resolver().type_of(self.program.values[id].origin);
        // Under a mask, a value's origin is not the code that it comes from.
        self.mask.is_none()
            && !self.may_be_skipped(id)
            && known.is_some_and(|it| it.rank().is_some() && !it.is_fractional() && !it.nullable)
    }

    pub(super) fn below(&mut self, site: Site<'a>, subject: ValueId, bound: i128) -> Guard {
        if self.least_of(subject).is_some_and(|least| bound <= least) {
            return Guard::NEVER;
        }
        let test = self.apply(site, &format!("< {bound}"), &[subject]);
        self.claim(test, self.program.values[subject].key, Claim::Below(bound))
    }

    /// The least that a size or a position in the library's texts and collections can be.
    fn least_of(&self, id: ValueId) -> Option<i128> {
        let value = self.bare_value(id);
        let is_position = |call: Site<'a>| {
            lists(call.library().sizes.positions, call.text())
                && self.resolver().library_call(call).is_some_and(|it| it.returns == "int")
        };
        match value.reference {
            _ if value.label == hash_text(SIZE) => Some(0),
            Some(call) if is_position(call) => Some(-1),
            _ => None,
        }
    }

    fn claim(&mut self, test: ValueId, subject: u64, claim: Claim) -> Guard {
        let holds = self.truth(test);
        let atom = self.program.atoms[&self.program.values[test].key];
        self.program.facts.push(Fact { atom, subject, claim });
        holds
    }

    pub(super) fn bare_value(&self, id: ValueId) -> &Value<'a> {
        &self.program.values[self.program.bare(id)]
    }

    fn whole_literal(&self, id: ValueId) -> Option<i128> {
        let value = self.bare_value(id);
        if value.op == Op::Apply && value.label == hash_text("unary -") {
            // In a narrower type, a number may be its own opposite.
            let positive = self.whole_literal(value.operands[0]);
            return positive.filter(|it| (0..=i128::from(i32::MAX)).contains(it)).map(|it| -it);
        }
        let text = plain_number(value.origin.text());
        let digits = text.trim_end_matches(['l', 'u']);
        let is_decimal = digits == "0" || !digits.starts_with('0');
        let is_literal = value.origin.kind() == Kind::Number && value.label == hash_text(&text);
        digits.parse::<u64>().ok().filter(|_| is_literal && is_decimal).map(i128::from)
    }

    /// For what `site` compares with: a family of constants that all differ, and its number there.
    fn constant(&self, site: Site<'a>, id: ValueId) -> Option<(u64, u64)> {
        let (value, label) = (self.bare_value(id), site.node.role() == Role::Label);
        let (kind, text) = (value.origin.kind(), value.origin.text());
        if let Some(number) = self.whole_literal(id) {
            return (number.abs() <= EXACT_IN_FLOAT)
                .then_some((Kind::Number as u64, number as u64));
        }
        if matches!(kind, Kind::String | Kind::Char) && value.label == hash_text(text) {
            return (!text.contains('\\')).then_some((kind as u64, value.label));
        }
        let named = value.reference.and_then(|it| self.resolver().resolve(it).target.member());
        if let Some(constant) = named.filter(|&member| is_unique_constant(member)) {
            return Some((hash_text(constant.class.qualified_name()), hash_text(constant.name())));
        }
        let switch =
            site.node.ancestors().nth(1).filter(|it| label && it.kind() == Kind::Switch)?;
        let place = mix(switch.content_hash(), site.member.node.content_hash());
        site.library().has_distinct_labels.then_some((place, site.node.content_hash()))
    }
}

/// Whether it is a constant of an enum, none of whose constants is given a number of its own.
fn is_unique_constant(member: Member<'_>) -> bool {
    member.kind() == Kind::EnumConstant && !member.class.members().any(is_numbered)
}
