"""`Solveur`: an assistant for a game under way."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

from pions._core import Regles
from pions._core.solver import Position, read_rules
from pions._text.french import count
from pions._ui.tables import (
    block_html,
    paragraph_html,
)
from pions.mastermind._solver.displays import Row, board_html, board_text, progress
from pions.mastermind._solver.findings import Conflit, Explication, conflict_html, conflict_text
from pions.mastermind._solver.strategies import read_strategy


class Solveur:
    """Un assistant qui cherche le code secret à partir des réponses déjà obtenues.

    regles : les règles du jeu, comme Regles(doublons=True) ; par défaut, celles du cours.
    strategie : "premier", "knuth", "parts", "esperance", "entropie" ou "optimale".

    >>> solveur = Solveur()
    >>> solveur.conseil()
    ['rouge', 'vert', 'bleu', 'jaune']
    >>> solveur.enregistrer(["rouge", "vert", "bleu", "jaune"], (1, 2))
    >>> solveur.nombre_possibles()
    72
    """

    __module__ = "pions.mastermind"

    def __init__(self, regles: Regles | None = None, strategie: str = "knuth") -> None:
        self._rules = read_rules(regles)
        self._strategy = read_strategy(strategie)
        self._position = Position(self._rules, [])
        self._advice: list[Any] | None = None

    @property
    def regles(self) -> Regles:
        """Les règles du jeu."""
        return self._rules

    @property
    def strategie(self) -> str:
        """Le nom de la stratégie qui donne les conseils."""
        return self._strategy

    @property
    def historique(self) -> list[Row]:
        """Les coups enregistrés, sous forme de couples (proposition, réponse)."""
        return self._position.rows()

    def enregistrer(self, code: Sequence[Any], reponse: Sequence[int]) -> None:
        """Note qu'une proposition a reçu la réponse (bien placés, mal placés).

        Une réponse qui contredit les autres est notée elle aussi, car l'erreur peut être plus
        ancienne : il ne reste alors aucun code possible, et conflit() dit où chercher.
        """
        self._play([*self.historique, (code, reponse)])

    def corriger(
        self, coup: int, reponse: Sequence[int], *, code: Sequence[Any] | None = None
    ) -> None:
        """Remplace la réponse d'un coup. Le premier coup porte le numéro 1.

        code : la bonne proposition, si elle aussi a été mal notée.
        """
        rows: list[tuple[object, object]] = [*self.historique]
        index = _row_index(coup, len(rows))
        rows[index] = (rows[index][0] if code is None else code, reponse)
        self._play(rows)

    def annuler(self) -> None:
        """Oublie le dernier coup enregistré."""
        if not self.historique:
            raise ValueError("aucun coup n'est enregistré : il n'y a rien à annuler.")
        self._play(self.historique[:-1])

    def nombre_possibles(self) -> int:
        """Renvoie le nombre de codes qui peuvent encore être le secret."""
        return self._position.count()

    def possibles(self, limite: int | None = None) -> list[list[Any]]:
        """Renvoie les codes qui peuvent encore être le secret, dans l'ordre des couleurs.

        limite : le nombre de codes à renvoyer au plus.
        """
        return self._position.codes(limite)

    def au_hasard(self, graine: int | None = None) -> list[Any]:
        """Tire un code au hasard parmi ceux qui sont encore possibles.

        graine : un entier ; la même graine donne toujours le même code.
        """
        self._check_agreement()
        return self._position.draw(graine)

    def conseil(self) -> list[Any]:
        """Renvoie la proposition que la stratégie jouerait maintenant."""
        self._check_agreement()
        if self._advice is None:
            with progress("Recherche du meilleur coup") as show:
                self._advice = self._position.guess(self._strategy, show)
        return list(self._advice)

    def conseil_rapide(self) -> tuple[list[Any], bool]:
        """Renvoie une proposition en moins d'une seconde, quelles que soient les règles.

        Le résultat est un couple : la proposition, puis True si c'est bien celle de la
        stratégie, ou False s'il a fallu se contenter d'un calcul approché.
        """
        self._check_agreement()
        return self._position.quick_guess(self._strategy)

    def expliquer(self, code: Sequence[Any] | None = None) -> Explication:
        """Montre combien de codes resteraient après chaque réponse à une proposition.

        code : la proposition à étudier ; par défaut, celle de conseil().
        """
        self._check_agreement()
        guess, classes = self._position.split(self.conseil() if code is None else code)
        adviser = self._strategy if code is None else None
        return Explication(self._rules, guess, dict(classes), adviser)

    def conflit(self) -> Conflit | None:
        """Dit quelles réponses se contredisent, ou renvoie None si un code les donne toutes."""
        if self.nombre_possibles():
            return None
        corrections = {row + 1: answers for row, answers in self._position.conflict()}
        return Conflit(self._rules, self.historique, corrections)

    def __repr__(self) -> str:
        return solver_repr(self)

    def __str__(self) -> str:
        return solver_text(self)

    def _repr_html_(self) -> str:
        return solver_html(self)

    def _play(self, rows: Sequence[tuple[object, object]]) -> None:
        self._position = Position(self._rules, rows)
        self._advice = None

    def _check_agreement(self) -> None:
        conflit = self.conflit()
        if conflit is not None:
            raise ValueError(
                f"{conflit}\nPour changer une réponse : solveur.corriger(coup, (bien, mal))."
            )


def _row_index(coup: Any, rows: int) -> int:
    if isinstance(coup, bool) or not hasattr(coup, "__index__"):
        raise TypeError("coup doit être un entier : le numéro du coup à corriger, à partir de 1.")
    if not 1 <= coup <= rows:
        recorded = count(rows, "coup enregistré", "coups enregistrés")
        raise ValueError(
            f"ce coup n'existe pas : il y a {recorded}, et le premier porte le numéro 1."
        )
    return operator.index(coup) - 1


def solver_repr(solveur: Solveur) -> str:
    rows = count(len(solveur.historique), "coup")
    return f"<Solveur {solveur.strategie} : {rows}, {_codes_left(solveur.nombre_possibles())}>"


def solver_text(solveur: Solveur) -> str:
    conflit = solveur.conflit()
    if conflit is not None:
        return conflict_text(conflit)
    board = [board_text(solveur.regles, solveur.historique)] if solveur.historique else []
    return "\n".join([_solver_title(solveur), *board])


def solver_html(solveur: Solveur) -> str:
    conflit = solveur.conflit()
    if conflit is not None:
        return conflict_html(conflit)
    board = board_html(solveur.regles, solveur.historique) if solveur.historique else ""
    return block_html(paragraph_html(_solver_title(solveur)), board)


def _codes_left(codes: int) -> str:
    return count(codes, "code possible", "codes possibles") if codes else "aucun code possible"


def _solver_title(solveur: Solveur) -> str:
    return f"Solveur « {solveur.strategie} » : {_codes_left(solveur.nombre_possibles())}."
