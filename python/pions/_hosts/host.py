"""What the judge needs of the place where a student's code runs."""

from __future__ import annotations

from typing import Protocol

from pions._runtime.session import Reply, Request, Session


class Host(Protocol):
    def ask(self, request: Request[Reply]) -> Reply:
        """After raising `ProcessLost`, it starts afresh."""


class LocalHost:
    """This very process, as for `verifier`."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def ask(self, request: Request[Reply]) -> Reply:
        return request.answer(self._session)
