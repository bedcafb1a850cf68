//! Which codes are legal, and how many guesses a round has.

use std::fmt;

use super::{Code, MAX_LENGTH, Peg, draw};
use crate::french::count;
use crate::random::Random;

pub const MAX_COLOURS: usize = 10;
const MAX_ROWS: usize = 100;

/// Checked at construction: at least one code is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    colours: usize,
    length: usize,
    repeats: bool,
    holes: bool,
    rows: usize,
}

impl Rules {
    pub const COURSE: Self = Self { colours: 6, length: 4, repeats: false, holes: false, rows: 10 };

    pub fn new(
        colours: usize,
        length: usize,
        repeats: bool,
        holes: bool,
        rows: usize,
    ) -> Result<Self, RulesError> {
        if !(2..=MAX_COLOURS).contains(&colours) {
            return Err(RulesError::Colours);
        }
        if !(2..=MAX_LENGTH).contains(&length) {
            return Err(RulesError::Length);
        }
        if !(1..=MAX_ROWS).contains(&rows) {
            return Err(RulesError::Rows);
        }
        RulesError::check_enough_colours(colours, length, repeats, holes)?;
        Ok(Self { colours, length, repeats, holes, rows })
    }

    pub fn colours(&self) -> usize {
        self.colours
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn repeats(&self) -> bool {
        self.repeats
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The peg that stands for an empty hole, where holes are allowed.
    pub fn hole(&self) -> Option<Peg> {
        self.holes.then_some(self.colours as Peg)
    }

    /// The colours, and the hole if there is one.
    pub fn symbols(&self) -> usize {
        self.colours + usize::from(self.holes)
    }

    pub fn with_repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Whether `peg` may come after `start`. Holes may repeat even when colours may not.
    pub fn allows_next(&self, start: &[Peg], peg: Peg) -> bool {
        self.repeats || Some(peg) == self.hole() || !start.contains(&peg)
    }

    pub fn code(&self, pegs: &[Peg]) -> Result<Code, IllegalCode> {
        if pegs.len() != self.length {
            return Err(IllegalCode::Length { given: pegs.len(), expected: self.length });
        }
        for (place, &peg) in pegs.iter().enumerate() {
            if usize::from(peg) >= self.symbols() {
                return Err(IllegalCode::UnknownColour { place });
            }
            if !self.allows_next(&pegs[..place], peg) {
                return Err(IllegalCode::RepeatedColour { place });
            }
        }
        Ok(Code::new(pegs))
    }

    pub fn code_count(&self) -> u64 {
        self.completions(&[])
    }

    /// How many legal codes hold these pegs at given places. Which places makes no difference.
    pub fn completions(&self, pegs: &[Peg]) -> u64 {
        let length = (self.length - pegs.len()) as u64;
        if self.repeats {
            return (self.symbols() as u64).pow(length as u32);
        }
        if (0..pegs.len()).any(|place| !self.allows_next(&pegs[..place], pegs[place])) {
            return 0;
        }
        let used = pegs.iter().filter(|&&peg| Some(peg) != self.hole()).count();
        let colours = (self.colours - used) as u64;
        let arrangements = |of: u64, taken: u64| (of - taken + 1..=of).product::<u64>();
        let fewest_filled = if self.holes { 0 } else { length };
        (fewest_filled..=length.min(colours))
            .map(|filled| {
                let places = arrangements(length, filled) / arrangements(filled, filled);
                places * arrangements(colours, filled)
            })
            .sum()
    }

    /// Every legal code in palette order, made one at a time: there can be 214 million.
    pub fn codes(self) -> impl Iterator<Item = Code> {
        std::iter::successors(self.completed(&[]), move |code| self.after(code))
    }

    pub fn draw(&self, random: &mut Random) -> Code {
        let places = draw(self.colours, self.length, self.repeats, self.holes, random)
            .expect("rules are checked for enough colours at construction");
        Code::new(&places.iter().map(|&place| place as Peg).collect::<Vec<_>>())
    }

    fn first_allowed(&self, start: &[Peg], from: Peg) -> Option<Peg> {
        (from..self.symbols() as Peg).find(|&peg| self.allows_next(start, peg))
    }

    /// The first legal code that begins with `start`.
    fn completed(&self, start: &[Peg]) -> Option<Code> {
        let mut pegs = [0; MAX_LENGTH];
        pegs[..start.len()].copy_from_slice(start);
        for place in start.len()..self.length {
            pegs[place] = self.first_allowed(&pegs[..place], 0)?;
        }
        Some(Code::new(&pegs[..self.length]))
    }

    fn after(&self, code: &Code) -> Option<Code> {
        (0..self.length).rev().find_map(|place| {
            let mut start = [0; MAX_LENGTH];
            start[..place].copy_from_slice(&code[..place]);
            start[place] = self.first_allowed(&code[..place], code[place] + 1)?;
            self.completed(&start[..=place])
        })
    }
}

/// Rules under which no game can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RulesError {
    Colours,
    Length,
    Rows,
    TooFewColours { colours: usize, length: usize },
}

impl RulesError {
    pub(super) fn check_enough_colours(
        colours: usize,
        length: usize,
        repeats: bool,
        holes: bool,
    ) -> Result<(), Self> {
        if colours == 0 || (colours < length && !repeats && !holes) {
            return Err(Self::TooFewColours { colours, length });
        }
        Ok(())
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Colours => write!(f, "couleurs : il faut de 2 à {MAX_COLOURS} couleurs."),
            Self::Length => write!(f, "longueur : un code compte de 2 à {MAX_LENGTH} pions."),
            Self::Rows => write!(f, "coups : une manche se joue en 1 à {MAX_ROWS} coups."),
            Self::TooFewColours { colours, length } => write!(
                f,
                "couleurs : il faut au moins {} pour un code de {} sans doublons, et il y en a \
                 {colours}. Ajoutez des couleurs, raccourcissez le code ou autorisez les doublons.",
                count(length, "couleur"),
                count(length, "pion"),
            ),
        }
    }
}

/// A code that the rules forbid. Places count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalCode {
    Length { given: usize, expected: usize },
    UnknownColour { place: usize },
    RepeatedColour { place: usize },
}
