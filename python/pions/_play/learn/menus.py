"""Gets past a program's first questions, as far as the one that takes a guess.

Wording only orders the replies that are tried.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from pions._core import Regles
from pions._core.text import unstyled
from pions._heuristics import wording
from pions._model.setting import Setting
from pions._play.learn.game_table import GameTable, OutOfGames, Script
from pions._play.learn.guess_question import Question
from pions._play.learn.way import Labels, Way, prompt_of
from pions._play.worker.game_requests import GameRun
from pions._source.game_starts import GameHints
from pions._text.french import unaccented

_NAME = "Camille"
_MOST_REPLIES = 40
_BY_WORDING = (
    (wording.ASKS_A_NAME, lambda regles: [_NAME]),
    (wording.ASKS_FOR_REPEATS, lambda regles: wording.YES if regles.doublons else wording.NO),
    (wording.ASKS_FOR_ROWS, lambda regles: [regles.coups]),
    (wording.ASKS_FOR_ROUNDS, lambda regles: [1, 2]),
    (wording.ASKS_FOR_LENGTH, lambda regles: [regles.longueur]),
    (wording.ASKS_FOR_COLOURS, lambda regles: [len(regles.couleurs), regles.longueur]),
    (wording.ASKS_HOW_MANY, lambda regles: [regles.longueur, regles.coups]),
)


def replies(text: str, outline: GameHints, regles: Regles) -> list[str]:
    """The likeliest first."""
    prompt, screen = prompt_of(text), unstyled(text)[-600:]
    plain = unaccented(prompt).casefold()
    hinted = [
        str(reply)
        for pattern, hints in _BY_WORDING
        if re.search(pattern, plain)
        for reply in hints(regles)
    ]
    offered = re.findall(r"\w+(?= ?/)|(?<=/)\w+|(?<=/ )\w+|(?<=[\"'«(\[])\w+(?=[\"'»)\]])", prompt)
    menu = re.findall(r"(?m)^\W*(\w)\s*[-.):\]]", screen)
    known = [*outline.words, *(word for row in outline.rows if len(row) <= 5 for word in row)]
    on_screen = set(re.findall(r"\w+", screen.casefold()))
    numbers = (regles.longueur, len(regles.couleurs), regles.coups, 2, 3, 0)
    tries = (
        *hinted,
        *offered,
        *menu,
        *(word for word in known if word.casefold() in on_screen and not word.isdigit()),
        *("", "1", *wording.YES, *wording.NO, _NAME, *map(str, numbers)),
        *known,
    )
    return [reply for reply in dict.fromkeys(tries) if reply.isprintable()][:_MOST_REPLIES]


_MOST_QUESTIONS, _DEEPEST = 24, 8
_NONSENSE = "zz"
_LENGTHS = range(2, 13)
# No entry is to blame for these, as one may be for a ValueError or an IndexError.
_OWN_ERRORS = ("NameError", "UnboundLocalError", "TypeError", "AttributeError")


@dataclass
class Discovery:
    first: GameRun
    """With nothing typed."""
    way: Way | None = None
    palettes: list[Labels] = field(default_factory=list)
    screens: list[str] = field(default_factory=list)
    """All that the program was seen to show before a guess, down any branch of its menus."""
    choices: dict[tuple[str, ...], list[str]] = field(default_factory=dict)
    """After these entries, the replies that lead on."""
    failure: tuple[Script, GameRun] | None = None
    """A game that shows that no guess can be played."""
    furthest: tuple[Script, GameRun] | None = None
    is_answered: bool = False
    """Whether some entry's effect depended on chance."""
    winning: Script | None = None


def discover(table: GameTable, outline: GameHints, setting: Setting) -> Discovery:
    # The very first game imports the libraries, which may use up some chance.
    first = table.play([(0, ())] * 2, 0)[1]
    search = _MenuSearch(table, outline, setting, Discovery(first))
    if first.sites[0]:
        with suppress(OutOfGames):
            search.run()
    elif first.ending:
        search.found.failure = (0, ()), first
    return search.found


class _MenuSearch:
    def __init__(
        self, table: GameTable, outline: GameHints, setting: Setting, found: Discovery
    ) -> None:
        self._table, self._outline, self._setting, self.found = table, outline, setting, found
        self._met: list[Question] = []
        self._leading_on: dict[tuple[str, ...], list[tuple[str, GameRun]]] = {}
        self._seen: set[object] = set()

    def run(self) -> None:
        try:
            for question, way in self._tries():
                if way:
                    self.found.way, self.found.palettes = way, question.palettes
                    return
        finally:
            if self.found.way is None:
                self._explain()

    def _tries(self) -> Iterator[tuple[Question, Way | None]]:
        """The cheapest and likeliest first."""
        length, examined = self._setting.regles.longueur, []
        for question in self._questions((), self.found.first):
            if any(question.run.draws):
                yield question, question.way_by_memory(length)
                if length in question.drawn_lengths() and not self._is_preliminary(question):
                    examined.append(question)
                    yield question, question.way_with_confirmation(length)
                    yield question, question.way_by_answers(length)
            elif not self._outline.uses_chance and not self._is_preliminary(question):
                examined.append(question)
                yield question, question.way_without_chance(length)
        for question in examined:
            if not question.is_answered:
                yield question, question.way_that_always_wins(length)
        for question in self._met:
            for other in question.drawn_lengths():
                if other != length and other in _LENGTHS:
                    yield question, question.way_by_memory(other)
        for question in sorted(self._met, key=lambda each: not any(each.run.draws)):
            if question not in examined and length in question.drawn_lengths():
                yield question, question.way_with_confirmation(length)
            if question not in examined and self._outline.uses_chance:
                yield question, question.way_by_answers(length)
            if question not in examined and not question.drawn:
                yield question, question.way_without_chance(length)

    def _questions(self, entries: tuple[str, ...], run: GameRun) -> Iterator[Question]:
        """Yields the program's questions, depth first.

        A question that comes again is not followed.
        """
        question = Question(self._table, self._outline, self._setting, entries, run)
        self._met.append(question)
        yield question
        if len(entries) == _DEEPEST:
            return
        onward = self._onward(question)
        # The replies that come back to the same line of the program are most likely refused.
        onward.sort(key=lambda each: each[1].sites[-1] in run.sites)
        for reply, after in onward:
            key = self._key((*entries, reply), after)
            is_refused = after.sites[-1] in run.sites and (
                any(after.draws) or prompt_of(after.texts[-1]) in map(prompt_of, run.texts)
            )
            if key not in self._seen and not is_refused and len(self._met) < _MOST_QUESTIONS:
                self._seen.add(key)
                yield from self._questions((*entries, reply), after)

    def _onward(self, question: Question) -> list[tuple[str, GameRun]]:
        entries = question.entries
        if entries in self._leading_on:
            return self._leading_on[entries]
        tries = replies(question.run.texts[-1], self._outline, self._setting.regles)
        scripts = [(0, (*entries, reply)) for reply in tries]
        runs = self._table.play(scripts, len(entries) + 1)
        question.tried += zip(scripts, runs)
        self.found.screens += dict.fromkeys(run.texts[-1] for run in runs)
        onward = [(reply, run) for reply, run in zip(tries, runs) if run.sites[-1]]
        self._leading_on[entries] = onward
        self.found.choices[entries] = [
            reply for reply, run in onward if run.sites[-1] != question.run.sites[-1]
        ]
        return onward

    def _key(self, entries: tuple[str, ...], run: GameRun) -> object:
        """Identifies a question.

        Two ways to the same question differ if they leave other rows in memory.
        """
        lengths = frozenset(
            len(row) for row in run.memory.values() if "".join(row) not in " ".join(entries)
        )
        repeats = run.sites.count(run.sites[-1])
        # A number that sets the code's length may have no effect until later questions.
        has_length = str(self._setting.regles.longueur) in entries and not any(run.draws)
        is_drawn = any(run.draws)
        return run.sites[-1], min(repeats, 2), lengths if is_drawn else has_length, is_drawn

    def _is_preliminary(self, question: Question) -> bool:
        """Whether a plain reply leads to another question, as for a name or a menu."""
        once, twice = self._table.play([(0, question.entries + (_NONSENSE,) * n) for n in (1, 2)])
        # A question that is asked again may be asked by another line.
        refusals = once.sites[-1:] if once.sites[-1] == twice.sites[-1] else []
        known = {*question.run.sites, *refusals}
        return any(run.sites[-1] not in known for _, run in self._onward(question))

    def _explain(self) -> None:
        last = max(self._met, key=lambda each: (any(each.run.draws), -len(each.entries)))
        tried = (game for question in self._met for game in question.tried)
        stopped = [game for game in tried if _stops_by_itself(game[1])]
        untried = (0, last.entries), last.run
        self.found.furthest = min(stopped or last.tried, key=_how_little_it_shows, default=untried)
        self.found.is_answered = any(question.is_answered for question in self._met)
        self.found.winning = next(filter(None, (each.winning for each in self._met)), None)
        if self.found.is_answered:
            return
        for question in self._met:
            if any(question.run.draws) or question is self._met[-1] or len(self._met) <= 2:
                self.found.failure = self.found.failure or _own_failure(question)


def _stops_by_itself(run: GameRun) -> bool:
    return bool(
        run.ending and (run.ending.is_too_long or (run.ending.error or "?")[0] in _OWN_ERRORS)
    )


def _how_little_it_shows(game: tuple[Script, GameRun]) -> tuple[object, ...]:
    """A guess that was taken leads to an error, to the end, or to screens that are not refusals."""
    (_, typed), run = game
    is_whole = len(run.texts) > len(typed)
    return not is_whole, -len(typed), run.ending is None, -len(set(run.sites)), -len(set(run.texts))


def _own_failure(question: Question) -> tuple[Script, GameRun] | None:
    """The same error of its own for different entries, while no other entry leads anywhere."""
    failed = [(script, run) for script, run in question.tried if _stops_by_itself(run)]
    others = [run for _, run in question.tried if not run.ending]
    if not failed or any(run.sites[-1] not in question.run.sites for run in others):
        return None
    ending = failed[0][1].ending
    if len({script[1] for script, run in failed if run.ending == ending}) < 2:
        return None
    if ending and ending.is_too_long:
        # On some entries only, it may be a long search, as when the computer guesses.
        return None if others else failed[0]
    # A variable that only known entries set stays unset for all of ours.
    is_unset = ending and ending.error and ending.error[0] == "UnboundLocalError"
    return None if is_unset and not others else failed[0]
