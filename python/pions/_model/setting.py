"""The rules under which work is judged, and what they leave open."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any

from pions._core import Regles

UNLIMITED = "illimite"


@dataclass(frozen=True)
class Setting:
    regles: Regles = field(default_factory=Regles)
    # Without a palette, each function gets the pegs that it was written for.
    has_palette: bool = False
    # None leaves the form of a code open too.
    as_string: bool | None = None
    # The secret has no repeat, and a guess may have some.
    repeats_in_guesses: bool = False
    # Otherwise a guess may also be typed on one line.
    is_peg_by_peg: bool = False
    # Whether the number of guesses was set, or is only the course's.
    has_row_count: bool = False
    # The player may guess for ever. `regles.coups` then only says how long a usual game is.
    is_unlimited: bool = False
    # The statement imposed no functions, so the form of the work costs nothing.
    is_free: bool = False
    # Boards of Objectif Somme may have other sizes than the exam's.
    has_any_boards: bool = False
    # The colours that one copy's own game was seen to use. No others are then tried.
    played_colours: tuple[Any, ...] = ()

    @classmethod
    def of(cls, regles: Regles) -> Setting:
        has_palette = regles.couleurs != Regles(len(regles.couleurs), 2).couleurs
        return cls(regles, has_palette, has_row_count=regles.coups != Regles().coups)

    def as_json(self) -> dict[str, Any]:
        """The keys of an assignment file. What is left open is left out."""
        regles, count = self.regles, len(self.regles.couleurs)
        colours = regles.couleurs if self.has_palette else count
        rows = regles.coups if self.has_row_count else None
        keys = {
            "couleurs": json.loads(json.dumps(colours)) if colours != 6 else None,
            "longueur": regles.longueur,
            "doublons": regles.doublons,
            "vides": regles.vides,
            "forme": {None: None, False: "liste", True: "chaine"}[self.as_string],
            "coups": UNLIMITED if self.is_unlimited else rows,
            "doublons_proposition": self.repeats_in_guesses or None,
            "saisie": "pion" if self.is_peg_by_peg else None,
            "plateaux": "libres" if self.has_any_boards else None,
        }
        return {key: value for key, value in keys.items() if value is not None}
