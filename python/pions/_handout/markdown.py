"""Writes a teacher's text and values as Markdown, so that they stay text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable

_WIDTH = 100


def escaped(text: object) -> str:
    """Notebooks also read $ as the start of a formula."""
    signs = re.sub(r"([\\`*_\[\]|#])", r"\\\1", " ".join(str(text).split()))
    return signs.replace("&", "&amp;").replace("<", "&lt;").replace("$", "\\$")


def code(text: object) -> str:
    line = str(text).replace("\n", " ")
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"


def block(text: str, language: str = "python") -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{text}\n{fence}"


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    cells = [list(headings), *([cell.replace("|", "\\|") for cell in row] for row in rows)]
    lines = [f"| {' | '.join(row)} |" for row in cells]
    return "\n".join([lines[0], "|---" * len(cells[0]) + "|", *lines[1:]])


def literal(value: object) -> str:
    """Writes a value as `repr` does, with the double quotes that the statement uses."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=not value.isprintable())
    if isinstance(value, dict):
        return f"{{{', '.join(f'{literal(k)}: {literal(v)}' for k, v in value.items())}}}"
    return f"[{', '.join(map(literal, value))}]" if isinstance(value, list) else repr(value)


def spread(value: object, margin: str = "") -> str:
    """Writes a dict over several lines, when it is long."""
    if not isinstance(value, dict) or len(margin + literal(value)) < _WIDTH - 30:
        return literal(value)
    inner = margin + "    "
    lines = (f"{inner}{literal(key)}: {spread(item, inner)},\n" for key, item in value.items())
    return f"{{\n{''.join(lines)}{margin}}}"
