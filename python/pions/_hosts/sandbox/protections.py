"""Says in French what the mechanisms in force amount to."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass

_ALWAYS = (
    "un processus à part pour chaque exercice",
    "temps de calcul limité",
    "mémoire limitée",
    "variables d'environnement masquées",
)
# Each holds when all the mechanisms of one of its alternatives do.
_CONDITIONAL = {
    "lecture des autres copies et de vos fichiers interdite": [{"landlock"}],
    "modification de vos fichiers interdite": [{"landlock", "seccomp"}],
    "réseau coupé": [{"seccomp"}],
    "lancement de programmes interdit": [{"seccomp"}, {"job"}],
    "action sur les autres processus interdite": [{"seccomp"}],
}


@dataclass(frozen=True)
class Protections:
    """What the system enforces in this run and what it does not, as short French phrases."""

    active: tuple[str, ...]
    missing: tuple[str, ...]


def given_by(mechanisms: Set[str]) -> Protections:
    held = [
        phrase
        for phrase, alternatives in _CONDITIONAL.items()
        if any(needed <= mechanisms for needed in alternatives)
    ]
    missing = tuple(phrase for phrase in _CONDITIONAL if phrase not in held)
    return Protections((*_ALWAYS, *held), missing)
