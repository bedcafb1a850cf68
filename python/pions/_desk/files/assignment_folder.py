"""One assignment's folder. Its files are all that the desk knows."""

from __future__ import annotations

import itertools
import os
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from pathlib import Path

from pions._assignment.assignment import Assignment
from pions._assignment.assignment_file import read_assignment
from pions._classroom.cache import Cache
from pions._classroom.grade_class import Class, Options, adjusted, read_class, with_decisions
from pions._classroom.identity.apply_adjustments import Decided
from pions._classroom.results_folder import ADJUSTMENTS, ASSIGNMENT
from pions._desk.files import history
from pions._handout.lesson import Lesson
from pions._sandbox.isolation import AUTO
from pions._text.saving import Content, locked, write_files

RESULTS, COPIES, FORMER = "resultats", "copies", "anciens"
ROSTER, WORKSHEET = "eleves", "formulaire-moodle"
TABLES = (".csv", ".xlsx", ".ods")
_SMALL_FILE = 300_000


def assignment_in(folder: Path) -> Path | None:
    """The command leaves its provisional one among the results."""
    return _first_present(folder, [folder / ASSIGNMENT, folder / RESULTS / ASSIGNMENT])


def _first_present(folder: Path, paths: list[Path]) -> Path | None:
    if not os.path.exists(paths[0]) and os.path.isdir(folder / history.FOLDER):
        # The lock waits for a change that has moved the file, or completes it after a kill.
        with locked(folder / RESULTS):
            return next(filter(os.path.exists, paths), None)
    return next(filter(os.path.exists, paths), None)


def is_the_desks(name: str) -> bool:
    """Whether a file of this name, in an assignment's folder, has a meaning of its own."""
    stem = name.lower().partition(".")[0]
    return name.lower() == ASSIGNMENT or stem in (RESULTS, COPIES, FORMER, ROSTER, WORKSHEET, "")


class Binder:
    def __init__(self, folder: Path, isolation: str = AUTO) -> None:
        self.isolation = isolation
        """Never stored: a folder that is passed on must not bring its own trust."""
        self.folder, self.name = folder, folder.name
        self.results = folder / RESULTS
        self.adjustments = self.results / ADJUSTMENTS
        self.history = history.History(folder, self.results)
        self._cache = Cache(self.results)
        self._subject: tuple[object, Assignment | ValueError] | None = None
        self._observed: tuple[Path, ...] = ()
        self._lesson: tuple[Assignment, Lesson] | None = None
        self._class: tuple[object, Class] | None = None
        self._decided: tuple[object, Class, Decided] | None = None

    @property
    def lock(self) -> AbstractContextManager[None]:
        """Held to read or change the files. The command takes it too."""
        return locked(self.results)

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
            isolation=self.isolation,
        )

    def assignment(self) -> Assignment:
        with self.lock:
            sources = self._sources_of_the_subject()
            if not self._subject or self._subject[0] != sources:
                try:
                    self._subject = sources, (read := read_assignment(self.assignment_file))
                    self._observed = read.files
                except ValueError as error:
                    self._subject = sources, error
            if isinstance(self._subject[1], ValueError):
                raise ValueError(*self._subject[1].args)
            return self._subject[1]

    def lesson(self) -> Lesson:
        with self.lock:
            assignment = self.assignment()
            if not self._lesson or self._lesson[0] is not assignment:
                self._lesson = assignment, Lesson(assignment)
            return self._lesson[1]

    def read(self) -> tuple[Class, Decided]:
        """Reads again only what has changed. The rows are shared, and must not be modified."""
        with self.lock:
            signature, options = self.signature(), self.options
            if not self._class or self._class[0] != signature[:2]:
                found = replace(read_class(options, self.assignment()), cache=self._cache)
                self._class = signature[:2], found
            if not self._decided or self._decided[0] != signature:
                found = with_decisions(self._class[1], options)
                decided = adjusted(found)
                # At once, so that each version is kept before another can replace it.
                files = decided.register.files(self.results, found.intake.copies)
                write_files(
                    {self.results / name: each for name, each in files.items()}, self.results
                )
                self._decided = signature, found, decided
            return self._decided[1:]

    def signature(self) -> tuple[object, object, object]:
        """Differs once any file that the marks depend on has changed, by whatever program."""
        with self.lock:
            copies = (_state(path, by_content=False) for path in (self.folder / COPIES).rglob("*"))
            tables = map(_state, filter(None, (self.copies, self.roster, self.worksheet)))
            decisions = list(map(_state, self.options.adjustment_files))
            return self._sources_of_the_subject(), [*tables, *copies], decisions

    def change(self, label: str, changes: Mapping[Path, Content], topic: str = "") -> None:
        with self.lock:
            self.history.change(label, changes, topic)

    def former(self, name: str) -> Path:
        """Gives a free place for a file that is replaced or removed."""
        places = (self.folder / FORMER / str(rank) / name for rank in itertools.count(1))
        return next(each for each in places if not os.path.lexists(each))

    def _first(self, stem: str, suffixes: tuple[str, ...]) -> Path | None:
        return _first_present(self.folder, [self.folder / f"{stem}{each}" for each in suffixes])

    def _sources_of_the_subject(self) -> object:
        """A teacher's exercise may use any of their files here, or one that it was seen to read."""
        own = [e for e in self.folder.iterdir() if not is_the_desks(e.name) and e.name[0] != "~"]
        below = (path for folder in own if folder.is_dir() for path in folder.rglob("[!.~]*"))
        files = {self.assignment_file, *own, *below, *self.assignment_file.parent.glob("*.py")}
        paths = sorted({Path(os.path.abspath(path)) for path in (*files, *self._observed)})
        return list(filter(None, map(_state, paths)))


def _state(path: Path, by_content: bool = True) -> object:
    """Dates are too coarse on a USB key to tell two quick edits apart."""
    with suppress(OSError):
        if path.is_file():
            status = path.stat()
            is_read = by_content and status.st_size < _SMALL_FILE
            return path, hash(path.read_bytes()) if is_read else status.st_mtime_ns, status.st_size
    return None
