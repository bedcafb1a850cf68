"""What cost a result its points, under names that the teacher's files can use."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pions._judge.result import MISTAKE_IDS, Departure, Result, Verdict
from pions._judge.task import CHECKS, PROGRAM

_UNNAMED = {
    Verdict.WRONG: "Le résultat est faux, sans erreur type reconnue",
    Verdict.ERROR: "La fonction s'arrête sur une erreur",
    Verdict.TOO_LONG: "La fonction ne se termine pas, ou pas à temps",
    Verdict.MEMORY: "La fonction remplit la mémoire",
    Verdict.NOT_FOUND: "La fonction manque",
    Verdict.CALLS_REFERENCE: "La fonction fait faire le travail par pions",
}


class Kind(NamedTuple):
    key: str
    """A mistake, a departure, a verdict, or "controle_" and a check."""
    title: str


_OTHER_CONVENTION = Kind(
    "autre_convention", "La logique est juste, mais pas sous la forme demandée"
)
KEYS = (
    *MISTAKE_IDS,
    *(each.value for each in (*Departure, *_UNNAMED)),
    *(f"controle_{name}" for name in CHECKS),
    _OTHER_CONVENTION.key,
)


def kinds(result: Result) -> Iterator[Kind]:
    """Failed checks or one mistake, then the departures."""
    named = Kind(result.mistake.id, result.mistake.title) if result.mistake else None
    if failed := [check for check in result.checks if check.holds is False]:
        for check in (each for each in failed if not each.is_excused):
            yield Kind(f"controle_{check.name}", f"Contrôle non réussi : {check.title}")
    elif result.logic or result.is_right:
        if not result.departures and not result.is_right:
            yield named or _OTHER_CONVENTION
    else:
        verdict = result.verdict if result.verdict in _UNNAMED else Verdict.WRONG
        title = _UNNAMED[verdict]
        if result.exercise == PROGRAM:
            title = title.replace("La fonction", "Le programme")
        yield named or Kind(verdict.value, title)
    for each in dict.fromkeys(result.departures):
        yield Kind(each.value, f"Écart à l'énoncé : {each.label}")
