"""How a call ended, read from a reply that a student's process may have forged."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pions._grading import plain
from pions._grading.incidents import explain_error, explain_interruption
from pions._grading.result import Place

_TOO_LONG = ("steps", "time", "output")


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    printed: str = ""
    # How many entries were typed, and whether the previous call returned this very list.
    typed: int = 0
    is_reused: bool = False
    # At most one of these: the exception's type and message; why the guard stopped the call; the
    # verdict and explanation for a process that was lost.
    error: tuple[str, str] | None = None
    interruption: str = ""
    death: tuple[str, str] | None = None
    place: Place | None = None

    @classmethod
    def read(cls, data: dict[str, Any]) -> Outcome:
        error, place = data.get("error"), data.get("place")
        return cls(
            value=plain.decode(data.get("value")),
            printed=str(data.get("printed", "")),
            typed=int(data.get("typed", 0)),
            is_reused=bool(data.get("reused")),
            error=(str(error[0]), str(error[1])) if error else None,
            interruption=str(data.get("interruption", "")),
            place=Place(str(place[0]), int(place[1]), str(place[2])) if place else None,
        )

    @property
    def has_value(self) -> bool:
        return not (self.error or self.interruption or self.death)

    @property
    def is_too_long(self) -> bool:
        return self.interruption in _TOO_LONG

    @property
    def is_fatal(self) -> bool:
        """Whether it ends the examination: trying again would cost too much."""
        return self.death is not None or self.verdict == "memoire"

    @property
    def verdict(self) -> str:
        """The verdict, if this is the simplest failure."""
        if self.death:
            return self.death[0]
        if self.error:
            return "memoire" if self.error[0] == "MemoryError" else "erreur"
        if self.interruption:
            return "trop_long" if self.is_too_long else "erreur"
        return "faux"

    @property
    def obtained(self) -> str:
        if self.error:
            kind, message = self.error
            return f"{kind}: {message}" if message else kind
        return plain.shown(self.value) if self.has_value else "pas de résultat"

    @property
    def incident(self) -> str:
        if self.death:
            return self.death[1]
        if self.error:
            return explain_error(*self.error)
        return explain_interruption(self.interruption) if self.interruption else ""
