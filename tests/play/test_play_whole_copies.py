"""Whole copies, with a free structure: what their games show counts, whatever happens beside."""

import json
from pathlib import Path

import pytest
from classroom_kit import folder

import pions

GAMES = Path(__file__).parents[1] / "corpus" / "games"
DRAW, WIN, ASK, SCORE = "random_combinaison", "victoire", "valeur_utilisateur", "positionnement"
HELD = None
INLINE = (GAMES / "right_but_inline.py").read_text(encoding="utf-8")


def graded(root, files, **subject):
    """The rules are on the first line of the first file."""
    header = next(iter(files.values())).partition("\n")[0].removeprefix("# rules: ")
    rules = {key: json.loads(text) for key, text in (x.split("=") for x in header.split("; "))}
    tasks = {name: {"points": 100} for name in (DRAW, WIN, ASK, SCORE, "programme")}
    subject = {"structure": "libre", "regles": rules, "exercices": tasks, **subject}
    copies = folder(root, {f"ana/{name}": text for name, text in files.items()} | {"bob/a.py": "1"})
    return pions.corriger(copies, subject, processus=1)["copies"][0]["exercices"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "losses"),
    [
        ("banner_module_missing", {}),
        ("unknown_library", {}),
        ("no_guess_limit", {}),
        ("right_but_inline", {}),
        ("saves_score_in_home", {}),
        ("crash_after_the_round", {"programme": 92.31}),
        ("slip_before_the_loop", {"programme": 75}),
        ("one_guess_too_many_with_players", {"programme": 83.33}),
        ("invalid_entry_costs_a_guess", {ASK: 75}),
        ("flags_kept_between_entries", {ASK: 50}),
        ("subtle_entry_hole", {ASK: 50}),
        ("inline_scorer_wrong_without_repeats", {SCORE: 50}),
        ("blank_marks_read_as_misplaced", {SCORE: 50}),
        ("one_variable_a_peg", {SCORE: 50, ASK: 25}),
        ("secret_with_leading_zero", {DRAW: 38}),
        ("four_slips", dict.fromkeys((DRAW, WIN, ASK, SCORE), 75)),
        ("fixed_secret_two_pegs", {DRAW: 0, ASK: 25, SCORE: 50, "programme": 91.67}),
        ("code_of_the_wrong_length", {DRAW: 0, ASK: 25, "programme": 83.33}),
        ("solver_taken_for_the_draw", dict.fromkeys((DRAW, WIN, ASK, SCORE, "programme"), HELD)),
        ("scorer_with_one_attribute_per_peg", dict.fromkeys((DRAW, WIN, ASK, "programme"), 0)),
    ],
)
def test_only_the_faulty_parts_lose_points(tmp_path, name, losses):
    found = graded(tmp_path, {"jeu.py": (GAMES / f"{name}.py").read_text(encoding="utf-8")})
    assert {key: each["points"] for key, each in found.items() if each["points"] != 100} == losses


def test_an_imposed_structure_halves_work_that_has_no_function(tmp_path):
    found = graded(tmp_path, {"jeu.py": INLINE}, structure="imposee")
    assert [each["points"] for each in found.values()] == [50, 50, 50, 50, 100]


@pytest.mark.long
def test_with_no_limit_there_is_no_defeat_to_check(tmp_path):
    found = graded(tmp_path, {"jeu.py": (GAMES / "no_guess_limit.py").read_text(encoding="utf-8")})
    assert found["programme"]["verdict"] == "juste"
    assert {"defaite", "dernier_coup"}.isdisjoint(found["programme"]["controles"])


@pytest.mark.long
@pytest.mark.parametrize(
    ("opening", "verdict"),
    [
        ("Mastermind : 4 couleurs, 10 coups", "juste"),
        ("Bienvenue à toutes et à tous dans mon formidable petit jeu de Mastermind", "faux"),
    ],
)
def test_the_rules_are_judged_by_what_they_state(tmp_path, opening, verdict):
    game = INLINE.replace("Retrouve mes 4 lettres, prises de A à F.", opening)
    assert graded(tmp_path, {"jeu.py": game})["programme"]["controles"]["regles"] == verdict


@pytest.mark.long
def test_a_game_imports_its_own_packages(tmp_path):
    header, _, game = INLINE.partition("\n")
    files = {
        "main.py": f"{header}\nimport menus.console\nimport moteur.console\n",
        "menus/console.py": "print('Bonjour')",
        "moteur/console.py": game,
    }
    assert graded(tmp_path, files)[SCORE]["points"] == 100


RARE_MISTAKE = """# rules: couleurs=["A","B","C","D","E","F"]; longueur=4; coups=10
from random import sample
def positionnement(secret, coup):
    bien = sum(x == y for x, y in zip(secret, coup))
    mal = len(set(secret) & set(coup)) - bien
    return bien, mal + (list(secret) + list(coup) == list("ABCDFEAB"))
print("Trouvez mes 4 lettres.")
secret = sample("ABCDEF", 4)
for tour in range(10):
    coup = list(input("Coup : "))
    if coup == secret:
        print("Gagné")
        break
    print("%d bien placés, %d mal placés" % positionnement(secret, coup))
"""


@pytest.mark.long
def test_the_answers_of_a_wrong_scorer_are_not_called_right(tmp_path):
    found = graded(tmp_path, {"jeu.py": RARE_MISTAKE})
    assert (found[SCORE]["logique"], found["programme"]["controles"]["reponses"]) == ("faux",) * 2


OWN_COLOURS = """# rules: longueur=4; coups=10
from random import sample
def positionnement(secret, coup):
    bien = sum(x == y for x, y in zip(secret, coup))
    return bien, sum(min(secret.count(c), coup.count(c)) for c in range(6)) - bien
secret = sample(range(1, 7), 4)
for tour in range(10):
    coup = [int(c) for c in input("4 chiffres de 1 à 6 : ")]
    if coup == secret:
        print("Gagné")
        break
    print("%d bien placés, %d mal placés" % positionnement(secret, coup))
"""


@pytest.mark.long
def test_a_scorer_is_tried_on_the_colours_of_its_game(tmp_path):
    assert graded(tmp_path, {"jeu.py": OWN_COLOURS})[SCORE]["logique"] == "faux"


SETS_WON = """# rules: couleurs=["A","B","C","D","E","F"]; longueur=4; coups=10
from random import sample
gagne, bien, mal = False, 0, 0
def positionnement(secret, coup):
    global gagne, bien, mal
    if secret == coup:
        gagne = True
    else:
        bien = sum(x == y for x, y in zip(secret, coup))
        mal = len(set(secret) & set(coup)) - bien
secret = sample("ABCDEF", 4)
for tour in range(10):
    positionnement(secret, list(input("Coup : ")))
    if SHOWS or not gagne:
        print(bien, "bien placés,", mal, "mal placés")
    if gagne:
        print("Gagné")
        break
"""


@pytest.mark.long
@pytest.mark.parametrize(("shows", "logic"), [("False", "juste"), ("True", "faux")])
def test_the_counts_of_a_win_matter_only_if_they_are_shown(tmp_path, shows, logic):
    assert graded(tmp_path, {"jeu.py": SETS_WON.replace("SHOWS", shows)})[SCORE]["logique"] == logic


STUCK_AFTER_A_GREETING = """# rules: couleurs=4; longueur=2; doublons=true
import random
nom = input("Votre nom ? ")
print(f"Bonjour {nom} !")
while True:
    niveau = input("Niveau ? ")
secret = [str(random.randint(1, 4)) for _ in range(2)]
while True:
    bien, mal = 0, 0
    essai = list(input("Essai ? "))
    for pion, cache in zip(essai, secret):
        bien += pion == cache
    print(bien, mal)
"""


def test_a_greeting_that_repeats_the_entry_is_not_taken_for_an_answer(tmp_path):
    found = graded(tmp_path, {"jeu.py": STUCK_AFTER_A_GREETING})
    assert found[DRAW]["points"] == 100


LAST_DIGIT_LEFT_OUT = """# rules: couleurs=6; doublons=true; coups="illimite"
from random import randint
def comparer(secret, essai):
    bien = sum(a == b for a, b in zip(secret, essai))
    return bien, sum(min(secret.count(c), essai.count(c)) for c in range(1, 6)) - bien
secret, essai = [randint(1, 6) for _ in range(4)], []
while essai != secret:
    essai = [int(pion) for pion in input("4 chiffres de 1 à 6 : ").split()]
    print("{} bien placés, {} mal placés".format(*comparer(secret, essai)))
print("Gagné !")
"""


@pytest.mark.long
def test_a_wrong_scorer_is_judged_on_the_colours_of_its_own_game(tmp_path):
    scorer = graded(tmp_path, {"jeu.py": LAST_DIGIT_LEFT_OUT})[SCORE]
    assert (scorer["points"], scorer["reparation"]["lignes"]) == (75, [5])
