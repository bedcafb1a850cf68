"""Which pegs a function is given, when the assignment leaves that open."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import EnumMeta
from typing import TYPE_CHECKING, Any

from pions._core import Regles
from pions._grading import plain
from pions._grading.instrument import nested_codes
from pions._grading.plain import shown
from pions._grading.reach import Reach

if TYPE_CHECKING:
    from pions._grading.assignment import Setting

_MOST_OWN = 6
_LARGEST = 10
_INITIALS = "RVBJONMGCP"
_NOT_A_PEG = 255
_COLOUR_NAME = re.compile(
    r"\b(?:rouge|vert|bleu|jaune|orange|noir|marron|gris|cyan|prune|blanc|violet|rose|mauve|brun"
    r"|magenta|turquoise|beige|fuchsia|red|green|blue|yellow|black|white|purple|pink|brown|gr[ae]y)"
    r"\b",
    re.IGNORECASE,
)
# Fewer names than the course has colours, scattered in a function, are more likely an oversight.
_FEWEST_SCATTERED = 6
_ENUM_MEMBER = re.compile(r"<\w+\.\w+: .{1,30}>")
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
        labels = f" ; pour le joueur, {', '.join(shown(text, 30) for text in self.labels)}"
        return f"{colours}{origin}{form}{labels * bool(self.labels)}"


def unstyled(text: str) -> str:
    return _TERMINAL_STYLE.sub("", text)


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


def own_palettes(reach: Reach) -> list[list[Any]]:
    """The collections that the function can reach and that could be its colours."""
    literals = [
        constant
        for function in reach.functions
        for code in nested_codes(function.__code__)
        for constant in code.co_consts
        if constant is not function.__doc__
    ]
    constants = [c for c in literals if type(c) is not str or c.isupper() or c.isdigit()]
    named = [namespace.get(name) for namespace, name in reach.variables]
    containers = [_unfolded(value) for value in reach.values if type(value) is not str]
    found: list[list[Any]] = []
    for value in (*named, *containers, *constants):
        if type(value) in (list, tuple, str, range, set, frozenset, dict):
            for pegs in _orderings(value):
                if is_palette(pegs) and pegs not in found:
                    found.append(pegs)
    scattered = _scattered_names([c for c in (*named, *literals) if type(c) is str])
    is_new = not any(set(scattered) <= set(pegs) for pegs in found)
    if is_new and len(scattered) >= _FEWEST_SCATTERED and is_palette(scattered):
        found.append(scattered)
    return found[:_MOST_OWN]


def _unfolded(value: Any) -> object:
    """An enum as a dict."""
    if not issubclass(type(value), EnumMeta):
        return value
    return {member.name: member.value for member in value}


def _scattered_names(texts: Sequence[str]) -> list[str]:
    """Colours that no collection holds: listed in a sentence, or compared one by one."""
    letters = [text for text in texts if len(text) == 1 and text.isalpha()]
    if len(set(letters)) >= _FEWEST_SCATTERED:
        return list(dict.fromkeys(letters))
    # A name that stands alone is spelled as the program compares it, so it comes first.
    ordered = sorted(texts, key=lambda text: not text.isalpha())
    names: dict[str, str] = {}
    for name in _COLOUR_NAME.findall(" ".join(text[:1000] for text in ordered)):
        names.setdefault(name.lower(), name)
    return list(names.values())


def _orderings(value: Any) -> list[list[Any]]:
    if len(value[: _LARGEST + 1] if type(value) is range else value) > _LARGEST:
        return []
    if type(value) is dict:
        return [list(value), list(value.values())]
    if type(value) in (set, frozenset):
        return [sorted(value, key=str)] if all(type(peg) in (str, int) for peg in value) else []
    return [list(value)]


def is_palette(pegs: Sequence[Any]) -> bool:
    """Two to ten different pegs of one kind: words, small numbers, RGB triples, enum members."""

    def is_peg(peg: Any) -> bool:
        if type(peg) is plain.Opaque:
            return bool(_ENUM_MEMBER.fullmatch(peg.description))
        if type(peg) is tuple:
            return len(peg) == 3 and all(type(part) is int and 0 <= part < 256 for part in peg)
        return (type(peg) is str and 0 < len(peg.strip()) < 25) or (
            type(peg) is int and abs(peg) < 1000
        )

    alike = all(map(is_peg, pegs)) and len({type(peg) for peg in pegs}) == 1
    return alike and 2 <= len(set(pegs)) == len(pegs) <= _LARGEST
