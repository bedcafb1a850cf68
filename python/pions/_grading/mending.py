"""Work that Python cannot read is mended, graded, and charged for the edits."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from pions._core import mistakes
from pions._core.grading import MOST_EDITS
from pions._hosts.errors import ProcessLost
from pions._hosts.sandbox.sandbox import Sandbox
from pions._judge.repair.clues import cells_of, repaired
from pions._judge.result import Pointer, Result, Verdict
from pions._runtime.repairs import ProposeMends
from pions._runtime.session import Request
from pions._source.edits.readable import MOST_WAYS, Mend, Way
from pions._source.location import CodeLine
from pions._source.source import Source

_QUESTION = (
    "Python ne peut pas lire cette ligne. Relisez-la signe par signe, indentation comprise : "
    "qu'est-ce qui manque, ou qu'est-ce qui est en trop ?"
)
_UNJUDGED = (Verdict.NOT_FOUND, Verdict.UNREADABLE, Verdict.TO_CHECK)

_Item = TypeVar("_Item")
Grade = Callable[[list[Source]], Result]
Choice = list[tuple[Mend, Way]]


def mended(result: Result, sandbox: Sandbox, sources: list[Source], grade: Grade) -> Result:
    """`result` is not right, and `sources` have a syntax error. `grade` takes other sources."""
    if result.has_right_logic:
        return result
    mends = proposed(sandbox, ProposeMends(sources))
    if result.verdict in (Verdict.WRONG, Verdict.TOO_LONG):
        # It ran, so only a part that was cut off from it can matter.
        mends = [mend for mend in mends if _is_used(mend.ways[0], result)]
    attempts: list[Result] = []
    rank = 0
    while any(rank < len(mend.ways) for mend in mends) and rank < MOST_WAYS:
        choice = nth_ways(mends, rank)
        work = grade(rewritten(sources, choice))
        used = [mend for mend, way in choice if _is_used(way, work)]
        if work.verdict in _UNJUDGED:
            break
        if len(used) < len(mends):
            # A slip elsewhere in the copy costs this exercise nothing.
            mends = used
            continue
        attempts.append(_charged(result, work, sources, choice))
        if work.has_right_logic:
            break
        rank += 1
    return min(attempts, key=_distance, default=result)


def proposed(sandbox: Sandbox, request: Request[list[_Item]]) -> list[_Item]:
    """None of the student's code runs in this process, so its reply can be believed."""
    worker = sandbox.fresh_worker()
    try:
        return worker.ask(request)
    except ProcessLost:
        return []
    finally:
        worker.stop()


def nth_ways(mends: list[Mend], rank: int) -> Choice:
    return [(mend, mend.ways[min(rank, len(mend.ways) - 1)]) for mend in mends]


def slips(sources: list[Source], choice: Choice) -> tuple[Pointer, ...]:
    return tuple(
        Pointer(_lines(sources, mend)[rank], _QUESTION)
        for mend, way in choice
        for rank in way.edited
    )


def _is_used(way: Way, result: Result) -> bool:
    return way.lines[0].strip() in map(str.strip, result.code.split("\n"))


def rewritten(sources: list[Source], choice: Choice) -> list[Source]:
    cells = [list(source.cells) for source in sources]
    for mend, way in choice:
        file, cell, first, last = mend.span
        lines = cells[file][cell].split("\n")
        cells[file][cell] = "\n".join([*lines[: first - 1], *way.lines, *lines[last:]])
    return [replace(source, cells=tuple(own)) for source, own in zip(sources, cells)]


def _charged(result: Result, work: Result, sources: list[Source], choice: Choice) -> Result:
    """The verdict stays that of the copy as it was handed in."""
    listing = {line.location: line for line in work.listing}
    listing.update((line.location, line) for mend, _ in choice for line in _lines(sources, mend))
    further = work.repair.edits if work.repair else work.suspects
    edits = [*slips(sources, choice)]
    edits += [replace(each, line=listing.get(each.line.location, each.line)) for each in further]
    after = cells_of(rewritten(sources, choice))
    after.update(
        (patch.filename, patch.after) for patch in (work.repair.patches if work.repair else ())
    )
    is_repaired = (work.has_right_logic or work.repair is not None) and len(edits) <= MOST_EDITS
    if result.verdict in _UNJUDGED:
        message = "Python ne peut pas lire cette partie du programme."
        result = replace(result, verdict=Verdict.ERROR, message=message, mistake=mistakes.SYNTAX)
    return replace(
        result,
        functions=work.functions,
        helpers=work.helpers,
        departures=work.departures,
        right_with=work.right_with,
        listing=tuple(listing.values()),
        repair=repaired(edits, sources, after) if is_repaired else None,
        suspects=() if is_repaired else tuple(edits),
        walk=None,
        once_edited=work,
    )


def _lines(sources: list[Source], mend: Mend) -> list[CodeLine]:
    file, cell, first, last = mend.span
    texts = sources[file].cells[cell].split("\n")
    return [
        CodeLine(sources[file].location(cell, line), mend.function, texts[line - 1].rstrip())
        for line in range(first, last + 1)
    ]


def _distance(attempt: Result) -> tuple[int, float]:
    edits = len(attempt.repair.edits) if attempt.repair else MOST_EDITS + 1
    return edits, -attempt.once_edited.success if attempt.once_edited else 0.0
