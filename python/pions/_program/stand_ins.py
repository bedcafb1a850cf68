"""Harmless doubles for what a beginner's program does to the screen.

They are used whether or not the real module is installed, so that a mark does not depend on the
teacher's machine.
"""

from __future__ import annotations

import builtins
import os
import random
import re
import site
import subprocess
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

import pions

WINDOWS = frozenset(
    {
        *("tkinter", "customtkinter", "turtle", "pygame", "pyxel", "pyglet", "arcade", "kivy"),
        *("PyQt5", "PyQt6", "PySide6", "wx", "easygui", "p5", "matplotlib", "ipywidgets"),
        *("ipycanvas", "ipythonblocks", "pylab"),
    }
)
"""Modules that draw."""
_DECORATIONS = frozenset(
    {"IPython", "colorama", "termcolor", "winsound", "playsound", "webbrowser", "basthon"}
)
REPLACED = WINDOWS | _DECORATIONS
_LEFT_ALONE_BY_PYLAB = ("abs", "bool", "max", "min", "pow", "round")
_SEED = 1970
_CONSOLE_COMMAND = re.compile(
    r"\s*(?:cmd\s+/c\s+)?(?:cls|clear|pause|color|title|mode|chcp)\b", re.I
)


class Inert:
    """Accepts whatever is done to a window or a colour code, and does nothing."""

    def __getattr__(self, name: str) -> Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> Inert:
        return self

    def __add__(self, other: object) -> object:
        return other

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def __bool__(self) -> bool:
        return False

    def __str__(self) -> str:
        return ""

    def __repr__(self) -> str:
        return "<élément graphique>"

    def __mro_entries__(self, _: object) -> tuple[type]:
        return (type("Widget", (Inert,), {"__init__": lambda *_, **__: None}),)

    __radd__ = __add__
    __getitem__ = __setitem__ = __enter__ = __or__ = __call__

    def __exit__(self, *_: object) -> None:
        pass


def _plain(text: object, *_: object, **__: object) -> str:
    return str(text)


def _print_plain(text: object, *_: object, end: str = "\n", **__: object) -> None:
    print(text, end=end)


def _working_parts(module: str) -> dict[str, object]:
    if module == "termcolor":
        return {"colored": _plain, "cprint": _print_plain}
    if module == "pylab" and find_spec("numpy"):
        homes = map(import_module, ("numpy", "numpy.random"))
        parts = {name: getattr(home, name) for home in homes for name in home.__all__}
        return {name: part for name, part in parts.items() if name not in _LEFT_ALONE_BY_PYLAB}
    return {}


class _Importer:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name.partition(".")[0] not in REPLACED:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        parts = _working_parts(module.__name__)
        vars(module).update(parts, __getattr__=Inert().__getattr__, __all__=list(parts))


def install() -> None:
    """Changes the interpreter for good: for a worker only. The guard has stand-ins of its own."""
    sys.meta_path.insert(0, _Importer())
    site.setquit()
    vars(builtins).update(display=Inert(), get_ipython=Inert(), help=Inert())
    vars(os).update(get_terminal_size=lambda *_: os.terminal_size((80, 24)))
    vars(subprocess).update(
        call=_unless_console(subprocess.call, 0),
        run=_unless_console(subprocess.run, subprocess.CompletedProcess([], 0)),
    )
    # A copy that checks itself is not checked a second time from within.
    vars(pions)["verifier"] = Inert()
    _seed_the_system_generator()


def _unless_console(start: Callable[..., object], success: object) -> Callable[..., object]:
    """Clearing the screen and the like succeed without starting anything."""

    def replacement(args: Any, *more: object, **options: object) -> object:
        command = " ".join(map(str, args)) if isinstance(args, (list, tuple)) else str(args)
        return success if _CONSOLE_COMMAND.match(command) else start(args, *more, **options)

    return replacement


def _seed_the_system_generator() -> None:
    """So that `secrets`, `random.Random()` and numpy's generators also repeat their draws."""
    entropy = random.Random(_SEED)
    seed = random.Random.seed

    def seed_from_entropy(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, entropy.getrandbits(128) if a is None else a, version)

    vars(os)["urandom"] = vars(random)["_urandom"] = entropy.randbytes
    random.Random.seed = seed_from_entropy  # type: ignore[method-assign]
