//! Finds what a name means after a receiver or a qualifier.

use unfactor_ir::{Class, Extensions, Flags, Flavor, Kind, Member, Node, Role, lists};

use crate::{Resolver, Site, Target, Through, import_of, same_signature};

impl<'a> Resolver<'a> {
    pub(crate) fn qualified(&self, site: Site<'a>, receiver: Site<'a>) -> Target<'a> {
        if let Some(target) = self.through_package(site, receiver).or_else(|| self.rooted(site)) {
            return target;
        }
        let known = self.type_of(receiver);
        let class = known.as_ref().and_then(|known| known.class);
        if let (Kind::This, Through::Receiver(inner)) =
            (receiver.kind(), self.resolve(receiver).through)
        {
            let is_it = |node: &Node<'a>| {
                node.text() == site.text()
                    && (node.kind() == Kind::Method) == (site.kind() != Kind::Select)
            };
            if let Some(own) = inner.children_in(Role::Member).find(is_it).map(Target::Variable) {
                // A method that cannot take the call may leave it to an extension.
                let otherwise =
                    if site.kind() == Kind::Call { Target::Unknown } else { own.clone() };
                return self.inner_overload(site, &own).map_or(otherwise, |found| found.target);
            }
        }
        if site.kind() == Kind::MethodReference && site.text() == "new" {
            return self.construction(site, known);
        }
        let mut candidates = class.map_or(Vec::new(), |class| match self.names_class(receiver) {
            true => self.accessible_by_name(class, site),
            false => self.accessible(class, site),
        });
        let suits_receiver = |it: &Member<'a>| it.has(Flags::STATIC) == self.names_class(receiver);
        if site.library().overloads_by_receiver
            && site.kind() == Kind::Call
            && candidates.iter().any(suits_receiver)
        {
            candidates.retain(suits_receiver);
        }
        if self.adds_namesake(site, receiver, &candidates) {
            return Target::Unknown;
        }
        if let Some(target) = self.choose(site, &candidates) {
            // A member that is out of reach or cannot take the call leaves it to an extension.
            let needs_class = |it: Member<'a>| {
                it.has(Flags::STATIC) && it.kind() == Kind::Method && !self.names_class(receiver)
            };
            let is_hidden = target
                .member()
                .is_some_and(|it| !self.is_visible_on(it, class, site) || needs_class(it));
            let yields = site.library().extensions != Extensions::None
                && (is_hidden || self.is_misfit(site, &target));
            if yields && self.has_local_extension(site) {
                return Target::Unknown;
            }
            let extension = yields.then(|| self.extension_for(site, known.as_ref())).flatten();
            return extension.filter(|it| !self.is_misfit(site, it)).unwrap_or(target);
        }
        if self.has_local_extension(site) {
            return Target::Unknown;
        }
        let has_namesake = !candidates.is_empty();
        let extensions = self.extensions(site, known.as_ref());
        if let Some(all) = self.with_narrower(site, receiver, &extensions) {
            return Target::Overloads(all);
        }
        let starts_with_value = || {
            let mut qualifiers =
                std::iter::successors(Some(receiver), |it| it.child(Role::Receiver));
            qualifiers.any(|qualifier| self.variable(qualifier).is_some())
        };
        let dotted = dotted_name(site.node).filter(|_| !starts_with_value());
        let found = self.choose_extension(site, known.as_ref(), extensions).or_else(|| {
            match (self.resolve(receiver).target, dotted) {
                (Target::Class(outer), _)
                    if let Some(nested) = self.nested(site.class(), outer, site.text()) =>
                {
                    Some(self.class_target(site, self.behind_aliases(nested)?))
                }
                (Target::Class(object), _) if is_its_instance(site, object) => {
                    Some(Target::Class(object))
                }
                // A package may be named after a class in it.
                (Target::Class(_), Some(dotted)) if site.library().packages_nest => {
                    self.class_at(site, &dotted).map(Target::Class)
                }
                (Target::Foreign(_), Some(dotted)) if !site.library().files_name_classes => {
                    let keyword = (site.library().keyword_for)(&dotted);
                    let own =
                        || self.class_at(site, &dotted).filter(|_| site.library().packages_nest);
                    keyword
                        .map(|it| Target::Foreign(it.into()))
                        .or_else(|| own().map(Target::Class))
                }
                (Target::Unknown | Target::Missing | Target::Foreign(_), Some(dotted))
                    if is_package_path(&dotted, site) =>
                {
                    self.as_class(site, &dotted)
                }
                _ => None,
            }
        });
        let library = site.library();
        let is_closed = class
            .is_some_and(|class| !self.is_open(class) && self.generated_on(class, site).is_none())
            && !lists(library.universal_methods, site.text())
            && (library.extensions == Extensions::None
                || has_namesake && import_of(site.file(), site.text()).is_none());
        let found = found.or_else(|| self.choose(site, &self.narrower_members(site, receiver)));
        found.unwrap_or(if is_closed { Target::Missing } else { Target::Unknown })
    }

    /// Whether a receiver has the type of an anonymous class which declares the selected name, other
    /// than to override one of the `inherited` members.
    fn adds_namesake(&self, site: Site<'a>, receiver: Site<'a>, inherited: &[Member<'a>]) -> bool {
        let Some(class) = self.anonymous_class_of(receiver) else { return false };
        let overrides = |own: Site<'a>| match own.kind() {
            Kind::Method => inherited.iter().any(|&it| same_signature(own.member.at(own.node), it)),
            _ => own.node.has(Flags::OVERRIDES),
        };
        class.children_in(Role::Member).any(|it| it.text() == site.text() && !overrides(it))
    }

    /// The class that an expression creates, itself or as the value of variables with no written type.
    pub fn anonymous_class_of(&self, value: Site<'a>) -> Option<Site<'a>> {
        /// Variables that are each other's values do not compile.
        const MOST_VARIABLES: usize = 4;
        let initial_value = |name: &Site<'a>| {
            let variable = match self.resolve(*name).target {
                _ if !matches!(name.kind(), Kind::Name | Kind::Select) => return None,
                Target::Variable(local) => name.at(local),
                Target::Member(field) if field.node.is_private() => Site::of(field),
                _ => return None,
            };
            variable.child(Role::Value).filter(|_| variable.explicit_type().is_none())
        };
        let mut values = std::iter::successors(Some(value), initial_value).take(MOST_VARIABLES);
        values.find(|it| it.kind() == Kind::New)?.child(Role::Class)
    }

    /// The class that a selection names by its whole path, from the outermost package on.
    fn rooted(&self, site: Site<'a>) -> Option<Target<'a>> {
        let qualifier = site.library().root_qualifier?;
        let chain = std::iter::successors(Some(site.node), |it| it.child(Role::Receiver));
        let root = chain.clone().find(|it| it.kind() != Kind::Select)?;
        let first = root.text().strip_prefix(qualifier).filter(|_| root.kind() == Kind::Type)?;
        let mut path: Vec<_> =
            chain.take_while(|it| *it != root).map(Node::text).chain([first]).collect();
        path.reverse();
        self.class(&path.join("."), site.file()).map(Target::Class)
    }
}

/// Whether a selection is the field through which other languages reach an object.
fn is_its_instance(site: Site<'_>, object: Class<'_>) -> bool {
    (site.kind(), object.flavor()) == (Kind::Select, Flavor::Object)
        && site.text() == object.file.profile().library.instance_field
}

/// `a.b.c`, if the node is no more than that.
fn dotted_name(node: Node<'_>) -> Option<String> {
    match node.child(Role::Receiver) {
        None => {
            (node.kind() == Kind::Name && node.binding().is_none()).then(|| node.text().to_owned())
        }
        Some(receiver)
            if matches!(receiver.kind(), Kind::Name | Kind::Select)
                && node.text().starts_with(char::is_alphabetic) =>
        {
            Some(format!("{}.{}", dotted_name(receiver)?, node.text()))
        }
        Some(_) => None,
    }
}

/// Whether `a.b.C` can be a class with its package, rather than a field of a field.
fn is_package_path(dotted: &str, site: Site<'_>) -> bool {
    site.library().packages_nest
        || dotted.matches('.').count() > 1
        || dotted.starts_with(char::is_uppercase)
}
