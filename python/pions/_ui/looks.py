"""What a peg looks like, whatever Python object stands for its colour."""

from __future__ import annotations

import itertools
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from pions._text.terminal import inert
from pions._ui.console import fold

_GAME_FILLS = {
    "rouge": "#d32f2f",
    "vert": "#2e7d32",
    "bleu": "#1e63d0",
    "jaune": "#fdd835",
    "orange": "#fb8c00",
    "noir": "#1c1c1c",
    "marron": "#795035",
    "gris": "#9e9e9e",
    "cyan": "#4dd0e1",
    "prune": "#7b2a6e",
}
_FILLS = {
    **_GAME_FILLS,
    **{name[0]: fill for name, fill in _GAME_FILLS.items()},
    "blanc": "#ffffff",
    "rose": "#f8a5c2",
    "violet": "#7e3fd0",
    "mauve": "#c9a0dc",
    "magenta": "#d81b9a",
    "fuchsia": "#e0218a",
    "brun": "#6b4226",
    "beige": "#e8d8b8",
    "turquoise": "#30d5c8",
    "indigo": "#3f2b96",
    "or": "#d4af37",
    "argent": "#c8c8d0",
}
_ENGLISH = ("red", "green", "blue", "yellow", "orange", "black", "brown", "grey", "cyan", "purple")
_FILLS.update(zip(_ENGLISH, _GAME_FILLS.values()), white="#ffffff", pink="#f8a5c2", gray="#9e9e9e")
_LONGEST_LABEL = 3


class Look(NamedTuple):
    name: str
    label: str  # Written on the peg, so that colour is never the only cue.
    fill: str | None  # "#rrggbb", or None for a hole.

    @property
    def rgb(self) -> tuple[int, ...]:
        return tuple(bytes.fromhex((self.fill or "#000000")[1:]))

    @property
    def is_light(self) -> bool:
        red, green, blue = self.rgb
        return 299 * red + 587 * green + 114 * blue > 135_000

    @property
    def ink(self) -> str:
        return "#000000" if self.is_light else "#ffffff"

    @property
    def label_size(self) -> int:
        """In pixels."""
        return 15 if len(self.label) < _LONGEST_LABEL else 11


HOLE = Look("trou", "-", None)


def peg_name(peg: object) -> str:
    if peg is None:
        return HOLE.name
    text = inert(str(_plain(peg)))
    return text if text.strip() else repr(text)


def place_of(peg: object, palette: Sequence[object]) -> int | None:
    plain = _plain(peg)
    return next((place for place, other in enumerate(palette) if _plain(other) == plain), None)


def palette_looks(palette: Sequence[object]) -> list[Look]:
    """Each colour gets a label of its own, and a fill of its own while there are enough."""
    names = [peg_name(colour) for colour in palette]
    fills = [_own_fill(colour) for colour in palette]
    spare = [fill for fill in _GAME_FILLS.values() if fill not in fills]
    return [
        Look(name, label, fill or (spare.pop(0) if spare else _arbitrary_fill(name)))
        for name, label, fill in zip(names, _labels(names), fills)
    ]


def code_looks(code: Sequence[object], palette: Sequence[object] | None = None) -> list[Look]:
    """A peg that is not in the palette is drawn too: the code may be a student's mistake."""
    colours = [] if palette is None else [colour for colour in palette if colour is not None]
    for peg in code:
        if peg is not None and place_of(peg, colours) is None:
            colours.append(peg)
    looks = palette_looks(colours)
    if palette is None:
        # Chosen by name, not by rank, so that a peg looks the same in every code.
        looks = [
            look._replace(fill=_own_fill(colour) or _arbitrary_fill(look.name))
            for colour, look in zip(colours, looks)
        ]
    return [HOLE if peg is None else looks[place_of(peg, colours) or 0] for peg in code]


def _plain(peg: object) -> object:
    """A numpy array's `==` has no truth value."""
    return peg.tolist() if hasattr(peg, "tolist") else peg


def _own_fill(colour: object) -> str | None:
    colour = _plain(colour)
    if isinstance(colour, str):
        return colour if re.fullmatch("#[0-9a-fA-F]{6}", colour) else _FILLS.get(fold(colour))
    if isinstance(colour, (tuple, list)) and len(colour) == 3 and all(map(_is_byte, colour)):
        return f"#{bytes(colour).hex()}"
    return None


def _is_byte(value: object) -> bool:
    return isinstance(value, int) and 0 <= value < 256


def _arbitrary_fill(name: str) -> str:
    rank = int(name) - 1 if re.fullmatch("[0-9]{1,3}", name) else zlib.crc32(name.encode())
    return list(_GAME_FILLS.values())[rank % len(_GAME_FILLS)]


def _labels(names: list[str]) -> list[str]:
    """The shortest abbreviation that no other name has. Case does not tell two labels apart."""
    forms = [[*_abbreviations(name), name] for name in names]
    uses = Counter(folded for own in forms for folded in set(map(fold, own)))
    taken = set(map(fold, names))
    labels = []
    for rank, (name, own) in enumerate(zip(names, forms), 1):
        free = [form for form in own[:-1] if uses[fold(form)] == 1]
        if len(name) <= _LONGEST_LABEL and names.count(name) == 1:
            free.append(name)
        # "bleu" shares all its abbreviations with "bleu clair", which is content with "BC".
        if name.isalpha():
            free += [form for form in own[-2:-1] if fold(form) not in taken]
        ranks = ("n" * extra + str(rank) for extra in itertools.count())
        labels.append(free[0] if free else next(n for n in ranks if n not in uses))
        taken.add(fold(labels[-1]))
    return labels


def _abbreviations(name: str) -> list[str]:
    if not name[0].isalpha():
        return []
    words = re.findall(r"\w+", fold(name)) or [name]
    initials = "".join(word[0] for word in words[:_LONGEST_LABEL]).upper()
    starts = [words[0][:size].capitalize() for size in range(1, _LONGEST_LABEL + 1)]
    return [starts[0], initials, *starts[1:]]


def with_hole(pegs: Sequence[Any], hole: Any, has_holes: bool) -> list[Any]:
    """Lists the pegs, then the hole if the rules have holes."""
    return [*pegs, hole] if has_holes else list(pegs)
