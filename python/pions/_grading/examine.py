"""Examining one function: find how to call it, try it, and judge what it answered."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice, product

from pions._french import count, listed
from pions._grading import plain
from pions._grading.assignment import Setting, Task
from pions._grading.exercises import COURSE
from pions._grading.exercises.plan import Exercise, Plan
from pions._grading.palettes import is_palette
from pions._grading.result import Diagnosis, Result
from pions._grading.signatures import MOST_BINDINGS, Parameter, bindings
from pions._grading.trial import (
    PROBE,
    STAGES,
    Bench,
    ReferenceReached,
    Runner,
    RunnerDied,
    Trial,
    read_reply,
)

__all__ = ["Runner", "RunnerDied", "examine"]


def examine(runner: Runner, task: Task, setting: Setting) -> Result:
    try:
        result = _examine(Bench(runner), task, setting)
    except RunnerDied as death:
        result = Result(task.name, death.verdict, message=death.detail)
    except ReferenceReached:
        message = "La fonction fait faire son travail par pions. C'est à vous d'écrire le calcul."
        result = Result(task.name, "appelle_reference", message=message)
    return replace(result, functions=task.functions)


def _examine(bench: Bench, task: Task, setting: Setting) -> Result:
    exercise = task.custom or COURSE[task.name]
    reply = bench.runner.ask({"do": "describe"})
    signatures, own = read_reply(lambda: _description(reply, len(task.functions)))
    ways = [bindings(parameters, exercise.roles, setting.has_palette) for parameters in signatures]
    for name, parameters, found in zip(task.functions, signatures, ways):
        if not found:
            return _unbound(exercise, name, parameters)
    calls = [dict(zip(task.functions, way)) for way in islice(product(*ways), MOST_BINDINGS)]
    trial = _best_probe(bench, exercise.plans(setting, own, calls))
    # Each call that never ends is costly, and the probe is enough to mark such a function.
    if not _runs_away(trial):
        trial.advance()
    result = trial.plan.judge(trial)
    if trial.fatal:
        ruling = "Une fonction qui fait tomber le programme ou remplit la mémoire ne rapporte rien."
        result = replace(result, share=0.0, ruling=ruling)
    return result


def _description(
    reply: dict[str, object], functions: int
) -> tuple[list[list[Parameter]], list[list[object]]]:
    signatures = [
        [
            Parameter(str(name)[:80], str(kind), bool(required))
            for name, kind, required in signature[:40]
        ]
        for signature in plain.decode(reply["signatures"])
    ]
    if len(signatures) != functions:
        raise ValueError("not these functions")
    return signatures, [
        list(pegs) for pegs in plain.decode(reply["palettes"])[:10] if is_palette(pegs)
    ]


def _best_probe(bench: Bench, plans: list[Plan]) -> Trial:
    """A short trial of the first plan that suits the function, ready to be continued.

    A wrong function stays with the first plan, unless it is clearly written for a later one.
    """
    best = latest = bench.run(plans[0], PROBE)
    failures = best.plan.failures(best)
    if not failures or best.fatal or len(plans) == 1:
        return best
    if best.plan.is_settled(best):
        return bench.run(best.plan, PROBE)
    for plan in plans[1:]:
        latest = bench.run(plan, 1)
        if not _is_worth_probing(latest):
            continue
        latest.advance(PROBE)
        fewer = plan.failures(latest)
        if not fewer:
            return latest
        is_at_home = plan.pegs.is_own or plan.pegs.colours == best.plan.pegs.colours
        is_closer = (1 if is_at_home else 2) * fewer * len(best) < failures * len(latest)
        if not latest.fatal and (is_closer or 2 * _crash_rate(latest) < _crash_rate(best)):
            best, failures = latest, fewer
    return best if best is latest else bench.run(best.plan, PROBE)


def _is_worth_probing(trial: Trial) -> bool:
    """There are many labels to try, and a call that never ends is costly."""
    if _runs_away(trial) or (trial.plan.pegs.labels and trial.plan.failures(trial)):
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
    return Result(exercise.name, "erreur", message=message, diagnosis=diagnosis)
