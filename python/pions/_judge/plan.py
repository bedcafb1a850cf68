"""What every exercise provides: cases to run, and a judgement of their outcomes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pions._core.grading import SLIP_SHARE, share
from pions._judge.palettes import Pegs, candidates
from pions._judge.result import Counterexample, Diagnosis, Family, Result, Verdict
from pions._judge.setting import Setting
from pions._judge.signatures import Binding, Role
from pions._judge.trial import STAGES, Bench, Trial
from pions._runtime import plain
from pions._runtime.calls import Run, Slot
from pions._runtime.cases import ExamCases, ListedCases
from pions._runtime.outcome import Outcome
from pions._text.french import count

Palettes = Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Exercise:
    name: str
    # The parameters that the course gives the function.
    usage: str
    roles: tuple[Role, ...]
    make_plan: Callable[[Exercise, Setting, Pegs, Mapping[str, Binding], Palettes], Plan]
    # Whether a failure is worth trying again with other pegs.
    tries_palettes: bool = True
    # Further pegs to try, such as those that the player knows by a number in a menu.
    more_pegs: tuple[Callable[[Setting, Palettes], list[Pegs]], ...] = ()

    def plans(
        self, setting: Setting, own: Palettes, calls: Sequence[Mapping[str, Binding]]
    ) -> list[Plan]:
        """One plan for each way the function might expect to be called, likeliest first."""
        palettes = candidates(setting, own)[: None if self.tries_palettes else 1]
        palettes += [pegs for more in self.more_pegs for pegs in more(setting, own)]
        return [
            self.make_plan(self, setting, pegs, call, own) for pegs in palettes for call in calls
        ]


class Plan(ABC):
    """An exercise's cases, for one choice of pegs and one way of calling the function."""

    # The roles whose values change from case to case, in the order in which a case lists them.
    case_roles: tuple[str, ...] = ()
    listens = False

    def __init__(
        self,
        exercise: Exercise,
        setting: Setting,
        pegs: Pegs,
        calls: Mapping[str, Binding],
        own: Palettes,
    ) -> None:
        self.exercise, self.setting, self.pegs, self.calls, self.own = (
            exercise,
            setting,
            pegs,
            calls,
            own,
        )
        self.rules = pegs.rules(setting.regles)

    @property
    @abstractmethod
    def size(self) -> int: ...

    @abstractmethod
    def cases(self, start: int, stop: int) -> ExamCases | ListedCases: ...

    @abstractmethod
    def failures(self, trial: Trial) -> int: ...

    def passes(self, case: int, outcome: Outcome) -> bool:
        """As far as one case can tell. Draws and reminders are also judged as a whole."""
        return outcome.has_value

    def failing(self, trial: Trial) -> list[int]:
        return [case for case, outcome in enumerate(trial) if not self.passes(case, outcome)]

    @abstractmethod
    def judge(self, trial: Trial) -> Result: ...

    def is_right(self, bench: Bench) -> bool:
        """Neither diagnoses nor marks, and stops at the first stage that has a failure."""
        trial = bench.run(self, 0)
        for stage in (1, *STAGES):
            trial.advance(stage)
            if self.failures(trial):
                return False
        return True

    def is_settled(self, probe: Trial) -> bool:
        """Whether a failed probe shows a mistake that other pegs would only hide."""
        return False

    def request(self, start: int, stop: int) -> Run:
        slots = [self._slots(binding) for binding in self.calls.values()]
        return Run(self.exercise.name, slots, self.cases(start, stop), start, stop, self.listens)

    def constants(self) -> dict[str, Any]:
        return {
            "colours": list(self.pegs.colours),
            "number of colours": len(self.pegs.colours),
            "length": self.rules.longueur,
            "repeats": self.rules.doublons,
            "holes": self.rules.vides,
            "empty list": [],
        }

    def _slots(self, binding: Binding) -> list[Slot] | None:
        if binding == tuple((None, role) for role in self.case_roles):
            return None
        return [
            Slot(keyword, self.case_roles.index(role))
            if role in self.case_roles
            else Slot(keyword, None, self.constants()[role])
            for keyword, role in binding
        ]

    def call_text(self, arguments: Sequence[Any]) -> str:
        values = {**self.constants(), **dict(zip(self.case_roles, arguments))}

        def written(name: str, binding: Binding) -> str:
            parts = (
                f"{keyword + '=' if keyword else ''}{plain.shown(values[role], 2000)}"
                for keyword, role in binding
            )
            return f"{name}({', '.join(parts)})"

        return ", ".join(written(name, binding) for name, binding in self.calls.items())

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
        variants = (
            ("avec" if rules.doublons else "sans") + " doublons" + ", avec trous" * rules.vides
        )
        return f"{count(rules.longueur, 'pion')}, {variants}. Couleurs : {self.pegs.described()}."

    def result(
        self,
        trial: Trial,
        families: Sequence[Family],
        baseline: float,
        diagnosis: Diagnosis | None = None,
        **more: Any,
    ) -> Result:
        """A result whose share follows from its families, or from a slip."""
        is_slip = diagnosis is not None and diagnosis.is_slip
        earned = share([(family.passed, family.total) for family in families], baseline)
        result = Result(
            self.exercise.name,
            Verdict.RIGHT,
            SLIP_SHARE if is_slip else earned,
            cases=len(trial),
            conditions=self.conditions(),
            diagnosis=diagnosis,
            families=tuple(families),
            baseline=baseline,
            ruling="C'est une étourderie : elle coûte la moitié des points." if is_slip else "",
        )
        result = replace(result, **more)
        if len(trial) < self.size:
            result = replace(result, scope=_cut_short(trial), is_exhaustive=False)
        return result

    def habits(self, trial: Trial) -> list[str]:
        """Remarks for a function that should only compute."""
        return [_CHANGES] * trial.has_changed_arguments + [_PRINTS] * trial.has_printed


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
