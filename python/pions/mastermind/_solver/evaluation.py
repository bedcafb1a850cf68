"""`evaluer_strategie`: how a strategy fares against every secret."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any, cast

from pions._core import Regles
from pions._core.solver import Tree, read_rules
from pions._student.environment import is_contained
from pions._student.stand_ins.fake_windows import Decoration
from pions._text.french import count, number
from pions._text.saving import write_file
from pions._text.terminal import inert
from pions._ui.tables import (
    block_html,
    paragraph_html,
    table_html,
    table_text,
)
from pions.mastermind._solver.displays import BAR_CHARACTERS, bar_html, bar_text, progress
from pions.mastermind._solver.strategies import read_strategy
from pions.mastermind._solver.student import DEEPEST_TREE, Function, Tournament

# As dicts, this many nodes take about 150 MB.
_LARGEST_TREE = 300_000
_HISTOGRAM_LINES = 12


@dataclass(frozen=True, repr=False)
class Evaluation:
    """Les résultats d'une stratégie, jouée une fois contre chaque secret.

    strategie : son nom.
    distribution : le nombre de parties gagnées en 1 coup, en 2 coups, en 3 coups...
    reperes : pour une stratégie écrite en Python, les résultats de "knuth" et de "optimale".
    """

    strategie: str
    regles: Regles
    distribution: list[int]
    reperes: dict[str, Evaluation]
    _tree: Callable[[], dict[str, Any] | None] = field(compare=False)

    @property
    def total(self) -> int:
        """Le nombre de coups joués en tout, coups gagnants compris."""
        return sum(guesses * games for guesses, games in enumerate(self.distribution, 1))

    @property
    def moyenne(self) -> float:
        """Le nombre moyen de coups par partie."""
        return self.total / self.regles.nombre_codes

    @property
    def pire(self) -> int:
        """Le nombre de coups de la plus longue partie."""
        return len(self.distribution)

    def arbre(self) -> dict[str, Any]:
        """Renvoie l'arbre de décision, sous forme de dictionnaires emboîtés.

        Chaque nœud donne sa "proposition", le nombre de codes "possibles" avant de la jouer,
        "peut_gagner", et dans "suite" le nœud qui suit chaque réponse, notée "bien,mal".
        """
        if self.regles.nombre_codes > _LARGEST_TREE or self.pire > DEEPEST_TREE:
            raise ValueError(
                f"cet arbre est trop grand : la limite est de {number(_LARGEST_TREE)} secrets, "
                f"et de {DEEPEST_TREE} coups par partie."
            )
        tree = self._tree()
        if tree is None:
            raise ValueError(
                "cette stratégie n'a pas d'arbre de décision : après un même historique, elle "
                "ne joue pas toujours le même coup."
            )
        return tree

    def exporter(self, fichier: str | os.PathLike[str]) -> None:
        """Écrit les règles, les résultats et l'arbre de décision dans un fichier JSON."""
        import json

        if not isinstance(fichier, (str, os.PathLike)):
            raise TypeError('fichier doit être un nom de fichier, comme "arbre.json".')
        folder = os.path.dirname(fichier)
        if folder and not os.path.isdir(folder):
            raise FileNotFoundError(f"le dossier {inert(folder)} n'existe pas.")
        settings = ("couleurs", "longueur", "doublons", "vides")
        document = {
            "format": 1,
            "strategie": self.strategie,
            "regles": {name: getattr(self.regles, name) for name in settings},
            "total": self.total,
            "distribution": self.distribution,
            "arbre": self.arbre(),
        }
        text = json.dumps(document, ensure_ascii=False, default=_plain_peg)
        write_file(Path(fichier), f"{text}\n".encode("utf-8", "backslashreplace"))

    def __repr__(self) -> str:
        return evaluation_text(self)

    def _repr_html_(self) -> str:
        return evaluation_html(self)


def evaluer_strategie(
    strategie: str | Function,
    regles: Regles | None = None,
    *,
    deterministe: bool = False,
    progression: bool = True,
) -> Evaluation:
    """Joue une stratégie contre chacun des secrets possibles, et renvoie ses résultats.

    strategie : "premier", "knuth", "parts", "esperance", "entropie", "optimale", ou votre
    propre fonction. Elle reçoit l'historique de la partie, une liste de couples
    (proposition, (bien placés, mal placés)), et renvoie la proposition suivante.
    regles : les règles du jeu, comme Regles(doublons=True) ; par défaut, celles du cours.
    deterministe : True si votre fonction ne dépend que de l'historique. Elle n'est alors
    appelée qu'une fois par historique, ce qui va bien plus vite.
    progression : False pour ne rien afficher pendant un long calcul.

    >>> resultats = evaluer_strategie("knuth")
    >>> resultats.total, resultats.pire, resultats.distribution
    (1490, 5, [1, 3, 53, 191, 112])
    """
    for option, value in (("deterministe", deterministe), ("progression", progression)):
        if value not in (True, False):
            raise TypeError(f"{option} doit être True ou False.")
    if not callable(strategie):
        name = read_strategy(strategie, "une fonction, sans parenthèses, ou un nom de stratégie")
        return _built_in(name, read_rules(regles), progression)
    if is_contained():
        # A copy that is being played runs its cells at every game, and this one takes seconds.
        return cast(Evaluation, Decoration())
    regles = read_rules(regles)
    tournament = Tournament(strategie, regles, deterministe)
    with progress("Parties jouées", progression) as show:
        distribution = tournament.play_all(show)
    yardsticks = {name: _built_in(name, regles, progression) for name in _yardsticks(regles)}
    return Evaluation(_name_of(strategie), regles, distribution, yardsticks, tournament.tree)


def _built_in(name: str, regles: Regles, shows_progress: bool) -> Evaluation:
    with progress(f"Stratégie {name}", shows_progress) as show:
        tree = Tree(regles, name, show)
    return Evaluation(name, regles, tree.distribution(), {}, tree.as_dict)


def _yardsticks(regles: Regles) -> list[str]:
    """Nobody asked for the optimum, so it comes only where it takes seconds at most."""
    is_quick = regles.nombre_codes <= (5040 if regles.longueur <= 4 else 1600)
    return ["knuth", "optimale"] if is_quick else ["knuth"]


def _name_of(function: Function) -> str:
    name = str(getattr(function, "__name__", ""))
    return name if name.isidentifier() else "fonction"


def _plain_peg(peg: Any) -> object:
    """A colour of a type that JSON lacks."""
    return peg.tolist() if hasattr(peg, "tolist") else str(peg)


def evaluation_text(evaluation: Evaluation) -> str:
    compared = _compared(evaluation)
    width = BAR_CHARACTERS // len(compared)
    bars = [
        (
            label,
            *(f"{_aligned(games, evaluation)} {bar_text(share, width)}" for games, share in cells),
        )
        for label, cells in _histogram(compared)
    ]
    table = table_text([("", *(each.strategie for each in compared)), *_figures(compared), *bars])
    return "\n".join([_evaluation_title(evaluation), table, *_remarks(evaluation)])


def evaluation_html(evaluation: Evaluation) -> str:
    compared = _compared(evaluation)
    figures = [[escape(cell) for cell in row] for row in _figures(compared)]
    bars = [
        (label, *(bar_html(share, games) for games, share in cells))
        for label, cells in _histogram(compared)
    ]
    return block_html(
        paragraph_html(_evaluation_title(evaluation)),
        table_html(("", *(each.strategie for each in compared)), [*figures, *bars]),
        *map(paragraph_html, _remarks(evaluation)),
    )


def _compared(evaluation: Evaluation) -> list[Evaluation]:
    return [evaluation, *evaluation.reperes.values()]


def _evaluation_title(evaluation: Evaluation) -> str:
    secrets = number(evaluation.regles.nombre_codes)
    return f"Stratégie « {evaluation.strategie} », jouée contre les {secrets} secrets."


def _figures(compared: Sequence[Evaluation]) -> list[tuple[str, ...]]:
    return [
        ("Coups en moyenne", *(number(each.moyenne, 3) for each in compared)),
        ("Coups au pire", *(number(each.pire) for each in compared)),
        ("Coups en tout", *(number(each.total) for each in compared)),
    ]


def _histogram(compared: Sequence[Evaluation]) -> list[tuple[str, list[tuple[int, float]]]]:
    """Each line's label, and for each strategy its games and their share of the longest bar."""
    spans = _spans(max(each.pire for each in compared))
    games = [[sum(each.distribution[low - 1 : high]) for each in compared] for low, high in spans]
    most = max(map(max, games))
    return [
        (
            f"Gagnées en {low}" + (f" à {high}" if high > low else ""),
            [(won, won / most) for won in line],
        )
        for (low, high), line in zip(spans, games)
    ]


def _spans(longest: int) -> list[tuple[int, int]]:
    """One line for each length of game, then ranges that double, for a very slow strategy."""
    spans = [(length, length) for length in range(1, min(longest, _HISTOGRAM_LINES) + 1)]
    while spans[-1][1] < longest:
        spans.append((spans[-1][1] + 1, min(longest, 2 * spans[-1][1])))
    return spans


def _remarks(evaluation: Evaluation) -> list[str]:
    remarks, allowed = [], evaluation.regles.coups
    too_long = sum(evaluation.distribution[allowed:])
    if too_long:
        games = count(too_long, "partie dépasse", "parties dépassent")
        remarks.append(f"{games} la limite de {count(allowed, 'coup')}.")
    if evaluation.reperes:
        remarks.append("Pour comparer, knuth est la stratégie du mathématicien Donald Knuth.")
    if evaluation.reperes and "optimale" not in evaluation.reperes:
        remarks.append("Avec ces règles, la stratégie optimale serait trop longue à calculer.")
    elif evaluation.reperes and evaluation.total < evaluation.reperes["optimale"].total:
        remarks += [
            "Aucune stratégie ne bat l'optimale en moyenne : la vôtre a eu de la chance,",
            "ou bien elle se souvient des parties précédentes.",
        ]
    return remarks


def _aligned(games: int, evaluation: Evaluation) -> str:
    return number(games).rjust(len(number(evaluation.regles.nombre_codes)))
