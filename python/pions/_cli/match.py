"""`pions match`: two players, people or the computer."""

from __future__ import annotations

import argparse

from pions._cli.parser import integer
from pions._cli.rule_options import add_rule_options, read_rules
from pions._ui.console import run_command
from pions.mastermind._duel import LEVELS, play_match


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Les joueurs, le nombre de manches et le niveau sont demandés s'ils manquent. "
        "Exemple : pions match Nord ordinateur --manches 4 --niveau facile"
    )
    parser.add_argument(
        "joueurs",
        nargs="*",
        metavar="JOUEUR",
        help="deux noms, ou « ordinateur » ; un joueur seul affronte l'ordinateur",
    )
    parser.add_argument(
        "--manches", type=integer, metavar="N", help="nombre de manches, pair, de 2 à 100"
    )
    parser.add_argument(
        "--niveau",
        type=str.lower,
        choices=list(LEVELS),
        metavar="NIVEAU",
        help="jeu de l'ordinateur : facile (il ne retient que deux réponses), "
        "moyen (il les retient toutes) ou difficile (règle de Knuth)",
    )
    parser.add_argument(
        "--graine",
        type=integer,
        metavar="N",
        help="avec la même graine, l'ordinateur fait les mêmes tirages",
    )
    add_rule_options(parser)


def run(arguments: argparse.Namespace) -> int:
    players, regles = arguments.joueurs, read_rules(arguments)
    if len(players) > 2:
        raise ValueError(
            "un match se joue à deux. Mettez entre guillemets un nom qui contient une espace."
        )
    return run_command(
        lambda: play_match(regles, players, arguments.manches, arguments.niveau, arguments.graine)
    )
