"""The constructs of Python that a statement may forbid or impose, and where code has them."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pions._student.step_counter import is_step

RECURSION, DOCSTRING = "recursion", "docstring"
COMPUTATION = "(calcul)"
"""Anything but a written value. It is required when all the cases have one answer."""
FORBIDDABLE = {
    "for": "une boucle for",
    "while": "une boucle while",
    "in": "le test in",
    "comprehension": "une compréhension",
    "tranche": "une tranche",
    RECURSION: "la récursivité",
}
REQUIRABLE = {
    RECURSION: "une fonction récursive",
    "for": "une boucle for",
    "while": "une boucle while",
    DOCSTRING: "une docstring",
    "assert": "une assertion (assert)",
}
CONSTRUCTS = {*FORBIDDABLE, *REQUIRABLE, COMPUTATION}

_BY_NODE: dict[type, tuple[str, ...]] = {
    ast.For: ("for",),
    ast.While: ("while",),
    ast.Slice: ("tranche",),
    ast.Assert: ("assert",),
    ast.Name: (COMPUTATION,),
    **dict.fromkeys(
        (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp), ("comprehension", "for")
    ),
}


def constructs_of(node: ast.AST) -> Iterator[str]:
    """Yields those that this very node is. A function is recursive if it calls its own name."""
    yield from _BY_NODE.get(type(node), ())
    operators = node.ops if isinstance(node, ast.Compare) and not is_step(node) else []
    if any(isinstance(each, (ast.In, ast.NotIn)) for each in operators):
        yield "in"
    if isinstance(node, ast.FunctionDef):
        if (ast.get_docstring(node) or "").strip():
            yield DOCSTRING
        if node.name in map(called_name, ast.walk(node)):
            yield RECURSION


def called_name(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))
