"""The options that `pions somme` and `pions fiche` share."""

from __future__ import annotations

import argparse

from pions._cli.parser import integer
from pions.objectif_somme._worksheet import LEVELS


def add_puzzle_options(parser: argparse.ArgumentParser, *, default_level: str) -> None:
    sizes = {
        "--taille": "côté d'une grille carrée, de 2 à 15 (par défaut : 5)",
        "--lignes": "nombre de lignes, pour une grille rectangulaire",
        "--colonnes": "nombre de colonnes, pour une grille rectangulaire",
    }
    for option, text in sizes.items():
        parser.add_argument(option, type=integer, metavar="N", help=text)
    parser.add_argument(
        "--niveau", type=str.lower, choices=LEVELS, help=f"par défaut : {default_level}"
    )
    parser.add_argument(
        "--graine", type=integer, metavar="N", help="la même graine redonne les mêmes grilles"
    )


def read_size(arguments: argparse.Namespace) -> tuple[int, int]:
    side = 5 if arguments.taille is None else arguments.taille
    rows, columns = arguments.lignes, arguments.colonnes
    return side if rows is None else rows, side if columns is None else columns
