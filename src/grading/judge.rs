//! Comparing a function's answers with the expected ones.

use std::sync::OnceLock;

use super::boards::{self, BoardCase};
use super::mistakes::{self, Mistake};
use super::pairs::{Coverage, Pair, PairCases};
use super::{Answer, Symptom, patterns, symptoms};

/// The cases that share an expected answer.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    pub expected: Answer,
    pub passed: usize,
    pub total: usize,
}

#[derive(Debug)]
pub struct Judgement {
    pub families: Vec<Family>,
    pub simplest_failure: Option<usize>,
}

enum Cases {
    Victory(PairCases),
    Scoring(PairCases),
    Boards(Vec<BoardCase>),
}

/// An exercise's cases, in the order in which they are run. Any start of it is a fair sample, so
/// `answers` below may stop short.
pub struct Exam {
    cases: Cases,
    /// Only the judging side needs these.
    expected: OnceLock<Vec<Answer>>,
    pattern_places: OnceLock<Option<Vec<u32>>>,
}

impl Exam {
    pub fn victory(pairs: PairCases) -> Self {
        Self::new(Cases::Victory(pairs.with_near_misses_first()))
    }

    pub fn scoring(pairs: PairCases) -> Self {
        Self::new(Cases::Scoring(pairs))
    }

    pub fn boards() -> Self {
        Self::new(Cases::Boards(boards::cases()))
    }

    fn new(cases: Cases) -> Self {
        Self { cases, expected: OnceLock::new(), pattern_places: OnceLock::new() }
    }

    pub fn pairs(&self) -> &[Pair] {
        match &self.cases {
            Cases::Victory(cases) | Cases::Scoring(cases) => &cases.pairs,
            Cases::Boards(_) => &[],
        }
    }

    pub fn board_cases(&self) -> &[BoardCase] {
        match &self.cases {
            Cases::Boards(cases) => cases,
            _ => &[],
        }
    }

    pub fn case_count(&self) -> usize {
        self.pairs().len() + self.board_cases().len()
    }

    pub fn coverage(&self) -> Coverage {
        match &self.cases {
            Cases::Victory(cases) | Cases::Scoring(cases) => cases.coverage,
            Cases::Boards(_) => Coverage::Sample,
        }
    }

    pub fn expected(&self) -> &[Answer] {
        self.expected.get_or_init(|| match &self.cases {
            Cases::Victory(cases) => {
                cases.pairs.iter().map(|pair| Answer::Truth(pair.secret == pair.guess)).collect()
            }
            Cases::Scoring(cases) => {
                cases.pairs.iter().map(|pair| pair.secret.score(&pair.guess).into()).collect()
            }
            Cases::Boards(cases) => {
                cases.iter().map(|case| Answer::Truth(case.is_solved())).collect()
            }
        })
    }

    /// For each case, the place of its pattern among the cases of `patterns`, which are always the
    /// same ones. `None` unless they are all there.
    pub fn pattern_places(&self, patterns: &Self) -> Option<&[u32]> {
        let (Cases::Victory(cases) | Cases::Scoring(cases)) = &self.cases else { return None };
        let find = || patterns::places(&cases.pairs, patterns.pairs(), cases.rules);
        self.pattern_places.get_or_init(find).as_deref()
    }

    pub fn judge(&self, answers: &[Answer]) -> Judgement {
        let mut by_rank = [None; Answer::RANKS];
        let mut is_right = true;
        for (&answer, &expected) in answers.iter().zip(self.expected()) {
            let family =
                by_rank[expected.rank()].get_or_insert(Family { expected, passed: 0, total: 0 });
            family.total += 1;
            family.passed += usize::from(answer == expected);
            is_right &= answer == expected;
        }
        let families = by_rank.into_iter().flatten().collect();
        if is_right {
            return Judgement { families, simplest_failure: None };
        }
        let failing = (0..answers.len()).filter(|&case| answers[case] != self.expected()[case]);
        let simplest_failure = match &self.cases {
            Cases::Boards(cases) => failing.min_by_key(|&case| cases[case].complexity()),
            _ => failing.min_by_key(|&case| self.pairs()[case].complexity()),
        };
        Judgement { families, simplest_failure }
    }

    /// The known mistake that gives exactly these wrong answers, if just one does.
    pub fn mistake(&self, answers: &[Answer]) -> Option<&'static Mistake> {
        let expected = self.expected();
        match &self.cases {
            Cases::Victory(cases) => mistakes::in_victory(&cases.pairs, expected, answers),
            Cases::Scoring(cases) => mistakes::in_scoring(&cases.pairs, expected, answers),
            Cases::Boards(cases) => mistakes::in_board_check(cases, expected, answers),
        }
    }

    /// What the failing cases have in common. `names` are the colours' own.
    pub fn symptoms(&self, answers: &[Answer], names: &[String]) -> Vec<Symptom> {
        match &self.cases {
            Cases::Victory(cases) | Cases::Scoring(cases) => {
                symptoms::of_pairs(&cases.pairs, cases.rules, names, self.expected(), answers)
            }
            Cases::Boards(cases) => symptoms::of_boards(cases, self.expected(), answers),
        }
    }
}
