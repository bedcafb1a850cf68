//! What a function's failures have in common, for when no known mistake explains them.

use std::fmt;

use super::Answer;
use super::boards::BoardCase;
use super::pairs::Pair;
use crate::mastermind::{Peg, Rules};

/// Fewer cases than this outside a condition prove nothing about it.
const ENOUGH_CASES: usize = 20;

#[derive(Debug, PartialEq, Eq)]
pub enum Symptom {
    /// It counts in the mark: the main job is done.
    OnlyWithRepeats,
    /// Every failure meets this other condition, written in French.
    OnlyWhen(String),
    /// One count is always right, and the other is sometimes as `fault` says.
    OneCount { right: &'static str, wrong: &'static str, fault: &'static str },
}

impl fmt::Display for Symptom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let only_when = "Elle ne se trompe que dans des cas où";
        match self {
            Self::OnlyWithRepeats => write!(out, "{only_when} une couleur se répète dans un code."),
            Self::OnlyWhen(condition) => write!(out, "{only_when} {condition}."),
            Self::OneCount { right, wrong, fault } => write!(
                out,
                "Le nombre de {right} est toujours juste ; celui des {wrong} est parfois {fault}."
            ),
        }
    }
}

/// The symptom that holds if every failing case meets the test.
type Condition<'a> = (Symptom, Box<dyn Fn(usize) -> bool + 'a>);

fn condition<'a>(text: impl Into<String>, holds: impl Fn(usize) -> bool + 'a) -> Condition<'a> {
    (Symptom::OnlyWhen(text.into()), Box::new(holds))
}

pub fn of_pairs(
    pairs: &[Pair],
    rules: Rules,
    names: &[String],
    expected: &[Answer],
    answers: &[Answer],
) -> Vec<Symptom> {
    let score = |case: usize| pairs[case].secret.score(&pairs[case].guess);
    let holds = |case: usize, peg: Peg| pairs[case].pegs().any(|held| held == peg);
    let mut conditions = vec![
        condition("les deux codes sont identiques", |case| pairs[case].secret == pairs[case].guess),
        condition("les deux codes n'ont aucune couleur en commun", |case| {
            score(case).well_placed + score(case).misplaced == 0
        }),
    ];
    if let Some(hole) = rules.hole() {
        conditions.push(condition("un code a un trou (None)", move |case| holds(case, hole)));
    }
    conditions.push((Symptom::OnlyWithRepeats, Box::new(|case| pairs[case].has_repeat())));
    for (peg, name) in (0..).zip(names) {
        conditions.push(condition(format!("la couleur {name} est dans un code"), move |case| {
            holds(case, peg)
        }));
    }
    for place in 0..rules.length() {
        let matches = move |case: usize| pairs[case].secret[place] == pairs[case].guess[place];
        conditions.push(condition(format!("le pion d'indice {place} est bien placé"), matches));
    }
    conditions.extend([
        condition("aucun pion n'est bien placé", |case| score(case).well_placed == 0),
        condition("au moins un pion est bien placé", |case| score(case).well_placed > 0),
        condition("au moins un pion est mal placé", |case| score(case).misplaced > 0),
    ]);
    only_when(conditions, expected, answers)
        .into_iter()
        .chain(wrong_count(expected, answers))
        .collect()
}

pub fn of_boards(cases: &[BoardCase], expected: &[Answer], answers: &[Answer]) -> Vec<Symptom> {
    let all = |met: [bool; 5]| met.iter().all(|&met| met);
    let mut conditions =
        vec![condition("le plateau est une solution", |case| cases[case].is_solved())];
    for line in 0..5 {
        conditions.push(condition(format!("la ligne L{line} est fausse"), move |case| {
            !cases[case].rows_met()[line]
        }));
        conditions.push(condition(format!("la colonne C{line} est fausse"), move |case| {
            !cases[case].columns_met()[line]
        }));
    }
    conditions.extend([
        condition("toutes les lignes sont justes", |case| all(cases[case].rows_met())),
        condition("toutes les colonnes sont justes", |case| all(cases[case].columns_met())),
        condition("le plateau n'est pas une solution", |case| !cases[case].is_solved()),
    ]);
    only_when(conditions, expected, answers).into_iter().collect()
}

/// The first condition that every failure meets, and that many passing cases do not.
fn only_when(
    conditions: Vec<Condition<'_>>,
    expected: &[Answer],
    answers: &[Answer],
) -> Option<Symptom> {
    let (symptom, _) = conditions.into_iter().find(|(_, holds)| {
        (0..answers.len()).all(|case| answers[case] == expected[case] || holds(case))
            && (0..answers.len()).filter(|&case| !holds(case)).nth(ENOUGH_CASES).is_some()
    })?;
    Some(symptom)
}

/// Says so when one of the two counts is always right.
fn wrong_count(expected: &[Answer], answers: &[Answer]) -> Option<Symptom> {
    let (mut too_high, mut too_low) = ([false; 2], [false; 2]);
    for (&answer, &expected) in answers.iter().zip(expected) {
        let (Answer::Counts(well, mis), Answer::Counts(right_well, right_mis)) = (answer, expected)
        else {
            return None;
        };
        for (count, (got, right)) in [(well, right_well), (mis, right_mis)].into_iter().enumerate()
        {
            too_high[count] |= got > right;
            too_low[count] |= got < right;
        }
    }
    let names = ["bien placés", "mal placés"];
    let right = (0..2).find(|&count| !too_high[count] && !too_low[count])?;
    let fault = match (too_high[1 - right], too_low[1 - right]) {
        (true, false) => "trop grand",
        (false, true) => "trop petit",
        _ => "faux",
    };
    Some(Symptom::OneCount { right: names[right], wrong: names[1 - right], fault })
}
