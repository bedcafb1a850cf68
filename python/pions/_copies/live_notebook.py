"""The notebook that is running, as the copy that it would be once saved."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from pions._copies.model import Document
from pions._copies.notebook_cells import as_python
from pions._source.source import Source
from pions._source.statements import PARSER_FAILURES

NAME = "notebook.ipynb"
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def document_of(history: Sequence[str]) -> Document:
    """`history` has each cell as it was run. Tries and former versions are left out."""
    cells: list[str] = []
    later: set[str] = set()
    for text in reversed(list(map(as_python, history))):
        body = _statements(text)
        defined = {node.name for node in body if isinstance(node, _DEFINITIONS)}
        is_a_try = all(isinstance(node, ast.Expr) for node in body)
        if not (is_a_try or text in cells or (defined and defined <= later)):
            cells.insert(0, text)
            later |= defined
    return Document((NAME,), Source(NAME, tuple(cells), True), tuple(cells))


def _statements(text: str) -> list[ast.stmt]:
    """None for a cell that did not run, or that only a notebook can run."""
    try:
        compile(text, "", "exec", dont_inherit=True)
        return ast.parse(text).body
    except PARSER_FAILURES:
        return []
