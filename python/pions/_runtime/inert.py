"""The object that stands for a window, a widget, a turtle or a sound.

It obeys every order and does nothing. To a question it can only make an answer up, and it tells
the meter so: a call that then fails proves nothing against the student.
"""

from __future__ import annotations

import dis
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import repeat
from types import FunctionType
from typing import Any, ClassVar

from pions._core.grading import METER
from pions._heuristics.identifiers import DIALOGS
from pions._runtime.keyboard import KEYBOARD

_WINDOW_SIZE = 600
_SIZE = re.compile(r"(?:window_|get_|winfo_(?:screen|req)?)(?:width|height)")
_EXCEPTION = re.compile(r"\w*(?:Error|Exception)|Terminator|error")
_OPERATORS = ("sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor", "lshift")
_SIGNS = ("neg", "pos", "abs", "invert", "round", "floor", "ceil", "trunc", "enter")
# A program may divide by the number. The index must be no descriptor: `open` would close it.
_MADE_UP = {"int": 1, "index": -1, "float": 1.0, "len": 0, "str": "", "format": ""}
_MADE_UP.update(dict.fromkeys(("bool", "contains", "lt", "le", "gt", "ge"), False))

_is_window_used = False


def take_window_use() -> bool:
    """Whether a window was opened or touched since this was last asked."""
    global _is_window_used
    was_used, _is_window_used = _is_window_used, False
    return was_used


def _use_window() -> None:
    global _is_window_used
    _is_window_used = True
    METER.use_window()


class Inert:
    """Remembers the attributes and options that it is given. Students' classes inherit from it."""

    _pions_is_window: ClassVar[bool] = True

    def __init__(self, *_: object, **options: object) -> None:
        if options:
            self.config(**options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return vars(self).setdefault(name, part(name, self._pions_is_window))

    def __call__(self, *arguments: object, **options: object) -> Any:
        if self._pions_is_window:
            _use_window()
        # As a decorator, it leaves the function as it is.
        if len(arguments) == 1 and type(arguments[0]) is FunctionType and not options:
            return arguments[0]
        return Inert(**options) if self._pions_is_window else Decoration()

    def config(self, *_: object, **options: object) -> None:
        if self._pions_is_window:
            _use_window()
        vars(self).setdefault("_pions_options", {}).update(options)
        for value in options.values():
            if isinstance(value, _Variable):
                value.is_on_screen = True

    def __setitem__(self, key: object, value: object) -> None:
        if type(key) is str:
            Inert.config(self, **{key: value})

    def __getitem__(self, key: object) -> object:
        options = vars(self).get("_pions_options", {})
        return options.get(key, self) if type(key) is str else self

    configure, cget = config, __getitem__

    def __iter__(self) -> Iterator[object]:
        """Nothing to loop over, but as many values as `x, y = position()` wants."""
        caller = sys._getframe(1)
        operation, wanted = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        if dis.opname[operation] in ("UNPACK_SEQUENCE", "UNPACK_EX"):
            return repeat(self, wanted)
        _mislead(self)
        return iter(())

    def __add__(self, other: object) -> object:
        if isinstance(other, (int, float, Inert)):
            return self
        _mislead(self)
        return other

    __radd__ = __add__

    def __eq__(self, other: object) -> bool:
        if self is not other:
            _mislead(self)
        return self is other

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        _mislead(self)
        return "<élément graphique>"

    def __mro_entries__(self, _: object) -> tuple[type]:
        """A new class each time, since a student's may have two such parents."""
        methods = {"__init__": Inert.config, "__bool__": lambda _: True}
        return (type(Inert.__name__, (Inert,), methods),)

    def __instancecheck__(self, value: object) -> bool:
        _mislead(self)
        return isinstance(value, Inert)

    def __delitem__(self, key: object) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass


class Decoration(Inert):
    """A sound or a notebook's display: using it opens no window."""

    _pions_is_window = False


def _mislead(asked: Inert) -> None:
    if asked._pions_is_window:
        METER.mislead()


def _making_up(answer: object) -> Callable[..., object]:
    def method(self: Inert, *_: object) -> object:
        _mislead(self)
        return answer

    return method


for _name in (*_OPERATORS, *(f"r{each}" for each in _OPERATORS), *_SIGNS):
    setattr(Inert, f"__{_name}__", lambda self, *_: self)
for _name, _answer in _MADE_UP.items():
    setattr(Inert, f"__{_name}__", _making_up(_answer))


class _Variable(Inert):
    """tkinter's, which holds its value."""

    default: ClassVar[object] = ""

    def __init__(self, master: object = None, value: object = None, name: object = None) -> None:
        self.value = self.default if value is None else value
        self.is_on_screen = False

    def set(self, value: object) -> None:
        self.value = value

    def get(self) -> object:
        if self.is_on_screen:
            # The player could have changed it.
            METER.mislead()
        kind: Any = type(self.default)
        return kind(float(self.value) if kind is int else self.value)  # type: ignore[arg-type]

    def __bool__(self) -> bool:
        return True


# Python's own error messages name a value's class.
Inert.__name__ = Decoration.__name__ = _Variable.__name__ = "élément graphique"


def _asking(convert: Callable[[str], object]) -> Callable[..., object]:
    """A box with one question is answered at the keyboard."""

    def ask(title: object = "", prompt: object = "", *_: object, **__: object) -> object:
        _use_window()
        while True:
            try:
                return convert(KEYBOARD.input(f"{title} {prompt}"))
            except ValueError:
                continue

    return ask


_DEFAULTS = {"StringVar": "", "IntVar": 0, "DoubleVar": 0.0, "BooleanVar": False}
_WORKING: dict[str, object] = {
    **{name: type(name, (_Variable,), {"default": value}) for name, value in _DEFAULTS.items()},
    **{name: _asking(kind) for name, kind in DIALOGS.items()},
}


def part(name: str, is_window: bool) -> Any:
    """What a stand-in holds under this name."""
    if name in _WORKING:
        return _WORKING[name]
    if _EXCEPTION.fullmatch(name):
        return type(name, (Exception,), {})
    if _SIZE.fullmatch(name):
        return lambda *_: _WINDOW_SIZE
    return Inert() if is_window and name != "mixer" else Decoration()


def in_place_of(real: Any, name: str) -> object:
    """For what a student's session already holds of a real window."""
    if type(real).__name__ in _DEFAULTS:
        # It cannot be read once its window is closed.
        with suppress(Exception):
            return part(type(real).__name__, is_window=True)(value=real.get())
    return part(name, is_window=True) if callable(real) else Inert()
