"""Turns notebooks' cells into Python, line for line, so that line numbers stay the student's.

A marimo notebook is a script in which each cell is the body of a function.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from pions._core.text import code_only, logical_lines
from pions._text.decoding import plain_lines

_CELL_MAGIC = re.compile(r"\A(\s*)%%(\w+)([^\n]*)")
_HOLD_PYTHON = {"time", "timeit", "capture", "prun", "debug", "tutor", "python", "python3"}
_WRITE_A_FILE = {"writefile", "file"}
_ESCAPE = re.compile(r"[%!?]|[\w.*]+\?{1,2}$|(?:pip3?|conda) +install\b|(?:ls|pwd|clear)$")
_CAPTURE = re.compile(r"(\w+(?: *, *\w+)*) *= *[%!]")
_TIMED = re.compile(r"[ \t]*(\w+(?: *, *\w+)* *= *)?%time +")
_RUN = re.compile(r"%run +(?:-i +)?[\"']?(?:\./)?([^\W\d]\w*)(?:\.py|\.ipynb)?[\"']?$")
_PROMPT = re.compile(r"(?:>>>|(?:In|Entrée) ?\[[\d *]*\] ?:)(?: |$)")
_CONTINUATION = re.compile(r"(?:\.\.\.| +\.{3,}:)(?: |$)")
_RESULT = re.compile(r"Out ?\[\d+\]:")
_EXPORTED = re.compile(r"([ \t]*)(\w+ = )?get_ipython\(\)\.run_(cell|line)_magic\(")
_QUOTED = r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_EXPORTED_CALL = re.compile(rf"{_EXPORTED.pattern}{_QUOTED}, {_QUOTED}(?:, {_QUOTED})?\)\s*")


def script_as_python(script: str) -> str:
    """Undoes what pasting a session, or exporting a notebook, adds to a script.

    An exported `%%time` cell takes its own lines again, which moves those below it.
    """
    if "get_ipython" in script:
        lines = zip(script.split("\n"), code_only(script).split("\n"))
        script = "\n".join(
            _imported(line) if _EXPORTED.match(code) else line for line, code in lines
        )
    return _without_prompts(script)


def _imported(line: str) -> str:
    """The Python that a call to `get_ipython().run_cell_magic` or `run_line_magic` runs."""
    call = _EXPORTED_CALL.fullmatch(line)
    if not call:
        return line
    margin, target, kind, *quoted = call.groups("")
    try:
        # Each string alone: this runs in the grader, whose parser a whole line could crash.
        magic, words, *cell = map(ast.literal_eval, filter(None, quoted))
    except (SyntaxError, ValueError):
        return line
    written = "\n".join([f"{target}{'%%' if kind == 'cell' else '%'}{magic} {words}", *cell])
    # An escape can spell half of a surrogate pair, which no file or pipe accepts.
    lines = as_python(plain_lines(written.encode(errors="replace").decode())).split("\n")
    return "\n".join(margin + each for each in lines)


def _without_prompts(text: str) -> str:
    """Strips a console's prompts, only in the margin and outside strings."""
    if not any(map(_PROMPT.match, text.split("\n"))):
        return text
    lines, is_typed = [], False
    for line, code in zip(text.split("\n"), code_only(text).split("\n")):
        prompt = _PROMPT.match(code) or (_CONTINUATION.match(line) if is_typed else None)
        is_typed = bool(prompt)
        lines.append(line[prompt.end() :] if prompt else "" if _RESULT.match(code) else line)
    return "\n".join(lines)


def as_python(cell: str) -> str:
    cell = _without_prompts(cell)
    magic = _CELL_MAGIC.match(cell)
    if magic:
        if not _holds_python(magic[2], magic[3]):
            return "\n" * cell.count("\n")
        cell = "\n" * magic[1].count("\n") + cell[magic.end() :]
    return _without_line_magics(_without_prompts(_unindented(cell)))


def _holds_python(magic: str, arguments: str) -> bool:
    writes_python = magic in _WRITE_A_FILE and arguments.strip(" \"'").endswith(".py")
    return writes_python or magic in _HOLD_PYTHON


def _unindented(cell: str) -> str:
    """Takes the first line's indentation off every line, as IPython does."""
    lines = cell.split("\n")
    first = next((line for line in lines if line.strip() and line.lstrip()[0] != "#"), "")
    margin = _margin(first)
    return "\n".join(line.removeprefix(margin) for line in lines)


def _without_line_magics(cell: str) -> str:
    lines, ends = [], dict(logical_lines(cell))
    python_end, continues_a_magic = -1, False
    for rank, (line, code) in enumerate(zip(cell.split("\n"), code_only(cell).split("\n"))):
        if rank <= python_end:
            lines.append(line)
        elif continues_a_magic or _is_magic(code.strip()):
            lines.append("" if continues_a_magic else _margin(line) + _stand_in(line.strip()))
            continues_a_magic = code.endswith("\\")
        else:
            timed = _TIMED.match(code)
            lines.append(_margin(line) + (timed[1] or "") + line[timed.end() :] if timed else line)
            python_end = ends.get(rank, rank)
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
