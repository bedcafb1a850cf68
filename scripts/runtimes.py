"""The places where students run Python, each set up afresh from the class kit."""

from __future__ import annotations

import atexit
import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from environment import ROOT
from toolchains import CACHE, DIST, conda, debian, node, npm, npm_alone, pypi_wheels, run

TRIALS = ROOT / "scripts/trials"
BASTHON = "@basthon/kernel-python3@0.78.6"


@dataclass(frozen=True)
class Python:
    command: tuple[object, ...]
    # All that it sees of the environment: no compiler is on its PATH.
    variables: dict[str, str]
    encoding: str = "utf-8"

    def __call__(self, *arguments: object, typed: str = "") -> str:
        command = (*self.command, *arguments)
        return run(*command, env=self.variables, cwd=kit(), typed=typed, encoding=self.encoding)

    def script(self, name: str) -> Python:
        """A command that pip installed beside this Python."""
        *launcher, python = self.command
        return replace(self, command=(*launcher, Path(str(python)).with_name(name)))


@cache
def home() -> Path:
    """With a space and accents, as a student's often has."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder, "Élève Un")


@cache
def kit() -> Path:
    archive = built("pions-*-kit.zip")
    shutil.unpack_archive(archive, home())
    return home() / archive.stem


def built(pattern: str) -> Path:
    found = list(DIST.glob(pattern))
    if len(found) != 1:
        sys.exit(f"dist/ should hold one {pattern}: run scripts/build_wheels.py first.")
    return found[0]


def offline() -> tuple[object, ...]:
    """Starts a command in a network of its own, which has only a loopback, for the desk."""
    debian("ip", "iproute2")
    with_loopback = f'{shutil.which("ip")} link set lo up && exec "$@"'
    return shutil.which("unshare"), "--map-root-user", "--net", "/bin/sh", "-c", with_loopback, "sh"


def linux_python(version: str, name: str) -> Python:
    """An empty virtual environment, without even pip, and cut off from the network."""
    base = conda(f"python-{version}", f"python={version}") / "bin/python"
    programs = home() / name / "bin"
    run(base, "-m", "venv", "--without-pip", programs.parent)
    variables = {"PATH": str(programs), "HOME": str(home()), "LANG": "C.UTF-8"}
    return Python((*offline(), programs / "python"), variables)


def on_old_glibc(python: Python, toolchain: Path) -> Python:
    """The same Python, loaded by the glibc that the wheel was linked against."""
    libraries = toolchain / "x86_64-conda-linux-gnu/sysroot/lib64"
    loader = (libraries / "ld-linux-x86-64.so.2", "--library-path", libraries)
    return replace(python, command=(*loader, python.command[-1]))


@contextmanager
def windows_python(version: str) -> Iterator[Python]:
    debian("wine", "wine", "wine64")
    debian("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64")
    base = conda(f"windows-{version}", f"python={version}", platform="win-64")
    # Installed from Linux, pip lands in a `lib` that hides `Lib`. The kit has its own pip.
    shutil.rmtree(base / "lib", ignore_errors=True)
    # Each step installs into a Python of its own.
    home().mkdir(exist_ok=True)
    folder = shutil.copytree(base, Path(tempfile.mkdtemp(dir=home()), f"Python {version}"))
    prefix = CACHE / "wine"
    variables = {
        "PATH": "/usr/bin:/bin",
        "HOME": str(home()),
        "LANG": "C.UTF-8",
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",  # Or Wine offers to download them.
        "WINEPATH": windows_path(folder / "Library/bin"),
    }
    # Left to start by themselves, Wine's services would hold each command's output open.
    run("sh", "-c", 'mkdir -p "$WINEPREFIX" && wineserver -p >/dev/null 2>&1', env=variables)
    try:
        run("sh", "-c", "wineboot >/dev/null 2>&1 && winecfg -v win10", env=variables)
        library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            run("x86_64-w64-mingw32-gcc", "-shared", TRIALS / "process_prng.c", "-o", library)
        yield Python(("wine", folder / "python.exe"), variables, "cp1252")
    finally:
        run("wineserver", "--kill", env=variables)


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def in_browser(version: str, cells: list[str | None], *, basthon: bool) -> list[dict[str, Any]]:
    """What each cell shows, with the kit's wheels uploaded. `None` restarts Basthon's kernel."""
    modules = npm(f"browser-{version}", f"pyodide@{version}")
    job = {
        "pyodide": str(modules / "pyodide"),
        "basthon": basthon and str(npm_alone("basthon", BASTHON) / "lib/dist/basthon.tar"),
        "packages": [str(wheel) for wheel in micropip_of(modules / "pyodide")],
        "uploads": [str(wheel) for wheel in (kit() / "navigateur").iterdir()],
        "keyboard": ["rouge", "rose", "vert", "bleu", "jaune", "orange", "noir"],
        "cells": cells,
    }
    output = run(*offline(), node(), TRIALS / "notebook.mjs", typed=json.dumps(job))
    return list(json.loads(output))


def micropip_of(pyodide: Path) -> list[Path]:
    """The very versions that this Pyodide ships, which its npm package lists but leaves out."""
    packages = json.loads((pyodide / "pyodide-lock.json").read_bytes())["packages"]
    names = ["micropip", *packages["micropip"]["depends"]]
    pins = [f"{name}=={packages[name]['version']}" for name in names]
    return pypi_wheels(pins[0].replace("==", "-"), pins, "--ignore-requires-python")
