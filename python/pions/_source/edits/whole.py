"""The few edits worth trying on a whole program: each one costs a series of games."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pions._source.edits import expressions, names
from pions._source.edits.crashes import cures
from pions._source.edits.draft import Draft, Facts
from pions._source.edits.edit import CERTAIN, COMMON, Change, Edit, Fault
from pions._source.location import Location
from pions._source.program import Program
from pions._source.source import Source
from pions._source.statements import PARSER_FAILURES

_MOST_LINES = 600
_STRICT_OR_NOT = ({"<", "<="}, {">", ">="})


class Crash(NamedTuple):
    error: str
    """The exception's type."""
    message: str
    place: Location


def program_changes(
    sources: Sequence[Source],
    unknown_at: Collection[Location],
    crash: Crash | None,
    rows: int | None,
) -> list[Change]:
    """Proposes other spellings of the names unknown at these lines, cures for `crash`, and other
    bounds near the number of `rows`. Each cell is one piece."""
    text = "\n".join(cell for source in sources for cell in source.cells)
    if text.count("\n") > _MOST_LINES:
        return []
    defined = {
        name for statement in Program(sources).statements for name in statement.effects.binds
    }
    defined.update(*(source.functions for source in sources))
    facts = Facts({}, dict.fromkeys(sorted(defined - {"*"}), ""))
    cells = [(source, rank) for source in sources for rank in range(len(source.cells))]
    blamed = {
        word
        for source, rank in cells
        for place in unknown_at
        if place == source.location(rank, place.line)
        for word in re.findall(r"\w+", source.line(rank, place.line).text)
    }
    found = []
    for piece, (source, rank) in enumerate(cells):
        with suppress(*PARSER_FAILURES):
            draft = _as_a_function(source.cells[rank])
            edits = [*_misspellings(draft, facts, blamed)]
            if crash and crash.place == source.location(rank, crash.place.line):
                edits += _cures(draft, facts, crash)
            if rows:
                edits += _bounds(draft, facts, _words_for(rows, text))
            found += [
                Change(piece, _in_the_cell(draft, edit, source.cells[rank])) for edit in edits
            ]
    return sorted(found, key=lambda change: change.edit.fault is not Fault.UNKNOWN_NAME)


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


def _misspellings(draft: Draft, facts: Facts, blamed: set[str]) -> Iterator[Edit]:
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


def _in_the_cell(draft: Draft, edit: Edit, cell: str) -> Edit:
    """Turns an edit of the cell as a function into one of the cell itself."""
    text = re.sub("(?m)^ ", "", edit.applied(draft.text).partition("\n")[2])
    function = next((node.name for node in _functions_around(draft, edit.line)), "")
    line = edit.line - 1
    return Edit(0, len(cell) + 1, text, edit.fault, edit.rarity, line, line, function)
