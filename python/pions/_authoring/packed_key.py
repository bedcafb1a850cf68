"""An answer key as one line of text, with which a student checks without holding the reference."""

from __future__ import annotations

import json
import re
import zlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from pions._authoring.exercice import Exercice, exercise_of, parts_of
from pions._authoring.teacher_file import TeacherFile
from pions._core.text import code_lines
from pions._exercises.teacher.answer_key import Accepts, Key, Solved
from pions._exercises.teacher.keyed_exercise import KeyedExercise, exercise_for
from pions._student import records

_FORMAT = "1:"
_LARGEST_UNPACKED = 50_000_000
_FEWEST_CASES, _FEW_ANSWERS = 16, 8
_MOST_CASES_TRIED, _MOST_ANSWERS_TRIED = 1_000, 40
_SAMPLED = " Seule une partie est essayée ici : votre professeur en essaiera davantage."


@dataclass(frozen=True)
class _Packed:
    key: Key
    accepts: str = ""
    """Python that defines `accepte`, if the teacher gives it to students."""


def packed(exercice: Exercice, room: int, asked: Collection[str]) -> str:
    """Packs the part of a key that students may hold, cut to fit in `room` characters.

    `asked` are the names of the references that students must write themselves.
    """
    key, reference, accepts = parts_of(exercice)
    key = _without_answers(key, asked)
    if key.script or key.tested:
        return _as_text(_Packed(replace(key, solved=[])))
    if TeacherFile.of(reference).is_among(reference, [key.stage.classes]):
        raise ValueError(f"{key.name} : une classe fournie aux élèves appelle la référence.")
    is_provided = accepts and getattr(accepts, "__name__", "") in key.provided
    source = _accepting(key.name, accepts, reference) if is_provided else ""
    coverage = (key.coverage or "Ce sont les cas prévus par l'exercice.") + _SAMPLED
    key = replace(key, solved=shareable(key), coverage=coverage, is_partial=True)
    if accepts and not is_provided:
        key = _with_tried_answers(key, exercise_of(exercice).accepts)
    while True:
        text = _as_text(_Packed(key, source))
        if len(text) <= room or len(key.solved) <= max(_FEWEST_CASES, key.examples):
            return text
        key = replace(key, solved=key.solved[: max(len(key.solved) * 2 // 3, key.examples)])


def _as_text(record: _Packed) -> str:
    data = json.dumps(records.write(record), separators=(",", ":"))
    return _FORMAT + b64encode(zlib.compress(data.encode(), 9)).decode()


def _without_answers(key: Key, asked: Collection[str]) -> Key:
    """Takes out the teacher's code, and whatever would show where a starter is wrong."""
    starter, tested, script = key.starter, key.tested, key.script
    if starter:
        has_blanks = "..." in starter.source and not starter.has_only_mistakes
        lines = ((function, text) for (function, _, text), _ in code_lines(starter.source))
        given = tuple(each for each in lines if has_blanks and "..." not in each[1])
        starter = replace(starter, reference="", gaps=(), given_lines=given)
    if tested:
        named = set(re.findall(r"(?m)^(?:def|class) (\w+)", tested.sources[0]))
        if tested.name not in key.provided or not named.isdisjoint(asked):
            tested = tested._replace(sources=())
    if script:
        script = script._replace(runs=script.runs[: key.examples + len(script.runs) * 2 // 3 + 1])
    classes = re.findall(r"(?m)^class (\w+)", key.stage.classes)
    if not set(classes).isdisjoint(asked):
        bare = "\n".join(f"class {name}:\n    pass" for name in classes)
        key = replace(key, stage=replace(key.stage, classes=bare))
    return replace(key, assumed=(), starter=starter, tested=tested, script=script)


def _with_tried_answers(key: Key, accepts: Accepts | None) -> Key:
    """Asks the teacher's test, for each case, about the commonest answers to the others."""
    solved = key.solved[: max(_MOST_CASES_TRIED, key.examples)]
    answers = {repr(each.answer): each.answer for each in solved if not each.answer.raised}
    times = Counter(repr(each.answer) for each in solved)
    commonest = sorted(answers, key=lambda text: -times[text])[:_MOST_ANSWERS_TRIED]
    tried = tuple(answers[text] for text in commonest) if not key.stage.shows_state else ()

    def also_right(each: Solved) -> tuple[int, ...]:
        return tuple(rank for rank, other in enumerate(tried) if key.is_right(other, each, accepts))

    solved = [each._replace(also_right=also_right(each)) for each in solved]
    return replace(key, solved=solved, tried_answers=tried)


def shareable(key: Key) -> list[Solved]:
    """Gives the statement's examples, and two thirds of the other cases.

    The last third is the teacher's alone, so that a table of the answers passes for no function.
    Where there are few different answers, students get a case of each.
    """
    kept = key.examples + max((len(key.solved) - key.examples) * 2 // 3, 1)
    firsts = {key.family(each): rank for rank, each in reversed(list(enumerate(key.solved)))}
    has_few_answers = len(firsts) <= min(_FEW_ANSWERS, len(key.solved) // 2)
    rare = set(firsts.values()) if has_few_answers else set()
    return [each for rank, each in enumerate(key.solved) if rank < kept or rank in rare]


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
