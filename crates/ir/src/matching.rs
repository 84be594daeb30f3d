//! The links between two versions. They are a good guess and no more: rules name refactorings
//! after them, while proofs take them as hints only.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Chunk, Class, Member, Node, Pair, Side, SourceFile, Variable};

/// Why two members were linked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// The same name and parameter types, or for fields the same name.
    Signature,
    /// Their bodies or initialisers match.
    Body,
    /// Code that used the one now uses the other.
    References,
    /// What they override, or what overrides them, changed in the same way.
    Override,
    /// They stand in the same place and are alike in shape.
    Position,
}

#[derive(Debug, Clone)]
pub struct MemberLink<'a> {
    pub members: Pair<Member<'a>>,
    pub evidence: Evidence,
    /// It went to another class, rather than along with its own.
    pub moved: bool,
    /// The linked statements. Empty if the two bodies are the same.
    pub statements: Vec<Pair<Node<'a>>>,
}

/// A method that only one version has, whose code the other version has in a caller.
#[derive(Debug, Clone)]
pub struct Extraction<'a> {
    /// The version that has `method`: after for an extraction, before for an inlining.
    pub side: Side,
    pub method: Member<'a>,
    /// The member that it was extracted from, or inlined into.
    pub host: Pair<Member<'a>>,
    /// Its calls, in the host or, if the extraction is nested, in another extracted method.
    pub calls: Vec<(Member<'a>, Node<'a>)>,
    /// Statements of the host on the other side, each with its counterpart in `method`.
    pub statements: Vec<Pair<Node<'a>>>,
}

impl<'a> Extraction<'a> {
    /// The member that holds the code in each version: the method, and the host that lacks it.
    pub fn ends(&self) -> Pair<Member<'a>> {
        Pair::oriented(self.side, self.method, self.host[self.side.other()])
    }
}

#[derive(Debug, Default)]
pub struct Matching<'a> {
    files: Pair<Vec<&'a SourceFile>>,
    changed_paths: Pair<FxHashSet<&'a str>>,
    classes: Vec<Pair<Class<'a>>>,
    class_index: Pair<FxHashMap<Class<'a>, Class<'a>>>,
    twins: Pair<FxHashMap<usize, (Class<'a>, &'a Chunk)>>,
    members: Vec<MemberLink<'a>>,
    member_index: Pair<FxHashMap<Member<'a>, Vec<usize>>>,
    variables: Vec<Pair<Variable<'a>>>,
    variable_index: Pair<FxHashMap<Node<'a>, Vec<usize>>>,
    extractions: Vec<Extraction<'a>>,
}

fn address(chunk: &Chunk) -> usize {
    std::ptr::from_ref(chunk) as usize
}

impl<'a> Matching<'a> {
    /// A matching with no links yet, between the changed files of two versions.
    pub fn new(files: Pair<Vec<&'a SourceFile>>) -> Self {
        let changed_paths = files.as_ref().map(|files| files.iter().map(|f| &*f.path).collect());
        Matching { files, changed_paths, ..Matching::default() }
    }

    /// The changed files. Whatever lies in another file is its own counterpart.
    pub fn files(&self, side: Side) -> &[&'a SourceFile] {
        &self.files[side]
    }

    pub fn is_changed(&self, side: Side, file: &SourceFile) -> bool {
        self.changed_paths[side].contains(file.path.as_str())
    }

    pub fn classes(&self) -> &[Pair<Class<'a>>] {
        &self.classes
    }

    /// The linked members, except those of twin chunks. A member may be in several links.
    pub fn members(&self) -> &[MemberLink<'a>] {
        &self.members
    }

    /// The linked locals and parameters, and fields that became one or came from one.
    pub fn variables(&self) -> &[Pair<Variable<'a>>] {
        &self.variables
    }

    pub fn extractions(&self) -> &[Extraction<'a>] {
        &self.extractions
    }

    /// What a class of `side` is in the other version.
    pub fn class_counterpart(&self, side: Side, class: Class<'a>) -> Option<Class<'a>> {
        let linked = self.class_index[side].get(&class).copied();
        linked.or_else(|| (!self.is_changed(side, class.file)).then_some(class))
    }

    /// The chunk with the same text in the linked class. Neither may have been parsed.
    pub fn twin(&self, side: Side, chunk: &Chunk) -> Option<(Class<'a>, &'a Chunk)> {
        self.twins[side].get(&address(chunk)).copied()
    }

    /// The links that a member of `side` is in. A member of a twin chunk is in none.
    pub fn links_of(
        &self,
        side: Side,
        member: Member<'a>,
    ) -> impl Iterator<Item = &MemberLink<'a>> {
        self.member_index[side].get(&member).into_iter().flatten().map(|&at| &self.members[at])
    }

    /// What a member of `side` is in the other version: several members if it was pushed down, or
    /// is what several were pulled up to.
    pub fn member_counterparts(&self, side: Side, member: Member<'a>) -> Vec<Member<'a>> {
        let linked: Vec<_> = self.links_of(side, member).map(|l| l.members[side.other()]).collect();
        if !linked.is_empty() {
            return linked;
        }
        self.unchanged_counterpart(side, member, member.node).into_iter().collect()
    }

    /// What a local or parameter of `side` is in the other version.
    pub fn variable_counterparts(&self, side: Side, variable: Variable<'a>) -> Vec<Variable<'a>> {
        if let Some(links) = self.variable_index[side].get(&variable.node) {
            return links.iter().map(|&at| self.variables[at][side.other()]).collect();
        }
        let same = self.unchanged_counterpart(side, variable.member, variable.node);
        same.map(|m| Variable { member: m.around(m.node), node: m.node }).into_iter().collect()
    }

    /// `node` in the other version, if all of some member around it is the same there.
    fn unchanged_counterpart(
        &self,
        side: Side,
        of: Member<'a>,
        node: Node<'a>,
    ) -> Option<Member<'a>> {
        if !self.is_changed(side, of.file()) {
            return Some(of.at(node));
        }
        if let Some((class, chunk)) = self.twin(side, of.chunk) {
            // Equal text can lower differently, as in a class that became an interface.
            let same = class.tree(chunk).node(node.id()).filter(|n| n.text() == node.text());
            let named =
                || class.members_in(chunk).map(|m| m.node).find(|n| n.text() == node.text());
            return same.or_else(named).map(|node| Member { class, chunk, node });
        }
        node.ancestors().find_map(|outer| {
            self.links_of(side, of.at(outer)).find_map(|link| {
                let other = link.members[side.other()];
                outer.translate(node, other.node).map(|node| other.at(node))
            })
        })
    }

    pub fn link_classes(&mut self, classes: Pair<Class<'a>>) {
        for side in Side::BOTH {
            self.class_index[side].entry(classes[side]).or_insert(classes[side.other()]);
        }
        self.classes.push(classes);
    }

    pub fn link_twins(&mut self, classes: Pair<Class<'a>>, chunks: Pair<&'a Chunk>) {
        for side in Side::BOTH {
            let other = side.other();
            self.twins[side].insert(address(chunks[side]), (classes[other], chunks[other]));
        }
    }

    pub fn link_members(&mut self, link: MemberLink<'a>) {
        for side in Side::BOTH {
            self.member_index[side].entry(link.members[side]).or_default().push(self.members.len());
        }
        self.members.push(link);
    }

    pub fn link_variables(&mut self, variables: Pair<Variable<'a>>) {
        for side in Side::BOTH {
            let links = self.variable_index[side].entry(variables[side].node).or_default();
            links.push(self.variables.len());
        }
        self.variables.push(variables);
    }

    pub fn add_extraction(&mut self, extraction: Extraction<'a>) {
        self.extractions.push(extraction);
    }
}
