//! What is already proved about sets of secrets, shared by the threads without a lock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Bound, Cost, GuessId, SecretId};
use crate::random::Random;

/// A set's fingerprint: the exclusive or of its secrets' random keys. Two sets are mistaken for
/// each other with a chance of 2^-96, far below that of a fault in the machine.
#[derive(Clone, Copy)]
pub struct Key {
    print: u128,
    slot: usize,
}

/// Both words are masked by the key, so that another set's entry, or one half written, is refused.
#[derive(Default)]
struct Slot([AtomicU64; 2]);

/// Of fixed size: a new entry replaces the one in its slot.
pub struct Memo {
    keys: Vec<u128>,
    slots: Vec<Slot>,
}

/// Large sets have half of the slots to themselves: they are few, and dear to solve again.
const FEWEST_IN_UPPER_TIER: usize = 64;
const NO_GUESS: GuessId = GuessId::MAX;

impl Memo {
    pub fn new(secrets: usize) -> Self {
        let mut random = Random::from_seed(0);
        let mut key = || (0..8).fold(0, |key, _| key << 16 | random.below(1 << 16) as u128);
        let slots = (secrets * secrets / 16).max(2).next_power_of_two();
        Self {
            keys: (0..secrets).map(|_| key()).collect(),
            slots: (0..slots).map(|_| Slot::default()).collect(),
        }
    }

    pub fn key(&self, set: &[SecretId]) -> Key {
        let print = set.iter().fold(0, |print, &secret| print ^ self.keys[usize::from(secret)]);
        let tier = usize::from(set.len() >= FEWEST_IN_UPPER_TIER);
        Key { print, slot: (print as usize) << 1 & (self.slots.len() - 1) | tier }
    }

    pub fn get(&self, key: Key) -> Option<Bound> {
        let Slot([low, high]) = &self.slots[key.slot];
        let entry = low.load(Relaxed) ^ key.print as u64;
        let is_ours = entry >> 32 == 0 && entry == high.load(Relaxed) ^ (key.print >> 64) as u64;
        let guess = Some(entry as GuessId).filter(|&guess| guess != NO_GUESS);
        is_ours.then_some(Bound { cost: (entry >> 16) as Cost, guess })
    }

    pub fn put(&self, key: Key, bound: Bound) -> Bound {
        let entry = u64::from(bound.cost) << 16 | u64::from(bound.guess.unwrap_or(NO_GUESS));
        let Slot([low, high]) = &self.slots[key.slot];
        low.store(entry ^ key.print as u64, Relaxed);
        high.store(entry ^ (key.print >> 64) as u64, Relaxed);
        bound
    }
}
