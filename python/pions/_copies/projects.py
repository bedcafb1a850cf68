"""Tells one student's project from a class, when a folder could be either."""

from __future__ import annotations

from collections.abc import Mapping

from pions._copies.model import Document
from pions._copies.reading import stem
from pions._source.source import Source
from pions._text.names import words

_ANYONES_WORDS = {
    *("main", "tp", "td", "dm", "projet", "mastermind", "jeu", "untitled", "notebook", "script"),
    *("programme", "code", "fonctions", "outils", "test", "tests", "brouillon", "essai", "v"),
    *("version", "final", "finale", "ancien", "nouveau", "objectif", "somme", "partie"),
}
_PROJECT_FOLDERS = {
    *("src", "source", "sources", "lib", "modules", "utils", "outils", "regles", "interface"),
    *("test", "tests", "doc", "docs", "documentation", "data", "donnees", "sauvegardes"),
    *("image", "images", "img", "assets", "ressources", "resources", "sons", "polices"),
}


def is_one_project(
    files: list[Document], folders: Mapping[str, list[Document]], depth: int
) -> bool:
    """A `main.py` with its packages and pictures, or a lone folder of `v1.py` and `final.py`."""
    programs = [each.source for each in files if each.source]
    imported = {name for source in programs for name in imports(source)}
    mains = [words(stem(source.name)) for source in programs if stem(source.name) not in imported]
    with_code = [name for name, inside in folders.items() if any(map(_may_be_code, inside))]
    packages = [name for name in with_code if name in imported]
    if any(name not in packages and not is_part_of_a_project(name) for name in with_code):
        return False
    has_its_layout = bool(folders) and all(
        name in packages or is_part_of_a_project(name) for name in folders
    )
    if all(map(_names_nobody, mains)) and mains:
        return len(mains) == 1 or depth > 0 or has_its_layout
    return has_its_layout and bool(with_code) and len(mains) <= 1


def is_part_of_a_project(folder: str) -> bool:
    return " ".join(words(folder)) in _PROJECT_FOLDERS


def imports(source: Source) -> set[str]:

    return source.modules - {stem(source.name)}


def _may_be_code(document: Document) -> bool:
    return bool(document.source) or document.may_hold_code


def _names_nobody(name: tuple[str, ...]) -> bool:
    """A number alone is a candidate's; beside a word such as "tp" it is a version's."""
    letters = {word for word in name if not word.isdigit()}
    return bool(letters) and letters <= _ANYONES_WORDS
