"""What every exercise provides: cases to run, and a judgement of their outcomes."""

from __future__ import annotations

import copy
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from pions._conventions import departures
from pions._conventions.departures import written
from pions._conventions.parameters import Role, ways
from pions._conventions.pegs import Palettes, Pegs, candidates, own_palettes
from pions._conventions.trial import PROBE, STAGES, Bench, Patterns, Trial
from pions._core import Regles, mistakes
from pions._core.grading import success
from pions._core.mistakes import Mistake
from pions._core.text import code_lines
from pions._heuristics import identifiers
from pions._heuristics.identifiers import bare
from pions._model.result import Counterexample, Departure, Family, Result, Verdict
from pions._model.setting import Setting
from pions._source.source import CodeLine
from pions._student.call.cases import Cases
from pions._student.call.convention import SEEN, Call, Convention
from pions._student.call.describe import Signature
from pions._student.call.run_cases import RunCases
from pions._student.outcome import Outcome
from pions._text.french import count, listed

_Self = TypeVar("_Self", bound="Plan")
FORM_MISTAKES = {
    mistakes.PRINTS: Departure.PRINTED,
    mistakes.RETURNS_TEXT: Departure.PRINTED,
    mistakes.RETURNS_REMINDER: Departure.FORM,
    mistakes.TRUTH_AS_TEXT: Departure.FORM,
    mistakes.FALSE_MISSING: Departure.FORM,
    mistakes.OTHER_CONTAINER: Departure.FORM,
}
"""Mistakes that leave the logic right, each with the departure that it amounts to."""
_ONLY_ITS_OWN_FILES = (
    " Une copie ne peut lire que les fichiers du sujet et ceux qui sont rendus avec elle."
)


@dataclass(frozen=True)
class Exercise:
    name: str
    usage: str
    """The parameters that the course gives the function."""
    roles: tuple[Role, ...]
    make_plan: Callable[[Exercise, Setting, Pegs, Convention, Sequence[Signature]], Plan]
    pegs: Callable[[Setting, Palettes], list[Pegs]] = candidates
    """Those that the function may be written for, likeliest first."""

    may_be_done_by: Callable[[Signature], bool] = lambda signature: True
    other_roles: tuple[tuple[Role, ...], ...] = ()
    """What it may be given instead, when its name says what it is for."""
    forbidden: tuple[str, ...] = ()
    required: tuple[str, ...] = ()
    given_lines: Collection[tuple[str, str]] = ()
    """Of the starter, each after its function's name and as `code_lines` writes it."""
    provided: tuple[str, ...] = ()
    """The classes and functions that the statement gives. They may use what is forbidden."""
    reference: str = ""
    """Python that defines a right version, under `name`. A hand-out's own exercises have none."""
    data_files: Mapping[str, bytes] = field(default_factory=dict)
    """Those that the reference reads, by their path from the teacher's folder."""

    def is_given(self, function: str, text: str) -> bool:
        """Whether this line of this function is the statement's, and not the student's."""
        if function.partition(".")[0] in self.provided:
            return True
        written = {line[2] for line, _ in code_lines(text)} if self.given_lines else ()
        name = function.rpartition(".")[2]
        return any(
            own.rpartition(".")[2] == name and line in written for own, line in self.given_lines
        )

    def is_suggested_by(self, signatures: Sequence[Signature]) -> bool:
        pattern = identifiers.FUNCTIONS.get(self.name, "$^")
        return any(re.search(pattern, bare(signature.name)) for signature in signatures)

    def calls(self, signature: Signature, setting: Setting, is_hinted: bool) -> Iterator[Call]:
        for roles in (self.roles, *(self.other_roles if is_hinted else ())):
            yield from ways(signature, roles, setting, is_hinted)

    def plans(
        self, setting: Setting, convention: Convention, signatures: Sequence[Signature]
    ) -> list[Plan]:
        palettes = self.pegs(setting, own_palettes(signatures, convention))
        plans = [self.make_plan(self, setting, pegs, convention, signatures) for pegs in palettes]
        return [plans[0], *(plan for plan in plans[1:] if plan.is_worth_trying())]


class OtherReadings(NamedTuple):
    """What a look at everything that a function gives has taught."""

    conventions: Sequence[Convention] = ()
    """Other ways to read its result."""
    is_half: bool = False
    """It gives one of two counts, and another function may give the other."""


class Plan(ABC):
    """An exercise's cases, for one choice of pegs and one convention."""

    # The roles whose values change from case to case, in the order in which a case lists them.
    case_roles: tuple[str, ...] = ()
    listens = False
    # Any legal value passes one case, so a fault may show only over many.
    is_judged_as_a_whole = False
    # Not when the exercise is itself to find the edit.
    may_be_repaired = True
    # Any text that holds the right words passes, so an added statement may pass and mean nothing.
    has_free_wording = False

    # After so many calls the function's state is put back, as by a new game. 0 for never.
    game_length = 0
    # How much of an assumption it is to use pegs that nothing in the copy suggests.
    foreign_pegs = 1.0

    def __init__(
        self,
        exercise: Exercise,
        setting: Setting,
        pegs: Pegs,
        convention: Convention,
        signatures: Sequence[Signature],
    ) -> None:
        self.exercise, self.setting, self.pegs = exercise, setting, pegs
        self.convention, self.signatures = convention, signatures
        self.own = own_palettes(signatures, convention)

    @property
    @abstractmethod
    def size(self) -> int: ...

    @abstractmethod
    def cases(self, start: int, stop: int) -> Cases: ...

    @abstractmethod
    def failures(self, trial: Trial) -> int: ...

    @abstractmethod
    def findings(self, trial: Trial) -> Result:
        """The result in this plan's own convention."""

    @cached_property
    def rules(self) -> Regles:
        return self.pegs.rules(self.setting.regles)

    @property
    def functions(self) -> tuple[str, ...]:
        return tuple(call.function for call in self.convention.calls)

    @property
    def helpers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for each in self.signatures for name in each.helpers))

    @cached_property
    def departures(self) -> tuple[Departure, ...]:
        return departures.of(self.convention, self.pegs, self.setting)

    @property
    def assumptions(self) -> float:
        roles = self.exercise.roles
        against_names = sum(
            bool(suiting := {role.name for role in roles if role.suits(each.name)})
            and each.role not in {*suiting, *self.case_roles, SEEN}
            for each in self.convention.inputs
        )
        return len(self.departures) + against_names + self.pegs.is_foreign * self.foreign_pegs

    def variant(self: _Self, **changes: object) -> _Self:
        other = copy.copy(self)
        cached = (name for name in vars(self) if hasattr(type(self), name))
        for name in cached:
            if isinstance(getattr(type(self), name), cached_property):
                del vars(other)[name]
        vars(other).update(changes)
        return other

    def read_as(self: _Self, convention: Convention) -> _Self:
        return self.variant(convention=convention)

    def joined(self: _Self, other: Plan) -> _Self:
        """The two functions, as a pair."""
        calls = (*self.convention.calls, *other.convention.calls)
        is_fresh = self.convention.is_fresh or other.convention.is_fresh
        signatures = (*self.signatures, *other.signatures)
        return self.variant(convention=Convention(calls, None, is_fresh), signatures=signatures)

    # What finding needs to know of a short trial.

    def is_worth_trying(self) -> bool:
        return True

    def is_promising(self, first_case: Trial) -> bool:
        return first_case[0].has_value

    def misfit(self, trial: Trial) -> float:
        """The failures, each weighed by how much it says against the convention."""
        return self.failures(trial)

    def unreadable(self, trial: Trial) -> int:
        """Counts the cases that gave nothing with the shape of an answer."""
        return sum(not outcome.has_value for outcome in trial)

    def is_unread(self, trial: Trial) -> bool:
        """Whether its values may be right answers, in a shape that no reading fits."""
        return False

    def resembles(self, trial: Trial) -> bool:
        """Whether the function behaves like an attempt at the exercise, right or wrong."""
        return 2 * self.failures(trial) < len(trial)

    def lesson(self, bench: Bench, is_hinted: bool) -> OtherReadings:
        return OtherReadings()

    def fails_whatever_the_pegs(self, probe: Trial) -> bool:
        """Whether a failed probe shows a mistake that other pegs would only hide."""
        return False

    def is_written_for_its_pegs(self, probe: Trial) -> bool:
        """Whether the function, though it fails, makes sense of these very pegs."""
        return False

    # Judging.

    def passes(self, case: int, outcome: Outcome) -> bool:
        """Whether this one case passes. Draws and reminders are also judged as a whole."""
        return outcome.has_value

    def failing(self, trial: Trial) -> list[int]:
        return [case for case, outcome in enumerate(trial) if not self.passes(case, outcome)]

    def is_right(self, bench: Bench) -> bool:
        """Whether every case passes. It stops at the first stage that has a failure."""
        trial = bench.run(self, 0)
        for stage in (1, *STAGES):
            trial.advance(stage)
            if self.failures(trial):
                return False
        return True

    def judge(self, trial: Trial) -> Result:
        """Judges a trial.

        Its logic is that of this convention, and its verdict that of the course's.
        """
        result = self.findings(trial)
        found, logic = result.departures or self.departures, result.is_right
        if result.mistake in FORM_MISTAKES:
            found, logic = (*found, FORM_MISTAKES[result.mistake]), True
        result = replace(
            result,
            functions=self.functions,
            helpers=tuple(name for name in self.helpers if name not in self.functions),
            departures=found,
            logic=logic,
        )
        is_few = len(trial) <= STAGES[2] and 2 * len(trial) < self.size
        if logic and trial.is_over_budget and is_few:
            return self.held(
                f"{listed(self.functions)} est si lente que {count(len(trial), 'cas', 'cas')} "
                "seulement ont été essayés. Ils sont réussis, mais c'est trop peu."
            )
        if not result.is_right:
            return self._unless_our_doing(result, trial)
        if not result.departures:
            return result
        result = replace(result, verdict=Verdict.WRONG, failures=result.cases)
        strict = self.read_as(Convention(self.convention.calls))
        if self.convention == strict.convention or strict.departures:
            return result
        return replace(result, **self.as_the_course_sees_it(strict, trial))

    def beyond_the_cases(self, result: Result, bench: Bench) -> Result:
        """Adds what other runs show of work whose logic is right."""
        return result

    def _unless_our_doing(self, result: Result, trial: Trial) -> Result:
        if not any(outcome.is_ours for outcome in trial.distinct()):
            return result
        ours = next((trial[case] for case in self.failing(trial) if trial[case].is_ours), None)
        if ours is None:
            return result
        if ours.loss:
            return self.held(ours.loss.detail)
        is_a_file = bool(ours.error and ours.error[0] in ("FileNotFoundError", "PermissionError"))
        cause = f"lui manque ici ({ours.obtained})" if ours.error else "vient d'une fenêtre"
        return self.held(
            f"Le correcteur n'a pas pu essayer {listed(self.functions)}, qui a besoin de ce qui "
            f"{cause}.{_ONLY_ITS_OWN_FILES * is_a_file}",
            ours.line,
        )

    def held(self, message: str, line: CodeLine | None = None) -> Result:
        """Holds the work for a person, who is sent to that line or else to the functions."""
        lines = [line] if line else [each.line for each in self.signatures]
        held = Result.held(self.exercise.name, message)
        return replace(held, functions=self.functions, likely_lines=tuple(filter(None, lines)))

    def as_the_course_sees_it(self, strict: Plan, trial: Trial) -> dict[str, Any]:
        """Finds what goes wrong when the result is taken as it is returned."""
        probe = trial.bench.run(strict, PROBE)
        if strict.failures(probe) < len(probe):
            probe.advance(len(trial))
        seen = strict.findings(probe)
        return {
            "counterexample": seen.counterexample,
            "failures": seen.failures if len(probe) == len(trial) else len(trial),
            "mistake": departures.mistake_of_form(self.convention, probe, seen.mistake),
        }

    def request(self, start: int, stop: int) -> RunCases:
        return RunCases(
            self.exercise.name,
            self._with_constants,
            self.case_roles,
            self.cases(start, stop),
            start,
            stop,
            self.listens,
            self.game_length,
        )

    def patterns(self) -> Patterns | None:
        """The few cases that decide all the others, for a function that is blind to colours."""
        return None

    def constants(self) -> dict[str, Any]:
        return {
            "colours": list(self.pegs.colours),
            "number of colours": len(self.pegs.colours),
            "last index": len(self.pegs.colours) - 1,
            "length": self.rules.longueur,
            "repeats": self.rules.doublons,
            "holes": self.rules.vides,
            "empty list": [],
            "turn": 1,
        }

    @cached_property
    def _with_constants(self) -> Convention:
        values = self.constants()

        def filled(call: Call) -> Call:
            inputs = (each._replace(constant=values.get(each.role)) for each in call.inputs)
            return Call(call.function, tuple(inputs))

        return replace(self.convention, calls=tuple(map(filled, self.convention.calls)))

    def call_text(self, arguments: Sequence[Any]) -> str:
        case = dict(zip(self.case_roles, arguments))
        return written(self._with_constants, case, self.signatures)

    def counterexample(
        self, arguments: Sequence[Any], expected: Any, outcome: Outcome, **more: Any
    ) -> Counterexample:
        example = Counterexample(
            tuple(arguments),
            expected,
            outcome.obtained,
            self.call_text(arguments),
            palette=self.pegs.colours,
            incident=outcome.incident,
            line=outcome.line,
        )
        return replace(example, **more)

    def conditions(self) -> str:
        rules = self.rules
        repeats = "avec doublons" if rules.doublons else "sans doublons"
        if self.setting.repeats_in_guesses:
            repeats = "seule la proposition peut avoir des doublons"
        holes = ", avec trous" if rules.vides else ""
        pegs = count(rules.longueur, "pion")
        return f"{pegs}, {repeats}{holes}. Couleurs : {self.pegs.described()}."

    def result(
        self,
        trial: Trial,
        families: Sequence[Family],
        baseline: float,
        mistake: Mistake | None = None,
        **more: Any,
    ) -> Result:
        """Builds the result of a trial. It is right unless `more` says otherwise."""
        counts = [(family.passed, family.total) for family in families]
        result = Result(
            self.exercise.name,
            Verdict.RIGHT,
            cases=len(trial),
            conditions=self.conditions(),
            families=tuple(families),
            baseline=baseline,
            # Nothing can be said for a function that brings its process down.
            success=0.0 if trial.fatal else success(counts, baseline),
            mistake=mistake,
        )
        result = replace(result, **more)
        if len(trial) < self.size:
            result = replace(result, scope=_cut_short(trial), is_exhaustive=False)
        return result

    def spoils_arguments(self, trial: Trial) -> bool:
        return trial.has_changed_arguments

    def prints_needlessly(self, trial: Trial) -> bool:
        return trial.has_printed

    def habits(self, trial: Trial) -> list[str]:
        """Remarks for a function that should only compute."""
        habits = {_CHANGES: self.spoils_arguments(trial), _PRINTS: self.prints_needlessly(trial)}
        return [remark for remark, applies in habits.items() if applies]


_CHANGES = (
    "La fonction modifie une liste qu'elle reçoit. Le programme qui l'appelle la retrouvera "
    "changée : travaillez sur une copie."
)
_PRINTS = "La fonction affiche du texte. Si c'est un print de mise au point, pensez à l'enlever."


def _cut_short(trial: Trial) -> str:
    if trial.is_over_budget:
        return (
            "La fonction est trop lente pour tout essayer : elle est jugée sur un échantillon fixe "
            f"de {count(len(trial), 'cas', 'cas')}. Ce n'est pas une preuve."
        )
    return f"La vérification s'est arrêtée après {count(len(trial), 'cas', 'cas')}."
