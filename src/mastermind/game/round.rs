//! One secret, and the guesses made at it.

use std::fmt;

use crate::mastermind::{Code, Feedback, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub guess: Code,
    pub feedback: Feedback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    Found,
    OutOfRows,
    GivenUp,
}

/// Its codes come from `Rules::code` or `Rules::draw`, under the same rules.
#[derive(Clone, Debug)]
pub struct Round {
    rules: Rules,
    secret: Code,
    rows: Vec<Row>,
    status: Status,
}

impl Round {
    pub fn new(rules: Rules, secret: Code) -> Self {
        Self { rules, secret, rows: Vec::new(), status: Status::Running }
    }

    pub fn play(&mut self, guess: Code) -> Result<Feedback, RoundOver> {
        self.check_running()?;
        let feedback = self.secret.score(&guess);
        self.rows.push(Row { guess, feedback });
        if guess == self.secret {
            self.status = Status::Found;
        } else if self.rows.len() == self.rules.rows() {
            self.status = Status::OutOfRows;
        }
        Ok(feedback)
    }

    pub fn give_up(&mut self) -> Result<(), RoundOver> {
        self.check_running()?;
        self.status = Status::GivenUp;
        Ok(())
    }

    pub fn check_running(&self) -> Result<(), RoundOver> {
        if self.is_over() { Err(RoundOver(self.status)) } else { Ok(()) }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn is_over(&self) -> bool {
        self.status != Status::Running
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn rows_left(&self) -> usize {
        if self.is_over() { 0 } else { self.rules.rows() - self.rows.len() }
    }

    /// Whatever is shown to a player goes through `revealed` instead.
    pub fn secret(&self) -> Code {
        self.secret
    }

    pub fn revealed(&self) -> Option<Code> {
        self.is_over().then_some(self.secret)
    }

    /// What the round gives the codemaker, once it is over.
    pub fn points(&self) -> Option<usize> {
        match self.status {
            Status::Running => None,
            Status::Found => Some(self.rows.len()),
            Status::OutOfRows | Status::GivenUp => Some(self.rules.rows() + 1),
        }
    }

    /// The rows which show that `code` is not the secret, each with the answer it would then have had.
    pub fn contradictions(&self, code: Code) -> impl Iterator<Item = (usize, Feedback)> {
        self.rows.iter().enumerate().filter_map(move |(index, row)| {
            let supposed = code.score(&row.guess);
            (supposed != row.feedback).then_some((index, supposed))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundOver(Status);

impl fmt::Display for RoundOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self.0 {
            Status::Found => "le code a été trouvé",
            Status::GivenUp => "elle a été abandonnée",
            Status::OutOfRows | Status::Running => "tous les coups ont été joués",
        };
        write!(f, "la partie est terminée : {reason}. Pour rejouer, commencez-en une autre.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECRET: [u8; 4] = [0, 1, 2, 3];

    fn after_misses(misses: usize) -> Round {
        let mut round = Round::new(Rules::COURSE, Code::new(&SECRET));
        for _ in 0..misses {
            round.play(Code::new(&[1, 0, 2, 4])).unwrap();
        }
        round
    }

    #[test]
    fn a_code_found_on_a_row_gives_that_many_points() {
        for row in 1..=10 {
            let mut round = after_misses(row - 1);
            assert_eq!((round.points(), round.revealed()), (None, None));
            round.play(Code::new(&SECRET)).unwrap();
            assert_eq!((round.status(), round.points()), (Status::Found, Some(row)));
        }
    }

    #[test]
    fn a_code_not_found_gives_one_point_more_than_the_rows() {
        let mut round = after_misses(10);
        assert_eq!(round.play(Code::new(&SECRET)), Err(RoundOver(Status::OutOfRows)));
        assert_eq!((round.points(), round.rows().len()), (Some(11), 10));
    }

    #[test]
    fn the_secret_contradicts_no_row_and_a_miss_contradicts_its_own() {
        let round = after_misses(1);
        assert_eq!(round.contradictions(Code::new(&SECRET)).count(), 0);
        let win = Feedback { well_placed: 4, misplaced: 0 };
        assert_eq!(round.contradictions(round.rows()[0].guess).collect::<Vec<_>>(), [(0, win)]);
    }
}
