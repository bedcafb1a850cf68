"""What a player might type for each colour."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from pions._core.text import unstyled
from pions._judge.play.way import Labels, has_repeat
from pions._judge.setting import Setting
from pions._runtime.launches import Outline

_LARGEST = 12
_MOST_SPELLINGS = 14


def own_palettes(rows: Iterable[Labels]) -> list[Labels]:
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
    """For the values that a secret holds: themselves, their initials, their numbers in a menu..."""
    names = [values, *_translations(values, palettes)]
    return _typeable(spelling for each in names for spelling in (each, *_variants(each)))


def guessed_labels(
    text: str, outline: Outline, palettes: Sequence[Labels], setting: Setting, count: int
) -> list[Labels]:
    """When the secret says nothing of them. There are probably `count`."""
    screen = unstyled(text)
    listed = [
        re.findall(r"(?<=[(\[])\w(?=[)\]])", screen),
        re.findall(r"(?<![\w'’])[A-Z](?![\w'’])", screen),
        [word.upper() for word in outline.words if len(word) == 1 and word.isalpha()],
        [word for word in outline.words if len(word) > 2 and word.isalpha()],
    ]
    names = [*palettes, *own_palettes(tuple(dict.fromkeys(each)) for each in listed)]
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
