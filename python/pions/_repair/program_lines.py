"""The lines of a main program to show, beside a repair or for want of one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from pions._model.result import Pointer, Result
from pions._repair.edits.edit import EditKind
from pions._repair.questions import QUESTIONS
from pions._repair.revision import cells_of
from pions._source.source import CodeLine, Location, Source

OF_BAD_ENTRIES = {"saisie_invalide", "saisie_redemandee"}
_CONTEXT, _MOST_OTHERS = 3, 2
# Such a fault can be mended as well where the variables get their values.
_OF_VARIABLES = (EditKind.SWAP, EditKind.ROWS, EditKind.STUCK_LOOP, EditKind.COMPARISON)
_OF_THE_POINTS = "Cette ligne annonce les points. Que donne-t-elle si l'on gagne, et si l'on perd ?"


def stopping_line(result: Result, sources: list[Source]) -> tuple[Pointer, ...]:
    """Finds the loop that never ends, the line that fails, or the one that gives wrong points."""
    failed = [each for each in result.checks if not (each.holds or each.is_excused)]
    stops = (e.failure for e in failed if e.failure and e.name not in OF_BAD_ENTRIES)
    for stop in (each for each in stops if not each.is_ours):
        loops = (_loop_around(line, sources) for line in (stop.line, *stop.callers[::-1]) if line)
        if stop.is_too_long and (loop := next(filter(None, loops), None)):
            return (Pointer(loop, QUESTIONS[EditKind.STUCK_LOOP]),)
        if stop.line:
            return (Pointer(stop.line, stop.incident),)
    if [each.name for each in failed] == ["points"]:
        lines = (line for name in cells_of(sources) for line in _lines(name, "", sources))
        told = [line for line in lines if re.search(r"print.*\bpoint", line.text, re.IGNORECASE)]
        return tuple(Pointer(line, _OF_THE_POINTS) for line in told[-_MOST_OTHERS:])
    return ()


def with_its_variables(pointer: Pointer, sources: list[Source]) -> Pointer:
    """Adds the nearest lines of the same block that set what this one reads."""
    if pointer.question not in map(QUESTIONS.get, _OF_VARIABLES):
        return pointer
    line = pointer.line
    names = re.findall(r"[^\W\d]\w*", re.sub(r"\"[^\"]*\"|'[^']*'", "", line.text))
    block = sorted(
        _block_of(line, sources), key=lambda e: abs(e.location.line - line.location.line)
    )
    setting = (each for name in names for each in block if each != line and name in _set_by(each))
    return replace(pointer, others=tuple(dict.fromkeys(setting))[:_MOST_OTHERS])


def near(pointers: tuple[Pointer, ...], sources: list[Source]) -> tuple[CodeLine, ...]:
    return tuple(
        each
        for line in (line for pointer in pointers for line in pointer.lines)
        for each in _lines(line.location.filename, line.function, sources)
        if abs(each.location.line - line.location.line) <= _CONTEXT
    )


def _lines(filename: str, function: str, sources: list[Source]) -> Iterator[CodeLine]:
    for number, text in enumerate(cells_of(sources).get(filename, "").rstrip().split("\n"), 1):
        yield CodeLine(Location.compiled_as(filename, number), function, text.rstrip())


def _set_by(line: CodeLine) -> list[str]:
    targets = re.match(r"\s*([\w, ]+?)\s*[-+]?=(?!=)", line.text)
    return re.findall(r"\w+", targets[1]) if targets else []


def _block_of(line: CodeLine, sources: list[Source]) -> list[CodeLine]:
    """Gives the lines between the `def` above and the `def` below."""
    lines, at = list(_lines(line.location.filename, line.function, sources)), line.location.line
    bounds = [e.location.line for e in lines if re.match(r"\s*(def|class|return) ", e.text)]
    first = max((each for each in bounds if each < at), default=0)
    return lines[first : min((each for each in bounds if each > at), default=len(lines))]


def _loop_around(line: CodeLine, sources: list[Source]) -> CodeLine | None:
    """Finds the `while` that this line is, or is in."""
    lines, depth = list(_lines(line.location.filename, line.function, sources)), float("inf")
    for each in reversed(lines[: line.location.line]):
        if each.text and (margin := len(each.text) - len(each.text.lstrip())) < depth:
            if each.text.lstrip().startswith("while"):
                return each
            depth = margin
    return None
