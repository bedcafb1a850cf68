"""Capytale's export: the teacher's attachments, a `lastname_firstname` file a student, a report."""

from __future__ import annotations

import re

from pions._copies.model import Document, Parts
from pions._copies.reading import stem
from pions._text.names import words

_OPENING = "Archive créée le"
# As in "3/28 Prénom Nom (1G2) : corrigé (15/20)". Only the name counts.
_STUDENT = re.compile(r"^\d+/\d+ (.*?)(?: \(.*\) : .*)?$", re.MULTILINE)
_SLUG = re.compile(r"[^\W_]+(?:[_-]+[^\W_]+)+")
_RANK = re.compile(r"\(\d+\)$")


def is_export(documents: list[Document], depth: int) -> bool:
    """A student may well write a `rapport.txt` too."""
    return any(
        len(each.place) == depth + 1 and each.text.startswith(_OPENING) for each in documents
    )


def attachments(files: list[Document], report: Document) -> set[Parts]:
    """The files that bear no listed student's name."""
    students = _STUDENT.findall(report.text)
    names = {each.place: _RANK.sub("", stem(each.place[-1])) for each in files}
    if students:
        outsiders = _unlisted(names, students)
    else:
        outsiders = {place for place, name in names.items() if not _SLUG.fullmatch(name)}
    follows_the_rule = len(outsiders) < len(files)
    return outsiders if follows_the_rule else set()


def _unlisted(names: dict[Parts, str], students: list[str]) -> set[Parts]:
    """Capytale may spell a name otherwise, so a student still without a file claims a near one."""
    listed, present = set(map(_letters, students)), set(map(_letters, names.values()))
    missing = [student for student in students if _letters(student) not in present]
    their_words = {word for student in missing for word in words(student)}
    is_unspellable = any(
        not _letters(student).isascii() or not _letters(student) for student in missing
    )

    def is_copy(name: str) -> bool:
        if _letters(name) in listed or not their_words.isdisjoint(words(name)):
            return True
        return is_unspellable and (not words(name) or bool(_SLUG.fullmatch(name)))

    return {place for place, name in names.items() if not is_copy(name)}


def _letters(name: str) -> str:
    """The same whatever the order of the words, and whatever became of their apostrophes."""
    return "".join(sorted("".join(words(name))))
