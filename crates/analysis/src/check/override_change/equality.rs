//! An `equals` whose parameter was given another type, so that it is a mere overload.

use unfactor_ir::{Flags, Member, Role, Side, lists, only};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::inquiry::{Inquiry, Slip};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let (old, new) = (inquiry.host(Side::Before), inquiry.host(Side::After));
    let takes_anything = |side: Side, method: Member<'a>| {
        let parameter = only(Site::of(method).children_in(Role::Parameter));
        parameter
            .and_then(|it| inquiry.resolver(side).type_of(it))
            .is_some_and(|it| it.is("Object"))
    };
    let is_lost = old.text() == new.text()
        && lists(new.library().symmetric_calls, new.text())
        && (old.node.has(Flags::OVERRIDES) || old.library().overrides_silently)
        && takes_anything(Side::Before, old.member)
        && new.member.parameters().count() == 1
        && !new.class().has_components()
        && !new.class().members_named(new.text()).any(|it| takes_anything(Side::After, it));
    let message = format!(
        "`{}` no longer overrides the one that every object has, which collections call",
        new.text()
    );
    is_lost.then(|| Slip::new(new, Some(old), Severity::Warning, message))
}
