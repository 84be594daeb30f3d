//! Classes that only one version has, made from others or dissolved into them.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use unfactor_ir::{Class, Flags, Flavor, Import, Kind, Member, Pair, Side};

use super::report::{Reports, Topic, arrow, to};
use crate::RefactoringType::*;
use crate::matching::Model;
use crate::{Element, describe};

/// The members that went between a class that only one version has and each class of the other.
type Traffic<'a> = BTreeMap<Class<'a>, BTreeMap<Class<'a>, Vec<Pair<Member<'a>>>>>;

pub fn report<'a>(model: &Model<'a>, out: &mut Reports<'a>) {
    let traffic = Pair::from_fn(|side| traffic(model, side));
    report_supertypes(model, out);
    let regrouped = [
        report_regrouped(model, Side::Before, &traffic.before, out),
        report_regrouped(model, Side::After, &traffic.after, out),
    ]
    .concat();
    for (&new, sources) in traffic.after.iter().filter(|(new, _)| !regrouped.contains(new)) {
        for (&source, members) in sources {
            report_extracted(model, Pair::new(source, new), members, out);
        }
    }
    for (&gone, targets) in &traffic.before {
        for (&target, members) in targets {
            let classes = Pair::new(gone, target);
            if 2 * members.len() >= gone.members().count()
                && model.class_counterpart(Side::After, target).is_some()
                && model.supertype_side(classes).is_some()
                && !classes.same(Class::qualified_name)
            {
                out.add(
                    CollapseHierarchy,
                    to(describe::classes(classes)),
                    arrow(classes.map(describe::short_class)),
                )
                .between(
                    classes.map(Element::Class),
                    ["collapsed type declaration", "target type declaration"],
                )
                .about(Topic::Class(target));
            }
        }
    }
}

fn traffic<'a>(model: &Model<'a>, side: Side) -> Traffic<'a> {
    let mut traffic = Traffic::new();
    let moves = model.links.iter().filter(|link| link.moved).map(|link| link.members);
    let extractions = model
        .extractions
        .iter()
        .filter(|e| e.side == side)
        .map(|e| Pair::oriented(side, e.method, e.host[side.other()]));
    for members in moves.chain(extractions) {
        let class = members[side].class;
        let is_own =
            model.class_counterpart(side, class).is_none() && !model.is_part_of_linked(side, class);
        if is_own && members.same(|member| member.class.flavor() == Flavor::Module) {
            traffic
                .entry(class)
                .or_default()
                .entry(members[side.other()].class)
                .or_default()
                .push(members);
        }
    }
    traffic
}

/// Extract Superclass and Extract Interface: a new type that existing classes now have as a supertype.
fn report_supertypes<'a>(model: &Model<'a>, out: &mut Reports<'a>) {
    if model.unlinked_classes(Side::After).next().is_none() {
        return;
    }
    let mut subtypes: BTreeMap<Class<'a>, Vec<Pair<Class<'a>>>> = BTreeMap::new();
    for &classes in model.matching.classes() {
        if super::declarations::differing_headers(model, classes).is_none() {
            continue;
        }
        let is_new = |class: &Class<'a>| model.class_counterpart(Side::After, *class).is_none();
        let mut new: Vec<Class<'a>> =
            model.supertypes(Side::After, classes.after).filter(is_new).collect();
        // A new supertype of a new supertype was extracted too, if it took members.
        let higher = new
            .iter()
            .flat_map(|&class| model.lineage(Side::After, class).split_off(1))
            .filter(is_new);
        new.extend(
            higher.filter(|&class| took_members(model, classes.before, class)).collect::<Vec<_>>(),
        );
        for supertype in new {
            let was_supertype = classes.before.names_supertype(supertype.name());
            let is_related = match supertype.flavor() {
                Flavor::Interface => shares_members(model, supertype, classes),
                flavor => flavor != Flavor::Alias,
            };
            if !was_supertype && is_related {
                subtypes.entry(supertype).or_default().push(classes);
            }
        }
    }
    for (supertype, mut subtypes) in subtypes {
        subtypes.sort();
        subtypes.dedup();
        let kind = if supertype.flavor() == Flavor::Interface {
            ExtractInterface
        } else {
            ExtractSuperclass
        };
        // The parts of a partial class are one class.
        let mut seen = FxHashSet::default();
        let mut sources: Vec<_> = subtypes.iter().map(|classes| classes.before).collect();
        sources.retain(|class| seen.insert(class.qualified_name()));
        let names = describe::list(sources.iter().map(|class| class.qualified_name().to_owned()));
        let short: Vec<_> = sources.into_iter().map(describe::short_class).collect();
        let summary = format!("{} from {}", describe::short_class(supertype), short.join(", "));
        let report =
            out.add(kind, format!("{} from classes {names}", supertype.qualified_name()), summary);
        report
            .at(Side::After, Element::Class(supertype), "extracted super-type declaration")
            .about(Topic::Class(supertype));
        for classes in subtypes {
            report.between(
                classes.map(Element::Class),
                ["original sub-type declaration", "sub-type declaration after extraction"],
            );
        }
    }
}

fn took_members<'a>(model: &Model<'a>, from: Class<'a>, onto: Class<'a>) -> bool {
    model
        .links
        .iter()
        .any(|link| link.moved && link.members.map(|member| member.class) == Pair::new(from, onto))
}

/// Whether an interface is empty, or declares something that the class already had.
fn shares_members<'a>(model: &Model<'a>, interface: Class<'a>, classes: Pair<Class<'a>>) -> bool {
    // An override with a new signature only follows one interface that gave way to another.
    let was_own = |member: Member<'a>| {
        model.version_before(member).is_some_and(|old| !old.has(Flags::OVERRIDES))
    };
    let is_shared = |member: Member<'a>| {
        let like = |class: Class<'a>| {
            let named = class.members_named(member.name());
            named.filter(move |own| own.parameters().count() == member.parameters().count())
        };
        like(classes.before).next().is_some() || like(classes.after).any(was_own)
    };
    interface.members().next().is_none() || interface.members().any(is_shared)
}

fn report_extracted<'a>(
    model: &Model<'a>,
    classes: Pair<Class<'a>>,
    members: &[Pair<Member<'a>>],
    out: &mut Reports<'a>,
) {
    let Some(remainder) = model.class_counterpart(Side::Before, classes.before) else { return };
    let is_move = |pair: &&Pair<Member<'a>>| model.is_linked(Side::After, pair.after);
    let kind = match model.supertype_side(classes) {
        Some(Side::After) => return,
        Some(Side::Before) => ExtractSubclass,
        // An interface that takes some constants or helpers of a class holds no part of its objects.
        None if classes.map(|it| it.flavor() == Flavor::Interface) == Pair::new(false, true) => {
            return;
        }
        None => ExtractClass,
    };
    let moves: Vec<_> = members.iter().filter(is_move).collect();
    let fields = moves.iter().filter(|pair| pair.after.kind().is_field()).count();
    let users = || remainder.members_mentioning(classes.after.name());
    let is_held = || users().any(|member| member.kind() == Kind::Field);
    let is_imported = |import: &Import| {
        let rest = import.path.strip_prefix(classes.after.qualified_name());
        rest.is_some_and(|rest| rest.starts_with('.') || rest.is_empty() && import.is_static)
    };
    let is_used = || {
        users().next().is_some()
            || classes.after.outer() == Some(remainder)
            || remainder.file.imports.iter().any(is_imported)
    };
    let is_substantial = match moves.len() + fields {
        0 => false,
        1 | 2 => kind == ExtractSubclass || is_used(),
        _ => true,
    };
    if !is_substantial && !is_held() {
        return;
    }
    let text = format!(
        "{} from class {}",
        classes.after.qualified_name(),
        classes.before.qualified_name()
    );
    out.add(
        kind,
        text,
        format!(
            "{} from {}",
            describe::short_class(classes.after),
            describe::short_class(classes.before)
        ),
    )
    .between(
        classes.map(Element::Class),
        ["original type declaration", "extracted type declaration"],
    )
    .at(Side::After, Element::Class(remainder), "type declaration after extraction")
    .about(Topic::Class(classes.after));
}

/// Split Class (`single` is before) and Merge Class: most members of several classes that only the
/// other version has are those of one class. Returns the classes of the version after.
fn report_regrouped<'a>(
    model: &Model<'a>,
    single: Side,
    traffic: &Traffic<'a>,
    out: &mut Reports<'a>,
) -> Vec<Class<'a>> {
    let mut regrouped = Vec::new();
    for (&whole, parts) in traffic {
        let is_part = |(part, members): &(&Class<'a>, &Vec<Pair<Member<'a>>>)| {
            model.class_counterpart(single.other(), **part).is_none()
                && !model.is_part_of_linked(single.other(), **part)
                && 2 * members.len() >= part.members().count()
        };
        let parts: Vec<_> = parts.iter().filter(is_part).collect();
        let covered: usize = parts.iter().map(|(_, members)| members.len()).sum();
        let are_several = parts.windows(2).any(|two| !two[0].0.is_named_as(*two[1].0));
        if !are_several || 2 * covered < whole.members().count() {
            continue;
        }
        let names = Pair::oriented(
            single,
            whole.qualified_name().to_owned(),
            describe::list(parts.iter().map(|p| p.0.qualified_name().to_owned())),
        );
        let short = Pair::oriented(
            single,
            describe::short_class(whole).to_owned(),
            describe::list(parts.iter().map(|p| describe::short_class(*p.0).to_owned())),
        );
        let (kind, verb) = Pair::new((SplitClass, "split"), (MergeClass, "merged"))[single];
        let report =
            out.add(kind, format!("{} {verb} to {}", names.before, names.after), arrow(short));
        let classes = parts.iter().map(|part| (single.other(), *part.0)).chain([(single, whole)]);
        for (side, class) in classes {
            report.at(
                side,
                Element::Class(class),
                Pair::new("original type declaration", "new type declaration")[side],
            );
            if side == Side::After {
                report.about(Topic::Class(class));
                regrouped.push(class);
            }
        }
    }
    regrouped
}
