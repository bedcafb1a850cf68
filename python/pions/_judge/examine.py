"""Examining a function whose convention is known: try every case, and judge what it answered."""

from __future__ import annotations

from dataclasses import replace

from pions._judge.plan import Plan
from pions._judge.result import Result
from pions._judge.trial import Trial


def examine(plan: Plan, trial: Trial, *, repairs: bool = True) -> Result:
    """Carries on from a short trial of the plan."""
    # Each call that never ends is costly, and the probe is enough to mark such a function.
    if not any(outcome.is_too_long for outcome in trial.distinct()):
        trial.advance()
    result = plan.judge(trial)
    if trial.fatal:
        ruling = "Une fonction qui fait tomber le programme ou remplit la mémoire ne rapporte rien."
        result = replace(result, share=0.0, ruling=ruling)
    return result
