"""What a search tells the student and the teacher, in terms of the student's own files."""

from __future__ import annotations

import re
from dataclasses import replace
from difflib import SequenceMatcher

from pions._judge.repair.evidence import Version, suspicion
from pions._judge.repair.questions import QUESTIONS
from pions._judge.repair.search import Search
from pions._judge.repair.workshop import Line, Watched
from pions._judge.result import Patch, Pointer, Repair, Walk
from pions._runtime.outcome import Outcome
from pions._runtime.repairs import Change, Opened, applied
from pions._runtime.watching import Step
from pions._source.edits.blanks import Blank
from pions._source.edits.edit import CERTAIN, Fault
from pions._source.location import CodeLine, Location
from pions._source.source import Source

_MOST_SUSPECTS = 2
_FEWEST_RUNS = 3
_MOST_ROWS, _MOST_COLUMNS = 12, 4
_RAISES_HERE = (
    "Python s'arrête ici. Que valent les variables de cette ligne à ce moment-là, et d'où leur "
    "viennent ces valeurs ?"
)
_LEFT_BLANK = "Python passe par cette ligne, où pass ne fait rien. Que reste-t-il à écrire ici ?"
_ONLY_FAILURES = (
    "Sur les cas suivis de près, la fonction se trompe chaque fois qu'elle passe par cette ligne, "
    "et seulement alors. Qu'ont ces cas de particulier ?"
)


def listing(opened: Opened) -> tuple[CodeLine, ...]:
    return tuple(
        code_line(opened, (rank, line))
        for rank, piece in enumerate(opened.pieces)
        for line in range(1, piece.text.count("\n") + 1)
    )


def code_line(opened: Opened, place: Line) -> CodeLine:
    piece = opened.pieces[place[0]]
    lines = piece.text.split("\n")
    line = min(max(place[1], 1), len(lines))
    location = Location.compiled_as(piece.filename, piece.first_line + line - 1)
    if piece.filename in opened.cells:
        location = replace(location, file="", cell=opened.cells[piece.filename])
    return CodeLine(location, piece.name, lines[line - 1].rstrip())


def repair_of(opened: Opened, version: Version) -> Repair:
    original = texts = [piece.text for piece in opened.pieces]
    pointers = []
    for change in version.changes:
        line = line_before(original[change.piece], texts[change.piece], change.edit.line)
        pointers.append(
            Pointer(code_line(opened, (change.piece, line)), QUESTIONS[change.edit.fault])
        )
        texts = applied(texts, change)
    before = cells_of(opened.sources)
    after = dict(before)
    # From the last piece up, so that the lines of the others stay where they were.
    for piece, text in sorted(zip(opened.pieces, texts), key=lambda pair: -pair[0].first_line):
        lines = after.get(piece.filename, "").split("\n")
        start = piece.first_line - 1
        lines[start : start + piece.text.count("\n")] = text.split("\n")[:-1]
        after[piece.filename] = "\n".join(lines)
    return repaired(pointers, opened.sources, after)


def cells_of(sources: list[Source]) -> dict[str, str]:
    """Each script or cell, by the name under which it is compiled."""
    return {
        source.location(rank, 1).filename: cell
        for source in sources
        for rank, cell in enumerate(source.cells)
    }


def repaired(edits: list[Pointer], sources: list[Source], after: dict[str, str]) -> Repair:
    before = cells_of(sources)
    patches = [
        Patch(name, text, after[name]) for name, text in before.items() if after[name] != text
    ]
    changed = {patch.filename for patch in patches}
    names = next((names for each in sources if changed & (names := cells_of([each])).keys()), {})
    return Repair(tuple(edits), tuple(patches), "\n\n".join(after[name] for name in names))


def line_before(original: str, edited: str, line: int) -> int:
    """Where a line of the edited text was, whatever its depth, before earlier edits moved it."""
    old, new = ([each.strip() for each in text.split("\n")] for text in (original, edited))
    if 0 < line <= len(new) and old.count(new[line - 1]) == 1:
        return old.index(new[line - 1]) + 1
    for _, start, stop, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if first < line <= last:
            return max(1, min(start + line - first, max(stop, start + 1)))
    return line


def telling_changes(search: Search) -> tuple[Change, ...]:
    """Edits that are no repair, yet surely undo a mistake: other mistakes remain."""
    certain = [
        each.changes[0] for each in search.improved if each.changes[0].edit.rarity == CERTAIN
    ]
    return tuple(certain[:_MOST_SUSPECTS])


def suspects(
    opened: Opened, search: Search, changes: tuple[Change, ...], must_return: bool
) -> tuple[Pointer, ...]:
    """Only on good evidence: a wrong guess sends a beginner to rewrite a right line."""
    if changes:
        return tuple(
            Pointer(code_line(opened, (piece, edit.line)), QUESTIONS[edit.fault])
            for piece, edit in changes
        )
    failed = [run for run, has_failed in search.watched if has_failed]
    if not (failed or search.is_case_by_case):
        failed = [run for run, _ in search.watched]
    outcomes = [outcome for run in failed for outcome in run.outcomes.values()]
    error = _common_error(opened, outcomes)
    if pointers := (*_blanks(opened, failed, outcomes, must_return), *filter(None, [error])):
        return pointers
    if must_return and (ending := _open_end(opened, outcomes)):
        return (ending,)
    if min(len(failed), len(search.watched) - len(failed)) < _FEWEST_RUNS:
        return ()
    lines = sorted(line for line, score in suspicion(search.watched).items() if score > 0.999)
    if len(lines) > _MOST_SUSPECTS:
        return ()
    return tuple(Pointer(code_line(opened, line), _ONLY_FAILURES) for line in lines)


def _blanks(
    opened: Opened, failed: list[Watched], failures: list[Outcome], must_return: bool
) -> list[Pointer]:
    """Those on the way of every failure. At either end of a function, they need more evidence."""
    telling = {Blank.GAP}
    if must_return and _give_nothing(failures):
        telling.add(Blank.LAST)
    if all(outcome.lacks_a_name for outcome in failures):
        telling.add(Blank.FIRST)
    places = [
        (piece, line)
        for piece, blanks in enumerate(opened.blanks[: len(opened.pieces)])
        for line, kind in blanks.items()
        if kind in telling and failed and all((piece, line) in run.lines for run in failed)
    ]
    if len(places) > _MOST_SUSPECTS:
        return []
    return [Pointer(code_line(opened, place), _LEFT_BLANK) for place in places]


def _give_nothing(failures: list[Outcome]) -> bool:
    return bool(failures) and all(each.has_value and each.value is None for each in failures)


def _common_error(opened: Opened, failures: list[Outcome]) -> Pointer | None:
    stops = {outcome.line if outcome.error else None for outcome in failures}
    if len(stops) == 1 and (stop := stops.pop()):
        for rank, piece in enumerate(opened.pieces):
            if piece.name.rpartition(".")[2] == stop.function:
                # Watched code counts its lines from 2.
                return Pointer(code_line(opened, (rank, stop.location.line - 1)), _RAISES_HERE)
    return None


def _open_end(opened: Opened, failures: list[Outcome]) -> Pointer | None:
    text = opened.pieces[0].text
    # A stub needs no line: all of it is missing.
    if not (_give_nothing(failures) and text.count("\n") > 2) or re.search(r"\breturn\b", text):
        return None
    return Pointer(code_line(opened, (0, text.count("\n"))), QUESTIONS[Fault.NO_RETURN])


def walk(opened: Opened, piece: int, steps: list[Step]) -> Walk | None:
    """The steps that change a variable."""
    changes = [
        (step.line, changed)
        for before, step in zip(steps, steps[1:])
        if (changed := {k: v for k, v in step.values.items() if before.values.get(k) != v})
    ]
    names = list(dict.fromkeys(name for _, changed in changes for name in changed))[:_MOST_COLUMNS]
    rows = [
        (
            code_line(opened, (piece, line)).location.line,
            tuple(changed.get(name, "") for name in names),
        )
        for line, changed in changes
        if changed.keys() & names
    ]
    if len(rows) < 2:
        return None
    name = opened.pieces[piece].name
    return Walk(name, tuple(names), tuple(rows[:_MOST_ROWS]), len(rows) > _MOST_ROWS)
