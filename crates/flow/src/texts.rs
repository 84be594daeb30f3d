//! Compares two strings that are put together from pieces, however their literals are cut up.

use unfactor_ir::{Kind, Pair, Side, hash_text};

use crate::compare::Comparer;
use crate::guard::Guard;
use crate::program::{Op, Value, ValueId};

/// A string as the values in it, and the fixed text before, between and after those.
struct Pattern {
    values: Vec<ValueId>,
    fixed: Vec<String>,
    literals: Vec<ValueId>,
}

impl<'a> Comparer<'_, 'a> {
    /// Each of `bare` is a concatenation or a literal.
    pub(crate) fn same_text(
        &mut self,
        ids: Pair<ValueId>,
        bare: Pair<ValueId>,
        context: Guard,
    ) -> bool {
        let values = self.values(bare);
        let mut pieces = Pair::from_fn(|side| self.pieces(side, bare[side]));
        let patterns = Pair::from_fn(|side| self.pattern(side, bare[side], &pieces[side]));
        if patterns.before.fixed == patterns.after.fixed {
            for side in Side::BOTH {
                patterns[side].literals.iter().for_each(|&literal| self.reach(side, literal));
            }
            pieces = patterns.map(|pattern| pattern.values);
        } else if values.either(|value| value.op != Op::Concat || value.label == Op::formatted()) {
            return self.differ(ids, bare);
        }
        let sites = values.map(|value| Some(value.origin));
        self.operands(sites, pieces.as_ref().map(|pieces| &pieces[..]), context)
            & self.same_circumstances(values, context)
    }

    fn pieces(&mut self, side: Side, text: ValueId) -> Vec<ValueId> {
        let program = &self.programs[side];
        let (mut pieces, mut pending) = (Vec::new(), vec![text]);
        while let Some(id) = pending.pop().filter(|_| !self.is_spent()) {
            self.work += 1;
            let value = &program.values[program.bare(id)];
            if value.op == Op::Concat
                && (id == text
                    || value.label != Op::formatted()
                        && (!value.effects.may_read() || value.at == program.values[text].at))
            {
                self.reach(side, id);
                pending.extend(value.operands.iter().rev());
            } else {
                pieces.push(id);
            }
        }
        pieces
    }

    fn pattern(&self, side: Side, text: ValueId, pieces: &[ValueId]) -> Pattern {
        let program = &self.programs[side];
        if let Some((&format, items)) = program.values[text].operands.split_first()
            && program.values[text].label == Op::formatted()
            && let Some(fixed) = around_places(program.values[format].origin.text())
        {
            let fixed = fixed.into_iter().map(str::to_owned).collect();
            return Pattern { values: items.to_vec(), fixed, literals: vec![format] };
        }
        let (mut values, mut literals) = (Vec::new(), Vec::new());
        let mut fixed = vec![String::new()];
        for &piece in pieces {
            match literal_text(&program.values[program.bare(piece)]) {
                Some(text) => {
                    fixed[values.len()].push_str(text);
                    literals.push(piece);
                }
                None => {
                    fixed.push(String::new());
                    values.push(piece);
                }
            }
        }
        Pattern { values, fixed, literals }
    }
}

/// Whether two values are strings of which at least one is put together.
pub(crate) fn are_texts(values: Pair<&Value<'_>>) -> bool {
    values.either(|value| value.op == Op::Concat)
        && values.both(|value| value.op == Op::Concat || literal_text(value).is_some())
}

/// The text of a literal before, between and after `{0}`, `{1}` and so on, if it has no other brace
/// and no escape that could stand for one.
pub(crate) fn around_places(literal: &str) -> Option<Vec<&str>> {
    let mut rest = literal.strip_prefix('"')?.strip_suffix('"')?;
    let mut fixed = Vec::new();
    while let Some((head, tail)) = rest.split_once(&format!("{{{}}}", fixed.len())) {
        fixed.push(head);
        rest = tail;
    }
    fixed.push(rest);
    let is_plain = |text: &&str| {
        !text.contains(['{', '}']) && ["\\u", "\\U", "\\x"].iter().all(|it| !text.contains(it))
    };
    fixed.iter().all(is_plain).then_some(fixed)
}

/// What stands between the quotes of a literal, unless text after it could prolong its last escape.
fn literal_text<'a>(value: &Value<'a>) -> Option<&'a str> {
    let written = value.origin.text();
    let is_literal = value.origin.kind() == Kind::String
        && value.op == Op::Apply
        && value.label == hash_text(written);
    let text = written.strip_prefix('"')?.strip_suffix('"').filter(|_| is_literal)?;
    let is_open = text.rsplit_once('\\').is_some_and(|(_, escape)| {
        escape.starts_with(|first: char| first == 'x' || first.is_ascii_digit())
            && escape[1..].chars().all(|digit| digit.is_ascii_hexdigit())
    });
    (!is_open).then_some(text)
}
