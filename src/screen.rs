//! The numbers that can be read on a screen, whatever its wording.
//!
//! Which of them is a program's answer is learnt elsewhere, from cases whose answer is known.

use rustc_hash::FxHashMap;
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
const SPELLED: [&[&str]; 7] = [
    &["zero", "aucun", "aucune"],
    &["un", "une", "one"],
    &["deux", "two"],
    &["trois", "three"],
    &["quatre", "four"],
    &["cinq", "five"],
    &["six"],
];

/// A way in which a screen may show a number. The plainest come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    Sign(char),
    /// A side, "before" or "after", and a label; or a style and a sign.
    Pair(String, String),
    OnLine(isize, char),
}

/// The end of a screen, cut into lines and words.
pub struct Screen<'a> {
    styled: &'a str,
    /// Those that are not blank, without their styles, each with its words.
    lines: Vec<(String, Vec<String>)>,
}

impl<'a> Screen<'a> {
    pub fn new(text: &'a str) -> Self {
        let start = text.char_indices().nth_back(LAST_CHARACTERS - 1).map_or(0, |(place, _)| place);
        let styled = &text[start..];
        let plain = unstyled(styled);
        let lines = plain.split('\n').filter(|line| !line.trim().is_empty());
        Self { styled, lines: lines.map(|line| (line.into(), words(line))).collect() }
    }

    /// In the order of the screen. Of two with one key, the later stands.
    pub fn numbers(&self, kind: Kind) -> Vec<(Key, i64)> {
        let lines = || self.lines.iter().map(|(line, _)| line);
        let words = || self.lines.iter().map(|(_, words)| words);
        match kind {
            Kind::RankedNumbers => {
                let found: Vec<i64> = words().flatten().filter_map(|w| w.parse().ok()).collect();
                let from_the_start = (0..).zip(found.iter().take(MOST_RANKS));
                let from_the_end = (1..).map(|rank: isize| -rank).zip(found.iter().rev());
                let ranked = from_the_start.chain(from_the_end.take(MOST_RANKS));
                ranked.map(|(rank, &number)| (Key::Rank(rank), number)).collect()
            }
            Kind::LabelledNumbers | Kind::SpelledNumbers => {
                words().flat_map(|line| labelled(line, kind == Kind::SpelledNumbers)).collect()
            }
            Kind::StyledSigns => tally(styled_signs(self.styled)),
            Kind::Lines => tally(words().map(|line| Key::Text(last_two_words(line)))),
            Kind::Words => tally(words().flatten().cloned().map(Key::Text)),
            Kind::Signs => tally(lines().flat_map(|line| signs(line)).map(Key::Sign)),
            Kind::SignsOfALine => {
                let shown = self.lines.len().min(MOST_RANKS);
                let last = lines().skip(self.lines.len() - shown);
                let ranked = (0..).zip(lines().take(shown)).chain((-(shown as isize)..).zip(last));
                tally(
                    ranked.flat_map(|(rank, line)| signs(line).map(move |s| Key::OnLine(rank, s))),
                )
            }
        }
    }
}

/// One number, with its value on each screen. Where it is missing, that is 0.
pub type Column = (Kind, Key, Vec<i64>);

/// The numbers that are not the same on all these screens, in the order in which they are met.
pub fn varying(screens: &[String]) -> Vec<Column> {
    let (mut columns, mut places) = (Vec::<Column>::new(), FxHashMap::default());
    for (rank, text) in screens.iter().enumerate() {
        let screen = Screen::new(text);
        for (_, kind) in Kind::ALL {
            for (key, number) in screen.numbers(kind) {
                let place = *places.entry((kind, key)).or_insert_with_key(|(_, key)| {
                    columns.push((kind, key.clone(), vec![0; screens.len()]));
                    columns.len() - 1
                });
                columns[place].2[rank] = number;
            }
        }
    }
    columns.retain(|(_, _, values)| values.iter().any(|&value| value != values[0]));
    columns
}

/// How many values equal their count, and by how much they exceed it: marks may have a legend.
pub fn agreement(values: &[i64], counts: &[i64], is_tally: bool) -> (usize, i64) {
    let gaps: Vec<i64> = values.iter().zip(counts).map(|(value, count)| value - count).collect();
    let times = |gap: i64| gaps.iter().filter(|&&other| other == gap).count();
    let commonest = || gaps.iter().copied().rev().max_by_key(|&gap| times(gap));
    let offset = is_tally.then(commonest).flatten().unwrap_or(0).max(0);
    (times(offset), offset)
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
    let lower = line.to_lowercase();
    let plain: Vec<char> = if lower.is_ascii() {
        lower.chars().collect()
    } else {
        lower.nfkd().filter(|&c| canonical_combining_class(c) == 0).collect()
    };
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

fn last_two_words(words: &[String]) -> String {
    let mut letters: Vec<&str> = words.iter().map(String::as_str).collect();
    letters.retain(|word| word.parse::<i64>().is_err());
    letters[letters.len().saturating_sub(2)..].join(" ")
}

/// Each word, with the nearest number before it and the nearest after it.
fn labelled(words: &[String], always_spelled: bool) -> Vec<(Key, i64)> {
    let reads_words = always_spelled || words.iter().all(|word| word.parse::<i64>().is_err());
    let value = |word: &str| {
        let spelled = || SPELLED.iter().position(|names| reads_words && names.contains(&word));
        word.parse().ok().or_else(|| spelled().map(|value| value as i64))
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
    let (mut counts, mut places) = (Vec::new(), FxHashMap::default());
    for key in keys {
        let place = *places.entry(key).or_insert_with_key(|key| {
            counts.push((key.clone(), 0));
            counts.len() - 1
        });
        counts[place].1 += 1;
    }
    counts
}
