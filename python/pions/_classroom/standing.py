"""What each exercise of one copy comes to, over all the copy's files."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from typing import Any

from pions._assignment.assignment import Assignment, Task
from pions._copies.model import Copy
from pions._grading.charged_once import SecondGrading
from pions._grading.copy_grader import CopyGrader, TooManyVersions
from pions._grading.evidence import Choice, Version, Work
from pions._grading.marking import marked
from pions._grading.search_copy import MAX_FILES
from pions._model.result import Result, Verdict
from pions._sandbox.host import SandboxClosed
from pions._sandbox.sandbox import Sandbox
from pions._text.french import listed


class State(str, Enum):
    """Stored in resultats.json. From the state that most needs the teacher, to the least."""

    INTERRUPTED = "interrompu"
    FAULT = "panne"
    CHANGED = "a_revoir"
    AMBIGUOUS = "ambigu"
    ABSENT = "absent"
    UNREADABLE = "illisible"
    TO_CHECK = "a_verifier"
    MANUAL = "a_noter"
    GRADED = "corrige"


_JUDGED = (State.GRADED, State.TO_CHECK)
_UNJUDGED_VERDICTS = {
    State.ABSENT: Verdict.NOT_FOUND,
    State.UNREADABLE: Verdict.UNREADABLE,
    State.AMBIGUOUS: Verdict.UNREADABLE,
}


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
        if self.state in _JUDGED:
            return self.versions[0].result.as_json(out_of)
        unjudged = Result.held("", "").as_json(out_of)
        verdict = _UNJUDGED_VERDICTS.get(self.state)
        return {**unjudged, "verdict": verdict and verdict.value}


def work_of(copy: Copy, assignment: Assignment) -> Work:
    files = {document.path: source for document, source in copy.programs}
    documents = (*copy.shared_data, *copy.documents)
    data = {each.path: each.data for each in documents if each.data is not None}
    return Work(files, copy.shared, data, assignment.data_files)


def grade_copy(
    sandbox: Sandbox,
    copy: Copy,
    assignment: Assignment,
    choices: Mapping[str, Choice] | None = None,
) -> dict[str, Standing]:
    """Grades a copy, by exercise.

    The results are not marked yet: they do not depend on points or shares.
    """
    grader = CopyGrader(sandbox, work_of(copy, assignment), assignment, choices or {})
    tasks = [task for task in assignment.tasks if not task.manual]
    functions = [task for task in tasks if not task.is_program]
    standings = {
        task.name: _unless_fault(partial(_function, grader, copy, task, assignment))
        for task in functions
    }
    results = [version.result for each in standings.values() for version in each.versions]
    for task in functions:
        standing = standings[task.name]
        if standing.result and standing.result.verdict is Verdict.NOT_FOUND:
            traces = partial(grader.unless_traces, task, standing.versions[0], results)
            standings[task.name] = _settled(traces)
    standings.update(_charged_once(grader, assignment, standings))
    return {task.name: standings[task.name] for task in tasks}


def _charged_once(
    grader: CopyGrader, assignment: Assignment, first: dict[str, Standing]
) -> dict[str, Standing]:
    """Grades the functions again with each other made right, and then the whole program."""
    judged = {name: each for name, each in first.items() if each.state in _JUDGED}
    second = SecondGrading(
        grader, assignment, {name: each.versions[0] for name, each in judged.items()}
    )
    functions = [task for task in assignment.tasks if task.name in judged]
    standings = {
        task.name: _settled(partial(second.function, task), *judged[task.name].versions[1:])
        for task in functions
    }
    for program in (task for task in assignment.tasks if task.is_program):
        played = standings[program.name] = _settled(partial(second.program, program))
        for task in functions:
            is_held = standings[task.name].state is State.TO_CHECK
            if is_held and played.result and played.result.edited_files:
                regrade = partial(second.in_edited_program, task, played.versions[0])
                standings[task.name] = _settled(regrade)
    return standings


def with_marks(standings: dict[str, Standing], assignment: Assignment) -> dict[str, Standing]:
    results = {name: each.result for name, each in standings.items() if each.result}
    done = dict(standings)
    for name, result in marked(results, assignment).items():
        first, *twins = standings[name].versions
        versions = (replace(first, result=result), *(_marked(each, assignment) for each in twins))
        done[name] = replace(standings[name], versions=versions)
    for name in standings.keys() - results.keys():
        versions = tuple(_marked(each, assignment) for each in standings[name].versions)
        done[name] = replace(standings[name], versions=versions)
    return done


def _marked(version: Version, assignment: Assignment) -> Version:
    name = version.result.exercise
    return replace(version, result=marked({name: version.result}, assignment)[name])


def _unless_fault(grade: Callable[[], Standing]) -> Standing:
    try:
        return grade()
    except SandboxClosed:
        raise
    except BaseException as fault:  # A Rust panic or a teacher's `exit()` is no `Exception`.
        cause = str(fault) or type(fault).__name__
        return Standing(State.FAULT, reason=f"le correcteur a échoué, pas l'élève ({cause[:300]})")


def _settled(grade: Callable[[], Version], *twins: Version) -> Standing:
    return _unless_fault(lambda: _alone(grade(), *twins))


def _alone(*versions: Version) -> Standing:
    result = versions[0].result
    if result.verdict is Verdict.TO_CHECK:
        return Standing(State.TO_CHECK, versions, result.message.rstrip("."))
    return Standing(State.GRADED, versions)


def _function(grader: CopyGrader, copy: Copy, task: Task, assignment: Assignment) -> Standing:
    try:
        versions = grader.function(task)
    except TooManyVersions:
        reason = f"plus de {MAX_FILES} fichiers définissent cette fonction"
        return Standing(State.AMBIGUOUS, reason=reason)
    unjudged = (Verdict.NOT_FOUND, Verdict.UNREADABLE)
    found = [each for each in versions if each.result.verdict not in unjudged]
    results = [_marked(each, assignment).result for each in found]
    if len({(each.verdict, each.points(100)) for each in results}) > 1:
        files = listed(copy.short_paths[each.path] for each in found)
        return Standing(State.AMBIGUOUS, tuple(found), f"{files} ne donnent pas le même résultat")
    if found:
        return _alone(*found)
    if unreadable := tuple(each for each in versions if each.result.verdict is Verdict.UNREADABLE):
        return Standing(
            State.UNREADABLE, unreadable, "ce fichier n'a pas pu être lu comme du Python"
        )
    if unread := [copy.short_paths[each.path] for each in copy.unread if each.may_hold_code]:
        reason = f"la fonction est peut-être dans {listed(unread[:3])}, qui n'a pas pu être lu"
        return Standing(State.UNREADABLE, reason=reason)
    # The message that says the most is the longest.
    return _alone(max(versions, key=lambda each: len(each.result.message)))
