"""`random_combinaison`: no draw has a right answer, so properties are checked over many."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import Any, NamedTuple

from pions._conventions.parameters import SETTING_ROLES, Role
from pions._conventions.pegs import Palettes, Pegs, candidates
from pions._conventions.trial import PROBE, Bench, Trial
from pions._core import Regles, mistakes
from pions._core.grading import broken_rule, draw_flaw, draws_needed
from pions._core.mistakes import Mistake
from pions._exercises.all_outputs import stored_codes
from pions._exercises.plan import Exercise, OtherReadings, Plan
from pions._heuristics import identifiers, wording
from pions._model.result import Family, Result, Verdict
from pions._student.call.cases import Case, ListedCases
from pions._student.call.describe import is_palette
from pions._student.outcome import Outcome
from pions._student.plain_values import shown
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
class BrokenProperty:
    """A property that does not hold."""

    expected: str
    obtained: str
    mistake: Mistake | None
    failures: int
    outcome: Outcome = field(default_factory=Outcome)


class BrokenProperties(NamedTuple):
    """For each property, from the plainest to the subtlest, how it is broken."""

    illegal: BrokenProperty | None
    shared: BrokenProperty | None
    constant: BrokenProperty | None
    incomplete: BrokenProperty | None
    uneven: BrokenProperty | None


class DrawSample:
    """Outcomes, read as places in a palette."""

    def __init__(self, outcomes: Sequence[Outcome], pegs: Pegs, regles: Regles) -> None:
        self.outcomes, self.pegs, self.rules = outcomes, pegs, pegs.rules(regles)
        # Equal outcomes are one object, and most are met many times.
        keys = list(map(id, outcomes))
        read = {key: self._read(outcome) for key, outcome in dict(zip(keys, outcomes)).items()}
        readings = list(map(read.__getitem__, keys))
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

    def broken_properties(self) -> BrokenProperties:
        uneven, is_incomplete = self._unevenness() if self.codes else (None, False)
        incomplete = uneven if is_incomplete else None
        return BrokenProperties(
            self._illegal(), self._shared(), self._constant(), incomplete, uneven
        )

    def _illegal(self) -> BrokenProperty | None:
        if not self.faults:
            return None
        outcome = self.outcomes[self.faults[0][0]]
        form = "une chaîne" if self.pegs.as_string else "une liste"
        expected = f"{form} de {count(self.rules.longueur, 'couleur')} du jeu"
        if not self.rules.doublons:
            expected += ", toutes différentes"
        return BrokenProperty(expected, outcome.obtained, self._cause(), len(self.faults), outcome)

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
        """Whether now and then an index is not in the list, or a number is next to the
        palette's."""
        if not self.is_telling:
            return False
        if outcome.error:
            kind, message = outcome.error
            return kind == "IndexError" or (kind == "KeyError" and message.isdigit())
        colours = self.pegs.colours
        if type(colours[0]) is not int or not isinstance(outcome.value, (list, tuple)):
            return False
        return min(colours) - 1 in outcome.value or max(colours) + 1 in outcome.value

    def _shared(self) -> BrokenProperty | None:
        reused = sum(outcome.is_reused for outcome in self.outcomes)
        if not reused:
            return None
        obtained = "deux appels de suite renvoient la même liste : modifier l'une modifie l'autre"
        return BrokenProperty(
            "une nouvelle liste à chaque appel", obtained, mistakes.SAME_LIST, reused
        )

    def _constant(self) -> BrokenProperty | None:
        if len(set(self.codes)) != 1:
            return None
        if self.rules.nombre_codes ** (len(self.codes[:99]) - 1) < _ODDS_AGAINST_ONE_CODE:
            return None
        obtained = f"toujours {shown(self.pegs.code(self.codes[0]))}"
        return BrokenProperty("des codes différents", obtained, mistakes.SAME_CODE, len(self.codes))

    def _unevenness(self) -> tuple[BrokenProperty | None, bool]:
        """The lack of uniformity, and whether whole kinds of code never come."""
        uneven_part = draw_flaw(self.rules, b"".join(self.codes))
        if uneven_part is None:
            return None, False
        _, pegs, seen, _ = uneven_part
        evidence, cause = self._gap() or (self._bias(*uneven_part), mistakes.BIASED)
        obtained = f"en {count(len(self.codes), 'tirage')}, {evidence}"
        expected = "tous les codes ont la même chance de sortir"
        is_incomplete = cause != mistakes.BIASED or (len(pegs) == 1 and seen == 0)
        return BrokenProperty(expected, obtained, cause, len(self.codes)), is_incomplete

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
        """Whether few of the arrangements of the same pegs ever come.

        A set's order varies a little.
        """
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


_PROPERTIES = (
    "codes permis",
    "une nouvelle liste à chaque appel",
    "codes variés",
    "chaque couleur à chaque place",
    "tous les codes aussi probables",
)
# A function that returns a new list of one legal code has the first two properties.
_BASELINE = 2 / len(_PROPERTIES)
_MOST_COLOURS = 10
_SCOPE = "Chaque code est regardé, puis la fréquence de chaque couleur."


class _Draws(Plan):
    case_roles = ("colours",)
    is_judged_as_a_whole = True

    @property
    def size(self) -> int:
        """Enough for the largest palette that the function may turn out to use."""
        palettes = [pegs for pegs in candidates(self.setting, self.own) if pegs.is_own]
        return max(draws_needed(pegs.rules(self.setting.regles)) for pegs in [self.pegs, *palettes])

    def cases(self, start: int, stop: int) -> ListedCases:
        is_given = self.convention.gives("colours")
        return ListedCases((Case((list(self.pegs.colours) if is_given else None,)),))

    def sample(self, trial: Trial) -> DrawSample:
        return DrawSample(list(trial), self.palette_of(trial.distinct()), self.setting.regles)

    def failures(self, trial: Trial) -> int:
        """Counts the illegal draws.

        A missing colour counts: it shows a length passed where a number of colours was due.
        """
        sample = self.sample(trial)
        return len(sample.faults) + len(sample.never_drawn())

    def is_worth_trying(self) -> bool:
        """Whether these pegs can tell anything.

        Pegs from 0 would hide a function that returns indices in place of the colours given.
        """
        pegs = self.pegs
        is_telling = pegs.is_own or 0 not in pegs.colours
        is_given = self.convention.gives("colours") and not pegs.departs_from(self.setting)
        return is_given and is_telling and not pegs.as_string

    def is_promising(self, first_case: Trial) -> bool:
        """Whether it ends. A draw may fail now and then."""
        return not first_case.has_run_away

    def unreadable(self, trial: Trial) -> int:
        return sum(not isinstance(outcome.value, (list, tuple, str)) for outcome in trial)

    def resembles(self, trial: Trial) -> bool:
        """Whether it gives codes of about the right length, and not always the same."""
        values = [each.value for each in trial if isinstance(each.value, (list, tuple, str))]
        codes = [code for code in values if abs(len(code) - self.rules.longueur) <= 1]
        seen = list({repr(peg): peg for code in codes for peg in code if peg is not None}.values())
        return len(set(map(repr, codes))) > 1 and is_palette(seen[:_MOST_COLOURS])

    def lesson(self, bench: Bench, is_hinted: bool) -> OtherReadings:
        return stored_codes(self, bench, self.cases(0, 1).cases[0])

    def is_right(self, bench: Bench) -> bool:
        trial = bench.run(self, PROBE)
        if self.sample(trial).faults:
            return False
        trial.advance()
        return not any(self.sample(trial).broken_properties())

    def findings(self, trial: Trial) -> Result:
        sample = self.sample(trial)
        broken_properties = sample.broken_properties()
        first = next(filter(None, broken_properties), None)
        mistake = first.mistake if first else None
        if mistake == mistakes.NO_RETURN:
            mistake = self.printed_instead(trial) or mistake
        as_drawn = self.variant(pegs=sample.pegs)

        families = _families(broken_properties, sample.is_telling)
        result = self.result(
            trial,
            families,
            _BASELINE,
            mistake,
            conditions=as_drawn.conditions(),
            scope=_SCOPE,
            departures=as_drawn.departures,
        )
        if first is None:
            return replace(result, remarks=tuple(self.remarks(trial)))
        example = self.counterexample([list(self.pegs.colours)], first.expected, first.outcome)
        return replace(
            result,
            verdict=Verdict.of(first.outcome),
            failures=first.failures,
            counterexample=replace(
                example, arguments=(), obtained=first.obtained, is_property=True
            ),
        )

    def printed_instead(self, trial: Trial) -> Mistake | None:
        """The slip, if what is printed would be a fair draw."""
        length = self.rules.longueur
        for pegs in candidates(self.setting, self.own):
            if len(pegs.found_in(trial[0].printed)) >= length:
                read = {
                    id(outcome): Outcome(pegs.code(pegs.found_in(outcome.printed)[-length:]))
                    for outcome in trial.distinct()
                }
                sample = DrawSample([read[id(each)] for each in trial], pegs, self.setting.regles)
                if not any(sample.broken_properties()):
                    return mistakes.PRINTS
        return None

    def palette_of(self, outcomes: Iterable[Outcome]) -> Pegs:
        """The palette that the function was given, or else the one that it seems to draw from."""
        values = [each.value for each in outcomes if isinstance(each.value, (list, tuple, str))]
        as_string = bool(values) and isinstance(values[0], str)
        seen = {repr(peg): peg for value in values for peg in value}
        hole = None if "None" in seen or not self.rules.vides else _hole_among(seen.values())
        seen.pop(repr(hole), None)
        own = [[peg for peg in palette if peg != hole] for palette in self.own]
        options = [p for p in candidates(self.setting, own) if p.as_string == as_string]
        if self.convention.gives("colours"):
            pegs = next((pegs for pegs in options if pegs.texts == self.pegs.texts), self.pegs)
        else:
            pegs = self.drawn_from(options, own, seen, as_string)
        return replace(pegs, hole=hole)

    def drawn_from(
        self, options: list[Pegs], own: Palettes, seen: dict[str, Any], as_string: bool
    ) -> Pegs:
        holding = [pegs for pegs in options if seen.keys() <= set(map(repr, pegs.colours))]
        # A list in the function may be a part of the palette: the largest that fits is it.
        if held := [pegs for pegs in holding if list(pegs.colours) in map(list, own)]:
            return self.part_in_play(max(held, key=lambda pegs: len(pegs.colours)), set(seen))
        if holding and not holding[0].is_foreign:
            return holding[0]
        # With no list to tell which colours were meant, they are those that come.
        unlisted = sorted(seen.values(), key=repr)
        first_own = next((pegs for pegs in options if pegs.is_own), None)
        is_free = any(pegs.is_foreign for pegs in options) or not self.setting.has_palette
        is_enough = len(unlisted) >= self.rules.longueur + (not self.rules.doublons)
        if is_free and not first_own and is_palette(unlisted) and is_enough:
            drawn = Pegs(tuple(unlisted), as_string, is_own=True)
            return self.pegs if drawn.overlaps(self.setting) else drawn
        return next(iter(holding), first_own or self.pegs)

    def part_in_play(self, pegs: Pegs, seen: set[str]) -> Pegs:
        """Cuts a palette to the colours that are drawn.

        A long list may serve harder levels. One colour left over is a wrong bound instead.
        """
        start = pegs.colours[: len(self.setting.regles.couleurs)]
        is_start_of_more = len(pegs.colours) > len(start) + 1 and seen <= set(map(repr, start))
        return replace(pegs, colours=start) if is_start_of_more else pegs

    def remarks(self, trial: Trial) -> list[str]:
        remarks = self.habits(trial)[: int(trial.has_changed_arguments)]
        if trial.has_printed:
            remarks.append(
                "La fonction affiche du texte. Si c'est le code secret, le joueur le verra."
            )
        if isinstance(trial[0].value, tuple):
            remarks.append(
                "Le code est un tuple. Attention : un tuple n'est jamais égal à une liste."
            )
        return remarks


def _families(broken_properties: BrokenProperties, is_telling: bool) -> list[Family]:
    """Makes a family of each property.

    Each of the last three properties supposes the one before it.
    """
    is_varied = is_telling and broken_properties.constant is None
    is_complete = is_varied and broken_properties.incomplete is None
    holds = (
        broken_properties.illegal is None,
        is_telling and broken_properties.shared is None,
        is_varied,
        is_complete,
        is_complete and broken_properties.uneven is None,
    )
    return [Family(label, int(held), 1) for label, held in zip(_PROPERTIES, holds)]


def _hole_among(pegs: Iterable[Any]) -> Any:
    """Finds what a copy that does not use None draws for a hole."""
    return next((peg for peg in pegs if str(peg).strip().lower() in wording.HOLES), None)


EXERCISE = Exercise(
    "random_combinaison",
    "couleurs, longueur",
    (*SETTING_ROLES, Role("empty list", identifiers.SECRET_TO_FILL, overrides_default=False)),
    _Draws,
    may_be_done_by=lambda signature: signature.draws and not signature.asks,
)
