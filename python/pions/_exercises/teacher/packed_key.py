"""An answer key as one line of text, with which a student checks without holding the reference."""

from __future__ import annotations

import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from pions._exercises.teacher.answer_key import Key
from pions._exercises.teacher.exercice import Exercice, parts_of
from pions._exercises.teacher.keyed_plan import KeyedExercise, exercise_for
from pions._exercises.teacher.teacher_file import TeacherFile
from pions._student import records

_FORMAT = "1:"
_LARGEST_UNPACKED = 50_000_000
_FEWEST_CASES = 16
_SAMPLED = " Seule une partie est essayée ici : votre professeur en essaiera davantage."


@dataclass(frozen=True)
class _Packed:
    key: Key
    accepts: str = ""
    """Python that defines `accepte`."""


def packed(exercice: Exercice, room: int) -> str:
    """Packs an exercise's key, with fewer cases if they do not all fit in `room` characters."""
    key, reference, accepts = parts_of(exercice)
    if TeacherFile.of(reference).is_among(reference, [key.stage.classes]):
        raise ValueError(f"{key.name} : une classe fournie aux élèves appelle la référence.")
    source = _accepting(key.name, accepts, reference) if accepts else ""
    coverage = (key.coverage or "Ce sont les cas prévus par l'exercice.") + _SAMPLED
    while True:
        data = json.dumps(records.write(_Packed(key, source)), separators=(",", ":"))
        text = _FORMAT + b64encode(zlib.compress(data.encode(), 9)).decode()
        if len(text) <= room or len(key.solved) <= _FEWEST_CASES:
            return text
        fewer = key.solved[: len(key.solved) * 2 // 3]
        key = replace(key, solved=fewer, coverage=coverage, is_partial=True)


@lru_cache(maxsize=32)
def unpacked(text: str) -> KeyedExercise:
    """Runs the teacher's `accepte`, if it holds one. Raises `ValueError`."""
    try:
        if not text.startswith(_FORMAT):
            raise ValueError
        data = zlib.decompressobj().decompress(b64decode(text[len(_FORMAT) :]), _LARGEST_UNPACKED)
        found = records.read(json.loads(data), _Packed)
        names: dict[str, Any] = {}
        exec(found.accepts, names)
    except Exception:
        raise ValueError(
            "cette ligne est abîmée, ou vient d'une version plus récente de pions. Reprenez le "
            "fichier d'origine."
        ) from None
    return exercise_for(found.key, names.get("accepte"), text)


def _accepting(name: str, accepts: Any, reference: Any) -> str:
    statements = TeacherFile.of(accepts).definition(accepts, "accepte")
    if not statements or getattr(accepts, "__closure__", None):
        raise ValueError(
            f"{name} : pour être donnée aux élèves, accepte doit être écrite avec def, dans le "
            "fichier de l'exercice et hors de toute fonction."
        )
    source = "\n".join(statements)
    if TeacherFile.of(reference).is_among(reference, statements) or "Exercice(" in source:
        raise ValueError(
            f"{name} : accepte se sert de la référence, que les élèves recevraient donc avec "
            "elle. Écrivez accepte sans l'appeler."
        )
    return source
