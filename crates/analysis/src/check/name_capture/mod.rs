//! `name-capture`: a name now refers to another declaration.

mod implicit_parameter;
mod like_members;
mod outer_this;
mod own_property;
mod stale_name;

use unfactor_detect::RefactoringType;
use unfactor_flow::{Cause, Difference, assigned_variable, is_assigned, written_operand};
use unfactor_ir::{
    Class, Flags, Flavor, Kind, Member, Node, Pair, Role, Side, Variable, type_text,
};
use unfactor_resolve::{Site, Target, Through, import_of};

use self::like_members::{are_collaborators, is_copy};
use crate::check::fixes::{fix, insert, replace, returns_nothing, spell};
use crate::check::inquiry::{Inquiry, Slip, is_stored};
use crate::finding::Edit;
use crate::{Rule, Severity};

pub const RULE: Rule = Rule {
    name: "name-capture",
    summary: "A name now refers to another declaration.",
    page: "\
A renamed, inlined or moved name meets another of the same spelling: a local that hides a
field or an outer local, a member of the new class, a nearer class, or an implicit parameter
such as `it` or `value`. So too `this` in a lambda that was an anonymous class, `super` in a
method that was pulled up, and the name of a property in its own accessor.

```java
// before
int n = free();
reserved += n;
// after
int reserved = free();
reserved += reserved;
```

Qualify the name, or rename the inner one. The rule also finds a use that a rename missed, which
now reaches what the old name hid, and the use of a local that was renamed together with the field
that the local hid.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    captured(inquiry)
        .or_else(|| renamed_by_mistake(inquiry))
        .or_else(|| captured_class(inquiry))
        .or_else(|| hidden_variable(inquiry))
        .or_else(|| other_super(inquiry))
        .or_else(|| stale_name::check(inquiry))
        .or_else(|| implicit_parameter::check(inquiry))
        .or_else(|| own_property::check(inquiry))
        .or_else(|| outer_this::check(inquiry))
        .or_else(|| self_assignment(inquiry))
}

/// Code that names a member of `super`, and went up into the class that has that member.
fn other_super<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let mut rebound = inquiry.caused_by(Cause::Binding).filter_map(|it| it.sites.transpose());
    rebound.find_map(|uses| {
        let is_of_super =
            |it: Site<'a>| it.child(Role::Receiver).is_some_and(|it| it.kind() == Kind::Super);
        let target = |side: Side| inquiry.resolver(side).resolve(uses[side]).target.member();
        let members = Pair::from_fn(target).transpose().filter(|_| uses.both(is_of_super))?;
        let meant = inquiry.case.versions.counterpart(Side::Before, members.before)?;
        let [was, now] = [meant, members.after].map(described);
        let message = format!("`super.{}` meant {was}, and now means {now}", uses.after.text());
        (meant.class == uses.after.class() && meant != uses.after.member)
            .then(|| Slip::new(uses.after, Some(uses.before), inquiry.severity(), message))
    })
}

fn hidden_variable<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().next()?;
    let versions = inquiry.case.versions;
    let mut code = versions.aligned_code(inquiry.comparison.members);
    let (uses, meant) = code.find_map(|uses| Some((uses, versions.hidden_variable(uses)?)))?;
    let [meant, rival] = [meant, uses.after.node.binding()?].map(|it| uses.after.at(it).line());
    let name = uses.after.text();
    let message =
        format!("`{name}` meant the variable of line {meant}, and now means that of line {rival}");
    Some(Slip::new(uses.after, Some(uses.before), inquiry.severity(), message))
}

fn captured_class<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let mut sites = inquiry.comparison.differences.iter().filter_map(|it| it.sites.transpose());
    let captured = sites.find_map(|sites| inquiry.case.versions.captured_class(sites))?;
    let [meant, rival] = [captured.meant, captured.rival].map(Class::qualified_name);
    let message = format!("`{}` meant `{meant}`, and now means `{rival}`", captured.rival.name());
    let Pair { before: old, after: site } = captured.uses;
    let name = site.child(Role::Type).unwrap_or(site);
    let qualified =
        (meant != captured.meant.name() && name.text() == captured.meant.name()).then(|| {
            fix(format!("Write `{meant}`"), [Edit::new(name.file(), name.node.name_span(), meant)])
        });
    // Without a rename, it takes an edit of the imports or the qualifier, and that is meant.
    let written = Pair::new(old.child(Role::Type).unwrap_or(old), name);
    let is_renamed = !written.same(|it| type_text::simple(it.text()));
    let slip = Slip::new(site, Some(old), inquiry.severity(), message).fixed_by(qualified);
    (is_renamed && meant != rival).then_some(slip)
}

/// A use of a variable that was renamed with the member that the variable hid.
fn renamed_by_mistake<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let rebound = inquiry.caused_by(Cause::Binding).filter_map(|it| it.sites.transpose());
    let mut uses = rebound
        .filter(|uses| uses.before.node.binding().is_some_and(|it| !is_source(uses.before, it)))
        .filter_map(|uses| Some((uses, inquiry.case.versions.renamed_namesake(uses)?)));
    let (first, member) = uses.next()?;
    let name = first.before.text();
    let others = uses.filter(|it| it.1 == member).map(|it| it.0);
    let edits = others.chain([first]).map(|uses| replace(uses.after, name));
    let message = format!(
        "the variable `{name}` kept its name, but this use of it became {}",
        described(member)
    );
    let slip = Slip::new(first.after, Some(first.before), inquiry.severity(), message);
    Some(slip.fixed_by([fix(format!("Write `{name}`"), edits)]))
}

fn captured<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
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

/// What a name of the after version refers to, in words.
fn meaning<'a>(inquiry: &Inquiry<'_, 'a>, name: Site<'a>) -> String {
    match inquiry.resolver(Side::After).resolve(name).target {
        Target::Member(member) => described(member),
        Target::Variable(near) => {
            let noun = if near.kind() == Kind::Method { "function" } else { "variable" };
            format!("the {noun} of line {}", name.at(near).line())
        }
        _ => import_of(name.file(), name.text())
            .map_or("nothing".to_owned(), |import| format!("`{}`", import.path)),
    }
}

/// An assignment whose two sides had different names, and got the same.
fn self_assignment<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().next()?;
    let mut code = inquiry.case.versions.aligned_code(inquiry.comparison.members);
    let names = code.find(|names| {
        (names.after.kind(), names.after.node.role()) == (Kind::Name, Role::Left)
            && names.map(|it| is_assigned_to_itself(it.node)) == Pair::new(false, true)
            && names
                .after
                .parent()
                .is_some_and(|it| it.parent().is_some_and(|it| it.kind() == Kind::Evaluate))
    })?;
    let message = format!("`{}` is now assigned to itself", names.after.text());
    Some(Slip::new(names.after, Some(names.before), Severity::Warning, message))
}

/// Nobody means `x = x`, however much else changed.
fn is_assigned_to_itself(name: Node<'_>) -> bool {
    let assignment = name.parent().filter(|it| (it.kind(), it.text()) == (Kind::Assign, "="));
    assignment
        .is_some_and(|it| it.children().all(|side| side.content_hash() == name.content_hash()))
}

fn described(member: Member<'_>) -> String {
    match member.class.flavor() {
        Flavor::Module => format!("the top-level `{}`", member.name()),
        _ => format!("`{}.{}`", member.class.name(), member.name()),
    }
}

/// What the language allows before `name` in order to reach a member.
fn qualifiers<'a>(inquiry: &Inquiry<'_, 'a>, name: Site<'a>, member: Member<'a>) -> Vec<String> {
    let spelling = &name.library().spelling;
    let around = || name.class().and_outers();
    let is_hidden = member.node.visibility() == Some("private")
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
    let stands_in = |variable: Node<'a>, field: Member<'a>| {
        // What is assigned to the parameter of an extracted method does not reach the field.
        let loses_write = is_assigned(names.after.node)
            && variable.kind() == Kind::Parameter
            && !variable.has(Flags::BY_REFERENCE)
            && versions.is_extracted(names.after.member)
            && returns_nothing(names.after.member);
        is_introduced(inquiry, variable) && !loses_write
            || is_source(names.after, variable)
            || is_handed_over(variable, field)
            || is_put_to_use(inquiry, names, variable)
            || is_snapshot(inquiry, names.after.at(variable), field)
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
                let is_parameterized = matches!(now, Target::Variable(v) if stands_in(v, old));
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

/// Whether the same selection on the same type finds another field above or below the old one, or
/// the same call another static method that the old one hid.
fn is_hidden_member<'a>(inquiry: &Inquiry<'_, 'a>, names: Pair<Site<'a>>) -> bool {
    let versions = inquiry.case.versions;
    let hides = || {
        let target = |side: Side| inquiry.resolver(side).resolve(names[side]).target.member();
        let members = Pair::from_fn(target).transpose()?;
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

/// Whether `read` is of a parameter that was put in the field of its name, so that the two are equal.
fn is_source<'a>(read: Site<'a>, parameter: Node<'a>) -> bool {
    !is_assigned(read.node)
        && parameter.kind() == Kind::Parameter
        && is_stored(parameter, read.node)
}

/// Whether a local holds nothing but what it read from the field, as one does for a smart cast.
fn is_snapshot<'a>(inquiry: &Inquiry<'_, 'a>, local: Site<'a>, field: Member<'a>) -> bool {
    let read = |value| inquiry.resolver(Side::After).resolve(value).target.member();
    let source = local.child(Role::Value).and_then(read);
    source.is_some_and(|source| inquiry.case.versions.same_member(Pair::new(field, source)))
        && !local.node.uses().any(is_assigned)
}

/// Whether a variable is there to take the use: it had none, it is a part of what the use was made
/// on, or it is a new local that fills the field later.
fn is_put_to_use<'a>(inquiry: &Inquiry<'_, 'a>, names: Pair<Site<'a>>, variable: Node<'a>) -> bool {
    let own = Variable { member: names.after.holder(), node: variable };
    let old = inquiry.case.versions.matching.variable_counterparts(Side::After, own).pop();
    let holder = names.before.node.child(Role::Receiver).and_then(Node::binding);
    match old {
        Some(old) => old.node.uses().next().is_none() || holder == Some(old.node),
        None => {
            let fills_field = |user: Node<'a>| {
                let target = user.child(Role::Left).filter(|_| user.kind() == Kind::Assign);
                target.is_some_and(|it| (it.kind(), it.text()) == (Kind::Select, variable.text()))
            };
            variable.kind() == Kind::Local
                && variable.uses().filter_map(Node::parent).any(fills_field)
        }
    }
}

/// Whether a variable is given to a new object of the class that has the field.
fn is_handed_over(variable: Node<'_>, field: Member<'_>) -> bool {
    let makes_holder = |user: Node<'_>| {
        user.kind() == Kind::New && user.type_text() == Some(field.class.name())
            || user.kind() == Kind::Call && user.text() == field.class.name()
    };
    variable.uses().filter_map(Node::parent).any(makes_holder) && !variable.uses().any(is_assigned)
}

/// Whether a variable was written to take a field's place, rather than got its name by a refactoring.
fn is_introduced<'a>(inquiry: &Inquiry<'_, 'a>, variable: Node<'a>) -> bool {
    use RefactoringType::{ExtractVariable, InlineMethod, RenameParameter, RenameVariable};
    let naming: &[_] = match variable.parent() == Some(inquiry.comparison.members.after.node) {
        true => &[RenameParameter],
        false => &[RenameVariable, RenameParameter, InlineMethod, ExtractVariable],
    };
    let is_namesake = |old: Site<'a>| {
        let is_like = old.kind().is_variable() || old.kind() == variable.kind();
        is_like && old.text() == variable.text()
    };
    !variable.has(Flags::IMPLICIT)
        && !inquiry.host(Side::Before).subtree().any(is_namesake)
        && !inquiry.has(naming)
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
