"""The scale used when the teacher gives no assignment file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from pions._copies.model import Copy
from pions._judge.exercises.course import COURSE
from pions._source.source import defined_functions
from pions._text.french import listed

CANDIDATES = [name for name in COURSE if name != "informations"]
"""`informations` is optional in the course."""
_NAMES_SHOWN = 6


def common_exercises(copies: Sequence[Copy]) -> list[str]:
    """Those that at least half the readable copies define. With none readable, all of them."""
    authors, readable = _survey(copies)
    return [name for name in CANDIDATES if 2 * authors[name] >= readable]


def why_none(copies: Sequence[Copy]) -> str:
    authors, _ = _survey(copies)
    commonest = sorted(authors, key=lambda name: (-authors[name], name))[:_NAMES_SHOWN]
    seen = (
        f"on y trouve surtout {listed(commonest)}" if commonest else "elles n'ont aucune fonction"
    )
    return (
        f"Aucune fonction du cours ({', '.join(CANDIDATES)}) n'est définie dans au moins la moitié "
        f"des copies : {seen}.\nDites quoi noter dans un fichier donné à --sujet, par exemple :\n"
        '  [exercices.positionnement]\n  points = 8\n  fonction = "le_nom_dans_votre_classe"'
    )


def _survey(copies: Sequence[Copy]) -> tuple[Counter[str], int]:
    readable = [copy for copy in copies if copy.programs]
    authors: Counter[str] = Counter()
    for copy in readable:
        authors.update({name for _, source in copy.programs for name in defined_functions(source)})
    return authors, len(readable)
