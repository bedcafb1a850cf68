"""The table of mistakes, the code and the corpus name the same diagnostics."""

import re
from pathlib import Path

from corpus_copies import copies

from pions._core.mistakes import CATALOGUE

ROOT = Path(__file__).parents[2]
RUNGS = {
    "edits": "Selon la réparation",
    "edits or a rule": "Selon la réparation, et au moins une règle oubliée",
    "baseless": "Selon la réparation",
    "slip": "Étourderie",
    "misconception": "Idée fausse",
    "missed rule": "Règle oubliée",
    "only a rule": "Règle oubliée",
    "nothing": "Rien",
}


def documented():
    """Each identifier, with its exercise and its rung."""
    page = (ROOT / "docs" / "notes.md").read_text(encoding="utf-8")
    table = page.partition("\n## Les erreurs reconnues\n")[2]
    return [
        (identifier, exercise.strip("`"), rung)
        for exercise, rung, identifiers in re.findall(r"(?m)^\| (.+) \| (.+) \| (`.+`) \|$", table)
        for identifier in re.findall(r"\w+", identifiers)
    ]


def test_the_table_lists_every_identifier_once():
    assert sorted(row[0] for row in documented()) == sorted({mistake.id for mistake in CATALOGUE})


def test_every_identifier_has_the_rung_that_the_table_gives():
    rungs = {(mistake.id, RUNGS[mistake.rung]) for mistake in CATALOGUE}
    assert {(identifier, rung) for identifier, _, rung in documented()} <= rungs


def test_every_identifier_has_a_copy_of_its_exercise():
    for identifier, section, _ in documented():
        # The corpus holds only functions that compile, of the course's exercises as it sets them.
        if section in ("Un fichier", "Vos exercices", "Un jeu", "Plateaux libres"):
            continue
        exercises = {copy.exercise for copy in copies("wrong") if copy.diagnostic == identifier}
        assert exercises, identifier
        assert section == "Plusieurs" or exercises == {section}, identifier
