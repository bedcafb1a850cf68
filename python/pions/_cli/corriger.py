"""`pions corriger`."""

from __future__ import annotations

import argparse
import atexit
import gc
import os
import sys
from pathlib import Path

from pions._cli.parser import add_isolation, integer
from pions._text.terminal import inert, say

_GRADER_FAULT, _INTERRUPTED = 1, 130
_PATH_OPTIONS = (
    ("--sujet", "FICHIER", "les règles et le barème (.toml) ; sans lui, notes provisoires"),
    ("--sortie", "DOSSIER", "où écrire les notes, le bilan et une page par élève"),
    ("--eleves", "FICHIER", "la liste de la classe (.csv, .xlsx, .ods) : les notes la suivent"),
    ("--moodle", "FICHIER", "le formulaire d'évaluation téléchargé de Moodle, à remplir"),
    ("--ajustements", "FICHIER", "vos points et commentaires, en plus de DOSSIER/ajustements.csv"),
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exemple : pions corriger copies.zip --sortie resultats"
    parser.add_argument(
        "copies", metavar="COPIES", type=_path, help="un fichier, un dossier ou une archive zip"
    )
    for option, metavar, purpose in _PATH_OPTIONS:
        parser.add_argument(option, metavar=metavar, type=_path, help=purpose)
    parser.add_argument(
        "--processus", metavar="N", type=integer, help="combien de copies corriger à la fois"
    )
    add_isolation(parser)
    parser.add_argument("--json", action="store_true", help="affiche les résultats en JSON")


def run(arguments: argparse.Namespace) -> int:
    from pions._classroom import console
    from pions._classroom.grade_class import Options, grade_class

    # On leaving, Python would spend a tenth of a second looking for cycles to free.
    atexit.register(gc.freeze)
    book, folder = grade_class(
        Options(
            arguments.copies,
            assignment=arguments.sujet,
            output=arguments.sortie,
            roster=arguments.eleves,
            worksheet=arguments.moodle,
            adjustments=arguments.ajustements,
            processes=arguments.processus,
            isolation=arguments.isolement,
        )
    )
    if arguments.json:
        sys.stdout.write(book.json_text())
        for notice in console.notices(book):
            say(inert(notice.plain), file=sys.stderr)
    else:
        console.show(book, folder)
    if book.interrupted:
        return _INTERRUPTED
    return _GRADER_FAULT if book.has_fault else 0


def _path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("le chemin est vide")
    return Path(os.path.expanduser(text))
