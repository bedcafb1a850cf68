"""Forbidden names in a whole program's text, for work that is played and not called."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator

from pions._source.location import CodeLine
from pions._source.program import Program

OPERATORS = {ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**"}
"""Those that a statement may forbid."""


def can_be_forbidden(name: object) -> bool:
    return isinstance(name, str) and (name.isidentifier() or name in OPERATORS.values())


def uses_in(program: Program, names: Collection[str]) -> Iterator[tuple[str, CodeLine]]:
    """A name that the program binds anywhere is taken for its own. Its tests do not count."""
    nodes = [placed.node for placed in program.nodes]
    defined = {each.name for each in nodes if isinstance(each, (ast.FunctionDef, ast.ClassDef))}
    stored = [each for each in nodes if isinstance(getattr(each, "ctx", None), ast.Store)]
    variables = {each.id for each in stored if isinstance(each, ast.Name)} | defined
    variables |= {each.arg for each in nodes if isinstance(each, ast.arg)}
    attributes = {each.attr for each in stored if isinstance(each, ast.Attribute)} | defined
    for placed in program.nodes:
        if not isinstance(placed.statement.node, ast.Assert):
            used = (name for name in _named(placed.node, variables, attributes) if name in names)
            yield from ((name, program.line_of(placed)) for name in used)


def _named(node: ast.AST, variables: set[str], attributes: set[str]) -> list[str]:
    if isinstance(node, ast.Name):
        return [] if node.id in variables else [node.id]
    if isinstance(node, ast.Attribute):
        return [] if node.attr in attributes else [node.attr]
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        imported = [getattr(node, "module", None) or "", *(each.name for each in node.names)]
        return [name for name in imported if name != "*"]
    if isinstance(node, (ast.BinOp, ast.AugAssign)):
        return [sign for kind, sign in OPERATORS.items() if isinstance(node.op, kind)]
    return []
