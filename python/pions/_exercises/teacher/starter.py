"""Judges work against the code that students were given: only what they changed earns points."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, islice

from pions._core import mistakes
from pions._core.text import Gaps, code_lines
from pions._exercises.teacher.answer_key import Starter
from pions._model.result import Parts, Pointer, Result, Verdict
from pions._source.source import CodeLine

_UNJUDGED = (Verdict.NOT_FOUND, Verdict.UNREADABLE, Verdict.CALLS_REFERENCE)
_MOST_COMBINATIONS = 30
_AS_A_FUNCTION = "def programme():\n"
_LEFT = "Il reste quelque chose à écrire ici."
_WRONG = "Ce que vous avez écrit ici ne convient pas. Que devrait faire cette ligne ?"
_ESTIMATE = "À la correction, chaque trou bien complété rapportera sa part des points."


def against_starter(
    result: Result, starter: Starter, lines: Sequence[CodeLine], passes: Callable[[str], bool]
) -> Result:
    """`lines` are the copy's. `passes` says whether a version of the reference is right."""
    if result.is_right or result.verdict in _UNJUDGED:
        return result
    text = "\n".join(line.text for line in lines)
    for own in result.functions:
        text = re.sub(rf"\b{re.escape(own.removesuffix('.__init__'))}\b", result.exercise, text)
    gaps = Gaps(starter.source, starter.reference)
    fills = gaps.read(text)
    is_untouched = all((fill := fills[gap]) and not fill[1] for gap in starter.gaps)
    if _is_unchanged(text, starter.source) or (result.logic and starter.gaps and is_untouched):
        return _unchanged(result, starter)
    is_forbidden = result.mistake is not None and result.mistake.id == mistakes.FORBIDDEN.id
    has_right_results = result.logic or (result.cases and not result.failures)
    if starter.has_right_results and has_right_results and result.logic is False:
        return replace(result, parts=Parts(0, 1, "Changement de méthode réussi"))
    if is_forbidden or has_right_results or result.verdict is Verdict.TO_CHECK:
        return result
    if not starter.reference:
        return _for_the_student(result, starter, text, lines)
    touched = [gap for gap in starter.gaps if (fill := fills[gap]) and fill[1]]
    right = _right_gaps(touched, lambda chosen: passes(gaps.with_fills(text, chosen)))
    wrong = [gap for gap in starter.gaps if gap not in right]
    if not wrong:
        return result
    kinds = {gaps.kinds[gap] for gap in starter.gaps}
    found = [(gap, *fill) for gap in wrong if (fill := fills[gap])]
    has_a_hole = any(
        not is_touched and gaps.kinds[gap] != "mistake" for gap, _, is_touched in found
    )
    is_strict = has_a_hole or (kinds == {"blank"} and len(found) == len(wrong))
    is_strict |= len(kinds) > 1 and not all(is_touched for *_, is_touched in found)
    name = "Trous bien complétés" if kinds == {"blank"} else "Passages justes"
    result = replace(result, parts=Parts(len(right), len(starter.gaps), name, is_strict))
    if not is_strict:
        return result
    # Where a planted mistake is, is for the student to find.
    places = [(line, is_touched) for gap, line, is_touched in found if gaps.kinds[gap] != "mistake"]
    return replace(
        _pointing(result, starter, text, lines, places), success=len(right) / len(starter.gaps)
    )


def as_a_function(script: str) -> str:
    """Gaps are sought in functions, so a console program is written as one. It gains a line."""
    return _AS_A_FUNCTION + re.sub("(?m)^", " ", script)


def as_a_script(version: str) -> str:
    """Undoes that. Of two such functions, the last stands."""
    body = version.rpartition(_AS_A_FUNCTION)[2]
    margin = len(body) - len(body.lstrip(" "))
    return re.sub(f"(?m)^ {{{margin}}}", "", body)


def _right_gaps(touched: list[int], passes: Callable[[list[int]], bool]) -> list[int]:
    """Tries each on its own, then the others together: a first index may suit its own bound."""
    right = [gap for gap in touched if passes([gap])]
    others = [gap for gap in touched if gap not in right]
    groups = (
        list(each) for size in range(len(others), 1, -1) for each in combinations(others, size)
    )
    together = (each for each in islice(groups, _MOST_COMBINATIONS) if passes([*right, *each]))
    return [*right, *next(together, [])]


def _functions(source: str) -> dict[str, list[tuple[int, str]]]:
    """Gives each function's lines. Of two with one name, the last stands."""
    found: dict[str, list[tuple[int, str]]] = {}
    for (function, _, text), depth in code_lines(source):
        if depth == function.count("."):
            found[function] = []
        found.setdefault(function, []).append((depth, text.replace("'", '"')))
    return {function: lines for function, lines in found.items() if function}


def _is_unchanged(text: str, source: str) -> bool:
    given = _functions(source)
    owners = {function.partition(".")[0] for function in given}
    own = [each for each in _functions(text).items() if each[0].partition(".")[0] in owners]
    return bool(own) and all(given.get(function) == lines for function, lines in own)


def _unchanged(result: Result, starter: Starter) -> Result:
    is_to_correct = starter.has_only_mistakes
    return replace(
        result,
        verdict=Verdict.WRONG if result.verdict is Verdict.TO_CHECK else result.verdict,
        logic=False,
        departures=(),
        success=0.0,
        mistake=mistakes.UNCHANGED.about("corrigé" if is_to_correct else "complété"),
        counterexample=result.counterexample if is_to_correct else None,
        repair=None,
        suspects=(),
        walk=None,
        likely_lines=(),
    )


def _for_the_student(
    result: Result, starter: Starter, text: str, lines: Sequence[CodeLine]
) -> Result:
    """A hand-out does not say what fills the blanks, so it shows only those that are left."""
    if not any("..." in line[2].split() for line, _ in code_lines(starter.source)):
        return result
    given = _functions(starter.source)
    left = [
        (number, False)
        for (function, number, code), _ in code_lines(text)
        if function in given and "..." in code.split()
    ]
    result = _pointing(result, starter, text, lines, left) if left else result
    return replace(result, remarks=(*result.remarks, _ESTIMATE))


def _pointing(
    result: Result,
    starter: Starter,
    text: str,
    lines: Sequence[CodeLine],
    places: list[tuple[int, bool]],
) -> Result:
    """Points to these lines, each with whether it was written in, and to nothing else."""
    given = _functions(starter.source)
    own = {
        number: replace(lines[number], function=function)
        for (function, number, _), _ in code_lines(text)
        if function in given
    }
    pointers = {
        number: Pointer(own[number], _WRONG if is_touched else _LEFT)
        for number, is_touched in sorted(places, reverse=True)
        if number in own
    }
    # What a blank that is left makes Python say would only confuse.
    is_finished = all(is_touched for _, is_touched in places)
    return replace(
        result,
        listing=tuple(own.values()),
        suspects=tuple(pointers.values()),
        repair=None,
        walk=None,
        once_edited=None,
        mistake=None,
        counterexample=result.counterexample if is_finished else None,
    )
