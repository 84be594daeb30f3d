//! The kinds of interference, each with the page that explains it.

use crate::Rule;

pub static MERGE_RULES: &[&Rule] = &[
    &OVERRIDING_ASSIGNMENT,
    &SHARED_SINK,
    &DATA_FLOW,
    &CONFLUENCE,
    &CONTROL_DEPENDENCE,
    &STALE_REFERENCE,
    &LOST_OVERRIDE,
    &MISSING_OVERRIDE,
    &MISSING_CASE,
    &DUPLICATE_DECLARATION,
    &CHANGED_BINDING,
    &LOST_EDIT,
    &EXTERNAL,
];

pub static OVERRIDING_ASSIGNMENT: Rule = Rule {
    name: "overriding-assignment",
    summary: "Both branches assign one variable, and only one of the values survives.",
    page: "One branch sets `limit = 10`; the other adds a call below it that sets `limit` too. The first \
           value is never seen. Decide which is meant, and remove the other.\n",
};

pub static SHARED_SINK: Rule = Rule {
    name: "shared-sink",
    summary: "Both branches change what is written to one builder, stream, log or collection.",
    page: "Each branch writes one more value to a stream. The merged stream has both, in an order that \
           neither author saw. Check the result against whatever reads it.\n",
};

pub static DATA_FLOW: Rule = Rule {
    name: "data-flow",
    summary: "One branch's edit reads a value that the other branch changed.",
    page: "One branch changes how `rate` is computed; the other adds code that uses `rate`, written for \
           the old value. Check that the new code is right for the new value.\n",
};

pub static CONFLUENCE: Rule = Rule {
    name: "confluence",
    summary: "Values that the two branches changed meet in one expression.",
    page: "One branch adds a margin to `width`, the other to `height`, and `width * height` grows more \
           than either meant. Check the combined result.\n",
};

pub static CONTROL_DEPENDENCE: Rule = Rule {
    name: "control-dependence",
    summary: "One branch changed whether the other's edit runs.",
    page: "One branch adds an early `return`; the other adds a statement after it, which now runs less \
           often than its author expected. Check whether it belongs before the exit.\n",
};

pub static STALE_REFERENCE: Rule = Rule {
    name: "stale-reference",
    summary: "One branch renamed, moved, removed, hid or re-signed what the other's new code uses.",
    page: "One branch renames `total()` to `sum()`; the other adds a call of `total()`. The merge does \
           not compile or, if two parameters changed places, passes them the wrong way round. So it \
           is with an import that one branch removed as unused, or a checked exception that it declared. \
           Carry the change into the new code.\n",
};

pub static LOST_OVERRIDE: Rule = Rule {
    name: "lost-override",
    summary: "One branch added an override of a method that the other renamed or re-signed.",
    page: "The new method overrides nothing any more, so it is never called. Give it the new signature.\n",
};

pub static MISSING_OVERRIDE: Rule = Rule {
    name: "missing-override",
    summary: "One branch added a class that lacks a method which the other added to its supertype.",
    page: "One branch adds `close()` to the interface `Store` and to each class that implements it; the \
           other adds one more such class. Give that class the method too.\n",
};

pub static MISSING_CASE: Rule = Rule {
    name: "missing-case",
    summary: "One branch added a switch that lacks a constant or sealed subclass which the other added.",
    page: "One branch adds `REFUNDED` to the enum `Status`; the other adds a switch with a case for each \
           constant that it knew. The merge does not compile, throws, or passes over the new constant. \
           Give it a case. The same goes for a new subclass of a sealed class.\n",
};

pub static DUPLICATE_DECLARATION: Rule = Rule {
    name: "duplicate-declaration",
    summary: "Both branches declared one member or local, in different lines.",
    page: "Each branch extracts a method `validate()`, and puts it in another place. The merged class has \
           both. Keep one, or rename one.\n",
};

pub static CHANGED_BINDING: Rule = Rule {
    name: "changed-binding",
    summary: "A name in one branch's new code refers to something that the other branch declared.",
    page: "One branch adds a use of the field `count`; the other declares a local `count` above it. Each \
           is right alone, and the merge reads the local. Rename one of them, or qualify the use.\n",
};

pub static LOST_EDIT: Rule = Rule {
    name: "lost-edit",
    summary: "One branch edited code that the other copied or extracted, and the copy lacks the edit.",
    page: "One branch fixes a bound in `load()`; the other copies `load()` to `reload()`, with the old \
           bound. Make the same edit in the copy.\n",
};

pub static EXTERNAL: Rule = Rule {
    name: "external",
    summary: "An alarm of another tool, given with --alarms.",
    page: "It is discarded if all that one branch changed in its lines is refactoring.\n",
};
