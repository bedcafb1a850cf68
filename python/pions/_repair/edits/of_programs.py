"""The few edits worth trying on a whole program: each one costs a series of games."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pions._core.text import defined_functions
from pions._repair.edits import of_expressions, of_names
from pions._repair.edits.draft import Draft, Observations
from pions._repair.edits.edit import CERTAIN, COMMON, Change, Edit, EditKind
from pions._repair.edits.proposals import proposals
from pions._source.program import Program
from pions._source.source import Location, Source
from pions._source.statements import PARSER_FAILURES

# Almost any edit makes an error go away, so only those that answer its cause are tried.
_KINDS_BY_ERROR = {
    "TypeError": (EditKind.TYPE, EditKind.INDEX_OR_ITEM),
    "UnboundLocalError": (EditKind.NO_START,),
    "NameError": (EditKind.NO_START,),
    "AttributeError": (EditKind.UNKNOWN_NAME,),
    "IndexError": (EditKind.BOUND,),
}


def _edits_for_error(draft: Draft, facts: Observations, error: str, line: int) -> list[Edit]:
    """Lists the edits of this line that may undo this error, likeliest first."""
    edits = [*_numbers_in_a_text(draft), *proposals(draft, facts)]
    return [
        edit for edit in edits if edit.line == line and edit.kind in _KINDS_BY_ERROR.get(error, ())
    ]


def _numbers_in_a_text(draft: Draft) -> Iterator[Edit]:
    """Adds `str` where it lacks in `"Coup " + coup + " sur " + COUPS`, which is one slip."""
    for node in draft.nodes:
        terms = _terms(node)
        is_whole_sum = len(terms) > 1 and len(_terms(draft.parent[node])) == 1
        if is_whole_sum and any(map(_is_text, terms)):
            texts = (
                draft.of(each) if _is_text(each) else f"str({draft.of(each)})" for each in terms
            )
            yield draft.replace(node, " + ".join(texts), EditKind.TYPE, CERTAIN)


def _terms(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return [*_terms(node.left), node.right]
    return [node]


def _is_text(node: ast.AST) -> bool:
    is_converted = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "str"
    is_written = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return is_converted or is_written or isinstance(node, ast.JoinedStr)


_MOST_LINES, _MOST_SCRIPT_EDITS = 600, 150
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
    """Proposes other spellings of the names unknown at these lines, edits for `crash`, and other
    bounds near the number of `rows`. Each cell is one piece."""
    text = "\n".join(cell for source in sources for cell in source.cells)
    if not is_short(sources):
        return []
    defined = {
        name for statement in Program(sources).statements for name in statement.effects.binds
    }
    defined.update(*(source.functions for source in sources))
    facts = Observations({}, dict.fromkeys(sorted(defined - {"*"}), ""))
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
            draft = as_a_function(source.cells[rank])
            edits = [*_misspellings(draft, facts, blamed)]
            if crash and crash.place == source.location(rank, crash.place.line):
                edits += _crash_edits(draft, facts, crash)
            if rows:
                edits += _bounds(draft, facts, rows, _words_for(rows, text))
            found += [Change(piece, in_the_cell(draft, edit, source.cells[rank])) for edit in edits]
    return sorted(found, key=lambda change: change.edit.kind is not EditKind.UNKNOWN_NAME)


def is_short(sources: Sequence[Source]) -> bool:
    return sum(cell.count("\n") for source in sources for cell in source.cells) <= _MOST_LINES


def script_changes(script: str) -> list[Edit]:
    """Lists the usual small edits of a short console program, likeliest first."""
    if script.count("\n") > _MOST_LINES:
        return []
    with suppress(*PARSER_FAILURES):
        draft = as_a_function(script)
        facts = Observations({}, dict.fromkeys(sorted(defined_functions([script])), "function"))
        edits = [*_numbers_in_a_text(draft), *proposals(draft, facts)]
        usual = [each for each in edits if each.rarity <= COMMON and each.line > 1]
        return [in_the_cell(draft, edit, script) for edit in usual[:_MOST_SCRIPT_EDITS]]
    return []


def as_a_function(cell: str) -> Draft:
    """Wraps a cell in a function. Its text is one line lower and one column further."""
    return Draft("def _():\n" + re.sub("(?m)^", " ", cell) + "\n")


def _crash_edits(draft: Draft, facts: Observations, crash: Crash) -> list[Edit]:
    """Lists the edits that may undo a crash, in the function that stops."""
    line = crash.place.line + 1
    function = next(_functions_around(draft, line), None)
    if function is None:
        return _edits_for_error(draft, facts, crash.error, line)
    offset, above = draft.line_start(function), draft.line(function) - 1
    inner = Draft(draft.text[offset : draft.line_end(function)])
    return [
        edit._replace(start=edit.start + offset, end=edit.end + offset, line=line)
        for edit in _edits_for_error(inner, facts, crash.error, line - above)
    ]


def _functions_around(draft: Draft, line: int) -> Iterator[ast.FunctionDef]:
    for node in draft.nodes:
        if isinstance(node, ast.FunctionDef) and node.lineno <= line + 1 <= (node.end_lineno or 0):
            yield node


def _misspellings(draft: Draft, facts: Observations, blamed: set[str]) -> Iterator[Edit]:
    uses = of_names.unknown_names(draft, facts)
    lines = {draft.line(node) for node in uses if node.id in blamed}
    edits = of_names.corrections(draft, facts)
    return (edit for edit in edits if edit.rarity == CERTAIN and edit.line in lines)


def _words_for(rows: int, text: str) -> set[str]:
    numbers = {str(rows + offset) for offset in (-1, 0, 1)}
    settings = re.findall(r"(?m)^\s*(\w+) *= *(\d+)\b", text)
    return numbers | {name for name, value in settings if value in numbers}


def _bounds(draft: Draft, facts: Observations, rows: int, limits: set[str]) -> list[Edit]:
    lines = draft.text.split("\n")
    found = []
    for edit in of_expressions.edits(draft, facts):
        old, line = draft.text[edit.start : edit.end].strip(), lines[edit.line - 1]
        is_toggle = {old, edit.text.strip()} in _STRICT_OR_NOT
        is_shift = bool(limits & {old, edit.text}) and edit.kind in (EditKind.BOUND, EditKind.VALUE)
        if re.fullmatch(rf"\s*[A-Z_]+ *= *{rows}\s*(#.*)?", line):
            # The constant is right, and its use is at fault.
            continue
        is_near = limits & set(re.findall(r"\w+", line)) and "print" not in line
        if is_near and edit.rarity <= COMMON and (is_toggle or is_shift):
            found.append(edit._replace(kind=EditKind.ROWS))
    return sorted(found, key=lambda edit: edit.text.strip().isdigit())


def in_the_cell(draft: Draft, edit: Edit, cell: str) -> Edit:
    """Turns an edit of the cell as a function into one of the cell itself."""
    text = re.sub("(?m)^ ", "", edit.applied(draft.text).partition("\n")[2])
    function = next((node.name for node in _functions_around(draft, edit.line)), "")
    line = edit.line - 1
    whole = Edit(0, len(cell) + 1, text, edit.kind, edit.rarity, line, line, function)
    return whole._replace(summary=edit.summarised(draft.text))
