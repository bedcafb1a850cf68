"""What to try at a question that is not a guess. Wording only orders the tries."""

from __future__ import annotations

import re

from pions._core import Regles
from pions._core.text import unstyled
from pions._judge.play.way import prompt_of
from pions._runtime.launches import Outline
from pions._text.french import unaccented

ROWS = r"essai|tentative|coups?\b|chance|tours?\b|guesses|tries|attempt|turns?\b|vies?\b|lives"
# Only for when comparing cannot tell: one of the two endings says all that the other does.
WINNING = re.compile(r"gagn[ée]e?r?|bravo|f[ée]licitation|victoire|w[io]n|congrat\w*")
LOSING = re.compile(r"perdue?|dommage|d[ée]faite|[ée]chec|lose|lost|loose")
_NAME = "Camille"
_YES, _NO = ("o", "oui", "y", "yes"), ("n", "non", "no")
_MOST_REPLIES = 40
_BY_WORDING = (
    (r"\b(nom|prenom|pseudo|name|username)\b", lambda regles: [_NAME]),
    (r"doublon|repet|duplicate|repeat", lambda regles: _YES if regles.doublons else _NO),
    (rf"(combien|nombre|many|number|max).*({ROWS})", lambda regles: [regles.coups]),
    (r"manche|parties|rounds|games|joueurs|players", lambda regles: [1, 2]),
    (r"longueur|taille|length|long|pion|peg|case|position", lambda regles: [regles.longueur]),
    (
        r"(combien|nombre|many|number).*(couleur|colou?r)",
        lambda regles: [len(regles.couleurs), regles.longueur],
    ),
    (r"combien|many", lambda regles: [regles.longueur, regles.coups]),
)


def agreement(text: str) -> str | None:
    """How to say yes, if that is what the screen's last line asks for."""
    offered = re.findall(r"\w+(?= ?/)|(?<=/)\w+|(?<=/ )\w+", prompt_of(text))
    return next((word for word in offered if word.casefold() in _YES), None)


def replies(text: str, outline: Outline, regles: Regles) -> list[str]:
    """The likeliest first."""
    prompt, screen = prompt_of(text), unstyled(text)[-600:]
    plain = unaccented(prompt).casefold()
    hinted = [
        str(reply)
        for wording, hints in _BY_WORDING
        if re.search(wording, plain)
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
        *("", "1", *_YES, *_NO, _NAME, *map(str, numbers)),
        *known,
    )
    return [reply for reply in dict.fromkeys(tries) if reply.isprintable()][:_MOST_REPLIES]
