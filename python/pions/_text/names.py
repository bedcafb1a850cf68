"""People's names, compared whatever their accents, case and punctuation."""

from __future__ import annotations

import re

from pions._text.french import unaccented

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_WORD = re.compile(r"[0-9]+|[^\W0-9_]+")


def words(name: str) -> tuple[str, ...]:
    """The name "Élève-07" gives ("eleve", "7")."""
    bare = unaccented(name.casefold().translate(_LIGATURES))
    return tuple(word.lstrip("0") or "0" for word in _WORD.findall(bare))


def natural_order(name: str) -> tuple[tuple[str, ...], str]:
    """A sort key that puts "eleve-2" before "eleve-10", and "É" with "E"."""
    return tuple(word.zfill(20) if word.isdigit() else word for word in words(name)), name
