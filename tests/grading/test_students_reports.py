"""A beginner's report gives the line and the cause, in the main program too, and on any host."""

import re
from pathlib import Path

import pytest
from classroom_kit import write
from repair_kit import changed, loaded

import pions
from pions._classroom import verify_file
from pions._handout.folder import refresh, start_from_model
from pions._sandbox.in_process import InProcess

ASKING = "        proposition = valeur_utilisateur()\n"
# The changes, a piece of a line to show, and words of the report.
IN_THE_MAIN_LOOP = {
    "no brackets": ([("= valeur_utilisateur()", "= valeur_utilisateur")], "= valeur_u", "appelle"),
    "no draw": ([("t = random_combinaison()", "t = random_combinaison")], "secret = r", "appelle"),
    "asked once": (
        [(ASKING, ""), ("    coup, gagne", f"{ASKING[4:]}    coup, gagne")],
        "= valeur_u",
        "chaque tour",
    ),
    "asked twice": (
        [
            (
                "gagne = victoire(secret, proposition)",
                "gagne = victoire(secret, valeur_utilisateur())",
            )
        ],
        "gagne = v",
        "déjà appelée",
    ),
    "swapped": ([("bien, mal = pos", "mal, bien = pos")], "mal, bien =", "bonne place"),
    "no count": ([("        coup += 1\n", "")], "while coup", "changer à chaque tour"),
    "wrong argument": (
        [("mal = positionnement(secret, proposition)", "mal = positionnement(secret, secret)")],
        "(secret, secret)",
        "chaque variable",
    ),
    "=+": ([("coup += 1", "coup =+ 1")], "coup =+ 1", "ordre des signes"),
    "compared": ([("gagne = victoire(", "gagne == victoire(")], "gagne ==", "ne change rien"),
    "result lost": ([("gagne = victoire(", "victoire(")], "victoire(", "elle est perdue"),
    "both results lost": ([("bien, mal = pos", "pos")], "positionnement(", "deux valeurs"),
    "count for a flag": ([("if gagne:", "if coup < COUPS:")], "if coup <", "True ou False"),
    "no arguments": (
        [("= positionnement(secret, proposition)", "= positionnement()")],
        "nt()",
        "def",
    ),
    "or": ([("COUPS and not", "COUPS or not")], "while coup", "les deux conditions"),
    "secret shown": (
        [("    coup, gagne", "    print(secret)\n    coup, gagne")],
        "print(secret)",
        "doit-il voir",
    ),
    "no colon": ([("not gagne:", "not gagne")], "while coup", "ne peut pas lire"),
}
SCORER = (
    "def positionnement(secret, proposition):\n    mal = sum(p in secret for p in proposition)\n"
)
CALL = "bien_places(secret, proposition)"
IN_A_FUNCTION = {
    "hidden function": (
        f"bien_places = {CALL}\n    return bien_places, mal - bien_places",
        "cache",
    ),
    "two returns": (f"bien = {CALL}\n    return bien\n    return mal - bien", "deux valeurs"),
    "function for value": (f"bien = {CALL}\n    return bien, mal - bien_places", "parenthèses"),
    "sum for a pair": (f"b = {CALL}\n    mal -= b\n    return b + mal", "Quel signe les sépare"),
    "counted twice": (f"bien = {CALL}\n    return bien, mal", "déjà compté"),
    "missing argument": ("b = bien_places(secret)\n    return b, mal - b", "manque une valeur"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("sujet")
    start_from_model("mastermind", made)
    refresh(made / "sujet.toml", made)
    return made


@pytest.fixture(scope="module")
def answer(folder):
    return (folder / "corrige.py").read_text(encoding="utf-8")


def report_on(text, exercise, folder, tmp_path):
    file = write(tmp_path / "jeu.py", text)
    report = pions.verifier(file, exercise, sujet=folder / "eleves/sujet.toml", afficher=False)
    return report, " ".join(str(report).split())


@pytest.mark.parametrize("kind", IN_THE_MAIN_LOOP)
def test_a_fault_of_the_main_program_gets_its_line(folder, answer, tmp_path, kind):
    changes, line, words = IN_THE_MAIN_LOOP[kind]
    for old, new in changes:
        answer = changed(answer, old, new)
    report, text = report_on(answer, "programme", folder, tmp_path)
    shown = [answer.split("\n")[number - 1] for number in report.lignes]
    assert report.verdict in ("faux", "erreur") and words in text
    assert len(shown) <= 3 and any(line in each for each in shown)
    assert min(report.lignes) > answer[: answer.index("def partie")].count("\n")
    assert "dans positionnement" not in text and "pour le noter" not in text


@pytest.mark.parametrize("kind", IN_A_FUNCTION)
def test_a_slip_of_python_gets_its_cause(folder, answer, tmp_path, kind):
    body, words = IN_A_FUNCTION[kind]
    helper = re.search(r"(?s)def bien_places.*?\n\n\n", answer)[0]
    report, text = report_on(f"{helper}{SCORER}    {body}\n", "positionnement", folder, tmp_path)
    assert report.verdict in ("faux", "erreur") and words in text


def test_a_reminder_that_is_fixed_or_never_called_is_said(folder, answer, tmp_path):
    fixed = "def informations(saisis):\n    print('1 pion : rouge. Au choix : vert, bleu')"
    assert report_on(fixed, "informations", folder, tmp_path)[0].diagnostic == "texte_fixe"
    silent = changed(answer, "        informations(saisis)\n", "")
    assert "n'appelle pas" in report_on(silent, "valeur_utilisateur", folder, tmp_path)[1]
    assert "n'appelle pas" not in report_on(answer, "valeur_utilisateur", folder, tmp_path)[1]


# The exercise, the change, and a piece of the one line to show, if any.
NEAR_MISSES = {
    "crash on a miss": (
        "victoire",
        "secret == proposition",
        "secret == proposition or false",
        "false",
    ),
    "index drawn": (
        "random_combinaison",
        "couleur = random.choice(COULEURS)\n        if couleur not",
        "n = random.randrange(6)\n        couleur = COULEURS[n]\n        if n not",
        "if n not in",
    ),
    "whole lists": (
        "bien_places",
        "secret[i] == proposition[i]:\n            total",
        "secret == proposition:\n            total",
        "if secret ==",
    ),
    "and for a comma": (
        "positionnement",
        "return bien, mal",
        "return bien and mal",
        "bien and mal",
    ),
    "misspelt helper": (
        "positionnement",
        "return bien, mal",
        "return bien_place(secret, proposition), mal",
        "bien_place(",
    ),
    "list replaced": (
        "valeur_utilisateur",
        "saisis.append(pions_connus[texte])",
        "saisis = pions_connus[texte]",
        "saisis = p",
    ),
    "print for input": (
        "valeur_utilisateur",
        'input("Votre pion : ").strip()',
        'print("Pion : ")',
        "texte = ",
    ),
    "nothing shown": ("informations", '    print("Votre ligne :", *saisis)\n', "", None),
}


@pytest.mark.parametrize("kind", NEAR_MISSES)
def test_a_near_miss_gets_its_own_line_or_none(folder, answer, tmp_path, kind):
    exercise, old, new, line = NEAR_MISSES[kind]
    text = changed(answer, old, new)
    report, _ = report_on(text, exercise, folder, tmp_path)
    shown = [text.split("\n")[number - 1] for number in report.lignes]
    assert report.logique == "faux"
    assert [line in each for each in shown] == [True] * bool(line)


def test_a_return_that_gives_none_is_not_said_to_be_missing(folder, answer, tmp_path):
    text = changed(answer, "    return code\n", "    return random.shuffle(code)\n")
    report, words = report_on(text, "random_combinaison", folder, tmp_path)
    assert report.diagnostic == "return_manquant"
    assert "Le return est bien là" in words and "sans return" not in words


def test_an_untouched_hand_out_is_said_to_be_unwritten(folder):
    text = str(pions.verifier(folder / "eleves/mastermind.py", afficher=False))
    assert text.count("pas encore écrit") == 6 and "enregistré le" in text


def test_a_palette_that_an_earlier_try_emptied_is_said():
    draw = "def random_combinaison():\n    return random.sample(COULEURS, 4)"
    names = loaded(f"import random\nCOULEURS = []\n{draw}")
    assert "de nouveau la cellule" in str(pions.verifier(names["random_combinaison"]))


@pytest.mark.parametrize("function", [pions.positionnement, pions.victoire])
def test_digits_typed_as_text_are_warned_of(function):
    with pytest.warns(UserWarning, match="input"):
        function([1, 2, 3, 4], ["1", "2", "3", "4"])


def test_a_running_notebook_is_played_as_it_was_last_run(folder, answer):
    cells = answer.partition("if __name__")[0].split("\n\n\n")
    game = next(each for each in cells if each.startswith("def partie"))
    faulty = changed(game, "coup < COUPS", "coup <= COUPS")
    for history, verdict in [([faulty, "partie()", game], "juste"), (["%who", faulty], "faux")]:
        names = loaded(game)
        names["In"] = ["", *cells, *history]
        report = pions.verifier(names["partie"], "programme", sujet=folder / "sujet.toml")
        assert report.verdict == verdict


@pytest.mark.parametrize("copy", ["eleve-02.py", "eleve-08/main.py", "eleve-09.py"])
def test_one_process_gives_the_reports_of_many(copy, monkeypatch):
    examples = Path(__file__).parents[2] / "examples"

    def reports():
        file, subject = examples / "classe" / copy, examples / "mastermind.toml"
        every = pions.verifier(file, sujet=subject, afficher=False).exercices
        return {name: (e.verdict, e.diagnostic, e.lignes) for name, e in every.items()}

    expected = reports()
    monkeypatch.setattr(verify_file, "for_own_work", InProcess)
    assert reports() == expected


@pytest.mark.parametrize("test", ["p[i][0] in ''.join(s)", "p[i] in s and len(p[i]) < 6"])
def test_a_scorer_that_mistreats_the_colours_is_not_proved_on_others(test):
    names = loaded(
        "def positionnement(s, p):\n"
        "    bien = sum(a == b for a, b in zip(s, p))\n"
        f"    return bien, sum(s[i] != p[i] and {test} for i in range(4))"
    )
    assert pions.verifier(names["positionnement"], afficher=False).logique == "faux"


def test_a_proof_on_the_functions_own_colours_says_so():
    names = loaded(
        "def positionnement(s, p):\n"
        "    bien = sum(a == b for a, b in zip(s, p))\n"
        "    return bien, sum(c in s and c in p for c in 'RVBJON') - bien"
    )
    report = pions.verifier(names["positionnement"], afficher=False)
    assert report.ok and "n'a été jugée qu'avec ces couleurs : 'R'" in str(report)


DEEP = "import sys\nsys.setrecursionlimit(50_000)\nf = lambda n: n and f(n - 1)\nf(20_000)\n"


@pytest.mark.parametrize(
    ("exercise", "old", "new"),
    [
        ("victoire", "return secret == proposition", "return absente.egales(secret, proposition)"),
        ("programme", "import absente\n", DEEP),
    ],
)
def test_what_the_grader_denies_a_copy_is_held(folder, answer, tmp_path, exercise, old, new):
    text = changed(f"import absente\n{answer}", old, new)
    assert report_on(text, exercise, folder, tmp_path)[0].verdict == "a_verifier"


@pytest.mark.parametrize(("limit", "is_held"), [("1500", False), ("10**6", True)])
def test_endless_recursion_is_held_only_if_more_depth_was_denied(
    folder, answer, tmp_path, limit, is_held
):
    text = changed(answer, "return secret == proposition", "return victoire(secret, proposition)")
    text = f"import sys\nsys.setrecursionlimit({limit})\n{text}"
    verdict = report_on(text, "victoire", folder, tmp_path)[0].verdict
    assert verdict == ("a_verifier" if is_held else "erreur")


def test_connections_that_wait_for_the_collector_cost_nothing(folder, answer, tmp_path):
    opened = "links = [sqlite3.connect('scores.db') for _ in range(100)]\n"
    opened += "assert all(each.execute('select 1').fetchall() for each in links)\n"
    text = f"import sqlite3\n{opened}{answer}"
    text = changed(
        text, "return secret == proposition", "return bool(links) and secret == proposition"
    )
    assert report_on(text, "victoire", folder, tmp_path)[0].verdict == "juste"


@pytest.mark.parametrize("ending", ["base.commit()\nbase.close()\n", ""])
def test_a_game_may_keep_its_scores_in_a_new_database(folder, answer, tmp_path, ending):
    start = "import sqlite3\nbase = sqlite3.connect('scores.db')\n"
    start += "base.execute('CREATE TABLE s (n)')\nbase.execute('INSERT INTO s VALUES (1)')\n"
    text = f"{start}{answer}\n{ending}"
    assert report_on(text, "programme", folder, tmp_path)[0].verdict == "juste"


def test_a_game_that_nothing_starts_is_told_so(folder, answer, tmp_path):
    text = changed(answer, "    partie()", "    partie")
    assert "ajoutez partie() à sa fin" in report_on(text, "programme", folder, tmp_path)[1]


def test_games_do_not_excuse_a_refusal_of_repeats_that_they_cannot_see(answer, tmp_path):
    silent = changed(answer, 'print("Bien placés :", bien, "- mal placés :", mal)', "pass")
    subject = {"regles": {"doublons": True}, "exercices": {"valeur_utilisateur": {"points": 1}}}
    report = pions.verifier(write(tmp_path / "jeu.py", silent), sujet=subject, afficher=False)
    assert report.exercices["valeur_utilisateur"].diagnostic == "doublon_refuse"


def test_a_step_that_a_free_structure_need_not_have_is_no_zero(answer, tmp_path):
    inline = changed(answer, "def informations(", "def _(").replace("informations(saisis)", "pass")
    inline = re.sub(r"(?s)def _\(.*?\n\n\n", "", inline)
    subject = {"structure": "libre", "exercices": {"informations": {"points": 1}}}
    report = pions.verifier(write(tmp_path / "jeu.py", inline), sujet=subject, afficher=False)
    assert report.exercices["informations"].verdict == "a_verifier"
