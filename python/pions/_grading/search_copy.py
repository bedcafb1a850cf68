"""Looks through all of a copy's functions for the one that does an exercise."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Optional

from pions._assignment.assignment import Task
from pions._conventions.function_names import is_named
from pions._conventions.trial import Bench, ReferenceReached
from pions._grading.evidence import Work
from pions._grading.find_function import Attempt, best, find_among, find_named
from pions._grading.judge_function import exercise_of
from pions._grading.loaded_host import ConfinedHost, NotPython
from pions._grading.named_function import load_for
from pions._heuristics import identifiers
from pions._model.setting import Setting
from pions._play.worker.game_requests import Opening
from pions._play.worker.observed_calls import Rehearse
from pions._sandbox.host import ProcessLost
from pions._sandbox.sandbox import Sandbox
from pions._source.source import CodeLine, is_too_long
from pions._student.call.describe import Describe, Signature
from pions._student.load.load_requests import FindLikelyLines, Read

MAX_FILES = 20
"""Of one copy, that are run for one exercise."""
# Most of the functions that are tried do something else, and some never end.
_SEARCH_LIMITS = (50_000, 0.5)

_Chooser = Callable[[Bench, list[Signature]], Optional[Attempt]]


@dataclass(frozen=True)
class Found:
    path: str
    host: ConfinedHost
    attempt: Attempt


class CopySearch:
    def __init__(
        self, sandbox: Sandbox, work: Work, setting: Setting, opening: Opening | None
    ) -> None:
        self._sandbox, self._work, self._setting, self._opening = sandbox, work, setting, opening
        self._paths = [path for path in work.defined if not is_too_long(work.program(path))]
        del self._paths[MAX_FILES:]
        regles = setting.regles
        self._settings = {
            identifiers.LENGTH: regles.longueur,
            identifiers.PALETTE: list(regles.couleurs),
            identifiers.COLOUR_COUNT: len(regles.couleurs),
            identifiers.GUESS_COUNT: regles.coups,
        }

    def find(self, task: Task, taken: Collection[str]) -> Found | None:
        """Finds the function, as the game was seen to call it or else as each file defines it.

        `taken` are the names of other exercises.
        """
        wanted = (*task.functions, *task.other_names)
        exercise = exercise_of(task)

        def among(bench: Bench, signatures: list[Signature]) -> Attempt | None:
            free = [each for each in signatures if not any(is_named(each.name, n) for n in taken)]
            named = [each for each in signatures if any(is_named(each.name, n) for n in wanted)]
            attempts = (find_named(bench, exercise, [each], self._setting) for each in named)
            meant = best([each for each in attempts if each and each.resembles])
            return meant or find_among(bench, exercise, free, self._setting)

        return self._best(among)

    def find_these(self, task: Task, names: Sequence[str]) -> Found | None:
        """The function, or the pair, that the teacher has named."""

        def these(bench: Bench, signatures: list[Signature]) -> Attempt | None:
            by_name = {each.name.rpartition(".")[2]: each for each in signatures}
            by_name.update((each.name, each) for each in signatures)
            chosen = [by_name[name] for name in names[:2] if name in by_name]
            is_whole = len(chosen) == len(names)
            return find_named(bench, exercise_of(task), chosen, self._setting) if is_whole else None

        return self._best(these)

    def _best(self, choose: _Chooser) -> Found | None:
        for hosts in (self._rehearsed(), self._loaded()):
            found = [each for path, host in hosts if (each := _found_in(path, host, choose))]
            if chosen := best([each.attempt for each in found]):
                return next(each for each in found if each.attempt is chosen)
        return None

    def likely_lines(self, task: Task, besides: Collection[str]) -> list[CodeLine]:
        lines: list[CodeLine] = []
        for path in self._paths:
            with self._sandbox.worker() as worker, suppress(ProcessLost):
                worker.ask(Read([self._work.files[path]], task.functions))
                lines += worker.ask(FindLikelyLines(task.name, tuple(besides)))

        return lines

    def _rehearsed(self) -> Iterator[tuple[str, ConfinedHost]]:
        work, opening = self._work, self._opening
        if opening is None or not any(work.defined.values()):
            return
        for path in self._paths:
            if work.files[path].name == opening.launch.file:
                rehearse = Rehearse(work.program(path), opening, self._settings)
                yield path, ConfinedHost(self._sandbox, self._read(path), rehearse)
                return

    def _loaded(self) -> Iterator[tuple[str, ConfinedHost]]:
        load = replace(load_for(self._setting), takes_all=True, settings=self._settings)
        for path in self._paths:
            if self._work.defined[path]:
                yield path, ConfinedHost(self._sandbox, self._read(path), load)

    def _read(self, path: str) -> Read:
        return Read(self._work.program(path), (), data_files=self._work.data_files_for(path))


def _found_in(path: str, host: ConfinedHost, choose: _Chooser) -> Found | None:
    # Nothing that is tried here is known to be the student's answer, so nothing is blamed.
    with closing(host), suppress(NotPython, ProcessLost, ReferenceReached):
        host.load()
        bench = Bench(host)
        bench.limits = _SEARCH_LIMITS
        attempt = choose(bench, host.ask(Describe()))
        return Found(path, host, attempt) if attempt else None
    return None
