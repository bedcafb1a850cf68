//! A match: an even number of rounds, the two players swapping roles after each.

use std::cmp::Ordering;
use std::fmt;

use super::Round;
use crate::mastermind::{Code, Rules};

const MAX_ROUNDS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    First,
    Second,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roles {
    pub maker: Player,
    pub breaker: Player,
}

impl Roles {
    /// Rounds count from 0, and the first player hides the first code.
    pub fn in_round(index: usize) -> Self {
        if index.is_multiple_of(2) {
            Self { maker: Player::First, breaker: Player::Second }
        } else {
            Self { maker: Player::Second, breaker: Player::First }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Winner(Player),
    Tie,
}

#[derive(Clone, Debug)]
pub struct Match {
    rules: Rules,
    planned: usize,
    rounds: Vec<Round>,
}

impl Match {
    pub fn new(rules: Rules, planned: usize) -> Result<Self, MatchError> {
        if !(1..=MAX_ROUNDS).contains(&planned) {
            return Err(MatchError::Rounds);
        }
        if !planned.is_multiple_of(2) {
            return Err(MatchError::OddRounds(planned));
        }
        Ok(Self { rules, planned, rounds: Vec::new() })
    }

    pub fn check_can_begin(&self) -> Result<(), MatchError> {
        match self.finished() {
            finished if finished < self.rounds.len() => Err(MatchError::RoundRunning(finished + 1)),
            finished if finished == self.planned => Err(MatchError::Over),
            _ => Ok(()),
        }
    }

    /// Begins the next round, and gives its index.
    pub fn begin(&mut self, secret: Code) -> Result<usize, MatchError> {
        self.check_can_begin()?;
        self.rounds.push(Round::new(self.rules, secret));
        Ok(self.rounds.len() - 1)
    }

    pub fn planned(&self) -> usize {
        self.planned
    }

    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    pub fn round_mut(&mut self, index: usize) -> &mut Round {
        &mut self.rounds[index]
    }

    /// How many rounds are over.
    pub fn finished(&self) -> usize {
        self.rounds.iter().filter(|round| round.is_over()).count()
    }

    /// The roles in the running round, or else in the next one.
    pub fn roles(&self) -> Option<Roles> {
        (self.finished() < self.planned).then(|| Roles::in_round(self.finished()))
    }

    pub fn total(&self, player: Player) -> usize {
        let rounds = self.rounds.iter().enumerate();
        let as_maker = rounds.filter(|&(index, _)| Roles::in_round(index).maker == player);
        as_maker.filter_map(|(_, round)| round.points()).sum()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let lead = self.total(Player::First).cmp(&self.total(Player::Second));
        (self.finished() == self.planned).then_some(match lead {
            Ordering::Greater => Outcome::Winner(Player::First),
            Ordering::Less => Outcome::Winner(Player::Second),
            Ordering::Equal => Outcome::Tie,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchError {
    Rounds,
    OddRounds(usize),
    RoundRunning(usize),
    Over,
}

impl fmt::Display for MatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Rounds => write!(f, "manches : il en faut un nombre pair, de 2 à {MAX_ROUNDS}."),
            Self::OddRounds(rounds) => write!(
                f,
                "manches : {rounds} est impair. Il faut un nombre pair, pour que les deux joueurs \
                 cachent autant de codes l'un que l'autre."
            ),
            Self::RoundRunning(number) => {
                write!(f, "la manche {number} est en cours : terminez-la avant la suivante.")
            }
            Self::Over => write!(f, "le match est terminé : toutes ses manches ont été jouées."),
        }
    }
}
