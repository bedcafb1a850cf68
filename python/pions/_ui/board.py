"""A board of Objectif Somme with its targets, as SVG and as text."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

Board = Sequence[Sequence[int]]
Places = Collection[tuple[int, int]]

_CELL = 34
_LABEL = 46
_HEADER = 22
# Mid tones, legible on white and on black.
_RIGHT, _WRONG, _HIGHLIGHT = "#2e9e5b", "#e5484d", "#e0a100"


def board_svg(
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
    view = _View(board, row_targets, column_targets, original, sums, highlight, kept)
    width = _LABEL + view.width * _CELL + len(view.row_margins) * _LABEL + 2
    height = _HEADER + (len(board) + len(view.column_margins)) * _CELL + 2
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(view.spoken())}" '
        f'width="{width}" height="{height}" viewBox="{-_LABEL} {-_HEADER} {width} {height}" '
        'style="max-width:100%;height:auto" font-family="sans-serif" font-size="17" '
        f'text-anchor="middle" fill="currentColor">{"".join(_shapes(view))}</svg>'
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
    """ASCII: `.` is empty, `-7-` struck out, `(7)` kept, `>7` highlighted, `!` a wrong sum."""
    view = _View(board, row_targets, column_targets, original, sums, highlight, kept)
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


class _Cell(NamedTuple):
    digit: int
    struck: bool
    kept: bool
    highlighted: bool


class _Figure(NamedTuple):
    """A target, or a sum and whether it is right."""

    value: int
    right: bool | None = None


class _Margin(NamedTuple):
    caption: str
    figures: list[_Figure]


@dataclass
class _View:
    """What both forms show."""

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

    def cell(self, row: int, column: int) -> _Cell:
        digit, place = self.board[row][column], (row, column)
        shown = digit or (0 if self.original is None else self.original[row][column])
        return _Cell(shown, shown != digit, place in self.kept, place in self.highlight)

    def spoken(self) -> str:
        parts = [
            f"L{row} : {' '.join(str(digit or 'vide') for digit in line)}"
            for row, line in enumerate(self.board)
        ]
        for noun, margins in (("lignes", self.row_margins), ("colonnes", self.column_margins)):
            for caption, figures in margins:
                parts.append(f"{caption}s des {noun} : {' '.join(str(f.value) for f in figures)}")
        return f"Plateau. {' ; '.join(parts)}."

    def _margins(self, lines: Board, targets: Sequence[int] | None, least: int) -> list[_Margin]:
        totals = [sum(line) for line in lines]
        if targets is None:
            return [_Margin("somme", [_Figure(total) for total in totals])] if self.sums else []
        margins = [_Margin("cible", [_Figure(target) for target in targets])]
        if self.sums:
            judged = [_Figure(s, s == target and s >= least) for s, target in zip(totals, targets)]
            margins.append(_Margin("somme", judged))
        return margins


def _cell_text(cell: _Cell, width: int, paint: Callable[[str, str], str]) -> str:
    shape, style = ("-{}-", "2") if cell.struck else ("({})", "1") if cell.kept else ("{} ", "")
    text = shape.format(cell.digit or ".")
    if cell.highlighted:
        text, style = f">{text}", "7"
    return " " * (width - len(text)) + (paint(text, style) if style else text)


def _figure_text(figure: _Figure, width: int, paint: Callable[[str, str], str]) -> str:
    if figure.right is None:
        return f"{figure.value} ".rjust(width)
    text, style = (f"{figure.value}=", "32") if figure.right else (f"{figure.value}!", "31")
    return " " * (width - len(text)) + paint(text, style)


def _shapes(view: _View) -> Iterator[str]:
    right, bottom = view.width * _CELL, len(view.board) * _CELL
    for column in range(view.width):
        yield _caption(_centre(column), -11, f"C{column}")
    for row in range(len(view.board)):
        yield _caption(-16, _centre(row), f"L{row}")
        for column in range(view.width):
            yield from _cell_shapes(view.cell(row, column), _centre(column), _centre(row))
    rules = [f"M0 {y}H{right}" for y in range(_CELL, bottom, _CELL)]
    rules += [f"M{x} 0V{bottom}" for x in range(_CELL, right, _CELL)]
    yield _stroke("".join(rules), 'stroke="currentColor" opacity=".45"')
    yield _stroke(f"M0 0H{right}V{bottom}H0z", 'stroke="currentColor" stroke-width="1.6"')
    for rank, margin in enumerate(view.row_margins):
        x = right + rank * _LABEL + _LABEL // 2
        yield _caption(x, -11, margin.caption)
        for row, figure in enumerate(margin.figures):
            yield _figure_shapes(figure, x, _centre(row), mark_at=(x + 16, _centre(row)))
    for rank, margin in enumerate(view.column_margins):
        y = bottom + _centre(rank) - rank * 10
        yield _caption(-23, y, margin.caption)
        for column, figure in enumerate(margin.figures):
            yield _figure_shapes(figure, _centre(column), y, mark_at=(_centre(column), y + 17))


def _cell_shapes(cell: _Cell, x: int, y: int) -> Iterator[str]:
    if cell.highlighted:
        side = _CELL - 4
        yield _stroke(
            f"M{x - side // 2} {y - side // 2}h{side}v{side}h-{side}z",
            f'stroke="{_HIGHLIGHT}" stroke-width="3" fill-opacity=".22"',
            fill=_HIGHLIGHT,
        )
    if cell.digit:
        yield _text(x, y, cell.digit, 'opacity=".45"' if cell.struck else "")
    if cell.struck:
        yield _stroke(f"M{x - 10} {y + 10}l20-20", 'stroke="currentColor" opacity=".7"')
    elif cell.kept:
        yield f'<circle cx="{x}" cy="{y}" r="12" fill="none" stroke="currentColor"/>'


def _figure_shapes(figure: _Figure, x: int, y: int, mark_at: tuple[int, int]) -> str:
    size = min(15, 56 // len(str(figure.value)))
    if figure.right is None:
        return _text(x, y, figure.value, f'font-size="{size}" font-weight="bold"')
    colour, mark = (_RIGHT, "m-4 0l3 4 5-8") if figure.right else (_WRONG, "m-4-4l8 8m0-8l-8 8")
    return _text(x, y, figure.value, f'font-size="{size}" fill="{colour}"') + _stroke(
        f"M{mark_at[0]} {mark_at[1]}{mark}", f'stroke="{colour}" stroke-width="2"'
    )


def _centre(place: int) -> int:
    return place * _CELL + _CELL // 2


def _caption(x: int, y: int, text: str) -> str:
    return _text(x, y, text, 'font-size="11" opacity=".75"')


def _text(x: int, y: int, text: object, attributes: str) -> str:
    return f'<text x="{x}" y="{y}" dy=".35em" {attributes}>{escape(str(text))}</text>'


def _stroke(path: str, attributes: str, fill: str = "none") -> str:
    return f'<path d="{path}" fill="{fill}" {attributes}/>'
