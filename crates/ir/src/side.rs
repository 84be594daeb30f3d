//! The two versions of a change.

use std::ops::{Index, IndexMut};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    Before,
    After,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Before, Side::After];

    pub fn other(self) -> Side {
        match self {
            Side::Before => Side::After,
            Side::After => Side::Before,
        }
    }
}

/// One value for each version.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pair<T> {
    pub before: T,
    pub after: T,
}

impl<T> Pair<T> {
    pub fn new(before: T, after: T) -> Self {
        Pair { before, after }
    }

    /// `here` on `side` and `there` on the other, for code that serves both directions.
    pub fn oriented(side: Side, here: T, there: T) -> Self {
        match side {
            Side::Before => Pair::new(here, there),
            Side::After => Pair::new(there, here),
        }
    }

    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Pair::new(make(Side::Before), make(Side::After))
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Pair<U> {
        Pair::new(change(self.before), change(self.after))
    }

    pub fn as_ref(&self) -> Pair<&T> {
        Pair::new(&self.before, &self.after)
    }

    pub fn both(self, mut test: impl FnMut(T) -> bool) -> bool {
        test(self.before) && test(self.after)
    }

    pub fn either(self, mut test: impl FnMut(T) -> bool) -> bool {
        test(self.before) || test(self.after)
    }

    /// Whether the two values agree in the given aspect.
    pub fn same<U: PartialEq>(self, mut aspect: impl FnMut(T) -> U) -> bool {
        aspect(self.before) == aspect(self.after)
    }
}

impl<T> Pair<Option<T>> {
    /// Both values, if both are there.
    pub fn transpose(self) -> Option<Pair<T>> {
        Some(Pair::new(self.before?, self.after?))
    }
}

impl<T> From<Pair<T>> for [T; 2] {
    fn from(pair: Pair<T>) -> Self {
        [pair.before, pair.after]
    }
}

impl<T> Index<Side> for Pair<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Before => &self.before,
            Side::After => &self.after,
        }
    }
}

impl<T> IndexMut<Side> for Pair<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Before => &mut self.before,
            Side::After => &mut self.after,
        }
    }
}
