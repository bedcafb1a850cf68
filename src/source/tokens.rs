//! The tolerant tokenizer. Any text has tokens, and a mistake spoils as few of them as possible.

use unicode_normalization::char::is_combining_mark;

/// In `code_only`, it stands for each character of a string after its first quote.
pub const IN_STRING: char = '\x01';

const TRIPLE_QUOTES: [&str; 2] = ["'''", "\"\"\""];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name, a keyword or a number.
    Word,
    /// A string with its quotes. Its prefix, such as `f`, is a word.
    Text,
    Comment,
    /// Unless a backslash cancels it.
    LineEnd,
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// In bytes, from the start of the source.
    pub start: usize,
    /// Lines and columns count from 0, and columns in characters.
    pub line: usize,
    pub column: usize,
}

impl Token<'_> {
    pub fn last_line(&self) -> usize {
        self.line + if self.kind == Kind::Text { self.text.matches('\n').count() } else { 0 }
    }
}

pub struct Tokens<'a> {
    source: &'a str,
    position: usize,
    line: usize,
    column: usize,
    /// For each of `TRIPLE_QUOTES`: whether the source has an odd number, not yet explained.
    is_unpaired: [bool; 2],
    /// The same: whether a search for it has reached the end, and need not be made again.
    is_exhausted: [bool; 2],
}

pub fn tokens(source: &str) -> Tokens<'_> {
    let is_unpaired = TRIPLE_QUOTES.map(|quote| source.matches(quote).count() % 2 == 1);
    Tokens { source, position: 0, line: 0, column: 0, is_unpaired, is_exhausted: [false; 2] }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let rest = &self.source[self.position..];
            let first = rest.chars().next()?;
            let (kind, length) = match first {
                '\n' => (Some(Kind::LineEnd), 1),
                '\\' if is_continuation(rest) => (None, 2),
                '#' => (Some(Kind::Comment), rest.find('\n').unwrap_or(rest.len())),
                '\'' | '"' => (Some(Kind::Text), self.string_length()),
                _ if first.is_whitespace() => (None, first.len_utf8()),
                _ if is_in_a_word(first) => {
                    (Some(Kind::Word), rest.find(|c| !is_in_a_word(c)).unwrap_or(rest.len()))
                }
                _ if "-+*/%<>=!:".contains(first) && rest[1..].starts_with('=') => {
                    (Some(Kind::Sign), 2)
                }
                _ => (Some(Kind::Sign), first.len_utf8()),
            };
            let (start, line, column) = (self.position, self.line, self.column);
            let text = &rest[..length];
            self.pass(text);
            if let Some(kind) = kind {
                return Some(Token { kind, text, start, line, column });
            }
        }
    }
}

impl Tokens<'_> {
    fn pass(&mut self, text: &str) {
        self.position += text.len();
        for character in text.chars() {
            if character == '\n' {
                (self.line, self.column) = (self.line + 1, 0);
            } else {
                self.column += 1;
            }
        }
    }

    /// Of the string that starts here. One that is never closed does not go past its line.
    fn string_length(&mut self) -> usize {
        let rest = &self.source[self.position..];
        let Some(triple) = TRIPLE_QUOTES.iter().position(|quote| rest.starts_with(quote)) else {
            return closed_length(rest, &rest[..1]).unwrap_or(rest.len());
        };
        let quote = TRIPLE_QUOTES[triple];
        let length = if self.is_exhausted[triple] { None } else { closed_length(rest, quote) };
        match length {
            None => self.is_exhausted[triple] = true,
            Some(length) if self.is_unpaired[triple] && self.runs_away(&rest[..length]) => {
                self.is_unpaired[triple] = false;
            }
            Some(length) => return length,
        }
        quote.len()
    }

    /// Whether this is a docstring left open, which swallows all up to the next function's own.
    fn runs_away(&self, string: &str) -> bool {
        let is_indented = self.source[..self.position].ends_with([' ', '\t']);
        let ends_under_a_header = string[..string.len() - 3].trim_end().ends_with(':');
        (is_indented || ends_under_a_header) && string.contains("\ndef ")
    }
}

/// The length of the string that opens `text` with `quote`. A short one ends with its line.
fn closed_length(text: &str, quote: &str) -> Option<usize> {
    let mut characters = text.char_indices().skip(quote.len());
    while let Some((place, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if text[place..].starts_with(quote) {
            return Some(place + quote.len());
        } else if character == '\n' && quote.len() == 1 {
            return Some(place);
        }
    }
    None
}

/// A stray backslash does not join the next function to the line above.
fn is_continuation(text: &str) -> bool {
    text.starts_with("\\\n") && !text[2..].starts_with("def ")
}

pub fn is_in_a_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || is_combining_mark(character)
}

/// The same lines and columns, with comments blanked and strings filled with `IN_STRING`.
pub fn code_only(source: &str) -> String {
    let (mut code, mut copied) = (String::with_capacity(source.len()), 0);
    for token in tokens(source).filter(|token| matches!(token.kind, Kind::Text | Kind::Comment)) {
        code.push_str(&source[copied..token.start]);
        copied = token.start + token.text.len();
        if token.kind == Kind::Comment {
            code.extend(token.text.chars().map(|_| ' '));
        } else {
            code.push('"');
            code.extend(token.text.chars().skip(1).map(|c| if c == '\n' { c } else { IN_STRING }));
        }
    }
    code + &source[copied..]
}
