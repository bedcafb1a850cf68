"""A marimo notebook is a script in which each cell is the body of a function."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pions._core.text import code_only

_APP = re.compile(r"^app = marimo\.App\(", re.MULTILINE)
_CELL = ("@app.cell", "with app.setup")
_DEFINITION = ("@app.function", "@app.class_definition")
_MARGIN = " " * 4


def unwrapped(script: str) -> str:
    """The cells' code, each line keeping its number. Any other script is unchanged."""
    return "\n".join(_lines(script)) if _APP.search(script) else script


def _lines(script: str) -> Iterator[str]:
    part = "outside"
    for line, code in zip(script.split("\n"), code_only(script).split("\n")):
        starts_a_block = code[:1].isalpha() or code.startswith("@")
        if code.startswith(_CELL):
            part = "header"
        elif code.startswith(_DEFINITION):
            part = "decorator"
        elif code.startswith(("app = ", "app._", "if __name__")):
            part = "plumbing"
        elif starts_a_block and part != "header":
            part = "outside"
        elif part == "cell" and re.match(rf"{_MARGIN}return\b", code):
            part = "plumbing"
        yield line if part == "outside" else line.removeprefix(_MARGIN) if part == "cell" else ""
        if part == "header" and code.rstrip().endswith(":"):
            part = "cell"
