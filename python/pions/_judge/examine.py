"""Examining a function whose convention is known: try every case, judge it, look for its fault."""

from __future__ import annotations

from dataclasses import replace

from pions._hosts.errors import ProcessLost
from pions._judge.plan import Plan
from pions._judge.repair.fault import with_fault
from pions._judge.result import Result, Verdict
from pions._judge.trial import Trial


def examine(plan: Plan, trial: Trial, *, repairs: bool = True) -> Result:
    """Carries on from a short trial of the plan."""
    # Each call that never ends is costly, and the probe is enough to mark such a function.
    if not any(outcome.is_too_long for outcome in trial.distinct()):
        trial.advance()
    result = plan.judge(trial)
    if trial.fatal:
        ruling = "Une fonction qui fait tomber le programme ou remplit la mémoire ne rapporte rien."
        return replace(result, share=0.0, ruling=ruling)
    if not repairs or result.has_right_logic or result.verdict is Verdict.TO_CHECK:
        return result
    try:
        return with_fault(result, plan, trial)
    except ProcessLost:
        # An edit of ours cost the process. The verdict stands.
        return result
