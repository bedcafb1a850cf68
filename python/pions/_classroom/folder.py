"""Writes a set of files into the teacher's folder: all of them or none, and nothing typed is lost.

The folder holds a fingerprint of each file that pions wrote. A file without one, or changed since,
is the teacher's: it is moved to a numbered folder before its name is used.
"""

from __future__ import annotations

import errno
import hashlib
import itertools
import json
import os
import shutil
import uuid
from collections.abc import Collection, Iterable, Iterator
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
        explained = type(error)(
            f"Impossible d'écrire {path} : {cause}. Les résultats précédents n'ont pas changé."
        )
        explained.errno = error.errno
        raise explained from None


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._fingerprints: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError, RecursionError):
            self._fingerprints = dict(json.loads((path / _FINGERPRINTS).read_bytes()))

    def has(self, name: str) -> bool:
        return os.path.lexists(self.path / name)

    def is_untouched(self, name: str) -> bool:
        path = self.path / name
        with suppress(OSError):
            is_plain = path.is_file() and not path.is_symlink()
            return is_plain and self._fingerprints.get(name) == _fingerprint(path.read_bytes())
        return False

    def teachers(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if self.has(name) and not self.is_untouched(name)]

    def keeping_place(self) -> Path:
        places = (self.path / KEPT / str(rank) for rank in itertools.count(1))
        return next(place for place in places if not os.path.lexists(place))

    def replace(self, files: Iterable[tuple[str, bytes]], removed: Collection[str] = ()) -> None:
        """Everything is written aside first. Then only renames remain, which can be undone."""
        # Not `mkdtemp`: on Windows, files would keep its owner-only rights once moved out.
        drafts = self.path / f".pions-{uuid.uuid4().hex[:8]}"
        try:
            fingerprints = {k: v for k, v in self._fingerprints.items() if k not in removed}
            names = []
            for name, content in files:
                self._draft(drafts, name, content)
                fingerprints[name] = _fingerprint(content)
                names.append(name)
            record = json.dumps(fingerprints, indent=1, sort_keys=True).encode("ascii")
            self._draft(drafts, _FINGERPRINTS, record)
            self._swap(drafts, [*removed, *names, _FINGERPRINTS])
            self._fingerprints = fingerprints
        finally:
            shutil.rmtree(drafts, ignore_errors=True)

    def _draft(self, drafts: Path, name: str, content: bytes) -> None:
        with writing(self.path / name):
            (drafts / "new" / name).parent.mkdir(parents=True, exist_ok=True)
            (drafts / "new" / name).write_bytes(content)

    def _swap(self, drafts: Path, names: list[str]) -> None:
        kept, teachers = self.keeping_place(), set(self.teachers(names)) - {_FINGERPRINTS}
        done: list[tuple[Path, Path]] = []

        def move(origin: Path, target: Path) -> None:
            if os.path.lexists(origin):
                target.parent.mkdir(parents=True, exist_ok=True)
                done.append((origin, target))
                os.replace(origin, target)

        try:
            for name in names:
                with writing(self.path / name):
                    move(self.path / name, (kept if name in teachers else drafts / "old") / name)
                    move(drafts / "new" / name, self.path / name)
        except BaseException:
            for origin, target in reversed(done):
                with suppress(OSError):
                    os.replace(target, origin)
            raise


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
