//! Finds the uses that took a new name or missed it, and so went to another declaration. The
//! comparison reads through variables and local functions, and finds its differences elsewhere.

use unfactor_ir::{Class, Kind, Member, Node, Pair, Role, Side, Variable, only};
use unfactor_resolve::{Site, Target, import_of};

use crate::{Cause, Difference, Versions, is_assigned};

/// A use of a renamed or moved class that now names another. The classes are of the version after.
pub struct CapturedClass<'a> {
    pub uses: Pair<Site<'a>>,
    pub meant: Class<'a>,
    pub rival: Class<'a>,
}

impl<'a> Versions<'a> {
    /// Gives each such use in two linked members a difference of its own, unless the comparison
    /// showed that it gives what it gave before.
    pub(crate) fn name_captured_uses(
        &self,
        members: Pair<Member<'a>>,
        verified: &[Node<'a>],
        differences: &mut Vec<Difference<'a>>,
    ) {
        if differences.is_empty() {
            return;
        }
        let differs = |site: Site<'a>| {
            is_assigned(site.node)
                || !verified.contains(&site.node)
                || differences
                    .iter()
                    .any(|it| [it.sites.after, it.uses.after].contains(&Some(site)))
        };
        let mut captured = self.captured_uses(members);
        captured.retain(|it| it.sites.after.is_some_and(differs));
        differences.retain(|old| captured.iter().all(|new| new.sites != old.sites));
        differences.extend(captured);
    }

    /// The nodes that stand in each other's place in linked statements of the same shape.
    pub fn aligned_code(&self, members: Pair<Member<'a>>) -> impl Iterator<Item = Pair<Site<'a>>> {
        let links = self.matching.links_of(Side::Before, members.before);
        let statements =
            links.filter(move |it| it.members == members).flat_map(|it| &it.statements);
        let own_nodes = |statement: Node<'a>| {
            statement.subtree_without(|part| part.role() == Role::Statement).collect::<Vec<_>>()
        };
        statements
            .map(move |statements| statements.map(own_nodes))
            .filter(|nodes| nodes.as_ref().same(Vec::len))
            .flat_map(|nodes| nodes.before.into_iter().zip(nodes.after))
            .map(move |(old, new)| {
                Pair::new(Site::new(members.before, old), Site::new(members.after, new))
            })
            .filter(|uses| uses.same(Site::kind))
    }

    fn captured_uses(&self, members: Pair<Member<'a>>) -> Vec<Difference<'a>> {
        self.aligned_code(members)
            .filter(|&uses| match uses.same(Site::text) {
                true => self.missed_rename(uses).is_some(),
                false => self.meets_variable(uses) || self.renamed_namesake(uses).is_some(),
            })
            .map(|uses| Difference::new(Cause::Binding, uses.map(Some), true))
            .collect()
    }

    fn meets_variable(&self, uses: Pair<Site<'a>>) -> bool {
        let old = self.resolvers.before.resolve(uses.before).target.member();
        let meant = old.and_then(|old| self.counterpart(Side::Before, old));
        meant.is_some_and(|meant| meant.name() == uses.after.text())
            && uses.same(|it| it.node.child(Role::Receiver).map(Node::content_hash))
            && matches!(self.resolvers.after.resolve(uses.after).target, Target::Variable(_))
    }

    /// The new name of what a use referred to, if the use kept the old one and so refers to something
    /// else that both versions have.
    pub fn missed_rename(&self, uses: Pair<Site<'a>>) -> Option<&'a str> {
        let is_name = matches!(
            uses.after.kind(),
            Kind::Name | Kind::Select | Kind::Call | Kind::MethodReference
        );
        let receivers = uses.map(|it| it.node.child(Role::Receiver).map(Node::text));
        // A call may only seem to be of a variable, and mean a method of that name.
        let calls_value = uses.before.kind() == Kind::Call
            && uses.before.node.binding().is_some_and(|it| !it.is_local_function());
        if !is_name
            || calls_value
            || !uses.same(|it| (it.kind(), it.text()))
            || !receivers.same(|it| it)
        {
            return None;
        }
        let renamed = only(self.other_names(Side::Before, uses.before).into_iter())
            .filter(|&it| it != uses.after.text())?;
        let is_imported = || {
            uses.both(|it| import_of(it.file(), it.text()).is_some())
                && receivers.after.is_none()
                && self.resolvers.after.resolve(uses.after).target == Target::Unknown
        };
        let has_followed =
            self.same_target(uses) == Some(true) && uses.before.node.binding().is_none();
        // Another language may still know a member by its old name.
        let meant = self.resolvers.before.resolve(uses.before).target.member();
        let is_foreign =
            meant.is_some_and(|it| !it.file().profile().is(uses.before.file().profile()));
        (!has_followed
            && !is_foreign
            && (!self.other_names(Side::After, uses.after).is_empty() || is_imported()))
        .then_some(renamed)
    }

    /// What the other version calls the variable or member that a use refers to.
    pub fn other_names(&self, side: Side, user: Site<'a>) -> Vec<&'a str> {
        let of_variable = |declaration: Site<'a>| {
            let variable = Variable { member: declaration.holder(), node: declaration.node };
            let others = self.matching.variable_counterparts(side, variable);
            others.iter().map(|other| other.node.text()).collect()
        };
        match self.resolvers[side].resolve(user).target {
            Target::Variable(node) => of_variable(user.at(node)),
            Target::Member(member) if member.kind() == Kind::Parameter => {
                of_variable(Site::of(member))
            }
            Target::Member(member) if member.kind() != Kind::Constructor => {
                let others = self.matching.member_counterparts(side, member);
                others.iter().map(|other| other.name()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The variable that a name was of, as it is now, if a rename let a nearer one of its name hide it.
    pub fn hidden_variable(&self, uses: Pair<Site<'a>>) -> Option<Node<'a>> {
        let bound = uses.map(|name| name.node.binding()).transpose()?;
        let counterpart = |side: Side| {
            let variable = Variable { member: uses[side].holder(), node: bound[side] };
            Some(self.matching.variable_counterparts(side, variable).first()?.node)
        };
        let meant = counterpart(Side::Before)?;
        let is_hidden = meant != bound.after
            && meant.text() == bound.after.text()
            && meant.id() < bound.after.id()
            && meant.scope().contains(bound.after);
        let is_renamed = || {
            meant.text() != bound.before.text()
                || counterpart(Side::After).is_some_and(|old| old.text() != meant.text())
        };
        (is_hidden && is_renamed()).then_some(meant)
    }

    /// Whether some code is or starts with a class's name, which another class had already or has now.
    pub fn captured_class(&self, sites: Pair<Site<'a>>) -> Option<CapturedClass<'a>> {
        let receivers = |uses: &Pair<Site<'a>>| uses.map(|it| it.child(Role::Receiver)).transpose();
        std::iter::successors(Some(sites), receivers).find_map(|uses| {
            let named = |side: Side| {
                let site = uses[side];
                match (site.node.type_text(), site.kind()) {
                    (Some(written), _) => self.resolvers[side].written_type(site, written)?.class,
                    (None, Kind::Type) => {
                        self.resolvers[side].written_type(site, site.text())?.class
                    }
                    _ => match self.resolvers[side].resolve(site).target {
                        Target::Class(class) => Some(class),
                        target => target
                            .member()
                            .filter(|it| it.kind() == Kind::Constructor)
                            .map(|it| it.class),
                    },
                }
            };
            let classes = Pair::from_fn(named).transpose()?;
            let meant = self.matching.class_counterpart(Side::Before, classes.before)?;
            let is_captured =
                [meant, classes.before].iter().any(|it| it.name() == classes.after.name())
                    && !self.same_class(classes)
                    && self.matching.class_counterpart(Side::After, classes.after).is_some();
            is_captured.then_some(CapturedClass { uses, meant, rival: classes.after })
        })
    }

    /// The member whose new name a use took, although what it referred to has kept the old one: a
    /// variable or member that hid that one, or an overload.
    pub fn renamed_namesake(&self, uses: Pair<Site<'a>>) -> Option<Member<'a>> {
        let Some(node) = uses.before.node.binding().filter(|_| uses.same(Site::kind)) else {
            return self.renamed_beside_member(uses);
        };
        let now = self.resolvers.after.resolve(uses.after).target.member()?;
        let was_namesake = self.counterpart(Side::After, now)?.name() == node.text();
        let variable = Variable { member: uses.before.holder(), node };
        let heirs = self.matching.variable_counterparts(Side::Before, variable);
        let is_kept = heirs.iter().any(|heir| heir.node.text() == node.text());
        (was_namesake && is_kept && now.name() != node.text()).then_some(now)
    }

    fn renamed_beside_member(&self, uses: Pair<Site<'a>>) -> Option<Member<'a>> {
        let shape = |it: Site<'a>| (it.kind(), it.children().count());
        let is_name = matches!(uses.after.kind(), Kind::Name | Kind::Select | Kind::Call);
        if !is_name || uses.same(Site::text) || !uses.same(shape) {
            return None;
        }
        let targets = self.targets(uses)?;
        let meant = self.counterpart(Side::Before, targets.before)?;
        let renamed = self.counterpart(Side::After, targets.after)?;
        let were_namesakes = [meant, renamed].iter().all(|it| it.name() == uses.before.text());
        // Where one overrode the other, the use is right and a declaration missed the rename.
        let overrides = |one, other| self.resolvers.before.overridden(one).contains(&other);
        let is_other = || {
            renamed != targets.before
                && !overrides(renamed, targets.before)
                && !overrides(targets.before, renamed)
        };
        (were_namesakes && is_other() && self.have_like_receivers(uses)).then_some(targets.after)
    }

    /// Whether two uses have no receiver, or one of the same class.
    fn have_like_receivers(&self, uses: Pair<Site<'a>>) -> bool {
        let receivers = uses.map(|it| it.child(Role::Receiver));
        let class = |side: Side| self.resolvers[side].type_of(receivers[side]?)?.class;
        match Pair::from_fn(class).transpose() {
            Some(classes) => self.same_class(classes),
            None => receivers.same(|it| it.map(|it| it.node.content_hash())),
        }
    }
}
