//! Finds what the names in labels and patterns mean, where the tested value decides that.

use unfactor_ir::{Flags, Kind, Role};

use crate::{Resolver, Site, Target, Type};

impl<'a> Resolver<'a> {
    pub(crate) fn in_pattern(&self, name: Site<'a>) -> Option<Target<'a>> {
        if !name.node.has(Flags::OF_SUBJECT) {
            return self.case_label(name);
        }
        let part = name.ancestors().find(|it| it.kind() == Kind::Opaque)?;
        let class = part.parent().and_then(|whole| self.tested_by(whole)?.class);
        let mut members = class.into_iter().flat_map(|class| self.accessible(class, name));
        Some(members.find(|it| it.kind().is_field()).map_or(Target::Unknown, Target::Member))
    }

    /// The type of the value whose members a pattern names.
    fn tested_by(&self, pattern: Site<'a>) -> Option<Type<'a>> {
        let written = pattern.children().find(|it| it.kind() == Kind::Type);
        let subject = || match pattern.parent().filter(|_| pattern.node.role() == Role::Label) {
            Some(case) if case.kind() == Kind::Case => case.parent()?.child(Role::Value),
            Some(test) => test.child(Role::Operand),
            None => pattern.children().next().filter(|it| it.kind() != Kind::Opaque),
        };
        self.type_of(written.or_else(subject)?)
    }

    /// An enum constant in a `case` needs no qualifier.
    fn case_label(&self, name: Site<'a>) -> Option<Target<'a>> {
        let case = name.parent().filter(|it| it.kind() == Kind::Case);
        let switch = case.filter(|_| name.node.role() == Role::Label)?.parent()?;
        let subject = self.type_of(switch.child(Role::Value)?)?;
        match subject.class {
            Some(class) => self.declared(class, name.text()).first().copied().map(Target::Member),
            None => (name.node.has(Flags::CONSTANT) && !subject.is_immutable())
                .then_some(Target::Unknown),
        }
    }
}
