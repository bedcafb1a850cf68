//! Learns what kind of text stands at a place, and draws more of it.

use std::collections::BTreeSet;

use super::Hints;
use super::draw::Drawing;
use super::numbers::Mood;
use super::places::Places;
use super::rules::Rule;
use super::value::Value;
use crate::french::listed;
use crate::random::Random;

/// With no more letters than this, each used twice on average, they are a code such as DNA's.
const LARGEST_CODE: usize = 7;
const MOST_BETWEEN: usize = 60;

#[derive(Debug)]
pub enum Texts {
    /// Names from a closed list. It is empty for a place that has no text.
    Labels(Vec<String>),
    /// As dates are: for each run of digits or of other signs, those that may stand there.
    Format(Vec<Vec<String>>),
    Free(Alphabet),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    /// Before the first character, and after the last.
    Edge,
    Lower,
    Upper,
    Digit,
    Sign(char),
}

fn class(character: char) -> Class {
    match character {
        _ if character.is_ascii_digit() => Class::Digit,
        _ if character.is_uppercase() => Class::Upper,
        _ if character.is_alphabetic() => Class::Lower,
        _ => Class::Sign(character),
    }
}

#[derive(Debug)]
pub struct Alphabet {
    /// Those of the examples and of the reference come twice.
    characters: Vec<char>,
    /// The classes that follow each other. Words thus keep single spaces, and capitals their place.
    pairs: BTreeSet<(Class, Class)>,
    /// The reference's own texts.
    constants: Vec<String>,
}

pub fn learn(places: &Places, examples: &[Value], hints: &Hints) -> Vec<Texts> {
    let layouts: Vec<_> = examples.iter().map(|case| places.layout(case)).collect();
    let is_repeated = |place: usize| {
        layouts
            .iter()
            .any(|layout| layout[place].iter().collect::<BTreeSet<_>>().len() < layout[place].len())
    };
    let mut all: Vec<Texts> = (0..places.0.len())
        .map(|place| {
            let seen: Vec<&str> = places[place].texts().collect();
            let is_word = |text: &&str| text.chars().all(|c| c.is_alphabetic() || c == ' ');
            let is_inside = !places[place].is_single && !places[place].is_argument();
            let is_closed = is_inside && (is_repeated(place) || !seen.iter().all(is_word));
            kind_of(&seen, is_closed, hints)
        })
        .collect();
    // An argument that names an item, as a month does, is a label too.
    for place in (0..all.len()).filter(|&place| places[place].is_argument()) {
        let seen: Vec<String> = places[place].texts().map(String::from).collect();
        let labels = all.iter().filter_map(|texts| match texts {
            Texts::Labels(labels) if seen.iter().any(|text| labels.contains(text)) => Some(labels),
            _ => None,
        });
        let labels: BTreeSet<String> = labels.flatten().cloned().collect();
        if !labels.is_empty() {
            all[place] = Texts::Labels(labels.into_iter().chain(seen).collect());
        }
    }
    all
}

pub fn kin(places: &Places) -> Vec<Vec<usize>> {
    let sets: Vec<BTreeSet<&str>> = places.0.iter().map(|place| place.texts().collect()).collect();
    let of = |own: &BTreeSet<&str>| {
        (0..sets.len()).filter(|&other| !own.is_disjoint(&sets[other])).collect()
    };
    sets.iter().map(of).collect()
}

fn kind_of(seen: &[&str], is_closed: bool, hints: &Hints) -> Texts {
    let is_in = |group: &Vec<String>, text: &str| group.iter().any(|each| each == text);
    let grouped = seen.iter().filter(|text| hints.groups.iter().any(|group| is_in(group, text)));
    let is_grouped = 2 * grouped.count() >= seen.len();
    let constants: Vec<&str> = hints.constants.iter().filter_map(Value::text).collect();
    if !is_grouped && let Some(format) = format_of(seen, &constants) {
        return Texts::Format(format);
    }
    if !(is_grouped || is_closed) {
        return Texts::Free(Alphabet::of(seen, &constants));
    }
    let groups = hints.groups.iter().filter(|group| seen.iter().any(|text| is_in(group, text)));
    let labels = groups.flatten().map(String::as_str).chain(seen.iter().copied());
    Texts::Labels(labels.collect::<BTreeSet<_>>().into_iter().map(String::from).collect())
}

fn runs(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    let runs = characters.chunk_by(|one, two| one.is_ascii_digit() == two.is_ascii_digit());
    runs.map(|run| run.iter().collect()).collect()
}

/// Texts have a format if they differ only by their numbers, of which there are several.
fn format_of(seen: &[&str], constants: &[&str]) -> Option<Vec<Vec<String>>> {
    let is_number = |run: &str| run.starts_with(|first: char| first.is_ascii_digit());
    let skeleton = |text: &str| -> Vec<String> {
        runs(text)
            .into_iter()
            .map(|run| if is_number(&run) { String::new() } else { run })
            .collect()
    };
    let model = skeleton(seen.first()?);
    if model.len() < 3 || seen.iter().any(|text| skeleton(text) != model) {
        return None;
    }
    let texts = seen.iter().chain(constants).filter(|text| skeleton(text) == model);
    let split: Vec<Vec<String>> = texts.map(|text| runs(text)).collect();
    let choices = |rank: usize| {
        let mut found: BTreeSet<String> = split.iter().map(|runs| runs[rank].clone()).collect();
        let numbers: BTreeSet<u64> = found.iter().filter_map(|run| run.parse().ok()).collect();
        let width = found.iter().map(String::len).min().unwrap_or(0);
        // Only numbers between those seen are sure to be a day, or an hour.
        let inner = numbers
            .first()
            .zip(numbers.last())
            .into_iter()
            .flat_map(|(&a, &b)| (a..b).take(MOST_BETWEEN));
        found.extend(inner.map(|number| format!("{number:0width$}")));
        found.into_iter().collect()
    };
    Some((0..model.len()).map(choices).collect())
}

fn pairs_in(text: &str) -> impl Iterator<Item = (Class, Class)> {
    let classes = || text.chars().map(class);
    std::iter::once(Class::Edge).chain(classes()).zip(classes().chain([Class::Edge]))
}

impl Alphabet {
    fn of(seen: &[&str], constants: &[&str]) -> Self {
        let written: Vec<char> = seen.iter().flat_map(|text| text.chars()).collect();
        let classes: BTreeSet<Class> = written.iter().copied().map(class).collect();
        let mut pairs: BTreeSet<_> = seen.iter().flat_map(|text| pairs_in(text)).collect();
        let has_words = classes.contains(&Class::Lower) || classes.contains(&Class::Upper);
        let has_spaces = classes.contains(&Class::Sign(' ')) && classes.contains(&Class::Digit);
        let is_numeral = classes.contains(&Class::Digit) && classes.len() < 4;
        if !(has_words || has_spaces || is_numeral) {
            let all = || classes.iter().copied().chain([Class::Edge]);
            pairs.extend(all().flat_map(|one| all().map(move |two| (one, two))));
        }
        let told = constants.iter().flat_map(|text| text.chars());
        let own: BTreeSet<char> =
            written.iter().copied().chain(told.filter(|&c| classes.contains(&class(c)))).collect();
        let mut characters: Vec<char> = own.iter().chain(&own).copied().collect();
        let kinds =
            [(Class::Lower, 'a'..='z'), (Class::Upper, 'A'..='Z'), (Class::Digit, '0'..='9')];
        for (kind, all) in kinds {
            let used: Vec<char> = written.iter().copied().filter(|&c| class(c) == kind).collect();
            let different: BTreeSet<char> = used.iter().copied().collect();
            let is_code = if kind == Class::Digit {
                different.iter().all(|&digit| digit < '2')
            } else {
                let is_hexadecimal =
                    classes.contains(&Class::Digit) && different.last() < Some(&'G');
                let is_few = different.len() <= LARGEST_CODE && used.len() >= 2 * different.len();
                is_hexadecimal
                    || (is_few && kind == Class::Upper)
                    || (is_few && different.len() < 4)
            };
            if !used.is_empty() && !is_code {
                characters.extend(all);
            }
        }
        if characters.is_empty() {
            characters.extend('a'..='z');
            pairs.extend(pairs_in("ab"));
        }
        Self { characters, pairs, constants: constants.iter().map(|&text| text.into()).collect() }
    }

    fn allows(&self, text: &str) -> bool {
        text.is_empty() || pairs_in(text).all(|pair| self.pairs.contains(&pair))
    }

    /// From few letters now and then, so that they repeat.
    fn text(&self, length: usize, is_crowded: bool, random: &mut Random) -> Vec<char> {
        let mut text: Vec<char> = Vec::new();
        let last = |text: &[char]| text.last().map_or(Class::Edge, |&each| class(each));
        while text.len() < length
            || (length > 0
                && text.len() < length + 5
                && !self.pairs.contains(&(last(&text), Class::Edge)))
        {
            let may_follow = |next: &&char| self.pairs.contains(&(last(&text), class(**next)));
            let is_reused = is_crowded && text.len() > 1 && random.chance(3, 4);
            let mut choices: Vec<char> = Vec::new();
            if is_reused {
                choices.extend(text.iter().take(3).filter(may_follow));
            }
            if choices.is_empty() {
                choices.extend(self.characters.iter().filter(may_follow));
            }
            // A space is one character among dozens, and far commoner than that.
            if random.chance(1, 5) && choices.iter().any(|each| !each.is_alphanumeric()) {
                choices.retain(|each| !each.is_alphanumeric());
            }
            if choices.is_empty() {
                break;
            }
            text.push(choices[random.below(choices.len())]);
        }
        text
    }
}

impl Texts {
    pub fn allows(&self, text: &str) -> bool {
        if let Self::Free(alphabet) = self { alphabet.allows(text) } else { true }
    }

    pub fn wording(&self) -> String {
        let Self::Free(alphabet) = self else { return String::new() };
        let classes: BTreeSet<Class> = alphabet.characters.iter().copied().map(class).collect();
        let name = |kind: Class| match kind {
            Class::Lower => "des minuscules".into(),
            Class::Upper => "des majuscules".into(),
            Class::Digit => "des chiffres".into(),
            Class::Sign(' ') => "des espaces".into(),
            Class::Sign(sign) => format!("des « {} »", sign.escape_debug()),
            Class::Edge => String::new(),
        };
        let names: Vec<String> = classes.into_iter().map(name).collect();
        let how = if names.len() > 1 { ", placés comme dans les exemples" } else { "" };
        listed(&names.iter().map(String::as_str).collect::<Vec<_>>()) + how
    }

    /// Puts in a character of a kind that no example has: the reference's own, if it has one.
    pub fn with_a_stranger(&self, text: &str, random: &mut Random) -> String {
        let Self::Free(alphabet) = self else { return text.into() };
        let is_new = |new: &char| alphabet.characters.iter().all(|&old| class(old) != class(*new));
        let told = alphabet.constants.iter().flat_map(|each| each.chars());
        let mut strangers: Vec<char> = told.filter(is_new).collect();
        let capitals = text.to_uppercase().chars().chain("A ".chars()).filter(is_new).collect();
        if strangers.is_empty() {
            strangers = capitals;
        }
        let mut characters: Vec<char> = text.chars().collect();
        if !(strangers.is_empty() || characters.is_empty()) {
            let place = random.below(characters.len());
            characters[place] = strangers[random.below(strangers.len())];
        }
        characters.into_iter().collect()
    }

    /// Another label, or this text with a character of the reference's.
    pub fn with_a_constant(&self, text: &str, random: &mut Random) -> Option<Value> {
        let mut pick = |texts: &[String]| texts.get(random.below(texts.len().max(1))).cloned();
        let changed = match self {
            Self::Labels(labels) => pick(labels)?,
            Self::Format(_) => return None,
            Self::Free(alphabet) => {
                let told: Vec<char> = pick(&alphabet.constants)?.chars().collect();
                let mut characters: Vec<char> = text.chars().collect();
                let place = random.below(characters.len().max(1));
                *characters.get_mut(place)? = *told.get(random.below(told.len().max(1)))?;
                characters.into_iter().collect()
            }
        };
        Some(Value::Text(changed))
    }
}

pub fn draw(drawing: &mut Drawing<'_>, place: usize) -> String {
    let domain = drawing.domain;
    let is_growing = matches!(drawing.mood, Mood::Growing { is_crowded: false });
    let drawn =
        drawing.drawn.iter().rev().take(50).filter(|(other, _)| domain.kin[place].contains(other));
    let earlier: Vec<String> = drawn.filter_map(|(_, v)| v.text().map(String::from)).collect();
    if !earlier.is_empty() && !is_growing && drawing.random.chance(1, 3) {
        return drawing.pick(&earlier).clone();
    }
    match &domain.texts[place] {
        Texts::Labels(labels) => drawing.pick(labels).clone(),
        Texts::Format(runs) => runs.iter().map(|choices| drawing.pick(choices).as_str()).collect(),
        Texts::Free(alphabet) => free_text(drawing, place, alphabet),
    }
}

fn free_text(drawing: &mut Drawing<'_>, place: usize, alphabet: &Alphabet) -> String {
    let places = &drawing.domain.places;
    let is_growing = matches!(drawing.mood, Mood::Growing { .. });
    let whole = |(other, value): &(usize, Value)| {
        value.text().filter(|_| places[*other].is_single).map(String::from)
    };
    let earlier = drawing.drawn.iter().find_map(whole).filter(|_| places[place].is_single);
    let is_open = |rule| !matches!(rule, Rule::Length { .. } | Rule::SameLength(_));
    let is_a_sentence = alphabet.characters.contains(&' ') && drawing.rules(place).all(is_open);
    let length = drawing.length(place) * if is_a_sentence && !is_growing { 3 } else { 1 };
    let is_crowded = drawing.mood == Mood::Tiny || drawing.random.chance(1, 3);
    let mut text = alphabet.text(length, is_crowded, &mut drawing.random);
    let seen: Vec<&str> = places[place].texts().collect();
    match (drawing.random.below(8), earlier) {
        (0, _) if !is_growing && !alphabet.constants.is_empty() => {
            let constant = drawing.pick(&alphabet.constants);
            let (start, end) = (drawing.random.below(text.len() + 1), text.len());
            let cut = if drawing.random.chance(1, 2) { 0..end } else { start..start };
            text.splice(cut, constant.chars());
        }
        (1 | 2, _) if !is_growing && !places[place].is_single => {
            return drawing.pick(&seen).to_string();
        }
        // Two texts are often compared, or one is sought in the other.
        (1..=4, Some(other)) => {
            let other: Vec<char> = other.chars().collect();
            let common = other.len().min(text.len());
            let (from, to) = (other.len() - common + 1, text.len() - common + 1);
            let (from, to) = (drawing.random.below(from), drawing.random.below(to));
            text[to..to + common].copy_from_slice(&other[from..from + common]);
            if drawing.random.chance(1, 3) {
                drawing.random.shuffle(&mut text);
            }
        }
        _ => drawing.arrange(&mut text),
    }
    let text: String = text.into_iter().collect();
    if alphabet.allows(&text) || places[place].is_single {
        text
    } else {
        drawing.pick(&seen).to_string()
    }
}

/// Changes, adds or removes one character.
pub fn vary(drawing: &mut Drawing<'_>, place: usize, text: &str) -> String {
    let Texts::Free(alphabet) = &drawing.domain.texts[place] else { return draw(drawing, place) };
    let mut characters: Vec<char> = text.chars().collect();
    let (rank, other) =
        (drawing.random.below(characters.len() + 1), *drawing.pick(&alphabet.characters));
    match drawing.random.below(4) {
        _ if rank == characters.len() => characters.push(other),
        0 => drop(characters.remove(rank)),
        1 => characters.insert(rank, other),
        _ => characters[rank] = other,
    }
    characters.into_iter().collect()
}
