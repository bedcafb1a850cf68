"""Lines that look like an exercise's work. They never give a verdict: they only tell work that
could not be called from work that is plainly absent."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection

from pions._heuristics import identifiers
from pions._source.location import CodeLine
from pions._source.program import Program

_SHORTEST_UNREAD_WORK = 3
_MOST_LINES = 4


def likely_lines(program: Program, exercise: str, besides: Collection[str]) -> list[CodeLine]:
    """`besides` are functions known to do something else. Lines that Python cannot read come
    last, as they may hold anything."""
    is_trace = _TRACES.get(exercise, lambda node: False)
    lines = [
        program.line_of(placed)
        for placed in program.nodes
        if not isinstance(placed.statement.node, ast.Assert)
        and set(placed.functions).isdisjoint(besides)
        and is_trace(placed.node)
    ]
    for broken in program.broken:
        file, cell, first, last = broken.span
        may_be_work = broken.function or last - first >= _SHORTEST_UNREAD_WORK
        if may_be_work and broken.function not in besides:
            lines.append(
                program.sources[file].line(cell, broken.line, broken.function or "<module>")
            )
    return list(dict.fromkeys(lines))[:_MOST_LINES]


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
    "random_combinaison": lambda node: _called(node) in identifiers.CHANCE,
    "victoire": _tests_a_win,
    "positionnement": _compares_pegs,
    "valeur_utilisateur": lambda node: (
        _called(node) in identifiers.KEYBOARD | identifiers.WINDOW_CONTROLS
    ),
    "teste_solution": _reads_a_cell,
}
