"""The files of a copy: their text, their lines, and which of them import which."""

from __future__ import annotations

import linecache
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from pathlib import PurePosixPath
from types import CodeType

from pions._core import text

_LONGEST_NAME, _LONGEST_QUOTE = 100, 200
_imports = lru_cache(maxsize=64)(text.imports)
_IN_A_CELL = re.compile(r"(.*) \[(\d{1,9})\]")


@dataclass(frozen=True)
class Location:
    file: str
    cell: int | None
    """Counts a notebook's code cells from 1. None in a script."""
    line: int

    @classmethod
    def compiled_as(cls, filename: str, line: int) -> Location:
        """The reverse of `filename`."""
        found = _IN_A_CELL.fullmatch(filename)
        return cls(found[1], int(found[2]), line) if found else cls(filename, None, line)

    @property
    def filename(self) -> str:
        """The name under which this file or cell is compiled."""
        return self.file if self.cell is None else f"{self.file} [{self.cell}]"


@dataclass(frozen=True)
class CodeLine:
    """One of the student's own lines."""

    location: Location
    function: str
    text: str

    @classmethod
    def quoting(cls, location: Location, function: str, text: str) -> CodeLine:
        """Cuts the line to what a sentence can quote."""
        return cls(location, function[:_LONGEST_NAME], text.strip()[:_LONGEST_QUOTE])

    @classmethod
    def of_code(cls, code: CodeType, line: int) -> CodeLine:
        location = Location.compiled_as(code.co_filename, line)
        return cls.quoting(location, code.co_name, linecache.getline(code.co_filename, line))


@dataclass(frozen=True)
class Source:
    """A script or a notebook: decoded text with "\\n" endings, without magics or shell lines."""

    name: str
    """The file's name within the copy."""
    cells: tuple[str, ...]
    """One item for a script, the code cells for a notebook."""
    notebook: bool

    def location(self, cell: int, line: int) -> Location:
        """Locates a line. `cell` is an index into `cells`."""
        return Location(self.name, cell + 1 if self.notebook else None, line)

    def line(self, cell: int, line: int, function: str = "<module>") -> CodeLine:
        written = "".join(self.cells[cell].split("\n")[line - 1 : line])
        return CodeLine.quoting(self.location(cell, line), function, written)

    @property
    def functions(self) -> set[str]:
        """The names given to functions, at any depth, whether or not the file is valid Python."""
        return text.defined_functions(self.cells)

    @property
    def classes(self) -> set[str]:
        return text.defined_classes(self.cells)

    @property
    def imports(self) -> list[tuple[str, list[str]]]:
        """Each module that it imports, dotted, with the names that it takes from it."""
        return _imports(self.cells)

    @property
    def modules(self) -> set[str]:
        """The modules and packages that it imports: `import regles.arbitre` gives both names."""
        return {part for module, _ in self.imports for part in module.split(".") if part}


MAX_MODULES = 50
MAX_CHARACTERS = 500_000
"""Of code, in a file and the modules that it imports."""


def module_parts(file_name: str) -> list[str]:
    """Gives ["jeu", "outils"] for "Mon projet/jeu/outils.py", which imports may shorten from the
    left.
    """
    path = PurePosixPath(unicodedata.normalize("NFKC", file_name).replace("\\", "/"))
    parts = [*path.parent.parts, path.name.partition(".")[0]]
    if parts[-1] == "__init__":
        parts.pop()
    return list(takewhile(str.isidentifier, reversed(parts)))[::-1]


def with_imports(source: Source, siblings: Sequence[Source]) -> list[Source]:
    """The file, then the scripts that it imports, directly or not, each before its own."""
    folder = PurePosixPath(source.name).parent
    modules: dict[tuple[str, ...], Source] = {}
    # Of two files with one name, the one beside the graded file wins.
    for sibling in sorted(siblings, key=lambda each: PurePosixPath(each.name).parent != folder):
        if not sibling.notebook and sibling != source and (parts := module_parts(sibling.name)):
            modules.setdefault((parts[-1],), sibling)
            modules.setdefault(tuple(parts[-2:]), sibling)
    if not modules:
        return [source]
    packages = {part for each in modules.values() for part in PurePosixPath(each.name).parent.parts}
    finished: list[Source] = []
    seen = {source.name}

    def visit(file: Source) -> None:
        words = _imported_words(file, packages)
        for before, word in zip(["", *words], words):
            module = modules.get((before, word)) or modules.get((word,))
            if module and module.name not in seen and len(seen) <= MAX_MODULES:
                seen.add(module.name)
                visit(module)
        finished.append(file)

    visit(source)
    return finished[::-1]


def _imported_words(source: Source, packages: set[str]) -> list[str]:
    """The words that may name a module. In `from a import b`, b is one only if a is a folder."""
    words = []
    for module, names in source.imports:
        words += module.split(".")
        if not module or words[-1] in packages:
            words += names
    return words


def is_too_long(sources: Sequence[Source]) -> bool:
    return sum(len(cell) for each in sources for cell in each.cells) > MAX_CHARACTERS
