"""Cuts a definition, with all that it needs, out of the teacher's own file."""

from __future__ import annotations

import ast
import linecache
import sys
import textwrap
from collections.abc import Iterable
from typing import Any

from pions._source.effects import analyse, linked, reached
from pions._source.program import Program, Statement
from pions._source.source import Source
from pions._source.statements import Span

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


class TeacherFile:
    def __init__(self, text: str) -> None:
        self._text = text
        self._program = Program([Source("", (text,), notebook=False)])

    @classmethod
    def of(cls, defined: Any) -> TeacherFile:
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
        statement = ast.Expr(node) if isinstance(node, ast.Lambda) else node
        used = _used(Statement(Span(0, 0, 0, 0), statement, *analyse(statement)))
        return [*self.needed(used - {getattr(node, "name", "")}, node), *self._own(node, name)]

    def own_definition(self, defined: Any, name: str) -> str:
        """The same, without the statements that it needs."""
        node = self._node(_bare(defined))
        return "\n".join(self._own(node, name)) if node else ""

    def _own(self, node: ast.FunctionDef | ast.ClassDef | ast.Lambda, name: str) -> list[str]:
        if isinstance(node, ast.Lambda):
            return [f"def {name}({ast.unparse(node.args)}):\n    return {ast.unparse(node.body)}"]
        alias = [] if node.name == name else [f"{name} = {node.name}"]
        return [self._source(node), *alias]

    def is_among(self, defined: Any, statements: list[str]) -> bool:
        """Whether these statements would give it away."""
        node = self._node(_bare(defined))
        text = node and ast.get_source_segment(self._text, node)
        return bool(text) and any(str(text) in each for each in statements)

    def needed(self, names: Iterable[str], besides: ast.AST | None = None) -> list[str]:
        """The statements that make these names, in the file's order."""
        statements = [
            statement
            for statement in self._program.statements
            if statement.node is not besides and _is_set_up(statement, self._text)
        ]
        makers = [(name, each) for each in statements for name in _made(each)]
        links = linked((name, used) for name, maker in makers for used in _used(maker))
        wanted = reached(names, links)
        sources = (self._source(each.node) for each in statements if _made(each) & wanted)
        return list(dict.fromkeys(sources))

    def _node(self, defined: Any) -> ast.FunctionDef | ast.ClassDef | ast.Lambda | None:
        nodes = [placed.node for placed in self._program.nodes]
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


def _is_set_up(statement: Statement, text: str) -> bool:
    """Leaves out what stands under `if __name__ == "__main__":`, which only tries things."""
    return not text.split("\n")[statement.span.first - 1][:1].isspace()


def _used(statement: Statement) -> set[str]:
    """The outer names that it reads, or that its functions declare global."""
    return statement.effects.reads.union(*(body.outside.binds for body in statement.bodies))


def _made(statement: Statement) -> set[str]:
    """The names that it sets, or whose value it fills."""
    return statement.effects.binds | statement.effects.builds
