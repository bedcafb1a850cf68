//! A source as lines of code, without comments, docstrings or the width of its indentation.

use std::ops::Range;

use crate::source::brackets::logical_lines;
use crate::source::tokens::{Kind, Token, tokens};

pub const BLANK: &str = "...";

#[derive(Clone, Debug)]
pub struct Line {
    /// As "tri" or "Pile.empiler". Empty outside any function.
    pub function: String,
    /// How many blocks it is in.
    pub depth: usize,
    /// In the source, from 0.
    pub number: usize,
    pub text: String,
    /// Where each token is in `text`.
    spans: Vec<Range<usize>>,
}

impl Line {
    pub fn tokens(&self) -> impl ExactSizeIterator<Item = &str> {
        self.spans.iter().map(|span| &self.text[span.clone()])
    }

    /// Where these tokens are in `text`.
    pub fn span(&self, tokens: &Range<usize>) -> Range<usize> {
        self.spans[tokens.start].start..self.spans[tokens.end - 1].end
    }

    pub fn blanks(&self) -> usize {
        self.tokens().filter(|token| *token == BLANK).count()
    }

    /// Whether it only keeps the place of statements that are still to write.
    pub fn is_placeholder(&self) -> bool {
        [BLANK, "pass"].contains(&self.text.as_str()) || self.text.contains("NotImplementedError")
    }

    pub fn is_header(&self) -> bool {
        self.text.ends_with(':')
    }
}

pub fn lines(source: &str) -> Vec<Line> {
    let all: Vec<Token<'_>> = tokens(source).collect();
    let is_code = |token: &&Token<'_>| !matches!(token.kind, Kind::Comment | Kind::LineEnd);
    let mut code = all.iter().filter(is_code).peekable();
    let (mut found, mut columns) = (Vec::new(), Vec::new());
    let (mut class, mut function) = (None::<&str>, None::<(String, usize)>);
    for (number, last) in logical_lines(&all) {
        let own: Vec<&Token<'_>> =
            std::iter::from_fn(|| code.next_if(|token| token.line <= last)).collect();
        let Some(first) =
            own.first().filter(|_| own[own.len() - 1].kind != Kind::Text || own.len() > 1)
        else {
            continue;
        };
        columns.retain(|&column| column < first.column);
        let depth = columns.len();
        columns.push(first.column);
        function = function.filter(|(_, opened_at)| depth > *opened_at);
        let name = own.get(1).map_or("", |token| token.text);
        if depth == 0 {
            class = (first.text == "class").then_some(name);
        }
        if first.text == "def" && function.is_none() {
            function = Some((class.map_or(name.into(), |class| format!("{class}.{name}")), depth));
        }
        let end = own[own.len() - 1].start + own[own.len() - 1].text.len();
        let name = function.as_ref().map_or(String::new(), |(name, _)| name.clone());
        let text = source[first.start..end].to_owned();
        found.push(Line { function: name, depth, number, text, spans: spans(&own) });
    }
    found
}

/// Three dots are one token. Of four, the first is that of an attribute.
fn spans(tokens: &[&Token<'_>]) -> Vec<Range<usize>> {
    let origin = tokens[0].start;
    let are_dots = |one: &&Token<'_>, two: &&Token<'_>| {
        one.text == "." && two.text == "." && one.start + 1 == two.start
    };
    let mut found = Vec::new();
    for run in tokens.chunk_by(are_dots) {
        let (alone, blank) = run.split_at(if run.len() < 3 { run.len() } else { run.len() - 3 });
        found.extend(
            alone.iter().map(|each| each.start - origin..each.start - origin + each.text.len()),
        );
        found.extend(blank.first().map(|dot| dot.start - origin..dot.start - origin + BLANK.len()));
    }
    found
}

pub fn written<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> String {
    lines.map(|(depth, text)| format!("{}{text}\n", "    ".repeat(depth))).collect()
}
