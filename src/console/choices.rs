//! Checks that a copy tells apart what the reference does, as "Trop petit" from "Trop grand".

use std::collections::BTreeSet;

use super::screens::{NOT, Screen, Shown, number};
use super::{Doubt, Moment, grouped};

const WON: [&str; 3] = ["gagne", "bravo", "felicitation"];
const LOST: [&str; 2] = ["perdu", "dommage"];

type Words<'a> = BTreeSet<&'a str>;

/// `with_values` are the moments, as run and rank, at which a value is due.
pub fn compare(moments: &[Moment<'_>], with_values: &BTreeSet<(usize, usize)>) -> Vec<Doubt> {
    let mut doubts = contradicted(moments, &WON, &LOST);
    doubts.extend(contradicted(moments, &LOST, &WON));
    for same_turn in grouped(moments.iter(), |moment| moment.rank) {
        let messages = grouped(same_turn.iter().copied(), |moment| moment.expected.words());
        if messages.len() > 1 {
            let has_values = same_turn.iter().all(|m| with_values.contains(&(m.run, m.rank)));
            doubts.extend(confused(&same_turn, messages.len(), has_values));
            doubts.extend(exchanged(&messages));
        }
        doubts.extend(other_sequences(&same_turn));
    }
    doubts
}

/// Finds where the reference announces one ending, and the copy the other.
fn contradicted(moments: &[Moment<'_>], one: &[&str], other: &[&str]) -> Vec<Doubt> {
    let has = |line: &[String], words: &[&str]| line.iter().any(|w| words.contains(&w.as_str()));
    let announcing = |screen: &Screen, this: &[&str], that: &[&str]| -> Vec<Vec<String>> {
        let lines = screen.lines.iter().map(|(words, _)| words);
        lines.filter(|l| has(l, this) && !has(l, that) && !has(l, &[NOT])).cloned().collect()
    };
    let ending = |this: &'_ [&str], that: &'_ [&str]| -> Vec<&Moment<'_>> {
        let says = |m: &Moment<'_>, this, that| !announcing(&m.expected, this, that).is_empty();
        moments.iter().filter(|m| says(m, this, that) && !says(m, that, this)).collect()
    };
    let opposite = ending(other, one);
    let mut doubts = Vec::new();
    for moment in ending(one, other) {
        for line in announcing(&moment.obtained, other, one) {
            // "L'ordinateur a perdu" announces a win, but then it cannot announce a loss too.
            let is_sure = opposite.iter().any(|there| {
                let words = there.expected.words();
                line.iter().all(|word| words.contains(word.as_str()))
                    || announcing(&there.obtained, other, one).contains(&line)
            });
            doubts.push(moment.doubt(is_sure));
        }
    }
    doubts
}

/// One screen for two different messages proves a fault, without any reading.
fn confused(moments: &[&Moment<'_>], messages: usize, has_values: bool) -> Vec<Doubt> {
    let by_wording = grouped(moments.iter().copied(), |moment| &moment.obtained.wording);
    // A copy may say by a number, as a price, what the reference says in words.
    let by_numbers =
        grouped(moments.iter().copied(), |m| (&m.obtained.wording, untyped_numbers(m)));
    let few = if by_numbers.len() <= 2 * messages { &by_numbers } else { &by_wording };
    // With the right values and no message at all, it may only be more sober than the reference.
    let is_wrong = !(has_values && by_wording.len() == 1);
    let mut doubts = Vec::new();
    for alike in few {
        let mut meant = grouped(alike.iter().copied(), |moment| moment.expected.words());
        let words = alike[0].obtained.words();
        meant.sort_by_key(|same| {
            (same[0].expected.words().intersection(&words).count(), same.len())
        });
        meant.pop();
        doubts.extend(meant.into_iter().flatten().map(|moment| moment.doubt(is_wrong)));
    }
    doubts
}

fn untyped_numbers(moment: &Moment<'_>) -> Vec<u64> {
    let typed: Vec<Shown> =
        moment.typed().iter().filter_map(|entry| number(entry.trim())).collect();
    let is_due = |value: &Shown| moment.expected.has(value) || moment.obtained.values.len() == 1;
    let shown = moment.obtained.values.iter().map(|placed| &placed.value);
    let own = shown.filter(|value| is_due(value) || !typed.iter().any(|each| each.is_like(value)));
    own.filter_map(|value| if let Shown::Number(n, _) = value { Some(n.to_bits()) } else { None })
        .collect()
}

/// Finds where a copy uses the very words of another of the reference's messages.
fn exchanged(messages: &[Vec<&Moment<'_>>]) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for (own, other) in
        messages.iter().flat_map(|own| messages.iter().map(move |other| (own, other)))
    {
        let (due, theirs) = (own[0].expected.words(), other[0].expected.words());
        let (telling, foreign): (Words<'_>, Words<'_>) = (&due - &theirs, &theirs - &due);
        let is_foreign =
            |screen: &Screen| !foreign.is_empty() && foreign.is_subset(&screen.words());
        if other.iter().any(|moment| is_foreign(&moment.obtained)) {
            continue;
        }
        for moment in own.iter().filter(|moment| is_foreign(&moment.obtained)) {
            let said = moment.obtained.words();
            let is_negated = said.contains(NOT) && !theirs.contains(NOT);
            if said.is_disjoint(&telling) && !is_negated {
                // "Pas majeur" and "pas mineur" share a word, and no meaning.
                let is_clear = foreign != Words::from([NOT]) || theirs.is_subset(&said);
                doubts.push(moment.doubt(is_clear));
            }
        }
    }
    doubts
}

/// For a program that shows one word after another, as FizzBuzz does.
fn other_sequences(moments: &[&Moment<'_>]) -> Vec<Doubt> {
    let bare = |moment: &Moment<'_>| -> Vec<String> {
        let lines = moment.expected.lines.iter().filter(|(_, has_value)| !has_value);
        lines.flat_map(|(words, _)| words.clone()).collect()
    };
    let all: Vec<Vec<String>> = moments.iter().map(|moment| bare(moment)).collect();
    let times = |words: &[String], word: &str| words.iter().filter(|each| *each == word).count();
    let is_listed = |word: &&String| {
        let counts: BTreeSet<usize> = all.iter().map(|words| times(words, word)).collect();
        counts.len() > 3
    };
    let vocabulary: BTreeSet<&String> = all.iter().flatten().collect();
    let listed: BTreeSet<&String> = vocabulary.into_iter().filter(is_listed).collect();
    let sequence = |screen: &Screen| -> Vec<String> {
        let words = screen.lines.iter().flat_map(|(words, _)| words);
        words.filter(|word| listed.contains(word)).cloned().collect()
    };
    let is_known =
        |word: &&String| moments.iter().any(|m| m.obtained.words().contains(word.as_str()));
    let has_same_words = listed.iter().filter(|word| is_known(word)).count() * 2 > listed.len();
    let differing = moments.iter().filter(|m| sequence(&m.expected) != sequence(&m.obtained));
    differing.map(|moment| moment.doubt(has_same_words)).collect()
}
