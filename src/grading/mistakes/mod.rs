//! The catalogue of beginners' mistakes, each with its rung on the scale.
//!
//! Most are recognised by behaviour: a mistake is named when one of its models gives the very same
//! answers as the student's function. To add one, add an entry to the catalogue of its exercise.

mod board;
mod dialogue;
mod observed;
mod scoring;
mod victory;

use super::Answer;
use super::boards::BoardCase;
use super::dialogues::{Dialogue, Ending};
use super::pairs::Pair;
use crate::mastermind::{Peg, Rules};

/// Fewer cases than this fit too many explanations.
const ENOUGH_CASES: usize = 50;

/// How grave a mistake is. `marks` turns it into a share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rung {
    /// The work does not count.
    Nothing,
    Misconception,
    /// One rule is missed. The cases must also show that the main job is done.
    MissedRule,
    /// Every answer is right once one rule of the statement is set aside.
    OnlyARule,
    /// The reasoning is right and one detail spoils the answers: it counts as one edit.
    Slip,
    /// The name says nothing of how grave it is: the repair does, or else the cases.
    Edits,
    /// The same, but the main job is done, so it earns at least what a missed rule does.
    EditsOrARule,
    /// The answers do not follow from the arguments, so only a repair earns anything.
    Baseless,
}

impl Rung {
    pub const ALL: [Self; 8] = [
        Self::Nothing,
        Self::Misconception,
        Self::MissedRule,
        Self::OnlyARule,
        Self::Slip,
        Self::Edits,
        Self::EditsOrARule,
        Self::Baseless,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Misconception => "misconception",
            Self::MissedRule => "missed rule",
            Self::OnlyARule => "only a rule",
            Self::Slip => "slip",
            Self::Edits => "edits",
            Self::EditsOrARule => "edits or a rule",
            Self::Baseless => "baseless",
        }
    }

    /// Whether the share is the same however long the repair is.
    pub fn decides_the_share(self) -> bool {
        !matches!(self, Self::Edits | Self::EditsOrARule | Self::Baseless)
    }
}

/// Several entries may share an identifier, and word it for their own exercise.
#[derive(Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Stored in teachers' results: never renamed.
    pub id: &'static str,
    pub rung: Rung,
    /// Here and in the hint, `{}` stands for a detail that the judge gives.
    pub title: &'static str,
    /// Points at the idea, and gives no code away.
    pub hint: &'static str,
}

/// Every entry of the catalogue.
pub fn all() -> impl Iterator<Item = &'static Mistake> {
    observed::all()
        .map(|(_, mistake)| mistake)
        .chain(victory::CATALOGUE.iter().map(|entry| &entry.mistake))
        .chain(scoring::CATALOGUE.iter().map(|entry| &entry.mistake))
        .chain(board::CATALOGUE.iter().map(|entry| &entry.mistake))
        .chain(dialogue::CATALOGUE.iter().map(|entry| &entry.mistake))
        .chain([&IGNORES_AN_ARGUMENT, &SWAPPED_AND_MORE])
}

/// The mistakes that Python's judges name themselves, each after the name of its constant.
pub fn constants() -> impl Iterator<Item = (&'static str, &'static Mistake)> {
    // A played game meets too few cases for the models, and shows these by other signs.
    let modelled = [
        ("ORDER_IGNORED", "ordre_ignore"),
        ("ENTRIES_UNCHECKED", "saisie_non_verifiee"),
        ("REPEAT_TAKEN", "doublon_accepte"),
        ("REPEAT_REFUSED", "doublon_refuse"),
        ("SWAPPED", "resultats_inverses"),
    ];
    let modelled = modelled
        .into_iter()
        .filter_map(|(name, id)| Some((name, all().find(|mistake| mistake.id == id)?)));
    observed::all().map(|(name, mistake)| (*name, mistake)).chain(modelled)
}

/// A mistake, with the ways in which it is usually coded.
struct Entry<Model: 'static> {
    mistake: Mistake,
    models: &'static [Model],
}

impl<Model> Entry<Model> {
    const fn new(
        id: &'static str,
        rung: Rung,
        title: &'static str,
        hint: &'static str,
        models: &'static [Model],
    ) -> Self {
        Self { mistake: Mistake { id, rung, title, hint }, models }
    }
}

/// The mistake that has a fitting model, unless several do.
fn only_fit<Model>(
    catalogue: &'static [Entry<Model>],
    fits: impl Fn(&Model) -> bool,
) -> Option<&'static Mistake> {
    let mut fitting = catalogue.iter().filter(|entry| entry.models.iter().any(&fits));
    let first = fitting.next()?;
    fitting.next().is_none().then_some(&first.mistake)
}

static IGNORES_AN_ARGUMENT: Mistake = Mistake {
    id: "parametre_ignore",
    rung: Rung::Baseless,
    title: "Un des deux codes reçus n'est pas utilisé",
    hint: "Le résultat ne dépend que d'un des deux paramètres. Vérifiez que la fonction travaille \
           sur ses paramètres, et non sur une variable définie en dehors d'elle.",
};

/// A slip's share supposes that all else is right.
static SWAPPED_AND_MORE: Mistake = Mistake {
    id: "resultats_inverses",
    rung: Rung::Edits,
    title: "Les deux nombres sont inversés",
    hint: "Il faut renvoyer les bien placés d'abord, puis les mal placés. Il restera ensuite une \
           erreur quand une couleur se répète.",
};

pub fn in_scoring(
    pairs: &[Pair],
    expected: &[Answer],
    answers: &[Answer],
) -> Option<&'static Mistake> {
    let as_answer = |(well, mis): (i32, i32)| Answer::Counts(well as i8, mis as i8);
    let among = |cases: Vec<usize>| {
        let fits = |model: &scoring::Model| {
            fits_either_way(pairs, &cases, |case, s, g| as_answer(model(s, g)) == answers[case])
        };
        is_evidence(&cases, expected, answers).then(|| only_fit(scoring::CATALOGUE, fits))?
    };
    // Most scorers also mishandle repeats, which would hide a second, plainer mistake.
    let without_repeats = || {
        let found = among((0..answers.len()).filter(|&case| !pairs[case].has_repeat()).collect())?;
        Some(if found.id == SWAPPED_AND_MORE.id { &SWAPPED_AND_MORE } else { found })
    };
    ignored_argument(pairs, answers)
        .or_else(|| among((0..answers.len()).collect()))
        .or_else(without_repeats)
}

pub fn in_victory(
    pairs: &[Pair],
    expected: &[Answer],
    answers: &[Answer],
) -> Option<&'static Mistake> {
    let cases: Vec<usize> = (0..answers.len()).collect();
    let fits = |model: &victory::Model| {
        fits_either_way(pairs, &cases, |case, s, g| says(answers[case], model(s, g)))
    };
    is_evidence(&cases, expected, answers)
        .then(|| only_fit(victory::CATALOGUE, fits))?
        .or_else(|| ignored_argument(pairs, answers))
}

pub fn in_board_check(
    boards: &[BoardCase],
    expected: &[Answer],
    answers: &[Answer],
) -> Option<&'static Mistake> {
    let cases: Vec<usize> = (0..answers.len()).collect();
    let fits =
        |model: &board::Model| cases.iter().all(|&case| says(answers[case], model(&boards[case])));
    is_evidence(&cases, expected, answers).then(|| only_fit(board::CATALOGUE, fits))?
}

pub fn in_dialogues(
    rules: Rules,
    dialogues: &[Dialogue],
    endings: &[Ending],
) -> Option<&'static Mistake> {
    let fits = |model: &dialogue::Model| {
        dialogues
            .iter()
            .zip(endings)
            .all(|(dialogue, ending)| model(rules, &dialogue.entries) == *ending)
    };
    // With repeats allowed, some of these mistakes coincide. The plainest is listed first.
    let first_fit = dialogue::CATALOGUE.iter().find(|entry| entry.models.iter().any(fits));
    first_fit.filter(|_| endings.len() == dialogues.len()).map(|entry| &entry.mistake)
}

fn is_evidence(cases: &[usize], expected: &[Answer], answers: &[Answer]) -> bool {
    cases.len() >= ENOUGH_CASES && cases.iter().any(|&case| answers[case] != expected[case])
}

/// A function that falls off its end means "no".
fn says(answer: Answer, truth: bool) -> bool {
    answer == Answer::Truth(truth) || (answer == Answer::Nothing && !truth)
}

/// Students take the secret first or the guess first.
fn fits_either_way(
    pairs: &[Pair],
    cases: &[usize],
    agrees: impl Fn(usize, &[Peg], &[Peg]) -> bool,
) -> bool {
    cases.iter().all(|&case| agrees(case, &pairs[case].secret, &pairs[case].guess))
        || cases.iter().all(|&case| agrees(case, &pairs[case].guess, &pairs[case].secret))
}

/// The answers vary, yet one of the two codes settles them.
fn ignored_argument(pairs: &[Pair], answers: &[Answer]) -> Option<&'static Mistake> {
    let settled_by = |code_of: fn(&Pair) -> crate::mastermind::Code| {
        let mut seen = std::collections::BTreeMap::new();
        pairs
            .iter()
            .zip(answers)
            .all(|(pair, answer)| *seen.entry(code_of(pair)).or_insert(answer) == answer)
            && answers.len() - seen.len() >= 10 * ENOUGH_CASES
    };
    let varies =
        answers.iter().any(|answer| answer != &answers[0]) && !answers.contains(&Answer::Failed);
    (varies && (settled_by(|pair| pair.secret) || settled_by(|pair| pair.guess)))
        .then_some(&IGNORES_AN_ARGUMENT)
}
