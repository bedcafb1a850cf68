"""Reads or deduces the secrets of a way of playing, and rates how sure that way is.

`guess_question.py` chooses the ways to try, and the variable that may hold the secret.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from pions._conventions.answer_reader import columns, fits
from pions._heuristics import thresholds
from pions._play.learn.game_table import GameTable
from pions._play.learn.way import Code, Labels, Way, has_repeat, right_answer, well_placed
from pions._play.worker.game_requests import GameRun

Secrets = dict[int, Code]
"""By seed."""

_TRIED_SECRETS = 6
_GAMES_A_LABEL, _GAMES_A_BLIND_LABEL = 25, 10
_BLIND_SECRETS = 8


def in_memory(way: Way, rows: Mapping[int, Labels]) -> Secrets:
    """Reads the secrets in these rows.

    A secret with a value that has no label, such as a hole, is left out.
    """
    return {
        seed: tuple(map(way.values.index, row))
        for seed, row in rows.items()
        if len(row) == way.length and set(row) <= set(way.values)
    }


def survey(table: GameTable, way: Way, count: int) -> Secrets:
    """The secrets of the first seeds. Fewer when each has to be worked out from the answers."""
    if way.is_secret_typed:
        return {seed: way.chosen_secret(seed) for seed in range(count)}
    if way.fixed_secret:
        return dict.fromkeys(range(count), way.fixed_secret)
    if not way.variable:
        found = {seed: deduced(table, way, seed) for seed in range(_BLIND_SECRETS)}
        return {seed: secret for seed, secret in found.items() if secret}
    runs = table.play([way.script(seed, []) for seed in range(count)], way.start)
    return in_memory(way, {seed: run.memory.get(way.variable, ()) for seed, run in enumerate(runs)})


def certainty(table: GameTable, way: Way, secrets: Secrets) -> float:
    """Rates from 0 to 1: how surely these are the secrets, and are typed this way.

    Either something happens for them and for no other guess, or the pegs well placed are counted.
    """
    seeds = _covering_seeds(secrets)
    chance = Random(0)
    games = [(seed, secrets[seed]) for seed in seeds]
    for seed, other in zip(seeds, [*seeds[1:], *seeds[:1]]):
        others = (secrets[other], way.random_code(chance), _nearly(way, secrets[seed]))
        games += [(seed, guess) for guess in others if guess != secrets[seed]]
    runs = table.play([way.script(seed, [guess]) for seed, guess in games])
    end = way.start + way.step
    answered = [(game, run) for game, run in zip(games, runs) if len(run.texts) > end]
    right = [_signs(way, run) for (seed, guess), run in answered if guess == secrets[seed]]
    wrong = [_signs(way, run) for (seed, guess), run in answered if guess != secrets[seed]]
    if not right or not wrong:
        return 0.0
    only_right = Counter(sign for signs in right for sign in signs.difference(*wrong))
    share = max(only_right.values(), default=0) / len(seeds)
    # Typing a secret again may be noticed for other reasons, such as a colour that comes twice.
    share *= not way.is_secret_typed
    varies = len(set(secrets.values())) > 1
    if share == 1 and varies:
        return 1.0
    counts = [well_placed(secrets[seed], guess) for (seed, guess), _ in answered]
    screens = [run.texts[-1] for _, run in answered]
    trimmed = [way.without(guess, run.texts[-1]) for (_, guess), run in answered]
    # Against a single secret, a mere echo of the guess, such as a greeting, can pass for a count.
    for texts in (screens, trimmed) if varies else (trimmed,):
        varying = columns(texts)
        if any(fit.agreement >= thresholds.SURE_AGREEMENT for fit in fits(varying, counts)):
            return 1.0
    # A word that quits, typed as if it were a fixed secret, also does what no other entry does.
    is_answered = len(set(map(way.words, screens if varies else trimmed))) > 1
    if share < 1 and not way.is_secret_typed and _ends_on_secrets(table, way, secrets):
        return thresholds.LENIENT_CERTAINTY
    return share if is_answered else 0.0


def _ends_on_secrets(table: GameTable, way: Way, secrets: Secrets) -> bool:
    """Whether each secret ends its round, be it by an error, and a guess far from it does not."""
    seeds = _covering_seeds(secrets)
    if len({secrets[seed] for seed in seeds}) < _TRIED_SECRETS:
        return False
    right = table.play([way.script(seed, [secrets[seed]]) for seed in seeds])
    if any(len(run.texts) <= way.start + way.step for run in right):
        return False
    # Other secrets, as the program is sure to take them.
    known = secrets.values()
    far = table.play([way.script(seed, [farthest(secrets[seed], known)[0]]) for seed in seeds])
    return all(_sequel(won) != _sequel(other) for won, other in zip(right, far))


def farthest(secret: Code, codes: Iterable[Code]) -> list[Code]:
    """Sorts codes, starting with those that a faulty test is least likely to take for the
    secret."""
    return sorted(codes, key=lambda code: (set(code) <= set(secret), well_placed(secret, code)))


def are_answered(
    table: GameTable, way: Way, secrets: Secrets, guesses: Sequence[Code]
) -> list[bool]:
    """Whether each guess's effect depends on the secret, which that of a refusal does not."""
    scripts = []
    for guess in guesses:
        seeds = sorted(secrets, key=lambda seed: right_answer(secrets[seed], guess))
        scripts += [way.script(seeds[rank], [guess]) for rank in (0, len(seeds) // 2, -1)]
    effects = [(*run.texts[way.start + 1 :], run.sites[-1]) for run in table.play(scripts)]
    return [len(set(effects[rank : rank + 3])) > 1 for rank in range(0, len(effects), 3)]


def with_refused_labels(table: GameTable, way: Way, secrets: Secrets) -> Way:
    chance = Random(0)
    guesses = [way.random_code(chance) for _ in range(4 * len(way.labels))]
    answered = are_answered(table, way, secrets, guesses)
    taken = {place for guess, is_taken in zip(guesses, answered) if is_taken for place in guess}
    return replace(way, refused=frozenset(range(len(way.labels))) - taken) if taken else way


def with_learnt_values(table: GameTable, way: Way, variable: str) -> Way | None:
    """Learns the label of each value, for a secret that looks nothing like what is typed."""
    chance = Random(0)
    guesses = [way.random_code(chance) for _ in range(_GAMES_A_LABEL * len(way.labels))]
    runs = table.play([way.script(seed, [code]) for seed, code in enumerate(guesses)], way.start)
    places = _pairing([run.memory.get(variable, ()) for run in runs], guesses, runs)
    if not places or has_repeat(list(places.values())):
        return None
    values = sorted(places, key=places.__getitem__)
    labels = tuple(way.labels[places[value]] for value in values)
    return replace(way, labels=labels, variable=variable, values=tuple(map(str, values)))


def deduced(table: GameTable, way: Way, seed: int) -> Code | None:
    """Works the secret out from the answers alone, by replaying the first guess."""
    chance, count = Random(seed), len(way.labels)
    guesses = [way.random_code(chance) for _ in range(_GAMES_A_BLIND_LABEL * count)]
    runs = table.play([way.script(seed, [guess]) for guess in guesses])
    places = _pairing([range(way.length)] * len(runs), guesses, runs, 1.0)
    return tuple(places[rank] for rank in range(way.length)) if places else None


def _pairing(
    hidden: Sequence[Sequence[Hashable]],
    guesses: Sequence[Code],
    runs: Sequence[GameRun],
    least: float = thresholds.SURE_AGREEMENT,
) -> dict[Hashable, int] | None:
    """The label of each hidden value, such that some cue counts the pegs well placed.

    A value that faces its own label is a well placed peg, so the count is then 1 at least.
    """
    usual = Counter(run.sites[-1] for run in runs).most_common(1)[0][0]
    kept = [rank for rank, run in enumerate(runs) if run.sites[-1] == usual]
    facing = [list(zip(hidden[rank], guesses[rank])) for rank in kept]
    varying = columns([runs[rank].texts[-1] for rank in kept]).values()
    games: dict[tuple[Hashable, int], list[int]] = defaultdict(list)
    for game, pairs in enumerate(facing):
        for pair in pairs:
            games[pair].append(game)
    for values in dict.fromkeys(tuple(each) for each in varying if len(set(each)) > 2):
        merits = {
            pair: (min(found := [values[game] for game in among]), sum(found) / len(found))
            for pair, among in games.items()
        }
        places = dict(sorted(merits, key=merits.__getitem__))
        counts = [sum(places[value] == place for value, place in pairs) for pairs in facing]
        gaps = Counter(value - count for value, count in zip(values, counts))
        if len(set(counts)) > 2 and max(gaps.values()) >= least * len(counts):
            return places
    return None


def _sequel(run: GameRun) -> str:
    """Says what the program does after the last entry."""
    return "failure" if run.ending else f"site {run.sites[-1]} {run.draws[-1]}"


def _signs(way: Way, run: GameRun) -> frozenset[str]:
    return way.words(run.texts[-1]) | {_sequel(run)}


def _nearly(way: Way, secret: Code) -> Code:
    spare = [place for place in range(len(way.labels)) if place not in secret]
    return (*secret[:-1], spare[0]) if spare else (*secret[:-2], secret[-1], secret[-2])


def _covering_seeds(secrets: Secrets) -> list[int]:
    """Chooses seeds whose secrets use every label, without repeats if possible."""
    waiting, used = list(secrets), set[int]()
    seeds: list[int] = []
    while waiting and len(seeds) < _TRIED_SECRETS:
        seed = max(waiting, key=lambda s: (not has_repeat(secrets[s]), len({*secrets[s]} - used)))
        waiting.remove(seed)
        used.update(secrets[seed])
        seeds.append(seed)
    return seeds
