"""Many draws of one function: which properties they break, and why."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import NamedTuple

from pions._core import Regles, mistakes
from pions._core.grading import broken_rule, draw_flaw
from pions._core.mistakes import Mistake
from pions._judge.palettes import Pegs
from pions._runtime.outcome import Outcome
from pions._runtime.plain import shown
from pions._text.french import count, listed, number

_BROKEN_RULES = {
    "shape": mistakes.NOT_A_CODE,
    "length": mistakes.WRONG_LENGTH,
    "colour": mistakes.UNKNOWN_COLOUR,
    "repeat": mistakes.REPEATS,
}
# Ten colours, taken two at a time, last five calls.
_MOST_CALLS_ON_ONE_PALETTE = 5
# A fair draw gives one code every time less than once in this many samples.
_ODDS_AGAINST_ONE_CODE = 5e8


@dataclass(frozen=True)
class Breach:
    """A property that does not hold."""

    expected: str
    obtained: str
    mistake: Mistake | None
    failures: int
    outcome: Outcome = field(default_factory=Outcome)


class Breaches(NamedTuple):
    """For each property, from the plainest to the subtlest, how it is broken."""

    illegal: Breach | None
    shared: Breach | None
    constant: Breach | None
    incomplete: Breach | None
    uneven: Breach | None


class Sample:
    """Outcomes, read as places in a palette."""

    def __init__(self, outcomes: Sequence[Outcome], pegs: Pegs, regles: Regles) -> None:
        self.outcomes, self.pegs, self.rules = outcomes, pegs, pegs.rules(regles)
        # Equal outcomes are one object, and most are met many times.
        distinct = {id(outcome): outcome for outcome in outcomes}
        read = {key: self._read(outcome) for key, outcome in distinct.items()}
        readings = [read[id(outcome)] for outcome in outcomes]
        self.faults = [(case, fault) for case, (fault, _) in enumerate(readings) if fault]
        self.codes = [places for fault, places in readings if not fault]

    def _read(self, outcome: Outcome) -> tuple[str | None, bytes]:
        places = self.pegs.places(outcome.value, self.rules.vides)
        if not outcome.has_value or places is None:
            return "shape", b""
        return broken_rule(self.rules, places), places

    @property
    def is_telling(self) -> bool:
        """A few legal codes among failures pass every statistical test, for want of evidence."""
        return not self.faults or len(self.codes) > _MOST_CALLS_ON_ONE_PALETTE

    def never_drawn(self) -> list[int]:
        drawn = set(b"".join(self.codes))
        return [peg for peg in range(len(self.pegs.colours) + self.rules.vides) if peg not in drawn]

    def breaches(self) -> Breaches:
        uneven, is_incomplete = self._flaw() if self.codes else (None, False)
        incomplete = uneven if is_incomplete else None
        return Breaches(self._illegal(), self._shared(), self._constant(), incomplete, uneven)

    def _illegal(self) -> Breach | None:
        if not self.faults:
            return None
        outcome = self.outcomes[self.faults[0][0]]
        form = "une chaîne" if self.pegs.as_string else "une liste"
        expected = f"{form} de {count(self.rules.longueur, 'couleur')} du jeu"
        expected += ", toutes différentes" * (not self.rules.doublons)
        return Breach(expected, outcome.obtained, self._cause(), len(self.faults), outcome)

    def _cause(self) -> Mistake | None:
        first, fault = self.faults[0]
        outcome = self.outcomes[first]
        if outcome.is_reused:
            return mistakes.SAME_LIST
        if self._wears_out():
            return mistakes.PALETTE_EMPTIED
        if outcome.is_too_long:
            return mistakes.ENDLESS if self.codes else None
        if self._overshoots(outcome):
            return mistakes.OUT_OF_BOUNDS
        if not outcome.has_value:
            return None
        if outcome.value is None:
            return None if self.codes else mistakes.NO_RETURN
        is_wrapped = isinstance(outcome.value, list) and list in map(type, outcome.value[:1])
        return (
            mistakes.WRAPPED_CODE if fault == "length" and is_wrapped else _BROKEN_RULES.get(fault)
        )

    def _wears_out(self) -> bool:
        """The first calls succeed, then every one fails for want of colours."""
        first, _ = self.faults[0]
        outcome = self.outcomes[first]
        never_recovers = len(self.faults) == len(self.outcomes) - first > 10
        is_short = isinstance(outcome.value, (list, tuple, str)) and (
            len(outcome.value) < self.rules.longueur
        )
        is_early = 0 < first <= _MOST_CALLS_ON_ONE_PALETTE
        return is_early and never_recovers and (is_short or not outcome.has_value)

    def _overshoots(self, outcome: Outcome) -> bool:
        """Now and then an index is not in the list, or a number is next to the palette's."""
        if not self.is_telling:
            return False
        if outcome.error:
            kind, message = outcome.error
            return kind == "IndexError" or (kind == "KeyError" and message.isdigit())
        colours = self.pegs.colours
        if type(colours[0]) is not int or not isinstance(outcome.value, (list, tuple)):
            return False
        return min(colours) - 1 in outcome.value or max(colours) + 1 in outcome.value

    def _shared(self) -> Breach | None:
        reused = sum(outcome.is_reused for outcome in self.outcomes)
        if not reused:
            return None
        obtained = "deux appels de suite renvoient la même liste : modifier l'une modifie l'autre"
        return Breach("une nouvelle liste à chaque appel", obtained, mistakes.SAME_LIST, reused)

    def _constant(self) -> Breach | None:
        if len(set(self.codes)) != 1:
            return None
        if self.rules.nombre_codes ** (len(self.codes[:99]) - 1) < _ODDS_AGAINST_ONE_CODE:
            return None
        obtained = f"toujours {shown(self.pegs.code(self.codes[0]))}"
        return Breach("des codes différents", obtained, mistakes.SAME_CODE, len(self.codes))

    def _flaw(self) -> tuple[Breach | None, bool]:
        """The breach of uniformity, and whether whole kinds of code never come."""
        flaw = draw_flaw(self.rules, self.codes)
        if flaw is None:
            return None, False
        _, pegs, seen, _ = flaw
        evidence, cause = self._gap() or (self._bias(*flaw), mistakes.BIASED)
        obtained = f"en {count(len(self.codes), 'tirage')}, {evidence}"
        expected = "tous les codes ont la même chance de sortir"
        is_incomplete = cause != mistakes.BIASED or (len(pegs) == 1 and seen == 0)
        return Breach(expected, obtained, cause, len(self.codes)), is_incomplete

    def _gap(self) -> tuple[str, Mistake] | None:
        never = self.never_drawn()
        if never == [len(self.pegs.colours)]:
            return "jamais de trou", mistakes.NEVER_A_HOLE
        if never:
            return f"on ne voit jamais {listed(self._names(never))}", mistakes.NEVER_DRAWN
        if self.rules.doublons and all(len(set(code)) == len(code) for code in self.codes):
            return "jamais de doublon", mistakes.NEVER_REPEATS
        if self._keeps_an_order():
            different = count(len(set(self.codes)), "code")
            possible = number(self.rules.nombre_codes)
            return f"seulement {different} sur les {possible} possibles", mistakes.FIXED_ORDER
        return None

    def _names(self, places: Sequence[int]) -> list[str]:
        return [shown(peg) for peg in replace(self.pegs, as_string=False).code(places)]

    def _keeps_an_order(self) -> bool:
        """Few of the arrangements of the same pegs ever come. A set's order varies a little."""
        distinct = set(self.codes)
        selections = {bytes(sorted(code)) for code in distinct}
        if len(self.codes) < 10 * len(distinct) or self.rules.longueur > 6:
            return all(code in selections for code in distinct)
        # A peg that never moves also leaves few arrangements, but the others are in any order.
        if any(len(set(place)) == 1 for place in zip(*distinct)):
            return len(distinct) == len(selections)
        arrangements = sum(len(set(permutations(selection))) for selection in selections)
        return len(distinct) == len(selections) or 3 * len(distinct) < arrangements

    def _bias(self, kind: str, pegs: list[tuple[int, int]], seen: int, due: float) -> str:
        about = f"au lieu d'environ {number(due, 0)}"
        if kind == "frequency":
            names = self._names([peg for _, peg in pegs])
            event = listed(f"{name} à l'indice {place}" for name, (place, _) in zip(names, pegs))
            return f"{number(seen)} fois {event}, {about}"
        if kind == "variety":
            return f"{number(seen)} codes différents, {about}"
        if kind == "serial":
            return "chaque code dépend du précédent"
        return "des fréquences trop inégales pour être dues au hasard"
