"""An exercise, as an assignment sets it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pions._judge.plan import Exercise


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

    def as_json(self) -> dict[str, Any]:
        keys: dict[str, Any] = {"points": self.points}
        if self.manual:
            return {**keys, "manuel": True}
        keys["fonction"] = self.functions[0] if len(self.functions) == 1 else list(self.functions)
        return {**keys, "fichier": self.file} if self.file else keys
