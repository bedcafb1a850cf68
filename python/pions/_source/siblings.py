"""Finds which of a student's other files a program imports."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from itertools import takewhile
from pathlib import PurePosixPath

from pions._source.source import Source

MAX_MODULES = 50


def module_parts(file_name: str) -> list[str]:
    """["jeu", "outils"] for "Mon projet/jeu/outils.py", which imports may shorten from the left."""
    path = PurePosixPath(unicodedata.normalize("NFKC", file_name).replace("\\", "/"))
    parts = [*path.parent.parts, path.name.partition(".")[0]]
    if parts[-1] == "__init__":
        parts.pop()
    return list(takewhile(str.isidentifier, reversed(parts)))[::-1]


def with_imports(source: Source, siblings: Sequence[Source]) -> list[Source]:
    """The file, then the scripts that it imports, directly or not, each before its own."""
    folder = PurePosixPath(source.name).parent
    modules: dict[str, Source] = {}
    # Of two files with one name, the one beside the graded file wins.
    for sibling in sorted(siblings, key=lambda each: PurePosixPath(each.name).parent != folder):
        if not sibling.notebook and sibling != source and (parts := module_parts(sibling.name)):
            modules.setdefault(parts[-1], sibling)
    packages = {part for each in modules.values() for part in PurePosixPath(each.name).parent.parts}
    finished: list[Source] = []
    seen = {source.name}

    def visit(file: Source) -> None:
        for word in _imported_words(file, packages) if modules else ():
            module = modules.get(word)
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
