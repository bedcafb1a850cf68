"""A function is right on evidence alone, and never wrong for a difference that is none."""

import subprocess
import sys
from itertools import product

import pytest
from classroom_kit import folder, grade, marks, write
from repair_kit import loaded, verified

import pions
from pions import Exercice, cas

VOWELS = '''
def voyelles(mot):
    """>>> mot = "oiseau"
    >>> voyelles(mot)
    5

    Et `voyelles("type")` vaut 2, pour tout `voyelles(texte)`.
    """
    return sum(c in "aeiouy" for c in mot)
'''


def verdict(function, exercise):
    return pions.verifier(function, exercise, afficher=False).verdict


@pytest.mark.parametrize(
    ("letters", "expected"), [("a", "faux"), ("aeiou", "faux"), ("yuoiea", "juste")]
)
def test_the_statements_examples_are_always_run(letters, expected):
    exercise = Exercice(loaded(VOWELS)["voyelles"], cas.chaines("ab"))
    assert verdict(lambda mot: sum(map(mot.count, letters)), exercise) == expected


def test_the_examples_of_a_class_are_run():
    source = (
        'class Compteur:\n    """>>> c = Compteur()\n    >>> c.ajouter(-7)\n    -7\n    """\n'
        "    def __init__(self):\n        self.n = 0\n"
        "    def ajouter(self, k):\n        self.n += k\n        return self.n\n"
    )
    exercise = Exercice(loaded(source)["Compteur"], cas.suites(ajouter=[1, 2]))
    assert verdict(loaded(source.replace("+= k", "+= abs(k)"))["Compteur"], exercise) == "faux"


@pytest.mark.parametrize(
    ("reference", "answer", "expected"),
    [
        ("return n * 1.6e-19", "return 0", "faux"),
        ("return n * 1.6e-19", "return -n * 9.1e-31", "faux"),
        ("return n * 1.6e-19", "return n * 16 / 1e20", "juste"),
        ("return n / 10 - 0.3", "return n * 0.1 - 0.3", "juste"),
        ("return 3 * n", "return n * 0.1 * 30", "juste"),
        ("return 10**15 + n", "return 1e15 + n + 1", "faux"),
        ("return n / 2", "return Fraction(n, 2)", "juste"),
        ("return [n / 4]", "return [Decimal(n) / 4]", "juste"),
        ("print(n * 9 / 5 + 32, '°F')", "print(n * 1.8 + 32, '°F')", "juste"),
        ("print(n * 9 / 5 + 32, '°F')", "print(n * 1.8001 + 32, '°F')", "faux"),
        ("print(f'{n / 2:.2f}')", "print(n / 2)", "faux"),
    ],
)
def test_numbers_compare_by_relative_tolerance(reference, answer, expected):
    header = "from decimal import Decimal\nfrom fractions import Fraction\ndef f(n):\n    "
    exercise = Exercice(loaded(header + reference)["f"], range(30))
    assert verdict(loaded(header + answer)["f"], exercise) == expected


@pytest.mark.parametrize("opening", ["tuple(", "(", "iter([*("])
def test_the_right_values_in_another_container_are_a_departure(opening):
    exercise = Exercice(lambda t: [x for x in t if x % 2], cas.listes(), nom="f")
    closing = ")" if opening != "iter([*(" else ")])"
    report = verified(
        f"def f(t):\n    return {opening}x for x in t if x % 2{closing}\n", "f", exercise
    )
    assert (report.verdict, report.logique, report.ecarts) == ("faux", "juste", ["forme"])
    assert report.diagnostic == "autre_conteneur"


DICE = """\
from random import *
def des(n):
    return [randint(1, 6) for _ in range(n)]
def valide(arguments, obtenu):
    return len(obtenu) == arguments[0] and all(1 <= d <= 6 for d in obtenu)
"""


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("choices(range(1, 7), k=n)", "juste"),
        ("[1 + int(6 * random()) for _ in range(n)]", "juste"),
        ("[1] * n", "faux"),
        ("[randint(1, 6)] * n", "faux"),
        ("[randrange(1, 6) for _ in range(n)]", "faux"),
        ("[min(randint(1, 7), 6) for _ in range(n)]", "faux"),
    ],
)
def test_draws_are_compared_with_the_references(result, expected):
    teacher = loaded(DICE)
    exercise = Exercice(teacher["des"], range(8), accepte=teacher["valide"])
    report = verified(f"from random import *\ndef des(n):\n    return {result}\n", "des", exercise)
    assert report.verdict == expected
    assert report.diagnostic == ("tirage_different" if expected == "faux" else None)


def test_a_function_too_slow_to_be_tried_is_held():
    source = (
        "def victoire(a, b):\n    for _ in range(1_000_000):\n        pass\n    return a == b\n"
    )
    report = pions.verifier(loaded(source)["victoire"], afficher=False)
    assert report.verdict == "a_verifier" and "si lente" in str(report)


def test_a_scorer_that_leaves_out_a_colour_of_its_file_is_wrong():
    source = (
        'COULEURS = ["R", "V", "B", "J", "O", "N"]\n'
        "def positionnement(secret, essai):\n"
        "    bien = sum(a == b for a, b in zip(secret, essai))\n"
        '    return bien, sum(min(secret.count(c), essai.count(c)) for c in "RVBJO") - bien\n'
    )
    assert pions.verifier(loaded(source)["positionnement"], afficher=False).logique == "faux"


def test_numbers_that_were_set_are_not_turned_into_text_to_hide_a_mistake():
    source = (
        "def positionnement(s, p):\n    bien = mal = 0\n    for i in range(4):\n"
        "        if s[i] == p[i]:\n            bien, s[i], p[i] = bien + 1, 0, -1\n"
        "    for pion in p:\n        if pion in s:\n"
        "            mal, s[s.index(pion)] = mal + 1, -2\n"
        "    return bien, mal\n"
    )
    function, codes = loaded(source)["positionnement"], list(product(range(4), repeat=4))
    failures = sum(
        function(list(s), list(p)) != pions.positionnement(s, p) for s in codes for p in codes
    )
    regles = pions.mastermind.Regles([0, 1, 2, 3], doublons=True)
    assert pions.verifier(function, regles=regles, afficher=False).echecs == failures > 0


@pytest.mark.parametrize(
    ("result", "expected"), [("randrange(6) + randrange(6) + 2", True), ("randint(2, 12)", False)]
)
def test_a_random_function_may_have_no_parameter(result, expected):
    source = "from random import *\ndef des():\n    return {}\n"
    reference = loaded(source.format("randint(1, 6) + randint(1, 6)"))["des"]
    exercise = Exercice(reference, [()], accepte=lambda _, total: total in range(2, 13))
    report = pions.verifier(loaded(source.format(result))["des"], exercise, afficher=False)
    assert report.ok is expected and "réponse attendue" not in str(report)


def test_a_pair_may_work_on_the_same_lists():
    source = (
        "def bien_places(s, p):\n    n = 0\n    for i in range(len(s)):\n"
        "        if s[i] == p[i]:\n            n += 1\n            s[i], p[i] = '*', '#'\n"
        "    return n\n"
        "def mal_places(s, p):\n    return sum(pion in s for pion in p)\n"
    )
    names = loaded(source)
    pair = names["bien_places"], names["mal_places"]
    assert pions.verifier(pair, regles=pions.mastermind.Regles(4, 3), afficher=False).ok


def test_a_forbidden_function_is_seen_under_the_exercises_own_name(tmp_path):
    teacher = (
        "import pions\nE = pions.Exercice(sum, pions.cas.listes(), nom='total', interdits='sum')"
    )
    subject = {
        "exercices": {"total": {"points": 1, "fichier": str(write(tmp_path / "ex.py", teacher))}}
    }
    (row,) = pions.corriger(folder(tmp_path, {"ana.py": "total = sum\n"}), subject)["copies"]
    assert (row["note"], row["exercices"]["total"]["diagnostic"]) == (0, "interdit")


@pytest.mark.parametrize(
    ("rules", "expected"), [({}, None), ({"plateaux": "libres"}, "taille_imposee")]
)
def test_boards_of_other_sizes_are_tried_when_the_statement_allows_them(rules, expected):
    def teste_solution(plateau, lignes, colonnes):
        sums = [(sum(plateau[i]), sum(row[i] for row in plateau)) for i in range(len(plateau))]
        return sums == list(zip(lignes, colonnes))

    report = pions.verifier(teste_solution, sujet={"regles": rules}, afficher=False)
    assert (report.ok, report.diagnostic) == (expected is None, expected)


@pytest.mark.parametrize("lines", [1, 5])
def test_pasted_spaces_are_one_slip(tmp_path, lines):
    body = "    x = 'a\xa0b'\n" * (lines - 1) + "    return len(x) == 3 and a == b\n"
    source = "def victoire(a, b, x='abc'):\n" + body.replace("    ", "\xa0" * 4)
    assert marks(grade(tmp_path, {"ana.py": source})) == {"ana": 15}


@pytest.mark.parametrize("reading", ["open('mots.txt').read()", "Path('mots.txt').read_text()"])
def test_a_copy_reads_its_own_windows_file(tmp_path, reading):
    source = (
        f"from pathlib import Path\ndef victoire(a, b):\n    return a == b and {reading} == 'été'\n"
    )
    files = {"ana/jeu.py": source, "ana/mots.txt": "été".encode("cp1252"), "bob/a.py": "1"}
    assert marks(grade(tmp_path, files))["ana"] == 20


def test_a_students_second_file_is_part_of_their_copy(tmp_path):
    right = "def victoire(a, b):\n    return a == b\n"
    files = {
        "bob.py": right,
        "dan.py": "from dan_regles import victoire\n",
        "dan_regles.py": right,
        "eve.py": "from bob import victoire\n",
        "zoe.py": right,
    }
    assert marks(grade(tmp_path, files)) == {"bob": 20, "dan": 20, "eve": None, "zoe": 20}


TEACHER = """\
import csv
import pions
from aide import BONUS

def effectif(classe):
    "Compte les élèves de la classe dans eleves.csv."
    with open("donnees/eleves.csv", encoding="utf-8") as fichier:
        return BONUS + sum(ligne["classe"] == classe for ligne in csv.DictReader(fichier))

def mystere(n):
    "Calcule le terme."
    return n * n + 41

def diviseur(n):
    "Donne un diviseur."
    return n

def marque_du_professeur(arguments, obtenu):
    return obtenu > 1 and arguments[0] % obtenu == 0

A = pions.Exercice(effectif, "ABCD")
B = pions.Exercice(mystere, range(40))
C = pions.Exercice(diviseur, range(2, 40), accepte=marque_du_professeur)
"""


@pytest.fixture(scope="module")
def handed_out(tmp_path_factory):
    """A teacher's folder, whose hand-out was made from another one."""
    root = tmp_path_factory.mktemp("sujet")
    write(root / "aide.py", "BONUS = 0\n")
    write(root / "donnees" / "eleves.csv", "nom,classe\nx,A\ny,A\nz,B\n")
    words = ["-m", "pions", "sujet", str(write(root / "ex.py", TEACHER)), "--sortie", str(root)]
    subprocess.run([sys.executable, *words], cwd=root.parent, check=True, capture_output=True)
    return root


def test_the_teachers_modules_and_files_work_from_anywhere(handed_out, tmp_path):
    assert (handed_out / "eleves" / "donnees" / "eleves.csv").is_file()
    source = "def effectif(c):\n    return open('donnees/eleves.csv').read().count(',' + c)\n"
    (row,) = pions.corriger(folder(tmp_path, {"ana.py": source}), handed_out / "sujet.toml")[
        "copies"
    ]
    assert row["exercices"]["effectif"]["verdict"] == "juste"


def test_students_hold_neither_every_case_nor_the_teachers_test(handed_out):
    theirs = handed_out / "eleves" / "sujet.toml"

    def mystere(n):
        print(n, file=seen)
        return n * n + 41

    with (handed_out / "vus.txt").open("w") as seen:
        assert pions.verifier(mystere, sujet=theirs, afficher=False).ok
    held = {int(line) for line in (handed_out / "vus.txt").read_text().split()}
    assert 20 < len(held) < 30

    def by_heart(n):
        return n * n + 41 if n in held else 0

    assert pions.verifier(by_heart, "mystere", sujet=theirs, afficher=False).ok
    assert not pions.verifier(
        by_heart, "mystere", sujet=handed_out / "sujet.toml", afficher=False
    ).ok

    def diviseur(n):
        return min(k for k in range(2, n + 1) if n % k == 0)

    assert pions.verifier(diviseur, sujet=theirs, afficher=False).verdict in ("juste", "a_verifier")
    assert (
        pions.verifier(lambda n: n % 5 + 3, "diviseur", sujet=theirs, afficher=False).verdict
        == "faux"
    )
    unknown = pions.verifier(lambda n: n + 100, "diviseur", sujet=theirs, afficher=False)
    assert unknown.verdict == "a_verifier"
    assert pions.verifier(diviseur, sujet=handed_out / "sujet.toml", afficher=False).ok


def test_what_is_provided_from_a_teachers_module_is_written_out_for_students(tmp_path):
    write(tmp_path / "aide.py", "BONUS = 7\n")
    teacher = (
        "import pions\nfrom aide import BONUS\ndef note(n):\n    return n + BONUS\n"
        "E = pions.Exercice(note, range(9), fournis=['BONUS'])\n"
    )
    command = [sys.executable, "-m", "pions", "sujet", str(write(tmp_path / "ex.py", teacher))]
    subprocess.run([*command, "--sortie", str(tmp_path / "tp")], check=True)
    starter = (tmp_path / "tp" / "eleves" / "exercices.py").read_text(encoding="utf-8")
    assert "BONUS = 7" in starter and "aide import" not in starter
