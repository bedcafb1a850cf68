"""The oracle that repairs a whole program: a version is right if its games pass every check."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from pions._core.grading import MOST_EDITS
from pions._model.result import Pointer, Result, Verdict
from pions._repair.edits.edit import Change, EditKind, shortest_repairs
from pions._repair.edits.of_programs import Crash
from pions._repair.program_lines import OF_BAD_ENTRIES, near, stopping_line, with_its_variables
from pions._repair.revision import Revision, repair_of
from pions._repair.syntax_repair import Grade, proposed, readable_versions
from pions._repair.worker.repair_requests import ProposeProgramChanges, ProposeSyntaxRepairs
from pions._sandbox.sandbox import Sandbox
from pions._source.source import Source
from pions._student.outcome import Outcome

# Each version costs a whole series of games.
_MOST_SYNTAX_REPLAYS, _MOST_REPLAYS = 2, 5
_OF_THE_ROWS = {"defaite", "dernier_coup"}
_OF_PLAYING = {"reponses", "victoire", *_OF_THE_ROWS}
_MOST_SHOWN = 3
_MAY_BE_REPAIRED = (Verdict.WRONG, Verdict.ERROR, Verdict.TO_CHECK)

Sift = Callable[[Revision], Iterable[Change]]
"""Gives the few edits of a version's main program that a first look finds worth playing."""


@dataclass(frozen=True)
class _PlayedVersion:
    revision: Revision
    """Of the program once its syntax is repaired."""
    result: Result

    @property
    def failed(self) -> dict[str, Outcome | None]:
        """The checks that fail, each with the error that ends its game, if one does."""
        return {check.name: check.failure for check in self.result.checks if check.holds is False}

    @property
    def crash(self) -> Crash | None:
        """The first error on entries that are valid."""
        for name, stop in self.failed.items():
            if stop and stop.error and stop.line and name not in OF_BAD_ENTRIES:
                return Crash(*stop.error, stop.line.location)
        return None

    def is_better_than(self, other: _PlayedVersion) -> bool:
        is_judged = self.result.verdict in (Verdict.RIGHT, Verdict.WRONG)
        if other.result.verdict is Verdict.TO_CHECK:
            return is_judged and self.failed.keys().isdisjoint(_OF_PLAYING - _OF_THE_ROWS)
        return is_judged and (self.failed.keys() < other.failed.keys() or "demarre" in other.failed)


def with_program_repaired(
    result: Result, sandbox: Sandbox, sources: list[Source], rows: int, replay: Grade, sift: Sift
) -> Result:
    """Adds to the result of `programme` what it comes to after a few edits.

    `rows` is the number of guesses that is due, and `replay` judges the games of other sources.
    """
    states = {check.holds for check in result.checks}
    if not (states == {None} or False in states) or result.verdict not in _MAY_BE_REPAIRED:
        return result
    syntax_edits, readable = _readable(result, sandbox, sources, replay)
    games = _GameOracle(sandbox, rows, replay, sift, readable)
    next(shortest_repairs(games, readable, len(syntax_edits)), None)
    revision, work = games.best.revision, games.best.result
    edits = (*syntax_edits, *revision.pointers)
    if len(edits) == 1:
        edits = (with_its_variables(edits[0], sources),)
    shown = edits or stopping_line(result, sources) or games.near_misses
    result = replace(result, suspects=shown, listing=near(shown, sources))
    if not edits or len(edits) > MOST_EDITS:
        return result
    if result.verdict is Verdict.TO_CHECK and work.verdict is not Verdict.TO_CHECK:
        # That a small edit makes it play is the evidence that was missing.
        result = replace(result, verdict=Verdict.WRONG, logic=False, message="")
    if states == {None} and result.verdict is Verdict.WRONG:
        checks = (replace(result.checks[0], holds=False), *result.checks[1:])
        result = replace(result, verdict=Verdict.ERROR, checks=checks)
    repair = repair_of([*edits], sources, revision.edited_cells)
    if work.is_right:
        result = replace(result, repair=repair, suspects=())
    return replace(result, once_edited=work, edited_files=repair.files)


def _readable(
    result: Result, sandbox: Sandbox, sources: list[Source], replay: Grade
) -> tuple[list[Pointer], _PlayedVersion]:
    """Gives the syntax edits that do the most good, and the program after them."""
    original = _PlayedVersion(Revision.of_cells(sources), result)
    versions = readable_versions(sources, proposed(sandbox, ProposeSyntaxRepairs(sources)), replay)
    useful = []
    for revision, work in islice(versions, _MOST_SYNTAX_REPLAYS):
        version = _PlayedVersion(Revision.of_cells(revision.edited_sources), work)
        if version.is_better_than(original) or "demarre" in original.failed:
            useful.append((revision.pointers, version))
    return min(useful, key=lambda pair: pair[1].result.distance_from_right, default=([], original))


class _GameOracle:
    """Keeps the first edit that improves the games, since few can be tried."""

    def __init__(
        self, sandbox: Sandbox, rows: int, replay: Grade, sift: Sift, start: _PlayedVersion
    ) -> None:
        self._sandbox, self._rows, self._replay = sandbox, rows, replay
        self._replays_left = _MOST_REPLAYS
        self._sift, self.best = sift, start
        self.near_misses: tuple[Pointer, ...] = ()
        """The edits that looked right at first, and were not enough."""

    def next_versions(self, versions: list[_PlayedVersion], edits: int) -> Iterator[_PlayedVersion]:
        for version in versions:
            for change in self._changes(version)[: self._replays_left]:
                self._replays_left -= 1
                revision = version.revision.with_changes([change])
                tried = _PlayedVersion(revision, self._replay(revision.edited_sources))
                if tried.is_better_than(version) or _goes_further(version, change, tried):
                    self.best = tried
                    yield tried
                    return
            if tried_best := self._best_sifted(version):
                self.best = tried_best
                yield tried_best

    def _best_sifted(self, version: _PlayedVersion) -> _PlayedVersion | None:
        better = []
        for change in self._sift(version.revision):
            revision = version.revision.with_changes([change])
            tried = _PlayedVersion(revision, self._replay(revision.edited_sources))
            if tried.is_better_than(version):
                better.append(tried)
                if tried.failed.keys().isdisjoint(_OF_PLAYING):
                    break
            elif version.result.verdict is not Verdict.TO_CHECK:
                lines = {each.line: each for each in (*self.near_misses, revision.pointers[-1])}
                self.near_misses = tuple(lines.values())[:_MOST_SHOWN]
        return min(better, key=lambda each: len(each.failed), default=None)

    def is_right(self, version: _PlayedVersion) -> bool:
        return version.result.is_right

    def most_promising(self, versions: list[_PlayedVersion], edits: int) -> list[_PlayedVersion]:
        return versions

    def _changes(self, version: _PlayedVersion) -> list[Change]:
        stops = filter(None, version.failed.values())
        unknown_at = [stop.line.location for stop in stops if stop.lacks_a_name and stop.line]
        rows = self._rows if version.failed.keys() & _OF_THE_ROWS else None
        if not (rows or version.crash or unknown_at):
            return []
        sources = version.revision.edited_sources
        return proposed(
            self._sandbox, ProposeProgramChanges(sources, unknown_at, version.crash, rows)
        )


def _goes_further(version: _PlayedVersion, change: Change, tried: _PlayedVersion) -> bool:
    """Whether a program that does not start now stops on another error: one slip hides the next."""
    if "demarre" not in version.failed:
        return False
    edit, before, after = change.edit, version.crash, tried.crash
    if not (before and after):
        return edit.kind is EditKind.UNKNOWN_NAME and tried.failed != version.failed
    cell = list(version.revision.edited_cells.values())[change.piece]
    added = edit.text.count("\n") - 1 - cell.count("\n")
    if after.place != replace(before.place, line=before.place.line + added):
        return True
    is_another_name = after.error == before.error and after.message != before.message
    return edit.kind is EditKind.UNKNOWN_NAME and is_another_name
