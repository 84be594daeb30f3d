//! Reads a loop that steps through an array by index, or through an iterator, as a for-each loop.

use unfactor_ir::{Class, Flags, Kind, Node, Role, lists, only};
use unfactor_resolve::{Site, Target, is_type_variable};

use super::Evaluator;
use crate::effects::is_write_target;
use crate::program::{StepId, Support, ValueId};
use crate::{Effects, State, is_assigned};

/// A loop whose cursor serves only to fetch each element of its source in turn.
pub(super) struct Walk<'a> {
    pub source: Site<'a>,
    /// The code that declares, tests and advances the cursor.
    bookkeeping: Vec<Site<'a>>,
    fetches: Vec<Node<'a>>,
}

/// The round of a walk that is being evaluated.
pub(super) struct Round<'a> {
    fetches: Vec<Node<'a>>,
    element: ValueId,
    start: StepId,
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn walk(&self, site: Site<'a>) -> Option<Walk<'a>> {
        let declaration = self.reading.follows_cursors.then(|| cursor_declaration(site))??;
        // A jump to a label may fetch twice in a round.
        if site.subtree().any(|it| it.kind() == Kind::Labeled) {
            return None;
        }
        let cursor = only(declaration.children_in(Role::Variable))?;
        let (source, fetches) =
            self.by_index(site, cursor).or_else(|| self.by_iterator(site, cursor))?;
        let steps =
            site.children().filter(|it| matches!(it.node.role(), Role::Condition | Role::Update));
        Some(Walk { source, bookkeeping: steps.chain([declaration]).collect(), fetches })
    }

    /// Whether a statement declares the cursor of the loop that follows it.
    pub(super) fn starts_walk(&self, site: Site<'a>) -> bool {
        let next = || site.parent()?.children().find(|it| it.node.id() > site.node.id());
        self.reading.follows_cursors
            && next().is_some_and(|it| it.kind() == Kind::While && self.walk(it).is_some())
    }

    /// The name of a loop over a source. Where a for-each loop may convert its elements, and a walk
    /// would not, it has their type in it.
    pub(super) fn name_of_each(&self, site: Site<'a>, walk: Option<&Walk<'a>>) -> String {
        let element = || match walk {
            Some(walk) => self.resolver().type_of(walk.source)?.element(),
            None => self.resolver().type_of(site.child(Role::Variable)?),
        };
        match self.reading.follows_cursors.then(element).flatten() {
            Some(known) if known.rank().is_some() || site.library().iteration.is_none() => {
                format!("each {known} {}", known.nullable)
            }
            _ => "each".to_owned(),
        }
    }

    pub(super) fn begin_round(&mut self, walk: &Walk<'a>, start: StepId, element: ValueId) {
        for code in walk.bookkeeping.iter().flat_map(|it| it.subtree()) {
            self.support(code, Support::Step(start));
        }
        self.rounds.push(Round { fetches: walk.fetches.clone(), element, start });
    }

    /// The element of the round, if `site` fetches it.
    pub(super) fn fetched(&mut self, site: Site<'a>) -> Option<ValueId> {
        let round = self.rounds.iter().rfind(|round| round.fetches.contains(&site.node))?;
        let (element, start) = (round.element, round.start);
        // A for-each loop reads the element as the round starts.
        let (read, steps) = (Effects::reading(State::Contents), &self.program.steps);
        let is_late = steps[start].lambda != self.lambda
            || steps[start + 1..].iter().any(|step| step.effects.conflicts(&read));
        self.program.is_incomplete |= is_late;
        site.subtree().for_each(|part| self.support(part, Support::Value(element)));
        Some(self.alias(site, element))
    }

    /// `for (int i = 0; i < all.length; i++)`, with no other use of `i` than to read `all[i]`.
    fn by_index(&self, site: Site<'a>, index: Site<'a>) -> Option<(Site<'a>, Vec<Node<'a>>)> {
        let is_index = |it: Site<'a>| it.node.binding() == Some(index.node);
        let (test, update) = (site.child(Role::Condition)?, only(site.children_in(Role::Update))?);
        let length = test.child(Role::Right)?;
        let array = length.child(Role::Receiver)?;
        let counts_up = index.child(Role::Value)?.source() == "0"
            && self.resolver().type_of(index)?.is("int")
            && (test.kind(), test.text()) == (Kind::Binary, "<")
            && is_index(test.child(Role::Left)?)
            && length.kind() == Kind::Select
            && !length.node.has(Flags::NULL_SAFE)
            && lists(site.library().sizes.counts, length.text())
            && update.text() == "++"
            && is_index(update.child(Role::Operand)?);
        if !counts_up || !self.is_fixed_array(array) {
            return None;
        }
        let target = self.resolver().resolve(array).target;
        let fetch = |name: Node<'a>| {
            let fetch = site.at(name).parent().filter(|it| it.kind() == Kind::Index)?;
            let from = fetch.child(Role::Receiver)?;
            let is_lent = fetch.parent().is_some_and(|it| {
                it.kind() == Kind::Unary && !matches!(it.text(), "-" | "+" | "!" | "~")
            });
            let is_read = from.node.content_hash() == array.node.content_hash()
                && self.resolver().resolve(from).target == target
                && !fetch.node.has(Flags::NULL_SAFE)
                && !is_lent
                && !is_write_target(fetch.node);
            is_read.then_some(fetch.node)
        };
        let body = site.child(Role::Body)?.node;
        let uses = index.node.uses().filter(|name| body.contains(*name));
        Some((array, uses.map(fetch).collect::<Option<_>>()?))
    }

    /// Whether a name stands for the same array in every round, and its elements are not structs,
    /// which a for-each loop would copy.
    fn is_fixed_array(&self, array: Site<'a>) -> bool {
        let is_own = array.child(Role::Receiver).is_none_or(|it| it.kind() == Kind::This);
        let is_fixed = match self.resolver().resolve(array).target {
            Target::Variable(variable) => {
                let is_set = |name: Node<'a>| {
                    name.parent().is_some_and(|it| {
                        matches!(it.kind(), Kind::Unary | Kind::List) || is_assigned(name)
                    })
                };
                !variable.has(Flags::BY_REFERENCE)
                    && array.member.node.contains(variable)
                    && !variable.uses().any(is_set)
            }
            Target::Member(field) => {
                field.has(Flags::READ_ONLY)
                    && !field.has(Flags::PROPERTY)
                    && field.node.child(Role::Accessor).is_none()
                    && array.member.kind() == Kind::Method
            }
            _ => false,
        };
        let known = self.resolver().type_of(array).filter(|known| known.is("[]"));
        let element = known.and_then(|known| known.element());
        is_own
            && is_fixed
            && element.is_some_and(|it| {
                !it.class.is_some_and(Class::is_struct) && !is_type_variable(array, &it.name)
            })
    }

    /// An iterator that is asked whether it has more, and then for the value of the round's first
    /// variable.
    fn by_iterator(&self, site: Site<'a>, cursor: Site<'a>) -> Option<(Site<'a>, Vec<Node<'a>>)> {
        let iteration = site.library().iteration.as_ref()?;
        let receiver = |call: Site<'a>, name: &str| {
            let is_it = (call.kind(), call.text()) == (Kind::Call, name)
                && call.children().count() == 1
                && !call.node.has(Flags::NULL_SAFE)
                && self.resolver().resolve(call).target.members().is_empty();
            call.child(Role::Receiver).filter(|it| is_it && it.kind() != Kind::Super)
        };
        let asks = |call: Site<'a>, name: &str| {
            receiver(call, name).is_some_and(|it| it.node.binding() == Some(cursor.node))
        };
        let source = receiver(cursor.child(Role::Value)?, iteration.start)?;
        let first = site.child(Role::Body)?.child(Role::Statement)?;
        let value = first
            .child(Role::Variable)
            .filter(|_| first.kind() == Kind::Declare)?
            .child(Role::Value)?;
        let fetch = if value.kind() == Kind::Cast { value.child(Role::Operand)? } else { value };
        let is_walked = site.child(Role::Update).is_none()
            && asks(site.child(Role::Condition)?, iteration.has_more)
            && asks(fetch, iteration.next)
            && cursor.node.uses().count() == 2;
        is_walked.then(|| (source, vec![fetch.node]))
    }
}

/// The declaration in the head of a `for`, or just above a `while`.
fn cursor_declaration(site: Site<'_>) -> Option<Site<'_>> {
    let statement = match site.kind() {
        Kind::For => only(site.children_in(Role::Init)),
        Kind::While => {
            let block = site.parent().filter(|it| it.kind() == Kind::Block)?;
            block.children().take_while(|it| *it != site).last()
        }
        _ => None,
    };
    statement.filter(|it| it.kind() == Kind::Declare && it.child(Role::Value).is_none())
}
