"""`pions.bureau`."""

from __future__ import annotations

import os
import sys
from pathlib import Path

_LIBRARIES = ("flask", "platformdirs", "waitress")
_FOLDER = "Devoirs pions"


def bureau(
    dossier: str | os.PathLike[str] | None = None,
    *,
    navigateur: bool = True,
    isolement: str = "auto",
) -> None:
    """Ouvre le bureau de l'enseignant dans le navigateur, comme la commande `pions bureau`.

    On y prépare un sujet, on y dépose les copies, et on y récupère les notes. Rien ne quitte
    l'ordinateur. La fonction se termine quand on clique sur « Quitter ».

    dossier : le dossier d'un devoir (celui de sujet.toml), ou celui qui les contient tous.
        Par défaut, « Devoirs pions », dans vos documents.
    navigateur : False pour seulement afficher l'adresse à ouvrir.
    isolement : comme pour `corriger`.
    """
    if sys.platform in ("emscripten", "wasi"):
        raise RuntimeError(
            "Le bureau demande un Python installé sur l'ordinateur, et non celui d'un navigateur."
        )
    if not (dossier is None or isinstance(dossier, (str, os.PathLike))):
        raise TypeError("dossier doit être le chemin d'un dossier.")
    if missing := missing_libraries():
        raise ModuleNotFoundError(missing)
    from pions._desk.server import serve

    serve(Path(os.path.expanduser(dossier)) if dossier else _usual_folder(), navigateur, isolement)


def missing_libraries() -> str:
    """Says how to install the desk's libraries, or "" if they are there.

    Students' installs go without.
    """
    from importlib.util import find_spec

    if all(map(find_spec, _LIBRARIES)):
        return ""
    return (
        "Il manque les bibliothèques du bureau. Ouvrez bureau_pions.py, dans le kit de la classe : "
        "il les installe sans Internet. Ou bien tapez dans un terminal :\n"
        f'    "{sys.executable}" -m pip install {" ".join(_LIBRARIES)}'
    )


def _usual_folder() -> Path:
    """The system may have moved the documents, to OneDrive or a school's share."""
    from platformdirs import user_documents_path

    homes = (user_documents_path(), Path.home() / "Documents", Path.home())
    existing = (home / _FOLDER for home in homes if (home / _FOLDER).is_dir())
    return next(existing, None) or next(home for home in homes if home.is_dir()) / _FOLDER
