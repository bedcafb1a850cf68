"""The clickable board of Objectif Somme. `Partie` holds the game, and this only draws it."""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import NamedTuple

from pions._core.somme import Etape, Partie, generer
from pions._ui.widgets.base import Board, button, element
from pions._ui.widgets.student_function import Plugged, attempt, verdict_html
from pions.objectif_somme._views import RULES, WON

_KEYS = {"a": "undo", "backspace": "undo", "?": "hint", "i": "hint", "r": "restart", "n": "new"}
_STATES = {"open": "", "emptied": ", vidée", "kept": ", gardée"}
_NEXT_MOVE = {"open": Partie.vider, "emptied": Partie.garder, "kept": Partie.remettre}
_DISAGREES = "Votre fonction n'est pas d'accord avec la référence."
_COLUMNS_ON_A_PHONE = 6
_SWIPE = "Faites glisser le plateau pour voir les cibles →"
_HELP = (
    "Un clic vide une case, un deuxième la garde, un troisième la remet comme au départ.<br>"
    "Après un clic sur le plateau : les flèches puis Espace ; A annule, I donne un indice, R "
    "recommence."
)


class _Disagreement(NamedTuple):
    board: list[list[int]]
    call: str


class PlateauSomme(Board):
    """Un plateau d'Objectif Somme cliquable. Son attribut partie est la Partie affichée."""

    _css = Board._css + Path(__file__).with_suffix(".css").read_text(encoding="utf-8")

    def __init__(self, partie: Partie, function: Callable[..., object] | None) -> None:
        self._plugged = None if function is None else Plugged(function)
        super().__init__("Plateau d'Objectif Somme", _KEYS, self._begin(partie))

    @property
    def partie(self) -> Partie:
        return self._partie

    def _begin(self, partie: Partie) -> str:
        self._partie = partie
        self._hint: Etape | None = None
        self._verdict = ""
        self._disagreement: _Disagreement | None = None
        return self._moved(RULES)

    def _act(self, action: str) -> str:
        verb, *numbers = action.split(" ")
        if self._plugged and (self._plugged.catch_up() or verb == "retry"):
            self._retry(self._plugged)
        if verb == "retry":
            return _DISAGREES if self._disagreement else "Votre fonction est maintenant d'accord."
        if verb == "cell":
            return self._cycle(*map(int, numbers))
        if verb == "hint":
            return self._advise()
        if verb == "new":
            return self._begin(self._another())
        if verb == "undo":
            return (
                self._moved("Coup annulé.") if self._partie.annuler() else "Aucun coup à annuler."
            )
        restarted = self._partie.recommencer()
        return self._moved("Le plateau est comme au départ.") if restarted else RULES

    def _cycle(self, row: int, column: int) -> str:
        if not _NEXT_MOVE[self._states()[row][column]](self._partie, row, column):
            raise ValueError("Cette case est vide depuis le départ.")
        state = _STATES[self._states()[row][column]].lstrip(", ") or "remise comme au départ"
        return self._moved(f"Case L{row} C{column} {state}.")

    def _advise(self) -> str:
        if self._hint is not None and (followed := self._partie.suivre_indice()):
            return self._moved(followed.texte)
        self._hint = self._partie.indice()
        return WON if self._hint is None else f"Indice : {self._hint.texte}"

    def _another(self) -> Partie:
        if not self._partie.gagnee:
            raise ValueError("Terminez cette grille pour en avoir une nouvelle.")
        puzzle = self._partie.grille
        size = len(puzzle.ciblesLignes), len(puzzle.ciblesColonnes)
        return Partie(generer(*size, niveau=puzzle.niveau))

    def _moved(self, status: str) -> str:
        self._hint = None
        status = WON if self._partie.gagnee else status
        if self._plugged is None or self._agrees(self._plugged.function, self._partie.plateau):
            return status
        return f"{status} {_DISAGREES}"

    def _retry(self, plugged: Plugged) -> None:
        """Judges the function anew where it last disagreed, then on the present board."""
        earlier, self._disagreement = self._disagreement, None
        if earlier and earlier.board != self._partie.plateau:
            self._agrees(plugged.function, earlier.board)
        self._agrees(plugged.function, self._partie.plateau)

    def _is_over(self) -> bool:
        return self._partie.gagnee

    def _agrees(self, function: Callable[..., object], board: list[list[int]]) -> bool:
        puzzle = self._partie.grille
        expected = puzzle.verifier(board).ok
        arguments = ([*map(list, board)], puzzle.ciblesLignes, puzzle.ciblesColonnes)
        name = getattr(function, "__name__", "")
        name = name if name.isidentifier() else "teste_solution"
        # Written first, since the function may change its arguments.
        call = f"{name}{arguments}"
        result = attempt(function, *arguments)
        agrees = result.value == expected
        if agrees:
            self._verdict = verdict_html(True, f"{name} renvoie {expected}, comme la référence.")
        else:
            self._verdict = verdict_html(False, result.report(f"Ici, {name}", expected))
            self._disagreement = _Disagreement(board, f"{call}  # doit renvoyer {expected}")
        return agrees

    def _states(self) -> list[list[str]]:
        states = [["open" if digit else "emptied" for digit in row] for row in self._partie.plateau]
        for row, column in self._partie.gardees:
            states[row][column] = "kept"
        return states

    def _draw(self, status: str) -> str:
        notes = self._verdict
        if self._disagreement:
            call = f"<code>{escape(self._disagreement.call)}</code>"
            notes += element(
                "pions-call", f"Dernier désaccord, à essayer dans une cellule : {call}"
            )
        board = element("pions-columns", self._table(), self._panel(status))
        return board + (notes and element("pions-notes", notes))

    def _table(self) -> str:
        puzzle, board = self._partie.grille, self._partie.plateau
        check = puzzle.verifier(board)
        names = "".join(f"<th>C{column}</th>" for column in range(len(board[0])))
        rows = [f"<th></th>{names}<th>cible</th><th>somme</th>"]
        for row, (cells, target) in enumerate(zip(self._cells(), puzzle.ciblesLignes)):
            total = _sum(sum(board[row]), check.lignes.get(row))
            rows.append(f"<th>L{row}</th>{cells}{_target(target)}{total}")
        sums = (_sum(sum(line), check.colonnes.get(n)) for n, line in enumerate(zip(*board)))
        rows.append(f"<th>cible</th>{''.join(map(_target, puzzle.ciblesColonnes))}")
        rows.append(f"<th>somme</th>{''.join(sums)}")
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        table = f'<table class="pions-sums" style="--pions-columns:{len(board[0])}">{body}</table>'
        is_wide = len(board[0]) > _COLUMNS_ON_A_PHONE
        swipe = element("pions-help pions-swipe", _SWIPE) if is_wide else ""
        return element("pions-scroller", swipe, table)

    def _cells(self) -> list[str]:
        """Each row's buttons."""
        hinted = [] if self._hint is None else self._hint.cases
        return [
            "".join(
                _cell(row, column, digit, state, (row, column) in hinted)
                for column, (digit, state) in enumerate(zip(digits, states))
            )
            for row, (digits, states) in enumerate(zip(self._partie.grille.plateau, self._states()))
        ]

    def _panel(self, status: str) -> str:
        won, level = self._partie.gagnee, self._partie.grille.niveau
        hint = "Indice" if self._hint is None else "Jouer l'indice"
        return element(
            "pions-panel",
            f"<b>Niveau {level}</b>" if level else "",
            element("pions-buttons", button("undo", "Annuler"), button("restart", "Recommencer")),
            element("pions-buttons", button("hint", hint, enabled=not won)),
            status,
            button("new", "Nouvelle grille (N)", kind="pions-main")
            if won
            else element("pions-help", _HELP),
            button("retry", "Réessayer ma fonction") if self._disagreement else "",
        )


def _cell(row: int, column: int, digit: int, state: str, hinted: bool) -> str:
    label = f"L{row} C{column} : {digit}{_STATES[state]}" if digit else f"L{row} C{column} : vide"
    control = button(
        f"cell {row} {column}",
        f"<span>{digit}</span>" if digit else "",
        label=label,
        kind=f"pions-{state}{' pions-hinted' * hinted}",
        enabled=digit != 0,
        place=(row, column),
    )
    return f"<td>{control}</td>"


def _target(target: int) -> str:
    return f"<td><b>{target}</b></td>"


def _sum(total: int, gap: int | None) -> str:
    """A sum that is too high is the normal state of a game; one too low means a wrong move."""
    if gap is None:
        return f'<td class="pions-met" title="cible atteinte">{total}✓</td>'
    if gap < 0:
        return f'<td class="pions-short" title="il manque {-gap}">{total}✗</td>'
    return f'<td title="{gap} de trop">{total}</td>'
