"""Looks at everything that a function gives: what it returns, prints and stores."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pions._conventions.trial import Bench, Trial
from pions._exercises.plan import OtherReadings, Plan
from pions._student.call.cases import Case, ListedCases
from pions._student.call.convention import EVERYTHING, Channel, Convention, Output, Reading, Term
from pions._student.call.run_cases import RunCases
from pions._student.error_messages import Interruption
from pions._student.outcome import Outcome
from pions._student.plain_values import shown

_KEYS = {each.value for each in Channel}


@dataclass(frozen=True)
class _OtherCases:
    plan: Plan
    cases: Sequence[Case]

    @property
    def convention(self) -> Convention:
        return self.plan.convention

    @property
    def size(self) -> int:
        return len(self.cases)

    def patterns(self) -> None:
        return None

    def request(self, start: int, stop: int) -> RunCases:
        cases = ListedCases(tuple(self.cases[start:stop]))
        return replace(self.plan.request(0, 1), cases=cases, start=start, stop=stop)


def tried_on(plan: Plan, bench: Bench, cases: Sequence[Case]) -> Trial:
    """The plan's convention, on other cases than its own."""
    return bench.run(_OtherCases(plan, cases), len(cases))


def everything(plan: Plan, bench: Bench, cases: Sequence[Case]) -> list[dict[Output, Any] | None]:
    """Gives each case's outputs, or None if its call failed."""
    open_plan = plan.read_as(replace(plan.convention, reading=EVERYTHING))
    trial = tried_on(open_plan, bench, cases)
    return [
        {} if ends_the_game(each) else _outputs(each.value, len(plan.functions)) for each in trial
    ]


def ends_the_game(outcome: Outcome) -> bool:
    """Whether it leaves the program, or asks whether to play again."""
    leaves = outcome.error is not None and outcome.error[0] == "SystemExit"
    return leaves or outcome.interruption in (Interruption.EXIT, Interruption.INPUT)


def _outputs(value: object, calls: int) -> dict[Output, Any] | None:
    if not isinstance(value, dict):
        return None
    return {
        Output(key[0], Channel(key[1]), key[2]): output
        for key, output in value.items()
        if isinstance(key, tuple) and list(map(type, key)) == [int, str, str]
        if key[0] in range(calls) and key[1] in _KEYS
    }


def stored_codes(plan: Plan, bench: Bench, case: Case) -> OtherReadings:
    """Finds where a function leaves its code, when it does not return it."""
    (outputs,) = everything(plan, bench, [case])
    if not outputs or isinstance(outputs.get(Output(0, Channel.RETURNED)), (list, tuple, str)):
        return OtherReadings()
    stores = [
        output
        for output, value in outputs.items()
        if output.name and isinstance(value, (list, tuple, str)) and value
    ]
    # Such a function is called once a game, on variables that are still new.
    readings = (Reading((Term(store),)) for store in stores)
    return OtherReadings(
        [replace(plan.convention, reading=each, is_fresh=True) for each in readings]
    )


def source_text(output: Output, outputs: Mapping[Output, Any]) -> str:
    value = outputs.get(output)
    if output.channel is Channel.PRINTED:
        return f"l'affichage {shown(str(value).strip())}"
    if output.channel is Channel.RETURNED:
        return f"le résultat {shown(value)}"
    return f"{output.name} = {shown(value)}" if output in outputs else output.name
