//! Sets the resolver against a compiler, and prints where they disagree.
//!
//! `cargo run --example names -- FOLDER` reads the compiler's answers from standard input, in the form
//! that `bench/names` describes.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use unfactor_analysis::input::MemorySnapshot;
use unfactor_analysis::{Document, STACK_BYTES, Snapshot};
use unfactor_ir::{Flags, Kind, Member, Role, SourceFile, Span, type_text};
use unfactor_resolve::{Files, Resolver, Site, Target, Type};

/// What the compiler says of one expression or member.
#[derive(Clone, Copy)]
struct Answer<'t> {
    target: &'t str,
    type_name: &'t str,
}

/// By the first three columns.
type Answers<'t> = FxHashMap<String, Answer<'t>>;

enum Outcome {
    Right,
    /// The resolver does not claim to know.
    Open,
    Wrong(String),
}

fn main() {
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run);
    worker.expect("a thread starts").join().expect("the thread ends well");
}

fn run() {
    let folder = std::env::args().nth(1).expect("a folder is named");
    let input = std::io::read_to_string(std::io::stdin()).expect("the answers are text");
    let answers: Answers<'_> = input.lines().filter_map(parse).collect();
    let mut documents = Vec::new();
    read(Path::new(&folder), "", &mut documents);
    let snapshot = MemorySnapshot::new(documents);
    let mut counts: BTreeMap<&str, [usize; 3]> = BTreeMap::new();
    for file in snapshot.paths().iter().filter_map(|path| snapshot.file(path)) {
        // As in a change of this file alone.
        let store = Files::default();
        let resolver = Resolver::new(&snapshot, &store, &[&file]);
        let members = file.all_classes().flat_map(|class| class.members());
        let outermost = members.filter(|member| member.property().is_none());
        for site in outermost.flat_map(|member| Site::of(member).subtree()) {
            let Some(answer) = answer_for(&answers, site) else { continue };
            let outcomes = [
                ("names", judge_name(&resolver, site, answer.target)),
                ("types", judge_type(&resolver, site, answer.type_name)),
                ("overrides", judge_overrides(&resolver, site, answer.target)),
            ];
            for (subject, outcome) in outcomes {
                let [right, open, wrong] = counts.entry(subject).or_default();
                match outcome {
                    Some(Outcome::Right) => *right += 1,
                    Some(Outcome::Open) => *open += 1,
                    Some(Outcome::Wrong(fault)) => {
                        *wrong += 1;
                        println!("{}:{}: `{}` {fault}", file.path, site.line(), shortened(site));
                    }
                    None => {}
                }
            }
        }
    }
    for (subject, [right, open, wrong]) in counts {
        println!("{subject}: {right} right, {open} left open, {wrong} wrong");
    }
}

fn parse(line: &str) -> Option<(String, Answer<'_>)> {
    let mut columns = line.rsplitn(3, '\t');
    let (type_name, target) = (columns.next()?, columns.next()?);
    Some((columns.next()?.to_owned(), Answer { target, type_name }))
}

fn read(folder: &Path, prefix: &str, documents: &mut Vec<Arc<Document>>) {
    for entry in folder.read_dir().expect("the folder can be listed").flatten() {
        let name = format!("{prefix}{}", entry.file_name().display());
        match std::fs::read_to_string(entry.path()) {
            Ok(text) => documents.push(Arc::new(Document::from_text(&name, &text))),
            Err(_) => read(&entry.path(), &format!("{name}/"), documents),
        }
    }
}

fn is_named(site: Site<'_>) -> bool {
    matches!(site.kind(), Kind::Name | Kind::Select | Kind::Call | Kind::MethodReference)
}

fn answer_for<'t>(answers: &Answers<'t>, site: Site<'_>) -> Option<Answer<'t>> {
    let [start, end] = [site.span().start, site.span().end].map(|it| it.to_string());
    let labels = match site.kind() {
        _ if site.node.role() == Role::Member => vec!["member"],
        Kind::Type => vec![type_text::simple(site.text()), &start],
        _ if is_named(site) => vec![site.text()],
        _ => vec![&*start],
    };
    labels
        .iter()
        .find_map(|label| answers.get(&format!("{}\t{end}\t{label}", site.file().path)))
        .copied()
}

/// The code of a declaration.
type Extent<'a> = (&'a SourceFile, Span);

fn extent(member: Member<'_>) -> Extent<'_> {
    // A primary constructor goes by the name of its class.
    let is_primary = member.kind() == Kind::Constructor && member.has(Flags::PRIMARY);
    (member.file(), if is_primary { member.class.outline.span } else { member.node.span() })
}

fn places(target: &str) -> Vec<(&str, u32)> {
    let places = target.split(' ').filter_map(|it| it.rsplit_once(':'));
    places.filter_map(|(path, at)| Some((path, at.parse().ok()?))).collect()
}

fn holds((file, span): Extent<'_>, (path, at): (&str, u32)) -> bool {
    file.path == path && (span.start..span.end).contains(&at)
}

fn line(file: &SourceFile, at: u32) -> String {
    format!("{}:{}", file.path, file.lines().line(at))
}

fn judge_name<'a>(resolver: &Resolver<'a>, site: Site<'a>, meant: &str) -> Option<Outcome> {
    let target = match site.kind() {
        _ if meant.is_empty() => return None,
        Kind::Type => {
            let alias = resolver.alias_named(site.class(), site.text());
            alias.or(resolver.type_of(site)?.class).map_or(Target::Unknown, Target::Class)
        }
        kind if kind == Kind::New || is_named(site) => resolver.resolve(site).target,
        _ => return None,
    };
    let ours: Vec<_> = match &target {
        Target::Variable(variable) => vec![(site.file(), variable.span())],
        Target::Member(_) | Target::Overloads(_) => {
            target.members().iter().copied().map(extent).collect()
        }
        Target::Class(class) => {
            resolver.parts(*class).iter().map(|it| (it.file, it.outline.span)).collect()
        }
        Target::Foreign(_) | Target::Unknown if meant == "library" => return Some(Outcome::Right),
        Target::Foreign(_) | Target::Unknown => return Some(Outcome::Open),
        Target::Missing => Vec::new(),
    };
    let theirs = places(meant);
    if ours.iter().any(|own| theirs.iter().any(|place| holds(*own, *place))) {
        return Some(if target.members().len() <= 1 { Outcome::Right } else { Outcome::Open });
    }
    if target.members().iter().any(|it| resolver.is_guessed(site, *it)) {
        return Some(Outcome::Open);
    }
    let ours = ours.first().map_or("nothing".into(), |(file, span)| line(file, span.start));
    let theirs = theirs.first().and_then(|(path, at)| Some(line(resolver.file(path)?, *at)));
    Some(Outcome::Wrong(format!("means {}, not {ours}", theirs.as_deref().unwrap_or(meant))))
}

fn judge_overrides<'a>(resolver: &Resolver<'a>, site: Site<'a>, above: &str) -> Option<Outcome> {
    if site.node.role() != Role::Member {
        return None;
    }
    let ours: Vec<_> = resolver.overridden(site.holder()).into_iter().map(extent).collect();
    let theirs = places(above);
    let missed = theirs.iter().find(|place| !ours.iter().any(|own| holds(*own, **place)));
    let extra = ours.iter().find(|own| !theirs.iter().any(|place| holds(**own, *place)));
    Some(match (missed, extra) {
        (Some((path, at)), _) => {
            Outcome::Wrong(format!("overrides {}", line(resolver.file(path)?, *at)))
        }
        (_, Some((file, span))) => {
            Outcome::Wrong(format!("does not override {}", line(file, span.start)))
        }
        _ => Outcome::Right,
    })
}

fn judge_type<'a>(resolver: &Resolver<'a>, site: Site<'a>, written: &str) -> Option<Outcome> {
    let has_value = match site.kind() {
        Kind::Type | Kind::Assign | Kind::NamedArgument => false,
        Kind::TypeTest => site.child(Role::Operand).is_some(),
        _ => site.node.role() != Role::Label && !site.node.is_delegation(),
    };
    if written.is_empty() || !has_value || resolver.names_class(site) {
        return None;
    }
    let Some(ours) = resolver.type_of(site) else { return Some(Outcome::Open) };
    let (own, library) = (written.trim_end_matches('?'), site.library());
    let shared = site.file().profile().shared_name(own);
    let is_array = shared.ends_with("[]") || shared == "Array" && ours.is("[]");
    let theirs = Type::named(if is_array { "[]" } else { shared });
    // Where any type can be marked as nullable, the compiler's answer leaves the mark out.
    let is_marked_alike = library.checks_nulls
        || !theirs.is_primitive()
        || ours.nullable == (own != written || library.boxes_numbers && shared != own);
    // The tables name one class of the library for several, such as `List` for any collection.
    let is_vague = ours.class.is_none() && !ours.is_immutable() && !theirs.is_immutable();
    let is_literal = site.subtree().all(|it| matches!(it.kind(), Kind::Number | Kind::Unary));
    Some(match ours.name == theirs.name && is_marked_alike {
        true => Outcome::Right,
        false if is_literal && library.narrows_literals => Outcome::Open,
        false if is_vague && ours.is("[]") == theirs.is("[]") => Outcome::Open,
        false => {
            let mark = if ours.nullable { "?" } else { "" };
            Outcome::Wrong(format!("is {written}, not {}{mark}", ours.name))
        }
    })
}

/// The end of some code, on one line.
fn shortened(site: Site<'_>) -> String {
    const LENGTH: usize = 70;
    if site.node.role() == Role::Member {
        return site.text().to_owned();
    }
    let code = site.source().split_whitespace().collect::<Vec<_>>().join(" ");
    code[code.len().saturating_sub(LENGTH)..].to_owned()
}
