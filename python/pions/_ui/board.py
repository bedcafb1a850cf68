"""What a board of Objectif Somme shows, and that board as HTML and as text.

The HTML keeps to what an untrusted notebook keeps: see `pegs`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from html import escape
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


# In hundredths of a phone's width: what a notebook's margins leave.
_SCREEN_SHARE = 70


def board_html(
    board: Board,
    row_targets: Sequence[int] | None = None,
    column_targets: Sequence[int] | None = None,
    *,
    original: Board | None = None,
    sums: bool = False,
    highlight: Places = (),
    kept: Places = (),
) -> str:
    """Digits of `original` that were emptied are struck out, and `kept` ones are circled."""
    view = BoardView(board, row_targets, column_targets, original, sums, highlight, kept)
    rows = "".join(f'<span style="display:table-row">{row}</span>' for row in _rows_html(view))
    # The second size fits a narrow screen; the first remains where a notebook removes the second.
    fitted = _SCREEN_SHARE / (1.5 * view.width + 2.5 * (1 + len(view.row_margins)))
    return (
        f'<span role="img" aria-label="{escape(view.spoken())}" style="display:inline-block;'
        'max-width:100%;overflow-x:auto;vertical-align:top"><span style="display:table;'
        "border-collapse:collapse;margin:2px;text-align:center;white-space:nowrap;line-height:2;"
        f'font-family:sans-serif;font-size:17px;font-size:min(17px,{fitted:.1f}vw)">{rows}'
        "</span></span>"
    )


def board_text(
    board: Board,
    row_targets: Sequence[int] | None = None,
    column_targets: Sequence[int] | None = None,
    *,
    original: Board | None = None,
    sums: bool = False,
    highlight: Places = (),
    kept: Places = (),
    paint: Callable[[str, str], str] = lambda text, style: text,
) -> str:
    """ASCII: `.` is empty, `-7-` struck out, `(7)` kept, `>7` highlighted, `*` a wrong sum."""
    view = BoardView(board, row_targets, column_targets, original, sums, highlight, kept)
    figures = [figure for margin in view.column_margins for figure in margin.figures]
    step = max([4, *(len(str(figure.value)) + 1 for figure in figures)])
    # These widths let the largest puzzle fit in 80 columns.
    label = "{:>4} ".format if view.column_margins else "{:>3} ".format
    rule = f"{label('')}+{'-' * (step * view.width + 1)}+"
    names = "".join(f"C{column} ".rjust(step) for column in range(view.width))
    captions = "".join(f"{margin.caption:>6}" for margin in view.row_margins)
    lines = [f"{label('')} {names}  {captions}", rule]
    for row in range(len(board)):
        cells = (_cell_text(view.cell(row, column), step, paint) for column in range(view.width))
        margins = (_figure_text(margin.figures[row], 6, paint) for margin in view.row_margins)
        lines.append(f"{label(f'L{row}')}|{''.join(cells)} |{''.join(margins)}")
    lines.append(rule)
    for margin in view.column_margins:
        below = "".join(_figure_text(figure, step, paint) for figure in margin.figures)
        lines.append(f"{margin.caption} {below}")
    return "\n".join(line.rstrip() for line in lines)


def _cell_text(cell: Cell, width: int, paint: Callable[[str, str], str]) -> str:
    shape, style = ("-{}-", "2") if cell.struck else ("({})", "1") if cell.kept else ("{} ", "")
    text = shape.format(cell.digit or ".")
    if cell.highlighted:
        text, style = f">{text}", "7"
    return " " * (width - len(text)) + (paint(text, style) if style else text)


def _figure_text(figure: Figure, width: int, paint: Callable[[str, str], str]) -> str:
    if figure.right is None:
        return f"{figure.value} ".rjust(width)
    text, style = (f"{figure.value}=", "32") if figure.right else (f"{figure.value}*", "31")
    return " " * (width - len(text)) + paint(text, style)


def _rows_html(view: BoardView) -> Iterator[str]:
    names = ["", *(f"C{column}" for column in range(view.width))]
    yield "".join(map(_caption_html, [*names, *(margin.caption for margin in view.row_margins)]))
    for row in range(len(view.board)):
        cells = (_cell_html(view.cell(row, column)) for column in range(view.width))
        figures = (_figure_html(margin.figures[row], "") for margin in view.row_margins)
        yield "".join([_caption_html(f"L{row}"), *cells, *figures])
    for caption, below in view.column_margins:
        yield _caption_html(caption) + "".join(_figure_html(figure, "<br/>") for figure in below)


def _cell_html(cell: Cell) -> str:
    # An empty cell keeps a digit's width.
    digit = str(cell.digit or "\N{FIGURE SPACE}")
    if cell.struck:
        digit = f'<s style="opacity:.45">&#160;{digit}&#160;</s>'
    elif cell.kept:
        digit = (
            '<span style="display:block;width:1.3em;line-height:1.3;margin:auto;'
            f'border:1px solid;border-radius:50%">{digit}</span>'
        )
    highlight = (
        f";background:{HIGHLIGHT}38;border:3px solid {HIGHLIGHT}" if cell.highlighted else ""
    )
    return _box(digit, f"width:2em;height:2em;border:1px solid #888{highlight}")


def _figure_html(figure: Figure, before_sign: str) -> str:
    style = "font-size:.88em;line-height:1.2;padding:.3em .1em"
    if figure.right is None:
        return _box(f"<b>{figure.value}</b>", style)
    colour, sign = (RIGHT, "✓") if figure.right else (WRONG, "✗")
    return _box(f"{figure.value}{before_sign}{sign}", f"{style};color:{colour}")


def _caption_html(text: str) -> str:
    return _box(text, "font-size:.65em;opacity:.75;padding:0 .3em")


def _box(content: str, style: str) -> str:
    return f'<span style="display:table-cell;vertical-align:middle;{style}">{content}</span>'
