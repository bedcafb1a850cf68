"""A code being typed: which pegs a line means, or why it is refused."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from pions._text.french import count, listed
from pions._ui.console import Commands, fold, nearest, quoted
from pions._ui.looks import HOLE, palette_looks, with_hole

_TAKE_BACK = ("retour", "annuler", "effacer", "<")
_HOLE_WORDS = (HOLE.name, HOLE.label, "vide", "none", "_", ".")
# Commas, brackets and quotes too, since a student may paste a Python list.
_SEPARATORS = re.compile(r"""[\s,;/\[\]()'"]+""")
_LONGEST_LINE = 10_000


class Refused(Exception):
    """The line is not recorded. `discreet` says why without naming a peg of a secret."""

    def __init__(self, reason: str, discreet: str | None = None) -> None:
        super().__init__(reason)
        self.discreet = discreet or reason


class Entry:
    """Pegs are places in the palette, a hole coming after the last colour."""

    def __init__(self, colours: Sequence[object], length: int, repeats: bool, holes: bool) -> None:
        looks = with_hole(palette_looks(colours), HOLE, holes)
        self.length = length
        self._symbols = with_hole(colours, None, holes)
        self._repeats = repeats
        self._names = [look.name for look in looks]
        self._folded = [fold(name) for name in self._names]
        self._aliases = dict.fromkeys(_HOLE_WORDS if holes else (), len(colours))
        self._aliases.update({fold(look.label): place for place, look in enumerate(looks)})
        self._places: list[int] = []

    @property
    def pegs(self) -> list[Any]:
        return [self._symbols[place] for place in self._places]

    @property
    def choices(self) -> list[Any]:
        return [peg for place, peg in enumerate(self._symbols) if self._allows(self._places, place)]

    @property
    def is_complete(self) -> bool:
        return len(self._places) == self.length

    def take(self, line: str, commands: Commands) -> None:
        """Runs a command or records pegs. A colour comes before a command spelled the same."""
        commands = {**dict.fromkeys(_TAKE_BACK, self._take_back), **commands}
        if len(line) > _LONGEST_LINE:
            raise Refused("Cette ligne est trop longue.")
        if fold(line) in commands and not self._exact(line):
            commands[fold(line)]()
        else:
            self._add(line, [word for word in commands if len(word) > 1])

    def _take_back(self) -> None:
        if not self._places:
            raise Refused("Il n'y a aucun pion à retirer.")
        self._places.pop()

    def _add(self, line: str, commands: Sequence[str]) -> None:
        """Records the whole line or none of it. A whole code replaces the pegs entered so far."""
        typed = self._read(line, commands)
        places = [] if len(typed) == self.length else list(self._places)
        if len(places) + len(typed) > self.length:
            room = f"il n'en manque que {self.length - len(places)}"
            room = room if places else f"il en faut {self.length}"
            raise Refused(f"Vous avez tapé {count(len(typed), 'pion')}, et {room}.")
        for place in typed:
            if not self._allows(places, place):
                raise Refused(
                    f"La couleur {quoted(self._names[place])} est déjà utilisée : "
                    "chaque couleur ne sert qu'une fois.",
                    "Une couleur est répétée : chaque couleur ne sert qu'une fois.",
                )
            places.append(place)
        self._places = places

    def _allows(self, start: list[int], place: int) -> bool:
        return self._repeats or self._symbols[place] is None or place not in start

    def _read(self, line: str, commands: Sequence[str]) -> list[int]:
        if len(self._matches(line)) == 1:
            return self._matches(line)
        words = [word for word in self._words(line) if fold(word) != "et" or self._matches(word)]
        if not words:
            raise Refused("Tapez le nom d'une couleur.")
        if len(words) == 1 and not self._matches(words[0]):
            initials = [self._matches(letter) for letter in words[0]]
            if all(initials) and len(initials) == self.length:
                words = list(words[0])
        return [self._peg(word, commands) for word in words]

    def _words(self, line: str) -> list[str]:
        """Splits the line, keeping together a name of several words such as "bleu clair"."""
        parts = [part for part in _SEPARATORS.split(line) if part]
        most = max(len(name.split()) for name in self._folded)
        words = []
        while parts:
            longer = (size for size in range(most, 1, -1) if self._exact(" ".join(parts[:size])))
            size = next(longer, 1)
            words.append(" ".join(parts[:size]))
            del parts[:size]
        return words

    def _peg(self, word: str, commands: Sequence[str]) -> int:
        places = self._matches(word)
        if len(places) == 1:
            return places[0]
        if places:
            names = listed((self._names[place] for place in places), "ou")
            raise Refused(
                f"{quoted(word)} peut désigner {names} : précisez.",
                "Une abréviation désigne plusieurs couleurs : précisez.",
            )
        if fold(word) in _HOLE_WORDS:
            raise Refused("Ces règles n'autorisent pas les trous.")
        close = nearest(word, [*self._names, *commands])
        hint = f" Vouliez-vous dire {quoted(close)} ?" if close else ""
        if not close and all(map(self._matches, word)):
            hint = f" Pour taper le code en un seul mot, il faut {self.length} initiales."
        raise Refused(
            f"{quoted(word)} n'est pas une couleur du jeu.{hint}", "Une couleur n'est pas reconnue."
        )

    def _exact(self, word: str) -> list[int]:
        folded = fold(word)
        return (
            [place for place, name in enumerate(self._names) if name == word]
            or [place for place, name in enumerate(self._folded) if name == folded]
            or ([self._aliases[folded]] if folded in self._aliases else [])
        )

    def _matches(self, word: str) -> list[int]:
        start = fold(word)
        # Only words can be cut short: "1" does not mean "12".
        if self._exact(word) or not start[:1].isalpha():
            return self._exact(word)
        return [place for place, name in enumerate(self._folded) if name.startswith(start)]
