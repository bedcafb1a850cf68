"""What one exercise of one copy comes to, over all the copy's files."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Any

from pions._copies.model import Copy
from pions._grading.assignment import Assignment
from pions._grading.file import grade
from pions._hosts.sandbox.sandbox import Sandbox
from pions._judge.result import Result, Verdict
from pions._judge.task import Task
from pions._source.source import Source, defined_functions
from pions._text.french import listed

MAX_VERSIONS = 20
"""Files of one copy that are run for one exercise."""


class State(str, Enum):
    """Stored in resultats.json. From the state that most needs the teacher, to the least."""

    INTERRUPTED = "interrompu"
    FAULT = "panne"
    AMBIGUOUS = "ambigu"
    ABSENT = "absent"
    UNREADABLE = "illisible"
    TO_CHECK = "a_verifier"
    MANUAL = "a_noter"
    GRADED = "corrige"


_UNJUDGED_VERDICTS = {
    State.ABSENT: Verdict.NOT_FOUND,
    State.UNREADABLE: Verdict.UNREADABLE,
    State.AMBIGUOUS: Verdict.UNREADABLE,
}


@dataclass(frozen=True)
class Version:
    path: str
    result: Result


@dataclass(frozen=True)
class Standing:
    state: State
    versions: tuple[Version, ...] = ()
    """One for each file that defines the function."""
    reason: str = ""
    """Why there are no points, in French."""

    @property
    def result(self) -> Result | None:
        return self.versions[0].result if self.state is State.GRADED else None

    def as_json(self, out_of: float) -> dict[str, Any]:
        """The grader's findings, as resultats.json has them."""
        if self.state in (State.GRADED, State.TO_CHECK):
            return self.versions[0].result.as_json(out_of)
        unjudged = Result.held("", "").as_json(out_of)
        verdict = _UNJUDGED_VERDICTS.get(self.state)
        return {**unjudged, "verdict": verdict and verdict.value}


def grade_exercise(sandbox: Sandbox, copy: Copy, task: Task, assignment: Assignment) -> Standing:
    candidates = _candidates(copy, task)
    if len(candidates) > MAX_VERSIONS:
        reason = f"plus de {MAX_VERSIONS} fichiers définissent cette fonction"
        return Standing(State.AMBIGUOUS, reason=reason)
    versions = [
        Version(path, grade(sandbox, source, _siblings(copy, path), task, assignment.setting))
        for path, source in candidates
    ]
    return _settle(versions, copy, task)


def _candidates(copy: Copy, task: Task) -> list[tuple[str, Source]]:
    """The files that define the function; failing that any file, for its near misses."""
    distinct: dict[tuple[object, ...], tuple[str, Source]] = {}
    for document, source in copy.programs:
        # Twins in two folders may import different modules.
        distinct.setdefault((document.place[:-1], source.cells), (document.path, source))
    programs = list(distinct.values())
    if len(programs) == 1:
        return programs
    defining = [each for each in programs if defined_functions(each[1]) & set(task.functions)]
    return defining or programs[:MAX_VERSIONS]


def _siblings(copy: Copy, path: str) -> list[Source]:
    """One module of each name: the nearest to the file, and the teacher's last."""
    folder = path.rpartition("/")[0]
    others = [each for each in copy.programs if each[0].path != path]
    others.sort(key=lambda each: each[0].path.rpartition("/")[0] != folder)
    nearest: dict[str, Source] = {}
    for source in (*(source for _, source in others), *copy.shared):
        nearest.setdefault(source.name, source)
    return list(nearest.values())


def _settle(versions: list[Version], copy: Copy, task: Task) -> Standing:
    found = [
        each
        for each in versions
        if each.result.verdict not in (Verdict.NOT_FOUND, Verdict.UNREADABLE)
    ]
    if len({(each.result.verdict, each.result.points(task.points)) for each in found}) > 1:
        files = listed(copy.short_paths[each.path] for each in found)
        return Standing(State.AMBIGUOUS, tuple(found), f"{files} ne donnent pas le même résultat")
    if found and found[0].result.verdict is Verdict.TO_CHECK:
        return Standing(State.TO_CHECK, tuple(found), found[0].result.message.rstrip("."))
    if found:
        return Standing(State.GRADED, tuple(found))
    if unreadable := tuple(each for each in versions if each.result.verdict is Verdict.UNREADABLE):
        return Standing(
            State.UNREADABLE, unreadable, "ce fichier n'a pas pu être lu comme du Python"
        )
    if unread := [copy.short_paths[each.path] for each in copy.unread if each.may_hold_code]:
        reason = f"la fonction est peut-être dans {listed(unread[:3])}, qui n'a pas pu être lu"
        return Standing(State.UNREADABLE, reason=reason)
    # The message that names a near miss is the longest.
    return Standing(State.GRADED, (max(versions, key=lambda each: len(each.result.message)),))
