"""A student's function plugged into a board: one guarded call, and how it went."""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from typing import NamedTuple

from pions._grading.guard import Interrupted, guarded, limited, memory_limited
from pions._grading.incidents import explain_error, explain_interruption
from pions._grading.plain import decode, encode, shown

_INTERRUPTIONS = {"input": "attend une saisie", "exit": "arrête le programme"}


class Attempt(NamedTuple):
    """`value` and `explanation` may quote the arguments; `failure`, a few words, never does."""

    value: object = None
    failure: str = ""
    explanation: str = ""

    def report(self, call: str, expected: object) -> str:
        if self.failure:
            return f"{call} devait renvoyer {expected}. {self.explanation}"
        hint = " Il manque peut-être un return." if self.value is None else ""
        return f"{call} renvoie {shown(self.value)} au lieu de {expected}.{hint}"


def attempt(function: Callable[..., object], *arguments: object) -> Attempt:
    """Comes back even from an endless loop, and lets nothing that the function prints through."""
    try:
        with guarded([function]), memory_limited(), limited():
            return _call(function, arguments)
    except Interrupted as interruption:
        reason = str(interruption)
        failure = _INTERRUPTIONS.get(reason, "ne se termine pas")
        return Attempt(failure=failure, explanation=explain_interruption(reason))


def verdict_html(agrees: bool, text: str) -> str:
    kind, sign = ("pions-agrees", "=") if agrees else ("pions-disagrees", "≠")
    return f'<div class="{kind}"><b>{sign}</b> {escape(text)}</div>'


def _call(function: Callable[..., object], arguments: tuple[object, ...]) -> Attempt:
    """A result's `repr` and an error's text are the student's code too, and run in the guard."""
    try:
        return Attempt(decode(encode(function(*arguments))))
    except (Exception, SystemExit) as error:
        kind = type(error).__name__
        explanation = f"Erreur {kind} : {explain_error(kind, _message(error))}"
        return Attempt(failure=f"erreur {kind}", explanation=explanation)


def _message(error: BaseException) -> str:
    try:
        return str(error)[:300]
    except Exception:
        return ""
