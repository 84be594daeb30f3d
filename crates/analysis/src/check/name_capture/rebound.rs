//! A name that is spelled as what it meant is, and that finds a nearer declaration.

use unfactor_flow::{Cause, Difference, assigned_variable, written_operand};
use unfactor_ir::{Flags, Flavor, Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::{Site, Target, Through, import_of};

use super::like_members::{are_collaborators, is_copy};
use super::stand_ins::stands_in;
use super::{is_assigned_to_itself, meaning};
use crate::Severity;
use crate::check::fixes::{fix, insert, spell};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::described;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let captures = inquiry.certain().filter_map(|difference| {
        rebound(inquiry, difference).or_else(|| lost_write(inquiry, difference))
    });
    let mut captures = captures.chain(in_conditions(inquiry));
    let Pair { before: old, after: name } = captures.next()?;
    let mut names: Vec<_> = captures.map(|names| names.after).chain([name]).collect();
    names.retain(|other| other.text() == name.text() && other.member == name.member);
    names.sort_by_key(|other| other.span().start);
    names.dedup();
    let meant = inquiry.resolver(Side::Before).resolve(old).target.member();
    let meant = meant.and_then(|member| inquiry.case.versions.counterpart(Side::Before, member));
    let is_bare = name.child(Role::Receiver).is_none();
    let qualifiers =
        meant.filter(|_| is_bare).into_iter().flat_map(|member| qualifiers(inquiry, name, member));
    let fixes = qualifiers.map(|qualifier| {
        let edits = names.iter().map(|it| insert(*it, it.span().start, format!("{qualifier}.")));
        fix(format!("Write `{qualifier}.{}`", name.text()), edits)
    });
    let now = meaning(inquiry, name);
    let was = meant.map_or("another variable".to_owned(), described);
    let now = if now == was { "another of that name".to_owned() } else { now };
    let message = format!("`{}` meant {was}, and now means {now}", name.text());
    let severity = match is_assigned_to_itself(name.node) {
        true => Severity::Warning,
        false => inquiry.severity_unless(are_collaborators(inquiry, Pair::new(old, name))),
    };
    Some(Slip::new(name, Some(old), severity, message).fixed_by(fixes))
}

/// What the language allows before `name` in order to reach a member.
fn qualifiers<'a>(inquiry: &Inquiry<'_, 'a>, name: Site<'a>, member: Member<'a>) -> Vec<String> {
    let spelling = &name.library().spelling;
    let around = || name.class().and_outers();
    let is_hidden = member.node.is_private()
        && !around().any(|class| class == member.class || Some(class) == member.class.outer());
    let mut objects = std::iter::successors(Some(name.class()), |it| {
        it.outer().filter(|_| !it.has(Flags::STATIC))
    });
    let holder = objects.find(|it| inquiry.resolver(Side::After).is_subclass(*it, member.class));
    let is_shared = member.has(Flags::STATIC) || member.class.flavor() == Flavor::Object;
    match holder {
        _ if is_hidden || member.class.flavor() == Flavor::Module => Vec::new(),
        _ if is_shared => vec![member.class.name().to_owned()],
        Some(class) if !name.member.has(Flags::STATIC) => {
            let is_own = class == name.class();
            let own = is_own.then(|| "this".to_owned());
            let inherited =
                (is_own && class != member.class).then(|| spelling.inherited.to_owned());
            let outer =
                (!spelling.outer.is_empty()).then(|| spell(spelling.outer, "", class.name(), ""));
            [own, inherited, outer].into_iter().flatten().collect()
        }
        _ => Vec::new(),
    }
}

/// Whether `new` is spelled as what `old` referred to is spelled now, and refers to something else.
fn is_captured<'a>(inquiry: &Inquiry<'_, 'a>, names: Pair<Site<'a>>) -> bool {
    let is_name = names.both(|name| matches!(name.kind(), Kind::Name | Kind::Select | Kind::Call));
    let targets = Pair::from_fn(|side| inquiry.resolver(side).resolve(names[side]).target);
    let versions = inquiry.case.versions;
    let uses = |side: Side, members: &[Member<'a>]| {
        let named = inquiry.code(side).filter(|it| members.iter().any(|m| m.name() == it.text()));
        let targets = named.filter_map(|name| inquiry.resolver(side).resolve(name).target.member());
        targets.filter(|target| members.contains(target)).count()
    };
    // A name in a getter that was read in place means what it always did.
    let is_elsewhere = Side::BOTH.into_iter().any(|side| {
        names[side].member != inquiry.comparison.members[side]
            && versions.counterpart(side, names[side].member).is_some()
    });
    is_name
        && !is_elsewhere
        && !is_of_new_receiver(inquiry, names)
        && (names.after.child(Role::Receiver).is_none() || is_hidden_member(inquiry, names))
        && names.same(|name| (name.kind() == Kind::Call, name.children_in(Role::Argument).count()))
        && match (targets.before, targets.after) {
            (Target::Member(old), now @ (Target::Member(_) | Target::Variable(_))) => {
                let meant = versions.matching.member_counterparts(Side::Before, old);
                let is_parameterized =
                    matches!(now, Target::Variable(v) if stands_in(inquiry, names, v, old));
                let is_spelled = |meant: &Member<'a>| {
                    let arguments = names.after.children_in(Role::Argument).count();
                    meant.name() == names.after.text()
                        && !meant.has(Flags::BEHIND_INTERFACE)
                        && (meant.kind() != Kind::Method
                            || meant.accepts(arguments)
                            || names.same(Site::text))
                };
                meant.iter().any(is_spelled)
                    && !is_parameterized
                    && (names.before.child(Role::Receiver).is_none()
                        || uses(Side::After, &meant) < uses(Side::Before, &[old]))
                    && now.member().is_none_or(|now| {
                        // A class that was copied to another package has its own copy of each member.
                        meant.iter().all(|meant| {
                            *meant != now
                                && (meant.class == now.class
                                    || meant.class.name() != now.class.name())
                        }) && !versions.same_member(Pair::new(old, now))
                            && !is_copy(inquiry, Pair::new(old, now))
                            && !is_contract(now)
                            && !is_chosen(inquiry, names, now)
                            && (versions.is_extracted(now)
                                || !versions.other_names(Side::After, names.after).is_empty()
                                || meant.iter().any(|&meant| hides_field(inquiry, meant, now)))
                    })
            }
            (Target::Variable(old), Target::Variable(new)) => {
                old.text() == new.text() && new.has(Flags::IMPLICIT) && hides_namesake(new)
            }
            // An anonymous class inherits a field of the variable's new name.
            (Target::Variable(_), Target::Member(_)) => names.after.node.binding().is_some(),
            _ => false,
        }
}

/// Whether it took an edit to make a name mean the member `now`: an import of it, new arguments for
/// that overload, or a call that gave up its receiver for a method that makes such a call itself.
fn is_chosen<'a>(inquiry: &Inquiry<'_, 'a>, names: Pair<Site<'a>>, now: Member<'a>) -> bool {
    let import = import_of(names.after.file(), names.after.text());
    let is_imported = !names.after.class().and_outers().any(|it| it == now.class)
        && import.is_some_and(|it| it.path.rsplit('.').nth(1) == Some(now.class.name()));
    let calls_namesake = |it: Site<'a>| it.kind() == Kind::Call && it.text() == now.name();
    let receiver = names.before.child(Role::Receiver);
    let is_wrapper = receiver.is_some_and(|it| !matches!(it.kind(), Kind::This | Kind::Super))
        && inquiry.case.versions.same_class(names.map(Site::class))
        && Site::of(now).subtree().any(calls_namesake);
    let is_edited_overload = !names.same(|it| it.node.content_hash())
        && names.same(Site::text)
        && inquiry.case.versions.counterpart(Side::After, now).is_some_and(|old| {
            let meant = inquiry.resolver(Side::Before).resolve(names.before).target.member();
            meant.is_some_and(|it| (it.class, it.name()) == (old.class, old.name()))
        });
    is_imported || is_wrapper || is_edited_overload
}

/// Whether the same selection on the same type finds another field above or below the old one, or
/// the same call another static method that the old one hid.
fn is_hidden_member<'a>(inquiry: &Inquiry<'_, 'a>, names: Pair<Site<'a>>) -> bool {
    let versions = inquiry.case.versions;
    let hides = || {
        let members = versions.targets(names)?;
        let meant = versions.counterpart(Side::Before, members.before)?;
        let receivers = names.map(|name| name.child(Role::Receiver)).transpose()?;
        if names.after.kind() == Kind::Call {
            let hidden = versions.counterpart(Side::After, members.after)?;
            let was_kin =
                inquiry.resolver(Side::Before).are_kin(members.before.class, hidden.class);
            return Some(was_kin && members.both(|it| it.has(Flags::STATIC)));
        }
        let class = |side: Side| inquiry.resolver(side).type_of(receivers[side])?.class;
        let is_same_type = receivers.both(|it| it.kind() == Kind::This)
            || versions.same_class(Pair::from_fn(class).transpose()?);
        Some(
            is_same_type && inquiry.resolver(Side::After).are_kin(meant.class, members.after.class),
        )
    };
    names.same(|name| name.node.content_hash()) && hides() == Some(true)
}

/// A method of an interface has no code to take a call with: the object's own runs.
fn is_contract(member: Member<'_>) -> bool {
    member.class.flavor() == Flavor::Interface && member.has(Flags::ABSTRACT)
}

/// Whether a field stayed in a subclass of the one that got a copy of it.
fn hides_field<'a>(inquiry: &Inquiry<'_, 'a>, own: Member<'a>, copy: Member<'a>) -> bool {
    Pair::new(own, copy).both(|it| it.kind() == Kind::Field && !it.has(Flags::STATIC))
        && !own.has(Flags::READ_ONLY)
        && inquiry.resolver(Side::After).is_subclass(own.class, copy.class)
}

/// Whether a name belongs to the receiver of an extension that now extends another type.
fn is_of_new_receiver<'a>(inquiry: &Inquiry<'_, 'a>, names: Pair<Site<'a>>) -> bool {
    let extended =
        Pair::from_fn(|side| match inquiry.resolver(side).resolve(names[side]).through {
            Through::Receiver(holder) => holder.child(Role::Receiver),
            _ => None,
        });
    let is_same =
        |types: Pair<Node<'a>>| inquiry.case.versions.same_type(names, types.map(Node::text));
    extended.transpose().is_some_and(|types| !is_same(types))
}

/// Whether the code around a parameter's function declares its name too.
fn hides_namesake(parameter: Node<'_>) -> bool {
    let is_hidden = |other: Node<'_>| {
        other != parameter
            && other.kind().is_variable()
            && other.text() == parameter.text()
            && other.scope().contains(parameter)
    };
    parameter.tree().root().subtree().any(is_hidden)
}

fn rebound<'a>(inquiry: &Inquiry<'_, 'a>, difference: &Difference<'a>) -> Option<Pair<Site<'a>>> {
    let target = |site: Site<'a>| {
        site.child(Role::Left).filter(|_| site.kind() == Kind::Assign).unwrap_or(site)
    };
    let candidates = [difference.uses, difference.sites]
        .into_iter()
        .filter_map(Pair::transpose)
        .map(|sites| sites.map(target));
    candidates
        .filter(|_| matches!(difference.cause, Cause::Binding | Cause::Value))
        .find(|names| is_captured(inquiry, *names))
}

/// The captured names in the conditions of linked statements. Two tests that became one leave a
/// difference in the code that they guard, and none at the name.
fn in_conditions<'a>(inquiry: &Inquiry<'_, 'a>) -> Vec<Pair<Site<'a>>> {
    let members = inquiry.comparison.members;
    let links = inquiry.case.versions.matching.links_of(Side::Before, members.before);
    let links = links.filter(|link| link.members == members && inquiry.certain().next().is_some());
    let tests = links
        .flat_map(|link| &link.statements)
        .filter_map(|statements| statements.map(|it| it.child(Role::Condition)).transpose())
        .filter(|tests| tests.same(Node::size));
    let names = tests.flat_map(|tests| tests.before.subtree().zip(tests.after.subtree()));
    names
        .filter(|(old, new)| old.binding().is_none() && new.binding().is_some())
        .map(|(old, new)| Pair::new(Site::new(members.before, old), Site::new(members.after, new)))
        .filter(|names| is_captured(inquiry, *names))
        .collect()
}

/// A write to a field that is gone, since it now goes to a variable of the field's name.
fn lost_write<'a>(
    inquiry: &Inquiry<'_, 'a>,
    difference: &Difference<'a>,
) -> Option<Pair<Site<'a>>> {
    let write = difference.sites.before.filter(|_| difference.cause == Cause::Operation)?;
    let old = write.at(written_operand(write.node)?);
    let mut assigned =
        inquiry.code(Side::After).filter(|name| assigned_variable(name.node).is_some());
    assigned
        .find(|name| is_captured(inquiry, Pair::new(old, *name)))
        .map(|name| Pair::new(old, name))
}
