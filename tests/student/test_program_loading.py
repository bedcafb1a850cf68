"""A right function keeps its marks whatever else its file does, and the report says what."""

import random

import pytest
from programs import VICTOIRE, VICTOIRE_N, WRONG_VICTOIRE, graded, victoire_that_first

from pions._sandbox.sandbox import Sandbox
from pions._source.source import Location, Source

GAME = """\
essais = 0
while essais < 10:
    proposition = input("Votre code ? ").split()
    victoire = victoire(secret, proposition)
    essais += 1
"""
HELPER = "def egaux(a, b):\n    return a == b\n"
SET_UP = "def regle():\n    global N\n    N = 4\n"
WITH_HELPER = "def victoire(secret, proposition):\n    return egaux(secret, proposition)\n"
WITH_LIST = (
    "def victoire(a, b):\n    return len(PLACES) == 4 and all(a[i] == b[i] for i in PLACES)\n"
)

RIGHT = {
    "input above": "nom = input('Nom ? ')\n" + VICTOIRE,
    "game above": GAME + VICTOIRE,
    "game below": VICTOIRE + GAME,
    "game with a bare except": VICTOIRE
    + "for _ in range(10**9):\n    try:\n        N = int(input())\n    except:\n        pass\n",
    "failing assert": VICTOIRE + "assert victoire([1], [2])\n",
    "exit": "import sys\nsys.exit()\n" + VICTOIRE + "quit()\n",
    "missing module": "import introuvable\nfrom absent import *\n" + VICTOIRE,
    "missing module on the same line": "import introuvable, operator\n"
    "def victoire(a, b):\n    return operator.eq(a, b)\n",
    "window": "import tkinter as tk\nfenetre = tk.Tk()\n" + VICTOIRE + "fenetre.mainloop()\n",
    "window used by the function": "from tkinter import *\nfenetre = Tk()\n"
    "texte = Label(fenetre, anchor=N)\n" + victoire_that_first("texte.config(text='Bravo')"),
    "colours in the console": "from colorama import Fore\nfrom termcolor import colored\n"
    + victoire_that_first("print(Fore.RED + colored('x', 'red') + f'{Fore.RESET}')"),
    "clearing the screen": "import os, subprocess\n"
    + victoire_that_first("os.system('cls')\nsubprocess.run(['clear'])\nos.get_terminal_size()"),
    "sleeping": "from time import sleep\nsleep(60)\n" + victoire_that_first("sleep(60)"),
    "a log in its own folder": victoire_that_first(
        "with open('journal.txt', 'a') as f:\n    f.write('x')"
    ),
    "constant below": VICTOIRE_N + "N = 4\n",
    "constant after a failure": "x = 1 / 0\nN = x\nN = 4\n" + VICTOIRE_N,
    "constant after the game": VICTOIRE_N + GAME + "N = 4\n",
    "constant in the main block": VICTOIRE_N
    + "if __name__ == '__main__':\n    nom = input()\n    N = 4\n",
    "constant in the game loop": VICTOIRE_N + "while True:\n    nom = input()\n    N = 4\n",
    "constant from a set-up function": "def regle():\n    global N\n    N = 4\n"
    "def main():\n    regle()\n    victoire(input(), input())\n" + VICTOIRE_N + "N = 1\nmain()\n",
    "constant with a default": "N = 4\nN = int(input())\n" + VICTOIRE_N,
    "constant that is typed in": "N = int(input('Combien de pions ? '))\n" + VICTOIRE_N,
    "constant asked as colours": "N = int(input('Combien de couleurs à deviner ? '))\n"
    + victoire_that_first("assert N == 4"),
    "size of the palette typed in": "N = int(input('Combien de couleurs ? '))\n"
    "M = int(input('Couleurs possibles pour un pion ? '))\n"
    + victoire_that_first("assert N == M != 0"),
    "length of a typed secret": "code = input('Code ? ')\nN = len(code)\n" + VICTOIRE_N,
    "length of a secret typed peg by peg": "code = []\nfor i in range(4):\n"
    "    code.append(input())\nN = len(code)\n" + VICTOIRE_N,
    "constant from the command line": "import sys\n"
    "N = int(sys.argv[1]) if len(sys.argv) > 1 else 4\n" + VICTOIRE_N,
    "constant set behind a menu": SET_UP
    + VICTOIRE_N
    + "while True:\n    if input() == '1':\n        regle()\n",
    "constant set by a button": "from tkinter import *\n"
    + SET_UP
    + VICTOIRE_N
    + "Button(command=regle)\n",
    "constant from the usual branch of a menu": "mode = input('Difficile ? ')\n"
    "if mode == 'oui':\n    N = 5\nelse:\n    N = 4\n" + VICTOIRE_N,
    "function attribute": victoire_that_first("victoire.n += 1") + "victoire.n = 0\n",
    "function attribute after a test": victoire_that_first("victoire.n += 1")
    + "print(victoire)\nvictoire.n = 0\n",
    "built-in given back": "sum = 0\ndel sum\nN = 4\n" + VICTOIRE_N,
    "deep recursion that is asked for": "import sys\nsys.setrecursionlimit(10**7)\n"
    "def f(n):\n    return n and f(n - 1)\n"
    + victoire_that_first("f(1500 * (secret == proposition))"),
    "four thousand cells": [VICTOIRE + "victoire([1], [2])"] * 4000,
    "turn of the game": victoire_that_first("print('Essai', tour + 1)")
    + "for tour in range(10):\n    victoire(input(), input())\n",
    "clock started by the game": "import time\n"
    + victoire_that_first("print(time.time() - debut)")
    + "while input() == 'o':\n    debut = time.time()\n",
    "constant changed by the next exercise": "N = 4\n" + VICTOIRE_N + "victoire(a, b)\nN = 5\n",
    "constant changed with no test between": "N = 4\n" + VICTOIRE_N + "N = 5\n",
    "constant corrected below": "N = 3\n" + VICTOIRE_N + "N = 4\n",
    "constant reused by a loop": "N = 4\n" + VICTOIRE_N + "for N in range(3):\n    print(N)\n",
    "list filled by a loop": "PLACES = []\nfor i in range(4):\n    PLACES.append(i)\n" + WITH_LIST,
    "list filled by a helper": "def remplit(liste):\n    ajoute(liste)\n"
    "def ajoute(cible):\n    cible += range(4)\nPLACES = []\nremplit(PLACES)\n" + WITH_LIST,
    "list filled through another name": "PLACES = [0, 1, 2]\np = PLACES\np.append(3)\n" + WITH_LIST,
    "list trimmed": "PLACES = list(range(5))\nPLACES.remove(4)\n" + WITH_LIST,
    "list emptied by the game": "PLACES = [0, 1, 2, 3]\n"
    "def tire():\n    return PLACES.pop()\nsecret = tire()\n" + WITH_LIST,
    "helper below": WITH_HELPER + HELPER,
    "helper overwritten by the game": HELPER + WITH_HELPER + "egaux = egaux(1, 2)\n",
    "built-in overwritten by the game": "N = 4\n" + VICTOIRE_N + "sum = 0\n",
    "both overwritten by a needed line": VICTOIRE_N + "N, sum, victoire = 4, 0, False\n",
    "class and decorator": "from dataclasses import dataclass\nfrom functools import cache\n"
    "@dataclass(frozen=True)\nclass Code:\n    pions: tuple\n"
    "@cache\ndef egaux(a, b):\n    return a == b\n"
    "def victoire(a, b):\n    return egaux(Code(tuple(a)), Code(tuple(b)))\n",
    "unknown annotations": "def victoire(a: liste, b: List[str]) -> booleen:\n    return a == b\n",
    "accented names": "égal = lambda à, é: à == é\ndef victoire(a, b):\n    return égal(a, b)\n",
    "five hundred elif": victoire_that_first("if 0:\n    pass\n" + "elif 0:\n    pass\n" * 500),
    "pylab": "from pylab import *\n" + victoire_that_first("assert max(1, 2) == zeros(2).size"),
    "lambda": "victoire = lambda a, b: a == b\n",
    "alias": WRONG_VICTOIRE + HELPER + "victoire = egaux\n",
    "last definition": WRONG_VICTOIRE + "assert victoire([1, 2], [1, 3])\n" + VICTOIRE,
    "definition under try": "try:\n    from absent import victoire\nexcept ImportError:\n"
    "    def victoire(a, b):\n        return a == b\n",
    "definition behind a question": "if input('Jouer ? ') == 'o':\n"
    "    def victoire(a, b):\n        return a == b\n",
    "pions imported after": VICTOIRE + "from pions import *\nfrom pions import victoire\n",
    "pions imported before": "from pions import *\n" + victoire_that_first("assert COULEURS"),
    "checks itself": "import pions\n" + VICTOIRE + "pions.verifier(victoire).exiger()\n"
    "assert victoire([1], [1]) == pions.victoire([1], [1])\n",
    "checks itself on a needed line": "import pions\n"
    + VICTOIRE_N
    + "N, rapport = 4, pions.verifier(victoire)\n",
    "cells out of order": ["def victoire(a, b, n=N):\n    return a[:n] == b[:n]", "N = M", "M = 4"],
    "indented cell": ["  def victoire(a, b):\n      return a == b"],
    "broken cell": ["for i in range(3)\n    print(i", VICTOIRE],
}

BROKEN_NEIGHBOURS = {
    "missing colon": "def autre(a)\n    return a\n",
    "open bracket": "def autre(a):\n    return len(a\n",
    "open bracket at top level": "print('Bienvenue'\n",
    "open string": "print('Bienvenue)\n",
    "open docstring": 'def autre(a):\n    """Renvoie a.\n    return a\n',
    "open heading": '"""Mon jeu\n',
    "author line": "@auteur moi\n",
    "prose": "Exercice 2 : l'ordinateur choisit (au hasard\n",
    "separator": "~~~~~~~~~~~~\n",
    "empty body": "def autre(a):\n",
    "broken if": "if a = 3:\n    print(a)\nelse:\n    print(0)\n",
    "stray else": "else:\n    print(0)\n",
    "stray bracket": "])\n",
    "python 2": "print 'Bonjour'\n",
    "null byte": "x = 1\0\n",
    "mixed tabs": "def autre(a):\n\tb = a\n        return b\n",
    "too deep": "x = " + "(" * 300 + ")" * 300 + "\n",
    "broken main block": "if __name__ == '__main__':\n    print('a'\n    x = = 3\n",
}
DOCUMENTED = '''\
PLACES = [
0, 1,
2, 3]
def victoire(a,
b):
    """Compare.

Deux codes."""
# Un commentaire (dans la marge.
    return len(PLACES) == 4 and \\
a == b
'''


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as sandbox:
        yield sandbox


@pytest.mark.parametrize("program", RIGHT.values(), ids=RIGHT)
def test_a_right_function_keeps_its_marks(sandbox, program):
    result = graded(sandbox, program)
    assert (result.verdict, result.cases) == ("juste", 24 * 24), result


@pytest.mark.parametrize(
    "rest",
    [SET_UP, "def jeu():\n    N = 4\njeu()\n", "def jeu():\n    for N in [4]: pass\njeu()\n"],
)
def test_a_variable_that_the_program_never_shares_stays_missing(sandbox, rest):
    assert graded(sandbox, VICTOIRE_N + rest).verdict == "erreur"


def test_the_report_says_which_variable_of_the_game_was_started(sandbox):
    notes = graded(sandbox, RIGHT["turn of the game"]).notes
    assert any("« tour », qui n'existe qu'en cours de partie" in note for note in notes)


@pytest.mark.parametrize("neighbour", BROKEN_NEIGHBOURS.values(), ids=BROKEN_NEIGHBOURS)
def test_a_syntax_error_elsewhere_costs_nothing(sandbox, neighbour):
    for program in (neighbour + DOCUMENTED, DOCUMENTED + neighbour):
        result = graded(sandbox, program)
        assert result.verdict == "juste", result
        assert any("Erreur de syntaxe" in note for note in result.notes)
        assert "victoire" in Source("copie.py", (program,), False).functions


def test_damage_to_the_rest_of_a_file_never_reaches_the_function(sandbox):
    rest = "import random\n" + HELPER + "secret = random.sample(['a', 'b'], 2)\n" + GAME
    generator = random.Random(5)
    for _ in range(40):
        place = generator.randrange(len(rest))
        typo = generator.choice(["", "(", ")", "'", ":", "\n", " ", "]", "=", "@"])
        damaged = rest[:place] + typo + rest[place + generator.randrange(3) :]
        assert graded(sandbox, f"{damaged}\n{VICTOIRE_N}N = 4\n").verdict == "juste", damaged


@pytest.mark.parametrize(
    "program",
    [
        "N = 4\n    print(N)\n" + VICTOIRE_N,
        "x = 1 + \\\n" + VICTOIRE,
        '"""Mon jeu\n' + victoire_that_first('"""Compare."""'),
        "N = 4\n" + VICTOIRE_N + "  print(victoire([1], [1]))\n",
        VICTOIRE_N + "if __name__ == '__main__':\n    print('a'\n    N = 4\n",
    ],
)
def test_the_sound_part_of_a_broken_block_is_kept(sandbox, program):
    assert graded(sandbox, program).verdict == "juste"


@pytest.mark.parametrize(
    ("function", "line", "explanation"),
    [
        ("def victoire(a, b)\n    return a == b\n", 2, "il manque « : »"),
        ("def victoire(a, b):\n    if a[1:] == b\n        return True\n", 3, "il manque « : »"),
        ("def victoire(a, b):\n    if a = b:\n        return True\n", 3, "« == » et non « = »"),
        ("def victoire(a, b):\n    x = len(a\n    return a == b\n", 3, "il manque un « ) »"),
        ("def victoire(a, b):\n    print('l'autre')\n    return a == b\n", 3, "apostrophe"),
        ("def victoire(a, b):\n    x = 1\n      return a == b\n", 4, "trop indentée"),
        ("def victoire(a, b):\n    x = a == b\nreturn x\n", 4, "en dehors de la fonction"),
        ("def victoire(a, b):\n    x = a == b\nà finir\n    return x\n", 4, "ne comprend pas"),
        ("def victoire(a, b):\n    return a\xa0== b\n", 3, "espace insécable"),
        ("def victoire(a, b):\n    break\n", 3, "dans une boucle"),
        ("Def victoire(a, b):\n    return a == b\n", 2, "minuscules"),
        ("victoire(a, b):\n    return a == b\n", 2, "le mot « def »"),
    ],
)
def test_a_syntax_error_in_the_function_is_explained(sandbox, function, line, explanation):
    result = graded(sandbox, "from pions import *\n" + function + HELPER)
    assert (result.verdict, result.success) == ("erreur", 0)
    assert f"(ligne {line})" in result.message
    assert explanation in result.message
    assert function.strip() in result.code


def test_a_broken_last_version_gives_way_to_the_one_that_ran(sandbox):
    result = graded(sandbox, [VICTOIRE, "def victoire(a, b)\n    return 0"])
    assert result.verdict == "juste"
    assert "2e cellule de code, ligne 1" in result.notes[0]
    assert "l'autre version" in result.notes[0]


def test_a_wrong_last_version_is_the_one_graded_and_shown(sandbox):
    result = graded(sandbox, "N = 4\n" + VICTOIRE + HELPER + WRONG_VICTOIRE + GAME)
    assert result.verdict == "faux"
    assert result.code == WRONG_VICTOIRE.strip()


def test_an_earlier_version_that_is_still_used_is_shown(sandbox):
    program = VICTOIRE + "egaux = victoire\n" + WITH_HELPER
    result = graded(sandbox, program)
    assert (result.verdict, result.code) == ("juste", program.strip())


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("def egaux(a, b)\n    return a == b\n" + WITH_HELPER, "SyntaxError: egaux (ligne 1)"),
        ("from absent import egaux\n" + WITH_HELPER, "No module named 'absent'"),
        ("N = int(open('n.txt').read())\n" + victoire_that_first("N.real"), "FileNotFoundError"),
        ("import absent\n" + victoire_that_first("absent.f()"), "No module named 'absent'"),
    ],
)
def test_using_what_could_not_be_loaded_shows_the_true_cause(sandbox, program, cause):
    result = graded(sandbox, program)
    is_the_students = "Syntax" in cause
    assert result.verdict == ("erreur" if is_the_students else "a_verifier")
    assert cause in (result.counterexample.obtained if is_the_students else result.message)


def test_an_error_shows_the_students_own_line(sandbox):
    result = graded(sandbox, ["x = = 1", "\n" + victoire_that_first("secret[9]")])
    line = result.counterexample.line
    assert (line.location, line.text) == (Location("copie.ipynb", 2, 3), "secret[9]")


def test_notes_say_what_was_skipped_and_why(sandbox):
    program = "import pygame, absent\nN = 4\nN = int(input())\n" + VICTOIRE_N + GAME
    assert graded(sandbox, program).notes == (
        "Une instruction a été interrompue (ligne 3) : elle attend une saisie au clavier.",
        "Le module « pygame » (ligne 1) a été désactivé : aucune fenêtre ne s'ouvre pendant la "
        "correction.",
        "Le module « absent » (ligne 1) est introuvable, mais la fonction notée n'en a pas besoin.",
        "Non exécuté, car la fonction notée n'en a pas besoin : lignes 7 à 10 (saisie au clavier).",
    )


def test_a_shared_score_does_not_start_the_game(sandbox):
    function = victoire_that_first("print(score)")
    game = "def jeu():\n    global score\n    score += victoire(input(), input())\njeu()\n"
    result = graded(sandbox, "score = 0\n" + function + game)
    assert result.verdict == "juste"
    assert result.code == "score = 0\n" + function.strip()


def test_a_file_that_is_not_imported_is_not_read(sandbox):
    program = "from pions import victoire\nprint('important : victoire')\n" + VICTOIRE
    assert "victoire.py" not in graded(sandbox, program, siblings={"victoire.py": VICTOIRE}).code


def test_a_clean_file_has_no_notes(sandbox):
    assert graded(sandbox, '"""Mon jeu."""\nimport random\nN = 4\n' + HELPER + VICTOIRE).notes == ()


@pytest.mark.parametrize(
    ("program", "siblings"),
    [
        ("from outils import *\n" + WITH_HELPER, {"outils.py": GAME + HELPER + "def f(:\n"}),
        (
            "from outils import pareil as egaux\n" + WITH_HELPER,
            {"outils.py": "pareil = egaux\n" + HELPER},
        ),
        ("import outils as o\nN = o.TAILLE\n" + VICTOIRE_N, {"outils.py.txt": "TAILLE = 4\n"}),
        ("from a import *\n" + VICTOIRE_N, {"a.py": "from b import M\nN = M\n", "b.py": "M = 4\n"}),
        (
            "from a import N\n" + VICTOIRE_N,
            {"a.py": "N = 4\nif __name__ == '__main__':\n    N = 1\n"},
        ),
        ("from jeu.outils import egaux\n" + WITH_HELPER, {"Mon projet/jeu/outils.py": HELPER}),
        ("from pions import egaux\n" + WITH_HELPER, {"pions.py": HELPER}),
        ("from outils import victoire\n", {"outils.py": VICTOIRE}),
        (VICTOIRE + "from outils import *\n", {"outils.py": WRONG_VICTOIRE}),
        (victoire_that_first("import outils\noutils.egaux(1, 2)"), {"outils.py": HELPER}),
        (
            "import outils\nN = 4\ndef victoire(a, b):\n    return outils.compare(a, b)\n",
            {"outils.py": "from copie import N\n" + VICTOIRE_N.replace("victoire", "compare")},
        ),
    ],
)
def test_sibling_modules_are_loaded_with_the_same_tolerance(sandbox, program, siblings):
    result = graded(sandbox, program, siblings=siblings)
    assert result.verdict == "juste", result


@pytest.mark.parametrize(
    ("program", "said"),
    [
        (VICTOIRE.replace("victoire", "Victoire"), "S'il s'agit de « Victoire » (ligne 1)"),
        (VICTOIRE.replace("victoire", "victoir"), "S'il s'agit de « victoir »"),
        (VICTOIRE.replace("victoire", "verifier_la_victoire"), "« verifier_la_victoire »"),
        ("def jeu():\n    def victoire(a, b):\n        pass\n", "intérieur de la fonction « jeu »"),
        ("class Jeu:\n    def victoire(self, b):\n        pass\n", "méthode de la classe « Jeu »"),
        ("if 0:\n    def victoire(a, b):\n        pass\n", "bloc qui ne s'exécute pas"),
        ("from pions import victoire\n", "seulement importée de pions (ligne 1)"),
        ("from pions import *\n" + HELPER, "seulement importée de pions (ligne 1)"),
        ("from outils import victoire\n", "importée de « outils »"),
        (f"'''\n{VICTOIRE}'''\n", "dans un commentaire"),
        ("victoire = False\n", "est une variable"),
        (HELPER, "Ce fichier définit « egaux »."),
        ("", "n'en définit aucune"),
    ],
)
def test_a_missing_function_gets_a_useful_message(sandbox, program, said):
    result = graded(sandbox, program)
    assert result.verdict == "introuvable"
    assert said in result.message


@pytest.mark.parametrize(
    "program",
    [
        "import pions\ndef victoire(a, b):\n    return pions.victoire(a, b)\n",
        "from pions import victoire as v\ndef victoire(a, b):\n    return v(a, b)\n",
        "def victoire(a, b):\n    return __import__('pi' + 'ons').victoire(a, b)\n",
        "import pions\nvictoire = pions.victoire\n",
    ],
)
def test_handing_the_work_to_pions_is_seen(sandbox, program):
    assert graded(sandbox, program).verdict == "appelle_reference"


def test_a_pair_of_functions_under_other_names(sandbox):
    well = "def bien(a, b):\n    return sum(x == y for x, y in zip(a, b))\n"
    badly = "def mal(a, b):\n    return len(set(a) & set(b)) - bien(a, b)\n"
    pair = {"exercise": "positionnement", "functions": ("bien", "mal")}
    assert graded(sandbox, well + GAME + badly, **pair).verdict == "juste"
    assert "« mal »" in graded(sandbox, well, **pair).message


def test_numpy_works(sandbox):
    program = "import numpy as np\ndef victoire(a, b):\n    return np.array_equal(a, b)\n"
    assert graded(sandbox, program).verdict == "juste"


@pytest.mark.parametrize(
    "draw",
    ["random.random()", "random.Random().random()", "secrets.token_hex()", "numpy.random.rand()"],
)
def test_chance_repeats_from_one_grading_to_the_next(sandbox, draw):
    module = draw.partition(".")[0]
    program = f"import {module}\nX = {draw}\ndef victoire(a, b):\n    return [X, {draw}]\n"
    first, second = (graded(sandbox, program) for _ in range(2))
    assert first.verdict == "faux"
    assert first == second


@pytest.mark.parametrize("program", ['int main() {\n    puts("a");\n}\n', "x = 1\n" * 100_000])
def test_what_is_not_a_python_program_of_normal_size_is_unreadable(sandbox, program):
    assert graded(sandbox, program).verdict == "illisible"


def test_the_survey_reads_broken_text_and_skips_comments():
    cells = (
        "def a(x:\n# def b():\n'''\ndef c(): pass\n'''",
        "d = lambda: 0\ne = a\nf = 3\n  def é(",
    )
    assert Source("copie.ipynb", cells, True).functions == {"a", "d", "e", "é"}
