"""Chooses the evidence that an exercise is graded on. It is sought in this order:

1. the function that bears its name;
2. any function or method that behaves like an attempt at it;
3. what the games show;
4. lines that look like it, which a person must then read. With none, it is absent.

A zero, or a "wrong", is a claim about the student's work. So the next source is consulted whenever
the previous one may not have given the work its chance.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from pions._core import mistakes
from pions._grading.find_function import Attempt
from pions._heuristics import thresholds
from pions._model.result import Departure, Result, Verdict
from pions._play.program_result import Played
from pions._repair.edits.edit import EditKind
from pions._repair.questions import QUESTIONS
from pions._source.source import CodeLine, Source, with_imports
from pions._student.load.load_requests import Survey
from pions._text.french import listed, ordinal


@dataclass(frozen=True)
class Evidence:
    """One candidate for an exercise, judged: a function, or what the games show."""

    result: Result
    attempt: Attempt | None = None
    """None for the games, and for a function that could not be loaded or called."""
    survey: Survey = field(default_factory=Survey)
    path: str = ""
    """Of the file that it is in."""
    hides_winning_counts: bool = False
    """For the games: no count is shown for the guess that wins."""


@dataclass(frozen=True)
class Version:
    """What one file gives for one exercise."""

    path: str
    result: Result


@dataclass(frozen=True)
class Choice:
    """What the teacher says to grade for one exercise."""

    path: str | None = None
    function: str | None = None
    """Such as "noter" or "Jeu.comparer"; a pair is written with a comma."""


@dataclass(frozen=True)
class Work:
    files: dict[str, Source]
    """By path."""
    shared: tuple[Source, ...] = ()
    """The teacher's modules."""
    data_files: dict[str, bytes] = field(default_factory=dict)
    """By path."""
    given_files: dict[str, bytes] = field(default_factory=dict)
    """The teacher's, which the expected answers come from. They hide a student's of that name."""

    @cached_property
    def defined(self) -> dict[str, set[str]]:
        """The names of each distinct file's functions."""
        distinct: dict[tuple[object, ...], str] = {}
        for path, source in self.files.items():
            # Twins in two folders may import different modules.
            distinct.setdefault((_folder(path), source.cells), path)
        return {path: self.files[path].functions for path in distinct.values()}

    def path_of(self, name: str) -> str:
        """Gives the path of the file of this name, or else the first."""
        return next(
            (p for p, each in self.files.items() if each.name == name), next(iter(self.files))
        )

    def data_files_for(self, path: str) -> dict[str, bytes]:
        """Gives the data files by the paths that this program would use.

        Moodle flattens folders, so by name too.
        """
        folder = path.removesuffix(self.files[path].name)
        named = {other.rpartition("/")[2]: data for other, data in self.data_files.items()}
        below = (other for other in self.data_files if other.startswith(folder))
        own = {other.removeprefix(folder): self.data_files[other] for other in below}
        return named | own | self.given_files

    def program(self, path: str, *, with_shared: bool = True) -> list[Source]:
        """The file, then those that it imports: the nearest of each name, the teacher's last."""
        others = [other for other in self.files if other != path]
        others.sort(key=lambda other: _folder(other) != _folder(path))
        nearest: dict[str, Source] = {}
        for source in (*map(self.files.__getitem__, others), *(self.shared if with_shared else ())):
            nearest.setdefault(source.name, source)
        return with_imports(self.files[path], list(nearest.values()))


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


_MOST_LINES = 4
_IN_EVERY_GAME = ("positionnement", "victoire", "valeur_utilisateur")


def choose(
    named: Evidence | None,
    other_function: Callable[[Callable[[Attempt], bool]], Evidence | None],
    games: Callable[[], Evidence | None],
) -> Evidence | None:
    """Gives the evidence to grade, or None if no function and no game shows the work.

    The last two sources cost runs. `other_function` judges the best attempt that a test accepts.
    """
    if named and not _is_doubtful(named):
        return named
    own = other_function(lambda found: named is None or _replaces(found, named)) or named
    if own is None:
        return games()
    mistake = own.result.mistake
    if own.result.has_right_logic or (mistake and mistake.id == mistakes.FORBIDDEN.id):
        return own
    return _against_the_games(own, games())


def _is_doubtful(named: Evidence) -> bool:
    """Whether a better way to call it may exist, or the real work be elsewhere."""
    result, attempt = named.result, named.attempt
    if result.has_right_logic:
        return False
    if attempt is None:
        return result.mistake is not None and result.mistake.id == mistakes.SIGNATURE.id
    is_held = result.verdict is Verdict.TO_CHECK
    may_be_misjudged = is_held or attempt.is_guessed or _fails_on_wins(result)
    return not attempt.probe.fatal and (may_be_misjudged or not attempt.resembles)


def _replaces(found: Attempt, named: Evidence) -> bool:
    """Whether it is the named function, better called, or the work that a stub stands beside."""
    functions = set(found.plan.functions)
    if named.attempt is None or not functions.isdisjoint(named.result.functions):
        return True
    return named.attempt.is_blank and not functions <= set(named.attempt.plan.helpers)


def _against_the_games(own: Evidence, seen: Evidence | None) -> Evidence:
    """Chooses between a function that is not right, and what the games show of the same job."""
    result, attempt = own.result, own.attempt
    is_held = result.verdict is Verdict.TO_CHECK
    is_used = attempt is None or all(signature.is_used for signature in attempt.plan.signatures)
    if attempt and attempt.is_blank and not is_held:
        return seen if seen and not is_used else own
    is_unread = attempt is None or attempt.is_unread or is_held
    is_harmless = (
        seen and seen.hides_winning_counts and seen.result.logic and _fails_on_wins(result)
    )
    if seen and is_used and (is_unread or is_harmless or _is_belied(result, by=seen.result)):
        # The function does a part of the job, and its program the rest.
        departures = (Departure.FORM,)
        whole = replace(
            seen.result, functions=result.functions, code=result.code, departures=departures
        )
        return replace(own, result=whole)
    of_the_shape = QUESTIONS[EditKind.TWO_RETURNS], QUESTIONS[EditKind.ONE_RESULT]
    is_explained = any(each.question in of_the_shape for each in result.pointers)
    return own if is_held or is_explained or not is_unread else replace(own, result=_unread(result))


def somewhere_near(exercise: str, lines: Sequence[CodeLine]) -> Result:
    file, cell, line = lines[0].location.file, lines[0].location.cell, lines[0].location.line
    where = f"la ligne {line} de {file}" + (
        "" if cell is None else f", {ordinal(cell)} cellule de code"
    )
    message = (
        f"Le correcteur n'a trouvé aucune fonction à appeler pour {exercise}, mais ce travail est "
        f"peut-être fait vers {where}."
    )
    return replace(Result.held(exercise, message), likely_lines=tuple(lines[:_MOST_LINES]))


def somewhere_in_the_game(exercise: str, played: Played, is_free: bool) -> Result | None:
    """The copy has a game, in which that job could be neither seen nor ruled out."""
    if not (is_free or exercise in _IN_EVERY_GAME) or not played.has_game:
        return None
    calls_ours = played.games and exercise in played.games.rounds.table.references
    if calls_ours or played.findings["demarre"].holds is False:
        return None
    message = (
        f"Le correcteur n'a trouvé aucune fonction à appeler pour {exercise}, mais ce travail est "
        f"peut-être fait dans le jeu de {played.file}."
    )
    return Result.held(exercise, message)


def _is_belied(result: Result, by: Result) -> bool:
    """Whether the games show better work than this function, which they use."""
    if result.exercise not in ("positionnement", "victoire"):
        return bool(by.logic)
    is_obvious = result.failures >= thresholds.OBVIOUS_FAILURE_RATE * result.cases
    return is_obvious and (
        bool(by.logic) or by.success > result.success + thresholds.CLEARLY_BETTER
    )


def _fails_on_wins(result: Result) -> bool:
    """Whether a scorer is wrong only when the two codes are equal."""
    example = result.counterexample
    failing = sum(family.passed < family.total for family in result.families)
    if example is None or example.figure != "score":
        return False
    return failing == 1 and example.arguments[0] == example.arguments[1]


def _unread(result: Result) -> Result:
    names, example = listed(result.functions), result.counterexample
    message = f"{names} ne peut pas être appelée comme dans l'énoncé."
    if example:
        message = (
            f"{names} renvoie {example.obtained}, ce qui n'a pas la forme que demande l'énoncé : "
            f"on attend par exemple {example.expected}."
        )
    held = Result.held(result.exercise, message)
    return replace(
        held, functions=result.functions, code=result.code, likely_lines=result.likely_lines
    )
