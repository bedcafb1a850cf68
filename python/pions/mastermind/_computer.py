"""The computer as a codebreaker."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

from pions.mastermind._learning import Adviser
from pions.mastermind._solver.assistant import Solveur

# Gives a guess, and False when the size of the game forced a cheaper strategy.
Breaker = Callable[[Adviser, Random], tuple[list[Any], bool]]

# Enough to miss a repeated guess nearly always, and still a bound when few codes are left.
_DRAWS = 8


def _forgetful(adviser: Adviser, chance: Random) -> tuple[list[Any], bool]:
    """Heeds only the last two answers, as a beginner does."""
    solver, rows = Solveur(adviser.partie.regles), adviser.partie.historique
    for row in rows[-2:]:
        solver.enregistrer(*row)
    played = [guess for guess, _ in rows]
    for _ in range(_DRAWS):
        guess = solver.au_hasard(chance.getrandbits(64))
        if guess not in played:
            break
    return guess, True


def _consistent(adviser: Adviser, chance: Random) -> tuple[list[Any], bool]:
    return adviser.catch_up().au_hasard(chance.getrandbits(64)), True


def _knuth(adviser: Adviser, chance: Random) -> tuple[list[Any], bool]:
    advice = adviser.hint()
    return advice.code, advice.is_exact


LEVELS: dict[str, Breaker] = {"facile": _forgetful, "moyen": _consistent, "difficile": _knuth}
