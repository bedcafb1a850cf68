"""Tells what the rest of a program does with a function: uses it, resets it, subtracts."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from pions._core.text import all_nodes
from pions._heuristics import identifiers
from pions._source.effects import linked, reached
from pions._source.program import Program

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_MOVING = (ast.Assign, ast.AugAssign, ast.BinOp, ast.Call, ast.Return, *_FUNCTIONS)
_Link = tuple[set[str], str]
"""The names in a value, and a name to which it is assigned, passed or returned."""


class Usage:
    """Names are not told apart by scope, and `a.b` counts as `b`."""

    def __init__(self, program: Program) -> None:
        self._bound, self._comparing, self._mentioned = set[str](), set[str](), set[str]()
        self._nodes = []
        """Those that move a value, each with its function and whether it is repeated."""
        for node, _, functions, is_repeated in program.nodes:
            name, home = _name(node), functions[-1] if functions else ""
            if name != home:
                self._mentioned.add(name)
            if name and isinstance(getattr(node, "ctx", None), ast.Store):
                self._bound.add(name)
            if name in identifiers.COMPARING or _compares(node):
                self._comparing.add(home)
            if name == "clear" or isinstance(node, _MOVING):
                self._nodes.append((node, home, is_repeated))

    def mentions(self, function: str) -> bool:
        return function in self._mentioned or function == "__init__"

    def binds(self, name: str) -> bool:
        return name in self._bound

    def compares(self, functions: Collection[str]) -> bool:
        """Whether they compare two values that may be pegs, counts of pegs or codes."""
        return not self._comparing.isdisjoint(functions)

    def sets_again(self, names: Collection[str], outside: Collection[str]) -> bool:
        return any(name in names and home not in outside for name, home in self._resets)

    def subtracts_from(self, names: Collection[str], outside: Collection[str]) -> bool:
        """Whether something other than a constant is taken from a value that these lead to."""
        left_sides = [left for left, home in self._differences if home not in outside]
        links = [link for link, home in self._links if home not in outside] if left_sides else []
        fed = _fed_by(names, links)
        return any(fed & side for side in left_sides)

    @cached_property
    def _resets(self) -> set[tuple[str, str]]:
        """Names that are assigned or cleared more than once in a run, and in which function."""
        return {
            (name, home)
            for node, home, is_repeated in self._nodes
            if is_repeated
            for target in ([node] if _name(node) == "clear" else getattr(node, "targets", []))
            for name in _names(target)
        }

    @cached_property
    def _differences(self) -> list[tuple[set[str], str]]:
        sides = (
            (node.left, node.right, home)
            if isinstance(node, ast.BinOp)
            else (node.target, node.value, home)
            for node, home, _ in self._nodes
            if isinstance(node, (ast.BinOp, ast.AugAssign)) and isinstance(node.op, ast.Sub)
        )
        return [(_names(left), home) for left, right, home in sides if _names(right)]

    @cached_property
    def _links(self) -> list[tuple[_Link, str]]:
        parameters = {
            node.name: [each.arg for each in node.args.args if each.arg != "self"]
            for node, _, _ in self._nodes
            if isinstance(node, _FUNCTIONS)
        }
        return [
            (link, home) for node, home, _ in self._nodes for link in _links(node, home, parameters)
        ]

    @cached_property
    def drawn(self) -> set[str]:
        """The names that may hold something drawn at random, and nothing typed."""
        links = [link for link, _ in self._links]
        return _fed_by(identifiers.CHANCE, links) - _fed_by(identifiers.KEYBOARD, links)


def _compares(node: ast.AST) -> bool:
    if not isinstance(node, ast.Compare):
        return False
    constants = [each.value for each in node.comparators if isinstance(each, ast.Constant)]
    return all(type(value) is int and value > 1 for value in constants)


def _fed_by(names: Iterable[str], links: list[_Link]) -> set[str]:
    return reached(names, linked((source, name) for sources, name in links for source in sources))


def _links(node: ast.AST, home: str, parameters: dict[str, list[str]]) -> Iterator[_Link]:
    if isinstance(node, ast.Assign):
        for target in node.targets:
            yield from ((_names(node.value), name) for name in _names(target) - {"self"})
    elif isinstance(node, ast.Return):
        yield _names(node), home
    elif isinstance(node, ast.Call):
        yield from zip(map(_names, node.args), parameters.get(_name(node.func), ()))
        if isinstance(node.func, ast.Attribute) and node.func.attr == "append":
            yield _names(node), _name(node.func.value)


def _name(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def _names(node: ast.AST) -> set[str]:
    return set(filter(None, map(_name, all_nodes(node))))
