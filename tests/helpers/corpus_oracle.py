"""What each course function must do, stated again without the grader, and a way to run a copy."""

import ast
import contextlib
import inspect
import io
import json
import math
import random
import re
from collections import Counter
from dataclasses import dataclass
from itertools import product
from unittest import mock

from corpus_copies import NAMES, PAIR
from mastermind_oracle import all_codes, score

FAILED = object()
_MOST_TURNS = 5_000
_PALETTE_PARAMETERS = {"couleurs", "liste_couleurs", "palette", "possibles", "L"}


class _Stop(BaseException):
    pass


class _CountTurns(ast.NodeTransformer):
    def visit_While(self, node):
        self.generic_visit(node)
        node.body.insert(0, ast.parse("_turn()").body[0])
        return node

    visit_For = visit_While


class Program:
    """A copy whose calls always come back, with `FAILED` if they raise or go on too long."""

    def __init__(self, copy):
        self.exercise, self.typed, self.turns = copy.exercise, [], 0
        self.names = {"_turn": self._turn, "input": self._input, "exit": self._stop}
        self.names["__name__"] = "copie"
        tree = ast.fix_missing_locations(_CountTurns().visit(ast.parse(copy.source)))
        exec(compile(tree, "<copie>", "exec"), self.names)

    def _stop(self):
        self.turns = math.inf
        raise _Stop

    def _turn(self):
        self.turns += 1
        if self.turns > _MOST_TURNS:
            self._stop()

    def _input(self, prompt=""):
        return self.typed.pop(0) if self.typed else self._stop()

    def call(self, *arguments, typed=(), name=None):
        """Through JSON, equal pegs are not one object, as when a player has typed them."""
        if name is None and self.exercise not in self.names:
            return tuple(self.call(*arguments, name=name) for name in PAIR)
        self.typed, self.turns = list(typed), 0
        with contextlib.redirect_stdout(io.StringIO()) as screen:
            try:
                result = self.names[name or self.exercise](*json.loads(json.dumps(arguments)))
            except (Exception, _Stop):
                result = FAILED
        self.printed = screen.getvalue()
        return FAILED if self.turns > _MOST_TURNS else result

    def settings(self, regles, after=0):
        """Arguments for the required parameters: the palette or the length."""
        parameters = list(inspect.signature(self.names[self.exercise]).parameters.values())
        return [
            regles.couleurs if parameter.name in _PALETTE_PARAMETERS else regles.longueur
            for parameter in parameters[after:]
            if parameter.default is parameter.empty
        ]


@dataclass(frozen=True)
class Game:
    regles: object
    as_string: bool = False
    # What is typed for each colour, if not the colour itself.
    labels: tuple = ()

    def written(self, code):
        return "".join(code) if self.as_string else list(code)

    def codes(self):
        return [self.written(code) for code in all_codes(self.regles)]

    def read(self, result):
        if isinstance(result, str if self.as_string else (list, tuple)):
            return tuple(result)
        return None


def right_answer(exercise, arguments):
    if exercise == "teste_solution":
        board, rows, columns = arguments
        return [*map(sum, board)] == rows and [*map(sum, zip(*board))] == columns
    secret, guess = arguments
    return secret == guess if exercise == "victoire" else list(score(secret, guess))


def answers_right(program, arguments):
    result = program.call(*arguments)
    result = result.tolist() if hasattr(result, "tolist") else result
    result = list(result) if isinstance(result, tuple) else result
    return result == right_answer(program.exercise, arguments)


def boards():
    """Solutions, most of them then spoilt in one or two places."""
    draw = random.Random(1)
    for _ in range(400):
        board = [[draw.choice([0, draw.randint(1, 8)]) for _ in range(5)] for _ in range(5)]
        for row, column in enumerate(draw.sample(range(5), 5)):
            board[row][column] = draw.randint(3, 8)
        rows, columns = [*map(sum, board)], [*map(sum, zip(*board))]
        for _ in range(draw.randrange(3)):
            line, place = draw.choice([rows, columns, draw.choice(board)]), draw.randrange(5)
            line[place] = min(line[place] + 1, 9) if line[place] < 2 else line[place] - 1
        yield board, rows, columns


def code_typed(game, typed):
    colours, code = game.regles.couleurs, []
    by_label = dict(zip(game.labels or map(str, colours), colours))
    for entry in typed:
        if entry in by_label and (game.regles.doublons or by_label[entry] not in code):
            code.append(by_label[entry])
    return tuple(code)


def dialogues(game):
    draw, labels = random.Random(2), game.labels or [str(c) for c in game.regles.couleurs]
    entries = [*labels, *labels, "", "zut", "0", "7", "99"]
    for _ in range(150):
        typed = []
        while len(code_typed(game, typed)) < game.regles.longueur:
            typed.append(draw.choice(entries))
        yield typed


def asks_right(program, game, typed):
    with mock.patch("time.sleep"):
        result = program.call(*program.settings(game.regles), typed=typed)
    return game.read(result) == code_typed(game, typed)


def draws_fairly(program, game):
    """Legal codes, in new lists, with a chi-squared within six standard deviations."""
    legal, seen, previous = set(map(tuple, game.codes())), Counter(), None
    arguments, each = program.settings(game.regles), 20
    random.seed(3)
    for _ in range(each * len(legal)):
        result = program.call(*arguments)
        if game.read(result) not in legal or (result is previous and isinstance(result, list)):
            return False
        seen[game.read(result)] += 1
        previous = result
    chi_squared = sum((seen[code] - each) ** 2 / each for code in legal)
    return chi_squared < len(legal) + 6 * math.sqrt(2 * len(legal))


def reminds_right(program, game, entered):
    """For a reminder that writes the count in digits, and each list of names in one piece."""
    result = program.call(entered, *program.settings(game.regles, after=1))
    name = "|".join(NAMES)
    pieces = re.findall(rf"(?:(?:{name})[', ]*)+", program.printed)
    lists = [re.findall(name, piece) for piece in pieces]
    if result is FAILED or (entered and entered not in lists):
        return False
    offered = set(re.findall(name, program.printed))
    has_count = not entered or str(len(entered)) in program.printed
    return has_count and offered >= set(game.regles.couleurs)


def is_right(copy, game):
    program = Program(copy)
    if copy.exercise == "random_combinaison":
        return draws_fairly(program, game)
    if copy.exercise == "valeur_utilisateur":
        return all(asks_right(program, game, typed) for typed in dialogues(game))
    if copy.exercise == "informations":
        starts = {tuple(code[:size]) for code in game.codes() for size in range(len(code))}
        return all(reminds_right(program, game, list(start)) for start in sorted(starts))
    if copy.exercise == "teste_solution":
        return all(answers_right(program, case) for case in boards())
    return all(answers_right(program, pair) for pair in product(game.codes(), repeat=2))


def fails_on(copy, game, example):
    """Replays a counterexample, after a few other calls if the copy remembers them."""
    program, arguments = Program(copy), example["arguments"]
    if copy.exercise == "random_combinaison":
        return not draws_fairly(program, game)
    if copy.exercise == "informations":
        before = [[colour] for colour in game.regles.couleurs] if copy.remembers else []
        return not [reminds_right(program, game, start) for start in [*before, *arguments]][-1]
    if copy.exercise == "valeur_utilisateur":
        assert tuple(example["attendu"]) == code_typed(game, arguments)
        if copy.remembers:
            asks_right(program, game, next(dialogues(game)))
        return not asks_right(program, game, arguments)
    assert example["attendu"] == right_answer(copy.exercise, arguments)
    if copy.remembers:
        program.call(*arguments)
    return not answers_right(program, arguments)
