"""Playing a student's own strategy against every secret.

Games are played one after another, each from an empty history, as the student's program would
play them: a function may keep state between its calls, or draw at random.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable
from typing import Any

from pions._core import Regles, positionnement
from pions._core.grading import METER, Interrupted
from pions._core.solver import Position, read_places
from pions._student.error_messages import Interruption
from pions._student.guard import guarded, limited
from pions._text.french import number
from pions._text.terminal import inert, say
from pions.mastermind._solver.displays import Answer, Row, failed_game_text

Function = Callable[[list[Row]], Any]
# A guess, as its places in the palette and as pegs that no student can change; and its answer.
_Move = tuple[bytes, tuple[Any, ...], Answer]

_MOST_SECRETS = 100_000
# A game is given up after as many guesses as there are codes, within these bounds.
_LEAST_PATIENCE, _MOST_PATIENCE = 100, 1500
# One call may compare every guess with every secret, using the student's own scorer.
_STEPS_A_PAIR, _FEWEST_STEPS, _SLOWEST_STEPS_A_SECOND = 100, 20_000_000, 200_000
# A deeper tree would be too deep for `json`.
DEEPEST_TREE = 100


class ErreurStrategie(ValueError):
    """Une stratégie a joué un coup interdit, a provoqué une erreur, ou ne gagne pas.

    secret : le code qu'elle cherchait.
    historique : les coups qu'elle avait joués, sous forme de couples (proposition, réponse).
    """

    __module__ = "pions.mastermind"
    secret: list[Any]
    historique: list[Row]


class _Node:
    """A history that was reached, and the first guess played after it."""

    __slots__ = ("branches", "games", "guess", "may_win")

    def __init__(self) -> None:
        self.guess = b""
        self.games = 0
        self.may_win = False
        self.branches: dict[Answer, _Node] = {}


class Tournament:
    """`trusted`: the function is asked only once for each history."""

    def __init__(self, function: Function, regles: Regles, trusted: bool) -> None:
        _check_signature(function)
        if regles.nombre_codes > _MOST_SECRETS:
            raise ValueError(
                f"une stratégie écrite en Python est jouée contre {number(_MOST_SECRETS)} secrets "
                f"au plus, et ces règles en ont {number(regles.nombre_codes)}. Prenez moins de "
                "couleurs ou moins de pions."
            )
        self._function, self._rules, self._trusted = function, regles, trusted
        self._symbols = [*regles.couleurs, None]
        self._patience = min(max(regles.nombre_codes, _LEAST_PATIENCE), _MOST_PATIENCE)
        steps = max(_FEWEST_STEPS, _STEPS_A_PAIR * regles.nombre_codes**2)
        self._limits, self._screen = (steps, steps / _SLOWEST_STEPS_A_SECOND), sys.stdout
        self._root = _Node()
        self._is_regular = True

    def play_all(self, show: Callable[[float], None]) -> list[int]:
        """How many games were won in 1, 2, 3... guesses."""
        secrets = Position(self._rules, []).codes(None)
        lengths: Counter[int] = Counter()
        # Its prints, its caches and its draws are the student's to see, keep and seed.
        with guarded([self._function], is_seeded=False):
            for played, secret in enumerate(secrets):
                show(played / len(secrets))
                lengths[self._play(read_places(self._rules, secret, "secret"))] += 1
        return [lengths[guesses] for guesses in range(1, max(lengths) + 1)]

    def tree(self) -> dict[str, Any] | None:
        """None if one history led to two different guesses."""
        return self._as_dict(self._root) if self._is_regular else None

    def _play(self, secret: bytes) -> int:
        moves: list[_Move] = []
        node = self._root
        while len(moves) < self._patience:
            guess = node.guess if self._trusted and node.guess else self._ask(secret, moves)
            self._is_regular &= node.guess in (b"", guess)
            node.guess, node.games = guess, node.games + 1
            if guess == secret:
                node.may_win = True
                return len(moves) + 1
            answer = positionnement(list(secret), list(guess))
            moves.append((guess, tuple(self._pegs(guess)), answer))
            is_kept = self._is_regular and (self._trusted or len(moves) < DEEPEST_TREE)
            node = node.branches.setdefault(answer, _Node()) if is_kept else _Node()
        raise self._failure(_never_wins(moves), secret, moves)

    def _ask(self, secret: bytes, moves: list[_Move]) -> bytes:
        when = f"au coup {len(moves) + 1}, votre stratégie"
        try:
            guess = self._call(_rows(moves))
        except Interrupted as interruption:
            problem = f"{when} {Interruption(str(interruption)).summary}."
            raise self._failure(problem, secret, moves) from None
        except Exception as error:
            cause = inert(f"{type(error).__name__}: {error}"[:300])
            raise self._failure(
                f"{when} a provoqué une erreur ({cause}).", secret, moves
            ) from error
        try:
            return read_places(self._rules, guess, "proposition")
        except (TypeError, ValueError) as error:
            problem = f"{when} a joué un coup interdit : {error}"
            raise self._failure(problem, secret, moves) from None

    def _call(self, rows: list[Row]) -> Any:
        with limited(self._limits):
            try:
                return self._function(rows)
            finally:
                if printed := METER.take_printed():
                    say(printed, end="", file=self._screen)

    def _failure(self, problem: str, secret: bytes, moves: list[_Move]) -> ErreurStrategie:
        code, rows = self._pegs(secret), _rows(moves)
        error = ErreurStrategie(f"{problem}\n{failed_game_text(self._rules, code, rows)}")
        error.secret, error.historique = code, rows
        return error

    def _pegs(self, places: bytes) -> list[Any]:
        return [self._symbols[place] for place in places]

    def _as_dict(self, node: _Node) -> dict[str, Any]:
        branches = sorted(node.branches.items())
        return {
            "proposition": self._pegs(node.guess),
            "possibles": node.games,
            "peut_gagner": node.may_win,
            "suite": {f"{bien},{mal}": self._as_dict(child) for (bien, mal), child in branches},
        }


def _rows(moves: list[_Move]) -> list[Row]:
    return [([*pegs], answer) for _, pegs, answer in moves]


def _check_signature(function: Function) -> None:
    import inspect

    try:
        inspect.signature(function).bind([])
    except ValueError:
        # A function written in C may have no signature to read.
        return
    except TypeError:
        raise TypeError(
            "une stratégie prend un seul paramètre, l'historique des coups déjà joués : "
            "def ma_strategie(historique)."
        ) from None


def _never_wins(moves: list[_Move]) -> str:
    problem = f"votre stratégie n'a toujours pas gagné après {number(len(moves))} coups."
    first_played: dict[bytes, int] = {}
    for row, (guess, _, _) in enumerate(moves, 1):
        if first_played.setdefault(guess, row) != row:
            return f"{problem} Au coup {row}, elle rejoue le coup {first_played[guess]}."
    return problem
