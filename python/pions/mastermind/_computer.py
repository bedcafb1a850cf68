"""The computer as a codebreaker."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

from pions._core.games import Partie
from pions.mastermind._learning import hint, solver_after

# Gives a guess, and False when the size of the game forced a cheaper strategy.
Breaker = Callable[[Partie, Random], tuple[list[Any], bool]]

# Enough to miss a repeated guess nearly always, and still a bound when few codes are left.
_DRAWS = 8


def _forgetful(partie: Partie, chance: Random) -> tuple[list[Any], bool]:
    """Heeds only the last two answers, as a beginner does."""
    solver = solver_after(partie.regles, partie.historique[-2:])
    played = [guess for guess, _ in partie.historique]
    for _ in range(_DRAWS):
        guess = solver.au_hasard(chance.getrandbits(64))
        if guess not in played:
            break
    return guess, True


def _consistent(partie: Partie, chance: Random) -> tuple[list[Any], bool]:
    return solver_after(partie.regles, partie.historique).au_hasard(chance.getrandbits(64)), True


def _knuth(partie: Partie, chance: Random) -> tuple[list[Any], bool]:
    advice = hint(partie)
    return advice.code, advice.is_exact


LEVELS: dict[str, Breaker] = {"facile": _forgetful, "moyen": _consistent, "difficile": _knuth}
