//! An accessor that names its own property, where it means the storage behind that.

use unfactor_flow::is_assigned;
use unfactor_ir::{Kind, Member, Role, Side};
use unfactor_resolve::{Site, import_of};

use crate::Severity;
use crate::check::inquiry::{Inquiry, Slip};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let sites = inquiry.comparison.differences.iter().filter_map(|it| it.sites.after);
    let names = sites.map(|site| site.child(Role::Left).unwrap_or(site));
    let used = names.filter_map(|name| inquiry.resolver(Side::After).resolve(name).target.member());
    let mut properties = used.chain([inquiry.comparison.members.after.declaration()]);
    properties.find_map(|property| {
        let name = endless_use(inquiry, Side::After, property)?;
        let old = inquiry.case.versions.counterpart(Side::After, property);
        let message =
            format!("`{}` here is the property itself, so its accessor never ends", name.text());
        old.is_none_or(|old| endless_use(inquiry, Side::Before, old).is_none())
            .then(|| Slip::new(name, None, Severity::Error, message))
    })
}

/// Where a getter reads its property, or a setter assigns it, ahead of any branch.
fn endless_use<'a>(
    inquiry: &Inquiry<'_, 'a>,
    side: Side,
    property: Member<'a>,
) -> Option<Site<'a>> {
    // An extension yields to a member of what it extends, and to an import.
    let resolver = inquiry.resolver(side);
    let is_outranked = Site::of(property).child(Role::Receiver).is_some_and(|extended| {
        let class = resolver.type_of(extended).and_then(|it| it.class);
        class.is_none_or(|it| resolver.is_open(it))
            || import_of(property.file(), property.name()).is_some()
    });
    Site::of(property).children_in(Role::Accessor).find_map(|accessor| {
        let is_setter = !accessor.text().starts_with("get");
        let is_branch = |site: Site<'a>| {
            matches!(
                site.kind(),
                Kind::If | Kind::Conditional | Kind::Switch | Kind::Lambda | Kind::Binary
            ) || site.kind().is_loop()
        };
        let is_own = |name: &Site<'a>| {
            name.text() == property.name()
                && matches!(name.kind(), Kind::Name | Kind::Select)
                && name
                    .child(Role::Receiver)
                    .is_none_or(|it| (it.kind(), it.text()) == (Kind::This, ""))
                && !matches!(name.node.role(), Role::Argument | Role::Receiver)
                && is_assigned(name.node) == is_setter
                && !is_outranked
                && resolver.resolve(*name).target.member() == Some(property)
        };
        accessor.child(Role::Body)?.subtree().take_while(|it| !is_branch(*it)).find(is_own)
    })
}
