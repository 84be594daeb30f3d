//! `lost-synchronization`: code runs without its lock, or under another.

use unfactor_detect::RefactoringType;
use unfactor_flow::{Cause, Scope};
use unfactor_ir::{Kind, Node, Role, Side, Span};
use unfactor_resolve::Site;

use super::fixes::{fix, indentation, spell};
use super::inquiry::{Inquiry, Slip};
use crate::Rule;
use crate::finding::Edit;
use crate::verdict::{describe, quote};

pub const RULE: Rule = Rule {
    name: "lost-synchronization",
    summary: "Code runs without its lock, or under another.",
    page: "\
Code was inlined from a synchronized method, or extracted or moved out of a locked block.

```java
// before
synchronized void count() { hits++; }
void visit() { count(); }
// after
void visit() { hits++; }
```

Take the old lock around the code.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let left = inquiry
        .caused_by(Cause::Scope(Scope::Lock))
        .find(|difference| difference.witness.before.is_some());
    let is_lock = |site: Site<'a>| {
        site.kind() == Kind::Modifier
            || site.kind() == Kind::Lock
            || site
                .parent()
                .is_some_and(|p| p.kind() == Kind::Lock && site.node.role() == Role::Value)
    };
    let switched = || {
        inquiry.caused_by(Cause::Value).find(|d| d.uses.either(|site| site.is_some_and(is_lock)))
    };
    let difference = left.or_else(switched).filter(|_| inquiry.carries_code())?;
    let (site, lock) = (inquiry.site_of(difference), difference.witness.before);
    let message = if left.is_some() {
        describe(inquiry.case.versions, difference)
    } else {
        format!("{} is another lock than before", quote(site))
    };
    let wrap = || {
        let statements = inquiry
            .caused_by(difference.cause)
            .filter_map(|d| in_host(inquiry, d.sites.after?)?.statement());
        let span = statements.map(Site::span).reduce(Span::to)?;
        let owner = lock?.child(Role::Value).map_or("this", Site::source);
        let (host, margin) = (inquiry.host(Side::After), indentation(in_host(inquiry, site)?));
        let (opening, body) = (
            spell(host.library().spelling.lock, "", "", owner),
            host.file().source(span).replace('\n', "\n    "),
        );
        Some(fix(
            format!("Hold the lock of `{owner}`"),
            [Edit::new(host.file(), span, format!("{opening} {{\n{margin}    {body}\n{margin}}}"))],
        ))
    };
    let mut unlocked = inquiry.caused_by(Cause::Scope(Scope::Lock)).filter_map(|it| it.sites.after);
    let severity = inquiry
        .severity_unless(left.is_some() && unlocked.all(|it| is_about_argument(inquiry, it)));
    let keeps_lock = inquiry.code(Side::After).any(|site| site.kind() == Kind::Lock);
    Some(
        Slip::new(in_host(inquiry, site).unwrap_or(site), lock, severity, message)
            .fixed_by(wrap().filter(|_| !keeps_lock)),
    )
}

/// Whether a new variable only asks something of a parameter that is not the lock.
fn is_about_argument<'a>(inquiry: &Inquiry<'_, 'a>, code: Site<'a>) -> bool {
    let host = inquiry.host(Side::After);
    let owner = code.node.child(Role::Receiver).and_then(Node::binding);
    let is_locked = |name: Node<'a>| name.parent().is_some_and(|it| it.kind() == Kind::Lock);
    owner.is_some_and(|it| it.parent() == Some(host.node) && !it.uses().any(is_locked))
        && inquiry.has(&[RefactoringType::ExtractVariable])
        && code.child(Role::Argument).is_none()
        && inquiry.resolver(Side::After).resolve(code).target.member().is_none()
        && inquiry.resolver(Side::After).likely_traits(code).is_none()
}

/// The code itself, or the call of the extracted method that holds it.
fn in_host<'a>(inquiry: &Inquiry<'_, 'a>, site: Site<'a>) -> Option<Site<'a>> {
    let call = || {
        inquiry
            .calls_of_inlined(Side::After)
            .into_iter()
            .find(|(_, method)| method.node.contains(site.node))
            .map(|(call, _)| call)
    };
    Some(site).filter(|site| inquiry.host(Side::After).node.contains(site.node)).or_else(call)
}
