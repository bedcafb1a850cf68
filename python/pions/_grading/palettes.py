"""Which pegs a function is given, when the assignment leaves that open."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pions._core import Regles
from pions._grading.instrument import nested_codes
from pions._grading.plain import shown
from pions._grading.reach import Reach

if TYPE_CHECKING:
    from pions._grading.assignment import Setting

_MOST_OWN = 6
_LARGEST = 10
_INITIALS = "RVBJONMGCP"


@dataclass(frozen=True)
class Pegs:
    colours: tuple[Any, ...]
    as_string: bool = False
    is_own: bool = False

    def code(self, places: Sequence[int]) -> Any:
        """A place past the last colour is a hole."""
        pegs = [self.colours[place] if place < len(self.colours) else None for place in places]
        return "".join(map(str, pegs)) if self.as_string else pegs

    def rules(self, regles: Regles) -> Regles:
        """The same rules for as many colours as there are here."""
        return Regles(
            len(self.colours), regles.longueur, doublons=regles.doublons, vides=regles.vides
        )

    def described(self) -> str:
        colours = ", ".join(shown(colour, 30) for colour in self.colours)
        origin = " (les couleurs de votre programme)" if self.is_own else ""
        form = " ; chaque code est une chaîne de caractères" if self.as_string else ""
        return f"{colours}{origin}{form}"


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


def own_palettes(reach: Reach) -> list[list[Any]]:
    """The collections that the function can reach and that could be its colours."""
    constants = [
        constant
        for function in reach.functions
        for code in nested_codes(function.__code__)
        for constant in code.co_consts
        if type(constant) is not str or constant.isupper() or constant.isdigit()
    ]
    named = [namespace.get(name) for namespace, name in reach.variables]
    containers = [value for value in reach.values if type(value) is not str]
    found: list[list[Any]] = []
    for value in (*named, *containers, *constants):
        if type(value) in (list, tuple, str, range, set, frozenset, dict):
            for pegs in _orderings(value):
                if is_palette(pegs) and pegs not in found:
                    found.append(pegs)
    return found[:_MOST_OWN]


def _orderings(value: Any) -> list[list[Any]]:
    if len(value[: _LARGEST + 1] if type(value) is range else value) > _LARGEST:
        return []
    if type(value) is dict:
        return [list(value), list(value.values())]
    if type(value) in (set, frozenset):
        return [sorted(value, key=str)] if all(type(peg) in (str, int) for peg in value) else []
    return [list(value)]


def is_palette(pegs: Sequence[Any]) -> bool:
    """Two to ten different words, small numbers or RGB triples, all of one kind."""

    def is_peg(peg: Any) -> bool:
        if type(peg) is tuple:
            return len(peg) == 3 and all(type(part) is int and 0 <= part < 256 for part in peg)
        return (type(peg) is str and 0 < len(peg.strip()) < 25) or (
            type(peg) is int and abs(peg) < 1000
        )

    alike = all(map(is_peg, pegs)) and len({type(peg) for peg in pegs}) == 1
    return alike and 2 <= len(set(pegs)) == len(pegs) <= _LARGEST
