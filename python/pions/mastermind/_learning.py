"""What a player can learn from a round: a hint, and the review. Neither looks at the secret."""

from __future__ import annotations

from typing import Any, NamedTuple

from pions._core.games import Partie, contradictions
from pions._text.french import number
from pions._ui.pegs import code_text
from pions.mastermind._review import Bilan, Coup
from pions.mastermind._solver.assistant import Solveur


class Hint(NamedTuple):
    code: list[Any]
    is_exact: bool
    may_win: bool


class Adviser:
    """Follows a round. Under the largest rules each row takes a while to take in, so a game
    that catches up after every row never has many to go through when a hint is asked for."""

    def __init__(self, partie: Partie) -> None:
        self.partie = partie
        self._solver = Solveur(partie.regles)
        self._counts = [partie.regles.nombre_codes]

    def catch_up(self) -> Solveur:
        for guess, answer in self.partie.historique[len(self._counts) - 1 :]:
            self._solver.enregistrer(guess, answer)
            self._counts.append(self._solver.nombre_possibles())
        return self._solver

    def hint(self) -> Hint:
        """Knuth's guess, but on the last row always a code that can win."""
        solver = self.catch_up()
        code, is_exact = solver.conseil_rapide()
        if self.partie.coups_restants == 1 and contradictions(self.partie, code):
            code = solver.au_hasard(graine=0)
        return Hint(code, is_exact, may_win=not contradictions(self.partie, code))

    def possible_text(self) -> str:
        possible = self.catch_up().nombre_possibles()
        if possible == 1:
            return "Il ne reste qu'un code possible."
        return f"Il reste {number(possible)} codes possibles."

    def hint_text(self) -> str:
        code, is_exact, may_win = self.hint()
        sentences = [self.possible_text(), f"Essayez : {code_text(code)}."]
        if not may_win:
            sentences.append("Ce code ne peut pas être le secret, mais sa réponse vous aidera.")
        if not is_exact:
            sentences.append(
                "Il y a trop de codes pour tous les comparer : ce conseil est approché."
            )
        return " ".join(sentences)

    def review(self) -> Bilan:
        self.catch_up()
        moves = []
        for index, (guess, answer) in enumerate(self.partie.historique):
            ruled_out = contradictions(self.partie, guess)
            earlier = {row + 1: supposed for row, supposed in ruled_out if row < index}
            before, after = self._counts[index : index + 2]
            moves.append(Coup(index + 1, guess, answer, before, after, earlier))
        return Bilan(self.partie.regles, moves)


# The bodies of three methods of `Partie`.


def hint(partie: Partie) -> list[Any]:
    return Adviser(partie).hint().code


def count_possible(partie: Partie) -> int:
    return Adviser(partie).catch_up().nombre_possibles()


def review(partie: Partie) -> Bilan:
    return Adviser(partie).review()
