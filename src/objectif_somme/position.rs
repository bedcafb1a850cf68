//! A puzzle partly decided, and what one line at a time forces in it.

use super::puzzle::{Cell, LINES, Line, Places, Puzzle, SLOTS, Solution, each};

/// The open cells of a line that must be kept, and those that must be emptied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forced {
    pub keep: Places,
    pub empty: Places,
}

/// A cell is open until it is kept or emptied. Small, because the search copies it at each choice.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    pub puzzle: &'a Puzzle,
    open: [Places; LINES],
    /// The target, less the digits kept.
    missing: [i16; LINES],
    /// The sum of the open digits.
    available: [i16; LINES],
    kept: Solution,
}

impl<'a> Position<'a> {
    pub fn start(puzzle: &'a Puzzle) -> Self {
        let (open, missing, available) = ([0; LINES], [0; LINES], [0; LINES]);
        let mut position = Self { puzzle, open, missing, available, kept: Solution::default() };
        for line in puzzle.lines() {
            for (place, &digit) in puzzle.digits(line).iter().enumerate() {
                position.open[line.index()] |= Places::from(digit != 0) << place;
                position.available[line.index()] += i16::from(digit);
            }
            // A row must keep a digit, so 0 is as far out of its reach as -1.
            let possible = i32::from(line.is_row())..=position.available(line);
            let target = puzzle.target(line);
            position.missing[line.index()] =
                if possible.contains(&target) { target as i16 } else { -1 };
        }
        position
    }

    pub fn open(&self, line: Line) -> Places {
        self.open[line.index()]
    }

    pub fn missing(&self, line: Line) -> i32 {
        self.missing[line.index()].into()
    }

    pub fn available(&self, line: Line) -> i32 {
        self.available[line.index()].into()
    }

    /// How much is still to be emptied.
    pub fn surplus(&self, line: Line) -> i32 {
        self.available(line) - self.missing(line)
    }

    pub fn kept(&self) -> Solution {
        self.kept
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.open[cell.row] >> cell.column & 1 == 1
    }

    pub fn open_count(&self) -> usize {
        self.open[..SLOTS].iter().map(|places| places.count_ones() as usize).sum()
    }

    /// The open places of a line whose digit passes `test`.
    #[inline]
    pub fn open_where(&self, line: Line, test: impl Fn(i32) -> bool) -> Places {
        each(self.open(line)).fold(0, |places, place| {
            places | Places::from(test(self.puzzle.digit_at(line, place).into())) << place
        })
    }

    /// Keeps or empties an open cell.
    #[inline]
    pub fn decide(&mut self, line: Line, place: usize, keep: bool) {
        let digit = i16::from(self.puzzle.digit_at(line, place));
        for (line, place) in [(line, place), (line.crossing(place), line.number())] {
            self.open[line.index()] &= !(1 << place);
            self.available[line.index()] -= digit;
            self.missing[line.index()] -= digit * i16::from(keep);
        }
        let cell = line.cell(place);
        self.kept.0[cell.row % SLOTS] |= Places::from(keep) << cell.column;
    }

    pub fn decide_cell(&mut self, cell: Cell, keep: bool) {
        self.decide(Line::row(cell.row), cell.column, keep);
    }

    /// Gives the set of the crossing lines that changed.
    #[inline]
    pub fn apply(&mut self, line: Line, forced: Forced) -> u32 {
        let places = forced.keep | forced.empty;
        each(places).for_each(|place| self.decide(line, place, forced.keep >> place & 1 == 1));
        u32::from(places) << line.crossing(0).index()
    }

    /// Applies `rule` to the set of lines `pending`, and to every line that this changes, until it
    /// forces nothing more. Fails with a line for which it answers `None`. `exhausts_line`
    /// says that a second look at the same line would find nothing.
    #[inline]
    pub fn settle(
        &mut self,
        mut pending: u32,
        rule: impl Fn(&Self, Line) -> Option<Forced>,
        exhausts_line: bool,
    ) -> Result<(), Line> {
        while pending != 0 {
            for line in each(pending).map(Line) {
                pending &= !(1 << line.index());
                let crossed = self.apply(line, rule(self, line).ok_or(line)?);
                pending |= crossed | u32::from(crossed != 0 && !exhausts_line) << line.index();
            }
        }
        Ok(())
    }

    /// Everything that reasoning on one line at a time can find.
    pub fn propagate(&mut self, pending: u32) -> Result<(), Line> {
        self.settle(pending, Self::forced_by_combinations, true)
    }

    /// Decides a cell, then propagates.
    pub fn assume(&mut self, line: Line, place: usize, keep: bool) -> Result<(), Line> {
        self.decide(line, place, keep);
        self.propagate(1 << line.index() | 1 << line.crossing(place).index())
    }

    /// The cells in every combination that reaches the target, and those in none.
    /// `None` if there is no such combination.
    #[inline]
    pub fn forced_by_combinations(&self, line: Line) -> Option<Forced> {
        let (missing, surplus, open) = (self.missing(line), self.surplus(line), self.open(line));
        // Choosing what to keep and choosing what to empty are one problem: take the smaller sum.
        let (always, never) = match missing.min(surplus) {
            ..0 => return None,
            0 => (0, open),
            goal @ 1..64 => self.in_all_and_in_none::<u64>(line, goal)?,
            goal => self.in_all_and_in_none::<u128>(line, goal)?,
        };
        let (keep, empty) = if missing <= surplus { (always, never) } else { (never, always) };
        Some(Forced { keep, empty })
    }

    /// Subset sums as bit sets: a pass from each end of the line meets at every cell.
    #[inline]
    fn in_all_and_in_none<S: Sums>(&self, line: Line, goal: i32) -> Option<(Places, Places)> {
        let mut before = [(S::from(0), 0, 0); SLOTS];
        let (mut reached, mut length) = (S::from(1), 0);
        for place in each(self.open(line)) {
            let digit = self.puzzle.digit_at(line, place);
            before[length % SLOTS] = (reached, digit, place as u8);
            reached = reached | reached << digit;
            length += 1;
        }
        let (mut wanted, none) = (S::from(1) << goal as u8, S::from(0));
        if reached & wanted == none {
            return None;
        }
        let (mut always, mut never) = (0, 0);
        for &(reached, digit, place) in before[..length].iter().rev() {
            always |= Places::from(reached & wanted == none) << place;
            never |= Places::from(reached & wanted >> digit == none) << place;
            wanted = wanted | wanted >> digit;
        }
        Some((always, never))
    }
}

/// A set of sums, a bit for each.
trait Sums:
    Copy
    + PartialEq
    + From<u8>
    + std::ops::BitAnd<Output = Self>
    + std::ops::BitOr<Output = Self>
    + std::ops::Shl<u8, Output = Self>
    + std::ops::Shr<u8, Output = Self>
{
}

impl Sums for u64 {}
impl Sums for u128 {}
