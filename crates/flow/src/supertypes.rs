//! Compares what two versions of a class inherit from.

use unfactor_ir::{Class, Node, Pair, Side, type_text};
use unfactor_resolve::Site;

use crate::{Cause, Difference, Versions};

const MOST_NEW_LEVELS: usize = 8;

/// A supertype that both versions have, as a class inherits it.
struct Inherited<'a> {
    /// The direct supertype that leads to it.
    via: Site<'a>,
    /// Its names and signs, each with the header that has it, since an argument is handed up.
    words: Vec<(Site<'a>, &'a str)>,
}

impl<'a> Versions<'a> {
    /// Classes that only one version has may come between a class and its supertypes.
    pub(crate) fn same_supertypes(&self, classes: Pair<Class<'a>>) -> Vec<Difference<'a>> {
        let kept = Pair::from_fn(|side| self.lasting_supertypes(side, classes[side], 0));
        let lone = Pair::from_fn(|side| {
            let is_lone = |own: &&Inherited<'a>| {
                let mut pairs = kept[side.other()].iter().map(|it| Pair::oriented(side, *own, it));
                !pairs.any(|it| self.same_inherited(it))
            };
            kept[side].iter().filter(is_lone).map(|it| it.via).collect::<Vec<_>>()
        });
        let namesake =
            |of: Site<'a>, side: Side| lone[side].iter().copied().find(|it| it.text() == of.text());
        let lost = lone.before.iter().map(|&it| Pair::new(Some(it), namesake(it, Side::After)));
        let gained = lone.after.iter().filter(|it| namesake(**it, Side::Before).is_none());
        let sites = lost.chain(gained.map(|&it| Pair::new(None, Some(it))));
        sites.map(|sites| Difference::new(Cause::Declaration, sites, false)).collect()
    }

    fn same_inherited(&self, types: Pair<&Inherited<'a>>) -> bool {
        let mut words = types.before.words.iter().zip(&types.after.words);
        types.same(|it| it.words.len())
            && words
                .all(|(old, new)| self.same_type(Pair::new(old.0, new.0), Pair::new(old.1, new.1)))
    }

    fn lasting_supertypes(&self, side: Side, class: Class<'a>, depth: usize) -> Vec<Inherited<'a>> {
        let Some(header) = Site::header_of(class) else { return Vec::new() };
        let expand = |node: Node<'a>| {
            let via = header.at(node);
            let parent = self.resolvers[side].written_type(header, node.text());
            let passing = parent.and_then(|known| known.class).filter(|&parent| {
                depth < MOST_NEW_LEVELS && self.matching.class_counterpart(side, parent).is_none()
            });
            let Some(passing) = passing else {
                return vec![Inherited { via, words: words(via, node.text()) }];
            };
            let far = self.lasting_supertypes(side, passing, depth + 1);
            far.into_iter().map(|it| it.through(passing, via)).collect()
        };
        class.supertypes().flat_map(expand).collect()
    }
}

impl<'a> Inherited<'a> {
    /// This supertype of `parent`, with the arguments that `via` gives for the parent's parameters.
    fn through(self, parent: Class<'a>, via: Site<'a>) -> Self {
        let parameters = parent.type_parameters().map(Node::text);
        let given: Vec<_> = parameters.zip(type_text::arguments(via.text())).collect();
        let spell = |(site, word): (Site<'a>, &'a str)| match given.iter().find(|it| it.0 == word) {
            Some((_, argument)) => words(via, argument),
            None => vec![(site, word)],
        };
        Inherited { via, words: self.words.into_iter().flat_map(spell).collect() }
    }
}

fn words<'a>(site: Site<'a>, written: &'a str) -> Vec<(Site<'a>, &'a str)> {
    let is_sign = |it: char| !type_text::is_in_name(it);
    let pieces = written
        .split_inclusive(is_sign)
        .flat_map(|piece| <[_; 2]>::from(piece.split_at(piece.trim_end_matches(is_sign).len())));
    pieces.filter(|it| !it.is_empty()).map(|it| (site, it)).collect()
}
