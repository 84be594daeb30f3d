//! The other names by which renamed members are used: a Kotlin property has a getter and a setter in
//! Java, and so has a field for which they are generated.

use rustc_hash::FxHashMap;
use unfactor_ir::{Matching, Member, Pair, Role, Side, hash_text};
use unfactor_resolve::Site;

use crate::Versions;

/// By the hashes of an old and a new name, the members that may be meant by them.
pub(crate) type ForeignRenames<'a> = FxHashMap<Pair<u64>, Vec<Pair<Member<'a>>>>;

pub(crate) fn foreign_renames<'a>(matching: &Matching<'a>) -> ForeignRenames<'a> {
    let mut languages = matching.files(Side::After).iter().map(|file| file.profile().name);
    let is_mixed = languages.next().is_some_and(|first| languages.any(|other| other != first));
    let linked = matching.members().iter().map(|link| link.members);
    let mut renames = ForeignRenames::default();
    for members in linked.filter(|members| !members.same(Member::name)) {
        let names = members.map(|it| match is_mixed {
            true => (it.file().profile().library.foreign_names)(it).uses,
            false => Vec::new(),
        });
        let foreign = names.before.into_iter().zip(names.after);
        for names in foreign.map(|(old, new)| Pair::new(old, new)).chain(members.accessor_names()) {
            renames.entry(names.map(|name| hash_text(&name))).or_default().push(members);
        }
    }
    renames
}

impl<'a> Versions<'a> {
    /// Whether two unresolved names are such names of one renamed member.
    pub(crate) fn same_foreign_use(&self, sites: Pair<Site<'a>>) -> bool {
        let mut renamed =
            self.foreign_renames.get(&sites.map(|it| hash_text(it.text()))).into_iter().flatten();
        renamed.any(|members| {
            Side::BOTH.into_iter().all(|side| self.may_reach(side, sites[side], members[side]))
        })
    }

    /// Whether an unchanged use of a member is now one of the accessor or property that its class has
    /// in another language. Such a class is shown as an edit, which says enough of its uses.
    pub(crate) fn reaches_converted(&self, uses: Pair<Site<'a>>) -> bool {
        let is_so = |side: Side| {
            let (there, name) = (side.other(), uses[side.other()].text());
            let meant = self.resolvers[side].resolve(uses[side]).target.member()?;
            let class = self.matching.class_counterpart(side, meant.class)?;
            let library =
                Some(class.file.profile()).filter(|it| !it.is(meant.file().profile()))?.library;
            let is_it = |other: Member<'a>| {
                (library.foreign_names)(other).uses.iter().any(|it| it == name)
                    && self.may_reach(there, uses[there], other)
            };
            let lineage = self.resolvers[there].lineage(class);
            let is_unresolved =
                self.resolvers[there].resolve(uses[there]).target.members().is_empty();
            Some(is_unresolved && lineage.iter().flat_map(|it| it.members()).any(is_it))
        };
        uses.same(|it| (it.kind(), it.text()))
            && Side::BOTH.into_iter().any(|it| is_so(it) == Some(true))
    }

    fn may_reach(&self, side: Side, site: Site<'a>, member: Member<'a>) -> bool {
        let (resolver, profile) = (&self.resolvers[side], member.file().profile());
        let receiver = site.child(Role::Receiver);
        if site.file().profile().name == profile.name && member.generated_accessors().is_empty() {
            return false;
        } else if let Some(holder) = (profile.library.foreign_names)(member).holder {
            return receiver.is_some_and(|receiver| receiver.text() == holder);
        }
        let is_heir = |class| resolver.is_subclass(class, member.class);
        match receiver {
            Some(receiver) => {
                resolver.type_of(receiver).is_none_or(|it| it.class.is_some_and(is_heir))
            }
            None => site.class().and_outers().any(is_heir),
        }
    }
}
