"""What `verifier` returns."""

from __future__ import annotations

import sys
from typing import Any

from pions._model.result import Result
from pions._report import render
from pions._text.terminal import say


class Rapport:
    """Le résultat de `verifier`. `print(rapport)` en donne le texte complet."""

    def __init__(self, result: Result, points: float | None) -> None:
        self._result, self._points = result, points
        self._shown_in_cell: int | None = None

    @property
    def ok(self) -> bool:
        """True si la fonction est juste."""
        return self._result.is_right

    @property
    def verdict(self) -> str:
        """Un mot : juste, faux, erreur, trop_long, memoire, introuvable ou appelle_reference."""
        return self._result.verdict.value

    @property
    def logique(self) -> str | None:
        """Vaut "juste" si le raisonnement est bon, même sous une autre forme ; "faux" ; ou None."""
        logic: str | None = self._result.as_json(1)["logique"]
        return logic

    @property
    def ecarts(self) -> list[str]:
        """Ce qui s'écarte de l'énoncé, comme "affichage" pour un print à la place de return."""
        return [departure.value for departure in self._result.departures]

    @property
    def lignes(self) -> list[int]:
        """Les numéros des lignes à revoir, quand l'erreur a pu être située."""
        return sorted({line.location.line for each in self._result.pointers for line in each.lines})

    @property
    def diagnostic(self) -> str | None:
        """L'identifiant de l'erreur reconnue, ou None."""
        return self._result.mistake.id if self._result.mistake else None

    @property
    def contre_exemple(self) -> dict[str, Any] | None:
        """Le cas raté le plus simple (clés "arguments", "attendu" et "obtenu"), ou None."""
        return self._result.counterexample.as_json() if self._result.counterexample else None

    @property
    def cas(self) -> int:
        """Le nombre de cas essayés."""
        return self._result.cases

    @property
    def echecs(self) -> int:
        """Le nombre de cas ratés."""
        return self._result.failures

    def exiger(self) -> None:
        """Lève une AssertionError, avec le texte du rapport, si la fonction n'est pas juste."""
        __tracebackhide__ = True
        if not self.ok:
            raise AssertionError(str(self))

    def __bool__(self) -> bool:
        """Follows `ok`, so that `assert verifier(f)` cannot pass by accident."""
        return self.ok

    def __str__(self) -> str:
        return self._text(is_brief=False)

    def _text(self, is_brief: bool) -> str:
        return render.text(self._result, self._points, is_brief=is_brief)

    def __repr__(self) -> str:
        return f"<Rapport {self._result.exercise} : {self.verdict}>"

    def _repr_html_(self) -> str:
        # Basthon shows a cell's last value whatever it is: the most one can do is leave it blank.
        if _basthon() and self._is_echo():
            return "<span></span>"
        return render.html(self._result, self._points)

    def _ipython_display_(self) -> None:
        if not self._is_echo():
            _display(self)

    def _is_echo(self) -> bool:
        """Whether the report ends the cell in which it was shown, and so need not be shown
        again."""
        shown_in, self._shown_in_cell = self._shown_in_cell, None
        return shown_in is not None and shown_in == _running_cell()


def show(report: Rapport) -> None:
    _display(report)
    report._shown_in_cell = _running_cell()


def _display(report: Rapport) -> None:
    notebook = sys.modules["IPython.display"] if hasattr(_ipython(), "kernel") else _basthon()
    if notebook:
        notebook.display({"text/html": report._repr_html_(), "text/plain": str(report)}, raw=True)
    else:
        say(report._text(is_brief=True))


def _running_cell() -> int | None:
    basthon = _basthon()
    return basthon.execution_count() if basthon else getattr(_ipython(), "execution_count", None)


def _basthon() -> Any:
    """The kernel of Basthon and Capytale, which is not IPython."""
    kernel = sys.modules.get("basthon.kernel")
    return kernel if getattr(kernel, "inside_pyodide", False) else None


def _ipython() -> Any:
    """The running shell, if any. IPython is never imported for this."""
    get_shell = getattr(sys.modules.get("IPython"), "get_ipython", None)
    return get_shell() if get_shell else None
