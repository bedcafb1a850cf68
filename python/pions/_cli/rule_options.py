"""The options that set Mastermind's rules, shared by its commands."""

from __future__ import annotations

import argparse
import re

from pions._cli.parser import integer
from pions._core import Regles
from pions._ui.console import fold, quoted


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    course = Regles()
    group = parser.add_argument_group("règles, par défaut celles du cours")
    group.add_argument(
        "--couleurs",
        type=_colours,
        default=course.couleurs,
        metavar="N|LISTE",
        help="nombre de couleurs, de 2 à 10, ou leurs noms séparés par des virgules "
        f"({len(course.couleurs)} par défaut)",
    )
    group.add_argument(
        "--longueur",
        type=integer,
        default=course.longueur,
        metavar="N",
        help="nombre de pions d'un code, de 2 à 8 (%(default)s par défaut)",
    )
    group.add_argument(
        "--doublons", action="store_true", help="une couleur peut servir plusieurs fois"
    )
    group.add_argument("--vides", action="store_true", help="un code peut avoir des trous")
    group.add_argument(
        "--coups",
        type=integer,
        default=course.coups,
        metavar="N",
        help="nombre de propositions permises, de 1 à 100 (%(default)s par défaut)",
    )


def read_rules(arguments: argparse.Namespace) -> Regles:
    return Regles(
        arguments.couleurs,
        arguments.longueur,
        doublons=arguments.doublons,
        vides=arguments.vides,
        coups=arguments.coups,
    )


def _colours(text: str) -> int | list[str]:
    if re.fullmatch(r"\s*[-+]?\d{1,9}\s*", text):
        return int(text)
    parts = re.split("[,;]", text) if re.search("[,;]", text) else text.split()
    names = [" ".join(part.split()) for part in parts if part.strip()]
    if len(names) < 2:
        raise argparse.ArgumentTypeError(
            "donnez un nombre, ou des noms séparés par des virgules, comme rouge,vert,bleu,rose"
        )
    folded = [fold(name) for name in names]
    for name in names:
        if folded.count(fold(name)) > 1:
            raise argparse.ArgumentTypeError(f"la couleur {quoted(name)} est donnée deux fois")
    return names
