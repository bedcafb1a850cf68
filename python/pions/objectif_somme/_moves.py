"""Reading a typed move, such as "L0 C3", "g 2 4" or "vider L4 C0 C1 C2"."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from pions._ui.console import fold, nearest, quoted

ACTIONS = ("vider", "garder", "remettre")
_SYNONYMS = {
    **{word: action for action in ACTIONS for word in (action, action[0], action[:-1])},
    **dict.fromkeys(("effacer", "barrer"), "vider"),
}
_FIRST_WORD = re.compile(r"([a-z]*?)\s*(?=$|[^a-z]|[lc]\s*\d)")
_NUMBER = re.compile(r"([lc]?) ?([0-9]{1,4})(?![0-9])")
_SEPARATORS = re.compile(r"[(),;\[\]]|\bet\b")
_EXAMPLE = "Donnez une ligne et une colonne, par exemple : L0 C1"


class Move(NamedTuple):
    action: str
    cells: list[tuple[int, int]]


def read_move(typed: str, commands: Iterable[str]) -> Move:
    """Raises a `ValueError` that says what to type. `commands` are only for its suggestion."""
    text = fold(_SEPARATORS.sub(" ", fold(typed)))
    text = re.sub(r"\b(?:(l)igne|(c)olonne)s?", r"\1\2", text)
    start = _FIRST_WORD.match(text)
    word, rest = (start[1], text[start.end() :]) if start else ("", text)
    if word and word not in _SYNONYMS:
        close = nearest(word, [*ACTIONS, *commands])
        advice = f"Vouliez-vous dire « {close} » ?" if close else "Tapez aide pour les commandes."
        raise ValueError(f"{quoted(typed)} n'est pas une commande. {advice}")
    if not rest:
        raise ValueError(f"Quelle case ? {_EXAMPLE}")
    cells = None if _NUMBER.sub("", rest).strip() else _cells(_NUMBER.findall(rest))
    if not cells:
        raise ValueError(f"{quoted(typed)} ne désigne pas clairement une case. {_EXAMPLE}")
    return Move(_SYNONYMS.get(word, "vider"), cells)


def _cells(numbers: list[tuple[str, str]]) -> list[tuple[int, int]] | None:
    """Two bare numbers, or groups such as "L0 C1 C2", or else groups such as "C1 L0 L2"."""
    letters = "".join(letter or "-" for letter, _ in numbers)
    if letters == "--":
        return [(int(numbers[0][1]), int(numbers[1][1]))]
    if not re.fullmatch(r"(lc+)+|(cl+)+", letters):
        return None
    cells, leader = [], 0
    for letter, number in numbers:
        if letter == letters[0]:
            leader = int(number)
        else:
            cells.append((leader, int(number)) if letter == "c" else (int(number), leader))
    return cells
