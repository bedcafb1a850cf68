//! An exercise's cases, and the judging of answers that arrive as plain data.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::bindings::arguments::value_error;
use crate::bindings::mistakes::Mistake;
use crate::bindings::regles::Regles;
use crate::grading::pairs::{Coverage, PairCases};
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
pub struct Exam(pub grading::Exam);

impl Exam {
    fn answers(&self, batches: &Batches<'_>) -> Vec<Answer> {
        let answers = batches.iter().flat_map(|(outcomes, table)| {
            let number = |bytes: &[u8]| usize::from(u16::from_le_bytes([bytes[0], bytes[1]]));
            outcomes
                .as_bytes()
                .chunks_exact(2)
                .map(move |bytes| *table.get(number(bytes)).unwrap_or(&Answer::Failed))
        });
        answers.take(self.0.case_count()).collect()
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
        py: Python<'_>,
        exercise: &str,
        regles: &Regles,
        glance: bool,
        distinct_secrets: bool,
        patterns: bool,
    ) -> PyResult<Self> {
        let rules = regles.rules;
        let cases = if patterns { PairCases::patterns_only } else { PairCases::new };
        let pairs = || {
            if glance {
                PairCases::opening_only(rules.with_repeats())
            } else if distinct_secrets {
                cases(rules.with_repeats()).with_distinct_secrets()
            } else {
                cases(rules)
            }
        };
        py.detach(|| match exercise {
            "victoire" => Ok(Self(grading::Exam::victory(pairs()))),
            "positionnement" => Ok(Self(grading::Exam::scoring(pairs()))),
            "teste_solution" => Ok(Self(grading::Exam::boards())),
            _ => Err(value_error(format!("no cases for {exercise}"))),
        })
    }

    fn __len__(&self) -> usize {
        self.0.case_count()
    }

    #[getter]
    fn coverage(&self) -> &'static str {
        match self.0.coverage() {
            Coverage::Everything => "everything",
            Coverage::Patterns => "patterns",
            Coverage::Sample => "sample",
        }
    }

    fn expected(&self, case: usize) -> PyResult<Answer> {
        self.0.expected().get(case).copied().ok_or_else(|| PyIndexError::new_err(case))
    }

    /// Gives every case the outcome of its pattern. `outcomes` has two bytes for each pattern.
    fn spread(&self, patterns: &Self, outcomes: &[u8]) -> PyResult<Vec<u8>> {
        let places = self.0.pattern_places(&patterns.0);
        let places = places
            .filter(|_| outcomes.len() == 2 * patterns.0.case_count())
            .ok_or_else(|| value_error("some patterns have no outcome"))?;
        let (outcomes, _) = outcomes.as_chunks::<2>();
        let spread: Vec<[u8; 2]> = places.iter().map(|&place| outcomes[place as usize]).collect();
        Ok(spread.into_flattened())
    }

    /// The families, and the simplest failing case.
    fn judge(&self, py: Python<'_>, batches: Batches<'_>) -> (Vec<FamilyFields>, Option<usize>) {
        let answers = self.answers(&batches);
        let judgement = py.detach(|| self.0.judge(&answers));
        let families =
            judgement.families.iter().map(|family| (family.expected, family.passed, family.total));
        (families.collect(), judgement.simplest_failure)
    }

    fn mistake(&self, py: Python<'_>, batches: Batches<'_>) -> Option<Mistake> {
        let answers = self.answers(&batches);
        py.detach(|| self.0.mistake(&answers)).map(Mistake::from)
    }

    /// The symptoms in French, and whether one of them is failing only with repeats.
    fn symptoms(
        &self,
        py: Python<'_>,
        batches: Batches<'_>,
        names: Vec<String>,
    ) -> (Vec<String>, bool) {
        let answers = self.answers(&batches);
        let symptoms = py.detach(|| self.0.symptoms(&answers, &names));
        (
            symptoms.iter().map(Symptom::to_string).collect(),
            symptoms.contains(&Symptom::OnlyWithRepeats),
        )
    }
}
