//! Finds fields that are read before their initialisers have run, and initialisers that swapped.

use rustc_hash::FxHashSet;
use unfactor_ir::{Class, Flags, Kind, Member, Node, Pair, Role, Side, Traits};
use unfactor_resolve::Site;

use crate::{Cause, Difference, Versions, written_operand};

/// Calls from an initialiser are followed this deep.
const MAX_CALL_DEPTH: usize = 4;

impl<'a> Versions<'a> {
    /// The reads of `field`, of the after version, that come too early and did not before.
    pub(crate) fn early_reads(&self, field: Member<'a>) -> Option<Difference<'a>> {
        let read = self.early_read(Side::After, field)?;
        let olds = self.matching.member_counterparts(Side::After, field);
        let was_early = olds.into_iter().any(|old| self.early_read(Side::Before, old).is_some());
        let witness = Pair::new(None, Some(Site::of(field)));
        (!was_early).then(|| {
            Difference::new(Cause::Initialization, Pair::new(None, Some(read)), true)
                .witnessed(witness)
        })
    }

    fn early_read(&self, side: Side, field: Member<'a>) -> Option<Site<'a>> {
        if field.node.child(Role::Value).is_none() || self.is_constant(side, field, 0) {
            return None;
        }
        let is_static = field.has(Flags::STATIC);
        let is_earlier = |member: &Member<'a>| {
            member.node.span().start < field.node.span().start
                && member.has(Flags::STATIC) == is_static
        };
        let mut earlier: Vec<_> =
            initializers(field.class).into_iter().filter(is_earlier).collect();
        if !is_static && !field.file().profile().library.initializes_before_parent {
            for parent in self.resolvers[side].lineage(field.class).iter().skip(1) {
                earlier.extend(
                    initializers(*parent).into_iter().filter(|member| !member.has(Flags::STATIC)),
                );
                earlier.extend(self.resolvers[side].constructors(*parent));
            }
        }
        let mut seen = FxHashSet::default();
        earlier.into_iter().find_map(|member| self.read_of(side, field, member, &mut seen, 0))
    }

    fn read_of(
        &self,
        side: Side,
        field: Member<'a>,
        from: Member<'a>,
        seen: &mut FxHashSet<Member<'a>>,
        depth: usize,
    ) -> Option<Site<'a>> {
        if depth > MAX_CALL_DEPTH || !seen.insert(from) {
            return None;
        }
        let resolver = &self.resolvers[side];
        let is_lazy = |call: Node<'a>| {
            let calls = resolver.library_call(Site::new(from, call));
            calls.is_some_and(|calls| calls.traits.contains(Traits::LAZY))
        };
        let is_later = |node: Node<'a>| {
            node.role() == Role::Accessor
                || node.kind() == Kind::Class
                || node.kind() == Kind::Lambda
                    && node.parent().is_none_or(|call| call.kind() != Kind::Call || is_lazy(call))
        };
        let code = from.node.subtree_without(is_later).map(|node| Site::new(from, node));
        code.filter(|site| {
            matches!(site.kind(), Kind::Name | Kind::Select | Kind::Call | Kind::New)
        })
        .find_map(|site| {
            let target = resolver.resolve(site).target.member()?;
            let is_own = field.has(Flags::STATIC)
                || site.kind() != Kind::New
                    && site.child(Role::Receiver).is_none_or(|r| r.kind() == Kind::This);
            let runs = resolver
                .members(field.class, target.name())
                .into_iter()
                .find(|own| resolver.overridden(*own).contains(&target))
                .unwrap_or(target);
            let is_written = site.node.parent().and_then(written_operand) == Some(site.node);
            match runs.node.child(Role::Accessor) {
                _ if !is_own => None,
                _ if runs == field => (!is_written).then_some(site),
                Some(getter) => self.read_of(side, field, runs.at(getter), seen, depth + 1),
                None if runs.kind().is_function() => {
                    self.read_of(side, field, runs, seen, depth + 1)
                }
                None => None,
            }
        })
    }

    /// Whether the compiler puts a field's value in place of its uses.
    fn is_constant(&self, side: Side, field: Member<'a>, depth: usize) -> bool {
        let resolver = &self.resolvers[side];
        let is_simple = |site: Site<'a>| match site.kind() {
            Kind::Name | Kind::Select => {
                resolver.resolve(site).target.member().is_none_or(|other| {
                    depth < MAX_CALL_DEPTH && self.is_constant(side, other, depth + 1)
                })
            }
            kind => {
                kind.is_literal()
                    || matches!(
                        kind,
                        Kind::Binary | Kind::Unary | Kind::Cast | Kind::Type | Kind::Conditional
                    )
            }
        };
        field.node.has_modifier(field.file().profile().library.constant_modifier)
            || field.file().profile().library.infers_constants
                && field.has(Flags::READ_ONLY)
                && resolver
                    .type_of(Site::of(field))
                    .is_some_and(|known| known.is_immutable() && !known.nullable)
                && Site::of(field)
                    .child(Role::Value)
                    .is_some_and(|value| value.subtree().all(is_simple))
    }

    /// The enum constants, and the initialisers with conflicting effects, that changed places.
    pub(crate) fn swapped_initializers(&self, classes: Pair<Class<'a>>) -> Vec<Difference<'a>> {
        let kept = |old: Member<'a>| {
            Some(Pair::new(
                old,
                self.counterpart(Side::Before, old).filter(|new| new.class == classes.after)?,
            ))
        };
        let pairs: Vec<_> = initializers(classes.before).into_iter().filter_map(kept).collect();
        let mut differences = Vec::new();
        for (at, later) in pairs.iter().enumerate() {
            let effects =
                |pair: &Pair<Member<'a>>| self.effects_in(Side::After, Site::of(pair.after));
            let swapped = pairs[..at]
                .iter()
                .filter(|earlier| earlier.after.node.span().start > later.after.node.span().start);
            let mut swapped = swapped.filter(|earlier| {
                earlier.after.has(Flags::STATIC) == later.after.has(Flags::STATIC)
            });
            let is_constant = later.after.kind() == Kind::EnumConstant;
            if let Some(earlier) =
                swapped.find(|earlier| is_constant || effects(earlier).conflicts(&effects(later)))
            {
                let order =
                    Difference::new(Cause::Order, later.map(|m| Some(Site::of(m))), is_constant);
                differences.push(order.witnessed(earlier.map(|m| Some(Site::of(m)))));
            }
            differences.extend(self.early_reads(later.after));
        }
        differences
    }
}

/// The members that run when a class or its instance is made, in order.
fn initializers(class: Class<'_>) -> Vec<Member<'_>> {
    let may_be_one = |chunk: &&unfactor_ir::Chunk| {
        let head =
            class.file.source(unfactor_ir::Span { start: chunk.span.start, end: chunk.head_end });
        let rest =
            class.file.source(unfactor_ir::Span { start: chunk.head_end, end: chunk.span.end });
        class.flavor() == unfactor_ir::Flavor::Enum
            || !(rest.starts_with('(') || rest.starts_with('{') && head.trim_end().ends_with(')'))
    };
    let runs = |member: &Member<'_>| {
        matches!(member.kind(), Kind::Initializer | Kind::EnumConstant)
            || member.node.child(Role::Value).is_some()
    };
    class
        .chunks()
        .iter()
        .filter(may_be_one)
        .flat_map(|chunk| class.members_in(chunk))
        .filter(runs)
        .collect()
}
