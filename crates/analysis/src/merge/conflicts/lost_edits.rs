//! One branch edited code that the other copied or extracted, and the copy does not have the edit.

use rustc_hash::FxHashSet;
use unfactor_ir::{Member, Node, Pair, Side};
use unfactor_resolve::Site;

use crate::merge::Branch;
use crate::merge::edits::{Edit, is_statement};
use crate::merge::report::{Interference, Location};
use crate::merge::rules::LOST_EDIT;
use crate::merge::versions::Versions;

/// A member is a copy if it has this many of the original's statements, and they are most of both.
const FEWEST_COPIED: usize = 3;
/// A statement of fewer nodes is too common to be recognised in a copy.
const SMALLEST_STATEMENT: u32 = 5;

pub fn find<'a>(versions: &Versions<'a>, edits: &[Edit<'a>], author: Branch) -> Vec<Interference> {
    let mut found = dropped_in_extraction(versions, author);
    let copies = new_members(versions, author.other());
    let mut told = FxHashSet::default();
    for edit in edits.iter().filter(|edit| edit.branch == author && edit.statement.after.is_some())
    {
        let Some(old) = edit.statement.before.filter(|old| old.node.size() >= SMALLEST_STATEMENT)
        else {
            continue;
        };
        for &copy in
            copies.iter().filter(|copy| copy.file().source(copy.node.span()).contains(old.source()))
        {
            let stale = Site::of(copy)
                .subtree()
                .find(|site| site.node.content_hash() == old.node.content_hash());
            if let Some(stale) = stale.filter(|_| {
                is_copy(Pair::new(old.member, copy))
                    && changes_code(versions, edit)
                    && told.insert((edit.member, copy))
            }) {
                let locations = vec![
                    Location::of_edit(edit, "edits the original"),
                    Location::of_site(Some(author.other()), stale, "copies it as it was"),
                ];
                found.push(Interference::new(
                    &LOST_EDIT,
                    copy,
                    edit.member.name().to_owned(),
                    locations,
                ));
            }
        }
    }
    found
}

/// A rename need not be carried into a copy that has variables of its own.
fn changes_code<'a>(versions: &Versions<'a>, edit: &Edit<'a>) -> bool {
    !crate::merge::filter::is_only_reworded(versions, edit)
}

fn new_members<'a>(versions: &Versions<'a>, branch: Branch) -> Vec<Member<'a>> {
    let matching = versions.matching(branch);
    let classes = matching.files(Side::After).iter().flat_map(|file| file.all_classes());
    let kept = classes.filter(|&class| {
        matching.class_counterpart(Side::After, class).is_some() || class.outer().is_some()
    });
    let members = kept.flat_map(|class| {
        class
            .chunks()
            .iter()
            .filter(|chunk| matching.twin(Side::After, chunk).is_none())
            .flat_map(move |chunk| class.members_in(chunk))
    });
    members
        .filter(|member| {
            member.body().is_some() && matching.links_of(Side::After, *member).next().is_none()
        })
        .collect()
}

fn is_copy(members: Pair<Member<'_>>) -> bool {
    let statements = members.map(|member| {
        member
            .node
            .subtree()
            .filter(|node| is_statement(*node))
            .map(Node::content_hash)
            .collect::<FxHashSet<_>>()
    });
    let shared = statements.before.intersection(&statements.after).count();
    shared >= FEWEST_COPIED && statements.as_ref().both(|all| 2 * shared > all.len())
}

/// The author's edits that the merge replaced by a call of the other's extracted method.
fn dropped_in_extraction<'a>(versions: &Versions<'a>, author: Branch) -> Vec<Interference> {
    let extractions = versions
        .matching(author.other())
        .extractions()
        .iter()
        .filter(|found| found.side == Side::After);
    let lost = extractions.filter_map(|found| {
        let host = found.host.before;
        let is_lost = |pair: &&Pair<Node<'a>>| {
            let is_simple =
                pair.both(|statement| statement.subtree().skip(1).all(|node| !is_statement(node)));
            is_simple
                && !pair.same(Node::content_hash)
                && versions.base_has(host, pair.after)
                && !versions.base_has(host, pair.before)
        };
        let pair = found.statements.iter().find(is_lost)?;
        let call = Site::new(
            found.host.after,
            found.calls.iter().find(|call| call.0 == found.host.after)?.1,
        );
        let edit = Location::of_site(Some(author), call, "edited the code that stood here")
            .quoting(Site::new(host, pair.before));
        let stale = Location::of_site(
            Some(author.other()),
            Site::new(found.method, pair.after),
            "extracts it as it was",
        );
        Some(Interference::new(
            &LOST_EDIT,
            found.host.after,
            found.method.name().to_owned(),
            vec![edit, stale],
        ))
    });
    lost.collect()
}
