"""What to show when no repair is found: suspect lines, and the variables step by step."""

from __future__ import annotations

import re

from pions._judge.repair.evidence import suspicion
from pions._judge.repair.questions import QUESTIONS
from pions._judge.repair.revision import Revision
from pions._judge.repair.search import Search
from pions._judge.repair.workshop import Watched
from pions._judge.result import Pointer, Walk
from pions._runtime.outcome import Outcome
from pions._runtime.watching import Step
from pions._source.edits.blanks import Blank
from pions._source.edits.edit import CERTAIN, Change, Fault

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


def telling_changes(search: Search) -> tuple[Change, ...]:
    """Edits that are no repair, yet surely undo a mistake: other mistakes remain."""
    certain = [
        each.changes[0] for each in search.improved if each.changes[0].edit.rarity == CERTAIN
    ]
    return tuple(certain[:_MOST_SUSPECTS])


def suspects(
    work: Revision, search: Search, changes: tuple[Change, ...], must_return: bool
) -> tuple[Pointer, ...]:
    """Only on good evidence: a wrong guess sends a beginner to rewrite a right line."""
    if changes:
        return tuple(
            Pointer(work.line(piece, edit.line), QUESTIONS[edit.fault]) for piece, edit in changes
        )
    failed = [run for run, has_failed in search.watched if has_failed]
    if not (failed or search.is_case_by_case):
        failed = [run for run, _ in search.watched]
    outcomes = [outcome for run in failed for outcome in run.outcomes.values()]
    error = _common_error(work, outcomes)
    if pointers := (
        *_blanks(work, search.blanks, failed, outcomes, must_return),
        *filter(None, [error]),
    ):
        return pointers
    if must_return and (ending := _open_end(work, outcomes)):
        return (ending,)
    if min(len(failed), len(search.watched) - len(failed)) < _FEWEST_RUNS:
        return ()
    lines = sorted(line for line, score in suspicion(search.watched).items() if score > 0.999)
    if len(lines) > _MOST_SUSPECTS:
        return ()
    return tuple(Pointer(work.line(*line), _ONLY_FAILURES) for line in lines)


def _blanks(
    work: Revision,
    blanks: list[dict[int, Blank]],
    failed: list[Watched],
    failures: list[Outcome],
    must_return: bool,
) -> list[Pointer]:
    """Those on the way of every failure. At either end of a function, they need more evidence."""
    telling = {Blank.GAP}
    if must_return and _give_nothing(failures):
        telling.add(Blank.LAST)
    if all(outcome.lacks_a_name for outcome in failures):
        telling.add(Blank.FIRST)
    places = [
        (piece, line)
        for piece, lines in enumerate(blanks[: len(work.pieces)])
        for line, kind in lines.items()
        if kind in telling and failed and all((piece, line) in run.lines for run in failed)
    ]
    if len(places) > _MOST_SUSPECTS:
        return []
    return [Pointer(work.line(*place), _LEFT_BLANK) for place in places]


def _give_nothing(failures: list[Outcome]) -> bool:
    return bool(failures) and all(each.has_value and each.value is None for each in failures)


def _common_error(work: Revision, failures: list[Outcome]) -> Pointer | None:
    stops = {outcome.line if outcome.error else None for outcome in failures}
    if len(stops) == 1 and (stop := stops.pop()):
        for rank, piece in enumerate(work.pieces):
            if piece.name.rpartition(".")[2] == stop.function:
                # Watched code counts its lines from 2.
                return Pointer(work.line(rank, stop.location.line - 1), _RAISES_HERE)
    return None


def _open_end(work: Revision, failures: list[Outcome]) -> Pointer | None:
    text = work.pieces[0].text
    # A stub needs no line: all of it is missing.
    if not (_give_nothing(failures) and text.count("\n") > 2) or re.search(r"\breturn\b", text):
        return None
    return Pointer(work.line(0, text.count("\n")), QUESTIONS[Fault.NO_RETURN])


def walk(work: Revision, piece: int, steps: list[Step]) -> Walk | None:
    """The steps that change a variable."""
    changes = [
        (step.line, changed)
        for before, step in zip(steps, steps[1:])
        if (changed := {k: v for k, v in step.values.items() if before.values.get(k) != v})
    ]
    names = list(dict.fromkeys(name for _, changed in changes for name in changed))[:_MOST_COLUMNS]
    rows = [
        (
            work.line(piece, line).location.line,
            tuple(changed.get(name, "") for name in names),
        )
        for line, changed in changes
        if changed.keys() & names
    ]
    if len(rows) < 2:
        return None
    name = work.pieces[piece].name
    return Walk(name, tuple(names), tuple(rows[:_MOST_ROWS]), len(rows) > _MOST_ROWS)
