"""Finding how to call a function."""

from __future__ import annotations

from itertools import islice, product

from pions._judge.exercises.course import COURSE
from pions._judge.plan import Exercise, Plan
from pions._judge.result import Diagnosis, Result, Verdict
from pions._judge.setting import Setting
from pions._judge.signatures import MOST_BINDINGS, bindings
from pions._judge.task import Task
from pions._judge.trial import PROBE, STAGES, Bench, Trial
from pions._runtime.calls import Describe, Parameter
from pions._runtime.own_palettes import is_palette
from pions._text.french import count, listed


def find(bench: Bench, task: Task, setting: Setting) -> tuple[Plan, Trial] | Result:
    exercise = task.custom or COURSE[task.name]
    description = bench.host.ask(Describe())
    signatures, own = description.signatures, list(filter(is_palette, description.palettes[:10]))
    ways = [bindings(parameters, exercise.roles, setting.has_palette) for parameters in signatures]
    for name, parameters, found in zip(task.functions, signatures, ways):
        if not found:
            return _unbound(exercise, name, parameters)
    calls = [dict(zip(task.functions, way)) for way in islice(product(*ways), MOST_BINDINGS)]
    return _best_probe(bench, exercise.plans(setting, own, calls))


def _best_probe(bench: Bench, plans: list[Plan]) -> tuple[Plan, Trial]:
    """The first plan that suits the function, and a short trial of it, ready to be continued.

    A wrong function stays with the first plan, unless it is clearly written for a later one.
    """
    chosen = plans[0]
    best = latest = bench.run(chosen, PROBE)
    failures = chosen.failures(best)
    if not failures or best.fatal or len(plans) == 1:
        return chosen, best
    if chosen.is_settled(best):
        return chosen, bench.run(chosen, PROBE)
    for plan in plans[1:]:
        latest = bench.run(plan, 1)
        if not _is_worth_probing(plan, latest):
            continue
        latest.advance(PROBE)
        fewer = plan.failures(latest)
        if not fewer:
            return plan, latest
        is_at_home = plan.pegs.is_own or plan.pegs.colours == chosen.pegs.colours
        is_closer = (1 if is_at_home else 2) * fewer * len(best) < failures * len(latest)
        if not latest.fatal and (is_closer or 2 * _crash_rate(latest) < _crash_rate(best)):
            chosen, best, failures = plan, latest, fewer
    return chosen, best if best is latest else bench.run(chosen, PROBE)


def _is_worth_probing(plan: Plan, trial: Trial) -> bool:
    """There are many labels to try, and a call that never ends is costly."""
    if _runs_away(trial) or (plan.pegs.labels and plan.failures(trial)):
        return False
    trial.advance(STAGES[0])
    return not _runs_away(trial)


def _runs_away(trial: Trial) -> bool:
    return any(outcome.is_too_long for outcome in trial.distinct())


def _crash_rate(trial: Trial) -> float:
    return sum(not outcome.has_value for outcome in trial) / len(trial)


def _unbound(exercise: Exercise, name: str, parameters: list[Parameter]) -> Result:
    names = [parameter.name for parameter in parameters]
    has = (
        f"a {count(len(names), 'paramètre')} ({listed(names)})" if names else "n'a aucun paramètre"
    )
    diagnosis = Diagnosis(
        "signature",
        "Les paramètres de la fonction ne sont pas ceux de l'énoncé",
        f"Elle doit commencer par : def {name}({exercise.usage}):",
    )
    message = f"La fonction {name} {has} : impossible de savoir comment l'appeler."
    return Result(exercise.name, Verdict.ERROR, message=message, diagnosis=diagnosis)
