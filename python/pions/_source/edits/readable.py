"""The oracle that repairs syntax: a broken part of a program is right once Python can read it."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pions._core.text import code_only
from pions._source.edits.driver import shortest_repairs
from pions._source.edits.edit import CERTAIN, Edit, Fault, Piece
from pions._source.edits.slips import depth_fixes, line_fixes
from pions._source.newer import parse
from pions._source.program import Program
from pions._source.statements import PARSER_FAILURES, Broken, Span
from pions._source.syntax import explain

_MOST_REPAIRS, _WIDTH = 5, 4
_MOST_PARTS, _MOST_LINES, _LONGEST_LINE = 8, 150, 300


class BrokenPiece(NamedTuple):
    piece: Piece
    repairs: list[tuple[Edit, ...]]
    """Likeliest first. Only running them can tell which depth a line was meant to have."""


class _Refusal(NamedTuple):
    """Where Python stops reading."""

    line: int
    column: int
    suspects: tuple[int, ...]
    """The ranks of the lines that may be the cause."""


class _SyntaxVersion(NamedTuple):
    lines: list[str]
    edits: tuple[Edit, ...]
    refusal: _Refusal | None


def broken_pieces(program: Program) -> list[BrokenPiece]:
    """Gives the parts that Python cannot read, and that a few edits make readable."""
    found: dict[object, BrokenPiece] = {}
    for broken in [part for part in program.broken if not part.needs][:_MOST_PARTS]:
        file, cell, first, last = _with_its_function(program, broken)
        source = program.sources[file]
        lines = source.cells[cell].split("\n")[first - 1 : last]
        if len(lines) > _MOST_LINES or max(map(len, lines)) > _LONGEST_LINE:
            continue
        repairs = shortest_repairs(_Parser(), _SyntaxVersion(lines, (), _refusal(lines)))
        if edits := [version.edits for version in islice(repairs, _MOST_REPAIRS)]:
            filename = source.location(cell, first).filename
            piece = Piece(broken.function or "", filename, first, _text(lines))
            found[file, cell, first] = BrokenPiece(piece, edits)
    return list(found.values())


def _with_its_function(program: Program, broken: Broken) -> Span:
    """Extends a part that has a `return` in the margin up to the `def` above it."""
    span = broken.span
    lines = program.sources[span.file].cells[span.cell].split("\n")
    own = lines[span.first - 1 : span.last]
    if broken.function or not any(line.lstrip().startswith("return") for line in own):
        return span
    above = [rank for rank, line in enumerate(lines[: span.first], 1) if line.startswith("def ")]
    return span._replace(first=above[-1]) if above else span


class _Parser:
    def __init__(self) -> None:
        self._seen: set[str] = set()

    def next_versions(self, versions: list[_SyntaxVersion], edits: int) -> Iterator[_SyntaxVersion]:
        for lines, made, before in versions:
            if before is None:
                continue
            old = _text(lines)
            self._seen.add(old)
            for rank, edited in _edited(lines, before.suspects):
                if (new := _text(edited)) in self._seen:
                    continue
                self._seen.add(new)
                after = _refusal(edited)
                if not after or after[:2] > before[:2] or after.suspects[0] > before.suspects[0]:
                    edit = Edit(0, len(old), new, Fault.SYNTAX, CERTAIN, rank + 1, rank + 1)
                    yield _SyntaxVersion(edited, (*made, edit), after)

    def is_right(self, version: _SyntaxVersion) -> bool:
        return version.refusal is None

    def most_promising(self, versions: list[_SyntaxVersion], edits: int) -> list[_SyntaxVersion]:
        """Those that Python reads furthest."""
        return sorted(versions, key=lambda v: -v.refusal.suspects[0] if v.refusal else 0)[:_WIDTH]


def _edited(lines: list[str], suspects: tuple[int, ...]) -> Iterator[tuple[int, list[str]]]:
    """Yields the rank of a suspect line, and the lines after one edit of it."""
    code = code_only("\n".join(lines)).split("\n")
    for rank in suspects:
        for fixed in line_fixes(lines[rank], code[rank]):
            yield rank, [*lines[:rank], fixed, *lines[rank + 1 :]]
    for rank in suspects:
        yield from ((rank, moved) for moved in depth_fixes(lines, code, rank))


def _text(lines: list[str]) -> str:
    return "\n".join(lines) + "\n"


def _refusal(lines: list[str]) -> _Refusal | None:
    text = "\n".join(lines)
    opening = "if 1:" if text[:1].isspace() else ""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(parse(f"{opening}\n{text}\n"), "", "exec", dont_inherit=True)
    except PARSER_FAILURES as error:
        line = min(max((getattr(error, "lineno", None) or 2) - 1, 1), len(lines))
        code = code_only(text).split("\n")
        told = SyntaxError(str(getattr(error, "msg", "")), ("", line, 1, ""))
        explained, _ = explain(told, lines, 1, len(lines))
        previous = [rank for rank in range(line - 1) if code[rank].strip()][-1:]
        suspects = tuple(dict.fromkeys((explained - 1, line - 1, *previous)))
        return _Refusal(line, getattr(error, "offset", None) or 0, suspects)
    return None
