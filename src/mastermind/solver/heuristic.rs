//! Choosing the guess whose split is best, looking one move ahead.

use std::sync::OnceLock;

use super::criterion::{Criterion, Rater, Split};
use super::kernel::{Block, Count, LANES, Secrets, Tally};
use super::packed::{Answer, all_feedbacks, answer_of, colours_in};
use super::symmetry::Symmetry;
use super::vectors::Level;
use super::watch::Task;
use super::{Stopped, threads, vectors};
use crate::mastermind::{Code, Rules};

/// With fewer secrets, scoring a guess is quicker than asking whether it is worth scoring.
const FEWEST_FOR_SYMMETRY: usize = 200;
/// Pairs of codes scored by one thread in a go.
const PAIRS_IN_A_SLICE: usize = 1 << 25;

pub struct Heuristic {
    criterion: Criterion,
    rules: Rules,
    every_guess: OnceLock<Guesses>,
}

impl Heuristic {
    pub fn new(criterion: Criterion, rules: Rules) -> Self {
        Self { criterion, rules, every_guess: OnceLock::new() }
    }

    pub fn choose(
        &self,
        possible: &[Code],
        symmetry: &Symmetry,
        task: &Task,
    ) -> Result<Code, Stopped> {
        let contest = Contest::new(self.criterion, possible);
        if possible.len() >= FEWEST_FOR_SYMMETRY {
            let alive = colours_in(possible);
            let others = self.every_guess().codes.iter();
            let distinct = possible.iter().chain(others).filter(|g| symmetry.is_first(g, alive));
            return Ok(contest.best_of(&distinct.copied().collect(), task)?.guess);
        }
        let insider = contest.best_of(&possible.iter().copied().collect(), &task.part(0, 1))?;
        if contest.is_unbeatable(&insider) {
            return Ok(insider.guess);
        }
        Ok(contest.better(insider, contest.best_of(self.every_guess(), task)?).guess)
    }

    fn every_guess(&self) -> &Guesses {
        self.every_guess.get_or_init(|| self.rules.codes().collect())
    }
}

pub struct Guesses {
    codes: Vec<Code>,
    blocks: Vec<Block>,
}

impl FromIterator<Code> for Guesses {
    fn from_iter<I: IntoIterator<Item = Code>>(codes: I) -> Self {
        let codes: Vec<_> = codes.into_iter().collect();
        Self { blocks: codes.chunks(LANES).map(Block::new).collect(), codes }
    }
}

pub struct Choice {
    pub guess: Code,
    split: Split,
}

/// Compares guesses on one set of secrets. A tie goes to the guess that came first.
pub struct Contest {
    secrets: Secrets,
    answers: Vec<Answer>,
    rater: Rater,
    /// The most even split there could be.
    ideal: Split,
}

impl Contest {
    pub fn new(criterion: Criterion, secrets: &[Code]) -> Self {
        let answers: Vec<_> = all_feedbacks(secrets[0].len()).map(answer_of).collect();
        let rater = Rater::new(criterion, secrets.len());
        let (others, classes) = (secrets.len() as u32 - 1, answers.len() as u32 - 1);
        let sizes: Vec<_> = (0..classes).map(|n| (others + n) / classes).chain([1]).collect();
        let [rating] = rater.rate(sizes.as_chunks().0);
        Self { secrets: Secrets::new(secrets), answers, rater, ideal: Split { rating, sizes } }
    }

    pub fn best_of(&self, guesses: &Guesses, task: &Task) -> Result<Choice, Stopped> {
        let step = (PAIRS_IN_A_SLICE / LANES / self.secrets.len()).max(1);
        let slices: Vec<_> =
            guesses.codes.chunks(step * LANES).zip(guesses.blocks.chunks(step)).collect();
        let choices = threads::map(&slices, |&(codes, blocks)| {
            let task = task.part(1, slices.len());
            vectors::widest(
                #[inline(always)]
                |level| match u8::try_from(self.secrets.len()) {
                    Ok(_) => self.scan::<u8>(codes, blocks, level, &task),
                    Err(_) => self.scan::<u32>(codes, blocks, level, &task),
                },
            )
        });
        let choices: Vec<_> = choices.into_iter().collect::<Result<_, _>>()?;
        Ok(choices.into_iter().reduce(|a, b| self.better(a, b)).expect("there is a guess"))
    }

    pub fn is_unbeatable(&self, choice: &Choice) -> bool {
        !self.rater.is_better(&self.ideal, &choice.split)
    }

    fn better(&self, first: Choice, second: Choice) -> Choice {
        if self.rater.is_better(&second.split, &first.split) { second } else { first }
    }

    #[inline(always)]
    fn scan<C: Count>(
        &self,
        codes: &[Code],
        blocks: &[Block],
        level: Level,
        task: &Task,
    ) -> Result<Choice, Stopped> {
        let mut tally = Tally::<C>::new(&self.secrets, &self.answers);
        let mut best = Choice { guess: codes[0], split: Split { rating: u64::MAX, sizes: vec![] } };
        for (codes, block) in codes.chunks(LANES).zip(blocks) {
            task.spend(self.secrets.len() * LANES)?;
            let sizes = tally.class_sizes(block, level);
            let ratings = self.rater.rate(sizes);
            let bar = best.split.rating.saturating_add(self.rater.doubt());
            if ratings.iter().fold(u64::MAX, |lowest, &rating| lowest.min(rating)) >= bar {
                continue;
            }
            for (lane, (&guess, &rating)) in codes.iter().zip(&ratings).enumerate() {
                if rating < best.split.rating.saturating_add(self.rater.doubt()) {
                    let sizes = sizes.iter().map(|class| class[lane].into()).collect();
                    best = self.better(best, Choice { guess, split: Split { rating, sizes } });
                }
            }
            if self.is_unbeatable(&best) {
                break;
            }
        }
        Ok(best)
    }
}
