//! A screen as values and words.

use std::collections::BTreeSet;

use crate::screen::{unstyled, words};

/// They only part the items of a list.
const SEPARATORS: &str = ",;[](){}'\"";
/// Stands for a run of values in a line's wording.
const MASK: &str = "#";
pub const NOT: &str = "(not)";

#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    /// With its count of decimals.
    Number(f64, usize),
    Word(String),
    /// A line of signs, whose spaces count.
    Drawing(String),
}

impl Shown {
    /// Numbers are compared as far as the shorter one goes, unless it is whole.
    pub fn is_like(&self, other: &Self) -> bool {
        let (&Self::Number(one, few), &Self::Number(two, more)) = (self, other) else {
            return self == other;
        };
        let decimals = few.min(more).min(15) as i32;
        let rounding = if decimals == 0 { 0.0 } else { 0.5 * 10f64.powi(-decimals) };
        let noise = if few.max(more) == 0 { 0.0 } else { 1e-9 * one.abs().max(1.0) };
        (one - two).abs() <= rounding + noise
    }

    pub fn is_of_one_sort(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

/// Where a value stands: the wording of its line, the rank of its run of values there, and whether
/// it is a number.
pub type Slot = (String, usize, bool);

#[derive(Debug)]
pub struct Placed {
    pub value: Shown,
    pub slot: Slot,
    pub line: usize,
    /// The words since the previous value of its line.
    pub label: BTreeSet<String>,
}

#[derive(Debug, Default)]
pub struct Screen {
    pub values: Vec<Placed>,
    /// For each line: its words, and whether it has a value.
    pub lines: Vec<(Vec<String>, bool)>,
    /// All that is no value, each different line once.
    pub wording: BTreeSet<String>,
}

impl Screen {
    /// `is_a_value` tells the words that a program has computed from those of its messages.
    pub fn read(text: &str, is_a_value: &dyn Fn(&str) -> bool) -> Self {
        let mut screen = Self::default();
        for line in unstyled(text).lines().filter(|line| !line.trim().is_empty()) {
            screen.add(line, is_a_value);
        }
        screen
    }

    fn add(&mut self, line: &str, is_a_value: &dyn Fn(&str) -> bool) {
        let (mut wording, mut found): (Vec<&str>, Vec<_>) = (Vec::new(), Vec::new());
        let is_drawing = !line.chars().any(|c| c.is_alphanumeric() || SEPARATORS.contains(c));
        let mut label_start = 0;
        for piece in if is_drawing { vec![line.trim_end()] } else { pieces(line) } {
            let value = match number(piece) {
                _ if is_drawing => Some(Shown::Drawing(piece.into())),
                None if piece.starts_with(char::is_alphabetic) && is_a_value(piece) => {
                    Some(Shown::Word(piece.into()))
                }
                found => found,
            };
            let Some(value) = value else {
                wording.push(piece);
                continue;
            };
            let label = meaning(&wording[label_start..].join(" ")).into_iter().collect();
            if wording.last() != Some(&MASK) {
                wording.push(MASK);
            }
            label_start = wording.len();
            found.push((value, wording.iter().filter(|piece| **piece == MASK).count(), label));
        }
        let (text, line) = (wording.join(" "), self.lines.len());
        self.lines.push((meaning(&text), !found.is_empty()));
        let singular = wording.iter().map(|piece| stem(piece)).collect::<Vec<_>>().join(" ");
        for (value, rank, label) in found {
            let slot = (singular.clone(), rank, matches!(value, Shown::Number(..)));
            self.values.push(Placed { value, slot, line, label });
        }
        self.wording.insert(singular);
    }

    pub fn words(&self) -> BTreeSet<&str> {
        self.lines.iter().flat_map(|(words, _)| words).map(String::as_str).collect()
    }

    pub fn has(&self, value: &Shown) -> bool {
        self.values.iter().any(|each| each.value.is_like(value))
    }
}

/// Numbers, words and single signs.
pub fn pieces(line: &str) -> Vec<&str> {
    let (mut found, mut rest) = (Vec::new(), line);
    let mut follows_a_value = false;
    while let Some(first) = rest.chars().next() {
        let is_minus = first == '-' && !follows_a_value && digits(&rest[1..]) > 0;
        let length = if first.is_ascii_digit() || is_minus {
            number_length(rest)
        } else if first.is_alphabetic() {
            rest.find(|next: char| !next.is_alphabetic()).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        if !(first.is_whitespace() || SEPARATORS.contains(first)) {
            found.push(&rest[..length]);
        }
        follows_a_value = first.is_alphanumeric() || is_minus;
        rest = &rest[length..];
    }
    found
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn number_length(text: &str) -> usize {
    let mut end = usize::from(text.starts_with('-'));
    end += digits(&text[end..]);
    for sequel in [".", "e-", "e+"] {
        let more = text[end..].strip_prefix(sequel).map_or(0, digits);
        end += if more > 0 { sequel.len() + more } else { 0 };
    }
    end
}

pub fn number(piece: &str) -> Option<Shown> {
    let value =
        piece.parse().ok().filter(|_| piece.ends_with(|last: char| last.is_ascii_digit()))?;
    let decimals = piece.split_once('.').map_or(0, |(_, fraction)| digits(fraction));
    Some(Shown::Number(value, if piece.contains('e') { 15 } else { decimals }))
}

fn stem(word: &str) -> &str {
    word.strip_suffix('s').filter(|singular| singular.len() > 2).unwrap_or(word)
}

/// The words of a line, with one word for every way of saying no, higher and lower.
fn meaning(line: &str) -> Vec<String> {
    const SMALL: [&str; 5] = ["petit", "petite", "bas", "basse", "faible"];
    const LARGE: [&str; 7] = ["grand", "grande", "haut", "haute", "eleve", "fort", "cher"];
    let all = words(line);
    // "Votre nombre est plus grand" is the opposite of "C'est plus grand".
    let is_of_the_guess = all.iter().any(|word| ["votre", "ton", "ta"].contains(&word.as_str()));
    let (mut found, mut rest) = (Vec::new(), all.iter().map(String::as_str).peekable());
    while let Some(word) = rest.next() {
        let is_sized = |next: &&str| SMALL.contains(next) || LARGE.contains(next);
        let is_degree = word == "trop" || (["plus", "moins"].contains(&word) && !is_of_the_guess);
        let is_higher = match rest.next_if(|next| is_degree && is_sized(next)) {
            Some(size) => Some(LARGE.contains(&size) == (word == "plus")),
            None => {
                (is_degree && word != "trop" && rest.peek().is_none()).then_some(word == "plus")
            }
        };
        match (is_higher, word) {
            (Some(true), _) => found.push("(higher)"),
            (Some(false), _) => found.push("(lower)"),
            (_, "pas" | "non" | "false" | "faux") => found.push(NOT),
            (_, "n" | "ne") => {}
            _ => found.push(stem(word)),
        }
    }
    found.into_iter().map(String::from).collect()
}
