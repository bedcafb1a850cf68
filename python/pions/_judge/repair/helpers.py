"""Whether a function would be right if one of its helpers were."""

from __future__ import annotations

from pions._judge.repair.search import Search
from pions._judge.repair.workshop import Workshop
from pions._source.edits.edit import EVIDENT, Change, Edit, Fault

_STAND_IN = """\
def {name}(*arguments, **options):
    from pions._core import positionnement, victoire
    codes = [each for each in arguments if isinstance(each, (list, tuple, str))][:2]
    return {result}
"""
# What a right helper returns, for each exercise and each way of doing it.
_RESULTS = {
    "positionnement": (
        "positionnement(*codes)",
        "list(positionnement(*codes))",
        "positionnement(*codes)[0]",
    ),
    "victoire": ("victoire(*codes)",),
    "informations": ("None",),
}


def right_with(shop: Workshop, search: Search) -> tuple[tuple[str, str], ...]:
    """Pairs of a helper and the exercise whose reference, in its place, makes the work right."""
    helpers = [each for each in enumerate(shop.opened.pieces) if not each[1].is_graded]
    return tuple(
        (piece.name, exercise)
        for rank, piece in helpers
        for exercise, results in _RESULTS.items()
        if exercise != shop.plan.exercise.name
        and any(search.is_enough(_replaced(rank, piece.name, piece.text, each)) for each in results)
    )


def _replaced(rank: int, name: str, text: str, result: str) -> Change:
    stand_in = _STAND_IN.format(name=name.rpartition(".")[2], result=result)
    return Change(rank, Edit(0, len(text), stand_in, Fault.CALL, EVIDENT, 1, 1))
