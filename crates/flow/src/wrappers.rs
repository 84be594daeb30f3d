//! Finds the code that a framework runs around a method because of the class that it is in.

use unfactor_ir::{Class, Flags, Kind, Member, Node, Pair, Role, Side, lists};
use unfactor_resolve::Site;

use crate::Versions;
use crate::marks::{annotation_name, framework_marks, is_test};

impl<'a> Versions<'a> {
    /// An annotation of its class, or a fixture, that covers a moved method in one version only.
    pub(crate) fn changed_wrapper(&self, methods: Pair<Member<'a>>) -> Option<Site<'a>> {
        Side::BOTH
            .into_iter()
            .filter(|_| methods.both(is_exposed_method))
            .find_map(|side| self.lone_wrapper(side, methods))
    }

    /// One that covers the method of `side`, and not the other, which is in another class.
    pub(crate) fn lone_wrapper(&self, side: Side, methods: Pair<Member<'a>>) -> Option<Site<'a>> {
        if self.same_class(methods.map(|it| it.class)) || !is_exposed_method(methods[side]) {
            return None;
        }
        let wrappers = Pair::from_fn(|side| self.wrappers(side, methods));
        let is_kept = |own: &Site<'a>| {
            let mut others = wrappers[side.other()].iter();
            others.any(|other| self.same_wrapper(Pair::oriented(side, *own, *other)))
        };
        wrappers[side].iter().copied().find(|own| own.member != methods[side] && !is_kept(own))
    }

    /// Whether an annotation of its class covers a method when `caller` calls it.
    pub(crate) fn is_wrapped_for(
        &self,
        side: Side,
        method: Member<'a>,
        caller: Member<'a>,
    ) -> bool {
        method.class != caller.class
            && is_exposed_method(method)
            && !self.wrappers(side, Pair::new(method, method)).is_empty()
    }

    /// A test runner may heed any annotation of a test's class, and of the classes around it.
    fn wrappers(&self, side: Side, methods: Pair<Member<'a>>) -> Vec<Site<'a>> {
        let (method, resolver) = (methods[side], &self.resolvers[side]);
        let is_test = is_test(Site::of(method)) && !method.is_fixture();
        // A test that was pulled up or pushed down runs for the subclass in both versions.
        let heir = self.matching.class_counterpart(side.other(), methods[side.other()].class);
        let heir = heir.filter(|heir| resolver.is_subclass(*heir, method.class));
        let homes: Vec<_> = match is_test {
            true => heir.unwrap_or(method.class).and_outers().collect(),
            false => vec![method.class],
        };
        let classes: Vec<_> =
            homes.into_iter().flat_map(|it| resolver.lineage(it).to_vec()).collect();
        let marked = classes.iter().copied().filter_map(Site::header_of).chain([Site::of(method)]);
        let wraps = |it: &Site<'a>| {
            is_test || lists(it.library().wrapping_annotations, annotation_name(*it))
        };
        let fixtures = classes.iter().copied().filter(|_| is_test).flat_map(fixtures_of);
        marked.flat_map(framework_marks).filter(wraps).chain(fixtures.map(Site::of)).collect()
    }

    fn same_wrapper(&self, wrappers: Pair<Site<'a>>) -> bool {
        let code = |fixture: Site<'a>| {
            let marks = fixture.node.children_in(Role::Annotation);
            marks.chain(fixture.member.body()).map(Node::content_hash).collect::<Vec<_>>()
        };
        match wrappers.both(|it| it.kind() == Kind::Method) {
            true => wrappers.same(code) || self.are_linked(wrappers.map(|it| it.member)),
            false => wrappers.same(|it| it.node.content_hash()),
        }
    }
}

fn fixtures_of(class: Class<'_>) -> impl Iterator<Item = Member<'_>> {
    let marks = class.file.profile().testing.fixtures.iter();
    marks.flat_map(move |mark| class.members_mentioning(mark)).filter(|it| it.is_fixture())
}

/// Whether other classes can call it on an object.
pub(crate) fn is_exposed_method(member: Member<'_>) -> bool {
    member.kind() == Kind::Method && !member.has(Flags::STATIC) && !member.node.is_private()
}
