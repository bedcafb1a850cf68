"""Harmless stand-ins for the modules that draw, colour or play sounds.

They are used whether or not the real module is installed, so that a mark does not depend on the
teacher's machine.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Set
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import FunctionType, ModuleType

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
    def __init__(self) -> None:
        self.packages = REPLACED - sys.modules.keys()

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name.partition(".")[0] not in self.packages:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        parts = _working_parts(module.__name__)
        vars(module).update(parts, __getattr__=Inert().__getattr__, __all__=list(parts))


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
        home = vars(value).get("__name__") if "__file__" in vars(value) else ""
    else:
        home = (value if type(value) in (FunctionType, type) else type(value)).__module__
    return str(home).partition(".")[0] in WINDOWS


def _loaded(packages: Set[str]) -> set[str]:
    return {name for name in list(sys.modules) if name.partition(".")[0] in packages}
