"""Makes it a given day, so that answers handed out on Monday are still right on Friday."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

_CLOCKS = (datetime.date, datetime.datetime)


class _Stopped(type):
    """Stands for a class of `datetime`, whose own methods cannot be replaced."""

    real: Any

    def __call__(cls, *given: object, **named: object) -> object:
        return cls.real(*given, **named)

    def __getattr__(cls, name: str) -> object:
        return getattr(cls.real, name)

    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, cls.real)


def may_be_read(values: Iterable[object]) -> bool:
    return any(value is clock for value in values for clock in (datetime, *_CLOCKS))


@cache
def _stand_ins(day: int) -> dict[int, type]:
    noon = datetime.datetime.fromordinal(day).replace(hour=12)

    def now(tz: datetime.tzinfo | None = None) -> datetime.datetime:
        return noon.replace(tzinfo=tz)

    date, moment = _CLOCKS
    return {
        id(date): _Stopped("date", (), {"real": date, "today": noon.date}),
        id(moment): _Stopped("datetime", (), {"real": moment, "today": now, "now": now}),
    }


@contextmanager
def on_day(day: int, variables: Iterable[tuple[dict[str, Any], str]]) -> Iterator[None]:
    """`day` is an ordinal. `variables` may hold what `from datetime import date` gave."""
    stand_ins = _stand_ins(day)
    places = [(vars(datetime), "date"), (vars(datetime), "datetime"), *variables]
    held = [
        (space, name, space[name]) for space, name in places if id(space.get(name)) in stand_ins
    ]
    for space, name, real in held:
        space[name] = stand_ins[id(real)]
    try:
        yield
    finally:
        for space, name, real in held:
            space[name] = real
