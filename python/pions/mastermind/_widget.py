"""The clickable Mastermind board. It draws only what `Partie` reveals.

A student's `positionnement` is given the secret, so while the game runs nothing that it returns is
shown but two small numbers.
"""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from typing import NamedTuple

from pions._core.games import Partie, allows_peg, hidden_code
from pions._student.call.cases import twin
from pions._text.french import count
from pions._ui.looks import HOLE, palette_looks, with_hole
from pions._ui.pegs import (
    blank_code_html,
    code_html,
    code_text,
    feedback_html,
    feedback_text,
    secret_html,
)
from pions._ui.widgets.base import Board, button, element
from pions._ui.widgets.student_function import Plugged, attempt, verdict_html
from pions.mastermind._learning import Adviser
from pions.mastermind._review import review_html


class SecondOpinion(NamedTuple):
    agrees: bool
    summary: str
    report: str  # Names the secret: only for a game that is over.

    def remark(self, is_over: bool) -> str:
        if self.agrees:
            return "Votre fonction est d'accord sur ce coup."
        later = "" if is_over else " L'appel en cause sera montré à la fin de la partie."
        return f"Votre fonction n'est pas d'accord.{later}"

    def verdict_html(self) -> str:
        return verdict_html(self.agrees, self.summary)

    def report_html(self) -> str:
        return element("pions-disagrees", escape(self.report))


def second_opinion(function: Callable[..., object], partie: Partie, row: int) -> SecondOpinion:
    """Rows count from 1."""
    secret, (guess, answer) = hidden_code(partie), partie.historique[row - 1]
    name = getattr(function, "__name__", "")
    call = f"{name if name.isidentifier() else 'positionnement'}({secret}, {guess})"
    result = attempt(function, secret, list(map(twin, guess)))
    counts = _counts(result.value)
    shape = "renvoie None" if result.value is None else "pas deux nombres de pions"
    summary = result.failure or (str(counts) if counts else shape)
    report = f"Coup {row} : {result.report(call, answer)}"
    return SecondOpinion(counts == answer, summary, report)


def _counts(value: object) -> tuple[object, ...] | None:
    numbers = tuple(value) if isinstance(value, (tuple, list)) else ()
    return numbers if len(numbers) == 2 and all(n in range(-99, 100) for n in numbers) else None


_MOST_BLANK_ROWS = 12
_RANK_KEYS = "1234567890"
# The row being filled, and those that a phone does without.
_CURRENT, _SPARE = 'aria-current="true"', 'class="pions-spare"'


class PlateauMastermind(Board):
    """Un plateau de Mastermind cliquable. Son attribut partie est la Partie affichée."""

    def __init__(self, partie: Partie, function: Callable[..., object] | None) -> None:
        self._plugged = None if function is None else Plugged(function)
        self._regles = regles = partie.regles
        self._symbols = with_hole(regles.couleurs, None, regles.vides)
        self._looks = with_hole(palette_looks(regles.couleurs), HOLE, regles.vides)
        self._peg_keys = _peg_keys([look.label for look in self._looks], regles.vides)
        keys = {key.lower(): f"peg {place}" for place, key in enumerate(self._peg_keys)}
        keys.update({"enter": "play", "backspace": "back", "delete": "back", "?": "hint"})
        super().__init__("Plateau de Mastermind", keys, self._begin(partie))

    @property
    def partie(self) -> Partie:
        return self._partie

    def _begin(self, partie: Partie) -> str:
        self._partie, self._adviser = partie, Adviser(partie)
        self._opinions: dict[int, SecondOpinion] = {}
        self._clear()
        return f"Trouvez le code secret en {count(self._regles.coups, 'coup')} au plus."

    def _clear(self) -> None:
        # Places in the palette; None is a slot still to fill, which a hole is not.
        self._draft: list[int | None] = [None] * self._regles.longueur

    def _act(self, action: str) -> str:
        verb, _, number = action.partition(" ")
        if verb == "new":
            return self._begin(Partie(self._regles))
        if self._plugged and (self._plugged.catch_up() or verb == "retry"):
            self._ask_function(self._plugged, list(self._opinions))
        if verb == "retry":
            return self._tally()
        if self._partie.terminee:
            return self._ending()
        if verb == "peg" or (verb == "peg-or-play" and None in self._draft):
            return self._place(int(number))
        if verb == "remove":
            return self._remove(int(number))
        if verb == "back":
            filled = [slot for slot, peg in enumerate(self._draft) if peg is not None]
            return self._remove(max(filled, default=0))
        if verb == "hint":
            return self._adviser.hint_text()
        if verb == "give-up":
            self._partie.abandonner()
            return self._ending()
        return self._play()

    def _placed(self) -> list[int]:
        return [peg for peg in self._draft if peg is not None]

    def _place(self, peg: int) -> str:
        if None not in self._draft:
            raise ValueError("La ligne est pleine : validez-la, ou retirez un pion.")
        if not allows_peg(self._regles, self._placed(), peg):
            raise ValueError(f"La couleur « {self._looks[peg].name} » est déjà utilisée.")
        self._draft[self._draft.index(None)] = peg
        return self._reminder()

    def _remove(self, slot: int) -> str:
        self._draft[slot] = None
        return self._reminder()

    def _reminder(self) -> str:
        names = ", ".join(self._looks[peg].name for peg in self._placed())
        placed = f"{count(len(self._placed()), 'pion')} sur {len(self._draft)}"
        return f"{placed} : {names}." if names else f"{placed}."

    def _play(self) -> str:
        if None in self._draft:
            raise ValueError(f"Il manque {count(self._draft.count(None), 'pion')}.")
        answer = self._partie.proposer([self._symbols[peg] for peg in self._placed()])
        self._adviser.catch_up()
        self._clear()
        number = len(self._partie.historique)
        row = f"Coup {number} : {feedback_text(answer)}."
        status = self._ending() if self._partie.terminee else row
        if self._plugged is None:
            return status
        self._ask_function(self._plugged, [number])
        return f"{status} {self._opinions[number].remark(self._partie.terminee)}"

    def _ask_function(self, plugged: Plugged, rows: list[int]) -> None:
        for row in rows:
            self._opinions[row] = second_opinion(plugged.function, self._partie, row)

    def _disagreements(self) -> list[SecondOpinion]:
        return [opinion for opinion in self._opinions.values() if not opinion.agrees]

    def _tally(self) -> str:
        if not self._disagreements():
            return "Votre fonction est maintenant d'accord sur tous les coups joués."
        return f"Votre fonction n'est pas d'accord sur {count(len(self._disagreements()), 'coup')}."

    def _is_over(self) -> bool:
        return self._partie.terminee

    def _ending(self) -> str:
        partie = self._partie
        if partie.gagnee:
            return f"Gagné en {count(len(partie.historique), 'coup')} !"
        return f"Perdu : le code était {code_text(partie.secret or [])}."

    def _draw(self, status: str) -> str:
        board = element("pions-columns", self._rows(), self._panel(status))
        if not (self._partie.terminee and self._partie.historique):
            return board
        review = review_html(self._adviser.review())
        details = f"<details><summary>Bilan de la partie</summary>{review}</details>"
        reports = [each.report_html() for each in self._disagreements()]
        return board + element("pions-notes", *reports, details)

    def _rows(self) -> str:
        partie, length, palette = self._partie, self._regles.longueur, self._regles.couleurs
        rows = [self._played_row(number, *row) for number, row in enumerate(partie.historique, 1)]
        if not partie.terminee:
            slots = "".join(map(self._slot, range(length)))
            rows.append(_row(len(rows) + 1, slots, "", "", attributes=_CURRENT))
        blank = f'<span style="opacity:.35">{blank_code_html(length, "", "à jouer")}</span>'
        last = min(self._regles.coups, _MOST_BLANK_ROWS)
        rows += [
            _row(number, blank, attributes=_SPARE) for number in range(len(rows) + 1, last + 1)
        ]
        rows.append(_row("Secret", secret_html(partie.secret, length, palette)))
        # The width of an answer, so that the controls do not move after the first guess.
        answer = f'<th style="min-width:{108 + 15 * ((length + 1) // 2)}px">Réponse</th>'
        student = "" if self._plugged is None else '<th style="min-width:100px">Votre fonction</th>'
        heading = f"<tr {_SPARE}><th>Coup</th><th>Proposition</th>{answer}{student}</tr>"
        return f'<table class="pions-rows">{heading}{"".join(rows)}</table>'

    def _played_row(self, number: int, guess: list[object], answer: tuple[int, int]) -> str:
        pegs = code_html(guess, palette=self._regles.couleurs)
        verdicts = [self._opinions[number].verdict_html()] if number in self._opinions else []
        return _row(number, pegs, feedback_html(answer, len(guess)), *verdicts)

    def _slot(self, slot: int) -> str:
        peg = self._draft[slot]
        if peg is None:
            return blank_code_html(1, "", "à remplir")
        label = f"Retirer {self._looks[peg].name}"
        return button(f"remove {slot}", self._peg_html(peg), label=label, kind="pions-bare")

    def _peg_html(self, peg: int) -> str:
        return code_html([self._symbols[peg]], palette=self._regles.couleurs)

    def _panel(self, status: str) -> str:
        running = not self._partie.terminee
        ready = running and None not in self._draft
        keyboard = element(
            "pions-help",
            f"Après un clic sur le plateau, tapez {escape(' '.join(self._peg_keys))} pour poser un "
            "pion, Retour arrière pour l'effacer, Entrée pour valider.",
        )
        return element(
            "pions-panel",
            element("pions-palette", *map(self._palette_button, range(len(self._symbols)))),
            element(
                "pions-buttons",
                button("play", "Valider", kind="pions-main", enabled=ready),
                button("back", "Effacer", enabled=running and bool(self._placed())),
                button("hint", "Indice", enabled=running),
                button("give-up", "Abandonner", enabled=running),
            ),
            status,
            # Where no other button was, or a double click would wipe out the game just ended.
            keyboard if running else button("new", "Nouvelle partie", kind="pions-main"),
            button("retry", "Réessayer ma fonction") if self._disagreements() else "",
        )

    def _palette_button(self, peg: int) -> str:
        look, key = self._looks[peg], self._peg_keys[peg]
        caption = look.name if key == look.label else f"{look.name} ({key})"
        return button(
            f"peg {peg}",
            f"{self._peg_html(peg)}<br>{escape(caption)}",
            label=look.name,
            kind="pions-bare",
            enabled=not self._partie.terminee and allows_peg(self._regles, self._placed(), peg),
            place=divmod(peg, 3),
            on_enter=f"peg-or-play {peg}",
        )


def _row(number: object, *cells: str, attributes: str = "") -> str:
    return f"<tr {attributes}><th>{number}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def _peg_keys(labels: list[str], has_hole: bool) -> list[str]:
    """The letters on the pegs if each is one key of its own, and otherwise their ranks."""
    colours = labels[: len(labels) - has_hole]
    typable = all(len(label) == 1 and label.isascii() and label.isalnum() for label in colours)
    if not typable or len({label.lower() for label in colours}) < len(colours):
        colours = list(_RANK_KEYS[: len(colours)])
    return [*colours, HOLE.label] if has_hole else colours
