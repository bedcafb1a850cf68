"""Finds the function that does an exercise, and the convention by which to call it.

Every convention that might fit is tried on a few cases. One ranking then chooses:

1. It behaves like an attempt at the exercise.
2. It is not a mere helper of another attempt, one that returns its result and departs no more.
3. The rest of the program uses it.
4. Its cost is lowest. That is its rate of failure, times four for each assumption: a departure,
   pegs that nothing in the copy suggests, or a parameter given what its name does not say.
   Results that mostly cannot be read weigh more. Failures with repeats, which most scorers have,
   weigh less, and so do those that a known mistake explains.
5. It makes the fewest assumptions; its name suggests the exercise; it does not stop on a value
   of the wrong type, which may be one that we chose; it was tried first.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, permutations, product

from pions._conventions.parameters import MOST_BINDINGS
from pions._conventions.trial import PROBE, STAGES, Bench, ReferenceReached, Trial
from pions._exercises.plan import Exercise, Plan
from pions._heuristics import thresholds
from pions._model.result import Departure
from pions._model.setting import Setting
from pions._student.call.convention import Channel, Convention, Form
from pions._student.call.describe import Signature
from pions._student.error_messages import Interruption
from pions._student.outcome import Outcome

_MOST_HALVES = 4
_MOST_UNHINTED_WAYS = 8


@dataclass(frozen=True)
class Attempt:
    plan: Plan
    probe: Trial
    cost: float
    resembles: bool

    @classmethod
    def of(cls, plan: Plan, probe: Trial) -> Attempt:
        unreadable = plan.unreadable(probe)
        penalty = thresholds.UNREADABLE_WEIGHT * unreadable if 2 * unreadable >= len(probe) else 0
        cost = (
            (plan.misfit(probe) + penalty)
            / len(probe)
            * thresholds.ASSUMPTION_WEIGHT**plan.assumptions
        )
        return cls(plan, probe, cost, plan.resembles(probe))

    @property
    def is_exact(self) -> bool:
        return self.cost == 0

    @property
    def is_in_a_window(self) -> bool:
        """It returns nothing, and went by what a stand-in made up."""
        return all(each.is_ours and each.value is None for each in self.probe.distinct())

    @property
    def never_ends(self) -> bool:
        """Whatever it is given, and each call is costly."""
        return all(each.is_too_long for each in self.probe.distinct())

    @property
    def stops_on_a_type(self) -> bool:
        error = self.probe[0].error
        return error is not None and error[0] in ("TypeError", "AttributeError")

    @property
    def is_blank(self) -> bool:
        """A stub, or a constant."""
        seen = {(repr(each.value), each.printed, each.error) for each in self.probe.distinct()}
        error = self.probe[0].error
        return (
            len(seen) == 1
            and not self.probe[0].interruption
            and (error is None or error[0] == "NotImplementedError")
        )

    @property
    def is_unread(self) -> bool:
        """It gives something that depends on the case, in a shape that was not understood."""
        has_values = all(each.has_value for each in self.probe.distinct())
        return has_values and not self.is_blank and self.plan.is_unread(self.probe)

    @property
    def is_guessed(self) -> bool:
        """Some of what it was given may not be what its program gives it."""
        inputs = self.plan.convention.inputs
        roles = self.plan.case_roles
        return any(each.role not in roles or each.channel is Channel.VARIABLE for each in inputs)

    @property
    def reads_variables(self) -> bool:
        has_failed = any(outcome.error for outcome in self.probe.distinct())
        return has_failed or any(signature.variables for signature in self.plan.signatures)

    def continuable(self) -> Trial:
        """Gives its probe, or a new one if other calls have come between."""
        bench = self.probe.bench
        return self.probe if bench.latest is self.probe else bench.run(self.plan, PROBE)


def best(attempts: Sequence[Attempt]) -> Attempt | None:
    wholes = [each for each in attempts if each.resembles]

    def rank(attempt: Attempt) -> tuple[bool, bool, bool, float, float, bool, bool]:
        plan = attempt.plan
        return (
            not attempt.resembles,
            any(_only_helps(plan, other.plan) for other in wholes),
            not all(signature.is_used for signature in plan.signatures),
            attempt.cost,
            plan.assumptions,
            not plan.exercise.is_suggested_by(plan.signatures),
            attempt.stops_on_a_type,
        )

    return min(attempts, key=rank, default=None)


def _only_helps(plan: Plan, other: Plan) -> bool:
    is_inside = set(plan.functions) <= set(other.helpers) - set(other.functions)
    departures = other.departures
    return (
        is_inside
        and Departure.PRINTED not in departures
        and len(departures) <= len(plan.departures)
    )


def find_named(
    bench: Bench, exercise: Exercise, signatures: Sequence[Signature], setting: Setting
) -> Attempt | None:
    """Finds how to call this function, or this pair, which is known to be meant for the
    exercise."""
    return best(
        list(_ConventionSearch(bench, exercise, setting, is_meant=True).attempts(signatures))
    )


def find_among(
    bench: Bench, exercise: Exercise, signatures: Sequence[Signature], setting: Setting
) -> Attempt | None:
    """The attempt among these functions, if any behaves like one."""
    search = _ConventionSearch(bench, exercise, setting, is_meant=False)
    found: list[Attempt] = []
    able = filter(exercise.may_be_done_by, signatures)
    for signature in sorted(able, key=lambda each: not exercise.is_suggested_by([each])):
        # A function that only uses the reference is not presumed to be the student's answer.
        with suppress(ReferenceReached):
            found += search.attempts([signature])
    found += search.pairs()
    return best([each for each in found if each.resembles])


class _ConventionSearch:
    def __init__(self, bench: Bench, exercise: Exercise, setting: Setting, is_meant: bool) -> None:
        self._bench, self._exercise, self._setting = bench, exercise, setting
        self._is_meant = is_meant
        self._halves: dict[tuple[str, ...], Plan] = {}

    def attempts(self, signatures: Sequence[Signature]) -> Iterator[Attempt]:
        """Yields attempts until one is exact. They come with more and more assumptions."""
        exercise, setting = self._exercise, self._setting
        is_hinted = self._is_meant or exercise.is_suggested_by(signatures)
        ways = product(*(exercise.calls(each, setting, is_hinted) for each in signatures))
        for calls in islice(ways, MOST_BINDINGS if is_hinted else _MOST_UNHINTED_WAYS):
            plans = exercise.plans(setting, Convention(calls), signatures)
            for attempt in self._with_any_pegs(plans, is_hinted):
                yield attempt
                if attempt.is_exact or attempt.probe.fatal or attempt.never_ends:
                    return

    def pairs(self) -> Iterator[Attempt]:
        """Functions that each give one half of the answer, two by two."""
        for first, second in permutations(list(self._halves.values())[:_MOST_HALVES], 2):
            plan = first.joined(second)
            if attempt := self._probed(plan):
                yield attempt
                yield from self._other_readings(attempt, is_hinted=False)

    def _with_any_pegs(self, plans: list[Plan], is_hinted: bool) -> Iterator[Attempt]:
        """The reading is learnt with the first pegs that the function takes, then held fixed."""
        readings: list[Convention] | None = None
        may_be_foreign = True
        for plan in plans:
            if plan.pegs.is_foreign and not may_be_foreign:
                continue
            if readings is not None and _sets_a_text_against_a_list(plan):
                continue
            attempt = self._probed(plan, must_answer=not (self._is_meant and plan is plans[0]))
            if attempt and attempt.is_in_a_window and not is_hinted:
                return
            if attempt is None:
                if not self._is_meant and _owes_nothing_to_pegs(self._bench.latest):
                    return
                continue
            yield attempt
            if readings is None and any(each.has_value for each in attempt.probe.distinct()):
                others = list(self._other_readings(attempt, is_hinted))
                yield from others
                readings = [each.plan.convention for each in others]
                is_lost = not (is_hinted or any(each.resembles for each in (attempt, *others)))
                closest = min(attempt, *others, attempt, key=lambda each: each.cost)
                if is_lost or closest.plan.fails_whatever_the_pegs(closest.probe):
                    return
                may_be_foreign = not closest.plan.is_written_for_its_pegs(closest.probe)
            else:
                tried = (self._probed(plan.read_as(each)) for each in readings or ())
                yield from filter(None, tried)

    def _other_readings(self, attempt: Attempt, is_hinted: bool) -> Iterator[Attempt]:
        plan = attempt.plan
        if attempt.is_exact or attempt.probe.fatal:
            return
        variants = [plan]
        if any(signature.is_reset for signature in plan.signatures):
            variants.append(plan.read_as(replace(plan.convention, is_fresh=True)))
        if len(plan.functions) == 2 and attempt.probe.has_changed_arguments:
            chained = self._probed(plan.read_as(replace(plan.convention, is_chained=True)))
            if chained and chained.cost < attempt.cost:
                yield chained
        for variant in variants:
            lesson = variant.lesson(self._bench, is_hinted)
            if lesson.is_half and len(plan.functions) == 1:
                self._halves.setdefault(plan.functions, variant)
            learnt = [variant.read_as(each) for each in lesson.conventions]
            yield from filter(
                None, map(self._probed, learnt if variant is plan else [variant, *learnt])
            )

    def _probed(self, plan: Plan, must_answer: bool = True) -> Attempt | None:
        """Tries a plan on a few cases.

        A call that fails at once, or never ends, is not worth many more.
        """
        probe = self._bench.run(plan, PROBE if self._bench.knows(plan) else 1)
        if must_answer and not plan.is_promising(probe):
            return None
        probe.advance(STAGES[0])
        if must_answer and probe.has_run_away:
            return None
        if not (must_answer and plan.unreadable(probe) == len(probe)):
            probe.advance(PROBE)
        return Attempt.of(plan, probe)


def _sets_a_text_against_a_list(plan: Plan) -> bool:
    """Such codes are never equal, which would hide all that the function does on a win.

    It is worth trying only if the function takes no list, or if its program was seen to do so.
    """
    forms = {each.form for each in plan.convention.inputs if each.role in ("secret", "guess")}
    lists = {Form.TEXTS, Form.NUMBERS, Form.EVERY_ROW}
    is_typed = any(each.channel is Channel.KEYBOARD for each in plan.convention.inputs)
    return plan.pegs.as_string and Form.AS_IS in forms and bool(forms & lists) and not is_typed


def _owes_nothing_to_pegs(failed: Trial | None) -> bool:
    """The call lacks a variable, waits for something or runs away, and would with any pegs."""
    outcome = failed[0] if failed else Outcome()
    kind, message = outcome.error or ("", "")
    is_unset = kind.endswith(("NameError", "LocalError")) or "NoneType" in message
    is_unset = is_unset or (kind == "AttributeError" and not re.match("'(list|str|int)'", message))
    may_refuse_them = outcome.interruption is Interruption.INPUT and outcome.typed > 0
    return is_unset or (outcome.interruption is not None and not may_refuse_them)
