"""Grades a copy on a teacher's console program: finds the script, and runs it whole."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from pions._assignment.assignment import Task
from pions._conventions.function_names import is_named
from pions._exercises.forbidden import forbidden_result, sought, with_method_checked
from pions._exercises.teacher.answer_key import Key, Script
from pions._exercises.teacher.console import CopyRun, failing_runs, judge_script
from pions._exercises.teacher.keyed_exercise import key_of
from pions._exercises.teacher.starter import against_starter, as_a_function, as_a_script
from pions._grading.evidence import Version, Work
from pions._grading.judge_function import exercise_of
from pions._heuristics import wording
from pions._heuristics.identifiers import bare
from pions._model.result import Result, Verdict
from pions._play.worker.game_requests import OpenGame, Play
from pions._repair.edits.edit import Change
from pions._repair.revision import Revision
from pions._repair.syntax_repair import proposed, with_syntax_repaired
from pions._repair.worker.repair_requests import ProposeScriptChanges
from pions._sandbox.host import Host, ProcessLost
from pions._sandbox.sandbox import Sandbox
from pions._source.game_starts import Launch, may_be_a_game
from pions._source.source import CodeLine, Source, is_too_long
from pions._student.call.forbidden_uses import FindUsesInText
from pions._student.load.load_requests import Read
from pions._text.french import ascii_only, listed

_MOST_FILES = 6
_RUNS_A_REQUEST = 25
_FAILING_TRIED, _OTHERS_TRIED = 5, 7
_MOST_WHOLE_TRIALS = 12


def grade_script(sandbox: Sandbox, work: Work, task: Task, tasks: Sequence[Task]) -> Version:
    paths = _candidates(work, task, [each for each in tasks if each is not task])
    if not paths:
        message = (
            f"Aucun fichier ne contient ce programme. Il doit s'appeler {task.functions[0]}.py."
        )
        return Version(work.path_of(""), Result.not_found(task.name, message))
    graded = [Version(path, _Program(sandbox, work, path, task).graded()) for path in paths]
    best = min(graded, key=lambda version: version.result.distance_from_right)
    has_rivals = len(paths) > 1 or any(each.is_script for each in tasks if each is not task)
    is_meant = _bears(best.path, task.functions[0]) or not has_rivals
    if is_meant or best.result.success > 0 or best.result.repair:
        return best
    message = f"Le correcteur ne sait pas si {listed(paths, 'ou')} est le programme {task.name}."
    return Version(best.path, Result.held(task.name, message))


def _candidates(work: Work, task: Task, others: Sequence[Task]) -> list[str]:
    """The files that bear the program's name, or else those that could be it."""
    paths = [path for path in work.defined if not is_too_long(work.program(path))]
    named = [path for path in paths if _bears(path, task.functions[0])]
    taken = [each.functions[0] for each in others if each.is_script]
    free = [path for path in paths if not any(_bears(path, name) for name in taken)]
    asking = [path for path in free if may_be_a_game(work.files[path])]
    # With no other exercise, whatever was handed in is meant for this one.
    return (named or asking or ([] if others else free))[:_MOST_FILES]


def _bears(path: str, name: str) -> bool:
    stem = PurePosixPath(path).stem
    return is_named(stem, name) or bare(name) in bare(stem)


class _Program:
    def __init__(self, sandbox: Sandbox, work: Work, path: str, task: Task) -> None:
        key = key_of(task.custom)
        assert key and key.script
        self._sandbox, self._task = sandbox, task
        self._key: Key = key
        self._script: Script = key.script
        self._sources, self._data_files = work.program(path), work.data_files_for(path)
        self._asides: dict[str, str] = {}

    def graded(self) -> Result:
        exercise, source = exercise_of(self._task), self._sources[0]
        uses = []
        if exercise.forbidden or exercise.required:
            with self._sandbox.worker() as worker, suppress(ProcessLost):
                worker.ask(Read(self._sources, ()))
                uses = worker.ask(FindUsesInText(*sought(exercise)))
        result = forbidden_result(exercise, uses) or self._judged(self._sources)
        result = with_method_checked(result, exercise.required, uses)
        starter = self._key.starter
        if starter and not source.notebook:
            result = against_starter(result, starter, self._lines(), self._passes)
        is_to_correct = starter is not None and starter.has_only_mistakes
        if is_to_correct:
            result = replace(result, success=0.0)
        elif result.failures and not result.owes_nothing_to_edits:
            result = self._repaired(result)
        return replace(result, is_script=True, code="\n\n".join(source.cells))

    def _lines(self) -> list[CodeLine]:
        source = self._sources[0]
        texts = as_a_function(source.cells[0]).split("\n")
        return [CodeLine(source.location(0, rank), "", text) for rank, text in enumerate(texts)]

    def _passes(self, version: str) -> bool:
        own, *modules = self._sources
        return self._judged([replace(own, cells=(as_a_script(version),)), *modules]).is_right

    def _judged(self, sources: list[Source]) -> Result:
        try:
            with self._sandbox.worker() as worker:
                runs = self._runs(worker, sources, self._script)
                if runs and self._asks_a_name_first(runs[0]):
                    self._asides = {runs[0].sites[0]: "Camille"}
                    runs = self._runs(worker, sources, self._script)
        except ProcessLost as error:
            return Result.lost(self._task.name, error.loss)
        if not runs:
            return Result.held(self._task.name, "Le correcteur n'a pas su lancer ce programme.")
        return judge_script(self._task.name, self._script, runs)

    def _asks_a_name_first(self, run: CopyRun) -> bool:
        """Whether it asks the player's name, which the reference does not."""
        own, due = (
            re.search(wording.ASKS_A_NAME, ascii_only(screen).lower().rstrip().rpartition("\n")[2])
            for screen in (run.screens[0], self._script.runs[0].screens[0])
        )
        is_a_number = re.match(r"-?\d", "".join(self._script.runs[0].typed[:1]))
        return bool(own and is_a_number and not (due or self._asides))

    def _runs(self, host: Host, sources: list[Source], script: Script) -> list[CopyRun]:
        """Gives fewer runs than the script has for a program that never ends."""
        hints = host.ask(OpenGame(sources, self._data_files, ""))
        launch = Launch(sources[0].name)
        if hints.launches and (sources[0].notebook or hints.launches[0].call):
            launch = hints.launches[0]
        elif sources[0].notebook and len(sources[0].cells) > 1:
            return []
        found: list[CopyRun] = []
        for start in range(0, len(script.runs), _RUNS_A_REQUEST):
            some = [(run.seed, run.typed) for run in script.runs[start : start + _RUNS_A_REQUEST]]
            played = host.ask(Play(launch, some, self._asides, has_even_draws=True)).runs
            found += [CopyRun(e.texts, e.sites, e.ending, e.chance_used) for e in played if e.sites]
            if len(found) < start + len(some):
                break
        return found

    def _repaired(self, result: Result) -> Result:
        """Seeks one edit that makes the program right."""
        example = result.counterexample
        if example and example.obtained == "rien" and result.verdict is Verdict.ERROR:
            readable = with_syntax_repaired(
                result, self._sandbox, self._sources, self._judged_whole
            )
            if readable.once_edited:
                return readable
        if self._sources[0].notebook:
            return result
        start = Revision.of_cells(self._sources)
        edits = proposed(self._sandbox, ProposeScriptChanges(self._sources[0].cells[0]))
        with self._sandbox.worker() as worker, suppress(ProcessLost):
            failing = failing_runs(self._script, self._runs(worker, self._sources, self._script))
            ranks = dict.fromkeys([*failing[:_FAILING_TRIED], *range(_OTHERS_TRIED)])
            runs = self._script.runs
            sample = self._script._replace(
                runs=tuple(runs[rank] for rank in ranks if rank < len(runs))
            )
            trials_left = _MOST_WHOLE_TRIALS
            for revision in (start.with_changes([Change(0, edit)]) for edit in edits):
                if trials_left and self._is_right(worker, revision.edited_sources, sample):
                    trials_left -= 1
                    if self._is_right(worker, revision.edited_sources, self._script):
                        own = tuple(
                            e for e in start.listing if e.location.file == self._sources[0].name
                        )
                        return replace(result, repair=revision.repair, listing=own)
        return result

    def _judged_whole(self, sources: list[Source]) -> Result:
        return replace(self._judged(sources), code="\n".join(sources[0].cells))

    def _is_right(self, host: Host, sources: list[Source], script: Script) -> bool:
        runs = self._runs(host, sources, script)
        return len(runs) == len(script.runs) and not failing_runs(script, runs)
