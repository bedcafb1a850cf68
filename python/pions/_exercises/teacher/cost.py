"""Tells whether a function's cost grows faster than the reference's."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pions._exercises.teacher.answer_key import Sized
from pions._heuristics import thresholds
from pions._student.call.cases import Staged
from pions._student.guard import CALL_LIMITS
from pions._text.french import count, number

StepCounter = Callable[[Staged, int], int]
"""Gives the steps of a call. Past the second argument, it may stop counting."""


def excess_cost(growth: Sequence[Sized], steps: StepCounter) -> str:
    """Words the evidence in French, or gives nothing. A constant factor costs nothing."""
    small, large = growth
    own = max(steps(case, CALL_LIMITS[0]) for case in small.cases)
    factor = max(own / small.steps, 1) * thresholds.GROWTH_ALLOWED
    allowed = min(round(factor * large.steps), CALL_LIMITS[0])
    if all(steps(case, allowed) <= allowed for case in large.cases):
        return ""
    return (
        f"Sur une donnée de taille {number(small.size)}, votre fonction fait "
        f"{count(own, 'étape')}. Pour la taille {number(large.size)}, elle en fait plus de "
        f"{number(allowed)}, alors qu'environ {number(large.steps)} suffisent."
    )
