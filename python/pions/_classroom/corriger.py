"""`pions.corriger`."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Union

_Path = Union[str, "os.PathLike[str]"]


def corriger(
    copies: _Path,
    sujet: _Path | Mapping[str, Any] | None = None,
    *,
    sortie: _Path | None = None,
    eleves: _Path | None = None,
    moodle: _Path | None = None,
    ajustements: _Path | None = None,
    processus: int | None = None,
    isolement: str = "auto",
) -> dict[str, Any]:
    """Corrige les copies d'une classe, comme la commande `pions corriger`.

    copies : un fichier, un dossier, ou l'archive zip de Moodle ou de Capytale.
    sujet : les règles et le barème (fichier .toml ou dictionnaire). Sinon, notes provisoires.
    sortie : le dossier où écrire les notes et une page par élève.
    eleves : la liste de la classe, dont les lignes suivront l'ordre.
    moodle : le formulaire d'évaluation de Moodle, à remplir.
    ajustements : vos points et vos commentaires, en plus de ceux du dossier de sortie.
    processus : le nombre de copies corrigées en même temps.
    isolement : ce qui tient les copies à l'écart de vos fichiers : "auto", "systeme", "wasm" (avec
        pions-wasm), ou "aucun" si vous leur faites confiance.

    Renvoie un dictionnaire, celui que contient resultats.json :

        resultats = corriger("copies.zip", "sujet.toml", sortie="resultats")
        for copie in resultats["copies"]:
            print(copie["eleve"], copie["note"])
    """
    if sys.platform in ("emscripten", "wasi"):
        raise RuntimeError(
            "corriger isole chaque copie dans un processus, ce qu'un navigateur ne permet pas. "
            "Lancez-le sur un ordinateur. Ici, verifier(ma_fonction) vérifie une fonction."
        )
    from pions._classroom.grade_class import Options, grade_class

    if processus is not None and (isinstance(processus, bool) or not isinstance(processus, int)):
        raise TypeError("processus doit être un nombre entier.")
    options = Options(
        _path("copies", copies),
        assignment=sujet if isinstance(sujet, Mapping) else _optional_path("sujet", sujet),
        output=_optional_path("sortie", sortie),
        roster=_optional_path("eleves", eleves),
        worksheet=_optional_path("moodle", moodle),
        adjustments=_optional_path("ajustements", ajustements),
        processes=processus,
        isolation=isolement,
    )
    try:
        book, _ = grade_class(options)
    except FileNotFoundError as error:
        message = "Ce fichier ou ce dossier n'existe pas"
        raise FileNotFoundError(error.errno, message, error.filename) from None
    if book.interrupted:
        raise KeyboardInterrupt
    return book.as_json()


def _path(argument: str, value: object) -> Path:
    if not isinstance(value, (str, os.PathLike)):
        raise TypeError(
            f"{argument} doit être le chemin d'un fichier ou d'un dossier, "
            f"et non une valeur de type {type(value).__name__}."
        )
    if value == "":
        raise ValueError(f"{argument} est vide : il faut un chemin.")
    return Path(os.path.expanduser(value))


def _optional_path(argument: str, value: object) -> Path | None:
    return None if value is None else _path(argument, value)
