"""The checks `saisie_invalide` and `saisie_redemandee`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pions._play.checks.rounds import HOLDS, Finding, Game, Rounds, shown_by
from pions._play.learn.game_table import Script
from pions._play.learn.way import PEG_BY_PEG, Code
from pions._play.worker.game_requests import GameRun

Entries = tuple[str, ...]

_SECRETS_COMPARED = 4


@dataclass(frozen=True)
class Invalid:
    kind: str
    """In French, after "une saisie"."""
    entries: Entries
    """The last one is the invalid one."""
    rest: Entries = ()
    """Peg by peg: the entries that would complete the guess, were it taken."""
    again: Entries = ()
    """On one line: what is typed next, when it is not the same entry."""

    @property
    def rule(self) -> str:
        return f"Une saisie {self.kind} doit être refusée et redemandée"


@dataclass(frozen=True)
class Tried:
    invalid: Invalid
    finding: Finding
    has_failed: bool = False
    is_refused: bool = False
    """It got no answer, and yet cost a guess."""


class InvalidEntries:
    def __init__(self, rounds: Rounds) -> None:
        self._rounds, self._way = rounds, rounds.way
        self._seed = rounds.seeds(1)[0]
        self._guess, *self._misses = rounds.misses(self._seed, rounds.longest + 2)
        (self._won,) = rounds.play([(self._seed, [rounds.drawn[self._seed]])])
        model = rounds.lost[0]
        sites = {
            model.run.sites[model.rank(row)]: row for row in (1, 0) if rounds.goes_on(model, row)
        }
        # The first guess may be asked for by another line than the next ones.
        rows = sorted({0, *sites.values()})
        self.tried = [self._try(each, row) for row in rows for each in self._invalid_entries()]

    @property
    def survival(self) -> Finding:
        return _worst([each.finding for each in self.tried if each.has_failed])

    @property
    def asking_again(self) -> Finding:
        return _worst([each.finding for each in self.tried])

    def repeat(self) -> Tried:
        """Tries a repeated colour. That is no check, but a rule of `valeur_utilisateur`."""
        first, *others = (self._way.labels[place] for place in self._guess)
        if self._way.form == PEG_BY_PEG:
            return self._try(Invalid("avec un doublon", (first, first), tuple(others[1:])), 0)
        entries = self._way.written([first, first, *others[1:]])
        return self._try(Invalid("avec un doublon", entries), 0)

    def _invalid_entries(self) -> Iterator[Invalid]:
        way, has_holes = self._way, self._rounds.setting.regles.vides
        pegs = [way.labels[place] for place in self._guess]
        if way.form == PEG_BY_PEG:
            wrong = [*([] if has_holes else [("vide", "")]), *self._unknown()]
            for kind, text in wrong:
                yield Invalid(kind, (text,), tuple(pegs[1:]))
            yield Invalid("inconnue", (*pegs[:-1], wrong[-1][1]))
            return
        if not has_holes:
            yield Invalid("vide", ("",))
            yield Invalid("trop courte", way.written(pegs[:-1]))
        spare = next((label for label in way.labels if label not in pegs), pegs[0])
        yield Invalid("trop longue", way.written([*pegs, spare]))
        for kind, text in self._unknown():
            # The next one spoils another place, so that neither line makes up for the other.
            again = way.written([text, *pegs[1:]])
            yield Invalid(kind, way.written([*pegs[:-1], text]), again=again)
        if not way.form.between and "," not in way.labels:
            # A test against "[A,B]" or "A, B" lets the separator through.
            yield Invalid("inconnue", way.written([pegs[0], ",", *pegs[2:]]))

    def _unknown(self) -> Iterator[tuple[str, str]]:
        """Yields unknown entries, never a colour that the program might know without drawing it."""
        labels, colours = self._way.labels, len(self._rounds.setting.regles.couleurs)
        if all(label.isdecimal() for label in labels):
            if max(*map(int, labels), colours) < 9 and len(labels) >= colours - 1:
                yield "inconnue", "9"
            yield "inconnue", "z"
        else:
            is_short = all(len(label) == 1 for label in labels)
            free = next(sign for sign in "zxkwu?" if sign not in "".join(labels).lower())
            text = free if is_short else free * 3
            yield "inconnue", text.upper() if labels[0].isupper() else text

    def _try(self, invalid: Invalid, row: int) -> Tried:
        """Tries a bad entry after `row` valid guesses.

        It may be asked again from that peg, or from the first.
        """
        typed, whole = invalid.entries, (*invalid.entries, *invalid.rest)
        # Each is what is typed before a fresh guess, and how many guesses that should cost.
        if self._way.form == PEG_BY_PEG:
            finished = self._way.typed(self._guess)[len(typed) - 1 :]
            twice = (*typed, typed[-1], *finished)
            options = [(twice, 1), (typed * 2, 0), (whole * 2, 0), ((*typed, "", *finished), 1)]
        else:
            second = invalid.again or typed
            options = [((*typed, *second), 0), ((*typed, "", *second, ""), 0)]
        games = []
        for entries, cost in options:
            games.append(game := self._play(entries, row, cost))
            answered = len(game.run.texts) - 1 - self._way.start - row * self._way.step
            if game.run.ending and answered == len(typed):
                # It fails on the entry itself, whatever was to follow.
                return Tried(invalid, _failure(invalid, game.script, game.run), has_failed=True)
            if self._is_free(game, row + cost) and (cost or self._is_unanswered(entries, row)):
                return Tried(invalid, HOLDS)
        return self._fault(invalid, row, games)

    def _fault(self, invalid: Invalid, row: int, games: Sequence[Game]) -> Tried:
        way = self._way
        before = way.start + row * way.step
        whole = (*invalid.entries, *invalid.rest)
        script = self._script(whole, row, [])
        run = self._rounds.table.play([script])[0]
        for each, ran in ((script, run), (games[0].script, games[0].run)):
            if ran.ending and before < len(ran.texts) - 1 <= before + len(whole) + 1:
                return Tried(invalid, _failure(invalid, each, ran), has_failed=True)
        explanation = f"{invalid.rule}, sans compter pour un essai."
        is_refused = self._is_refused(whole)
        return Tried(invalid, shown_by(False, explanation, script, run), is_refused=is_refused)

    def _script(self, entries: Entries, row: int, after: Sequence[Code]) -> tuple[int, Entries]:
        seed, start = self._way.script(self._seed, self._misses[:row])
        return seed, (*start, *entries, *(text for code in after for text in self._way.typed(code)))

    def _play(self, entries: Entries, row: int, cost: int) -> Game:
        """Types these entries, then plays on to the last row or, without a limit, to a win."""
        rounds = self._rounds
        if rounds.limit:
            after = self._misses[row : row + max(rounds.limit - row - cost, 0)]
        else:
            after = [self._misses[row], rounds.drawn[self._seed]]
        script = self._script(entries, row, after)
        delay = len(entries) - cost * self._way.step
        guesses = [*self._misses[:row], *[self._guess] * cost, *after]
        run = rounds.table.play([script])[0]
        return Game(self._way, rounds.drawn[self._seed], guesses, script, run, delay)

    def _is_free(self, game: Game, played: int) -> bool:
        """Whether the round then lasts exactly as long as any other."""
        rounds, rows = self._rounds, len(game.guesses)
        if not all(rounds.goes_on(game, row) for row in range(played + 1, rows)):
            return False
        if not rounds.limit and (rounds.goes_on(self._won, 1) or self._won.has_failed(1)):
            return game.reaches(rows)
        fails_anyway = any(lost.has_failed(rows) for lost in rounds.lost)
        has_ended = game.reaches(rows) and not rounds.goes_on(game, rows)
        return has_ended and (fails_anyway or not game.has_failed(rows))

    def _is_refused(self, entries: Entries) -> bool:
        """Whether these entries get a message of their own, the same whatever the secret."""
        rounds, way = self._rounds, self._way
        seeds = rounds.seeds(3 * _SECRETS_COMPARED)
        runs = rounds.table.play([(seed, (*way.opening(seed), *entries)) for seed in seeds])
        screens = {"\n".join(run.texts[way.start + 1 :]) for run in runs}
        usual = frozenset().union(*(game.words(row) for game in rounds.lost for row in (0, 1, 2)))
        return len(screens) == 1 and any(len(word) > 1 for word in way.words(*screens) - usual)

    def _is_unanswered(self, entries: Entries, row: int) -> bool:
        """Whether these entries were refused: a refusal says the same whatever the secret.

        It matters most when there is no limit.
        """
        rounds, way = self._rounds, self._way
        if rounds.limit or row:
            return True
        scripts = [
            (seed, (*way.opening(seed), *entries)) for seed in rounds.seeds(_SECRETS_COMPARED)
        ]
        return len({tuple(run.texts[way.start + 1 :]) for run in rounds.table.play(scripts)}) == 1


def _failure(invalid: Invalid, script: Script, run: GameRun) -> Finding:
    return shown_by(False, f"{invalid.rule}.", script, run)


def _worst(findings: Sequence[Finding]) -> Finding:
    """Chooses a fault before a doubt, and the shortest of them."""
    bad = [finding for finding in findings if not finding.holds]
    return min(bad, key=lambda each: (each.holds is None, len(each.transcript)), default=HOLDS)
