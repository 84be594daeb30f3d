//! Compares the members that a tool writes, with each other and with written ones.

mod accessors;
mod constructors;
mod fields;

use unfactor_ir::{Class, Kind, Member, Pair, Role, Side};
use unfactor_resolve::Site;

pub(crate) use self::fields::generated_field_names;
use crate::declarations::is_inert;
use crate::{Cause, Difference, Versions};

impl<'a> Versions<'a> {
    /// Whether two uses reach the same, if either is of a generated member and the source says.
    pub(crate) fn same_generated_target(&self, sites: Pair<Site<'a>>) -> Option<bool> {
        sites.after.library().generator.as_ref()?;
        self.same_accessor(sites)
            .or_else(|| self.same_constructor(sites))
            .or_else(|| self.same_generated_field(sites).then_some(true))
    }

    /// Whether a member of one version is just what the other version generates.
    pub fn is_left_to_generator(&self, side: Side, member: Member<'a>) -> bool {
        member.file().profile().library.generator.is_some()
            && match member.kind() {
                Kind::Method => self.is_generated_accessor(side, member),
                Kind::Constructor => self.is_generated_constructor(side, member),
                _ => fields::name_when_generated(self.matching, side, member).is_some(),
            }
    }

    /// What is lost, if generated code that only moves values takes the calls of a member with other code.
    pub(crate) fn lost_to_generator(&self, old: Member<'a>) -> Option<Difference<'a>> {
        old.file().profile().library.generator.as_ref()?;
        let heir = self.lesser_accessor(old).or_else(|| self.lesser_constructor(old))?;
        Some(Difference::new(Cause::Generated, Pair::new(Site::of(old), heir).map(Some), true))
    }

    /// The other version of a member's class, if that lacks the member.
    fn class_without(&self, side: Side, member: Member<'a>) -> Option<Class<'a>> {
        let is_lone = member.inner_class().is_none() && self.counterpart(side, member).is_none();
        self.matching.class_counterpart(side, member.class).filter(|_| is_lone)
    }
}

/// Whether a declaration says nothing that a generated one would not.
fn is_bare(member: Member<'_>) -> bool {
    Site::of(member).subtree().all(|part| match part.node.role() {
        Role::Annotation | Role::Modifier => is_inert(part),
        role => !matches!(role, Role::Throws | Role::TypeParameter | Role::Other),
    })
}
