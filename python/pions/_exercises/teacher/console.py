"""Judges a console program by what it shows. The reading is the core's: see `src/console`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pions._core.grading import success
from pions._core.text import compare_screens, unstyled
from pions._exercises.teacher.answer_key import Script, ScriptRun
from pions._model.result import Counterexample, Result, Verdict
from pions._student.outcome import Outcome
from pions._text.french import count, listed

_LONGEST_SHOWN = 600
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


class CopyRun(NamedTuple):
    screens: Sequence[str]
    sites: Sequence[str]
    """For each screen, the question that ends it. Empty when the program has stopped."""
    ending: Outcome | None
    """Its error, or its interruption."""
    chance_used: int


class _Fault(NamedTuple):
    rank: int
    """Of the screen."""
    is_sure: bool
    symptom: str = ""


def judge_script(name: str, script: Script, runs: Sequence[CopyRun]) -> Result:
    """`runs` are the copy's, for the first of the script's."""
    pairs = list(zip(script.runs, runs))
    faults = _faults(script, pairs)
    scope = "Les valeurs affichées sont comparées, et non la formulation des messages."
    result = Result(name, Verdict.RIGHT, logic=True, cases=len(pairs), scope=scope, success=1.0)
    if not faults:
        return result
    sure = [case for case, fault in faults.items() if fault.is_sure]
    simplest = min(
        sure or faults,
        key=lambda case: (len(pairs[case][0].typed), len(repr(pairs[case][0].typed))),
    )
    (due, run), fault = pairs[simplest], faults[simplest]
    if reason := _why_unsure(pairs, faults, run, is_unread=not sure):
        typed = listed(f"« {entry} »" for entry in due.typed[: fault.rank]) or "rien"
        return Result.held(name, f"{reason} Essayez-le en tapant {typed}.")
    outputs = Counter(_without_entries(each) for each, _ in pairs)
    baseline = max(outputs.values()) / len(pairs)
    by_runs = success([(len(pairs) - len(faults), len(pairs))], baseline)
    example = Counterexample(
        due.typed[: fault.rank],
        _quoted(due.screens[fault.rank]) + ", ou la même chose en d'autres mots",
        _quoted(run.screens[fault.rank]) if fault.rank < len(run.screens) else "rien",
        f"{name}.py",
        is_property=True,
        figure="dialogue",
        incident=run.ending.incident if run.ending else "",
        line=run.ending.line if run.ending else None,
        case=simplest,
    )
    return replace(
        result,
        verdict=Verdict.of(run.ending) if run.ending else Verdict.WRONG,
        logic=False,
        failures=len(faults),
        baseline=baseline,
        success=max(by_runs, _results_always_shown(pairs)),
        counterexample=example,
        symptoms=(fault.symptom,) if fault.symptom else (),
    )


def failing_runs(script: Script, runs: Sequence[CopyRun]) -> list[int]:
    return sorted(_faults(script, list(zip(script.runs, runs))))


def _faults(script: Script, pairs: list[tuple[ScriptRun, CopyRun]]) -> dict[int, _Fault]:
    """Gives the first fault of each run that has one."""
    readable = [
        (due.typed, _without_questions(due), run.screens[: -1 if run.ending else None])
        for due, run in pairs
    ]
    answered = {site for _, run in pairs for site in run.sites[:-1]}
    faults: dict[int, _Fault] = {}
    for case, rank, is_wrong in compare_screens(readable, script.literals):
        if case not in faults or (is_wrong and not faults[case].is_sure):
            faults[case] = _Fault(rank, is_wrong)
    if _shows_its_draw(pairs):
        early = _Fault(0, True, "Le programme montre ce qu'il a tiré avant la première saisie.")
        return dict.fromkeys(range(len(pairs)), early)
    for case, (due, run) in enumerate(pairs):
        last, site = len(run.screens) - 1, run.sites[-1]
        if run.ending:
            faults.setdefault(case, _Fault(last, True))
        elif last < len(due.typed) or (due.is_waiting and not site):
            stop = f"Le programme s'arrête après {count(last, 'saisie')} : c'est trop tôt."
            faults.setdefault(case, _Fault(last, True, stop))
        elif site in answered and not due.is_waiting:
            again = "Le programme demande une autre saisie, alors qu'il devrait s'arrêter."
            faults[case] = min(faults.get(case, _Fault(last + 1, True)), _Fault(last, True, again))
        elif site and not due.is_waiting and case in faults and faults[case].rank == last:
            # It may be about to answer, once its own question has had its reply.
            faults[case] = _Fault(last, False)
    return faults


def _shows_its_draw(pairs: list[tuple[ScriptRun, CopyRun]]) -> bool:
    """Nothing has been typed yet, so only chance can make the first screen vary."""
    is_a_game = all(due.typed and due.chance_used == run.chance_used > 0 for due, run in pairs)
    shown = {tuple(_NUMBER.findall(run.screens[0])) for _, run in pairs}
    return is_a_game and len({due.screens[0] for due, _ in pairs}) == 1 and len(shown) > 2


def _results_always_shown(pairs: list[tuple[ScriptRun, CopyRun]]) -> float:
    """Gives the part of the last screen's numbers that the copy shows in every run."""
    dues = [list(map(float, _NUMBER.findall(due.screens[-1]))) for due, _ in pairs]
    shown = [list(map(float, _NUMBER.findall(run.screens[-1]))) for _, run in pairs]
    typed = list(zip(*(due.typed for due, _ in pairs)))
    echoes = [[float(e) if _NUMBER.fullmatch(e) else None for e in same] for same in typed]
    results = [list(e) for e in zip(*dues) if len(set(e)) > 2 and list(e) not in echoes]
    if len(set(map(len, dues))) > 1 or len(results) < 2:
        return 0.0
    right = sum(
        all(any(abs(due - each) <= 0.05 for each in own) for due, own in zip(result, shown))
        for result in results
    )
    return min(right, len(results) - 1) / len(results)


def _why_unsure(
    pairs: list[tuple[ScriptRun, CopyRun]], faults: dict[int, _Fault], run: CopyRun, is_unread: bool
) -> str:
    """Says why the failures may be the grader's doing, if they may."""
    if run.ending and run.ending.is_ours:
        return f"Ce programme a besoin de ce qui manque au correcteur ({run.ending.obtained})."
    errors = [each.ending.error if each.ending else None for _, each in pairs]
    if all(error and "unpack" in error[1] for error in errors):
        return "Ce programme attend plusieurs valeurs sur une même ligne."
    whole = [
        (due, own) for due, own in pairs if len(own.screens) == len(due.screens) and not own.ending
    ]
    if whole and all(0 != own.chance_used != due.chance_used != 0 for due, own in whole):
        return "Ce programme tire au hasard autrement que le corrigé : on ne peut pas les comparer."
    return "Le correcteur n'a pas su lire ce que ce programme affiche." if is_unread else ""


def _without_questions(run: ScriptRun) -> list[str]:
    """A question is what stands on the line where the entry is typed."""
    asking = len(run.screens) - (not run.is_waiting)
    return [
        screen.rpartition("\n")[0] if rank < asking else screen
        for rank, screen in enumerate(run.screens)
    ]


def _without_entries(run: ScriptRun) -> tuple[str, ...]:
    words = re.findall(r"-?[\w.]+", " ".join(run.screens))
    return tuple(word for word in words if word.rstrip(".") not in run.typed)


def _quoted(screen: str) -> str:
    text = unstyled(screen).strip("\n").rstrip()[-_LONGEST_SHOWN:]
    return f"« {text} »" if text else "rien"
