"""The table of mistakes, the code and the corpus name the same diagnostics."""

import re
from pathlib import Path

from corpus_copies import copies

from pions._core.mistakes import CATALOGUE

ROOT = Path(__file__).parents[2]


def documented():
    """Each identifier, with its section and its rung."""
    page = (ROOT / "docs" / "marks.md").read_text(encoding="utf-8")
    table = page.partition("\n## Table of mistakes\n")[2].partition("\n## ")[0]
    return [
        (identifier, section.partition("\n")[0].strip("`"), rung)
        for section in table.split("\n### ")
        for identifier, rung in re.findall(r"(?m)^\| `(\w+)` \|.+\| ([\w ]+) \|$", section)
    ]


def test_the_table_lists_every_identifier_once():
    assert sorted(row[0] for row in documented()) == sorted({mistake.id for mistake in CATALOGUE})


def test_every_identifier_has_the_rung_that_the_table_gives():
    rungs = {(mistake.id, mistake.rung) for mistake in CATALOGUE}
    assert {(identifier, rung) for identifier, _, rung in documented()} <= rungs


def test_every_identifier_has_a_copy_of_its_exercise():
    for identifier, section, _ in documented():
        # The corpus holds only copies that compile, of the course's exercises.
        if section in ("Class grading only", "Rules of a statement"):
            continue
        exercises = {copy.exercise for copy in copies("wrong") if copy.diagnostic == identifier}
        assert exercises, identifier
        assert section == "Several exercises" or exercises == {section}, identifier
