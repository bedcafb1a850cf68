"""Cuts a definition, with all that it needs, out of the teacher's own file."""

from __future__ import annotations

import ast
import linecache
import sys
import textwrap
from collections.abc import Iterable
from typing import Any

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


class Script:
    def __init__(self, text: str) -> None:
        self._text = text
        try:
            self._tree = ast.parse(text)
        except SyntaxError:
            self._tree = ast.Module([], [])

    @classmethod
    def of(cls, defined: Any) -> Script:
        """The file or the cell of this function or class. Empty if it cannot be read."""
        members = vars(defined).values() if isinstance(defined, type) else [_bare(defined)]
        files = [each.__code__.co_filename for each in members if hasattr(each, "__code__")]
        files.append(getattr(sys.modules.get(defined.__module__), "__file__", None) or "")
        # A teacher edits the file between two runs.
        for file in files:
            linecache.checkcache(file)
        return cls(next(filter(None, ("".join(linecache.getlines(each)) for each in files)), ""))

    def definition(self, defined: Any, name: str) -> list[str]:
        """Statements that give this function or class this name, its own last. Empty if unseen."""
        node = self._node(_bare(defined))
        if node is None:
            return []
        if isinstance(node, ast.Lambda):
            own = [f"def {name}({ast.unparse(node.args)}):\n    return {ast.unparse(node.body)}"]
            return [*self.needed(_used(node)), *own]
        alias = [f"{name} = {node.name}"] * (node.name != name)
        return [*self.needed(_used(node) - {node.name}, node), self._source(node), *alias]

    def is_among(self, defined: Any, statements: list[str]) -> bool:
        """Whether these statements would give it away."""
        node = self._node(_bare(defined))
        text = node and ast.get_source_segment(self._text, node)
        return bool(text) and any(str(text) in each for each in statements)

    def needed(self, names: Iterable[str], besides: ast.AST | None = None) -> list[str]:
        """The statements that make these names, in the file's order."""
        wanted, kept = set(names), set()
        body = [node for node in self._tree.body if node is not besides]
        while more := [node for node in body if node not in kept and _made(node) & wanted]:
            kept.update(more)
            wanted.update(*map(_used, more))
        return [self._source(node) for node in body if node in kept]

    def _node(self, defined: Any) -> ast.FunctionDef | ast.ClassDef | ast.Lambda | None:
        nodes = list(ast.walk(self._tree))
        name, code = getattr(defined, "__name__", ""), getattr(defined, "__code__", None)
        if code and name == "<lambda>":
            lambdas = [each for each in nodes if isinstance(each, ast.Lambda)]
            on_its_line = (each for each in lambdas if each.lineno == code.co_firstlineno)
            names = code.co_varnames[: code.co_argcount]
            fitting = [e for e in on_its_line if tuple(a.arg for a in e.args.args) == names]
            return fitting[0] if len(fitting) == 1 else None
        named = [each for each in nodes if isinstance(each, _DEFINITIONS) and each.name == name]
        if code:
            named = [each for each in named if _first_line(each) == code.co_firstlineno]
        return named[-1] if named else None

    def _source(self, node: ast.stmt) -> str:
        lines = self._text.split("\n")[_first_line(node) - 1 : node.end_lineno]
        shares_a_line = not isinstance(node, _DEFINITIONS) and any(";" in each for each in lines)
        return ast.unparse(node) if shares_a_line else textwrap.dedent("\n".join(lines))


def _bare(function: Any) -> Any:
    return getattr(function, "__wrapped__", function)


def _first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])


def _used(node: ast.AST) -> set[str]:
    """The outer names that it reads."""
    inner = list(ast.walk(node))
    names = [each for each in inner if isinstance(each, ast.Name)]
    read = {each.id for each in names if isinstance(each.ctx, ast.Load)}
    if not isinstance(node, (*_DEFINITIONS, ast.Lambda)):
        return read
    local = {each.id for each in names if not isinstance(each.ctx, ast.Load)}
    local |= {each.arg for each in inner if isinstance(each, ast.arg)}
    shared = {name for each in inner if isinstance(each, ast.Global) for name in each.names}
    return (read - local) | shared


def _made(node: ast.stmt) -> set[str]:
    """The names that it sets, or whose value it fills."""
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return {(each.asname or each.name).partition(".")[0] for each in node.names}
    if isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        return {
            each.id for part in targets for each in ast.walk(part) if isinstance(each, ast.Name)
        }
    if isinstance(node, (ast.For, ast.While)):
        return set().union(*map(_made, node.body))
    method = getattr(getattr(node, "value", None), "func", None)
    if isinstance(method, ast.Attribute) and method.attr in ("append", "extend", "add", "update"):
        return {getattr(method.value, "id", "")}
    return set()
