//! Finds the declarations whose change may alter what unchanged code means.

use std::collections::BTreeSet;

use unfactor_ir::{Flags, Member, Node, Pair, Role, Side, mix, words};

use crate::Versions;

/// The declarations that came, went or changed their outside, and the names that lead to them.
#[derive(Default)]
pub struct Disturbed<'a> {
    pub members: Pair<Vec<Member<'a>>>,
    /// The names to look for in changed files, and in all files.
    pub near: BTreeSet<&'a str>,
    pub far: BTreeSet<&'a str>,
    pub classes: BTreeSet<&'a str>,
}

impl<'a> Disturbed<'a> {
    pub fn new(versions: &Versions<'a>, widely: bool) -> Self {
        let (matching, mut disturbed) = (versions.matching, Disturbed::default());
        for side in Side::BOTH {
            for class in matching.files(side).iter().flat_map(|file| file.all_classes()) {
                let other = matching.class_counterpart(side, class);
                if other.is_none_or(|other| other.qualified_name() != class.qualified_name()) {
                    disturbed.near.insert(class.name());
                }
                let imports = class.file.imports.iter().filter(|import| !import.wildcard);
                let is_kept = |path: &str| {
                    other.is_none_or(|other| {
                        other.file.imports.iter().any(|import| import.path == path)
                    })
                };
                disturbed.near.extend(
                    imports
                        .filter(|import| !is_kept(&import.path))
                        .map(|import| unfactor_ir::type_text::simple(&import.path)),
                );
                let changed =
                    class.chunks().iter().filter(|chunk| matching.twin(side, chunk).is_none());
                for member in changed
                    .flat_map(|chunk| class.members_in(chunk))
                    .filter(|m| m.node.role() != Role::Accessor)
                {
                    let links = matching.member_counterparts(side, member);
                    let is_same = |new: &Member<'a>| {
                        Some(new.class) == other
                            && outside(versions, *new) == outside(versions, member)
                    };
                    let is_extracted =
                        matching.extractions().iter().any(|extraction| extraction.method == member);
                    if (links.is_empty() && other.is_none() && !is_extracted)
                        || (!links.is_empty() && links.iter().all(is_same))
                    {
                        continue;
                    }
                    disturbed.members[side].push(member);
                    disturbed.near.insert(member.name());
                    if member.node.visibility() != Some("private")
                        && (widely || is_extracted || !links.is_empty())
                    {
                        disturbed.far.insert(member.name());
                        disturbed
                            .classes
                            .extend(class.has(Flags::OVERRIDABLE).then_some(class.name()));
                    }
                }
            }
        }
        disturbed.near.remove("");
        disturbed.far.remove("");
        disturbed
    }
}

/// What other code can tell of a member without running it. A renamed class is the same class.
fn outside<'a>(versions: &Versions<'a>, member: Member<'a>) -> impl PartialEq + use<'a> {
    let declared = |node: Node<'a>| {
        let text = node.type_text().unwrap_or_default();
        let brackets = text.bytes().filter(|byte| !words::is_word_byte(*byte)).map(u64::from);
        words::split(text).map(|word| versions.name_label(word)).chain(brackets).fold(0, mix)
    };
    let parameters: Vec<_> = member
        .parameters()
        .map(|p| (p.text(), declared(p), p.child(Role::Value).map(Node::content_hash)))
        .collect();
    let flags = member.node.flags()
        & (Flags::STATIC | Flags::OVERRIDABLE | Flags::OVERRIDES | Flags::ABSTRACT);
    (
        member.name(),
        declared(member.node),
        member.node.visibility(),
        flags,
        parameters,
        member.node.children_in(Role::Accessor).count(),
    )
}
