"""Changes the assignment file as a form asks. The teacher's comments stay in it."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from pions._assignment.assignment import PROGRAM, Assignment
from pions._assignment.assignment_file import read_assignment
from pions._classroom.sheets.adjustments import PENALTY, WHOLE_COPY
from pions._desk.files.assignment_folder import Binder
from pions._desk.files.decisions import under_a_new_scale
from pions._exercises.course import COURSE
from pions._handout.lesson import refuse_taken_names
from pions._model.setting import UNLIMITED
from pions._text.people_names import words
from pions._text.saving import draft_in, writing
from pions._text.terminal import inert
from pions._text.toml_file import KeyChange, as_toml, edited, folded, ordered, parsed

_NEW_POINTS, _LONGEST_NAME = 2, 40


def _number(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+", text):
        raise ValueError(f"« {text} » n'est pas un nombre.")
    value = float(text.replace(",", "."))
    return int(value) if value.is_integer() else value


def _rows(text: str) -> object:
    return UNLIMITED if words(text) == (UNLIMITED,) else _number(text)


def _share(text: str) -> float:
    """Nobody means half of one per cent by "0,5"."""
    if (percent := _number(text.rstrip("% "))) > 100:
        raise ValueError("Une part des points va de 0 à 100 %.")
    return percent if percent < 1 and "%" not in text else round(percent / 100, 6)


def _words(text: str) -> list[str]:
    """Reads a list as it is typed in a sentence, or pasted from Python."""
    bare = re.sub(r"""^\w+ *= *|[\[\]"«»]|(?<!\w)'|'(?!\w)|\(\)""", "", text).strip("() .")
    separator = r"[,;]| et | ou " if re.search("[,;]", bare) else r" et | ou |\s"
    return list(filter(None, map(str.strip, re.split(separator, bare))))


def _colours(text: str) -> object:
    """Reads a palette. A lone number says how many there are."""
    pegs = _words(text)
    if all(peg.isascii() and peg.isdigit() for peg in pegs):
        return int(pegs[0]) if len(pegs) == 1 else list(map(int, pegs))
    return list(pegs[0]) if len(pegs) == 1 and pegs[0].isupper() else pegs


def _functions(text: str) -> object:
    names = _words(text)
    return names[0] if len(names) == 1 else names


_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("note_sur", "longueur", "points"), _number),
    **dict.fromkeys(("doublons", "vides", "doublons_proposition", "efficace", "archive"), bool),
    **dict.fromkeys(("saisie", "forme", "structure", "titre", "classe", "date", "depart"), str),
    **dict.fromkeys(("interdits", "exige"), _words),
    "coups": _rows,
    "couleurs": _colours,
    "fonction": _functions,
}


def keys_of(path: Path) -> dict[str, Any]:
    """Reads an assignment file without running the teacher's code."""
    return {folded(key): value for key, value in parsed(path).items()}


def exercise_keys(binder: Binder) -> dict[str, dict[str, Any]]:
    """Gives every exercise of the file in its order, those that are set aside included."""
    tables = keys_of(binder.assignment_file).get("exercices", {})
    blocks = tables.items() if isinstance(tables, dict) else ()
    return {
        name: {folded(k): v for k, v in keys.items()}
        for name, keys in blocks
        if isinstance(keys, dict)
    }


def set_key(binder: Binder, path: list[str], text: str) -> list[str]:
    """An empty text takes the key out, which gives it its usual value."""
    reader = _READERS.get(path[-1])
    if path[:-1] == ["bareme"] or path[-2:-1] == ["controles"]:
        reader = _share if path[0] == "bareme" else _number
    if not reader:
        raise ValueError("Ce réglage ne se change pas ici.")
    if path[-1] == "points" and len(path) == 3 and not text.strip():
        raise ValueError("Il faut un nombre de points.")
    text = text.replace("\r\n", "\n").rstrip() if path[-1] == "depart" else text.strip()
    where = (
        f"de {path[1]}"
        if path[0] == "exercices"
        else "du barème"
        if path[0] == "bareme"
        else "du sujet"
    )
    with binder.lock:
        # Emptied, these must also overrule the teacher's file.
        is_given = text or path[-1] in ("depart", "exige", "efficace")
        content = edited(text_of(binder), [(path, reader(text) if is_given else None)])
        if path[-1] == "fonction":
            refuse_taken_names(checked(binder, content).tasks)
        return save(binder, f"un réglage {where}", content, topic="/".join(path))


def set_exercise(binder: Binder, name: str, is_wanted: bool, file: str | None) -> list[str]:
    """One that is unticked stays in the file. `file` defines it, if it is the teacher's."""
    with binder.lock:
        known = exercise_keys(binder)
        active = [each for each, keys in known.items() if keys.get("actif", True)]
        if active == [name] and not is_wanted:
            raise ValueError("Il faut garder au moins un exercice.")
        block = ["exercices", name]
        changes: list[KeyChange] = [([*block, "actif"], None if is_wanted else False)]
        if name not in known:
            changes = [([*block, "points"], _NEW_POINTS), ([*block, "fichier"], file)] * is_wanted
        label = f"{'l’ajout' if is_wanted else 'le retrait'} de {name}"
        return save(binder, label, edited(text_of(binder), changes))


def move_exercise(binder: Binder, name: str, step: int) -> list[str]:
    with binder.lock:
        names = list(exercise_keys(binder))
        if name in names:
            rank = names.index(name)
            names.insert(max(rank + step, 0), names.pop(rank))
        return save(
            binder, f"le déplacement de {name}", ordered(text_of(binder), "exercices", names)
        )


def add_manual_item(binder: Binder, written: str, points: str) -> list[str]:
    name = " ".join(inert(written).split())[:_LONGEST_NAME].strip()
    with binder.lock:
        taken = map(
            words, (*COURSE, PROGRAM, WHOLE_COPY, "note finale", PENALTY, *exercise_keys(binder))
        )
        if not words(name) or words(name) in taken:
            raise ValueError(
                "Donnez à cette partie un nom qui n'est pas déjà pris, comme « clarté »."
            )
        item = ["exercices", name]
        changes: list[KeyChange] = [
            ([*item, "points"], _number(points.strip())),
            ([*item, "manuel"], True),
        ]
        return save(binder, f"l'ajout de {name}", edited(text_of(binder), changes))


def text_of(binder: Binder) -> str:
    return as_toml(binder.assignment_file.read_bytes())


def save(binder: Binder, label: str, text: str, topic: str = "") -> list[str]:
    """Saves only what `pions corriger` would accept."""
    after = checked(binder, text)
    before = after
    with suppress(ValueError):  # This change may be the one that mends it.
        before = binder.assignment()
    scaled = under_a_new_scale(binder, before, after)
    binder.change(label, {binder.assignment_file: text.encode("utf-8"), **scaled}, topic)
    return ["Les points que vous aviez donnés suivent le nouveau barème."] * bool(scaled)


def checked(binder: Binder, text: str) -> Assignment:
    with draft_in(binder.assignment_file.parent, ".toml") as draft:
        with writing(binder.assignment_file):
            draft.write_bytes(text.encode("utf-8"))
        try:
            return read_assignment(draft)
        except ValueError as error:
            raise ValueError(str(error).removeprefix(f"{draft} : ")) from None
