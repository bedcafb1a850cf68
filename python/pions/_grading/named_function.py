"""Grades the function of one file that bears an exercise's name."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from pions._assignment.assignment import Task
from pions._conventions.trial import Bench
from pions._core import mistakes
from pions._grading.evidence import Evidence
from pions._grading.find_function import find_named
from pions._grading.judge_function import exercise_of, judged, surviving, unbound, with_starter
from pions._grading.loaded_host import ConfinedHost, NotPython
from pions._model.result import Result, Verdict
from pions._model.setting import Setting
from pions._repair.syntax_repair import with_syntax_repaired
from pions._sandbox.sandbox import Sandbox
from pions._source.source import MAX_CHARACTERS, Source, is_too_long
from pions._student.call.describe import Describe
from pions._student.load.load_requests import Load, Loading, Problem, Read
from pions._student.load.loader import MOST_WAYS
from pions._text.french import listed, number

_MOST_NOTES = 8
_LONGEST_TEXT = 600


def grade_named(sandbox: Sandbox, read: Read, task: Task, setting: Setting) -> Evidence:
    """Grades a named function in a fresh confined process.

    `read.functions` are the names that the file gives it.

    Raises `SandboxError` for a fault that is not the student's, and `SandboxClosed`.
    """
    if is_too_long(read.sources):
        message = f"Ce programme dépasse {number(MAX_CHARACTERS)} caractères : il n'a pas été lu."
        return Evidence(Result.unreadable(task.name, message))
    load = load_for(setting)
    first = _loaded(sandbox, read, load, task, setting)
    if first.result.has_right_logic:
        return first
    if changed := first.survey.changed_below:
        # A test or the next exercise may have taken over one of the function's constants.
        second = _loaded(sandbox, replace(read, as_defined=True), load, task, setting)
        if second.result.has_right_logic:
            note = (
                f"La suite du programme modifie {listed(f'« {name} »' for name in changed[:5])} : "
                "la fonction a été notée avec les valeurs données au-dessus de sa définition."
            )
            return replace(
                second, result=replace(second.result, notes=(note, *second.result.notes))
            )
    # A menu's other branches may give its variables other values.
    ways = MOST_WAYS if first.attempt and first.attempt.reads_variables else 1
    for way in range(1, ways):
        other = _loaded(sandbox, read, replace(load, way=way), task, setting)
        if other.attempt is None:
            break
        if other.result.has_right_logic:
            return other
        first = min(first, other, key=lambda evidence: evidence.result.distance_from_right)
    is_held = first.result.verdict is Verdict.TO_CHECK
    if first.survey.has_syntax_error and not (is_held or first.result.owes_nothing_to_edits):

        def grade(sources: list[Source]) -> Result:
            return _loaded(sandbox, replace(read, sources=sources), load, task, setting).result

        return replace(
            first, result=with_syntax_repaired(first.result, sandbox, read.sources, grade)
        )
    return first


def load_for(setting: Setting) -> Load:
    return Load(setting.regles.longueur, len(setting.regles.couleurs))


def _loaded(sandbox: Sandbox, read: Read, load: Load, task: Task, setting: Setting) -> Evidence:
    loading, attempt = Loading(()), None

    def grade() -> Result:
        nonlocal loading, attempt
        loading = host.load()
        if loading.problem:
            return _unloaded(task, loading)
        signatures = host.ask(Describe())
        attempt = find_named(Bench(host), exercise_of(task), signatures, setting)
        return judged(attempt) if attempt else unbound(task, signatures)

    with closing(ConfinedHost(sandbox, read, load)) as host:
        try:
            result = surviving(task, grade)
            result = with_starter(replace(result, functions=read.functions), task, host)
        except NotPython as reason:
            result = Result.unreadable(task.name, str(reason))
    notes = _few(loading.notes) + (() if loading.is_whole else _few(host.survey.notes))
    functions = () if result.verdict is Verdict.NOT_FOUND else read.functions
    result = replace(result, functions=functions, notes=notes, code=host.survey.code)
    return Evidence(result, attempt, host.survey)


def _unloaded(task: Task, loading: Loading) -> Result:
    message = loading.message[:_LONGEST_TEXT]
    if loading.problem is Problem.ABSENCE:
        return Result.not_found(task.name, message)
    if loading.problem is Problem.NEWER_PYTHON:
        return Result.held(task.name, message)
    mistake = mistakes.SYNTAX if loading.problem is Problem.SYNTAX else None
    return Result(task.name, Verdict.ERROR, message=message, mistake=mistake, logic=False)


def _few(notes: Sequence[str]) -> tuple[str, ...]:
    distinct = list(dict.fromkeys(note[:_LONGEST_TEXT] for note in notes))
    # The last note sums up what was not run.
    return tuple(
        distinct if len(distinct) <= _MOST_NOTES else distinct[: _MOST_NOTES - 1] + distinct[-1:]
    )
