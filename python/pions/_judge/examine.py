"""Examining a function whose convention is known: try every case, judge it, look for its fault."""

from __future__ import annotations

from contextlib import suppress

from pions._core.grading import MOST_EDITS
from pions._hosts.errors import ProcessLost
from pions._judge.plan import Plan
from pions._judge.repair.fault import with_fault
from pions._judge.result import Result, Verdict
from pions._judge.trial import PROBE, Bench, Trial
from pions._runtime.convention import Channel, Convention


def examine(plan: Plan, trial: Trial) -> Result:
    """Carries on from a short trial of the plan."""
    result = _judged(plan, trial)
    if trial.fatal or result.has_right_logic or result.verdict is Verdict.TO_CHECK:
        return result
    # If an edit of ours costs the process, what was known before it stands.
    with suppress(ProcessLost):
        result = with_fault(result, plan, trial)
        result = _as_returned(plan, trial.bench, result) or result
    return result


def _judged(plan: Plan, trial: Trial) -> Result:
    # Each call that never ends is costly, and the probe is enough to mark such a function.
    if not any(outcome.is_too_long for outcome in trial.distinct()):
        trial.advance()
    return plan.judge(trial)


def _as_returned(plan: Plan, bench: Bench, read: Result) -> Result | None:
    """A wrong result may have been read in a way that only makes it less wrong. A repair that is
    as short without that reading shows that it was never meant."""
    outputs = plan.convention.outputs
    if not outputs or any(output.channel is not Channel.RETURNED for output in outputs):
        return None
    strict = plan.read_as(Convention(plan.convention.calls))
    trial = bench.run(strict, PROBE)
    result = _judged(strict, trial)
    if trial.fatal or result.logic is not False:
        return None
    result = with_fault(result, strict, trial)
    most = len(read.repair.edits) if read.repair else MOST_EDITS
    return result if result.repair and len(result.repair.edits) <= most else None
