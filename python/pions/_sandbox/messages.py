"""Requests and their replies between two processes: one JSON object a line."""

from __future__ import annotations

import json
import re
import warnings
from contextlib import suppress
from importlib import import_module
from typing import IO, Any, NoReturn

from pions._sandbox.host import SandboxError
from pions._sandbox.limits import MEBIBYTE
from pions._student import records
from pions._student.session import Reply, Request, Session

Message = dict[str, Any]

_SURROGATE_ESCAPE = re.compile(rb"\\u[dD][89a-fA-F]")
_LONGEST_REPLY = 16 * MEBIBYTE
_ALL_REPLIES = 100 * MEBIBYTE
_BYTES_PER_VALUE = 48


class Garbled(Exception):
    """What came is not a message."""


class Flooded(Garbled):
    """More came than the grader is willing to hold."""


as_line = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Pipe:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming = incoming
        self._outgoing = outgoing

    def send(self, message: Message) -> None:
        self._outgoing.write(as_line(message).encode("ascii") + b"\n")
        self._outgoing.flush()

    def receive(self) -> Message:
        """Reads one message. Raises `EOFError` when the other side is gone."""
        message: Message = json.loads(self._line(-1))
        return message

    def _line(self, longest: int) -> bytes:
        line = self._incoming.readline(longest)
        if not line.endswith(b"\n"):
            raise Flooded if len(line) == longest else EOFError
        return line

    def close(self) -> None:
        for stream in (self._incoming, self._outgoing):
            with suppress(OSError):
                stream.close()


class WaryPipe(Pipe):
    """The grader's end, where anything may come."""

    _room = _ALL_REPLIES

    def receive(self) -> Message:
        line = self._line(_LONGEST_REPLY)
        # Weighed before it is parsed: three bytes of JSON can become a list.
        self._room -= len(line) + _BYTES_PER_VALUE * sum(map(line.count, b",[{"))
        if self._room < 0:
            raise Flooded
        try:
            message = json.loads(line.decode("ascii"))
            if b"\\" in line and _SURROGATE_ESCAPE.search(line):
                # Half a surrogate pair would stop whatever later writes it to a page.
                text = json.dumps(message, ensure_ascii=False)
                message = json.loads(text.encode("utf-8", "replace"))
        except (ValueError, RecursionError):
            raise Garbled from None
        if not isinstance(message, dict):
            raise Garbled
        return message


PROGRESS = "at"
END = "end"
"""The line that ends a worker whose process goes on, and that says it has ended."""


def message_for(request: Request[object]) -> Message:
    kind = type(request)
    return {"module": kind.__module__, "name": kind.__name__, "request": records.write(request)}


def reply_in(message: Message, request: Request[Reply]) -> Reply:
    """Reads a request's reply.

    Raises `Malformed`, or `SandboxError` for a fault of ours on the other side.
    """
    if "fault" in message:
        raise SandboxError(f"erreur interne : {str(message['fault'])[:200]}")
    if "reply" not in message:
        raise records.Malformed
    reply: Reply = records.read(message["reply"], _reply_type(type(request)))
    return reply


def prepare(*kinds: type[Request[object]]) -> None:
    """Works out once, before any fork, how these requests and their replies are written."""
    for kind in kinds:
        records.prepare(kind)
        records.prepare(_reply_type(kind))


def serve(channel: Pipe) -> NoReturn:
    """The student's side: answers request after request."""
    warnings.simplefilter("ignore")
    session = Session(lambda progress: channel.send({PROGRESS: progress}))
    while True:
        channel.send(answered(channel.receive(), session))


def answered(message: Message, session: Session) -> Message:
    try:
        kind = getattr(import_module(message["module"]), message["name"])
        request = records.read(message["request"], kind)
        return {"reply": records.write(request.answer(session), _reply_type(type(request)))}
    except (MemoryError, RecursionError):
        # The copy's size or depth brought these about: the process ends, and that is reported.
        raise
    except Exception as fault:
        return {"fault": repr(fault)}


def _reply_type(kind: type[Request[object]]) -> Any:
    return records.evaluated(kind.answer.__annotations__["return"], kind)
