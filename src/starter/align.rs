//! Matches the lines of a starter's function with those of a version that fills it in.

use std::collections::HashSet;
use std::ops::Range;

use super::lines::{BLANK, Line};

/// Far above an exercise. Past them nothing matches, so that a copy cannot make the search long.
const MOST_LINES: usize = 300;
const MOST_TOKENS: usize = 200;

#[derive(Clone, Debug)]
pub struct Match {
    /// The rank of the other version's line.
    pub line: usize,
    /// The tokens that stand for each blank.
    pub fills: Vec<Range<usize>>,
}

/// For each line of the starter, its match in the longest common run. `None` lines match nothing.
pub fn align(starter: &[Option<&Line>], other: &[Line]) -> Vec<Option<Match>> {
    let other = if starter.len().max(other.len()) > MOST_LINES { &[] } else { other };
    let fitting = |own: &Option<&Line>| other.iter().map(|line| fills((*own)?, line)).collect();
    let fits: Vec<Vec<Option<Vec<Range<usize>>>>> = starter.iter().map(fitting).collect();
    let mut best = vec![vec![0; other.len() + 1]; starter.len() + 1];
    // A line with no blank is better evidence than one that fits almost anything.
    let worth = |own: usize| starter[own].map_or(0, |line| if line.text == BLANK { 1 } else { 3 });
    for own in (0..starter.len()).rev() {
        for line in (0..other.len()).rev() {
            let matched =
                if fits[own][line].is_some() { worth(own) + best[own + 1][line + 1] } else { 0 };
            best[own][line] = matched.max(best[own + 1][line]).max(best[own][line + 1]);
        }
    }
    let (mut found, mut own, mut line) = (vec![None; starter.len()], 0, 0);
    while own < starter.len() && line < other.len() {
        match &fits[own][line] {
            Some(fills) if best[own][line] == worth(own) + best[own + 1][line + 1] => {
                found[own] = Some(Match { line, fills: fills.clone() });
                (own, line) = (own + 1, line + 1);
            }
            _ if best[own][line] == best[own][line + 1] => line += 1,
            _ => own += 1,
        }
    }
    found
}

/// What fills each blank of `own`, if `line` is `own` filled in.
fn fills(own: &Line, line: &Line) -> Option<Vec<Range<usize>>> {
    let (pattern, tokens): (Vec<&str>, Vec<&str>) =
        (own.tokens().collect(), line.tokens().collect());
    if own.depth != line.depth || own.is_header() != line.is_header() || tokens.len() > MOST_TOKENS
    {
        return None;
    }
    // Annotations are often left out of a starter.
    if pattern[0] == "def" && own.is_header() && own.blanks() == 0 {
        return (tokens[0] == "def").then(Vec::new);
    }
    let mut found = Vec::new();
    fit(&pattern, &tokens, 0, &mut found, &mut HashSet::new()).then_some(found)
}

/// A blank takes the fewest tokens that it can, and closes every bracket that it opens.
fn fit(
    pattern: &[&str],
    tokens: &[&str],
    start: usize,
    fills: &mut Vec<Range<usize>>,
    tried: &mut HashSet<(usize, usize)>,
) -> bool {
    let Some((&first, rest)) = pattern.split_first() else { return start == tokens.len() };
    if first != BLANK {
        let is_same = tokens.get(start).is_some_and(|token| is_same_token(token, first));
        return is_same && fit(rest, tokens, start + 1, fills, tried);
    }
    if !tried.insert((pattern.len(), start)) {
        return false;
    }
    let mut opened = 0;
    for end in start + 1..=tokens.len() {
        opened += i32::from(["(", "[", "{"].contains(&tokens[end - 1]));
        opened -= i32::from([")", "]", "}"].contains(&tokens[end - 1]));
        if opened < 0 {
            break;
        }
        fills.push(start..end);
        if opened == 0 && fit(rest, tokens, end, fills, tried) {
            return true;
        }
        fills.pop();
    }
    false
}

fn is_same_token(one: &str, other: &str) -> bool {
    let quote = |sign: char| if sign == '\'' { '"' } else { sign };
    one.chars().map(quote).eq(other.chars().map(quote))
}
