"""The way in to the clickable board of Objectif Somme, which needs an optional package."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pions._core.somme import Grille, Partie, generer
from pions._ui.widgets import require_anywidget, require_function

if TYPE_CHECKING:
    from pions.objectif_somme._widget import PlateauSomme


def plateau_cliquable(
    grille: Grille | None = None, *, teste_solution: Callable[..., object] | None = None
) -> PlateauSomme:
    """Renvoie un plateau où jouer à la souris ou au clavier, dans un notebook.

    grille : par défaut, une grille de 5 cases sur 5 tirée par generer().
    teste_solution : votre propre fonction. Elle est appelée après chaque coup, et le plateau
    signale ses désaccords avec la référence.
    """
    partie = Partie(generer() if grille is None else grille)
    require_function(teste_solution, "teste_solution")
    require_anywidget()
    from pions.objectif_somme._widget import PlateauSomme

    return PlateauSomme(partie, teste_solution)
