"""What the clickable boards share.

The browser knows no rule and holds no state. It shows the HTML that `_draw` gives, and sends
back the action of the button or key that was pressed.
"""

from __future__ import annotations

from collections.abc import Mapping
from html import escape
from pathlib import Path

import anywidget
import traitlets

_HERE = Path(__file__).parent


class Board(anywidget.AnyWidget):
    """A subclass sets up its game, then calls this constructor, which draws it."""

    _esm = (_HERE / "board.js").read_text(encoding="utf-8")
    _css = (_HERE / "board.css").read_text(encoding="utf-8")
    _view = traitlets.Dict().tag(sync=True)

    def __init__(self, label: str, keys: Mapping[str, str], status: str = "") -> None:
        """`keys` gives the action of each `KeyboardEvent.key`, written in lower case."""
        self._fixed = {"label": label, "keys": dict(keys)}
        super().__init__(_view=self._drawn(status))
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return f"<{self._fixed['label']} cliquable, à afficher dans un notebook>"

    def _draw(self) -> str:
        """The whole board as HTML, users' text escaped. `button` makes its controls."""
        raise NotImplementedError

    def _act(self, action: str) -> str:
        """Plays an action, and gives the sentence to show under the board and to read aloud.

        A `ValueError` is a refusal: its message becomes that sentence.
        """
        raise NotImplementedError

    def _drawn(self, status: str) -> dict[str, object]:
        return {**self._fixed, "html": self._draw(), "status": status}

    def _receive(self, widget: object, content: object, buffers: object) -> None:
        try:
            status = self._act(str(content))
        except ValueError as refusal:
            status = str(refusal)[:1].upper() + str(refusal)[1:]
        self._view = self._drawn(status)
        self.send("done")


def button(
    action: str,
    content: str,
    *,
    label: str = "",
    kind: str = "",
    enabled: bool = True,
    pressed: bool | None = None,
    place: tuple[int, int] | None = None,
) -> str:
    """`content` is HTML, and `kind` a CSS class of board.css ("pions-bare", "pions-main").

    The arrow keys move between the buttons that have a `place`, which is (row, column). One that
    is not `enabled` still takes the focus and sends its action, so that the refusal can say why.
    """
    attributes = {
        "class": kind,
        "data-action": action,
        "data-place": "" if place is None else f"{place[0]},{place[1]}",
        "aria-label": label,
        "aria-disabled": "" if enabled else "true",
        "aria-pressed": "" if pressed is None else str(pressed).lower(),
    }
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items() if value)
    return f'<button type="button"{written}>{content}</button>'


def element(kind: str, *parts: str) -> str:
    """A block with a CSS class of board.css. The parts are HTML."""
    return f'<div class="{kind}">{"".join(parts)}</div>'
