"""`pions corriger` again on a class that it has graded: unchanged, rescaled, with a late copy.

    python benches/regrade.py

The class is the example one, three times over. Build pions with `--release` first.
"""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[1] / "examples" / "classe"
EXERCISES = ("random_combinaison", "victoire", "positionnement", "valeur_utilisateur", "programme")
TARGET = 10


def write_scale(work: Path, points: int, more: str = "") -> None:
    blocks = (f"[exercices.{name}]\npoints = {points}\n" for name in EXERCISES)
    (work / "sujet.toml").write_text("".join(blocks) + more, encoding="utf-8")


def graded(work: Path) -> tuple[float, list[object]]:
    """The seconds that the whole command takes, and its rows."""
    words = ["corriger", "copies", "--sujet", "sujet.toml", "--sortie", "resultats", "--json"]
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "pions", *words], cwd=work, capture_output=True, check=True
    )
    return time.perf_counter() - start, json.loads(done.stdout)["copies"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        copies = work / "copies"
        copies.mkdir()
        for group in "abc":
            for path in EXAMPLES.glob("eleve-*"):
                copy = shutil.copytree if path.is_dir() else shutil.copy
                copy(path, copies / f"{group}-{path.name}")
        write_scale(work, 4)
        first, rows = graded(work)
        print(f"first grading of {len(rows)} copies: {first:.2f} s")
        unchanged, again = graded(work)
        assert again == rows
        write_scale(work, 3, "[bareme]\nidee_fausse = 0.1\n")
        rescaled, _ = graded(work)
        shutil.copy(EXAMPLES / "eleve-04.py", copies / "en-retard.py")
        late, _ = graded(work)
    for name, seconds in (("unchanged", unchanged), ("rescaled", rescaled), ("late copy", late)):
        print(f"{name}: {seconds:.2f} s, {first / seconds:.1f} times faster")
    if first / unchanged < TARGET:
        sys.exit(f"An unchanged class must be graded {TARGET} times faster.")


if __name__ == "__main__":
    main()
