//! A field that one version writes and the other generates, maybe under another name.

use unfactor_ir::{Kind, Matching, Member, Pair, Side};
use unfactor_resolve::{Site, Target};

use crate::Versions;

/// The name under which the other version generates a field that it lacks.
pub(super) fn name_when_generated<'a>(
    matching: &Matching<'a>,
    side: Side,
    field: Member<'a>,
) -> Option<&'static str> {
    let generator = field.file().profile().library.generator.as_ref()?;
    let class =
        matching.class_counterpart(side, field.class).filter(|_| field.kind() == Kind::Field)?;
    (generator.field_like)(field, class)
        .filter(|_| matching.member_counterparts(side, field).is_empty())
}

/// The two names of each such field.
pub(crate) fn generated_field_names<'a>(matching: &Matching<'a>) -> Vec<Pair<&'a str>> {
    let mut names = Vec::new();
    for side in Side::BOTH {
        let files =
            matching.files(side).iter().filter(|it| it.profile().library.generator.is_some());
        for class in files.flat_map(|file| file.all_classes()) {
            let changed = class.chunks().iter().filter(|it| matching.twin(side, it).is_none());
            for field in changed.flat_map(|chunk| class.members_in(chunk)) {
                let generated = name_when_generated(matching, side, field);
                names.extend(generated.map(|it| Pair::oriented(side, field.name(), it)));
            }
        }
    }
    names
}

impl<'a> Versions<'a> {
    /// Whether one name is of such a field, and the other of the generated one.
    pub(super) fn same_generated_field(&self, names: Pair<Site<'a>>) -> bool {
        let is_so = |side: Side| {
            let (other, there) = (names[side.other()], &self.resolvers[side.other()]);
            let field = self.resolvers[side].resolve(names[side]).target.member()?;
            let name = name_when_generated(self.matching, side, field)?;
            // A class that is nearer may have such a field of its own.
            Some(
                other.text() == name
                    && there.resolve(other).target == Target::Unknown
                    && self.same_class(Pair::oriented(side, field.class, other.class())),
            )
        };
        names.both(|it| it.kind() == Kind::Name)
            && Side::BOTH.into_iter().any(|it| is_so(it) == Some(true))
    }
}
