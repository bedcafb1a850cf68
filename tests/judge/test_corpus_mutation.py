"""A mutant of a right copy is caught if, and only if, its behaviour differs.

A seeded mutant of every other copy is tried; PIONS_ALL_MUTANTS=1 tries them all.
"""

import os
import random

import pytest
from corpus_copies import copies
from corpus_mutants import game_for, mutants, verify
from corpus_oracle import fails_on, is_right

MUTANTS_A_COPY, STEP = (None, 1) if os.environ.get("PIONS_ALL_MUTANTS") else (1, 2)


@pytest.mark.usefixtures("no_repair")
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("copy", [c for c in copies("right") if c.can_be_mutated][::STEP], ids=str)
def test_mutants_are_caught_when_they_differ(copy, record_property):
    game = game_for(copy)
    tried = mutants(copy)
    random.Random(str(copy)).shuffle(tried)
    misjudged = []
    for mutant in [copy, *tried[:MUTANTS_A_COPY]]:
        report = verify(mutant, game)
        # Boards and dialogues are sampled, so the grader may know a case that the oracle does not.
        differs = not is_right(mutant, game) or (
            not report.ok and fails_on(mutant, game, report.contre_exemple)
        )
        if report.ok == differs:
            misjudged.append(f"{mutant.source}\n{report}")
        if mutant is not copy:
            record_property("mutant", "different" if differs else "equivalent")
    assert not misjudged, "\n\n".join(misjudged)
