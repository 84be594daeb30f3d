//! Says which readings may show that two bodies say the same in other words. Their differences would
//! lie in code that nobody wrote, so they count only if they leave none.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::Versions;
use crate::evaluate::{Reading, first_truth, is_bare_super, reads_after_stores};
use crate::forwarding::forwarded_use;

/// The nodes of each version.
type Code<'a> = Pair<Vec<Site<'a>>>;

pub(crate) fn readings<'a, 'r>(
    versions: &Versions<'a>,
    code: &Code<'a>,
    plainly: Reading<'r>,
) -> Vec<Reading<'r>> {
    let (spelt, mut readings) = (Reading { reads_synonyms: true, ..plainly }, Vec::new());
    let construct = |site: Site<'_>| {
        (site.kind() == Kind::Try || matches!(site.node.role(), Role::Class | Role::Catch))
            .then_some(())
    };
    if differs_in(code, library_use)
        || differs_in(code, list_form)
        || differs_in(code, construct)
        || differs_in(code, implied_code)
        || differs_in(code, narrowing_cast)
    {
        readings.extend([spelt, Reading { relates_tests: true, ..spelt }]);
    }
    if differs_in(code, switch_by_value) {
        readings.push(Reading { reads_labels: true, ..plainly });
    }
    if differs_in(code, |site| forwarded_use(site).map(drop)) {
        readings.push(Reading { shortens_lambdas: true, ..spelt });
    }
    if differs_in(code, |site| site.kind().is_loop().then(|| site.kind())) {
        readings.push(Reading { follows_cursors: true, ..spelt });
    }
    if code.before.iter().any(|site| site.kind().is_loop()) && differs_in(code, first_truth) {
        readings.push(Reading { lowers_flags: true, ..plainly });
    }
    if Side::BOTH.into_iter().any(|side| calls_accessor_of_other(code, side)) {
        readings.push(Reading { calls_accessors: true, ..spelt });
    }
    if differs_in(code, |site| (site.kind() == Kind::Unary && site.text() == "^").then_some(())) {
        readings.push(Reading { counts_from_end: true, ..spelt });
    }
    if differs_in(code, negated_junction) {
        readings.push(Reading { tests_junctions: true, ..plainly });
    }
    if differs_in(code, given_null) {
        readings.push(Reading { absorbs_nulls: true, ..plainly });
    }
    if !code.as_ref().same(|code| reads_after_stores(code)) {
        readings.push(Reading { forwards_stores: true, ..plainly });
    }
    if Side::BOTH
        .into_iter()
        .any(|side| code[side].iter().any(|it| is_given_to_extracted(versions, side, *it)))
    {
        readings.push(Reading { runs_lent_code: true, ..spelt });
    }
    readings
}

fn is_given_to_extracted<'a>(versions: &Versions<'a>, side: Side, lambda: Site<'a>) -> bool {
    let callee = || {
        let call = lambda.ancestors().find(|it| it.kind() != Kind::NamedArgument)?;
        versions.resolvers[side].resolve(call).target.member()
    };
    lambda.kind() == Kind::Lambda && callee().is_some_and(|it| versions.is_extracted(it))
}

fn differs_in<'a, T: PartialEq>(code: &Code<'a>, feature: impl Fn(Site<'a>) -> Option<T>) -> bool {
    let features = |side: Side| code[side].iter().filter_map(|site| feature(*site));
    features(Side::Before).ne(features(Side::After))
}

/// The name and the number of parts of a use that has a definition or a synonym.
fn library_use(site: Site<'_>) -> Option<(&str, usize)> {
    let (library, name) = (site.library(), site.text());
    let has_other_words = matches!(site.kind(), Kind::Call | Kind::Select | Kind::Binary)
        && (library.synonym(name).is_some() || library.definitions_of(name).next().is_some());
    has_other_words.then(|| (name, site.children().count()))
}

/// Code that may only say what would hold without it: a bare `super()`, a test for null beside one of
/// the type, or a range for two comparisons.
fn implied_code(site: Site<'_>) -> Option<Kind> {
    let is_beside_type_test = |test: Site<'_>| {
        let joint = test.parent().filter(|it| matches!(it.text(), "&&" | "||"));
        joint.is_some_and(|joint| joint.subtree().any(|it| it.kind() == Kind::TypeTest))
    };
    let is_implied = match site.kind() {
        Kind::Null => site.parent().is_some_and(is_beside_type_test),
        Kind::Binary => site.text() == "in",
        _ => is_bare_super(site),
    };
    is_implied.then(|| site.kind())
}

/// A cast in a language whose tests narrow the type of a variable as well.
fn narrowing_cast(site: Site<'_>) -> Option<()> {
    (site.kind() == Kind::Cast && site.library().narrows_tested).then_some(())
}

/// A switch in a language whose `==` cannot stand for its labels.
fn switch_by_value(site: Site<'_>) -> Option<()> {
    (site.kind() == Kind::Switch && site.library().compares_by_identity).then_some(())
}

fn negated_junction(site: Site<'_>) -> Option<()> {
    let is_junction = site.kind() == Kind::Binary && matches!(site.text(), "&&" | "||");
    (is_junction && site.parent()?.kind() == Kind::Unary).then_some(())
}

/// A `null` that a body returns, or that a choice or a variable is given.
fn given_null(site: Site<'_>) -> Option<()> {
    let is_used = || {
        site.node.role() == Role::Argument
            || site.parent().is_some_and(|it| matches!(it.text(), "==" | "!="))
    };
    (site.kind() == Kind::Null && !is_used()).then_some(())
}

/// How a list of values is written: what holds it, its bracket and its length.
fn list_form(site: Site<'_>) -> Option<impl PartialEq + use<'_>> {
    let holder = site.parent().filter(|_| site.kind() == Kind::List)?;
    Some((holder.kind(), holder.node.type_text(), site.text(), site.children().count()))
}

/// Whether `side` calls an accessor more often, whose property the other version names.
fn calls_accessor_of_other(code: &Code<'_>, side: Side) -> bool {
    let names =
        code[side.other()].iter().filter(|it| matches!(it.kind(), Kind::Name | Kind::Select));
    let mut accessors =
        names.filter_map(|name| (name.library().accessor_names)(name.text())).peekable();
    if accessors.peek().is_none() {
        return false;
    }
    let mut surplus: FxHashMap<&str, isize> = FxHashMap::default();
    for (of, weight) in [(side, 1), (side.other(), -1)] {
        let calls = code[of].iter().filter(|site| site.kind() == Kind::Call);
        calls.for_each(|call| *surplus.entry(call.text()).or_default() += weight);
    }
    accessors.flatten().any(|name| surplus.get(name.as_str()).is_some_and(|&count| count > 0))
}
