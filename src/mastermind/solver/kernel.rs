//! Scores 64 guesses at once, one in each byte of a vector.

use super::packed::{Answer, MAX_SYMBOLS, PLACED, Secret};
use crate::mastermind::{Code, MAX_LENGTH};

pub const LANES: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bytes([u8; LANES]);

/// Up to 64 guesses, turned on their side.
pub struct Block {
    pegs: [Bytes; MAX_LENGTH],
    colour_counts: [Bytes; MAX_SYMBOLS],
}

impl Block {
    pub fn new(guesses: &[Code]) -> Self {
        let zero = Bytes([0; LANES]);
        let mut block = Self { pegs: [zero; MAX_LENGTH], colour_counts: [zero; MAX_SYMBOLS] };
        for (lane, guess) in guesses.iter().enumerate() {
            for (place, &peg) in guess.iter().enumerate() {
                block.pegs[place].0[lane] = peg;
                block.colour_counts[usize::from(peg)].0[lane] += 1;
            }
        }
        block
    }

    /// For each answer, and each guess, how many of the secrets give it.
    pub fn class_sizes(&self, secrets: &[Secret], answers: &[Answer], sizes: &mut [[u32; LANES]]) {
        sizes.fill([0; LANES]);
        let mut scored = [Bytes([0; LANES]); 128];
        for batch in secrets.chunks(scored.len()) {
            for (secret, scores) in batch.iter().zip(&mut scored) {
                *scores = self.score(secret);
            }
            for (&answer, sizes) in answers.iter().zip(&mut *sizes) {
                let mut counts = [0_u8; LANES];
                for scores in &scored[..batch.len()] {
                    for (count, &score) in counts.iter_mut().zip(&scores.0) {
                        *count = count.wrapping_add(u8::from(score == answer));
                    }
                }
                for (size, count) in sizes.iter_mut().zip(counts) {
                    *size = size.wrapping_add(u32::from(count));
                }
            }
        }
    }

    fn score(&self, secret: &Secret) -> Bytes {
        let mut scores = [0_u8; LANES];
        for ((&peg, &rank), pegs) in secret.code.iter().zip(&secret.ranks).zip(&self.pegs) {
            let counts = &self.colour_counts[usize::from(peg)];
            for ((score, &guessed), &count) in scores.iter_mut().zip(&pegs.0).zip(&counts.0) {
                let earned = if guessed == peg { PLACED } else { 0 } | u8::from(count > rank);
                *score = score.wrapping_add(earned);
            }
        }
        Bytes(scores)
    }
}
