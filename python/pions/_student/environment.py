"""The one environment in which students' code runs. Leaving it puts everything back."""

from __future__ import annotations

import os
import random
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from pions._core.grading import METER
from pions._student.stand_ins import chance, fake_windows
from pions._student.stand_ins.fake_windows import Decoration, in_place_of
from pions._student.stand_ins.keyboard import KEYBOARD, Screen, script

Variable = tuple[dict[str, Any], str]
"""A namespace, and a name in it."""
_Replaced = tuple[dict[str, Any], str, object]
"""The same, with its former value."""

# Much deeper, recursion can overflow the system's stack, which ends Python at once.
_DEEPEST_RECURSION = 2_000 if sys.platform == "win32" else 5_000
_set_recursion_limit = sys.setrecursionlimit
_asked_recursion = 0
_has_asked_for_depth = False

_ABSENT = object()
_CONSOLE_COMMAND = re.compile(
    r"\s*(?:cmd\s+/c\s+)?(?:cls|clear|pause|color|title|mode|chcp)\b", re.I
)


def _returning(result: object) -> Callable[..., object]:
    return lambda *arguments, **options: result


def _is_console_command(args: Any = "", *_: object, **__: object) -> bool:
    """Whether it only clears the screen or the like, and so may succeed without running."""
    command = " ".join(map(str, args)) if isinstance(args, (list, tuple)) else str(args)
    return bool(_CONSOLE_COMMAND.match(command))


def _limit_recursion(limit: int) -> None:
    _set_recursion_limit(min(limit, _DEEPEST_RECURSION))


def _ask_for_depth(limit: int) -> None:
    global _has_asked_for_depth
    _has_asked_for_depth = limit > _DEEPEST_RECURSION
    _limit_recursion(limit)


def was_denied_depth() -> bool:
    """Whether the copy has asked for deeper recursion than it was given."""
    return _has_asked_for_depth or _asked_recursion >= _DEEPEST_RECURSION


def allow_recursion(limit: int) -> None:
    """Gives the deepest recursion for good, to a copy that sets a limit outside its functions."""
    global _asked_recursion
    _asked_recursion = limit


class _Double:
    """Replaces a function. A module imported meanwhile keeps it, and then gets the original."""

    active = 0

    def __init__(
        self,
        name: str,
        behaviour: Callable[..., object],
        when: Callable[..., object] | None = None,
    ) -> None:
        self.module, _, self.name = name.rpartition(".")
        self.behaviour, self.when = behaviour, when
        self.original: Callable[..., object] = behaviour

    def __call__(self, *arguments: object, **options: object) -> object:
        applies = _Double.active and (self.when is None or self.when(*arguments, **options))
        return (self.behaviour if applies else self.original)(*arguments, **options)

    def __repr__(self) -> str:
        return f"<built-in function {self.name}>"


# Python's own error messages name a value's class.
_Double.__name__ = type(len).__name__

_DOUBLES = (
    _Double("builtins.input", KEYBOARD.input),
    _Double("getpass.getpass", KEYBOARD.input),
    _Double("time.sleep", _returning(None)),
    _Double("sys.setrecursionlimit", _ask_for_depth),
    _Double("builtins.exit", sys.exit),
    _Double("builtins.quit", sys.exit),
    _Double("os._exit", lambda *_: METER.interrupt("exit")),
    _Double("os.system", _returning(0)),
    _Double("os.get_terminal_size", _returning(os.terminal_size((80, 24)))),
    _Double("subprocess.call", _returning(0), _is_console_command),
    _Double("subprocess.run", _returning(SimpleNamespace(returncode=0)), _is_console_command),
    _Double("IPython.display.clear_output", Decoration()),
    _Double("IPython.display.display", Decoration()),
    _Double("builtins.display", Decoration()),
    _Double("builtins.get_ipython", Decoration()),
    _Double("builtins.help", Decoration()),
    # A copy that checks itself is not checked a second time from within.
    _Double("pions.verifier", Decoration()),
    _Double("pions.Exercice", Decoration()),
)
_DICE = (
    _Double("random.seed", chance.seed_unless_from_clock),
    _Double("random._urandom", chance.ENTROPY.randbytes),
    _Double("os.urandom", chance.ENTROPY.randbytes),
)


@contextmanager
def contained(variables: Iterable[Variable] = (), *, is_seeded: bool = True) -> Iterator[None]:
    """Enters the students' environment.

    Nothing is shown, drawn, typed or waited for, and chance is seeded.

    `variables` are the student's own, which may hold a window or `from time import sleep`.
    """
    # A browser's Python may lack them. The copy's own import must find them already doubled.
    for module in ("getpass", "subprocess"):
        with suppress(ImportError):
            import_module(module)
    replaced: list[_Replaced] = []
    with ExitStack() as undo:
        undo.callback(_put_back, replaced)
        _install(_DOUBLES + _DICE if is_seeded else _DOUBLES, variables, replaced)
        for name, stream in (("stdin", KEYBOARD), ("stdout", Screen()), ("stderr", Screen())):
            _replace(vars(sys), name, stream, replaced)
            _replace(vars(sys), f"__{name}__", stream, replaced)
        undo.enter_context(fake_windows.importable())
        undo.callback(_set_recursion_limit, sys.getrecursionlimit())
        _replace(globals(), "_has_asked_for_depth", _has_asked_for_depth, replaced)
        _limit_recursion(_DEEPEST_RECURSION if _asked_recursion else sys.getrecursionlimit())
        if is_seeded:
            _seed(undo)
        KEYBOARD.load(script([]))
        _Double.active += 1
        try:
            yield
        finally:
            _Double.active -= 1


def is_contained() -> bool:
    return bool(_Double.active)


def _install(
    doubles: Iterable[_Double], variables: Iterable[Variable], replaced: list[_Replaced]
) -> None:
    by_original = {}
    for double in doubles:
        module = sys.modules.get(double.module)
        if module is not None and vars(module).get(double.name) is not double:
            double.original = vars(module).get(double.name, double.behaviour)
            _replace(vars(module), double.name, double, replaced)
        by_original[id(double.original)] = double
    for namespace, name in variables:
        value = namespace.get(name)
        if id(value) in by_original:
            _replace(namespace, name, by_original[id(value)], replaced)
        elif type(value).__name__.endswith("ExitAutocall"):
            # A notebook's `exit()` would shut the kernel down.
            _replace(namespace, name, sys.exit, replaced)
        elif fake_windows.draws(value):
            _replace(namespace, name, in_place_of(value, name), replaced)


def _seed(undo: ExitStack) -> None:
    undo.callback(random.setstate, random.getstate())
    if numpy_random := sys.modules.get("numpy.random"):
        undo.callback(numpy_random.set_state, numpy_random.get_state())
    undo.callback(setattr, random.Random, "seed", random.Random.seed)
    random.Random.seed = chance.seed_from_entropy  # type: ignore[method-assign, assignment]
    chance.reseed()


def _replace(
    namespace: dict[str, Any], name: str, value: object, replaced: list[_Replaced]
) -> None:
    replaced.append((namespace, name, namespace.get(name, _ABSENT)))
    namespace[name] = value


def _put_back(replaced: list[_Replaced]) -> None:
    for namespace, name, original in reversed(replaced):
        if original is _ABSENT:
            namespace.pop(name, None)
        else:
            namespace[name] = original
