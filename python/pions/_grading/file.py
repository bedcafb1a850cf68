"""Finds a function in a student's program, and runs it in a confined process."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from pions._grading.function import grade_function
from pions._grading.mending import SYNTAX, mended
from pions._hosts.confined import ConfinedHost, NotPython
from pions._hosts.errors import ProcessLost
from pions._hosts.sandbox.sandbox import Sandbox
from pions._judge.result import Result, Verdict
from pions._judge.setting import Setting
from pions._judge.task import Task
from pions._runtime.loading import Load, Loading, Problem, Read, Survey
from pions._source.siblings import with_imports
from pions._source.source import Source
from pions._text.french import listed, number

_MOST_NOTES = 8
_LONGEST_TEXT = 600
MAX_CHARACTERS = 500_000
"""Of code, in a file and the modules that it imports."""


def grade(
    sandbox: Sandbox, source: Source, siblings: Sequence[Source], task: Task, setting: Setting
) -> Result:
    """Grades one exercise of one file, in a fresh confined process.

    Raises `SandboxError` for a fault that is not the student's, and `SandboxClosed`.
    """
    sources = with_imports(source, siblings)
    if sum(len(cell) for each in sources for cell in each.cells) > MAX_CHARACTERS:
        message = f"Ce programme dépasse {number(MAX_CHARACTERS)} caractères : il n'a pas été lu."
        return replace(Result.unreadable(task.name, message), functions=task.functions)
    result, survey = _attempt(sandbox, sources, task, setting, as_defined=False)
    changed = survey.changed_below
    if changed and not result.is_right:
        # A test or the next exercise may have taken over one of the function's constants.
        second, _ = _attempt(sandbox, sources, task, setting, as_defined=True)
        if second.is_right:
            note = (
                f"La suite du programme modifie {listed(f'« {name} »' for name in changed[:5])} : "
                "la fonction a été notée avec les valeurs données au-dessus de sa définition."
            )
            return replace(second, notes=(note, *second.notes))
    if survey.has_syntax_error and not result.is_right:
        return mended(
            result,
            sandbox,
            sources,
            lambda other: _attempt(sandbox, other, task, setting, False)[0],
        )
    return result


def _attempt(
    sandbox: Sandbox, sources: list[Source], task: Task, setting: Setting, as_defined: bool
) -> tuple[Result, Survey]:
    notes: tuple[str, ...] = ()
    load = Load(setting.regles.longueur, len(setting.regles.couleurs))
    with closing(ConfinedHost(sandbox, Read(sources, task.functions, as_defined), load)) as host:
        try:
            loading = host.load()
            notes = loading.notes
            result = (
                _unloaded(task, loading) if loading.problem else grade_function(host, task, setting)
            )
        except NotPython as reason:
            result = Result.unreadable(task.name, str(reason))
        except ProcessLost as error:
            result = Result.lost(task.name, error.loss)
    notes = _few(notes) + _few(host.survey.notes)
    result = replace(result, functions=task.functions, notes=notes, code=host.survey.code)
    return result, host.survey


def _unloaded(task: Task, loading: Loading) -> Result:
    message = loading.message[:_LONGEST_TEXT]
    if loading.problem is Problem.ABSENCE:
        return Result.not_found(task.name, message)
    diagnosis = SYNTAX if loading.problem is Problem.SYNTAX else None
    return Result(task.name, Verdict.ERROR, message=message, diagnosis=diagnosis)


def _few(notes: Sequence[str]) -> tuple[str, ...]:
    distinct = list(dict.fromkeys(note[:_LONGEST_TEXT] for note in notes))
    # The last note sums up what was not run.
    return tuple(
        distinct if len(distinct) <= _MOST_NOTES else distinct[: _MOST_NOTES - 1] + distinct[-1:]
    )
