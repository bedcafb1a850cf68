"""`pions somme`: Objectif Somme at the console."""

from __future__ import annotations

import argparse
import random

from pions import ciblesColonnes_ex, ciblesLignes_ex, plateau_ex
from pions._cli.puzzle_options import add_puzzle_options, read_size
from pions._ui.console import run_command
from pions.objectif_somme import Grille, Partie, generer
from pions.objectif_somme._play import ConsoleGame


def configure(parser: argparse.ArgumentParser) -> None:
    add_puzzle_options(parser, default_level="tiré au sort")
    parser.add_argument("--exemple", action="store_true", help="joue la grille du sujet de bac")


def run(arguments: argparse.Namespace) -> int:
    if arguments.exemple:
        return run_command(ConsoleGame(Partie(_exam_puzzle(arguments))).play)
    seed = random.randrange(1_000_000) if arguments.graine is None else arguments.graine
    puzzle = generer(*read_size(arguments), niveau=arguments.niveau, graine=seed)
    note = f"Pour rejouer cette grille, ajoutez --graine {seed} à votre commande."
    return run_command(ConsoleGame(Partie(puzzle), note if arguments.graine is None else "").play)


def _exam_puzzle(arguments: argparse.Namespace) -> Grille:
    for option in ("taille", "lignes", "colonnes", "niveau", "graine"):
        if getattr(arguments, option) is not None:
            raise ValueError(f"--exemple choisit déjà la grille : retirez --{option}.")
    return Grille(plateau_ex, ciblesLignes_ex, ciblesColonnes_ex)
