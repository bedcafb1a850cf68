"""Objectif Somme's puzzles, checks, explanations and games, as text and as HTML."""

from __future__ import annotations

from collections.abc import Callable
from html import escape

from pions._core.somme import Etape, Explication, Grille, Partie, Verification
from pions._text.french import count
from pions._ui.board import Board, Places, board_html, board_text

RULES = (
    "Videz des cases pour que, dans chaque ligne et dans chaque colonne, la somme des chiffres "
    "restants soit égale à la cible. Chaque ligne garde au moins un chiffre."
)
WON = "Gagné : toutes les cibles sont atteintes."
# A board at each step of a large puzzle would add megabytes to the notebook.
_MOST_CELLS_DRAWN = 3000


def puzzle_text(puzzle: Grille) -> str:
    return board_text(puzzle.plateau, puzzle.ciblesLignes, puzzle.ciblesColonnes)


def puzzle_html(puzzle: Grille) -> str:
    return board_html(puzzle.plateau, puzzle.ciblesLignes, puzzle.ciblesColonnes)


def check_text(check: Verification) -> str:
    return "\n".join([_verdict(check), *(f"- {fault}" for fault in check.erreurs)])


def check_html(check: Verification) -> str:
    faults = "".join(f"<li>{escape(fault)}</li>" for fault in check.erreurs)
    return _captioned(
        position(board_html, check.grille, check.plateau, highlight=check.cases),
        f"<strong>{escape(_verdict(check))}</strong>" + (faults and f"<ul>{faults}</ul>"),
    )


def step_html(step: Etape) -> str:
    return _captioned(_after(step), escape(step.texte))


def explanation_text(explanation: Explication) -> str:
    width = len(str(len(explanation)))
    steps = [f"{rank:>{width}}. {step}" for rank, step in enumerate(explanation, 1)]
    return "\n".join([_title(explanation), *steps])


def explanation_html(explanation: Explication) -> str:
    puzzle, steps = explanation.grille, list(explanation)
    stride = 1 + len(steps) * sum(map(len, puzzle.plateau)) // _MOST_CELLS_DRAWN
    items = [
        f'<li><details><summary style="cursor:pointer">{escape(step.texte)}</summary>'
        f"{_after(step)}</details></li>"
        if rank % stride == 0
        else f"<li>{escape(step.texte)}</li>"
        for rank, step in enumerate(steps)
    ]
    solved = position(board_html, puzzle, steps[-1].plateau) if steps else ""
    return (
        f"<div>{puzzle_html(puzzle)}<p><strong>{_title(explanation)}</strong> Cliquez sur une "
        f"étape précédée d'un triangle pour voir le plateau.</p><ol>{''.join(items)}</ol>"
        f"{solved}</div>"
    )


def game_text(game: Partie) -> str:
    board = position(board_text, game.grille, game.plateau, kept=game.gardees)
    return f"{board}\n{WON}" if game.gagnee else board


def game_html(game: Partie) -> str:
    board = position(board_html, game.grille, game.plateau, kept=game.gardees)
    return _captioned(board, f"<strong>{WON}</strong>") if game.gagnee else board


def position(
    draw: Callable[..., str],
    puzzle: Grille,
    board: Board,
    *,
    kept: Places = (),
    highlight: Places = (),
) -> str:
    """A board on its way to the solution, with running sums."""
    return draw(
        board,
        puzzle.ciblesLignes,
        puzzle.ciblesColonnes,
        original=puzzle.plateau,
        sums=True,
        kept=kept,
        highlight=highlight,
    )


def _after(step: Etape) -> str:
    return position(board_html, step.grille, step.plateau, kept=step.gardees, highlight=step.cases)


def _title(explanation: Explication) -> str:
    return f"Résolution en {count(len(explanation), 'étape')}."


def _verdict(check: Verification) -> str:
    return "Ce plateau est une solution." if check.ok else "Ce plateau n'est pas une solution."


def _captioned(drawing: str, caption: str) -> str:
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:8px 24px;align-items:center">'
        f'{drawing}<div style="flex:1 1 16em">{caption}</div></div>'
    )
