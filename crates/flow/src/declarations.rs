//! Compares what declarations say beside their bodies.

use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side, Span, lists, type_text, words};
use unfactor_resolve::{Site, is_type_variable};

use crate::getters::is_method_and_getter;
use crate::marks::changes_published_name;
use crate::positions::reorders_type_parameters;
use crate::{Cause, Difference, Versions};

impl<'a> Versions<'a> {
    /// Whether two subtrees are the same, word for word and name for name.
    pub(crate) fn same_code(&self, sites: Pair<Site<'a>>) -> bool {
        let mut pending = vec![sites];
        while let Some(sites) = pending.pop() {
            if self.is_literal_and_its_constant(sites) || self.is_requalified(sites) {
                continue;
            }
            if !sites.same(|site| (site.kind(), site.children().count())) || !self.same_word(sites)
            {
                return false;
            }
            let parts = sites.before.children().zip(sites.after.children());
            pending.extend(parts.map(|(old, new)| Pair::new(old, new)));
        }
        true
    }

    fn same_word(&self, sites: Pair<Site<'a>>) -> bool {
        match sites.before.kind() {
            Kind::Type | Kind::Annotation if !sites.before.text().contains(':') => {
                self.same_type(sites, sites.map(Site::text))
            }
            Kind::Annotation if let Some(parts) = sites.map(target_and_class).transpose() => {
                parts.same(|it| it.0) && self.same_type(sites, parts.map(|it| it.1))
            }
            Kind::Name if sites.both(|name| is_type_variable(name, name.text())) => {
                sites.same(|name| self.name_label(name.text()))
            }
            Kind::Name | Kind::Select => {
                match sites.same(Site::text) || self.was_renamed(sites.map(Site::text)) {
                    true => self.same_target(sites) != Some(false),
                    false => self.same_header_parameter(sites),
                }
            }
            Kind::NamedArgument if !sites.same(Site::text) => self.same_target(sites) == Some(true),
            _ => sites.same(Site::text),
        }
    }

    /// Whether one version names the class of a constant, and the other imports the constant.
    fn is_requalified(&self, sites: Pair<Site<'a>>) -> bool {
        let has = |kind: Kind| sites.either(|it| it.kind() == kind);
        has(Kind::Name)
            && has(Kind::Select)
            && sites.same(Site::text)
            && self.same_target(sites) == Some(true)
            && Side::BOTH
                .into_iter()
                .all(|side| sites[side].children().all(|it| self.resolvers[side].names_class(it)))
    }

    fn same_header_parameter(&self, names: Pair<Site<'a>>) -> bool {
        let found = self.targets(names).filter(|it| it.both(|it| it.kind() == Kind::Parameter));
        found.is_some_and(|parameters| self.same_member(parameters))
    }

    /// Whether an annotation has a literal in one version, and in the other a constant that holds it.
    fn is_literal_and_its_constant(&self, sites: Pair<Site<'a>>) -> bool {
        let Some(side) = Side::BOTH.into_iter().find(|&it| !sites[it].kind().is_literal()) else {
            return false;
        };
        let (name, literal) = (sites[side], sites[side.other()]);
        let holds_it = |constant: Member<'a>| {
            let types = Pair::from_fn(|it| self.resolvers[it].type_of(sites[it]).map(|it| it.name));
            constant.constant_value().map(Node::content_hash) == Some(literal.node.content_hash())
                && types.before == types.after
        };
        literal.kind().is_literal() && self.constant_in_annotation(side, name).is_some_and(holds_it)
    }

    fn constant_in_annotation(&self, side: Side, name: Site<'a>) -> Option<Member<'a>> {
        let is_so = matches!(name.kind(), Kind::Name | Kind::Select)
            && name.ancestors().any(|outer| outer.kind() == Kind::Annotation);
        let field = is_so.then(|| self.resolvers[side].resolve(name).target.member())?;
        field.filter(|it| it.constant_value().is_some())
    }

    /// Adds to `inlined` the constants of one version only that a declaration's annotations were
    /// shown to use for a literal.
    pub(crate) fn add_constants_of_annotations(
        &self,
        declarations: Pair<Site<'a>>,
        verified: &mut Pair<Vec<Node<'a>>>,
        inlined: &mut Pair<Vec<Member<'a>>>,
    ) {
        for side in Side::BOTH {
            let owners =
                declarations[side].children_in(Role::Parameter).chain([declarations[side]]);
            let annotations = owners.flat_map(|owner| owner.children_in(Role::Annotation));
            let names = annotations.flat_map(Site::subtree);
            let constants =
                names.filter_map(|it| Some((it, self.constant_in_annotation(side, it)?)));
            for (name, constant) in constants {
                if self.counterpart(side, constant).is_none()
                    && !inlined[side].contains(&constant)
                    && verified[side].contains(&name.node)
                {
                    inlined[side].push(constant);
                    verified[side]
                        .extend(constant.constant_value().into_iter().chain([constant.node]));
                }
            }
        }
    }

    /// Pairs equal parts, which are then verified, and reports the others.
    pub(crate) fn same_parts(
        &self,
        mut parts: Pair<Vec<Site<'a>>>,
        verified: &mut Pair<Vec<Node<'a>>>,
    ) -> Vec<Difference<'a>> {
        let mut differences = Vec::new();
        let mut kept: Vec<Pair<Site<'a>>> = Vec::new();
        parts.before.retain(|&old| {
            let found = parts.after.iter().position(|&new| self.same_code(Pair::new(old, new)));
            let Some(pair) = found.map(|at| Pair::new(old, parts.after.remove(at))) else {
                return true;
            };
            match kept.iter().rfind(|&&earlier| are_swapped_repeats(earlier, pair)) {
                Some(earlier) => differences.push(
                    Difference::new(Cause::Declaration, pair.map(Some), false)
                        .witnessed(earlier.map(Some)),
                ),
                None => {
                    verified.before.extend(pair.before.node.subtree());
                    verified.after.extend(pair.after.node.subtree());
                    kept.push(pair);
                }
            }
            false
        });
        // Of equal text, so that a name in them has changed its meaning.
        parts.before.retain(|&old| {
            let is_like = |new: &Site<'a>| new.node.content_hash() == old.node.content_hash();
            let found = parts.after.iter().position(is_like).filter(|_| !is_inert(old));
            let sites = found.map(|at| Pair::new(Some(old), Some(parts.after.remove(at))));
            differences.extend(sites.map(|it| Difference::new(Cause::Declaration, it, false)));
            found.is_none()
        });
        for (side, part) in Side::BOTH
            .into_iter()
            .flat_map(|side| parts[side].iter().map(move |part| (side, *part)))
        {
            match is_inert(part) {
                true if side == Side::Before || part.node.size() == 1 => {
                    verified[side].extend(part.node.subtree())
                }
                true => {}
                false => differences.push(Difference::new(
                    Cause::Declaration,
                    Pair::oriented(side, Some(part), None),
                    false,
                )),
            }
        }
        differences
    }

    /// Compares the annotations, modifiers and types of two members, variables or class headers.
    pub(crate) fn same_declaration(
        &self,
        sites: Pair<Site<'a>>,
        verified: &mut Pair<Vec<Node<'a>>>,
    ) -> Vec<Difference<'a>> {
        let parts = sites.map(|site| plain_parts(site).collect());
        let mut differences = self.same_parts(parts, verified);
        differences.extend(self.same_declared_type(sites));
        differences.extend(self.same_bounds(sites));
        let matters = Flags::DELEGATED | Flags::BY_REFERENCE;
        if !sites.same(|site| (site.kind(), site.node.flags() & matters))
            || reorders_type_parameters(sites)
        {
            differences.push(Difference::new(Cause::Declaration, sites.map(Some), false));
        }
        if changes_published_name(sites) {
            differences.push(Difference::new(Cause::Discovery, sites.map(Some), false));
        }
        differences
    }

    /// A type parameter may come, go or be renamed. But its bounds choose overloads, its
    /// modifiers decide what a cast checks, and its name may hide another type's.
    fn same_bounds(&self, declarations: Pair<Site<'a>>) -> Vec<Difference<'a>> {
        let lists = declarations.map(|it| it.children_in(Role::TypeParameter).collect::<Vec<_>>());
        let successor = |(at, &old): (usize, &Site<'a>)| {
            let namesake = lists.after.iter().find(|new| new.text() == old.text());
            let in_place = lists.after.get(at).filter(|_| lists.as_ref().same(Vec::len));
            Some(Pair::new(old, *namesake.or(in_place)?))
        };
        let is_changed = |parameters: &Pair<Site<'a>>| {
            let parts = parameters.map(Site::children);
            !parameters.same(|it| it.node.size())
                || parts.before.zip(parts.after).any(|(a, b)| !self.same_code(Pair::new(a, b)))
                || hides_a_type(*parameters)
        };
        let changed = lists.before.iter().enumerate().filter_map(successor).filter(is_changed);
        changed.map(|it| Difference::new(Cause::Declaration, it.map(Some), false)).collect()
    }

    pub(crate) fn same_declared_type(&self, sites: Pair<Site<'a>>) -> Option<Difference<'a>> {
        let written = sites.map(Site::explicit_type);
        let is_same = match written.transpose() {
            Some(types) => {
                // Giving a raw type its arguments leaves the same code, where they are erased.
                let was_raw = sites.before.library().erases_type_arguments
                    && !types.before.text().contains('<')
                    && types.after.text().ends_with('>');
                self.same_type(
                    sites,
                    types.map(|written| {
                        if was_raw { type_text::base(written.text()) } else { written.text() }
                    }),
                ) && self.same_type_annotations(types)
            }
            None if written.both(|written| written.is_none()) => true,
            None if Side::BOTH.into_iter().any(|it| self.acts_on_part(it, sites[it])) => false,
            None => {
                let known = Pair::from_fn(|side| {
                    self.resolvers[side]
                        .type_of(sites[side])
                        .map(|known| self.name_label(&known.name))
                });
                let is_void = written.either(|written| {
                    written.is_some_and(|w| w.text() == w.file().profile().void_type)
                });
                known.transpose().map_or(is_void || sites.before.kind() == Kind::Local, |known| {
                    known.before == known.after
                })
            }
        };
        (!is_same).then(|| {
            Difference::new(
                Cause::Type,
                Pair::from_fn(|side| written[side].or(Some(sites[side]))),
                false,
            )
        })
    }

    /// Whether a local takes one part of a value, which its type tests in a pattern or widens in a tuple.
    fn acts_on_part(&self, side: Side, local: Site<'a>) -> bool {
        match local.parent().filter(|_| local.kind() == Kind::Local).map(Site::kind) {
            Some(Kind::Opaque) => local.explicit_type().is_some(),
            Some(Kind::List) => {
                let known = local.explicit_type().and_then(|it| self.resolvers[side].type_of(it));
                known.is_some_and(|it| it.rank().is_some())
            }
            _ => false,
        }
    }

    /// Whether two written types have the same annotations on the same parts.
    fn same_type_annotations(&self, types: Pair<Site<'a>>) -> bool {
        let place = |written: Site<'a>, annotation: Site<'a>| {
            let before = Span { start: written.span().start, end: annotation.span().start };
            let is_inside = before.start < before.end;
            let text = if is_inside { written.file().source(before) } else { "" };
            text.matches(['<', ',', '[', '(']).count()
        };
        let is_same = |(old, new): (Site<'a>, Site<'a>)| {
            self.same_code(Pair::new(old, new))
                && place(types.before, old) == place(types.after, new)
        };
        types.same(|written| written.node.size())
            && types.before.children().zip(types.after.children()).all(is_same)
    }

    pub(crate) fn same_signature(
        &self,
        members: Pair<Member<'a>>,
        verified: &mut Pair<Vec<Node<'a>>>,
    ) -> Vec<Difference<'a>> {
        if is_method_and_getter(members) {
            return self.same_as_property(members, verified);
        }
        let mut differences = self.same_declaration(members.map(Site::of), verified);
        differences.extend(self.same_standing(members));
        differences.extend(self.stale_placeholders(members));
        differences.extend(self.broken_bindings(members));
        differences.extend(self.swapped_defaults(members));
        differences.extend(self.parted_initializer(members));
        differences.extend(self.overtaken(members));
        differences.extend(self.open_to_receiver(members));
        for slots in self.slots(members) {
            let parameters = Pair::from_fn(|side| {
                slots[side].flatten().map(|node| Site::new(members[side], node))
            });
            if let Some(both) = parameters.transpose() {
                differences.extend(self.same_declaration(both, verified));
            } else if slots.either(|slot| slot.is_none()) {
                // An input that one version lacks shows in the body if it is used, unless there is none.
                let is_unseen =
                    members.either(|member| member.body().is_none() || member.has(Flags::PRIMARY));
                let annotated = parameters.either(|p| {
                    p.is_some_and(|p| p.children_in(Role::Annotation).any(|a| !is_inert(a)))
                });
                if parameters.either(|parameter| parameter.is_some()) && (is_unseen || annotated) {
                    differences.push(Difference::new(Cause::Declaration, parameters, false));
                }
            }
        }
        let extended = members.map(|member| Site::of(member).child(Role::Receiver));
        if let Some(types) =
            extended.transpose().filter(|types| !self.same_type(*types, types.map(Site::text)))
        {
            differences.push(Difference::new(Cause::Type, types.map(Some), false));
        }
        let is_abstract =
            members.map(|member| member.kind() == Kind::Method && member.body().is_none());
        if is_abstract.before != is_abstract.after && !self.is_filled_in(members) {
            differences.push(Difference::new(
                Cause::Declaration,
                members.map(|m| Some(Site::of(m))),
                true,
            ));
        }
        differences
    }

    /// Whether one version is abstract, and the other's body was pulled up or pushed down, so that it
    /// is compared with the bodies that it came from or went to.
    pub(crate) fn is_filled_in(&self, members: Pair<Member<'a>>) -> bool {
        Side::BOTH.iter().any(|&side| {
            let others = self.matching.member_counterparts(side.other(), members[side.other()]);
            members[side].has(Flags::ABSTRACT)
                && members[side.other()].body().is_some()
                && others.iter().any(|other| other.body().is_some())
        })
    }
}

/// Whether an annotation, modifier or type parameter changes nothing that runs.
pub(crate) fn is_inert(part: Site<'_>) -> bool {
    let library = part.library();
    match part.kind() {
        Kind::Annotation => lists(library.inert_annotations, part.text()),
        Kind::Modifier => part.text().split(' ').all(|word| lists(library.inert_modifiers, word)),
        Kind::TypeParameter => true,
        _ => false,
    }
}

/// Whether two annotations of one class changed places. Reflection gives those in their order.
fn are_swapped_repeats<'a>(first: Pair<Site<'a>>, second: Pair<Site<'a>>) -> bool {
    second.after.kind() == Kind::Annotation
        && first.after.text() == second.after.text()
        && first.after.span().start > second.after.span().start
        && !is_inert(second.after)
}

/// The two halves of an annotation that says which part of a declaration it is for.
fn target_and_class<'a>(annotation: Site<'a>) -> Option<(&'a str, &'a str)> {
    annotation.text().split_once(':').filter(|it| !it.1.contains(['[', '(']))
}

/// The parts of a declaration that are compared as they are written.
pub(crate) fn plain_parts(declaration: Site<'_>) -> impl Iterator<Item = Site<'_>> {
    let roles = [Role::Annotation, Role::Modifier, Role::Other, Role::TypeParameter];
    let parts = declaration.node.children().filter(move |part| roles.contains(&part.role()));
    parts.map(move |part| declaration.at(part))
}

/// Whether one version of a type parameter has a name by which the other's declaration means
/// something from further out.
fn hides_a_type(parameters: Pair<Site<'_>>) -> bool {
    let is_hidden = |side: Side| {
        let name = parameters[side.other()].text();
        let is_use = |it: Site<'_>| {
            matches!(it.kind(), Kind::Type | Kind::Name) && words::contains(it.text(), name)
        };
        parameters[side].parent().is_some_and(|owner| {
            owner.children_in(Role::TypeParameter).all(|it| it.text() != name)
                && owner.subtree().any(is_use)
        })
    };
    Side::BOTH.into_iter().any(is_hidden)
}
