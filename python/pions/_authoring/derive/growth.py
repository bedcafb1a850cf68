"""Finds a small and a large size on which to compare a student's cost with the reference's."""

from __future__ import annotations

from dataclasses import replace

from pions._authoring.derive.explorer import Explorer
from pions._authoring.reference_run import request_for
from pions._exercises.teacher.answer_key import Sized
from pions._student.call.cases import Staged, StagedCases

_SMALL, _LARGE = 16, (512, 256, 128)
# Among so many, the costliest are the worst cases: a prime, or a value that is absent.
_DRAWN, _COSTLIEST, _OTHERS = 24, 3, 4
_MOST_STEPS = 150_000


def growth_of(explorer: Explorer) -> tuple[Sized, Sized]:
    """Raises `ValueError` if the inputs cannot be made to grow."""
    small = _sized(explorer, _SMALL)
    large = next(filter(None, (_sized(explorer, size) for size in _LARGE)), None)
    if not (small and large and _weight(large) > _weight(small)):
        raise ValueError(
            "efficace : il faut pouvoir essayer la référence sur des données de plus en plus "
            "grandes. Donnez des exemples de tailles variées, ou enlevez efficace."
        )
    return small, large


def _weight(sized: Sized) -> int:
    return max(len(repr(case)) for case in sized.cases)


def _sized(explorer: Explorer, size: int) -> Sized | None:
    costs: list[tuple[int, Staged]] = []
    for case in explorer.cases_in(explorer.domain.grown(size, _DRAWN)):
        for is_for_cost in (True, False):
            cases = StagedCases(explorer.key.stage, (case,), is_for_cost=is_for_cost)
            run = replace(request_for(explorer.key, [case], _MOST_STEPS), cases=cases, resets=True)
            batch = run.answer(explorer.session)
            if batch.outcomes[0].is_too_long:
                return None
            if batch.outcomes[0].has_value:
                costs.append((batch.longest, case))
                break
    if not costs:
        return None
    costliest = sorted(costs, key=lambda each: -each[0])[:_COSTLIEST]
    others = [each for each in costs if each not in costliest][:_OTHERS]
    return Sized(size, [case for _, case in [*costliest, *others]], max(costliest[0][0], 1))
