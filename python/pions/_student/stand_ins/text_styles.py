"""Stand-ins for the libraries that colour a text or draw a title. The text itself is kept."""

from __future__ import annotations

import re
from types import ModuleType, SimpleNamespace
from typing import Any
from zlib import crc32

from pions._heuristics.wording import COLOUR_NAME

LIBRARIES = frozenset({"colored", "colorist", "pyfiglet", "art", "sty", "cowsay"})
"""All that they give is a `TextStyle`."""
_PLAIN = "\x1b[0m"
_ENDS_A_STYLE = re.compile(r"reset|reset_all|off|rs|end", re.IGNORECASE)
_MAKES_A_STYLE = re.compile(r"fg|bg|attr|fore|back|style|\w*rgb|\w*hex", re.IGNORECASE)
_TERMINAL_COLOURS = ("BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE")


def _colored(
    text: object, color: object = None, on_color: object = None, *_: Any, **__: Any
) -> str:
    """Colours a text as termcolor does.

    One code for each pair of colours: red and white marks may differ by nothing else.
    """
    hue = crc32(f"{color} {on_color}".encode())
    return f"\x1b[38;2;{hue % 256};{hue >> 8 & 255};{hue >> 16 & 255}m{text}\x1b[0m"


def _cprint(text: object = "", *style: object, end: str = "\n", **options: object) -> None:
    print(_colored(text, *style, **options), end=end)


def _styles(**numbers: int) -> SimpleNamespace:
    return SimpleNamespace(**{name: f"\x1b[{number}m" for name, number in numbers.items()})


def _colours(black: int) -> SimpleNamespace:
    """The true codes: pegs may differ by nothing else."""
    dark = {name: black + rank for rank, name in enumerate(_TERMINAL_COLOURS)}
    light = {f"LIGHT{name}_EX": number + 60 for name, number in dark.items()}
    return _styles(**dark, **light, RESET=black + 9)


def working_parts(module: str) -> dict[str, object]:
    """Gives the parts of the two commonest libraries, which work as the real ones do."""
    if module == "termcolor":
        return {"colored": _colored, "cprint": _cprint}
    if module == "colorama":
        style = _styles(RESET_ALL=0, BRIGHT=1, DIM=2, NORMAL=22)
        return {"Fore": _colours(30), "Back": _colours(40), "Style": style}
    return {}


class TextStyle(str):
    """A terminal's code that is also a namespace of others, and a function that styles a text."""

    name = ""

    @classmethod
    def named(cls, name: str) -> TextStyle:
        style = cls(_PLAIN if _ENDS_A_STYLE.fullmatch(name) else _colored("", name)[: -len(_PLAIN)])
        style.name = name
        return style

    def __getattr__(self, name: str) -> TextStyle:
        if name.startswith("__"):
            raise AttributeError(name)
        return TextStyle.named(name)

    def __call__(self, *given: object, **options: object) -> str | None:
        if not given or _MAKES_A_STYLE.fullmatch(self.name):
            return TextStyle.named(" ".join(map(str, given)))
        text = _colored(given[0], self.name, (given[1:], options))
        if "print" in self.name or COLOUR_NAME.fullmatch(self.name.rpartition("_")[2]):
            print(text)
            return None
        return text


def module(name: str) -> ModuleType:
    """Makes a module of styles, for a library of which nothing is known."""
    made = ModuleType(name)
    vars(made).update(__getattr__=TextStyle().__getattr__, __path__=[], __all__=[])
    return made
