"""`pions verifier`."""

from __future__ import annotations

import argparse
from pathlib import Path

from pions._text.terminal import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exemple : pions verifier mon_jeu.py"
    parser.add_argument("fichier", metavar="FICHIER", help="votre programme (.py ou .ipynb)")
    parser.add_argument(
        "--sujet",
        metavar="FICHIER",
        help="le sujet.toml de votre professeur (par défaut, celui du dossier)",
    )
    parser.add_argument("--exercice", metavar="NOM", help="pour ne voir que cet exercice")
    parser.add_argument(
        "--detail", action="store_true", help="montre aussi le pas à pas et le barème"
    )


def run(arguments: argparse.Namespace) -> int:
    from pions._verifier import verifier

    report = verifier(
        Path(arguments.fichier),
        arguments.exercice,
        sujet=arguments.sujet,
        afficher=not arguments.detail,
    )
    if arguments.detail:
        say(str(report))
    return 0 if report.ok else 1
