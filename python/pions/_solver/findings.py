"""What a `Solveur` has to say: how a guess splits the codes, and which answers conflict."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pions._core import Regles
from pions._display import strategy as display

Answer = tuple[int, int]
Row = tuple[list[Any], Answer]


@dataclass(frozen=True, repr=False)
class Explication:
    """La façon dont une proposition partage les codes encore possibles.

    proposition : le code étudié.
    groupes : pour chaque réponse qu'il peut recevoir, le nombre de codes qui resteraient.
    strategie : la stratégie qui le conseille, ou None si c'est vous qui l'avez choisi.
    """

    regles: Regles
    proposition: list[Any]
    groupes: dict[Answer, int]
    strategie: str | None

    @property
    def nombre_possibles(self) -> int:
        """Le nombre de codes possibles avant de jouer la proposition."""
        return sum(self.groupes.values())

    @property
    def peut_gagner(self) -> bool:
        """True si la proposition peut être le secret."""
        return (self.regles.longueur, 0) in self.groupes

    @property
    def pire(self) -> int:
        """Le nombre de codes qui resteront, dans le pire des cas."""
        return max(self.groupes.values())

    @property
    def moyenne(self) -> float:
        """Le nombre de codes qui resteront, en moyenne."""
        return sum(size * size for size in self.groupes.values()) / self.nombre_possibles

    def __repr__(self) -> str:
        return display.explanation_text(self)

    def _repr_html_(self) -> str:
        return display.explanation_html(self)


@dataclass(frozen=True, repr=False)
class Conflit:
    """Des réponses qu'aucun code ne peut donner ensemble.

    coups : les numéros des coups en cause, à partir de 1. L'un d'eux au moins est faux.
    corrections : pour chacun, les réponses qui suffiraient à tout remettre d'accord.
    historique : tous les coups, sous forme de couples (proposition, réponse).
    """

    regles: Regles
    historique: list[Row]
    corrections: dict[int, list[Answer]]

    @property
    def coups(self) -> list[int]:
        """Les numéros des coups en cause, à partir de 1."""
        return list(self.corrections)

    def __repr__(self) -> str:
        return display.conflict_text(self)

    def _repr_html_(self) -> str:
        return display.conflict_html(self)
