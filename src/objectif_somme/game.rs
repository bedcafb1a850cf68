//! A game in play: the player's marks, undo, hints and the win. No input or output.

use super::explain::{Reason, Step, next_step};
use super::position::Position;
use super::puzzle::{Cell, Puzzle, Solution};
use super::review::faults;
use super::search::{self, Interrupted, Poll};
use super::wording;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Open,
    /// The player's note that the digit stays. It counts in the sums just as an open one does.
    Kept,
    Emptied,
}

impl Mark {
    pub fn decided(keep: bool) -> Self {
        if keep { Self::Kept } else { Self::Emptied }
    }
}

/// The decided cells and whether each is kept, oldest decision first.
pub type Decisions = Vec<(Cell, bool)>;

#[derive(Clone, Debug)]
pub struct Game {
    puzzle: Puzzle,
    solution: Solution,
    decisions: Decisions,
    /// The decisions before each move.
    history: Vec<Decisions>,
}

impl Game {
    /// The inner error says, in French, why the puzzle has no solution.
    pub fn new(puzzle: Puzzle, poll: Poll) -> Result<Result<Self, String>, Interrupted> {
        Ok(match search::solution(&Position::start(&puzzle), poll)? {
            Some(solution) => Ok(Self { puzzle, solution, decisions: vec![], history: vec![] }),
            None => Err(wording::unsolvable(&puzzle)),
        })
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn mark(&self, cell: Cell) -> Mark {
        let decision = self.decisions.iter().find(|&&(decided, _)| decided == cell);
        decision.map_or(Mark::Open, |&(_, keep)| Mark::decided(keep))
    }

    /// The digits row after row, with 0 in the emptied cells.
    pub fn board(&self) -> Vec<u8> {
        self.puzzle.board(|cell| self.mark(cell) != Mark::Emptied)
    }

    pub fn kept(&self) -> Vec<Cell> {
        self.puzzle.cells().filter(|&cell| self.mark(cell) == Mark::Kept).collect()
    }

    /// Any solution wins, and nobody has to mark the digits that stay.
    pub fn is_won(&self) -> bool {
        faults(&self.puzzle, &self.board()).is_empty()
    }

    /// One move, however many cells. One that changes nothing is not recorded, and gives false.
    pub fn play(&mut self, marks: impl IntoIterator<Item = (Cell, Mark)>) -> bool {
        let before = self.decisions.clone();
        for (cell, mark) in marks {
            if self.puzzle.digit(cell) != 0 && self.mark(cell) != mark {
                self.decisions.retain(|&(decided, _)| decided != cell);
                self.decisions.extend((mark != Mark::Open).then_some((cell, mark == Mark::Kept)));
            }
        }
        let changed = self.decisions != before;
        self.history.extend(changed.then_some(before));
        changed
    }

    pub fn follow(&mut self, step: &Step) {
        self.play(step.cells.iter().map(|&cell| (cell, Mark::decided(step.keep))));
    }

    /// False if there was no move to take back.
    pub fn undo(&mut self) -> bool {
        self.history.pop().map(|before| self.decisions = before).is_some()
    }

    /// The decisions before each move, then the present ones.
    pub fn timeline(&self) -> impl Iterator<Item = &Decisions> {
        self.history.iter().chain([&self.decisions])
    }

    /// Takes up the game whose `timeline` this is.
    pub fn resume(&mut self, mut timeline: Vec<Decisions>) {
        self.decisions = timeline.pop().unwrap_or_default();
        self.history = timeline;
    }

    /// The oldest wrong move if there is one, and otherwise the simplest step. `None` once won.
    pub fn hint(&self, poll: Poll) -> Result<Option<Step>, Interrupted> {
        if self.is_won() {
            return Ok(None);
        }
        let (mut position, mut solution) = (Position::start(&self.puzzle), self.solution);
        for &(cell, keep) in &self.decisions {
            position.decide_cell(cell, keep);
            // A move is wrong only if no solution at all follows it and those before it.
            if solution.keeps(cell) != keep {
                let Some(other) = search::solution(&position, poll)? else {
                    let text = wording::mistake(&self.puzzle, cell, !keep);
                    return Ok(Some(Step::on_cell(Reason::Mistake, cell, !keep, text)));
                };
                solution = other;
                poll()?;
            }
        }
        next_step(&position, solution, poll)
    }

    /// Every step from the untouched puzzle to the last cell.
    pub fn explanation(&self, poll: Poll) -> Result<Vec<Step>, Interrupted> {
        let (mut position, mut steps) = (Position::start(&self.puzzle), Vec::new());
        while let Some(step) = next_step(&position, self.solution, poll)? {
            step.cells.iter().for_each(|&cell| position.decide_cell(cell, step.keep));
            steps.push(step);
        }
        Ok(steps)
    }
}
