"""An answer key as it is made, and those made lately: the desk reads its assignment often."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from pions._authoring.account import Strength
from pions._exercises.teacher.answer_key import Key

_MOST_KEPT = 64


class Made(NamedTuple):
    key: Key
    is_derived: bool
    strength: Strength | None
    """None if it has not been measured: no case could have been added."""
    files: Sequence[Path]
    """Those that the reference was seen to read."""
    model: str = ""
    """For tests or a console program: a right answer."""
    starter: str = ""
    listed_examples: int = 0
    """So many of the first cases come from `exemples`."""


_recent: dict[str, Made] = {}


def made_once(inputs: object, files: Sequence[Path], make: Callable[[], Made]) -> Made:
    """`inputs` and the content of `files` are all that it depends on. With None, it is not kept."""
    contents = (path.read_bytes() for path in files)
    digest = sha256(b"\0".join([ascii((inputs, files)).encode(), *contents])).hexdigest()
    made = _recent.get(digest) or make()
    if inputs is not None and made.files == files:
        _recent[digest] = made
        if len(_recent) > _MOST_KEPT:
            del _recent[next(iter(_recent))]
    return made
