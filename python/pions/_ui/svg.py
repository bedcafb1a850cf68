"""Drawings as SVG documents, for a file or the printed worksheet. Notebooks may strip SVG."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape

from pions._ui.board import RIGHT, WRONG, Board, BoardView, Cell, Figure, Places
from pions._ui.looks import Look, code_looks

_PEG = 36
_CELL = 34
_LABEL = 46
_HEADER = 22


def code_document(code: Sequence[object]) -> str:
    looks = code_looks(code)
    pegs = (_peg(look, _PEG * place + _PEG // 2) for place, look in enumerate(looks))
    description = ", ".join(look.name for look in looks)
    return _document(pegs, description, 0, 0, _PEG * len(looks), _PEG)


def board_document(
    board: Board,
    row_targets: Sequence[int] | None = None,
    column_targets: Sequence[int] | None = None,
    *,
    original: Board | None = None,
    sums: bool = False,
    kept: Places = (),
) -> str:
    """Digits of `original` that were emptied are struck out, and `kept` ones are circled."""
    view = BoardView(board, row_targets, column_targets, original, sums, (), kept)
    width = _LABEL + view.width * _CELL + len(view.row_margins) * _LABEL + 2
    height = _HEADER + (len(board) + len(view.column_margins)) * _CELL + 2
    return _document(_shapes(view), view.spoken(), -_LABEL, -_HEADER, width, height)


def _document(
    shapes: Iterator[str], description: str, x: int, y: int, width: int, height: int
) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(description)}" '
        f'width="{width}" height="{height}" viewBox="{x} {y} {width} {height}" '
        'style="max-width:100%;height:auto" font-family="sans-serif" font-size="17" '
        f'text-anchor="middle" fill="currentColor">{"".join(shapes)}</svg>'
    )


def _peg(look: Look, x: int) -> str:
    paint = f'fill="{look.fill}"' if look.fill else 'fill="none" stroke-dasharray="3 3"'
    ink = look.ink if look.fill else "currentColor"
    font = f'font-size="{look.label_size}" font-weight="bold" fill="{ink}"'
    return (
        f'<g><title>{escape(look.name)}</title><circle cx="{x}" cy="{_PEG // 2}" r="15" {paint} '
        f'stroke="currentColor" stroke-opacity=".55"/>{_text(x, _PEG // 2, look.label, font)}</g>'
    )


def _shapes(view: BoardView) -> Iterator[str]:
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


def _cell_shapes(cell: Cell, x: int, y: int) -> Iterator[str]:
    if cell.digit:
        yield _text(x, y, cell.digit, 'opacity=".45"' if cell.struck else "")
    if cell.struck:
        yield _stroke(f"M{x - 10} {y + 10}l20-20", 'stroke="currentColor" opacity=".7"')
    elif cell.kept:
        yield f'<circle cx="{x}" cy="{y}" r="12" fill="none" stroke="currentColor"/>'


def _figure_shapes(figure: Figure, x: int, y: int, mark_at: tuple[int, int]) -> str:
    size = min(15, 56 // len(str(figure.value)))
    if figure.right is None:
        return _text(x, y, figure.value, f'font-size="{size}" font-weight="bold"')
    colour, mark = (RIGHT, "m-4 0l3 4 5-8") if figure.right else (WRONG, "m-4-4l8 8m0-8l-8 8")
    return _text(x, y, figure.value, f'font-size="{size}" fill="{colour}"') + _stroke(
        f"M{mark_at[0]} {mark_at[1]}{mark}", f'stroke="{colour}" stroke-width="2"'
    )


def _centre(place: int) -> int:
    return place * _CELL + _CELL // 2


def _caption(x: int, y: int, text: str) -> str:
    return _text(x, y, text, 'font-size="11" opacity=".75"')


def _text(x: int, y: int, text: object, attributes: str) -> str:
    return f'<text x="{x}" y="{y}" dy=".35em" {attributes}>{escape(str(text))}</text>'


def _stroke(path: str, attributes: str) -> str:
    return f'<path d="{path}" fill="none" {attributes}/>'
