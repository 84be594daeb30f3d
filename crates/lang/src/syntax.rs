//! A tree-sitter tree copied into a flat arena, without comments.
//!
//! Asking tree-sitter for a child walks its siblings each time. One pass with a cursor is cheaper,
//! and gives spans that start and end at a token.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use tree_sitter::{ParseOptions, Parser};
use unfactor_ir::Span;

use crate::MAX_NESTING;

/// One level of source nesting is at most this many levels of a grammar's tree.
const NODES_PER_LEVEL: usize = 8;

/// The parser reports once in a hundred steps, and sound code takes about one step a byte. Past
/// this many reports, plus one for each byte, it is lost in ambiguity or error recovery.
const BASE_BUDGET: usize = 2_000;

pub struct Grammar {
    load: fn() -> tree_sitter::Language,
    /// Its place among each thread's parsers.
    slot: usize,
    /// The keywords that are expressions, although the grammar gives them no node of their own.
    operands: &'static [&'static str],
    /// What the parser reads in place of a text. It has the same length, and nodes keep their text.
    disguise: fn(&str) -> Cow<'_, [u8]>,
    names: OnceLock<Names>,
}

struct Names {
    kinds: Vec<(Box<str>, bool)>,
    fields: Vec<Box<str>>,
}

thread_local! {
    static PARSERS: RefCell<[Option<Parser>; 3]> = const { RefCell::new([None, None, None]) };
}

impl Grammar {
    pub const fn new(
        slot: usize,
        operands: &'static [&'static str],
        load: fn() -> tree_sitter::Language,
    ) -> Self {
        let names = OnceLock::new();
        Grammar { load, slot, operands, disguise: |text| text.as_bytes().into(), names }
    }

    /// For a grammar that misreads some sound code.
    pub const fn disguising(mut self, disguise: fn(&str) -> Cow<'_, [u8]>) -> Self {
        self.disguise = disguise;
        self
    }

    fn names(&self) -> &Names {
        self.names.get_or_init(|| {
            let language = (self.load)();
            let kind = |id| {
                let name = language.node_kind_for_id(id).unwrap_or("");
                (name.into(), language.node_kind_is_named(id) || self.operands.contains(&name))
            };
            let field = |id| language.field_name_for_id(id).unwrap_or("").into();
            Names {
                kinds: (0..language.node_kind_count() as u16).map(kind).collect(),
                fields: (0..=language.field_count() as u16).map(field).collect(),
            }
        })
    }

    /// Parses `text`. Spans are moved by `shift`, which wraps. `None` if it takes too much work.
    pub fn parse<'s>(&'static self, text: &'s str, shift: u32) -> Option<Parse<'s>> {
        let tree = PARSERS.with_borrow_mut(|parsers| {
            let parser = parsers[self.slot].get_or_insert_with(|| {
                let mut parser = Parser::new();
                parser.set_language(&(self.load)()).expect("the grammar fits its runtime");
                parser
            });
            let mut budget = BASE_BUDGET + text.len();
            let mut spend = |_: &tree_sitter::ParseState| {
                budget = budget.saturating_sub(1);
                if budget == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let options = ParseOptions::new().progress_callback(&mut spend);
            let bytes = (self.disguise)(text);
            let mut input = |at: usize, _| bytes.get(at..).unwrap_or_default();
            let tree = parser.parse_with_options(&mut input, None, Some(options));
            parser.reset();
            tree
        })?;
        let mut parse = Parse { text, shift, nodes: Vec::new(), errors: Vec::new() };
        parse.copy(&tree, self.names());
        Some(parse)
    }
}

struct Data {
    kind: &'static str,
    field: &'static str,
    span: Span,
    /// One past the last descendant.
    end: u32,
    height: u32,
    named: bool,
}

pub struct Parse<'s> {
    text: &'s str,
    shift: u32,
    nodes: Vec<Data>,
    /// Where the syntax errors start, in order.
    errors: Vec<u32>,
}

impl Parse<'_> {
    pub fn root(&self) -> Syntax<'_> {
        self.node(0)
    }

    pub fn node(&self, id: u32) -> Syntax<'_> {
        Syntax { parse: self, id }
    }

    pub fn nodes(&self) -> impl Iterator<Item = Syntax<'_>> {
        (0..self.nodes.len() as u32).map(|id| self.node(id))
    }

    /// The first syntax error in a span of the file.
    pub fn error_in(&self, span: Span) -> Option<u32> {
        let at = self.errors.partition_point(|&error| error < span.start);
        self.errors.get(at).copied().filter(|&error| error <= span.end)
    }

    pub fn first_error(&self) -> Option<u32> {
        self.errors.first().copied()
    }

    fn copy(&mut self, tree: &tree_sitter::Tree, names: &'static Names) {
        let has_errors = tree.root_node().has_error();
        self.nodes.reserve(tree.root_node().descendant_count());
        let mut cursor = tree.walk();
        let mut open: Vec<usize> = Vec::new();
        loop {
            let node = cursor.node();
            if has_errors && (node.is_error() || node.is_missing()) {
                self.errors.push((node.start_byte() as u32).wrapping_add(self.shift));
            }
            if !node.is_extra() || node.is_error() || open.is_empty() {
                let kind = names.kinds.get(usize::from(node.kind_id()));
                let (kind, named) = kind.map_or(("ERROR", true), |(name, named)| (name, *named));
                let field = cursor.field_id().map_or("", |id| &names.fields[usize::from(id.get())]);
                let span = Span::new(node.start_byte(), node.end_byte());
                let end = self.nodes.len() as u32 + 1;
                self.nodes.push(Data { kind, field, span, end, height: 0, named });
                if cursor.goto_first_child() {
                    open.push(self.nodes.len() - 1);
                    continue;
                }
            }
            while !cursor.goto_next_sibling() {
                let Some(parent) = open.pop() else {
                    // A missing token that the grammar hides has no node.
                    if has_errors && self.errors.is_empty() {
                        self.errors.push((self.text.len() as u32).wrapping_add(self.shift));
                    }
                    return self.errors.sort_unstable();
                };
                cursor.goto_parent();
                self.close(parent);
            }
        }
    }

    fn close(&mut self, id: usize) {
        self.nodes[id].end = self.nodes.len() as u32;
        let (mut height, mut last) = (0, None);
        for child in self.node(id as u32).children() {
            height = height.max(child.data().height + 1);
            last = Some(child.local_span()).filter(|span| !span.is_empty()).or(last);
        }
        let node = &mut self.nodes[id];
        node.height = height;
        // Some grammars let a node run on over comments, to a statement end that is not written.
        if let Some(last) = last.filter(|last| last.end < node.span.end) {
            let tail = self.text.get(last.end as usize..node.span.end as usize).unwrap_or_default();
            let tail = tail.trim_start();
            if !node.kind.ends_with("literal") && (tail.is_empty() || tail.starts_with(['/', ';']))
            {
                node.span.end = last.end;
            }
        }
    }
}

/// A node as the grammar has it.
#[derive(Clone, Copy)]
pub struct Syntax<'s> {
    parse: &'s Parse<'s>,
    id: u32,
}

impl<'s> Syntax<'s> {
    fn data(self) -> &'s Data {
        &self.parse.nodes[self.id as usize]
    }

    pub fn id(self) -> u32 {
        self.id
    }

    pub fn kind(self) -> &'static str {
        self.data().kind
    }

    pub fn is(self, kind: &str) -> bool {
        self.kind() == kind
    }

    /// The field of its parent that it fills.
    pub fn field_name(self) -> &'static str {
        self.data().field
    }

    pub fn is_named(self) -> bool {
        self.data().named
    }

    pub fn is_too_deep(self) -> bool {
        self.data().height as usize > NODES_PER_LEVEL * MAX_NESTING
    }

    /// Its place in the file.
    pub fn span(self) -> Span {
        let (Span { start, end }, shift) = (self.local_span(), self.parse.shift);
        Span { start: start.wrapping_add(shift), end: end.wrapping_add(shift) }
    }

    pub fn start(self) -> u32 {
        self.span().start
    }

    /// Its place in the parsed text.
    pub fn local_span(self) -> Span {
        self.data().span
    }

    /// The local end of the child before `child`, or of the whole node.
    pub fn end_before(self, child: Option<Syntax<'_>>) -> u32 {
        let before =
            child.and_then(|child| self.children().take_while(|c| c.id != child.id).last());
        before.unwrap_or(self).local_span().end
    }

    /// Its place in the file, up to the child `body`.
    pub fn span_before(self, body: Option<Syntax<'_>>) -> Span {
        Span { start: self.start(), end: self.end_before(body).wrapping_add(self.parse.shift) }
    }

    pub fn text(self) -> &'s str {
        self.source(self.span())
    }

    /// The parsed text at any span of the file.
    pub fn source(self, span: Span) -> &'s str {
        let local = |offset: u32| offset.wrapping_sub(self.parse.shift) as usize;
        self.parse.text.get(local(span.start)..local(span.end)).unwrap_or_default()
    }

    /// The parsed text after it.
    pub fn following(self) -> &'s str {
        let end = self.span().end.wrapping_sub(self.parse.shift) as usize;
        self.parse.text.get(end..).unwrap_or_default()
    }

    pub fn children(self) -> impl Iterator<Item = Syntax<'s>> + Clone + use<'s> {
        let (parse, end) = (self.parse, self.data().end);
        let within = move |id: u32| (id < end).then_some(Syntax { parse, id });
        std::iter::successors(within(self.id + 1), move |child| within(child.data().end))
    }

    pub fn named(self) -> impl Iterator<Item = Syntax<'s>> + Clone + use<'s> {
        self.children().filter(|child| child.is_named())
    }

    /// The first named child.
    pub fn first(self) -> Option<Syntax<'s>> {
        self.named().next()
    }

    /// The last named child.
    pub fn last(self) -> Option<Syntax<'s>> {
        self.named().last()
    }

    pub fn all(self, kind: &'static str) -> impl Iterator<Item = Syntax<'s>> + Clone + use<'s> {
        self.children().filter(move |child| child.is(kind))
    }

    pub fn find(self, kind: &'static str) -> Option<Syntax<'s>> {
        self.all(kind).next()
    }

    pub fn has(self, kind: &'static str) -> bool {
        self.find(kind).is_some()
    }

    /// The named children of the child of that kind.
    pub fn inside(self, kind: &'static str) -> impl Iterator<Item = Syntax<'s>> + Clone + use<'s> {
        self.all(kind).flat_map(Syntax::named)
    }

    /// The first named child after the token `token`.
    pub fn after(self, token: &str) -> Option<Syntax<'s>> {
        self.children().skip_while(|child| !child.is(token)).skip(1).find(|child| child.is_named())
    }

    pub fn fields(self, name: &'static str) -> impl Iterator<Item = Syntax<'s>> + use<'s> {
        self.children().filter(move |child| child.field_name() == name)
    }

    pub fn field(self, name: &'static str) -> Option<Syntax<'s>> {
        self.fields(name).next()
    }

    /// The text of the first child that is a plain token.
    pub fn operator(self) -> &'s str {
        self.children().find(|child| !child.is_named()).map_or("", Syntax::text)
    }

    /// The outermost descendants for which `pick` gives something, in order.
    pub fn pick<T>(self, mut pick: impl FnMut(Syntax<'s>) -> Option<T>) -> Vec<(Span, T)> {
        let (mut picked, mut id) = (Vec::new(), self.id + 1);
        while id < self.data().end {
            let node = self.parse.node(id);
            let found = pick(node);
            id = if found.is_some() { node.data().end } else { id + 1 };
            picked.extend(found.map(|found| (node.span(), found)));
        }
        picked
    }
}
