"""What a `Solveur` has to say: how a guess splits the codes, and which answers conflict."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pions._core import Regles
from pions._text.french import count, listed, number
from pions._ui.pegs import (
    code_html,
    code_text,
    feedback_html,
    feedback_text,
)
from pions._ui.tables import (
    block_html,
    paragraph_html,
    table_html,
    table_text,
)
from pions.mastermind._solver.displays import (
    Answer,
    Row,
    bar_html,
    bar_text,
    board_html,
    board_text,
)

REASONS = {
    "premier": "joue le premier code encore possible",
    "knuth": "rend le plus gros groupe aussi petit que possible",
    "parts": "forme le plus de groupes possible",
    "esperance": "laisse le moins de codes en moyenne",
    "entropie": "obtient le plus d'information en moyenne",
    "optimale": "gagne en un minimum de coups en moyenne",
}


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
        return explanation_text(self)

    def _repr_html_(self) -> str:
        return explanation_html(self)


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
        return conflict_text(self)

    def _repr_html_(self) -> str:
        return conflict_html(self)


def conflict_text(conflit: Conflit) -> str:
    board = board_text(conflit.regles, conflit.historique, suspects=conflit.coups)
    return "\n".join([conflict_title(conflit), board, *conflict_remedies(conflit)])


def conflict_html(conflit: Conflit) -> str:
    board = board_html(conflit.regles, conflit.historique, conflit.coups)
    remedies = map(paragraph_html, conflict_remedies(conflit))
    return block_html(paragraph_html(conflict_title(conflit)), board, *remedies)


def conflict_title(conflit: Conflit) -> str:
    rows = listed(map(str, conflit.coups))
    if len(conflit.coups) == 1:
        return f"Avec ces règles, aucun code ne donne la réponse du coup {rows}."
    return f"Les réponses des coups {rows} se contredisent : aucun code ne les donne toutes."


def conflict_remedies(conflit: Conflit) -> list[str]:
    remedies = [
        f"- au coup {row}, {listed(map(str, answers), 'ou')}"
        for row, answers in conflit.corrections.items()
        if answers
    ]
    if not remedies:
        return ["Changer une seule réponse ne suffira pas : il y a au moins deux erreurs."]
    return ["S'il n'y a qu'une erreur, la bonne réponse (bien placés, mal placés) est :", *remedies]


def explanation_text(explication: Explication) -> str:
    guess = code_text(explication.proposition, explication.regles.couleurs)
    rows = [
        (feedback_text(answer), number(size), bar_text(size / explication.pire))
        for answer, size in explication.groupes.items()
    ]
    table = table_text([("Réponse", "Codes", ""), *rows])
    return "\n".join(
        [f"Proposition : {guess}.", _split_title(explication), table, *_verdict(explication)]
    )


def explanation_html(explication: Explication) -> str:
    regles = explication.regles
    rows = [
        (feedback_html(answer, regles.longueur), bar_html(size / explication.pire, size))
        for answer, size in explication.groupes.items()
    ]
    return block_html(
        code_html(explication.proposition, palette=regles.couleurs),
        paragraph_html(_split_title(explication)),
        table_html(("Réponse", "Codes"), rows),
        *map(paragraph_html, _verdict(explication)),
    )


def _split_title(explication: Explication) -> str:
    if explication.nombre_possibles == 1:
        return "Il ne reste qu'un code possible."
    codes, groups = number(explication.nombre_possibles), count(len(explication.groupes), "groupe")
    return f"Selon la réponse, les {codes} codes possibles forment {groups}."


def _verdict(explication: Explication) -> list[str]:
    if explication.nombre_possibles == 1:
        return ["C'est le secret." if explication.peut_gagner else "Ce n'est pas celui-ci."]
    worst, mean = count(explication.pire, "code"), number(explication.moyenne, 1)
    lines = [
        f"Il restera au pire {worst}, et en moyenne {mean}.",
        f"Cette proposition {'peut' if explication.peut_gagner else 'ne peut pas'} être le secret.",
    ]
    if explication.strategie is not None:
        lines.append(f"La stratégie « {explication.strategie} » {REASONS[explication.strategie]}.")
    return lines
