"""`pions mastermind`: the course's game."""

from __future__ import annotations

import argparse

from pions._cli.parser import integer
from pions._cli.rule_options import add_rule_options, read_rules
from pions._ui.console import run_command
from pions.mastermind import Partie
from pions.mastermind._solo import play_solo


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--graine",
        type=integer,
        metavar="N",
        help="la même graine donne toujours le même code secret",
    )
    add_rule_options(parser)


def run(arguments: argparse.Namespace) -> int:
    return play_solo(Partie(read_rules(arguments), graine=arguments.graine), run_command)
