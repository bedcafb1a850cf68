"""What the games show of one check, with the game that shows it."""

from __future__ import annotations

from dataclasses import dataclass

from pions._core.text import unstyled
from pions._judge.play.table import Script
from pions._runtime.incidents import explain_error
from pions._runtime.keyboard import Exchange
from pions._runtime.outcome import Outcome
from pions._runtime.playing import Run


@dataclass(frozen=True)
class Finding:
    holds: bool | None
    explanation: str = ""
    transcript: tuple[Exchange, ...] = ()
    ending: str = ""
    failure: Outcome | None = None
    """The error, or the interruption, with which that game ends."""


HOLDS = Finding(True)


def shown_by(
    holds: bool | None, explanation: str, script: Script, run: Run, entries: int | None = None
) -> Finding:
    """With the game up to what followed that many entries.

    If the program failed there, that is told too, and is no fault when the grader may be its cause.
    """
    last = len(run.texts) - 1 if entries is None else min(entries, len(run.texts) - 1)
    texts = [unstyled(text) for text in run.texts[: last + 1]]
    failure = run.ending if last == len(run.texts) - 1 else None
    if failure:
        explanation = f"{explanation} {told(failure)}"
        holds = None if failure.is_ours else holds
    transcript = tuple(map(Exchange, texts[:-1], script[1]))
    return Finding(holds, explanation, transcript, texts[-1], failure)


def told(ending: Outcome) -> str:
    where = ""
    if ending.line:
        place = ending.line.location
        cell = f"cellule de code {place.cell}, " if place.cell else ""
        where = f" ({place.file}, {cell}ligne {place.line} : {ending.line.text})"
    if ending.is_too_long and ending.is_ours:
        return f"Le programme calcule trop longtemps pour que le correcteur y joue{where}."
    if ending.is_too_long:
        return f"Le programme tourne sans fin, et il a fallu l'interrompre{where}."
    if ending.is_ours:
        return f"Le programme a besoin de ce que le correcteur n'a pas : {ending.obtained}{where}."
    cause = explain_error(*ending.error) if ending.error else ""
    return f"Le programme s'arrête sur une erreur : {ending.obtained}{where}. {cause}".rstrip()
