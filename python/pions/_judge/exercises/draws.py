"""`random_combinaison`: no draw has a right answer, so properties are checked over many."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pions._core import mistakes
from pions._core.grading import draws_needed
from pions._core.mistakes import Mistake
from pions._heuristics import identifiers, wording
from pions._judge.exercises.sample import Breaches, Sample
from pions._judge.outputs import stored_codes
from pions._judge.palettes import Palettes, Pegs, candidates
from pions._judge.plan import Exercise, Lesson, Plan
from pions._judge.result import Family, Result, Verdict
from pions._judge.signatures import SETTING_ROLES, Role
from pions._judge.trial import PROBE, Bench, Trial
from pions._runtime.cases import Case, ListedCases
from pions._runtime.outcome import Outcome
from pions._runtime.own_palettes import is_palette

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
_SCOPE = (
    "Le hasard ne se prouve pas : c'est un test statistique, qui accuse à tort moins d'une fois "
    "sur un million."
)


class _Draws(Plan):
    case_roles = ("colours",)

    @property
    def size(self) -> int:
        """Enough for the largest palette that the function may turn out to use."""
        palettes = [pegs for pegs in candidates(self.setting, self.own) if pegs.is_own]
        return max(draws_needed(pegs.rules(self.setting.regles)) for pegs in [self.pegs, *palettes])

    def cases(self, start: int, stop: int) -> ListedCases:
        return ListedCases((Case((list(self.pegs.colours),)),))

    def sample(self, trial: Trial) -> Sample:
        return Sample(list(trial), self.palette_of(trial.distinct()), self.setting.regles)

    def failures(self, trial: Trial) -> int:
        """A missing colour counts: it shows a length passed where a number of colours was due."""
        sample = self.sample(trial)
        return len(sample.faults) + len(sample.never_drawn())

    def is_worth_trying(self) -> bool:
        """Pegs from 0 would hide a function that returns indices in place of the colours given."""
        pegs = self.pegs
        is_telling = pegs.is_own or 0 not in pegs.colours
        is_given = self.convention.gives("colours") and not pegs.departs_from(self.setting)
        return is_given and is_telling and not pegs.as_string

    def is_promising(self, first_case: Trial) -> bool:
        """A draw may fail now and then."""
        return not first_case.has_run_away

    def unreadable(self, trial: Trial) -> int:
        return sum(not isinstance(outcome.value, (list, tuple, str)) for outcome in trial)

    def resembles(self, trial: Trial) -> bool:
        """It gives codes of about the right length, and not always the same."""
        values = [each.value for each in trial if isinstance(each.value, (list, tuple, str))]
        codes = [code for code in values if abs(len(code) - self.rules.longueur) <= 1]
        seen = list({repr(peg): peg for code in codes for peg in code if peg is not None}.values())
        return len(set(map(repr, codes))) > 1 and is_palette(seen[:_MOST_COLOURS])

    def lesson(self, bench: Bench, is_hinted: bool) -> Lesson:
        return stored_codes(self, bench, self.cases(0, 1).cases[0])

    def is_right(self, bench: Bench) -> bool:
        trial = bench.run(self, PROBE)
        if self.sample(trial).faults:
            return False
        trial.advance()
        return not any(self.sample(trial).breaches())

    def findings(self, trial: Trial) -> Result:
        sample = self.sample(trial)
        breaches = sample.breaches()
        first = next(filter(None, breaches), None)
        mistake = first.mistake if first else None
        if mistake == mistakes.NO_RETURN:
            mistake = self.printed_instead(trial) or mistake
        as_drawn = self.variant(pegs=sample.pegs)

        families = _families(breaches, sample.is_telling)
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
                sample = Sample([read[id(each)] for each in trial], pegs, self.setting.regles)
                if not any(sample.breaches()):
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
        """A long list may serve harder levels. One colour left over is a wrong bound instead."""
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


def _families(breaches: Breaches, is_telling: bool) -> list[Family]:
    """Each of the last three properties supposes the one before it."""
    is_varied = is_telling and breaches.constant is None
    is_complete = is_varied and breaches.incomplete is None
    holds = (
        breaches.illegal is None,
        is_telling and breaches.shared is None,
        is_varied,
        is_complete,
        is_complete and breaches.uneven is None,
    )
    return [Family(label, int(held), 1) for label, held in zip(_PROPERTIES, holds)]


def _hole_among(pegs: Iterable[Any]) -> Any:
    """What a copy that does not use None draws for a hole."""
    return next((peg for peg in pegs if str(peg).strip().lower() in wording.HOLES), None)


EXERCISE = Exercise(
    "random_combinaison",
    "couleurs, longueur",
    (*SETTING_ROLES, Role("empty list", identifiers.SECRET_TO_FILL, overrides_default=False)),
    _Draws,
    may_be_done_by=lambda signature: signature.draws and not signature.asks,
)
