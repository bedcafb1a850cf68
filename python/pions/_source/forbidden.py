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
    nodes = [node for each in program.statements for node in ast.walk(each.node)]
    defined = {each.name for each in nodes if isinstance(each, (ast.FunctionDef, ast.ClassDef))}
    stored = [each for each in nodes if isinstance(getattr(each, "ctx", None), ast.Store)]
    variables = {each.id for each in stored if isinstance(each, ast.Name)} | defined
    variables |= {each.arg for each in nodes if isinstance(each, ast.arg)}
    attributes = {each.attr for each in stored if isinstance(each, ast.Attribute)} | defined
    for statement in program.statements:
        source, cell = program.sources[statement.span.file], statement.span.cell
        for node in () if isinstance(statement.node, ast.Assert) else ast.walk(statement.node):
            for name in _named(node, variables, attributes):
                if name in names:
                    line = getattr(node, "lineno", statement.span.first)
                    text = "".join(source.cells[cell].split("\n")[line - 1 : line]).strip()[:200]
                    yield name, CodeLine(source.location(cell, line), "<module>", text)


def _named(node: ast.AST, variables: set[str], attributes: set[str]) -> list[str]:
    if isinstance(node, ast.Name):
        return [node.id] * (node.id not in variables)
    if isinstance(node, ast.Attribute):
        return [node.attr] * (node.attr not in attributes)
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        imported = [getattr(node, "module", None) or "", *(each.name for each in node.names)]
        return [name for name in imported if name != "*"]
    if isinstance(node, (ast.BinOp, ast.AugAssign)):
        return [sign for kind, sign in OPERATORS.items() if isinstance(node.op, kind)]
    return []
