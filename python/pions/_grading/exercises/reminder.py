"""`informations`: it must show the count, the pegs entered and the choices, in any wording.

A reminder may list every colour and number, so a case is read against the others: what is shown
must change when the pegs entered do.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from pions._core.grading import dialogue_cases
from pions._french import listed
from pions._grading.exercises.plan import Exercise, Plan, sendable
from pions._grading.outcomes import Outcome
from pions._grading.plain import shown
from pions._grading.result import Diagnosis, Family, Result
from pions._grading.signatures import LENGTH, PALETTE, Role
from pions._grading.trial import Trial

_NUMBER_WORDS = {
    "un": 1,
    "une": 1,
    "deux": 2,
    "trois": 3,
    "quatre": 4,
    "cinq": 5,
    "six": 6,
    "sept": 7,
}
_PROPERTIES = {
    "le nombre de pions saisis": "nombre_non_affiche",
    "les pions saisis": "saisis_non_affiches",
    "les couleurs au choix": "choix_non_affiches",
}
_RETURNS_TEXT = Diagnosis(
    "return_au_lieu_de_print",
    "Le rappel est renvoyé au lieu d'être affiché",
    "Cette fonction-ci s'adresse au joueur : il doit voir le texte à l'écran.",
    is_slip=True,
)


class _Reminders(Plan):
    case_roles = ("entered", "count", "remaining")
    listens = True

    @cached_property
    def starts(self) -> list[bytes]:
        """The beginnings of codes, shortest first."""
        codes = [code for _, _, code in dialogue_cases(self.rules)]
        starts = {code[:size] for code in codes for size in range(self.rules.longueur)}
        hole = len(self.pegs.colours)
        return sorted(
            (start for start in starts if hole not in start), key=lambda start: (len(start), start)
        )

    @property
    def size(self) -> int:
        return len(self.starts)

    def choices(self, start: bytes) -> list[int]:
        return [
            peg for peg in range(len(self.pegs.colours)) if self.rules.doublons or peg not in start
        ]

    def arguments(self, case: int) -> list[Any]:
        start = self.starts[case]
        return [
            self.pegs.code(start),
            len(start),
            [self.pegs.colours[peg] for peg in self.choices(start)],
        ]

    def cases(self, start: int, stop: int) -> dict[str, Any]:
        return {"listed": [[sendable(self.arguments(case)), []] for case in range(start, stop)]}

    def lacking(self, trial: Trial, text_of: Callable[[Outcome], str]) -> list[list[str]]:
        """For each case, the properties that its text does not show."""
        texts = [
            re.sub(r"\x1b\[[\d;]*m", "", text_of(o)).casefold() if o.has_value else ""
            for o in trial
        ]
        pegs, numbers = list(map(self.pegs_in, texts)), list(map(_numbers_in, texts))
        starts = self.starts[: len(texts)]

        def stands_out(case: int, value: int) -> bool:
            others = [
                numbers[o][value]
                for o, start in enumerate(starts)
                if len(start) != len(starts[case])
            ]
            return numbers[case][value] > min(others, default=0)

        def lacks(case: int) -> list[str]:
            start = starts[case]
            counts_down = re.search("rest|manque|encore", texts[case])
            twins = (
                o
                for o, other in enumerate(starts)
                if len(other) == len(start) and set(other) != set(start)
            )
            shows = (
                not start
                or stands_out(case, len(start))
                or (counts_down and stands_out(case, self.rules.longueur - len(start))),
                set(start) <= set(pegs[case]) and all(pegs[other] != pegs[case] for other in twins),
                set(self.choices(start)) <= set(pegs[case]),
            )
            return [label for label, held in zip(_PROPERTIES, shows) if not held or not texts[case]]

        return [lacks(case) for case in range(len(texts))]

    def pegs_in(self, text: str) -> list[int]:
        names = [str(colour).casefold() for colour in self.pegs.colours]
        if all(len(name) == 1 for name in names):
            words = [word for word in re.findall(r"\w+|\S", text) if set(word) <= set(names)]
            return [names.index(letter) for word in words for letter in word]
        either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        return [
            names.index(name) for name in re.findall(rf"(?<![^\W\d])(?:{either})(?![^\W\ds])", text)
        ]

    def failures(self, trial: Trial) -> int:
        return sum(map(len, self.lacking(trial, _printed)))

    def judge(self, trial: Trial) -> Result:
        lacking = self.lacking(trial, _printed)
        # The first case has no peg to count or to show, so that any text would pass it.
        judged = lacking[1:] or lacking
        families = [
            Family(f"affiche {label}", sum(label not in lacks for lacks in judged), len(judged))
            for label in _PROPERTIES
        ]
        families[2] = Family(
            families[2].label,
            sum(not lacks for lacks in lacking[:1]) + families[2].passed,
            len(judged) + 1,
        )
        failing = [case for case, lacks in enumerate(lacking) if lacks]
        scope = "Le texte est libre : seules les informations qu'il donne sont vérifiées."
        # Printing the palette and nothing else has one property of the three.
        if not failing:
            return self.result(trial, families, 1 / 3, scope=scope)
        outcome, lacks = trial[failing[0]], lacking[failing[0]]
        more: dict[str, Any] = {
            "arguments": tuple(self.arguments(failing[0])[:1]),
            "is_property": True,
        }
        if outcome.has_value:
            more["obtained"] = shown(outcome.printed) if outcome.printed else "rien n'est affiché"
        example = self.counterexample(
            self.arguments(failing[0]), f"un texte qui montre {listed(lacks)}", outcome
        )
        return self.result(
            trial,
            families,
            1 / 3,
            self.diagnose(trial, lacks) if outcome.has_value else None,
            verdict=outcome.verdict,
            failures=len(failing),
            counterexample=replace(example, **more),
            scope=scope,
        )

    def diagnose(self, trial: Trial, lacks: list[str]) -> Diagnosis | None:
        if not any(self.lacking(trial, lambda outcome: str(outcome.value or ""))):
            return _RETURNS_TEXT
        hint = f"Le joueur doit voir trois choses : {listed(_PROPERTIES)}."
        return (
            Diagnosis(_PROPERTIES[lacks[0]], f"Le rappel ne montre pas {lacks[0]}", hint)
            if len(lacks) == 1
            else None
        )


def _printed(outcome: Outcome) -> str:
    return outcome.printed


def _numbers_in(text: str) -> Counter[int]:
    words = re.findall(r"\d{1,3}|[^\W\d]+", text)
    return Counter(int(word) if word.isdecimal() else _NUMBER_WORDS.get(word, -1) for word in words)


_ROLES = (
    Role("entered", r"^(?!n[bo]).*(saisi|propo|essai|entre|choisi|combi|pions)", is_needed=True),
    Role("colours", PALETTE, is_likely=True),
    Role(
        "count",
        r"^(n|i|k|nb|nbr|nombre|compteur|cpt)$|^(nb|nombre).*(saisi|pion|entre)",
        is_likely=True,
    ),
    Role("length", LENGTH, is_likely=True),
    Role("remaining", r"restant"),
)

EXERCISE = Exercise("informations", "saisis, couleurs, longueur", _ROLES, _Reminders)
