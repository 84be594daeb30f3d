//! Finds what in a change bears on one comparison, without reading through all of it.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_detect::{Refactoring, RefactoringType};
use unfactor_flow::Comparison;
use unfactor_ir::{Class, Kind, Matching, Member, Node, Pair, Side};

use crate::judge::Case;

/// Constructors are called by other names than their own, too.
const ANY_CONSTRUCTOR: &str = "";

/// Refactorings are given by their indices.
#[derive(Default)]
pub(super) struct Directory<'a> {
    /// By the root of a tree, the members in it where a refactoring has a place.
    places: Pair<FxHashMap<Node<'a>, Vec<(Member<'a>, usize)>>>,
    /// By the name of its main member, the first refactoring, and the first that reorders parameters.
    about: Pair<FxHashMap<&'a str, usize>>,
    reordering: Pair<FxHashMap<&'a str, usize>>,
    /// The members whose parameters changed, by the name that calls of the after version use.
    reshaped: FxHashMap<&'a str, Vec<Pair<Member<'a>>>>,
    /// The methods that old classes gained, by their class and the hash of their first statement.
    new_methods: FxHashMap<(Class<'a>, u64), Member<'a>>,
}

impl<'a> Directory<'a> {
    pub fn new(case: &Case<'_, 'a>) -> Self {
        let mut directory = Directory::default();
        for (index, refactoring) in case.refactorings.iter().enumerate() {
            Side::BOTH.into_iter().for_each(|side| directory.add(index, refactoring, side));
        }
        for members in case.versions.matching.members().iter().map(|link| link.members) {
            if !members.same(|member| member.parameters().map(Node::text).collect::<Vec<_>>()) {
                let alias = (members.after.kind() == Kind::Constructor).then_some(ANY_CONSTRUCTOR);
                for name in alias.into_iter().chain([members.after.name()]) {
                    directory.reshaped.entry(name).or_default().push(members);
                }
            }
        }
        directory.add_new_methods(case.versions.matching);
        directory
    }

    fn add_new_methods(&mut self, matching: &Matching<'a>) {
        for class in matching.classes().iter().map(|classes| classes.after) {
            let changed =
                class.chunks().iter().filter(|it| matching.twin(Side::After, it).is_none());
            for method in changed.flat_map(|chunk| class.members_in(chunk)) {
                if let Some(first) = method.body().and_then(|body| body.children().next())
                    && method.kind() == Kind::Method
                    && matching.member_counterparts(Side::After, method).is_empty()
                {
                    self.new_methods.entry((class, first.content_hash())).or_insert(method);
                }
            }
        }
    }

    /// A method that a class gained, and that starts with a copy of `statement`.
    pub fn new_method_starting(&self, class: Class<'a>, statement: Node<'_>) -> Option<Member<'a>> {
        self.new_methods.get(&(class, statement.content_hash())).copied()
    }

    fn add(&mut self, index: usize, refactoring: &Refactoring<'a>, side: Side) {
        let locations = &refactoring.locations[side];
        for member in locations.iter().filter_map(|at| at.element.member()) {
            self.places[side].entry(member.node.tree().root()).or_default().push((member, index));
        }
        if let Some(main) = locations.first().and_then(|at| at.element.member()) {
            self.about[side].entry(main.name()).or_insert(index);
            if refactoring.kind == RefactoringType::ReorderParameter {
                self.reordering[side].entry(main.name()).or_insert(index);
            }
        }
    }

    /// In order, those that have a place in the compared code.
    pub fn within(&self, comparison: &Comparison<'a>) -> Vec<usize> {
        let mut found = Vec::new();
        for side in Side::BOTH {
            for own in comparison.inlined[side].iter().chain([&comparison.members[side]]) {
                let near = self.places[side].get(&own.node.tree().root()).into_iter().flatten();
                found.extend(near.filter(|(at, _)| own.node.contains(at.node)).map(|&(_, i)| i));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The members with changed parameters that some of `code` may call.
    pub fn reshaped(&self, code: impl Iterator<Item = Node<'a>>) -> Vec<Pair<Member<'a>>> {
        let names = code.filter_map(|node| match (node.kind(), node.text()) {
            (Kind::New | Kind::EnumConstant, _) => Some(ANY_CONSTRUCTOR),
            _ if node.is_delegation() => Some(ANY_CONSTRUCTOR),
            (Kind::Call, name) => Some(name),
            _ => None,
        });
        let mut seen = FxHashSet::default();
        let known =
            names.filter(|name| seen.insert(*name)).filter_map(|name| self.reshaped.get(name));
        known.flatten().copied().collect()
    }

    /// The first that is about a name in the differences, or reorders what the code calls.
    pub fn named_by(&self, comparison: &Comparison<'a>) -> Option<usize> {
        let named = |side: Side| {
            let sites =
                comparison.differences.iter().flat_map(|d| [d.sites[side], d.witness[side]]);
            let used = sites.flatten().filter_map(|site| self.about[side].get(site.text()));
            let code = comparison.members[side].node.subtree();
            used.chain(code.filter_map(|call| self.reordering[side].get(call.text())))
                .min()
                .copied()
        };
        Side::BOTH.into_iter().filter_map(named).min()
    }
}
