"""A row of pegs, as SVG and as text."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from pions._text.french import count
from pions._text.terminal import inert
from pions._ui.looks import Look, code_looks, palette_looks
from pions._ui.tables import Paint, columns, padded, unpainted

_HEIGHT = 36
_RADIUS = 15
_CAPTION_HEIGHT = 15
_CAPTION_LETTER = 6.4
_KEY_STEP = 15
# A terminal's levels. The first is really 0: raised, it keeps green from turning teal.
_RED_PEG, _WHITE_PEG = "1;38;5;231;48;5;160", "1;38;5;16;48;5;231"
_CUBE = (32, 95, 135, 175, 215, 255)
_OUTLINE = 'stroke="currentColor" stroke-opacity=".55"'


def code_text(code: Sequence[object], palette: Sequence[object] | None = None) -> str:
    return ", ".join(look.name for look in code_looks(code, palette))


def code_labels(
    code: Sequence[object], palette: Sequence[object] | None = None, paint: Paint = unpainted
) -> str:
    """As "[R] [V] [B] [J]". The codes of one palette all have the same width."""
    looks = code_looks(code, palette)
    room = max(columns(look.label) for look in [*looks, *palette_looks(palette or ())])
    pegs = ((f"[{padded(look.label, room)}]", look) for look in looks)
    return " ".join(paint(text, _ansi(look)) if look.fill else text for text, look in pegs)


def feedback_labels(feedback: tuple[int, int], paint: Paint = unpainted) -> list[str]:
    """As "1 X" and "2 oo"."""
    keys = paint("X", _RED_PEG), paint("o", _WHITE_PEG)
    return [f"{number} {key * number}".rstrip() for number, key in zip(feedback, keys)]


def feedback_text(feedback: tuple[int, int]) -> str:
    well_placed = count(feedback[0], "bien placé", "bien placés")
    return f"{well_placed}, {count(feedback[1], 'mal placé', 'mal placés')}"


def code_svg(
    code: Sequence[object],
    *,
    marks: Sequence[str] | None = None,
    feedback: tuple[int, int] | None = None,
    palette: Sequence[object] | None = None,
) -> str:
    """`marks` holds one short caption for each peg."""
    looks = code_looks(code, palette)
    captions = [inert(mark) for mark in marks or ()]
    step = max([_HEIGHT, *(round(_CAPTION_LETTER * len(caption)) + 8 for caption in captions)])
    shapes = [_peg(look, step * (place + 0.5)) for place, look in enumerate(looks)]
    shapes += [
        _text(caption, step * (place + 0.5), _HEIGHT + 6, 11)
        for place, caption in enumerate(captions)
    ]
    width, description = step * len(looks), ", ".join(look.name for look in looks)
    if feedback is not None:
        keys, width = _keys(feedback, len(looks), width + 8)
        shapes += keys
        description += f" : {feedback_text(feedback)}"
    return _svg(shapes, width, _HEIGHT + _CAPTION_HEIGHT * bool(captions), description)


def blank_code_svg(length: int, label: str, description: str) -> str:
    """Outlines where pegs are hidden, or still to come."""
    shapes = [_peg(Look(description, label, None), _HEIGHT * (n + 0.5)) for n in range(length)]
    return _svg(shapes, _HEIGHT * length, _HEIGHT, description)


def secret_svg(secret: Sequence[object] | None, length: int, palette: Sequence[object]) -> str:
    return code_svg(secret, palette=palette) if secret else blank_code_svg(length, "?", "caché")


def feedback_svg(feedback: tuple[int, int], length: int) -> str:
    shapes, width = _keys(feedback, length, 0)
    return _svg(shapes, width, _HEIGHT, feedback_text(feedback))


def _ansi(look: Look) -> str:
    """The nearest of the 216 colours that every terminal has; not all have true colour."""
    red, green, blue = (_cube_level(level) for level in look.rgb)
    return f"1;38;5;{16 if look.is_light else 231};48;5;{16 + 36 * red + 6 * green + blue}"


def _cube_level(level: int) -> int:
    return min(range(len(_CUBE)), key=lambda rank: abs(_CUBE[rank] - level))


def _svg(shapes: list[str], width: int, height: int, description: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(description)}" '
        f'font-family="sans-serif" style="vertical-align:middle;max-width:100%">'
        f"{''.join(shapes)}</svg>"
    )


def _peg(look: Look, x: float) -> str:
    paint = f'fill="{look.fill}"' if look.fill else 'fill="none" stroke-dasharray="3 3"'
    size = 15 if len(look.label) < 3 else 11
    label = _text(look.label, x, _HEIGHT / 2, size, look.ink if look.fill else "currentColor")
    return (
        f"<g><title>{escape(look.name)}</title>"
        f'<circle cx="{x:g}" cy="{_HEIGHT / 2:g}" r="{_RADIUS}" {paint} {_OUTLINE}/>'
        f'<g font-weight="bold">{label}</g></g>'
    )


def _keys(feedback: tuple[int, int], length: int, left: int) -> tuple[list[str], int]:
    """The answer's pegs and where they end. A red one is a disc, a white one a diamond."""
    well_placed, misplaced = feedback
    across = max(1, (length + 1) // 2)
    shapes = []
    for rank in range(length):
        x, y = left + _KEY_STEP * (rank % across) + 7, 11 + 14 * (rank // across)
        if rank < well_placed:
            shapes.append(f'<circle cx="{x}" cy="{y}" r="5.5" fill="#d32f2f" {_OUTLINE}/>')
        elif rank < well_placed + misplaced:
            shapes.append(f'<path d="M{x} {y - 6}l6 6-6 6-6-6z" fill="#fff" stroke="#555"/>')
        else:
            shapes.append(f'<circle cx="{x}" cy="{y}" r="1.5" fill="currentColor" opacity=".5"/>')
    end = left + _KEY_STEP * across + 6
    for y, words in zip((11, 25), feedback_text(feedback).split(", ")):
        shapes.append(_text(words, end, y, 12, anchor="start"))
    return shapes, end + 92


def _text(
    text: str, x: float, y: float, size: int, fill: str = "currentColor", anchor: str = "middle"
) -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" dy=".35em" font-size="{size}" text-anchor="{anchor}" '
        f'fill="{fill}">{escape(text)}</text>'
    )
