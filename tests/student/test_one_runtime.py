"""Every way of running a student's code meets the same environment, and leaves no trace."""

import builtins
import json
import os
import random
import sys
import types
from dataclasses import replace

import pytest
from corpus_copies import copies
from programs import SETTING, VICTOIRE, graded, victoire_that_first

import pions
from pions._conventions.trial import Bench
from pions._exercises.course import COURSE
from pions._exercises.plan import Plan
from pions._grading.find_function import find_named
from pions._model.result import Result
from pions._sandbox.host import LocalHost, SandboxError
from pions._sandbox.sandbox import Sandbox
from pions._student import records
from pions._student.call.describe import Describe
from pions._student.environment import contained
from pions._student.guard import outcome_of
from pions._student.session import Session
from pions._student.stand_ins.keyboard import KEYBOARD
from pions.mastermind import ErreurStrategie, evaluer_strategie, plateau_cliquable

SURROUNDINGS = {
    "terminal size": "import os\nos.get_terminal_size()",
    "clearing": "import subprocess\nsubprocess.run('cls', shell=True)",
    "turtle": "import turtle\nturtle.forward(10)",
    "colours": "from termcolor import colored\nprint(colored('a', 'red'))",
    "notebook": "display(secret)",
    "system generator": "import secrets\nsecrets.choice(secret)",
}


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as sandbox:
        yield sandbox


def defined(program):
    namespace = {}
    exec(program, namespace)
    return namespace["victoire"]


@pytest.mark.parametrize("body", SURROUNDINGS.values(), ids=SURROUNDINGS)
def test_a_student_and_a_teacher_get_the_same_stand_ins(sandbox, body):
    program = victoire_that_first(body)
    assert pions.verifier(defined(program), regles=SETTING.regles, afficher=False).ok
    assert graded(sandbox, program).is_right


def test_the_environment_is_put_back(monkeypatch):
    turtle = types.ModuleType("turtle")
    monkeypatch.setitem(sys.modules, "turtle", turtle)

    def state():
        namespaces = dict(vars(builtins)), dict(vars(os)), dict(vars(random.Random))
        return namespaces, list(sys.meta_path), random.getstate(), sys.stdout

    before = state()
    body = "\n".join(SURROUNDINGS.values())
    pions.verifier(defined(victoire_that_first(body)), regles=SETTING.regles, afficher=False)
    assert state() == before
    assert sys.modules["turtle"] is turtle and "termcolor" not in sys.modules


def test_the_keyboard_answers_what_was_shown():
    def program():
        print("x" * 5000)
        return [input(f"{n} + 1 ? ") for n in range(3000)]

    with contained():
        KEYBOARD.load(lambda shown: str(int(shown.split()[-4]) + 1))
        outcome = outcome_of(lambda: program()[-1])
    assert outcome.value == "3000"
    assert KEYBOARD.transcript[:2] == [("x" * 5000 + "\n0 + 1 ? ", "1"), ("1 + 1 ? ", "2")]
    assert len(KEYBOARD.transcript) == 1000


def test_a_strategy_that_never_ends_is_stopped():
    def strategy(history):
        while True:
            pass

    with pytest.raises(ErreurStrategie, match="au coup 1, votre stratégie ne se termine pas"):
        evaluer_strategie(strategy)


def test_a_strategy_still_prints(capsys):
    def strategy(history):
        print("coup", len(history))
        return [["a", "b"], ["b", "a"]][len(history)]

    evaluer_strategie(strategy, pions.mastermind.Regles(["a", "b"], 2))
    assert capsys.readouterr().out == "coup 0\ncoup 0\ncoup 1\n"


def test_a_function_plugged_into_a_board_cannot_empty_the_palette():
    colours = list(pions.COULEURS)

    def positionnement(secret, proposition):
        colours.clear()

    board = plateau_cliquable(graine=1, positionnement=positionnement)
    for action in ("peg 0", "peg 1", "peg 2", "peg 3", "play"):
        board._receive(board, action, [])
    assert len(board.partie.historique) == 1 and colours == pions.COULEURS


def test_a_result_is_read_back_whole(sandbox):
    for copy in copies("wrong")[::12]:
        result = graded(sandbox, copy.source, copy.exercise)
        assert records.read(json.loads(json.dumps(records.write(result))), Result) == result


def test_a_bug_of_ours_on_the_students_side_is_no_verdict(sandbox, monkeypatch):
    request = Plan.request
    past_the_last_case = {"start": 10**6, "stop": 10**6 + 1}
    monkeypatch.setattr(Plan, "request", lambda *a: replace(request(*a), **past_the_last_case))
    with pytest.raises(SandboxError, match="erreur interne"):
        graded(sandbox, VICTOIRE)


@pytest.mark.parametrize(
    ("answer", "is_right", "most_calls"), [("a == b", True, 576), (0, False, 1)]
)
def test_asking_whether_a_function_is_right_stops_at_the_first_failure(
    answer, is_right, most_calls
):
    calls = iter(range(10**6))
    function = eval(f"lambda a, b: (next(calls), {answer})[1]", {"calls": calls})
    with Session() as session:
        session.take([function])
        host = LocalHost(session)
        plan = find_named(Bench(host), COURSE["victoire"], host.ask(Describe()), SETTING).plan
        before = next(calls) + 1
        assert plan.is_right(Bench(host)) is is_right
    assert next(calls) - before == most_calls
