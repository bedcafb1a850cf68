"""Which pegs a function is given, when the assignment leaves that open."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pions._core import Regles
from pions._judge.setting import Setting
from pions._runtime import plain
from pions._runtime.cues import unstyled
from pions._runtime.plain import shown

_INITIALS = "RVBJONMGCP"
_NOT_A_PEG = 255
_TERMINAL_STYLE = re.compile(r"\x1b\[[\d;]*m")


@dataclass(frozen=True)
class Pegs:
    colours: tuple[Any, ...]
    as_string: bool = False
    is_own: bool = False
    # What the player types and reads for each colour, when it is not the colour itself.
    labels: tuple[str, ...] = ()

    @property
    def texts(self) -> tuple[str, ...]:
        return self.labels or tuple(map(str, self.colours))

    def code(self, places: Sequence[int]) -> Any:
        """A place past the last colour is a hole."""
        pegs = [self.colours[place] if place < len(self.colours) else None for place in places]
        return "".join(map(str, pegs)) if self.as_string else pegs

    def places(self, value: object, holes: bool) -> bytes | None:
        """A returned code as places in the palette, or None if it does not have a code's form."""
        if not isinstance(value, (str, list, tuple)) or isinstance(value, str) != self.as_string:
            return None
        known = plain.decode(plain.encode([*self.colours, *[None] * holes]))
        return bytes(known.index(peg) if peg in known else _NOT_A_PEG for peg in value)

    def found_in(self, text: str) -> list[int]:
        """The places of the colours that a text names, in any case, in the singular or plural."""
        names = [name.casefold() for name in self.texts]
        if not any(map(_TERMINAL_STYLE.search, names)):
            text = unstyled(text)
        if all(len(name) == 1 for name in names):
            words = re.findall(r"\w+(?:['’]\w+|°|\(s\))?|\S", text.casefold())
            return [names.index(sign) for w in words if set(w) <= set(names) for sign in w]
        either = "|".join(map(_as_a_word, sorted(names, key=len, reverse=True)))
        return [names.index(name) for name in re.findall(either, text.casefold())]

    def rules(self, regles: Regles) -> Regles:
        """The same rules for as many colours as there are here."""
        return Regles(
            len(self.colours), regles.longueur, doublons=regles.doublons, vides=regles.vides
        )

    def described(self) -> str:
        colours = ", ".join(shown(colour, 30) for colour in self.colours)
        origin = " (les couleurs de votre programme)" if self.is_own else ""
        form = " ; chaque code est une chaîne de caractères" if self.as_string else ""
        labels = ", ".join(shown(text, 30) for text in self.labels)
        return f"{colours}{origin}{form}" + (f" ; pour le joueur, {labels}" if labels else "")


def _as_a_word(name: str) -> str:
    return rf"(?<![^\W\d]){re.escape(name)}(?![^\W\ds])" if name.isalpha() else re.escape(name)


def candidates(setting: Setting, own: Sequence[Sequence[Any]]) -> list[Pegs]:
    """In order: the default names, the copy's own palettes, ints, letters, one string."""
    regles = setting.regles
    count = len(regles.couleurs)
    lists = [Pegs(tuple(regles.couleurs))]
    if not setting.has_palette:
        lists += [
            Pegs(tuple(p), is_own=True) for p in own if len(p) > min(regles.longueur, count - 1)
        ]
        digits = [str((number + 1) % 10) for number in range(count)]
        usual = (range(1, count + 1), range(count), _INITIALS[:count], "ABCDEFGHIJ"[:count], digits)
        lists += [Pegs(tuple(palette)) for palette in usual]
    strings = [
        Pegs(tuple(map(str, pegs.colours)), True, pegs.is_own)
        for pegs in lists
        if not regles.vides and all(len(str(colour)) == 1 for colour in pegs.colours)
    ]
    # Letters read better than digits in a string.
    strings.sort(key=lambda pegs: not (pegs.is_own or pegs.colours[0].isalpha()))
    forms = {None: lists + strings, False: lists, True: strings}[setting.as_string]
    distinct: dict[str, Pegs] = {}
    for pegs in forms:
        distinct.setdefault(repr((pegs.colours, pegs.as_string)), pegs)
    return list(distinct.values())
