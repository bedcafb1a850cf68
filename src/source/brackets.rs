//! Matches brackets, and so finds where a statement ends. One left open swallows nothing.

use super::tokens::{Kind, Token};

/// When one of these words comes, the brackets that are still open were forgotten.
const NEVER_IN_BRACKETS: [&str; 6] = ["class", "def", "elif", "import", "return", "while"];

const HEADERS: [&str; 11] =
    ["class", "def", "elif", "else", "except", "finally", "for", "if", "try", "while", "with"];

/// The ranks of two tokens that go together. Either may be missing, and they may differ in shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brackets {
    pub opening: Option<usize>,
    pub closing: Option<usize>,
}

impl Brackets {
    pub fn is_sound(self, tokens: &[Token<'_>]) -> bool {
        let signs = self.opening.zip(self.closing).map(|(a, b)| (tokens[a].text, tokens[b].text));
        matches!(signs, Some(("(", ")") | ("[", "]") | ("{", "}")))
    }
}

/// In the order in which a reader would settle them: the innermost first.
pub fn brackets(tokens: &[Token<'_>]) -> Vec<Brackets> {
    let left_open = |opening| Brackets { opening: Some(opening), closing: None };
    let (mut found, mut opened) = (Vec::new(), Vec::new());
    for (rank, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => opened.push(rank),
            ")" | "]" | "}" => found.push(Brackets { opening: opened.pop(), closing: Some(rank) }),
            word if NEVER_IN_BRACKETS.contains(&word) => {
                found.extend(opened.drain(..).rev().map(left_open));
            }
            _ => {}
        }
    }
    found.extend(opened.into_iter().rev().map(left_open));
    found
}

/// For each token, whether it is a bracket that has a partner, or lies between two.
fn are_enclosed(tokens: &[Token<'_>]) -> Vec<bool> {
    let mut closed_at = vec![None; tokens.len()];
    for pair in brackets(tokens) {
        if let Some(opening) = pair.opening {
            closed_at[opening] = pair.closing;
        }
    }
    let mut reach = None;
    let is_enclosed = |(rank, closing)| {
        reach = reach.max(closing);
        reach >= Some(rank)
    };
    closed_at.into_iter().enumerate().map(is_enclosed).collect()
}

/// The first and the last line of each logical line that holds code.
pub fn logical_lines(tokens: &[Token<'_>]) -> Vec<(usize, usize)> {
    let (mut lines, mut current) = (Vec::new(), None);
    for (token, is_enclosed) in tokens.iter().zip(are_enclosed(tokens)) {
        match token.kind {
            Kind::LineEnd if !is_enclosed => lines.extend(current.take()),
            Kind::LineEnd | Kind::Comment => {}
            _ => current.get_or_insert((token.line, token.line)).1 = token.last_line(),
        }
    }
    lines.extend(current);
    lines
}

/// Cuts at a line's end, a semicolon or a header's colon. Comments go, and no statement is empty.
pub fn statements<'a>(tokens: &[Token<'a>]) -> Vec<Vec<Token<'a>>> {
    let (mut found, mut current) = (Vec::new(), Vec::<Token<'a>>::new());
    for (&token, is_enclosed) in tokens.iter().zip(are_enclosed(tokens)) {
        let is_header = current.first().is_some_and(|first| HEADERS.contains(&first.text));
        if !is_enclosed && (matches!(token.text, "\n" | ";") || (is_header && token.text == ":")) {
            found.push(std::mem::take(&mut current));
        } else if !matches!(token.kind, Kind::LineEnd | Kind::Comment) {
            current.push(token);
        }
    }
    found.push(current);
    found.retain(|statement| !statement.is_empty());
    found
}
