//! A member's code as a list of statements, each with its own expression as a tree of *terms*.
//!
//! Terms blur what should not keep two statements apart: `this.x`, `x` and `getX()` are all
//! accesses, a declaration is an assignment, and modifiers are gone. The statements nested in a
//! statement are not among its terms; they follow it in the list.

use rustc_hash::FxHashMap;
use unfactor_ir::{Flags, Kind, Member, Node, Role, hash_text, mix, type_text};

use crate::similarity::{Words, hash_words, name_parts};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A variable, field, call, creation or method reference.
    Access,
    Literal,
    Type,
    Operator,
    Assign,
    Branch,
    Loop,
    Other(Kind),
}

#[derive(Debug)]
pub struct Term<'a> {
    pub node: Node<'a>,
    pub shape: Shape,
    /// What it is to its parent.
    pub slot: Role,
    /// It names a variable or a field of `this`, or declares a variable.
    pub is_variable: bool,
    pub label: u32,
    /// The label without case, separators and an accessor's prefix.
    pub stem: u32,
    pub words: Words,
    /// A Bloom filter of the stems in its subtree, and in the definitions of its variables.
    pub stems: u128,
    pub own_weight: f32,
    pub weight: f32,
    pub hash: u64,
    /// One past its last descendant.
    pub end: u32,
    /// For a use of a local: the term of the value last assigned to it.
    pub definition: Option<u32>,
    /// Some variable in it has a definition or may have an argument.
    pub has_stand_ins: bool,
    /// The longest chain of definitions that leads on from it.
    depth: u8,
}

/// Longer chains of locals that are defined by each other are cut, since every comparison of two of
/// them would walk both to their ends.
const DEEPEST_DEFINITION: u8 = 6;

/// The bit of [`Term::stems`] that says a parameter is used, which may stand for any argument.
pub const USES_PARAMETER: u128 = 1 << 127;

#[derive(Debug)]
pub struct Statement<'a> {
    pub node: Node<'a>,
    pub term: u32,
    pub parent: Option<usize>,
    /// The role of the block that it stands in.
    pub branch: Role,
    pub previous: Option<usize>,
    pub next: Option<usize>,
    /// One past the last statement nested in it.
    pub end: usize,
    /// It is too common to say anything about where code went: `break`, `return null`, `try`.
    pub is_trivial: bool,
}

#[derive(Debug)]
pub struct Body<'a> {
    pub member: Member<'a>,
    pub terms: Vec<Term<'a>>,
    /// In preorder.
    pub statements: Vec<Statement<'a>>,
}

impl<'a> Body<'a> {
    pub fn of(member: Member<'a>) -> Self {
        Self::renamed(member, FxHashMap::default())
    }

    /// The body as it would be if some of its variables had other names.
    pub fn renamed(member: Member<'a>, names: FxHashMap<Node<'a>, &'a str>) -> Self {
        let body = Body { member, terms: Vec::new(), statements: Vec::new() };
        let mut builder = Builder { body, names, definitions: FxHashMap::default() };
        let is_code = |node: &Node<'_>| {
            matches!(node.role(), Role::Body | Role::Value | Role::Argument | Role::Class)
        };
        builder.sequence(member.node.children().filter(is_code).collect(), None, Role::Body);
        builder.body
    }

    pub fn root(&self, statement: usize) -> TermRef<'_, 'a> {
        TermRef { body: self, at: self.statements[statement].term }
    }

    /// How much a statement counts when bodies are compared: more if longer, but less than in
    /// proportion, so that one long statement does not outvote all the others.
    pub fn mass(&self, statement: usize) -> f32 {
        match self.statements[statement].is_trivial {
            true => 0.3,
            false => self.root(statement).weight.clamp(1.0, 25.0).sqrt(),
        }
    }

    /// A hash of a statement's own terms that is the same whether it declares its target or not.
    pub fn gist(&self, statement: usize) -> u64 {
        let root = self.root(statement);
        let parts = root.children().filter(|child| child.slot != Role::Type);
        match root.shape {
            Shape::Assign => parts.fold(u64::from(root.label), |hash, part| mix(hash, part.hash)),
            _ => root.hash,
        }
    }

    pub fn total_mass(&self) -> f32 {
        (0..self.statements.len()).map(|statement| self.mass(statement)).sum()
    }

    /// Whether all that it does is return a field.
    pub fn is_getter(&self) -> bool {
        let is_field = |term: TermRef<'_, '_>| term.is_variable && term.variable().is_none();
        matches!(&self.statements[..], [only] if only.node.kind() == Kind::Return)
            && self.root(0).children().any(is_field)
    }

    /// The statement whose own terms include this one.
    pub fn statement_of(&self, term: u32) -> usize {
        self.statements.partition_point(|statement| statement.term <= term).saturating_sub(1)
    }

    pub fn locals(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.member.node.subtree().filter(|node| node.kind() == Kind::Local)
    }

    pub fn local_functions(&self) -> impl Iterator<Item = Node<'a>> {
        let nodes = self.statements.iter().map(|statement| statement.node);
        nodes.filter(|node| node.is_local_function())
    }

    pub fn use_of(&self, variable: Node<'a>) -> Option<TermRef<'_, 'a>> {
        self.all_terms().find(|term| term.variable() == Some(variable))
    }

    pub fn all_terms(&self) -> impl Iterator<Item = TermRef<'_, 'a>> {
        (0..self.terms.len() as u32).map(move |at| TermRef { body: self, at })
    }
}

#[derive(Clone, Copy)]
pub struct TermRef<'b, 'a> {
    pub body: &'b Body<'a>,
    pub at: u32,
}

impl<'b, 'a> TermRef<'b, 'a> {
    pub fn sibling(self, at: u32) -> Self {
        TermRef { at, ..self }
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone + use<'b, 'a> {
        let end = self.end;
        let within = move |at: u32| (at < end).then(|| self.sibling(at));
        std::iter::successors(within(self.at + 1), move |child| within(child.end))
    }

    pub fn subtree(self) -> impl Iterator<Item = Self> + use<'b, 'a> {
        (self.at..self.end).map(move |at| self.sibling(at))
    }

    pub fn size(self) -> u32 {
        self.end - self.at
    }

    /// The statement whose own terms include it.
    pub fn statement(self) -> usize {
        self.body.statement_of(self.at)
    }

    pub fn receiver(self) -> Option<Self> {
        self.children().find(|child| child.slot == Role::Receiver)
    }

    /// Whether it makes an object, or is a call that by convention does.
    pub fn may_create(self) -> bool {
        match self.node.kind() {
            Kind::Call if self.body.member.file().profile().constructs_by_call => {
                self.node.text().starts_with(char::is_uppercase)
            }
            kind => kind == Kind::New,
        }
    }

    /// The local or parameter that it uses or declares.
    pub fn variable(self) -> Option<Node<'a>> {
        self.is_variable.then(|| variable_of(self.node)).flatten()
    }
}

impl<'a> std::ops::Deref for TermRef<'_, 'a> {
    type Target = Term<'a>;

    fn deref(&self) -> &Term<'a> {
        &self.body.terms[self.at as usize]
    }
}

/// The declaration that a name refers to, or the node itself if it is one.
pub fn variable_of(node: Node<'_>) -> Option<Node<'_>> {
    if node.kind().is_variable() { Some(node) } else { node.binding() }
}

/// Whether a node is a simple name or `this.name`.
pub fn is_variable_use(node: Node<'_>) -> bool {
    node.kind() == Kind::Name || (node.kind() == Kind::Select && has_this_receiver(node))
}

fn has_this_receiver(node: Node<'_>) -> bool {
    node.child(Role::Receiver).is_some_and(|receiver| receiver.kind() == Kind::This)
}

struct Builder<'a> {
    body: Body<'a>,
    names: FxHashMap<Node<'a>, &'a str>,
    definitions: FxHashMap<Node<'a>, u32>,
}

impl<'a> Builder<'a> {
    fn sequence(&mut self, nodes: Vec<Node<'a>>, parent: Option<usize>, branch: Role) {
        let mut previous: Option<usize> = None;
        let mut pending: Vec<Node<'a>> = nodes.into_iter().rev().collect();
        while let Some(node) = pending.pop() {
            if node.kind() == Kind::Block {
                let start = pending.len();
                pending.extend(node.children());
                pending[start..].reverse();
                continue;
            }
            let at = self.statement(node, parent, branch, previous);
            if let Some(previous) = previous.replace(at) {
                self.body.statements[previous].next = Some(at);
            }
        }
    }

    fn statement(
        &mut self,
        node: Node<'a>,
        parent: Option<usize>,
        branch: Role,
        previous: Option<usize>,
    ) -> usize {
        let (at, term) = (self.body.statements.len(), self.body.terms.len() as u32);
        let mut nested = Vec::new();
        self.term(node, Role::Root, &mut nested);
        let is_trivial = is_trivial(TermRef { body: &self.body, at: term });
        let (next, end) = (None, at + 1);
        self.body.statements.push(Statement {
            node,
            term,
            parent,
            branch,
            previous,
            next,
            end,
            is_trivial,
        });
        for group in nested.chunk_by(|a, b| a.kind() != Kind::Block && a.role() == b.role()) {
            self.sequence(group.to_vec(), Some(at), group[0].role());
        }
        self.body.statements[at].end = self.body.statements.len();
        at
    }

    /// Adds the terms of `node`, and gathers in `nested` the statements below it.
    fn term(&mut self, node: Node<'a>, slot: Role, nested: &mut Vec<Node<'a>>) {
        if let Some(inner) = transparent(node) {
            return self.term(inner, slot, nested);
        }
        if node.kind().is_variable() {
            return self.declaration(node, slot, nested);
        }
        let (shape, label, weight) = classify(node);
        let label = node.binding().map_or(label, |variable| self.name_of(variable, label));
        let at = self.open(node, shape, slot, label, weight);
        if is_variable_use(node) {
            self.use_variable(at);
        } else {
            self.children(node, nested);
        }
        self.close(at);
        if let Some(pattern) = node
            .child(Role::Label)
            .filter(|l| node.kind() == Kind::TypeTest && l.kind() == Kind::Local)
        {
            self.definitions.extend(node.child(Role::Operand).map(|_| (pattern, at as u32 + 1)));
        }
        if node.kind() == Kind::Assign && node.text() == "=" {
            self.define(at, node.child(Role::Left).and_then(Node::binding));
        }
    }

    fn children(&mut self, node: Node<'a>, nested: &mut Vec<Node<'a>>) {
        for child in node.children() {
            match (child.role(), child.kind()) {
                (Role::Annotation | Role::Modifier | Role::Visibility, _) => {}
                (Role::TypeArgument | Role::TypeParameter | Role::Throws, _) => {}
                (Role::Receiver, Kind::This) => {}
                (Role::Type, _) if matches!(node.kind(), Kind::New | Kind::ClassLiteral) => {}
                (Role::Parameter, _) if child.has(Flags::IMPLICIT) => {}
                (_, Kind::Block) => {
                    if let Some(value) = lone_lambda_value(node, child) {
                        self.term(value, Role::Body, &mut Vec::new());
                    }
                    nested.push(child);
                }
                (Role::Member | Role::Case | Role::Catch, _) => nested.push(child),
                (Role::Body, _) => nested.push(child),
                (_, Kind::Binary) if continues_chain(node, child) => self.children(child, nested),
                (Role::Left | Role::Right, _) if is_chain(node) => {
                    self.term(child, Role::Operand, nested)
                }
                (role, _) => self.term(child, role, nested),
            }
        }
    }

    fn declaration(&mut self, node: Node<'a>, slot: Role, nested: &mut Vec<Node<'a>>) {
        let at = self.open(node, Shape::Assign, slot, "=", 0.4);
        let name = self.open(node, Shape::Access, Role::Left, self.name_of(node, node.text()), 1.0);
        self.body.terms[name].is_variable = true;
        self.close(name);
        for (role, slot) in [(Role::Type, Role::Type), (Role::Value, Role::Right)] {
            if let Some(child) = node.child(role) {
                self.term(child, slot, nested);
            }
        }
        self.close(at);
        self.define(at, Some(node));
    }

    fn name_of(&self, variable: Node<'a>, written: &'a str) -> &'a str {
        self.names.get(&variable).copied().unwrap_or(written)
    }

    fn define(&mut self, assignment: usize, variable: Option<Node<'a>>) {
        let assignment = TermRef { body: &self.body, at: assignment as u32 };
        let value = assignment.children().find(|child| child.slot == Role::Right);
        if let (Some(variable), Some(value)) = (variable.filter(|v| v.kind() == Kind::Local), value)
        {
            self.definitions.insert(variable, value.at);
        }
    }

    fn use_variable(&mut self, at: usize) {
        let node = self.body.terms[at].node;
        let is_written =
            node.role() == Role::Left && node.parent().is_some_and(|p| p.kind() == Kind::Assign);
        let definition = node
            .binding()
            .filter(|_| !is_written)
            .and_then(|variable| self.definitions.get(&variable).copied())
            .filter(|&value| self.body.terms[value as usize].depth < DEEPEST_DEFINITION);
        let value = definition.map(|value| &self.body.terms[value as usize]);
        let (stems, depth) = value.map_or((0, 0), |value| (value.stems, value.depth + 1));
        let term = &mut self.body.terms[at];
        term.is_variable = true;
        term.definition = definition;
        term.stems |= stems;
        term.depth = depth;
        term.has_stand_ins = node.binding().is_some();
        if node.binding().is_some_and(|variable| variable.kind() == Kind::Parameter) {
            term.stems |= USES_PARAMETER;
        }
    }

    fn open(
        &mut self,
        node: Node<'a>,
        shape: Shape,
        slot: Role,
        label: &str,
        weight: f32,
    ) -> usize {
        let is_named = matches!(shape, Shape::Access | Shape::Type | Shape::Literal);
        let label_hash = hash_text(label) as u32;
        let (stem, words) = match is_named {
            true => stem_and_words(label, shape).unwrap_or((label_hash, Words::NONE)),
            false => (label_hash, Words::NONE),
        };
        self.body.terms.push(Term {
            node,
            shape,
            slot,
            is_variable: false,
            label: label_hash,
            stem,
            words,
            stems: if is_named { 1 << (stem % 127) } else { 0 },
            own_weight: weight,
            weight,
            hash: mix(u64::from(label_hash), shape_code(node, shape)),
            end: 0,
            definition: None,
            has_stand_ins: false,
            depth: 0,
        });
        self.body.terms.len() - 1
    }

    fn close(&mut self, at: usize) {
        let (head, below) = self.body.terms.split_at_mut(at + 1);
        let term = &mut head[at];
        term.end = (at + 1 + below.len()) as u32;
        let mut next = 0;
        while let Some(child) = below.get(next) {
            term.weight += child.weight;
            term.stems |= child.stems;
            term.has_stand_ins |= child.has_stand_ins;
            term.depth = term.depth.max(child.depth);
            term.hash = mix(mix(term.hash, child.slot as u64), child.hash);
            next = child.end as usize - (at + 1);
        }
    }
}

fn stem_and_words(label: &str, shape: Shape) -> Option<(u32, Words)> {
    const MOST_WORDS: usize = 24;
    let (first, second) = {
        let mut parts = name_parts(label);
        (parts.next()?, parts.next())
    };
    let is_accessor = ["get", "set", "is"].iter().any(|prefix| first.eq_ignore_ascii_case(prefix));
    let skipped = usize::from(shape == Shape::Access && is_accessor && second.is_some());
    let parts = || name_parts(label).skip(skipped);
    Some((hash_words(parts()), parts().take(MOST_WORDS).map(Words::of).collect()))
}

/// Keeps `x` and `x()` apart in hashes, though both are accesses.
fn shape_code(node: Node<'_>, shape: Shape) -> u64 {
    match (shape, node.kind()) {
        (Shape::Access, Kind::Call | Kind::New) => 101,
        (Shape::Access, Kind::MethodReference | Kind::ClassLiteral) => 102,
        (Shape::Access, _) => 103,
        (Shape::Assign, _) => 104,
        (_, kind) => kind as u64,
    }
}

/// The one child that stands for a node which adds nothing of its own.
fn transparent(node: Node<'_>) -> Option<Node<'_>> {
    let passes_on = match node.kind() {
        Kind::Evaluate | Kind::Yield | Kind::NamedArgument | Kind::Declare => true,
        Kind::Postfix => node.text() == "!!",
        _ => false,
    };
    let mut children = node.children();
    children.next().filter(|_| passes_on && children.next().is_none())
}

fn classify(node: Node<'_>) -> (Shape, &str, f32) {
    let declared = || node.parent().filter(|it| it.kind().is_variable())?.type_text();
    let is_bare = node.text().is_empty();
    let type_name = || {
        node.type_text().or_else(|| declared().filter(|_| is_bare)).map_or("", type_text::simple)
    };
    match node.kind() {
        Kind::Name | Kind::Select | Kind::Call | Kind::MethodReference => {
            (Shape::Access, node.text(), 1.0)
        }
        Kind::New | Kind::ClassLiteral => (Shape::Access, type_name(), 1.0),
        Kind::This => (Shape::Access, "this", 1.0),
        Kind::Super => (Shape::Access, "super", 0.5),
        Kind::String => {
            (Shape::Literal, node.text(), if node.text().len() > 12 { 1.5 } else { 1.0 })
        }
        Kind::Null => (Shape::Literal, "null", 0.7),
        Kind::Number | Kind::Char | Kind::Bool => (Shape::Literal, node.text(), 0.8),
        Kind::Type => (Shape::Type, node.text(), 0.7),
        Kind::Template => (Shape::Operator, "+", 0.5),
        Kind::Binary | Kind::Unary | Kind::Postfix => (Shape::Operator, node.text(), 0.5),
        Kind::Assign => (Shape::Assign, node.text(), 0.4),
        Kind::If | Kind::Conditional => (Shape::Branch, "", 0.5),
        Kind::For | Kind::ForEach | Kind::While | Kind::DoWhile => (Shape::Loop, "", 0.7),
        Kind::Token => (Shape::Other(Kind::Token), node.text(), 0.3),
        Kind::Method | Kind::Opaque => (Shape::Other(node.kind()), node.text(), 1.0),
        kind => (Shape::Other(kind), "", 0.5),
    }
}

/// Whether the operands of an operator are listed side by side, however they nest.
pub fn is_chain(node: Node<'_>) -> bool {
    node.kind() == Kind::Binary && matches!(node.text(), "&&" | "||" | "+" | "|" | "*")
}

fn continues_chain(node: Node<'_>, child: Node<'_>) -> bool {
    is_chain(node) && child.text() == node.text() && !child.has(Flags::PARENTHESIZED)
}

/// A lambda of one expression counts as a part of its statement, besides being one itself.
fn lone_lambda_value<'a>(lambda: Node<'a>, body: Node<'a>) -> Option<Node<'a>> {
    /// Each level of such lambdas repeats the terms below it, so the size is bounded.
    const LARGEST: u32 = 60;
    if lambda.kind() != Kind::Lambda || body.size() > LARGEST {
        return None;
    }
    let only = body.children().next().filter(|first| first.size() + 1 == body.size())?;
    matches!(only.kind(), Kind::Evaluate | Kind::Return).then(|| only.child(Role::Value)).flatten()
}

/// Whether a value is too common to be recognised: `null`, `true`, `this`, `0`.
pub fn is_plain(value: TermRef<'_, '_>) -> bool {
    let is_short_number = value.node.kind() == Kind::Number && value.node.text().len() == 1;
    is_short_number || matches!(value.node.kind(), Kind::Null | Kind::Bool | Kind::This)
}

fn is_trivial(term: TermRef<'_, '_>) -> bool {
    match term.node.kind() {
        Kind::Break
        | Kind::Continue
        | Kind::Goto
        | Kind::Catch
        | Kind::Case
        | Kind::Labeled
        | Kind::Class => true,
        Kind::Method | Kind::Constructor | Kind::Initializer => true,
        Kind::Try | Kind::Switch => term.size() == 1,
        Kind::Return => {
            let is_local =
                |value: TermRef<'_, '_>| value.variable().is_some_and(|v| v.kind() == Kind::Local);
            term.children().all(|value| is_plain(value) || is_local(value))
        }
        _ => is_plain(term),
    }
}
