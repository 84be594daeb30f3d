//! Compares two values, and finds the smallest parts in which they differ.

use unfactor_ir::{Extensions, Kind, Member, Pair, Role, Side, hash_text};
use unfactor_resolve::{Site, Target};

use crate::compare::Comparer;
use crate::guard::Guard;
use crate::program::{Op, Step, StepKind, Value, ValueId};
use crate::texts::are_texts;
use crate::{Cause, Difference};

/// A comparison that takes more steps than this is given up.
const MAX_WORK: usize = 400_000;

impl<'c, 'a> Comparer<'c, 'a> {
    pub fn is_spent(&self) -> bool {
        self.work > MAX_WORK || self.guards.is_spent()
    }

    pub fn values(&self, ids: Pair<ValueId>) -> Pair<&'c Value<'a>> {
        let programs = self.programs;
        Pair::from_fn(|side| &programs[side].values[ids[side]])
    }

    pub fn reach(&mut self, side: Side, mut id: ValueId) {
        while self.is_recording {
            self.reached[side][id] = true;
            let value = &self.programs[side].values[id];
            let Op::Alias = value.op else { break };
            id = value.operands[0];
        }
    }

    pub fn is_equal(&mut self, ids: Pair<ValueId>, context: Guard) -> bool {
        let was_recording = std::mem::replace(&mut self.is_recording, false);
        let is_same = self.same_value(ids, context);
        self.is_recording = was_recording;
        is_same
    }

    pub fn operands(
        &mut self,
        sites: Pair<Option<Site<'a>>>,
        lists: Pair<&[ValueId]>,
        context: Guard,
    ) -> bool {
        let pairs = || lists.before.iter().zip(lists.after).map(|(old, new)| Pair::new(*old, *new));
        let shapes = Pair::from_fn(|side| {
            lists[side].iter().map(|&id| self.programs[side].values[id].shape).collect::<Vec<_>>()
        });
        let sorted = shapes.clone().map(|mut shapes| {
            shapes.sort_unstable();
            shapes
        });
        let is_call = sites.both(|site| {
            site.is_some_and(|site| {
                matches!(site.kind(), Kind::Call | Kind::New | Kind::EnumConstant)
            })
        });
        let calls = sites.transpose().filter(|_| is_call && shapes.before != shapes.after);
        if calls.is_some_and(|calls| self.is_bound_blindly(calls)) {
            return self.report(Difference::new(Cause::Arguments, sites, false));
        } else if calls.is_some() && sorted.before == sorted.after {
            pairs().for_each(|pair| self.note_misreads(pair));
            return self.report(Difference::new(Cause::Arguments, sites, true));
        }
        if lists.same(<[_]>::len) {
            return pairs().fold(true, |same, pair| self.same_value(pair, context) & same);
        }
        for (old, shape) in lists.before.iter().zip(&shapes.before) {
            if let Some(at) = shapes.after.iter().position(|other| other == shape)
                && self.is_equal(Pair::new(*old, lists.after[at]), context)
            {
                self.same_value(Pair::new(*old, lists.after[at]), context);
            }
        }
        // An array that is passed on may be spread again, if the callee is variadic too.
        let is_gathered = |side: Side| {
            let program = &self.programs[side];
            lists[side]
                .last()
                .is_some_and(|&last| program.values[program.bare(last)].label == Op::gathered())
        };
        let is_certain = !Side::BOTH.into_iter().any(is_gathered);
        let cause = if is_call { Cause::Arguments } else { Cause::Value };
        self.report(Difference::new(cause, sites, is_certain))
    }

    /// Whether the arguments of two calls are arranged differently, and an unknown callee leaves open
    /// which parameters they reach.
    fn is_bound_blindly(&self, calls: Pair<Site<'a>>) -> bool {
        let callees = Pair::from_fn(|side| {
            self.versions.resolvers[side].resolve(calls[side]).target.member()
        });
        let has_names = |call: Site<'a>| {
            call.children_in(Role::Argument).any(|argument| argument.kind() == Kind::NamedArgument)
        };
        callees.either(|callee| callee.is_none())
            && (!calls.same(has_names)
                || callees.either(|callee| callee.is_some_and(Member::takes_receiver_as_parameter)))
    }

    pub fn same_value(&mut self, ids: Pair<ValueId>, context: Guard) -> bool {
        self.work += 1;
        let shown = Pair::from_fn(|side| self.programs[side].shown_as(ids[side]));
        if shown.transpose().is_some_and(|types| types.before != types.after) {
            let sites = self.values(ids).map(|value| Some(value.origin));
            return self.report(Difference::new(Cause::Conversion, sites, true));
        }
        let uses = self.values(ids).map(|value| value.origin);
        if uses.both(|it| it.kind() == Kind::This) && self.versions.may_mean_other_this(uses) {
            return self.report(Difference::new(Cause::Binding, uses.map(Some), false));
        }
        if self.may_convert && self.is_converted_in_one(uses) {
            return self.report(Difference::new(Cause::Conversion, uses.map(Some), false));
        }
        if let Some(operands) = self.without_widening(ids) {
            Side::BOTH.into_iter().for_each(|side| self.reach(side, ids[side]));
            return self.same_value(operands, context);
        }
        let bare = Pair::from_fn(|side| self.programs[side].bare(ids[side]));
        let is_leaf = self.values(bare).both(|value| value.operands.is_empty());
        let key = (bare, context, self.is_recording);
        let known =
            self.known.get(&key).copied().filter(|same| *same || !self.is_recording || !is_leaf);
        let is_same = known.unwrap_or_else(|| {
            self.is_spent() || self.are_null(bare, context) || self.same_bare(ids, bare, context)
        });
        self.known.insert(key, is_same);
        if !is_same {
            self.note_misreads(ids);
        } else if self.shows_other_type(uses) {
            return self.report(Difference::new(Cause::Conversion, uses.map(Some), false));
        }
        if !self.unlike.contains(&bare) {
            Side::BOTH.into_iter().for_each(|side| self.reach(side, ids[side]));
        }
        is_same
    }

    /// Whether one value is `null` as written, and a test has shown that the other is null here.
    fn are_null(&mut self, bare: Pair<ValueId>, context: Guard) -> bool {
        let is_null = |side: Side, id: ValueId| {
            let value = &self.programs[side].values[self.programs[side].bare(id)];
            value.origin.kind() == Kind::Null
        };
        let mut unwritten = Side::BOTH.into_iter().filter(|&side| !is_null(side, bare[side]));
        let (Some(side), None) = (unwritten.next(), unwritten.next()) else { return false };
        // As an argument, it has no type to choose the same overload by.
        let written = self.programs[side.other()].values[bare[side.other()]].origin.node;
        if std::iter::once(written)
            .chain(written.parent().filter(|it| it.kind() == Kind::NamedArgument))
            .any(|it| it.role() == Role::Argument)
        {
            return false;
        }
        let program = &self.programs[side];
        self.work += program.steps.len() / 16;
        let tests_it = |step: &Step<'a>| {
            let StepKind::Test(atom) = step.kind else { return None };
            let test = &program.values[program.bare(step.operands[0])];
            let [subject, other] = test.operands[..] else { return None };
            let is_it = program.bare(subject) == bare[side] && is_null(side, other);
            (is_it && test.label == hash_text("==")).then_some(atom)
        };
        let Some(atom) = program.steps.iter().find_map(tests_it) else { return false };
        let holds = self.guards.atom(atom);
        let holds = self.share(holds);
        self.guards.without(context, holds) == Guard::NEVER
    }

    /// The operands of a cast and of the same conversion, which the other version leaves unwritten.
    fn without_widening(&self, ids: Pair<ValueId>) -> Option<Pair<ValueId>> {
        Side::BOTH.into_iter().find_map(|side| {
            let (own, other) = (&self.programs[side], &self.programs[side.other()]);
            let cast = &own.values[own.bare(ids[side])];
            let written = cast.reference.filter(|_| cast.origin.kind() == Kind::Cast)?;
            let to = self.versions.resolvers[side].type_of(written)?;
            let plain = ids[side.other()];
            let mut aliases = other.unwrapping(plain).take_while(|value| value.op == Op::Alias);
            let is_widened = other.values[other.bare(plain)].origin.kind() != Kind::Cast
                && aliases.any(|alias| alias.arithmetic.as_ref() == Some(&to));
            is_widened.then(|| Pair::oriented(side, cast.operands[0], plain))
        })
    }

    fn same_bare(&mut self, ids: Pair<ValueId>, bare: Pair<ValueId>, context: Guard) -> bool {
        let values = self.values(bare);
        let sites = values.map(|value| Some(value.origin));
        match (&values.before.op, &values.after.op) {
            (Op::Choice(_) | Op::Truth(_), _) | (_, Op::Choice(_) | Op::Truth(_)) => {
                self.same_choice(ids, context)
            }
            (Op::Result(old), Op::Result(new))
                if values.same(|value| value.label)
                    && self.alignment.partners.before[*old] == Some(*new) =>
            {
                true
            }
            _ if self.names_its_literal(values) || self.same_terms(bare, context) => true,
            (Op::Apply, Op::Apply) if values.both(|value| value.label == Op::function()) => {
                let functions = values.map(|value| value.reference).transpose();
                functions.is_some_and(|it| self.versions.same_function(it))
                    && self.operands(sites, values.map(|value| &value.operands[..]), context)
                    || self.differ(ids, bare)
            }
            _ if are_texts(values) => self.same_text(ids, bare, context),
            (Op::Apply, Op::Apply)
                if values.same(|value| (value.label, value.operands.len()))
                    && !self.names_other_variable(ids, context) =>
            {
                let operands = values.map(|value| &value.operands[..]);
                let is_same =
                    self.same_reference(values.map(|value| value.reference), sites, operands)
                        & self.operands(sites, operands, context);
                (is_same && self.same_arithmetic(values)) & self.same_circumstances(values, context)
            }
            (Op::Apply, Op::Apply)
                if values.same(|value| value.label)
                    && values.both(|value| value.origin.kind() == Kind::Call)
                    && !values.same(|value| value.operands.len()) =>
            {
                self.operands(sites, values.map(|value| &value.operands[..]), context)
            }
            _ if self.is_upcast_in_one(bare, context) => {
                let uses = self.values(ids).map(|value| value.origin);
                let is_equality =
                    |it: &Site<'a>| it.kind() == Kind::Binary && matches!(it.text(), "==" | "!=");
                let tests = uses.map(|it| it.parent().filter(is_equality));
                self.unlike.insert(bare);
                self.report(match tests.transpose() {
                    Some(_) => Difference::new(Cause::Arithmetic, tests, true),
                    None => Difference::new(Cause::Conversion, uses.map(Some), false),
                })
            }
            _ => match self.without_cast(bare) {
                // Only the types say if the cast can fail.
                Some(operands) if self.is_recording => {
                    self.unlike.insert(bare);
                    self.same_value(operands, context);
                    self.report(Difference::new(Cause::Type, sites, false))
                }
                _ => self.differ(ids, bare),
            },
        }
    }

    /// Whether one version writes a literal, and the other the constant that holds it. Two constants
    /// stay two, however equal: the choice between them says something.
    fn names_its_literal(&self, values: Pair<&Value<'a>>) -> bool {
        Side::BOTH.into_iter().any(|side| {
            let (literal, resolvers) = (values[side.other()].origin, &self.versions.resolvers);
            let is_held = |name: Site<'a>| {
                let field = resolvers[side].resolve(name).target.member()?;
                let is_plain = name.child(Role::Receiver).is_none_or(|it| {
                    matches!(resolvers[side].resolve(it).target, Target::Class(_))
                });
                let types = [(side, name), (side.other(), literal)]
                    .map(|(of, site)| resolvers[of].type_of(site));
                let is_same = field.constant_value()?.content_hash() == literal.node.content_hash();
                // Any other field can be read before it has its value.
                let is_compiled_in = || self.versions.is_constant(side, field, 0);
                Some(is_plain && is_same && types[0] == types[1] && is_compiled_in())
            };
            let is_written =
                values[side.other()].operands.is_empty() && literal.kind().is_literal();
            let name =
                values[side].reference.filter(|it| matches!(it.kind(), Kind::Name | Kind::Select));
            is_written && name.and_then(is_held) == Some(true)
        })
    }

    /// Whether two values are the same, but for another type that one is held as.
    fn is_upcast_in_one(&mut self, bare: Pair<ValueId>, context: Guard) -> bool {
        let values = self.values(bare);
        let held = Side::BOTH.into_iter().find(|&side| values[side].label == Op::upcast());
        held.is_some_and(|side| {
            self.is_equal(
                Pair::oriented(side, values[side].operands[0], bare[side.other()]),
                context,
            )
        })
    }

    /// If one of two values is cast to a class: its operand, and the other.
    fn without_cast(&self, bare: Pair<ValueId>) -> Option<Pair<ValueId>> {
        let values = self.values(bare);
        Side::BOTH.into_iter().find_map(|side| {
            let cast = values[side];
            let can_fail = cast.origin.kind() == Kind::Cast && cast.effects.throws;
            let to = self.versions.resolvers[side].type_of(cast.reference.filter(|_| can_fail)?);
            to.is_none_or(|to| to.rank().is_none())
                .then(|| Pair::oriented(side, cast.operands[0], bare[side.other()]))
        })
    }

    /// Whether each side reads a variable of its own, so that the choice of variable is the change.
    fn names_other_variable(&mut self, ids: Pair<ValueId>, context: Guard) -> bool {
        let names = self.values(ids).map(|value| value.origin);
        let Some(variables) =
            names.map(|name| name.node.binding().map(|variable| name.at(variable))).transpose()
        else {
            return false;
        };
        let has_twin = |side: Side| {
            self.programs[side.other()]
                .locals
                .iter()
                .any(|local| local.text() == names[side].text())
        };
        self.is_recording
            && !names.same(Site::text)
            && Side::BOTH.into_iter().all(has_twin)
            && !self.versions.same_variable(variables)
            && !self.is_equal(ids, context)
    }

    pub fn differ(&mut self, ids: Pair<ValueId>, bare: Pair<ValueId>) -> bool {
        let (uses, values) = (self.values(ids).map(|value| value.origin), self.values(bare));
        // The result of a step that has no partner differs as a matter of course.
        let is_orphan = |side: Side| match values[side].op {
            Op::Result(step) => {
                self.alignment.partners[side][step].is_none()
                    && self.programs[side].steps[step].kind == StepKind::Effect
            }
            _ => false,
        };
        if Side::BOTH.into_iter().all(is_orphan) {
            return false;
        }
        self.unlike.insert(bare);
        let is_reference = |site: Site<'a>| matches!(site.kind(), Kind::Name | Kind::Select);
        let is_rebound = uses.both(is_reference)
            && uses.same(Site::text)
            && self.versions.same_target(uses) == Some(false);
        let difference = match is_rebound {
            true => {
                let is_carried = |side: Side| self.versions.is_filled_carrier(side, uses[side]);
                Difference::new(
                    Cause::Binding,
                    uses.map(Some),
                    !Side::BOTH.into_iter().any(is_carried),
                )
            }
            false => {
                let origins = values.map(|value| value.origin);
                let is_certain = !self.versions.is_carried_in_one(origins)
                    && !self.may_share_unseen_receiver(origins, uses);
                let sites = origins.map(Some);
                Difference {
                    uses: uses.map(Some),
                    ..Difference::new(Cause::Value, sites, is_certain)
                }
            }
        };
        self.report(difference)
    }

    fn same_arithmetic(&mut self, values: Pair<&Value<'a>>) -> bool {
        let types = values.map(|value| value.arithmetic.as_ref().map(|known| known.name.clone()));
        let differ = types.transpose().is_some_and(|types| types.before != types.after);
        let sites = values.map(|value| value.origin);
        !differ && !self.versions.may_be_narrower(sites)
            || self.report(Difference::new(Cause::Arithmetic, sites.map(Some), differ))
    }

    /// Whether one value is only the presumed receiver of a name in a lambda, which a callee from outside
    /// the project may give another `this`.
    fn may_share_unseen_receiver(&self, origins: Pair<Site<'a>>, uses: Pair<Site<'a>>) -> bool {
        let is_open = |side: Side| {
            let (resolver, name) = (&self.versions.resolvers[side], uses[side]);
            let is_unknown = |it: Site<'a>| {
                resolver.resolve(it).target == Target::Unknown
                    && resolver.library_call(it).is_none()
            };
            let mut lambdas = name.ancestors().filter(|it| it.kind() == Kind::Lambda);
            name.library().extensions == Extensions::InScope
                && name.child(Role::Receiver).is_none()
                && is_unknown(name)
                && lambdas.any(|it| {
                    it.parent().is_some_and(|it| it.kind() == Kind::Call && is_unknown(it))
                })
        };
        origins.either(|it| it.kind().is_function() || it.node.role() == Role::Receiver)
            && Side::BOTH.into_iter().any(|side| origins[side] == uses[side] && is_open(side))
    }

    pub fn same_reference(
        &mut self,
        references: Pair<Option<Site<'a>>>,
        sites: Pair<Option<Site<'a>>>,
        operands: Pair<&[ValueId]>,
    ) -> bool {
        let Some(references) = references.transpose() else { return true };
        if references.either(|site| site.kind() == Kind::Field) {
            return self.versions.fills_same_field(references)
                || self.report(Difference::new(Cause::Binding, sites, false));
        }
        if references.both(|site| (site.kind(), site.text()) == (Kind::List, "[")) {
            // It makes the collection that its place asks for.
            let made = Pair::from_fn(|side| {
                let wanted = self.versions.resolvers[side].expected_type(references[side]);
                wanted.map(|it| self.versions.name_label(&it.name))
            });
            return made.same(|it| it) || self.report(Difference::new(Cause::Type, sites, false));
        }
        let is_typeless = references.either(|site| match site.kind() {
            Kind::New => site.child(Role::Type).is_none(),
            kind => kind == Kind::Call && site.is_in_definition(),
        });
        if !is_typeless && !self.versions.same_written_types(references) {
            return self.report(Difference::new(Cause::Type, sites, false));
        }
        let refers = |site: Site<'a>| {
            matches!(
                site.kind(),
                Kind::Name
                    | Kind::Select
                    | Kind::Call
                    | Kind::New
                    | Kind::EnumConstant
                    | Kind::MethodReference
            )
        };
        if !references.both(refers) {
            return true;
        }
        // What an unchanged accessor names differs only since another accessor is called.
        let is_masked = |side: Side| {
            sites[side]
                .is_some_and(|it| it.node.tree().root() != references[side].node.tree().root())
        };
        match self.versions.same_target(references) {
            verdict @ (None | Some(false)) if Side::BOTH.into_iter().any(is_masked) => {
                self.report(Difference::new(Cause::Value, sites, verdict.is_some()))
            }
            Some(true) if self.versions.refers_to_other_inputs(references) => {
                self.report(Difference::new(Cause::Arguments, references.map(Some), true))
            }
            Some(true) => operands.either(|list| list.len() < 2) || self.same_overload(references),
            verdict => self.report(Difference::new(
                Cause::Binding,
                references.map(Some),
                verdict.is_some(),
            )),
        }
    }
}
