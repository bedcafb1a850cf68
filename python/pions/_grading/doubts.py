"""What to conclude when a function, taken alone, may not have been given its chance.

A zero, or a "wrong", is a claim about the student's work, and needs evidence.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pions._grading.file import Named
from pions._heuristics import thresholds
from pions._judge.finding import Attempt
from pions._judge.play.played import Played
from pions._judge.result import Departure, Result, Verdict
from pions._source.location import CodeLine
from pions._text.french import listed

_MOST_LINES = 4
_CHECK_THAT_SHOWS = {
    "positionnement": "reponses",
    "victoire": "victoire",
    "valeur_utilisateur": "saisie_redemandee",
}


def is_doubtful(named: Named) -> bool:
    """Whether a better way to call it may exist, or the real work be elsewhere."""
    result, attempt = named.result, named.attempt
    if result.has_right_logic:
        return False
    if attempt is None:
        return result.mistake is not None and result.mistake.id == "signature"
    is_held = result.verdict is Verdict.TO_CHECK
    return not attempt.probe.fatal and (is_held or not attempt.resembles or attempt.is_guessed)


def replaces(found: Attempt, named: Named) -> bool:
    """It is the named function, better called; or the work that a stub stands beside."""
    functions = set(found.plan.functions)
    if not functions.isdisjoint(named.result.functions):
        return True
    if named.attempt is None:
        return True
    return named.attempt.is_blank and not functions <= set(named.attempt.plan.helpers)


def settled(own: Result, attempt: Attempt | None, seen: Result | None) -> Result:
    """`own` is the function's result, which is not right. `seen` is what the games show."""
    is_used = attempt is None or all(each.is_used for each in attempt.plan.signatures)
    if attempt and attempt.is_blank and own.verdict is not Verdict.TO_CHECK:
        return seen if seen and not is_used else own
    is_unread = attempt is None or attempt.is_unread or own.verdict is Verdict.TO_CHECK
    if seen and is_used and (is_unread or _is_belied(own, by=seen)):
        # The function does a part of the job, and its program the rest.
        return replace(seen, functions=own.functions, code=own.code, departures=(Departure.FORM,))
    return _unread(own) if is_unread and own.verdict is not Verdict.TO_CHECK else own


def somewhere_near(exercise: str, lines: Sequence[CodeLine]) -> Result:
    file, cell, line = lines[0].location.file, lines[0].location.cell, lines[0].location.line
    where = f"la ligne {line} de {file}" + ("" if cell is None else f", cellule de code {cell}")
    message = (
        f"Le correcteur n'a trouvé aucune fonction à appeler pour {exercise}, mais ce travail est "
        f"peut-être fait vers {where} : lisez ce passage."
    )
    return replace(Result.held(exercise, message), likely_lines=tuple(lines[:_MOST_LINES]))


def somewhere_in_the_game(exercise: str, played: Played) -> Result | None:
    """The copy has a game, in which that job could be neither seen nor ruled out."""
    if exercise not in _CHECK_THAT_SHOWS or not played.has_game:
        return None
    finding = played.findings.get(_CHECK_THAT_SHOWS[exercise])
    calls_ours = played.games and exercise in played.games.rounds.table.references
    is_settled = finding is not None and finding.holds is not None
    if is_settled or calls_ours or played.findings["demarre"].holds is False:
        return None
    message = (
        f"Le correcteur n'a trouvé aucune fonction à appeler pour {exercise}, mais ce travail est "
        f"peut-être fait dans le jeu de {played.file} : il faut y jouer pour le noter."
    )
    return Result.held(exercise, message)


def _is_belied(result: Result, by: Result) -> bool:
    """A function that the games use cannot be worse than they show."""
    if result.exercise not in ("positionnement", "victoire"):
        return bool(by.logic)
    is_obvious = result.failures >= thresholds.OBVIOUS_FAILURE_RATE * result.cases
    return is_obvious and (
        bool(by.logic) or by.success > result.success + thresholds.CLEARLY_BETTER
    )


def _unread(result: Result) -> Result:
    names, example = listed(result.functions), result.counterexample
    what = f"lire le résultat de {names} ({example.obtained})" if example else f"appeler {names}"
    held = Result.held(result.exercise, f"Le correcteur n'a pas su {what} : lisez son code.")
    return replace(
        held, functions=result.functions, code=result.code, likely_lines=result.likely_lines
    )
