"""Objectif Somme at the console."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from pions._core.somme import Grille, Partie, generer
from pions._text.french import count
from pions._text.terminal import paint, say
from pions._ui.board import board_text
from pions._ui.board_view import Board, Places
from pions._ui.console import Commands, ask, run_game, say_wrapped
from pions._ui.tables import table_text
from pions.objectif_somme._moves import read_move
from pions.objectif_somme._views import RULES, WON, position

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


class _GivenUp(Exception):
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
        except _GivenUp:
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
        raise _GivenUp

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
