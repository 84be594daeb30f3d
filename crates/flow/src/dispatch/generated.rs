//! Finds what overrides a generated accessor, and what one overrides.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Accessor, Class, Generator, Kind, Member, Node, Pair, Side};
use unfactor_resolve::Generated;

use crate::Versions;

/// What the searches of one version have found.
#[derive(Default)]
pub(crate) struct Overriding<'a> {
    descendants: RefCell<FxHashMap<Class<'a>, Rc<[Class<'a>]>>>,
    /// By its field and whether it sets that, whether an accessor is overridden.
    accessors: RefCell<FxHashMap<(Member<'a>, bool), bool>>,
}

impl<'a> Versions<'a> {
    /// Whether some subclass may write or get a method in place of an accessor.
    pub(crate) fn is_overridden(&self, side: Side, found: &Generated<'a>) -> bool {
        let (resolver, name) = (&self.resolvers[side], found.accessor.name.as_str());
        let (class, arity) = (found.field.class, usize::from(found.accessor.sets));
        let overrides = |holder: Member<'a>| {
            let is_it = |it: &Node<'a>| (it.kind(), it.text()) == (Kind::Method, name);
            let mut methods = holder.node.subtree().filter(is_it).map(|it| holder.at(it));
            methods.any(|it| it.accepts(arity) && resolver.is_declared_below(it, class))
        };
        let is_written = || {
            resolver.files_mentioning(name).is_none_or(|files| {
                let mut classes = files.into_iter().flat_map(|file| file.all_classes());
                classes.any(|it| it.members_mentioning(name).any(overrides))
            })
        };
        let search = || is_written() || self.is_generated_below(side, class, name, arity);
        let mut known = self.overriding[side].accessors.borrow_mut();
        *known.entry((found.field, found.accessor.sets)).or_insert_with(search)
    }

    /// Whether a generated accessor of a subclass overrides `base`, if that is called `name`.
    pub(crate) fn has_generated_override(&self, side: Side, base: Member<'a>, name: &str) -> bool {
        base.kind() == Kind::Method
            && self.resolvers[side].is_virtual(base)
            && self.is_generated_below(side, base.class, name, base.parameters().count())
    }

    fn is_generated_below(&self, side: Side, top: Class<'a>, name: &str, arity: usize) -> bool {
        let resolver = &self.resolvers[side];
        let is_in_use = |generator: &Generator| resolver.may_mention(generator.package);
        if arity > 1 || !top.file.profile().library.generator.as_ref().is_some_and(is_in_use) {
            return false;
        }
        self.descendants(side, top)
            .iter()
            .any(|&it| resolver.generated_in(it, name, arity).is_some())
    }

    /// The named classes below one, however far.
    fn descendants(&self, side: Side, top: Class<'a>) -> Rc<[Class<'a>]> {
        let search = || {
            let (mut found, mut done) = (vec![top], 0);
            let mut seen = FxHashSet::from_iter([top]);
            while let Some(&class) = found.get(done) {
                found
                    .extend(self.with_heirs(side, class).into_iter().filter(|it| seen.insert(*it)));
                done += 1;
            }
            found[1..].into()
        };
        self.overriding[side].descendants.borrow_mut().entry(top).or_insert_with(search).clone()
    }

    /// Whether a field's new name or class may part its accessors from a method that they override or
    /// that overrides them, or join them to one.
    pub(crate) fn changes_generated_override(&self, fields: Pair<Member<'a>>) -> bool {
        let accessors = fields.map(Member::generated_accessors);
        let is_renamed = fields.accessor_names().iter().any(|it| it.before != it.after);
        let is_moved = !self.same_class(fields.map(|field| field.class));
        let is_related = |side: Side, accessor: &Accessor| {
            let (resolver, field) = (&self.resolvers[side], fields[side]);
            let (name, arity) = (accessor.name.as_str(), usize::from(accessor.sets));
            let has_code = |it: &Member<'a>| it.body().is_some() && it.accepts(arity);
            let has_one = |&class: &Class<'a>| {
                self.extends_foreign_class(side, class) && is_renamed
                    || class != field.class
                        && (resolver.declared(class, name).iter().any(has_code)
                            || resolver.generated_in(class, name, arity).is_some())
            };
            resolver.lineage(field.class).iter().any(has_one)
                || self.is_overridden(side, &Generated { field, accessor: accessor.clone() })
        };
        (is_renamed || is_moved)
            && Side::BOTH
                .into_iter()
                .any(|side| accessors[side].iter().any(|it| is_related(side, it)))
    }
}
