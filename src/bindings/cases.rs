//! The submodule `pions._core.cases`. Values cross as `plain_values.encode` writes them.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBool, PyDict, PyFloat, PyInt, PyList, PyString};

use super::arguments::value_error;
use crate::cases::{self, Hints, Kind, Value};

const TAGS: [(&str, Kind); 3] =
    [("tuple", Kind::Tuple), ("set", Kind::Set), ("frozenset", Kind::FrozenSet)];

fn value(data: &Bound<'_, PyAny>) -> PyResult<Value> {
    Ok(if data.is_none() {
        Value::None
    } else if data.is_instance_of::<PyBool>() {
        Value::Bool(data.extract()?)
    } else if data.is_instance_of::<PyInt>() {
        data.extract().map_or_else(|_| Value::Written("int".into(), data.to_string()), Value::Int)
    } else if data.is_instance_of::<PyFloat>() {
        Value::Float(data.extract()?)
    } else if let Ok(text) = data.cast::<PyString>() {
        Value::Text(text.to_string_lossy().into_owned())
    } else if let Ok(tagged) = data.cast::<PyDict>() {
        let (tag, content) = tagged.iter().next().ok_or_else(|| value_error("no tag"))?;
        group(&tag.to_string(), &content)?
    } else {
        Value::Group(Kind::List, values(data)?)
    })
}

fn values(data: &Bound<'_, PyAny>) -> PyResult<Vec<Value>> {
    data.try_iter()?.map(|item| value(&item?)).collect()
}

fn group(tag: &str, content: &Bound<'_, PyAny>) -> PyResult<Value> {
    if tag == "dict" {
        let entries =
            content.try_iter()?.map(|pair| Ok(Value::Group(Kind::Entry, values(&pair?)?)));
        return Ok(Value::Group(Kind::Dict, entries.collect::<PyResult<_>>()?));
    }
    if tag == "date" {
        return content.extract().map(Value::Date);
    }
    if ["datetime", "time", "timedelta"].contains(&tag) {
        return Ok(Value::Written(tag.into(), content.to_string()));
    }
    if tag == "instance" {
        let (mut names, mut attributes) = (Vec::new(), Vec::new());
        for pair in content.get_item(1)?.try_iter()? {
            let pair = pair?;
            names.push(pair.get_item(0)?.to_string());
            attributes.push(value(&pair.get_item(1)?)?);
        }
        return Ok(Value::Group(Kind::Object(content.get_item(0)?.to_string(), names), attributes));
    }
    let known = TAGS.into_iter().find(|(name, _)| *name == tag);
    Ok(Value::Group(known.ok_or_else(|| value_error("not plain data"))?.1, values(content)?))
}

fn data<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    let (kind, items) = match value {
        Value::None => return py.None().into_bound_py_any(py),
        Value::Bool(truth) => return truth.into_bound_py_any(py),
        Value::Int(number) => return number.into_bound_py_any(py),
        Value::Float(number) => return number.into_bound_py_any(py),
        Value::Written(kind, digits) if kind == "int" => {
            return py.get_type::<PyInt>().call1((digits,));
        }
        Value::Written(kind, text) => {
            return [(kind, text)].into_py_dict(py)?.into_bound_py_any(py);
        }
        Value::Date(day) => return [("date", day)].into_py_dict(py)?.into_bound_py_any(py),
        Value::Text(text) => return text.into_bound_py_any(py),
        Value::Group(kind, items) => (kind, all_data(py, items)?),
    };
    let (tag, content) = match kind {
        Kind::List | Kind::Entry => return items.into_bound_py_any(py),
        Kind::Object(class, names) => {
            let attributes = PyList::new(py, names.iter().zip(items))?;
            ("instance", (class, attributes).into_bound_py_any(py)?)
        }
        _ => {
            let tag =
                TAGS.into_iter().find(|(_, each)| each == kind).map_or("dict", |(tag, _)| tag);
            (tag, items.into_bound_py_any(py)?)
        }
    };
    [(tag, content)].into_py_dict(py)?.into_bound_py_any(py)
}

fn all_data<'py>(py: Python<'py>, values: &[Value]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    values.iter().map(|value| data(py, value)).collect()
}

/// Python's `Hints`, read by attribute.
#[derive(FromPyObject)]
struct GivenHints<'py> {
    parameters: Vec<String>,
    has_calls: bool,
    constants: Bound<'py, PyAny>,
    groups: Vec<Vec<String>>,
    ranges: Vec<(String, f64, f64)>,
    fewest: usize,
    stated: Vec<usize>,
}

#[pyclass(frozen, module = "pions._core.cases")]
struct Domain(cases::Domain);

type Cases<'py> = PyResult<Vec<Bound<'py, PyAny>>>;

#[pymethods]
impl Domain {
    #[new]
    fn new(examples: &Bound<'_, PyAny>, hints: GivenHints<'_>) -> PyResult<Self> {
        let GivenHints { parameters, has_calls, constants, groups, ranges, fewest, stated } = hints;
        let constants = values(&constants)?;
        let hints = Hints { parameters, has_calls, constants, groups, ranges, fewest, stated };
        let domain = cases::Domain::new(values(examples)?, hints);
        domain.map(Self).ok_or_else(|| value_error("the examples do not fit the parameters"))
    }

    /// For each: its topic, its French wording, and whether it is firm.
    #[getter]
    fn assumptions(&self) -> Vec<(&'static str, String, bool)> {
        let all = self.0.assumptions.iter();
        all.map(|each| (each.topic(), each.wording(&self.0), each.is_firm)).collect()
    }

    fn cases<'py>(&self, py: Python<'py>, count: usize, seed: u64) -> Cases<'py> {
        all_data(py, &self.0.cases(count.max(1), seed))
    }

    fn outside<'py>(&self, py: Python<'py>, rank: usize, count: usize) -> Cases<'py> {
        all_data(py, &self.0.outside(rank, count.max(1)))
    }

    fn near_constants<'py>(&self, py: Python<'py>, count: usize) -> Cases<'py> {
        all_data(py, &self.0.near_constants(count.max(1)))
    }

    fn grown<'py>(&self, py: Python<'py>, size: usize, count: usize) -> Cases<'py> {
        all_data(py, &self.0.grown(size, count.max(1)))
    }

    fn simpler<'py>(&self, case: &Bound<'py, PyAny>) -> Cases<'py> {
        all_data(case.py(), &self.0.simpler(&value(case)?))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Domain>()
}
