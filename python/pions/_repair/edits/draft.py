"""The text of one function, parsed, and the ways of writing an edit to it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping, Sequence, Set
from enum import Enum
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from pions._repair.edits.edit import Edit, EditKind
from pions._source.newer_python import parse

LOOPS = (ast.For, ast.While)
_SCOPES = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Lambda)
_ATOMS = (ast.Name, ast.Constant, ast.Call, ast.Subscript, ast.Attribute, ast.List)


class Observations(NamedTuple):
    """What was seen when the function ran."""

    types: Mapping[str, Set[str]]
    """Of the values that each variable held."""
    outside: Mapping[str, str]
    """The names that exist around the function, each with its value's type."""
    attributes: Sequence[str] = ()
    """Those that this function and the others of its program use."""
    values: Mapping[str, Set[tuple[int, str]]] = {}
    """For each variable, and each item such as `tab[i]`: the rank of a run, and a value in it."""

    def types_of(self, name: str) -> set[str]:
        """Those seen in the function, or else that of the name around it."""
        return {*self.types.get(name, ())} or {self.outside.get(name, "")} - {""}


def parse_block(text: str) -> ast.stmt:
    """Parses a statement, indented or not. Its first line is numbered 2."""
    if text[:1] in (" ", "\t"):
        block: Any = parse(f"if 1:\n{text}").body[0]
        statement: ast.stmt = block.body[0]
        return statement
    return parse(f"\n{text}").body[0]


class Draft:
    def __init__(self, text: str) -> None:
        """Parses a function. `text` is whole lines: a `def`, or a statement that holds a lambda."""
        self.text = text
        self._lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self.function: Any = next(
            node
            for node in ast.walk(parse_block(text))
            if isinstance(node, (ast.FunctionDef, ast.Lambda))
        )
        self.parent: dict[ast.AST, Any] = {}
        self.nodes: list[Any] = []
        """Of the body, in the order of the text."""
        body = self.function.body
        for node in body if isinstance(body, list) else [body]:
            self._add(node, self.function)

    def _add(self, node: ast.AST, parent: ast.AST) -> None:
        if isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str):
            self.parent[node] = parent
        elif not isinstance(node, (ast.expr_context, ast.operator, ast.cmpop, ast.boolop)):
            self.parent[node] = parent
            self.nodes.append(node)
            for child in ast.iter_child_nodes(node):
                self._add(child, node)

    def above(self, node: ast.AST) -> Iterator[Any]:
        while node in self.parent:
            node = self.parent[node]
            yield node

    def loop_around(self, node: ast.AST) -> Any:
        return next((each for each in self.above(node) if isinstance(each, LOOPS)), None)

    @cached_property
    def blocks(self) -> list[tuple[Any, list[ast.stmt]]]:
        """Each list of statements, after the node that it belongs to."""
        return [
            (owner, block)
            for owner in (self.function, *self.nodes)
            for block in (getattr(owner, "body", None), getattr(owner, "orelse", None))
            if block and isinstance(block, list)
        ]

    @cached_property
    def parameters(self) -> list[str]:
        return [each.arg for each in ast.walk(self.function.args) if isinstance(each, ast.arg)]

    @cached_property
    def variables(self) -> dict[str, ast.AST]:
        """The parameters and what `=` or `for` sets, each with the node that first does."""
        found: dict[str, ast.AST] = dict.fromkeys(self.parameters, self.function)
        for node in self.nodes:
            parent = self.parent[node]
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                is_inner = any(isinstance(each, ast.comprehension) for each in self.above(node))
                if not (is_inner or isinstance(parent, ast.AugAssign)):
                    found.setdefault(node.id, node)
        return found

    def is_kept(self, name: str) -> bool:
        """Whether it is set by `=`, and so is no loop's own variable."""
        first = self.variables.get(name, self.function)
        return isinstance(self.parent.get(first), (ast.Assign, ast.Tuple))

    def visible(self, node: Any) -> list[str]:
        """The variables that may have a value when `node` is reached."""
        loops = [each for each in self.above(node) if isinstance(each, LOOPS)]
        last = (loops[-1].end_lineno or 0) if loops else node.lineno
        names = [
            name for name, first in self.variables.items() if getattr(first, "lineno", 0) <= last
        ]
        for scope in self.above(node):
            if isinstance(scope, (*_SCOPES, ast.FunctionDef)) and scope is not self.function:
                names += _bound_in(scope)
        return list(dict.fromkeys(names))

    def line(self, node: Any) -> int:
        return int(node.lineno) - 1

    def statement_line(self, node: ast.AST) -> int:
        owners = (each for each in (node, *self.above(node)) if isinstance(each, ast.stmt))
        return self.line(next(owners, self.function))

    def start(self, node: Any) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Any) -> int:
        return self._offset(node.end_lineno, node.end_col_offset)

    def _offset(self, lineno: int, column: int) -> int:
        """Turns a line and a column into an offset. Python counts columns in bytes."""
        line = self._lines[lineno - 2]
        before = column if line.isascii() else len(line.encode()[:column].decode(errors="ignore"))
        return self._starts[lineno - 2] + before

    def of(self, node: ast.AST) -> str:
        return self.text[self.start(node) : self.end(node)]

    def operand(self, node: ast.AST) -> str:
        return self.of(node) if isinstance(node, _ATOMS) else f"({self.of(node)})"

    def indent(self, node: Any) -> str:
        line = self._lines[self.line(node) - 1]
        return line[: len(line) - len(line.lstrip())]

    def starts_its_line(self, node: Any) -> bool:
        return self.start(node) == self.line_start(node) + len(self.indent(node))

    def line_start(self, node: Any) -> int:
        return self._starts[int(node.lineno) - 2]

    def line_end(self, node: Any) -> int:
        """Gives the offset just after the node's last line."""
        return self._starts[int(node.end_lineno) - 1]

    def lines_at(self, node: ast.AST, indent: str) -> str:
        """The statement's lines, moved to another depth."""
        lines = self.text[self.line_start(node) : self.line_end(node)]
        return re.sub(f"(?m)^{self.indent(node)}(?=.)", indent, lines)

    def edit(
        self, at: ast.AST, span: tuple[int, int], text: str, kind: EditKind, rarity: int
    ) -> Edit:
        return Edit(*span, text, kind, rarity, self.line(at), self.statement_line(at))

    def replace(self, node: ast.AST, text: str, kind: EditKind, rarity: int) -> Edit:
        return self.edit(node, (self.start(node), self.end(node)), text, kind, rarity)

    def replace_sign(
        self, left: ast.AST, right: ast.AST, sign: str, kind: EditKind, rarity: int
    ) -> Edit:
        """Replaces what stands between two operands, and keeps their brackets."""
        span = self.end(left), self.start(right)
        gap = re.sub(r"[^\s()\\]+( +(in|not)\b)?", sign, self.text[slice(*span)], count=1)
        spaced = re.sub(rf" *{sign} *", f" {sign} ", gap) if sign[0].isalpha() else gap
        return self.edit(right, span, spaced, kind, rarity)

    def swap(self, first: ast.AST, second: ast.AST, kind: EditKind, rarity: int) -> Edit:
        text = self.of(second) + self.text[self.end(first) : self.start(second)] + self.of(first)
        return self.edit(first, (self.start(first), self.end(second)), text, kind, rarity)

    def insert_before(self, node: ast.stmt, code: str, kind: EditKind, rarity: int) -> Edit:
        return self._insert(node, self.line_start(node), code, kind, rarity)

    def insert_after(self, node: ast.stmt, code: str, kind: EditKind, rarity: int) -> Edit:
        return self._insert(node, self.line_end(node), code, kind, rarity)

    def _insert(self, node: ast.stmt, offset: int, code: str, kind: EditKind, rarity: int) -> Edit:
        text = "".join(f"{self.indent(node)}{line}\n" for line in code.split("\n"))
        return self.edit(node, (offset, offset), text, kind, rarity)


def _bound_in(scope: Any) -> list[str]:
    heads = [each.target for each in getattr(scope, "generators", ())] or [scope]
    return [
        node.arg if isinstance(node, ast.arg) else node.id
        for head in heads
        for node in ast.walk(head)
        if isinstance(node, ast.arg)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    ]


class Blank(Enum):
    # A starter's `pass` is often left above or below the student's own lines.
    FIRST = "first"
    LAST = "last"
    GAP = "gap"
    """Among other statements, or alone in a block that then serves no purpose."""


def blanks(draft: Draft) -> dict[int, Blank]:
    """Finds each `pass`, by line. One that only says "in that case, do nothing" is left out."""
    found = {}
    for owner, block in draft.blocks:
        statements = [node for node in block if node in draft.nodes]
        for node in statements:
            if isinstance(node, ast.Pass) and (kind := _kind(draft, owner, statements, node)):
                found[draft.line(node)] = kind
    return found


def _kind(draft: Draft, owner: ast.AST, block: list[ast.stmt], node: ast.stmt) -> Blank | None:
    if owner is draft.function and node in (block[0], block[-1]):
        return Blank.LAST if node is block[-1] else Blank.FIRST
    if isinstance(owner, ast.If):
        is_idle = not owner.orelse and not draft.of(owner).startswith("elif")
    else:
        is_idle = isinstance(owner, (*LOOPS, ast.Try)) and node is owner.body[0]
    return Blank.GAP if is_idle or len(block) > 1 else None
