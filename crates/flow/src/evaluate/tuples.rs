//! Sees through a tuple that an extracted method returns, and that its caller takes apart at once.

use unfactor_ir::{Kind, Member, Role, lists, type_text};
use unfactor_resolve::{Site, Target, Type};

use super::Evaluator;
use super::assignments::is_discard;
use crate::effects::is_constant_construct;
use crate::program::{Op, Support, Value, ValueId};

/// A call, with the variables among which its result is taken apart.
pub(super) struct Parting<'a> {
    callee: Member<'a>,
    /// Each with the type that the callee declares for its part, if it declares any.
    targets: Vec<(Site<'a>, Option<Type<'a>>)>,
}

impl<'a> Evaluator<'_, 'a> {
    /// `pattern` is a declaration of several variables, or the left side of an assignment.
    pub(super) fn parting(&self, pattern: Site<'a>, source: Site<'a>) -> Option<Parting<'a>> {
        let targets = variables_of(pattern)?;
        let awaited = source.child(Role::Operand).filter(|_| source.node.is_await());
        let call = Some(awaited.unwrap_or(source)).filter(|it| it.kind() == Kind::Call)?;
        let callee = match self.resolver().resolve(call).target {
            Target::Variable(function) => call.member.at(function),
            target => target.member()?,
        };
        let Some(mut written) = callee.node.type_text() else {
            return Some(Parting {
                callee,
                targets: targets.into_iter().map(|it| (it, None)).collect(),
            });
        };
        if awaited.is_some() {
            written = type_text::arguments(written).first()?;
        }
        let parts = Some(type_text::parts(written)).filter(|parts| parts.len() == targets.len())?;
        let typed = targets.into_iter().zip(parts).map(|(target, part)| {
            Some((target, Some(self.resolver().written_type(Site::of(callee), part)?)))
        });
        Some(Parting { callee, targets: typed.collect::<Option<_>>()? })
    }

    /// Gives each variable its part of `whole`, if every tuple that it may be was written out.
    pub(super) fn take_apart(&mut self, parting: &Parting<'a>, whole: ValueId) -> bool {
        if !self.is_written_out(parting, whole) {
            return false;
        }
        let targets = parting.targets.iter().map(|(target, _)| *target);
        let values: Vec<_> =
            targets.clone().enumerate().map(|(at, it)| self.project(it, whole, at)).collect();
        for (target, value) in targets.zip(values) {
            target.children().for_each(|part| self.support(part, Support::Value(value)));
            match target.node.binding() {
                Some(variable) => {
                    self.support(target, Support::Value(value));
                    self.assign_variable(target, variable, value);
                }
                None if is_discard(target) => self.support(target, Support::Value(value)),
                None => self.declare(target, Some(value)),
            }
        }
        true
    }

    fn is_written_out(&self, parting: &Parting<'a>, whole: ValueId) -> bool {
        let value = self.bare_value(whole);
        if let Op::Choice(_) = value.op {
            return value.operands.iter().all(|&case| self.is_written_out(parting, case));
        }
        let parts = self.written_parts(value.origin).unwrap_or_default();
        parting.callee.node.contains(value.origin.node)
            && return_of(value.origin).is_some()
            && parts.len() == parting.targets.len()
            && parts.into_iter().zip(&parting.targets).all(|(part, (target, declared))| {
                declared.as_ref().is_none_or(|it| self.converts_once(part, it, *target))
            })
    }

    /// Whether a part comes out of a tuple as it would had it been assigned to its variable.
    fn converts_once(&self, part: Site<'a>, declared: &Type<'a>, target: Site<'a>) -> bool {
        let is_declared = |known: Type<'a>| {
            let nullable = if known.rank().is_some() { known.nullable } else { declared.nullable };
            Type { nullable, ..known } == *declared
        };
        let types =
            [target, part.at(part.node.passed_value())].map(|it| self.resolver().type_of(it));
        types.into_iter().flatten().next().is_none_or(is_declared)
    }

    fn written_parts(&self, tuple: Site<'a>) -> Option<Vec<Site<'a>>> {
        let is_maker = lists(tuple.library().tuple_makers, tuple.text());
        let is_tuple = match tuple.kind() {
            Kind::List => tuple.text() == "(",
            Kind::Binary => is_maker,
            Kind::Call => {
                let is_plain = |it: Site<'a>| {
                    it.node.role() == Role::Argument && it.kind() != Kind::NamedArgument
                };
                is_maker && self.library_call(tuple).is_some() && tuple.children().all(is_plain)
            }
            _ => false,
        };
        is_tuple.then(|| tuple.children().collect())
    }

    /// The part at a place of each tuple that `whole` may be. The tuples are then of no use.
    fn project(&mut self, target: Site<'a>, whole: ValueId, at: usize) -> ValueId {
        let Value { op, origin, mut operands, .. } = self.bare_value(whole).clone();
        match op {
            Op::Choice(_) => {
                let cases = operands.into_iter().map(|it| self.project(target, it, at)).collect();
                return self.value(origin, op, 0, cases);
            }
            Op::Result(step) => {
                self.program.steps[step].is_idle = true;
                operands = self.program.steps[step].operands.clone();
            }
            _ => {}
        }
        let parts: Vec<_> = origin.children().collect();
        let (mut part, mut value) = (parts[at], operands[operands.len() - parts.len() + at]);
        return_of(origin)
            .into_iter()
            .chain([origin])
            .for_each(|it| self.support(it, Support::Nothing));
        if part.kind() == Kind::NamedArgument {
            self.support(part, Support::Nothing);
            (part, value) =
                (part.at(part.node.passed_value()), self.program.values[value].operands[0]);
        }
        // It stands for a part that the caller will not read.
        if is_constant_construct(part) || part.kind() == Kind::Null {
            part.subtree().for_each(|word| self.support(word, Support::Nothing));
        }
        self.passed(target, part, value)
    }
}

/// The locals in a pattern that holds nothing else.
fn variables_of(pattern: Site<'_>) -> Option<Vec<Site<'_>>> {
    let is_local =
        |it: &Site<'_>| it.kind() == Kind::Local || it.node.binding().is_some() || is_discard(*it);
    let locals: Vec<_> = pattern.children().filter(is_local).collect();
    let expected = match pattern.kind() {
        Kind::List => locals.len(),
        Kind::Declare => locals.len() + 1,
        // It has a keyword, and brackets and commas around them.
        Kind::Opaque => 2 * locals.len() + 2,
        _ => return None,
    };
    (locals.len() > 1 && pattern.children().count() == expected).then_some(locals)
}

/// The statement by which a value goes straight to the caller, so that nothing else can change it.
fn return_of(value: Site<'_>) -> Option<Site<'_>> {
    let chooses = |it: &Site<'_>| {
        matches!(it.kind(), Kind::Conditional | Kind::Yield | Kind::Block | Kind::Case)
            || matches!(it.kind(), Kind::If | Kind::Switch) && it.node.role() != Role::Statement
    };
    value.ancestors().find(|outer| !chooses(outer)).filter(|it| it.kind() == Kind::Return)
}
