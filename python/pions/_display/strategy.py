"""The solver's findings and a strategy's results, as text and as HTML."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from pions._core import Regles
from pions._display.pegs import (
    code_labels,
    code_svg,
    code_text,
    feedback_labels,
    feedback_svg,
    feedback_text,
)
from pions._display.tables import (
    Paint,
    block_html,
    paragraph_html,
    table_html,
    table_text,
    unpainted,
)
from pions._french import count, listed, number

if TYPE_CHECKING:
    from pions._solver.assistant import Solveur
    from pions._solver.evaluation import Evaluation
    from pions._solver.findings import Conflit, Explication, Row

REASONS = {
    "premier": "joue le premier code encore possible",
    "knuth": "rend le plus gros groupe aussi petit que possible",
    "parts": "forme le plus de groupes possible",
    "esperance": "laisse le moins de codes en moyenne",
    "entropie": "obtient le plus d'information en moyenne",
    "optimale": "gagne en un minimum de coups en moyenne",
}
_BAR_CHARACTERS, _BAR_PIXELS = 24, 120
_ROWS_AT_EACH_END = 6
_HISTOGRAM_LINES = 12
_SUSPECT = "à vérifier"


def solver_repr(solveur: Solveur) -> str:
    rows = count(len(solveur.historique), "coup")
    return f"<Solveur {solveur.strategie} : {rows}, {_codes_left(solveur.nombre_possibles())}>"


def solver_text(solveur: Solveur) -> str:
    conflit = solveur.conflit()
    if conflit is not None:
        return conflict_text(conflit)
    board = [board_text(solveur.regles, solveur.historique)] if solveur.historique else []
    return "\n".join([_solver_title(solveur), *board])


def solver_html(solveur: Solveur) -> str:
    conflit = solveur.conflit()
    if conflit is not None:
        return conflict_html(conflit)
    board = _board_html(solveur.regles, solveur.historique) if solveur.historique else ""
    return block_html(paragraph_html(_solver_title(solveur)), board)


def board_text(
    regles: Regles, rows: Sequence[Row], paint: Paint = unpainted, suspects: Collection[int] = ()
) -> str:
    return table_text([_BOARD_HEADINGS, *_board_lines(regles, rows, paint, suspects)])


def failed_game_text(regles: Regles, secret: list[Any], rows: Sequence[Row]) -> str:
    title = f"Le secret était : {code_text(secret, regles.couleurs)}."
    if not rows:
        return f"{title} L'historique était encore vide."
    lines = [
        (f"{row:>4}", code_text(guess, regles.couleurs), str(answer))
        for row, (guess, answer) in enumerate(rows, 1)
    ]
    if len(lines) > 2 * _ROWS_AT_EACH_END + 1:
        lines[_ROWS_AT_EACH_END:-_ROWS_AT_EACH_END] = [(" ...", "", "")]
    return f"{title}\n{table_text([('Coup', 'Proposition', 'Réponse'), *lines])}"


def conflict_text(conflit: Conflit) -> str:
    board = board_text(conflit.regles, conflit.historique, suspects=conflit.coups)
    return "\n".join([conflict_title(conflit), board, *conflict_remedies(conflit)])


def conflict_html(conflit: Conflit) -> str:
    board = _board_html(conflit.regles, conflit.historique, conflit.coups)
    remedies = map(paragraph_html, conflict_remedies(conflit))
    return block_html(paragraph_html(conflict_title(conflit)), board, *remedies)


def conflict_title(conflit: Conflit) -> str:
    rows = listed(map(str, conflit.coups))
    if len(conflit.coups) == 1:
        return f"Avec ces règles, aucun code ne donne la réponse du coup {rows}."
    return f"Les réponses des coups {rows} se contredisent : aucun code ne les donne toutes."


def conflict_remedies(conflit: Conflit) -> list[str]:
    remedies = [
        f"- au coup {row}, {listed(map(str, answers), 'ou')}"
        for row, answers in conflit.corrections.items()
        if answers
    ]
    if not remedies:
        return ["Changer une seule réponse ne suffira pas : il y a au moins deux erreurs."]
    return ["S'il n'y a qu'une erreur, la bonne réponse (bien placés, mal placés) est :", *remedies]


def explanation_text(explication: Explication) -> str:
    guess = code_text(explication.proposition, explication.regles.couleurs)
    rows = [
        (feedback_text(answer), number(size), _bar_text(size / explication.pire))
        for answer, size in explication.groupes.items()
    ]
    table = table_text([("Réponse", "Codes", ""), *rows])
    return "\n".join(
        [f"Proposition : {guess}.", _split_title(explication), table, *_verdict(explication)]
    )


def explanation_html(explication: Explication) -> str:
    regles = explication.regles
    rows = [
        (feedback_svg(answer, regles.longueur), _bar_html(size / explication.pire, size))
        for answer, size in explication.groupes.items()
    ]
    return block_html(
        code_svg(explication.proposition, palette=regles.couleurs),
        paragraph_html(_split_title(explication)),
        table_html(("Réponse", "Codes"), rows),
        *map(paragraph_html, _verdict(explication)),
    )


def evaluation_text(evaluation: Evaluation) -> str:
    compared = _compared(evaluation)
    width = _BAR_CHARACTERS // len(compared)
    bars = [
        (
            label,
            *(f"{_aligned(games, evaluation)} {_bar_text(share, width)}" for games, share in cells),
        )
        for label, cells in _histogram(compared)
    ]
    table = table_text([("", *(each.strategie for each in compared)), *_figures(compared), *bars])
    return "\n".join([_evaluation_title(evaluation), table, *_remarks(evaluation)])


def evaluation_html(evaluation: Evaluation) -> str:
    compared = _compared(evaluation)
    figures = [[escape(cell) for cell in row] for row in _figures(compared)]
    bars = [
        (label, *(_bar_html(share, games) for games, share in cells))
        for label, cells in _histogram(compared)
    ]
    return block_html(
        paragraph_html(_evaluation_title(evaluation)),
        table_html(("", *(each.strategie for each in compared)), [*figures, *bars]),
        *map(paragraph_html, _remarks(evaluation)),
    )


_BOARD_HEADINGS = ("Coup", "Proposition", "Bien placés", "Mal placés", "")


def _board_lines(
    regles: Regles, rows: Sequence[Row], paint: Paint, suspects: Collection[int]
) -> list[tuple[str, ...]]:
    return [
        (
            f"{row:>4}",
            code_labels(guess, regles.couleurs, paint),
            *feedback_labels(answer, paint),
            f"<- {_SUSPECT}" if row in suspects else "",
        )
        for row, (guess, answer) in enumerate(rows, 1)
    ]


def _board_html(regles: Regles, rows: Sequence[Row], suspects: Collection[int] = ()) -> str:
    mark = f" <strong>← {_SUSPECT}</strong>"
    cells = [
        (
            str(row),
            code_svg(guess, feedback=answer, palette=regles.couleurs) + mark * (row in suspects),
        )
        for row, (guess, answer) in enumerate(rows, 1)
    ]
    return table_html(("Coup", "Proposition et réponse"), cells)


def _codes_left(codes: int) -> str:
    return count(codes, "code possible", "codes possibles") if codes else "aucun code possible"


def _solver_title(solveur: Solveur) -> str:
    return f"Solveur « {solveur.strategie} » : {_codes_left(solveur.nombre_possibles())}."


def _split_title(explication: Explication) -> str:
    if explication.nombre_possibles == 1:
        return "Il ne reste qu'un code possible."
    codes, groups = number(explication.nombre_possibles), count(len(explication.groupes), "groupe")
    return f"Selon la réponse, les {codes} codes possibles forment {groups}."


def _verdict(explication: Explication) -> list[str]:
    if explication.nombre_possibles == 1:
        return ["C'est le secret." if explication.peut_gagner else "Ce n'est pas celui-ci."]
    worst, mean = count(explication.pire, "code"), number(explication.moyenne, 1)
    lines = [
        f"Il restera au pire {worst}, et en moyenne {mean}.",
        f"Cette proposition {'peut' if explication.peut_gagner else 'ne peut pas'} être le secret.",
    ]
    if explication.strategie is not None:
        lines.append(f"La stratégie « {explication.strategie} » {REASONS[explication.strategie]}.")
    return lines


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


def _bar_text(share: float, width: int = _BAR_CHARACTERS) -> str:
    return "#" * math.ceil(share * width)


def _bar_html(share: float, value: int) -> str:
    width = math.ceil(share * _BAR_PIXELS)
    return (
        f'<span style="white-space:nowrap"><svg width="{width + 6 * bool(width)}" height="10" '
        f'aria-hidden="true"><rect width="{width}" height="10" rx="2" fill="currentColor" '
        f'opacity=".45"/></svg>{number(value)}</span>'
    )
