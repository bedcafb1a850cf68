"""A person at the console: what they are told, and how they guess and hide a code."""

from __future__ import annotations

from typing import Any

from pions._core import Regles
from pions._text.french import count
from pions._text.terminal import paint, say
from pions._ui.console import QUIT_COMMANDS, read_hidden_line, say_wrapped
from pions._ui.dialogue import ask_code
from pions._ui.entry import Entry, Refused
from pions._ui.looks import peg_name, with_hole
from pions._ui.pegs import code_labels, code_text, feedback_text
from pions._ui.tables import columns, table_text
from pions.mastermind._learning import Adviser
from pions.mastermind._review import review_remarks, review_table
from pions.mastermind._views import rows_text

NO_MATCH = "aucun pion ne correspond"
_COMMANDS = [
    ("  retour", "retire le dernier pion"),
    ("  possibles", "compte les codes encore possibles"),
    ("  indice", "conseille une proposition"),
    ("  aide", "rappelle les règles"),
    ("  abandonner", "renonce à trouver ce code"),
    ("  quitter", "arrête le jeu"),
]
_LEGEND_WIDTH = 76


class _GivenUp(Exception):
    pass


def say_title(title: str) -> None:
    say(paint(title, "1"))


def say_rules(regles: Regles) -> None:
    repeats = "une couleur peut se répéter" if regles.doublons else "sans répéter de couleur"
    holes = ", et il peut y avoir plusieurs trous" if regles.vides else ""
    say_wrapped(f"Un code compte {regles.longueur} pions, pris parmi ceux-ci ({repeats}{holes}) :")
    say(_legend(regles))
    say_wrapped(
        "Après chaque proposition, un pion rouge (X) signale un pion bien placé, et un "
        "pion blanc (o) un pion présent dans le code mais mal placé."
    )


def say_how_to_type() -> None:
    say_wrapped(
        "Tapez les pions un par un (le nom de la couleur ou son initiale), ou toute la "
        "proposition sur une ligne. Vous pouvez aussi taper :"
    )
    say(table_text(_COMMANDS))


def say_review(adviser: Adviser) -> None:
    bilan = adviser.review()
    if bilan.coups:
        say(f"\n{review_table(bilan, paint)}")
        for remark in review_remarks(bilan):
            say_wrapped(remark)


def break_code(adviser: Adviser, player: str = "") -> None:
    """Asks for guesses until the round is over."""
    partie, regles = adviser.partie, adviser.partie.regles
    commands = {
        **QUIT_COMMANDS,
        **dict.fromkeys(("aide", "?"), lambda: _say_help(regles)),
        **dict.fromkeys(("indice", "conseil"), lambda: say_wrapped(adviser.hint_text())),
        **dict.fromkeys(("abandonner", "abandon"), _give_up),
        "possibles": lambda: say(adviser.possible_text()),
    }
    while not partie.terminee:
        say()
        row = f"Coup {len(partie.historique) + 1} sur {regles.coups}"
        say_title(f"{row} ({player})" if player else row)
        try:
            answer = partie.proposer(ask_code(_entry(regles), commands))
        except _GivenUp:
            partie.abandonner()
        else:
            nothing = f" ({NO_MATCH})" if answer == (0, 0) else ""
            say(f"\n{rows_text(partie, paint)}\nRéponse : {feedback_text(answer)}{nothing}.")
            adviser.catch_up()


def hide_code(regles: Regles) -> list[Any]:
    """Shows nothing that depends on the pegs: no echo, no reminder, no name in a refusal."""
    entry = _entry(regles)
    commands = {**QUIT_COMMANDS, **dict.fromkeys(("aide", "?"), lambda: say_rules(regles))}
    say_wrapped(f"Couleurs au choix : {code_text(entry.choices)}.")
    while not entry.is_complete:
        line = read_hidden_line(f"Pion secret {len(entry.pegs) + 1} sur {entry.length} : ")
        try:
            entry.take(line, commands)
        except Refused as refusal:
            say(refusal.discreet)
    say(f"Les {count(entry.length, 'pion')} sont cachés.")
    return entry.pegs


def _entry(regles: Regles) -> Entry:
    return Entry(regles.couleurs, regles.longueur, regles.doublons, regles.vides)


def _give_up() -> None:
    raise _GivenUp


def _say_help(regles: Regles) -> None:
    say_rules(regles)
    say_how_to_type()


def _legend(regles: Regles) -> str:
    lines = [""]
    for peg in with_hole(regles.couleurs, None, regles.vides):
        item = f"  {code_labels([peg], regles.couleurs, paint)} {peg_name(peg)}"
        if lines[-1] and columns(lines[-1] + item) > _LEGEND_WIDTH:
            lines.append("")
        lines[-1] += item
    return "\n".join(lines)
