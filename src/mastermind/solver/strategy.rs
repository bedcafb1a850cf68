//! The strategies, and what they have in common.

use super::Stopped;
use super::criterion::Criterion;
use super::heuristic::Heuristic;
use super::optimal::Optimal;
use super::symmetry::Symmetry;
use super::watch::Task;
use crate::mastermind::{Code, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    FirstPossible,
    Heuristic(Criterion),
    Optimal,
}

impl Strategy {
    pub const NAMED: [(&str, Self); 6] = [
        ("premier", Self::FirstPossible),
        ("knuth", Self::Heuristic(Criterion::LargestClass)),
        ("parts", Self::Heuristic(Criterion::MostClasses)),
        ("esperance", Self::Heuristic(Criterion::SumOfSquares)),
        ("entropie", Self::Heuristic(Criterion::Entropy)),
        ("optimale", Self::Optimal),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, strategy)| strategy)
    }

    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, known)| *known == self).expect("every strategy has a name").0
    }
}

/// A strategy, with the tables that it needs to play from one position on.
pub(super) enum Player {
    FirstPossible,
    Heuristic(Heuristic),
    Optimal(Optimal),
}

impl Player {
    pub fn new(
        strategy: Strategy,
        rules: Rules,
        possible: &[Code],
        task: &Task,
    ) -> Result<Self, Stopped> {
        Ok(match strategy {
            Strategy::FirstPossible => Self::FirstPossible,
            Strategy::Heuristic(criterion) => Self::Heuristic(Heuristic::new(criterion, rules)),
            Strategy::Optimal => Self::Optimal(Optimal::new(rules, possible, task)?),
        })
    }

    /// `possible` is in palette order. With two codes left, no guess beats the first.
    pub fn choose(
        &self,
        possible: &[Code],
        symmetry: &Symmetry,
        task: &Task,
    ) -> Result<Code, Stopped> {
        match self {
            Self::Heuristic(player) if possible.len() > 2 => {
                player.choose(possible, symmetry, task)
            }
            Self::Optimal(player) if possible.len() > 2 => player.choose(possible, symmetry, task),
            _ => Ok(possible[0]),
        }
    }

    /// How much of a subtree's work goes into its first guess: a rough figure, for progress.
    pub fn percent_spent_choosing(&self, possible: usize) -> usize {
        match self {
            Self::Optimal(_) => 99,
            _ => 100 / (1 + possible.ilog2() as usize),
        }
    }
}
