"""Defines, beside a student's code, the reference that stands in for one of their functions."""

from __future__ import annotations
import __future__

import ast
from functools import cache
from typing import Any

from pions._student.functions import REFERENCE_FILE
from pions._student.step_counter import compile_guarded


@cache
def defined(source: str, name: str) -> Any:
    """Runs the source in a namespace of its own, and gives what it defines under this name."""
    names: dict[str, Any] = {"__name__": "__main__"}
    flags = __future__.annotations.compiler_flag
    exec(compile_guarded(ast.parse(source), REFERENCE_FILE, flags), names)
    return names[name]


def written(source: str, name: str) -> str:
    """Writes the expression, on one line, by which a student's file calls `defined`."""
    return f"__import__({__name__!r}, fromlist=['defined']).defined({source!r}, {name!r})"
