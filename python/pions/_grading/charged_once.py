"""Charges each mistake once: work that uses another exercise is graded again with that one right.

The other exercise is made right by its reference, or by its own repair, which keeps the student's
convention. The better result stands, since a caller may suit its own helper and not the reference.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pions._assignment.assignment import Assignment, Task
from pions._core import mistakes
from pions._exercises.course.references import HALVES, course_references
from pions._grading.copy_grader import CopyGrader
from pions._grading.evidence import Version
from pions._model.result import Result, Verdict
from pions._play.program_result import with_excuses
from pions._repair.patches import Patch, PatchedProgram, patches_of
from pions._repair.syntax_repair import proposed
from pions._repair.worker.repair_requests import FindDefinitions
from pions._source.source import Source
from pions._source.statements import Span
from pions._student import references
from pions._text.french import listed

_UNJUDGED = (Verdict.NOT_FOUND, Verdict.UNREADABLE, Verdict.TO_CHECK)
# The player finds a game by the names that lead to the keyboard and to chance.
_TELLTALE_NAMES = {
    "valeur_utilisateur": "input",
    "random_combinaison": "__import__('random').sample",
}
# No function's mistake can fail these checks.
_OF_THE_PROGRAM_ALONE = ("regles", "points")

Places = dict[str, list[Span]]
"""The names that some work leads to, each with where it is defined."""


class SecondGrading:
    def __init__(
        self, grader: CopyGrader, assignment: Assignment, versions: dict[str, Version]
    ) -> None:
        """`versions` are the copy's functions, as first graded. They are kept up to date."""
        self._grader, self._setting, self._versions = grader, assignment.setting, versions
        self._tasks = [task for task in assignment.tasks if task.name in versions]
        self._graders: dict[frozenset[Patch], CopyGrader] = {}
        self._owes_its_points_to: dict[str, set[str]] = {}

    def function(self, task: Task) -> Version:
        """Gives the exercise's result, once the others that it uses are made right."""
        version = self._versions[task.name]
        first = version.result
        candidates = [first]
        if not (first.is_right or _is_final(first) or first.verdict is Verdict.NOT_FOUND):
            candidates[:0] = self._regraded(task, version)
        best = min(candidates, key=lambda result: self._distance(task, result))
        if self._points_elsewhere(task, best) and not best.has_right_logic:
            best = self._without_right_lines(task, best)
        self._versions[task.name] = replace(version, result=best)
        return self._versions[task.name]

    def _regraded(self, task: Task, version: Version) -> Iterator[Result]:
        first = version.result
        others = [each for each in self._tasks if self._may_help(each, task)]
        words = set(re.findall(r"\w+", first.code))
        is_sound = all(self._result(each).is_right for each in others)
        if first.functions:
            calls_one = any(words & self._names(each) for each in others)
            has_own_mistake = first.repair and not self._points_elsewhere(task, first)
            if is_sound and (has_own_mistake or first.has_right_logic or not calls_one):
                return
            if not (calls_one or any(self._result(each).repair for each in others)):
                return
        elif is_sound or first.has_right_logic:
            return
        sources = self._grader.program_of(version.path)
        places = self._places(sources, first.functions)
        used = [each for each in others if self._names(each) & places.keys()]
        if not first.functions:
            used = [each for each in used if not self._result(each).is_right]
        # A faulty helper that no exercise grades is charged in the first that uses it.
        sharing = [
            each
            for each in others
            if self._tasks.index(each) < self._tasks.index(task)
            and _edited(self._result(each)) & places.keys()
        ]
        repaired = [
            each
            for each in [*used, *sharing]
            if not _edited(self._result(each)) & self._names(task)
        ]
        repairs = self._repairs(repaired)
        ways = [[*self._references(used, sources, places), *repairs], repairs]
        for patched, grader in self._patched(sources, ways):
            found = grader.function(task)
            result = found[0].result
            if len(found) == 1 and result.verdict not in _UNJUDGED:
                if first.functions not in ((), result.functions):
                    continue
                helpers = [*used, *sharing]
                result = replace(patched.as_written(result), code=first.code, notes=first.notes)
                yield self._with_remark(replace(result, helpers=first.helpers), helpers)
                if result.has_right_logic:
                    self._owes_its_points_to[task.name] = {each.name for each in helpers}
                    return

    def program(self, task: Task) -> Version:
        """Gives the whole program's result, with its faulty functions made right."""
        results = [version.result for version in self._versions.values()]
        grader = self._grader.for_program(task)
        first = grader.program(task, results)
        wrong = [each for each in self._tasks if not self._result(each).is_right]
        best, best_patched = first.result, None
        if wrong and _may_gain(best) and not _is_final(best):
            sources = grader.program_of(first.path)
            by_reference = self._references(wrong, sources, self._places(sources, ()))
            unrepaired = [each for each in wrong if not self._result(each).repair]
            repairs = self._repairs(wrong)
            ways = [
                [*repairs, *self._references(unrepaired, sources, self._places(sources, ()))],
                [*by_reference, *repairs],
                repairs,
            ]
            for patched, other in self._patched(sources, ways, grader):
                result = other.program(task, results).result
                is_as_good = result.verdict is best.verdict and result.success == best.success
                if result.verdict not in _UNJUDGED and (
                    result.success > best.success or (is_as_good and best_patched is None)
                ):
                    best, best_patched, chosen = result, patched, other
                if not _may_gain(best):
                    break
        if best_patched is None:
            return replace(first, result=grader.repaired_program(task, best, results))
        result = best_patched.as_written(chosen.repaired_program(task, best, results))
        faulty = [each.name for each in wrong if self._result(each).functions] or [
            each.name for each in wrong
        ]
        return replace(first, result=with_excuses(result, first.result, listed(faulty)))

    def in_edited_program(self, task: Task, program: Version) -> Version:
        """Judges work that has no function, once its main program has been made to start."""
        version, sources = self._versions[task.name], self._grader.program_of(program.path)
        wrong = [each for each in self._tasks if not self._result(each).is_right]
        patches = [*patches_of(program.result.edited_files), *self._repairs(wrong)]
        for patched, grader in self._patched(sources, [patches]):
            found, *others = grader.function(task)
            if not others and found.result.verdict not in _UNJUDGED:
                return replace(found, result=patched.as_written(found.result))
        return version

    def _result(self, task: Task) -> Result:
        return self._versions[task.name].result

    def _names(self, task: Task) -> set[str]:
        """The names under which the rest of the copy calls this exercise's work."""
        functions = self._result(task).functions or task.functions
        return {name.removesuffix(".__init__").rpartition(".")[2] for name in functions}

    def _may_help(self, other: Task, task: Task) -> bool:
        """Of functions that call each other, one at least must answer for the mistake."""
        owed = {other.name}
        for _ in self._tasks:
            owed |= {name for each in owed for name in self._owes_its_points_to.get(each, ())}
        return task.name not in owed and self._names(other).isdisjoint(self._names(task))

    def _distance(self, task: Task, result: Result) -> tuple[object, ...]:
        return (
            result.verdict in _UNJUDGED,
            not result.has_right_logic,
            self._points_elsewhere(task, result),
            result.distance_from_right,
            len(result.departures),
        )

    def _points_elsewhere(self, task: Task, result: Result) -> bool:
        """Whether the result blames a line of another exercise."""
        theirs = {name for each in self._tasks for name in self._names(each)} - self._names(task)
        return bool(_edited(result) & theirs)

    def _without_right_lines(self, task: Task, result: Result) -> Result:
        """Drops the lines of a result that blames a function known to be right."""
        right = [each for each in self._tasks if self._result(each).is_right]
        if any(_edited(result) & self._names(each) for each in right):
            return replace(result, repair=None, suspects=())
        return result

    def _with_remark(self, result: Result, helpers: Sequence[Task]) -> Result:
        faulty = [each.name for each in helpers if not self._result(each).is_right]
        if not (faulty or result.has_right_logic):
            return result
        names = listed(dict.fromkeys(faulty or [each.name for each in helpers]))
        remark = (
            f"Ce travail dépend de {names}. Il a été jugé comme si tout y était juste : une "
            "erreur ne compte que dans l'exercice où elle est faite."
        )
        return replace(result, remarks=(*result.remarks, remark))

    def _places(self, sources: list[Source], functions: Sequence[str]) -> Places:
        names = tuple(name.removesuffix(".__init__").rpartition(".")[2] for name in functions)
        return dict(proposed(self._grader.sandbox, FindDefinitions(sources, names)))

    def _patched(
        self, sources: list[Source], ways: Iterable[list[Patch]], grader: CopyGrader | None = None
    ) -> Iterator[tuple[PatchedProgram, CopyGrader]]:
        """Yields each different version of the copy, with a grader that remembers its games."""
        seen: set[frozenset[Patch]] = {frozenset()}
        for patches in ways:
            patched = PatchedProgram(sources, patches)
            if patched.patches not in seen:
                seen.add(patched.patches)
                other = (grader or self._grader).on_versions(patched.version_of)
                yield patched, self._graders.setdefault(patched.patches, other)

    def _repairs(self, tasks: Iterable[Task]) -> list[Patch]:
        repairs = filter(None, (self._result(task).repair for task in tasks))
        return [patch for repair in repairs for patch in patches_of(repair.files)]

    def _references(
        self, tasks: Iterable[Task], sources: list[Source], places: Places
    ) -> list[Patch]:
        """Makes the patches that put these exercises' references in place of the student's."""
        patches = []
        for task in tasks:
            result = self._result(task)
            is_absent = result.verdict is Verdict.NOT_FOUND
            for name, line in self._stand_ins(task, result):
                for span in places.get(name, ()):
                    filename = sources[span.file].location(span.cell, 1).filename
                    blank = [""] * (span.last - span.first)
                    patches.append(Patch(filename, span.first - 1, span.last, (line, *blank)))
                if is_absent and places.get(name) == []:
                    patches.append(Patch(sources[0].location(0, 1).filename, 0, 0, (line,)))
        return patches

    def _stand_ins(self, task: Task, result: Result) -> Iterator[tuple[str, str]]:
        """Yields each of the student's names for the work, and the line that defines it anew."""
        names = [name.removesuffix(".__init__") for name in result.functions or task.functions]
        source = task.custom.reference if task.custom else self._course_references(result)
        if not source or any("." in name for name in names):
            return
        for name, defined in zip(names, HALVES if len(names) == 2 else [task.name]):
            reference = references.written(source, defined)
            if not task.custom and task.name in _TELLTALE_NAMES:
                body = f"{_TELLTALE_NAMES[task.name]} and {reference}()"
                yield name, f"def {name}(*given, **options): return {body}"
            else:
                yield name, f"{name} = {reference}"

    def _course_references(self, result: Result) -> str:
        colours = self._setting.regles.couleurs
        if not self._setting.has_palette and result.counterexample:
            own = result.counterexample.palette
            colours = list(own) if own and {*map(type, own)} <= {str, int} else colours
        return course_references(self._setting, colours)


def _is_final(result: Result) -> bool:
    """Whether no other exercise can be the cause of this result."""
    is_forbidden = result.mistake is not None and result.mistake.id == mistakes.FORBIDDEN.id
    return is_forbidden or result.verdict in (Verdict.UNREADABLE, Verdict.CALLS_REFERENCE)


def _may_gain(program: Result) -> bool:
    """Whether a program loses points, or waits for a person, where a function may be the cause."""
    return not program.checks or any(
        not (check.holds or check.is_excused or check.name in _OF_THE_PROGRAM_ALONE)
        for check in program.checks
    )


def _edited(result: Result) -> set[str]:
    """The functions, methods and classes in which the result points to a line."""
    return {name for each in result.pointers for name in each.line.function.split(".")}
