//! Weighs the evidence that a local stands for code which the other version has in its place.

use crate::similarity::flag;

#[derive(Debug)]
pub struct Likeness {
    pub local: Local,
    pub uses: Uses,
    pub value: Value,
    /// The code was another local's value.
    pub replaces_initialiser: bool,
    /// The code was a statement whose value nothing used.
    pub was_dropped: bool,
    /// The two bodies are versions of one member, rather than an extraction.
    pub is_whole: bool,
    /// The share of its body that is matched.
    pub coverage: f32,
}

/// What sort of local it is.
#[derive(Debug)]
pub struct Local {
    pub is_inlined: bool,
    pub is_uninitialised: bool,
    pub is_reassigned: bool,
    pub is_returned: bool,
    pub is_of_loop: bool,
    /// Its value is another variable.
    pub is_alias: bool,
    /// The other version declares its name too.
    pub has_namesake: bool,
    /// The similarity of its declaration to a statement of the other version.
    pub declaration: f32,
    /// That statement declares a local which has no counterpart either.
    pub is_replaced: bool,
    /// That statement assigns to a field of its name.
    pub is_field_there: bool,
}

/// What the other version has where it is used.
#[derive(Debug)]
pub struct Uses {
    /// The similarity of the statements in which it best stands for other code, if it does.
    pub statement: Option<f32>,
    /// That code is its value, but for the names of variables.
    pub is_exact: bool,
    /// That code is its value, or a part of it.
    pub contains: bool,
    /// That code is one of the cases between which its value chooses.
    pub is_case: bool,
    /// That code makes the same call as its value, with other arguments or not.
    pub is_same_call: bool,
    /// The shares of its uses that are in linked statements, and that stand for its value there.
    pub linked: f32,
    pub explained: f32,
    /// The largest share of its value's names that the counterpart of a using statement has more.
    pub moved_names: f32,
}

/// What the other version has of its value.
#[derive(Debug)]
pub struct Value {
    /// The share of its parts that the other version has nowhere.
    pub novelty: f32,
    /// The share of the largest part that the other version has in code which changed or is gone.
    pub lost_part: f32,
    /// How alike the most similar of such code is, and where it stands.
    pub lost_like: f32,
    pub is_at_declaration: bool,
    pub is_in_lone_statement: bool,
}

impl Likeness {
    pub fn is_convincing(&self) -> bool {
        (self.evidence() >= 3.5 || self.took_statement())
            && (self.local.is_reassigned || !self.was_dropped)
    }

    fn evidence(&self) -> f32 {
        let Likeness { local, .. } = self;
        self.of_uses()
            + self.of_value()
            + 1.5 * self.coverage
            + 0.8 * flag(self.is_whole)
            + 0.8 * flag(local.is_reassigned)
            + 0.5 * flag(local.is_returned)
            + flag(local.is_alias)
            - 0.9 * local.declaration
            - 1.3 * local.declaration * flag(local.is_replaced)
            - 0.8 * flag(local.has_namesake)
            - 3.0 * flag(local.is_field_there)
            - 2.7 * flag(local.is_uninitialised)
            - 4.1 * flag(local.is_of_loop)
            - 0.5 * flag(local.is_inlined)
            - 1.9 * flag(self.replaces_initialiser)
    }

    /// Whether its declaration is linked to the statement that works out its value in place, which
    /// leaves its uses without a counterpart to go by.
    fn took_statement(&self) -> bool {
        let Likeness { local, uses, value, .. } = self;
        let is_other_variable =
            self.replaces_initialiser || local.is_replaced || local.is_field_there;
        self.is_whole
            && uses.statement.is_none()
            && value.is_at_declaration
            && value.lost_like >= 0.9
            && !is_other_variable
            && !local.is_of_loop
    }

    fn of_uses(&self) -> f32 {
        let uses = &self.uses;
        let place = match uses.statement {
            // With no use to go by, it takes nearly the same code.
            None => 6.5 * (self.value.lost_like - 0.8).max(0.0),
            // One use that is certain makes up for the others.
            Some(similarity @ 0.97..) if uses.is_exact => {
                1.9 * similarity + 2.0 * (1.0 - uses.explained)
            }
            Some(similarity) => 1.9 * similarity - 0.6 * flag(similarity < 0.6 && !uses.is_exact),
        };
        place + 2.9 * uses.explained - 2.3 * uses.linked
            + 0.6 * flag(uses.contains)
            + flag(uses.is_exact) * uses.explained
            + 1.2 * flag(uses.is_same_call && !uses.is_exact)
            + 1.2 * flag(uses.is_case)
            + uses.moved_names
    }

    fn of_value(&self) -> f32 {
        let Likeness { local, uses, value, .. } = self;
        let is_vague = value.lost_like < 0.75 && self.coverage < 0.8 && !local.is_reassigned;
        value.lost_part
            + flag(value.is_at_declaration && local.is_returned)
            + 0.5 * flag(value.is_in_lone_statement)
            + 0.6 * flag(value.lost_like >= 0.8 && uses.explained == 1.0)
            - 0.7 * flag(is_vague)
            - 1.8 * value.novelty
    }
}
