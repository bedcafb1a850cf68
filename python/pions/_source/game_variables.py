"""Variables that a function reads and that only the game sets, such as the turn's number."""

from __future__ import annotations

import ast
import builtins
import copy
from collections.abc import Iterator

from pions._source.effects import DEFINITIONS, analyse
from pions._source.program import Statement
from pions._source.selection import Selection
from pions._source.statements import inner_statements, span_of


def first_values(selection: Selection) -> Iterator[tuple[str, Statement]]:
    """Each such name, with a statement that gives it a value without playing."""
    program = selection.program
    wanted = {name for b in program.bodies_reached(selection.graded) for name in b.outside.reads}
    wanted -= set(vars(builtins))
    played = _played(selection)
    for statement in program.statements:
        for name, node in _settings(statement.node, played):
            if name not in wanted:
                continue
            setting = Statement(span_of(node, *statement.span[:2]), node, *analyse(node))
            if setting.effects.calls <= vars(builtins).keys() - {"input"}:
                yield name, setting


def set_by_playing(selection: Selection) -> set[str]:
    """The names that a run of the whole program may set."""
    program = selection.program
    names = {name for each in program.statements for name in each.effects.binds} - {"*"}
    names |= {name for each in program.statements for name in each.effects.loop_names}
    bodies = program.bodies_reached(_played(selection))
    return names | {name for body in bodies for name in body.outside.binds}


def _played(selection: Selection) -> set[str]:
    """The functions that the main program may call, but for those that are graded."""
    program = selection.program
    main = (each for each in program.statements if not isinstance(each.node, DEFINITIONS))
    mentioned = {name for each in main for name in each.effects.reads | each.effects.methods}
    return {body.name for body in program.bodies_reached(mentioned)} - selection.called


def _settings(outer: ast.stmt, played: set[str]) -> Iterator[tuple[str, ast.stmt]]:
    """Those of the main program, and the `global` ones of the functions that it may call."""
    if not isinstance(outer, DEFINITIONS):
        yield from filter(None, map(_setting, (outer, *inner_statements(outer))))
    elif outer.name in played:
        nodes = [node for part in outer.body for node in (part, *inner_statements(part))]
        shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        yield from (each for each in map(_setting, nodes) if each and each[0] in shared)


def _setting(node: ast.stmt) -> tuple[str, ast.stmt] | None:
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
        return node.targets[0].id, node
    if isinstance(node, ast.For) and isinstance(node.target, ast.Name):
        first_turn = copy.copy(node)
        first_turn.body, first_turn.orelse = [ast.copy_location(ast.Break(), node)], []
        return node.target.id, first_turn
    return None
