"""What a player types for a guess: under which labels, and peg by peg or on one line."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pions._conventions.pegs import Palettes, Pegs, candidates
from pions._core import Regles
from pions._core.grading import FIRST_UNKNOWN
from pions._model.setting import Setting
from pions._student.call.convention import SEPARATORS

# The last two kinds of wrong entry: nothing at all, and almost the colour that is due.
EMPTY, ALMOST = FIRST_UNKNOWN + 3, FIRST_UNKNOWN + 4
_MOST_COLOURS = 10


class Typing:
    def __init__(
        self, pegs: Pegs, rules: Regles, dialogues: Sequence[tuple[str, bytes, bytes]]
    ) -> None:
        self._pegs = pegs
        last = next((code[-1] for _, typed, code in dialogues if ALMOST in typed), 0)
        self.texts = {
            **dict(enumerate([*pegs.texts, "vide"])),
            **dict(enumerate(self._wrong_entries(), FIRST_UNKNOWN)),
            # Where holes are allowed, typing nothing may be one.
            EMPTY: "%" if rules.vides else "",
            ALMOST: self._almost(last),
        }
        """What is typed for each peg. Not even a lenient reader takes a wrong one for a colour."""

    def entries(self, typed: bytes, code: bytes) -> list[str]:
        """Writes what the player types.

        On one line, each peg that is refused spoils a line of its own.
        """
        if self._pegs.separator is None:
            return [self.texts[peg] for peg in typed]
        lines: list[bytes] = []
        place = 0
        for peg in typed:
            if peg == code[place]:
                place += 1
            else:
                # Each unknown peg spoils another place, so that no line makes up for the last.
                spoilt = (place + len(lines)) % len(code) if peg >= FIRST_UNKNOWN else place
                lines.append(code[:spoilt] + bytes([peg]) + code[spoilt + 1 :])
        return [
            self._pegs.separator.join(map(self.texts.__getitem__, line)) for line in (*lines, code)
        ]

    def with_hole(self, code: bytes, hole: str) -> list[str]:
        texts = [hole, *map(self.texts.__getitem__, code[1:])]
        return texts if self._pegs.separator is None else [self._pegs.separator.join(texts)]

    def _wrong_entries(self) -> list[str]:
        colours = self._pegs.texts
        if all(colour.isdecimal() for colour in colours):
            numbers = list(map(int, colours))
            return [str(max(numbers) + 1), str(min(numbers) - 1), "xyz"]
        taken = [colour.lower() for colour in colours]
        if self._pegs.separator == "":
            # A test against "[A,B]" or "A|B" lets the separator through.
            signs = [sign for sign in "ZQK?!*" if sign.lower() not in taken][:1]
            return [*signs, *(sign for sign in ",|!*" if sign not in taken)][:3]
        words = [word for word in ("fuchsia", "kaki", "indigo") if word[0] not in taken]
        return [next((word for word in words if word not in taken), "wxyz"), "xyz", "42"]

    def _almost(self, last: int) -> str:
        """Makes an entry that is almost a colour.

        A reader that completes it, or reads its first letter, ends on the right code too.
        """
        colours = self._pegs.texts
        name, following = colours[last % len(colours)], colours[(last + 1) % len(colours)]
        others = [colour.lower() for colour in colours if colour != name]
        for text in (name[:-1], name + following):
            if text and not any(other.startswith(text.lower()) for other in others):
                return text
        return "xyz"


def typed_pegs(setting: Setting, own: Palettes) -> list[Pegs]:
    """Lists the pegs that may be typed: peg by peg first, then on one line."""
    usual, labelled = [*candidates(setting, own), *_numbers(setting, own)], relabelled(setting, own)
    on_a_line = [
        replace(pegs, separator=separator)
        for separator in SEPARATORS.values()
        for pegs in (*usual, *(each for each in labelled if not each.is_foreign))
        if separator or all(len(text) == 1 for text in pegs.texts)
        if not separator or not pegs.labels
    ]
    return [*usual, *labelled, *_recased(setting, own), *on_a_line]


def _numbers(setting: Setting, own: Palettes) -> list[Pegs]:
    """Lists palettes of numbers of other sizes.

    A function may only test bounds, and hold no list of its colours.
    """
    sizes = () if own or setting.has_palette else range(setting.regles.longueur, _MOST_COLOURS + 1)
    return [
        Pegs(tuple(range(first, first + size)), is_foreign=True)
        for first in (1, 0)
        for size in sizes
        if size != len(setting.regles.couleurs)
    ]


def relabelled(setting: Setting, own: Palettes) -> list[Pegs]:
    """Lists pegs typed by a number in a menu, an initial, a full name, or another list of the
    program's.
    """
    palettes = [pegs for pegs in candidates(setting, own) if not pegs.departs_from(setting)]
    return _plausible(
        replace(pegs, labels=tuple(map(str, spelling)))
        for pegs in palettes
        for spelling in (
            *own,
            palettes[0].colours,
            range(1, len(pegs.colours) + 1),
            *(_short_forms(pegs.texts) if pegs.is_own or pegs is palettes[0] else ()),
        )
    )


def _recased(setting: Setting, own: Palettes) -> list[Pegs]:
    """Lists pegs typed as the palette has them, and kept in another case."""
    first, *others = candidates(setting, own)
    named = [] if setting.has_palette else [first, *(pegs for pegs in others if pegs.is_own)]
    return _plausible(
        replace(pegs, colours=tuple(map(recase, pegs.texts)), labels=pegs.texts)
        for pegs in named
        for recase in (str.upper, str.lower, str.capitalize)
    )


def _short_forms(names: Sequence[str]) -> list[Sequence[object]]:
    initials = "".join(name[:1] for name in names)
    return [range(len(names)), initials, initials.upper(), [name[:3] for name in names]]


def _plausible(options: Iterable[Pegs]) -> list[Pegs]:
    fitting = (pegs for pegs in options if _can_stand_for(pegs.labels, pegs.colours))
    return list({repr(pegs): pegs for pegs in fitting}.values())


def _can_stand_for(labels: Sequence[str], colours: Sequence[object]) -> bool:
    """Whether these labels may be typed for these colours.

    One label a colour, and none is another colour's name, unless it counts from 1 for 0.
    """
    names = tuple(map(str, colours))
    if labels == names or not len(set(labels)) == len(set(names)) == len(labels) == len(names):
        return False
    numbers = tuple(map(str, range(len(names) + 1)))
    is_shifted = (labels, names) == (numbers[1:], numbers[:-1])
    return is_shifted or all(
        label == name or label not in names for label, name in zip(labels, names)
    )
