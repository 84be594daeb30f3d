//! Evidence from use: the places where linked code has one name in place of another.

use rustc_hash::FxHashMap;
use unfactor_ir::{Class, Kind, Member, Node, Pair, Role, Side, only, type_text, words};

use super::loose::may_be_method_group;
use crate::body::{BodyMatch, Relation, variable_of};
use crate::similarity::ratio;

/// A place where one name took the place of another.
#[derive(Debug, Clone, Copy)]
pub struct Site<'a> {
    pub members: Pair<Member<'a>>,
    pub nodes: Pair<Node<'a>>,
}

#[derive(Default)]
pub struct References<'a> {
    members: FxHashMap<Pair<&'a str>, Vec<Site<'a>>>,
    /// The places where a name stayed, but is reached through another receiver.
    redirected: FxHashMap<&'a str, Vec<Site<'a>>>,
    /// For each name, the one that stands in its place most often.
    usual: Pair<FxHashMap<&'a str, Pair<&'a str>>>,
    /// How many sites each name has in all.
    totals: Pair<FxHashMap<&'a str, usize>>,
    types: FxHashMap<Pair<&'a str>, usize>,
    /// The names of the methods that were found renamed, with their numbers of parameters.
    renamed: FxHashMap<Pair<&'a str>, Vec<Pair<Member<'a>>>>,
}

impl<'a> References<'a> {
    pub fn note_declarations(&mut self, members: Pair<Member<'a>>) {
        self.note_types(members.map(|member| member.node.type_text()));
        self.note_exchange(members.map(|it| it.node.children_in(Role::Annotation)));
        if !members.same(Member::name) && members.both(|member| member.kind() == Kind::Method) {
            self.renamed.entry(members.map(Member::name)).or_default().push(members);
        }
    }

    pub fn note_supertypes(&mut self, classes: Pair<Class<'a>>) {
        self.note_exchange(classes.map(Class::supertypes));
    }

    /// Notes the one type of a list that gave way to another, if the others stayed.
    fn note_exchange(&mut self, types: Pair<impl Iterator<Item = Node<'a>>>) {
        let names = types
            .map(|all| all.map(|written| type_text::simple(written.text())).collect::<Vec<_>>());
        let lone = Pair::from_fn(|side| {
            only(names[side].iter().copied().filter(|name| !names[side.other()].contains(name)))
        });
        self.note_types(lone);
    }

    pub fn note_code(&mut self, found: &BodyMatch<'a>) {
        for variables in &found.variables {
            self.note_types(variables.map(Node::type_text));
        }
        let members = found.members();
        for step in found
            .steps()
            .filter(|step| matches!(step.relation, Relation::Paired | Relation::Variables))
        {
            let nodes = step.nodes;
            // A flag that got the opposite name stands under a negation in one version.
            let bare = nodes.map(without_negation);
            let nodes = if nodes.same(Node::kind) { nodes } else { bare };
            if let Some(nodes) =
                nodes.map(initialised_by).transpose().filter(|it| !it.same(Node::text))
            {
                self.note_replacement(Site { members, nodes });
            }
            if nodes.both(|node| matches!(node.kind(), Kind::New | Kind::ClassLiteral | Kind::Cast))
            {
                self.note_types(nodes.map(Node::type_text));
            } else if nodes.both(|node| node.kind() == Kind::String) {
                // Tests and reflection name classes in strings.
                self.note_types(nodes.map(|node| Some(node.text())));
            } else if nodes.both(names_member) && !nodes.same(Node::text) {
                self.note_replacement(Site { members, nodes });
            } else if nodes.both(names_member) && !nodes.same(receiver_name) {
                self.redirected
                    .entry(nodes.after.text())
                    .or_default()
                    .push(Site { members, nodes });
            }
        }
    }

    fn note_replacement(&mut self, site: Site<'a>) {
        let names = site.nodes.map(Node::text);
        self.members.entry(names).or_default().push(site);
        for side in Side::BOTH {
            *self.totals[side].entry(names[side]).or_default() += 1;
            let usual = self.usual[side].entry(names[side]).or_insert(names);
            if self.members[&names].len() > self.members[usual].len() {
                *usual = names;
            }
        }
    }

    /// How many names are known to have given way to another.
    pub fn count(&self) -> usize {
        self.members.len()
    }

    /// The name that the other version most often has in the place of one of `side`.
    pub fn usual_replacement(&self, side: Side, name: &str) -> Option<&'a str> {
        self.usual[side].get(name).map(|names| names[side.other()])
    }

    fn note_types(&mut self, types: Pair<Option<&'a str>>) {
        let Some(types) = types.transpose().filter(|types| types.before != types.after) else {
            return;
        };
        let names = match types.same(|written| words::split(written).count()) {
            true => words::split(types.before).zip(words::split(types.after)).collect(),
            false => vec![(type_text::simple(types.before), type_text::simple(types.after))],
        };
        for (before, after) in names.into_iter().filter(|(before, after)| before != after) {
            *self.types.entry(Pair::new(before, after)).or_default() += 1;
        }
    }

    pub fn sites(&self, names: Pair<&'a str>) -> &[Site<'a>] {
        let sites = match names.same(|name| name) {
            true => self.redirected.get(names.after),
            false => self.members.get(&names),
        };
        sites.map_or(&[], Vec::as_slice)
    }

    /// Of the sites at which either name gave way or came in, the share that has the other.
    pub fn share(&self, names: Pair<&'a str>) -> f32 {
        let totals = Pair::from_fn(|side| self.totals[side].get(names[side]).copied().unwrap_or(0));
        ratio(self.sites(names).len() as f32, totals.before.max(totals.after) as f32)
    }

    /// The sites at which a generated accessor of one field gave way to that of another, and the
    /// largest share that those have.
    pub fn through_accessors(&self, fields: Pair<Member<'a>>) -> (usize, f32) {
        let (mut count, mut share) = (0, 0.0f32);
        for names in fields.accessor_names() {
            let known = Pair::from_fn(|side| self.totals[side].get_key_value(names[side].as_str()));
            if let Some(names) = known.map(|it| Some(*it?.0)).transpose() {
                count += self.members.get(&names).map_or(0, Vec::len);
                share = share.max(self.share(names));
            }
        }
        (count, share)
    }

    /// The pairs of member names that have sites, sorted.
    pub fn replaced_names(&self) -> Vec<Pair<&'a str>> {
        let mut names: Vec<_> = self.members.keys().chain(self.renamed.keys()).copied().collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The methods that were already found renamed from the one name to the other.
    pub fn renames(&self, names: Pair<&'a str>) -> &[Pair<Member<'a>>] {
        self.renamed.get(&names).map_or(&[], Vec::as_slice)
    }

    /// A class may also be named as a receiver, or called to make an instance.
    pub fn type_count(&self, names: Pair<&'a str>) -> usize {
        self.types.get(&names).copied().unwrap_or(0) + self.members.get(&names).map_or(0, Vec::len)
    }

    pub fn replaced_types(&self) -> impl Iterator<Item = Pair<&'a str>> {
        self.types.keys().chain(self.members.keys()).copied()
    }
}

fn without_negation(code: Node<'_>) -> Node<'_> {
    code.child(Role::Operand).filter(|_| code.is_negation()).unwrap_or(code)
}

/// The item of an object's initialiser that sets a member to a value.
fn initialised_by(value: Node<'_>) -> Option<Node<'_>> {
    value.parent().filter(|item| object_of(*item).is_some())
}

/// The creation whose initialiser has an item, unless that declares the member.
fn object_of(item: Node<'_>) -> Option<Node<'_>> {
    let creation = Some(item).filter(|it| it.kind() == Kind::NamedArgument)?.ancestors().nth(1)?;
    (item.role() == Role::Operand && creation.kind() == Kind::New && creation.text().is_empty())
        .then_some(creation)
}

fn receiver_name(access: Node<'_>) -> &str {
    access.child(Role::Receiver).map_or("", Node::text)
}

pub(super) fn names_member(node: Node<'_>) -> bool {
    let is_name =
        matches!(node.kind(), Kind::Name | Kind::Select | Kind::Call | Kind::MethodReference);
    is_name && variable_of(node).is_none_or(|variable| variable.kind() == Kind::Field)
}

impl<'a> Site<'a> {
    /// Whether the names here could refer to these members. `reaches` is asked with the side and
    /// the receiver, unless that is `this`.
    pub fn fits(
        &self,
        members: Pair<Member<'a>>,
        reaches: impl Fn(Side, Option<Node<'a>>) -> bool,
    ) -> bool {
        Side::BOTH.into_iter().all(|side| {
            let (node, member) = (self.nodes[side], members[side]);
            let is_usable = match node.kind() {
                Kind::Call => {
                    member.kind() == Kind::Method
                        && member.accepts(node.children_in(Role::Argument).count())
                }
                Kind::MethodReference => member.kind() == Kind::Method,
                _ => member.kind().is_field() || may_be_method_group(member.file(), node),
            };
            let receiver = node.child(Role::Receiver).filter(|it| it.kind() != Kind::This);
            let receiver = receiver.or_else(|| object_of(node));
            is_usable && reaches(side, receiver)
        })
    }
}
