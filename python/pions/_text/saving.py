"""The one way to write a user's files: whole or not at all, and losing nothing that they typed."""

from __future__ import annotations

import errno
import hashlib
import itertools
import json
import os
import re
import shutil
import time
import uuid
from _thread import RLock
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Union

Content = Union[bytes, Path, None]
"""What a file must hold, or the file to move there. None removes it."""

KEPT = "conserves"
DRAFT = re.compile(r"\.pions-[0-9a-f]{8}(?:\.\w+)?")
_PLAN, _LOCK, _OURS = "plan.json", ".pions-verrou", ".pions-"
_LOCK_SECONDS = 60
# Bound now, since `time.sleep` returns at once while a student's or a teacher's code runs.
_sleep = time.sleep
_PAUSES = (0.01, 0.05, 0.2, 0.7)
_locks: dict[Path, tuple[Any, Any]] = {}
_FINGERPRINTS = ".pions-empreintes.json"
_CAUSES = {
    errno.ENOSPC: "le disque est plein",
    errno.EDQUOT: "votre espace sur ce disque est plein",
    errno.EFBIG: "ce disque n'accepte pas un fichier aussi gros",
    errno.EROFS: "ce disque est en lecture seule",
    errno.EACCES: "accès refusé (le fichier est peut-être ouvert dans un autre programme)",
    errno.EPERM: "accès refusé",
    errno.EEXIST: "un fichier porte déjà le nom d'un dossier à créer",
    errno.ENOTDIR: "ce chemin passe par un fichier, et non par un dossier",
    errno.ENAMETOOLONG: "ce nom est trop long",
}


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Says in French what could not be written, and why."""
    try:
        yield
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, f"le système a refusé ({error.strerror or error})")
        kind = PermissionError if isinstance(error, PermissionError) else OSError
        explained = kind(f"Impossible d'écrire {path} : {cause}. Rien n'a été changé.")
        explained.errno = error.errno
        raise explained from None


@contextmanager
def draft_in(folder: Path, suffix: str = "") -> Iterator[Path]:
    """Gives a hidden path to write to, and removes whatever is left there."""
    # Not `tempfile`: on Windows, files would keep its owner-only rights once moved out.
    path = folder / f".pions-{uuid.uuid4().hex[:8]}{suffix}"
    try:
        yield path
    finally:
        _remove(path)


def _remove(draft: Path) -> None:
    # The plan goes first: it must not outlive the files that tell how far it got.
    for path in (draft / _PLAN, draft):
        with suppress(OSError):
            path.unlink()
    shutil.rmtree(draft, ignore_errors=True)


def write_file(path: Path, content: bytes) -> None:
    """Replaces one file at a stroke, even for a reader or a power cut that comes meanwhile."""
    with writing(path), draft_in(path.parent) as draft:
        _write(draft, content, is_precious=True)
        move(draft, path)


def _write(path: Path, content: bytes, is_precious: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    if is_precious:
        with path.open("ab") as stream:
            os.fsync(stream.fileno())


def move(origin: Path, target: Path) -> None:
    """Renames. On Windows, a virus scanner holds each new file for a moment."""
    target.parent.mkdir(parents=True, exist_ok=True)
    for pause in _PAUSES:
        with suppress(PermissionError):
            return os.replace(origin, target)
        _sleep(pause)
    return os.replace(origin, target)


def write_files(
    changes: Mapping[Path, Content],
    drafts: Path,
    keeping_place: Callable[[Path], Path | None] = lambda path: None,
    is_precious: bool = False,
) -> None:
    """Makes all the changes or none. `keeping_place` says where to move a file that must be kept.

    Everything is written aside first, in `drafts`, with the plan of the renames that remain. After
    a kill, `finish_interrupted` follows it. Old files all leave before any new one comes.
    """
    with draft_in(drafts) as draft:
        leaving, coming = [], []
        for rank, (path, content) in enumerate(changes.items()):
            kept = keeping_place(path) if os.path.lexists(path) else None
            if isinstance(content, bytes) and not kept and holds(path, content):
                continue
            if os.path.lexists(path):
                leaving.append((path, kept or draft / f"old-{rank}"))
            if isinstance(content, bytes):
                with writing(path):
                    _write(draft / f"new-{rank}", content, is_precious)
            if content is not None:
                coming.append(
                    (content if isinstance(content, Path) else draft / f"new-{rank}", path)
                )
        plan = [
            [[os.path.relpath(path, draft) for path in pair] for pair in moves]
            for moves in (leaving, coming)
        ]
        with writing(drafts):
            _write(draft / _PLAN, json.dumps(plan).encode(), is_precious)
        _move_all(leaving, coming)


def _move_all(leaving: list[tuple[Path, Path]], coming: list[tuple[Path, Path]]) -> None:
    """Skips the moves that have been made. A failure undoes the others."""
    due = [
        *((origin, target, origin) for origin, target in leaving if not os.path.lexists(target)),
        *((origin, target, target) for origin, target in coming),
    ]
    done = []
    try:
        for origin, target, named in due:
            if os.path.lexists(origin):
                done.append((origin, target))
                with writing(named):
                    move(origin, target)
    except BaseException:
        for origin, target in reversed(done):
            with suppress(OSError):
                if not os.path.lexists(origin):
                    move(target, origin)
        raise


def finish_interrupted(folder: Path) -> None:
    """Completes the changes that a killed program had begun, and removes its other drafts."""
    drafts = [path for path in folder.iterdir() if DRAFT.fullmatch(path.name)]
    for draft in drafts:
        try:
            plan = json.loads((draft / _PLAN).read_bytes())
        except (OSError, ValueError):
            plan = [[], []]
        leaving, coming = ([(draft / one, draft / other) for one, other in each] for each in plan)
        _move_all(leaving, coming)
    # Only now, since a plan may move another draft.
    for draft in drafts:
        _remove(draft)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other threads and other programs from this folder. A thread may take it again."""
    from filelock import FileLock, Timeout

    among_threads, among_programs = _locks.get(folder) or _locks.setdefault(
        folder, (RLock(), FileLock(folder / _LOCK, _LOCK_SECONDS, thread_local=False))
    )
    with among_threads:
        try:
            with writing(folder):
                folder.mkdir(parents=True, exist_ok=True)
                among_programs.acquire(poll_interval=0.01)
        except OSError as error:
            if isinstance(error.__context__, Timeout):
                raise OSError(f"Un autre programme garde {folder}. Réessayez.") from None
            raise
        try:
            if among_programs.lock_counter == 1:
                finish_interrupted(folder)
            yield
        finally:
            among_programs.release()


def holds(path: Path, content: bytes) -> bool:
    with suppress(OSError):
        return (
            not path.is_symlink()
            and path.stat().st_size == len(content)
            and path.read_bytes() == content
        )
    return False


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def is_as_written(path: Path, *fingerprints: str | None) -> bool:
    """Whether the file has one of these fingerprints. Git's change of line endings is no edit."""
    with suppress(OSError):
        if path.is_file() and not path.is_symlink():
            content = path.read_bytes()
            versions = (content, content.replace(b"\r\n", b"\n"))
            return any(fingerprint(version) in fingerprints for version in versions)
    return False


class Folder:
    """A results folder, which holds a fingerprint of each file that pions wrote.

    A file without one, or changed since, is the teacher's: it is moved to a numbered folder before
    its name is used.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._fingerprints: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError, RecursionError):
            self._fingerprints = dict(json.loads((path / _FINGERPRINTS).read_bytes()))

    def has(self, name: str) -> bool:
        return os.path.lexists(self.path / name)

    def is_untouched(self, name: str) -> bool:
        return is_as_written(self.path / name, self._fingerprints.get(name))

    def teachers(self, names: Iterable[str]) -> list[str]:
        shown = (name for name in names if not name.startswith(_OURS))
        return [name for name in shown if self.has(name) and not self.is_untouched(name)]

    def keeping_place(self) -> Path:
        places = (self.path / KEPT / str(rank) for rank in itertools.count(1))
        return next(place for place in places if not os.path.lexists(place))

    def replace(self, files: Mapping[str, bytes], removed: Collection[str] = ()) -> None:
        fingerprints = {k: v for k, v in self._fingerprints.items() if k not in removed}
        shown = {name: content for name, content in files.items() if not name.startswith(_OURS)}
        fingerprints.update((name, fingerprint(content)) for name, content in shown.items())
        record = json.dumps(fingerprints, indent=1, sort_keys=True).encode("ascii")
        changes = {**dict.fromkeys(removed), **files, _FINGERPRINTS: record}
        place = self.keeping_place()
        kept = {self.path / name: place / name for name in self.teachers([*removed, *shown])}
        write_files({self.path / name: each for name, each in changes.items()}, self.path, kept.get)
        self._fingerprints = fingerprints
