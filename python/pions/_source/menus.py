"""What a program expects to be typed at its menus, told from what it compares."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pions._source.effects import DEFINITIONS
from pions._source.selection import Selection

_MOST_ENTRIES = 10
_LONGEST_ENTRY = 30
_BY_RANK = ("1", "2")
"""For a menu that indexes a list."""


def expected_entries(selection: Selection) -> list[str]:
    """Those of the main program come first."""
    statements = [each for each in selection.to_run if each in selection.needed]
    statements.sort(key=lambda each: isinstance(each.node, DEFINITIONS))
    nodes = (node for each in statements for node in ast.walk(each.node))
    values = (constant.value for node in nodes for constant in compared_constants(node))
    entries = dict.fromkeys(str(value) for value in values if type(value) in (str, int))
    typable = [each for each in entries if each.isprintable() and len(each) <= _LONGEST_ENTRY]
    return list(dict.fromkeys((*typable[:_MOST_ENTRIES], *_BY_RANK)))


def compared_constants(node: ast.AST) -> Iterator[ast.Constant]:
    """Those that this node compares a value with."""
    for part in _compared(node):
        yield from _constants(part)


def _compared(node: ast.AST) -> list[ast.expr | None]:
    if isinstance(node, ast.Compare):
        return [node.left, *node.comparators]
    if isinstance(node, ast.Dict):
        return node.keys
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "startswith":
        return list(node.args)
    return [node.value] if type(node).__name__ == "MatchValue" else []  # type: ignore[attr-defined]


def _constants(node: ast.expr | None) -> Iterator[ast.Constant]:
    if isinstance(node, ast.Constant):
        yield node
    elif isinstance(node, (ast.List, ast.Tuple, ast.Set)):
        for item in node.elts:
            yield from _constants(item)
