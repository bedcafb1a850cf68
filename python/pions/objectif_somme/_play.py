"""Objectif Somme at the console, with moves such as "L0 C3" or "g 2 4"."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pions._core.somme import Grille, Partie, generer
from pions._text.french import count
from pions._text.terminal import paint, say
from pions._ui.board import Board, Places, board_text
from pions._ui.console import Commands, ask, fold, nearest, quoted, run_game, say_wrapped
from pions._ui.tables import table_text
from pions.objectif_somme._views import RULES, WON, position

ACTIONS = ("vider", "garder", "remettre")
_SYNONYMS = {
    **{word: action for action in ACTIONS for word in (action, action[0], action[:-1])},
    **dict.fromkeys(("effacer", "barrer"), "vider"),
}
_FIRST_WORD = re.compile(r"([a-z]*?)\s*(?=$|[^a-z]|[lc]\s*\d)")
_NUMBER = re.compile(r"([lc]?) ?([0-9]{1,4})(?![0-9])")
_SEPARATORS = re.compile(r"[(),;\[\]]|\bet\b")
_EXAMPLE = "Donnez une ligne et une colonne, par exemple : L0 C1"


class Move(NamedTuple):
    action: str
    cells: list[tuple[int, int]]


def read_move(typed: str, commands: Iterable[str]) -> Move:
    """Raises a `ValueError` that says what to type. `commands` are only for its suggestion."""
    text = fold(_SEPARATORS.sub(" ", fold(typed)))
    text = re.sub(r"\b(?:(l)igne|(c)olonne)s?", r"\1\2", text)
    start = _FIRST_WORD.match(text)
    word, rest = (start[1], text[start.end() :]) if start else ("", text)
    if word and word not in _SYNONYMS:
        close = nearest(word, [*ACTIONS, *commands])
        advice = f"Vouliez-vous dire « {close} » ?" if close else "Tapez aide pour les commandes."
        raise ValueError(f"{quoted(typed)} n'est pas une commande. {advice}")
    if not rest:
        raise ValueError(f"Quelle case ? {_EXAMPLE}")
    cells = None if _NUMBER.sub("", rest).strip() else _cells(_NUMBER.findall(rest))
    if not cells:
        raise ValueError(f"{quoted(typed)} ne désigne pas clairement une case. {_EXAMPLE}")
    return Move(_SYNONYMS.get(word, "vider"), cells)


def _cells(numbers: list[tuple[str, str]]) -> list[tuple[int, int]] | None:
    """Two bare numbers, or groups such as "L0 C1 C2", or else groups such as "C1 L0 L2"."""
    letters = "".join(letter or "-" for letter, _ in numbers)
    if letters == "--":
        return [(int(numbers[0][1]), int(numbers[1][1]))]
    if not re.fullmatch(r"(lc+)+|(cl+)+", letters):
        return None
    cells, leader = [], 0
    for letter, number in numbers:
        if letter == letters[0]:
            leader = int(number)
        else:
            cells.append((leader, int(number)) if letter == "c" else (int(number), leader))
    return cells


_HELP = [
    ("  L0 C1", "vide cette case (ou : 0 1) ; L0 C1 C2 en vide deux"),
    ("  garder L0 C1", "marque un chiffre dont vous êtes sûr (ou : g 0 1)"),
    ("  remettre L0 C1", "remet la case comme au départ (ou : r 0 1)"),
    ("  annuler", "annule le dernier coup ; recommencer les annule tous"),
    ("  indice", "explique une étape ; demandé une seconde fois, il la joue"),
    ("  aide", "rappelle les règles"),
    ("  abandonner", "montre la solution"),
    ("  quitter", "arrête le jeu"),
]
_LEGEND = "-7- : case vidée    (7) : chiffre gardé    = : somme juste    * : somme fausse"


def jouer(grille: Grille | None = None) -> Partie:
    """Joue une partie au clavier, et renvoie cette Partie telle que vous l'avez laissée.

    grille : par défaut, une grille de 5 cases sur 5 tirée par generer().
    """
    partie = Partie(generer() if grille is None else grille)
    run_game(ConsoleGame(partie).play)
    return partie


class _PuzzleGivenUp(Exception):
    pass


class _Moved(Exception):
    """Leaves the prompt, since the command that was typed may have won the game."""


class ConsoleGame:
    def __init__(self, partie: Partie, note: str = "") -> None:
        self._partie = partie
        self._note = note
        self._hints = 0
        self._hint_is_shown = False
        self._commands: Commands = {
            **dict.fromkeys(("aide", "?"), self._help),
            **dict.fromkeys(("indice", "i", "conseil"), self._hint),
            **dict.fromkeys(("annuler", "retour", "a"), self._undo),
            **dict.fromkeys(("abandonner", "abandon", "solution"), self._give_up),
            "recommencer": self._restart,
            "": self._show,
        }

    def play(self) -> None:
        level = self._partie.grille.niveau
        say(paint(f"Objectif Somme (niveau {level})" if level else "Objectif Somme", "1"))
        if self._note:
            say(self._note)
        self._help()
        try:
            while not self._partie.gagnee:
                with suppress(_Moved):
                    self._move(ask("Votre coup : ", self._commands))
        except _PuzzleGivenUp:
            say("\nVoici la solution :")
            self._draw(self._partie.grille.solution() or [])
        else:
            say(paint(WON, "1"))
            say(
                f"Vous avez utilisé {count(self._hints, 'indice')}."
                if self._hints
                else "Sans indice !"
            )

    def _move(self, typed: str) -> None:
        suggestions = [word for word in (*self._commands, "quitter") if len(word) > 1]
        try:
            action, cells = read_move(typed, suggestions)
            changed = self._partie._play(action, cells)
        except ValueError as refusal:
            say_wrapped(str(refusal))
        else:
            self._report(
                changed, "Ce coup ne change rien. Pour revenir en arrière : annuler ou remettre."
            )

    def _report(self, changed: bool, otherwise: str = "") -> None:
        if not changed:
            say(otherwise)
            return
        self._hint_is_shown = False
        self._show()
        raise _Moved

    def _undo(self) -> None:
        self._report(self._partie.annuler(), "Il n'y a aucun coup à annuler.")

    def _restart(self) -> None:
        self._report(self._partie.recommencer(), "Le plateau est déjà comme au départ.")

    def _hint(self) -> None:
        if self._hint_is_shown:
            self._report(self._partie.suivre_indice() is not None)
        elif hint := self._partie.indice():
            self._hints += 1
            self._hint_is_shown = True
            self._show(highlight=hint.cases)
            say_wrapped(f"Indice : {hint.texte}")
            say("Jouez ce coup (marqué par >), ou tapez encore indice pour le faire jouer.")

    def _give_up(self) -> None:
        raise _PuzzleGivenUp

    def _help(self) -> None:
        say_wrapped(RULES)
        say(table_text(_HELP))
        say(_LEGEND)
        self._show()

    def _show(self, highlight: Places = ()) -> None:
        self._draw(self._partie.plateau, self._partie.gardees, highlight)

    def _draw(self, board: Board, kept: Places = (), highlight: Places = ()) -> None:
        painted = partial(board_text, paint=paint)
        say(f"\n{position(painted, self._partie.grille, board, kept=kept, highlight=highlight)}\n")
