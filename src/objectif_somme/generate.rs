//! Drawing puzzles. A random board seldom suits, and past 9×9 never does, so one is drawn with its
//! solution and then altered a cell at a time, keeping each change that does not make it worse.

use std::fmt::{self, Display};

use super::position::Position;
use super::puzzle::{Cell, Malformed, Puzzle, Solution};
use super::reasoning::Level;
use crate::random::Random;

/// Changes tried for each cell, without progress, before a draft is accepted or dropped.
const PATIENCE: usize = 40;
/// A puzzle that needs its level's rule only once feels like one of the level below.
const MOST_HURDLES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Malformed(Malformed),
    TooSmallFor(Level),
}

impl Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(malformed) => malformed.fmt(out),
            Self::TooSmallFor(level) => write!(
                out,
                "Il n'existe pas de grille 2×2 de niveau {} : elles sont toutes faciles. Ajoutez \
                 une ligne ou une colonne.",
                level.name()
            ),
        }
    }
}

/// A puzzle with one solution and targets of at least 1, which needs exactly `level`.
/// Without a level, one is drawn.
pub fn generate(
    rows: usize,
    columns: usize,
    level: Option<Level>,
    random: &mut Random,
) -> Result<Puzzle, Refusal> {
    let blank = Puzzle::blank(rows, columns).map_err(Refusal::Malformed)?;
    // On two cells the easy rules find all that any rule can. From 2×3 on, every level exists.
    let possible = if (rows, columns) == (2, 2) { &Level::ALL[..1] } else { &Level::ALL };
    let level = level.unwrap_or_else(|| possible[random.below(possible.len())]);
    if !possible.contains(&level) {
        return Err(Refusal::TooSmallFor(level));
    }
    loop {
        if let Some(puzzle) = Draft::draw(blank.clone(), random).refine(level, random) {
            return Ok(puzzle);
        }
    }
}

/// A puzzle and a solution of it.
#[derive(Clone)]
struct Draft {
    puzzle: Puzzle,
    solution: Solution,
}

/// How far a draft is from its level. The first field counts first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    /// Cells that the level's rules leave open.
    unsolved: usize,
    /// How many more times the level's own rule should be needed.
    too_easy: usize,
}

impl Draft {
    fn draw(puzzle: Puzzle, random: &mut Random) -> Self {
        let mut draft = Self { puzzle, solution: Solution::default() };
        for cell in draft.puzzle.cells() {
            draft.redraw(cell, random);
        }
        while !draft.is_presentable() {
            let (row, column) =
                (random.below(draft.puzzle.rows()), random.below(draft.puzzle.columns()));
            let cell = Cell { row, column };
            // Chance alone would take long to fill all the columns of a board two rows high.
            let keep = draft.has_bare_line(cell) || random.chance(1, 2);
            draft.set(cell, draft.puzzle.digit(cell), keep);
        }
        draft
    }

    fn refine(mut self, level: Level, random: &mut Random) -> Option<Puzzle> {
        let (mut flaws, mut suspects) = self.assess(level);
        let mut idle = 0;
        while flaws != Flaws::default() && idle < PATIENCE * self.size() {
            idle += 1;
            let mut altered = self.clone();
            altered.redraw(suspects[random.below(suspects.len())], random);
            if !altered.is_presentable() {
                continue;
            }
            let (new_flaws, new_suspects) = altered.assess(level);
            if new_flaws < flaws {
                idle = 0;
            }
            if new_flaws <= flaws {
                (self, flaws, suspects) = (altered, new_flaws, new_suspects);
            }
        }
        (Level::of(&self.puzzle) == Some(level)).then_some(self.puzzle)
    }

    /// The flaws, and the cells worth changing: those left open, or else any.
    fn assess(&self, level: Level) -> (Flaws, Vec<Cell>) {
        let mut position = Position::start(&self.puzzle);
        let hurdles = level.below().map(|below| {
            let mut count = 0;
            while below.exhaust(&mut position) > 0 && level.apply_own_rule(&mut position) {
                count += 1;
            }
            count
        });
        let unsolved = level.exhaust(&mut position);
        let too_easy = hurdles
            .map_or(0, |count| (self.size() / 8).clamp(1, MOST_HURDLES).saturating_sub(count));
        let suspects = self.puzzle.cells().filter(|&cell| unsolved == 0 || position.is_open(cell));
        (Flaws { unsolved, too_easy }, suspects.collect())
    }

    /// Every target is at least 1, and between a third and three quarters of the cells stay.
    fn is_presentable(&self) -> bool {
        let kept: u32 = self.solution.0.iter().map(|row| row.count_ones()).sum();
        (self.size() / 3..=self.size() * 3 / 4).contains(&(kept as usize))
            && self.puzzle.lines().all(|line| self.puzzle.target(line) > 0)
    }

    fn has_bare_line(&self, cell: Cell) -> bool {
        self.puzzle.row_targets()[cell.row] == 0 || self.puzzle.column_targets()[cell.column] == 0
    }

    fn size(&self) -> usize {
        self.puzzle.rows() * self.puzzle.columns()
    }

    fn redraw(&mut self, cell: Cell, random: &mut Random) {
        let digit = 1 + random.below(9) as u8;
        self.set(cell, digit, random.chance(1, 2));
    }

    fn set(&mut self, cell: Cell, digit: u8, keep: bool) {
        let before = self.puzzle.digit(cell) * u8::from(self.solution.keeps(cell));
        self.puzzle.add_to_targets(cell, i32::from(digit * u8::from(keep)) - i32::from(before));
        self.puzzle.set_digit(cell, digit);
        self.solution.set(cell, keep);
    }
}
