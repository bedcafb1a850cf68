from collections.abc import Callable, Container, Sequence
from typing import Any, NoReturn, final

from pions._core import Regles

__all__ = [
    "BEST_WRONG_SHARE",
    "FIRST_UNKNOWN",
    "METER",
    "SLIP_SHARE",
    "STEP",
    "Arguments",
    "Exam",
    "Interrupted",
    "Meter",
    "broken_rule",
    "call_on_cases",
    "dialogue_cases",
    "dialogue_mistake",
    "draw_flaw",
    "draws_needed",
    "highest_number",
    "parse_toml",
    "share",
]

_Mistake = tuple[str, str, str, bool]
_Batches = Sequence[tuple[bytes, Sequence[object]]]

BEST_WRONG_SHARE: float
SLIP_SHARE: float
FIRST_UNKNOWN: int
METER: Meter
STEP: Container[object]

class Interrupted(BaseException): ...

@final
class Meter:
    def start(self, limits: tuple[int, float]) -> None: ...
    def stop(self) -> str | None: ...
    def interrupt(self, reason: str) -> NoReturn: ...
    def take_printed(self) -> str: ...
    def write(self, text: str) -> int: ...

@final
class Exam:
    def __new__(cls, exercise: str, regles: Regles, glance: bool) -> Exam: ...
    def __len__(self) -> int: ...
    @property
    def coverage(self) -> str: ...
    def expected(self, case: int) -> Any: ...
    def judge(self, batches: _Batches) -> tuple[list[tuple[Any, int, int]], int | None]: ...
    def mistake(self, batches: _Batches) -> _Mistake | None: ...
    def symptoms(self, batches: _Batches, names: Sequence[str]) -> list[str]: ...

@final
class Arguments:
    def __new__(
        cls, exam: Exam, pegs: Sequence[Sequence[object]], as_string: bool
    ) -> Arguments: ...
    def __call__(self, *args: Any, **kwargs: Any) -> tuple[Any, ...]: ...

def call_on_cases(
    functions: Sequence[Callable[..., object]],
    make_arguments: Callable[[int], tuple[Any, ...]],
    cases: tuple[int, int],
    limits: tuple[int, float],
    budget: int,
    observe: Callable[[object, BaseException | None, str | None, str], int],
) -> dict[str, Any]: ...
def highest_number(outcomes: bytes) -> int: ...
def share(families: Sequence[tuple[int, int]], baseline: float) -> float: ...
def parse_toml(text: str) -> dict[str, Any]: ...
def draws_needed(regles: Regles) -> int: ...
def broken_rule(regles: Regles, pegs: bytes) -> str | None: ...
def draw_flaw(
    regles: Regles, draws: Sequence[bytes]
) -> tuple[str, list[tuple[int, int]], int, float] | None: ...
def dialogue_cases(regles: Regles) -> list[tuple[str, bytes, bytes]]: ...
def dialogue_mistake(regles: Regles, endings: Sequence[object]) -> _Mistake | None: ...
