//! Puts differences into words.

use unfactor_flow::{Cause, Difference, Scope, Versions};
use unfactor_ir::{Flags, Flavor, Kind, Member, Pair, Role, Side, words};
use unfactor_resolve::{Resolver, Site, Target, bind_arguments, import_of};

/// Code in a message is cut to this many characters.
const QUOTE_LENGTH: usize = 60;

/// Code for a message: on one line, short, and in backticks.
pub(crate) fn quote(site: Site<'_>) -> String {
    let is_declaration =
        (site.kind().is_function() || site.kind() == Kind::Class) && !site.text().is_empty();
    // What the source leaves unwritten, such as the parameter `it`, has its name to go by.
    quote_code(if is_declaration || site.source().is_empty() { site.text() } else { site.source() })
}

pub(crate) fn quote_code(code: &str) -> String {
    shortened(on_one_line(code))
}

fn on_one_line(code: &str) -> String {
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn shortened(mut text: String) -> String {
    if let Some((at, _)) = text.char_indices().nth(QUOTE_LENGTH) {
        text.replace_range(at.., "…");
    }
    format!("`{text}`")
}

/// Two pieces of code whose quotes would be alike, each from shortly before they part.
fn contrast(sites: Pair<Site<'_>>) -> Option<Pair<String>> {
    const CONTEXT: usize = 15;
    // In a literal, white space counts too.
    let texts = sites.map(|site| match site.kind().is_literal() {
        true => site.text().to_owned(),
        false => on_one_line(site.source()),
    });
    let shared = texts.before.chars().zip(texts.after.chars()).take_while(|(a, b)| a == b).count();
    let start = shared.saturating_sub(CONTEXT);
    let part = |text: &String| {
        let rest: String = text.chars().skip(start).collect();
        shortened(if start > 0 { format!("…{rest}") } else { rest })
    };
    let differs = !sites.same(|site| site.node.content_hash()) && texts.before != texts.after;
    (differs && !sites.either(|site| site.kind().is_function() || site.kind().is_variable()))
        .then(|| texts.as_ref().map(part))
}

/// What a name refers to, if the project or an import declares it.
pub(crate) fn meaning<'a>(resolver: &Resolver<'a>, name: Site<'a>) -> Option<String> {
    match resolver.resolve(name).target {
        Target::Member(member) => Some(described(member)),
        Target::Variable(near) => {
            let noun = if near.kind() == Kind::Method { "function" } else { "variable" };
            Some(format!("the {noun} of line {}", name.at(near).line()))
        }
        _ => import_of(name.file(), name.text()).map(|import| format!("`{}`", import.path)),
    }
}

/// What a name meant and means, if words can tell the two apart.
fn other_meaning<'a>(versions: &Versions<'a>, names: Pair<Site<'a>>) -> Option<String> {
    let meant =
        Pair::from_fn(|side| meaning(&versions.resolvers[side], names[side])).transpose()?;
    if meant.before != meant.after {
        return Some(format!("meant {}, and now means {}", meant.before, meant.after));
    }
    let old = versions.resolvers.before.resolve(names.before).target.member()?;
    let renamed = versions.counterpart(Side::Before, old).filter(|it| it.name() != old.name())?;
    Some(format!("meant what is now {}, and another member took its name", described(renamed)))
}

pub(crate) fn described(member: Member<'_>) -> String {
    match member.class.flavor() {
        Flavor::Module => format!("the top-level `{}`", member.name()),
        _ => format!("`{}.{}`", member.class.name(), member.name()),
    }
}

/// For two values that are written alike, what tells them apart: the code that they reach.
fn other_value(difference: &Difference<'_>, value: &str, is_this: bool) -> String {
    let uses =
        difference.uses.transpose().filter(|_| difference.uses.after != difference.sites.after);
    match uses.map(|uses| uses.map(quote)) {
        None => format!("{value} has another value"),
        Some(Pair { after, .. }) if is_this => {
            format!("{after} depends on `this`, which is now another object")
        }
        Some(Pair { before, after }) if before != after => format!("{before} became {after}"),
        Some(Pair { after, .. }) => format!("{after} gets its value from another {value}"),
    }
}

/// The parameter that two calls leave to its default, if that is written otherwise.
fn other_default<'a>(versions: &Versions<'a>, difference: &Difference<'a>) -> Option<String> {
    let calls = difference.sites.transpose()?;
    let callees = versions.targets(calls)?;
    let slots = bind_arguments(calls.after.node, callees.after)?;
    let mut left_out = slots.into_iter().filter(|it| it.values.is_empty()).map(|it| it.parameter);
    left_out.find_map(|parameter| {
        let old = callees.before.parameters().find(|it| it.text() == parameter.text())?;
        let defaults =
            Pair::new(Site::new(callees.before, old), Site::new(callees.after, parameter));
        let defaults = defaults.map(|it| it.child(Role::Value)).transpose()?;
        let Pair { before, after } = contrast(defaults)?;
        Some(format!("`{}`, whose default {before} became {after}", parameter.text()))
    })
}

/// What differs, as a sentence without its full stop.
pub(crate) fn describe<'a>(versions: &Versions<'a>, difference: &Difference<'a>) -> String {
    // The value of `this` has the member as its origin, and that of a parameter its declaration.
    let value = |site: Site<'_>| match (difference.cause, site.kind()) {
        (
            Cause::Value | Cause::Order | Cause::Negation | Cause::Condition,
            Kind::Parameter | Kind::Local,
        )
        | (Cause::Discovery | Cause::Audience | Cause::GeneratedParameter, Kind::Field) => {
            format!("`{}`", site.text())
        }
        (Cause::PairedByName | Cause::QueriedByName | Cause::InjectedByName, _) => {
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
        (Cause::Binding, Some(old), Some(new)) if difference.is_certain && old != new => {
            format!("{old} became {new}, which refers to something else")
        }
        (Cause::Binding, ..) if difference.is_certain => {
            let change = difference.sites.transpose().and_then(|it| other_meaning(versions, it));
            format!("{this} {}", change.as_deref().unwrap_or("now refers to something else"))
        }
        (Cause::Binding, ..) => format!("{this} may now refer to something else"),
        (Cause::Arguments, ..) if counts.before == counts.after => {
            let verb = if difference.is_certain { "reach" } else { "may reach" };
            format!("the arguments of {this} {verb} other parameters")
        }
        (Cause::Arguments, ..) if difference.sites.same(|site| site.map(Site::text)) => {
            format!("{this} has another number of arguments")
        }
        (Cause::Type, Some(old), Some(new)) if old == new => {
            let is_presumed = |side: Side| {
                let site = difference.sites[side]?;
                let written = site.node.type_text().unwrap_or(site.text());
                words::split(written)
                    .find(|it| versions.resolvers[side].is_presumed(site.class(), it))
            };
            match (is_presumed(Side::Before), is_presumed(Side::After)) {
                (None, Some(name)) => format!("no import in sight brings `{name}` any more"),
                _ => format!("{new} names another class"),
            }
        }
        (Cause::Declaration, Some(old), Some(new))
            if old == new
                && difference.sites.after.is_some_and(|it| it.kind() == Kind::Annotation) =>
        {
            match difference.witness.after {
                Some(_) => format!("{new} and {witness} changed places"),
                None => format!("a name in {new} now means something else"),
            }
        }
        (Cause::Declaration, Some(old), Some(new))
            if old == new && difference.sites.after.is_some_and(|it| it.kind() == Kind::Type) =>
        {
            format!("{new} names another class")
        }
        (Cause::Declaration, Some(old), Some(new)) if old == new => {
            format!("{new} is declared differently")
        }
        (Cause::Order, ..)
            if difference.sites.after.is_some_and(|it| it.kind() == Kind::EnumConstant) =>
        {
            format!("{this} and {witness} changed places in their enum")
        }
        (Cause::Order, ..) => {
            // The calls of one long chain begin alike.
            let sites = Pair::new(difference.sites.after, difference.witness.after).transpose();
            let parts = sites.filter(|_| this == witness).and_then(contrast);
            let Pair { before: one, after: other } = parts.unwrap_or(Pair::new(this, witness));
            format!("{one} and {other} run in the opposite order")
        }
        (Cause::Condition, ..)
            if difference.sites.after.is_some_and(|it| it.node == it.member.node) =>
        {
            format!("{this} gives its result under another condition")
        }
        (Cause::Condition, ..)
            if difference.sites.after.is_some_and(|it| it.kind().is_variable()) =>
        {
            format!("{this} keeps its first value under another condition")
        }
        (Cause::Condition | Cause::Unguarded, ..) => {
            format!("{this} is reached under another condition")
        }
        (Cause::Repetition, ..) => {
            format!("{this} is called another number of times, and may not answer alike each time")
        }
        (Cause::Negation, ..) => format!("the test {this} has the opposite effect"),
        (Cause::Scope(scope), ..) => {
            let way = match (difference.witness.before, difference.witness.after) {
                (Some(_), Some(_)) => "now inside another",
                (Some(_), None) => "no longer inside a",
                (None, _) => "now inside a",
            };
            let construct = match scope {
                Scope::Handler => "handler or resource scope",
                Scope::Lock => "lock",
                Scope::Loop => "loop",
                Scope::Lambda => "lambda",
            };
            format!("{this} is {way} {construct}")
        }
        (Cause::Arithmetic, ..) if !difference.is_certain => {
            format!("{this} may be computed in another type")
        }
        (Cause::Arithmetic, ..) => format!("{this} is computed in another type"),
        (Cause::Conversion, Some(old), Some(new)) if old != new => {
            format!("{old} became {new}, which has another type")
        }
        (Cause::Conversion, ..) => format!("{this} has another type"),
        (Cause::Overload, ..) => format!("an argument of {this} has another type"),
        (Cause::Override, None, _) => {
            let owner = difference.witness.after.map_or("", |other| other.class().name());
            format!("{this} and the one in `{owner}` now override one another")
        }
        (Cause::Override, ..) => {
            let called = difference.witness.before.map_or("", Site::text);
            let owner = difference.sites.after.map_or("", |site| site.class().name());
            format!("a call of `{called}` runs another body for `{owner}`")
        }
        (Cause::Generated, Some(member), _) if let Some(sites) = difference.sites.transpose() => {
            let work = match (sites.before.kind(), sites.before.child(Role::Parameter)) {
                (Kind::Constructor, _) => "fills its fields".to_owned(),
                (_, Some(_)) => format!("sets `{}`", sites.after.text()),
                (_, None) => format!("returns `{}`", sites.after.text()),
            };
            format!("{member} is now generated and only {work}, which is not what it did")
        }
        (Cause::GeneratedParameter, ..) => {
            format!("a generated constructor takes {this} in only one version")
        }
        (Cause::ForeignOverride, ..) => {
            format!("{this} may start or stop overriding a member from outside the project")
        }
        (Cause::Sharing, ..) => {
            let is_shared = difference.sites.after.is_some_and(|site| site.node.has(Flags::STATIC));
            let way = if is_shared { "now" } else { "no longer" };
            format!("{this} is {way} shared by all instances")
        }
        (Cause::Copies, ..) => {
            format!("{this} is one field in one version, and several in the other")
        }
        (Cause::Identity, ..) => format!("{this} depends on `this`, which is now another object"),
        (Cause::Discovery, ..) => {
            format!("{this} may be found by its name, signature or modifiers")
        }
        (Cause::NamedInText, ..) => format!("{witness} may still mean {this}"),
        (Cause::PairedByName, ..) => format!("{witness} pairs {this} with another by its name"),
        (Cause::QueriedByName, ..) => format!("{witness} asks for {this} by its old name"),
        (Cause::InjectedByName, ..) => {
            format!("the name of {this} decides whether it is given {witness}")
        }
        (Cause::NameTaken, ..) => format!("uses that do not follow {this} reach another member"),
        (Cause::Relative, ..) => format!("{this} is now looked for in another package"),
        (Cause::Wrapping, ..) => format!("{witness} covers {this} in only one version"),
        (Cause::Audience, ..)
            if difference.sites.after.is_some_and(|it| it.kind() == Kind::Initializer) =>
        {
            format!("{witness} runs this initialiser in only one version")
        }
        (Cause::Audience, ..)
            if difference.sites.after.is_some_and(|it| it.kind() == Kind::Constructor) =>
        {
            format!("{witness} runs this constructor in only one version")
        }
        (Cause::Audience, ..) => format!("{witness} has {this} in only one version"),
        (Cause::Delegation, ..) => format!("{this} is left to a delegate in only one version"),
        (Cause::Outranked, ..) => {
            format!("the standard library has a {this} too, which may come first")
        }
        (Cause::Positions, ..) => format!("{this} may still get its arguments in the old order"),
        (Cause::Layout, ..) => format!("{this} has another place among fields whose order counts"),
        (Cause::Initialization, ..) => {
            let verb = match (difference.sites.after.is_some(), difference.is_certain) {
                (true, true) => "is",
                (true, false) => "may be",
                (false, true) => "was",
                (false, false) => "may have been",
            };
            format!("{this} {verb} read before it is initialised")
        }
        (Cause::Parted, ..) => format!("{this} and {witness} are now initialised in either order"),
        (Cause::Operator, ..) => format!("an operator in {this} may now run another {witness}"),
        (Cause::Limit, ..)
            if !difference.sites.same(|it| it.map(|it| &it.member.chunk.condition)) =>
        {
            format!("{this} is compiled under another condition")
        }
        (Cause::Limit, ..) => format!("the two versions of {this} could not be compared"),
        (_, Some(old), Some(new)) if old == new => {
            match difference.sites.transpose().and_then(contrast) {
                Some(parts) => format!("{} became {}", parts.before, parts.after),
                None if let Some(change) = other_default(versions, difference) => {
                    format!("{new} leaves out {change}")
                }
                None => other_value(difference, &new, is_result),
            }
        }
        (_, Some(old), Some(new)) => format!("{old} became {new}"),
        (_, Some(_), None) => format!("{this} is gone"),
        _ => format!("{this} is new"),
    }
}
