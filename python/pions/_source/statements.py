"""Cuts a file into top-level statements, so that a syntax error spoils only its own."""

from __future__ import annotations

import ast
import copy
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Union

from pions._core.text import code_only, logical_lines
from pions._source.effects import DEFINITIONS
from pions._source.newer_python import OlderText, too_old, version_needed
from pions._source.syntax_errors import explain

PARSER_FAILURES = (SyntaxError, ValueError, RecursionError, MemoryError)

_CLAUSE = re.compile(r"\s*(?:else|elif|except|finally)\b")
_BLOCK = re.compile(r"\s*(?:def|class|async|if|for|while|try|with|match)\b|\s*@")
_DECORATOR = re.compile(r"\s*@[\w.]+\s*(?:\(|$)")
_MAIN_GUARD = re.compile(r"\s*if\b.*_name_")
_RETURN = re.compile(r"\s*return\b")
_DEFINED_NAME = re.compile(
    r"\s*(?:async\s+)?(?:def|class|fonction|function)\s+(\w+)|\s*(\w+)\s*\(.*\)\s*:\s*$", re.I
)
_MAX_SALVAGE_DEPTH = 3


class Span(NamedTuple):
    """Files and cells count from 0, lines from 1."""

    file: int
    cell: int
    first: int
    last: int


@dataclass(frozen=True)
class Parsed:
    span: Span
    node: ast.stmt


@dataclass(frozen=True)
class Broken:
    """Lines that are not Python."""

    span: Span
    line: int
    explanation: str
    function: str | None
    """The name that they were meant to define."""
    needs: str | None = None
    """The version of Python, such as "3.10", that would read them. The fault is then ours."""


Piece = Union[Parsed, Broken]


def split(text: str, file: int, cell: int) -> list[Piece]:
    """The body of `if __name__ == "__main__":` counts as top level, in file 0 only."""
    try:
        nodes = _top_level(ast.parse(text))
    except PARSER_FAILURES:
        return list(_Salvage(text, file, cell).pieces())
    return list(_placed(nodes, file, cell))


def _top_level(module: ast.Module) -> list[ast.stmt]:
    nodes = module.body
    for node in nodes:
        if isinstance(node, ast.Return):
            raise SyntaxError("'return' outside function", ("", node.lineno, 1, ""))
    return nodes


def _placed(nodes: list[ast.stmt], file: int, cell: int) -> Iterator[Parsed]:
    for node in nodes:
        if isinstance(node, ast.If) and _tests_main(node.test):
            yield from _placed(node.body if file == 0 else node.orelse, file, cell)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            # One statement for each name, so that a missing one takes no other with it.
            for alias in node.names:
                single = copy.copy(node)
                single.names = [alias]
                yield Parsed(span_of(node, file, cell), single)
        else:
            yield Parsed(span_of(node, file, cell), node)


def span_of(node: ast.stmt, file: int, cell: int) -> Span:
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return Span(file, cell, first, node.end_lineno or first)


def inner_statements(node: ast.AST) -> Iterator[ast.stmt]:
    """Yields the statements of a block, at any depth, but not those of the functions in it."""
    if not isinstance(node, (*DEFINITIONS, ast.expr)):
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.stmt):
                yield child
            yield from inner_statements(child)


def _tests_main(test: ast.expr) -> bool:
    if not (isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq)):
        return False
    sides = (test.left, *test.comparators)
    return any(isinstance(side, ast.Name) and side.id == "__name__" for side in sides)


class _Salvage:
    """Works on blocks: lists of the indices of the lines that start a logical line."""

    def __init__(self, text: str, file: int, cell: int) -> None:
        self._file, self._cell = file, cell
        self._older = OlderText(text)
        self._lines = self._older.text.split("\n")
        self._code = code_only(self._older.text).split("\n")
        self._ends = dict(logical_lines(self._older.text))

    def pieces(self) -> Iterator[Piece]:
        return self._pieces(list(self._ends), 0)

    def _pieces(self, starts: list[int], depth: int) -> Iterator[Piece]:
        for block in self._rejoined(self._blocks(starts)):
            try:
                nodes = self._nodes(block)
            except PARSER_FAILURES as error:
                yield from self._rescued(block, error, depth)
            else:
                yield from _placed(nodes, self._file, self._cell)

    def _blocks(self, starts: list[int]) -> list[list[int]]:
        blocks: list[list[int]] = []
        for start in starts:
            if blocks and self._continues(blocks[-1], start):
                blocks[-1].append(start)
            else:
                blocks.append([start])
        return blocks

    def _continues(self, block: list[int], start: int) -> bool:
        if self._indent(start) > self._indent(block[0]):
            return True
        if _CLAUSE.match(self._code[start]):
            return self._function_name(block) is None
        return bool(_DECORATOR.match(self._code[block[-1]]))

    def _rejoined(self, blocks: list[list[int]]) -> list[list[int]]:
        """Gives a function back the end that a line in the margin has cut off.

        Its first half would otherwise be graded as if it were the whole.
        """
        joined: list[list[int]] = []
        for block in blocks:
            if joined and self._is_stray_ending(block) and self._lacks_ending(joined[-1]):
                joined[-1] += block
            else:
                joined.append(block)
        return joined

    def _is_stray_ending(self, block: list[int]) -> bool:
        lines = [self._code[start] for start in block]
        defines = any(_DEFINED_NAME.match(line) for line in lines)
        opens = lines[0].rstrip().endswith(":") or _BLOCK.match(lines[0])
        return not defines and not opens and any(map(_RETURN.match, lines))

    def _lacks_ending(self, block: list[int]) -> bool:
        if len(block) < 2 or not self._code[block[0]].lstrip().startswith("def "):
            return False
        in_body = self._indent(block[-1]) == self._indent(block[1])
        return not (in_body and _RETURN.match(self._code[block[-1]]))

    def _nodes(self, block: list[int]) -> list[ast.stmt]:
        text = "\n".join(self._lines[block[0] : self._ends[block[-1]] + 1]) + "\n"
        # An indented block is parsed under an `if`, which leaves its columns and strings alone.
        indented = text[0] in " \t"
        offset = block[0] - indented
        try:
            nodes = _top_level(self._older.parse("if 1:\n" + text if indented else text))
        except SyntaxError as error:
            error.lineno = (error.lineno or 1) + offset
            raise
        nodes = nodes[0].body + nodes[1:] if indented and isinstance(nodes[0], ast.If) else nodes
        return [ast.increment_lineno(node, offset) for node in nodes]

    def _rescued(self, block: list[int], error: Exception, depth: int) -> Iterator[Piece]:
        """The sound parts of a block that does not parse."""
        cut = self._cut(block) if depth < _MAX_SALVAGE_DEPTH else None
        if cut is None:
            yield self._broken(block, error)
            return
        head, tail = block[:cut], block[cut:]
        if not _MAIN_GUARD.match(self._code[block[0]]):
            yield from self._pieces(head, depth + 1)
        elif self._file != 0:
            return
        yield from self._pieces(tail, depth + 1)

    def _cut(self, block: list[int]) -> int | None:
        """Finds where the block's own text stops and lines that merely follow it start."""
        head = self._code[block[0]]
        if len(block) < 2:
            return None
        if self._function_name(block) is None:
            return 1 if _MAIN_GUARD.match(head) or not _BLOCK.match(head) else None
        body = self._indent(block[1])
        for cut in range(2, len(block)):
            if self._indent(block[cut]) < body:
                last = block[cut - 1]
                return (
                    cut if self._indent(last) == body and _RETURN.match(self._code[last]) else None
                )
        return None

    def _broken(self, block: list[int], error: Exception) -> Broken:
        first, last = block[0] + 1, self._ends[block[-1]] + 1
        line, explanation = explain(error, self._lines, first, last)
        span = Span(self._file, self._cell, first, last)
        if needs := version_needed(self._code, line):
            explanation = too_old(needs)
        return Broken(span, line, explanation, self._function_name(block), needs)

    def _function_name(self, block: list[int]) -> str | None:
        lines = (self._code[start] for start in block)
        header = next((line for line in lines if not line.lstrip().startswith("@")), "")
        found = _DEFINED_NAME.match(header)
        if not found or (found[2] and _BLOCK.match(header)):
            return None
        return unicodedata.normalize("NFKC", found[1] or found[2])

    def _indent(self, start: int) -> int:
        line = self._code[start].expandtabs()
        return len(line) - len(line.lstrip())
