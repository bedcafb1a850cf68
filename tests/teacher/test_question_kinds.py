"""Starters, imposed methods, cost and students' own tests, each with the points that it earns."""

import sqlite3
from contextlib import closing

import pytest
from teacher_kit import checked, defined, folder, graded, points, set_subject

import pions
from pions import Exercice

BLANKS = """\
def agrandir(mots, k):
    res = ...
    for mot in ...:
        gros = ...
        for _ in range(k):
            res.append(...)
    return res
"""


def filled(starter, *fills):
    first, *rest = starter.split("...")
    return first + "".join(fill + after for fill, after in zip(fills, rest))


def teachers(reference, call):
    return f"from pions import Exercice\n{reference}\nE = Exercice({call})\n"


WITH_BLANKS = teachers(
    filled(BLANKS, "[]", "mots", "mot.upper()", "gros"),
    f"agrandir, exemples=[(['a', 'bc'], 2), (['de'], 3)], depart={BLANKS!r}",
)


def test_each_right_blank_earns_its_part(tmp_path):
    copies = {
        "none": BLANKS,
        "commented": BLANKS.replace("res = ...", "res = ...  # je ne sais pas"),
        "one": filled(BLANKS, "[]", "...", "...", "..."),
        "three": filled(BLANKS, "list()", "mots", "...", "gros"),
        "one_wrong": filled(BLANKS, "[]", "mots", "mot.lower()", "gros"),
        "not_python": filled(BLANKS, "[]", "mots", "mot.upper(", "gros"),
        "with_print": filled(BLANKS, "0", "k", "1", "2").replace(
            "    return", "    print()\n    return"
        ),
        "own_way": filled(BLANKS, "[]", "range(len(mots))", "mots[mot].upper()", "gros"),
        "own_way_but_one": filled(BLANKS, "[]", "range(len(mots))", "mots[mot].upper()", "k"),
        "rewritten": "def agrandir(m, k):\n    return [x.upper() for x in m for _ in range(k)]",
    }
    assert points(tmp_path, WITH_BLANKS, "agrandir", copies) == {
        "none": 0,
        "commented": 0,
        "one": 25,
        "three": 75,
        "one_wrong": 75,
        "not_python": 75,
        "with_print": 0,
        "own_way": 100,
        "own_way_but_one": 75,
        "rewritten": 100,
    }


def test_blanks_that_are_not_python_until_filled(tmp_path):
    starter = "def f(t):\n    ... = 0\n    for ... in t:\n        s += x\n    return ..."
    answers = teachers(filled(starter, "s", "x", "s"), f"f, exemples=[[4, 1]], depart={starter!r}")
    copies = {"none": starter, "two": filled(starter, "s", "...", "s")}
    assert points(tmp_path, answers, "f", copies) == {"none": 0, "two": pytest.approx(66.7)}


def test_only_the_blanks_are_blamed():
    reference = defined(filled(BLANKS, "[]", "mots", "mot.upper()", "gros"))
    exercice = Exercice(reference, exemples=[(["a", "bc"], 2)], depart=BLANKS)
    assert checked(filled(BLANKS, "[]", "k", "mot.upper()", "gros"), exercice).lignes == [3]
    assert checked(filled(BLANKS, "[]", "mots", "...", "gros"), exercice).lignes == [4]


def test_the_hand_out_gives_the_starter_and_none_of_its_fills(tmp_path):
    set_subject(tmp_path, WITH_BLANKS)
    students = tmp_path / "sujet" / "eleves"
    assert BLANKS in (students / "exercices.py").read_text(encoding="utf-8")
    assert not any("upper" in path.read_text(encoding="utf-8") for path in students.iterdir())
    partly = defined(filled(BLANKS, "[]", "mots", "...", "gros"))
    assert pions.verifier(partly, sujet=students / "sujet.toml", afficher=False).lignes == [4]


def test_copies_that_fill_the_same_starter_are_not_alike(tmp_path):
    given = "".join(f"    v{n} = (x * {n} + {n * n}) % 97 - v{n - 1} // 2\n" for n in range(1, 40))
    starter = f"def f(x):\n    v0 = ...\n{given}    return v39"
    answers = teachers(filled(starter, "x + 1"), f"f, exemples=[3, 8], depart={starter!r}")
    copies = {"ana": filled(starter, "x + 1"), "bob": filled(starter, "x + 1") + "\n"}
    assert graded(tmp_path, answers, ["f"], copies)[1]["ressemblances"] == []


MISTAKEN = "def f(t):\n    s = 0\n    for i in range(len(t) - 1):\n        s += t[i]\n    return s"


def test_a_mistake_to_find_earns_nothing_until_it_is_found(tmp_path):
    right = MISTAKEN.replace(" - 1", "")
    answers = teachers(right, f"f, exemples=[[4, 1, 4], [2]], depart={MISTAKEN!r}")
    copies = {
        "unchanged": MISTAKEN,
        "renamed": MISTAKEN.replace("s ", "total ").replace("n s", "n total"),
        "other_name": MISTAKEN.replace("def f", "def cumul"),
        "moved": MISTAKEN.replace("len(t) - 1", "1, len(t) + 1"),
        "found": right,
        "rewritten": "def f(t):\n    return sum(t)",
    }
    earned = points(tmp_path, answers, "f", copies)
    assert earned == {**dict.fromkeys(copies, 0), "found": 100, "rewritten": 100}


def test_the_report_does_not_give_the_mistake_away():
    exercice = Exercice(defined(MISTAKEN.replace(" - 1", "")), exemples=[[4, 1]], depart=MISTAKEN)
    report = checked(MISTAKEN.replace("s = 0", "s = 0 * 1"), exercice)
    assert (report.verdict, report.lignes) == ("faux", [])
    assert report.contre_exemple


def test_each_of_two_mistakes_earns_its_part(tmp_path):
    twice = MISTAKEN.replace("s = 0", "s = 1")
    answers = teachers(MISTAKEN.replace(" - 1", ""), f"f, exemples=[[4, 3]], depart={twice!r}")
    assert points(tmp_path, answers, "f", {"one": MISTAKEN, "none": twice}) == {
        "one": 50,
        "none": 0,
    }


def test_a_mistake_that_no_example_shows_gets_its_case():
    starter = "def f(t):\n    return sum(t) / len(t)"
    right = "def f(t):\n    if not t:\n        return 0\n    return sum(t) / len(t)"
    exercice = Exercice(defined(right), exemples=[[4, 2]], depart=starter)
    assert checked(starter, exercice).contre_exemple["arguments"] == [[]]


COUNTER = """\
class Compteur:
    def __init__(self):
        self.n = 0
    def ajouter(self, k):
        {}
    def valeur(self):
        return self.n
    def double(self):
        {}
"""


def test_a_classs_given_methods_earn_nothing(tmp_path):
    starter, right = (
        COUNTER.format("...", "pass"),
        COUNTER.format("self.n += k", "return 2 * self.n"),
    )
    answers = teachers(
        right, f"Compteur, exemples=[[('ajouter', 3), 'valeur']], depart={starter!r}"
    )
    copies = {
        "none": starter,
        "one": COUNTER.format("self.n = self.n + k", "pass"),
        "slip": COUNTER.format("self.n += k", "return 3 * self.n"),
        "both": right,
    }
    earned = points(tmp_path, answers, "Compteur", copies)
    assert earned == {"none": 0, "one": 50, "slip": 75, "both": 100}


TOTAL = "def f(t):\n    return t[0] + f(t[1:]) if t else 0"
WAYS = {
    "for": "def f(t):\n    s = 0\n    for x in t:\n        s += x\n    return s",
    "while": "def f(t):\n    s = i = 0\n    while i < len(t):\n"
    "        s += t[i]\n        i += 1\n    return s",
    "in": "def f(t):\n    return sum(t) if 0 not in [1] else 0",
    "comprehension": "def f(t):\n    return sum(x for x in t)",
    "tranche": "def f(t):\n    return sum(t[:])",
    "recursion": "def g(t, i):\n    return h(t, i) if i < len(t) else 0\n"
    "def h(t, i):\n    return t[i] + g(t, i + 1)\ndef f(t):\n    return g(t, 0)",
}


@pytest.mark.parametrize("banned", WAYS)
def test_a_banned_construct_is_found_and_no_other(banned):
    exercice = Exercice(defined(TOTAL), exemples=[[3, 1, 3]], interdits=[banned])
    refused = {
        way for way, source in WAYS.items() if checked(source, exercice).diagnostic == "interdit"
    }
    assert refused == {banned, *(["comprehension"] if banned == "for" else [])}


@pytest.mark.parametrize("option", ["interdits", "exige"])
@pytest.mark.parametrize("entry", ["boucle", "if", "recursif", "sortd"])
def test_an_entry_that_can_never_match_is_refused(option, entry):
    with pytest.raises(ValueError, match=f"{option} : « {entry} »"):
        Exercice(defined(TOTAL), exemples=[[3, 1]], **{option: [entry]})


def test_right_results_by_another_method_earn_half(tmp_path):
    answers = teachers(TOTAL, "f, exemples=[[3, 1, 3]], exige='recursion'")
    copies = {
        "recursive": WAYS["recursion"],
        "loop": WAYS["for"],
        "dead_call": "def f(t):\n    if t is None:\n        f(t)\n    return sum(t)",
        "loop_with_slip": WAYS["for"].replace("s = 0", "s = 1"),
        "recursive_with_slip": TOTAL.replace("else 0", "else 1"),
    }
    assert points(tmp_path, answers, "f", copies) == {
        "recursive": 100,
        "loop": 50,
        "dead_call": 50,
        "loop_with_slip": 37.5,
        "recursive_with_slip": 75,
    }


@pytest.mark.parametrize(
    ("required", "source"),
    [
        ("for", WAYS["for"]),
        ("while", WAYS["while"]),
        ("docstring", 'def f(t):\n    """La somme."""\n    return sum(t)'),
        ("assert", "def f(t):\n    assert t\n    return sum(t)"),
        ("carre", "def carre(x):\n    return x * x\ndef f(t):\n    return sum(t) * carre(1)"),
        ("abs", "def f(t):\n    return sum(t) * abs(1)"),
    ],
)
def test_each_requirement_is_checked(required, source):
    reference = defined("def carre(x):\n    return x * x\n" + TOTAL)
    exercice = Exercice(reference, exemples=[[3, 1, 3]], exige=[required])
    assert checked(source, exercice).ok
    assert checked("def f(t):\n    return sum(t)", exercice).diagnostic == "methode_imposee"


def test_a_starter_to_rewrite_earns_nothing_for_its_results(tmp_path):
    answers = teachers(TOTAL, f"f, exemples=[[3, 1]], exige='recursion', depart={WAYS['for']!r}")
    copies = {"unchanged": WAYS["for"], "other_loop": WAYS["while"], "done": TOTAL}
    assert points(tmp_path, answers, "f", copies) == {"unchanged": 0, "other_loop": 0, "done": 100}


HALVING = """\
def f(t, x):
    g, d = 0, len(t)
    while g < d:
        m = (g + d) // 2
        if t[m] == x:
            return True
        if t[m] < x:
            g = m + 1
        else:
            d = m
    return False
"""
REPEATS = "def f(t):\n    return len(set(t)) < len(t)"
PRIME = """\
def f(n):
    d = 2
    while d * d <= n:
        if n % d == 0:
            return False
        d += 1
    return n > 1
"""
FIBONACCI = (
    "def f(n):\n    a, b = 0, 1\n    for _ in range(n):\n        a, b = b, a + b\n    return a"
)
NAIVE = "def f(n):\n    return n if n < 2 else f(n - 1) + f(n - 2)"
# The reference, its examples, versions as quick, and slower ones.
COSTS = {
    "dichotomy": (
        HALVING,
        [([1, 4, 9], 4), ([2, 2, 7, 8], 3)],
        [
            "from bisect import bisect\ndef f(t, x):\n    return t[bisect(t, x) - 1] == x",
            "def f(t, x):\n    if len(t) < 2:\n        return t == [x]\n    m = len(t) // 2\n"
            "    return f(t[:m], x) if x < t[m] else f(t[m:], x)",
            HALVING.replace("    g, d =", "    assert type(x) == int\n    g, d ="),
        ],
        [
            "def f(t, x):\n    return x in t",
            "def f(t, x):\n    return t.count(x) > 0",
            "def f(t, x):\n    return x in set(t)",
            "def f(t, x):\n    return any(y == x for y in t)",
            HALVING.replace("d = m", "d = d - 1"),
            HALVING.replace("g = m + 1", "g = g + 1"),
        ],
    ),
    "one pass": (
        REPEATS,
        [[3, 1, 3], [5, 2]],
        ["def f(t):\n    s = sorted(t)\n    return any(a == b for a, b in zip(s, s[1:]))"],
        ["def f(t):\n    return any(t.count(x) > 1 for x in t)"],
    ),
    "a square root": (PRIME, [7, 12], [], [PRIME.replace("d * d <= n", "d < n")]),
    "a memory": (FIBONACCI, [10, 1], ["from functools import cache\n@cache\n" + NAIVE], [NAIVE]),
}


@pytest.mark.parametrize("kind", COSTS)
def test_cost_may_not_grow_faster_than_the_references(kind):
    reference, examples, quick, slow = COSTS[kind]
    exercice = Exercice(defined(reference), exemples=examples, efficace=True)
    assert all(checked(source, exercice).ok for source in [reference, *quick])
    assert [checked(source, exercice).diagnostic for source in slow] == ["trop_couteux"] * len(slow)


PRICE = "def prix(age):\n    if age < 12:\n        return 5\n    return 7 if age >= 65 else 9"


def asserting(*ages):
    due = {age: 5 if age < 12 else 7 if age >= 65 else 9 for age in ages}
    return "def test_prix():\n" + "".join(f"    assert prix({a}) == {p}\n" for a, p in due.items())


def test_tests_earn_by_the_faulty_versions_that_they_catch(tmp_path):
    answers = teachers(PRICE, "prix, exemples=[8, 30], tests=True")
    copies = {
        "thorough": asserting(1, 5, 11, 12, 13, 40, 64, 65, 66, 90),
        "with_own_wrong_function": "def prix(age):\n    return 0\n" + asserting(*range(1, 99)),
        "middling": asserting(5, 40, 90),
        "one": asserting(40),
        "no_assertion": "def test_prix():\n    for age in range(99):\n        prix(age)",
        "always_fails": "def test_prix():\n    assert False",
        "one_wrong": asserting(*range(1, 99)) + "    assert prix(12) == 5",
    }
    earned = points(tmp_path, answers, "test_prix", copies)
    assert earned["thorough"] == earned["with_own_wrong_function"] == 100
    assert 100 > earned["middling"] > earned["one"] > 0
    assert earned["no_assertion"] == earned["always_fails"] == earned["one_wrong"] == 0


@pytest.mark.parametrize(("provided", "verdict"), [(["prix"], "juste"), ([], "a_verifier")])
def test_students_try_their_tests_only_on_a_function_that_is_given(tmp_path, provided, verdict):
    set_subject(tmp_path, teachers(PRICE, f"prix, exemples=[8], tests=True, fournis={provided}"))
    students = tmp_path / "sujet" / "eleves"
    assert ("65" in (students / "exercices.py").read_text(encoding="utf-8")) == bool(provided)
    tests = defined(asserting(*range(1, 140)))
    assert pions.verifier(tests, sujet=students / "sujet.toml", afficher=False).verdict == verdict


def test_a_written_answer_does_not_pass_for_reading_a_file(tmp_path):
    reference = "def lignes(nom):\n    return len(open(nom).readlines())"
    answers = teachers(reference, "lignes, exemples=['a.txt']")
    copies = {"reads": reference, "knows": "def lignes(nom):\n    return 3"}
    earned = points(tmp_path, answers, "lignes", copies, {"a.txt": "a\nb\nc\n"})
    assert earned == {"reads": 100, "knows": 0}


def test_a_file_that_is_loaded_once_is_handed_out_too(tmp_path):
    reference = "MOTS = open('mots.txt').read().split()\ndef connu(mot):\n    return mot in MOTS"
    answers = teachers(reference, "connu, exemples=['chat', 'loup']") + "open('notes.txt').read()"
    set_subject(tmp_path, answers, {"mots.txt": "chat chien", "notes.txt": "privé"})
    assert [path.name for path in (tmp_path / "sujet" / "eleves").glob("*.txt")] == ["mots.txt"]


BINARY = '''def f(n):
    """Pour un entier naturel.

    >>> f(6)
    '110'
    """
    return bin(n)[2:]
'''
DIVISORS = '''def f(n):
    """Renvoie les diviseurs de n, dans l'ordre que vous voulez.

    >>> f(6)
    [1, 2, 3, 6]
    """
    return [d for d in range(1, n + 1) if n % d == 0]
'''
ADDING = (
    "    for d in range(n, 0, -1):\n        if n % d == 0:\n            t.append(d)\n    return t"
)
NEAR = {
    "zero forgotten": (
        BINARY,
        "def f(n):\n r = ''\n while n > 0:\n  r = str(n % 2) + r\n  n //= 2\n return r",
        "cas_limite",
        50,
    ),
    "another order": (DIVISORS, f"def f(n):\n    t = []\n{ADDING}", None, 100),
    "a default list": (DIVISORS, f"def f(n, t=[]):\n{ADDING}", "donnees_gardees", 50),
    "rows of one": (
        DIVISORS,
        "def f(n):\n    return [(d,) for d in range(1, n + 1) if n % d == 0]",
        "autre_conteneur",
        90,
    ),
}


@pytest.mark.parametrize("kind", NEAR)
def test_work_that_is_nearly_right_is_named_and_keeps_its_share(tmp_path, kind):
    answers, copy, mistake, least = NEAR[kind]
    result = graded(tmp_path, answers, ["f"], {"un": copy})[0]["un"]["f"]
    assert result["diagnostic"] == mistake
    assert least <= result["points"] <= max(least, 75)


def test_a_student_checks_a_folder_with_its_subject_database_and_scripts(tmp_path):
    with closing(sqlite3.connect(tmp_path / "base.db")) as base:
        base.executescript("CREATE TABLE t(n); INSERT INTO t VALUES (3), (5), (8);")
    function = (
        "import sqlite3\ndef f(k):\n    '''Compte.\n\n    >>> f(4)\n    2\n    '''\n    return len("
        "sqlite3.connect('base.db').execute('SELECT n FROM t WHERE n > ?', (k,)).fetchall())\n"
    )
    script = {"double.py": "print(2 * int(input()))"}
    setting = "import pions\npions.Exercice(f)\npions.Exercice('double.py', exemples=[['4']])"
    assert set_subject(tmp_path, function + setting, script).returncode == 0
    own = folder(tmp_path / "sujet/eleves", {"exercices.py": function, **script})
    reports = pions.verifier(own / "exercices.py", afficher=False).exercices
    assert {name: each.verdict for name, each in reports.items()} == {
        "f": "juste",
        "double": "juste",
    }
    assert list(pions.verifier(own / "double.py", afficher=False).exercices) == ["double"]
