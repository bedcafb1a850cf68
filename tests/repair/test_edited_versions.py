"""An edited version, read block by block, is the program that reading it whole would give."""

import ast
import random

import pytest
from whole_games import GAMES

from pions._repair.edits.of_main import main_changes
from pions._repair.revision import Revision
from pions._source.program import Program


def outline(program):
    return [
        (each.span, ast.dump(each.node, include_attributes=True)) for each in program.statements
    ]


@pytest.mark.parametrize("name", list(GAMES)[::3])
def test_versions_that_share_statements_are_read_as_on_their_own(name):
    sources = GAMES[name].sources()
    original, start = Program(sources), Revision.of_cells(sources)
    changes = main_changes(sources, [])
    chosen = random.Random(name).sample(changes, min(len(changes), 25))
    for version in [sources, *(start.with_changes([each]).edited_sources for each in chosen)]:
        shared, alone = Program(version, original), Program(version)
        assert bool(shared.broken) == bool(alone.broken)
        assert alone.broken or outline(shared) == outline(alone)


def test_a_statement_far_from_the_edit_is_read_once():
    sources = GAMES["course"].sources()
    original, start = Program(sources), Revision.of_cells(sources)
    one, other = (
        Program(start.with_changes([change]).edited_sources, original)
        for change in main_changes(sources, [])[:2]
    )
    assert one.statements[0] is other.statements[0]
