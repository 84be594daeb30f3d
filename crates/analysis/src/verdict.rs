//! Says whether a refactoring kept behaviour, from the residue in the code that it touches.

use unfactor_detect::{Element, Level, Refactoring, RefactoringType as Type};
use unfactor_flow::{Cause, Comparison, Difference, Scope};
use unfactor_ir::{Extraction, Kind, Member, Pair, Role, Side, Span};
use unfactor_resolve::Site;

use crate::Verdict;
use crate::judge::Case;

/// Code in a message is cut to this many characters.
const QUOTE_LENGTH: usize = 60;

pub(crate) fn of<'a>(
    case: &Case<'_, 'a>,
    refactoring: &Refactoring<'a>,
) -> (Verdict, Option<String>) {
    let differences = match touched(case, refactoring) {
        Ok(differences) => differences,
        Err(reason) => return (Verdict::Unproven, Some(reason)),
    };
    match differences.iter().find(|difference| difference.is_certain).or(differences.first()) {
        Some(difference) if difference.is_certain => (Verdict::Changed, Some(describe(difference))),
        Some(difference) => (Verdict::Unproven, Some(describe(difference))),
        None => (Verdict::Preserving, None),
    }
}

pub(crate) fn main_members<'a>(refactoring: &Refactoring<'a>) -> Pair<Option<Member<'a>>> {
    refactoring.locations.as_ref().map(|locations| locations.first()?.element.member())
}

pub(crate) fn extraction_of<'a>(
    case: &Case<'_, 'a>,
    refactoring: &Refactoring<'a>,
) -> Option<&'a Extraction<'a>> {
    let kinds = [
        Type::ExtractMethod,
        Type::ExtractAndMoveMethod,
        Type::InlineMethod,
        Type::MoveAndInlineMethod,
    ];
    let main = Some(main_members(refactoring)).filter(|_| kinds.contains(&refactoring.kind))?;
    let is_it = |e: &&Extraction<'a>| {
        main[e.side] == Some(e.method) && main[e.side.other()] == Some(e.host[e.side.other()])
    };
    case.versions.matching.extractions().iter().find(is_it)
}

/// The differences that a refactoring answers for, or why there is no telling.
pub(crate) fn touched<'c, 'a>(
    case: &Case<'c, 'a>,
    refactoring: &Refactoring<'a>,
) -> Result<Vec<&'c Difference<'a>>, String> {
    if let Some(extraction) = extraction_of(case, refactoring) {
        return in_extraction(case, extraction);
    }
    let (mut differences, mut is_compared) = (Vec::new(), false);
    let main = main_members(refactoring);
    for side in Side::BOTH {
        for element in refactoring.locations[side].iter().map(|location| location.element) {
            let comparisons = comparisons_of(case, side, element, refactoring);
            is_compared |= !comparisons.is_empty();
            // One of several copies that were pulled up or pushed down answers for itself alone.
            let is_own = |comparison: &&Comparison<'a>| {
                main.transpose().is_none_or(|main| {
                    comparison.members[side] != main[side]
                        || comparison.members == main
                        || !case.versions.are_linked(main)
                })
            };
            for comparison in comparisons.iter().filter(|_| side == Side::After) {
                differences.extend(unpassed_fields(case, comparison.members));
            }
            let all = comparisons
                .into_iter()
                .filter(is_own)
                .flat_map(|comparison| &comparison.differences);
            differences.extend(all.filter(|difference| concerns(side, element, difference)));
        }
    }
    for member in [main.before, main.after]
        .into_iter()
        .flatten()
        .filter(|_| refactoring.kind.level() != Level::Class)
    {
        let is_outward = refactoring.locations.after.iter().any(|at| matches!(at.element, Element::Member(_)) || matches!(at.element, Element::InMember(_, node) if node.kind() == Kind::Parameter));
        if is_outward && case.residue.unsearched.contains(&member.name()) {
            return Err(format!("`{}` is too common a name to find all its uses", member.name()));
        }
        differences.extend(
            case.residue
                .differences()
                .filter(|difference| is_outward && follows_from(case, main, difference)),
        );
    }
    match is_compared {
        true => Ok(differences),
        false => Err("its code has no counterpart to be compared with".to_owned()),
    }
}

/// The differences in the calls of a method that now gets from them what it read from fields.
fn unpassed_fields<'c, 'a>(
    case: &Case<'c, 'a>,
    members: Pair<Member<'a>>,
) -> Vec<&'c Difference<'a>> {
    if members.before.kind() != Kind::Method || !case.versions.takes_former_fields(members) {
        return Vec::new();
    }
    let is_call = |side: Side, site: Site<'a>| {
        site.kind() == Kind::Call
            && case.versions.resolvers[side].resolve(site).target.members().contains(&members[side])
    };
    let is_in_call = |difference: &&Difference<'a>| {
        Side::BOTH.into_iter().any(|side| {
            let sites = [difference.sites[side], difference.uses[side]].into_iter().flatten();
            sites.flat_map(|site| site.ancestors().chain([site])).any(|site| is_call(side, site))
        })
    };
    case.residue.differences().filter(is_in_call).collect()
}

fn comparisons_of<'c, 'a>(
    case: &Case<'c, 'a>,
    side: Side,
    element: Element<'a>,
    refactoring: &Refactoring<'a>,
) -> Vec<&'c Comparison<'a>> {
    let of_member = |member| case.residue.comparisons_of(side, member);
    match element {
        Element::Class(class)
            if matches!(refactoring.kind.level(), Level::Class | Level::Package) =>
        {
            case.residue
                .comparisons
                .iter()
                .filter(|comparison| comparison.members[side].class == class)
                .collect()
        }
        Element::Class(class) | Element::InHeader(class, _) => {
            Site::header_of(class).into_iter().flat_map(|header| of_member(header.member)).collect()
        }
        Element::Member(member) | Element::InMember(member, _) => {
            let outermost = member
                .node
                .ancestors()
                .filter(|node| matches!(node.role(), Role::Member | Role::Accessor));
            std::iter::once(member)
                .chain(outermost.map(|node| member.at(node)))
                .flat_map(of_member)
                .collect()
        }
    }
}

/// Whether a difference lies in an element or, for a variable, in a statement that uses it.
fn concerns<'a>(side: Side, element: Element<'a>, difference: &Difference<'a>) -> bool {
    let Element::InMember(member, node) = element else { return true };
    let uses = node.kind().is_variable().then(|| node.uses()).into_iter().flatten();
    let mut places = std::iter::once(node)
        .chain(uses)
        .map(|node| Site::new(member, node).statement().map_or(node, |statement| statement.node));
    let sites = [difference.sites[side], difference.uses[side]];
    difference.cause == Cause::Limit
        || places.any(|place| sites.iter().flatten().any(|site| place.contains(site.node)))
}

/// Whether a difference elsewhere is about a use or an override of the refactored member.
fn follows_from<'a>(
    case: &Case<'_, 'a>,
    main: Pair<Option<Member<'a>>>,
    difference: &Difference<'a>,
) -> bool {
    let refers = |side: Side| match (difference.cause, difference.sites[side], main[side]) {
        (Cause::Binding | Cause::Arguments, Some(site), Some(member)) => {
            difference.is_certain
                && difference
                    .sites
                    .transpose()
                    .is_some_and(|sites| sites.same(|site| site.node.content_hash()))
                && case.versions.resolvers[side].resolve(site).target.members().contains(&member)
        }
        (Cause::Override | Cause::Initialization, site, Some(member)) => {
            [site, difference.witness[side]].iter().flatten().any(|site| site.node == member.node)
        }
        _ => false,
    };
    Side::BOTH.into_iter().any(refers)
}

/// The differences in the extracted code, its calls, and the statements that it came from.
pub(crate) fn in_extraction<'c, 'a>(
    case: &Case<'c, 'a>,
    extraction: &Extraction<'a>,
) -> Result<Vec<&'c Difference<'a>>, String> {
    let (side, method) = (extraction.side, extraction.method);
    let mut comparisons = case
        .residue
        .comparisons_of(side, method)
        .filter(|comparison| comparison.members[side].node.contains(extraction.host[side].node));
    let Some(comparison) =
        comparisons.find(|comparison| comparison.inlined[side].contains(&method))
    else {
        return Err(format!("`{}` cannot be read in place of its call", method.name()));
    };
    let source =
        extraction.statements.iter().map(|nodes| nodes[side.other()].span()).reduce(Span::to);
    let is_inside = |site: Site<'a>| {
        let is_nested = site.member != comparison.members[side]
            && site.member.node.tree().root() != comparison.members[side].node.tree().root()
            && method
                .node
                .subtree()
                .any(|call| call.kind() == Kind::Call && call.text() == site.holder().name());
        method.node.contains(site.node)
            || is_nested
            || extraction.calls.iter().any(|(_, call)| call.contains(site.node))
    };
    let was_inside = |site: Site<'a>| {
        std::ptr::eq(site.file(), extraction.host[side.other()].file())
            && source.is_some_and(|source| source.contains(site.span()))
    };
    let touches = |sites: Pair<Option<Site<'a>>>| {
        sites[side].is_some_and(is_inside) || sites[side.other()].is_some_and(was_inside)
    };
    let is_around = |causes: &[Cause]| {
        comparison.differences.iter().any(|d| causes.contains(&d.cause) && !touches(d.sites))
    };
    let jumps = method
        .node
        .subtree()
        .any(|node| node.kind() == Kind::Return && node.parent() != method.body());
    // An edit of the host's own tests, handlers or values reaches the extracted code, and is no part of it.
    let answers = |difference: &&Difference<'a>| match difference.cause {
        Cause::Condition | Cause::Unguarded
            if is_around(&[Cause::Test, Cause::Operation, Cause::Negation]) =>
        {
            false
        }
        Cause::Condition => jumps || touches(difference.sites),
        Cause::Scope(_) if is_around(&[Cause::Operation]) => touches(difference.witness),
        Cause::Value if !touches(difference.sites) => {
            touches(difference.uses) && !is_around(&[Cause::Operation])
        }
        _ => touches(difference.sites),
    };
    let mut own: Vec<_> = comparison.differences.iter().filter(answers).collect();
    // Beside the host's own edits, steps pair badly. Where the code runs is still the call's doing.
    let is_placement = |own: &&Difference<'a>| match own.cause {
        Cause::Order | Cause::Scope(_) => own.sites[side].is_some_and(is_inside),
        cause => cause == Cause::Negation,
    };
    let is_edit = |d: &Difference<'a>| {
        matches!(d.cause, Cause::Operation | Cause::Test | Cause::Value)
            && !touches(d.sites)
            && !touches(d.uses)
    };
    let is_host_edited =
        is_around(&[Cause::Operation, Cause::Test]) || comparison.differences.iter().any(is_edit);
    if !own.is_empty()
        && is_host_edited
        && !own.iter().any(is_placement)
        && case.versions.matches_in_place(extraction)
    {
        own.retain(|own| matches!(own.cause, Cause::Declaration | Cause::Initialization));
    }
    let overrides =
        case.residue.comparisons_of(side, method).filter(|other| other.members[side] == method);
    own.extend(overrides.flat_map(|other| &other.differences));
    Ok(own)
}

/// Code for a message: on one line, short, and in backticks.
pub(crate) fn quote(site: Site<'_>) -> String {
    let is_declaration = site.kind().is_function() || site.kind() == Kind::Class;
    let code = if is_declaration { site.text() } else { site.source() };
    let mut text = code.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some((at, _)) = text.char_indices().nth(QUOTE_LENGTH) {
        text.replace_range(at.., "…");
    }
    format!("`{text}`")
}

/// What differs, as a sentence without its full stop.
pub(crate) fn describe(difference: &Difference<'_>) -> String {
    // The value of `this` has the member as its origin, and that of a parameter its declaration.
    let value = |site: Site<'_>| match (difference.cause, site.kind()) {
        (Cause::Value | Cause::Order, Kind::Parameter | Kind::Local) => {
            format!("`{}`", site.text())
        }
        (Cause::Value, kind) if kind.is_function() => "`this`".to_owned(),
        _ => quote(site),
    };
    let is_result =
        difference.sites.both(|site| site.is_some_and(|site| site.kind().is_function()));
    let code = difference
        .sites
        .map(|site| site.map(|site| if is_result { quote(site) } else { value(site) }));
    let counts = difference.sites.map(|site| Some(site?.children_in(Role::Argument).count()));
    let this = code.after.clone().or(code.before.clone()).unwrap_or_default();
    let witness =
        difference.witness.after.or(difference.witness.before).map(quote).unwrap_or_default();
    match (difference.cause, code.before, code.after) {
        (Cause::Binding, ..) if difference.is_certain => {
            format!("{this} now refers to something else")
        }
        (Cause::Binding, ..) => format!("{this} may now refer to something else"),
        (Cause::Arguments, ..) if counts.before == counts.after => {
            format!("the arguments of {this} reach other parameters")
        }
        (Cause::Arguments, ..) if difference.sites.same(|site| site.map(Site::text)) => {
            format!("{this} has another number of arguments")
        }
        (Cause::Type, Some(old), Some(new)) if old == new => format!("{new} names another class"),
        (Cause::Order, ..) => format!("{this} and {witness} run in the opposite order"),
        (Cause::Condition | Cause::Unguarded, ..) => {
            format!("{this} is reached under another condition")
        }
        (Cause::Negation, ..) => format!("the test {this} has the opposite effect"),
        (Cause::Scope(scope), ..) => {
            let way = if difference.witness.before.is_some() { "no longer" } else { "now" };
            let construct = match scope {
                Scope::Handler => "handler or resource scope",
                Scope::Lock => "lock",
                Scope::Loop => "loop",
                Scope::Lambda => "lambda",
            };
            format!("{this} is {way} inside a {construct}")
        }
        (Cause::Arithmetic, ..) => format!("{this} is computed in another type"),
        (Cause::Overload, ..) => format!("an argument of {this} has another type"),
        (Cause::Override, ..) => format!("a call of {witness} runs another body for {this}"),
        (Cause::Initialization, ..) => format!("{this} is read before it is initialised"),
        (Cause::Limit, ..) => format!("the two versions of {this} could not be compared"),
        (_, Some(old), Some(new)) if old == new => format!("{new} has another value"),
        (_, Some(old), Some(new)) => format!("{old} became {new}"),
        (_, Some(_), None) => format!("{this} is gone"),
        _ => format!("{this} is new"),
    }
}
