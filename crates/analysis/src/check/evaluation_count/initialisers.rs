//! A value that went into the initialiser of a field, or came out of one.

use unfactor_detect::RefactoringType::InlineAttribute;
use unfactor_flow::State;
use unfactor_ir::{Flags, Kind, Role, Side, Span, Traits, lists, lists_like, type_text};
use unfactor_resolve::{Resolver, Site, import_of};

use super::answers::is_clock;
use crate::check::code::own_code;
use crate::check::fixes::{fix, spell, without_modifiers};
use crate::check::inquiry::{Inquiry, Slip};
use crate::finding::Edit;
use crate::verdict::quote;

const EACH_USE: &str = "on each use, where it was evaluated once";

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    in_field(inquiry).or_else(|| inlined(inquiry))
}

/// A field whose value is computed once and was computed on each use, or the reverse.
fn in_field<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let versions = inquiry.case.versions;
    let names =
        inquiry.code(Side::After).filter(|site| matches!(site.kind(), Kind::Name | Kind::Select));
    let fields = names
        .filter_map(|name| inquiry.resolver(Side::After).resolve(name).target.member())
        .chain([inquiry.comparison.members.after]);
    fields.filter(|field| field.kind() == Kind::Field).map(Site::of).find_map(|field| {
        let (old, spelling) = (
            versions.counterpart(Side::After, field.member).map(Site::of),
            &field.library().spelling,
        );
        let computed = field.child(Role::Accessor).and_then(|getter| {
            getter.child(Role::Body)?.child(Role::Statement)?.child(Role::Value)
        });
        let (value, template, now) = match (field.child(Role::Value), computed) {
            (Some(value), _) => {
                (value, spelling.computed, "once, where it was evaluated on each use")
            }
            (None, value) => (value?, spelling.stored, EACH_USE),
        };
        let same = |old: &Site<'a>| old.node.content_hash() == value.node.content_hash();
        let was = match old {
            Some(old) => old
                .subtree()
                .find(same)
                .filter(|was| was.is_in_function() != value.is_in_function())?,
            None => {
                let copies = |side: Side| {
                    inquiry.code(side).filter(|it| same(it) && it.member.kind() == Kind::Method)
                };
                let is_taken = copies(Side::After).count() < copies(Side::Before).count();
                copies(Side::Before).next().filter(|_| computed.is_none() && is_taken)?
            }
        };
        let effects = versions.effects_in(Side::After, value);
        let is_view = field.node.type_text().is_some_and(|written| {
            lists(field.library().read_only_views, type_text::simple(written))
        });
        let is_new_each_time = effects.allocates
            && !effects.unknown
            && !is_view
            && (old.is_some() || !field.node.has(Flags::STATIC));
        if !is_new_each_time && !varies(inquiry, Side::After, value) {
            return None;
        }
        let head = field
            .child(Role::Type)
            .map_or(0, |written| written.span().end)
            .max(field.node.name_span().end);
        let edit = Edit::new(
            field.file(),
            Span { start: head, ..field.span() },
            spell(template, "", "", value.source()),
        );
        let edits = without_modifiers(field, field.library().spelling.storing).chain([edit]);
        let fixes = (!template.is_empty())
            .then(|| fix(format!("Evaluate `{}` as often as before", field.text()), edits));
        // Each test has an object of its own, and is glad of a moment that stands still.
        let severity = inquiry.severity_unless(old.is_none() && was.member.is_test());
        let message = format!("{} is now evaluated {now}", quote(value));
        Some(Slip::new(field, Some(was), severity, message).fixed_by(fixes))
    })
}

fn inlined<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.replaced(InlineAttribute).find_map(|code| {
        let field = inquiry.resolver(Side::Before).resolve(code.before).target.member()?;
        let value = Site::of(field).child(Role::Value).filter(|_| !field.has(Flags::DELEGATED))?;
        let is_pasted = value.node.content_hash() == code.after.node.content_hash();
        let message = format!("{} is now evaluated {EACH_USE}", quote(code.after));
        (is_pasted
            && code.after.member.kind() == Kind::Method
            && varies(inquiry, Side::Before, value))
        .then(|| Slip::new(code.after, Some(value), inquiry.severity(), message))
    })
}

/// Whether a value is seen to read or change state.
fn varies<'a>(inquiry: &Inquiry<'_, 'a>, side: Side, value: Site<'a>) -> bool {
    let (versions, resolver) = (inquiry.case.versions, inquiry.resolver(side));
    let writes_field = |part: Site<'a>| {
        versions.own_effects(side, part).writes.iter().any(|it| matches!(it, State::Field(_)))
    };
    let is_static_owner = |name: Site<'a>| {
        let is_imported =
            name.kind() == Kind::Name && import_of(name.file(), name.text()).is_some();
        resolver.names_class(name) || is_imported && resolver.variable(name).is_none()
    };
    let reads = |part: Site<'a>| {
        let calls = resolver.library_call(part);
        // Most static members from outside the project are constants.
        let owner = |it: &Site<'a>| it.child(Role::Receiver).filter(|_| it.kind() == Kind::Select);
        let is_foreign_static = std::iter::successors(part.child(Role::Receiver), owner)
            .any(is_static_owner)
            && resolver.resolve(part).target.member().is_none()
            && calls.is_none();
        calls.is_some_and(|it| it.traits.contains(Traits::REPLACEABLE))
            || !is_foreign_static && versions.own_effects(side, part).may_read()
    };
    let effects = versions.effects_in(side, value);
    own_code(value).any(|it| is_momentary(resolver, it) || writes_field(it))
        || !effects.unknown && (effects.may_write() || value.subtree().any(reads))
}

/// Whether code from outside the project gives the time, a random value, a thread's own or the next.
fn is_momentary<'a>(resolver: &Resolver<'a>, code: Site<'a>) -> bool {
    if let Some(calls) = resolver.library_call(code) {
        return calls.traits.contains(Traits::VOLATILE);
    }
    let is_static = || code.child(Role::Receiver).is_some_and(|it| resolver.names_class(it));
    let is_asked =
        matches!(code.kind(), Kind::New | Kind::Call) || code.kind() == Kind::Select && is_static();
    let names = [code.library().momentary_names, code.library().taking_calls];
    let is_named =
        names.iter().any(|it| lists_like(it, code.text())) && code.child(Role::Argument).is_none();
    is_asked && (is_named || is_clock(code)) && resolver.resolve(code).target.member().is_none()
}
