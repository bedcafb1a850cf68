"""Harmless stand-ins for windows, turtles and sounds.

They are used whether or not the real module is installed, so that a mark does not depend on the
teacher's machine. A stand-in obeys every order and does nothing. To a question it can only make an
answer up, and it tells the meter so: a call that then fails proves nothing against the student.
"""

from __future__ import annotations

import builtins
import dis
import re
import sys
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from itertools import repeat
from types import FunctionType, ModuleType
from typing import Any, ClassVar

from pions._core.grading import METER
from pions._heuristics.identifiers import DIALOGS, WINDOWS
from pions._source.program import Program
from pions._student.stand_ins import text_styles
from pions._student.stand_ins.keyboard import KEYBOARD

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


class StandIn:
    """Remembers the attributes and options that it is given. Students' classes inherit from it."""

    _pions_is_window: ClassVar[bool] = True

    def __init__(self, *_: object, **options: object) -> None:
        if options:
            self.config(**options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return vars(self).setdefault(name, stand_in_for(name, self._pions_is_window))

    def __call__(self, *arguments: object, **options: object) -> Any:
        if self._pions_is_window:
            _use_window()
        # As a decorator, it leaves the function as it is.
        if len(arguments) == 1 and type(arguments[0]) is FunctionType and not options:
            return arguments[0]
        return StandIn(**options) if self._pions_is_window else Decoration()

    def config(self, *_: object, **options: object) -> None:
        if self._pions_is_window:
            _use_window()
        vars(self).setdefault("_pions_options", {}).update(options)
        for value in options.values():
            if isinstance(value, _TkVariable):
                value.is_on_screen = True

    def __setitem__(self, key: object, value: object) -> None:
        if type(key) is str:
            StandIn.config(self, **{key: value})

    def __getitem__(self, key: object) -> object:
        options = vars(self).get("_pions_options", {})
        return options.get(key, self) if type(key) is str else self

    configure, cget = config, __getitem__

    def __iter__(self) -> Iterator[object]:
        """Yields nothing to a loop, and as many values as `x, y = position()` wants."""
        caller = sys._getframe(1)
        operation, wanted = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        if dis.opname[operation] in ("UNPACK_SEQUENCE", "UNPACK_EX"):
            return repeat(self, wanted)
        _mislead(self)
        return iter(())

    def __add__(self, other: object) -> object:
        if isinstance(other, (int, float, StandIn)):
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
        """Gives a new class each time, since a student's may have two such parents."""
        methods = {"__init__": StandIn.config, "__bool__": lambda _: True}
        return (type(StandIn.__name__, (StandIn,), methods),)

    def __instancecheck__(self, value: object) -> bool:
        _mislead(self)
        return isinstance(value, StandIn)

    def __delitem__(self, key: object) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass


class Decoration(StandIn):
    """A sound or a notebook's display: using it opens no window."""

    _pions_is_window = False


def _mislead(asked: StandIn) -> None:
    if asked._pions_is_window:
        METER.mislead()


def _making_up(answer: object) -> Callable[..., object]:
    def method(self: StandIn, *_: object) -> object:
        _mislead(self)
        return answer

    return method


for _name in (*_OPERATORS, *(f"r{each}" for each in _OPERATORS), *_SIGNS):
    setattr(StandIn, f"__{_name}__", lambda self, *_: self)
for _name, _answer in _MADE_UP.items():
    setattr(StandIn, f"__{_name}__", _making_up(_answer))


class _TkVariable(StandIn):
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
StandIn.__name__ = Decoration.__name__ = _TkVariable.__name__ = "élément graphique"


def _asking(convert: Callable[[str], object]) -> Callable[..., object]:
    """Makes a dialog box that is answered at the keyboard."""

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
    **{name: type(name, (_TkVariable,), {"default": value}) for name, value in _DEFAULTS.items()},
    **{name: _asking(kind) for name, kind in DIALOGS.items()},
}


def stand_in_for(name: str, is_window: bool) -> Any:
    """Makes what a stand-in holds under this name."""
    if name in _WORKING:
        return _WORKING[name]
    if _EXCEPTION.fullmatch(name):
        return type(name, (Exception,), {})
    if _SIZE.fullmatch(name):
        return lambda *_: _WINDOW_SIZE
    return StandIn() if is_window and name != "mixer" else Decoration()


def in_place_of(real: Any, name: str) -> object:
    """Makes a stand-in for a real window or widget that a student's session already holds."""
    if type(real).__name__ in _DEFAULTS:
        # It cannot be read once its window is closed.
        with suppress(Exception):
            return stand_in_for(type(real).__name__, is_window=True)(value=real.get())
    return stand_in_for(name, is_window=True) if callable(real) else StandIn()


_DECORATIONS = text_styles.LIBRARIES | {
    *("IPython", "colorama", "termcolor", "winsound", "playsound", "webbrowser", "basthon")
}
REPLACED = WINDOWS | _DECORATIONS
_LEFT_ALONE_BY_PYLAB = ("abs", "bool", "max", "min", "pow", "round")

_starred: set[str] = set()


def expect(program: Program) -> None:
    """Prepares the names that a star import gives.

    `from tkinter import *` will give whatever this program uses as a widget, a constant or a
    command, and does not define.
    """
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


def _working_parts(module: str) -> dict[str, object]:
    if module == "pylab" and find_spec("numpy"):
        homes = map(import_module, ("numpy", "numpy.random"))
        parts = {name: getattr(home, name) for home in homes for name in home.__all__}
        return {
            name: stand_in_for
            for name, stand_in_for in parts.items()
            if name not in _LEFT_ALONE_BY_PYLAB
        }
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
        working = {**_working_parts(module.__name__), **text_styles.working_parts(module.__name__)}
        is_window = module.__name__.partition(".")[0] in WINDOWS and "mixer" not in module.__name__

        def missing(name: str) -> object:
            if name == "__all__":
                return [*working, *(_starred - sys._getframe(1).f_globals.keys())]
            if name.startswith("__"):
                raise AttributeError(name)
            if module.__name__.partition(".")[0] in text_styles.LIBRARIES:
                return text_styles.TextStyle.named(name)
            return vars(module).setdefault(name, stand_in_for(name, is_window))

        vars(module).update(working, __getattr__=missing)


@contextmanager
def importable() -> Iterator[None]:
    """Makes `import` give stand-ins. A notebook's own IPython stays, as its kernel relies on it."""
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
    """Whether it is a library, and not a file of the copy called `fltk.py` or `turtle.py`."""
    return getattr(module, "__spec__", True) is not None


def _loaded(packages: Set[str]) -> set[str]:
    if sys.modules.keys().isdisjoint(packages):
        return set()
    named = (name for name in list(sys.modules) if name.partition(".")[0] in packages)
    return {name for name in named if _is_imported(sys.modules[name])}
