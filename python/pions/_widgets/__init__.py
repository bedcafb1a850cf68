"""Clickable boards for notebooks, on anywidget.

A public function calls `require_anywidget`, then imports its subclass of `base.Board`.
"""

from __future__ import annotations

from importlib import import_module


def require_anywidget() -> None:
    try:
        import_module("anywidget")
    except ImportError:
        raise ModuleNotFoundError(
            "le plateau cliquable a besoin d'anywidget : exécutez « %pip install anywidget », "
            "puis redémarrez le noyau et rechargez la page.",
            name="anywidget",
        ) from None
