"""A student's function plugged into a board: one guarded call, and how it went."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from pions._student.guard import memory_limited, outcome_of
from pions._student.plain_values import shown
from pions._student.session import Session


class PluggedCall(NamedTuple):
    """`value` and `explanation` may quote the arguments; `failure`, a few words, never does."""

    value: object = None
    failure: str = ""
    explanation: str = ""

    def report(self, call: str, expected: object) -> str:
        if self.failure:
            return f"{call} devait renvoyer {expected}. {self.explanation}"
        hint = " Il manque peut-être un return." if self.value is None else ""
        return f"{call} renvoie {shown(self.value)} au lieu de {expected}.{hint}"


class Plugged:
    """A function known by its name: running its cell again makes a new one, which takes over."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function
        self._namespace, self._name = _home(function)

    def catch_up(self) -> bool:
        """Takes the function that now has the name, and says whether it is another one."""
        latest = self._namespace.get(self._name)
        if latest is self.function or not callable(latest):
            return False
        self.function = latest
        return True


def _home(function: Callable[..., object]) -> tuple[dict[str, object], str]:
    """Where a global name holds the function: in the notebook, or else in its own module."""
    notebook = getattr(sys.modules.get("__main__"), "__dict__", {})
    for namespace in (notebook, getattr(inspect.unwrap(function), "__globals__", {})):
        # IPython keeps its cells' results under "_", "_3" and so on.
        names = [name for name, value in namespace.items() if value is function and name[:1] != "_"]
        own_name = getattr(function, "__name__", "")
        if names:
            return namespace, own_name if own_name in names else names[0]
    return {}, ""


def attempt(function: Callable[..., object], *arguments: object) -> PluggedCall:
    """Comes back even from an endless loop, and lets nothing that the function prints through."""
    with memory_limited(), Session() as session:
        session.take([function])
        outcome = outcome_of(lambda: function(*arguments))
    if outcome.interruption:
        return PluggedCall(failure=outcome.interruption.summary, explanation=outcome.incident)
    if outcome.error:
        kind, _ = outcome.error
        return PluggedCall(
            failure=f"erreur {kind}", explanation=f"Erreur {kind} : {outcome.incident}"
        )
    return PluggedCall(outcome.value)


def verdict_html(agrees: bool, text: str) -> str:
    kind, sign = ("pions-agrees", "=") if agrees else ("pions-disagrees", "≠")
    return f'<div class="{kind}"><b>{sign}</b> {escape(text)}</div>'
