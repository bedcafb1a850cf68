//! The exercises that are not judged answer by answer: draws, dialogues and played programs.
//!
//! Pegs cross as their places in the palette.

use pyo3::prelude::*;

use crate::bindings::mistakes::Mistake;
use crate::bindings::regles::Regles;
use crate::grading::boards::{self, AnyBoard};
use crate::grading::dialogues::{self, Ending, Scenario};
use crate::grading::draws::{self, Flaw};
use crate::grading::pairs::Pair;
use crate::grading::{Answer, mistakes};
use crate::mastermind::{Code, IllegalCode, MAX_LENGTH, Peg};

#[pyfunction]
fn draws_needed(regles: &Regles) -> usize {
    draws::draws_needed(regles.rules)
}

/// Which rule these pegs break, if any.
#[pyfunction]
fn broken_rule(regles: &Regles, pegs: Vec<Peg>) -> Option<&'static str> {
    regles.rules.code(&pegs).err().map(|illegal| match illegal {
        IllegalCode::Length { .. } => "length",
        IllegalCode::UnknownColour { .. } => "colour",
        IllegalCode::RepeatedColour { .. } => "repeat",
    })
}

/// The kind of flaw, the places and pegs concerned, the count seen and the count expected.
type FlawFields = (&'static str, Vec<(usize, Peg)>, usize, f64);

/// `draws` are legal codes, end to end: without its illegal ones, a fair draw is still fair.
#[pyfunction]
fn draw_flaw(py: Python<'_>, regles: &Regles, draws: &[u8]) -> Option<FlawFields> {
    let rules = regles.rules;
    let codes: Vec<_> =
        draws.chunks_exact(rules.length()).filter_map(|pegs| rules.code(pegs).ok()).collect();
    py.detach(|| draws::flaw(rules, &codes)).map(|flaw| match flaw {
        Flaw::Frequency { pegs, seen, expected } => ("frequency", pegs, seen, expected),
        Flaw::Variety { seen, expected } => ("variety", Vec::new(), seen, expected),
        Flaw::Uneven => ("uneven", Vec::new(), 0, 0.0),
        Flaw::Serial => ("serial", Vec::new(), 0, 0.0),
    })
}

#[pyfunction]
fn most_different(counts: Vec<(usize, usize)>) -> Option<usize> {
    draws::most_different(&counts)
}

#[pyfunction]
fn boards_of_other_sizes() -> Vec<(AnyBoard, bool)> {
    boards::of_other_sizes()
}

/// Each dialogue's scenario, entries and expected code.
#[pyfunction]
fn dialogue_cases(regles: &Regles) -> Vec<(&'static str, Vec<Peg>, Vec<Peg>)> {
    let name = |scenario| match scenario {
        Scenario::Valid => "valid",
        Scenario::Unknown => "unknown",
        Scenario::Repeated => "repeated",
        Scenario::Insistent => "insistent",
    };
    let all = dialogues::dialogues(regles.rules).into_iter();
    all.map(|dialogue| (name(dialogue.scenario), dialogue.entries, dialogue.expected.to_vec()))
        .collect()
}

/// An ending is the pegs returned, the word "asking", or anything else.
#[pyfunction]
fn dialogue_mistake(regles: &Regles, endings: Vec<Bound<'_, PyAny>>) -> Option<Mistake> {
    let ending = |value: &Bound<'_, PyAny>| match value.extract() {
        Ok(pegs) => Ending::Returned(pegs),
        Err(_) if value.eq("asking").unwrap_or(false) => Ending::StillAsking,
        Err(_) => Ending::Other,
    };
    let endings: Vec<Ending> = endings.iter().map(ending).collect();
    mistakes::in_dialogues(regles.rules, &dialogues::dialogues(regles.rules), &endings)
        .map(Mistake::from)
}

/// A secret, a guess, and the two counts that were given for them.
type Scored = (Vec<Peg>, Vec<Peg>, (i8, i8));

/// The mistake behind the answers of a program that was played, and so met only a few pairs.
#[pyfunction]
fn scoring_mistake(sample: Vec<Scored>) -> Option<Mistake> {
    let is_pair = |(secret, guess, _): &&Scored| {
        secret.len() == guess.len() && (1..=MAX_LENGTH).contains(&secret.len())
    };
    let (pairs, answers): (Vec<Pair>, Vec<Answer>) = (sample.iter().filter(is_pair))
        .map(|(secret, guess, (well_placed, misplaced))| {
            let pair = Pair { secret: Code::new(secret), guess: Code::new(guess) };
            (pair, Answer::Counts(*well_placed, *misplaced))
        })
        .unzip();
    let expected: Vec<Answer> =
        pairs.iter().map(|pair| pair.secret.score(&pair.guess).into()).collect();
    mistakes::in_scoring(&pairs, &expected, &answers).map(Mistake::from)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("FIRST_UNKNOWN", dialogues::FIRST_UNKNOWN)?;
    module.add_function(wrap_pyfunction!(draws_needed, module)?)?;
    module.add_function(wrap_pyfunction!(broken_rule, module)?)?;
    module.add_function(wrap_pyfunction!(draw_flaw, module)?)?;
    module.add_function(wrap_pyfunction!(most_different, module)?)?;
    module.add_function(wrap_pyfunction!(boards_of_other_sizes, module)?)?;
    module.add_function(wrap_pyfunction!(dialogue_cases, module)?)?;
    module.add_function(wrap_pyfunction!(scoring_mistake, module)?)?;
    module.add_function(wrap_pyfunction!(dialogue_mistake, module)?)
}
