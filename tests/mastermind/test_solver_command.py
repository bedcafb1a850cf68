"""`pions deviner`."""

import pytest
from mastermind_oracle import score
from terminal import Terminal, piped

from pions.mastermind import Regles, Solveur

SECRET = ["noir", "bleu", "rouge", "vert"]


def honest_answers(secret, regles=None):
    solver = Solveur(regles)
    while not solver.historique or solver.historique[-1][0] != secret:
        guess, _ = solver.conseil_rapide()
        solver.enregistrer(guess, score(secret, guess))
    return ["{} {}".format(*answer) for _, answer in solver.historique]


ANSWERS = honest_answers(SECRET)
FOUND = f"J'ai trouvé votre code en {len(ANSWERS)} coups !"


def played(lines, *options, **settings):
    return piped(["deviner", *options], "".join(f"{line}\n" for line in lines), **settings)


@pytest.mark.parametrize("encoding", ["utf-8", "cp850", "ascii"])
def test_a_whole_game(encoding):
    output = played(ANSWERS, encoding=encoding)
    assert f"code en {len(ANSWERS)} coups !" in output
    assert "(noir, bleu, rouge, vert)\nVous marquez" in output


def test_a_game_on_a_terminal():
    terminal = Terminal(["deviner"])
    for answer in ANSWERS:
        terminal.child.expect("mal placés : ")
        terminal.child.sendline(answer)
    terminal.child.expect("Vous marquez")
    terminal.child.close()
    assert FOUND in terminal.text
    assert "\x1b[" in terminal.raw


def test_the_largest_rules_say_that_advice_is_approximate():
    secret = [None, "prune", "gris", None, "rouge", "rouge", "cyan", "vert"]
    answers = honest_answers(secret, Regles(10, 8, doublons=True, vides=True))
    options = ["--couleurs", "10", "--longueur", "8", "--doublons", "--vides", "--coups", "20"]
    output = played([*answers[:-1], "pourquoi", answers[-1]], *options)
    assert "ce choix est approché" in output
    assert "C'est le secret" in output or "peut être le secret" in output
    assert f"en {len(answers)} coups !" in output


def test_ways_of_typing_an_answer():
    ways = ["1 2", "12", "(1, 2)", "1/2", "XOO", "o x o", "1\n2", "2 blancs et 1 rouge"]
    ways += ["1 bien placé, 2 mal placés", "Un, deux", "un\ndeux", "deux blancs et un rouge"]
    output = played(line for way in ways for line in (way, "retour"))
    assert output.count("(72 codes possibles)") == len(ways)


def test_a_refused_answer_costs_nothing():
    refused = ["", "3 1", "5 0", "-1 2", "1 2 3", "1.2", "1 bien 2 bien", "pourkoi", "retour"]
    output = played([*refused, "corriger", *ANSWERS])
    assert output.count("Je ne comprends pas") == 5
    assert output.count("est impossible") == 2
    assert "Vouliez-vous dire « pourquoi »" in output.replace("\n", " ")
    assert FOUND in output


def test_only_a_near_miss_gets_a_suggestion():
    output = played(["oui", "non", "douze", "faux", "aucune idée", "aied"]).replace("\n", " ")
    assert output.count("Vouliez-vous dire") == output.count("dire « aide »") == 1


def test_explanations_and_ones_own_guess():
    output = played(["pourquoi", "possibles", "jouer", "nbrv", "pourquoi", "gagné"])
    assert output.count("360 codes possibles forment 11 groupes") == 2
    assert output.count("La stratégie « knuth »") == 1
    assert "et 348 de plus" in output
    assert "en 1 coup !" in output


@pytest.mark.parametrize(
    "mending", [["9", "1", ANSWERS[0]], ["retour", ANSWERS[0]], ["secret", " ".join(SECRET)]]
)
def test_a_conflict_is_shown_then_mended(mending):
    output = played(["rien", *mending, *ANSWERS[1:]])
    assert "aucun code ne donne la réponse du coup 1" in output
    assert "<- à vérifier" in output
    assert FOUND in output


def test_a_win_that_contradicts_an_answer():
    output = played(["1 2", "4 0"])
    assert "Au coup 1, vous aviez répondu : 1 bien placé, 2 mal placés." in output
    assert "La bonne réponse était : 2 bien placés, 1 mal placé." in output


def test_running_out_of_rows():
    output = played(["1 2"], "--coups", "1", "--strategie", "Optimale")
    assert "Il restait 72 codes possibles. Vous marquez 2 points." in output


def test_leaving():
    assert "Vous quittez" in played(["quitter"])
    assert "Fin de la saisie" in played(["1"])


def test_refused_options():
    assert "Vouliez-vous dire « knuth »" in played([], "--strategie", "knut", status=2)
    output = played([], "--strategie", "optimale", "--couleurs", "10", "--doublons", status=2)
    assert output.startswith("pions : la stratégie « optimale » est limitée à 7 000 codes")
