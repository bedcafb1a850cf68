//! The sizes of game that each strategy takes. Past them a search would last for hours.

use std::fmt;

use super::Strategy;
use super::criterion::Criterion;
use crate::mastermind::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    NextGuess,
    WholeTree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge {
    strategy: Strategy,
    job: Job,
    rules: Rules,
}

impl Strategy {
    pub fn check(self, job: Job, rules: Rules) -> Result<(), TooLarge> {
        if rules.code_count() > self.most_codes(job, rules) {
            return Err(TooLarge { strategy: self, job, rules });
        }
        Ok(())
    }

    fn most_codes(self, job: Job, rules: Rules) -> u64 {
        match (self, job) {
            (Self::FirstPossible, Job::NextGuess) => u64::MAX,
            (Self::FirstPossible, Job::WholeTree) => 2_000_000,
            (Self::Heuristic(_), _) => 1_000_000,
            // Long codes have answers that they seldom get, which weakens the floors.
            (Self::Optimal, _) => match rules.length() {
                ..=4 => 7_000,
                5 => 5_000,
                _ => 3_000,
            },
        }
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { strategy, job, rules } = *self;
        let pegs = match strategy {
            Strategy::Optimal => format!(" de {} pions", rules.length()),
            _ => String::new(),
        };
        write!(
            f,
            "la stratégie « {} » est limitée à {} codes{pegs}, et ces règles en ont {}. ",
            strategy.name(),
            spaced(strategy.most_codes(job, rules)),
            spaced(rules.code_count()),
        )?;
        let cheaper = [Strategy::Heuristic(Criterion::Entropy), Strategy::FirstPossible];
        match cheaper.into_iter().find(|other| other.check(job, rules).is_ok()) {
            Some(other) => write!(f, "La stratégie « {} » convient.", other.name()),
            None => write!(
                f,
                "Aucune stratégie ne peut être jouée contre tant de secrets, mais \
                 Solveur(regles, \"premier\") joue une partie avec toutes les règles."
            ),
        }
    }
}

/// "1 000 000".
fn spaced(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{} {:03}", spaced(number / 1000), number % 1000),
    }
}
