//! Evaluates a part of a body, from its variables as they are to how it leaves them.

use unfactor_ir::{Kind, Node, Role, Variable, hash_text, mix};
use unfactor_resolve::Site;

use super::proxies::is_proxy;
use super::{Evaluator, Exit, Frame};
use crate::fragment::{Extent, Fragment};
use crate::guard::Guard;
use crate::program::StepKind;

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn fragment(&mut self, code: &Fragment<'a>) {
        let site = Site::of(code.host);
        self.program.is_fragment = true;
        let this = self.apply(site, "this", &[]);
        self.frames.push(Frame::new(code.host, this));
        let (versions, side) = (self.versions, self.side);
        let name = |node| versions.shared_name(side, Variable { member: code.host, node });
        for variable in code.inputs() {
            self.program.is_incomplete |=
                versions.is_shared(Site::new(code.host, variable)) || is_proxy(variable);
            let input = self.apply(site.at(variable), &format!("input {}", name(variable)), &[]);
            self.bind(variable, input);
        }
        self.own_lock(site);
        let result = match code.extent {
            Extent::Expression => Some(self.expression(site.at(code.nodes[0]))),
            Extent::Tail => {
                let exit = self.within(site.node, |this| this.run(code));
                self.merged(site, &exit.results)
            }
            Extent::Statements => {
                self.run_to_exits(code);
                None
            }
        };
        let mut outputs = code.outputs();
        outputs.sort_by_key(|variable| name(*variable));
        for variable in outputs.into_iter().filter(|_| code.extent != Extent::Tail) {
            let value = self.read_variable(site.at(variable), variable);
            self.step(StepKind::Effect, site, hash_text(name(variable)), vec![value]);
        }
        self.step(StepKind::Result, site, hash_text("result"), result.into_iter().collect());
    }

    fn run(&mut self, code: &Fragment<'a>) {
        let region = self.region;
        code.nodes.iter().for_each(|node| self.statement(Site::new(code.host, *node), false));
        // A resource that the fragment declares lives on in the host.
        self.program.is_incomplete |= self.region != region;
    }

    /// Runs statements, and makes a step of each way in which they jump out.
    fn run_to_exits(&mut self, code: &Fragment<'a>) {
        let is_target = |node: &Node<'a>| {
            node.kind().is_function()
                || node.kind().is_loop()
                || matches!(node.kind(), Kind::Lambda | Kind::Labeled)
                || node.kind() == Kind::Switch && node.role() == Role::Statement
        };
        self.exits = code.nodes[0].ancestors().filter(is_target).map(Exit::new).collect();
        self.exits.reverse();
        self.run(code);
        let (site, end) = (Site::of(code.host), self.guard);
        for (depth, exit) in std::mem::take(&mut self.exits).into_iter().rev().enumerate() {
            let depth = if exit.node == site.node { 0 } else { depth as u64 + 1 };
            for (way, guard) in [("leave", exit.left), ("continue", exit.continued)] {
                self.guard = guard;
                if guard != Guard::NEVER {
                    let result = self.merged(site, &exit.results).into_iter().collect();
                    self.step(StepKind::Effect, site, mix(hash_text(way), depth), result);
                }
            }
        }
        self.guard = end;
    }
}
