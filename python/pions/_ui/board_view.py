"""What a drawn board of Objectif Somme shows, whatever its form."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Board = Sequence[Sequence[int]]
Places = Collection[tuple[int, int]]

# Mid tones, legible on white and on black.
RIGHT, WRONG, HIGHLIGHT = "#2e9e5b", "#e5484d", "#e0a100"


class Cell(NamedTuple):
    digit: int
    struck: bool
    kept: bool
    highlighted: bool


class Figure(NamedTuple):
    """A target, or a sum and whether it is right."""

    value: int
    right: bool | None = None


class Margin(NamedTuple):
    caption: str
    figures: list[Figure]


@dataclass
class BoardView:
    board: Board
    row_targets: Sequence[int] | None
    column_targets: Sequence[int] | None
    original: Board | None
    sums: bool
    highlight: Places
    kept: Places

    def __post_init__(self) -> None:
        self.width = len(self.board[0])
        # A row must keep a digit, so its sum is never right at 0.
        self.row_margins = self._margins(self.board, self.row_targets, least=1)
        self.column_margins = self._margins(list(zip(*self.board)), self.column_targets, least=0)

    def cell(self, row: int, column: int) -> Cell:
        digit, place = self.board[row][column], (row, column)
        shown = digit or (0 if self.original is None else self.original[row][column])
        return Cell(shown, shown != digit, place in self.kept, place in self.highlight)

    def spoken(self) -> str:
        parts = [
            f"L{row} : {' '.join(str(digit or 'vide') for digit in line)}"
            for row, line in enumerate(self.board)
        ]
        for noun, margins in (("lignes", self.row_margins), ("colonnes", self.column_margins)):
            for caption, figures in margins:
                parts.append(f"{caption}s des {noun} : {' '.join(str(f.value) for f in figures)}")
        return f"Plateau. {' ; '.join(parts)}."

    def _margins(self, lines: Board, targets: Sequence[int] | None, least: int) -> list[Margin]:
        totals = [sum(line) for line in lines]
        if targets is None:
            return [Margin("somme", [Figure(total) for total in totals])] if self.sums else []
        margins = [Margin("cible", [Figure(target) for target in targets])]
        if self.sums:
            judged = [Figure(s, s == target and s >= least) for s, target in zip(totals, targets)]
            margins.append(Margin("somme", judged))
        return margins
