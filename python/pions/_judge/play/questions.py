"""What to try at a question that is not a guess. Wording only orders the tries."""

from __future__ import annotations

import re

from pions._core import Regles
from pions._core.text import unstyled
from pions._heuristics import wording
from pions._judge.play.way import prompt_of
from pions._runtime.launches import Outline
from pions._text.french import unaccented

_NAME = "Camille"
_MOST_REPLIES = 40
_BY_WORDING = (
    (wording.ASKS_A_NAME, lambda regles: [_NAME]),
    (wording.ASKS_FOR_REPEATS, lambda regles: wording.YES if regles.doublons else wording.NO),
    (wording.ASKS_FOR_ROWS, lambda regles: [regles.coups]),
    (wording.ASKS_FOR_ROUNDS, lambda regles: [1, 2]),
    (wording.ASKS_FOR_LENGTH, lambda regles: [regles.longueur]),
    (wording.ASKS_FOR_COLOURS, lambda regles: [len(regles.couleurs), regles.longueur]),
    (wording.ASKS_HOW_MANY, lambda regles: [regles.longueur, regles.coups]),
)


def agreement(text: str) -> str | None:
    """How to say yes, if that is what the screen's last line asks for."""
    offered = re.findall(r"\w+(?= ?/)|(?<=/)\w+|(?<=/ )\w+", prompt_of(text))
    return next((word for word in offered if word.casefold() in wording.YES), None)


def replies(text: str, outline: Outline, regles: Regles) -> list[str]:
    """The likeliest first."""
    prompt, screen = prompt_of(text), unstyled(text)[-600:]
    plain = unaccented(prompt).casefold()
    hinted = [
        str(reply)
        for pattern, hints in _BY_WORDING
        if re.search(pattern, plain)
        for reply in hints(regles)
    ]
    offered = re.findall(r"\w+(?= ?/)|(?<=/)\w+|(?<=/ )\w+|(?<=[\"'«(\[])\w+(?=[\"'»)\]])", prompt)
    menu = re.findall(r"(?m)^\W*(\w)\s*[-.):\]]", screen)
    known = [*outline.words, *(word for row in outline.rows if len(row) <= 5 for word in row)]
    on_screen = set(re.findall(r"\w+", screen.casefold()))
    numbers = (regles.longueur, len(regles.couleurs), regles.coups, 2, 3, 0)
    tries = (
        *hinted,
        *offered,
        *menu,
        *(word for word in known if word.casefold() in on_screen and not word.isdigit()),
        *("", "1", *wording.YES, *wording.NO, _NAME, *map(str, numbers)),
        *known,
    )
    return [reply for reply in dict.fromkeys(tries) if reply.isprintable()][:_MOST_REPLIES]
