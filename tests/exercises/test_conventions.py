"""Work is found and called as it is written, and no reading makes a mistake pass."""

import ast
import contextlib
import io
import re
import unicodedata
from dataclasses import replace
from functools import partial
from itertools import product

import pytest
from classroom_kit import grade
from corpus_conventions import COPIES, RULES
from corpus_mutants import mutants
from mastermind_oracle import score

import pions
from pions.mastermind import Regles

SCORER = """
def {name}(cache, essai):
    bien = sum(a == b for a, b in zip(cache, essai))
    return bien, sum(c in cache for c in essai) - bien
"""


def graded(folder, files, exercise, rules=RULES, **task):
    """What resultats.json says of this exercise, for each student."""
    folder.mkdir(exist_ok=True)
    for name, source in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(source, encoding="utf-8")
    subject = {"regles": rules, "exercices": {exercise: {"points": 10, **task}}}
    rows = pions.corriger(folder, subject, processus=1)["copies"]
    return [row["exercices"][exercise] for row in rows]


def alone(folder, source, exercise, rules=RULES, **task):
    return graded(folder, {"copie.py": source}, exercise, rules, **task)[0]


@pytest.mark.parametrize("exercise", sorted({copy.exercise for copy in COPIES}))
def test_each_convention(exercise, tmp_path):
    own = [copy for copy in COPIES if copy.exercise == exercise]
    files = {f"eleve-{rank:02}.py": copy.source for rank, copy in enumerate(own)}
    results = graded(tmp_path, files, exercise)
    assert len(results) == len(own)
    for copy, result in zip(own, results):
        check_convention(copy, result)


def check_convention(copy, result):
    logic, _, mistake = copy.expected.partition(" ")
    assert result["fonctions"] == copy.functions.strip("-").split(), result
    assert result["ecarts"] == copy.departures.strip("-").split(), result
    if logic == "a_verifier":
        assert (result["etat"], result["points"], result["logique"]) == (logic, None, None)
    elif logic == "absent":
        assert (result["verdict"], result["points"], result["logique"]) == ("introuvable", 0, None)
    else:
        assert result["logique"] == logic, result
        assert result["diagnostic"] == mistake or not mistake
        is_as_the_course_asks = logic == "juste" and set(result["ecarts"]) <= {"nom"}
        assert (result["verdict"] == "juste") == is_as_the_course_asks


def is_right(copy, call):
    """By the author's own call, without the grader."""
    for secret, guess in product(product("ABCD", repeat=3), repeat=2):
        screen = io.StringIO()
        names = {
            "input": str,
            "numbers": lambda s=screen: list(map(int, re.findall(r"-?\d+", s.getvalue()))),
        }
        try:
            with contextlib.redirect_stdout(screen):
                exec(copy, names)
                answer = eval(call, names, {"secret": list(secret), "guess": list(guess)})
        except Exception:
            return False
        if answer != (secret == guess if isinstance(answer, bool) else score(secret, guess)):
            return False
    return True


@pytest.mark.parametrize("copy", [each for each in COPIES if each.call], ids=str)
@pytest.mark.long
def test_a_mutant_has_right_logic_only_if_it_behaves_the_same(copy, tmp_path):
    tried = [each for each in mutants(copy) if "while" not in each.source]
    tried = [replace(copy, source=ast.unparse(ast.parse(copy.source))), *tried]
    files = {f"eleve-{rank:02}.py": each.source for rank, each in enumerate(tried)}
    call = compile(copy.call, "<appel>", "eval")
    for mutant, result in zip(tried, graded(tmp_path, files, copy.exercise)):
        expected = is_right(compile(mutant.source, "<copie>", "exec"), call)
        # The oracle sets this attribute from outside, but a copy that never sets it cannot work.
        if "self.code" in mutant.source and "self.code =" not in mutant.source:
            expected = False
        assert (result["logique"] == "juste") == expected, f"{mutant.source}\n{result}"


def test_repeats_may_be_allowed_in_guesses_alone(tmp_path):
    rules = {"couleurs": list("ABCD"), "longueur": 3, "doublons_proposition": True}
    result = alone(tmp_path, SCORER.format(name="positionnement"), "positionnement", rules)
    assert (result["logique"], result["cas"]) == ("faux", 24 * 64)
    secret, guess = result["contre_exemple"]["arguments"]
    assert len(set(secret)) == 3 > len(set(guess))


def test_the_secret_is_the_argument_that_the_program_draws(tmp_path):
    """The same body is right under these rules when its first parameter is the guess."""
    rules = {"couleurs": list("ABCD"), "longueur": 3, "doublons_proposition": True}
    scorer = SCORER.format(name="f").replace("cache", "x").replace("essai", "y")
    game = "import random\ncode = random.sample('ABCD', 3)\ndef tour():\n    print(f({}))\n"
    calls = ("code, list(input())", "list(input()), code")
    files = {f"{rank}.py": scorer + game.format(call) for rank, call in enumerate(calls)}
    logics = [each["logique"] for each in graded(tmp_path, files, "positionnement", rules)]
    assert logics == ["faux", "juste"]


def test_an_assignment_can_list_several_names(tmp_path):
    rules = {"couleurs": 4, "longueur": 3}
    files = {f"{name}.py": SCORER.format(name=name) for name in ("autre", "comparer", "noter")}
    results = graded(tmp_path, files, "positionnement", rules, noms=["noter", "comparer"])
    assert [each["points"] for each in results] == [9, 10, 10]


def test_one_line_is_a_departure_only_when_pegs_must_come_one_by_one(tmp_path):
    (copy,) = (each for each in COPIES if each.name == "with_spaces")
    result = alone(tmp_path, copy.source, copy.exercise, {**RULES, "saisie": "pion"})
    assert (result["logique"], result["ecarts"]) == ("juste", ["saisie"])


@pytest.mark.parametrize(
    ("exercise", "source", "rules"),
    [
        ("random_combinaison", "return [randint(1, 5) for _ in range(4)]", {"doublons": True}),
        (
            "valeur_utilisateur",
            "code = []\n    while len(code) < 4:\n        t = input()\n"
            "        if t.isdigit() and 1 <= int(t) <= 8:\n            code.append(int(t))\n"
            "    return code",
            {"doublons": True},
        ),
        (
            "random_combinaison",
            "return sample(['doré', 'A', 'B'], 2)",
            {"couleurs": [unicodedata.normalize("NFD", "doré"), "A", "B"], "longueur": 2},
        ),
    ],
)
def test_a_copy_may_have_its_own_pegs(tmp_path, exercise, source, rules):
    program = f"from random import *\ndef {exercise}():\n    {source}\n"
    assert alone(tmp_path, program, exercise, rules)["verdict"] == "juste"


def test_a_hole_may_be_written_as_a_word(tmp_path):
    program = "from random import *\ndef random_combinaison():\n    return choices(PIONS, k=3)\n"
    program += "PIONS = ['A', 'B', 'C', 'D', 'vide']\n"
    result = alone(tmp_path, program, "random_combinaison", {**RULES, "vides": True})
    assert (result["logique"], result["ecarts"]) == ("juste", ["forme"])


def test_a_palette_is_read_from_the_copys_own_file(tmp_path):
    program = "import random\nCOULEURS = open('couleurs.txt').read().split()\n"
    program += "def random_combinaison():\n    return random.choices(COULEURS, k=3)\n"
    files = {"un/jeu.py": program, "un/couleurs.txt": "W\nX\nY\nZ\n"}
    (result,) = graded(tmp_path, files, "random_combinaison")
    assert (result["logique"], result["ecarts"]) == ("juste", ["palette"])


def test_a_log_that_grows_with_every_case_is_not_the_students_fault(tmp_path):
    program = "def victoire(a, b):\n    with open('journal.txt', 'a') as f:\n"
    program += "        f.write('x' * 500)\n    return a == b\n"
    assert (
        alone(tmp_path, program, "victoire", {"couleurs": 7, "longueur": 3})["verdict"] == "juste"
    )


def test_the_smallest_sample_has_a_near_miss_at_each_place():
    differences = []

    def victoire(a, b, note=differences.append):
        note([place for place in range(4) if a[place] != b[place]])
        return a == b

    pions.verifier(victoire, regles=Regles(5, 4), afficher=False)
    assert all([place] in differences[:16] for place in range(4))


def test_a_teachers_module_is_not_shown_as_the_students_code(tmp_path):
    student = "from outils import egaux\ndef victoire(a, b):\n    return egaux(a[1:], b[1:])\n"
    module = "def egaux(a, b):\n    return a == b  # CORRIGÉ\n"
    files = {"un.py": student, "deux.py": student + "\n\nN = 1\n", "outils.py": module}
    grade(tmp_path, files, sortie=tmp_path / "sortie")
    pages = [page.read_text("utf-8") for page in (tmp_path / "sortie" / "eleves").iterdir()]
    assert len(pages) == 2
    assert all("egaux(a[1:]" in page and "CORRIGÉ" not in page for page in pages)


def test_verifier_stays_strict_and_writes_the_call_as_the_student_would():
    names = {"secret": ["rouge", "vert", "bleu", "noir"]}
    check = partial(pions.verifier, regles=Regles(5, 4), afficher=False)
    exec("def victoire(essai):\n    return essai == secret", names)
    report = check(names["victoire"])
    assert (report.ok, report.logique, report.ecarts) == (False, "juste", ["globale"])
    with pytest.raises(AssertionError):
        report.exiger()
    exec("def victoire(essai):\n    return essai[0] == secret[0]", names)
    text = str(check(names["victoire"]))
    assert "secret = ['rouge', 'vert', 'bleu', 'jaune']; victoire(['rouge'," in text
    assert names["secret"] == ["rouge", "vert", "bleu", "noir"]


def test_a_slip_of_syntax_is_mended_under_any_name(tmp_path):
    source = SCORER.format(name="noter").replace("essai):", "essai)")
    result = alone(tmp_path, source, "positionnement", {"couleurs": 4, "longueur": 3})
    assert (result["fonctions"], result["reparation"]["lignes"]) == (["noter"], [2])
    assert result["points"] == 6.75


UNREAD_ANSWERS = """\
from random import choice
a, b, c = choice("ABCD"), choice("ABCD"), choice("ABCD")
for tour in range(10):
    x = input("? ")
    if x == a + b + c:
        print("Bravo")
        break
    print(hex(int.from_bytes((a + b + c + x).encode(), "big") * 9973))
else:
    print("Perdu")
"""


def test_a_job_that_the_games_leave_open_is_held_rather_than_absent(tmp_path):
    result = alone(tmp_path, UNREAD_ANSWERS, "positionnement")
    assert (result["etat"], result["points"]) == ("a_verifier", None)
