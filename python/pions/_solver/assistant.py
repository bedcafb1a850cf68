"""`Solveur`: an assistant for a game under way."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pions._core import Regles
from pions._core.solver import Position


class Solveur:
    """Un assistant qui cherche le code secret à partir des réponses déjà obtenues."""

    def __init__(self, regles: Regles | None = None, strategie: str = "knuth") -> None:
        self._position = Position(regles)
        self._strategy = strategie

    def enregistrer(self, code: Sequence[Any], reponse: Sequence[int]) -> None:
        """Note qu'une proposition a reçu la réponse (bien placés, mal placés)."""
        self._position = self._position.after(code, reponse)

    def nombre_possibles(self) -> int:
        """Renvoie le nombre de codes qui peuvent encore être le secret."""
        return self._position.count

    def possibles(self, limite: int | None = None) -> list[list[Any]]:
        """Renvoie les codes qui peuvent encore être le secret, dans l'ordre des couleurs."""
        return self._position.codes(limite)

    def au_hasard(self, graine: int | None = None) -> list[Any]:
        """Tire un code au hasard parmi ceux qui sont encore possibles."""
        return self._position.draw(graine)

    def conseil(self) -> list[Any]:
        """Renvoie la proposition que la stratégie jouerait maintenant."""
        return self._position.guess(self._strategy, lambda done: None)

    def conseil_rapide(self) -> tuple[list[Any], bool]:
        """Renvoie sans attendre une proposition, et True si c'est bien celle de la stratégie."""
        return self._position.quick_guess(self._strategy)
