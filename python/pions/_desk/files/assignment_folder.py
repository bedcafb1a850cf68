"""One assignment's folder. Its files are all that the desk knows."""

from __future__ import annotations

import itertools
import os
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pions._assignment.assignment import Assignment
from pions._assignment.assignment_file import read_assignment
from pions._classroom.grade_class import Class, Options, read_adjustments, read_class
from pions._classroom.results_folder import ADJUSTMENTS, ASSIGNMENT
from pions._text.saving import write_file, writing

RESULTS, COPIES, FORMER = "resultats", "copies", "anciens"
ROSTER, WORKSHEET = "eleves", "formulaire-moodle"
TABLES = (".csv", ".xlsx", ".ods")
_SMALL_FILE = 300_000
# Reading an assignment runs the teacher's exercises, which borrow the process's streams and chance.
_FILES = threading.RLock()


def assignment_in(folder: Path) -> Path | None:
    """The command leaves its provisional one among the results."""
    paths = (folder / ASSIGNMENT, folder / RESULTS / ASSIGNMENT)
    return next((path for path in paths if os.path.isfile(path)), None)


class Binder:
    def __init__(self, folder: Path) -> None:
        self.folder, self.name = folder, folder.name
        self.results = folder / RESULTS
        self.adjustments = self.results / ADJUSTMENTS
        self.lock = _FILES
        """Held to read or change the files that the teacher's work is in."""
        self._read: tuple[object, Class] | None = None

    @property
    def assignment_file(self) -> Path:
        return assignment_in(self.folder) or self.folder / ASSIGNMENT

    @property
    def copies(self) -> Path | None:
        return self._first(COPIES, (".zip", ""))

    @property
    def roster(self) -> Path | None:
        return self._first(ROSTER, TABLES)

    @property
    def worksheet(self) -> Path | None:
        return self._first(WORKSHEET, (".csv",))

    @property
    def options(self) -> Options:
        """What `pions corriger` would be given. A worksheet is a class list too."""
        return Options(
            self.copies or self.folder / f"{COPIES}.zip",
            self.assignment_file,
            self.results,
            self.roster or self.worksheet,
            self.worksheet,
        )

    def assignment(self) -> Assignment:
        with self.lock:
            return read_assignment(self.assignment_file)

    def read(self) -> Class:
        """The copies are read again only if more than the adjustments has changed."""
        with self.lock:
            sources, options = self._sources(), self.options
            if not self._read or self._read[0] != sources:
                self._read = sources, read_class(options)
            found = self._read[1]
            lines = read_adjustments(options.adjustment_files, found.assignment)
            return replace(found, adjustments=lines)

    def signature(self) -> object:
        """Differs once any file that the marks depend on has changed, by whatever program."""
        with self.lock:
            return self._sources(), list(map(_state, self.options.adjustment_files))

    def write(self, path: Path, content: bytes) -> None:
        with self.lock:
            write_file(path, content)

    def former(self, name: str) -> Path:
        """Gives a free place for a file that is replaced or removed."""
        places = (self.folder / FORMER / str(rank) / name for rank in itertools.count(1))
        place = next(each for each in places if not os.path.lexists(each))
        place.parent.mkdir(parents=True, exist_ok=True)
        return place

    def put_away(self, path: Path | None) -> None:
        if path:
            with self.lock, writing(path):
                os.replace(path, self.former(path.name))

    def _first(self, stem: str, suffixes: tuple[str, ...]) -> Path | None:
        paths = (self.folder / f"{stem}{suffix}" for suffix in suffixes)
        return next((path for path in paths if path.exists()), None)

    def _sources(self) -> object:
        """Lists the files that the marks depend on.

        A teacher's exercise may use any file of the folder, or one elsewhere that it was seen to
        read.
        """
        own = [path for path in self.folder.iterdir() if path.name not in (RESULTS, COPIES, FORMER)]
        own = [path for path in own if path.name[0] not in ".~"]
        below = (path for folder in own if folder.is_dir() for path in folder.rglob("[!.~]*"))
        files = {self.assignment_file, *own, *below, *self.assignment_file.parent.glob("*.py")}
        files.update(self._read[1].assignment.files if self._read else ())
        copies = (self.folder / COPIES).rglob("*")
        states = [
            *map(_state, sorted({Path(os.path.abspath(path)) for path in files})),
            *(_state(path, by_content=False) for path in copies),
        ]
        return list(filter(None, states))


def _state(path: Path, by_content: bool = True) -> object:
    """Dates are too coarse on a USB key to tell two quick edits apart."""
    with suppress(OSError):
        if path.is_file():
            status = path.stat()
            is_read = by_content and status.st_size < _SMALL_FILE
            return path, hash(path.read_bytes()) if is_read else status.st_mtime_ns, status.st_size
    return None
