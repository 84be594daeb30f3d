//! Finds the members of both versions that one version uses where the other spells them out.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::Versions;
use crate::marks::framework_marks;

/// A reused member may leave its work to others, this many deep.
const MAX_DEPTH: usize = 2;

/// An operation by its kind, its name and the number of its arguments.
type Work<'a> = (Kind, &'a str, usize);

/// The names of the members that one version uses more often, and whose work the other has. That is
/// only a guess, which spares most bodies a reading.
pub(crate) fn reused_members<'a>(
    versions: &Versions<'a>,
    code: &Pair<Vec<Site<'a>>>,
) -> Vec<&'a str> {
    let mut counts: FxHashMap<Work<'a>, Pair<usize>> = FxHashMap::default();
    for side in Side::BOTH {
        for work in code[side].iter().filter_map(|site| work_of(site.node)) {
            counts.entry(work).or_default()[side] += 1;
        }
    }
    let mut names = Vec::new();
    for side in Side::BOTH {
        let (search, mut seen) = (Search { versions, side, counts: &counts }, FxHashSet::default());
        let uses = code[side].iter().filter(|it| search.has_more(side, it.node));
        for used in uses.filter_map(|it| search.lasting_code(*it)).filter(|it| seen.insert(*it)) {
            names.extend(search.spelled_out(used, MAX_DEPTH).into_iter().flatten());
        }
    }
    names
}

struct Search<'s, 'a> {
    versions: &'s Versions<'a>,
    /// The version that uses the member.
    side: Side,
    counts: &'s FxHashMap<Work<'a>, Pair<usize>>,
}

impl<'a> Search<'_, 'a> {
    fn count(&self, node: Node<'a>) -> Pair<usize> {
        work_of(node).and_then(|work| self.counts.get(&work).copied()).unwrap_or_default()
    }

    fn has_more(&self, side: Side, node: Node<'a>) -> bool {
        let count = self.count(node);
        count[side] > count[side.other()]
    }

    /// The method, constructor or getter that a use runs, if both versions have it.
    fn lasting_code(&self, user: Site<'a>) -> Option<Member<'a>> {
        let may_run = user.kind() == Kind::Call
            || matches!(user.kind(), Kind::Name | Kind::Select) && user.library().has_properties;
        let used =
            may_run.then(|| self.versions.resolvers[self.side].resolve(user).target.member())??;
        let runs = used.computing_getter().or(used.body().map(|_| used))?;
        self.versions.counterpart(self.side, used).map(|_| runs)
    }

    /// The name of a member and of those that it leaves work to, if the other version makes all
    /// their calls.
    fn spelled_out(&self, member: Member<'a>, depth: usize) -> Option<Vec<&'a str>> {
        let (mut names, mut has_surplus) = (vec![member.declaration().name()], false);
        let parts = Site::of(member).children().filter(|it| it.node.role() != Role::Annotation);
        for part in parts.flat_map(Site::subtree) {
            let is_call = matches!(part.kind(), Kind::Call | Kind::New);
            if is_call && self.count(part.node)[self.side.other()] == 0 {
                names.extend(self.spelled_out(self.lasting_code(part)?, depth.checked_sub(1)?)?);
                has_surplus = true;
            }
            has_surplus |= part.kind() != Kind::Name && self.has_more(self.side.other(), part.node);
        }
        has_surplus.then_some(names)
    }
}

fn work_of(node: Node<'_>) -> Option<Work<'_>> {
    use Kind::{Assign, Binary, Call, Index, Name, New, Postfix, Select, TypeTest};
    let is_work =
        matches!(node.kind(), Assign | Binary | Call | Index | New | Postfix | Select | TypeTest)
            || node.kind() == Name && node.binding().is_none();
    is_work.then(|| (node.kind(), node.text(), node.children_in(Role::Argument).count()))
}

impl<'a> Versions<'a> {
    /// Whether a use in `host` runs a member's body, and nothing around it or in its place.
    pub(crate) fn runs_bare(&self, side: Side, member: Member<'a>, host: Member<'a>) -> bool {
        self.is_final(side, member)
            && framework_marks(Site::of(member)).next().is_none()
            && !self.is_wrapped_for(side, member, host)
    }
}
