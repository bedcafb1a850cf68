"""Changes one key of the assignment file at a time. The teacher's comments stay in it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, MutableMapping, Sequence
from typing import Any

import tomlkit

from pions._classroom.folder import writing
from pions._classroom.sheets.adjustments import PENALTY, WHOLE_COPY
from pions._desk import decisions
from pions._desk.binder import Binder
from pions._grading.assignment import Assignment
from pions._grading.assignment_file import read_assignment
from pions._judge.exercises.course import COURSE
from pions._judge.task import PROGRAM
from pions._text.decoding import decode, plain_lines
from pions._text.french import ascii_only
from pions._text.names import words
from pions._text.terminal import inert

_Table = MutableMapping[str, Any]
_Change = tuple[list[str], object]
_COMMENT = re.compile(r"""^(?:[^#"'\n]|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')*(#.*?)\s*$""", re.MULTILINE)
_NEW_POINTS, _LONGEST_NAME = 2, 40


def _number(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+", text):
        raise ValueError(f"« {text} » n'est pas un nombre.")
    value = float(text.replace(",", "."))
    return int(value) if value.is_integer() else value


def _share(text: str) -> float:
    if (percent := _number(text.rstrip("% "))) > 100:
        raise ValueError("Une part des points va de 0 à 100 %.")
    return round(percent / 100, 6)


def _words(text: str) -> list[str]:
    return list(
        filter(None, map(str.strip, re.split("[,;]" if re.search("[,;]", text) else " ", text)))
    )


def _colours(text: str) -> object:
    """A lone number says how many there are."""
    pegs = _words(text)
    if all(peg.isascii() and peg.isdigit() for peg in pegs):
        return int(pegs[0]) if len(pegs) == 1 else list(map(int, pegs))
    return pegs


def _functions(text: str) -> object:
    names = [word.removesuffix("()") for word in _words(text)]
    return names[0] if len(names) == 1 else names


_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("note_sur", "longueur", "coups", "points"), _number),
    **dict.fromkeys(("doublons", "vides", "doublons_proposition"), bool),
    **dict.fromkeys(("saisie", "forme"), str),
    "couleurs": _colours,
    "fonction": _functions,
}


def set_key(binder: Binder, path: list[str], text: str) -> list[str]:
    """An empty text takes the key out, which gives it its usual value."""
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


def _edit(binder: Binder, *changes: _Change) -> list[str]:
    """Saves only what `pions corriger` would accept."""
    path = binder.assignment_file
    with binder.lock:
        before, text = binder.assignment(), _as_toml(path.read_bytes())
        content = _with_comments(_changed(text, changes), text).encode("utf-8")
        said = decisions.follow(binder, before, _checked(binder, content))
        binder.write(path, content)
    return said


def _changed(text: str, changes: Sequence[_Change], inline: bool = False) -> str:
    document = tomlkit.parse(text)
    for path, value in changes:
        _put(document, path, value, inline)
    changed = tomlkit.dumps(document)
    # Among dotted keys, tomlkit writes a new block where it swallows the keys that follow.
    is_faithful = tomlkit.parse(changed).unwrap() == document.unwrap()
    return changed if is_faithful or inline else _changed(text, changes, inline=True)


def _checked(binder: Binder, content: bytes) -> Assignment:
    with binder.draft(".toml", binder.assignment_file.parent) as draft:
        with writing(binder.assignment_file):
            draft.write_bytes(content)
        try:
            return read_assignment(draft)
        except ValueError as error:
            raise ValueError(str(error).removeprefix(f"{draft} : ")) from None


def _as_toml(content: bytes) -> str:
    """With the liberties that an assignment file is allowed, and TOML is not, taken out."""
    text = plain_lines(decode(content))
    text = re.sub(r"(?m)^[^#\n]*", lambda code: re.sub("[\xa0\u202f]", " ", code[0]), text)
    return re.sub(r"(?im)^(\s*\[?\s*(?:r|bar))[èé](gle|me)", r"\1e\2", text)


def _put(table: _Table, path: list[str], value: object, inline: bool) -> None:
    name, *rest = path
    spellings = (key for key in table if ascii_only(key).strip().lower() == name)
    key = name if name in table else next(spellings, name)
    if value is None and key not in table:
        return
    if rest:
        if key not in table:
            is_inline = inline or isinstance(table, tomlkit.items.InlineTable)
            table[key] = tomlkit.inline_table() if is_inline else tomlkit.table(len(rest) > 1)
        _put(table[key], rest, value, inline)
    elif value is None:
        del table[key]
    else:
        table[key] = value


def _with_comments(text: str, before: str) -> str:
    """Those that went with a key or a block that was taken out move to the end."""
    lost = Counter(_COMMENT.findall(before)) - Counter(_COMMENT.findall(text))
    return "\n".join([text.rstrip("\n"), "", *lost.elements(), ""]) if lost else text
