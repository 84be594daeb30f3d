//! Finds the members that were renamed although their old name lives on in another: `a` became `b`, and
//! something else is now `a`. Only their uses tell, so this reads a finished match for the next one.

use rustc_hash::FxHashSet;
use unfactor_ir::{Class, Evidence, Kind, Member, Node, Pair, Role, Side, only};

use super::Model;
use super::references::names_member;

/// The share of a member's uses in its class that have taken the new name. The rest may be gone.
const MOST_USES: f32 = 0.75;
/// A method shares at least the first of its code with its successor, and less than the second with
/// the one that took its name.
const SHARED_CODE: (f32, f32) = (0.7, 0.35);

impl<'a> Model<'a> {
    /// Follows each new name back to the member that gave way to it, and on through those that took
    /// each other's names.
    pub(super) fn members_with_heirs(&self) -> Vec<Pair<Member<'a>>> {
        let mut pairs = Vec::new();
        for newcomer in self.loose[Side::After].all().filter(|it| it.inner_class().is_none()) {
            let Some(old) = self.class_counterpart(Side::After, newcomer.class) else { continue };
            let (mut chain, mut next) = (Vec::new(), Some(newcomer));
            while let Some(pair) = next.and_then(|it| self.forerunner(old, it)) {
                if chain.contains(&pair) {
                    break;
                }
                chain.push(pair);
                next = only(newcomer.class.members_named(pair.before.name()));
            }
            // The last name may have gone to a member that is new altogether.
            let is_closed = match (&chain[..], next) {
                ([], _) | ([_], None) => false,
                ([.., last], Some(usurper)) => is_plainly_another(*last, usurper),
                _ => true,
            };
            if is_closed && old.members_named(newcomer.name()).next().is_none() {
                pairs.extend(chain);
            }
        }
        pairs.extend(self.members_that_exchanged_names());
        let taken: FxHashSet<_> = pairs.iter().copied().flat_map(<[_; 2]>::from).collect();
        let strayed = self.properties_with_strayed_accessors();
        pairs.extend(strayed.filter(|pair| !pair.either(|it| taken.contains(&it))));
        pairs
    }

    /// The members that took each other's names, so that no name is new.
    fn members_that_exchanged_names(&self) -> impl Iterator<Item = Pair<Member<'a>>> {
        let namesakes = self.links.iter().filter(|it| !it.moved && it.members.same(Member::name));
        namesakes.filter(|it| it.members.after.inner_class().is_none()).filter_map(|link| {
            let Pair { before: old, after: new } = link.members;
            let pair = self.forerunner(old.class, new)?;
            let other =
                self.forerunner(old.class, only(new.class.members_named(pair.before.name()))?)?;
            (other.before == old).then_some(pair)
        })
    }

    /// Accessors are linked before their properties, and among look-alikes may have gone to another's.
    fn properties_with_strayed_accessors(&self) -> impl Iterator<Item = Pair<Member<'a>>> {
        let stayed = self.links.iter().filter(|link| !link.moved).map(|link| link.members);
        stayed.filter_map(|accessors| {
            let properties = accessors.map(Member::property).transpose()?;
            let link = only(self.links_of(Side::Before, properties.before))?;
            let is_renamed = !link.moved && !link.members.same(Member::name);
            (is_renamed && link.members != properties).then_some(link.members)
        })
    }

    /// The member of `class` whose uses now name `member`, if it is also declared alike.
    fn forerunner(&self, class: Class<'a>, member: Member<'a>) -> Option<Pair<Member<'a>>> {
        let name = self.references.usual_replacement(Side::After, member.name())?;
        let pair = Pair::new(only(class.members_named(name))?, member);
        let usurper = only(member.class.members_named(name));
        let is_alike = || match member.kind() {
            Kind::Method => self.keeps_code(pair, usurper),
            _ => {
                pair.same(|it| it.node.child(Role::Accessor).is_some())
                    && self.are_same_type(pair, pair.map(|it| it.node.type_text()))
                    && usurper.is_none_or(|it| {
                        self.shared_code(Pair::new(pair.before, it)) <= self.shared_code(pair)
                    })
            }
        };
        // One that is made of the other had it extracted.
        let is_built_on = |it: Member<'a>| it.node.subtree().any(|it| it.text() == member.name());
        let is_forerunner = pair.same(Member::kind)
            && !usurper.is_some_and(is_built_on)
            && self.reference_count(pair) > 0
            && self.took_uses(pair)
            && is_alike();
        is_forerunner.then_some(pair)
    }

    fn keeps_code(&self, methods: Pair<Member<'a>>, usurper: Option<Member<'a>>) -> bool {
        let shared = |after: Member<'a>| self.shared_code(Pair::new(methods.before, after));
        let has_its_body = |it: Member<'a>| {
            Pair::new(methods.before, it)
                .map(Member::body)
                .transpose()
                .is_some_and(|bodies| bodies.same(Node::content_hash))
        };
        // Look-alikes share much in any case, so only the very same code tells them apart.
        let is_other = |it: Member<'a>| {
            has_its_body(methods.after) && !has_its_body(it) || shared(it) < SHARED_CODE.1
        };
        shared(methods.after) >= SHARED_CODE.0
            && usurper.is_none_or(|it| it.body().is_some() && is_other(it))
    }

    fn took_uses(&self, members: Pair<Member<'a>>) -> bool {
        let (old, sites) = (members.before, self.references.sites(members.map(Member::name)));
        let uses_in = |user: Member<'a>| {
            user.node.subtree().filter(move |&it| it.text() == old.name() && names_member(it))
        };
        let users: Vec<_> = old.class.members_mentioning(old.name()).collect();
        let is_untouched = |user: &Member<'a>| {
            !std::ptr::eq(user.chunk, old.chunk)
                && self.matching.twin(Side::Before, user.chunk).is_some()
        };
        if users.iter().any(|user| is_untouched(user) && uses_in(*user).next().is_some()) {
            return false;
        }
        let taken: FxHashSet<_> = sites.iter().map(|site| site.nodes.before).collect();
        let uses: FxHashSet<_> = users.into_iter().flat_map(uses_in).collect();
        uses.intersection(&taken).count() as f32 >= MOST_USES * uses.len() as f32
    }

    /// Links the members of a class that an earlier match showed to be renamed.
    pub(super) fn link_heirs(&mut self, classes: Pair<Class<'a>>) {
        for members in self.heirs.remove(&classes.before).unwrap_or_default() {
            self.link_with_accessors(members, Evidence::References);
        }
    }

    pub(super) fn link_with_accessors(&mut self, members: Pair<Member<'a>>, evidence: Evidence) {
        self.add_link(members, evidence, None);
        let accessors =
            members.map(|it| it.node.children_in(Role::Accessor).map(move |node| it.at(node)));
        let pairs = accessors.before.zip(accessors.after).map(|(old, new)| Pair::new(old, new));
        for pair in pairs.filter(|it| it.same(|accessor| accessor.name().get(..3))) {
            self.add_link(pair, evidence, None);
        }
    }
}

/// Whether the member that has a renamed one's old name is less like it than its successor is.
fn is_plainly_another<'a>(renamed: Pair<Member<'a>>, usurper: Member<'a>) -> bool {
    let types = Pair::new(renamed.before, usurper).map(|it| it.node.child(Role::Type));
    usurper.kind() == Kind::Method || types.transpose().is_some_and(|it| !it.same(Node::text))
}
