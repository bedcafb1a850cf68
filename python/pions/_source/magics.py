"""Turns a notebook's cell into Python, line for line, so that line numbers stay the student's."""

from __future__ import annotations

import re

from pions._source.lexing import code_only

_CELL_MAGIC = re.compile(r"\A(\s*)%%(\w+)([^\n]*)")
_HOLD_PYTHON = {"time", "timeit", "capture", "prun", "debug", "tutor", "python", "python3"}
_WRITE_A_FILE = {"writefile", "file"}
_ESCAPE = re.compile(r"[%!?]|[\w.*]+\?{1,2}$|(?:pip3?|conda) +install\b|(?:ls|pwd|clear)$")
_CAPTURE = re.compile(r"(\w+(?: *, *\w+)*) *= *[%!]")
_TIMED = re.compile(r"[ \t]*%time +")
_RUN = re.compile(r"%run +(?:-i +)?[\"']?(?:\./)?([^\W\d]\w*)(?:\.py|\.ipynb)?[\"']?$")
_STARTS_A_STATEMENT = re.compile(r"(?:def|class|import) ")


def as_python(cell: str) -> str:
    magic = _CELL_MAGIC.match(cell)
    if magic:
        if not _holds_python(magic[2], magic[3]):
            return "\n" * cell.count("\n")
        cell = "\n" * magic[1].count("\n") + cell[magic.end() :]
    return _without_line_magics(_unindented(cell))


def _holds_python(magic: str, arguments: str) -> bool:
    writes_python = magic in _WRITE_A_FILE and arguments.strip(" \"'").endswith(".py")
    return writes_python or magic in _HOLD_PYTHON


def _unindented(cell: str) -> str:
    """IPython takes the first line's indentation off every line."""
    lines = cell.split("\n")
    first = next((line for line in lines if line.strip() and line.lstrip()[0] != "#"), "")
    margin = _margin(first)
    return "\n".join(line.removeprefix(margin) for line in lines)


def _without_line_magics(cell: str) -> str:
    lines = []
    depth, continued, in_magic = 0, False, False
    for line, code in zip(cell.split("\n"), code_only(cell).split("\n")):
        if _STARTS_A_STATEMENT.match(code):
            depth = 0  # A bracket left open above does not hide the rest of the cell.
        if not continued:
            in_magic = not depth and _is_magic(code.strip())
        if in_magic:
            lines.append("" if continued else _margin(line) + _stand_in(line.strip()))
        else:
            timed = None if depth or continued else _TIMED.match(code)
            lines.append(_margin(line) + line[timed.end() :] if timed else line)
            depth = max(0, depth + sum(map(code.count, "([{")) - sum(map(code.count, ")]}")))
        continued = code.endswith("\\")
    return "\n".join(lines)


def _is_magic(code: str) -> bool:
    return bool(_ESCAPE.match(code) or _CAPTURE.match(code)) and not _TIMED.match(code)


def _stand_in(magic: str) -> str:
    if run := _RUN.match(magic):
        return f"from {run[1]} import *"
    capture = _CAPTURE.match(magic)
    return f"{capture[1]} = []" if capture else "pass"


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]
