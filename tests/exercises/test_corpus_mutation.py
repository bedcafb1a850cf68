"""A mutant of a right copy is caught if, and only if, its behaviour differs."""

import pytest
from corpus_copies import copies
from corpus_mutants import game_for, mutants, verify
from corpus_oracle import fails_on, is_right

pytestmark = pytest.mark.long


@pytest.fixture(autouse=True)
def no_repair(monkeypatch):
    """No verdict depends on the search, and 1,500 searches would take a quarter of an hour."""
    monkeypatch.setattr("pions._grading.judge_function.with_repair", lambda result, *_: result)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("copy", [c for c in copies("right") if c.can_be_mutated], ids=str)
def test_mutants_are_caught_when_they_differ(copy, record_property):
    game = game_for(copy)
    misjudged = []
    for mutant in [copy, *mutants(copy)]:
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
