//! The code that students start from, and its *gaps*: the places where it is not the reference.
//!
//! A gap is a blank, or some lines that are wrong or still to write. What a copy puts in a gap can
//! be tried on its own, in the reference.

mod align;
mod lines;

use std::ops::Range;

use align::{Match, align};
use lines::{BLANK, written};
pub use lines::{Line, lines};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GapKind {
    Blank,
    /// Statements to write, as the body of a method is.
    Unwritten,
    Mistake,
}

#[derive(Debug)]
pub struct Gap {
    pub kind: GapKind,
    function: usize,
    /// Among the lines of that function in the starter, and in the reference.
    starter: Range<usize>,
    reference: Range<usize>,
    /// For one of several wrong lines in a row: its rank among them.
    line: Option<usize>,
    /// For a blank: its rank on its line, and the reference's tokens for it.
    blank: Option<(usize, Range<usize>)>,
}

#[derive(Debug)]
struct Function {
    name: String,
    starter: Vec<Line>,
    /// Where it is among the reference's lines.
    place: Range<usize>,
    /// For each of the starter's lines: whether the reference has it too, blanks apart.
    is_shared: Vec<bool>,
}

/// What a copy has in a gap.
#[derive(Debug)]
pub struct Fill {
    /// The copy's line, from 0.
    pub line: usize,
    pub is_touched: bool,
    /// Whole lines with their depths; or, for a blank in a line, its text alone.
    code: Vec<(usize, String)>,
}

#[derive(Debug)]
pub struct Starter {
    reference: Vec<Line>,
    functions: Vec<Function>,
    pub gaps: Vec<Gap>,
}

impl Starter {
    pub fn new(starter: &str, reference: &str) -> Self {
        let (given, reference) = (lines(starter), lines(reference));
        let mut starter = Self { reference, functions: Vec::new(), gaps: Vec::new() };
        let mut names: Vec<String> = starter.reference.iter().map(|l| l.function.clone()).collect();
        names.dedup();
        for name in names.into_iter().filter(|name| !name.is_empty()) {
            let own = given[place_of(&given, &name)].to_vec();
            let is_awaited = name.split_once('.').is_some_and(|(class, method)| {
                let is_public = !method.starts_with('_') || method.ends_with("__");
                is_public
                    && given.iter().any(|line| line.function.starts_with(&format!("{class}.")))
            });
            if !own.is_empty() || is_awaited {
                starter.add(name, own);
            }
        }
        starter
    }

    fn add(&mut self, name: String, starter: Vec<Line>) {
        let (function, place) = (self.functions.len(), place_of(&self.reference, &name));
        let right = &self.reference[place.clone()];
        // A line of dots stands for one statement if that makes all fit, and else for several.
        let mut matches = align(&starter.iter().map(Some).collect::<Vec<_>>(), right);
        let is_stub = starter.len() == 2 && starter[1].is_placeholder();
        if is_stub || matches.iter().flatten().count() < starter.len().max(right.len()) {
            let written = |line| Some(line).filter(|line: &&Line| !line.is_placeholder());
            matches = align(&starter.iter().map(written).collect::<Vec<_>>(), right);
        }
        let end = Match { line: right.len(), fills: Vec::new() };
        let (mut own, mut theirs) = (0, 0);
        for (rank, found) in matches.iter().map(Option::as_ref).chain([Some(&end)]).enumerate() {
            let Some(Match { line, fills }) = found else { continue };
            let is_open = |line: &Line| line.is_placeholder() || line.blanks() > 0;
            let is_unwritten = starter.is_empty() || starter[own..rank].iter().any(is_open);
            if theirs < *line || starter[own..rank].iter().any(|line| !line.is_placeholder()) {
                let kind = if is_unwritten { GapKind::Unwritten } else { GapKind::Mistake };
                let are_apart = !is_unwritten
                    && are_wrong_one_by_one(&starter[own..rank], &right[theirs..*line]);
                let ranks: Vec<_> =
                    if are_apart { (0..rank - own).map(Some).collect() } else { vec![None] };
                for one in ranks {
                    let reference = one.map_or(theirs..*line, |one| theirs + one..theirs + one + 1);
                    self.gaps.push(Gap {
                        kind,
                        function,
                        starter: own..rank,
                        reference,
                        line: one,
                        blank: None,
                    });
                }
            }
            for blank in fills.iter().cloned().enumerate() {
                let (starter, reference) = (rank..rank + 1, *line..line + 1);
                let (kind, blank) = (GapKind::Blank, Some(blank));
                self.gaps.push(Gap { kind, function, starter, reference, line: None, blank });
            }
            (own, theirs) = (rank + 1, line + 1);
        }
        let is_shared = matches.iter().map(Option::is_some).collect();
        self.functions.push(Function { name, starter, place, is_shared });
    }

    pub fn function_of(&self, gap: &Gap) -> &str {
        &self.functions[gap.function].name
    }

    /// The starter's lines that are the reference's too, and have no blank.
    pub fn given_lines(&self) -> impl Iterator<Item = &Line> {
        let all = self.functions.iter().flat_map(|each| each.starter.iter().zip(&each.is_shared));
        all.filter(|(line, is_shared)| **is_shared && line.blanks() == 0).map(|(line, _)| line)
    }

    /// Gives each gap's fill, or None if the copy has lost the lines that tell where it is.
    pub fn read(&self, copy: &str) -> Vec<Option<Fill>> {
        let all = lines(copy);
        let mut fills = Vec::new();
        for (rank, function) in self.functions.iter().enumerate() {
            let own = &all[place_of(&all, &function.name)];
            let shared = function.starter.iter().zip(&function.is_shared);
            let anchors: Vec<_> =
                shared.map(|(line, is_shared)| is_shared.then_some(line)).collect();
            let matches = align(&anchors, own);

            for gap in self.gaps.iter().filter(|gap| gap.function == rank) {
                let found = span_in_copy(gap, &function.starter, &matches, own.len());

                let fill = found.map(|span| fill(gap, &function.starter, &matches, own, span));
                fills.push(fill);
            }
        }
        fills
    }

    /// The reference, with what the copy has in these gaps.
    pub fn with_fills(&self, read: &[Option<Fill>], chosen: &[usize]) -> String {
        let mut code: Vec<(usize, String)> =
            self.reference.iter().map(|line| (line.depth, line.text.clone())).collect();
        let mut fills: Vec<(usize, &Gap, &Fill)> = (self.gaps.iter().zip(read).enumerate())
            .filter(|(rank, _)| chosen.contains(rank))
            .filter_map(|(rank, (gap, fill))| Some((rank, gap, fill.as_ref()?)))
            .collect();
        // From the end, so that the places of the others stay as they are.
        fills.sort_by_key(|(rank, gap, _)| (self.functions[gap.function].place.start, *rank));
        for (_, gap, fill) in fills.into_iter().rev() {
            let function = &self.functions[gap.function];
            let start = function.place.start + gap.reference.start;
            match &gap.blank {
                Some((_, tokens)) if function.starter[gap.starter.start].text != BLANK => {
                    code[start]
                        .1
                        .replace_range(self.reference[start].span(tokens), &fill.code[0].1);
                }
                _ => drop(code.splice(start..start + gap.reference.len(), fill.code.clone())),
            }
        }
        written(code.iter().map(|(depth, text)| (*depth, text.as_str())))
    }
}

/// Otherwise the lines are one mistake, as when they are in the wrong order.
fn are_wrong_one_by_one(wrong: &[Line], right: &[Line]) -> bool {
    let is_moved = |line: &Line| right.iter().any(|other| line.tokens().eq(other.tokens()));
    let depths = |lines: &[Line]| lines.iter().map(|line| line.depth).collect::<Vec<_>>();
    wrong.len() > 1 && depths(wrong) == depths(right) && !wrong.iter().any(is_moved)
}

/// The lines of the last function of this name.
fn place_of(lines: &[Line], name: &str) -> Range<usize> {
    let end = lines.iter().rposition(|line| line.function == name).map_or(0, |last| last + 1);
    let own = || lines[..end].iter().rev().take_while(|line| line.function == name);
    let depth = own().map(|line| line.depth).min();
    end - own().position(|line| Some(line.depth) == depth).map_or(0, |rank| rank + 1)..end
}

/// The copy's lines for a gap: its own line, or all that lies between the lines around it.
fn span_in_copy(
    gap: &Gap,
    starter: &[Line],
    matches: &[Option<Match>],
    count: usize,
) -> Option<Range<usize>> {
    let line_of = |rank: usize| matches[rank].as_ref().map(|found| found.line);
    let before = gap.starter.start.checked_sub(1).map_or(Some(0), |rank| Some(line_of(rank)? + 1));
    let after =
        if gap.starter.end == starter.len() { Some(count) } else { line_of(gap.starter.end) };
    if gap.blank.is_none() {
        let all = before?..after?;
        let Some(rank) = gap.line else { return Some(all) };
        return (all.len() == gap.starter.len()).then(|| all.start + rank..all.start + rank + 1);
    }
    let line = line_of(gap.starter.start)?;
    // A student may take several statements where the reference has one.
    let is_whole_line = starter[gap.starter.start].text == BLANK;
    Some(line..after.filter(|_| is_whole_line).unwrap_or(line + 1))
}

fn fill(
    gap: &Gap,
    starter: &[Line],
    matches: &[Option<Match>],
    copy: &[Line],
    span: Range<usize>,
) -> Fill {
    let nearest = copy.get(span.start).or(copy.last());
    let line = nearest.map_or(0, |line| line.number);
    let (own, given) = (&copy[span.clone()], &starter[gap.starter.clone()]);
    let given = gap.line.map_or(given, |rank| &given[rank..=rank]);
    if let (Some((rank, _)), Some(Some(found))) = (&gap.blank, matches.get(gap.starter.start))
        && given[0].text != BLANK
    {
        let text = own[0].text[own[0].span(&found.fills[*rank])].to_owned();
        return Fill { line, is_touched: !text.contains(BLANK), code: vec![(0, text)] };
    }
    let code = |line: &Line| (line.depth, line.tokens().map(String::from).collect::<Vec<_>>());
    let work = |lines: &[Line]| -> Vec<_> {
        lines.iter().filter(|line| !line.is_placeholder()).map(code).collect()
    };
    let is_touched =
        work(own) != work(given) && own.iter().all(|l| l.is_placeholder() || l.blanks() == 0);
    Fill {
        line,
        is_touched,
        code: own.iter().map(|line| (line.depth, line.text.clone())).collect(),
    }
}
