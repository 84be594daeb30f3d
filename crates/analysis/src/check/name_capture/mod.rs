//! `name-capture`: a name now refers to another declaration.

mod implicit_parameter;
mod like_members;
mod outer_this;
mod own_property;
mod rebound;
mod stale_binding;
mod stale_name;
mod stale_string;
mod stand_ins;

use unfactor_flow::Cause;
use unfactor_ir::{Class, Kind, Node, Pair, Role, Side, type_text};
use unfactor_resolve::Site;

use self::stand_ins::is_source;
use crate::check::fixes::{fix, replace_name};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::{self, described};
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
now reaches what the old name hid, and the use of a local or a member that was renamed together with
the member that it hid. So too a string that looks a member of its class up by the old name,
a JPA query or a Spring Data method that still asks for it, a MapStruct or AutoMapper mapping whose
other class kept it, and an injected variable whose name chose among several beans.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    rebound::check(inquiry)
        .or_else(|| renamed_by_mistake(inquiry))
        .or_else(|| captured_class(inquiry))
        .or_else(|| hidden_variable(inquiry))
        .or_else(|| other_super(inquiry))
        .or_else(|| stale_name::check(inquiry))
        .or_else(|| stale_binding::check(inquiry))
        .or_else(|| stale_string::check(inquiry))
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
        let members = inquiry.case.versions.targets(uses).filter(|_| uses.both(is_of_super))?;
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
    let Pair { before: old, after: site } = captured.uses;
    let name = site.child(Role::Type).unwrap_or(site);
    let (word, new_name) = (captured.rival.name(), captured.meant.name());
    if word != new_name {
        let message =
            format!("`{word}` meant what is now `{new_name}`, and another class took its name");
        let edit = replace_name(name, new_name);
        let renamed = (name.text() == word).then(|| fix(format!("Write `{new_name}`"), [edit]));
        let was_renamed =
            inquiry.case.versions.matching.class_counterpart(Side::After, captured.rival);
        let slip = Slip::new(site, Some(old), inquiry.severity(), message).fixed_by(renamed);
        return was_renamed.is_some_and(|it| it.name() != word).then_some(slip);
    }
    let message = format!("`{word}` meant `{meant}`, and now means `{rival}`");
    let qualified = (meant != captured.meant.name() && name.text() == captured.meant.name())
        .then(|| fix(format!("Write `{meant}`"), [replace_name(name, meant)]));
    // Without a rename, it takes an edit of the imports or the qualifier, and that is meant.
    let written = Pair::new(old.child(Role::Type).unwrap_or(old), name);
    let is_renamed = !written.same(|it| type_text::simple(it.text()));
    let slip = Slip::new(site, Some(old), inquiry.severity(), message).fixed_by(qualified);
    (is_renamed && meant != rival).then_some(slip)
}

/// A use that was renamed with the member that its own variable or member hid.
fn renamed_by_mistake<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let rebound = inquiry.caused_by(Cause::Binding).filter_map(|it| it.sites.transpose());
    let mut uses = rebound
        .filter(|uses| uses.before.node.binding().is_none_or(|it| !is_source(uses.before, it)))
        .filter_map(|uses| Some((uses, inquiry.case.versions.renamed_namesake(uses)?)));
    let (first, member) = uses.next()?;
    let name = first.before.text();
    let others = uses.filter(|it| it.1 == member).map(|it| it.0);
    let edits = others.chain([first]).map(|it| replace_name(it.after, name));
    let meant = inquiry.resolver(Side::Before).resolve(first.before).target.member();
    let meant = meant.map_or(format!("the variable `{name}`"), described);
    let message = format!("{meant} kept its name, but this use of it became {}", described(member));
    let slip = Slip::new(first.after, Some(first.before), inquiry.severity(), message);
    Some(slip.fixed_by([fix(format!("Write `{name}`"), edits)]))
}

/// What a name of the after version refers to, in words.
fn meaning<'a>(inquiry: &Inquiry<'_, 'a>, name: Site<'a>) -> String {
    verdict::meaning(inquiry.resolver(Side::After), name).unwrap_or("nothing".to_owned())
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
