//! What is typed to `valeur_utilisateur`.

use crate::mastermind::{Code, Peg, Rules};
use crate::random::Random;

/// Pegs from here on stand for the entries that are not colours.
pub const FIRST_UNKNOWN: Peg = 100;
pub const UNKNOWN_KINDS: Peg = 4;
/// Almost the name of the colour that is due. It comes only before the last peg, where a lenient
/// reader that takes it for that colour still returns the right code.
const ALMOST: Peg = FIRST_UNKNOWN + UNKNOWN_KINDS;
/// More wrong entries in a row than a function that counts the chances would allow.
const LONGEST_RUN: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scenario {
    Valid,
    Unknown,
    Repeated,
    /// Several refused entries in a row.
    Insistent,
}

#[derive(Clone, Debug)]
pub struct Dialogue {
    pub scenario: Scenario,
    pub entries: Vec<Peg>,
    pub expected: Code,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Returned(Vec<Peg>),
    /// It asked again when everything had been typed.
    StillAsking,
    Other,
}

/// The simplest come first: fewest entries, then palette order.
pub fn dialogues(rules: Rules) -> Vec<Dialogue> {
    let mut all = Vec::new();
    let codes = codes_to_type(rules);
    let mut add = |scenario, code: &Code, place: usize, refused: &[Peg]| {
        let entries = [&code[..place], refused, &code[place..]].concat();
        all.push(Dialogue { scenario, entries, expected: *code });
    };
    for code in &codes {
        let scenario = if is_rainbow(rules, code) { Scenario::Valid } else { Scenario::Repeated };
        add(scenario, code, 0, &[]);
    }
    // Codes vary, or a constant function would pass many dialogues and lower every partial mark.
    let rainbows = codes.iter().filter(|code| is_rainbow(rules, code)).cycle();
    for ((scenario, place, refused), code) in refusals(rules).into_iter().zip(rainbows) {
        let entry = |refusal| match refusal {
            Refusal::Unknown(kind) => Some(FIRST_UNKNOWN + kind % UNKNOWN_KINDS),
            Refusal::Repeat(earlier) => {
                Some(code[earlier]).filter(|&peg| !rules.allows_next(code, peg))
            }
        };
        if let Some(entries) = refused.into_iter().map(entry).collect::<Option<Vec<Peg>>>() {
            add(scenario, code, place, &entries);
        }
    }
    add(Scenario::Unknown, &codes[0], rules.length() - 1, &[ALMOST]);
    add(Scenario::Insistent, &codes[0], 1, &[FIRST_UNKNOWN; LONGEST_RUN]);
    all.sort_by(|left, right| {
        (left.entries.len(), &left.entries).cmp(&(right.entries.len(), &right.entries))
    });
    all.dedup_by(|left, right| left.entries == right.entries);
    all
}

#[derive(Clone, Copy)]
enum Refusal {
    Unknown(Peg),
    /// The peg at this earlier place, where the rules forbid it.
    Repeat(usize),
}

/// The wrong entries to slip in, each with the place before which they are typed.
fn refusals(rules: Rules) -> Vec<(Scenario, usize, Vec<Refusal>)> {
    let mut all = Vec::new();
    for kind in 0..UNKNOWN_KINDS {
        let (unknown, another) = (Refusal::Unknown(kind), Refusal::Unknown(kind + 1));
        for place in 0..rules.length() {
            all.push((Scenario::Unknown, place, vec![unknown]));
            all.push((Scenario::Insistent, place, vec![unknown, another, unknown]));
            for repeat in (0..place).map(Refusal::Repeat) {
                all.push((Scenario::Repeated, place, vec![repeat]));
                if kind == 0 {
                    let twice = [[repeat, repeat], [repeat, unknown], [unknown, repeat]];
                    all.extend(twice.map(|refused| (Scenario::Insistent, place, refused.into())));
                }
            }
        }
    }
    all
}

/// As varied as the palette allows.
fn is_rainbow(rules: Rules, code: &Code) -> bool {
    let colours = (0..rules.colours() as Peg).filter(|peg| code.contains(peg)).count();
    colours == rules.colours().min(rules.length())
}

/// Every colour at every place, then seeded codes. The course does not say how a hole is typed, so
/// holes appear only where the colours run out.
fn codes_to_type(rules: Rules) -> Vec<Code> {
    let peg = |shift: usize, place: usize| match rules.hole() {
        Some(hole) if place >= rules.colours() && !rules.repeats() => hole,
        _ => ((shift + place) % rules.colours()) as Peg,
    };
    let rotation =
        |shift| Code::new(&(0..rules.length()).map(|place| peg(shift, place)).collect::<Vec<_>>());
    let mut codes: Vec<Code> = (0..rules.colours()).map(rotation).collect();
    let mut random = Random::from_seed(0);
    let drawn = (0..200).map(|_| rules.draw(&mut random));
    codes.extend(
        drawn.filter(|code| rules.hole().is_none_or(|hole| !code.contains(&hole))).take(12),
    );
    if rules.repeats() {
        codes.push(Code::new(&vec![0; rules.length()]));
    }
    codes
}
