"""Mistakes are named by behaviour. When the search shows another cause, the hint says that one."""

from __future__ import annotations

from dataclasses import replace

from pions._judge.result import Result
from pions._text.french import listed

_ALWAYS_TRUE = (
    "Une condition est toujours vraie",
    "La vérification est bien là, mais Python ne la lit pas comme vous. Un texte non vide, écrit "
    "seul après or, compte comme vrai, quelle que soit la valeur testée.",
)


def refined(result: Result, has_bare_alternative: bool, altered: list[str]) -> Result:
    """`altered` are outer variables whose change spoils later calls. The identifier stays."""
    mistake = result.mistake
    if mistake and has_bare_alternative:
        mistake = mistake.reworded(*_ALWAYS_TRUE)
    if not altered:
        return replace(result, mistake=mistake)
    symptom = (
        f"La fonction modifie {listed(altered[:3])}, qui existe en dehors d'elle. L'appel suivant "
        "n'y retrouve plus les valeurs de départ."
    )
    return replace(result, mistake=mistake, symptoms=(symptom, *result.symptoms))
