"""`pions.verifier`: a function is tried in this process, and a whole program as a class's copy."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pions._assignment.assignment import PROGRAM
from pions._authoring.exercice import Exercice
from pions._core import Regles
from pions._grading.verify_function import assignment_for, check_function
from pions._report.rapport import Rapport

_Function = Callable[..., object]


def verifier(
    fonction: _Function | Sequence[_Function] | str | os.PathLike[str],
    exercice: str | Exercice | None = None,
    *,
    regles: Regles | None = None,
    sujet: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    afficher: bool = True,
) -> Rapport:
    """Essaie votre fonction sur tous les cas, et dit si elle est juste ou pourquoi elle est fausse.

    fonction : votre fonction, sans parenthèses ; ou une paire (bien_places, mal_places) ; ou le
        nom de votre fichier, comme "mon_jeu.py", qui est alors corrigé et joué en entier.
    exercice : ce qu'elle doit faire, par exemple "positionnement" ; par défaut, son nom. Dans un
        notebook, verifier(partie, "programme") joue contre votre jeu entier.
    regles : d'autres règles que celles du cours, comme pions.mastermind.Regles(doublons=True).
    sujet : le fichier sujet.toml de votre professeur, pour être vérifié avec ses règles. Pour
        un fichier, c'est par défaut celui de son dossier.
    afficher : False pour obtenir le rapport sans l'afficher.

    >>> def victoire(secret, proposition):
    ...     return secret[0] == proposition[0]
    >>> verifier(victoire, afficher=False).verdict
    'faux'
    """
    # A bare word is more likely a function's name in quotes, which gets its own message.
    if isinstance(fonction, os.PathLike) or (
        isinstance(fonction, str) and not fonction.isidentifier()
    ):
        from pions._classroom.verify_file import check_file

        beside = os.path.join(os.path.dirname(fonction), "sujet.toml")
        if regles is None and sujet is None and os.path.isfile(beside):
            sujet = beside
        return check_file(fonction, exercice, assignment_for(regles, sujet), afficher)
    history = getattr(fonction, "__globals__", {}).get("In")
    if exercice == PROGRAM and isinstance(history, list):
        from pions._classroom.verify_file import check_notebook

        return check_notebook(history, assignment_for(regles, sujet), afficher)
    return check_function(fonction, exercice, regles, sujet, afficher)
