"""An exercise, as an assignment sets it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from pions._judge.plan import Exercise

PROGRAM = "programme"
CHECKS = (
    *("demarre", "reponses", "victoire", "defaite", "dernier_coup"),
    *("saisie_invalide", "saisie_redemandee", "secret_cache", "regles", "points"),
)


@dataclass(frozen=True)
class Task:
    """One line of the scale."""

    name: str
    points: float
    # The class's name for the function, or two names. None for a manual item.
    functions: tuple[str, ...]
    # Marked by the teacher, in the adjustments file.
    manual: bool = False
    # A teacher's own exercise, and the file that defines it.
    custom: Exercise | None = None
    file: str | None = None
    # Further names that the class may have given the function.
    other_names: tuple[str, ...] = ()
    # Built-ins and methods that it may not use.
    forbidden: tuple[str, ...] = ()
    # For the whole program: the checks whose weight is not the usual one.
    weights: dict[str, float] = field(default_factory=dict)

    @property
    def is_program(self) -> bool:
        """Graded by playing the copy."""
        return self.name == PROGRAM and not (self.manual or self.custom)

    def as_json(self) -> dict[str, Any]:
        keys: dict[str, Any] = {"points": self.points}
        if self.manual:
            return {**keys, "manuel": True}
        if self.is_program:
            return {**keys, "controles": self.weights} if self.weights else keys
        keys["fonction"] = self.functions[0] if len(self.functions) == 1 else list(self.functions)
        more = {
            "noms": list(self.other_names),
            "interdits": list(self.forbidden),
            "fichier": self.file,
        }
        return {**keys, **{key: value for key, value in more.items() if value}}
