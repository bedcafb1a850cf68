"""What the clickable boards share.

The browser knows no rule and holds no state. It shows the HTML that `_draw` gives, and sends
back the action of the button or key that was pressed.

A widget dies with its kernel. So a board is displayed as two outputs: a still of the position,
which is saved with the notebook, then the widget, which hides the still as long as it lives.
"""

from __future__ import annotations

import sys
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets

_HERE = Path(__file__).parent
_ASLEEP = (
    "Ce plateau n'est plus qu'une image. Pour jouer, exécutez de nouveau sa cellule ; "
    "si rien ne change, rechargez la page."
)
# Jupyter's own words for a widget whose kernel is gone are "model not found".
_HIDE_DEAD_WIDGET = (
    ".jp-OutputArea-child:has(> * > .pions-still)"
    " + .jp-OutputArea-child:not(:has(.pions-board)) {display:none}"
)


class Board(anywidget.AnyWidget):
    """A subclass sets up its game, then calls this constructor, which draws it."""

    _esm = (_HERE / "board.js").read_text(encoding="utf-8")
    _css = (_HERE / "board.css").read_text(encoding="utf-8")
    _view = traitlets.Dict().tag(sync=True)
    _name = traitlets.Unicode().tag(sync=True)

    def __init__(self, label: str, keys: Mapping[str, str], status: str = "") -> None:
        """`keys` gives the action of each `KeyboardEvent.key`, written in lower case."""
        self._fixed = {"label": label, "keys": dict(keys)}
        self._still: Any = None
        super().__init__(_view=self._drawn(status))
        self._name = self.model_id
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return f"<{self._fixed['label']} cliquable, à afficher dans un notebook>"

    @property
    def partie(self) -> Any:
        raise NotImplementedError

    def _ipython_display_(self) -> None:
        display = sys.modules["IPython.display"].display
        self._still = display(self._still_bundle(), raw=True, display_id=self.model_id)
        widget, metadata = self._repr_mimebundle_() or ({}, {})
        # An untrusted notebook shows this HTML in the widget's place.
        display({**widget, "text/html": "<span></span>"}, metadata=metadata, raw=True)

    def _still_bundle(self) -> dict[str, str]:
        html = (
            f'<div class="pions-still" data-board="{self.model_id}" lang="fr">'
            f"<style>{_HIDE_DEAD_WIDGET}</style>"
            f"{self.partie._repr_html_()}<p><i>{_ASLEEP}</i></p></div>"
        )
        return {"text/html": html, "text/plain": str(self.partie)}

    def _draw(self, status: str) -> str:
        """The whole board as HTML, users' text escaped. `button` makes its controls.

        `status` is HTML, to be put by the controls, where the player is looking.
        """
        raise NotImplementedError

    def _is_over(self) -> bool:
        raise NotImplementedError

    def _act(self, action: str) -> str:
        """Plays an action, and gives the sentence to show by the controls and to read aloud.

        A `ValueError` is a refusal: its message becomes that sentence.
        """
        raise NotImplementedError

    def _drawn(self, status: str) -> dict[str, object]:
        html = self._draw(f'<p class="pions-status" role="status">{escape(status)}</p>')
        return {**self._fixed, "html": html, "status": status, "over": self._is_over()}

    def _receive(self, widget: object, content: object, buffers: object) -> None:
        try:
            status = self._act(str(content))
        except ValueError as refusal:
            status = str(refusal)[:1].upper() + str(refusal)[1:]
        self._view = self._drawn(status)
        self.send("done")
        if self._still is not None:
            self._still.update(self._still_bundle(), raw=True)


def button(
    action: str,
    content: str,
    *,
    label: str = "",
    kind: str = "",
    enabled: bool = True,
    pressed: bool | None = None,
    place: tuple[int, int] | None = None,
    on_enter: str = "",
) -> str:
    """`content` is HTML, and `kind` a CSS class of board.css ("pions-bare", "pions-main").

    The arrow keys move between the buttons that have a `place`, which is (row, column). One that
    is not `enabled` still takes the focus and sends its action, so that the refusal can say why.
    `on_enter` is the action of the Enter key on this button, if it is not that of a click.
    """
    attributes = {
        "class": kind,
        "data-action": action,
        "data-enter": on_enter,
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
