//! Goes through Python's syntax trees. The module `ast` takes longer to do so than to make them.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyTuple, PyType};

type Node<'py> = Bound<'py, PyAny>;

fn add_children<'py>(node: &Node<'py>, found: &mut Vec<Node<'py>>) -> PyResult<()> {
    static NODE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = node.py();
    let base = NODE.import(py, "ast", "AST")?;
    // SAFETY: both types are alive. `isinstance` would look up `__class__` on every name.
    let is_node = |value: &Node<'py>| unsafe {
        pyo3::ffi::PyType_IsSubtype(value.get_type_ptr(), base.as_type_ptr()) == 1
    };
    for field in node.getattr(intern!(py, "_fields"))?.cast_into::<PyTuple>()? {
        if field.is(intern!(py, "ctx")) {
            continue;
        }
        let Some(value) = node.getattr_opt(field.cast_into::<PyString>()?)? else { continue };
        match value.cast_exact::<PyList>() {
            Ok(list) => found.extend(list.iter().filter(is_node)),
            Err(_) => found.extend(is_node(&value).then_some(value)),
        }
    }
    Ok(())
}

/// As `ast.iter_child_nodes`, without `Load` and `Store`.
#[pyfunction]
pub fn child_nodes<'py>(node: &Node<'py>) -> PyResult<Vec<Node<'py>>> {
    let mut found = Vec::new();
    add_children(node, &mut found)?;
    Ok(found)
}

/// As `ast.walk`, without `Load` and `Store`.
#[pyfunction]
pub fn all_nodes(node: Node<'_>) -> PyResult<Vec<Node<'_>>> {
    let (mut found, mut next) = (vec![node], 0);
    while let Some(node) = found.get(next).cloned() {
        add_children(&node, &mut found)?;
        next += 1;
    }
    Ok(found)
}
