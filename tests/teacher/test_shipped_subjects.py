"""Each example subject is set, then its model answer and its untouched starter are graded."""

import shutil
from pathlib import Path

import pytest
from classroom_kit import marks
from teacher_kit import run_sujet

import pions

SUBJECTS = Path(__file__).parents[2] / "examples" / "sujets"


@pytest.mark.parametrize("name", sorted(path.name for path in SUBJECTS.iterdir()))
def test_the_model_earns_everything_and_the_starter_nothing(tmp_path, name):
    done = run_sujet(SUBJECTS / name / "corrige.py", tmp_path / "sujet")
    assert done.returncode == 0, done.stderr
    assert "Attention" not in done.stdout
    for student in ("vide", "modele"):
        (tmp_path / "copies" / student).mkdir(parents=True)
    for starter in (tmp_path / "sujet" / "eleves").glob("*.py"):
        is_a_program = starter.name != "exercices.py"
        model = (
            SUBJECTS / name / starter.name if is_a_program else tmp_path / "sujet" / "corrige.py"
        )
        shutil.copy(starter, tmp_path / "copies" / "vide")
        shutil.copy(model, tmp_path / "copies" / "modele" / starter.name)
    results = pions.corriger(tmp_path / "copies", tmp_path / "sujet" / "sujet.toml")
    assert marks(results) == {"modele": 20, "vide": 0}
