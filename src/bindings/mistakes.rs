//! The submodule `pions._core.mistakes`: the catalogue, as constants.

use pyo3::prelude::*;

use super::arguments::value_error;
use crate::grading::mistakes::{self, Rung};

#[pyclass(frozen, eq, hash, module = "pions._core.mistakes")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Mistake {
    #[pyo3(get)]
    pub id: String,
    pub rung: Rung,
    #[pyo3(get)]
    title: String,
    #[pyo3(get)]
    hint: String,
}

impl From<&mistakes::Mistake> for Mistake {
    fn from(&mistakes::Mistake { id, rung, title, hint }: &mistakes::Mistake) -> Self {
        Self { id: id.into(), rung, title: title.into(), hint: hint.into() }
    }
}

#[pymethods]
impl Mistake {
    /// With `__getnewargs__`, it lets a result be stored and read back.
    #[new]
    fn new(id: String, rung: &str, title: String, hint: String) -> PyResult<Self> {
        let known = Rung::ALL.into_iter().find(|known| known.name() == rung);
        let rung = known.ok_or_else(|| value_error(format!("no rung called {rung}")))?;
        Ok(Self { id, rung, title, hint })
    }

    fn __getnewargs__(&self) -> (&str, &str, &str, &str) {
        (&self.id, self.rung.name(), &self.title, &self.hint)
    }

    fn __repr__(&self) -> String {
        format!("Mistake{:?}", self.__getnewargs__())
    }

    #[getter]
    fn rung(&self) -> &'static str {
        self.rung.name()
    }

    #[getter]
    fn decides_the_share(&self) -> bool {
        self.rung.decides_the_share()
    }

    /// Fills in the detail that its wording leaves open, such as the forbidden name.
    fn about(&self, detail: &Bound<'_, pyo3::types::PyString>) -> Self {
        let detail = detail.to_string_lossy();
        self.reworded(self.title.replace("{}", &detail), self.hint.replace("{}", &detail))
    }

    fn reworded(&self, title: String, hint: String) -> Self {
        Self { title, hint, ..self.clone() }
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Mistake>()?;
    module.add("CATALOGUE", mistakes::all().map(Mistake::from).collect::<Vec<_>>())?;
    for (name, mistake) in mistakes::constants() {
        module.add(name, Mistake::from(mistake))?;
    }
    // Every name is public: the stub need not list them twice.
    module.delattr("__all__")
}
