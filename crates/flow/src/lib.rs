//! Compares the behaviour of two versions. What it cannot show to be the same is the residue.
//!
//! Each pair of bodies is evaluated into a flat list of steps, each under a guard, over values in
//! which locals and extracted methods have dissolved. The two lists are aligned, and compared. The
//! matching only says what to compare, so a wrong link costs a proof and never hides a change.
//!
//! This crate is internal to `unfactor`: only the command and its formats are public.

mod addresses;
mod align;
mod attempts;
mod audience;
mod binders;
mod blame;
mod borrowed_types;
mod captures;
mod carriers;
mod choices;
mod compare;
mod constants;
mod construction;
mod declarations;
mod difference;
mod discovery;
mod dispatch;
mod disturbed;
mod effects;
mod evaluate;
mod extended;
mod facts;
mod foreign_uses;
mod forwarding;
mod fragment;
mod fusion;
mod generated;
mod getters;
mod guard;
mod handlers;
mod held_types;
mod holders;
mod implied_calls;
mod initialization;
mod inversions;
mod labels;
mod literal_parameters;
mod local_functions;
mod lockstep;
mod marks;
mod mentions;
mod misreads;
mod modifiers;
mod other_words;
mod overloads;
mod positions;
mod preconditions;
mod program;
mod properties;
mod readings;
mod references;
mod renamed_uses;
mod repetitions;
mod residue;
mod retyped;
mod reuse;
mod signature;
mod standing;
mod supertypes;
mod terms;
mod texts;
mod unboxing;
mod uneven_types;
mod unseen_calls;
mod values;
mod verified;
mod versions;
mod wrappers;
mod zeroes;

pub use difference::{Cause, Comparison, Difference, Scope};
pub use effects::{Effects, State, assigned_variable, is_assigned, is_unused, written_operand};
pub use residue::{Reach, Residue};
pub use versions::Versions;
