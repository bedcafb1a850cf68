"""Requests and their replies, as the messages of a channel."""

from __future__ import annotations

import warnings
from importlib import import_module
from typing import Any, NoReturn

from pions._hosts.errors import SandboxError
from pions._hosts.sandbox.channel import Channel, Message
from pions._runtime import records
from pions._runtime.session import Reply, Request, Session

PROGRESS = "at"


def message_for(request: Request[object]) -> Message:
    kind = type(request)
    return {"module": kind.__module__, "name": kind.__name__, "request": records.write(request)}


def reply_in(message: Message, request: Request[Reply]) -> Reply:
    """Raises `Malformed`, or `SandboxError` for a fault of ours on the other side."""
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


def serve(channel: Channel) -> NoReturn:
    """The student's side: answers request after request."""
    warnings.simplefilter("ignore")
    session = Session(lambda progress: channel.send({PROGRESS: progress}))
    while True:
        channel.send(_answered(channel.receive(), session))


def _answered(message: Message, session: Session) -> Message:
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
