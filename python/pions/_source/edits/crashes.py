"""The edits that may undo the error on which a whole program stops."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pions._source.edits.draft import Draft, Facts
from pions._source.edits.edit import CERTAIN, Edit, Fault
from pions._source.edits.proposals import proposals

# Almost any edit makes an error go away, so only those that answer its cause are tried.
_CURES = {
    "TypeError": (Fault.TYPE, Fault.INDEX_OR_ITEM),
    "UnboundLocalError": (Fault.NO_START,),
    "NameError": (Fault.NO_START,),
    "AttributeError": (Fault.UNKNOWN_NAME,),
    "IndexError": (Fault.BOUND,),
}


def cures(draft: Draft, facts: Facts, error: str, line: int) -> list[Edit]:
    """Likeliest first."""
    edits = [*_numbers_in_a_text(draft), *proposals(draft, facts)]
    return [edit for edit in edits if edit.line == line and edit.fault in _CURES.get(error, ())]


def _numbers_in_a_text(draft: Draft) -> Iterator[Edit]:
    """As in `"Coup " + coup + " sur " + COUPS`, which is one slip."""
    for node in draft.nodes:
        terms = _terms(node)
        is_whole_sum = len(terms) > 1 and len(_terms(draft.parent[node])) == 1
        if is_whole_sum and any(map(_is_text, terms)):
            texts = (
                draft.of(each) if _is_text(each) else f"str({draft.of(each)})" for each in terms
            )
            yield draft.replace(node, " + ".join(texts), Fault.TYPE, CERTAIN)


def _terms(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return [*_terms(node.left), node.right]
    return [node]


def _is_text(node: ast.AST) -> bool:
    is_converted = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "str"
    is_written = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return is_converted or is_written or isinstance(node, ast.JoinedStr)
