//! Choosing the guess whose split is best, looking one move ahead.

use super::criterion::Criterion;
use super::kernel::{Block, LANES};
use super::packed::{Secret, all_feedbacks, answer_of};
use super::{Stopped, Watch};
use crate::mastermind::Code;

pub struct Choice {
    pub guess: Code,
    pub sizes: Vec<u32>,
}

/// The first of `guesses` that no other beats.
pub fn best_among(
    criterion: Criterion,
    guesses: &[Code],
    secrets: &[Secret],
    watch: &Watch,
) -> Result<Choice, Stopped> {
    let answers: Vec<_> = all_feedbacks(guesses[0].len()).map(answer_of).collect();
    let mut table = vec![[0; LANES]; answers.len()];
    let mut best = Choice { guess: guesses[0], sizes: Vec::new() };
    let mut sizes = Vec::new();
    for guesses in guesses.chunks(LANES) {
        watch.spend((secrets.len() * LANES) as u64)?;
        Block::new(guesses).class_sizes(secrets, &answers, &mut table);
        for (lane, &guess) in guesses.iter().enumerate() {
            sizes.clear();
            sizes.extend(table.iter().map(|class| class[lane]));
            if best.sizes.is_empty() || criterion.compare(&sizes, &best.sizes).is_lt() {
                best = Choice { guess, sizes: sizes.clone() };
            }
        }
    }
    Ok(best)
}
