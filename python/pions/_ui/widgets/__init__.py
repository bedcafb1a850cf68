"""Clickable boards for notebooks, on anywidget.

A public function calls `require_anywidget`, then imports its subclass of `base.Board`.
"""

from __future__ import annotations

from importlib import import_module


def require_function(function: object, name: str) -> None:
    """Checks the optional argument that plugs a student's function into a board."""
    if function is not None and not callable(function):
        raise TypeError(
            f"{name} doit être votre fonction, sans parenthèses ni guillemets : {name}={name}."
        )


def require_anywidget() -> None:
    try:
        import_module("anywidget")
    except ImportError:
        raise ModuleNotFoundError(
            "le plateau cliquable a besoin d'anywidget : exécutez « %pip install anywidget », "
            "puis redémarrez le noyau et rechargez la page.",
            name="anywidget",
        ) from None
