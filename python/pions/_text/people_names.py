"""People's names, compared whatever their accents, case and punctuation."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from pions._text.french import ascii_only, unaccented

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_WORD = re.compile(r"[0-9]+|[^\W0-9_]+")


@lru_cache(maxsize=16_384)
def words(name: str) -> tuple[str, ...]:
    """The name "Élève-07" gives ("eleve", "7")."""
    bare = unaccented(name.casefold().translate(_LIGATURES))
    return tuple(word.lstrip("0") or "0" for word in _WORD.findall(bare))


def sorted_words(name: str) -> str:
    """The same for "UN Élève" and "eleve_un"."""
    return " ".join(sorted(words(name)))


def slug(name: str) -> str:
    """Turns a name into a file's: "Lætitia Cœur" gives "laetitia-coeur". Other alphabets stay."""
    letters = unicodedata.normalize("NFC", name.casefold()).translate(_LIGATURES)
    return re.sub("-+", "-", "".join(map(_in_a_slug, letters))).strip("-")


def _in_a_slug(char: str) -> str:
    if latin := ascii_only(char):
        return re.sub("[^a-z0-9_]", "-", latin.lower())
    return char if unicodedata.category(char)[0] in "LMN" else "-"


def natural_order(name: str) -> tuple[tuple[str, ...], str]:
    """Makes a sort key that puts "eleve-2" before "eleve-10", and "É" with "E"."""
    return tuple(word.zfill(20) if word.isdigit() else word for word in words(name)), name
