"""`informations`: it must show the count, the pegs entered and the choices, in any wording.

A reminder may list every colour and number, so a case is read against the others: what is shown
must change when the pegs entered do.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from pions._conventions.parameters import Role
from pions._conventions.pegs import candidates
from pions._conventions.trial import Trial
from pions._conventions.typed_pegs import relabelled
from pions._core import mistakes
from pions._core.grading import dialogue_cases
from pions._core.mistakes import Mistake
from pions._core.text import unstyled
from pions._exercises.plan import Exercise, Plan
from pions._heuristics import identifiers, wording
from pions._model.result import Family, Result, Verdict
from pions._student.call.cases import Case, ListedCases
from pions._student.outcome import Outcome
from pions._text.french import listed

_COUNT, _ENTERED, _CHOICES = (
    "le nombre de pions saisis",
    "les pions saisis",
    "les couleurs au choix",
)
_PROPERTIES = {
    _COUNT: mistakes.COUNT_NOT_SHOWN,
    _ENTERED: mistakes.ENTERED_NOT_SHOWN,
    _CHOICES: mistakes.CHOICES_NOT_SHOWN,
}


class _Reminders(Plan):
    case_roles = ("entered", "count", "remaining")
    listens = has_free_wording = True
    is_judged_as_a_whole = True

    @cached_property
    def starts(self) -> list[bytes]:
        """The beginnings of codes, shortest first. Some differ by one peg, to show each peg."""
        codes = [code for _, _, code in dialogue_cases(self.rules)]
        hole, first = len(self.pegs.colours), codes[0][:-1]
        spare = bytes(self.choices(first)[-1:])
        codes += [first[:place] + spare + first[place + 1 :] for place in range(len(first))]
        starts = {code[:size] for code in codes for size in range(self.rules.longueur)}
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

    def cases(self, start: int, stop: int) -> ListedCases:
        return ListedCases(tuple(Case(tuple(self.arguments(case))) for case in range(start, stop)))

    def lacking(self, trial: Trial, text_of: Callable[[Outcome], str]) -> list[list[str]]:
        """Gives, for each case, the properties that its text does not show."""
        texts = [text_of(outcome) if outcome.has_value else "" for outcome in trial]
        starts = self.starts[: len(texts)]
        pegs = list(map(self.pegs.found_in, texts))
        words = list(map(_in_digits, texts))
        numbers = [Counter(map(int, re.findall(r"\d{1,3}", text))) for text in words]

        def lacks(case: int) -> list[str]:
            shows = {
                _COUNT: _shows_count(case, starts, numbers, self.counts_in(words[case], case)),
                _ENTERED: _shows_entered(case, starts, pegs),
                _CHOICES: set(self.choices(starts[case])) <= set(pegs[case]),
            }
            return [label for label, held in shows.items() if not (held and texts[case])]

        return [lacks(case) for case in range(len(texts))]

    def counts_in(self, text: str, case: int) -> list[int]:
        """The numbers that would tell the count, in this wording."""
        entered = len(self.starts[case])
        left, near = self.rules.longueur - entered, r"[^\d\[\n]{0,30}"
        says_left = f"({wording.PEGS_LEFT})"
        counts = [entered]
        if re.search(rf"{says_left}{near}{left}|{left}(/\d)?{near}{says_left}", text):
            counts.append(left)
        if wording.GIVES_A_RANK.search(text):
            counts.append(entered + 1)
        return counts

    def failures(self, trial: Trial) -> int:
        return sum(map(len, self.lacking(trial, _printed)))

    def is_promising(self, first_case: Trial) -> bool:
        return first_case[0].has_value and not (self.pegs.labels and self.failures(first_case))

    def resembles(self, trial: Trial) -> bool:
        """Whether it shows the pegs entered, and one more of the three things."""
        lacking = self.lacking(trial, _printed)[1:]
        return bool(lacking) and all(_ENTERED not in each and len(each) < 2 for each in lacking)

    def findings(self, trial: Trial) -> Result:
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
            "case": failing[0],
        }
        if outcome.has_value:
            more["obtained"] = _on_one_line(outcome.printed) or "rien n'est affiché"
        example = self.counterexample(
            self.arguments(failing[0]), f"un texte qui montre {listed(lacks)}", outcome
        )
        mistake = self.diagnose(trial, lacks) if outcome.has_value else None
        if outcome.printed and len({each.printed for each in trial}) == 1:
            mistake = mistakes.FIXED_REMINDER
        return self.result(
            trial,
            families,
            1 / 3,
            mistake,
            verdict=Verdict.of(outcome),
            failures=len(failing),
            counterexample=replace(example, **more),
            scope=scope,
        )

    def diagnose(self, trial: Trial, lacks: list[str]) -> Mistake | None:
        if not any(self.lacking(trial, lambda outcome: str(outcome.value or ""))):
            return mistakes.RETURNS_REMINDER
        return _PROPERTIES[lacks[0]] if len(lacks) == 1 else None


def _shows_count(
    case: int, starts: Sequence[bytes], numbers: Sequence[Counter[int]], telling: Sequence[int]
) -> bool:
    """Whether a telling number comes more often than in some text for another count."""
    others = [held for held, start in zip(numbers, starts) if len(start) != len(starts[case])]
    return not starts[case] or any(
        numbers[case][value] > min((held[value] for held in others), default=0) for value in telling
    )


def _shows_entered(case: int, starts: Sequence[bytes], pegs: Sequence[list[int]]) -> bool:
    """Whether other pegs give another text, and a colour is not just taken off a list."""
    start, named = starts[case], pegs[case]
    rivals = [
        (other, theirs)
        for other, theirs in zip(starts, pegs)
        if len(other) == len(start) and sorted(other) != sorted(start)
    ]
    return set(start) <= set(named) and all(
        theirs != named
        and all(named.count(peg) >= theirs.count(peg) for peg in set(start) - set(other))
        for other, theirs in rivals
    )


def _printed(outcome: Outcome) -> str:
    return outcome.printed


def _in_digits(text: str) -> str:
    words = re.split(r"(\w+)", unstyled(text).casefold())
    return "".join(wording.NUMBER_WORDS.get(word, word) for word in words)


_ROLES = (
    Role("entered", identifiers.ENTERED, is_needed=True),
    Role("colours", identifiers.PALETTE, is_likely=True),
    Role("count", identifiers.ENTERED_COUNT, is_likely=True),
    Role("length", identifiers.LENGTH, is_likely=True),
    Role("remaining", identifiers.REMAINING),
)

EXERCISE = Exercise(
    "informations",
    "saisis, couleurs, longueur",
    _ROLES,
    _Reminders,
    lambda setting, own: [*candidates(setting, own), *relabelled(setting, own)],
    may_be_done_by=lambda signature: not signature.asks,
)


def _on_one_line(printed: str) -> str:
    return ", puis ".join(f"« {line} »" for line in printed.strip()[:300].splitlines())
