"""Plays whole rounds, tells on which row they end, and quotes the game that shows a finding."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from pions._core.text import unstyled
from pions._heuristics import wording
from pions._model.setting import Setting
from pions._play.learn import secrets
from pions._play.learn.game_table import GameTable, Script
from pions._play.learn.menus import replies
from pions._play.learn.way import Code, Labels, Way, has_repeat, prompt_of
from pions._play.worker.game_requests import GameRun
from pions._source.game_starts import GameHints
from pions._student.error_messages import explain_error
from pions._student.outcome import Outcome
from pions._student.stand_ins.keyboard import Exchange
from pions._text.french import ordinal


@dataclass(frozen=True)
class Finding:
    holds: bool | None
    explanation: str = ""
    transcript: tuple[Exchange, ...] = ()
    ending: str = ""
    failure: Outcome | None = None
    """The error, or the interruption, with which that game ends."""


HOLDS = Finding(True)


def shown_by(
    holds: bool | None, explanation: str, script: Script, run: GameRun, entries: int | None = None
) -> Finding:
    """Makes a finding that quotes the game up to what followed that many entries.

    If the program failed there, that is told too, and is no fault when the grader may be its cause.
    """
    last = len(run.texts) - 1 if entries is None else min(entries, len(run.texts) - 1)
    texts = [unstyled(text) for text in run.texts[: last + 1]]
    failure = run.ending if last == len(run.texts) - 1 else None
    if failure:
        explanation = f"{explanation} {told(failure)}"
        holds = None if failure.is_ours else holds
    transcript = tuple(map(Exchange, texts[:-1], script[1]))
    return Finding(holds, explanation, transcript, texts[-1], failure)


def told(ending: Outcome) -> str:
    where = ""
    if ending.line:
        place = ending.line.location
        cell = f"{ordinal(place.cell)} cellule de code, " if place.cell else ""
        where = f" ({place.file}, {cell}ligne {place.line} : {ending.line.text.strip()})"
    if ending.is_too_long and ending.is_ours:
        return f"Le programme calcule trop longtemps pour que le correcteur y joue{where}."
    if ending.is_too_long:
        return f"Le programme tourne sans fin, et il a fallu l'interrompre{where}."
    if ending.is_ours:
        return f"Le programme a besoin de ce que le correcteur n'a pas : {ending.obtained}{where}."
    cause = explain_error(*ending.error) if ending.error else ""
    return f"Le programme s'arrête sur une erreur : {ending.obtained}{where}. {cause}".rstrip()


_SURVEYED_SEEDS = 64
_LONGEST_OWN_LIMIT = 25
_LOST_GAMES = 3
_ASIDE_REPLIES = 12
_TRIED_SHAPES = 3


@dataclass(frozen=True)
class Game:
    way: Way
    secret: Code
    guesses: Sequence[Code]
    script: Script
    run: GameRun
    delay: int = 0
    """How many other entries came before the first guess."""

    def rank(self, row: int) -> int:
        """Gives the rank of the screen that follows this row. Rows count from 1."""
        return self.way.start + self.delay + row * self.way.step

    def reaches(self, row: int) -> bool:
        return self.rank(row) < len(self.run.texts)

    def screen(self, row: int) -> str:
        return self.run.texts[self.rank(row)] if self.reaches(row) else ""

    def words(self, row: int) -> frozenset[str]:
        return self.way.words(self.screen(row))

    def has_failed(self, row: int) -> bool:
        """Whether the program failed by the end of this row."""
        return self.run.ending is not None and len(self.run.texts) - 1 <= self.rank(row)

    def shows(self, holds: bool | None, explanation: str, row: int) -> Finding:
        may_have_changed = any(self.run.draws[self.rank(1) : self.rank(row)])
        subject = "Au premier essai, le secret" if may_have_changed else "Le secret"
        told = f"{subject} est {self.way.named(self.secret)}. {explanation}"
        return shown_by(holds, told, self.script, self.run, self.rank(row))


class Rounds:
    def __init__(self, table: GameTable, way: Way, outline: GameHints, setting: Setting) -> None:
        self.table, self.way, self.setting, self._outline = table, way, setting, outline
        table.watched = way.start, way.variable
        self.drawn = secrets.survey(table, way, _SURVEYED_SEEDS)
        legal = {seed: code for seed, code in self.drawn.items() if not has_repeat(code)}
        # Repeats drawn against the rules are a fault of the draw, and of nothing else.
        self.secrets = self.drawn if setting.regles.doublons or not legal else legal
        self.longest = max(_LONGEST_OWN_LIMIT, setting.regles.coups + 2)
        """A round that outlasts this many rows has no limit."""
        self._series: dict[int, tuple[Random, list[Code]]] = {}
        self._guess_sites: set[str] = set()
        self._end_sites: set[str] = set()
        self._prompts: set[frozenset[str]] = set()
        self._drawing_rows = range(1)
        """After the other rows, a draw means that a new round has begun."""

    def seeds(self, count: int) -> list[int]:
        seeds = list(self.secrets)
        return [seeds[rank % len(seeds)] for rank in range(count)]

    def play(self, plans: Sequence[tuple[int, Sequence[Code]]]) -> list[Game]:
        scripts = [self.way.script(seed, guesses) for seed, guesses in plans]
        return [
            Game(self.way, self.drawn[seed], guesses, script, run)
            for (seed, guesses), script, run in zip(plans, scripts, self.table.play(scripts))
        ]

    def misses(self, seed: int, count: int) -> list[Code]:
        """Makes different guesses, far enough from the secret that no faulty test takes them for
        it.
        """
        secret = self.drawn[seed]
        codes = dict.fromkeys(self.random_codes(seed, 4 * count + 8))
        wrong = secrets.farthest(secret, (code for code in codes if code != secret))
        wrong = wrong or [secret[::-1]]
        return [wrong[rank % len(wrong)] for rank in range(count)]

    def random_codes(self, seed: int, count: int) -> list[Code]:
        """The first codes of this seed's series, which every check draws from."""
        if seed not in self._series:
            self._series[seed] = Random(seed), []
        chance, codes = self._series[seed]
        codes += (self.way.random_code(chance) for _ in range(count - len(codes)))
        return codes[:count]

    def goes_on(self, game: Game, row: int) -> bool:
        """Whether the same round asks for another guess after this row."""
        rank = game.rank(row)
        if not game.reaches(row) or (game.run.draws[rank] and row not in self._drawing_rows):
            return False
        site = game.run.sites[rank]
        # Each branch of an `if` may have its own copy of the question.
        return site in self._guess_sites or bool(site and self._prompt(game, row) in self._prompts)

    def last_row(self, game: Game) -> int | None:
        """Gives the row on which the round ends, or None if it outlasts the guesses."""
        rows = range(1, len(game.guesses) + 1)
        return next((row for row in rows if not self.goes_on(game, row)), None)

    @cached_property
    def lost(self) -> list[Game]:
        """Games of wrong guesses only. Playing them teaches which questions ask for a guess."""
        seeds = self.seeds(_LOST_GAMES)
        plans = [(seed, self.misses(seed, self.longest)) for seed in seeds]
        (game,) = self.play(plans[:1])
        self._guess_sites.update(game.run.sites[game.rank(0) :][:1])
        draws = [game.run.draws[game.rank(row)] for row in range(1, 6) if game.reaches(row)]
        if sum(draws) >= 2:
            self._drawing_rows = range(self.longest + 1)
        elif any(draws[:1]):
            self._drawing_rows = range(2)
        games = [self._followed(game), *map(self._followed, self.play(plans[1:]))]
        self._prompts = self._own_prompts([*games, *self.play([(seeds[0], [game.secret])])])
        return games

    @property
    def has_no_rows(self) -> bool:
        """Whether the code is found peg after peg: a wrong one is asked for again at once."""
        way, (seed, secret) = self.way, next(iter(self.secrets.items()))
        if way.step == 1:
            return False
        wrong = way.labels[min(range(len(way.labels)), key=secret.count)]
        opening, typed = way.opening(seed), way.typed(secret)
        (late,) = self.table.play([(seed, (*opening, wrong, *typed))])
        (won,) = self.play([(seed, [secret])])
        said = won.words(1) - self.lost[0].words(1)
        took_them_all = len(late.texts) > len(opening) + len(typed) + 1
        is_won = any(map(wording.WINNING.fullmatch, said & way.words(late.texts[-1])))
        return took_them_all and is_won

    def failures_after_the_end(self) -> list[Finding]:
        """Finds the errors that come only once a win, or a loss, has been announced."""
        rows = [self.last_row(game) or len(game.guesses) + 1 for game in self.lost]
        usual = frozenset().union(
            *(game.words(row) for game, last in zip(self.lost, rows) for row in range(1, last))
        )
        if min(rows) == 1:
            return []
        seed = self.seeds(1)[0]
        ends = [(self.play([(seed, [self.drawn[seed]])])[0], 1)]
        if len(set(rows)) == 1:
            ends.append((self.lost[0], rows[0]))
        return [
            game.shows(False, "La fin de la partie est annoncée, mais une erreur la suit.", row)
            for game, row in ends
            if game.reaches(row) and game.has_failed(row)
            if game.run.ending and game.run.ending.error and game.run.ending.line
            if any(len(word) > 1 for word in game.words(row) - usual)
        ]

    @cached_property
    def unplayable(self) -> tuple[Script, GameRun, Labels] | None:
        """A game whose secret has another length than the others', so that no guess finds it.

        A number loses its leading zero, which does no harm if the guess is read as a number too.
        """
        way = self.way
        if not way.variable or way.fixed_secret:
            return None
        seeds = [seed for seed in range(_SURVEYED_SEEDS) if seed not in self.drawn]
        for seed, run in zip(seeds, self.table.play([way.script(seed, []) for seed in seeds])):
            row = run.memory.get(way.variable, ())
            if row and len(row) != way.length and set(row) <= set(way.values):
                pegs = [way.labels[way.values.index(value)] for value in row]
                padded = [*["0"] * (way.length - len(row)), *pegs] if "0" in way.labels else pegs
                script = seed, (*way.opening(seed), *way.written(padded))
                (tried,) = self.table.play([script])
                if tried.ending or tried.sites[-1] not in self._sites_after_a_win:
                    return script, tried, tuple(pegs)
                return None
        return None

    @cached_property
    def _sites_after_a_win(self) -> list[str]:
        seed = self.seeds(1)[0]
        return self.play([(seed, [self.drawn[seed]])])[0].run.sites[-1:]

    def _followed(self, game: Game) -> Game:
        """Follows a game to the end of its round, past the questions that were not known yet."""
        for _ in range(self.longest):
            row = self.last_row(game)
            site = game.run.sites[game.rank(row)] if row and game.reaches(row) else ""
            if not row or not site or site in self._end_sites:
                break
            if self._asks_for_a_guess(game, row):
                self._guess_sites.add(site)
            elif self._gets_past(game, row):
                (game,) = self.play([(game.script[0], game.guesses)])
            else:
                self._end_sites.add(site)
        return game

    def _own_prompts(self, games: Sequence[Game]) -> set[frozenset[str]]:
        """The wordings that ask for a guess, and for nothing else."""
        asked = {
            (game.run.sites[rank] in self._guess_sites, self.way.words(prompt_of(text)))
            for game in games
            for rank, text in enumerate(game.run.texts)
            if rank < game.rank(0) or (rank - game.rank(0)) % self.way.step == 0
        }
        return {
            words
            for is_guess, words in asked
            if is_guess and (False, words) not in asked and any(len(word) > 1 for word in words)
        }

    def _prompt(self, game: Game, row: int) -> frozenset[str]:
        return self.way.words(prompt_of(game.screen(row)))

    @property
    def has_one_secret(self) -> bool:
        return len(set(self.drawn.values())) == 1 < len(self.drawn)

    @cached_property
    def is_redrawn(self) -> bool:
        """Whether each guess of a round faces a new secret."""
        game = self.lost[0]
        if 2 not in self._drawing_rows or not self.goes_on(game, 2):
            return False
        if self.way.variable:
            # The table then reports a draw only when that variable has changed.
            return True
        seed, entries = self.way.script(game.script[0], game.guesses[:1])
        second = secrets.deduced(self.table, replace(self.way, prelude=entries), seed)
        return second not in (None, game.secret)

    @cached_property
    def limit(self) -> int | None:
        """How many guesses the program gives, or takes before it fails. None if it never stops."""
        rows = [self.last_row(game) for game in self.lost]
        return None if None in rows else max(row for row in rows if row)

    @cached_property
    def most_alike(self) -> int:
        """How many pegs of one colour a guess may have, by the rules and for the program."""
        way = self.way
        if not (self.setting.regles.doublons or self.setting.repeats_in_guesses):
            return 1
        chance, plain = Random(0), self.misses(self.seeds(1)[0], _TRIED_SHAPES)
        shapes = {1: plain}
        for alike in range(2, way.length + 1):
            mixed = (
                chance.sample([*code[:1] * alike, *code[alike:]], way.length) for code in plain
            )
            shapes[alike] = [code for code in map(tuple, mixed) if way.takes(code)]
        guesses = [code for codes in shapes.values() for code in codes]
        taken = dict(zip(guesses, self._are_taken(guesses)))
        refused = [alike for alike, codes in shapes.items() if not all(map(taken.get, codes))]
        return max(refused[0] - 1, 1) if refused else way.length

    def _are_taken(self, guesses: list[Code]) -> list[bool]:
        if len(set(self.drawn.values())) > 1:
            return secrets.are_answered(self.table, self.way, self.drawn, guesses)
        # With a single secret, an answer is told by saying what the other answers say.
        usual = frozenset.intersection(*(game.words(1) for game in self.lost))
        games = self.play([(self.seeds(1)[0], [guess]) for guess in guesses])
        return [usual <= game.words(1) or game.has_failed(1) for game in games]

    def _asks_for_a_guess(self, game: Game, row: int) -> bool:
        """Whether a question not met so far is answered like the first guess."""
        is_drawn = any(game.run.draws[game.rank(row) : game.rank(row + 1) + 1])
        if (is_drawn and row not in self._drawing_rows) or not game.reaches(row + 1):
            return False
        first = game.words(1)
        answer = first - self._prompt(game, 1) or first - self._prompt(game, 0)
        is_alike = 2 * len(answer & game.words(row + 1)) > len(answer)
        return (is_alike or self._can_win(game, row)) and not self._aside_replies(game, row)

    def _can_win(self, game: Game, row: int) -> bool:
        """Whether the secret, typed after this row, is greeted as on the first."""
        seed, guesses = game.script[0], game.guesses[:row]
        tries = [game.secret, *self.misses(seed, _TRIED_SHAPES)]
        right, *wrong = self.play([(seed, [*guesses, guess]) for guess in tries])
        is_drawn = any(right.run.draws[right.rank(row) : right.rank(row + 1)])
        (won,) = self.play([(seed, [game.secret])])
        said = right.words(row + 1).difference(*(other.words(row + 1) for other in wrong))
        return not is_drawn and any(len(word) > 1 for word in said & won.words(1))

    def _gets_past(self, game: Game, row: int) -> bool:
        """A question between two guesses, such as "Appuyez sur Entrée"."""
        found = self._aside_replies(game, row)
        if found:
            self.table.asides = {**self.table.asides, game.run.sites[game.rank(row)]: found[0]}
        return bool(found)

    def _aside_replies(self, game: Game, row: int) -> list[str]:
        # Later on it may be "Rejouer ?", in a program that forgets to draw again.
        if row > 1 and (row >= self.setting.regles.coups - 1 or not self._outline.uses_chance):
            return []
        seed, entries = game.script
        tries = replies(game.screen(row), self._outline, self.setting.regles)[:_ASIDE_REPLIES]
        runs = self.table.play([(seed, (*entries[: game.rank(row)], reply)) for reply in tries])
        leading_back = [
            (len(run.texts[-1]), reply)
            for reply, run in zip(tries, runs)
            if run.sites[-1] in self._guess_sites and not any(run.draws[game.rank(row) :])
        ]
        return [reply for _, reply in sorted(leading_back, key=lambda each: each[0])]
