"""Changes one key of the assignment file at a time. The teacher's comments stay in it."""

from __future__ import annotations

import re
from collections.abc import Callable

from pions._assignment.assignment import PROGRAM, Assignment
from pions._assignment.assignment_file import read_assignment
from pions._classroom.sheets.adjustments import PENALTY, WHOLE_COPY
from pions._desk.files import decisions
from pions._desk.files.assignment_folder import Binder
from pions._exercises.course import COURSE
from pions._model.setting import UNLIMITED
from pions._text.people_names import words
from pions._text.saving import draft_in, writing
from pions._text.terminal import inert
from pions._text.toml_file import KeyChange, as_toml, edited

_NEW_POINTS, _LONGEST_NAME = 2, 40


def _number(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+", text):
        raise ValueError(f"« {text} » n'est pas un nombre.")
    value = float(text.replace(",", "."))
    return int(value) if value.is_integer() else value


def _rows(text: str) -> object:
    return UNLIMITED if words(text) == (UNLIMITED,) else _number(text)


def _share(text: str) -> float:
    if (percent := _number(text.rstrip("% "))) > 100:
        raise ValueError("Une part des points va de 0 à 100 %.")
    return round(percent / 100, 6)


def _words(text: str) -> list[str]:
    return list(
        filter(None, map(str.strip, re.split("[,;]" if re.search("[,;]", text) else " ", text)))
    )


def _colours(text: str) -> object:
    """Reads a palette. A lone number says how many there are."""
    pegs = _words(text)
    if all(peg.isascii() and peg.isdigit() for peg in pegs):
        return int(pegs[0]) if len(pegs) == 1 else list(map(int, pegs))
    return pegs


def _functions(text: str) -> object:
    names = [word.removesuffix("()") for word in _words(text)]
    return names[0] if len(names) == 1 else names


_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("note_sur", "longueur", "points"), _number),
    "coups": _rows,
    **dict.fromkeys(("doublons", "vides", "doublons_proposition"), bool),
    **dict.fromkeys(("saisie", "forme", "structure"), str),
    "couleurs": _colours,
    "fonction": _functions,
}


def set_key(binder: Binder, path: list[str], text: str) -> list[str]:
    """Changes one key of the assignment file.

    An empty text takes the key out, which gives it its usual value.
    """
    reader = _share if path[:-1] == ["bareme"] else _READERS.get(path[-1])
    if not reader:
        raise ValueError("Ce réglage se change dans le fichier sujet.toml.")
    if path[-1] == "points" and not text.strip():
        raise ValueError("Il faut un nombre de points.")
    value = reader(text.strip()) if text.strip() else None
    return _edit(binder, (path, value))


def set_exercise(binder: Binder, name: str, is_wanted: bool) -> list[str]:
    names = [task.name for task in binder.assignment().tasks]
    if names == [name] and not is_wanted:
        raise ValueError("Il faut garder au moins un exercice.")
    if is_wanted == (name in names):
        return []
    path, value = (
        (["exercices", name, "points"], _NEW_POINTS) if is_wanted else (["exercices", name], None)
    )
    return _edit(binder, (path, value))


def add_manual_item(binder: Binder, written: str, points: str) -> list[str]:
    name = " ".join(inert(written).split())[:_LONGEST_NAME].strip()
    tasks = (task.name for task in binder.assignment().tasks)
    taken = map(words, (*COURSE, PROGRAM, WHOLE_COPY, "note finale", PENALTY, *tasks))
    if not words(name) or words(name) in taken:
        raise ValueError("Donnez à cette partie un nom qui n'est pas déjà pris, comme « clarté ».")
    item = ["exercices", name]
    return _edit(binder, ([*item, "points"], _number(points.strip())), ([*item, "manuel"], True))


def _edit(binder: Binder, *changes: KeyChange) -> list[str]:
    """Saves only what `pions corriger` would accept."""
    path = binder.assignment_file
    with binder.lock:
        before, text = binder.assignment(), as_toml(path.read_bytes())
        content = edited(text, changes).encode("utf-8")
        said = decisions.follow(binder, before, _checked(binder, content))
        binder.write(path, content)
    return said


def _checked(binder: Binder, content: bytes) -> Assignment:
    with draft_in(binder.assignment_file.parent, ".toml") as draft:
        with writing(binder.assignment_file):
            draft.write_bytes(content)
        try:
            return read_assignment(draft)
        except ValueError as error:
            raise ValueError(str(error).removeprefix(f"{draft} : ")) from None
