"""A teacher's own exercises, of each kind, tried through `verifier` and `corriger`."""

import itertools
import random
import runpy
import time
from pathlib import Path

import pytest

import pions
from pions import Exercice, cas, verifier

FILE = Path(__file__).parents[2] / "examples" / "epreuve_pratique" / "exercices.py"
OURS = runpy.run_path(str(FILE))
NAMES = ["ecart", "trier", "position", "miroir", "escalier", "feuilles", "File"]

INSERTION = """\
def trier(t):
    for i in range(1, len(t)):
        while i > 0 and t[i - 1] > t[i]:
            t[i - 1], t[i] = t[i], t[i - 1]
            i -= 1
"""
SPREAD = """\
def ecart(t):
    if not t:
        raise ValueError
    best = 0
    for a in t:
        for b in t:
            if a - b > best:
                best = a - b
    return best
"""
LAST = """\
def position(v, t):
    found = None
    for i in range(len(t)):
        if t[i] == v:
            found = i
    return found
"""
LEAVES = """\
def feuilles(a):
    if a is None:
        return []
    below = feuilles(a.gauche) + feuilles(a.droite)
    return below if below else [a.valeur]
"""
QUEUE = """\
class File:
    def __init__(self):
        self.contenu = []
    def est_vide(self):
        return self.contenu == []
    def enfiler(self, x):
        self.contenu.insert(0, x)
    def defiler(self):
        return self.contenu.pop()
"""
STAIRS = "def escalier(n):\n    for i in range(n):\n        print('#' * (i + 1), '')\n"
MIRROR = "def miroir(im):\n    return [list(reversed(l)) for l in im]\n"


@pytest.fixture
def check(tmp_path):
    files = (tmp_path / f"copie{rank}.py" for rank in itertools.count())

    def check(source, name, exercice=None, **options):
        path = next(files)
        path.write_text(source, encoding="utf-8")
        names = {"__name__": "__main__"}
        exec(compile(source, str(path), "exec"), names)
        return verifier(names[name], exercice or OURS[name.upper()], afficher=False, **options)

    return check


@pytest.mark.parametrize(
    ("name", "source"),
    [
        *zip(NAMES, [SPREAD, INSERTION, LAST, MIRROR, STAIRS, LEAVES, QUEUE]),
        ("trier", INSERTION + "    return t\n"),
        ("ecart", "class Vide(ValueError): pass\n" + SPREAD.replace("ValueError", "Vide")),
        ("File", QUEUE.replace("est_vide", "estVide").replace("defiler", "défiler")),
        ("File", QUEUE.replace("insert(0, x)", "insert(0, x)\n        return self")),
    ],
)
def test_another_right_answer_is_right(check, name, source):
    report = check(source, name)
    assert report.ok, str(report)
    assert "À savoir" not in str(report)


COPYING = INSERTION.replace("    for", "    t = t[:]\n    for") + "    return t\n"
REVERSING = "def miroir(im):\n    for l in im:\n        l.reverse()\n    return im\n"


@pytest.mark.parametrize(
    ("name", "source", "diagnostic", "percent"),
    [
        ("trier", COPYING, "pas_en_place", 50),
        ("miroir", REVERSING, "argument_modifie", 50),
        ("ecart", SPREAD.replace("raise ValueError", "return None"), "exception_manquante", 50),
        ("ecart", SPREAD.replace("ValueError", "KeyError"), "exception_manquante", 50),
        (
            "ecart",
            SPREAD.replace("return best", "print('écart :', best)"),
            "print_au_lieu_de_return",
            90,
        ),
        ("miroir", MIRROR.replace("return ", "r = "), "return_manquant", 75),
        (
            "escalier",
            "def escalier(n):\n    return '\\n'.join('#' * (i + 1) for i in range(n))",
            "return_au_lieu_de_print",
            90,
        ),
    ],
)
def test_named_mistakes_stand_on_their_rung(check, name, source, diagnostic, percent):
    report = check(source, name)
    assert (report.verdict, report.diagnostic) == ("faux", diagnostic)
    assert f"Barème : {percent} %" in str(report)


@pytest.mark.parametrize(
    ("name", "source", "line"),
    [
        ("trier", INSERTION.replace("i > 0", "i > 1"), 3),
        ("position", LAST.replace("found = i", "found = v"), 5),
        ("escalier", STAIRS.replace("i + 1", "i - 1"), 3),
        ("feuilles", LEAVES.replace("is None", "is not None"), 2),
        ("File", QUEUE.replace("== []", "!= []"), 5),
    ],
)
def test_the_faulty_line_is_found_for_every_kind(check, name, source, line):
    assert check(source, name).lignes == [line]


def test_a_class_fails_on_its_shortest_sequence(check):
    report = check(QUEUE.replace("insert(0, x)", "append(x)"), "File")
    assert report.contre_exemple["arguments"] == [["enfiler", 1], ["enfiler", 2], ["defiler"]]
    assert "f.enfiler(2)" in str(report)


def test_objects_are_of_the_students_own_class_and_may_be_returned(check):
    node = OURS["Noeud"]

    def greffe(a):
        return node(0, a, None)

    source = (
        "class Noeud:\n    def __init__(self, v, g, d):\n"
        "        self.valeur, self.gauche, self.droite = v, g, d\n"
        "def greffe(a):\n    return Noeud(0, a if isinstance(a, Noeud) else None, None)\n"
    )
    exercice = Exercice(greffe, cas.arbres(node, maxi=4))
    assert check(source, "greffe", exercice).ok
    wrong = check(source.replace("Noeud(0", "Noeud(1"), "greffe", exercice)
    assert wrong.contre_exemple["obtenu"] == "Noeud(valeur=1, gauche=None, droite=None)"


def test_a_class_may_take_objects_of_its_own_kind(check):
    class Chaine:
        def __init__(self, suite):
            self.suite = suite

        def longueur(self):
            return 1 + (self.suite.longueur() if self.suite else 0)

    exercice = Exercice(Chaine, cas.suites("longueur", __init__=[None, Chaine(Chaine(None))]))
    source = (
        "class chaine:\n    def __init__(self, s):\n        self.suite = s\n"
        "    def longueur(self):\n        return 1 + self.suite.longueur() if self.suite else 1\n"
    )
    assert check(source, "chaine", exercice).ok


def test_equal_values_are_not_identical_and_state_is_noticed(check):
    exercice = Exercice(lambda a, b: a == b, cas.croiser(*[["ab", "cd", 999]] * 2), nom="f")
    assert (
        check("def f(a, b):\n    return a is b", "f", exercice).diagnostic == "is_au_lieu_de_egal"
    )
    piling = "def miroir(im, r=[]):\n    r += [l[::-1] for l in im]\n    return r[:]"
    assert check(piling, "miroir").diagnostic == "donnees_gardees"


@pytest.mark.parametrize(
    "source",
    [
        "def trier(t):\n    t.sort()",
        "def trier(t):\n    t[:] = sorted(t)",
        "def trier(t):\n    list.sort(t)",
        "ranger = sorted\ndef trier(t):\n    t[:] = ranger(t)",
        "from builtins import sorted as s\ndef trier(t):\n    t[:] = s(t)",
        "def trier(t, s=sorted):\n    t[:] = s(t)",
        "def aide(t):\n    t.sort()\ndef trier(t):\n    aide(t)",
        "def trier(t):\n    getattr(t, 'tros'[::-1])()",
        "def trier(t):\n    eval('t.sort()')",
        "def trier(t):\n    t[:] = next(map(sorted, [t]))",
        "class A:\n    def sort(self, t):\n        t.sort()\ndef trier(t):\n    A().sort(t)",
    ],
)
def test_a_forbidden_name_however_it_is_reached(check, source):
    report = check(source, "trier")
    assert (report.verdict, report.diagnostic, report.logique) == ("faux", "interdit", "faux")


@pytest.mark.parametrize(
    "source",
    [
        INSERTION + "    sort = sorted = 0\n    print(sort, sorted, 'sort')\n",
        "sorted = []\n" + INSERTION + "    sorted.append(t)\n",
        INSERTION.replace("trier", "sort") + "def trier(t):\n    sort(t)\n",
        INSERTION + "assert sorted([2, 1]) == [1, 2]\n",
        INSERTION.replace("trier", "f") + "class A:\n    def sort(self, t):\n        f(t)\n"
        "def trier(t):\n    A().sort(t)",
    ],
)
def test_the_students_own_names_are_not_forbidden(check, source):
    assert check(source, "trier").ok


def test_the_courses_exercises_may_forbid_names(check):
    sujet = {"exercices": {"random_combinaison": {"points": 1, "interdits": ["sample"]}}}
    source = (
        "from random import sample as tirer\nfrom pions import COULEURS\n"
        "def random_combinaison():\n    return tirer(COULEURS, 4)"
    )
    assert check(source, "random_combinaison", "random_combinaison").ok
    report = check(source, "random_combinaison", "random_combinaison", sujet=sujet)
    assert report.diagnostic == "interdit"
    assert "return tirer(COULEURS, 4)" in str(report)


def test_an_operator_may_be_forbidden(check):
    exercice = Exercice(lambda a, b: a * b, cas.croiser(range(4), range(4)), nom="f", interdits="*")
    assert check("def f(a, b):\n    a *= b\n    return a", "f", exercice).diagnostic == "interdit"
    assert check("def f(a, b):\n    return sum(a for _ in range(b))", "f", exercice).ok
    assert check("def f(a, b):\n    return a + b", "f", exercice).lignes == []


def test_a_text_that_differs_by_its_spaces_is_a_slip(check):
    exercice = Exercice(lambda n: print("Carré :", n * n), range(5), nom="f")
    report = check("def f(n):\n    print('carre:', n * n)", "f", exercice)
    assert (report.verdict, report.diagnostic) == ("faux", "texte_approche")


def endless(n):
    while True:
        n += 0


@pytest.mark.parametrize(
    ("reference", "options", "message"),
    [
        (lambda n: n + random.randint(0, 1), {}, "hasard"),
        (lambda n: input(), {}, "clavier"),
        (lambda n: time.perf_counter() + 1e6, {}, "l'heure"),
        (endless, {}, "ne se termine pas"),
        (lambda n, seen=[]: seen.append(n) or len(seen), {}, "appels précédents"),
        (lambda n: 1 / n, {}, "leve=ZeroDivisionError"),
        (lambda n: n, {"en_place": True}, "ne modifie jamais"),
        (lambda n: n, {"accepte": lambda given, got: False}, "refuse le résultat"),
        (lambda n: n, {"accepte": lambda given, got: True}, "ne fait rien"),
        (lambda n: n, {"interdits": ["t.sort()"]}, "attend des noms"),
    ],
)
def test_a_reference_that_cannot_judge_is_refused_with_the_reason(reference, options, message):
    with pytest.raises(ValueError, match=message):
        Exercice(reference, range(3), nom="f", **options)


def test_a_reference_may_draw_if_its_answers_do_not_vary():
    exercice = Exercice(lambda t: max(random.sample(t, len(t))), cas.listes(mini=1), nom="f")
    assert verifier(lambda t: sorted(t)[-1], exercice, afficher=False).ok


def test_ready_made_cases_cover_what_they_say():
    lists = cas.listes([0, 1])
    assert lists.description.startswith("toutes les listes de 0 à 7 éléments")
    assert all(
        list(each) in lists for n in range(8) for each in itertools.product([0, 1], repeat=n)
    )
    assert all(each == sorted(each) for each in cas.listes_triees())
    assert {(len(g), len(g[0])) for g in cas.grilles([0, 1]) if g} >= {(1, 2), (2, 1), (5, 3)}
    # Catalan's numbers.
    shapes = cas.arbres(lambda value, left, right: (left, right), [0], maxi=4)
    assert len(set(shapes)) == 1 + 1 + 2 + 5 + 14
    assert [each[0] for each in (lists, cas.chaines(), cas.grilles())] == [[], "", []]
    report = verifier(lambda t: len(t), Exercice(len, lists), afficher=False)
    assert "toutes les listes de 0 à 7 éléments" in " ".join(str(report).split())


def test_every_kind_is_graded_in_a_class(tmp_path):
    whole = "\n".join([SPREAD, INSERTION, LAST, MIRROR, STAIRS, LEAVES, QUEUE])
    renamed = whole.replace("trier", "Trier").replace("miroir", "retourne")
    copies = {
        "juste": whole.replace("est_vide", "estVide"),
        "noms": renamed.replace("File", "Attente"),
        "interdit": whole.replace(INSERTION, "def ranger(t):\n    t.sort()\n"),
    }
    (tmp_path / "copies").mkdir()
    for name, source in copies.items():
        (tmp_path / "copies" / f"{name}.py").write_text(source, encoding="utf-8")
    sujet = {"exercices": {name: {"points": 10, "fichier": str(FILE)} for name in NAMES}}
    lost = {
        copy["eleve"]: {
            name: line["points"] for name, line in copy["exercices"].items() if line["points"] != 10
        }
        for copy in pions.corriger(tmp_path / "copies", sujet=sujet)["copies"]
    }
    assert lost == {"juste": {}, "noms": {"miroir": 9, "File": 9}, "interdit": {"trier": 0}}


def test_a_missing_zero_is_not_a_missing_false():
    def rang(tab):
        return len(tab)

    report = verifier(lambda tab: len(tab) or None, Exercice(rang, cas.listes()), afficher=False)
    assert (report.logique, report.diagnostic) == ("faux", "cas_limite")
