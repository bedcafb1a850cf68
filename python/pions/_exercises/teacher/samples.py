"""Compares what a function draws at random with what the reference draws, trait by trait."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from pions._core.grading import most_different
from pions._exercises.teacher.answer_key import Sample, Solved
from pions._student.plain_values import shown, unrolled
from pions._text.french import number

DRAWS = 2_000
"""Of one call. A die that shows a face 3 times in 12, and not 2, is then caught."""
_MOST_VALUES, _CUTS, _PLACES = 60, 20, 3
# A trait that the reference shows less often proves nothing by being absent.
_FEWEST_TIMES = 10


def sample_of(solved: Solved, results: Sequence[Any]) -> Sample:
    numbers = sorted(x for each in results for _, x in _aspects(each) if type(x) in (int, float))
    is_varied = len(set(numbers)) > _MOST_VALUES
    cuts = tuple(dict.fromkeys(numbers[:: len(numbers) // _CUTS])) if is_varied else ()
    counts = _counts(results, cuts)
    return Sample(solved, cuts, {each: n for each, n in counts.items() if n >= _FEWEST_TIMES})


def difference(sample: Sample, results: Sequence[Any]) -> tuple[str, str] | None:
    """Words what was due and what came, for the trait that differs most. None if chance explains
    every difference."""
    counts = _counts(results, sample.cuts)
    traits = list(dict.fromkeys([*sample.counts, *counts]))
    # Rare traits of the reference were not kept: they get the benefit of the doubt.
    due = [sample.counts.get(each, min(counts[each], _FEWEST_TIMES)) for each in traits]
    rank = most_different(list(zip(due, map(counts.__getitem__, traits))))
    if rank is None:
        return None
    trait = traits[rank]
    times = f"environ {number(due[rank])} fois" if trait in sample.counts else "rarement ou jamais"
    return f"en {number(DRAWS)} appels, {trait} {times}", f"{number(counts[trait])} fois"


def _counts(results: Sequence[Any], cuts: Sequence[float]) -> Counter[str]:
    return Counter(trait for each in results for trait in _traits(each, cuts))


def _traits(result: Any, cuts: Sequence[float]) -> Iterator[str]:
    for subject, value in _aspects(result):
        if cuts and type(value) in (int, float):
            yield from (f"{subject} vaut au plus {cut:g}" for cut in cuts if value <= cut)
        else:
            yield f"{subject} vaut {shown(value, 40)}"


def _aspects(result: Any) -> Iterator[tuple[str, Any]]:
    """Yields the result, and what else can be measured in it, each after its French name."""
    result = unrolled(result)
    yield "le résultat", result
    if isinstance(result, (list, tuple, str)):
        yield "sa longueur", len(result)
        yield "le nombre de ses éléments différents", len(set(map(repr, result)))
        for place in (*range(min(len(result), _PLACES)), *([-1] if len(result) > _PLACES else [])):
            yield f"l'élément d'indice {place}", result[place]
            if isinstance(result[place], (list, tuple)) and result[place]:
                yield f"l'élément [{place}][0]", result[place][0]
