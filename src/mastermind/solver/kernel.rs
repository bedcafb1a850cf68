//! The inner loops. They treat 64 guesses at once, one in each byte of a vector.
//!
//! No sum here overflows. They wrap because a debug build's checks would rule out vectors.

use std::hint::black_box;
use std::ops::{Add, Mul};

use super::packed::{ANSWER_RANGE, Answer, MAX_SYMBOLS, PLACED, RankedPeg, ranked};
use super::vectors::Level;
use crate::mastermind::{Code, MAX_LENGTH};

pub const LANES: usize = 64;
/// Secrets counted at a time: few enough for a count to fit in a byte.
const BATCH: usize = 255;
/// Answers counted together: one alone would wait for its own additions.
const GROUP: usize = 5;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Bytes(pub [u8; LANES]);

impl Bytes {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn combine(&mut self, other: &Self, operation: impl Fn(u8, u8) -> u8) {
        for (byte, &other) in self.0.iter_mut().zip(&other.0) {
            *byte = operation(*byte, other);
        }
    }
}

/// The size of a class. The narrower the type, the more of them a vector holds.
pub trait Count: Copy + Default + Ord + Into<u32> {
    /// Holds the square of any count.
    type Wide: Copy
        + Default
        + From<Self>
        + Into<u64>
        + Add<Output = Self::Wide>
        + Mul<Output = Self::Wide>;

    fn plus(self, more: u8) -> Self;
}

macro_rules! count {
    ($($narrow:ty => $wide:ty),*) => {$(
        impl Count for $narrow {
            type Wide = $wide;

            #[inline(always)]
            fn plus(self, more: u8) -> Self {
                self.wrapping_add(more.into())
            }
        }
    )*};
}
count!(u8 => u16, u16 => u32, u32 => u64);

/// For each guess, folds the sizes of its classes.
#[inline(always)]
pub fn fold<C: Count, T: Copy + Default, const N: usize>(
    sizes: &[[C; N]],
    add: impl Fn(T, C) -> T,
) -> [T; N] {
    let mut totals = [T::default(); N];
    for class in sizes {
        totals = std::array::from_fn(|lane| add(totals[lane], class[lane]));
    }
    totals
}

#[inline(always)]
pub fn sums_of_squares<C: Count, const N: usize>(sizes: &[[C; N]]) -> [C::Wide; N] {
    fold(sizes, |sum: C::Wide, size| sum + C::Wide::from(size) * C::Wide::from(size))
}

/// Up to 64 guesses, turned on their side.
pub struct Block {
    pegs: [Bytes; MAX_LENGTH],
    bags: [Bytes; MAX_SYMBOLS],
}

impl Block {
    pub fn new(guesses: &[Code]) -> Self {
        let mut block = Self { pegs: [Bytes::ZERO; MAX_LENGTH], bags: [Bytes::ZERO; MAX_SYMBOLS] };
        for (lane, guess) in guesses.iter().enumerate() {
            for (place, &peg) in guess.iter().enumerate() {
                block.pegs[place].0[lane] = peg;
                block.bags[usize::from(peg)].0[lane] += 1;
            }
        }
        block
    }

    /// What one peg of a secret adds to its answer to each guess.
    #[inline(always)]
    pub fn earned(&self, peg: RankedPeg) -> Bytes {
        let mut earned = self.pegs[usize::from(peg.place)];
        earned.combine(&self.bags[usize::from(peg.colour)], |guessed, count| {
            PLACED * u8::from(guessed == peg.colour) + u8::from(count > peg.rank)
        });
        earned
    }
}

/// Secrets share most of their pegs, so each peg is scored once and a secret is a few additions.
pub struct Secrets {
    pegs: Vec<RankedPeg>,
    /// Secret after secret, where its pegs are in `pegs`.
    parts: Vec<u16>,
    length: usize,
}

impl Secrets {
    pub fn new(codes: &[Code]) -> Self {
        let mut numbers = [[[None; MAX_LENGTH]; MAX_SYMBOLS]; MAX_LENGTH];
        let mut pegs = Vec::new();
        let number = |peg: RankedPeg| {
            let [place, colour, rank] = [peg.place, peg.colour, peg.rank].map(usize::from);
            *numbers[place][colour][rank].get_or_insert_with(|| {
                pegs.push(peg);
                pegs.len() as u16 - 1
            })
        };
        let parts = codes.iter().flat_map(ranked).map(number).collect();
        Self { pegs, parts, length: codes[0].len() }
    }

    pub fn len(&self) -> usize {
        self.parts.len() / self.length
    }
}

/// Counts the classes that guesses make of some secrets, whose number must fit in a `C`.
pub struct Tally<'a, C> {
    secrets: &'a Secrets,
    answers: &'a [Answer],
    earned: Vec<Bytes>,
    batch: Vec<Bytes>,
    sizes: Vec<[C; LANES]>,
}

impl<'a, C: Count> Tally<'a, C> {
    pub fn new(secrets: &'a Secrets, answers: &'a [Answer]) -> Self {
        let earned = vec![Bytes::ZERO; secrets.pegs.len()];
        let sizes = vec![[C::default(); LANES]; answers.len()];
        Self { secrets, answers, earned, batch: Vec::new(), sizes }
    }

    /// For each of the answers, and each guess, how many secrets give it.
    #[inline(always)]
    pub fn class_sizes(&mut self, guesses: &Block, level: Level) -> &[[C; LANES]] {
        for (earned, &peg) in self.earned.iter_mut().zip(&self.secrets.pegs) {
            *earned = guesses.earned(peg);
        }
        self.sizes.fill([C::default(); LANES]);
        for parts in self.secrets.parts.chunks(BATCH * self.secrets.length) {
            self.score(parts);
            if level == Level::Scalar { self.count_by_lane() } else { self.count_by_answer(level) }
        }
        &self.sizes
    }

    #[inline(always)]
    fn score(&mut self, parts: &[u16]) {
        let secrets = parts.chunks_exact(self.secrets.length);
        self.batch.resize(secrets.len(), Bytes::ZERO);
        for (scored, secret) in self.batch.iter_mut().zip(secrets) {
            let mut answers = Bytes::ZERO;
            for &part in secret {
                answers.combine(&self.earned[usize::from(part)], u8::wrapping_add);
            }
            *scored = answers;
        }
    }

    #[inline(always)]
    fn count_by_answer(&mut self, level: Level) {
        // With a visible 1, the compiler spends three AVX-512 instructions where two will do.
        let one = if level == Level::Avx512 { black_box(1) } else { 1 };
        for (answers, sizes) in self.answers.chunks(GROUP).zip(self.sizes.chunks_mut(GROUP)) {
            let answers: [_; GROUP] = std::array::from_fn(|n| answers[n.min(answers.len() - 1)]);
            let mut counts = [Bytes::ZERO; GROUP];
            for scored in &self.batch {
                for (counts, answer) in counts.iter_mut().zip(answers) {
                    counts.combine(scored, |count, given| {
                        count.wrapping_add(if given == answer { one } else { 0 })
                    });
                }
            }
            for (sizes, counts) in sizes.iter_mut().zip(&counts) {
                add_counts(sizes, counts);
            }
        }
    }

    fn count_by_lane(&mut self) {
        let mut counts = [Bytes::ZERO; ANSWER_RANGE];
        for scored in &self.batch {
            for (lane, &answer) in scored.0.iter().enumerate() {
                counts[usize::from(answer)].0[lane] += 1;
            }
        }
        for (&answer, sizes) in self.answers.iter().zip(&mut self.sizes) {
            add_counts(sizes, &counts[usize::from(answer)]);
        }
    }
}

#[inline(always)]
fn add_counts<C: Count>(sizes: &mut [C; LANES], counts: &Bytes) {
    for (size, &count) in sizes.iter_mut().zip(&counts.0) {
        *size = size.plus(count);
    }
}
