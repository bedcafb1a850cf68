"""`pions bureau`."""

from __future__ import annotations

import argparse

from pions._cli.parser import add_isolation
from pions._desk.bureau import bureau, missing_libraries


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "dossier",
        metavar="DOSSIER",
        nargs="?",
        help="un devoir, ou le dossier qui les contient tous ; par défaut, « Devoirs pions » "
        "dans vos documents",
    )
    parser.add_argument(
        "--sans-navigateur", action="store_true", help="affiche seulement l'adresse à ouvrir"
    )
    add_isolation(parser)


def run(arguments: argparse.Namespace) -> int:
    if missing := missing_libraries():
        raise ValueError(missing)
    bureau(
        arguments.dossier, navigateur=not arguments.sans_navigateur, isolement=arguments.isolement
    )
    return 0
