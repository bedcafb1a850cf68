"""The files of the `pions-wasm` wheel, and the machine code that is made from them, once."""

from __future__ import annotations

import json
import os
import platform
import subprocess
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from pions._sandbox import interpreter
from pions._sandbox.host import SandboxError
from pions._text.saving import draft_in, locked, move

MANIFEST = "manifest.json"
"""The files of ours that the worker was made with, and their checksum."""
_POLL_SECONDS = 0.2
_checked: dict[str, Path] = {}


def package() -> Path:
    """Finds the wheel's folder. Raises `SandboxError`, with the cause in French."""
    found = find_spec("pions_wasm")
    if not (found and found.origin):
        raise SandboxError("pions-wasm n'est pas installé.")
    home = Path(found.origin).parent
    with suppress(OSError, ValueError):
        files, checksum = json.loads((home / MANIFEST).read_bytes())
        if checksum_of(interpreter.PACKAGE, files) == checksum:
            return home
    raise SandboxError("pions-wasm n'est pas de la même version que pions.")


def checksum_of(folder: Path, files: Iterable[str]) -> int:
    """Git may have changed the line endings of a wheel built on Windows."""
    return zlib.crc32(b"".join((folder / each).read_bytes().replace(b"\r", b"") for each in files))


def compiled(waiting: Callable[[], None]) -> Path:
    """Gives the worker as machine code. `waiting` is called often while it is being made.

    Raises `SandboxError`, with the cause in French.
    """
    home, runtime = package(), find_spec("wasmtime")
    if not (runtime and runtime.origin):
        raise SandboxError("wasmtime, dont pions-wasm a besoin, n'est pas installé.")
    checksum = (home / MANIFEST).read_bytes()
    made_from = [os.stat(each)[6:9:2] for each in (home / "worker.wasm", runtime.origin)]
    # A school's profile follows its teacher to other processors.
    machine = platform.machine(), platform.node()
    key = f"{zlib.crc32(ascii((str(home), checksum, made_from, machine)).encode()):08x}"
    if not (key in _checked and _checked[key].exists()):
        _checked[key] = _kept_or_made(home, key, waiting)
    return _checked[key]


def _kept_or_made(home: Path, key: str, waiting: Callable[[], None]) -> Path:
    """The file is trusted when it is loaded, so its name holds its checksum."""
    folder = _private_folder()
    with locked(folder):
        for path in folder.glob(f"{key}-*.cwasm"):
            if path.name == _name(key, path):
                return path
        for path in sorted(folder.glob("*.cwasm"), key=os.path.getmtime)[:-2]:
            with suppress(OSError):
                path.unlink()
        with draft_in(folder) as draft:
            _compile(home / "worker.wasm", draft, waiting)
            move(draft, target := folder / _name(key, draft))
    return target


def _name(key: str, path: Path) -> str:
    return f"{key}-{zlib.crc32(path.read_bytes()):08x}.cwasm"


def _private_folder() -> Path:
    from platformdirs import user_cache_path

    folder = user_cache_path("pions", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except OSError:
        raise SandboxError(f"Impossible de créer le dossier {folder}.") from None
    if sys.platform != "win32" and (status.st_uid != os.getuid() or status.st_mode & 0o022):
        raise SandboxError(f"D'autres que vous peuvent modifier {folder} : supprimez ce dossier.")
    return folder


def _compile(source: Path, target: Path, waiting: Callable[[], None]) -> None:
    """In a process of its own, which can be stopped, and whose crash is not the grader's."""
    command = interpreter.command("_sandbox.wasm_host:compile_worker", str(source), str(target))
    streams = subprocess.DEVNULL, subprocess.DEVNULL, subprocess.PIPE
    environment, alone = interpreter.environment(), interpreter.DETACHED
    with subprocess.Popen(command, -1, None, *streams, env=environment, **alone) as compiler:
        try:
            while compiler.poll() is None:
                waiting()
                with suppress(subprocess.TimeoutExpired):
                    compiler.wait(_POLL_SECONDS)
        finally:
            compiler.kill()
        said = compiler.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
    if compiler.returncode:
        raise SandboxError(f"WebAssembly ne fonctionne pas ici ({said or compiler.returncode}).")
