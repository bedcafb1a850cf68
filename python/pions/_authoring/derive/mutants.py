"""Makes and runs mutants: the reference after one edit of the repair catalogue."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from textwrap import dedent
from typing import NamedTuple, TypeVar

from pions._authoring.derive.explorer import Explorer
from pions._authoring.reference_run import Ask, outcomes_of, request_for
from pions._exercises.teacher.answer_key import Accepts, Solved
from pions._repair.edits.edit import RARE, Change, EditKind, applied
from pions._repair.worker.repair_requests import OpenFunctions, ProposeEdits, TryEdits
from pions._student.call.run_cases import Batch, RunCases
from pions._student.call.versions import RunVersion
from pions._student.outcome import Outcome

_MOST_MUTANTS, _MOST_STEPS = 100, 10_000_000
# In characters: one case, and all those that a mutant is tried on.
_HEAVY, _ROOM = 1_000, 20_000
_CASES_WATCHED = 6
_STAGES = (4, 24, 120, 400)
# A copy of a list, or a tuple for a list, gives the same results.
_SELDOM_MATTER = (EditKind.SHARED_LIST, EditKind.TYPE)
Item = TypeVar("Item")


class Mutant(NamedTuple):
    ask: Ask
    old: str = ""
    new: str = ""
    """The text of the function that it changes, before and after."""


class Mutants:
    def __init__(self, explorer: Explorer, accepts: Accepts | None) -> None:
        self._explorer, self._accepts = explorer, accepts
        self._affordable: dict[int, tuple[object, list[Solved]]] = {}

    def of_the_reference(self, cases: Sequence[Solved], only: str = "") -> list[Mutant]:
        """The usual edits come first. The rarer ones that fit are spread over the function.

        If `only` names one of its methods, no other is edited.
        """
        most = max(min(_MOST_MUTANTS, _MOST_STEPS // self._explorer.steps), 1)
        cases = self.affordable(cases)
        session, key = self._explorer.session, self._explorer.key
        pieces = OpenFunctions().answer(session).pieces
        version = [piece.text for piece in pieces]
        runs = [
            request_for(key, [each.case], self._explorer.steps) for each in cases[:_CASES_WATCHED]
        ]
        proposed = ProposeEdits(version, runs).answer(session).changes if pieces else []
        owners = [piece.name.partition(".")[0] for piece in pieces]
        own = [
            each for each in proposed if owners[each.piece] not in set(key.provided) - {owners[0]}
        ]
        own = [each for each in own if each.edit.kind not in _SELDOM_MATTER]
        named = [each for each in own if pieces[each.piece].name.endswith(f".{only}")]
        own = named or own
        usual = spread([each for each in own if each.edit.rarity < RARE], most)
        rare = [each for each in own if each.edit.rarity == RARE]
        found = []
        for change in [*usual, *spread(rare, most - len(usual))]:
            old, new = version[change.piece], applied(version, change)[change.piece]
            if TryEdits(version, [change], [request_for(key, [])]).answer(session)[0]:
                found.append(Mutant(self._editing(version, change), old, new))
        return found

    def _editing(self, version: list[str], change: Change) -> Ask:
        def ask(run: RunCases) -> Batch:
            fresh = replace(run, resets=True)
            return TryEdits(version, [change], [fresh]).answer(self._explorer.session)[0][0]

        return ask

    def affordable(self, cases: Sequence[Solved]) -> list[Solved]:
        """Gives the first cases, up to a total size. Many mutants pass every case that they try."""
        if id(cases) not in self._affordable:
            light = [each for each in cases[: _STAGES[-1]] if each.complexity[1] < _HEAVY] or cases[
                :1
            ]
            sizes = accumulate(each.complexity[1] for each in light)
            kept = [each for each, total in zip(light, sizes) if total < _ROOM] or list(light[:1])
            self._affordable[id(cases)] = cases, kept
        return self._affordable[id(cases)][1]

    def of_source(self, source: str) -> Mutant:
        return Mutant(lambda run: RunVersion(source, run).answer(self._explorer.session))

    def outcomes(self, mutant: Mutant, cases: Sequence[Solved]) -> Iterator[tuple[Outcome, bool]]:
        """Yields each outcome, with whether it is right."""
        key, steps = self._explorer.key, 2 * self._explorer.steps
        for solved, outcome in zip(
            cases, outcomes_of(mutant.ask, key, [e.case for e in cases], steps)
        ):
            has_ended = outcome.has_value or outcome.error is not None
            answer = key.answer_in(outcome, solved.method)
            yield outcome, has_ended and key.is_right(answer, solved, self._accepts)

    def witness(self, mutant: Mutant, cases: Sequence[Solved]) -> Solved | None:
        """Gives the first case that it gets wrong. Most mutants fall on the first few."""
        cases = self.affordable(cases) if mutant.new else cases
        for start, stop in zip((0, *_STAGES), (*_STAGES[:-1], None)):
            some = cases[start:stop]
            for solved, (_, is_right) in zip(some, self.outcomes(mutant, some)):
                if not is_right:
                    return solved
        return None


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """Takes at most so many, at even intervals."""
    kept = min(most, len(items))
    return [items[rank * len(items) // kept] for rank in range(kept)]


def source_with(mutant: Mutant, reference: str) -> str:
    """Writes the reference with the mutant's edit, or nothing if its text cannot be found there."""
    for old, new in ((mutant.old, mutant.new), (dedent(mutant.old), dedent(mutant.new))):
        if old.rstrip() in reference:
            return reference.replace(old.rstrip(), new.rstrip())
    return ""
