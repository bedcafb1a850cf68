"""Stand-ins accept what a beginner does, and a failure that comes from the grader is marked so."""

import ast
import re

import pytest
from programs import VICTOIRE_N, graded, victoire_that_first

from pions import verifier
from pions._sandbox.sandbox import Sandbox
from pions._source.program import Program
from pions._source.source import Source
from pions._student.call.cases import Case, ListedCases
from pions._student.call.convention import Call, Channel, Convention, Input
from pions._student.call.run_cases import RunCases
from pions._student.environment import contained
from pions._student.guard import outcome_of
from pions._student.load.load_requests import Load, Read
from pions._student.stand_ins import fake_windows
from pions._student.stand_ins.keyboard import KEYBOARD, script
from pions._student.step_counter import compile_guarded
from pions.mastermind import Regles

TK = "import tkinter as tk\nfenetre = tk.Tk()\n"
TURTLE = "from turtle import *\n"
ACCEPTED = {
    "arithmetic": (TURTLE, "goto(-xcor() * 2 + 1, (ycor() - 30) / 2 % 7 // 1 ** 2)"),
    "comparisons": (TURTLE, "if xcor() > 3 or 3 >= abs(ycor()) or heading() == 90: up()"),
    "unpacking": (TURTLE, "x, y = pos()\nr, *_ = color()\ngoto(x + 1, pos()[1] - y)"),
    "conversions": (TURTLE, "1 / int(xcor()), float(ycor()), round(xcor(), 1), range(xcor())"),
    "formatting": (TURTLE, "f'{xcor():>5.1f}', '%d %s' % (xcor(), pos()), 'a' + shape()"),
    "window size": (
        TURTLE + "from random import *\n",
        "assert randint(-window_width() // 2, window_height() - 50) < 10**4",
    ),
    "star after star": ("from random import *\n" + TURTLE, "assert randint(3, 3) == 3"),
    "variables": (
        TK + "coups = tk.IntVar(value=10)\nmot = tk.StringVar(fenetre)\n",
        "n = coups.get()\ncoups.set(n - 1)\nmot.set(4)\n"
        "assert (coups.get(), mot.get()) == (n - 1, '4')",
    ),
    "options": (
        TK + "a, b = tk.Button(bg='red'), tk.Button()\n",
        "b.config(bg='blue')\nb['text'] = 'x'\nb.rang = 3\n"
        "assert (a['bg'], b.cget('bg'), b['text'], b.rang) == ('red', 'blue', 'x', 3)",
    ),
    "subclass": (
        TK + "class Jeu(tk.Frame, tk.Tk):\n    def __init__(self):\n"
        "        super().__init__(fenetre, bg='red')\n        tk.Frame.__init__(self)\n"
        "        self.n = 4\n        self.pack()\n",
        "assert Jeu() and Jeu().n == 4 and isinstance(Jeu(), tk.Frame)",
    ),
    "exception": (TK, "try:\n    int('a')\nexcept (tk.TclError, ValueError):\n    pass"),
    "decorator": (
        "import pyglet\nw = pyglet.window.Window()\n@w.event\ndef quatre():\n    return 4\n",
        "assert quatre() == 4",
    ),
    "image": ("from PIL import Image\nim = Image.open('a.png')\n", "l, h = im.size\nim.show()"),
    "colour codes": ("from colorama import *\ninit()\n", "assert Fore.RED == '\\x1b[31m'"),
    "streams": (
        "import io, sys\n",
        "sys.stdout.buffer.write('é'.encode())\nsys.stdin.reconfigure(encoding='utf-8')\n"
        "print(sys.stdout.fileno(), sys.stdin.encoding, file=io.TextIOWrapper(sys.stderr.buffer))",
    ),
    "folders": (
        "import os\n",
        "os.makedirs('a/b', exist_ok=True)\nopen('a/b/c', 'w').close()\n"
        "os.replace('a/b/c', 'a/c')\nos.rmdir('a/b')",
    ),
}


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as sandbox:
        yield sandbox


@pytest.mark.parametrize(("head", "body"), ACCEPTED.values(), ids=ACCEPTED)
def test_what_a_beginner_does_with_a_window_or_a_stream(sandbox, head, body):
    result = graded(sandbox, head + victoire_that_first(body))
    assert result.verdict == "juste", result


def whole_run(text, typed=()):
    fake_windows.expect(Program([Source("copie.py", (text,), False)]))
    fake_windows.take_window_use()
    variables = {}
    with contained():
        KEYBOARD.load(script(typed))
        outcome = outcome_of(lambda: exec(compile_guarded(ast.parse(text), "copie.py"), variables))
    return outcome, variables, fake_windows.take_window_use()


def test_a_whole_window_program_runs_and_is_known_for_one():
    text = "from tkinter import *\nf = Tk()\nLabel(f, anchor=NW).pack()\nmainloop()\n"
    outcome, _, has_window = whole_run(text)
    assert outcome.has_value and has_window


@pytest.mark.parametrize(
    "text", ["import turtle", "import pygame\npygame.mixer.music.play()", "display(1)"]
)
def test_an_import_or_a_sound_opens_no_window(text):
    outcome, _, has_window = whole_run(text)
    assert outcome.has_value and not has_window


def test_an_event_loop_is_cut_short():
    outcome, variables, _ = whole_run(
        "import pygame\nfrom pygame.locals import *\nn = 0\nwhile True:\n    n += 1\n"
        "    for e in pygame.event.get():\n        pass\n    pygame.key.get_pressed()[K_UP]\n"
    )
    assert (outcome.interruption.value, outcome.is_ours) == ("window", True)
    assert variables["n"] < 100_000


def test_a_box_with_one_question_is_answered_at_the_keyboard():
    text = TURTLE + "r = textinput('Jeu', 'Pion ?'), numinput('Jeu', 'Combien ?')"
    assert whole_run(text, ["rouge", "x", "4"])[1]["r"] == ("rouge", 4)


def first_outcome(sandbox, program):
    worker = sandbox.fresh_worker()
    try:
        worker.ask(Read([Source("copie.py", (program,), False)], ("victoire",)))
        worker.ask(Load(4, 6))
        cases = ListedCases((Case(([1, 2, 3, 4], [1, 2, 3, 4])),))
        roles = ("secret", "guess")
        call = Call("victoire", tuple(Input(Channel.ARGUMENT, role, role) for role in roles))
        return worker.ask(RunCases("victoire", Convention((call,)), roles, cases, 0, 1)).outcomes[0]
    finally:
        worker.stop()


OURS = {
    "a made-up text": TK + victoire_that_first("{'rouge': 1}[str(tk.Entry().get())]"),
    "a stand-in refused by Python": TK + victoire_that_first("'a'.join([fenetre])"),
    "a stand-in returned": TK + "def victoire(a, b):\n    return [tk.Entry().get()]\n",
    "a variable that the player sets": TK
    + "v = tk.StringVar()\nn = tk.Entry(textvariable=v)\n"
    + victoire_that_first("n, int(v.get())"),
    "a module that is not here": "import absent\n" + victoire_that_first("absent.f()"),
    "its names": "from absent import *\n" + victoire_that_first("f()"),
    "a file that is not here": "N = int(open('n.txt').read())\nM = N\n" + victoire_that_first("M"),
    "a refusal that is caught": victoire_that_first(
        "try:\n    open('absent.txt')\nexcept OSError:\n    exit()"
    ),
    "a variable of the game": "def tire():\n    return input().split()[3]\n"
    + victoire_that_first("print(len(code))")
    + "while True:\n    code = tire()\n",
    "a palette that we typed": "P = input('Palette ? ').split()\n" + victoire_that_first("P[3]"),
}
THEIRS = {
    "a typed number left as text": "N = input('Combien ? ')\n" + VICTOIRE_N,
    "an error beside a typed number": "N = int(input())\n" + victoire_that_first("secret[N]"),
    "an error after drawing": TURTLE + victoire_that_first("goto(0, ycor() + 30)\nsecret[9]"),
    "an unknown name": TURTLE + victoire_that_first("inconnu + 1"),
    "a misspelt module": "import randon\n" + victoire_that_first("randon.f()"),
    "a constant that fails": "N = 1 / 0\n" + VICTOIRE_N,
    "a broken helper": "def f(:\n    pass\n" + victoire_that_first("f()"),
}


@pytest.mark.parametrize("name", [*OURS, *THEIRS])
def test_whose_fault_a_failure_is(sandbox, name):
    outcome = first_outcome(sandbox, {**OURS, **THEIRS}[name])
    assert outcome.value is not True
    assert outcome.is_ours is (name in OURS), outcome


@pytest.mark.parametrize(
    "body",
    [
        "input['Pion ? ']",
        "return input",
        "sys.stdout.ecrire('a')",
        "sys.stdout.buffer + 1",
        "sys.stdin.readline(1, 2)",
        "tk.IntVar().set()",
        "fenetre.cget()",
        "open(fenetre)",
        "return [display]",
    ],
)
def test_no_report_names_one_of_our_classes(sandbox, body):
    outcome = first_outcome(sandbox, "import sys\n" + TK + victoire_that_first(body))
    assert outcome.value is not True
    assert not re.search("Inert|Decoration|Screen|Keyboard|\\b_[A-Z]|pions", outcome.obtained)


def test_what_is_printed_through_another_stream_is_seen():
    text = (
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')\n"
        "print('Déjà')\ninput('Pion ? ')\n"
    )
    whole_run(text, ["rouge"])
    assert KEYBOARD.transcript == [("Déjà\nPion ? ", "rouge")]


def test_verifier_replaces_the_real_window_that_a_session_holds():
    tkinter = pytest.importorskip("tkinter")
    # An interpreter without a window.
    coups = tkinter.IntVar(tkinter.Tcl(), 10)
    variables = {"coups": coups}
    exec(victoire_that_first("coups.set(coups.get() + 1)\nassert coups.get() > 10"), variables)
    assert verifier(variables["victoire"], regles=Regles(4, 4), afficher=False).ok
    assert variables["coups"] is coups and coups.get() == 10


def test_slow_printing_is_stopped_without_waiting_for_many_steps():
    text = "n = 0\nwhile True:\n    n += 1\n    print(sum(range(300_000)))\n"
    code, variables = compile_guarded(ast.parse(text), "copie.py"), {}
    with contained():
        outcome = outcome_of(lambda: exec(code, variables), (10**6, 0.001))
    assert outcome.interruption.value == "time"
    # Steps alone look at the clock every 128.
    assert variables["n"] < 100
