//! Collects a file's packages, imports, classes and cuts, from the scanner or from a full parse.

use unfactor_ir::{ClassOutline, Flavor, Import, Name, Span, file_name};

use crate::MAX_NESTING;
use crate::language::{Item, Language};
use crate::lexer::{Dialect, Lexer, Token};
use crate::scanner::Start;
use crate::syntax::Syntax;

/// A chunk to be.
pub struct Cut {
    pub class: usize,
    pub span: Span,
    /// The end of the token before it.
    pub gap: u32,
    pub head_end: u32,
    pub is_header: bool,
    /// After a parse: the ids of its nodes.
    pub nodes: Vec<u32>,
}

pub struct Outline<'a> {
    text: &'a str,
    file_stem: &'a str,
    pub extension: &'a str,
    dialect: &'static Dialect,
    pub package_spans: Vec<Span>,
    pub imports: Vec<Import>,
    pub classes: Vec<ClassOutline>,
    /// In source order.
    pub cuts: Vec<Cut>,
    package: Name,
    open: Vec<usize>,
    module: Option<usize>,
}

impl<'a> Outline<'a> {
    pub fn new(path: &'a str, text: &'a str, dialect: &'static Dialect) -> Self {
        let name = file_name(path);
        let (file_stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        Outline {
            text,
            file_stem,
            extension,
            dialect,
            package_spans: Vec::new(),
            imports: Vec::new(),
            classes: Vec::new(),
            cuts: Vec::new(),
            package: Name::default(),
            open: Vec::new(),
            module: None,
        }
    }

    fn tokens(&self, span: Span) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let text = self.text.get(span.range()).unwrap_or_default();
        Lexer::new(text, self.dialect).filter(Token::is_code)
    }

    /// Enters a package or namespace, and returns the one around it.
    pub fn enter_package(&mut self, clause: Span, name: Span) -> Name {
        let name: String = self.tokens(name).map(|token| unquote(token.text)).collect();
        self.package_spans.push(clause);
        let inner = join(&self.package, &name);
        // File annotations come before the package clause.
        if let Some(module) =
            self.module.filter(|_| self.classes.len() == 1 && self.package_spans.len() == 1)
        {
            self.classes[module].qualified_name = join(&join(&inner, self.file_stem), "module");
            self.classes[module].package = inner.clone();
        }
        std::mem::replace(&mut self.package, inner)
    }

    pub fn leave_package(&mut self, outer: Name) {
        self.package = outer;
    }

    /// Reads `import [static|module] a.b[.*] [as C]` or `[global] using [static] [C =] a.b`.
    pub fn import(&mut self, span: Span) {
        let tokens: Vec<_> = self.tokens(span).filter(|token| token.text != ";").collect();
        let (mut path, mut alias, mut keywords) = (String::new(), None, Vec::new());
        for (at, token) in tokens.iter().enumerate() {
            let next = tokens.get(at + 1);
            match token.text {
                "=" => alias = Some(Name::from(std::mem::take(&mut path))),
                "as" if !path.is_empty() => {
                    alias = next.map(|name| unquote(name.text).into());
                    break;
                }
                "::" if path == "global" => path.clear(),
                word if path.is_empty() && alias.is_none() && next.is_some_and(Token::is_word) => {
                    match next.is_some_and(|next| next.text == "as") {
                        true => path.push_str(unquote(word)),
                        false => keywords.push(word),
                    }
                }
                text => path.push_str(unquote(text)),
            }
        }
        let opens_all = keywords.contains(&"using") || keywords.contains(&"module");
        self.imports.push(Import {
            wildcard: path.ends_with(".*") || opens_all && alias.is_none(),
            path: path.trim_end_matches(".*").into(),
            alias,
            is_static: keywords.contains(&"static"),
            global: keywords.contains(&"global"),
            condition: Name::default(),
            span,
        });
    }

    /// Opens a class whose header ends at `end`. `None` if classes are nested too deep.
    pub fn open_class(&mut self, name: &str, flavor: Flavor, start: Start, end: u32) -> Option<()> {
        if self.open.len() > MAX_NESTING {
            return None;
        }
        let (name, outer) = (unquote(name), self.open.last().copied());
        let qualifier = outer.map_or(&self.package, |outer| &self.classes[outer].qualified_name);
        let span = Span { start: start.offset, end };
        self.classes.push(ClassOutline {
            name: name.into(),
            qualified_name: join(qualifier, name),
            package: self.package.clone(),
            flavor,
            outer,
            span,
            chunks: Vec::new(),
            words: Default::default(),
        });
        let class = self.classes.len() - 1;
        self.open.push(class);
        let nodes = Vec::new();
        self.cuts.push(Cut { class, span, gap: start.gap, head_end: end, is_header: true, nodes });
        Some(())
    }

    pub fn close_class(&mut self, end: u32) {
        if let Some(class) = self.open.pop() {
            self.classes[class].span.end = end;
        }
    }

    pub fn member(&mut self, start: Start, head_end: u32, end: u32) {
        let class = self.open.last().copied().unwrap_or_else(|| self.module());
        let (span, nodes) = (Span { start: start.offset, end }, Vec::new());
        let head_end = head_end.min(end);
        self.cuts.push(Cut { class, span, gap: start.gap, head_end, is_header: false, nodes });
    }

    fn module(&mut self) -> usize {
        *self.module.get_or_insert_with(|| {
            self.classes.push(ClassOutline {
                name: "module".into(),
                qualified_name: join(&join(&self.package, self.file_stem), "module"),
                package: self.package.clone(),
                flavor: Flavor::Module,
                outer: None,
                span: Span::new(0, self.text.len()),
                chunks: Vec::new(),
                words: Default::default(),
            });
            self.classes.len() - 1
        })
    }

    /// Adds the items of a parsed file, namespace or class body. `gap` is the end of the last token.
    pub fn add_parsed(&mut self, language: &Language, items: Vec<Syntax<'_>>, mut gap: u32) {
        let mut in_statements = false;
        for node in items.into_iter().filter(|node| !node.local_span().is_empty()) {
            let span = node.local_span();
            let start = Start { gap, offset: span.start };
            let item = (language.classify)(node);
            let continues = std::mem::replace(&mut in_statements, matches!(item, Item::Statement));
            match item {
                Item::Separator => {}
                Item::Import => self.import(span),
                Item::List => self.add_parsed(language, node.children().collect(), gap),
                Item::Package { clause, name, members } => {
                    let outer = self.enter_package(clause, name.local_span());
                    if span.start < clause.start {
                        // The annotations of a package.
                        self.member(start, span.start, span.start);
                        self.claim(node);
                    }
                    if let Some(members) = members {
                        self.add_parsed(language, members, clause.end);
                        self.leave_package(outer);
                    }
                }
                Item::Class { name, flavor, body }
                    if self.open_class(name, flavor, start, node.end_before(body)).is_some() =>
                {
                    self.claim(node);
                    let members = body.into_iter().flat_map(Syntax::children).collect();
                    self.add_parsed(language, members, node.end_before(body));
                    self.close_class(body.map_or(span.end, |body| body.local_span().end));
                }
                Item::Statement if continues => self.claim(node),
                Item::Continuation if self.cuts.last().is_some_and(|cut| !cut.is_header) => {
                    self.claim(node)
                }
                _ => {
                    self.member(start, span.end, span.end);
                    self.claim(node);
                }
            }
            gap = span.end;
        }
    }

    fn claim(&mut self, node: Syntax<'_>) {
        if let Some(cut) = self.cuts.last_mut() {
            cut.nodes.push(node.id());
            if !cut.is_header {
                cut.span.end = node.local_span().end;
            }
        }
    }

    /// The comments directly above a cut: no blank line parts them from it, and no code precedes.
    pub fn doc(&self, cut: &Cut) -> Option<Span> {
        let gap = self.text.get(cut.gap as usize..cut.span.start as usize)?;
        let breaks = |from: u32, to: usize| gap[from as usize..to].matches('\n').count();
        let mut doc: Option<Span> = None;
        for comment in Lexer::new(gap, self.dialect) {
            let start = comment.span.start as usize;
            let trails = doc.is_none() && cut.gap > 0 && !gap[..start].contains('\n');
            doc = match doc {
                _ if trails || !comment.text.starts_with('/') => None,
                Some(above) if breaks(above.end, start) < 2 => Some(above.to(comment.span)),
                _ => Some(comment.span),
            };
        }
        let doc = doc.filter(|doc| breaks(doc.end, gap.len()) < 2)?;
        Some(Span { start: cut.gap + doc.start, end: cut.gap + doc.end })
    }
}

/// A name without the backticks or `@` that let it be a keyword.
pub fn unquote(name: &str) -> &str {
    name.strip_prefix('@').unwrap_or(name).trim_matches('`')
}

fn join(qualifier: &str, name: &str) -> Name {
    if qualifier.is_empty() { name.into() } else { format!("{qualifier}.{name}").into() }
}
