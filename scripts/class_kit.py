"""The class kit: wheels, their dependencies and the notebooks, in a zip that installs offline."""

from __future__ import annotations

import re
import shutil
import sys
import tempfile
from pathlib import Path

from environment import ROOT
from toolchains import PINS, pinned, pypi_wheels, run, tool

PYTHONS = ("3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15")
# By a pattern for our wheel's name: the platform as uv names it, then as pip does.
PLATFORMS = {
    "*win_amd64*": ("x86_64-pc-windows-msvc", "win_amd64"),
    "*manylinux*x86_64*": ("x86_64-manylinux2014", "manylinux2014_x86_64"),
    "*manylinux*aarch64*": ("aarch64-manylinux2014", "manylinux2014_aarch64"),
    "*macosx*x86_64*": ("x86_64-apple-darwin", "macosx_13_0_x86_64"),
    "*macosx*arm64*": ("aarch64-apple-darwin", "macosx_13_0_arm64"),
}
# For a Python that came without it, as Debian's does. It still runs on the oldest Python.
PIP = "pip==25.3"
FOR_STUDENTS = ("mastermind.ipynb", "objectif_somme.ipynb", "mastermind_du_cours.py")


def assemble(wheels: list[Path], destination: Path) -> Path:
    versions = {wheel.name.split("-")[1] for wheel in wheels}
    if len(versions) != 1:
        sys.exit(f"A kit takes the wheels of one version, and dist/ holds {len(versions)}.")
    name = f"pions-{versions.pop()}-kit"
    with tempfile.TemporaryDirectory() as scratch:
        kit = Path(scratch, name)
        add_documents(kit)
        # A wheel whose dependencies the kit lacks, as for Windows on Arm, would not install.
        for wheel in (e for e in wheels if any(map(e.match, [*PLATFORMS, "*wasm*"]))):
            folder = kit / ("navigateur" if wheel.stem.endswith("wasm32") else "paquets")
            folder.mkdir(exist_ok=True)
            shutil.copy(wheel, folder)
        for pattern, platform in PLATFORMS.items():
            if any(wheel.match(pattern) for wheel in wheels):
                add_dependencies(kit / "paquets", *platform)
        return Path(shutil.make_archive(str(destination / name), "zip", scratch))


def add_documents(kit: Path) -> None:
    """Only files that git tracks, so that no real copy or mark left in examples/ is shipped."""
    for tracked in run("git", "ls-files", "-z", "examples", ":!*/ruff.toml").split("\0")[:-1]:
        name = Path(tracked).relative_to("examples")
        target = kit / ("eleves" if str(name) in FOR_STUDENTS else "enseignant") / name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / tracked, target)
    add_guide(kit / "enseignant")
    shutil.copy(ROOT / "LICENSE", kit)
    for script in ("installer_pions.py", "bureau_pions.py"):
        shutil.copy(ROOT / "scripts/kit" / script, kit)
    # As old versions of Notepad need it.
    notice = (ROOT / "scripts/kit/LISEZMOI.txt").read_text(encoding="utf-8")
    (kit / "LISEZMOI.txt").write_bytes(notice.replace("\n", "\r\n").encode("utf-8-sig"))


def add_guide(folder: Path) -> None:
    """With its pictures."""
    guide = Path(shutil.copy(ROOT / "docs/guide-enseignant.md", folder))
    (folder / "images").mkdir()
    for picture in re.findall(r"\]\((images/.+?)\)", guide.read_text(encoding="utf-8")):
        shutil.copy(ROOT / "docs" / picture, folder / picture)


def add_dependencies(folder: Path, uv_platform: str, pip_platform: str) -> None:
    """uv resolves, because pip would judge markers such as `sys_platform` by this machine."""
    resolve = (tool("uv"), "pip", "compile", "pyproject.toml", "--all-extras")
    options = ("--constraint", PINS, "--only-binary", ":all:", "--no-header", "--no-annotate")
    # Or uv would look for each version of Python, and try to download it.
    interpreter = ("--python", tool("python"), "--no-python-downloads")
    for python in PYTHONS:
        version = ("--python-version", python)
        target = (*version, "--python-platform", uv_platform)
        pins = run(*resolve, *options, *interpreter, *target).split()
        missing = [
            pin for pin in (*pins, PIP, pinned("wasmtime")) if not has_portable_wheel(folder, pin)
        ]
        name = f"{pip_platform}-{python}"
        for wheel in pypi_wheels(name, missing, *version, "--platform", pip_platform):
            shutil.copy(wheel, folder)


def has_portable_wheel(folder: Path, pin: str) -> bool:
    stem = pin.replace("-", "_").replace("==", "-")
    return any(folder.glob(f"{stem}-*py3-none-any.whl"))
