"""No mark moves unnoticed, or with the host. The record says what the grader does, not that it is
right."""

import pytest
from corpus_copies import copies
from recorded_marks import GRADERS, graded, recorded
from sandbox_kit import HOSTS

NEED_NUMPY = {str(each) for each in copies("right") + copies("wrong") if "numpy" in each.source}


@pytest.mark.long
@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("name", GRADERS)
def test_each_copy_gets_its_recorded_verdict_mistake_lines_and_points(name, host, tmp_path):
    found, expected = graded(name, tmp_path, isolement=host), recorded()[name]
    for copy in NEED_NUMPY & found.keys() if host == "wasm" else ():
        if found[copy] != expected[copy]:
            assert found.pop(copy)["points"] is None
            del expected[copy]
    assert found == expected
