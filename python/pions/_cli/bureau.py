"""`pions bureau`."""

from __future__ import annotations

import argparse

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


def run(arguments: argparse.Namespace) -> int:
    if missing := missing_libraries():
        raise ValueError(missing)
    bureau(arguments.dossier, navigateur=not arguments.sans_navigateur)
    return 0
