"""Grades one student's work: gathers the evidence for each exercise, for `choose` to weigh."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property, partial

from pions._assignment.assignment import Assignment, Task
from pions._conventions.function_names import closest
from pions._conventions.pegs import colours_left_out
from pions._conventions.trial import PROBE, Bench
from pions._exercises.course import COURSE
from pions._grading.console_program import grade_script
from pions._grading.evidence import (
    Choice,
    Evidence,
    Version,
    Work,
    choose,
    somewhere_in_the_game,
    somewhere_near,
)
from pions._grading.find_function import Attempt
from pions._grading.judge_function import (
    examined,
    surviving,
    with_name_checked,
    with_reminder_checked,
    with_starter,
    without_form,
)
from pions._grading.named_function import grade_named
from pions._grading.search_copy import MAX_FILES, CopySearch, Found
from pions._model.result import Departure, Result, Verdict
from pions._play.player import play, unless_forbidden
from pions._play.probes import probe_of, promising
from pions._play.program_result import Played, outside_of
from pions._repair.edits.edit import Change
from pions._repair.program_repair import with_program_repaired
from pions._repair.revision import Revision, cells_of
from pions._repair.syntax_repair import proposed, with_syntax_repaired
from pions._repair.worker.repair_requests import ProposeMainChanges
from pions._sandbox.host import ProcessLost
from pions._sandbox.sandbox import Sandbox
from pions._source.game_starts import may_be_a_game
from pions._source.source import Source, is_too_long
from pions._student.load.load_requests import Read
from pions._text.french import listed


def _names_in(results: Iterable[Result]) -> set[str]:
    names = (name for each in results for name in (*each.functions, *each.helpers))
    return {name.rpartition(".")[2] for name in names}


def _right(results: Iterable[Result]) -> set[str]:
    return _names_in(each for each in results if each.has_right_logic)


class TooManyVersions(Exception):
    """More files define the function than are run."""


class CopyGrader:
    def __init__(
        self, sandbox: Sandbox, work: Work, assignment: Assignment, choices: Mapping[str, Choice]
    ) -> None:
        self.sandbox, self._work, self._assignment = sandbox, work, assignment
        self._setting, self._choices = assignment.setting, choices
        self._preferred = choices.get("", Choice()).path or ""
        """The file that counts wherever several do one job."""

    @cached_property
    def played(self) -> Played:
        sources = [each for each in self._work.files.values() if not is_too_long([each])]
        data_files = self._work.data_files_for(next(iter(self._work.files)))
        return play(self.sandbox, sources, data_files, self._setting, self._work.shared)

    @cached_property
    def _search(self) -> CopySearch:
        is_of_the_course = not all(task.custom or task.manual for task in self._assignment.tasks)
        opening = self.played.opening if is_of_the_course or not self._assignment.tasks else None
        return CopySearch(self.sandbox, self._work, self._setting, opening)

    def has(self, task: Task) -> bool:
        """Whether the work is there, without judging it."""
        if task.is_program:
            return self.played.has_game
        return bool(self._names_by_file(task) or self._search.find(task, self._taken(task)))

    def function(self, task: Task) -> list[Version]:
        """Grades each file that has a function of that name, or else what can be found."""
        choice = self._choices.get(task.name, Choice())
        if choice.path in self._work.files:
            return self._narrowed_to(choice.path, task).function(task)
        if task.is_script:
            return [grade_script(self.sandbox, self._work, task, self._assignment.tasks)]
        if choice.function:
            return [self._chosen(task, choice.function)]
        names = self._names_by_file(task)
        if len(names) > 1 and self._preferred in names:
            return self._narrowed_to(self._preferred, task).function(task)
        if len(names) > MAX_FILES:
            raise TooManyVersions
        graded = [self._named(task, path, functions) for path, functions in names.items()]
        named = [each for each in graded if each.result.verdict is not Verdict.NOT_FOUND]
        if len(named) > 1:
            return [self._version(task, evidence) for evidence in named]
        other_function, games = (
            partial(self._other_function, task),
            partial(self._in_the_games, task),
        )
        if evidence := choose(next(iter(named), None), other_function, games):
            return [self._version(task, self._confirmed(task, evidence))]
        return [self._absent(task, path) for path in list(self._work.defined)[:MAX_FILES]]

    def _confirmed(self, task: Task, evidence: Evidence) -> Evidence:
        """Weighs a function against the rest of its copy, where it may have been misjudged."""
        attempt, result = evidence.attempt, evidence.result
        if attempt is None or task.custom:
            return evidence
        played = self._on_the_colours_played(task, evidence, attempt)
        if played or result.has_right_logic:
            return played or evidence
        is_meant = attempt.plan.exercise.is_suggested_by(attempt.plan.signatures)
        is_meant |= Departure.NAME not in with_name_checked(result, task).departures
        if is_meant or self.played.games or not self.played.has_game:
            return evidence
        # Only its behaviour made it a candidate, and the game that would tell cannot be played.
        besides = {name.rpartition(".")[2] for name in (*result.functions, *result.helpers)}
        lines = self._search.likely_lines(task, besides | set(self._taken(task)))
        return replace(evidence, result=somewhere_near(task.name, lines)) if lines else evidence

    def _on_the_colours_played(
        self, task: Task, evidence: Evidence, attempt: Attempt
    ) -> Evidence | None:
        """Grades again a function that was tried on only some of the colours of its own game."""
        pegs = attempt.plan.pegs
        if task.name not in ("victoire", "positionnement") or not (pegs.is_own or pegs.is_foreign):
            return None
        opening = self.played.opening
        colours = colours_left_out(pegs, opening.values if opening else (), self._setting)
        if not colours or self._setting.played_colours:
            return None
        assignment = replace(
            self._assignment, setting=replace(self._setting, played_colours=colours)
        )
        grader = CopyGrader(self.sandbox, self._work, assignment, self._choices)
        grader.played = self.played
        found = grader._search.find_these(task, evidence.result.functions)
        return grader._examined(task, found) if found else None

    def _other_function(self, task: Task, is_wanted: Callable[[Attempt], bool]) -> Evidence | None:
        found = self._search.find(task, self._taken(task))
        return self._examined(task, found) if found and is_wanted(found.attempt) else None

    def _in_the_games(self, task: Task) -> Evidence | None:
        result = None if task.custom else self.played.in_loop(task.name)
        if result is None:
            return None
        games = self.played.games
        is_silent = games is not None and not games.answers.is_given_for(games.endings.wins)
        return replace(self._from_the_games(task, result), hides_winning_counts=is_silent)

    def _absent(self, task: Task, path: str) -> Version:
        """Says what the file has instead, unless the function is one that Python cannot read."""
        absent = self._named(task, path, task.functions)
        if not absent.survey.has_syntax_error:
            return Version(path, absent.result)

        def grade(sources: list[Source]) -> Result:
            work = replace(self._work, files={**self._work.files, path: sources[0]})
            grader = CopyGrader(self.sandbox, work, self._assignment, {})
            found = grader._other_function(task, lambda attempt: True)
            return grader._version(task, found).result if found else absent.result

        sources = self._work.program(path)
        return Version(path, with_syntax_repaired(absent.result, self.sandbox, sources, grade))

    def unless_traces(self, task: Task, absent: Version, others: Sequence[Result]) -> Version:
        """Holds absent work if some lines look like it: a zero needs evidence.

        `others` are the copy's results for the other exercises.
        """
        besides = _names_in(others) | set(self._taken(task))
        lines = self._search.likely_lines(task, besides)
        if not lines:
            is_free, unseen = self._setting.is_free, None
            if is_free or not task.custom:
                unseen = somewhere_in_the_game(task.name, self.played, is_free)
            return Version(self._started_path, unseen) if unseen else absent
        held = somewhere_near(task.name, lines)
        return Version(self._work.path_of(lines[0].location.file), held)

    def for_program(self, task: Task) -> CopyGrader:
        """Gives the grader of the file that the teacher has chosen to play, if any."""
        preferred = self._work.files.get(self._preferred)
        is_a_game = preferred is not None and may_be_a_game(preferred)
        chosen = self._choices.get(task.name, Choice()).path or self._preferred * is_a_game
        return self._narrowed_to(chosen, task) if chosen in self._work.files else self

    def program(self, task: Task, others: Sequence[Result]) -> Version:
        """Judges the games. `others` are the copy's results for its functions."""
        result = outside_of(self.played.programme(task, *self._charged(others)), _right(others))
        return Version(self._started_path, self._from_the_games(task, result).result)

    def repaired_program(self, task: Task, result: Result, others: Sequence[Result]) -> Result:
        if not result.checks or result.success == 1:
            return result
        work, path = self._work, self._started_path

        sources, rows = self.program_of(path), self._setting.regles.coups
        data_files, played = work.data_files_for(path), {repr(cells_of(sources)): self.played}
        graded = sorted(_names_in(others))

        def replay(version: list[Source]) -> Result:
            games = play(self.sandbox, version, data_files, self._setting, work.shared)
            played[repr(cells_of(version))] = games
            return outside_of(games.programme(task, *self._charged(others)), _right(others))

        def sift(revision: Revision) -> Iterator[Change]:
            version = revision.edited_sources
            games = played.get(repr(cells_of(version)), self.played)
            if probe := probe_of(games, version, rows):
                changes = proposed(self.sandbox, ProposeMainChanges(version, graded))
                yield from promising(
                    self.sandbox, data_files, work.shared, probe, revision, changes
                )

        return with_program_repaired(result, self.sandbox, sources, rows, replay, sift)

    def _charged(self, others: Sequence[Result]) -> tuple[set[str], set[str]]:
        """Names the wrong exercises, then those of them whose function the copy calls."""
        wrong = [each for each in others if each.logic is False]
        text = "\n".join(cell for each in self._work.files.values() for cell in each.cells)
        called = {
            each.exercise
            for each in wrong
            for name in each.functions
            if re.search(rf"(?<!def )\b{re.escape(name.rpartition('.')[2])} *\(", text)
        }
        return {each.exercise for each in wrong}, called

    def program_of(self, path: str) -> list[Source]:
        """Gives this file and the student's own modules that it imports."""
        return self._work.program(path, with_shared=False)

    def on_versions(self, version_of: Callable[[Source], Source]) -> CopyGrader:
        """Makes a grader for the same copy, with other versions of its files."""
        files = {path: version_of(source) for path, source in self._work.files.items()}
        work = replace(self._work, files=files)
        return CopyGrader(self.sandbox, work, self._assignment, self._choices)

    def _narrowed_to(self, path: str, task: Task) -> CopyGrader:
        """Makes a grader for this file and its modules alone."""
        sources, files = self._work.program(path)[1:], self._work.files
        kept = {path: files[path], **{p: each for p, each in files.items() if each in sources}}
        choices = {task.name: replace(self._choices.get(task.name, Choice()), path=None)}
        return CopyGrader(self.sandbox, replace(self._work, files=kept), self._assignment, choices)

    def _chosen(self, task: Task, function: str) -> Version:
        names = tuple(name.strip() for name in function.split(","))
        found = self._search.find_these(task, names)
        if found:
            return self._version(task, self._examined(task, found))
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
        """Gives, for each file that has them, the names that stand for the task's."""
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

    def _named(self, task: Task, path: str, names: tuple[str, ...]) -> Evidence:
        read = Read(self._work.program(path), names, data_files=self._work.data_files_for(path))
        return replace(grade_named(self.sandbox, read, task, self._setting), path=path)

    def _examined(self, task: Task, found: Found) -> Evidence:
        plan = found.attempt.plan
        with closing(found.host) as host:
            result = surviving(task, lambda: examined(plan, Bench(host).run(plan, PROBE)))
            result = with_starter(replace(result, functions=plan.functions), task, host)
        line = plan.signatures[0].line
        path = self._work.path_of(line.location.file) if line else found.path
        result = replace(result, functions=plan.functions, code=self._code(path, plan.functions))
        return Evidence(result, found.attempt, path=path)

    def _from_the_games(self, task: Task, result: Result) -> Evidence:
        path = self._started_path
        sources = self._work.program(path, with_shared=False)
        return Evidence(unless_forbidden(result, task, self.sandbox, sources), path=path)

    def _version(self, task: Task, evidence: Evidence) -> Version:
        """Checks the function's name, and hides the teacher's modules."""
        result, path = evidence.result, evidence.path
        if result.code and set(self._work.program(path)) & set(self._work.shared):
            result = replace(result, code=self._code(path, result.functions))
        hidden = {source.name for source in self._work.shared}
        result = with_name_checked(result.hiding(hidden), task)
        result = with_reminder_checked(result, self._assignment, result.code)
        return Version(path, without_form(result) if self._setting.is_free else result)

    def _code(self, path: str, functions: Sequence[str]) -> str:
        """Gives the source of these functions and what they need, without the teacher's modules."""
        names = tuple(name.partition(".")[0] for name in functions)
        with self.sandbox.worker() as worker, suppress(ProcessLost):
            return worker.ask(Read(self._work.program(path, with_shared=False), names)).code
        return ""
