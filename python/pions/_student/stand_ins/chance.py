"""Seeds every source of chance that a student's code may use."""

from __future__ import annotations

import random
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pions._core.grading import Dice

SEED = 2025
_DAY = 86_400
_WORDS_OF_STATE = 624


class _Entropy(random.Random):
    """Stands for the system's, so that `secrets`, `random.Random()` and numpy are repeatable."""

    uses = 0
    next_seed: int | None = None
    """Applied at the next use: seeding is a tenth of a short game, and few programs come here."""

    def getrandbits(self, bits: int, /) -> int:
        if self.next_seed is not None:
            self.seed(self.next_seed)
            self.next_seed = None
        self.uses += 1
        return super().getrandbits(bits)


ENTROPY = _Entropy()
_GENERATOR = vars(random)["_inst"]
_DICE = Dice(_GENERATOR)
_seed_module = random.seed
_seed_generator = random.Random.seed


def reseed(seed: int = SEED) -> None:
    _seed_module(seed)
    ENTROPY.next_seed = seed + 1
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed)


@contextmanager
def even_draws() -> Iterator[None]:
    """Makes each whole number come from one `random()`, so that two programs draw the same
    whether they call `randint`, `choice` or `int(n * random())`.

    `random` offers no public way: all its functions go through this one method.
    """
    generator: dict[str, Any] = vars(_GENERATOR)
    generator["_randbelow"] = lambda bound: int(random.random() * bound)
    try:
        yield
    finally:
        del generator["_randbelow"]


def draws_made() -> int:
    """Counts the calls of `random()` since the last seed, as long as there are few."""
    return int(random.getstate()[1][-1]) % _WORDS_OF_STATE // 2


def fingerprint() -> tuple[int, ...]:
    """Changes whenever chance is used."""
    numpy = sys.modules.get("numpy.random")
    return _DICE.fingerprint(), ENTROPY.uses, numpy.get_state()[2] if numpy else 0


def seed_unless_from_clock(a: Any = None, version: int = 2) -> None:
    """Seeds as `random.seed` does, but ignores the clock, which would vary the verdict.

    Here it would repeat one code, or vary the verdict.
    """
    now = time.time()
    moment = a.timestamp() if hasattr(a, "timestamp") else a
    is_number = isinstance(moment, (int, float))
    from_clock = is_number and any(abs(moment / 1000**power - now) < _DAY for power in range(4))
    if a is not None and not from_clock:
        _seed_module(a, version)


def seed_from_entropy(generator: random.Random, a: Any = None, version: int = 2) -> None:
    _seed_generator(generator, ENTROPY.getrandbits(128) if a is None else a, version)
