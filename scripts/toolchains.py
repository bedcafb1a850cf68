"""The compilers and runtimes of the wheel scripts, installed on demand outside the checkout."""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from environment import ROOT

CACHE = Path(os.environ.get("PIONS_TOOLCHAINS") or Path.home() / ".cache/pions-wheels").resolve()
DIST = ROOT / "dist"
PINS = ROOT / "requirements-dev.txt"


def run_steps(description: str, steps: list[Callable[[], None]]) -> None:
    """Runs the steps that the command line names, or else all of them."""
    by_name = {step.__name__: step for step in steps}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("steps", nargs="*", help=f"{', '.join(by_name)}; by default, all")
    names = parser.parse_args().steps
    if unknown := set(names) - set(by_name):
        parser.error(f"no step named {min(unknown)}; choose from {', '.join(by_name)}")
    for name in names or by_name:
        print(name, flush=True)
        start = time.monotonic()
        by_name[name]()
        print(f"  done in {time.monotonic() - start:.0f} s", flush=True)


def run(
    *command: object,
    env: Mapping[str, str] | None = None,
    cwd: Path = ROOT,
    typed: str = "",
    encoding: str = "utf-8",
) -> str:
    """What a program prints. If it fails, the script stops and shows why."""
    words = [str(word) for word in command]
    done = subprocess.run(
        words, cwd=cwd, env=env, input=typed.encode(encoding), capture_output=True
    )
    output = done.stdout.decode(encoding, "replace").replace("\r\n", "\n")
    if done.returncode != 0:
        errors = done.stderr.decode(encoding, "replace")
        sys.exit(f"$ {' '.join(words)}\n{output}{errors}\nFailed with status {done.returncode}.")
    return output


def conda(name: str, *packages: str, platform: str = "linux-64") -> Path:
    """The prefix of an environment of conda-forge packages."""
    if shutil.which("micromamba") is None:
        sys.exit("micromamba is needed: see https://mamba.readthedocs.io")
    prefix = CACHE / name
    if not _holds(prefix, packages):
        create = ["micromamba", "create", "--yes", "--quiet", "--platform", platform]
        run(*create, "--prefix", prefix, "--override-channels", "-c", "conda-forge", *packages)
        _record(prefix, packages)
    return prefix


def debian(program: str, *packages: str) -> None:
    if shutil.which(program):
        return
    if shutil.which("apt-get") is None:
        sys.exit(f"{program} is needed. Debian has it in: {' '.join(packages)}")
    print("  installing", *packages, flush=True)
    apt = [*(["sudo"] if os.geteuid() else []), "apt-get", "--quiet", "--yes"]
    run(*apt, "update")
    run(*apt, "install", "--no-install-recommends", *packages)


def npm(name: str, *packages: str) -> Path:
    """The `node_modules` folder that holds these packages."""
    prefix = CACHE / name
    if not _holds(prefix, packages):
        prefix.mkdir(parents=True, exist_ok=True)
        install = ["npm", "install", "--ignore-scripts", "--prefix", str(prefix)]
        run(*install, *packages, env=with_path(node().parent), cwd=prefix)
        _record(prefix, packages)
    return prefix / "node_modules"


def npm_alone(name: str, package: str) -> Path:
    """The files of one package, without its dependencies."""
    prefix = CACHE / name
    if not _holds(prefix, (package,)):
        archive = run("npm", "pack", package, env=with_path(node().parent), cwd=emptied(prefix))
        run("tar", "--extract", "--file", archive.strip(), cwd=prefix)
        _record(prefix, (package,))
    return prefix / "package"


def node() -> Path:
    return conda("node", "nodejs=24") / "bin/node"


def pinned(package: str) -> str:
    pins = PINS.read_text(encoding="utf-8").split()
    return next(pin for pin in pins if pin.startswith(f"{package}=="))


def tool(program: str) -> Path:
    """One of the packaging tools from PyPI, or their Python."""
    packages = (pinned("maturin"), "componentize-py==0.25.1", "pip>=25", "uv", "wheel")
    prefix = CACHE / "tools"
    if not _holds(prefix, packages):
        run(sys.executable, "-m", "venv", "--clear", prefix)
        run(prefix / "bin/python", "-m", "pip", "install", *packages)
        _record(prefix, packages)
    return prefix / "bin" / program


def pypi_wheels(name: str, pins: Sequence[str], *options: str) -> list[Path]:
    """These wheels, without their dependencies."""
    folder = CACHE / "wheels" / name
    if not _holds(folder, pins):
        download = (tool("python"), "-m", "pip", "download", "--no-deps", "--only-binary", ":all:")
        run(*download, "--dest", emptied(folder), *options, *pins)
        _record(folder, pins)
    return sorted(folder.glob("*.whl"))


def with_path(*folders: Path) -> dict[str, str]:
    """This process's environment, with these folders first on the PATH."""
    return {**os.environ, "PATH": os.pathsep.join([*map(str, folders), os.environ["PATH"]])}


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def _holds(prefix: Path, packages: Sequence[str]) -> bool:
    """The record is written last, so an interrupted install is done again."""
    record = prefix / ".installed"
    if record.exists() and record.read_text(encoding="utf-8") == " ".join(packages):
        return True
    print(f"  fetching {prefix.relative_to(CACHE)}", flush=True)
    return False


def _record(prefix: Path, packages: Sequence[str]) -> None:
    (prefix / ".installed").write_text(" ".join(packages), encoding="utf-8")
