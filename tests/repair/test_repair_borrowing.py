"""Repairs that take a test or a statement from the reference, in the student's own terms."""

import pytest
from repair_kit import loaded, verified

from pions import Exercice, cas

RANK = """\
def rang(x, valeurs):
    for i in range(len(valeurs)):
        if x <= valeurs[i]:
            return i
    return len(valeurs)
"""
MARK = "def marquer(cases, i):\n    if cases[i] == 1:\n        cases[i] = 7\n"
BITS = """\
def binaire(n, taille):
    bits = []
    for _ in range(taille):
        bits.insert(0, n % 2)
        n = n // 2
    return bits
"""
DIGITS = "def chiffres(n):\n    return [int(c) for c in str(n)]\n"
EXERCISES = {
    "rang": (RANK, cas.croiser(range(4), [[], [1], [1, 1, 2], [0, 2, 2], [0, 1, 3]]), {}),
    "marquer": (MARK, cas.croiser(cas.listes([0, 1], mini=1), [0]), {"en_place": True}),
    "binaire": (BITS, [(n, t) for t in range(1, 5) for n in range(2**t)], {}),
    "chiffres": (DIGITS, cas.entiers(1), {}),
}


def report_on(source):
    name = source[len("def ") : source.index("(")]
    reference, cases, options = EXERCISES[name]
    return verified(source, name, Exercice(loaded(reference)[name], cases, **options))


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("def marquer(tab, k):\n    tab[k] = 7\n", 2),
        (
            "def rang(a, t):\n    for k, e in enumerate(t):\n        if e % 2:\n"
            "            return k\n    return len(t)\n",
            3,
        ),
        (
            "def binaire(v, t):\n    r = []\n    while v > 0:\n        r = [v % 2] + r\n"
            "        v //= 2\n    return r\n",
            3,
        ),
        (
            "def binaire(v, t):\n    r = []\n    for k in range(t):\n        r = [v % 2] + r\n"
            "    return r\n",
            4,
        ),
        (
            "def chiffres(n):\n    r = []\n    while n:\n        r.append(n % 10)\n"
            "        n //= 10\n    return r\n",
            6,
        ),
        (
            "def binaire(v, t):\n    r = []\n    for k in range(t):\n        q = v // 2\n"
            "        r = [v % 2] + r\n    return r\n",
            4,
        ),
    ],
)
def test_a_near_miss_gets_its_line(source, line):
    report = report_on(source)
    assert report.lignes == [line]
    assert "1 petite modification" in str(report)


@pytest.mark.parametrize(
    "source",
    [
        "def chiffres(n):\n    t = [n + 1]\n    return t\n",
        "def rang(x, t):\n    y = x * 2\n    return y - 7\n",
    ],
)
def test_the_reference_is_not_lent_whole(source):
    assert "modification" not in str(report_on(source))


def test_a_method_that_uses_the_example_in_place_of_self_is_one_edit_away():
    source = (
        "class Maillon:\n    def __init__(self, v):\n        self.v, self.suite = v, None\n"
        "    def ajouter(self, v):\n        if self.suite is None:\n"
        "            self.suite = Maillon(v)\n        else:\n            self.suite.ajouter(v)\n"
    )
    cases = cas.suites(__init__=[0], ajouter=[1, 2])
    exercise = Exercice(loaded(source)["Maillon"], cases, en_place=True)
    wrong = source.replace("self.suite.ajouter", "tete.suite.ajouter") + "tete = Maillon(0)\n"
    assert verified(wrong, "Maillon", exercise).lignes == [8]


def test_a_last_return_is_added_after_a_loop_over_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "coefs.txt").write_text("nsi 8\nart 3\n", encoding="utf-8")
    loop = (
        "def coef(matiere):\n    for ligne in open('coefs.txt'):\n"
        "        if ligne.split()[0] == matiere:\n            return int(ligne.split()[1])\n"
    )
    exercise = Exercice(loaded(loop + "    return 1\n")["coef"], ["nsi", "art", "eps"])
    assert "1 petite modification" in str(verified(loop, "coef", exercise))
