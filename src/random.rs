//! The one source of chance. A seed gives the same draws on every platform and in every release.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// ChaCha8's stream is fixed by its specification. The sampling is ours, because rand may change
/// its own between versions.
#[derive(Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn from_key(key: [u8; 32]) -> Self {
        Self(ChaCha8Rng::from_seed(key))
    }

    /// The same generator as Python's `graine=seed`.
    pub fn from_seed(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self::from_key(key)
    }

    /// Uniform in `0..bound`. Draws 64 bits whatever the width of `usize`.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        let unbiased_end = u64::MAX - u64::MAX % bound;
        loop {
            let drawn = self.0.next_u64();
            if drawn < unbiased_end {
                return (drawn % bound) as usize;
            }
        }
    }

    /// True `favourable` times out of `total`.
    pub fn chance(&mut self, favourable: usize, total: usize) -> bool {
        self.below(total) < favourable
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.choose(items, items.len());
    }

    /// Moves a uniform, ordered choice of `count` items to the front.
    pub fn choose<T>(&mut self, items: &mut [T], count: usize) {
        for place in 0..count {
            items.swap(place, place + self.below(items.len() - place));
        }
    }
}
