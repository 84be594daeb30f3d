//! Hands the links on to the readers that know nothing of how they were found.

use unfactor_ir::{Extraction, Matching, MemberLink, Pair, Variable};

use super::Model;
use crate::body::BodyMatch;

impl<'a> Model<'a> {
    pub fn into_matching(mut self) -> Matching<'a> {
        let mut variables: Vec<Pair<Variable<'a>>> = Vec::new();
        for found in self.body_matches() {
            let members = found.members();
            let variable = |side, node| Variable { member: members[side].around(node), node };
            variables.extend(
                found
                    .variables
                    .iter()
                    .map(|nodes| Pair::from_fn(|side| variable(side, nodes[side]))),
            );
            variables.extend(self.variables_turned_fields(members));
        }
        let mut seen = rustc_hash::FxHashSet::default();
        for pair in variables.into_iter().filter(|&pair| seen.insert(pair)) {
            self.matching.link_variables(pair);
        }
        for extracted in &self.extractions {
            self.matching.add_extraction(Extraction {
                side: extracted.side,
                method: extracted.method,
                host: extracted.host,
                calls: extracted.calls.clone(),
                statements: extracted.matches.iter().flat_map(statements).collect(),
            });
        }
        for link in &self.links {
            self.matching.link_members(MemberLink {
                members: link.members,
                evidence: link.evidence,
                moved: link.moved,
                statements: link.body.iter().flat_map(statements).collect(),
            });
        }
        self.matching
    }
}

fn statements<'a>(found: &BodyMatch<'a>) -> impl Iterator<Item = Pair<unfactor_ir::Node<'a>>> {
    found.links.iter().map(|link| found.nodes(link))
}
