//! An `it` that went to another lambda, because one around it gained or lost a named parameter.

use unfactor_flow::Cause;
use unfactor_ir::{Flags, Kind, Node, Pair, Role};

use crate::check::fixes::{fix, replace};
use crate::check::inquiry::{Inquiry, Slip};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let mut changed = inquiry.caused_by(Cause::Value).filter_map(|it| it.uses.transpose());
    changed.find_map(|uses| {
        let bound = uses.map(|name| name.node.binding()).transpose()?;
        let lambdas = uses.map(|name| {
            name.node.ancestors().filter(|it| it.kind() == Kind::Lambda).collect::<Vec<_>>()
        });
        let depth = |lambdas: &[Node<'a>], parameter: Node<'a>| {
            lambdas.iter().position(|&lambda| Some(lambda) == parameter.parent())
        };
        let (was, now) = (depth(&lambdas.before, bound.before)?, depth(&lambdas.after, bound.after)?);
        let meant = Pair::new(bound.before, lambdas.after.get(was)?.child(Role::Parameter)?);
        let is_captured = bound.after.has(Flags::IMPLICIT)
            && was != now
            && lambdas.as_ref().same(Vec::len)
            && !meant.same(|parameter| parameter.has(Flags::IMPLICIT));
        let [meant_line, line] = [was, now].map(|at| uses.after.at(lambdas.after[at]).line());
        let message = format!(
            "`{}` belongs to the lambda of line {line}, and stands for the parameter of that of line {meant_line}",
            uses.after.text()
        );
        let name = meant.after.text();
        let rename = fix(format!("Write `{name}`"), [replace(uses.after, name)]);
        let slip = Slip::new(uses.after, Some(uses.before), inquiry.severity(), message);
        is_captured.then(|| slip.fixed_by([rename]))
    })
}
