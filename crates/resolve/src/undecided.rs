//! Says whether a static type could decide what the resolver has left open in a member.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use unfactor_ir::{Class, Kind, Member, Role, type_text};

use crate::{Resolver, Site, Target, Type};

#[derive(Default)]
pub(crate) struct Undecided<'a> {
    /// The types that the overloads take between which a call may choose.
    inputs: FxHashSet<&'a str>,
    /// The names that are asked of a receiver of unknown type.
    selected: FxHashSet<&'a str>,
}

impl<'a> Resolver<'a> {
    /// Whether a member may run other code if a value has the type `own` than if it has `general`.
    /// Inference hands a type on further than the resolver follows it.
    pub fn may_tell_apart(&self, member: Member<'a>, own: &Type<'a>, general: &Type<'a>) -> bool {
        let undecided = self.undecided.get(member.node, || Rc::new(self.undecided_in(member)));
        let lineage = |it: &Type<'a>| it.class.map(|it| self.lineage(it)).unwrap_or_default();
        let (all, above) = (lineage(own), lineage(general));
        let hides = |class: Class<'a>, name: &str| {
            let is_new = |it: Member<'a>| self.overridden(it).is_empty();
            above.iter().any(|it| !self.declared(*it, name).is_empty())
                && self.declared(class, name).iter().copied().any(is_new)
        };
        undecided.inputs.contains(own.name.as_str())
            || all.iter().filter(|it| !above.contains(it)).any(|&class| {
                undecided.inputs.contains(class.name())
                    || undecided.selected.iter().any(|name| hides(class, name))
            })
    }

    fn undecided_in(&self, member: Member<'a>) -> Undecided<'a> {
        let mut undecided = Undecided::default();
        let refers = |it: &Site<'a>| {
            matches!(it.kind(), Kind::Select | Kind::Call | Kind::New | Kind::MethodReference)
        };
        for site in Site::of(member).subtree().filter(refers) {
            let is_untyped =
                site.child(Role::Receiver).is_some_and(|it| self.type_of(it).is_none());
            let rivals = match self.resolve(site).target {
                Target::Overloads(all) => all,
                _ if is_untyped => {
                    undecided.selected.insert(site.text());
                    self.extensions(site, None)
                }
                _ => continue,
            };
            if rivals.len() > 1 {
                let inputs = rivals.into_iter().flat_map(Member::input_types).flatten();
                undecided.inputs.extend(inputs.map(type_text::simple));
            }
        }
        undecided
    }
}
