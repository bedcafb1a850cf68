"""Writes the two exercise notebooks of examples/, and their assignments, as `pions sujet` does."""

from pathlib import Path

from pions._assignment.assignment_file import read_assignment
from pions._handout.files import student_files
from pions._handout.folder import model_file

EXAMPLES = Path(__file__).parents[1] / "examples"


def write(folder: Path) -> None:
    for name in ("mastermind", "objectif_somme"):
        (folder / f"{name}_exercices.py").write_bytes(model_file(f"{name}_exercices.py").encode())
        toml = model_file(f"{name}.toml").replace("sujet.toml", f"{name}.toml")
        (folder / f"{name}.toml").write_bytes(toml.encode())
        files = student_files(read_assignment(folder / f"{name}.toml"))
        (folder / f"{name}.ipynb").write_bytes(files[f"{name}.ipynb"])


if __name__ == "__main__":
    write(EXAMPLES)
