"""The course's two functions that talk to the player."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pions._core import Regles, note_reached
from pions._core.games import read_entry_rules, read_reminder
from pions._text.french import count
from pions._text.terminal import say
from pions._ui.console import Commands, read_line
from pions._ui.entry import Entry, Refused
from pions._ui.looks import peg_name

# A tuple of its own, so that changing `COULEURS` changes no default.
_COULEURS = tuple(Regles().couleurs)


def valeur_utilisateur(
    couleurs: Sequence[Any] | int = _COULEURS,
    longueur: int = 4,
    *,
    doublons: bool = False,
    vides: bool = False,
) -> list[Any]:
    """Demande une proposition au joueur, pion par pion, et la renvoie dans une liste.

    Une couleur inconnue ou déjà utilisée n'est pas enregistrée : la question est reposée.
    Le joueur peut taper « Rouge », « r » ou toute sa proposition sur une ligne.
    « retour » retire le dernier pion.

    couleurs : la liste des couleurs possibles.
    longueur : le nombre de pions à saisir.
    doublons : True si une couleur peut servir plusieurs fois.
    vides : True si le joueur peut taper « trou », ce qui donne None.
    """
    note_reached("valeur_utilisateur")
    return ask_code(Entry(*read_entry_rules(couleurs, longueur, doublons, vides)), {})


def informations(
    saisis: Sequence[Any], couleurs: Sequence[Any] | int = _COULEURS, longueur: int = 4
) -> None:
    """Rappelle au joueur combien de pions il a saisis, lesquels, et les couleurs au choix.

    >>> informations(["rouge", "bleu"])
    2 pions saisis sur 4 : rouge, bleu.
    Couleurs au choix : rouge, vert, bleu, jaune, orange, noir.
    """
    note_reached("informations")
    pegs, colours, length = read_reminder(saisis, couleurs, longueur)
    entered = f"{count(len(pegs), 'pion saisi', 'pions saisis')} sur {length}"
    say(f"{entered} : {', '.join(map(peg_name, pegs))}." if pegs else f"{entered}.")
    say(f"Couleurs au choix : {', '.join(map(peg_name, colours))}.")


def ask_code(entry: Entry, commands: Commands) -> list[Any]:
    """`valeur_utilisateur`'s dialogue, to which a game adds its commands."""
    while not entry.is_complete:
        informations(entry.pegs, entry.choices, entry.length)
        line = read_line(f"Pion {len(entry.pegs) + 1} : ")
        try:
            entry.take(line, commands)
        except Refused as refusal:
            say(str(refusal))
    return entry.pegs
