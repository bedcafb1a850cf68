"""Whether a question asks for a guess, and how that guess is typed.

A guess is the one entry whose effect depends on chance: typed again under another seed, it gets
another answer. A refusal, a name or a menu does not.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from pions._heuristics import thresholds, wording
from pions._model.setting import Setting
from pions._play.learn import secrets
from pions._play.learn.game_table import GameTable, Script
from pions._play.learn.way import (
    RARE_FORMS,
    USUAL_FORMS,
    Code,
    Labels,
    Punctuation,
    Way,
    covering,
    guessed_labels,
    has_repeat,
    plausible_palettes,
    prompt_of,
    spellings,
    usual_palettes,
)
from pions._play.worker.game_requests import GameRun
from pions._source.game_starts import GameHints

_SEEDS = 16
_COMPARED_SEEDS = 4
_MOST_VARIABLES, _MOST_LEARNT = 3, 3
_HOLES = {"None", "", " "}


class Question:
    """A question that the program asks once these entries are typed: it may be the guess."""

    def __init__(
        self,
        table: GameTable,
        outline: GameHints,
        setting: Setting,
        entries: tuple[str, ...],
        run: GameRun,
    ) -> None:
        self._table, self._outline, self._setting = table, outline, setting
        self.entries, self.run = entries, run
        self.tried: list[tuple[Script, GameRun]] = []
        """The games in which a guess was tried here."""
        self.is_answered = False
        """Whether some entry's effect depended on chance."""
        self.winning: Script | None = None
        """A game in which the secret was typed, and answered."""

    @cached_property
    def variables(self) -> dict[str, dict[int, Labels]]:
        """The lists and texts in the program's memory, by variable and then by seed."""
        count = _SEEDS if any(self.run.draws) else 1
        runs = self._table.play([(seed, self.entries) for seed in range(count)], len(self.entries))
        waiting = {seed: run for seed, run in enumerate(runs) if run.memory}
        return {
            name: {seed: run.memory[name] for seed, run in waiting.items() if name in run.memory}
            for name in dict.fromkeys(name for run in waiting.values() for name in run.memory)
        }

    @cached_property
    def drawn(self) -> dict[str, dict[int, Labels]]:
        varying = {
            tuple(rows.values()): name
            for name, rows in reversed(self.variables.items())
            if len(set(rows.values())) > 2 and len(rows) > _SEEDS // 2
        }
        return {name: self.variables[name] for name in reversed(varying.values())}

    @cached_property
    def palettes(self) -> list[Labels]:
        fixed = (set(rows.values()) for rows in self.variables.values())
        return plausible_palettes(
            [*(rows.pop() for rows in fixed if len(rows) == 1), *self._outline.rows]
        )

    def drawn_lengths(self) -> list[int]:
        return list(dict.fromkeys(_length(rows) for rows in self.drawn.values()))

    def way_by_memory(self, length: int) -> Way | None:
        """The secret is in a variable, and is typed much as it is held."""
        fallback = None
        for name, rows in self._holding(length):
            for way in self._live(self._spelt(name, rows), rows):
                known = secrets.in_memory(way, rows)
                certainty = secrets.certainty(self._table, way, known)
                if certainty == 1:
                    return self._with_hole(way, rows) if self._setting.regles.vides else way
                if certainty == thresholds.LENIENT_CERTAINTY:
                    fallback = fallback or way
                # Only some secrets win. They were typed as the program holds them, so the program
                # itself refuses one of its colours.
                elif certainty >= thresholds.LIKELY_CERTAINTY and way.labels == way.values:
                    fallback = fallback or secrets.with_refused_labels(self._table, way, known)
        return fallback

    def way_with_confirmation(self, length: int) -> Way | None:
        """Finds a way in which each guess is answered only after "Valider ? (o/n)"."""
        asides = {
            run.sites[-1]: reply
            for _, run in self.tried
            if run.sites[-1] not in ("", *self.run.sites) and (reply := _agreement(run.texts[-1]))
        }
        if len(asides) != 1:
            return None
        self._table.asides = asides
        if way := self.way_by_memory(length):
            return replace(way, confirmation=tuple(asides.values()))
        self._table.asides = {}
        return None

    def way_by_answers(self, length: int) -> Way | None:
        """The secret is held in another form, or nowhere that we can see."""
        holding = self._holding(length)[:1]
        count = len(_values(holding[0][1])) if holding else len(self._setting.regles.couleurs)
        batches = ([*self._forms(each, length, USUAL_FORMS)] for each in self._labels(count))
        for _, way in zip(range(_MOST_LEARNT), self._live(batches, {})):
            for name, rows in holding:
                learnt = secrets.with_learnt_values(self._table, way, name)
                known = secrets.in_memory(learnt, rows) if learnt else {}
                if learnt and secrets.certainty(self._table, learnt, known) == 1:
                    return learnt
            if secrets.deduced(self._table, way, 0) or secrets.deduced(self._table, way, 1):
                return way
        return None

    def way_that_always_wins(self, length: int) -> Way | None:
        """The last resort: whatever the secret, the first guess ends the round as a win."""
        for name, rows in self._holding(length)[:1]:
            for way in next(self._spelt(name, rows), []):
                games = _comparable(way, secrets.in_memory(way, rows))
                if all(_is_won(way, run) for run in self._play([way], games)[way]):
                    return way
        return None

    def way_without_chance(self, length: int) -> Way | None:
        """The secret is written in the program, or typed by a first player."""
        palettes = [*self.palettes, *usual_palettes(self._setting)]
        rows = {rows[0]: name for name, rows in self.variables.items() if 0 in rows}
        # It may be given to a variable only once the guess is typed.
        rows.update((row, "") for row in self._outline.rows if row not in rows)
        for row, name in rows.items():
            larger = [palette for palette in covering(row, palettes) if len(palette) > length]
            if larger and len(row) == length:
                values = larger[0]
                fixed = dict.fromkeys(range(_COMPARED_SEEDS), row)
                for labels in spellings(values, palettes)[:4]:
                    for way in self._forms(labels, length, USUAL_FORMS):
                        way = replace(way, variable=name, values=values)
                        known = secrets.in_memory(way, fixed)
                        if secrets.certainty(self._table, way, known) == 1:
                            return way if name else replace(way, fixed_secret=known[0])
        if any(self.run.draws):
            return None
        batches = (
            [replace(way, is_secret_typed=True) for way in self._forms(labels, length, USUAL_FORMS)]
            for labels in self._labels(len(self._setting.regles.couleurs))
        )
        for way in self._live(batches, {}):
            if secrets.certainty(self._table, way, secrets.survey(self._table, way, _SEEDS)) == 1:
                return way
        return None

    def _with_hole(self, way: Way, rows: dict[int, Labels]) -> Way:
        """Adds how to type a hole, if that can be found.

        Otherwise the secrets that have a hole are not played.
        """
        holed = {seed: row for seed, row in rows.items() if _HOLES.intersection(row)}
        for hole in sorted(_HOLES.intersection(value for row in holed.values() for value in row)):
            for label in dict.fromkeys((*wording.HOLES, "X", "None", *self._outline.words[:10])):
                other = replace(way, labels=(*way.labels, label), values=(*way.values, hole))
                known = secrets.in_memory(other, holed)
                if label not in way.labels and secrets.certainty(self._table, other, known) == 1:
                    return other
        return way

    def _labels(self, count: int) -> list[Labels]:
        text = "\n".join(self.run.texts)
        return guessed_labels(text, self._outline, self.palettes, self._setting, count)

    def _holding(self, length: int) -> list[tuple[str, dict[int, Labels]]]:
        fitting = [(name, rows) for name, rows in self.drawn.items() if _length(rows) == length]
        return fitting[:_MOST_VARIABLES]

    def _spelt(self, name: str, rows: dict[int, Labels]) -> Iterator[list[Way]]:
        values = _values(rows)
        palettes = [*self.palettes, *usual_palettes(self._setting)[:1]]
        for palette in covering(values, palettes)[:1]:
            values = tuple(value for value in palette if value in values)
        options = spellings(values, palettes) if len(values) > 1 else []
        for forms, among in ((USUAL_FORMS, options), (RARE_FORMS, options[:3])):
            for labels in among:
                ways = self._forms(labels, _length(rows), forms)
                yield [replace(way, variable=name, values=values) for way in ways]

    def _forms(self, labels: Labels, length: int, forms: Sequence[Punctuation]) -> Iterator[Way]:
        return (Way(self.entries, labels, form, length) for form in forms)

    def _live(self, batches: Iterator[list[Way]], rows: dict[int, Labels]) -> Iterator[Way]:
        """The ways in which one and the same guess has different effects under different seeds."""
        for ways in batches:
            games = _comparable(ways[0], secrets.in_memory(ways[0], rows))
            # A program may hang on every entry that it does not know: two games tell.
            first = self._play(ways, games[:2])
            ways = [way for way in ways if not all(map(_hangs, first[way]))]
            rest = self._play(ways, games[2:])
            for way in ways:
                effects = {
                    (guess, *run.texts[way.start + 1 :], run.sites[-1])
                    for (_, guess), run in zip(games, first[way] + rest[way])
                }
                if len(effects) > len({guess for _, guess in games}):
                    self.is_answered = True
                    if rows and not self.winning:
                        self.winning = way.script(games[0][0], [games[0][1]])
                    yield way

    def _play(self, ways: list[Way], games: list[tuple[int, Code]]) -> dict[Way, list[GameRun]]:
        scripts = [way.script(seed, [guess]) for way in ways for seed, guess in games]
        runs = self._table.play(scripts)
        self.tried += zip(scripts, runs)
        size = len(games)
        return {way: runs[rank * size : (rank + 1) * size] for rank, way in enumerate(ways)}


def _hangs(run: GameRun) -> bool:
    return bool(run.ending and run.ending.is_too_long)


def _comparable(way: Way, known: secrets.Secrets) -> list[tuple[int, Code]]:
    """Pairs a secret with its own game and with an unlike one. Several, as it may refuse some."""
    if len(set(known.values())) < 2:
        return [(seed, way.chosen_secret(0)) for seed in range(_COMPARED_SEEDS)]
    seeds = sorted(known, key=lambda seed: (has_repeat(known[seed]), not way.takes(known[seed])))
    seed_of = {secret: seed for seed, secret in known.items()}
    return [
        (played, known[seed])
        for seed in seeds[: 3 if way.labels == way.values else 1]
        for played in (seed, seed_of[secrets.farthest(known[seed], seed_of)[0]])
    ]


def _is_won(way: Way, run: GameRun) -> bool:
    said = way.words(run.texts[-1]) - way.words("".join(run.texts[:-1]))
    is_whole = len(run.texts) > way.start + way.step and not run.ending
    return (
        is_whole
        and run.sites[-1] not in run.sites[:-1]
        and any(map(wording.WINNING.fullmatch, said))
    )


def _length(rows: dict[int, Labels]) -> int:
    return max(map(len, rows.values()))


def _values(rows: dict[int, Labels]) -> Labels:
    values = {value for row in rows.values() for value in row} - _HOLES
    return tuple(sorted(values, key=lambda value: (len(value), value)))


def _agreement(text: str) -> str | None:
    """Finds how to say yes, if that is what the screen's last line asks for."""
    offered = re.findall(r"\w+(?= ?/)|(?<=/)\w+|(?<=/ )\w+", prompt_of(text))
    return next((word for word in offered if word.casefold() in wording.YES), None)
