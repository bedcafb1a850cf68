"""The few edits worth trying on a whole program: each one costs a series of games."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pions._source.edits import expressions, names
from pions._source.edits.crashes import cures
from pions._source.edits.draft import Draft, Facts
from pions._source.edits.edit import CERTAIN, COMMON, Edit, Fault
from pions._source.location import Location
from pions._source.source import Source
from pions._source.statements import PARSER_FAILURES

_MOST_LINES = 600
_STRICT_OR_NOT = ({"<", "<="}, {">", ">="})


class Crash(NamedTuple):
    error: str
    """The exception's type."""
    message: str
    place: Location


class Rewrite(NamedTuple):
    """One cell after one edit."""

    file: int
    cell: int
    text: str
    line: int
    function: str
    fault: Fault


def rewrites(
    sources: Sequence[Source], complaint: str, crash: Crash | None, rows: int | None
) -> list[Rewrite]:
    """Misspellings of the names in `complaint`, cures for `crash`, and bounds near `rows`."""
    text = "\n".join(cell for source in sources for cell in source.cells)
    if text.count("\n") > _MOST_LINES:
        return []
    assigned = re.findall(r"(?m)^(\w+) *=[^=]", text)
    for imported in re.findall(r"(?m)^(?:from \S+ )?import (.*)", text):
        assigned += re.findall(r"\w+", imported)
    defined = sorted({*assigned, *(name for each in sources for name in each.functions)})
    facts = Facts({}, dict.fromkeys(defined, ""))
    found = []
    for file, source in enumerate(sources):
        for rank, cell in enumerate(source.cells):
            with suppress(*PARSER_FAILURES):
                draft = _as_a_function(cell)
                edits = [*_misspellings(draft, facts, complaint)]
                if crash and crash.place.filename == source.location(rank, 1).filename:
                    edits += _cures(draft, facts, crash)
                edits += _bounds(draft, facts, _words_for(rows, text)) if rows else ()
                found += [_rewrite(draft, edit, file, rank) for edit in edits]
    return sorted(found, key=lambda each: each.fault is not Fault.UNKNOWN_NAME)


def _as_a_function(cell: str) -> Draft:
    """Its text is one line lower and one column further."""
    return Draft("def _():\n" + re.sub("(?m)^", " ", cell) + "\n")


def _cures(draft: Draft, facts: Facts, crash: Crash) -> list[Edit]:
    """Sought in the function that stops, which has variables of its own."""
    line = crash.place.line + 1
    function = next(_functions_around(draft, line), None)
    if function is None:
        return cures(draft, facts, crash.error, line)
    offset, above = draft.line_start(function), draft.line(function) - 1
    inner = Draft(draft.text[offset : draft.line_end(function)])
    return [
        edit._replace(start=edit.start + offset, end=edit.end + offset, line=line)
        for edit in cures(inner, facts, crash.error, line - above)
    ]


def _functions_around(draft: Draft, line: int) -> Iterator[ast.FunctionDef]:
    for node in draft.nodes:
        if isinstance(node, ast.FunctionDef) and node.lineno <= line + 1 <= (node.end_lineno or 0):
            yield node


def _misspellings(draft: Draft, facts: Facts, complaint: str) -> Iterator[Edit]:
    blamed = set(re.findall(r"\w+", complaint)) if "NameError" in complaint else set()
    uses = names.unknown_names(draft, facts)
    lines = {draft.line(node) for node in uses if node.id in blamed}
    edits = names.corrections(draft, facts)
    return (edit for edit in edits if edit.rarity == CERTAIN and edit.line in lines)


def _words_for(rows: int, text: str) -> set[str]:
    numbers = {str(rows + offset) for offset in (-1, 0, 1)}
    settings = re.findall(r"(?m)^\s*(\w+) *= *(\d+)\b", text)
    return numbers | {name for name, value in settings if value in numbers}


def _bounds(draft: Draft, facts: Facts, limits: set[str]) -> list[Edit]:
    lines = draft.text.split("\n")
    found = []
    for edit in expressions.edits(draft, facts):
        old, line = draft.text[edit.start : edit.end].strip(), lines[edit.line - 1]
        is_toggle = {old, edit.text.strip()} in _STRICT_OR_NOT
        is_shift = old in limits and edit.fault in (Fault.BOUND, Fault.VALUE)
        is_near = limits & set(re.findall(r"\w+", line)) and "print" not in line
        if is_near and edit.rarity <= COMMON and (is_toggle or is_shift):
            found.append(edit._replace(fault=Fault.ROWS))
    return sorted(found, key=lambda edit: edit.text.strip().isdigit())


def _rewrite(draft: Draft, edit: Edit, file: int, cell: int) -> Rewrite:
    text = re.sub("(?m)^ ", "", edit.applied(draft.text).partition("\n")[2])[:-1]
    around = (node.name for node in _functions_around(draft, edit.line))
    return Rewrite(file, cell, text, edit.line - 1, next(around, ""), edit.fault)
