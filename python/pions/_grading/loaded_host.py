"""A host whose functions are loaded from a copy's files, in a confined process."""

from __future__ import annotations

from dataclasses import replace

from pions._sandbox.host import Process, ProcessLost
from pions._sandbox.sandbox import Sandbox
from pions._student.load.load_requests import Load, Loading, Read, Survey
from pions._student.outcome import Cause
from pions._student.session import Reply, Request

_MOST_LOST_STATEMENTS = 3


class NotPython(Exception):
    """The file is beyond Python's parser, or holds no Python at all."""


class ConfinedHost:
    def __init__(self, sandbox: Sandbox, read: Read, load: Request[Loading]) -> None:
        self.survey = Survey()
        self._sandbox, self._read, self._load = sandbox, read, load
        self._worker: Process | None = None

    def load(self) -> Loading:
        """Loads the copy in a fresh process.

        A statement that costs the process is left out of the next try.
        """
        while True:
            worker = self._start()
            try:
                return worker.ask(self._load)
            except ProcessLost as error:
                if not isinstance(self._load, Load):
                    raise
                culprit, lost = worker.last_progress, self._load.lost
                is_known = type(culprit) is int and 0 <= culprit < self.survey.statements
                if not is_known or culprit in lost or len(lost) == _MOST_LOST_STATEMENTS:
                    raise
                self._load = replace(self._load, lost={**lost, culprit: error.loss.detail})

    def ask(self, request: Request[Reply]) -> Reply:
        if not (self._worker and self._worker.running) and self.load().problem:
            raise ProcessLost(
                Cause.CRASH, "Le programme ne se charge pas deux fois de la même façon."
            )
        assert self._worker
        return self._worker.ask(request)

    def close(self) -> None:
        if self._worker:
            self._worker.stop()

    def _start(self) -> Process:
        worker = self._worker = self._sandbox.fresh_worker()
        try:
            self.survey = worker.ask(self._read)
        except ProcessLost:
            raise NotPython("Ce fichier est trop long ou trop imbriqué pour être lu.") from None
        if not self.survey.is_python:
            raise NotPython("Ce fichier ne contient aucune instruction que Python puisse lire.")
        return worker
