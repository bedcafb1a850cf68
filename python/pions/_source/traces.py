"""Lines that look like an exercise's work. They never give a verdict: they only tell work that
could not be called from work that is plainly absent."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Iterator

from pions._source.flows import DRAWING
from pions._source.location import CodeLine
from pions._source.program import Program

_ASKING = {"input", "getpass", "textinput", "askstring", "Entry", "Button", "bind", "onclick"}
_SHORTEST_UNREAD_WORK = 3
_MOST_LINES = 4


def likely_lines(program: Program, exercise: str, besides: Collection[str]) -> list[CodeLine]:
    """`besides` are functions known to do something else. Lines that Python cannot read come
    last, as they may hold anything."""
    is_trace = _TRACES.get(exercise, lambda node: False)
    found = [
        (statement.span, node.lineno, function)
        for statement in program.statements
        for node, function in _nodes(statement.node, besides)
        if isinstance(node, ast.expr) and is_trace(node)
    ]
    found += [
        (each.span, each.line, each.function or "")
        for each in program.broken
        if each.function not in besides
        and (each.function or each.span.last - each.span.first >= _SHORTEST_UNREAD_WORK)
    ]
    return [
        program.sources[span.file].line(span.cell, line, function or "<module>")
        for span, line, function in list(dict.fromkeys(found))[:_MOST_LINES]
    ]


def _nodes(root: ast.AST, besides: Collection[str]) -> Iterator[tuple[ast.AST, str]]:
    """In the order of the text, each with the function that it is in."""
    waiting = [(root, "")]
    while waiting:
        node, function = waiting.pop()
        function = node.name if isinstance(node, ast.FunctionDef) else function
        if function not in besides and not isinstance(node, ast.Assert):
            yield node, function
            waiting += [(child, function) for child in list(ast.iter_child_nodes(node))[::-1]]


def _called(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "attr", None) or getattr(function, "id", "")


def _compared(node: ast.AST) -> list[ast.expr]:
    """The two sides of `==` or `!=`."""
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Eq, ast.NotEq)):
        return [node.left, node.comparators[0]]
    return []


def _compares_pegs(node: ast.AST) -> bool:
    sides = _compared(node)
    is_varying = sides and not any(isinstance(side, ast.Constant) for side in sides)
    is_indexed = any(isinstance(part, ast.Subscript) for side in sides for part in ast.walk(side))
    return bool(is_varying and is_indexed) or _called(node) == "zip"


def _tests_a_win(node: ast.AST) -> bool:
    """Two codes are compared, or a count with a code's length."""
    sides = _compared(node)
    constants = [side.value for side in sides if isinstance(side, ast.Constant)]
    return bool(sides) and all(type(value) is int and value > 2 for value in constants)


def _reads_a_cell(node: ast.AST) -> bool:
    is_cell = isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript)
    return is_cell or _called(node) == "sum"


_TRACES: dict[str, Callable[[ast.AST], bool]] = {
    "random_combinaison": lambda node: _called(node) in DRAWING,
    "victoire": _tests_a_win,
    "positionnement": _compares_pegs,
    "valeur_utilisateur": lambda node: _called(node) in _ASKING,
    "teste_solution": _reads_a_cell,
}
