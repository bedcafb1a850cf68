"""Learns which cue of a result stands for a count, from cases whose count is known."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pions._runtime.cues import Cue, Measure, is_tally


class Fit(NamedTuple):
    measure: Measure
    agreement: float
    """From 0, what the commonest count would get by itself, to 1 for every case."""


def fits(seen: Sequence[Mapping[Cue, int]], counts: Sequence[int]) -> list[Fit]:
    """Every cue that varies, the one that most often equals its case's count first.

    Among equals the plainest cue comes first. A number is taken as it is, so one that is always
    one too many is a mistake, and not a convention.
    """
    chance = max(Counter(counts).values(), default=0)
    found = []
    for cue in dict.fromkeys(cue for each in seen for cue in each):
        values = [each.get(cue, 0) for each in seen]
        if len(set(values)) > 1:
            gaps = Counter(value - count for value, count in zip(values, counts))
            offset = max(gaps.most_common(1)[0][0], 0) if is_tally(cue) else 0
            agreement = (gaps[offset] - chance) / max(len(counts) - chance, 1)
            found.append(Fit(Measure(cue, offset), max(agreement, 0.0)))
    return sorted(found, key=lambda fit: -fit.agreement)
