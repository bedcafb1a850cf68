"""The fewest edits that let Python read a broken part of a program."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pions._core.text import code_only
from pions._source.edits.slips import depth_fixes, line_fixes
from pions._source.newer import parse
from pions._source.program import Program
from pions._source.statements import PARSER_FAILURES, Broken, Span
from pions._source.syntax import explain

MOST_WAYS = 5
_MOST_EDITS, _WIDTH = 3, 4
_MOST_PARTS, _MOST_LINES, _LONGEST_LINE = 8, 150, 300


class Way(NamedTuple):
    lines: list[str]
    edited: tuple[int, ...]
    """For each edit, the rank of its line among these."""


@dataclass(frozen=True)
class Mend:
    span: Span
    function: str
    ways: list[Way]
    """Likeliest first. Only running them can tell which depth a line was meant to have."""


class _Error(NamedTuple):
    line: int
    column: int
    suspects: tuple[int, ...]


def mends(program: Program) -> list[Mend]:
    found: list[Mend] = []
    for broken in [each for each in program.broken if not each.needs][:_MOST_PARTS]:
        span = _with_its_function(program, broken)
        lines = program.sources[span.file].cells[span.cell].split("\n")[span.first - 1 : span.last]
        is_small = len(lines) <= _MOST_LINES and max(map(len, lines)) <= _LONGEST_LINE
        if is_small and (ways := _ways(lines)):
            found = [each for each in found if each.span[:3] != span[:3]]
            found.append(Mend(span, broken.function or "", ways))
    return found


def _with_its_function(program: Program, broken: Broken) -> Span:
    """A `return` in the margin belongs to the `def` above, with all that lies between."""
    span = broken.span
    lines = program.sources[span.file].cells[span.cell].split("\n")
    own = lines[span.first - 1 : span.last]
    if broken.function or not any(line.lstrip().startswith("return") for line in own):
        return span
    above = [rank for rank, line in enumerate(lines[: span.first], 1) if line.startswith("def ")]
    return span._replace(first=above[-1]) if above else span


def _ways(lines: list[str]) -> list[Way]:
    waiting = [(Way(lines, ()), error)] if (error := _error(lines)) else []
    seen = {tuple(lines)}
    for _ in range(_MOST_EDITS):
        readable, further = [], []
        for way, before in waiting:
            for edited in _edited(way, before):
                if tuple(edited.lines) not in seen:
                    seen.add(tuple(edited.lines))
                    if (after := _error(edited.lines)) is None:
                        readable.append(edited)
                    elif after[:2] > before[:2] or after.suspects[0] > before.suspects[0]:
                        further.append((edited, after))
        if readable:
            return readable[:MOST_WAYS]
        waiting = sorted(further, key=lambda pair: -pair[1].suspects[0])[:_WIDTH]
    return []


def _edited(way: Way, error: _Error) -> Iterator[Way]:
    lines, code = way.lines, code_only("\n".join(way.lines)).split("\n")
    for rank in error.suspects:
        for fixed in line_fixes(lines[rank], code[rank]):
            yield Way([*lines[:rank], fixed, *lines[rank + 1 :]], (*way.edited, rank))
    for rank in error.suspects:
        yield from (Way(moved, (*way.edited, rank)) for moved in depth_fixes(lines, code, rank))


def _error(lines: list[str]) -> _Error | None:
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
        return _Error(line, getattr(error, "offset", None) or 0, suspects)
    return None
