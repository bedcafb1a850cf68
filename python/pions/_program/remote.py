"""The grader's side: a runner whose function lives in a confined process."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from pions._core import Regles
from pions._grading.examine import RunnerDied
from pions._program.source import Source
from pions._sandbox import Sandbox
from pions._sandbox.channel import Message
from pions._sandbox.errors import SandboxError, WorkerLost
from pions._sandbox.worker import GARBLED, Worker

_MOST_LOST_STATEMENTS = 3
_MOST_NOTES = 8
_LONGEST_TEXT = 600


class Unreadable(Exception):
    """The file is beyond Python's parser, or holds no Python at all."""


@dataclass(frozen=True)
class Loading:
    notes: tuple[str, ...]
    problem: str
    """Empty when the function is ready; else "syntax", "definition" or "absence"."""
    message: str


class RemoteRunner:
    def __init__(
        self,
        sandbox: Sandbox,
        sources: Sequence[Source],
        functions: Sequence[str],
        rules: Regles,
        as_defined: bool,
    ) -> None:
        self.code = ""
        self.notes: tuple[str, ...] = ()
        """Those that are known without running anything."""
        self.changed_below: list[str] = []
        """Constants that have one value above the function and another below."""
        self._sandbox = sandbox
        files = list(map(astuple, sources))
        self._program = {"sources": files, "functions": functions, "as_defined": as_defined}
        self._answers = {"length": rules.longueur, "colours": len(rules.couleurs)}
        self._lost: dict[int, str] = {}
        self._worker: Worker | None = None

    def load(self) -> Loading:
        """In a fresh process. A statement that costs the process is left out of the next try."""
        while True:
            worker, statements = self._read()
            try:
                reply = worker.ask({"lost": list(self._lost.items()), **self._answers})
            except WorkerLost as loss:
                culprit = worker.last_progress
                is_known = type(culprit) is int and 0 <= culprit < statements
                if (
                    not is_known
                    or culprit in self._lost
                    or len(self._lost) == _MOST_LOST_STATEMENTS
                ):
                    raise RunnerDied(loss.verdict, loss.detail) from None
                self._lost[culprit] = loss.detail
            else:
                return _loading(reply)

    def ask(self, request: Message) -> Message:
        if not (self._worker and self._worker.running):
            self._reload()
        assert self._worker
        try:
            return self._worker.ask(request)
        except WorkerLost as loss:
            raise RunnerDied(loss.verdict, loss.detail) from None

    def close(self) -> None:
        if self._worker:
            self._worker.stop()

    def _read(self) -> tuple[Worker, int]:
        worker = self._worker = self._sandbox.fresh_worker()
        try:
            survey = worker.ask(self._program)
        except WorkerLost:
            raise Unreadable("Ce fichier est trop long ou trop imbriqué pour être lu.") from None
        if "fault" in survey:
            raise SandboxError(f"Le correcteur n'a pas su analyser ce fichier ({survey['fault']}).")
        self.code, self.notes = survey["code"], _texts(survey["notes"])
        self.changed_below = survey["changed_below"]
        if not survey["is_python"]:
            raise Unreadable("Ce fichier ne contient aucune instruction que Python puisse lire.")
        return worker, survey["statements"]

    def _reload(self) -> None:
        if self.load().problem:
            raise RunnerDied("erreur", "Le programme ne se charge pas deux fois de la même façon.")


def _loading(reply: Message) -> Loading:
    """The student's code has run by now, and may have written this reply."""
    notes, problem, message = reply.get("notes"), reply.get("problem", ""), reply.get("message", "")
    if not isinstance(notes, list) or not all(
        isinstance(t, str) for t in (*notes, problem, message)
    ):
        raise RunnerDied("erreur", GARBLED)
    return Loading(_texts(notes), problem, message[:_LONGEST_TEXT])


def _texts(notes: list[str]) -> tuple[str, ...]:
    distinct = list(dict.fromkeys(note[:_LONGEST_TEXT] for note in notes))
    # The last note sums up what was not run.
    return tuple(
        distinct if len(distinct) <= _MOST_NOTES else distinct[: _MOST_NOTES - 1] + distinct[-1:]
    )
