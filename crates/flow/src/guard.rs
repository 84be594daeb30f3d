//! Conditions as binary decision diagrams, so that equivalent conditions are equal.

use rustc_hash::{FxHashMap, FxHashSet};

/// Past this many nodes the diagrams give up, and the comparison is unproven.
const MAX_NODES: usize = 60_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Guard(u32);

impl Guard {
    pub const NEVER: Guard = Guard(0);
    pub const ALWAYS: Guard = Guard(1);

    pub fn id(self) -> u64 {
        self.0.into()
    }

    pub fn is_constant(self) -> bool {
        self.0 < 2
    }
}

/// Later atoms stand nearer the root, so that narrowing a guard adds one node.
pub struct Guards {
    nodes: Vec<(u32, Guard, Guard)>,
    unique: FxHashMap<(u32, Guard, Guard), Guard>,
    choices: FxHashMap<[Guard; 3], Guard>,
    atoms: u32,
}

impl Guards {
    pub fn new() -> Self {
        let nodes = vec![(0, Guard::NEVER, Guard::NEVER), (0, Guard::ALWAYS, Guard::ALWAYS)];
        Guards { nodes, unique: FxHashMap::default(), choices: FxHashMap::default(), atoms: 0 }
    }

    pub fn is_spent(&self) -> bool {
        self.nodes.len() > MAX_NODES || self.choices.len() > 8 * MAX_NODES
    }

    pub fn fresh_atom(&mut self) -> u32 {
        self.atoms += 1;
        self.atoms
    }

    pub fn atom(&mut self, atom: u32) -> Guard {
        self.node(atom, Guard::ALWAYS, Guard::NEVER)
    }

    fn node(&mut self, atom: u32, yes: Guard, no: Guard) -> Guard {
        if yes == no {
            return yes;
        }
        *self.unique.entry((atom, yes, no)).or_insert_with(|| {
            self.nodes.push((atom, yes, no));
            Guard(self.nodes.len() as u32 - 1)
        })
    }

    pub fn choose(&mut self, test: Guard, yes: Guard, no: Guard) -> Guard {
        match (test, yes, no) {
            (Guard::ALWAYS, ..) => return yes,
            (Guard::NEVER, ..) => return no,
            (_, Guard::ALWAYS, Guard::NEVER) => return test,
            _ if yes == no || self.is_spent() => return yes,
            _ => {}
        }
        let key = [test, yes, no];
        if let Some(known) = self.choices.get(&key) {
            return *known;
        }
        let parts = key.map(|guard| self.nodes[guard.0 as usize]);
        let top = parts.iter().map(|part| part.0).max().unwrap_or_default();
        let high = [0, 1, 2].map(|at| if parts[at].0 == top { parts[at].1 } else { key[at] });
        let low = [0, 1, 2].map(|at| if parts[at].0 == top { parts[at].2 } else { key[at] });
        let (high, low) =
            (self.choose(high[0], high[1], high[2]), self.choose(low[0], low[1], low[2]));
        let chosen = self.node(top, high, low);
        self.choices.insert(key, chosen);
        chosen
    }

    pub fn and(&mut self, one: Guard, other: Guard) -> Guard {
        self.choose(one, other, Guard::NEVER)
    }

    pub fn or(&mut self, one: Guard, other: Guard) -> Guard {
        self.choose(one, Guard::ALWAYS, other)
    }

    pub fn not(&mut self, guard: Guard) -> Guard {
        self.choose(guard, Guard::NEVER, Guard::ALWAYS)
    }

    pub fn without(&mut self, guard: Guard, excluded: Guard) -> Guard {
        self.choose(excluded, Guard::NEVER, guard)
    }

    pub fn meet(&mut self, one: Guard, other: Guard) -> bool {
        self.and(one, other) != Guard::NEVER
    }

    /// The atoms on which it depends.
    pub fn support(&self, guard: Guard) -> FxHashSet<u32> {
        let (mut atoms, mut seen, mut pending) =
            (FxHashSet::default(), FxHashSet::default(), vec![guard]);
        while let Some(guard) = pending.pop() {
            if !guard.is_constant() && seen.insert(guard) {
                let (atom, yes, no) = self.nodes[guard.0 as usize];
                atoms.insert(atom);
                pending.extend([yes, no]);
            }
        }
        atoms
    }

    /// The guard that holds if this one does for any values of the atoms.
    pub fn forget(&mut self, guard: Guard, atoms: &[u32]) -> Guard {
        let keep = |guards: &mut Guards, atom| (!atoms.contains(&atom)).then(|| guards.atom(atom));
        self.substitute(guard, &keep, &mut FxHashMap::default())
    }

    /// Puts what `replace` gives in place of each atom. An atom without a replacement is left free:
    /// the result holds if the guard holds for either of its values.
    pub fn substitute(
        &mut self,
        guard: Guard,
        replace: &dyn Fn(&mut Guards, u32) -> Option<Guard>,
        done: &mut FxHashMap<Guard, Guard>,
    ) -> Guard {
        if let Some(known) = done.get(&guard).copied().or(guard.is_constant().then_some(guard)) {
            return known;
        }
        let (atom, yes, no) = self.nodes[guard.0 as usize];
        let (yes, no) = (self.substitute(yes, replace, done), self.substitute(no, replace, done));
        let result = match replace(self, atom) {
            Some(test) => self.choose(test, yes, no),
            None => self.or(yes, no),
        };
        done.insert(guard, result);
        result
    }
}
