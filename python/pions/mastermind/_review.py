"""The review of a round, as text and as HTML."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from pions._core import Regles
from pions._text.french import count, listed, number
from pions._ui.pegs import code_html, code_labels, feedback_text
from pions._ui.tables import (
    Paint,
    block_html,
    gauge_html,
    paragraph_html,
    table_html,
    table_text,
    unpainted,
    words_html,
)

_BAR_WIDTH = 90

Answer = tuple[int, int]


class Coup(NamedTuple):
    """Un coup, vu par le bilan.

    avant, apres : le nombre de codes possibles avant et après sa réponse.
    contredit : pour chaque coup précédent qu'il contredit, le numéro de ce coup et la
    réponse qu'il aurait reçue si cette proposition était le secret.
    """

    numero: int
    proposition: list[Any]
    reponse: Answer
    avant: int
    apres: int
    contredit: dict[int, Answer]


class Bilan:
    """Le bilan d'une partie. Son attribut coups contient un Coup par proposition."""

    def __init__(self, regles: Regles, coups: list[Coup]) -> None:
        self.regles = regles
        self.coups = coups

    def __repr__(self) -> str:
        return review_text(self)

    def _repr_html_(self) -> str:
        return review_html(self)


def review_text(bilan: Bilan, paint: Paint = unpainted) -> str:
    return "\n".join([review_table(bilan, paint), *review_remarks(bilan)])


def review_table(bilan: Bilan, paint: Paint = unpainted) -> str:
    if not bilan.coups:
        return _title(bilan)
    palette = bilan.regles.couleurs
    rows = [
        (f"{coup.numero:>4}", code_labels(coup.proposition, palette, paint), _narrowing(coup))
        for coup in bilan.coups
    ]
    return f"{_title(bilan)}\n{table_text([('Coup', 'Proposition', 'Codes restants'), *rows])}"


def review_html(bilan: Bilan) -> str:
    palette, total = bilan.regles.couleurs, bilan.regles.nombre_codes
    rows = [
        (
            str(coup.numero),
            code_html(coup.proposition, feedback=coup.reponse, palette=palette)
            # In the same cell, so that a phone can put it under the pegs.
            + f'<span style="display:inline-block">{_bar(coup.apres, total)}'
            + f"{words_html(_narrowing(coup))}</span>",
        )
        for coup in bilan.coups
    ]
    table = table_html(("Coup", "Proposition, réponse et codes restants"), rows) if rows else ""
    remarks = map(paragraph_html, review_remarks(bilan))
    return block_html(paragraph_html(_title(bilan)), table, *remarks)


def review_remarks(bilan: Bilan) -> list[str]:
    remarks = [_contradiction(coup, bilan) for coup in bilan.coups if coup.contredit]
    if not remarks and len(bilan.coups) > 1:
        return ["Aucun coup ne contredisait une réponse déjà reçue."]
    return remarks


def _title(bilan: Bilan) -> str:
    codes = count(bilan.regles.nombre_codes, "code")
    return f"Bilan : au départ, {codes} étaient possibles."


def _narrowing(coup: Coup) -> str:
    if coup.reponse[0] == len(coup.proposition):
        return f"trouvé parmi {number(coup.avant)}" if coup.avant > 1 else "trouvé"
    if coup.apres == coup.avant:
        return f"{number(coup.apres)} (rien de nouveau)"
    return f"{number(coup.apres)} sur {number(coup.avant)}"


def _contradiction(coup: Coup, bilan: Bilan) -> str:
    """Explains the earliest of the answers that the guess contradicts."""
    first, supposed = next(iter(coup.contredit.items()))
    rows = listed(map(str, coup.contredit))
    answers = "les réponses aux coups" if len(coup.contredit) > 1 else "la réponse au coup"
    same = next(other.numero for other in bilan.coups if other.proposition == coup.proposition)
    if same < coup.numero:
        return f"Le coup {coup.numero} contredit {answers} {rows} : il répète le coup {same}."
    return (
        f"Le coup {coup.numero} contredit {answers} {rows} : si c'était le secret, "
        f"le coup {first} aurait reçu « {feedback_text(supposed)} », "
        f"et non « {feedback_text(bilan.coups[first - 1].reponse)} »."
    )


def _bar(left: int, total: int) -> str:
    """On a log scale, where equal steps are equal amounts of information."""
    width = 2 + round(_BAR_WIDTH * math.log(left) / math.log(total))
    return gauge_html(width, _BAR_WIDTH + 10)
