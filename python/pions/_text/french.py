"""Small pieces of French grammar and typography for messages."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable


def number(value: float, decimals: int = 2) -> str:
    """Writes a number in French: "129 600", "14,5"."""
    whole, _, fraction = f"{value:,.{decimals}f}".partition(".")
    fraction = fraction.rstrip("0")
    return whole.replace(",", " ") + (f",{fraction}" if fraction else "")


def percent(share: float) -> str:
    """Writes a share as a percentage: "8,8 %"."""
    return f"{number(100 * share, 1)} %"


def moment(date: str) -> str:
    """Writes "2026-01-31 14:05" as "31/01/2026 à 14 h 05". The hour may be missing."""
    day, _, hour = date.partition(" ")
    return "/".join(reversed(day.split("-"))) + (f" à {hour.replace(':', ' h ')}" if hour else "")


def count(value: float, singular: str, plural: str | None = None) -> str:
    """Writes a number and its noun. In French the plural starts at two."""
    noun = singular if abs(value) < 2 else plural or f"{singular}s"
    return f"{number(value)} {noun}"


def listed(items: Iterable[str], conjunction: str = "et", *, most: int | None = None) -> str:
    """Joins as in "rouge, vert et bleu". Past `most` items, it ends with "et d'autres"."""
    words = list(items) or [""]
    if most is not None and len(words) > most:
        words[most:] = ["d'autres"]
    *first, last = words
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def unaccented(text: str) -> str:
    """Takes the accents off: "Élève" gives "Eleve". Letters of other alphabets stay."""
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def ascii_only(text: str) -> str:
    """Takes the accents off, and drops the characters that ASCII lacks."""
    return unaccented(text).encode("ascii", "ignore").decode()


def ordinal(rank: int) -> str:
    """For a feminine noun."""
    return "1re" if rank == 1 else f"{rank}e"
