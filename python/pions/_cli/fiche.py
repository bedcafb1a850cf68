"""`pions fiche`: a worksheet of Objectif Somme, to print."""

from __future__ import annotations

import argparse
import re
from pathlib import Path

from pions._cli.parser import integer
from pions._cli.puzzle_options import add_puzzle_options, read_size
from pions._text.terminal import inert, say
from pions.objectif_somme import fiche


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--sortie", metavar="FICHIER", help="fichier à écrire (par défaut : fiche.html)"
    )
    parser.add_argument(
        "--nombre", type=integer, default=6, metavar="N", help="grilles par élève (par défaut : 6)"
    )
    add_puzzle_options(parser, default_level="de plus en plus difficile")
    parser.add_argument(
        "--eleves",
        metavar="N|FICHIER",
        help="des grilles différentes pour chacun : un nombre d'élèves, ou la liste de la classe",
    )
    parser.add_argument(
        "--titre", default="Objectif Somme", metavar="TEXTE", help="titre des pages"
    )
    parser.add_argument("--sans-corrige", action="store_true", help="n'ajoute pas les solutions")


def run(arguments: argparse.Namespace) -> int:
    rows, columns = read_size(arguments)
    path = fiche(
        arguments.sortie,
        nombre=arguments.nombre,
        lignes=rows,
        colonnes=columns,
        niveau=arguments.niveau,
        graine=arguments.graine,
        eleves=None if arguments.eleves is None else _students(arguments.eleves),
        titre=arguments.titre,
        corrige=not arguments.sans_corrige,
    )
    say(f"Fiche écrite : {inert(str(path))}")
    say("Ouvrez-la dans un navigateur pour l'imprimer ou en faire un PDF.")
    if not arguments.sans_corrige:
        say("Attention : les dernières pages contiennent le corrigé.")
    return 0


def _students(argument: str) -> int | list[str]:
    if re.fullmatch(r"-?[0-9]{1,9}", argument):
        return int(argument)
    from pions._classroom.sheets.roster import read_roster

    return [student.name for student in read_roster(Path(argument)).students]
