//! What the changed files alone tell about names of classes, and about inheritance.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use unfactor_ir::{
    Class, Flags, Flavor, Kind, Member, Node, Pair, Side, SourceFile, type_text, words,
};

use super::Model;

pub struct ClassIndex<'a> {
    all: Vec<Class<'a>>,
    by_name: FxHashMap<&'a str, Vec<Class<'a>>>,
    in_scope: RefCell<FxHashMap<Class<'a>, Rc<[Class<'a>]>>>,
    /// Remembered, since finding one goes through every method that has a parameter of its name.
    fields_in_scope: RefCell<FxHashMap<(Class<'a>, &'a str), Option<Member<'a>>>>,
}

impl<'a> ClassIndex<'a> {
    pub fn new(files: &[&'a SourceFile]) -> Self {
        let mut all: Vec<Class<'a>> = files.iter().flat_map(|file| file.all_classes()).collect();
        all.sort();
        let mut by_name: FxHashMap<&str, Vec<Class<'a>>> = FxHashMap::default();
        for &class in &all {
            by_name.entry(class.name()).or_default().push(class);
        }
        ClassIndex {
            all,
            by_name,
            in_scope: RefCell::default(),
            fields_in_scope: RefCell::default(),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Class<'a>> {
        self.all.iter().copied()
    }

    pub fn named(&self, name: &str) -> &[Class<'a>] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The class that a type written in `from` most likely means.
    fn resolve(&self, from: Class<'a>, written: &str) -> Option<Class<'a>> {
        let (base, simple) = (type_text::base(written), type_text::simple(written));
        if self.named(simple).is_empty() {
            return None;
        }
        let imported = from
            .file
            .imports
            .iter()
            .filter(|import| !import.wildcard && import.path.ends_with(simple))
            .find(|import| type_text::simple(&import.path) == simple);
        let closeness = |class: Class<'a>| {
            let name = class.qualified_name();
            if class == from || !name.ends_with(base) {
                return None;
            }
            let is_near = base != simple || class.package() == from.package();
            let rank = match imported {
                _ if class.file.path == from.file.path => 3,
                Some(import) if base == simple => (import.path == name).then_some(2)?,
                _ => u8::from(is_near),
            };
            let has_arity = class.arity() == type_text::arguments(written).len();
            Some((rank, has_arity, common_prefix(&class.file.path, &from.file.path)))
        };
        let candidates =
            self.named(simple).iter().filter_map(|&class| Some((closeness(class)?, class)));
        candidates.max_by_key(|&(closeness, _)| closeness).map(|(_, class)| class)
    }
}

fn common_prefix(one: &str, other: &str) -> usize {
    one.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count()
}

impl<'a> Model<'a> {
    /// The direct supertypes of a class, as far as they are in changed files.
    pub fn supertypes(&self, side: Side, class: Class<'a>) -> impl Iterator<Item = Class<'a>> {
        class
            .supertypes()
            .filter_map(move |written| self.classes[side].resolve(class, written.text()))
    }

    pub fn resolve_type(&self, side: Side, from: Class<'a>, written: &str) -> Option<Class<'a>> {
        let is_own = type_text::simple(written) == from.name();
        if is_own { Some(from) } else { self.classes[side].resolve(from, written) }
    }

    /// What the other version calls the class that a type of `side` stands for.
    pub fn other_class_name(&self, side: Side, from: Class<'a>, written: &str) -> Option<&'a str> {
        self.class_counterpart(side, self.resolve_type(side, from, written)?).map(Class::name)
    }

    /// A class and all that it inherits from, nearest first.
    pub fn lineage(&self, side: Side, class: Class<'a>) -> Vec<Class<'a>> {
        let mut lineage = vec![class];
        let mut next = 0;
        while let Some(&class) = lineage.get(next) {
            let new: Vec<_> =
                self.supertypes(side, class).filter(|s| !lineage.contains(s)).collect();
            lineage.extend(new);
            next += 1;
        }
        lineage
    }

    pub fn inherits(&self, side: Side, class: Class<'a>, ancestor: Class<'a>) -> bool {
        self.lineage(side, class)[1..].contains(&ancestor)
    }

    /// Whether a member overrides a method of its name.
    pub fn overrides(&self, side: Side, member: Member<'a>, method: Member<'a>) -> bool {
        member.kind() == Kind::Method
            && self.parameter_likeness(Pair::new(method, member)) == 1.0
            && self.inherits(side, member.class, method.class)
    }

    /// For a member that goes from one class to another: the side whose class is the supertype.
    pub fn supertype_side(&self, classes: Pair<Class<'a>>) -> Option<Side> {
        let written = [Side::After, Side::Before].into_iter().find(|&upper| {
            let (lower, ancestor) = (upper.other(), classes[upper]);
            let heir = self.class_counterpart(lower, classes[lower]);
            let in_upper_version = heir.is_some_and(|class| self.inherits(upper, class, ancestor));
            let (side, subclass) = heir.map_or((lower, classes[lower]), |class| (upper, class));
            let ancestor_there = self.class_counterpart(upper, ancestor);
            // A subclass that lives on apart from its superclass gave its members away.
            let has_left = upper == Side::After && heir.is_some();
            in_upper_version
                || self.extends_parts_of(side, subclass, ancestor)
                || !has_left
                    && ancestor_there
                        .is_some_and(|ancestor| self.inherits(lower, classes[lower], ancestor))
        });
        written.or_else(|| self.unseen_kin.get(&classes).copied())
    }

    /// As [`Model::supertype_side`], but nothing is pushed down to a class that left its superclass.
    pub fn lasting_supertype_side(&self, classes: Pair<Class<'a>>) -> Option<Side> {
        let is_still_heir = || {
            let source = self.class_counterpart(Side::Before, classes.before);
            source.is_some_and(|source| self.inherits(Side::After, classes.after, source))
                || classes.before.has(Flags::PARTIAL)
                || self.unseen_kin.contains_key(&classes)
        };
        self.supertype_side(classes).filter(|&upper| upper == Side::After || is_still_heir())
    }

    /// Whether some part of a class directly extends the class of which `part` is one part. Either
    /// may lack a counterpart, since only some parts are in changed files.
    fn extends_parts_of(&self, side: Side, class: Class<'a>, part: Class<'a>) -> bool {
        let is_own = |other: &&Class<'a>| other.is_named_as(class);
        let names_it = |written: Node<'a>| {
            type_text::simple(written.text()) == part.name()
                && type_text::arguments(written.text()).len() == part.arity()
        };
        let mut own_parts = self.classes[side].named(class.name()).iter().filter(is_own);
        part.has(Flags::PARTIAL) && own_parts.any(|own| own.supertypes().any(names_it))
    }

    /// The classes whose members code in `class` can name without a receiver, nearest first.
    pub fn classes_in_scope(&self, side: Side, class: Class<'a>) -> Rc<[Class<'a>]> {
        let mut known = self.classes[side].in_scope.borrow_mut();
        known.entry(class).or_insert_with(|| self.find_classes_in_scope(side, class)).clone()
    }

    fn find_classes_in_scope(&self, side: Side, class: Class<'a>) -> Rc<[Class<'a>]> {
        let companions =
            |class: Class<'a>| class.nested().filter(|nested| nested.flavor() == Flavor::Object);
        let outers = class.and_outers();
        let modules = class.file.all_classes().filter(|class| class.flavor() == Flavor::Module);
        outers
            .flat_map(|outer| {
                let lineage = self.lineage(side, outer);
                let inherited = lineage.clone().into_iter().skip(1).flat_map(Class::nested);
                let objects = companions(outer).chain(inherited.filter(|it| it.is_companion()));
                lineage.into_iter().chain(objects)
            })
            .chain(modules)
            .collect()
    }

    /// The field that a bare name in `user` refers to, if it is in a changed file.
    pub fn field_named(&self, side: Side, user: Member<'a>, name: &'a str) -> Option<Member<'a>> {
        let inner = user.node.ancestors().filter(|node| node.kind() == Kind::Class);
        let local = inner
            .flat_map(|class| class.children())
            .find(|node| node.kind().is_field() && node.text() == name);
        local.map(|node| user.at(node)).or_else(|| {
            let mut known = self.classes[side].fields_in_scope.borrow_mut();
            *known.entry((user.class, name)).or_insert_with(|| {
                let classes = self.classes_in_scope(side, user.class);
                let mut members = classes.iter().flat_map(|class| class.members_named(name));
                members.find(|member| member.kind().is_field())
            })
        })
    }

    /// Whether either of the classes between which a member moved knows of the other.
    pub fn are_acquainted(&self, classes: Pair<Class<'a>>) -> bool {
        let known_as = |class: Class<'a>| match class.outer() {
            Some(outer) if class.flavor() == Flavor::Object => outer.name(),
            _ => class.name(),
        };
        Side::BOTH.into_iter().any(|side| {
            let versions = [Some(classes[side]), self.class_counterpart(side, classes[side])];
            let other = classes[side.other()];
            versions.into_iter().flatten().any(|class| {
                class.file.path == other.file.path
                    || words::contains(&class.file.text, known_as(other))
            })
        })
    }

    /// Whether two types are the same, once renamed classes and languages are allowed for.
    pub fn are_same_type(&self, members: Pair<Member<'a>>, types: Pair<Option<&str>>) -> bool {
        let Some(types) = types.transpose() else { return types.same(|written| written) };
        if types.same(|written| written) {
            return true;
        }
        let neutral = |side: Side| {
            let profile = members[side].file().profile();
            let renamed = |word: &str| {
                let classes =
                    self.classes[side].named(word).iter().filter(|_| side == Side::Before);
                classes
                    .filter_map(|&class| self.class_counterpart(side, class))
                    .map(Class::name)
                    .next()
            };
            let text = types[side].trim_end_matches('?');
            type_text::map_words(text, |word| {
                let shared = profile.shared_types.iter().find(|(own, _)| *own == word);
                shared.map(|(_, shared)| *shared).or_else(|| renamed(word))
            })
        };
        neutral(Side::Before) == neutral(Side::After)
    }
}
