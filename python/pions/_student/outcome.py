"""How one call ended. A student's process may have forged it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Any

from pions._source.source import CodeLine
from pions._student import plain_values
from pions._student.error_messages import Interruption, explain_error


class Cause(Enum):
    CRASH = "crash"
    TIME = "time"
    MEMORY = "memory"
    HOST = "host"
    """A limit of WebAssembly, and no fault of the student's."""


@dataclass(frozen=True)
class Loss:
    """Why a student's process was lost."""

    cause: Cause
    detail: str
    """A French sentence."""


# Never changed, but a copy makes thousands, and a frozen one takes four times as long.
@dataclass(unsafe_hash=True)
class Outcome:
    value: Any = None
    printed: str = ""
    typed: int = 0
    """How many entries the keyboard gave."""
    is_reused: bool = False
    """Whether the previous call returned this very list."""
    # At most one of these three.
    error: tuple[str, str] | None = None
    """The exception's type and message."""
    interruption: Interruption | None = None
    loss: Loss | None = None
    line: CodeLine | None = None
    """Where the error or the interruption came."""
    callers: tuple[CodeLine, ...] = ()
    """In a whole program: the lines that led there, the outermost first."""
    is_ours: bool = False
    """If the call failed or its value is wrong, that may come from a stand-in, the loader or the
    sandbox, and proves nothing against the student."""

    @property
    def has_value(self) -> bool:
        return not (self.error or self.interruption or self.loss)

    @property
    def is_too_long(self) -> bool:
        return self.interruption is not None and self.interruption.is_too_long

    @property
    def is_out_of_memory(self) -> bool:
        return self.error is not None and self.error[0] == "MemoryError"

    @property
    def lacks_a_name(self) -> bool:
        return self.error is not None and self.error[0] in ("NameError", "UnboundLocalError")

    @property
    def is_fatal(self) -> bool:
        """Whether it ends the examination: trying again would cost too much."""
        return self.loss is not None or self.is_out_of_memory

    @property
    def obtained(self) -> str:
        if self.error:
            kind, message = self.error
            return f"{kind}: {message}" if message else kind
        return plain_values.shown(self.value) if self.has_value else "pas de résultat"

    @property
    def incident(self) -> str:
        if self.loss:
            return self.loss.detail
        if self.error:
            unexplained = "La fonction s'arrête sur une erreur au lieu de renvoyer son résultat."
            return explain_error(*self.error) or unexplained
        return self.interruption.explanation if self.interruption else ""
