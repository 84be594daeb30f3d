//! Tells when the member that a name has come to mean will do as well as the old one.

use unfactor_flow::is_assigned;
use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side, lists, only, words};
use unfactor_resolve::Site;

use crate::check::inquiry::Inquiry;

/// Whether the member that a name now means is a copy of the old one: a method or constant that is
/// written alike, one that stands for its namesake, a like field that moved here too, or one that a
/// test's new class sets up.
pub(super) fn is_copy<'a>(inquiry: &Inquiry<'_, 'a>, members: Pair<Member<'a>>) -> bool {
    let is_stateless = |member: Member<'_>| {
        member.kind() == Kind::Method || member.has(Flags::STATIC) && member.has(Flags::READ_ONLY)
    };
    let versions = inquiry.case.versions;
    let came_along = || {
        let origin = versions.counterpart(Side::After, members.after);
        origin.is_some_and(|it| !versions.same_class(Pair::new(it.class, members.after.class)))
    };
    let is_fixture = || {
        let user = inquiry.comparison.members.after;
        !versions.same_class(inquiry.comparison.members.map(|member| member.class))
            && user.class.members().any(Member::is_test)
    };
    match members.both(is_stateless) {
        _ if are_about_own_class(members) => true,
        _ if members.either(|it| it.computing_getter().is_some() && delegates(it)) => true,
        true => {
            let has_types = members.both(|member| member.node.type_text().is_some());
            let meant = versions.counterpart(Side::Before, members.before);
            members.same(|member| substance(member.node, has_types))
                || meant.into_iter().chain([members.after]).any(delegates)
        }
        false => members.same(|member| member.node.type_text()) && (came_along() || is_fixture()),
    }
}

/// The hashes of a declaration's parts, but for who may see it.
fn substance(declaration: Node<'_>, with_type: bool) -> Vec<u64> {
    let counts = |role: Role| role != Role::Visibility && (with_type || role != Role::Type);
    declaration.children().filter(|part| counts(part.role())).map(Node::content_hash).collect()
}

/// Whether a member only gives what a namesake elsewhere does, for the same arguments.
fn delegates(member: Member<'_>) -> bool {
    let body = member.computing_getter().unwrap_or(member).body();
    let statement = only(body.into_iter().flat_map(Node::children));
    statement.unwrap_or(member.node).child(Role::Value).is_some_and(|used| {
        used.text() == member.name()
            && used.child(Role::Receiver).is_some_and(|it| it.kind() != Kind::Super)
            && used.children_in(Role::Argument).map(Node::binding).eq(member.parameters().map(Some))
    })
}

/// Whether two fixed fields are made from their own class in one way, as loggers and tags are.
fn are_about_own_class(members: Pair<Member<'_>>) -> bool {
    let makers = members.map(|member| {
        let value = fixed_value(member)?;
        let (own, getters) = (member.class.name(), member.file().profile().library.class_getters);
        let is_own = |code: Node<'_>| {
            words::contains(member.file().source(code.span()), own)
                || code.subtree().any(|part| lists(getters, part.text()))
        };
        let mut arguments = value.children_in(Role::Argument).peekable();
        match arguments.peek().is_some() && arguments.all(is_own) {
            true => Some(value.text().to_owned()),
            false => is_own(value).then(|| member.file().source(value.span()).replace(own, "")),
        }
    });
    makers.transpose().is_some_and(|makers| makers.before == makers.after)
}

/// What a final field is declared with, or given in an initialiser block.
fn fixed_value(field: Member<'_>) -> Option<Node<'_>> {
    let assigned = || {
        let mut blocks = field.class.members_mentioning(field.name());
        let block = blocks.find(|it| it.kind() == Kind::Initializer)?;
        let mut targets = block.node.subtree().filter(|it| it.text() == field.name());
        targets.find(|it| is_assigned(*it))?.parent()?.child(Role::Right)
    };
    field.has(Flags::READ_ONLY).then(|| field.node.child(Role::Value).or_else(assigned))?
}

/// Whether code uses what its class is given, in place of the like that it had from another class.
pub(super) fn are_collaborators<'a>(inquiry: &Inquiry<'_, 'a>, names: Pair<Site<'a>>) -> bool {
    let typed_field = |side: Side| {
        let field = inquiry.resolver(side).resolve(names[side]).target.member()?;
        let known = inquiry.resolver(side).type_of(Site::of(field))?;
        let is_data = known.is_immutable()
            || known.is("[]")
            || names[side].library().knows_class(&known.name);
        let is_late = field.node.has_modifier(names[side].library().late_modifier);
        let is_fixed = field.kind() == Kind::Field && (field.has(Flags::READ_ONLY) || is_late);
        (is_fixed && !is_data).then_some((field, known))
    };
    let Some(Pair { before, after }) = Pair::from_fn(typed_field).transpose() else { return false };
    // A delegate that is not told how to make its value finds one.
    let is_found =
        after.0.has(Flags::DELEGATED) && after.0.node.subtree().all(|it| it.kind() != Kind::Lambda);
    let is_given = is_found
        || after.0.node.children().all(|it| !matches!(it.role(), Role::Value | Role::Accessor));
    let classes = Pair::new(before.1.class, after.1.class).transpose();
    let is_like = before.1.name == after.1.name
        || classes.is_some_and(|it| inquiry.case.versions.same_class(it));
    is_like && is_given && after.0.class == names.after.class()
}
