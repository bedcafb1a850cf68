//! An exercise's cases, and the judging of answers that arrive as plain data.

use std::sync::LazyLock;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::bindings::arguments::value_error;
use crate::bindings::mistakes::Mistake;
use crate::bindings::regles::Regles;
use crate::grading::boards::BoardCase;
use crate::grading::pairs::{Coverage, Pair, PairCases, has_every_near_miss};
use crate::grading::{self, Answer, Symptom};

/// Batches of outcome numbers, each with the answer that its numbers stand for.
type Batches<'py> = Vec<(Bound<'py, PyBytes>, Vec<Answer>)>;
/// An expected answer, how many of its cases passed, and how many there were.
type FamilyFields = (Answer, usize, usize);

impl FromPyObject<'_, '_> for Answer {
    type Error = PyErr;

    /// A bool, a pair of small ints, `None`, or the word "failed". Anything else is `Other`.
    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(if value.is_none() {
            Self::Nothing
        } else if let Ok(truth) = value.extract() {
            Self::Truth(truth)
        } else if let Ok((well_placed, misplaced)) = value.extract() {
            Self::Counts(well_placed, misplaced)
        } else if value.eq("failed")? {
            Self::Failed
        } else {
            Self::Other
        })
    }
}

impl<'py> IntoPyObject<'py> for Answer {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        use pyo3::IntoPyObjectExt;
        match self {
            Self::Truth(truth) => truth.into_bound_py_any(py),
            Self::Counts(well_placed, misplaced) => (well_placed, misplaced).into_bound_py_any(py),
            Self::Nothing | Self::Other | Self::Failed => Ok(py.None().into_bound(py)),
        }
    }
}

#[pyclass(frozen, module = "pions._core.grading")]
pub struct Exam {
    /// The first cases of `whole`, or none. Most trials go no further, and listing a million pairs
    /// would take longer than they do.
    opening: Vec<Pair>,
    whole: LazyLock<grading::Exam, Box<dyn FnOnce() -> grading::Exam + Send>>,
}

impl Exam {
    #[inline]
    pub fn pair(&self, case: usize) -> Option<&Pair> {
        self.opening.get(case).or_else(|| self.whole.pairs().get(case))
    }

    pub fn board(&self, case: usize) -> Option<&BoardCase> {
        self.whole.board_cases().get(case)
    }

    fn answers(&self, batches: &Batches<'_>) -> Vec<Answer> {
        let mut answers = Vec::new();
        for (outcomes, table) in batches {
            let numbers =
                outcomes.as_bytes().as_chunks().0.iter().map(|&two| u16::from_le_bytes(two));
            answers.extend(numbers.map(|n| *table.get(usize::from(n)).unwrap_or(&Answer::Failed)));
        }
        answers.truncate(self.whole.case_count());
        answers
    }
}

#[pymethods]
impl Exam {
    /// With `glance`, only the opening cases, and with repeats allowed.
    /// With `distinct_secrets`, repeats are allowed in the guess alone.
    /// With `patterns`, only one pair of each pattern of equal and different pegs.
    #[new]
    #[pyo3(signature = (exercise, regles, glance, distinct_secrets = false, patterns = false))]
    fn new(
        exercise: &str,
        regles: &Regles,
        glance: bool,
        distinct_secrets: bool,
        patterns: bool,
    ) -> PyResult<Self> {
        let rules =
            if glance || distinct_secrets { regles.rules.with_repeats() } else { regles.rules };
        let is_victory = match exercise {
            "victoire" => true,
            "positionnement" => false,
            "teste_solution" => {
                return Ok(Self {
                    opening: Vec::new(),
                    whole: LazyLock::new(Box::new(grading::Exam::boards)),
                });
            }
            _ => return Err(value_error(format!("no cases for {exercise}"))),
        };
        let exam = move |cases: PairCases| {
            let cases =
                if distinct_secrets && !glance { cases.with_distinct_secrets() } else { cases };
            if is_victory { grading::Exam::victory(cases) } else { grading::Exam::scoring(cases) }
        };
        let list = match (glance, patterns) {
            (true, _) => PairCases::opening_only,
            (false, true) => PairCases::patterns_only,
            (false, false) => PairCases::new,
        };
        let opening = (!glance && !patterns).then(|| exam(PairCases::opening_only(rules)));
        // A near miss that the opening lacks would be brought forward from the other cases.
        let opening = opening.filter(|first| !is_victory || has_every_near_miss(first.pairs()));
        Ok(Self {
            opening: opening.map(|first| first.pairs().to_vec()).unwrap_or_default(),
            whole: LazyLock::new(Box::new(move || exam(list(rules)))),
        })
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        py.detach(|| self.whole.case_count())
    }

    #[getter]
    fn coverage(&self) -> &'static str {
        match self.whole.coverage() {
            Coverage::Everything => "everything",
            Coverage::Patterns => "patterns",
            Coverage::Sample => "sample",
        }
    }

    fn expected(&self, case: usize) -> PyResult<Answer> {
        self.whole.expected().get(case).copied().ok_or_else(|| PyIndexError::new_err(case))
    }

    /// Whether either code of this case holds the same peg twice.
    fn has_repeat(&self, case: usize) -> bool {
        self.pair(case).is_some_and(Pair::has_repeat)
    }

    /// Gives every case the outcome of its pattern. `outcomes` has two bytes for each pattern.
    fn spread(&self, patterns: &Self, outcomes: &[u8]) -> PyResult<Vec<u8>> {
        let places = self.whole.pattern_places(&patterns.whole);
        let places = places
            .filter(|_| outcomes.len() == 2 * patterns.whole.case_count())
            .ok_or_else(|| value_error("some patterns have no outcome"))?;
        let (outcomes, _) = outcomes.as_chunks::<2>();
        let spread: Vec<[u8; 2]> = places.iter().map(|&place| outcomes[place as usize]).collect();
        Ok(spread.into_flattened())
    }

    /// The families, and the simplest failing case.
    fn judge(&self, py: Python<'_>, batches: Batches<'_>) -> (Vec<FamilyFields>, Option<usize>) {
        let answers = self.answers(&batches);
        let judgement = py.detach(|| self.whole.judge(&answers));
        let families =
            judgement.families.iter().map(|family| (family.expected, family.passed, family.total));
        (families.collect(), judgement.simplest_failure)
    }

    fn mistake(&self, py: Python<'_>, batches: Batches<'_>) -> Option<Mistake> {
        let answers = self.answers(&batches);
        py.detach(|| self.whole.mistake(&answers)).map(Mistake::from)
    }

    /// The symptoms in French, and whether one of them is failing only with repeats.
    fn symptoms(
        &self,
        py: Python<'_>,
        batches: Batches<'_>,
        names: Vec<String>,
    ) -> (Vec<String>, bool) {
        let answers = self.answers(&batches);
        let symptoms = py.detach(|| self.whole.symptoms(&answers, &names));
        (
            symptoms.iter().map(Symptom::to_string).collect(),
            symptoms.contains(&Symptom::OnlyWithRepeats),
        )
    }
}
