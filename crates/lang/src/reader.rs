//! Reads a file in either mode, and parses chunks on demand, in any language.

use std::sync::Arc;

use unfactor_ir::{
    Chunk, Class, ClassOutline, Draft, Flavor, FrontEnd, Kind, Profile, Role, SourceFile, Span,
    Tree,
};

use crate::conditional::{self, Conditional, Preprocessed};
use crate::language::{Language, Owner, Place};
use crate::lexer::Lexer;
use crate::lower::tokens;
use crate::outline::Outline;
use crate::scanner::{Scanner, Start};
use crate::syntax::{Parse, Syntax};
use crate::{MAX_NESTING, Mode};

/// The brackets of the class and the member around code, which do not count as its nesting.
const DECLARATION_DEPTH: usize = 8;

pub struct Reader(pub Language);

enum Problem {
    Syntax(u32),
    TooDeep,
    TooHard,
}

impl Problem {
    fn describe(&self, file: &SourceFile) -> String {
        match self {
            Problem::Syntax(at) => format!("syntax error at line {}", file.lines().line(*at)),
            Problem::TooDeep => format!("nested more than {MAX_NESTING} levels deep"),
            Problem::TooHard => "too complex to parse".to_owned(),
        }
    }
}

impl Reader {
    pub fn read(&'static self, path: &str, text: Arc<str>, mode: Mode) -> SourceFile {
        let mut file = SourceFile::new(path.to_owned(), text.clone(), self);
        let source = conditional::preprocess(&text, 0, self.0.dialect);
        if mode == Mode::Outline
            && let Some(outline) = self.scan(path, &source.text)
        {
            self.fill(&mut file, outline, &source, None);
            return file;
        }
        let parse = self.parse(&source.text, 0);
        // Recovery from an error can swallow sound members. The scanner's cuts confine it to one.
        let is_doubtful = |parse: &Parse<'_>| {
            parse.first_error().is_some() || parse.nodes().any(self.0.is_misparsed)
        };
        if parse.as_ref().map_or(true, is_doubtful)
            && let Some(outline) = self.scan(path, &source.text)
        {
            self.fill(&mut file, outline, &source, None);
            for class in file.all_classes() {
                class.chunks().iter().for_each(|chunk| _ = class.tree(chunk));
            }
            return file;
        }
        let mut outline = Outline::new(path, &source.text, self.0.dialect);
        match &parse {
            Ok(parse) => {
                outline.add_parsed(&self.0, parse.root().children().collect(), 0);
                file.problem = parse.first_error().map(|at| Problem::Syntax(at).describe(&file));
                file.is_unbalanced = file.problem.is_some() && !self.brackets_pair_up(&source.text);
            }
            Err(problem) => {
                outline.member(Start { gap: 0, offset: 0 }, 0, text.len() as u32);
                file.problem = Some(problem.describe(&file));
            }
        }
        self.fill(&mut file, outline, &source, parse.as_ref().ok());
        file
    }

    fn scan<'a>(&self, path: &'a str, text: &'a str) -> Option<Outline<'a>> {
        let mut scanner = Scanner::new(text, self.0.dialect);
        let mut outline = Outline::new(path, text, self.0.dialect);
        (self.0.scan)(&mut scanner, &mut outline)?;
        (scanner.at_end() && scanner.is_sound()).then_some(outline)
    }

    fn brackets_pair_up(&self, text: &str) -> bool {
        let (mut lexer, mut closers) = (Lexer::new(text, self.0.dialect), Vec::new());
        for token in lexer.by_ref() {
            match token.text {
                "(" => closers.push(")"),
                "[" => closers.push("]"),
                "{" => closers.push("}"),
                ")" | "]" | "}" if closers.pop() != Some(token.text) => return false,
                _ => {}
            }
        }
        closers.is_empty() && !lexer.broken
    }

    fn parse<'s>(&self, text: &'s str, shift: u32) -> Result<Parse<'s>, Problem> {
        if text.len() > MAX_NESTING {
            let mut scanner = Scanner::new(text, self.0.dialect);
            while !scanner.at_end() {
                scanner.step();
            }
            if scanner.deepest() > MAX_NESTING + DECLARATION_DEPTH {
                return Err(Problem::TooDeep);
            }
        }
        self.0.grammar.parse(text, shift).ok_or(Problem::TooHard)
    }

    fn fill(
        &self,
        file: &mut SourceFile,
        mut outline: Outline<'_>,
        source: &Preprocessed<'_>,
        parse: Option<&Parse<'_>>,
    ) {
        conditional::widen(&mut outline.cuts, &source.conditionals);
        for cut in std::mem::take(&mut outline.cuts) {
            let condition = conditional::condition_of(cut.span, &source.conditionals);
            let doc = outline.doc(&cut);
            let mut chunk = Chunk::new(&file.text, cut.span, cut.head_end, doc, condition);
            if let Some(parse) = parse {
                let place = place(&outline.classes, &outline.classes[cut.class], cut.is_header);
                let nodes: Vec<_> = cut.nodes.iter().map(|&id| parse.node(id)).collect();
                let own =
                    conditional::preprocess(file.source(cut.span), cut.span.start, self.0.dialect);
                let inside = own.conditionals;
                let problem = parse.error_in(cut.span).map(Problem::Syntax);
                chunk = chunk.with_tree(self.tree(file, cut.span, place, &nodes, &inside, problem));
            }
            let class = &mut outline.classes[cut.class];
            class.span = class.span.to(cut.span);
            class.chunks.push(chunk);
        }
        file.package_spans = outline.package_spans;
        file.imports = outline.imports;
        for import in &mut file.imports {
            import.condition = conditional::condition_of(import.span, &source.conditionals);
        }
        file.classes = outline.classes;
    }

    fn tree(
        &self,
        file: &SourceFile,
        span: Span,
        place: Place<'_>,
        nodes: &[Syntax<'_>],
        conditionals: &[Conditional],
        mut problem: Option<Problem>,
    ) -> Tree {
        let mut members = Vec::new();
        if !place.is_header && nodes.iter().any(|node| node.is_too_deep()) {
            problem = Some(Problem::TooDeep);
        } else if !nodes.is_empty() {
            members = (self.0.lower)(place, nodes, conditionals);
        }
        // What was not parsed must still count in the hash.
        let unread = match problem {
            Some(_) => vec![span],
            None => unread_conditionals(&members, conditionals),
        };
        for span in unread {
            let tokens = tokens(file.source(span), span.start, self.0.dialect);
            let rest =
                Draft::new(Kind::Opaque, span).text("unparsed").with_all(Role::Other, tokens);
            match members.first_mut() {
                Some(member) => member.children.push((Role::Other, rest)),
                None => members.push(rest),
            }
        }
        let mut group = Draft::new(Kind::Group, span).with_all(Role::Member, members);
        if problem.is_some() {
            confine(&mut group, span);
        }
        let error_at = if let Some(Problem::Syntax(at)) = problem { Some(at) } else { None };
        Tree::new(group, file.profile(), problem.map(|problem| problem.describe(file)), error_at)
    }
}

impl FrontEnd for Reader {
    fn profile(&self) -> &'static Profile {
        self.0.profile
    }

    fn lower(&self, class: Class<'_>, chunk: &Chunk) -> Tree {
        let (file, span) = (class.file, chunk.span);
        let is_first = class.chunks().first().is_some_and(|first| std::ptr::eq(first, chunk));
        let place =
            place(&file.classes, class.outline, is_first && class.flavor() != Flavor::Module);
        let source = conditional::preprocess(file.source(span), span.start, self.0.dialect);
        let (prefix, suffix) = (self.0.wrap)(place, &source.text);
        let text = [prefix, &source.text, suffix].concat();
        let parse = match self.parse(&text, span.start.wrapping_sub(prefix.len() as u32)) {
            Ok(parse) => parse,
            Err(problem) => return self.tree(file, span, place, &[], &[], Some(problem)),
        };
        let mut outline = Outline::new("", &text, self.0.dialect);
        outline.add_parsed(&self.0, parse.root().children().collect(), 0);
        let own = || outline.cuts.iter().filter(|cut| cut.span.start as usize >= prefix.len());
        let fitting = || own().filter(|cut| cut.is_header == place.is_header);
        let is_one = own().count() == 1 && fitting().count() == 1 && outline.imports.is_empty();
        let error = parse.first_error().or((!is_one).then_some(span.start));
        let problem = error.map(|at| Problem::Syntax(at.clamp(span.start, span.end)));
        let nodes: Vec<_> =
            fitting().flat_map(|cut| &cut.nodes).map(|&id| parse.node(id)).collect();
        self.tree(file, span, place, &nodes, &source.conditionals, problem)
    }

    fn outline(&'static self, path: &str, text: &str) -> SourceFile {
        self.read(path, text.into(), Mode::Outline)
    }

    fn comments(&self, text: &str) -> Vec<Span> {
        let comments = Lexer::new(text, self.0.dialect).filter(|token| !token.is_code());
        comments.map(|comment| comment.span).collect()
    }
}

fn place<'a>(classes: &[ClassOutline], class: &'a ClassOutline, is_header: bool) -> Place<'a> {
    let owner = Owner { name: &class.name, flavor: class.flavor };
    Place { owner, outer: class.outer.map(|outer| classes[outer].flavor), is_header }
}

/// The outermost conditionals that did not become an `If`.
fn unread_conditionals(members: &[Draft], conditionals: &[Conditional]) -> Vec<Span> {
    if conditionals.is_empty() {
        return Vec::new();
    }
    let (mut read, mut pending) = (Vec::new(), members.iter().collect::<Vec<_>>());
    while let Some(draft) = pending.pop() {
        if draft.kind == Kind::If && !draft.text.is_empty() {
            read.push(draft.span);
        }
        pending.extend(draft.children.iter().map(|(_, child)| child));
    }
    read.sort_unstable();
    let mut unread: Vec<Span> = Vec::new();
    for span in conditionals.iter().map(|conditional| conditional.span) {
        if read.binary_search(&span).is_err()
            && unread.last().is_none_or(|last| !last.contains(span))
        {
            unread.push(span);
        }
    }
    unread
}

/// Recovery may draw the text around a chunk into its nodes.
fn confine(draft: &mut Draft, chunk: Span) {
    let inside = |offset: u32| offset.clamp(chunk.start, chunk.end);
    let start = inside(draft.span.start);
    draft.span = Span { start, end: inside(draft.span.end).max(start) };
    draft.name_start = inside(draft.name_start);
    draft.children.iter_mut().for_each(|(_, child)| confine(child, chunk));
}
