"""Chooses the pegs that a function is given, when the assignment leaves that open."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pions._conventions.parameters import pegs_in
from pions._core import Regles
from pions._core.text import unstyled
from pions._heuristics import wording
from pions._model.setting import Setting
from pions._student import plain_values
from pions._student.call.convention import SEEN, Convention
from pions._student.call.describe import Signature, is_palette
from pions._student.plain_values import shown

_MOST_OWN = 10
_NOT_A_PEG = 255

Palettes = Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Pegs:
    colours: tuple[Any, ...]
    as_string: bool = False
    is_own: bool = False
    # What the player types and reads for each colour, when it is not the colour itself.
    labels: tuple[str, ...] = ()
    # Neither the assignment's nor found in the copy: only usual.
    is_foreign: bool = False
    # What stands between them when a guess is typed on one line. None for peg by peg.
    separator: str | None = None
    # What the copy puts for a hole.
    hole: Any = None

    @property
    def texts(self) -> tuple[str, ...]:
        return self.labels or tuple(map(str, self.colours))

    def code(self, places: Sequence[int]) -> Any:
        """Writes a code with these pegs. A place past the last colour is a hole."""
        pegs = [self.colours[place] if place < len(self.colours) else self.hole for place in places]
        return "".join(map(str, pegs)) if self.as_string else pegs

    def places(self, value: object, holes: bool) -> bytes | None:
        """Reads a returned code as places in the palette, or gives None if it is no code."""
        if not isinstance(value, (str, list, tuple)) or isinstance(value, str) != self.as_string:
            return None
        known = self._as_returned if holes else self._as_returned[:-1]
        return bytes(known.index(peg) if peg in known else _NOT_A_PEG for peg in value)

    @cached_property
    def _as_returned(self) -> list[Any]:
        """The colours, then the hole, as they would come back from the student's side."""
        return list(plain_values.decode(plain_values.encode([*self.colours, self.hole])))

    def found_in(self, text: str) -> list[int]:
        """The places of the colours that a text names, in any case, in the singular or plural."""
        names = [name.casefold() for name in self.texts]
        if all(unstyled(name) == name for name in names):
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

    def departs_from(self, setting: Setting) -> bool:
        """Whether these are other colours than the assignment's.

        Digits may be numbers or text, and an accent may be written in two ways.
        """
        return setting.has_palette and _spelled(self.colours) != _spelled(setting.regles.couleurs)

    def overlaps(self, setting: Setting) -> bool:
        """Whether these are the colours that were set, give or take one at either end."""
        ours, theirs = _spelled(self.colours), _spelled(setting.regles.couleurs)
        return setting.has_palette and len(ours) != len(theirs) and len(ours ^ theirs) <= 3

    def described(self) -> str:
        colours = ", ".join(shown(colour, 30) for colour in self.colours)
        origin = " (les couleurs de votre programme)" if self.is_own else ""
        form = " ; chaque code est une chaîne de caractères" if self.as_string else ""
        labels = ", ".join(shown(text, 30) for text in self.labels)
        return f"{colours}{origin}{form}" + (f" ; pour le joueur, {labels}" if labels else "")


def _as_a_word(name: str) -> str:
    return rf"(?<![^\W\d]){re.escape(name)}(?![^\W\ds])" if name.isalpha() else re.escape(name)


def _spelled(colours: Sequence[Any]) -> set[str]:
    return {unicodedata.normalize("NFC", str(colour)) for colour in colours}


def own_palettes(signatures: Sequence[Signature], convention: Convention) -> list[list[Any]]:
    """Gives the palettes that the functions hold, or were seen to be given."""
    inputs = {each.name for each in convention.inputs if each.role != SEEN}
    codes = [pegs_in(found.values.get(name)) for found in signatures for name in inputs]
    parameters = (each for found in signatures for each in found.parameters)
    given = [pegs_in(each.value) for each in parameters if each.name not in inputs]
    held = [palette for found in signatures for palette in found.palettes[:_MOST_OWN]]
    return [pegs for pegs in (*held, *given) if is_palette(pegs) and pegs not in codes]


def candidates(setting: Setting, own: Palettes) -> list[Pegs]:
    """Lists the pegs to try, in order: the assignment's, the copy's own, ints, letters; then each
    as one string.
    """
    regles = setting.regles
    first, count = Pegs(tuple(regles.couleurs)), len(regles.couleurs)
    lists = [
        first,
        *(Pegs(tuple(p), is_own=True) for p in own if isinstance(p[0], plain_values.Opaque)),
    ]
    # A copy that holds the palette that was set is held to it.
    if not (setting.has_palette and first.colours in map(tuple, own)):
        digits = [str((number + 1) % 10) for number in range(count)]
        usual = (
            range(1, count + 1),
            range(count),
            wording.USUAL_INITIALS[:count],
            "ABCDEFGHIJ"[:count],
            digits,
        )
        lists += [Pegs(tuple(p), is_own=True) for p in own if _may_replace(p, own, setting)]
        lists += [Pegs(first.texts)] if setting.has_palette else []
        lists += [Pegs(tuple(palette), is_foreign=True) for palette in usual]
    strings = [
        replace(pegs, colours=pegs.texts, as_string=True)
        for pegs in lists
        if not regles.vides and all(len(text) == 1 for text in pegs.texts)
    ]
    # Letters read better than digits in a string.
    strings.sort(key=lambda pegs: (pegs.is_foreign, not (pegs.is_own or pegs.colours[0].isalpha())))
    distinct: dict[str, Pegs] = {}
    for pegs in strings + lists if setting.as_string else lists + strings:
        distinct.setdefault(repr((pegs.colours, pegs.as_string)), pegs)
    ordered = list(distinct.values())
    return [ordered[0], *sorted(ordered[1:], key=lambda pegs: pegs.departs_from(setting))]


def colours_left_out(pegs: Pegs, played: Sequence[str], setting: Setting) -> tuple[Any, ...]:
    """Gives a game's colours, if these pegs are most of them but not all.

    A draw with one colour more than the rules is the draw's own mistake.
    """
    shared = set(played) & _spelled(pegs.colours)
    is_a_part = len(played) / 2 < len(shared) < len(played)
    if not is_a_part or len(played) not in range(setting.regles.longueur, _MOST_OWN + 1):
        return ()
    if len(played) == len(setting.regles.couleurs) + 1 == len(shared) + 1:
        return ()
    are_numbers = type(pegs.colours[0]) is int and all(text.isdecimal() for text in played)
    return tuple(map(int, played)) if are_numbers else tuple(played)


def only_the_first(setting: Setting, own: Palettes) -> list[Pegs]:
    """Gives the rules' pegs alone, for an exercise that has none."""
    return [Pegs(tuple(setting.regles.couleurs), as_string=bool(setting.as_string))]


def _may_replace(palette: Sequence[Any], own: Palettes, setting: Setting) -> bool:
    """Whether a list of the copy's may be its palette.

    A list that only lacks some of the colours is an oversight, and not another palette.
    """
    regles = setting.regles
    if any(set(palette) < set(each) and len(each) <= len(regles.couleurs) for each in own):
        return False
    shared = len(_spelled(palette) & _spelled(regles.couleurs))
    is_a_part = len(palette) < min(len(regles.couleurs), 2 * shared)
    if setting.has_palette and is_a_part:
        return False
    fewest = min(regles.longueur, len(regles.couleurs) - 1)
    return len(palette) > fewest or (len(palette) == regles.longueur and not is_a_part)
