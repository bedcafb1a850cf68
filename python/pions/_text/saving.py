"""The one way to write a user's files: whole or not at all, and losing nothing that they typed."""

from __future__ import annotations

import errno
import hashlib
import itertools
import json
import os
import shutil
import uuid
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

KEPT = "conserves"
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
        explained = type(error)(f"Impossible d'écrire {path} : {cause}. Rien n'a été changé.")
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
        shutil.rmtree(path, ignore_errors=True)
        with suppress(OSError):
            path.unlink()


def write_file(path: Path, content: bytes) -> None:
    """Replaces one file at a stroke, even for a reader or a power cut that comes meanwhile."""
    with writing(path), draft_in(path.parent) as draft:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, path)


def write_files(
    folder: Path,
    files: Iterable[tuple[str, bytes]],
    removed: Collection[str] = (),
    keeping_place: Callable[[str], Path | None] = lambda name: None,
) -> None:
    """Writes all the files or none. `keeping_place` says where to move a file that must be kept.

    Everything is written aside first. Then only renames remain, which can be undone.
    """
    names = list(removed)
    done: list[tuple[Path, Path]] = []

    def move(origin: Path, target: Path) -> None:
        if os.path.lexists(origin):
            target.parent.mkdir(parents=True, exist_ok=True)
            done.append((origin, target))
            os.replace(origin, target)

    with draft_in(folder) as drafts:
        for name, content in files:
            with writing(folder / name):
                (drafts / "new" / name).parent.mkdir(parents=True, exist_ok=True)
                (drafts / "new" / name).write_bytes(content)
            names.append(name)
        try:
            for name in names:
                with writing(folder / name):
                    move(folder / name, keeping_place(name) or drafts / "old" / name)
                    move(drafts / "new" / name, folder / name)
        except BaseException:
            for origin, target in reversed(done):
                with suppress(OSError):
                    os.replace(target, origin)
            raise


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
        return [name for name in names if self.has(name) and not self.is_untouched(name)]

    def keeping_place(self) -> Path:
        places = (self.path / KEPT / str(rank) for rank in itertools.count(1))
        return next(place for place in places if not os.path.lexists(place))

    def replace(self, files: Iterable[tuple[str, bytes]], removed: Collection[str] = ()) -> None:
        fingerprints = {k: v for k, v in self._fingerprints.items() if k not in removed}

        def with_record() -> Iterator[tuple[str, bytes]]:
            for name, content in files:
                fingerprints[name] = fingerprint(content)
                yield name, content
            yield _FINGERPRINTS, json.dumps(fingerprints, indent=1, sort_keys=True).encode("ascii")

        kept = self.keeping_place()

        def keeping_place(name: str) -> Path | None:
            return None if name == _FINGERPRINTS or self.is_untouched(name) else kept / name

        write_files(self.path, with_record(), removed, keeping_place)
        self._fingerprints = fingerprints
