"""No mark moves unnoticed. The record says what the grader does, not that it is right."""

import pytest
from recorded_marks import GRADERS, graded, recorded


@pytest.mark.long
@pytest.mark.parametrize("name", GRADERS)
def test_each_copy_gets_its_recorded_verdict_mistake_lines_and_points(name, tmp_path):
    assert graded(name, tmp_path) == recorded()[name]
