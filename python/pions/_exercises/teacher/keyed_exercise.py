"""The exercise that an answer key makes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

from pions._conventions.parameters import Role
from pions._conventions.pegs import only_the_first
from pions._exercises.plan import Exercise
from pions._exercises.teacher.answer_key import Accepts, Key
from pions._exercises.teacher.keyed_plan import KeyedPlan
from pions._exercises.teacher.tests_plan import TestsPlan
from pions._student.call.convention import Call, Channel, Convention, Input
from pions._student.call.describe import Signature


@dataclass(frozen=True)
class KeyedExercise(Exercise):
    origin: Any = None
    """The `Exercice` that it was made from, or the packed text that it was read from."""
    key: Key | None = None
    accepts: Accepts | None = None


def exercise_for(key: Key, accepts: Accepts | None, origin: object) -> KeyedExercise:
    def may_be_done_by(signature: Signature) -> bool:
        return signature.name.endswith(".__init__") == key.stage.is_class

    return KeyedExercise(
        key.name,
        ", ".join(key.parameters),
        tuple(Role(name, is_needed=True) for name in roles_of(key)),
        partial(TestsPlan, key.tested) if key.tested else partial(KeyedPlan, key, accepts),
        only_the_first,
        may_be_done_by=may_be_done_by,
        forbidden=key.forbidden,
        required=key.required,
        given_lines=key.starter.given_lines if key.starter else (),
        provided=key.provided,
        origin=origin,
        key=key,
        accepts=accepts,
    )


def key_of(exercise: Exercise | None) -> Key | None:
    return exercise.key if isinstance(exercise, KeyedExercise) else None


def roles_of(key: Key) -> tuple[str, ...]:
    return tuple(f"argument {rank}" for rank in range(len(key.parameters)))


def as_stated(key: Key) -> Convention:
    """How the reference is called."""
    inputs = tuple(Input(Channel.ARGUMENT, role, role) for role in roles_of(key))
    return Convention((Call(key.name, inputs),))
