from collections.abc import Callable, Container, Sequence
from typing import Any, NoReturn, final

from pions._core import Regles
from pions._core.mistakes import Mistake

__all__ = [
    "BEST_WRONG_SUCCESS",
    "FIRST_UNKNOWN",
    "METER",
    "MOST_EDITS",
    "SHARES",
    "STEP",
    "Arguments",
    "Exam",
    "Interrupted",
    "Meter",
    "Relay",
    "broken_rule",
    "call_on_cases",
    "departure_cost",
    "dialogue_cases",
    "dialogue_mistake",
    "draw_flaw",
    "draws_needed",
    "highest_number",
    "mark_copy",
    "scoring_mistake",
    "success",
    "summary",
]

_Batches = Sequence[tuple[bytes, Sequence[object]]]

BEST_WRONG_SUCCESS: float
MOST_EDITS: int
SHARES: dict[str, tuple[float, str]]
FIRST_UNKNOWN: int
METER: Meter
STEP: Container[object]

class Interrupted(BaseException): ...

@final
class Meter:
    def start(self, limits: tuple[int, float]) -> None: ...
    def stop(self) -> str | None: ...
    def interrupt(self, reason: str) -> NoReturn: ...
    def use_window(self) -> None: ...
    def mislead(self) -> None: ...
    def was_misled(self) -> bool: ...
    def take_printed(self) -> str: ...
    def write(self, text: str) -> int: ...

@final
class Exam:
    def __new__(
        cls, exercise: str, regles: Regles, glance: bool, distinct_secrets: bool = False
    ) -> Exam: ...
    def __len__(self) -> int: ...
    @property
    def coverage(self) -> str: ...
    def expected(self, case: int) -> Any: ...
    def judge(self, batches: _Batches) -> tuple[list[tuple[Any, int, int]], int | None]: ...
    def mistake(self, batches: _Batches) -> Mistake | None: ...
    def symptoms(self, batches: _Batches, names: Sequence[str]) -> tuple[list[str], bool]: ...

@final
class Arguments:
    def __new__(
        cls, exam: Exam, pegs: Sequence[Sequence[object]], as_string: bool
    ) -> Arguments: ...
    def __call__(self, *args: Any, **kwargs: Any) -> tuple[Any, ...]: ...

@final
class Relay:
    def __new__(
        cls,
        function: Callable[..., object],
        inputs: Sequence[object],
        keywords: dict[str, object],
        before: Callable[[], None] | None,
    ) -> Relay: ...
    def prepare(self, case: tuple[object, ...]) -> tuple[object, ...]: ...
    def __call__(self, *case: object) -> object: ...

def call_on_cases(
    functions: Sequence[Callable[..., object]],
    make_arguments: Callable[[int], tuple[Any, ...]],
    cases: tuple[int, int],
    limits: tuple[int, float],
    budget: int,
    observe: Callable[[object, BaseException | None, str | None, str, bool], int],
    sees_every_call: bool,
    last_list: object,
) -> dict[str, Any]: ...
def highest_number(outcomes: bytes) -> int: ...
def summary(value: object) -> bytes | None: ...
def departure_cost(departure: str, shares: dict[str, float]) -> float: ...
def mark_copy(
    copy: Sequence[object], shares: dict[str, float]
) -> list[tuple[float, str, float, list[tuple[str, float]], bool]]: ...
def success(families: Sequence[tuple[int, int]], baseline: float) -> float: ...
def draws_needed(regles: Regles) -> int: ...
def broken_rule(regles: Regles, pegs: bytes) -> str | None: ...
def draw_flaw(
    regles: Regles, draws: Sequence[bytes]
) -> tuple[str, list[tuple[int, int]], int, float] | None: ...
def dialogue_cases(regles: Regles) -> list[tuple[str, bytes, bytes]]: ...
def dialogue_mistake(regles: Regles, endings: Sequence[object]) -> Mistake | None: ...
def scoring_mistake(sample: Sequence[tuple[bytes, bytes, tuple[int, int]]]) -> Mistake | None: ...
