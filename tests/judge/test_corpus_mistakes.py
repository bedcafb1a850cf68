"""The table of mistakes, the code and the corpus name the same diagnostics."""

import ast
import re
from pathlib import Path

from corpus_copies import copies

from pions._judge.rungs import RUNGS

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


def in_the_code():
    """Each identifier, with whether this definition of it is a slip."""
    for path in (ROOT / "src" / "grading" / "mistakes").glob("*.rs"):
        source = path.read_text(encoding="utf-8")
        for maker, identifier in re.findall(r'(Entry::new\(|Entry::slip\(|id:)\s*"(\w+)"', source):
            yield identifier, "slip" in maker
    for path in (ROOT / "python" / "pions").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_diagnosis = isinstance(node, ast.Call) and ast.unparse(node.func) == "Mistake"
            if is_diagnosis and node.args and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value, any(key.arg == "is_slip" for key in node.keywords)


def test_the_table_lists_every_identifier_once():
    assert sorted(row[0] for row in documented()) == sorted({name for name, _ in in_the_code()})


def test_the_table_marks_the_slips():
    slips = {name for name, is_slip in in_the_code() if is_slip}
    assert {name for name, _, rung in documented() if rung == "slip"} == slips


def test_every_identifier_has_the_rung_that_the_table_gives():
    for identifier, _, rung in documented():
        assert RUNGS[identifier].name == rung.replace("slip", "edits").replace(" ", "_").upper()


def test_every_identifier_has_a_copy_of_its_exercise():
    for identifier, section, _ in documented():
        # The corpus holds only copies that compile, of the course's exercises.
        if section in ("Class grading only", "Rules of a statement"):
            continue
        exercises = {copy.exercise for copy in copies("wrong") if copy.diagnostic == identifier}
        assert exercises, identifier
        assert section == "Several exercises" or exercises == {section}, identifier
