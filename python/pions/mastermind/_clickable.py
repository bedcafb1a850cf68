"""The way in to the clickable board, which needs an optional package."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from pions._core import Regles
from pions._core.games import Partie
from pions._ui.widgets import require_anywidget, require_function

if TYPE_CHECKING:
    from pions.mastermind._widget import PlateauMastermind


def plateau_cliquable(
    regles: Regles | None = None,
    *,
    secret: Sequence[Any] | None = None,
    graine: int | None = None,
    positionnement: Callable[..., object] | None = None,
) -> PlateauMastermind:
    """Renvoie un plateau où jouer à la souris ou au clavier, dans un notebook.

    regles, secret, graine : comme pour Partie.
    positionnement : votre propre fonction. Elle répond à chaque coup à côté de la référence,
    et le plateau signale leurs désaccords.
    """
    partie = Partie(regles, secret=secret, graine=graine)
    require_function(positionnement, "positionnement")
    require_anywidget()
    from pions.mastermind._widget import PlateauMastermind

    return PlateauMastermind(partie, positionnement)
