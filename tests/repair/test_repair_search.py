"""The smallest repair: which line is shown, and how many edits are counted."""

import random

import pytest
from repair_kit import SCORER, changed, graded, loaded, scores_rightly, verified, words

import pions
from pions import Exercice

# Each fault, as replacements in the right scorer, with the lines to show.
FAULTS = {
    "misspelt": (["mal += 1", "mall += 1"], [8]),
    "variable": (["in secret:", "in proposition:"], [7]),
    "comparison": (["==", "!="], [5]),
    "operator": (["bien += 1", "bien -= 1"], [6]),
    "bound": (["len(secret)", "len(secret) - 1"], [4]),
    "start": (["mal = 0", "mal = 1"], [3]),
    "elif": (["elif", "if"], [7]),
    "depth": (["    return", "        return"], [9]),
    "extra": (["bien += 1", "bien += 1\n            mal = 0"], [7]),
    "unset": (["    mal = 0\n", ""], [7]),
    "unreturned": (["    return bien, mal\n", ""], [8]),
    "item": (["range(len(secret))", "secret"], [4]),
    "two": (["mal += 1", "mall += 1", "==", "!="], [5, 8]),
    "twice": (["bien += 1", "bien =+ 1", "mal += 1", "mal =+ 1"], [6, 8]),
    "three": (
        ["mal += 1", "mall += 1", "len(", "lenght(", "    return", "        return"],
        [4, 8, 9],
    ),
}


@pytest.fixture(scope="module")
def faulty_class(tmp_path_factory):
    sources = {name: changed(SCORER, *fault) for name, (fault, _) in FAULTS.items()}
    return graded(tmp_path_factory.mktemp("faults"), sources)


@pytest.mark.parametrize("name", FAULTS)
def test_the_faulty_lines_are_shown_and_the_repair_is_right(name, faulty_class):
    fault, lines = FAULTS[name]
    source, repair = changed(SCORER, *fault), faulty_class[name]["positionnement"]["reparation"]
    assert (repair["lignes"], repair["modifications"]) == (lines, len(lines))
    assert scores_rightly(repair["code"])
    report = verified(source)
    # A missing first value is also shown where it belongs.
    assert report.lignes == ([2, *lines] if name == "unset" else lines)
    for fixed in set(repair["code"].splitlines()) - set(source.splitlines()):
        assert fixed.strip() in source or fixed.strip() not in str(report) + report._repr_html_()


def insertion_point(x, values):
    return sum(value < x for value in values)


def sorted_lists():
    for _ in range(100):
        yield random.randrange(9), sorted(random.sample(range(9), random.randrange(5)))


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("if x <= t[0]:\n  return 0\n return len([v for v in t if v < x])", [2]),
        ("i = 0\n while t[i] < x and i < len(t):\n  i += 1\n return i", [3]),
        ("i = 0\n while i < len(t) and t[i] < x:\n  j = i\n return i", [3]),
        ("for i in range(len(t)):\n  if x <= t[i]:\n   return i", [4]),
        ("return len([v for v in t if x - v == (1 or 2 or 3 or 4 or 5 or 6 or 7 or 8)])", [2]),
    ],
    ids=["empty list", "order of tests", "endless loop", "last return", "values joined by or"],
)
def test_a_teachers_own_exercise_is_repaired_too(body, lines):
    exercise = Exercice(insertion_point, sorted_lists)
    report = verified(f"def place(x, t):\n {body}\n", "place", exercise)
    assert report.lignes == lines
    assert "La ligne à revoir" in str(report)


@pytest.mark.parametrize("body", ["pass", "return 0", "return t", "n = 0\n return n", "print(t)"])
def test_nothing_is_written_into_a_stub(body):
    lengths = Exercice(lambda t: len(t), [[0] * size for size in range(9)], nom="taille")
    report = verified(f"def taille(t):\n {body}\n", "taille", lengths)
    assert "modification" not in words(report)
    assert report.lignes == ([2] if body == "pass" else [])


UNFINISHED = """\
def somme(t):
    {}
    total = 0
    for x in t:
        if x > 5:
            {}
        {}
    return {}
"""


@pytest.mark.parametrize(
    ("parts", "lines"),
    [
        (("n = 0", "pass", "n += x", "total"), [6]),
        (("pass", "total += x", "n = 0", "total + reste(t)"), [2, 8]),
        # The starter's own, left above the work, and one that says "do nothing".
        (("pass", "total += x * x", "n = 0", "total"), []),
        (("n = 0", "pass", "else:\n            total += x * x", "total"), []),
    ],
)
def test_a_pass_is_shown_only_where_it_leaves_a_gap(parts, lines):
    cases = [[7, 8], [9], [6, 1, 7], [8, 8, 2], [12, 3]]
    # A reference with no source lends nothing to a repair.
    exercise = Exercice(eval("lambda t: sum(x**3 for x in t if x > 5)"), cases, nom="somme")
    assert verified(UNFINISHED.format(*parts), "somme", exercise).lignes == lines


def test_a_draw_that_returns_nothing_is_shown_its_end():
    source = "import random\ndef random_combinaison():\n    n = 3\n    pass\n"
    assert verified(source, "random_combinaison").lignes == [4]


def test_a_repair_must_pass_the_rarest_case(tmp_path):
    """Mending the comparison leaves one wrong answer in 576."""
    rare = "    if [*secret, *proposition] == list('JBVVBJ'):\n        return 0, 0\n    return"
    source = changed(SCORER, "==", "!=", "    return", rare)
    repair = graded(tmp_path, {"rare": source})["rare"]["positionnement"]["reparation"]
    assert repair["modifications"] == 2
    assert scores_rightly(repair["code"])


@pytest.mark.parametrize(
    "source",
    [
        "def egal(a, b):\n    return a != b\n",
        "import functools\n@functools.cache\ndef egal(a, b): return a != b\n",
        "class Juge:\n    def egal(self, a, b):\n        return a != b\negal = Juge().egal\n",
        "def fabrique(n):\n    def egal(a, b):\n        return n and a != b\n    return egal\n"
        "egal = fabrique(True)\n",
        "egal = lambda a, b: a != b  # é\n",
        "import collections\nP = collections.namedtuple('P', 'a')\n"
        "def egal(a, b):\n    return P(a) != P(b)\n",
    ],
    ids=["function", "cached", "method", "closure", "lambda", "generated code"],
)
def test_a_helper_is_repaired_and_left_as_it_was(source):
    namespace = loaded(source + "def victoire(s, p):\n    return all(map(egal, s, p))\n")
    report = pions.verifier(
        namespace["victoire"], regles=pions.mastermind.Regles(3, 2), afficher=False
    )
    assert report.lignes == [source[: source.index("!=")].count("\n") + 1]
    assert namespace["egal"](1, 2) and namespace["egal"]("rouge", "vert")


def test_an_edit_neither_fills_the_memory_nor_changes_the_students_variables():
    source = """\
JOURNAL = []
def sans_doublons(t):
    vus = []
    for x in t:
        JOURNAL.append(x)
        if x not in vus:
            vus += vus + t + [x]
    return sorted(vus)
"""
    cases = [[1, 1, 2], [3, 1], [], [2, 2], [5, 4, 5, 4, 1]]
    namespace = loaded(source)
    exercise = Exercice(lambda t: list(dict.fromkeys(t)), cases, nom="sans_doublons")
    assert not pions.verifier(namespace["sans_doublons"], exercise, afficher=False)
    assert namespace["JOURNAL"] == []


def test_an_endless_helper_without_source_is_still_stopped():
    source = "exec('def aide():\\n while True: pass')\n"
    source += "def victoire(s, p):\n    if s != p:\n        aide()\n    return s == p\n"
    report = verified(source, "victoire")
    assert (report.verdict, len(report.lignes)) == ("trop_long", 1)


@pytest.mark.parametrize(
    ("fault", "line"),
    [(["is None", "is not None"], 6), (["+ taille(a.droite)", "+ taille(a.gauche)"], 8)],
)
def test_a_tree_is_repaired(fault, line):
    source = """\
class Arbre:
    def __init__(self, n):
        self.gauche = Arbre(n - 1) if n > 0 else None
        self.droite = Arbre(n - 2) if n > 1 else None
def taille(a):
    if a is None:
        return 0
    return 1 + taille(a.gauche) + taille(a.droite)
def noeuds(n):
    return taille(Arbre(n))
"""
    exercise = Exercice(loaded(source)["noeuds"], range(7))
    assert verified(changed(source, *fault), "noeuds", exercise).lignes == [line]


def test_the_same_work_gets_the_same_report():
    source = changed(SCORER, *FAULTS["three"][0])
    assert str(verified(source)) == str(verified(source))


def test_without_a_repair_the_variables_are_shown_and_no_line_is_guessed():
    source = """\
def somme(t):
    total = 1
    for x in t:
        total = total * 2 + x * x
    return total
"""
    report = verified(
        source, "somme", Exercice(lambda t: sum(t), [[3, 5], [7, 1, 2], [4, 4, 9]], nom="somme")
    )
    assert report.lignes == []
    assert "ligne total x 2 1 3 3 4 11 3 5 4 47" in words(report)


@pytest.mark.parametrize(
    ("name", "body", "said", "unsaid"),
    [
        (
            "random_combinaison",
            "():\n return [random.sample(C, 3)]",
            "dans une autre liste",
            "boucle",
        ),
        (
            "informations",
            "(saisis):\n for c in saisis:\n  if c in C:\n   C.remove(c)\n"
            " print(len(saisis), saisis, C)",
            "La fonction modifie C",
            "comparaison",
        ),
        (
            "valeur_utilisateur",
            "():\n t = []\n while len(t) < 3:\n  c = input()\n  if c == 'R' or 'V' or 'B' or 'J':\n"
            "   t.append(c)\n return t",
            "toujours vraie",
            "n'est vérifié",
        ),
    ],
)
def test_the_hint_names_the_true_cause(name, body, said, unsaid):
    report = verified(f"import random\nC = list('RVBJ')\ndef {name}{body}\n", name)
    assert said in words(report)
    assert unsaid not in words(report)


def test_an_argument_that_we_guessed_wrongly_is_not_blamed():
    source = """\
def valeur_utilisateur(tour):
    print("Tour", tour + 1)
    code = []
    while len(code) < 4:
        pion = input()
        if pion in ["R", "V", "B", "J"] and pion not in code:
            code.append(pion)
    return code
"""
    report = verified(source, "valeur_utilisateur")
    assert report.lignes == [4]
    assert "TypeError" not in str(report)
