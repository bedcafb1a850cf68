"""`verifier` comes back from anything written in Python, and leaves no trace."""

import builtins
import os
import random
import runpy
import sys
import textwrap
import time

import pytest

from pions import verifier
from pions.mastermind import Regles

SMALL = Regles(4, 3)


@pytest.fixture(params=["with source", "without source"])
def load(request, tmp_path):
    def load(source):
        source = textwrap.dedent(source)
        if request.param == "without source":
            variables = {}
            exec(source, variables)
            return variables["victoire"]
        (tmp_path / "copie.py").write_text(source, encoding="utf-8")
        variables = {}
        exec(compile(source, str(tmp_path / "copie.py"), "exec"), variables)
        return variables["victoire"]

    return load


ENDLESS = {
    "one line": "def victoire(s, p):\n    while True: pass",
    "bare except": """
        def victoire(s, p):
            while True:
                try:
                    while True:
                        pass
                except:
                    continue
    """,
    "swallowed then right": """
        def victoire(s, p):
            try:
                while True:
                    pass
            except BaseException:
                pass
            return s == p
    """,
    "finally": """
        def victoire(s, p):
            try:
                while True:
                    pass
            finally:
                while True:
                    pass
    """,
    "recursion in a handler": """
        def victoire(s, p):
            try:
                return victoire(s, p)
            except:
                pass
            return victoire(s, p)
    """,
    "generator": "import itertools\nvictoire = lambda s, p: any(n < 0 for n in itertools.count())",
    "helper's method": """
        class Juge:
            def compare(self):
                for _ in iter(int, 1):
                    pass
        juge = Juge()
        def victoire(s, p):
            return juge.compare()
    """,
    "cached helper": """
        from functools import lru_cache
        @lru_cache
        def aide():
            while True:
                pass
        def victoire(s, p):
            return aide()
    """,
    "looked up by name": (
        "def aide():\n    while 1: pass\nvictoire = lambda s, p: globals()['aide']()"
    ),
    "printing": "def victoire(s, p):\n    while True:\n        print(s * 50)",
    "sleeping": "from time import sleep\ndef victoire(s, p):\n    while True:\n        sleep(9)",
}


@pytest.mark.parametrize("name", ENDLESS)
def test_endless_calls_are_interrupted(load, name, capsys):
    report = verifier(load(ENDLESS[name]), "victoire", afficher=False)
    assert report.verdict == "trop_long"
    assert report.contre_exemple["arguments"] == [["rouge", "vert", "bleu", "jaune"]] * 2
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("input()", "saisie au clavier"),
        ("sys.stdin.readline()", "saisie au clavier"),
        ("while True:\n        try: input()\n        except: pass", "saisie au clavier"),
        ("sys.exit(0)", "arrête tout le programme"),
        ("exit()", "arrête tout le programme"),
        ("os._exit(0)", "arrête tout le programme"),
        ("return victoire(s, p)", "s'appelle elle-même"),
    ],
)
def test_leaving_or_asking_is_an_error(load, body, words):
    function = load(f"import os, sys\ndef victoire(s, p):\n    {body}\n    return s == p")
    report = verifier(function, regles=SMALL, afficher=False)
    assert report.verdict == "erreur"
    assert report.contre_exemple["arguments"] == [["rouge", "vert", "bleu"]] * 2
    assert words in " ".join(str(report).split())


@pytest.mark.long
def test_recursion_that_was_denied_its_depth_is_held(load):
    function = load("""
        import sys
        def victoire(s, p):
            sys.setrecursionlimit(10**7)
            return max(map(victoire, [s], [p]))
    """)
    report = verifier(function, regles=Regles(2, 2), afficher=False)
    assert report.verdict == "a_verifier" and "RecursionError" in str(report)


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux only")
def test_filling_the_memory(load):
    function = load("def victoire(s, p):\n    return len([bytes(10**8) for _ in range(400)]) > 0")
    assert verifier(function, afficher=False).verdict == "memoire"


def test_the_process_is_left_as_it_was(load):
    function = load("""
        import os, random, time
        from time import sleep
        VUS, APPELS = [[]], 0
        def victoire(s, p, journal=[]):
            global APPELS, NOUVELLE
            APPELS = NOUVELLE = APPELS + 1
            VUS[0].append(s); journal.append(p)
            random.seed(1); sleep(60); time.sleep(60); os.system("cls")
            return s == p
    """)

    def state():
        hooks = builtins.input, time.sleep, random.seed, os.system, os._exit, sys.gettrace()
        streams = sys.stdin, sys.stdout, sys.stderr
        return hooks, streams, random.getstate(), id(function.__code__), dict(function.__globals__)

    before = state()
    assert verifier(function, regles=SMALL, afficher=False).ok
    assert state() == before
    assert (function.__globals__["VUS"], function.__defaults__) == ([[]], ([],))


def test_ctrl_c_stops_the_check_and_restores_the_process(load):
    stdout = sys.stdout
    with pytest.raises(KeyboardInterrupt):
        verifier(load("def victoire(s, p):\n    raise KeyboardInterrupt"))
    assert sys.stdout is stdout
    assert verifier(
        load("victoire = lambda s, p: s == p"), "victoire", regles=SMALL, afficher=False
    ).ok


def test_the_function_is_judged_and_not_its_edited_file(tmp_path):
    path = tmp_path / "copie.py"
    path.write_text("def victoire(s, p):\n    return s <= p\n", encoding="utf-8")
    function = runpy.run_path(str(path))["victoire"]
    path.write_text("def victoire(s, p):\n    return s == p\n", encoding="utf-8")
    assert verifier(function, regles=SMALL, afficher=False).verdict == "faux"


def test_a_slow_right_function_gets_a_fixed_sample():
    def victoire(secret, proposition):
        for _ in range(10_000):
            pass
        return str(secret) == str(proposition)

    report = verifier(victoire, afficher=False)
    assert (report.verdict, report.cas) == ("juste", 2400)
    assert "échantillon fixe de 2 400 cas" in " ".join(str(report).split())


def test_results_cannot_lie():
    class Yes(tuple):
        def __eq__(self, other):
            return True

        def __iter__(self):
            raise RuntimeError

    class Endless:
        def __repr__(self):
            raise SystemExit

    loop = []
    loop.append(loop)
    for result in (Yes(), Endless(), loop, "x" * 10**6, 10**5000, float("nan")):
        report = verifier(
            lambda s, p, result=result: result, "positionnement", regles=SMALL, afficher=False
        )
        assert report.verdict == "faux"
        assert len(str(report)) < 4000
