"""Learns which cue of a result stands for a count, from cases whose count is known."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from operator import sub
from typing import NamedTuple

from pions._runtime.cues import Cue, Measure, is_tally


class Fit(NamedTuple):
    measure: Measure
    agreement: float
    """From 0, what the commonest count would get by itself, to 1 for every case."""


Columns = Mapping[Cue, Sequence[int]]
"""The cues that vary, each with its value in every case."""


def columns(seen: Sequence[Mapping[Cue, int]]) -> Columns:
    found: dict[Cue, list[int]] = defaultdict(lambda: [0] * len(seen))
    for case, cues in enumerate(seen):
        for cue, value in cues.items():
            found[cue][case] = value
    return {cue: values for cue, values in found.items() if len(set(values)) > 1}


def fits(varying: Columns, counts: Sequence[int]) -> list[Fit]:
    """Every cue, the one that most often equals its case's count first.

    Among equals the plainest cue comes first. A number is taken as it is, so one that is always
    one too many is a mistake, and not a convention.
    """
    chance = max(Counter(counts).values(), default=0)
    found = []
    for cue, values in varying.items():
        gaps = Counter(map(sub, values, counts))
        offset = max(gaps.most_common(1)[0][0], 0) if is_tally(cue) else 0
        agreement = (gaps[offset] - chance) / max(len(counts) - chance, 1)
        found.append(Fit(Measure(cue, offset), max(agreement, 0.0)))
    return sorted(found, key=lambda fit: -fit.agreement)
