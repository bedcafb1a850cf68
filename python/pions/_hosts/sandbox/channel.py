"""Messages between two processes: one JSON object a line."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from typing import IO, Any

from pions._hosts.sandbox.limits import MEBIBYTE

Message = dict[str, Any]

_SURROGATE_ESCAPE = re.compile(rb"\\u[dD][89a-fA-F]")
_LONGEST_REPLY = 16 * MEBIBYTE
_ALL_REPLIES = 100 * MEBIBYTE
_BYTES_PER_VALUE = 48


class Garbled(Exception):
    """What came is not a message."""


class Flooded(Garbled):
    """More came than the grader is willing to hold."""


class Channel:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming = incoming
        self._outgoing = outgoing

    def send(self, message: Message) -> None:
        self._outgoing.write(json.dumps(message, separators=(",", ":")).encode("ascii") + b"\n")
        self._outgoing.flush()

    def receive(self) -> Message:
        """Raises `EOFError` when the other side is gone."""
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


class WaryChannel(Channel):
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
