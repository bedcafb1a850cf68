"""How to start a Python that knows nothing of the teacher, and what it needs to read."""

from __future__ import annotations

import os
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parents[1]

# pions is loaded by its address: the folder above it may hold anything, copies included.
_BOOTSTRAP = """\
import sys
package, role, libraries, *arguments = sys.argv[1:]
sys.path[:] = [entry for entry in sys.path if entry] + list(filter(None, libraries.split("\\n")))
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
spec = spec_from_file_location("pions", package + "/__init__.py")
sys.modules["pions"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["pions"])
module, function = role.split(":")
getattr(import_module("pions." + module), function)(*arguments)
"""

# Either way the terminal's Ctrl-C reaches only the grader, which decides what to keep.
DETACHED: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    # No console at all: its host would be a second process, which the job forbids.
    DETACHED = {"creationflags": subprocess.DETACHED_PROCESS}

_NEEDED_TO_START = (
    *("PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "SYSTEMROOT"),
    # On Windows, wasmtime finds its library by it.
    "PROCESSOR_ARCHITECTURE",
)
_FIXED_ENVIRONMENT = {
    # Sets of strings keep their order from one grading to the next.
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    # A worker may start no thread, and numpy gives up if it cannot start its own.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}
_SYSTEM_FILES = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom"),
)


def command(role: str, *arguments: str) -> list[str]:
    """Runs one of our functions, named as "_worker:fork_server", without `site` and its hooks."""
    executable = sys.executable
    if sys.platform == "win32":
        # A virtual environment's python.exe is a launcher, whose child would escape the job.
        executable = getattr(sys, "_base_executable", executable)
    return [
        executable,
        "-S",
        "-c",
        _BOOTSTRAP,
        str(PACKAGE),
        role,
        "\n".join(_libraries()),
        *arguments,
    ]


def environment() -> dict[str, str]:
    kept = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    if sys.platform == "win32":
        # Conda keeps the libraries of its extension modules there.
        kept["PATH"] = os.pathsep.join([sys.base_prefix, rf"{sys.base_prefix}\Library\bin"])
    return kept | _FIXED_ENVIRONMENT


def readable_paths() -> list[str]:
    """Lists Python, its installed packages and the system's libraries.

    Not the rest of `sys.path`.
    """
    base = {"base": sys.base_prefix, "platbase": sys.base_exec_prefix}
    standard = [sysconfig.get_path(name, vars=base) for name in ("stdlib", "platstdlib")]
    shared = [os.path.join(sys.base_prefix, folder) for folder in ("lib", "DLLs")]
    standard.append(os.path.join(sys.base_prefix, "python{}{}.zip".format(*sys.version_info)))
    paths = [str(PACKAGE), *standard, *shared, *_libraries(), *_SYSTEM_FILES]
    paths += [target for library in _libraries() for target in _linked_from(library)]
    return list(dict.fromkeys(os.path.realpath(path) for path in paths if os.path.exists(path)))


def _linked_from(library: str) -> Iterator[str]:
    """Yields the real homes of a library's links.

    uv, Nix and Homebrew may install a package as links to files that are kept elsewhere.
    """
    for entry in _entries(library):
        if entry.is_symlink():
            yield entry.path
        elif entry.is_dir() and any(each.is_symlink() for each in _entries(entry.path)):
            yield from _linked_from_package(entry.path)


def _linked_from_package(package: str) -> Iterator[str]:
    """The package's twin if it has one. Any other folder could hold the teacher's own files."""
    links = (each.path for each in _entries(package) if each.is_symlink())
    homes = {os.path.dirname(os.path.realpath(link)) for link in links}
    if all(os.path.basename(home) == os.path.basename(package) for home in homes):
        yield from homes
        return
    for folder, inner, files in os.walk(package):
        yield from filter(os.path.islink, (os.path.join(folder, name) for name in inner + files))


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def _libraries() -> list[str]:
    folders = (Path(entry) for entry in sys.path if isinstance(entry, str))
    names = ("site-packages", "dist-packages")
    return [str(folder.resolve()) for folder in folders if folder.name.lower() in names]
