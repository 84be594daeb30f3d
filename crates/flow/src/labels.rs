//! Gives one label to the names that renames connect, so that their uses can be paired. Whether two
//! uses then mean the same is for `references` to say.

use rustc_hash::FxHashMap;
use unfactor_ir::{Class, Flags, Matching, Node, Pair, Role, hash_text};

/// The hash of each name leads to that of its label.
pub(crate) struct Labels(FxHashMap<u64, u64>);

impl Labels {
    /// `renames` has the hashes of the names of members and classes.
    pub(crate) fn new(matching: &Matching<'_>, renames: impl Iterator<Item = Pair<u64>>) -> Self {
        // The initialisers of a class name the parameters of its header as they do its members.
        let in_headers =
            matching.variables().iter().filter(|it| it.before.member.has(Flags::PRIMARY));
        let in_headers = in_headers.map(|variables| variables.map(|it| it.node.text()));
        let methods = matching.members().iter().map(|link| link.members.map(|it| it.node));
        let classes = matching.classes().iter().filter_map(|it| it.map(Class::header).transpose());
        let of_types = methods.chain(classes).flat_map(renamed_type_parameters);
        let mut labels = Labels(FxHashMap::default());
        for names in renames.chain(in_headers.chain(of_types).map(|names| names.map(hash_text))) {
            let roots = names.map(|name| labels.root(name));
            if roots.before != roots.after {
                labels.0.insert(roots.after, roots.before);
            }
        }
        labels
    }

    pub(crate) fn of(&self, name: &str) -> u64 {
        self.root(hash_text(name))
    }

    fn root(&self, mut name: u64) -> u64 {
        while let Some(&next) = self.0.get(&name) {
            name = next;
        }
        name
    }
}

/// Those that keep their place, and neither take nor leave the name of another.
fn renamed_type_parameters(owners: Pair<Node<'_>>) -> Vec<Pair<&str>> {
    let names =
        owners.map(|it| it.children_in(Role::TypeParameter).map(Node::text).collect::<Vec<_>>());
    let by_place = names.before.iter().zip(&names.after).map(|(&old, &new)| Pair::new(old, new));
    let is_renamed = |it: &Pair<&str>| {
        names.as_ref().same(Vec::len)
            && !names.after.contains(&it.before)
            && !names.before.contains(&it.after)
    };
    by_place.filter(is_renamed).collect()
}
