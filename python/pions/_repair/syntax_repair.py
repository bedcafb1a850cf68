"""Repairs the syntax of work that Python cannot read, grades it, and counts the edits."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from pions._core import mistakes
from pions._core.grading import MOST_EDITS
from pions._model.result import Result, Verdict
from pions._repair.edits.edit import Change, Edit
from pions._repair.edits.of_syntax import BrokenPiece
from pions._repair.revision import Revision, repair_of
from pions._repair.worker.repair_requests import ProposeSyntaxRepairs
from pions._sandbox.host import ProcessLost
from pions._sandbox.sandbox import Sandbox
from pions._source.source import Source
from pions._student.session import Request

_UNJUDGED = (Verdict.NOT_FOUND, Verdict.UNREADABLE, Verdict.TO_CHECK)
_Item = TypeVar("_Item")

Grade = Callable[[list[Source]], Result]


def with_syntax_repaired(
    result: Result, sandbox: Sandbox, sources: list[Source], grade: Grade
) -> Result:
    """Adds to a function's result what it comes to once `sources` can be read."""
    if result.has_right_logic:
        return result
    broken = proposed(sandbox, ProposeSyntaxRepairs(sources))
    if result.verdict in (Verdict.WRONG, Verdict.TOO_LONG):
        # It ran, so only a part that was cut off from it can matter.
        broken = [part for part in broken if _is_used(part, 0, result)]
    versions = readable_versions(sources, broken, grade, _is_used)
    charged = (
        _charged(result, revision, work)
        for revision, work in versions
        if work.verdict not in _UNJUDGED
    )
    return min(charged, key=lambda each: each.distance_from_right, default=result)


def readable_versions(
    sources: list[Source],
    broken: list[BrokenPiece],
    grade: Grade,
    is_used: Callable[[BrokenPiece, int, Result], bool] = lambda *_: True,
) -> Iterator[tuple[Revision, Result]]:
    """Grades the first repair of each part, then the second, and so on until the work is right."""
    rank = 0
    while any(rank < len(part.repairs) for part in broken):
        changes = (
            Change(piece, edit) for piece, part in enumerate(broken) for edit in _nth(part, rank)
        )
        revision = Revision(sources, [part.piece for part in broken], tuple(changes))
        work = grade(revision.edited_sources)
        used = [part for part in broken if is_used(part, rank, work)]
        if len(used) < len(broken) and work.verdict not in _UNJUDGED:
            # A slip elsewhere in the copy costs this exercise nothing.
            broken = used
            continue
        yield revision, work
        if work.has_right_logic or work.verdict in _UNJUDGED:
            return
        rank += 1


def proposed(sandbox: Sandbox, request: Request[list[_Item]]) -> list[_Item]:
    """Asks a process in which none of the student's code runs, so the reply can be believed."""
    with sandbox.worker() as worker, suppress(ProcessLost):
        return worker.ask(request)
    return []


def _nth(part: BrokenPiece, rank: int) -> tuple[Edit, ...]:
    return part.repairs[min(rank, len(part.repairs) - 1)]


def _is_used(part: BrokenPiece, rank: int, result: Result) -> bool:
    """Whether the code that was graded holds the first line of this repair."""
    first_line = _nth(part, rank)[-1].text.partition("\n")[0]
    return first_line.strip() in map(str.strip, result.code.split("\n"))


def _charged(result: Result, revision: Revision, work: Result) -> Result:
    """Adds the edits to `result`, whose verdict stays that of the copy as it was handed in."""
    listing = {line.location: line for line in (*work.listing, *revision.listing)}
    further = work.repair.edits if work.repair else work.suspects
    edits = revision.pointers
    edits += [replace(each, line=listing.get(each.line.location, each.line)) for each in further]
    cells = revision.edited_cells
    if work.repair:
        cells.update((file.filename, file.after) for file in work.repair.files)
    is_repaired = (work.has_right_logic or work.repair is not None) and len(edits) <= MOST_EDITS
    if result.verdict in _UNJUDGED:
        message = "Python ne peut pas lire cette partie du programme."
        result = replace(result, verdict=Verdict.ERROR, message=message, mistake=mistakes.SYNTAX)
    return replace(
        result,
        functions=work.functions,
        helpers=work.helpers,
        departures=work.departures,
        listing=tuple(listing.values()),
        repair=repair_of(edits, revision.sources, cells) if is_repaired else None,
        suspects=() if is_repaired else tuple(edits),
        walk=None,
        once_edited=work,
    )
