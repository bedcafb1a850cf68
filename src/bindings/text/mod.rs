//! The submodule `pions._core.text`: what is read in bytes, source, screens and TOML.

mod screen;
mod similarity;
mod source;
mod starter;
mod syntax;
mod toml;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use pyo3::prelude::*;
use pyo3::types::PyString;

/// A Python string, whatever it holds: a student's may have half of a surrogate pair.
pub struct Text(String);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(value.cast::<PyString>()?.to_string_lossy().into_owned()))
    }
}

fn strings(texts: Vec<Text>) -> Vec<String> {
    texts.into_iter().map(|text| text.0).collect()
}

/// Decodes as a French browser would. It never fails, and a byte-order mark has the last word.
#[pyfunction]
fn decode(data: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(data, true);
    detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(data).0.into_owned()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(decode, module)?)?;
    module.add_function(wrap_pyfunction!(similarity::similar_pairs, module)?)?;
    module.add_function(wrap_pyfunction!(syntax::all_nodes, module)?)?;
    module.add_function(wrap_pyfunction!(syntax::child_nodes, module)?)?;
    module.add_function(wrap_pyfunction!(toml::parse_toml, module)?)?;
    module.add_function(wrap_pyfunction!(toml::edit_toml, module)?)?;
    module.add_function(wrap_pyfunction!(toml::order_toml, module)?)?;
    screen::register(module)?;
    starter::register(module)?;
    source::register(module)
}
