"""Finds the variables that only playing sets, and what a program's menus expect."""

from __future__ import annotations

import ast
import builtins
import copy
from collections import defaultdict
from collections.abc import Iterator

from pions._source.effects import DEFINITIONS, IMPORTS, analyse
from pions._source.program import Statement
from pions._source.selection import Selection, is_written_out
from pions._source.statements import inner_statements, span_of

_HARMLESS = vars(builtins).keys() - {"input"}


def first_values(selection: Selection) -> dict[str, list[tuple[Statement, Statement]]]:
    """Gives, for each name, the statements that give it a value without playing, each after the
    top-level one that holds it.
    """
    played = _played(selection)
    found = defaultdict(list)
    for outer in selection.program.statements:
        for node in _inside(outer.node, played):
            setting = Statement(span_of(node, *outer.span[:2]), node, *analyse(node))
            names = setting.effects.binds | setting.effects.loop_names
            if isinstance(node, DEFINITIONS + IMPORTS) or is_written_out(node):
                names &= selection.names
            else:
                names &= selection.read if setting.effects.calls <= _HARMLESS else set()
            for name in sorted(names - vars(builtins).keys()):
                found[name].append((outer, setting))
    return found


def set_by_playing(selection: Selection) -> set[str]:
    """The names that a run of the whole program may set."""
    program = selection.program
    effects = [each.effects for each in program.statements]
    effects += [body.outside for body in program.bodies_reached(_played(selection))]
    return {name for each in effects for name in each.binds | each.loop_names} - {"*"}


def _played(selection: Selection) -> set[str]:
    """The functions that the main program may call, but for those that are being tested."""
    program = selection.program
    main = (each for each in program.statements if not isinstance(each.node, DEFINITIONS))
    mentioned = {name for each in main for name in each.effects.reads | each.effects.methods}
    tested = {body.name for body in program.bodies_reached(selection.tested)}
    return {body.name for body in program.bodies_reached(mentioned)} - tested


def _inside(outer: ast.stmt, played: set[str]) -> Iterator[ast.stmt]:
    """The settings of the main program, and the `global` ones of the functions that it may call."""
    if not isinstance(outer, DEFINITIONS):
        yield from filter(None, map(_setting, (outer, *inner_statements(outer))))
    elif outer.name in played:
        nodes = [node for part in outer.body for node in (part, *inner_statements(part))]
        shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        if not shared:
            return
        for setting in filter(None, map(_setting, nodes)):
            effects, _ = analyse(setting)
            if effects.binds | effects.loop_names <= shared:
                yield setting


def _setting(node: ast.stmt) -> ast.stmt | None:
    if isinstance(node, ast.For):
        first_turn = copy.copy(node)
        first_turn.body, first_turn.orelse = [ast.copy_location(ast.Break(), node)], []
        return first_turn
    return node if isinstance(node, (ast.Assign, ast.AnnAssign, *DEFINITIONS, *IMPORTS)) else None


_MOST_ENTRIES = 10
_LONGEST_ENTRY = 30
_BY_RANK = ("1", "2")
"""For a menu that indexes a list."""


def expected_entries(selection: Selection) -> list[str]:
    """Lists what may be typed at the program's menus. Those of the main program come first."""
    statements = [each for each in selection.to_run if each in selection.needed]
    statements.sort(key=lambda each: isinstance(each.node, DEFINITIONS))
    nodes = (node for each in statements for node in ast.walk(each.node))
    values = (constant.value for node in nodes for constant in compared_constants(node))
    entries = dict.fromkeys(str(value) for value in values if type(value) in (str, int))
    typable = [each for each in entries if each.isprintable() and len(each) <= _LONGEST_ENTRY]
    return list(dict.fromkeys((*typable[:_MOST_ENTRIES], *_BY_RANK)))


def compared_constants(node: ast.AST) -> Iterator[ast.Constant]:
    """Yields the constants that this node compares a value with."""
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
