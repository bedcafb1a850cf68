"""How one program is played: what gets past its questions, and how a guess may be typed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import eq
from random import Random
from typing import NamedTuple

from pions._core import positionnement
from pions._core.text import unstyled
from pions._model.setting import Setting
from pions._source.game_starts import GameHints

Code = tuple[int, ...]
"""Places in a way's labels."""
Labels = tuple[str, ...]

_TOKEN = re.compile(r"[^\W\d_]+|[^\w\s]|\d")


class Punctuation(NamedTuple):
    """What is typed around the pegs of a guess on one line."""

    between: str
    before: str = ""
    after: str = ""


PEG_BY_PEG = Punctuation("\n")
USUAL_FORMS = (Punctuation(""), Punctuation(" "), Punctuation(","), PEG_BY_PEG)
RARE_FORMS = (
    *map(Punctuation, (", ", "-", ";", "/")),
    Punctuation(",", "[", "]"),
    Punctuation("','", "['", "']"),
)


@dataclass(frozen=True)
class Way:
    prelude: tuple[str, ...]
    """The replies to the questions that come before the first guess."""
    labels: Labels
    form: Punctuation
    length: int
    variable: str = ""
    """Where the program keeps its secret, if that was found."""
    values: tuple[str, ...] = ()
    """What that variable holds for each label."""
    fixed_secret: Code = ()
    """When it is written in the program, and so is the same in every game."""
    is_secret_typed: bool = False
    """By a first player, in the same form as a guess."""
    confirmation: tuple[str, ...] = ()
    """What the table types after each guess, for it to be answered."""
    refused: frozenset[int] = frozenset()
    """The colours that the program draws, and yet does not let the player type."""

    @cached_property
    def step(self) -> int:
        """How many entries make a guess."""
        return self.length if self.form == PEG_BY_PEG else 1

    @cached_property
    def start(self) -> int:
        """The rank of the first guess's first entry."""
        return len(self.prelude) + self.step * self.is_secret_typed

    def opening(self, seed: int) -> tuple[str, ...]:
        typed = self.typed(self.chosen_secret(seed)) if self.is_secret_typed else ()
        return (*self.prelude, *typed)

    def script(self, seed: int, guesses: Sequence[Code]) -> tuple[int, tuple[str, ...]]:
        return seed, (*self.opening(seed), *(text for code in guesses for text in self.typed(code)))

    def typed(self, code: Code) -> tuple[str, ...]:
        return self.written([self.labels[place] for place in code])

    def written(self, pegs: Sequence[str]) -> tuple[str, ...]:
        between, before, after = self.form
        return tuple(pegs) if self.form == PEG_BY_PEG else (before + between.join(pegs) + after,)

    def named(self, code: Code) -> str:
        return " ".join(self.labels[place] for place in code)

    def chosen_secret(self, seed: int) -> Code:
        # Not `Random(seed)`, which would give the very code that the program draws.
        return self.random_code(Random(f"secret {seed}"))

    def random_code(self, chance: Random) -> Code:
        """Draws a code without repeats, which some programs refuse, if there are colours enough."""
        places = [place for place in range(len(self.labels)) if place not in self.refused]
        draw = chance.sample if len(places) >= self.length else chance.choices
        code = tuple(draw(places, k=self.length))
        return code if self.takes(code) else code[::-1]

    def takes(self, code: Code) -> bool:
        """Whether the program lets this code be typed.

        A game of guessing a number may refuse one that starts with a zero.
        """
        is_number = not self.form.between and self.labels[code[0]] == "0"
        return not is_number and self.refused.isdisjoint(code)

    def without(self, guess: Code, text: str) -> str:
        """Takes the guess out of a text.

        A guess that is shown again may have the same letters as the marks.
        """
        start, end = self.find(guess, text) or (0, 0)
        return f"{text[:start]} {text[end:]}" if end else text

    def find(self, code: Code, text: str) -> tuple[int, int] | None:
        """Finds where the text shows this code, as it is typed or as it is held."""
        for names in dict.fromkeys((self.labels, self.values or self.labels)):
            wanted = [names[place].casefold() for place in code]
            for found in _codes_from(names[code[0]], names, len(code)).finditer(text):
                if list(map(str.casefold, found.groups())) == wanted:
                    return found.start(), found.end(len(code))
        return None

    def words(self, text: str) -> frozenset[str]:
        """The wording of a screen: its words and signs, without pegs or numbers' values."""
        return _words(text, self._pegs)

    @cached_property
    def _pegs(self) -> frozenset[str]:
        return frozenset(name.casefold() for name in (*self.labels, *self.values))


@lru_cache(maxsize=256)
def _codes_from(first: str, names: Labels, length: int) -> re.Pattern[str]:
    """Makes a pattern for any code that starts with this peg.

    Compiling a pattern for each code took a quarter of the time. Matches may overlap.
    """
    peg = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pegs = r"\W{0,6}?".join([f"({peg})"] * length)
    return re.compile(f"(?={re.escape(first)})(?={pegs})", re.IGNORECASE)


@lru_cache(maxsize=1024)
def _words(text: str, pegs: frozenset[str]) -> frozenset[str]:
    found: set[str] = set()
    for token in set(_TOKEN.findall(unstyled(text).casefold())):
        if token.isdigit():
            found.add("0")
        elif token not in pegs and not pegs.issuperset(token):
            # "XXO" is a row of marks, and a plural is the same word.
            found.update(token if len(set(token)) <= 2 else [token.rstrip("s")])
    return frozenset(found)


def prompt_of(text: str) -> str:
    """The last line of a screen."""
    return unstyled(text).rstrip().rpartition("\n")[2].strip()


@lru_cache(maxsize=4096)
def right_answer(secret: Code, guess: Code) -> tuple[int, int]:
    return positionnement(list(secret), list(guess))


def well_placed(secret: Code, guess: Code) -> int:
    return sum(map(eq, secret, guess))


def has_repeat(code: Sequence[object]) -> bool:
    return len(set(code)) < len(code)


_LARGEST = 12
_MOST_SPELLINGS = 14


def plausible_palettes(rows: Iterable[Labels]) -> list[Labels]:
    fitting = (row for row in rows if 2 < len(row) <= _LARGEST and not has_repeat(row))
    return list(dict.fromkeys(fitting))


def usual_palettes(setting: Setting) -> list[Labels]:
    names = tuple(map(str, setting.regles.couleurs))
    return [names, _numbers(1, len(names)), _numbers(0, len(names))]


def covering(values: Iterable[str], palettes: Sequence[Labels]) -> list[Labels]:
    """The palettes that hold all these values, the smallest first."""
    wanted = set(values)
    return sorted((palette for palette in palettes if wanted <= set(palette)), key=len)


def spellings(values: Labels, palettes: Sequence[Labels]) -> list[Labels]:
    """Lists what may be typed for these values: themselves, their initials, their numbers..."""
    names = [values, *_translations(values, palettes)]
    return _typeable(spelling for each in names for spelling in (each, *_variants(each)))


def guessed_labels(
    text: str, outline: GameHints, palettes: Sequence[Labels], setting: Setting, count: int
) -> list[Labels]:
    """Guesses the labels, when the secret says nothing of them. There are probably `count`."""
    screen = unstyled(text)
    listed = [
        re.findall(r"(?<=[(\[])\w(?=[)\]])", screen),
        re.findall(r"(?<![\w'’])[A-Z](?![\w'’])", screen),
        [word.upper() for word in outline.words if len(word) == 1 and word.isalpha()],
        [word for word in outline.words if len(word) > 2 and word.isalpha()],
    ]
    names = [*palettes, *plausible_palettes(tuple(dict.fromkeys(each)) for each in listed)]
    names += [_numbers(1, count), _numbers(0, count), *usual_palettes(setting)]
    options = [*names, *(variant for each in names for variant in _variants(each))]
    return _typeable(sorted(options, key=lambda labels: len(labels) != count))


def _translations(values: Labels, palettes: Sequence[Labels]) -> Iterator[Labels]:
    for palette in covering(values, palettes)[:2]:
        size = len(palette)
        parallel = [each for each in palettes if len(each) == size and each != palette]
        for other in (_numbers(1, size), *parallel, _numbers(0, size)):
            yield tuple(other[palette.index(value)] for value in values)
    if all(value.isdecimal() and len(value) < 3 for value in values):
        numbers = [int(value) for value in values]
        yield tuple(str(number + 1) for number in numbers)
        first = min(*numbers, 1)
        for palette in palettes:
            if len(palette) > max(numbers) - first:
                yield tuple(palette[number - first] for number in numbers)


def _variants(names: Labels) -> Iterator[Labels]:
    if all(name[:1].isalpha() for name in names):
        for short in (names, tuple(name[0] for name in names)):
            yield tuple(name.lower() for name in short)
            yield tuple(name.upper() for name in short)


def _numbers(first: int, count: int) -> Labels:
    return tuple(map(str, range(first, first + count)))


def _typeable(options: Iterable[Labels]) -> list[Labels]:
    fitting = (
        labels
        for labels in options
        if not has_repeat(labels) and all(text.strip() and text.isprintable() for text in labels)
    )
    return list(dict.fromkeys(fitting))[:_MOST_SPELLINGS]
