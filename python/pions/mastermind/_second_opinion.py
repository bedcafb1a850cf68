"""What a student's `positionnement` answers to a row of the Mastermind board.

It is given the secret, so while the game runs nothing it returns is shown but two small numbers.
"""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from typing import NamedTuple

from pions._core.games import Partie, hidden_code
from pions._grading.plugged import attempt, verdict_html
from pions._runtime.cases import twin
from pions._ui.widgets.base import element


class SecondOpinion(NamedTuple):
    agrees: bool
    summary: str
    report: str  # Names the secret: only for a game that is over.

    def remark(self, is_over: bool) -> str:
        if self.agrees:
            return "Votre fonction est d'accord sur ce coup."
        later = "" if is_over else " L'appel en cause sera montré à la fin de la partie."
        return f"Votre fonction n'est pas d'accord.{later}"

    def verdict_html(self) -> str:
        return verdict_html(self.agrees, self.summary)

    def report_html(self) -> str:
        return element("pions-disagrees", escape(self.report))


def second_opinion(function: Callable[..., object], partie: Partie, row: int) -> SecondOpinion:
    """Rows count from 1."""
    secret, (guess, answer) = hidden_code(partie), partie.historique[row - 1]
    name = getattr(function, "__name__", "")
    call = f"{name if name.isidentifier() else 'positionnement'}({secret}, {guess})"
    result = attempt(function, secret, list(map(twin, guess)))
    counts = _counts(result.value)
    shape = "renvoie None" if result.value is None else "pas deux nombres de pions"
    summary = result.failure or (str(counts) if counts else shape)
    report = f"Coup {row} : {result.report(call, answer)}"
    return SecondOpinion(counts == answer, summary, report)


def _counts(value: object) -> tuple[object, ...] | None:
    numbers = tuple(value) if isinstance(value, (tuple, list)) else ()
    return numbers if len(numbers) == 2 and all(n in range(-99, 100) for n in numbers) else None
