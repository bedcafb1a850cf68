"""The catalogue of mistakes. `src/grading/mistakes` defines it."""

from typing import final

@final
class Mistake:
    def __new__(cls, id: str, rung: str, title: str, hint: str) -> Mistake: ...
    @property
    def id(self) -> str: ...
    @property
    def rung(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def hint(self) -> str: ...
    @property
    def decides_the_share(self) -> bool: ...
    def about(self, detail: str) -> Mistake: ...
    def reworded(self, title: str, hint: str) -> Mistake: ...
    def __getnewargs__(self) -> tuple[str, str, str, str]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

CATALOGUE: list[Mistake]
PRINTS: Mistake
NO_RETURN: Mistake
FALSE_MISSING: Mistake
TRUE_MISSING: Mistake
TRUTH_AS_TEXT: Mistake
COUNTS_AS_TEXT: Mistake
OTHER_CONTAINER: Mistake
MISPLACED_NOT_GIVEN: Mistake
NOT_A_BOOLEAN: Mistake
NOT_TWO_NUMBERS: Mistake
IS_FOR_EQUALS: Mistake
IS_FOR_EQUALS_AND_MORE: Mistake
UNSTABLE: Mistake
SAME_LIST: Mistake
ALWAYS_TRUE: Mistake
ALWAYS_FALSE: Mistake
CONSTANT: Mistake
RETURNS_TEXT: Mistake
NEAR_TEXT: Mistake
SYNTAX: Mistake
SIGNATURE: Mistake
FORBIDDEN: Mistake
OTHER_METHOD: Mistake
TOO_COSTLY: Mistake
UNCHANGED: Mistake
WRONG_TEST: Mistake
WEAK_TESTS: Mistake
NOT_IN_PLACE: Mistake
ARGUMENT_CHANGED: Mistake
ONE_SIZE: Mistake
OTHER_DRAWS: Mistake
LIMIT_CASE: Mistake
KEPT_STATE: Mistake
NOT_RAISED: Mistake
NOT_A_CODE: Mistake
WRONG_LENGTH: Mistake
UNKNOWN_COLOUR: Mistake
REPEATS: Mistake
NEVER_REPEATS: Mistake
NEVER_A_HOLE: Mistake
SAME_CODE: Mistake
PALETTE_EMPTIED: Mistake
OUT_OF_BOUNDS: Mistake
ENDLESS: Mistake
NEVER_DRAWN: Mistake
FIXED_ORDER: Mistake
BIASED: Mistake
WRAPPED_CODE: Mistake
EVALUATES_ENTRY: Mistake
ENTRY_CRASHES: Mistake
RETRY_GIVES_NONE: Mistake
ONE_ENTRY: Mistake
FRAGMENT_TAKEN: Mistake
HOLE_REFUSED: Mistake
ENTRY_COSTS_A_GUESS: Mistake
REFUSAL_COSTS_A_GUESS: Mistake
COUNT_NOT_SHOWN: Mistake
ENTERED_NOT_SHOWN: Mistake
CHOICES_NOT_SHOWN: Mistake
FIXED_REMINDER: Mistake
RETURNS_REMINDER: Mistake
ORDER_IGNORED: Mistake
ENTRIES_UNCHECKED: Mistake
REPEAT_TAKEN: Mistake
REPEAT_REFUSED: Mistake
SWAPPED: Mistake
