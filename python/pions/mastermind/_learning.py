"""What a player can learn from a round: a hint, and the review. Neither looks at the secret."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pions._core import Regles
from pions._core.games import Partie, contradictions
from pions._display.pegs import code_text
from pions._display.review import review_html, review_text
from pions._french import number
from pions._solver import Solveur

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


class Hint(NamedTuple):
    code: list[Any]
    possible: int
    is_exact: bool
    may_win: bool


def solver_after(regles: Regles, rows: Iterable[tuple[Sequence[Any], Answer]]) -> Solveur:
    solver = Solveur(regles)
    for guess, answer in rows:
        solver.enregistrer(guess, answer)
    return solver


def count_possible(partie: Partie) -> int:
    return solver_after(partie.regles, partie.historique).nombre_possibles()


def hint(partie: Partie) -> Hint:
    """Knuth's guess, but on the last row always a code that can win."""
    solver = solver_after(partie.regles, partie.historique)
    code, is_exact = solver.conseil_rapide()
    if partie.coups_restants == 1 and contradictions(partie, code):
        code = solver.possibles(1)[0]
    return Hint(code, solver.nombre_possibles(), is_exact, not contradictions(partie, code))


def possible_text(possible: int) -> str:
    if possible == 1:
        return "Il ne reste qu'un code possible."
    return f"Il reste {number(possible)} codes possibles."


def hint_text(partie: Partie) -> str:
    code, possible, is_exact, may_win = hint(partie)
    sentences = [possible_text(possible), f"Essayez : {code_text(code, partie.regles.couleurs)}."]
    if not may_win:
        sentences.append("Ce code n'est pas le secret, mais sa réponse en éliminera beaucoup.")
    if not is_exact:
        sentences.append(
            "Les codes sont trop nombreux pour tout comparer : ce conseil est approché."
        )
    return " ".join(sentences)


def review(partie: Partie) -> Bilan:
    solver, before = Solveur(partie.regles), partie.regles.nombre_codes
    moves = []
    for index, (guess, answer) in enumerate(partie.historique):
        solver.enregistrer(guess, answer)
        after = solver.nombre_possibles()
        earlier = {row + 1: other for row, other in contradictions(partie, guess) if row < index}
        moves.append(Coup(index + 1, guess, answer, before, after, earlier))
        before = after
    return Bilan(partie.regles, moves)
