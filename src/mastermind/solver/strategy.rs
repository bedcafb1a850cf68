//! The strategies, and the sizes of game that each can take.

use super::criterion::Criterion;
use crate::mastermind::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    FirstPossible,
    Heuristic(Criterion),
}

/// A heuristic scores every code against every possible one.
const MOST_CODES_FOR_HEURISTICS: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge {
    pub limit: u64,
}

impl Strategy {
    pub const NAMED: [(&str, Self); 5] = [
        ("premier", Self::FirstPossible),
        ("knuth", Self::Heuristic(Criterion::LargestClass)),
        ("parts", Self::Heuristic(Criterion::MostClasses)),
        ("esperance", Self::Heuristic(Criterion::SumOfSquares)),
        ("entropie", Self::Heuristic(Criterion::Entropy)),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, strategy)| strategy)
    }

    pub fn check_advice(self, rules: Rules) -> Result<(), TooLarge> {
        if self != Self::FirstPossible && rules.code_count() > MOST_CODES_FOR_HEURISTICS {
            return Err(TooLarge { limit: MOST_CODES_FOR_HEURISTICS });
        }
        Ok(())
    }
}
