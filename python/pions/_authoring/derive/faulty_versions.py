"""Chooses the faulty versions that a student's tests must catch, and writes tests that do."""

from __future__ import annotations

from collections.abc import Sequence

from pions._authoring.derive.mutants import Mutant, Mutants, source_with, spread
from pions._exercises.teacher import answer_key
from pions._exercises.teacher.answer_key import Key, Solved, Tested
from pions._student.plain_values import shown

_MOST_VERSIONS, _FEWEST_VERSIONS = 12, 2
_CASES_COMPARED, _LONGEST_CASE = 80, 1_000
_WHOLE = 10**6


def tested(
    key: Key, reference: str, mutants: Mutants, caught: Sequence[tuple[Mutant, Solved]]
) -> tuple[Tested, list[str]]:
    """Also gives the lines of a test that catches them all.

    Only versions that never fail by themselves are kept: a mere call would catch the others.
    """
    witnesses = {repr(solved.case): solved for _, solved in caught}
    cases = [*mutants.affordable(key.solved)[:_CASES_COMPARED], *witnesses.values()]
    # What a student can assert: a result, on an input short enough to write.
    cases = [e for e in cases if e.method not in key.printing and e.complexity[1] < _LONGEST_CASE]
    by_failures: dict[tuple[int, ...], str] = {}
    for mutant, _ in caught:
        failing = []
        for rank, (outcome, is_right) in enumerate(mutants.outcomes(mutant, cases)):
            if not (is_right or outcome.has_value):
                break
            if not is_right:
                failing.append(rank)
        else:
            if failing and (source := source_with(mutant, reference)):
                by_failures.setdefault(tuple(failing), source)
    chosen = spread(sorted(by_failures, key=len), _MOST_VERSIONS)
    if len(chosen) < _FEWEST_VERSIONS:
        raise ValueError(
            f"tests : {key.name} ne s'y prête pas. Il faut une fonction écrite avec def, qui "
            "renvoie son résultat, et assez longue pour qu'on puisse s'y tromper."
        )
    simplest = (min((cases[rank] for rank in each), key=lambda s: s.complexity) for each in chosen)
    needed = {repr(each.case): each for each in simplest}.values()
    lines = [line for solved in needed for line in _assertion(key, solved)]
    return Tested(key.name, (reference, *map(by_failures.__getitem__, chosen))), lines


def _assertion(key: Key, solved: Solved) -> list[str]:
    *before, call = answer_key.call_lines(key, solved.case, key.name)
    if solved.answer.raised:
        caught = [f"except {solved.answer.raised}:", "    pass", "else:", "    assert False"]
        return [*before, "try:", f"    {call}", *caught]
    if key.stage.shows_state and not key.stage.is_class:
        names = [line.partition(" = ")[0] for line in before]
        values = dict(zip(key.parameters, solved.answer.state))
        checks = [f"assert {name} == {shown(values[name], _WHOLE)}" for name in names]
        result = f"assert {call} == {shown(solved.answer.value, _WHOLE)}"
        return [*before, result if key.returning else call, *checks]
    return [*before, f"assert {call} == {shown(solved.answer.value, _WHOLE)}"]
