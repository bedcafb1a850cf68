//! A starter's gaps, and what a copy puts in them.

use pyo3::prelude::*;

use super::Text;
use crate::starter::{self, GapKind, Line};

/// Its function, its number from 0, and its tokens with one space between them.
type CodeLine = (String, usize, String);

fn code_line(line: &Line) -> CodeLine {
    (line.function.clone(), line.number, line.tokens().collect::<Vec<_>>().join(" "))
}

/// Each line of code, with its depth.
#[pyfunction]
fn code_lines(source: Text) -> Vec<(CodeLine, usize)> {
    starter::lines(&source.0).iter().map(|line| (code_line(line), line.depth)).collect()
}

#[pyclass(frozen, module = "pions._core.text")]
struct Gaps(starter::Starter);

#[pymethods]
impl Gaps {
    #[new]
    fn new(starter: Text, reference: Text) -> Self {
        Self(starter::Starter::new(&starter.0, &reference.0))
    }

    #[getter]
    fn kinds(&self) -> Vec<&'static str> {
        let name = |kind| match kind {
            GapKind::Blank => "blank",
            GapKind::Unwritten => "unwritten",
            GapKind::Mistake => "mistake",
        };
        self.0.gaps.iter().map(|gap| name(gap.kind)).collect()
    }

    /// The one that each gap is in.
    #[getter]
    fn functions(&self) -> Vec<&str> {
        self.0.gaps.iter().map(|gap| self.0.function_of(gap)).collect()
    }

    #[getter]
    fn given_lines(&self) -> Vec<CodeLine> {
        self.0.given_lines().map(code_line).collect()
    }

    /// For each gap that is found: its line, and whether it was touched.
    fn read(&self, copy: Text) -> Vec<Option<(usize, bool)>> {
        let fills = self.0.read(&copy.0).into_iter();
        fills.map(|fill| fill.map(|fill| (fill.line, fill.is_touched))).collect()
    }

    fn with_fills(&self, copy: Text, chosen: Vec<usize>) -> String {
        self.0.with_fills(&self.0.read(&copy.0), &chosen)
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(code_lines, module)?)?;
    module.add_class::<Gaps>()
}
