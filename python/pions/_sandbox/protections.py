"""What a worker is kept from doing. Each protection is tried, on things made for the purpose."""

from __future__ import annotations

import os
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator, Set
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

_ALWAYS = (
    "un Python à part pour chaque exercice",
    "temps de calcul limité",
    "mémoire limitée",
    "variables d'environnement masquées",
)
_LOOPBACK = "127.0.0.1"
WASM = "wasm"


@dataclass(frozen=True)
class Protections:
    """What is enforced in this run and what is not, as short French phrases."""

    active: tuple[str, ...]
    missing: tuple[str, ...]
    is_by_wasm: bool = False


class Decoys(NamedTuple):
    file: str
    port: int
    """0 if this computer has no loopback."""
    python: str
    grader: int


@contextmanager
def decoys_in(folder: Path) -> Iterator[Decoys]:
    with ExitStack() as undo:
        (folder / "leurre").write_bytes(b"?")
        port = 0
        with suppress(OSError):
            port = undo.enter_context(socket.create_server((_LOOPBACK, 0))).getsockname()[1]
        yield Decoys(str(folder / "leurre"), port, sys.executable, os.getpid())


def _connect(decoys: Decoys) -> None:
    with socket.socket() as link:
        if decoys.port:
            link.connect((_LOOPBACK, decoys.port))


def _signal(decoys: Decoys) -> None:
    # Elsewhere signal 0 only asks whether it may be sent. On Windows it is Ctrl-C.
    if sys.platform != "win32":
        os.kill(decoys.grader, 0)


class _Protection(NamedTuple):
    mechanisms: list[set[str]]
    """It is promised when all those of one set are in force."""
    attempt: Callable[[Decoys], Any]


_TRIED = {
    "lecture des autres copies et de vos fichiers interdite": _Protection(
        [{"landlock"}, {WASM}], lambda decoys: Path(decoys.file).read_bytes()
    ),
    "modification de vos fichiers interdite": _Protection(
        [{"landlock", "seccomp"}, {WASM}], lambda decoys: Path(decoys.file).write_bytes(b"!")
    ),
    "réseau coupé": _Protection([{"seccomp"}, {WASM}], _connect),
    "lancement de programmes interdit": _Protection(
        [{"seccomp"}, {"job"}, {WASM}], lambda decoys: subprocess.run([decoys.python, "-V"])
    ),
    "action sur les autres processus interdite": _Protection([{"seccomp"}, {WASM}], _signal),
}


def refusals(decoys: Decoys, mechanisms: Set[str]) -> list[str]:
    """In the worker: tries what these mechanisms promise to refuse, and names what they did."""
    return [
        phrase
        for phrase, (alternatives, attempt) in _TRIED.items()
        if any(needed <= mechanisms for needed in alternatives) and _fails(attempt, decoys)
    ]


def _fails(attempt: Callable[[Decoys], Any], decoys: Decoys) -> bool:
    try:
        attempt(decoys)
    except (OSError, AttributeError):  # WebAssembly lacks the very functions.
        return True
    return False


def given_by(refused: Set[str], mechanisms: Set[str]) -> Protections:
    held = [phrase for phrase in _TRIED if phrase in refused]
    missing = tuple(phrase for phrase in _TRIED if phrase not in refused)
    return Protections((*_ALWAYS, *held), missing, WASM in mechanisms)
