//! Solving as a person does: the simplest step first, with its reason in French.

use super::position::Position;
use super::puzzle::{Cell, Line, Places, Solution, each};
use super::reasoning::Rule;
use super::search::{self, Interrupted, Poll};
use super::wording;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Rule(Rule),
    /// The opposite decision leads, line by line, to a target that cannot be met.
    Contradiction,
    /// Only a complete search shows that the opposite decision fails.
    Search,
    /// Either decision leads to a solution.
    Choice,
    /// A move of the player's that no solution follows.
    Mistake,
}

impl Reason {
    pub fn named(name: &str) -> Option<Self> {
        let rules =
            [Rule::TooLarge, Rule::TargetMet, Rule::Needed, Rule::Parity, Rule::Combinations];
        let others = [Self::Contradiction, Self::Search, Self::Choice, Self::Mistake];
        rules.map(Self::Rule).into_iter().chain(others).find(|reason| reason.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Rule(Rule::TooLarge) => "trop_grand",
            Self::Rule(Rule::TargetMet) => "cible_atteinte",
            Self::Rule(Rule::Needed) => "indispensable",
            Self::Rule(Rule::Parity) => "parite",
            Self::Rule(Rule::Combinations) => "combinaisons",
            Self::Contradiction => "absurde",
            Self::Search => "recherche",
            Self::Choice => "choix",
            Self::Mistake => "erreur",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub reason: Reason,
    /// The line to look at, if one is enough.
    pub line: Option<Line>,
    pub cells: Vec<Cell>,
    pub keep: bool,
    pub text: String,
}

impl Step {
    pub(super) fn on_cell(reason: Reason, cell: Cell, keep: bool, text: String) -> Self {
        Self { reason, line: None, cells: vec![cell], keep, text }
    }
}

/// One rule applied to one line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deduction {
    pub rule: Rule,
    pub line: Line,
    pub places: Places,
    pub keep: bool,
}

/// The next step towards `solution`, which extends `position`. `None` once no cell is open.
pub fn next_step(
    position: &Position,
    solution: Solution,
    poll: Poll,
) -> Result<Option<Step>, Interrupted> {
    if let Some(deduction) = simplest_deduction(position) {
        let Deduction { rule, line, places, keep } = deduction;
        let cells = each(places).map(|place| line.cell(place)).collect();
        let text = wording::deduction(position, deduction);
        return Ok(Some(Step { reason: Reason::Rule(rule), line: Some(line), cells, keep, text }));
    }
    poll()?;
    match shortest_contradiction(position, solution) {
        Some(step) => Ok(Some(step)),
        None => last_resort(position, solution, poll),
    }
}

/// Among the lines where the simplest rule applies, the one that takes least working out.
fn simplest_deduction(position: &Position) -> Option<Deduction> {
    Rule::SIMPLEST_FIRST.into_iter().find_map(|rule| {
        let deductions = position.puzzle.lines().filter_map(|line| {
            let forced = rule.forced(position, line);
            let keep = forced.keep.count_ones() > forced.empty.count_ones();
            let places = if keep { forced.keep } else { forced.empty };
            (places != 0).then_some(Deduction { rule, line, places, keep })
        });
        deductions.min_by_key(|&Deduction { line, places, .. }| match rule {
            Rule::Combinations => wording::combinations(position, line).len(),
            _ => places.count_zeros() as usize,
        })
    })
}

fn shortest_contradiction(position: &Position, solution: Solution) -> Option<Step> {
    let refuted =
        position.puzzle.cells().filter(|&cell| position.is_open(cell)).filter_map(|cell| {
            let mut supposed = *position;
            supposed.decide_cell(cell, !solution.keeps(cell));
            Some((cell, refutation(supposed)?))
        });
    let (cell, (chain, dead_end)) = refuted.min_by_key(|(_, (chain, _))| chain.len())?;
    let keep = solution.keeps(cell);
    let text = wording::contradiction(position.puzzle, cell, keep, &chain, dead_end);
    Some(Step::on_cell(Reason::Contradiction, cell, keep, text))
}

/// The deductions that lead from `position` to a line that cannot meet its target, and that line.
fn refutation(mut position: Position) -> Option<(Vec<Deduction>, Line)> {
    let puzzle = position.puzzle;
    { position }.propagate(puzzle.line_set()).err()?;
    let mut chain = Vec::new();
    loop {
        if let Some(line) =
            puzzle.lines().find(|&line| position.forced_by_combinations(line).is_none())
        {
            return Some((leading_to(line, chain), line));
        }
        let deduction = simplest_deduction(&position)?;
        each(deduction.places)
            .for_each(|place| position.decide(deduction.line, place, deduction.keep));
        chain.push(deduction);
    }
}

/// Leaves out the deductions that have no bearing on `dead_end`.
fn leading_to(dead_end: Line, mut chain: Vec<Deduction>) -> Vec<Deduction> {
    let mut relevant = vec![dead_end];
    chain.reverse();
    chain.retain(|&Deduction { line, places, .. }| {
        let bears = relevant.contains(&line)
            || each(places).any(|place| relevant.contains(&line.crossing(place)));
        relevant.extend(bears.then_some(line));
        bears
    });
    chain.reverse();
    chain
}

/// Decides the largest digit on which two solutions differ, or failing that the largest of all.
fn last_resort(
    position: &Position,
    solution: Solution,
    poll: Poll,
) -> Result<Option<Step>, Interrupted> {
    let puzzle = position.puzzle;
    let other = search::solutions(position, 2, poll)?.into_iter().find(|&other| other != solution);
    let candidates = puzzle.cells().filter(|&cell| match other {
        Some(other) => other.keeps(cell) != solution.keeps(cell),
        None => position.is_open(cell),
    });
    Ok(candidates.max_by_key(|&cell| puzzle.digit(cell)).map(|cell| {
        let keep = solution.keeps(cell);
        match other {
            Some(_) => {
                Step::on_cell(Reason::Choice, cell, keep, wording::choice(puzzle, cell, keep))
            }
            None => Step::on_cell(Reason::Search, cell, keep, wording::search(puzzle, cell, keep)),
        }
    }))
}
