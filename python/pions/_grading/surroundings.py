"""The keyboard, screen, clock and dice that a student's function meets while it is tried."""

from __future__ import annotations

import io
import random
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from pions._core.grading import METER

_SEED = 2025
_DAY = 86_400


class Keyboard(io.TextIOBase):
    """Types a script. Asking for more ends the call, whatever handlers it has."""

    def __init__(self) -> None:
        self.load([])

    def load(self, entries: list[str]) -> None:
        self._entries, self.typed = entries, 0

    def input(self, *prompt: object, **options: object) -> str:
        if self.typed == len(self._entries):
            METER.interrupt("input")
        self.typed += 1
        return self._entries[self.typed - 1]

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self.input() + "\n"

    def read(self, size: int | None = -1) -> str:
        return self.readline()

    def close(self) -> None:
        """`exit()` closes standard input."""


class _Screen(io.TextIOBase):
    encoding = "utf-8"
    write = staticmethod(METER.write)

    def reconfigure(self, **options: object) -> None:
        pass

    def close(self) -> None:
        pass


KEYBOARD = Keyboard()
_real_seed = random.seed


def reseed() -> None:
    _real_seed(_SEED)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(_SEED)


def _seed_unless_from_clock(a: Any = None, version: int = 2) -> None:
    """Seeding from the clock suits a game. Here it would repeat one code, or vary the verdict."""
    now = time.time()
    moment = a.timestamp() if hasattr(a, "timestamp") else a
    is_number = isinstance(moment, (int, float))
    from_clock = is_number and any(abs(moment / 1000**power - now) < _DAY for power in range(4))
    if a is not None and not from_clock:
        _real_seed(a, version)


def _do_nothing(*arguments: object, **options: object) -> int:
    return 0


def _leave(*arguments: object, **options: object) -> None:
    METER.interrupt("exit")


class _StandIn:
    """A module imported during a check keeps this for good, so it then acts as the original."""

    active = 0

    def __init__(self, module: str, name: str, behaviour: Callable[..., object]) -> None:
        self.module, self.name, self.behaviour = module, name, behaviour
        self.original: Callable[..., object] = behaviour

    def __call__(self, *arguments: object, **options: object) -> object:
        return (self.behaviour if _StandIn.active else self.original)(*arguments, **options)


_STAND_INS = (
    _StandIn("builtins", "input", KEYBOARD.input),
    _StandIn("getpass", "getpass", KEYBOARD.input),
    _StandIn("time", "sleep", _do_nothing),
    _StandIn("random", "seed", _seed_unless_from_clock),
    _StandIn("os", "system", _do_nothing),
    _StandIn("os", "_exit", _leave),
    _StandIn("IPython.display", "clear_output", _do_nothing),
    _StandIn("IPython.display", "display", _do_nothing),
    _StandIn("builtins", "display", _do_nothing),
)


@contextmanager
def contained(variables: Iterable[tuple[dict[str, Any], str]] = ()) -> Iterator[None]:
    """Nothing is shown, typed or waited for, and `random` is seeded. All is put back afterwards.

    `variables` are the student's own, which may hold a function taken by `from time import sleep`.
    """
    with ExitStack() as undo:

        def replace(namespace: dict[str, Any], name: str, value: object) -> None:
            undo.callback(namespace.__setitem__, name, namespace[name])
            namespace[name] = value

        for stand_in in _STAND_INS:
            module = vars(sys.modules[stand_in.module]) if stand_in.module in sys.modules else {}
            if module.get(stand_in.name, stand_in) is not stand_in:
                stand_in.original = module[stand_in.name]
                replace(module, stand_in.name, stand_in)
        by_original = {id(stand_in.original): stand_in for stand_in in _STAND_INS}
        for namespace, name in variables:
            value = namespace.get(name)
            if id(value) in by_original:
                replace(namespace, name, by_original[id(value)])
            elif type(value).__name__.endswith("ExitAutocall"):
                # A notebook's `exit()` would shut the kernel down.
                replace(namespace, name, sys.exit)
        for name, stream in (("stdin", KEYBOARD), ("stdout", _Screen()), ("stderr", _Screen())):
            replace(vars(sys), name, stream)
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        undo.callback(random.setstate, random.getstate())
        if numpy_random := sys.modules.get("numpy.random"):
            undo.callback(numpy_random.set_state, numpy_random.get_state())
        reseed()
        KEYBOARD.load([])
        _StandIn.active += 1
        try:
            yield
        finally:
            _StandIn.active -= 1
