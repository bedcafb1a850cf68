"""A worksheet: drawing each student's puzzles, and saving the page."""

from __future__ import annotations

import operator
import os
import random
from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path

from pions._core.somme import Grille, generer
from pions._text.french import number
from pions._text.saving import write_file
from pions.objectif_somme._sheet import SIGNATURE, Handout, SheetPuzzle, sheet_html

LEVELS = ("facile", "moyen", "difficile")
_MOST_EACH = 60
_MOST_STUDENTS = 1000
# About 60 MB of HTML, answers included.
_MOST_CELLS = 300_000
_SEEDS_A_SHEET = 100_000
_MOST_REPEATS = 20


def fiche(
    sortie: str | os.PathLike[str] | None = None,
    *,
    nombre: int = 6,
    lignes: int = 5,
    colonnes: int = 5,
    niveau: str | None = None,
    graine: int | None = None,
    eleves: int | Iterable[str] | None = None,
    titre: str = "Objectif Somme",
    corrige: bool = True,
) -> Path:
    """Écrit une fiche A4 à imprimer, dans un fichier HTML, et renvoie le chemin de ce fichier.

    sortie : le fichier à écrire ; par défaut fiche.html, ou fiche-2.html s'il existe déjà.
    nombre : le nombre de grilles par élève.
    niveau : "facile", "moyen" ou "difficile" ; par défaut, la difficulté monte au fil de la fiche.
    graine : un entier, pour refaire la même fiche. Elle est imprimée en bas de chaque page.
    eleves : un nombre d'élèves ou la liste de leurs noms ; chacun reçoit des grilles différentes.
    corrige : False pour ne pas ajouter les pages de solutions.
    """
    path = _free_name() if sortie is None else _destination(sortie)
    each, names = _counted(nombre, "nombre", _MOST_EACH), _names(eleves)
    if not isinstance(titre, str):
        raise TypeError("titre doit être une chaîne de caractères.")
    if corrige not in (True, False):
        raise TypeError("corrige doit être True ou False.")
    seed = random.randrange(1, 10_000) if graine is None else graine
    # Refuses a bad size, level or seed in the generator's own words.
    generer(lignes, colonnes, niveau=niveau, graine=seed)
    if len(names) * each * lignes * colonnes > _MOST_CELLS:
        raise ValueError(
            f"Cette fiche dépasserait {number(_MOST_CELLS)} cases. Faites-en plusieurs, avec moins "
            "d'élèves ou moins de grilles."
        )
    levels = [niveau] * each if niveau else _rising_levels(each, lignes, colonnes)
    exercises = _distinct(levels * len(names), lignes, colonnes, int(seed))
    handouts = [Handout(name, list(islice(exercises, each))) for name in names]
    page = sheet_html(handouts, titre, int(seed), answers=corrige)
    write_file(path, page.encode("utf-8", "replace"))
    return path


def _rising_levels(total: int, rows: int, columns: int) -> list[str]:
    levels = LEVELS[:1] if (rows, columns) == (2, 2) else LEVELS
    return [levels[rank * len(levels) // total] for rank in range(total)]


def _distinct(levels: list[str], rows: int, columns: int, sheet_seed: int) -> Iterator[SheetPuzzle]:
    """Seeds follow each other, so adding a student at the end changes nobody else's puzzles."""
    seeds = count(sheet_seed * _SEEDS_A_SHEET)
    seen: set[Grille] = set()
    for level in levels:
        for seed in islice(seeds, _MOST_REPEATS):
            puzzle = generer(rows, columns, niveau=level, graine=seed)
            if puzzle not in seen:
                seen.add(puzzle)
                yield SheetPuzzle(puzzle, seed)
                break
        else:
            raise ValueError(
                f"Il n'y a pas assez de grilles {rows}×{columns} de niveau {level} pour qu'elles "
                "soient toutes différentes. Choisissez une taille plus grande."
            )


def _names(students: int | Iterable[str] | None) -> list[str | int | None]:
    if students is None:
        return [None]
    if not isinstance(students, Iterable):
        return list(range(1, _counted(students, "eleves", _MOST_STUDENTS) + 1))
    names = list(islice(students, _MOST_STUDENTS + 1))
    if isinstance(students, str) or not all(isinstance(name, str) for name in names):
        raise TypeError("eleves doit être un nombre d'élèves ou une liste de noms.")
    _counted(len(names), "Le nombre d'élèves", _MOST_STUDENTS)
    return [name.strip() or rank for rank, name in enumerate(names, 1)]


def _counted(value: int, name: str, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} doit être un entier.")
    if not 1 <= operator.index(value) <= most:
        raise ValueError(f"{name} doit être compris entre 1 et {number(most)}.")
    return operator.index(value)


def _free_name() -> Path:
    paths = (Path("fiche.html" if rank == 1 else f"fiche-{rank}.html") for rank in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _destination(output: str | os.PathLike[str]) -> Path:
    """An earlier worksheet may be replaced, since its seed makes it again. Nothing else may."""
    if not isinstance(output, (str, os.PathLike)):
        raise TypeError('sortie doit être un nom de fichier, comme "fiche.html".')
    path = Path(output).expanduser()
    if path.is_dir():
        raise ValueError(f"{path} est un dossier. Donnez un nom de fichier, comme fiche.html.")
    if path.suffix.lower() not in (".html", ".htm"):
        raise ValueError(
            f"{path} : la fiche est une page HTML, dont le nom doit finir par .html. Pour obtenir "
            "un PDF, ouvrez-la dans un navigateur, puis imprimez-la."
        )
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as existing:
            if SIGNATURE.encode() not in existing.read(1000):
                raise ValueError(
                    f"{path} existe déjà, et ce n'est pas une fiche de pions. Choisissez un "
                    "autre nom."
                )
    return path
