"""`pions deviner`: the player thinks of a code, and the computer finds it."""

from __future__ import annotations

import argparse

from pions._cli.rule_options import add_rule_options, read_rules
from pions._core.solver import STRATEGIES
from pions._text.french import listed
from pions._ui.console import run_command
from pions.mastermind._guessing import Guessing


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--strategie",
        metavar="NOM",
        help=f"{listed(STRATEGIES, 'ou')} (par défaut, knuth, approchée si le jeu est très grand)",
    )
    add_rule_options(parser)


def run(arguments: argparse.Namespace) -> int:
    return run_command(Guessing(read_rules(arguments), arguments.strategie).play)
