"""Defines, beside a student's code, the reference that stands in for one of their functions."""

from __future__ import annotations
import __future__

import ast
import warnings
from functools import cache, lru_cache
from types import CodeType
from typing import Any

from pions._student.functions import REFERENCE_FILE
from pions._student.step_counter import compile_guarded


@cache
def defined(source: str, name: str) -> Any:
    """Runs the source in a namespace of its own, and gives what it defines under this name."""
    names: dict[str, Any] = {}
    define(source, names)
    return names[name]


def define(source: str, names: dict[str, Any]) -> None:
    names["__name__"] = "__main__"
    exec(_compiled(source), names)


@lru_cache(maxsize=8)
def _compiled(source: str) -> CodeType:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(source)
    return compile_guarded(tree, REFERENCE_FILE, __future__.annotations.compiler_flag)


def written(source: str, name: str) -> str:
    """Writes the expression, on one line, by which a student's file calls `defined`."""
    return f"__import__({__name__!r}, fromlist=['defined']).defined({source!r}, {name!r})"
