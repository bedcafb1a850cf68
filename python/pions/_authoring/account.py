"""Tells the teacher, in French, what an exercise's cases assume and how much they catch."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pions._exercises.teacher import answer_key
from pions._exercises.teacher.answer_key import Assumed, Key
from pions._text.french import count, listed, number

_FEW_CASES = 10
_LONGEST_CALL = 200


class Strength(NamedTuple):
    mistakes: int = 0
    caught: int = 0
    hidden: int = 0
    """Of the others, those that show outside the assumptions."""
    added: int = 0
    """The cases that were sought to catch some."""


def account(key: Key, strength: Strength, is_derived: bool, reads_files: bool) -> str:
    cases = len(key.script.runs) if key.script else len(key.solved)
    origin = ", tirés de vos exemples" if key.examples else ", tirés des annotations"
    if not is_derived:
        origin = f", dont {count(strength.added, 'ajouté')} aux vôtres" if strength.added else ""
    lines = [f"{key.name} : {count(cases, 'cas', 'cas')}{origin}.", *_strength(strength)]
    if key.tested:
        versions = count(len(key.tested.sources) - 1, "version fausse", "versions fausses")
        lines = [f"{key.name} : les tests sont essayés sur {key.tested.name} et sur {versions}."]
    elif is_derived and cases < _FEW_CASES and key.parameters and not reads_files:
        lines.append("C'est peu. Si d'autres cas existent, ajoutez-en aux exemples.")
    if key.assumed:
        lines += ["Hypothèses, hors desquelles une copie ne perd rien :"]
        lines += [f"- {assumption_told(key, each)}" for each in key.assumed]
    return "\n  ".join(lines)


def _strength(strength: Strength) -> Iterator[str]:
    total, caught, hidden, _ = strength
    if not total:
        return
    tried = count(total, "erreur simple glissée", "erreurs simples glissées")
    others = [f"{number(hidden)} hors des hypothèses seulement"] if hidden else []
    if idle := total - caught - hidden:
        others.append(f"{number(idle)} sans effet sur les cas essayés")
    rest = f" Les autres : {listed(others)}." if others else ""
    yield f"Sur {tried} dans votre code, ils en repèrent {number(caught)}.{rest}"


def assumption_told(key: Key, assumed: Assumed) -> str:
    if key.script:
        return f"{assumed.wording}."
    if not assumed.outside:
        return f"{assumed.wording} : votre code refuse les autres cas."
    call = "; ".join(answer_key.call_lines(key, assumed.outside[0].case, key.name))
    shown = call if len(call) <= _LONGEST_CALL else f"{call[:_LONGEST_CALL]}…"
    return f"{assumed.wording}. Sinon, ajoutez l'exemple {shown}"
