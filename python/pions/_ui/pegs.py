"""A row of pegs, as HTML and as text.

A notebook that was run on another computer is untrusted, and Jupyter then removes SVG, style
sheets and classes from its outputs. So drawings are made of spans, with plain inline styles.
"""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from pions._text.french import count
from pions._text.terminal import inert
from pions._ui.looks import Look, code_looks, palette_looks
from pions._ui.tables import Paint, columns, padded, unpainted

# In pixels.
_PEG_STEP = 36
_CAPTION_LETTER = 6.4
_KEY_STEP = 15
_PEG = (
    "display:inline-block;box-sizing:border-box;width:32px;height:32px;margin:2px;"
    "border-radius:50%;line-height:30px;text-align:center;white-space:nowrap;font-weight:bold;"
    "vertical-align:middle;print-color-adjust:exact"
)
# A red peg is a disc and a white one a ring. Borders, unlike backgrounds, are always printed.
_RED_KEY = "width:12px;height:12px;margin:1px;border:6px solid #d32f2f"
_WHITE_KEY = "width:12px;height:12px;margin:1px;border:2px solid #777;background:#fff"
_NO_KEY = "width:4px;height:4px;margin:5px;border:2px solid #888"
# A terminal's levels. The first is really 0: raised, it keeps green from turning teal.
_RED_PEG, _WHITE_PEG = "1;38;5;231;48;5;160", "1;38;5;16;48;5;231"
_CUBE = (32, 95, 135, 175, 215, 255)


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


def code_html(
    code: Sequence[object],
    *,
    marks: Sequence[str] | None = None,
    feedback: tuple[int, int] | None = None,
    palette: Sequence[object] | None = None,
) -> str:
    """`marks` holds one short caption for each peg."""
    looks = code_looks(code, palette)
    captions = [inert(mark) for mark in marks or ()]
    pegs = [_peg(look) for look in looks]
    description = ", ".join(look.name for look in looks)
    row = _row(_captioned(pegs, captions) if captions else pegs)
    if feedback is None:
        return _picture(row, description)
    return _picture(row + _keys(feedback, len(looks)), f"{description} : {feedback_text(feedback)}")


def blank_code_html(length: int, label: str, description: str) -> str:
    """Outlines where pegs are hidden, or still to come."""
    return _picture(_row([_peg(Look(description, label, None))] * length), description)


def secret_html(secret: Sequence[object] | None, length: int, palette: Sequence[object]) -> str:
    return code_html(secret, palette=palette) if secret else blank_code_html(length, "?", "caché")


def feedback_html(feedback: tuple[int, int], length: int) -> str:
    return _picture(_keys(feedback, length), feedback_text(feedback))


def _ansi(look: Look) -> str:
    """The nearest of the 216 colours that every terminal has; not all have true colour."""
    red, green, blue = (_cube_level(level) for level in look.rgb)
    return f"1;38;5;{16 if look.is_light else 231};48;5;{16 + 36 * red + 6 * green + blue}"


def _cube_level(level: int) -> int:
    return min(range(len(_CUBE)), key=lambda rank: abs(_CUBE[rank] - level))


def _picture(content: str, description: str) -> str:
    return (
        f'<span role="img" aria-label="{escape(description)}" style="display:inline-block;'
        f'max-width:100%;vertical-align:middle;font-family:sans-serif">{content}</span>'
    )


def _row(parts: Sequence[str], style: str = "") -> str:
    """On a narrow screen, what follows a row goes under it before the row itself is broken."""
    return (
        f'<span style="display:inline-block;vertical-align:middle;{style}">{"".join(parts)}</span>'
    )


def _peg(look: Look) -> str:
    filled = f"border:1px solid #888;background:{look.fill};color:{look.ink}"
    style = (
        f"{_PEG};font-size:{look.label_size}px;{filled if look.fill else 'border:1px dashed #888'}"
    )
    return f'<span title="{escape(look.name)}" style="{style}">{escape(look.label)}</span>'


def _captioned(pegs: Sequence[str], captions: Sequence[str]) -> list[str]:
    """Columns of equal width, which shrink together."""
    step = max(_PEG_STEP, *(round(_CAPTION_LETTER * len(caption)) + 8 for caption in captions))
    style = (
        f"display:inline-block;vertical-align:top;width:{step}px;"
        f"max-width:{100 // max(1, len(pegs))}%;text-align:center;font-size:11px;line-height:1.3"
    )
    return [
        f'<span style="{style}">{peg}<br/>{escape(caption)}</span>'
        for peg, caption in zip(pegs, captions)
    ]


def _keys(feedback: tuple[int, int], length: int) -> str:
    """The answer's pegs on two lines, then the same in words."""
    looks = [_RED_KEY] * feedback[0] + [_WHITE_KEY] * feedback[1] + [_NO_KEY] * length
    key = '<span style="float:left;box-sizing:border-box;border-radius:50%;{}"></span>'.format
    keys = _row(
        [key(look) for look in looks[:length]], f"width:{_KEY_STEP * ((length + 1) // 2)}px"
    )
    words = _row([feedback_text(feedback).replace(", ", "<br/>")], "margin-left:6px;min-width:84px")
    style = (
        "margin:2px 0 2px 6px;font-size:12px;line-height:14px;text-align:left;white-space:nowrap"
    )
    return _row([keys, words], style)
