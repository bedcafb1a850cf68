"""The mistakes that can be named in any exercise, from the shape of the wrong answers."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pions._judge import diagnoses
from pions._judge.exercises.custom.key import Answer, Key, Solved, agree, tidied
from pions._judge.result import Departure, Diagnosis
from pions._runtime.outcome import Outcome
from pions._runtime.plain import shown
from pions._text.french import ascii_only, unaccented

NOT_IN_PLACE = Diagnosis(
    "pas_en_place",
    "La fonction renvoie un nouveau résultat au lieu de modifier ce qu'elle reçoit",
    "L'énoncé demande un travail en place : c'est la valeur donnée en argument qui doit changer. "
    "Écrire « parametre = ... » dans la fonction ne la change pas ; « parametre[i] = ... », si.",
)
ARGUMENT_CHANGED = Diagnosis(
    "argument_modifie",
    "Le résultat est bon, mais la fonction modifie ce qu'elle reçoit",
    "L'énoncé demande que les arguments restent intacts. Attention : « copie = liste » ne copie "
    "rien, et donne seulement un second nom à la même liste.",
)
NOT_RAISED = Diagnosis(
    "exception_manquante",
    "La fonction ne lève pas l'erreur demandée",
    "Les cas ordinaires sont bons. Pour ceux que l'énoncé refuse, il faut lever l'erreur qu'il "
    "indique, avec raise, ou avec assert pour une AssertionError.",
)
RETURNS = Diagnosis(
    "return_au_lieu_de_print",
    "Le texte est renvoyé au lieu d'être affiché",
    "L'énoncé demande un affichage. return donne une valeur au programme sans rien montrer.",
    is_slip=True,
)
NEAR_TEXT = Diagnosis(
    "texte_approche",
    "Le texte affiché est presque celui qui est demandé",
    "Il n'en diffère que par des espaces, des majuscules ou des accents. Comparez les deux textes "
    "caractère par caractère.",
    is_slip=True,
)
IS_FOR_EQUALS = replace(
    diagnoses.IS_FOR_EQUALS,
    title="Des valeurs sont comparées avec is",
    hint="is demande si deux valeurs sont le même objet en mémoire. Deux valeurs peuvent être "
    "égales sans l'être. Recopié tel quel, l'exemple peut sembler juste, car Python partage les "
    "valeurs écrites dans un programme.",
)

_TRUTHS = {"true": True, "vrai": True, "false": False, "faux": False}
_FEWEST_FOR_A_CONSTANT = 4


class Mistake(NamedTuple):
    diagnosis: Diagnosis
    departure: Departure | None = None
    """Set when the logic is right."""


class Call(NamedTuple):
    solved: Solved
    outcome: Outcome
    got: Answer
    has_failed: bool


def mistake_in(
    key: Key, calls: Sequence[Call], is_right: Callable[[Answer, Solved], bool]
) -> Mistake | None:
    """Each explanation must account for every failure."""
    failed = [call for call in calls if call.has_failed]
    ordinary = [call for call in calls if not call.solved.answer.raised]
    idles = all(agree(call.got, key.idle(call.solved)) for call in ordinary)

    def would_pass(mended: Callable[[Call], Answer]) -> bool:
        return all(
            each.outcome.has_value and is_right(mended(each), each.solved) for each in failed
        )

    def returned(call: Call) -> object:
        value = call.outcome.value
        return value[0] if key.stage.shows_state and type(value) is tuple and value else value

    if all(call.solved.answer.raised for call in failed) and len(ordinary) > 1 and not idles:
        return Mistake(NOT_RAISED)
    if key.printing and would_pass(lambda c: c.got._replace(printed=tidied(str(returned(c))))):
        return Mistake(RETURNS, Departure.PRINTED)
    if key.printing and would_pass(_as_spelt):
        return Mistake(NEAR_TEXT)
    if key.is_in_place and not key.stage.is_class:
        if would_pass(lambda c: c.got._replace(state=_as_state(returned(c), c))):
            return Mistake(NOT_IN_PLACE)
    elif would_pass(lambda c: c.got._replace(state=c.solved.answer.state)):
        return None if key.is_in_place else Mistake(ARGUMENT_CHANGED)
    if would_pass(_as_printed):
        return Mistake(diagnoses.PRINTS, Departure.PRINTED)
    if would_pass(lambda c: c.got._replace(value=_truth(c.got.value))):
        return Mistake(diagnoses.TRUTH_AS_TEXT, Departure.FORM)
    judged = [call for call in ordinary if call.solved.method in key.returning]
    if not judged or not all(call.outcome.has_value for call in ordinary):
        return None
    values = {shown(call.got.value, 10**6) for call in judged}
    if values == {"None"}:
        return Mistake(diagnoses.NO_RETURN)
    if len(values) == 1 and len(judged) >= _FEWEST_FOR_A_CONSTANT and not key.is_in_place:
        return Mistake(diagnoses.constant(values.pop()[:40]))
    if all(call.got.value is None and call.solved.answer.value is False for call in failed):
        return Mistake(diagnoses.FALSE_MISSING, Departure.FORM)
    if all(call.got.value is None and call.solved.answer.value is True for call in failed):
        return Mistake(diagnoses.TRUE_MISSING)
    return None


def _as_state(returned: object, call: Call) -> object:
    """The result in the place of the argument that should have changed."""
    before, after = call.solved.case.arguments, call.solved.answer.state or ()
    return [old if agree(old, new) else returned for old, new in zip(before, after)]


def _as_printed(call: Call) -> Answer:
    """The right value, if that is what ends the text shown in place of a result."""
    expected = call.solved.answer.value
    parts = expected if type(expected) is tuple else ()
    texts = filter(None, (str(expected).strip(), " ".join(map(str, parts))))
    printed = call.outcome.printed.strip()
    is_shown = any(re.search(rf"(?:^|[\s:=]){re.escape(text)}\Z", printed) for text in texts)
    is_shown |= expected == "" and call.outcome.printed == "\n"
    return call.got._replace(value=expected) if is_shown and call.got.value is None else call.got


def _as_spelt(call: Call) -> Answer:
    """In a drawing, which has no word or number, spaces are the exercise."""
    texts = expected, _ = call.solved.answer.printed, call.got.printed
    is_near = len({unaccented(each).lower().replace(" ", "") for each in texts}) == 1
    has_words = len({each for each in expected if each.isalnum()}) > 1
    return call.got._replace(printed=expected) if is_near and has_words else call.got


def _truth(value: object) -> object:
    return _TRUTHS.get(ascii_only(value).lower(), value) if isinstance(value, str) else value
