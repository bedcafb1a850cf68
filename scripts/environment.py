"""The virtual environment that the set-up commands share, made on demand in the checkout."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


class Environment:
    def __init__(self, folder: str) -> None:
        if shutil.which("cargo") is None:
            sys.exit("Rust is needed to build pions from source: see https://rustup.rs")
        self.programs = ROOT / folder / ("Scripts" if os.name == "nt" else "bin")
        if shutil.which("pip", path=str(self.programs)) is None:
            venv.create(ROOT / folder, clear=True, with_pip=True, symlinks=os.name != "nt")

    def run(self, program: str, *arguments: str) -> None:
        """Runs a program from the checkout's root, and stops the script if it fails."""
        print("$", program, *arguments, flush=True)
        path = os.pathsep.join([str(self.programs), os.environ.get("PATH", "")])
        command = [shutil.which(program, path=path) or program, *arguments]
        status = subprocess.run(command, cwd=ROOT, env={**os.environ, "PATH": path}).returncode
        if status != 0:
            sys.exit(status)

    def install(self, *requirements: str) -> None:
        self.run(
            "python",
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            *requirements,
        )
