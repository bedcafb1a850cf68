//! Keeps of a statement what a disguise does not change.

use std::collections::HashMap;

use crate::source::brackets;
use crate::source::tokens::{Kind, Token, is_in_a_word, tokens};

/// Read in one copy: about 10,000 lines.
const MOST_TOKENS: usize = 100_000;
/// Stands for any string.
const TEXT: &str = "\"";
const KEYWORDS: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield";
const AROUND_A_TEST: &str = "= and elif else for if not or return while";
/// Functions and methods that nobody can rename.
const LIBRARY: &str = "abs all any bool chr dict enumerate exit float input int isinstance len \
    list map max min open ord print range reversed round set sorted str sum tuple type zip \
    add append capitalize clear copy count extend format get index insert isdigit items join keys \
    lower pop remove replace reverse sort split strip upper values \
    choice choices randint randrange sample shuffle";

/// Whole lines, counted from 1, of the cell of this rank in its copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub cell: usize,
    pub first: usize,
    pub last: usize,
}

pub struct Statement {
    /// `n += len(code)` has the shape `$0 = $0 + len() $1`, and the names `n` and `code`.
    pub shape: String,
    pub names: Vec<String>,
    pub indent: usize,
    pub span: Span,
}

pub fn statements(cells: &[String]) -> Vec<Statement> {
    let (mut found, mut budget) = (Vec::new(), MOST_TOKENS);
    for (cell, text) in cells.iter().enumerate() {
        let text = text.replace('\t', "    ");
        let read: Vec<_> =
            tokens(&text).filter(|token| token.kind != Kind::Comment).take(budget).collect();
        budget -= read.len();
        for tokens in brackets::statements(&read) {
            let (shape, names) = shape_and_names(with_ordered_tests(spelt_out(words(&tokens))));
            let (first, last) = (tokens[0], tokens[tokens.len() - 1]);
            let span = Span { cell, first: first.line + 1, last: last.line + 1 };
            // A string on its own is a comment.
            if !shape.is_empty() && shape != TEXT {
                found.push(Statement { shape, names, indent: first.column, span });
            }
        }
    }
    found
}

/// Leaves out what formatters add and remove, and the text and prefix of strings.
fn words(tokens: &[Token<'_>]) -> Vec<String> {
    let word = |(rank, token): (usize, &Token<'_>)| {
        let next = tokens.get(rank + 1);
        let is_prefix = token.text.len() <= 2
            && token.text.chars().all(|letter| "rRbBuUfF".contains(letter))
            && next.is_some_and(|next| {
                next.kind == Kind::Text && next.start == token.start + token.text.len()
            });
        match token.text {
            _ if token.kind == Kind::Text => Some(TEXT.to_owned()),
            _ if is_prefix => None,
            "(" | ")" | "," => None,
            name if next.is_some_and(|next| next.text == "(") && is_among(LIBRARY, name) => {
                Some(format!("{name}()"))
            }
            other => Some(other.to_owned()),
        }
    };
    tokens.iter().enumerate().filter_map(word).collect()
}

/// `n += 1` gives `n = n + 1`.
fn spelt_out(words: Vec<String>) -> Vec<String> {
    let Some(sign) = words.iter().position(|word| is_among("+= -= *=", word)) else { return words };
    let (target, operator) = (&words[..sign], [words[sign][..1].to_owned()]);
    [target, &["=".to_owned()], target, &operator, &words[sign + 1..]].concat()
}

/// `4 == n` and `n == 4` give the same words.
fn with_ordered_tests(words: Vec<String>) -> Vec<String> {
    fn nameless(side: &[String]) -> impl Iterator<Item = &str> {
        side.iter().map(|word| if is_name(word) { "" } else { word })
    }
    let is_equality = |word: &String| is_among("== !=", word);
    let parts = words.chunk_by(|a, b| is_among(AROUND_A_TEST, a) == is_among(AROUND_A_TEST, b));
    let ordered = |part: &[String]| match part.split(is_equality).collect::<Vec<_>>()[..] {
        [left, right] if nameless(right).lt(nameless(left)) => {
            [right, &part[left.len()..=left.len()], left].concat()
        }
        _ => part.to_vec(),
    };
    parts.flat_map(ordered).collect()
}

fn shape_and_names(words: Vec<String>) -> (String, Vec<String>) {
    let (mut shape, mut names, mut ranks) = (Vec::<String>::new(), Vec::new(), HashMap::new());
    for word in words {
        if is_name(&word) {
            let rank = *ranks.entry(word.clone()).or_insert_with(|| {
                names.push(word);
                names.len() - 1
            });
            shape.push(format!("${rank}"));
        } else if word != TEXT || shape.last().is_none_or(|last| last != TEXT) {
            shape.push(word);
        }
    }
    (shape.join(" "), names)
}

fn is_name(word: &str) -> bool {
    !word.starts_with(char::is_numeric)
        && word.chars().all(is_in_a_word)
        && !is_among(KEYWORDS, word)
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
