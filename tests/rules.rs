//! The core's rules against brute force.

use pions::mastermind::{Code, Rules};
use pions::random::Random;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn is_legal(pegs: &[u8], colours: u8, length: usize, repeats: bool, holes: bool) -> bool {
    let times = |colour| pegs.iter().filter(|&&peg| peg == colour).count();
    pegs.len() == length
        && pegs.iter().all(|&peg| peg < colours || (holes && peg == colours))
        && (repeats || (0..colours).all(|colour| times(colour) < 2))
}

fn words(symbols: u8, length: usize) -> Vec<Vec<u8>> {
    (0..length).fold(vec![vec![]], |shorter, _| {
        shorter
            .iter()
            .flat_map(|word| (0..symbols).map(|peg| [&word[..], &[peg]].concat()))
            .collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn pegs_make_a_code_exactly_when_legal(
        pegs in prop::collection::vec(prop_oneof![9 => 0..7_u8, 1 => any::<u8>()], 0..11),
        colours in 2..7_u8, length in 2..5_usize, repeats: bool, holes: bool,
    ) {
        if let Ok(rules) = Rules::new(colours.into(), length, repeats, holes, 10) {
            for pegs in [&pegs[..], &pegs[..length.min(pegs.len())]] {
                prop_assert_eq!(rules.code(pegs).is_ok(), is_legal(pegs, colours, length, repeats, holes));
            }
        }
    }

    #[test]
    fn codes_are_listed_counted_and_drawn(
        colours in 2..6_u8, length in 2..6_usize, repeats: bool, holes: bool, seed: u64,
    ) {
        let mut legal = words(colours + 1, length);
        legal.retain(|pegs| is_legal(pegs, colours, length, repeats, holes));
        let Ok(rules) = Rules::new(colours.into(), length, repeats, holes, 10) else {
            prop_assert!(legal.is_empty());
            return Ok(());
        };
        prop_assert_eq!(&rules.codes().map(|code| code.to_vec()).collect::<Vec<_>>(), &legal);
        prop_assert_eq!(rules.code_count(), legal.len() as u64);
        let drawn = rules.draw(&mut Random::from_seed(seed));
        prop_assert!(legal.contains(&drawn.to_vec()));
        let sharing_two = legal.iter().filter(|pegs| pegs[..2] == drawn[..2]).count();
        prop_assert_eq!(rules.completions(&drawn[..2]), sharing_two as u64);
    }

    #[test]
    fn scoring_follows_colour_counts(pairs in prop::collection::vec((0..11_u8, 0..4_u8), 2..=8)) {
        let (secret, guess): (Vec<u8>, Vec<u8>) = pairs.iter().copied().unzip();
        let times = |code: &[u8], colour| code.iter().filter(|&&peg| peg == colour).count();
        let present: usize = (0..11).map(|colour| times(&secret, colour).min(times(&guess, colour))).sum();
        let well_placed = pairs.iter().filter(|(hidden, guessed)| hidden == guessed).count();
        let feedback = Code::new(&secret).score(&Code::new(&guess));
        prop_assert_eq!(<(usize, usize)>::from(feedback), (well_placed, present - well_placed));
    }
}
