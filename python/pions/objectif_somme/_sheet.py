"""The printed worksheet: A4 pages in one HTML file that needs nothing else."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from pions._core import __version__
from pions._core.somme import Grille
from pions._ui.svg import board_document
from pions._ui.tables import columns
from pions.objectif_somme._views import RULES

SIGNATURE = '<meta name="generator" content="pions fiche">'

# In millimetres. The room for figures leaves out the margins, the heading and the footer.
_ROOM_WIDTH, _ROOM_HEIGHT, _RULES_HEIGHT, _CAPTION_HEIGHT, _GAP = 186, 246, 36, 9, 4
# The smallest cell, and the width that a caption takes.
_PUZZLE_SIZE, _ANSWER_SIZE = (8.5, 56), (5.5, 40)
_LARGEST_CELL = 11
# A name above an answer: the height of a line, the capitals that fit on it, and the most lines.
_NAME_LINE, _NAME_LETTERS, _MOST_NAME_LINES = 3.6, 16, 30
# In cells: what the names and targets add to a drawn board.
_EXTRA_COLUMNS, _EXTRA_ROWS = 2.8, 1.75

_STYLE = f"""
@page {{ size: A4; margin: 12mm }}
body {{ margin: 0; font: 10.5pt/1.35 sans-serif; color: #000; background: #fff }}
section {{ width: {_ROOM_WIDTH}mm; height: 270mm; display: flex; flex-direction: column }}
section + section {{ break-before: page }}
header {{ min-height: 13mm; flex: none; display: flex; gap: 8mm; justify-content: space-between;
  align-items: center; border-bottom: 1px solid }}
h1, header p {{ margin: 0; overflow-wrap: anywhere; line-height: 1.15 }}
h1 {{ font-size: 16pt }}
header p {{ flex: none; max-width: 60% }}
.rules {{ height: {_RULES_HEIGHT}mm; flex: none; display: flex; gap: 3mm; align-items: center }}
.rules p {{ margin: 0 0 1.5mm }}
.rules svg {{ width: 36mm; flex: none }}
main {{ flex: 1; display: grid; gap: 0 {_GAP}mm; align-content: start; padding-top: 2mm }}
figure {{ margin: 0; text-align: center; min-width: 0 }}
figure svg {{ display: block; margin: auto; width: var(--board) }}
figcaption {{ height: var(--caption); display: flex; flex-direction: column; justify-content: end;
  white-space: nowrap; font-size: 9.5pt }}
figcaption b {{ font-size: 8.5pt; line-height: {_NAME_LINE}mm; white-space: normal;
  overflow-wrap: anywhere }}
footer, small {{ font-size: 7.5pt; color: #444 }}
footer {{ display: flex; justify-content: space-between }}
@media screen {{
  body {{ background: #ddd }}
  section {{ margin: 8mm auto; padding: 12mm; background: #fff }}
}}
"""


class SheetPuzzle(NamedTuple):
    puzzle: Grille
    seed: int


class Handout(NamedTuple):
    """`owner` is a student's name, a copy's number, or `None` when the whole class shares it."""

    owner: str | int | None
    exercises: Sequence[SheetPuzzle]


def sheet_html(handouts: Sequence[Handout], title: str, seed: int, *, answers: bool) -> str:
    """Each handout starts a page, and the answers come after them all."""
    handouts = list(_told_apart(handouts))
    pages = [page for handout in handouts for page in _handout_pages(handout, title)]
    if answers:
        pages += _answer_pages(handouts, title)
    sections = (
        f"<section>{page}<footer><span>pions {__version__}, graine de la fiche : {seed}</span>"
        f"<span>page {rank} sur {len(pages)}</span></footer></section>\n"
        for rank, page in enumerate(pages, 1)
    )
    return (
        f'<!DOCTYPE html>\n<html lang="fr"><head><meta charset="utf-8">{SIGNATURE}\n'
        f"<title>{escape(title)}</title><style>{_STYLE}</style></head>\n"
        f"<body>\n{''.join(sections)}</body></html>\n"
    )


def _told_apart(handouts: Sequence[Handout]) -> Iterator[Handout]:
    """Namesakes have different puzzles, so each also gets their rank in the list."""
    uses = Counter(handout.owner for handout in handouts)
    for rank, (owner, exercises) in enumerate(handouts, 1):
        yield Handout(f"{owner} (sujet {rank})" if uses[owner] > 1 else owner, exercises)


def _handout_pages(handout: Handout, title: str) -> Iterator[str]:
    blank = f"Nom : {'.' * 50}"
    owner = handout.owner
    name = (
        blank if owner is None else f"Sujet {owner} – {blank}" if isinstance(owner, int) else owner
    )
    figures = [
        f"<figure><figcaption><span><strong>Grille {rank}</strong> ({puzzle.niveau}) "
        f"<small>graine {seed}</small></span></figcaption>{_unsolved(puzzle)}</figure>"
        for rank, (puzzle, seed) in enumerate(handout.exercises, 1)
    ]
    shape = handout.exercises[0].puzzle
    for rank, block in enumerate(
        _blocks(figures, shape, _PUZZLE_SIZE, _RULES_HEIGHT, _CAPTION_HEIGHT)
    ):
        yield _header(title, name) + (_rules() if rank == 0 else "") + block


def _answer_pages(handouts: Sequence[Handout], title: str) -> Iterator[str]:
    figures = [
        f"<figure><figcaption>{_owner(owner)}<span>Grille {rank}</span></figcaption>"
        f"{_solved(puzzle)}</figure>"
        for owner, exercises in handouts
        for rank, (puzzle, _) in enumerate(exercises, 1)
    ]
    caption_height = _CAPTION_HEIGHT + _NAME_LINE * max(
        _name_lines(each.owner) for each in handouts
    )
    for block in _blocks(figures, handouts[0].exercises[0].puzzle, _ANSWER_SIZE, 0, caption_height):
        yield _header(title, "Corrigé") + block


def _blocks(
    figures: list[str], shape: Grille, size: tuple[float, int], taken: int, caption_height: float
) -> Iterator[str]:
    """The figures, a page's worth at a time. `taken` is height that the first page has not got."""
    wide, high = len(shape.ciblesColonnes) + _EXTRA_COLUMNS, len(shape.ciblesLignes) + _EXTRA_ROWS
    smallest_cell, caption = size
    across = max(1, int((_ROOM_WIDTH + _GAP) // (max(wide * smallest_cell, caption) + _GAP)))
    down = max(1, int((_ROOM_HEIGHT - taken) // (high * smallest_cell + caption_height)))
    cell = min(
        _LARGEST_CELL,
        ((_ROOM_WIDTH + _GAP) / across - _GAP) / wide,
        ((_ROOM_HEIGHT - taken) / down - caption_height) / high,
    )
    later_down = max(down, int(_ROOM_HEIGHT // (high * cell + caption_height)))
    style = (
        f"grid-template-columns:repeat({across},minmax(0,1fr));--board:{wide * cell:.1f}mm;"
        f"--caption:{caption_height:.1f}mm"
    )
    start, end = 0, across * down
    while start < len(figures):
        yield f'<main style="{style}">{"".join(figures[start:end])}</main>'
        start, end = end, end + across * later_down


def _header(title: str, name: str) -> str:
    return f"<header><h1>{escape(title)}</h1><p>{escape(name)}</p></header>"


def _owner(owner: str | int | None) -> str:
    if owner is None:
        return ""
    return f"<b>Sujet {owner}</b>" if isinstance(owner, int) else f"<b>{escape(owner)}</b>"


def _name_lines(owner: str | int | None) -> int:
    """How many lines to leave for the whole of a name."""
    name = "" if owner is None else str(owner)
    lines = textwrap.wrap(name, _NAME_LETTERS)
    return min(_MOST_NAME_LINES, sum(1 + (columns(line) > _NAME_LETTERS) for line in lines))


def _rules() -> str:
    example = Grille([[4, 7, 2], [5, 1, 8]], [6, 9], [4, 1, 10])
    return (
        f'<div class="rules"><div><p><strong>Règle.</strong> {RULES}</p><p>Barrez les cases vidées '
        "et entourez les chiffres gardés. Chaque grille a une seule solution, que l'on trouve sans "
        f"rien deviner.</p></div><strong>Exemple</strong>{_solved(example)}</div>"
    )


def _unsolved(puzzle: Grille) -> str:
    return board_document(puzzle.plateau, puzzle.ciblesLignes, puzzle.ciblesColonnes)


def _solved(puzzle: Grille) -> str:
    board = puzzle.solution() or []
    kept = {(r, c) for r, row in enumerate(board) for c, digit in enumerate(row) if digit}
    return board_document(
        board, puzzle.ciblesLignes, puzzle.ciblesColonnes, original=puzzle.plateau, kept=kept
    )
