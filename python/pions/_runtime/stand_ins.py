"""Harmless stand-ins for the modules that draw, colour or play sounds.

They are used whether or not the real module is installed, so that a mark does not depend on the
teacher's machine.
"""

from __future__ import annotations

import builtins
import sys
from collections.abc import Iterator, Set
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any
from zlib import crc32

from pions._heuristics.identifiers import WINDOWS
from pions._runtime.inert import part
from pions._source.program import Program

_DECORATIONS = frozenset(
    {"IPython", "colorama", "termcolor", "winsound", "playsound", "webbrowser", "basthon"}
)
REPLACED = WINDOWS | _DECORATIONS
_LEFT_ALONE_BY_PYLAB = ("abs", "bool", "max", "min", "pow", "round")
_TERMINAL_COLOURS = ("BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE")

_starred: set[str] = set()


def expect(program: Program) -> None:
    """`from tkinter import *` will give whatever this program uses as a widget, a constant or a
    command, and does not define."""
    _starred.clear()
    effects = [each.effects for each in program.statements]
    if not any("*" in each.binds for each in effects):
        return
    effects += [body.outside for each in program.statements for body in each.bodies]
    used = {name for each in effects for name in each.reads if name[0].isupper()}
    used.update(*(each.calls for each in effects))
    bound = {name for each in effects for name in each.binds | each.loop_names}
    owners = {owner for each in effects for owner, _ in each.attributes}
    modules = owners & {"messagebox", "simpledialog", "ttk", "font", "display", "draw", "event"}
    _starred.update((used | modules) - bound - vars(builtins).keys())


def _colored(
    text: object, color: object = None, on_color: object = None, *_: Any, **__: Any
) -> str:
    """One code for each pair of colours: red and white marks may differ by nothing else."""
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


def _working_parts(module: str) -> dict[str, object]:
    if module == "termcolor":
        return {"colored": _colored, "cprint": _cprint}
    if module == "colorama":
        style = _styles(RESET_ALL=0, BRIGHT=1, DIM=2, NORMAL=22)
        return {"Fore": _colours(30), "Back": _colours(40), "Style": style}
    if module == "pylab" and find_spec("numpy"):
        homes = map(import_module, ("numpy", "numpy.random"))
        parts = {name: getattr(home, name) for home in homes for name in home.__all__}
        return {name: part for name, part in parts.items() if name not in _LEFT_ALONE_BY_PYLAB}
    return {}


class _Importer:
    def __init__(self) -> None:
        self.packages = REPLACED - sys.modules.keys()

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name.partition(".")[0] not in self.packages:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        working = _working_parts(module.__name__)
        is_window = module.__name__.partition(".")[0] in WINDOWS and "mixer" not in module.__name__

        def missing(name: str) -> object:
            if name == "__all__":
                return [*working, *(_starred - sys._getframe(1).f_globals.keys())]
            if name.startswith("__"):
                raise AttributeError(name)
            return vars(module).setdefault(name, part(name, is_window))

        vars(module).update(working, __getattr__=missing)


@contextmanager
def importable() -> Iterator[None]:
    """`import` gives stand-ins. A notebook's own IPython stays, as its kernel relies on it."""
    hidden = {name: sys.modules.pop(name) for name in _loaded(WINDOWS)}
    kept, importer = _loaded(_DECORATIONS), _Importer()
    sys.meta_path.insert(0, importer)
    try:
        yield
    finally:
        sys.meta_path.remove(importer)
        for name in _loaded(importer.packages) - kept:
            del sys.modules[name]
        sys.modules.update(hidden)


def draws(value: object) -> bool:
    """Whether it is a real module that draws, or comes from one."""
    if type(value) is ModuleType:
        home = vars(value).get("__name__") if _is_imported(value) else ""
        home = home if "__file__" in vars(value) else ""
    elif type(value) is FunctionType and value.__globals__.get("__spec__") is None:
        return False
    else:
        home = (value if type(value) in (FunctionType, type) else type(value)).__module__
    return str(home).partition(".")[0] in WINDOWS


def _is_imported(module: object) -> bool:
    """Not so a file of the copy, which may be called `fltk.py` or `turtle.py`."""
    return getattr(module, "__spec__", True) is not None


def _loaded(packages: Set[str]) -> set[str]:
    named = (name for name in list(sys.modules) if name.partition(".")[0] in packages)
    return {name for name in named if _is_imported(sys.modules[name])}
