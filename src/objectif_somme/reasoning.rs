//! The rules that a person applies to one line, and the levels that they define.

use super::position::{Forced, Position};
use super::puzzle::{Line, Places, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// A digit above what the line still lacks.
    TooLarge,
    /// The kept digits already meet the target.
    TargetMet,
    /// Without this digit the target is out of reach.
    Needed,
    /// The only odd digit decides whether the sum is odd.
    Parity,
    /// A cell in every combination, or in none.
    Combinations,
}

impl Rule {
    pub const SIMPLEST_FIRST: [Self; 5] =
        [Self::TooLarge, Self::TargetMet, Self::Needed, Self::Parity, Self::Combinations];

    /// What this rule alone forces on a line that can still meet its target.
    #[inline]
    pub fn forced(self, position: &Position, line: Line) -> Forced {
        let (missing, surplus) = (position.missing(line), position.surplus(line));
        let keep = |keep| Forced { keep, empty: 0 };
        let empty = |empty| Forced { keep: 0, empty };
        match self {
            Self::TooLarge if missing > 0 => {
                empty(position.open_where(line, |digit| digit > missing))
            }
            Self::TargetMet if missing == 0 => empty(position.open(line)),
            Self::TooLarge | Self::TargetMet => Forced::default(),
            Self::Needed => keep(position.open_where(line, |digit| digit > surplus)),
            Self::Parity if missing % 2 == 1 => keep(only_odd(position, line)),
            Self::Parity => empty(only_odd(position, line)),
            Self::Combinations => position.forced_by_combinations(line).unwrap_or_default(),
        }
    }
}

fn only_odd(position: &Position, line: Line) -> Places {
    let odd = position.open_where(line, |digit| digit % 2 == 1);
    if odd.is_power_of_two() { odd } else { 0 }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "facile",
            Self::Medium => "moyen",
            Self::Hard => "difficile",
        }
    }

    /// The lowest level whose rules solve the puzzle, which then has exactly one solution.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let mut position = Position::start(puzzle);
        position.propagate(puzzle.line_set()).ok()?;
        let mut position = Position::start(puzzle);
        Self::ALL.into_iter().find(|level| level.exhaust(&mut position) == 0)
    }

    pub fn below(self) -> Option<Self> {
        match self {
            Self::Easy => None,
            Self::Medium => Some(Self::Easy),
            Self::Hard => Some(Self::Medium),
        }
    }

    /// Applies this level's rules until they find nothing more, and counts the cells left open.
    /// The order of the deductions does not change that. Propagation must not refute the position.
    pub fn exhaust(self, position: &mut Position) -> usize {
        let lines = position.puzzle.line_set();
        let consistent = match self {
            Self::Hard => position.propagate(lines),
            _ => position.settle(lines, first_of(self.rules()), false),
        };
        debug_assert!(consistent.is_ok());
        position.open_count()
    }

    /// Applies this level's hardest rule to the line where it decides most. False if there is none.
    pub fn apply_own_rule(self, position: &mut Position) -> bool {
        let rule = self.rules()[self.rules().len() - 1];
        let found = position.puzzle.lines().map(|line| (line, rule.forced(position, line)));
        let best = found.max_by_key(|(_, forced)| (forced.keep | forced.empty).count_ones());
        best.is_some_and(|(line, forced)| position.apply(line, forced) != 0)
    }

    fn rules(self) -> &'static [Rule] {
        match self {
            Self::Easy => &Rule::SIMPLEST_FIRST[..3],
            Self::Medium => &Rule::SIMPLEST_FIRST[..4],
            Self::Hard => &Rule::SIMPLEST_FIRST,
        }
    }
}

fn first_of(rules: &[Rule]) -> impl Fn(&Position, Line) -> Option<Forced> {
    move |position, line| {
        let mut found = rules.iter().map(|rule| rule.forced(position, line));
        Some(found.find(|&forced| forced != Forced::default()).unwrap_or_default())
    }
}
