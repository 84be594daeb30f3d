//! What happened to a class that both versions have: its name, place, kind and header.

use unfactor_ir::{Class, Flavor, Kind, Pair, Side};

use super::declarations::{self, Declaration};
use super::report::{Reports, Topic, arrow, to};
use crate::RefactoringType::*;
use crate::matching::{Model, known_name};
use crate::{Element, describe};

pub fn report<'a>(model: &Model<'a>, out: &mut Reports<'a>) {
    for &classes in model.matching.classes() {
        if classes.either(|class| class.flavor() == Flavor::Module) {
            if !classes.same(Class::qualified_name)
                && classes.both(|class| class.members().any(|member| member.kind() != Kind::Opaque))
            {
                report_move(model, classes, out);
            }
            report_file_annotations(model, classes, out);
            continue;
        }
        report_move(model, classes, out);
        let (elements, short) = (classes.map(Element::Class), describe::short_class(classes.after));
        if !classes.same(Class::flavor) {
            let kinds = classes.map(|class| class.flavor().keyword());
            let text = format!("{} in type {}", to(kinds), classes.after.qualified_name());
            out.add(ChangeTypeDeclarationKind, text, format!("{short}: {}", arrow(kinds))).between(
                elements,
                ["original type declaration", "type declaration with changed kind"],
            );
        }
        if let Some(nodes) = declarations::differing_headers(model, classes) {
            declaration(classes).report(nodes, out);
        }
    }
}

fn declaration(classes: Pair<Class<'_>>) -> Declaration<'_> {
    Declaration {
        elements: classes.map(Element::Class),
        place: classes.map(|class| format!("in class {}", class.qualified_name())),
        short: describe::short_class(classes.after).to_owned(),
        types: &declarations::CLASS,
    }
}

/// The annotations of a whole file lie in opaque members of its module.
fn report_file_annotations<'a>(model: &Model<'a>, modules: Pair<Class<'a>>, out: &mut Reports<'a>) {
    let annotations = Pair::from_fn(|side| {
        let members = model.differing_members(side, modules[side]);
        let holders = members.map(|member| member.node).filter(|it| it.kind() == Kind::Opaque);
        holders.flat_map(declarations::annotations_of).collect()
    });
    declaration(modules).report_annotations(&annotations, out);
}

fn report_move<'a>(model: &Model<'a>, classes: Pair<Class<'a>>, out: &mut Reports<'a>) {
    let outers = classes.map(Class::outer);
    let stayed = match outers.transpose() {
        Some(outers) => {
            outers.same(Class::qualified_name)
                || model.class_counterpart(Side::Before, outers.before) == Some(outers.after)
        }
        None => outers.both(|outer| outer.is_none()) && classes.same(Class::package),
    };
    let keeps_container =
        classes.same(|class| class.outer().map_or(class.package(), Class::qualified_name));
    let (kind, verb, role) = match (classes.same(known_name), stayed) {
        (true, true) => return,
        (true, false) if keeps_container => return,
        (true, false) => (MoveClass, "moved to", "moved type declaration"),
        (false, _) if keeps_container => (RenameClass, "renamed to", "renamed type declaration"),
        (false, _) => {
            (MoveAndRenameClass, "moved and renamed to", "moved and renamed type declaration")
        }
    };
    let names = classes.map(Class::qualified_name);
    let summary = match classes.same(Class::package) {
        true => arrow(classes.map(describe::short_class)),
        false if classes.same(describe::short_class) => format!(
            "{}: {}",
            describe::short_class(classes.after),
            arrow(classes.map(Class::package))
        ),
        false => arrow(names),
    };
    out.add(kind, format!("{} {verb} {}", names.before, names.after), summary)
        .between(classes.map(Element::Class), ["original type declaration", role])
        .about(Topic::Class(classes.after))
        .following((kind == MoveClass).then_some(Topic::PackageOf(classes.before)));
}
