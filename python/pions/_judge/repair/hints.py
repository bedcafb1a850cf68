"""Mistakes are named by behaviour. When the search shows another cause, the hint says that one."""

from __future__ import annotations

from dataclasses import replace

from pions._judge.exercises import draw_mistakes
from pions._judge.result import Diagnosis, Result
from pions._text.french import listed

_ALWAYS_TRUE = (
    "Une condition est toujours vraie",
    "La vérification est bien là, mais Python ne la lit pas comme vous. Un texte non vide, écrit "
    "seul après or, compte comme vrai, quelle que soit la valeur testée.",
)
_WRAPPED = (
    "Le code est rangé dans une autre liste",
    "La liste renvoyée a un seul élément, qui est lui-même une liste. Que renvoie déjà la fonction "
    "que vous appelez ?",
)


def refined(result: Result, has_bare_alternative: bool, altered: list[str]) -> Result:
    """`altered` are outer variables whose change spoils later calls. The identifier stays."""
    diagnosis, example = result.diagnosis, result.counterexample
    if diagnosis and has_bare_alternative:
        diagnosis = _reworded(diagnosis, *_ALWAYS_TRUE)
    elif diagnosis == draw_mistakes.WRONG_LENGTH and example and example.obtained.startswith("[["):
        diagnosis = _reworded(draw_mistakes.WRONG_LENGTH, *_WRAPPED)
    if not altered:
        return replace(result, diagnosis=diagnosis)
    symptom = (
        f"La fonction modifie {listed(altered[:3])}, qui existe en dehors d'elle. L'appel suivant "
        "n'y retrouve plus les valeurs de départ."
    )
    return replace(result, diagnosis=diagnosis, symptoms=(symptom, *result.symptoms))


def _reworded(diagnosis: Diagnosis, title: str, hint: str) -> Diagnosis:
    return replace(diagnosis, title=title, hint=hint)
