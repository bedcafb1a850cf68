"""Messages between two processes: one JSON object a line."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from typing import IO, Any

Message = dict[str, Any]

_SURROGATE_ESCAPE = re.compile(rb"\\u[dD][89a-fA-F]")


class Garbled(Exception):
    """What came is too long, or is not a message."""


class Channel:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes], max_bytes: int = -1) -> None:
        self._incoming = incoming
        self._outgoing = outgoing
        self._max_bytes = max_bytes

    def send(self, message: Message) -> None:
        self._outgoing.write(json.dumps(message, separators=(",", ":")).encode("ascii") + b"\n")
        self._outgoing.flush()

    def receive(self) -> Message:
        """Raises `EOFError` when the other side is gone."""
        line = self._incoming.readline(self._max_bytes)
        if not line.endswith(b"\n"):
            raise Garbled if len(line) == self._max_bytes else EOFError
        try:
            message = json.loads(line.decode("ascii"))
            if self._max_bytes >= 0 and _SURROGATE_ESCAPE.search(line):
                # Half a surrogate pair would stop whatever later writes it to a page.
                text = json.dumps(message, ensure_ascii=False)
                message = json.loads(text.encode("utf-8", "replace"))
        except (ValueError, RecursionError):
            raise Garbled from None
        if not isinstance(message, dict):
            raise Garbled
        return message

    def close(self) -> None:
        for stream in (self._incoming, self._outgoing):
            with suppress(OSError):
                stream.close()
