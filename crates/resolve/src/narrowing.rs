//! Finds the tests that may give a value a narrower type than it is declared with.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Member, Node, Role};

use crate::{Resolver, Site, Type};

/// The values that are tested for a type or for null, by their hashes.
pub(crate) type Tested<'a> = FxHashMap<u64, Vec<Node<'a>>>;

impl<'a> Resolver<'a> {
    pub(crate) fn may_be_narrowed(&self, value: Site<'a>) -> bool {
        self.earlier_tests(value).next().is_some()
    }

    /// Whether a bare name may be a member of a narrower type, for which `this` was tested.
    pub(crate) fn may_narrow_this(&self, name: Site<'a>) -> bool {
        let root = name.node.tree().root();
        let is_this = |tested: &Vec<Node<'a>>| tested.iter().any(|it| it.kind() == Kind::This);
        name.library().narrows_tested
            && self.tested.get(root, || Rc::new(tested_in(root))).values().any(is_this)
    }

    /// The members that a name may mean in the types for which its receiver was tested.
    pub(crate) fn narrower_members(&self, name: Site<'a>, receiver: Site<'a>) -> Vec<Member<'a>> {
        let classes = self.narrower_types(receiver).filter_map(|it| it.class);
        let mut members: Vec<_> = classes.flat_map(|it| self.accessible(it, name)).collect();
        members.sort();
        members.dedup();
        // Which test holds here is not known.
        if members.iter().any(|it| it.class != members[0].class) { Vec::new() } else { members }
    }

    fn narrower_types(&self, value: Site<'a>) -> impl Iterator<Item = Type<'a>> {
        let written = self.earlier_tests(value).flat_map(tested_types);
        written.filter_map(move |it| self.type_of(value.at(it)))
    }

    /// The extensions that a call may mean, with what takes it if the receiver has a type that it
    /// was tested for. `None` if that adds nothing.
    pub(crate) fn with_narrower(
        &self,
        call: Site<'a>,
        receiver: Site<'a>,
        extensions: &[Member<'a>],
    ) -> Option<Vec<Member<'a>>> {
        extensions.first()?;
        let mut all = extensions.to_vec();
        for narrower in self.narrower_types(receiver) {
            all.extend(narrower.class.into_iter().flat_map(|class| self.accessible(class, call)));
            all.extend(self.extensions(call, Some(&narrower)));
        }
        all.sort();
        all.dedup();
        (all.len() > extensions.len()).then_some(all)
    }

    fn earlier_tests(&self, value: Site<'a>) -> impl Iterator<Item = Node<'a>> {
        let (root, node) = (value.node.tree().root(), value.node);
        let may_narrow = value.library().narrows_tested && is_stable(node);
        let tested = may_narrow.then(|| self.tested.get(root, || Rc::new(tested_in(root))));
        let alike =
            (0..).map_while(move |at| tested.as_ref()?.get(&node.content_hash())?.get(at).copied());
        let earlier = alike.take_while(move |it| it.id() < node.id());
        earlier.filter(move |it| it.binding() == node.binding()).filter_map(Node::parent)
    }
}

fn tested_in(root: Node<'_>) -> Tested<'_> {
    let mut tested = Tested::default();
    for value in root.subtree().filter(|it| is_stable(*it) && it.parent().is_some_and(is_test)) {
        tested.entry(value.content_hash()).or_default().push(value);
    }
    tested
}

fn is_stable(value: Node<'_>) -> bool {
    matches!(value.kind(), Kind::Name | Kind::Select | Kind::This)
}

fn is_test(code: Node<'_>) -> bool {
    match code.kind() {
        Kind::TypeTest | Kind::Cast => true,
        Kind::Switch => !tested_types(code).is_empty(),
        kind => kind == Kind::Binary && code.children().any(|it| it.kind() == Kind::Null),
    }
}

fn tested_types(test: Node<'_>) -> Vec<Node<'_>> {
    match test.kind() {
        Kind::Switch => {
            let labels = test.children_in(Role::Case).flat_map(|it| it.children_in(Role::Label));
            labels.flat_map(Node::subtree).filter(|it| it.kind() == Kind::Type).collect()
        }
        _ => test.children().filter(|it| it.kind() == Kind::Type).collect(),
    }
}
