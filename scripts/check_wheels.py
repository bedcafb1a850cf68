"""Installs what `build_wheels.py` left in `dist/` where it belongs, and uses it for real.

Every platform must give what the oldest Python gives on Linux: codes, puzzles, drawings and marks.
"""

from __future__ import annotations

import json
import re
import runpy
import sys
import tempfile
import zipfile
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from build_wheels import native_rust
from class_kit import PYTHONS
from environment import ROOT
from runtimes import (
    TRIALS,
    Python,
    built,
    home,
    in_browser,
    kit,
    linux_python,
    on_old_glibc,
    windows_path,
    windows_python,
)
from toolchains import conda, run, run_steps, with_path

TOUR = TRIALS / "tour.py"
ANSWERS = runpy.run_path(str(ROOT / "tests/helpers/notebook_answers.py"))
THONNYS_PYTHON = "3.10"
SYSTEM_LIBRARY = (
    r"api-ms-win-.*|(python3|kernel32|ntdll|msvcrt|userenv|ws2_32|bcryptprimitives)\.dll"
)


def linux() -> None:
    reference()
    recent = {version: linux_python(version, f"python-{version}") for version in ("3.14", "3.15")}
    for version, python in recent.items():
        python("installer_pions.py")
        compare(f"Python {version}", used(python, python.script("pions")))
    # conda-forge's 3.9 does not start under this loader.
    ancient = on_old_glibc(recent["3.14"], native_rust())
    glibc = ancient("-c", "import os; print(os.confstr('CS_GNU_LIBC_VERSION'), end='')")
    expect("the old C library is loaded", glibc, "glibc 2.17")
    compare(glibc, {"tour": json.loads(ancient(TOUR))})


def desk() -> None:
    """On a Python that has nothing yet, the file to double-click installs and opens the desk."""
    row = at_the_desk(linux_python(PYTHONS[0], "desk"))
    expect("the desk, from the kit, marks a copy", row[0], "eleve-01")
    with windows_python(THONNYS_PYTHON) as python:
        expect("Windows: the desk as on Linux", at_the_desk(python), row)
        command = replace(python, command=(*python.command, "-m", "pions"))
        compare("Windows, in WebAssembly", {"marks": marks(command, isolation="auto")})


def at_the_desk(python: Python) -> list[str]:
    return list(json.loads(python(TRIALS / "desk.py")))


def jupyter() -> None:
    """A notebook's first cell installs pions from the kit, and the clickable boards with it."""
    python = linux_python("3.14", "jupyter")
    # The installer looks only at whether a kernel is there.
    packages = python("-c", "import site; print(site.getsitepackages()[0], end='')")
    Path(packages, "ipykernel.py").touch()
    program = (
        "import ast, asyncio, os, sys; os.chdir('eleves')\n"
        "cell = compile(sys.stdin.read(), 'cell', 'exec', ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)\n"
        "asyncio.run(eval(cell))\n"
        "import anywidget, pions\n"
        "print(isinstance(pions.mastermind.plateau_cliquable(), anywidget.AnyWidget))"
    )
    shown = python("-c", program, typed=code_cells("mastermind")[0])
    expect("the first cell, then a board", shown.splitlines()[-2:], ["pions est prêt.", "True"])


def windows() -> None:
    with windows_python(THONNYS_PYTHON) as python:
        expect("it needs only Windows' own libraries", foreign_libraries(), [])
        python("installer_pions.py")
        compare("Windows", used(python, replace(python, command=(*python.command, "-m", "pions"))))
        # There, python.exe is a launcher, and the real interpreter is its child.
        folder = home() / "venv"
        python("-m", "venv", "--without-pip", windows_path(folder))
        inside = replace(python, command=("wine", folder / "Scripts/python.exe"))
        inside("installer_pions.py")
        # One copy, with an endless loop, is enough: Wine starts processes slowly.
        copy = "enseignant/classe/eleve-09.py"
        on_linux = marks(reference()[0].script("pions"), copy)
        expect("Windows, virtual environment", marks(inside.script("pions.exe"), copy), on_linux)


def basthon() -> None:
    first, *_ = code_cells("mastermind")
    check = "import pions\ndef victoire(a, b):\n    return True\nrapport = pions.verifier(victoire)"
    cells = [first, check, "rapport", check + "\nrapport", None, first, check]
    shown = in_browser("0.26.4", cells, basthon=True)
    reports = [json.dumps(cell["displayed"]).count("pions-rapport") for cell in shown]
    expect("reports shown as HTML, cell by cell", reports, [0, 1, 1, 1, 0, 0, 1])
    expect("no report is also printed", [cell for cell in shown if "faux" in cell["printed"]], [])
    browse("0.26.4", basthon=True)


def pyodide() -> None:
    browse("0.29.5", basthon=False)
    browse("314.0.8", basthon=False)


def sdist() -> None:
    build_from("the source archive", str(built("pions-*.tar.gz")))


def git() -> None:
    """This installs the last commit, without the changes made since."""
    build_from("a git URL", f"git+{ROOT.as_uri()}")


def workflow() -> None:
    programs = conda("actionlint", "actionlint", "shellcheck") / "bin"
    run("actionlint", *(ROOT / ".github/workflows").iterdir(), env=with_path(programs))


@cache
def reference() -> tuple[Python, dict[str, Any]]:
    python = linux_python(PYTHONS[0], "reference")
    python("installer_pions.py")
    results = used(python, python.script("pions"))
    notes = [copy["note"] for copy in results["marks"]]
    expect(f"Python {PYTHONS[0]} on Linux, the reference", len(set(notes)) > 3, True)
    return python, results


def used(python: Python, command: Python) -> dict[str, Any]:
    tour = json.loads(python(TOUR))
    # With a seed of 1: a wrong entry, then the secret on the first row.
    game = command("mastermind", "--graine", "1", typed=lines("rose", *tour["seeds"]["codes"][1]))
    expect("the console game is won", "Gagné" in game, True, quiet=True)
    puzzle = command("somme", "--exemple", typed=lines(*["indice"] * 80))
    expect("the console puzzle is solved", "Gagné" in puzzle, True, quiet=True)
    return {"tour": tour, "marks": marks(command)}


def marks(
    command: Python, copies: str = "enseignant/classe", isolation: str = "aucun"
) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory(dir=kit()) as folder:
        command("corriger", copies, "--sortie", Path(folder).name, "--isolement", isolation)
        return list(json.loads(Path(folder, "resultats.json").read_bytes())["copies"])


def foreign_libraries() -> list[str]:
    """Wine could find MinGW's own libraries, where a student's computer would not."""
    with zipfile.ZipFile(built("pions-*-win_amd64.whl")) as wheel:
        module = wheel.extract("pions/_core.pyd", home())
    names = re.findall(r"DLL Name: (\S+)", run("x86_64-w64-mingw32-objdump", "-p", module))
    expect("it links to Python's stable library", "python3.dll" in names, True, quiet=True)
    return [name for name in names if not re.fullmatch(SYSTEM_LIBRARY, name.lower())]


def browse(version: str, *, basthon: bool) -> None:
    """The three notebooks with their answers filled in, and then the tour."""
    notebooks = [*code_cells("mastermind"), *code_cells("objectif_somme")]
    cells = [*notebooks, *code_cells("enseignant"), TOUR.read_text(encoding="utf-8")]
    printed = [cell["printed"] for cell in in_browser(version, [*cells], basthon=basthon)]
    expect("micropip installs the wheel", printed[0], "pions est prêt.\n")
    summaries = "".join(text for code, text in zip(cells, printed) if "fonctions = {" in code)
    expect("the notebooks' steps", re.findall(r" : (\w+)", summaries), ["juste"] * 13)
    compare(f"Pyodide {version}", {"tour": json.loads(printed[-1])})


def code_cells(notebook: str) -> list[str]:
    cells = ANSWERS["filled"](notebook)["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def build_from(label: str, requirement: str) -> None:
    # No build folder is kept: an archive's files all bear one old date, so cargo would reuse it.
    variables = with_path(native_rust() / "bin")
    with tempfile.TemporaryDirectory() as folder:
        run(sys.executable, "-m", "venv", folder)
        python = Python((Path(folder, "bin/python"),), variables)
        python("-m", "pip", "install", "--no-cache-dir", requirement)
        compare(f"installed from {label}", used(python, python.script("pions")))


def compare(label: str, results: dict[str, Any]) -> None:
    _, expected = reference()
    for key, result in results.items():
        expect(f"{label}: {key} as on Linux", result, expected[key])


def expect(label: str, found: object, expected: object, *, quiet: bool = False) -> None:
    if found != expected:
        sys.exit(f"  FAILED: {label}\n{difference(found, expected)}")
    if not quiet:
        print(f"  ok: {label}", flush=True)


def difference(found: Any, expected: Any, path: str = "") -> str:
    """The first place where two values differ."""
    if isinstance(found, list) and isinstance(expected, list):
        found, expected = dict(enumerate(found)), dict(enumerate(expected))
    if isinstance(found, dict) and isinstance(expected, dict) and found.keys() == expected.keys():
        key = next(key for key in found if found[key] != expected[key])
        return difference(found[key], expected[key], f"{path}[{key!r}]")
    return f"  found{path}: {found!r}\n  expected: {expected!r}"


def lines(*entries: str) -> str:
    return "".join(f"{entry}\n" for entry in entries)


if __name__ == "__main__":
    run_steps(__doc__, [linux, desk, jupyter, windows, basthon, pyodide, sdist, git, workflow])
