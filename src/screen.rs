//! The numbers that can be read on a screen, whatever its wording.
//!
//! Which of them is a program's answer is learnt elsewhere, from cases whose answer is known.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

/// The answer comes last, so only the end of a long screen is read.
const LAST_CHARACTERS: usize = 3_000;
/// From either end: enough for a row of marks, and for a board of twelve guesses.
const MOST_RANKS: usize = 12;
/// A label is cut to so many letters, so that its plural and its feminine are the same word.
const STEM: usize = 4;
/// Longer numbers are no counts.
const MOST_DIGITS: usize = 4;
const SPELLED: [&str; 7] = [
    "zero aucun aucune",
    "un une one",
    "deux two",
    "trois three",
    "quatre four",
    "cinq five",
    "six",
];

/// A way in which a screen may show a number. The plainest come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The first number, the second…, and the same from the end.
    RankedNumbers,
    /// The number before or after a word.
    LabelledNumbers,
    /// The same, with "un" as a number even beside digits, where it is more often an article.
    SpelledNumbers,
    /// How many marks have one colour.
    StyledSigns,
    /// How many lines end with the same two words: one sentence a peg.
    Lines,
    Words,
    Signs,
    /// The same letter may be a mark on one line, and a peg on another.
    SignsOfALine,
}

impl Kind {
    pub const ALL: [(&str, Self); 8] = [
        ("ranked numbers", Self::RankedNumbers),
        ("labelled numbers", Self::LabelledNumbers),
        ("spelled numbers", Self::SpelledNumbers),
        ("styled signs", Self::StyledSigns),
        ("lines", Self::Lines),
        ("words", Self::Words),
        ("signs", Self::Signs),
        ("signs of a line", Self::SignsOfALine),
    ];

    /// Whether it counts marks, which a legend may also show.
    pub fn is_tally(self) -> bool {
        !matches!(self, Self::RankedNumbers | Self::LabelledNumbers | Self::SpelledNumbers)
    }
}

/// Which number of its kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Rank(isize),
    Text(String),
    /// A side, "before" or "after", and a label; or a style and a sign.
    Pair(String, String),
    OnLine(isize, char),
}

/// In the order of the screen. Of two with one key, the later stands.
pub fn numbers(screen: &str, kind: Kind) -> Vec<(Key, i64)> {
    let start = screen.char_indices().nth_back(LAST_CHARACTERS - 1).map_or(0, |(place, _)| place);
    let screen = &screen[start..];
    let plain = unstyled(screen);
    let lines: Vec<&str> = plain.split('\n').filter(|line| !line.trim().is_empty()).collect();
    let all_words = || lines.iter().flat_map(|line| words(line));
    match kind {
        Kind::RankedNumbers => {
            let found: Vec<i64> = all_words().filter_map(|word| word.parse().ok()).collect();
            let from_the_start = (0..).zip(found.iter().take(MOST_RANKS));
            let from_the_end = (1..).map(|rank: isize| -rank).zip(found.iter().rev());
            let ranked = from_the_start.chain(from_the_end.take(MOST_RANKS));
            ranked.map(|(rank, &number)| (Key::Rank(rank), number)).collect()
        }
        Kind::LabelledNumbers | Kind::SpelledNumbers => {
            lines.iter().flat_map(|line| labelled(line, kind == Kind::SpelledNumbers)).collect()
        }
        Kind::StyledSigns => tally(styled_signs(screen)),
        Kind::Lines => tally(lines.iter().map(|line| Key::Text(last_two_words(line)))),
        Kind::Words => tally(all_words().map(Key::Text)),
        Kind::Signs => tally(signs(&plain).map(|sign| Key::Text(sign.into()))),
        Kind::SignsOfALine => {
            let shown = lines.len().min(MOST_RANKS);
            let from_the_end = (-(shown as isize)..).zip(&lines[lines.len() - shown..]);
            let ranked = (0..).zip(&lines[..shown]).chain(from_the_end);
            tally(ranked.flat_map(|(rank, line)| signs(line).map(move |s| Key::OnLine(rank, s))))
        }
    }
}

/// The text without a terminal's colours.
pub fn unstyled(text: &str) -> String {
    styled_runs(text).map(|(_, run)| run).collect()
}

/// Cuts a text before each escape character. A run comes after its style, if it starts with one.
fn styled_runs(text: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    let escapes = text.match_indices('\x1b').map(|(place, _)| place);
    let starts = std::iter::once(0).chain(escapes.clone());
    starts.zip(escapes.chain([text.len()])).map(|(start, end)| {
        let piece = &text[start..end];
        let after_numbers = piece
            .strip_prefix("\x1b[")
            .map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
        match after_numbers.and_then(|rest| rest.strip_prefix('m')) {
            Some(run) => (Some(&piece[..piece.len() - run.len()]), run),
            None => (None, piece),
        }
    })
}

fn styled_signs(screen: &str) -> impl Iterator<Item = Key> {
    let coloured = styled_runs(screen)
        .filter_map(|(style, run)| Some((style?, run)))
        .filter(|(style, _)| !matches!(*style, "\x1b[0m" | "\x1b[m"));
    coloured.flat_map(|(style, run)| {
        let mut marks: Vec<char> = signs(run).collect();
        if marks.is_empty() {
            // A mark may be nothing but blanks on a coloured ground.
            marks.extend(run.chars().next().filter(|&blank| blank != '\n'));
        }
        marks.into_iter().map(move |mark| Key::Pair(style.into(), mark.into()))
    })
}

fn signs(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|sign| !sign.is_whitespace())
}

/// Runs of letters, in lower case and without accents, and whole numbers.
pub fn words(line: &str) -> Vec<String> {
    let plain: Vec<char> =
        line.to_lowercase().nfkd().filter(|&c| canonical_combining_class(c) == 0).collect();
    let class = |c: char| (c.is_ascii_digit(), c.is_alphanumeric());
    let (mut found, mut is_negative) = (Vec::new(), false);
    for run in plain.chunk_by(|&a, &b| class(a) == class(b)) {
        if run[0].is_ascii_digit() {
            let sign = (is_negative && run.len() <= MOST_DIGITS).then_some(&'-');
            let digits = &run[run.len().saturating_sub(MOST_DIGITS)..];
            found.push(sign.into_iter().chain(digits).collect());
        } else if run[0].is_alphanumeric() {
            found.push(run.iter().collect());
        }
        is_negative = run.ends_with(&['-']);
    }
    found
}

fn last_two_words(line: &str) -> String {
    let mut letters = words(line);
    letters.retain(|word| word.parse::<i64>().is_err());
    letters[letters.len().saturating_sub(2)..].join(" ")
}

/// Each word, with the nearest number before it and the nearest after it.
fn labelled(line: &str, always_spelled: bool) -> Vec<(Key, i64)> {
    let words = words(line);
    let reads_words = always_spelled || words.iter().all(|word| word.parse::<i64>().is_err());
    let value = |word: &str| {
        let spelled = || SPELLED.iter().position(|names| names.split(' ').any(|name| name == word));
        word.parse().ok().or_else(|| spelled().filter(|_| reads_words).map(|value| value as i64))
    };
    let mut found = Vec::new();
    let mut read = |side: &str, words: &mut dyn Iterator<Item = &String>| {
        let mut nearest = None;
        for word in words {
            match (value(word), nearest) {
                (Some(number), _) => nearest = Some(number),
                (None, Some(number)) => {
                    let stem: String = word.chars().take(STEM).collect();
                    found.push((Key::Pair(side.into(), stem.trim_end_matches('s').into()), number));
                }
                (None, None) => {}
            }
        }
    };
    read("before", &mut words.iter());
    read("after", &mut words.iter().rev());
    found
}

fn tally(keys: impl Iterator<Item = Key>) -> Vec<(Key, i64)> {
    let (mut counts, mut places) = (Vec::new(), HashMap::new());
    for key in keys {
        let place = *places.entry(key).or_insert_with_key(|key| {
            counts.push((key.clone(), 0));
            counts.len() - 1
        });
        counts[place].1 += 1;
    }
    counts
}
