//! A cache of bounded weight, shared between threads.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

/// Entries live in two generations. When the young one is full, the old one is dropped, and with
/// it all that nobody asked for meanwhile.
pub(crate) struct Cache<K, V> {
    generations: Mutex<Generations<K, V>>,
}

struct Generations<K, V> {
    young: FxHashMap<K, (V, usize)>,
    old: FxHashMap<K, (V, usize)>,
    young_weight: usize,
    capacity: usize,
}

impl<K: Hash + Eq + Clone, V: Clone> Cache<K, V> {
    /// It holds about twice `capacity` at most.
    pub fn new(capacity: usize) -> Self {
        let (young, old) = Default::default();
        Cache { generations: Mutex::new(Generations { young, old, young_weight: 0, capacity }) }
    }

    pub fn grow_to(&self, capacity: usize) {
        let mut generations = self.lock();
        generations.capacity = generations.capacity.max(capacity);
    }

    pub fn get(&self, key: &K) -> Option<V> {
        let mut generations = self.lock();
        if let Some((value, _)) = generations.young.get(key) {
            return Some(value.clone());
        }
        let (value, weight) = generations.old.remove(key)?;
        drop(generations);
        Some(self.insert(key.clone(), value, weight))
    }

    /// Returns the value now cached, which is another thread's if that came first.
    pub fn insert(&self, key: K, value: V, weight: usize) -> V {
        let mut generations = self.lock();
        let mut dropped = FxHashMap::default();
        if generations.young_weight > generations.capacity {
            let young = std::mem::take(&mut generations.young);
            dropped = std::mem::replace(&mut generations.old, young);
            generations.young_weight = 0;
        }
        generations.young_weight += weight;
        let cached = generations.young.entry(key).or_insert((value, weight)).0.clone();
        // Freeing a generation takes a while, so let the other threads in first.
        drop(generations);
        drop(dropped);
        cached
    }

    fn lock(&self) -> MutexGuard<'_, Generations<K, V>> {
        self.generations.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
