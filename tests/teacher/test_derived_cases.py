"""Cases that are derived from examples: what they catch, and what they never accuse."""

import json
import time

import pytest
from teacher_kit import checked, defined, graded, set_subject

import pions
from pions import Exercice, cas

NODE = """
class Noeud:
    def __init__(self, valeur, gauche=None, droite=None):
        self.valeur, self.gauche, self.droite = valeur, gauche, droite
"""
# The reference, then a version that passes its examples and is wrong.
CAUGHT = {
    "a constant of the reference": (
        "def f(age):\n    '>>> f(30)\\n>>> f(8)'\n    return 5 if age < 12 or age >= 65 else 9",
        "def f(age):\n    return 5 if age < 12 or age > 65 else 9",
    ),
    "a multiple of one": (
        "def f(a):\n    '>>> f(2024)\\n>>> f(2023)'\n"
        "    return a % 4 == 0 and (a % 100 != 0 or a % 400 == 0)",
        "def f(a):\n    return a % 4 == 0 and a % 100 != 0",
    ),
    "a large item": (
        "def f(t):\n    '>>> f([3, 1, 2])\\n>>> f([5, 5, 9])'\n    return min(t)",
        "def f(t):\n    return min([1000, *t])",
    ),
    "only negative items": (
        "def f(t):\n    '>>> f([3, -1, 2])\\n>>> f([5, 5])'\n    return max(t)",
        "def f(t):\n    return max([0, *t])",
    ),
    "a letter of the reference": (
        'def f(m):\n    \'>>> f("radar")\\n>>> f("ile")\'\n'
        "    return sum(c in 'aeiouy' for c in m)",
        "def f(m):\n    return sum(c in 'aeiou' for c in m)",
    ),
    "a near palindrome": (
        'def f(m):\n    \'>>> f("kayak")\\n>>> f("pont")\'\n    return m == m[::-1]',
        "def f(m):\n    return m[0] == m[-1]",
    ),
    "a label that no example has": (
        'def f(a, signe):\n    \'>>> f(4, "+")\\n>>> f(3, "*")\'\n'
        "    return {'+': a + a, '*': a * a, '-': 0}[signe]",
        "def f(a, signe):\n    return a + a if signe == '+' else a * a",
    ),
    "an empty list beside an empty tuple": (
        "def f(s):\n    '>>> f(())\\n>>> f([4, 1, 4])'\n    return sum(s)",
        "def f(s):\n    return 0 if s == () else s[0] + sum(s[1:])",
    ),
    "a grid that is not square": (
        "def f(g):\n    '>>> f([[1, 2], [3, 4]])\\n>>> f([[5, 5, 1]])'\n"
        "    return sum(map(sum, g))",
        "def f(g):\n    return sum(map(sum, g[: len(g[0])]))",
    ),
    "records": (
        "def f(e):\n    '''>>> f([{'nom': 'Ada', 'note': 15}, {'nom': 'Bob', 'note': 6}])'''\n"
        "    return [x['nom'] for x in e if x['note'] >= 10]",
        "def f(e):\n    return [x['nom'] for x in e if x['note'] > 10]",
    ),
    "a dict": (
        "def f(d):\n    '''>>> f({'a': 3, 'b': 7})\n>>> f({'z': 1})'''\n"
        "    return max(d, key=d.get)",
        "def f(d):\n    return max(d)",
    ),
    "a graph": (
        "def f(g, s):\n    '''>>> f({'A': ['B'], 'B': ['A'], 'C': []}, 'A')'''\n    vus = [s]\n"
        "    for x in vus:\n        vus += [v for v in g[x] if v not in vus]\n    return len(vus)",
        "def f(g, s):\n    return 1 + len(g[s])",
    ),
    "a tree of objects": (
        NODE + "def f(a):\n    '>>> f(Noeud(1, Noeud(2, Noeud(4)), Noeud(3)))'\n"
        "    return 0 if a is None else 1 + max(f(a.gauche), f(a.droite))",
        NODE + "def f(a):\n    return 0 if a is None else 1 + f(a.gauche)",
    ),
    "a tree of tuples": (
        "def f(a):\n    '>>> f(((None, 2, None), 1, None))'\n"
        "    return 0 if a is None else a[1] + f(a[0]) + f(a[2])",
        "def f(a):\n    return 0 if a is None else a[1] + f(a[0])",
    ),
    "lists that nest": (
        "def f(t):\n    '>>> f([1, [2, 3], 4])'\n"
        "    return sum(f(x) if isinstance(x, list) else x for x in t)",
        "def f(t):\n    return sum(sum(x) if isinstance(x, list) else x for x in t)",
    ),
    "annotations alone": (
        "def f(t: list[int]) -> int:\n    return max(t)",
        "def f(t):\n    return max([0, *t])",
    ),
    "a case that the statement names": (
        "def f(t):\n    'Renvoie 0 si la liste est vide.\\n\\n>>> f([2, 4])'\n"
        "    return sum(t) / len(t) if t else 0",
        "def f(t):\n    return sum(t) / len(t)",
    ),
    "a result that the statement names": (
        "def f(x, t):\n    'Renvoie son indice, ou -1.\\n\\n>>> f(4, [9, 4, 7])\\n>>> f(8, [8])'\n"
        "    return t.index(x) if x in t else -1",
        "def f(x, t):\n    return t.index(x)",
    ),
    "examples that make it trivial": (
        "def f(t):\n    '>>> f([1, 2, 5])\\n>>> f([3, 8])'\n    return sorted(t)",
        "def f(t):\n    return t",
    ),
}
# The reference, then a version that is right only on the inputs that the examples suggest.
SPARED = {
    "sorted": (
        "def f(t, x):\n    '>>> f([1, 4, 4, 9], 4)\\n>>> f([2, 7], 3)'\n    return x in t",
        "from bisect import bisect\ndef f(t, x):\n    return t[bisect(t, x) - 1] == x",
    ),
    "distinct": (
        "def f(t):\n    '>>> f([3, 9, 1])\\n>>> f([8, 2])'\n    return t.index(max(t))",
        "def f(t):\n    return max((x, i) for i, x in enumerate(t))[1]",
    ),
    "not empty": (
        "def f(t):\n    '>>> f([3, -1, 3])\\n>>> f([2])'\n    return sum(t) if t else 0",
        "def f(t):\n    return t[0] + sum(t[1:])",
    ),
    "positive": (
        "def f(t):\n    '>>> f([3, 9, 3])\\n>>> f([2])'\n    return max(t)",
        "def f(t):\n    return max([0, *t])",
    ),
    "equal lengths": (
        "def f(u, v):\n    '>>> f([1, 2], [3, 3])\\n>>> f([2, 0, 2], [4, -1, 1])'\n"
        "    return sum(a * b for a, b in zip(u, v))",
        "def f(u, v):\n    return sum(u[i] * v[i] for i in range(len(u)))",
    ),
    "a valid index": (
        "def f(t, i):\n    '>>> f([7, 3, 7], 2)\\n>>> f([5, 6], 0)'\n    return t[:i] + t[i + 1 :]",
        "def f(t, i):\n    t = list(t)\n    t.pop(i)\n    return t",
    ),
    "an assertion": (
        "def f(n):\n    '>>> f(8)\\n>>> f(-2)'\n    assert n % 2 == 0\n    return n // 2",
        "def f(n):\n    return round(n / 2 + 0.1)",
    ),
    "bits": (
        "def f(b):\n    '>>> f([1, 0, 1])\\n>>> f([1, 1, 0, 0])'\n    return sum(b)",
        "def f(b):\n    return b.count(1)",
    ),
    "marks out of 20": (
        "def f(notes):\n    '>>> f([12, 8, 12])\\n>>> f([15])'\n    return min(notes)",
        "def f(notes):\n    return min([20, *notes])",
    ),
    "single spaces": (
        'def f(p):\n    \'>>> f("il fait beau")\\n>>> f("oui")\'\n    return len(p.split())',
        "def f(p):\n    return p.count(' ') + 1",
    ),
    "a format": (
        "def f(h):\n    '>>> f(\"12:30\")\\n>>> f(\"08:05\")'\n    return h.split(':')[1]",
        "def f(h):\n    return h[3:]",
    ),
    "a search tree": (
        NODE + "def f(a):\n    '>>> f(Noeud(5, Noeud(2, Noeud(1)), Noeud(8)))'\n"
        "    return min([a.valeur] + [f(b) for b in (a.gauche, a.droite) if b])",
        NODE + "def f(a):\n    return f(a.gauche) if a.gauche else a.valeur",
    ),
    "an undirected graph": (
        "def f(g, s):\n    '''>>> f({'A': ['B', 'C'], 'B': ['A'], 'C': ['A']}, 'B')'''\n"
        "    return len(g[s])",
        "def f(g, s):\n    return sum(s in voisins for voisins in g.values())",
    ),
    "an input that the reference gives up on": (
        "def f(n):\n    '>>> f(4)\\n>>> f(49)'\n    for r in range(n + 1):\n"
        "        if r * r == n:\n            return r",
        "def f(n):\n    return round(n**0.5)",
    ),
    "a naive recursion": (
        "def f(n):\n    '>>> f(10)\\n>>> f(1)'\n    a, b = 0, 1\n    for _ in range(n):\n"
        "        a, b = b, a + b\n    return a",
        "def f(n):\n    return n if n < 2 else f(n - 1) + f(n - 2)",
    ),
    "what an annotated statement promises": (
        "def f(t: list[int], x: int):\n    'La liste t est triée.'\n"
        "    return sum(y < x for y in t)",
        "from bisect import bisect_left\ndef f(t, x):\n    return bisect_left(t, x)",
    ),
}


@pytest.mark.parametrize("kind", CAUGHT)
def test_a_mistake_that_the_examples_miss_is_caught(kind):
    reference, wrong = CAUGHT[kind]
    exercice = Exercice(defined(reference))
    assert checked(reference, exercice).ok
    assert checked(wrong, exercice).logique == "faux"


@pytest.mark.parametrize("kind", SPARED)
def test_work_that_relies_on_what_the_examples_share_is_right(kind):
    reference, other = SPARED[kind]
    report = checked(other, Exercice(defined(reference)))
    assert report.ok, report
    assert report.cas >= 10


def test_the_example_that_the_teacher_is_offered_lifts_the_assumption():
    reference, other = SPARED["positive"]
    told = str(Exercice(defined(reference)))
    line = next(line for line in told.split("\n") if "négatif" in line)
    example = eval(line.rpartition("l'exemple ")[2], {"f": lambda t: t})
    assert min(example) < 0
    assert not checked(other, Exercice(defined(reference), exemples=[example])).ok


def test_the_teacher_is_told_once_of_copies_that_fail_only_outside(tmp_path):
    reference, other = SPARED["positive"]
    copies = {"ana": other, "bob": other, "eve": reference}
    rows, results = graded(tmp_path, reference, ["f"], copies)
    assert {each["f"]["points"] for each in rows.values()} == {100}
    assert json.dumps(results, ensure_ascii=False).count("2 copies ne se trompent que hors") == 1


def test_the_same_examples_give_the_same_cases():
    reference, wrong = CAUGHT["records"]
    reports = [checked(wrong, Exercice(defined(reference + "\n" * n + "#" * n))) for n in (1, 2)]
    assert len({(each.cas, each.echecs, str(each.contre_exemple)) for each in reports}) == 1


def test_a_class_gets_sequences_of_calls():
    stack = """
    class Pile:
        def __init__(self):
            self.c = []
        def est_vide(self):
            return not self.c
        def empiler(self, x):
            self.c.append(x)
        def depiler(self):
            return self.c.pop()
    """
    exercice = Exercice(defined(stack), exemples=[[("empiler", 1), "depiler"]])
    assert checked(stack, exercice).ok
    assert not checked(stack.replace("pop()", "pop(0)"), exercice).ok
    assert not checked(stack.replace("not self.c", "len(self.c) < 2"), exercice).ok


def test_the_teachers_own_cases_are_strengthened():
    adult = "def f(age):\n    return age >= 18"
    exercice = Exercice(defined(adult), [5, 40, 70])
    assert "ajouté" in str(exercice)
    assert checked(adult.replace(">=", ">"), exercice).contre_exemple["arguments"] == [18]


def test_no_case_is_added_that_the_teacher_filtered_out():
    half = "def f(n):\n    return n // 2 if n < 51 else 0"
    exercice = Exercice(defined(half), cas.entiers(0, 10).si(lambda n: n % 2 == 0))
    assert checked(half.replace("n // 2", "(n + 1) // 2"), exercice).ok
    assert not checked("def f(n):\n    return n // 2", exercice).ok


def test_deriving_changes_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    logger = """
    def f(nom, n):
        '>>> f("journal", 3)\\n>>> f("notes", 4)'
        if n > 10:
            open(nom, "w").write("grand")
        return n + len(nom)
    """
    Exercice(defined(logger))
    assert not list(tmp_path.iterdir())


def test_a_large_result_is_compared_whole():
    squares = "def f(n):\n    return [i * i for i in range(n)]"
    exercice = Exercice(defined(squares), exemples=[3, 5000])
    assert checked(squares, exercice).ok
    assert not checked(squares.replace("i * i", "i * i % 20_000_000"), exercice).ok


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        (
            '\n\ndef f(n):\n    """Le double.\n\n    >>> f(2)\n    5\n    """\n    return 2 * n',
            "ligne 6",
        ),
        ('def g(n):\n    """Le double."""\n    return 2 * n', "ligne 1 : rien ne dit"),
        ('def g(n):\n    """\n    >>> g(0)\n    0\n    """\n    return 1 / n', "ZeroDivisionError"),
        ("import pions\ndef g(n):\n    return n\nE = pions.Exercice(g)", "exemples=["),
        ("def g(n):\n    return n", "docstring"),
        ('def double(n):\n    """>>> doubel(2)"""\n    return 2 * n', "doubel, et non double"),
        ("def g(n:\n    return n", "erreur de syntaxe"),
    ],
)
def test_a_file_that_cannot_make_a_subject_says_where_and_why(tmp_path, answers, said):
    done = set_subject(tmp_path, answers)
    assert done.returncode != 0
    assert said in " ".join(done.stderr.split())
    assert "Traceback" not in done.stderr


def test_a_plain_answer_file_makes_an_exercise_of_each_documented_definition(tmp_path):
    answers = '''
    TARIFS = {"enfant": 4, "adulte": 9}
    SECRET = "réservé au professeur"
    def _aide(t):
        """Privée."""
        return sum(t)
    def sans_docstring(t):
        return t
    def total(billets):
        """Renvoie le prix des billets, d'après `TARIFS`.

        >>> total(["enfant", "adulte", "enfant"])
        17
        """
        return _aide([TARIFS[b] for b in billets])
    def retourner(t):
        """Retourne la liste, en place.

        >>> retourner([1, 5, 2])
        """
        t.reverse()
    '''
    done = set_subject(tmp_path, answers)
    assert "erreurs simples" in done.stdout
    starter = (tmp_path / "sujet" / "eleves" / "exercices.py").read_text(encoding="utf-8")
    assert [line for line in starter.split("\n") if line.startswith(("def", "TAR", "SEC"))] == [
        'TARIFS = {"enfant": 4, "adulte": 9}',
        "def total(billets):",
        "def retourner(t):",
    ]
    subject = tmp_path / "sujet" / "eleves" / "sujet.toml"
    copying = defined("def retourner(t):\n    return t[::-1]")
    assert pions.verifier(copying, sujet=subject, afficher=False).diagnostic == "pas_en_place"


def test_dates_are_drawn_beside_each_other():
    header = "from datetime import date\ndef f(jours, limite):\n"
    example = "    '>>> f([date(2026, 3, 9), date(2026, 1, 4)], date(2026, 2, 1))'\n"
    exercice = Exercice(defined(header + example + "    return sum(j <= limite for j in jours)"))
    assert checked(header + "    return len([j for j in jours if not j > limite])", exercice).ok
    assert not checked(header + "    return sum(j < limite for j in jours)", exercice).ok


@pytest.mark.parametrize(
    ("start", "today"),
    [("import datetime", "datetime.date.today()"), ("from datetime import date", "date.today()")],
)
def test_answers_that_depend_on_the_day_stay_right(start, today, monkeypatch):
    source = (
        f"{start}\nfrom datetime import timedelta\ndef f(n):\n    return {today} + timedelta(n)"
    )
    exercice = Exercice(defined(source), exemples=[3, 10])
    a_week_later = time.time() + 7 * 86_400
    monkeypatch.setattr(time, "time", lambda: a_week_later)
    assert checked(source, exercice).ok
    assert not checked(source.replace("(n)", "(n + 1)").replace("f(n + 1)", "f(n)"), exercice).ok


def test_truth_values_are_not_assumed_to_differ():
    exercice = Exercice(defined("def f(t):\n    '>>> f([True, False])'\n    return sum(t)"))
    assert not checked("def f(t):\n    return int(any(t))", exercice).ok
