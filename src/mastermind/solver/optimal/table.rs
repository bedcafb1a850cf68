//! The answer of every secret to every guess, and the scans that the search makes of them.
//!
//! A guess's *merit* on a set is the number of its classes, the winning one counting twice. It
//! takes only an `or` for each secret, where class sizes take a comparison for each answer.

use super::{Cost, GuessId, SecretId};
use crate::mastermind::solver::kernel::{Block, Bytes, LANES, Secrets, Tally};
use crate::mastermind::solver::packed::{ANSWER_RANGE, Answer, all_feedbacks, answer_of, ranked};
use crate::mastermind::solver::watch::Task;
use crate::mastermind::solver::{Stopped, threads, vectors};
use crate::mastermind::{Code, Rules};

/// Blocks of guesses scanned together, to keep several loads in flight.
const STRIDE: usize = 4;
type Stripe = [Bytes; STRIDE];

/// One secret's answers to every guess.
struct Line {
    /// Each as its place among all the answers, where the win comes last.
    classes: Vec<Bytes>,
    /// Each as one bit, the win as two. For each stripe of guesses: bits 0 to 7, then 8 to 15...
    bits: Vec<Stripe>,
}

pub struct Table {
    guesses: Vec<Code>,
    guess_of: Vec<GuessId>,
    /// The last stripe is filled up with the first guesses again.
    blocks: Vec<Block>,
    answers: Vec<Answer>,
    lines: Vec<Line>,
}

impl Table {
    /// `secrets` are in palette order.
    pub fn new(rules: Rules, secrets: &[Code], task: &Task) -> Result<Self, Stopped> {
        let guesses: Vec<_> = rules.codes().collect();
        let guess_of = secrets.iter().map(|code| guesses.partition_point(|g| g < code) as GuessId);
        let padded = guesses.len().next_multiple_of(LANES * STRIDE);
        let padded: Vec<_> = guesses.iter().copied().cycle().take(padded).collect();
        let mut table = Self {
            guess_of: guess_of.collect(),
            guesses,
            blocks: padded.chunks(LANES).map(Block::new).collect(),
            answers: all_feedbacks(rules.length()).map(answer_of).collect(),
            lines: Vec::new(),
        };
        // Writing a pair's answer down takes about four times as long as counting it.
        let line = |secret: &Code| task.spend(4 * table.guesses.len()).map(|()| table.line(secret));
        table.lines = threads::map(secrets, line).into_iter().collect::<Result<_, _>>()?;
        Ok(table)
    }

    fn line(&self, secret: &Code) -> Line {
        let mut class_of = [0; ANSWER_RANGE];
        (0..).zip(&self.answers).for_each(|(class, &answer)| class_of[usize::from(answer)] = class);
        let classes_in = |block: &Block| {
            let mut answers = Bytes::ZERO;
            ranked(secret).for_each(|peg| answers.combine(&block.earned(peg), u8::wrapping_add));
            Bytes(answers.0.map(|answer| class_of[usize::from(answer)]))
        };
        let classes: Vec<_> = self.blocks.iter().map(classes_in).collect();
        let mut bits = Vec::with_capacity(self.stripes() * self.planes());
        for stripe in classes.as_chunks::<STRIDE>().0 {
            bits.extend((0..self.planes()).map(|plane| stripe.map(|c| self.plane(&c, plane))));
        }
        Line { classes, bits }
    }

    fn plane(&self, classes: &Bytes, plane: usize) -> Bytes {
        let mut bits = Bytes::ZERO;
        for class in (8 * plane..=self.answers.len()).take(8) {
            let (bit, class) = (1 << (class % 8), class.min(self.winning_class()) as u8);
            bits.combine(classes, |bits, given| bits | if given == class { bit } else { 0 });
        }
        bits
    }

    fn planes(&self) -> usize {
        (self.answers.len() + 1).div_ceil(8)
    }

    fn stripes(&self) -> usize {
        self.blocks.len() / STRIDE
    }

    pub fn guess_count(&self) -> usize {
        self.guesses.len()
    }

    pub fn code(&self, guess: GuessId) -> &Code {
        &self.guesses[usize::from(guess)]
    }

    pub fn guess_of(&self, secret: SecretId) -> GuessId {
        self.guess_of[usize::from(secret)]
    }

    pub fn secret_of(&self, code: &Code) -> SecretId {
        self.guess_of.partition_point(|&guess| self.code(guess) < code) as SecretId
    }

    pub fn codes(&self, set: &[SecretId]) -> Vec<Code> {
        set.iter().map(|&secret| *self.code(self.guess_of(secret))).collect()
    }

    /// Also the number of the other classes.
    pub fn winning_class(&self) -> usize {
        self.answers.len() - 1
    }

    #[inline]
    pub fn class(&self, secret: SecretId, guess: GuessId) -> usize {
        let (line, guess) = (&self.lines[usize::from(secret)], usize::from(guess));
        usize::from(line.classes[guess / LANES].0[guess % LANES])
    }

    pub fn merit(&self, set: &[SecretId], guess: GuessId) -> Cost {
        let seen = set.iter().fold(0_u64, |seen, &secret| seen | 1 << self.class(secret, guess));
        (u64::from(seen.count_ones()) + (seen >> self.winning_class())) as Cost
    }

    /// The highest merit of any guess, or `enough` if that is reached.
    pub fn best_merit(&self, set: &[SecretId], enough: Cost) -> Cost {
        vectors::widest(
            #[inline(always)]
            |_| {
                let mut best = 0;
                for stripe in 0..self.stripes() {
                    let [mut highest, others @ ..] = self.stripe_merits(set, stripe);
                    others.iter().for_each(|merits| highest.combine(merits, u8::max));
                    best = highest.0.iter().fold(best, |best, &merit| best.max(merit));
                    if Cost::from(best) >= enough {
                        break;
                    }
                }
                enough.min(best.into())
            },
        )
    }

    /// Guess by guess.
    pub fn merits(&self, set: &[SecretId]) -> Vec<u8> {
        let mut all = Vec::with_capacity(self.blocks.len() * LANES);
        vectors::widest(
            #[inline(always)]
            |_| {
                for stripe in 0..self.stripes() {
                    self.stripe_merits(set, stripe).iter().for_each(|block| all.extend(&block.0));
                }
            },
        );
        all.truncate(self.guesses.len());
        all
    }

    #[inline(always)]
    fn stripe_merits(&self, set: &[SecretId], stripe: usize) -> Stripe {
        let mut merits = [Bytes::ZERO; STRIDE];
        for plane in stripe * self.planes()..(stripe + 1) * self.planes() {
            let mut seen = [Bytes::ZERO; STRIDE];
            for &secret in set {
                for (seen, bits) in
                    seen.iter_mut().zip(&self.lines[usize::from(secret)].bits[plane])
                {
                    seen.combine(bits, |seen, bits| seen | bits);
                }
            }
            for (merits, seen) in merits.iter_mut().zip(&seen) {
                merits.combine(seen, |merit, seen| merit.wrapping_add(seen.count_ones() as u8));
            }
        }
        merits
    }

    /// Shows `visit` the sizes of the classes that do not win, one block of guesses after another.
    #[inline(always)]
    pub fn class_sizes(&self, set: &[SecretId], mut visit: impl FnMut(&[[Cost; LANES]])) {
        let secrets = Secrets::new(&self.codes(set));
        let mut tally = Tally::new(&secrets, &self.answers[..self.winning_class()]);
        vectors::widest(
            #[inline(always)]
            |level| {
                for block in &self.blocks[..self.guesses.len().div_ceil(LANES)] {
                    visit(tally.class_sizes(block, level));
                }
            },
        );
    }
}
