"""The names of the built-in strategies, as people type them."""

from __future__ import annotations

from pions._core.solver import STRATEGIES
from pions._text.french import listed
from pions._ui.console import fold, nearest, quoted


def read_strategy(strategie: object, expected: str = "un nom de stratégie") -> str:
    choices = listed((f'"{name}"' for name in STRATEGIES), "ou")
    if not isinstance(strategie, str):
        given = "None" if strategie is None else f"un objet de type {type(strategie).__name__}"
        raise TypeError(f"strategie doit être {expected} ({choices}), pas {given}.")
    if fold(strategie) in STRATEGIES:
        return fold(strategie)
    close = nearest(strategie, STRATEGIES)
    hint = f"Vouliez-vous dire {quoted(close)} ?" if close else f"Au choix : {choices}."
    raise ValueError(f"la stratégie {quoted(strategie)} n'existe pas. {hint}")
