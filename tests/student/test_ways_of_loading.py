"""The loader against plain Python: menus, and programs in generated surroundings.

These programs are the tests' own, so they are loaded in this process.
"""

import io
import random
import sys
from contextlib import redirect_stdout, suppress
from functools import cache
from itertools import count

import pytest
from corpus_copies import copies

from pions._source.program import Program
from pions._source.selection import Selection
from pions._source.source import Source
from pions._student import whose_fault
from pions._student.environment import contained
from pions._student.guard import outcome_of
from pions._student.load.loader import Loader


@pytest.fixture(autouse=True)
def own_process_state(monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr(sys, "argv", sys.argv)
    monkeypatch.setattr(whose_fault, "GAPS", {})
    monkeypatch.setattr(whose_fault, "TYPED", {})


def results(text, way_count=None, graded=("f",)):
    """What `f()` gives in each way of loading, or the name of its error."""
    found = []
    for way in count() if way_count is None else range(way_count):
        program = Program([Source("copie.py", (text,), False)])
        loader = Loader(Selection(program, graded, False), lambda statement: None)
        if not loader.load(set(), lambda shown: "4", way):
            break
        with contained():
            outcome = outcome_of(loader.function("f"))
        found.append(outcome.error[0] if outcome.error else outcome.value)
    return found


F = "def f():\n    return N\n"
SETTER = "def {}():\n    global N\n    N = {}\n"
# Each with the values that a player can really get, the first being that of way 0.
MENUS = {
    "yes or no": ("m = input()\nif m == 'oui':\n    N = 5\nelse:\n    N = 4\n", [4, 5]),
    "dead branch": ("m = input()\nif m == 2:\n    N = 4\nelse:\n    N = 3\n", [3]),
    "dead branch under a default": (
        "N = 4\nif input() == 2:\n    N = 4\nelse:\n    N = 3\n",
        [3],
    ),
    "no else": ("m = int(input())\nif m == 1:\n    N = 3\nelif m == 2:\n    N = 4\n", [3, 4]),
    "first letter": ("N = 4 if input().lower().startswith('o') else 6\n", [6, 4]),
    "table": ("N = {'facile': 3, 'normal': 4}[input('Niveau ? ')]\n", [3, 4]),
    "list": ("N = [3, 4][int(input('Niveau ? ')) - 1]\n", [4, 3]),
    "asked until valid": (
        "m = input()\nwhile m not in ('f', 'd'):\n    m = input('Encore : ')\n"
        "if m == 'f':\n    N = 3\nelif m == 'd':\n    N = 5\nelse:\n    N = 4\n",
        [3, 5],
    ),
    "two questions": (
        "a = input('A ? ')\nb = input('B ? ')\nN = 4 if a == 'o' and b == 'n' else 5\n",
        [5, 4],
    ),
    "in a function, before the game": (
        "def menu():\n    global N\n    if input() == 'd':\n        N = 5\n    else:\n"
        "        N = 4\n    while True:\n        print(input())\nmenu()\n",
        [4, 5],
    ),
    "buttons": (
        "from tkinter import *\n"
        + SETTER.format("facile", 3)
        + SETTER.format("normal", 4)
        + "Button(command=facile)\nButton(command=normal)\n",
        [3, 4],
    ),
    "no menu": ("N = 4\nprint('Bonjour', N)\nwhile True:\n    print(input())\n", [4]),
}


@pytest.mark.parametrize(("menu", "values"), MENUS.values(), ids=MENUS)
def test_the_ways_are_the_branches_that_can_run(menu, values):
    assert results(F + menu) == values


def test_a_branch_that_never_runs_sets_nothing():
    assert results(F + "if input() == 2:\n    N = 4\n") == ["NameError"]


def test_a_function_is_set_up_as_well_when_all_of_the_file_is_graded():
    text = (
        "import pygame\n" + F + SETTER.format("regle", 4) + "def total():\n    return sum([N])\n"
        "sum = 0\ndef main():\n    regle()\n    while True:\n        pygame.display.flip()\n"
        "        f()\nN = 1\nmain()\n"
    ).replace("return N", "return total()")
    names = sorted(Source("copie.py", (text,), False).functions)
    assert results(text, 1, names) == results(text, 1) == [4]


START = "N, L, D = 1, [3, 1], {}\nclass R:\n    n = 0\n"
# What the selection must follow by itself.
SET_UPS = [
    "N = {k}",
    "N += {k}",
    "N, M = {k}, N",
    "del N\nN = {k}",
    "print(N := {k})",
    "L.append(N)",
    "L += [{k}]",
    "L.sort()",
    "L[0], L[-1] = L[-1], N",
    "L = [x + N for x in L]",
    "L.append({k})\ndel L[0]",
    "autre = L\nautre.insert(0, {k})",
    "for i in range({k}):\n    L.append(i)",
    "while len(L) < 3 + {k}:\n    L.append(N)",
    "D[{k}] = N",
    "D.setdefault('a', []).append({k})",
    "D.update(a=[{k}])",
    "R.n += {k}",
    "setattr(R, 'n', {k})",
    "if N > {k}:\n    N = 0\nelse:\n    L.reverse()",
    "try:\n    N = int('x')\nexcept ValueError:\n    N = {k}",
    "if __name__ == '__main__':\n    N = len(L) + {k}",
    "def regle{k}():\n    global N\n    N = {k}\nregle{k}()",
    "def ajoute{k}(liste):\n    liste.append({k})\najoute{k}(L)",
    "len = 0\ndel len",
    "from math import tau as N",
    "print('Bienvenue', N, L)",
    "assert R.n >= 0",
]
# What only running the whole program shows.
DETOURS = [
    "for N in range({k} + 1):\n    pass",
    "globals()['N'] = {k}",
    "exec('N = {k}')",
    "[L, D][0].append({k})",
    "ajout = L.append\najout({k})",
    "L.append(0)\nx = L.pop(0)",
    "list(map(L.append, range({k})))",
    "(lambda liste: liste.append({k}))(L)",
    "from contextlib import nullcontext\nwith nullcontext(L) as l:\n    l.append({k})",
    "f()\nN = {k}",
]


@cache
def right_calls():
    """The right scorers and judges of the corpus, each with a call on its usual pegs."""
    found = []
    for copy in copies("right"):
        codes = copy.colours[: copy.length], copy.colours[::-1][: copy.length]
        if copy.exercise in ("victoire", "positionnement"):
            call = f"{copy.exercise}(*{codes})"
            # Others are written for other pegs, or as two functions.
            with suppress(
                TypeError, ValueError, AttributeError, LookupError, NameError, AssertionError
            ):
                in_plain_python(f"{copy.source}\ndef f():\n    return {call}")
                found.append((copy.source, call))
    assert len(found) > 20
    return found


def surrounded(generator, pieces):
    """A right function amid statements on whose effects `f` reports."""
    source, call = generator.choice(right_calls())
    probe = f"def f():\n    return repr(({call}, N, len(L), L, D, R.n))\n"
    parts = [generator.choice(pieces).format(k=generator.randrange(6)) + "\n" for _ in range(6)]
    first_use = next((rank for rank, part in enumerate(parts) if part.startswith("f()")), 6)
    for definition in (source, probe):
        parts.insert(generator.randint(0, first_use), definition)
    return START + "".join(parts)


def in_plain_python(text):
    variables = {"__name__": "__main__"}
    with redirect_stdout(io.StringIO()):
        exec(text, variables)
        return variables["f"]()


@pytest.mark.parametrize("seed", range(4))
def test_a_program_that_is_set_up_plainly_loads_as_in_python(seed):
    generator = random.Random(seed)
    for _ in range(50):
        text = surrounded(generator, SET_UPS)
        assert results(text, 1) == [in_plain_python(text)], text


@pytest.mark.parametrize("seed", range(4))
def test_any_program_that_runs_has_a_way_that_loads_as_in_python(seed):
    generator = random.Random(seed)
    for _ in range(30):
        text = surrounded(generator, SET_UPS + 2 * DETOURS)
        assert in_plain_python(text) in results(text), text
