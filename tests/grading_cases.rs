//! The cases are what the reports claim they are.

use std::collections::{BTreeMap, BTreeSet};

use pions::grading::boards;
use pions::grading::pairs::{Coverage, Pair, PairCases};
use pions::mastermind::Rules;

fn distinct_legal_pairs(rules: Rules) -> (BTreeSet<Pair>, Coverage) {
    let cases = PairCases::new(rules);
    let distinct: BTreeSet<Pair> = cases.pairs.iter().copied().collect();
    assert_eq!(distinct.len(), cases.pairs.len());
    assert!(
        distinct.iter().all(|pair| rules.code(&pair.secret).and(rules.code(&pair.guess)).is_ok())
    );
    (distinct, cases.coverage)
}

/// Renames the colours in order of appearance.
fn pattern(pair: &Pair) -> Vec<usize> {
    let mut names = BTreeMap::new();
    let mut rename = |peg| {
        let next = names.len();
        *names.entry(peg).or_insert(next)
    };
    pair.pegs().map(&mut rename).collect()
}

#[test]
fn small_rules_get_every_pair_once() {
    let with_holes = Rules::new(3, 4, false, true, 10).unwrap();
    for (rules, codes) in
        [(Rules::COURSE, 360), (Rules::COURSE.with_repeats(), 1296), (with_holes, 73)]
    {
        let (pairs, coverage) = distinct_legal_pairs(rules);
        assert_eq!((pairs.len(), coverage), (codes * codes, Coverage::Everything));
    }
}

#[test]
fn larger_rules_get_every_pattern() {
    // Bell numbers B(8) and B(10), and the partial injections of 5 items into 5.
    for (length, repeats, patterns) in [(4, true, 4_140), (5, true, 115_975), (5, false, 1_546)] {
        let (pairs, coverage) =
            distinct_legal_pairs(Rules::new(10, length, repeats, false, 10).unwrap());
        assert_eq!(coverage, Coverage::Patterns);
        assert_eq!(pairs.iter().map(pattern).collect::<BTreeSet<_>>().len(), patterns);
    }
}

#[test]
fn the_largest_rules_get_a_sample() {
    let (pairs, coverage) = distinct_legal_pairs(Rules::new(10, 8, true, true, 10).unwrap());
    assert_eq!(coverage, Coverage::Sample);
    assert!(pairs.iter().filter(|pair| pair.secret == pair.guess).count() > 1_000);
}

#[test]
fn boards_stay_in_the_domain_and_single_out_each_line() {
    let cases = boards::cases();
    let mut lone_wrong_lines = BTreeSet::new();
    for case in &cases {
        let targets = [case.row_targets, case.column_targets].concat();
        assert!(targets.iter().all(|target| (1..=45).contains(target)));
        assert!(case.cells.as_flattened().iter().all(|&cell| cell <= 9));
        let sums = [boards::row_sums(&case.cells), boards::column_sums(&case.cells)].concat();
        let wrong: Vec<usize> = (0..10).filter(|&line| sums[line] != targets[line]).collect();
        if let [line] = wrong[..] {
            lone_wrong_lines.insert((line, sums[line] > targets[line]));
        }
    }
    assert_eq!(lone_wrong_lines.len(), 20);
}
