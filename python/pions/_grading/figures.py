"""The picture of a counterexample, which shows why the expected answer is right."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import Any

from pions._judge.result import Counterexample
from pions._ui.board import board_html, board_text
from pions._ui.pegs import code_html, code_text

Row = tuple[str, Sequence[Any], "Sequence[str] | None"]


def as_text(example: Counterexample) -> list[str]:
    if example.figure == "board":
        return board_text(*example.arguments, sums=True).split("\n")
    table = []
    for label, pegs, marks in _rows(example):
        table.append([label, *(code_text([peg], example.palette) for peg in pegs)])
        if marks:
            table.append(["", *marks])
    widths = [max(map(len, column)) for column in zip(*table)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in table]


def as_html(example: Counterexample) -> str:
    if example.figure == "board":
        return board_html(*example.arguments, sums=True)
    rows = _rows(example)
    # Blank captions as long as the real ones keep the two rows of pegs in line.
    blank = " " * max((len(mark) for _, _, marks in rows for mark in marks or ()), default=0)
    return "".join(
        f'<div><span style="display:inline-block;width:6.5em">{escape(label)}</span>'
        f"{code_html(pegs, marks=marks or [blank] * len(pegs), palette=example.palette)}</div>"
        for label, pegs, marks in rows
    )


def _rows(example: Counterexample) -> list[Row]:
    if example.figure not in ("score", "match"):
        return []
    secret, guess = map(list, example.arguments)
    if example.figure == "match":
        marks = [
            "pareil" if hidden == guessed else "différent" for hidden, guessed in zip(secret, guess)
        ]
    else:
        marks = _scoring_marks(secret, guess)
    return [("secret", secret, None), ("proposition", guess, marks)]


def _scoring_marks(secret: list[Any], guess: list[Any]) -> list[str]:
    left = [hidden for hidden, guessed in zip(secret, guess) if hidden != guessed]
    marks = []
    for hidden, guessed in zip(secret, guess):
        if hidden == guessed:
            marks.append("bien placé")
        elif guessed in left:
            left.remove(guessed)
            marks.append("mal placé")
        else:
            marks.append("en trop" if guessed in secret else "absent")
    return marks
