"""The text of one file of a copy, and what can be told of it without parsing it."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass

from pions._source.lexing import code_only
from pions._source.location import Location

_DEFINITION = re.compile(r"^[^\S\n]*(?:async[^\S\n]+)?def[^\S\n]+(\w+)", re.MULTILINE)
_CLASS = re.compile(r"^class[^\S\n]+(\w+)", re.MULTILINE)
_LAMBDA = re.compile(r"^(\w+) *= *lambda\b", re.MULTILINE)
_ALIAS = re.compile(r"^(\w+) *= *(\w+) *$", re.MULTILINE)


@dataclass(frozen=True)
class Source:
    """A script or a notebook: decoded text with "\\n" endings, without magics or shell lines."""

    name: str
    """The file's name within the copy."""
    cells: tuple[str, ...]
    """One item for a script, the code cells for a notebook."""
    notebook: bool

    def location(self, cell: int, line: int) -> Location:
        """`cell` is an index into `cells`."""
        return Location(self.name, cell + 1 if self.notebook else None, line)


def defined_functions(source: Source) -> set[str]:
    """The names given to functions, at any depth, whether or not the file is valid Python.

    Linear in the text, and safe in the grader's process: Python's own parser can be crashed.
    """
    code = unicodedata.normalize("NFKC", "\n".join(map(code_only, source.cells)))
    names = {*_DEFINITION.findall(code), *_LAMBDA.findall(code)}
    return names | {alias for alias, name in _ALIAS.findall(code) if name in names}


def defined_classes(source: Source) -> set[str]:
    return set(_CLASS.findall("\n".join(map(code_only, source.cells))))
