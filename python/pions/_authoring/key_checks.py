"""Refuses an answer key that could not tell right work from wrong."""

from __future__ import annotations

from pions._authoring import reference_run
from pions._exercises.teacher.answer_key import Accepts, Key
from pions._exercises.teacher.comparing import agree
from pions._student.plain_values import shown


class SameAnswers(ValueError):
    """Every case has the same answer."""


def check_key(key: Key, accepts: Accepts | None, may_be_constant: bool) -> None:
    answered = [each for each in key.solved if not each.answer.raised]
    changing = (each for each in answered if not agree(each.answer.state, key.idle(each).state))
    if key.stage.shows_state and not key.stage.is_class:
        changed = next(changing, None)
        if key.is_in_place and changed is None:
            raise ValueError("en_place : la référence ne modifie jamais ses arguments.")
        if changed and not key.is_in_place:
            call = reference_run.written(key, changed.case)
            raise ValueError(f"intacts : dans {call}, la référence modifie ses arguments.")
    if len(set(map(key.family, key.solved))) < 2 and not (key.samples or may_be_constant):
        raise SameAnswers(
            "cas : il faut des cas dont les résultats diffèrent, sans quoi une fonction constante "
            "serait juste. Si la référence modifie ce qu'elle reçoit, ajoutez en_place=True."
        )
    if not accepts:
        return
    for each in answered:
        if not key.is_right(each.answer, each, accepts):
            call = reference_run.written(key, each.case)
            raise ValueError(
                f"accepte : pour {call}, elle refuse le résultat de la "
                f"référence, {shown(key.judged(each.answer, each), 80)}, ou provoque une erreur. "
                "Elle reçoit le tuple des arguments, puis le résultat."
            )
    if all(key.is_right(key.idle(each), each, accepts) for each in answered):
        raise ValueError("accepte : elle accepte même une fonction qui ne fait rien.")
