//! What every kind of declaration has: a visibility, modifiers and annotations.

use rustc_hash::FxHashMap;
use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Node, Pair, Role, Side, SourceFile};

use super::report::{Reports, arrow, to};
use crate::RefactoringType::{self, *};
use crate::matching::Model;
use crate::{Element, describe};

/// One declaration in both versions, and the words and types under which its changes are reported.
pub struct Declaration<'a> {
    pub elements: Pair<Element<'a>>,
    /// `in class shop.Order`, as it reads in each version.
    pub place: Pair<String>,
    pub short: String,
    pub types: &'static Types,
}

pub struct Types {
    access: Option<RefactoringType>,
    /// Removed, added.
    modifier: Pair<RefactoringType>,
    annotation: Pair<RefactoringType>,
    modified_annotation: RefactoringType,
    roles: [&'static str; 2],
}

const fn types(
    access: Option<RefactoringType>,
    [rm, am, ra, aa, modified]: [RefactoringType; 5],
    roles: [&'static str; 2],
) -> Types {
    Types {
        access,
        modifier: Pair { before: rm, after: am },
        annotation: Pair { before: ra, after: aa },
        modified_annotation: modified,
        roles,
    }
}

pub const CLASS: Types = types(
    Some(ChangeClassAccessModifier),
    [
        RemoveClassModifier,
        AddClassModifier,
        RemoveClassAnnotation,
        AddClassAnnotation,
        ModifyClassAnnotation,
    ],
    ["original class declaration", "changed class declaration"],
);
pub const METHOD: Types = types(
    Some(ChangeMethodAccessModifier),
    [
        RemoveMethodModifier,
        AddMethodModifier,
        RemoveMethodAnnotation,
        AddMethodAnnotation,
        ModifyMethodAnnotation,
    ],
    ["original method declaration", "changed method declaration"],
);
pub const FIELD: Types = types(
    Some(ChangeAttributeAccessModifier),
    [
        RemoveAttributeModifier,
        AddAttributeModifier,
        RemoveAttributeAnnotation,
        AddAttributeAnnotation,
        ModifyAttributeAnnotation,
    ],
    ["original attribute declaration", "changed attribute declaration"],
);
pub const PARAMETER: Types = types(
    None,
    [
        RemoveParameterModifier,
        AddParameterModifier,
        RemoveParameterAnnotation,
        AddParameterAnnotation,
        ModifyParameterAnnotation,
    ],
    ["original variable declaration", "changed variable declaration"],
);
pub const LOCAL: Types = types(
    None,
    [
        RemoveVariableModifier,
        AddVariableModifier,
        RemoveVariableAnnotation,
        AddVariableAnnotation,
        ModifyVariableAnnotation,
    ],
    ["original variable declaration", "changed variable declaration"],
);

/// Whether two declarations differ in anything that [`Declaration::report`] looks at.
pub fn prefix_differs(nodes: Pair<Node<'_>>) -> bool {
    let is_prefix = |child: &Node<'_>| {
        matches!(child.role(), Role::Annotation | Role::Visibility | Role::Modifier)
    };
    let hashes = nodes.map(|node| node.children().filter(is_prefix).map(Node::content_hash));
    !hashes.before.eq(hashes.after)
}

impl<'a> Declaration<'a> {
    pub fn report(&self, nodes: Pair<Node<'a>>, out: &mut Reports<'a>) {
        self.report_keywords(nodes, out);
        self.report_annotations(&nodes.map(annotations_of), out);
    }

    pub fn report_keywords(&self, nodes: Pair<Node<'a>>, out: &mut Reports<'a>) {
        let visibilities = nodes.map(describe::visibility);
        // An override that states no visibility has its parent's, which may be the one it stated.
        let may_inherit = |side: Side| {
            self.elements[side].file().profile().inherits_visibility
                && nodes.both(|node| node.has(Flags::OVERRIDES))
                && nodes[side].child(Role::Visibility).is_none_or(|it| it.has(Flags::IMPLICIT))
        };
        let differs =
            visibilities.before != visibilities.after && !Side::BOTH.into_iter().any(may_inherit);
        if let Some(kind) = self.types.access.filter(|_| differs) {
            let text = format!("{} {}", to(visibilities), self.place.after);
            out.add(kind, text, format!("{} on {}", arrow(visibilities), self.short))
                .between(self.elements, self.types.roles);
        }
        for side in Side::BOTH {
            self.report_modifiers(nodes, side, out);
        }
    }

    fn report_modifiers(&self, nodes: Pair<Node<'a>>, side: Side, out: &mut Reports<'a>) {
        let reported = self.elements[side].file().profile().reported_modifiers;
        for modifier in nodes[side].children_in(Role::Modifier) {
            let keyword = modifier.text();
            if reported.contains(&keyword)
                && !modifier.has(Flags::IMPLICIT)
                && !nodes[side.other()].has_modifier(keyword)
                && !self.is_moot(side.other(), nodes[side.other()], keyword)
            {
                let (text, summary) = (
                    format!("{keyword} {}", self.place[side]),
                    format!("{keyword} on {}", self.short),
                );
                out.add(self.types.modifier[side], text, summary)
                    .between(self.elements, self.types.roles);
            }
        }
    }

    /// A method that is abstract in one version only gained or lost a body, not just a keyword. And
    /// an enum constant, or a lambda's parameter that has no type, can have no modifiers.
    fn is_moot(&self, side: Side, declaration: Node<'a>, keyword: &str) -> bool {
        match self.elements[side] {
            Element::Member(member) if member.kind().is_function() => keyword == "abstract",
            _ if declaration.kind() == Kind::EnumConstant => true,
            _ => declaration.kind() == Kind::Parameter && declaration.type_text().is_none(),
        }
    }

    pub fn report_annotations(&self, all: &Pair<Vec<Node<'a>>>, out: &mut Reports<'a>) {
        let printed =
            |side: Side, annotation| describe::code(self.elements[side].file(), annotation);
        let mut changed = Pair::from_fn(|side| changed_annotations(all, side));
        for before in std::mem::take(&mut changed.before) {
            let is_namesake =
                |after: &Node<'a>| untargeted(after.text()) == untargeted(before.text());
            let same = changed.after.iter().position(|after| after.text() == before.text());
            let Some(at) = same.or_else(|| changed.after.iter().position(is_namesake)) else {
                changed.before.push(before);
                continue;
            };
            let annotations = Pair::new(before, changed.after.remove(at));
            let texts = Pair::from_fn(|side| match annotations.same(Node::text) {
                true => printed(side, annotations[side]),
                false => describe::whole_annotation(self.elements[side].file(), annotations[side]),
            });
            let summary = format!("@{} on {}", before.text(), self.short);
            out.add(
                self.types.modified_annotation,
                format!("{} {}", to(texts), self.place.after),
                summary,
            )
            .between(
                Pair::from_fn(|side| self.part(side, annotations[side])),
                ["original annotation", "modified annotation"],
            )
            .between(self.elements, self.types.roles);
        }
        for side in Side::BOTH {
            for &annotation in &changed[side] {
                let text = format!("{} {}", printed(side, annotation), self.place[side]);
                let role = Pair::new("removed annotation", "added annotation")[side];
                out.add(
                    self.types.annotation[side],
                    text,
                    format!("@{} on {}", annotation.text(), self.short),
                )
                .at(side, self.part(side, annotation), role)
                .between(self.elements, self.types.roles);
            }
        }
    }

    fn part(&self, side: Side, node: Node<'a>) -> Element<'a> {
        part_of(self.elements[side], node)
    }
}

fn part_of<'a>(element: Element<'a>, node: Node<'a>) -> Element<'a> {
    element
        .member()
        .map_or(Element::InHeader(element.class(), node), |member| Element::InMember(member, node))
}

pub fn annotations_of(declaration: Node<'_>) -> Vec<Node<'_>> {
    declaration.children_in(Role::Annotation).collect()
}

/// The annotations of one side that the other does not have as they are.
fn changed_annotations<'a>(all: &Pair<Vec<Node<'a>>>, side: Side) -> Vec<Node<'a>> {
    let is_kept = |annotation: &Node<'_>| {
        all[side.other()].iter().any(|&other| {
            let [own, others] =
                [*annotation, other].map(|it| it.children().map(Node::content_hash));
            are_same_name(annotation.text(), other.text()) && own.eq(others)
        })
    };
    all[side].iter().copied().filter(|annotation| !is_kept(annotation)).collect()
}

/// An annotation's name without the part of the declaration that it is for, as in `get:Input`.
fn untargeted(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// Whether one name is the other, with or without a qualifier.
fn are_same_name(one: &str, other: &str) -> bool {
    let qualifies =
        |long: &str, short| long.strip_suffix(short).is_some_and(|it| it.ends_with('.'));
    one == other || qualifies(one, other) || qualifies(other, one)
}

/// The headers of two classes, unless they are known to be the same or there are none.
pub fn differing_headers<'a>(
    model: &Model<'a>,
    classes: Pair<Class<'a>>,
) -> Option<Pair<Node<'a>>> {
    let is_twin = model.matching.twin(Side::Before, classes.before.chunks().first()?).is_some();
    let is_module = classes.either(|class| class.flavor() == Flavor::Module);
    (!is_twin && !is_module).then(|| classes.map(Class::header).transpose()).flatten()
}

/// A declaration with one of its annotations.
type Annotated<'a> = (Element<'a>, Node<'a>);

/// Move Annotation: from a member to its class or the reverse, or between a field and its accessor.
pub fn report_moved_annotations<'a>(model: &Model<'a>, out: &mut Reports<'a>) {
    let members = model
        .links
        .iter()
        .map(|link| (link.members.map(Element::Member), link.members.map(|m| m.node)));
    let classes = model.matching.classes().iter().filter_map(|&classes| {
        Some((classes.map(Element::Class), differing_headers(model, classes)?))
    });
    let mut changes: FxHashMap<(Class<'a>, u64), Pair<Vec<Annotated<'a>>>> = FxHashMap::default();
    for (elements, nodes) in members.chain(classes) {
        let all = nodes.map(annotations_of);
        for side in Side::BOTH {
            for annotation in changed_annotations(&all, side) {
                changes.entry((elements.after.class(), annotation.content_hash())).or_default()
                    [side]
                    .push((elements[side], annotation));
            }
        }
    }
    for change in changes.values() {
        for (&(from, old), &(onto, new)) in
            change.before.iter().flat_map(|b| change.after.iter().map(move |a| (b, a)))
        {
            let members = Pair::new(from.member(), onto.member());
            if members.transpose().is_none_or(is_field_and_accessor) {
                let name = |element: Element<'a>| {
                    element
                        .member()
                        .map_or(element.class().qualified_name().to_owned(), describe::member)
                };
                let short = |element: Element<'a>| {
                    element.member().map_or(element.class().name().to_owned(), describe::short)
                };
                let (elements, file): (_, &SourceFile) = (Pair::new(from, onto), onto.file());
                let text = format!("{} from {}", describe::code(file, new), to(elements.map(name)));
                out.add(
                    MoveAnnotation,
                    text,
                    format!("@{}: {}", new.text(), arrow(elements.map(short))),
                )
                .between(
                    Pair::new(part_of(from, old), part_of(onto, new)),
                    ["original annotation", "moved annotation"],
                )
                .between(elements, ["original declaration", "declaration with moved annotation"]);
            }
        }
    }
}

fn is_field_and_accessor(members: Pair<Member<'_>>) -> bool {
    Side::BOTH
        .into_iter()
        .any(|side| super::fields::is_accessor(members[side], members[side.other()]))
}
