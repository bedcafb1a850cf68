"""What playing a copy came to, and the exercise `programme` that follows from it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pions._assignment.assignment import CHECKS, Task
from pions._model.result import Check, Result, Verdict
from pions._play.checks.games import Games, excuses
from pions._play.checks.rounds import Finding, told
from pions._play.checks.without_function import in_loop
from pions._play.learn.game_table import Script
from pions._play.worker.game_requests import Opening
from pions._source.game_starts import Launch
from pions._text.french import count, listed


class CheckKind(NamedTuple):
    weight: float
    title: str
    fault: str


CHECK_KINDS = {
    "demarre": CheckKind(
        1,
        "Le programme démarre et accepte une proposition",
        "Le programme ne répond à aucune proposition",
    ),
    "reponses": CheckKind(
        2, "Chaque réponse affichée est juste", "Une réponse affichée est fausse"
    ),
    "victoire": CheckKind(
        2,
        "La bonne proposition fait gagner, et elle seule",
        "La victoire n'est pas annoncée quand il faut",
    ),
    "defaite": CheckKind(
        2,
        "La partie est perdue après le dernier essai",
        "La défaite n'est pas annoncée au dernier essai",
    ),
    "dernier_coup": CheckKind(
        1, "On peut gagner au dernier essai", "On ne peut pas gagner au dernier essai"
    ),
    "saisie_invalide": CheckKind(
        1,
        "Une mauvaise saisie n'arrête pas le programme",
        "Une mauvaise saisie arrête le programme",
    ),
    "saisie_redemandee": CheckKind(
        1,
        "Une mauvaise saisie est redemandée, sans coûter un essai",
        "Une mauvaise saisie est acceptée, ou coûte un essai",
    ),
    "secret_cache": CheckKind(
        1,
        "Le secret change à chaque partie et reste caché",
        "Le secret se voit, ou n'est pas tiré une fois par partie",
    ),
    "regles": CheckKind(
        1, "Le jeu est expliqué avant la première proposition", "Le jeu n'est pas expliqué"
    ),
    "points": CheckKind(
        0, "Les points de la partie sont annoncés", "Les points de la partie manquent, ou sont faux"
    ),
    "fin": CheckKind(
        1, "Le programme se termine sans erreur", "Le programme se termine sur une erreur"
    ),
}
_OF_A_LIMIT = ("defaite", "dernier_coup")
_NO_GAME = "Aucune partie ne se joue : il manque le programme principal, qui enchaîne les étapes."
_IN_A_RIGHT_FUNCTION = "La fonction appelée ici est juste : regardez ce que vous lui donnez."
_CHARGED = "Cette erreur est déjà comptée dans {} : elle ne retire rien ici."


class Stuck(NamedTuple):
    """How far a program that could not be played was taken."""

    launch: Launch
    prelude: tuple[str, ...]
    guess: tuple[str, ...]
    has_failed: bool
    """On an error or an endless loop of its own, or by ending without a question."""
    is_answered: bool
    winning: Script | None


@dataclass(frozen=True)
class Played:
    """With no field set, a copy that plainly holds no game."""

    findings: dict[str, Finding] = field(default_factory=dict)
    """By check. Those that are missing could not be tried."""
    file: str = ""
    call: str = ""
    """What had to be typed to start the game."""
    games: Games | None = None
    games_played: int = 0
    is_unlimited: bool = False
    stuck: Stuck | None = None

    @property
    def has_game(self) -> bool:
        return bool(self.findings)

    @property
    def opening(self) -> Opening | None:
        if self.games is None:
            return None
        rounds = self.games.rounds
        way, game = rounds.way, rounds.lost[0]
        seed, entries = way.script(game.script[0], game.guesses[:1])
        entries += way.confirmation
        launch, guess = rounds.table.launch, game.guesses[0]
        return Opening(launch, seed, entries, game.secret, guess, way.labels, way.values)

    def in_loop(self, exercise: str) -> Result | None:
        """Judges what the games show of that job. None when they show nothing."""
        return in_loop(self.games, exercise) if self.games else None

    def programme(
        self, task: Task, charged: Collection[str] = (), called: Collection[str] = ()
    ) -> Result:
        """Judges the exercise `programme`.

        `charged` names the exercises whose own result is wrong, and `called` those of them whose
        function the program calls.
        """
        if not self.has_game:
            return Result.not_found(task.name, _NO_GAME)
        checks = [self._check(name, task) for name in CHECKS if self._applies(name)]
        checks = [check for check in checks if check.weight]
        excused = excuses(self.games, charged) if self.games else {}
        if self.games and "positionnement" in called:
            checks = list(map(_with_a_wrong_scorer, checks))
            excused["reponses"] = "positionnement"
        checks = [
            _excused(check, excused[check.name])
            if check.name in excused and check.holds is False
            else check
            for check in checks
        ]
        failed = [check for check in checks if check.holds is False]
        result = Result(
            task.name,
            Verdict.WRONG if failed else Verdict.RIGHT,
            cases=len(checks),
            failures=len(failed),
            scope=self._scope(),
            logic=not failed,
            checks=tuple(checks),
            remarks=self._how_it_was_started(),
        )
        start = self.findings["demarre"]
        if start.holds is False:
            return replace(result, verdict=Verdict.ERROR, message=start.explanation, logic=False)
        if unknown := [check for check in checks if check.holds is None]:
            names = listed(f"« {check.title} »" for check in unknown)
            message = (
                start.explanation
                if start.holds is None
                else f"Les parties ne confirment pas {names}."
            )
            logic = False if failed else None
            return replace(result, verdict=Verdict.TO_CHECK, message=message, logic=logic)
        lost = sum(check.weight for check in failed if not check.is_excused)
        return replace(result, success=1 - lost / (sum(check.weight for check in checks) or 1))

    def _applies(self, check: str) -> bool:
        if check == "fin":
            # It counts only against a program, so that ending well earns no point by itself.
            return check in self.findings
        return not (self.is_unlimited and check in _OF_A_LIMIT)

    def _check(self, name: str, task: Task) -> Check:
        usual, title, fault = CHECK_KINDS[name]
        found = self.findings.get(name, Finding(None))
        weight = task.weights.get(name, usual)
        shown = found.explanation, found.transcript, found.ending
        return Check(name, title, found.holds, weight, *shown, failure=found.failure, fault=fault)

    def _how_it_was_started(self) -> tuple[str, ...]:
        if not (self.call and self.games and self.file.endswith(".py")):
            return ()
        return (f"Ce fichier n'appelle jamais le jeu : ajoutez {self.call} à sa fin.",)

    def _scope(self) -> str:
        if self.games is None:
            return ""
        started = f", lancé par {self.call}" if self.call else ""
        return f"Jugé sur {count(self.games_played, 'partie')} de {self.file}{started}."


def _with_a_wrong_scorer(check: Check) -> Check:
    """The games are a sample, and the scorer was tried on every pair."""
    if check.name != "reponses" or check.holds is False:
        return check
    explanation = "Les réponses viennent de votre fonction, qui se trompe sur certains codes."
    return replace(check, holds=False, explanation=explanation, transcript=(), ending="")


def outside_of(result: Result, right: Collection[str]) -> Result:
    """Moves each error that breaks out in one of these functions to the line that called it."""
    checks, message = [], result.message
    for check in result.checks:
        failure = check.failure
        callers = [e for e in failure.callers if e.function not in right] if failure else []
        if failure and failure.line and failure.line.function in right and callers:
            moved = replace(failure, line=callers[-1])
            said = f"{told(moved)} {_IN_A_RIGHT_FUNCTION}"
            explanation = check.explanation.replace(told(failure), said)
            message = message.replace(told(failure), said)
            check = replace(check, failure=moved, explanation=explanation)
        checks.append(check)
    return replace(result, checks=tuple(checks), message=message)


def with_excuses(made_right: Result, as_written: Result, exercises: str) -> Result:
    """Gives the result of a program whose functions were made right, with what they had spoilt."""
    spoilt = {check.name: check for check in as_written.checks if check.holds is False}
    checks = [
        _excused(spoilt[check.name], exercises) if check.holds and check.name in spoilt else check
        for check in made_right.checks
    ]
    failures = sum(check.holds is False for check in checks)
    result = replace(made_right, checks=tuple(checks), failures=failures, logic=not failures)
    if made_right.is_right and failures:
        is_error = as_written.verdict is Verdict.ERROR
        result = replace(result, verdict=Verdict.ERROR if is_error else Verdict.WRONG)
    remark = f"Le programme a été joué comme si tout était juste dans {exercises}."
    return replace(result, remarks=(*result.remarks, remark))


def _excused(check: Check, exercises: str) -> Check:
    if check.is_excused:
        return check
    explanation = f"{check.explanation} {_CHARGED.format(exercises)}"
    return replace(check, explanation=explanation, is_excused=True)
