"""Keeps one assignment's marks, and its results folder, in step with its files."""

from __future__ import annotations

import threading
from contextlib import suppress
from dataclasses import dataclass, replace

from pions._classroom import pool
from pions._classroom.grade_class import Class, grade
from pions._classroom.gradebook import Gradebook
from pions._classroom.results_folder import Results
from pions._desk.files.assignment_folder import Binder

_CLOSING_SECONDS = 30
# Writing every page after each word typed would slow the screens.
_QUIET_SECONDS = 2


@dataclass(frozen=True)
class Marks:
    found: Class
    book: Gradebook


class _Superseded(Exception):
    pass


class Correction:
    def __init__(self, binder: Binder) -> None:
        self.binder = binder
        self.progress = (0, 0)
        self.unsaved = ""
        """Why the results folder is behind the marks, if it is."""
        self._changed = threading.Condition()
        self._wanted: object = None
        self._latest: tuple[object, Marks | Exception] | None = None
        self._worker: threading.Thread | None = None
        self._is_stopped = self._is_closing = False

    @property
    def version(self) -> str:
        return str(hash(repr(self.binder.signature())))

    @property
    def known_marks(self) -> Marks | None:
        """The last that were worked out. Asking for them starts no grading."""
        latest = self._latest
        return latest[1] if latest and isinstance(latest[1], Marks) else None

    def marks(self, patience: float) -> Marks | None:
        """Gives the marks of the files as they are now, or None if they take over `patience`.

        Raises what prevents the grading.
        """
        signature = self.binder.signature()
        with self._changed:
            self._wanted = signature
            self._changed.notify_all()
            if not self._is_current() and not self._worker:
                self._worker = threading.Thread(target=self._work, daemon=True)
                self._worker.start()
            if not (self._changed.wait_for(self._is_current, patience) and self._latest):
                return None
            outcome = self._latest[1]
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def stop(self) -> None:
        """Stops grading until `resume`. Those that are done keep their marks."""
        self._is_stopped = True

    def resume(self) -> None:
        """Grades on, and tries again after a failure."""
        with self._changed:
            self._is_stopped, self._latest = False, None

    def close(self) -> None:
        """Waits for the results folder to be written, with the last changes in it."""
        self._is_stopped = self._is_closing = True
        with suppress(Exception):
            if self._wanted:
                self.marks(0)
        if worker := self._worker:
            worker.join(_CLOSING_SECONDS)

    def _is_current(self) -> bool:
        return self._latest is not None and self._latest[0] == self._wanted

    def _work(self) -> None:
        while True:
            with self._changed:
                if self._is_current():
                    self._worker = None
                    return
                signature = self._wanted
            outcome = self._graded(signature)
            is_whole = isinstance(outcome, Marks) and not outcome.book.interrupted
            with self._changed:
                # A grading that was dropped for newer files must not stand if they change back.
                is_cut = isinstance(outcome, Marks) and not is_whole
                self._latest = None if is_cut and not self._is_stopped else (signature, outcome)
                self._changed.notify_all()
                if is_whole:
                    self._changed.wait_for(
                        lambda: self._is_closing or not self._is_current(), _QUIET_SECONDS
                    )
            if is_whole and isinstance(outcome, Marks):
                self._save(outcome, signature)

    def _graded(self, signature: object) -> Marks | Exception:
        def progress(done: int, total: int) -> None:
            self.progress = done, total
            if self._is_stopped or self._wanted != signature:
                raise pool.StopGrading

        self.progress = (0, 0)
        try:
            found, decided = self.binder.read()
            return Marks(
                found, grade(found, decided, pool.Means(None, self.binder.isolation), progress)
            )
        except Exception as error:
            return error

    def _save(self, marks: Marks, signature: object) -> None:
        def check() -> None:
            if not self._is_current():
                raise _Superseded

        # Saving adds to the book, which the pages are already reading.
        book = replace(marks.book, warnings=list(marks.book.warnings))
        try:
            check()
            results = Results(book, marks.found.worksheet, {}, check)
            with self.binder.lock:
                if self.binder.signature() == signature:
                    results.save(self.binder.results, offers_adjustments=False)
                    marks.found.cache.forget_unused()
            self.unsaved = ""
        except _Superseded:
            with self._changed:
                self._latest = None
        except Exception as error:
            self.unsaved = str(error)
