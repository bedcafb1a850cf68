"""Finds a function in a student's program, and runs it in a confined process."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from pions._french import listed, number
from pions._grading.assignment import Setting, Task
from pions._grading.examine import RunnerDied, examine
from pions._grading.result import Diagnosis, Result
from pions._program.remote import Loading, RemoteRunner, Unreadable
from pions._program.siblings import with_imports
from pions._program.source import Source
from pions._sandbox import Sandbox

MAX_CHARACTERS = 500_000
"""Of code, in a file and the modules that it imports."""

_SYNTAX = Diagnosis(
    "syntaxe",
    "La fonction contient une erreur de syntaxe",
    "Exécutez votre programme avant de le rendre : Python vous montre la ligne à corriger.",
)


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
    result, changed = _attempt(sandbox, sources, task, setting, as_defined=False)
    if changed and result.verdict != "juste":
        # A test or the next exercise may have taken over one of the function's constants.
        second, _ = _attempt(sandbox, sources, task, setting, as_defined=True)
        if second.verdict == "juste":
            note = (
                f"La suite du programme modifie {listed(f'« {name} »' for name in changed[:5])} : "
                "la fonction a été notée avec les valeurs données au-dessus de sa définition."
            )
            return replace(second, notes=(note, *second.notes))
    return result


def _attempt(
    sandbox: Sandbox, sources: list[Source], task: Task, setting: Setting, as_defined: bool
) -> tuple[Result, list[str]]:
    """The result, and the constants whose value is open to doubt."""
    notes: tuple[str, ...] = ()
    runner = RemoteRunner(sandbox, sources, task.functions, setting.regles, as_defined)
    with closing(runner):
        try:
            loading = runner.load()
            notes = loading.notes
            result = _unloaded(task, loading) if loading.problem else examine(runner, task, setting)
        except Unreadable as reason:
            result = Result.unreadable(task.name, str(reason))
        except RunnerDied as death:
            result = Result(task.name, death.verdict, message=death.detail)
    result = replace(result, functions=task.functions, notes=notes + runner.notes, code=runner.code)
    return result, runner.changed_below


def _unloaded(task: Task, loading: Loading) -> Result:
    if loading.problem == "absence":
        return Result.not_found(task.name, loading.message)
    diagnosis = _SYNTAX if loading.problem == "syntax" else None
    return Result(task.name, "erreur", message=loading.message, diagnosis=diagnosis)
