"""Writing to whatever standard output is: a terminal, a pipe, a Windows console, a notebook."""

from __future__ import annotations

import os
import re
import sys
from typing import TextIO

from pions._text.french import ascii_only

# Controls, halves of a pair, line and paragraph separators, and the signs that reorder text.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
_STAND_INS = {"«": '"', "»": '"', "’": "'", "…": "...", "–": "-", "—": "-", "×": "x", "œ": "oe"}


def say(text: str = "", *, end: str = "\n", file: TextIO | None = None) -> None:
    """Prints, with a stand-in for each character that the stream cannot encode."""
    print(encodable(text + end, file), end="", file=file)


def encodable(text: str, stream: TextIO | None = None) -> str:
    encoding = getattr(stream or sys.stdout, "encoding", None) or "utf-8"
    if _encodes(text, encoding):
        return text
    return "".join(char if _encodes(char, encoding) else _stand_in(char) for char in text)


def inert(text: str) -> str:
    """Spells out the control characters of a user's text, so that no terminal obeys them."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def colour_enabled() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    is_terminal = getattr(sys.stdout, "isatty", None)
    return bool(is_terminal and is_terminal()) and _console_takes_escapes()


def paint(text: str, style: str) -> str:
    """Colours a text.

    `style` is an ANSI SGR list, such as "1;31". The text stays plain where colour is off.
    """
    return f"\x1b[{style}m{text}\x1b[0m" if colour_enabled() else text


def _encodes(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeError:
        return False
    return True


def _stand_in(char: str) -> str:
    return _STAND_INS.get(char) or ascii_only(char) or "?"


def _console_takes_escapes() -> bool:
    """Whether the console obeys escape sequences.

    A Windows console prints escape sequences as they are until asked to obey them.
    """
    if sys.platform == "win32":
        import ctypes

        standard_output, virtual_terminal = -11, 0x4
        kernel = ctypes.WinDLL("kernel32")
        kernel.GetStdHandle.restype = ctypes.c_void_p
        handle, mode = ctypes.c_void_p(kernel.GetStdHandle(standard_output)), ctypes.c_ulong()
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | virtual_terminal)
        )
    return True
