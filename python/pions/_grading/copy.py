"""Grades one student's work. For each exercise the evidence is sought in this order:

1. the function that bears its name;
2. any function or method that behaves like an attempt at it;
3. what the games show;
4. lines that look like it, which a person must then read. With none, it is absent.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property

from pions._grading import doubts
from pions._grading.assignment import Assignment
from pions._grading.file import Named, grade_named, is_too_long
from pions._grading.function import examined, surviving, with_name_checked
from pions._grading.mending import mended
from pions._grading.mending_program import mended_program
from pions._grading.program import Played, play, unless_forbidden
from pions._grading.search import MAX_FILES, Found, Search
from pions._grading.work import Choice, Version, Work
from pions._hosts.errors import ProcessLost
from pions._hosts.sandbox.sandbox import Sandbox
from pions._judge.exercises.course import COURSE
from pions._judge.finding import Attempt
from pions._judge.naming import closest
from pions._judge.result import Result, Verdict
from pions._judge.task import Task
from pions._judge.trial import PROBE, Bench
from pions._runtime.launches import may_be_a_game
from pions._runtime.loading import Read
from pions._source.source import Source
from pions._text.french import listed


class TooManyVersions(Exception):
    """More files define the function than are run."""


class CopyGrader:
    def __init__(
        self, sandbox: Sandbox, work: Work, assignment: Assignment, choices: Mapping[str, Choice]
    ) -> None:
        self._sandbox, self._work, self._assignment = sandbox, work, assignment
        self._setting, self._choices = assignment.setting, choices

    @cached_property
    def played(self) -> Played:
        sources = [each for each in self._work.files.values() if not is_too_long([each])]
        data_files = self._work.data_files_for(next(iter(self._work.files)))
        return play(self._sandbox, sources, data_files, self._setting, self._work.shared)

    @property
    def may_have_a_game(self) -> bool:
        """Told without running anything."""
        return any(map(may_be_a_game, self._work.files.values()))

    @cached_property
    def _search(self) -> Search:
        return Search(self._sandbox, self._work, self._setting, self.played.opening)

    def has(self, task: Task) -> bool:
        """Whether the work is there, without judging it."""
        if task.is_program:
            return self.played.has_game
        return bool(self._names_by_file(task) or self._search.find(task, self._taken(task)))

    def function(self, task: Task) -> list[Version]:
        """One for each file that has a function of that name; else what could be found."""
        choice = self._choices.get(task.name, Choice())
        if choice.path in self._work.files:
            return self._narrowed_to(choice.path, task).function(task)
        if choice.function:
            return [self._chosen(task, choice.function)]
        names = self._names_by_file(task)
        if len(names) > MAX_FILES:
            raise TooManyVersions
        graded = {path: self._named(task, path, each) for path, each in names.items()}
        present = {p: e for p, e in graded.items() if e.result.verdict is not Verdict.NOT_FOUND}
        if len(present) == 1 and doubts.is_doubtful(*present.values()):
            return [self._reconsidered(task, *next(iter(present.items())))]
        if present:
            return [self._version(task, path, each.result) for path, each in present.items()]
        if version := self._under_any_name(task):
            return [version]
        paths = list(self._work.defined)[:MAX_FILES]
        return [self._absent_unless_mended(task, path) for path in paths]

    def _absent_unless_mended(self, task: Task, path: str) -> Version:
        """Says what the file has instead. The function may be one that Python cannot read."""
        absent = self._named(task, path, task.functions)
        if not absent.survey.has_syntax_error:
            return Version(path, absent.result)

        def grade(sources: list[Source]) -> Result:
            work = replace(self._work, files={**self._work.files, path: sources[0]})
            grader = CopyGrader(self._sandbox, work, self._assignment, {})
            found = grader._search.find(task, self._taken(task))
            return grader._examined(task, found).result if found else absent.result

        return Version(path, mended(absent.result, self._sandbox, self._work.program(path), grade))

    def unless_traces(self, task: Task, absent: Version, others: Sequence[Result]) -> Version:
        """Zero needs evidence. `others` are the copy's results for the other exercises."""
        names = (name for each in others for name in (*each.functions, *each.helpers))
        besides = {name.rpartition(".")[2] for name in names} | set(self._taken(task))
        lines = self._search.likely_lines(task, besides)
        if not lines:
            unseen = None if task.custom else doubts.somewhere_in_the_game(task.name, self.played)
            return Version(self._started_path, unseen) if unseen else absent
        held = doubts.somewhere_near(task.name, lines)
        return Version(self._work.path_of(lines[0].location.file), held)

    def program(self, task: Task, others: Sequence[Result]) -> Version:
        path = self._choices.get(task.name, Choice()).path
        if path in self._work.files:
            return self._narrowed_to(path, task).program(task, others)
        charged = {each.exercise for each in others if each.logic is False}
        result = mended_program(
            self._sandbox,
            self._work,
            self._setting,
            self.played,
            lambda games: games.programme(task, charged),
        )
        return self._from_the_games(task, result)

    def _narrowed_to(self, path: str, task: Task) -> CopyGrader:
        """A grader for this file and its modules alone."""
        sources, files = self._work.program(path)[1:], self._work.files
        kept = {path: files[path], **{p: each for p, each in files.items() if each in sources}}
        choices = {task.name: replace(self._choices[task.name], path=None)}
        return CopyGrader(self._sandbox, replace(self._work, files=kept), self._assignment, choices)

    def _chosen(self, task: Task, function: str) -> Version:
        names = tuple(name.strip() for name in function.split(","))
        found = self._search.find_these(task, names)
        if found:
            return self._examined(task, found)
        message = f"Le correcteur n'a pas su appeler {listed(names)} pour {task.name}."
        return Version(self._work.path_of(""), Result.held(task.name, message))

    @property
    def _started_path(self) -> str:
        return self._work.path_of(self.played.file)

    def _taken(self, task: Task) -> list[str]:
        others = (each for each in self._assignment.tasks if each.name != task.name)
        names = {
            *COURSE,
            *(name for each in others for name in (*each.functions, *each.other_names)),
        }
        return sorted(names - {task.name, *task.functions, *task.other_names})

    def _names_by_file(self, task: Task) -> dict[str, tuple[str, ...]]:
        """For each file that has them, the names that stand for the task's."""
        taken, found = self._taken(task), {}
        for path, defined in self._work.defined.items():
            if task.custom:
                defined = defined | self._work.files[path].classes
            each = [closest(defined, [name], taken) for name in task.functions]
            if all(each) and len(set(each)) == len(each):
                found[path] = tuple(filter(None, each))
            elif other := closest(defined, task.other_names, taken):
                found[path] = (other,)
        exact = {path: names for path, names in found.items() if names == task.functions}
        return exact or found

    def _named(self, task: Task, path: str, names: tuple[str, ...]) -> Named:
        read = Read(self._work.program(path), names, data_files=self._work.data_files_for(path))
        return grade_named(self._sandbox, read, task, self._setting)

    def _reconsidered(self, task: Task, path: str, named: Named) -> Version:
        """The function bears the name, and taken alone it may not have had its chance."""
        version, attempt = self._version(task, path, named.result), named.attempt
        found = self._search.find(task, self._taken(task))
        if found and doubts.replaces(found.attempt, named):
            version, attempt = self._examined(task, found), found.attempt
        return self._beside_the_games(task, version, attempt)

    def _under_any_name(self, task: Task) -> Version | None:
        found = self._search.find(task, self._taken(task))
        if found is None:
            return self._in_the_games(task)
        return self._beside_the_games(task, self._examined(task, found), found.attempt)

    def _beside_the_games(self, task: Task, version: Version, attempt: Attempt | None) -> Version:
        mistake = version.result.mistake
        if version.result.has_right_logic or (mistake and mistake.id == "interdit"):
            return version
        seen = self._in_the_games(task)
        result = doubts.settled(version.result, attempt, seen.result if seen else None)
        if seen and result is seen.result:
            return seen
        return version if result is version.result else self._version(task, version.path, result)

    def _examined(self, task: Task, found: Found) -> Version:
        plan = found.attempt.plan
        with closing(found.host) as host:
            result = surviving(task, lambda: examined(plan, Bench(host).run(plan, PROBE)))
        line = plan.signatures[0].line
        path = self._work.path_of(line.location.file) if line else found.path
        result = replace(result, functions=plan.functions)
        return self._version(task, path, replace(result, code=self._code(path, plan.functions)))

    def _in_the_games(self, task: Task) -> Version | None:
        result = None if task.custom else self.played.in_loop(task.name)
        return self._from_the_games(task, result) if result else None

    def _from_the_games(self, task: Task, result: Result) -> Version:
        path = self._started_path
        sources = self._work.program(path, with_shared=False)
        return Version(path, unless_forbidden(result, task, self._sandbox, sources))

    def _version(self, task: Task, path: str, result: Result) -> Version:
        if result.code and set(self._work.program(path)) & set(self._work.shared):
            result = replace(result, code=self._code(path, result.functions))
        hidden = {source.name for source in self._work.shared}
        return Version(path, with_name_checked(result.hiding(hidden), task))

    def _code(self, path: str, functions: Sequence[str]) -> str:
        """These functions and what they need, without the teacher's modules."""
        names = tuple(name.partition(".")[0] for name in functions)
        worker = self._sandbox.fresh_worker()
        try:
            with suppress(ProcessLost):
                return worker.ask(Read(self._work.program(path, with_shared=False), names)).code
            return ""
        finally:
            worker.stop()
