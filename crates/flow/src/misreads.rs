//! Finds the uses of variables that are to blame for a difference. A comparison looks through
//! variables, so it would otherwise blame their definitions, which may not have changed at all.

use unfactor_ir::{Kind, Pair, Side};
use unfactor_resolve::Site;

use crate::compare::Comparer;
use crate::program::ValueId;

impl<'a> Comparer<'_, 'a> {
    /// Of two values that differ, notes each variable that one is read through and the other is
    /// not. The parameter of an extracted method only passes on what the call chose.
    pub fn note_misreads(&mut self, ids: Pair<ValueId>) {
        if !self.is_recording {
            return;
        }
        let reads = Pair::from_fn(|side| self.reads(side, ids[side]));
        for side in Side::BOTH {
            let is_passed_over = |read: &&Site<'a>| {
                let is_twin = |other: &Site<'a>| {
                    self.are_twins(Pair::oriented(side, declaration(**read), declaration(*other)))
                };
                !reads[side.other()].iter().any(is_twin)
                    && (declaration(**read).kind() != Kind::Parameter
                        || self.programs[side.other()].locals.iter().any(is_twin))
            };
            let own: Vec<_> = reads[side].iter().filter(is_passed_over).collect();
            let rival = reads[side.other()].first().filter(|_| !own.is_empty());
            self.misreads[side.other()].extend(rival.map(|read| read.node));
            self.misreads[side].extend(own.iter().map(|read| read.node));
        }
    }

    /// The uses of variables through which a value came, the last first.
    fn reads(&self, side: Side, id: ValueId) -> Vec<Site<'a>> {
        let is_read = |site: &Site<'a>| site.kind() == Kind::Name && site.node.binding().is_some();
        self.programs[side].unwrapping(id).map(|value| value.origin).filter(is_read).collect()
    }

    fn are_twins(&self, variables: Pair<Site<'a>>) -> bool {
        variables.same(Site::text) || self.versions.same_variable(variables)
    }
}

fn declaration(site: Site<'_>) -> Site<'_> {
    site.node.binding().map_or(site, |variable| site.at(variable))
}
