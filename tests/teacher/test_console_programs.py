"""Console programs are judged on the values that they show, whatever their wording."""

import pytest
from teacher_kit import graded, points, set_subject

import pions

PRICE = """\
from random import randint
prix = randint(1, 100)
essais = 1
n = int(input("Votre proposition ? "))
while n != prix:
    if n < prix:
        print("Trop petit")
    else:
        print("Trop grand")
    n = int(input("Votre proposition ? "))
    essais += 1
print("Gagné en", essais, "essais")
"""
OTHER_PRICE = """\
import random
def jouer():
    secret, coups = int(100 * random.random()) + 1, 0
    print("Devinez mon nombre, de 1 à 100 !")
    while True:
        coups += 1
        x = int(input(f"Essai n°{coups} : "))
        if x == secret:
            print(f"Bravo, c'était {secret}. Il vous a fallu {coups} coup{'s' * (coups > 1)}.")
            return
        print("C'est plus !" if x < secret else "C'est moins !")
jouer()
"""
MEAN = """\
n = int(input("Combien de notes ? "))
notes = [float(input(f"Note {i + 1} : ")) for i in range(n)]
print("Moyenne :", sum(notes) / n)
print("Meilleure :", max(notes))
"""
PARITY = 'n = int(input("n ? "))\nprint("pair" if n % 2 == 0 else "impair")\n'
TABLE = 'n = int(input("n ? "))\nfor i in range(1, 11):\n    print(n, "x", i, "=", n * i)\n'
FIZZ = """\
for i in range(1, int(input()) + 1):
    print("Fizz" * (i % 3 == 0) + "Buzz" * (i % 5 == 0) or i)
"""
STARS = 'n = int(input("n ? "))\nfor i in range(n):\n    print(" " * (n - i) + "*" * (2 * i + 1))\n'
FARE = """\
age = int(input("Âge ? "))
if age < 12:
    print("Tarif enfant : 5 euros")
else:
    print("Tarif adulte : 9 euros")
"""
LARGER = 'a, b = int(input()), int(input())\nprint("Le plus grand est", max(a, b))\n'
THREE_TRIES = """\
from random import randint
s = randint(1, 10)
for i in range(3):
    p = int(input("Proposition ? "))
    if p == s:
        print("gagné")
        break
    print("trop petit" if p < s else "trop grand")
else:
    print("perdu, c'était", s)
"""
# The reference, its examples, then copies that are right, wrong, and held.
PROGRAMS = {
    "juste prix": (
        PRICE,
        [["50", "25"]],
        [
            OTHER_PRICE,
            'nom = input("Ton prénom ? ")\n' + PRICE,
            PRICE + 'input("Entrée pour quitter")',
            PRICE.replace("randint(1, 100)", "__import__('random').choice(range(1, 101))"),
        ],
        [
            PRICE.replace("n < prix", "n > prix"),
            OTHER_PRICE.replace("x < secret", "x > secret"),
            PRICE.replace("essais = 1", "essais = 0"),
            PRICE.replace("randint(1, 100)", "randint(0, 100)"),
            PRICE.replace("randint(1, 100)", "42"),
            PRICE.replace("Trop grand", "Trop petit"),
            OTHER_PRICE.replace("            return\n", ""),
        ],
        [PRICE.replace("randint(1, 100)", "10 * randint(0, 9) + randint(1, 10)")],
    ),
    "two endings": (
        THREE_TRIES,
        [["5", "8", "2"], ["1", "10", "4"]],
        [THREE_TRIES.replace("gagné", "Bravo").replace("perdu,", "Pas gagné :")],
        [
            THREE_TRIES.replace("gagné", "#").replace("perdu", "gagné").replace("#", "perdu"),
            THREE_TRIES.replace("else:\n    ", ""),
            THREE_TRIES.replace("for i", "print(s)\nfor i"),
        ],
        [],
    ),
    "numbers": (
        MEAN,
        [["2", "12", "15.5"], ["3", "8", "20", "11"]],
        [
            "t = [float(input()) for _ in range(int(input()))]\n"
            "print(f'{len(t)} notes, au mieux {max(t):.2f}, en moyenne {sum(t)/len(t):.2f}')"
        ],
        [
            MEAN.replace("/ n", "// n"),
            MEAN.replace("max(", "min("),
            MEAN.replace("Moyenne", "#").replace("Meilleure", "Moyenne").replace("#", "Meilleure"),
            MEAN.rpartition("print")[0],
        ],
        [MEAN.replace("sum(notes) / n", "str(sum(notes) / n).replace('.', ',')")],
    ),
    "a choice": (
        PARITY,
        [["4"], ["7"]],
        [
            'n = int(input())\nprint(n, "est impair" if n % 2 else "est pair")',
            'print("non" if int(input()) % 2 else "oui")',
            'print("Il n\'est pas pair" if int(input()) % 2 else "Il est pair")',
        ],
        [
            PARITY.replace("== 0", "== 1"),
            PARITY.replace("% 2", "% 3"),
            "input()\nprint('pair')",
            "x = 1",
        ],
        [],
    ),
    "a series": (
        TABLE,
        [["7"]],
        [
            "n = int(input())\nprint('Table de', n)\nprint([n * i for i in range(1, 11)])",
            "n = int(input())\nfor i in range(10):\n    print(i + 1, 'fois', n, 'font', n * i + n)",
        ],
        [TABLE.replace("11", "10"), TABLE.replace("11", "12"), TABLE.replace("n * i", "n + i")],
        [],
    ),
    "words in a series": (
        FIZZ,
        [["15"]],
        [FIZZ.replace("Fizz", "fizz").replace("input()", "input('Jusqu\\'où ? ')")],
        [
            FIZZ.replace("% 5", "% 4"),
            FIZZ.replace("Fizz", "#").replace("Buzz", "Fizz").replace("#", "Buzz"),
        ],
        [],
    ),
    "a text": (
        'mot = input("Mot ? ")\nprint("À l\'envers :", mot[::-1])',
        [["python"], ["chat"]],
        ["m = input()\nprint(m, 'devient', ''.join(reversed(m)))"],
        ["print(input()[::-1][1:])", "print(input())"],
        [],
    ),
    "a drawing": (
        STARS,
        [["3"]],
        ['print("-----")\n' + STARS],
        [STARS.replace("(n - i)", "0"), STARS.replace("+ 1", "+ 2")],
        [],
    ),
    "numbers in messages": (
        FARE,
        [["8"], ["30"]],
        ['print("Prix :", 5 if int(input()) <= 11 else 9)'],
        [FARE.replace("< 12", "<= 12"), FARE.replace("9 euros", "8 euros")],
        [],
    ),
    "one of the entries": (
        LARGER,
        [["3", "8"], ["9", "2"]],
        ['a, b = int(input()), int(input())\nprint(f"max({a}, {b}) = {a if a > b else b}")'],
        [
            'a, b = int(input()), int(input())\nprint(f"max({a}, {b}) = {min(a, b)}")',
            LARGER.replace("max(a, b)", "a"),
        ],
        ["a, b = input().split()\nprint(max(int(a), int(b)))"],
    ),
}


def setting(examples, more=""):
    return f"import pions\nE = pions.Exercice('modele.py', nom='jeu', exemples={examples}{more})"


@pytest.mark.parametrize("kind", PROGRAMS)
def test_what_is_shown_is_judged_and_not_how(tmp_path, kind):
    reference, examples, *sorts = PROGRAMS[kind]
    sorts[0] = [reference, *sorts[0]]
    labelled = {
        f"{label}-{rank}": (source, logic)
        for label, logic, sources in zip(("right", "wrong", "held"), ("juste", "faux", None), sorts)
        for rank, source in enumerate(sources)
    }
    copies = {name: source for name, (source, _) in labelled.items()}
    rows, _ = graded(tmp_path, setting(examples), ["jeu"], copies, {"modele.py": reference})
    logics = {name: exercises["jeu"]["logique"] for name, exercises in rows.items()}
    assert logics == {name: logic for name, (_, logic) in labelled.items()}


def test_a_slip_costs_one_edit_and_a_blank_its_part(tmp_path):
    files = {"modele.py": PRICE}
    copies = {
        "slip": PRICE.replace("essais = 1", "essais = 0"),
        "syntax": PRICE.replace("while n != prix:", "while n != prix"),
        "empty": "# rien\nx = 1",
    }
    earned = points(tmp_path / "a", setting([["50"]]), "jeu", copies, files)
    assert earned == {"slip": 75, "syntax": 75, "empty": 0}
    starter = PRICE.replace("n != prix", "...").replace("n < prix", "...")
    copies = {"none": starter, "one": starter.replace("...", "prix != n", 1), "both": PRICE}
    earned = points(
        tmp_path / "b", setting([["50"]], f", depart={starter!r}"), "jeu", copies, files
    )
    assert earned == {"none": 0, "one": 50, "both": 100}


def test_students_check_their_program_without_holding_it(tmp_path):
    set_subject(tmp_path, setting([["50", "25"]]), {"modele.py": PRICE})
    students = tmp_path / "sujet" / "eleves"
    # The page is there only where pions-wasm is installed.
    names = {path.name for path in students.iterdir()} - {"atelier.html"}
    assert names == {"enonce.html", "jeu.py", "sujet.toml"}
    assert not any("randint" in path.read_text(encoding="utf-8") for path in students.iterdir())
    for source, is_right in ((OTHER_PRICE, True), (PRICE.replace("n < prix", "n > prix"), False)):
        (students / "jeu.py").write_text(source, encoding="utf-8")
        report = pions.verifier(students / "jeu.py", sujet=students / "sujet.toml", afficher=False)
        assert report.ok is is_right
    assert report.lignes == [6]


@pytest.mark.parametrize(
    ("examples", "said"),
    [([], "rien ne dit quoi taper"), ([["deux"]], "ValueError"), ([["4", "5"]], "moins de lignes")],
)
def test_examples_that_do_not_fit_the_program_are_refused(tmp_path, examples, said):
    done = set_subject(tmp_path, setting(examples), {"modele.py": PARITY})
    assert done.returncode != 0
    assert said in " ".join(done.stderr.split())
