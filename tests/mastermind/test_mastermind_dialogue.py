"""`valeur_utilisateur`, `informations` and `jouer`, with `input` replaced as a test would."""

import random
import runpy
from pathlib import Path

import pytest

import pions
from pions import informations, random_combinaison, valeur_utilisateur
from pions.mastermind import Regles, jouer

RVBJ = ["rouge", "vert", "bleu", "jaune"]


@pytest.fixture
def typing(monkeypatch):
    """Queues lines for `input`, and checks that every one of them is read."""
    queue = []

    def fake_input(prompt):
        line = queue.pop(0)
        if not isinstance(line, str):
            raise line
        return line

    monkeypatch.setattr("builtins.input", fake_input)
    yield lambda *lines: queue.extend(lines)
    assert not queue


@pytest.mark.parametrize(
    "lines",
    [
        RVBJ,
        ["Rouge", " vert ", "BLEU\r", "\ufeffjaune"],
        ["r", "V", "bl", "jau"],
        ["rouge vert bleu jaune"],
        ["rouge, vert;bleu\tjaune"],
        ["['rouge', 'vert', 'bleu', 'jaune']"],
        ["rouge, vert, bleu et jaune"],
        ["rvbj"],
        ["r v", "b j"],
        ["noir", "R V B J"],
        ["rouge", "noir", "retour", "vert", "bleu", "jaune"],
        ["noir", "orange", "<", "Retour", "r", "v", "b", "j"],
    ],
)
def test_ways_to_type_one_guess(typing, lines):
    typing(*lines)
    assert valeur_utilisateur() == RVBJ


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ornage", "« ornage » n'est pas une couleur du jeu. Vouliez-vous dire « orange » ?"),
        ("retuor", "Vouliez-vous dire « retour » ?"),
        ("ROUGE", "« rouge » est déjà utilisée"),
        ("vert vert", "« vert » est déjà utilisée"),
        ("noir xyz", "« xyz » n'est pas une couleur"),
        ("bon", "« bon » n'est pas une couleur"),
        ("r v b j o", "5 pions"),
        ("rvbjo", "il faut 4 initiales"),
        ("vbj", "il faut 4 initiales"),
        ("trou", "n'autorisent pas les trous"),
        ("", "Tapez le nom d'une couleur"),
        ("\x1b[2J", "\\x1b"),
        pytest.param("r " * 100_000, "trop longue", id="huge"),
    ],
)
def test_a_refused_line_says_why_and_records_nothing(typing, capsys, line, reason):
    typing("rouge", line, "vert", "bleu", "jaune")
    assert valeur_utilisateur() == RVBJ
    output = capsys.readouterr().out
    assert reason in output
    assert "\x1b" not in output


def test_the_player_is_reminded_before_each_peg(typing, capsys):
    typing("retour", *RVBJ)
    valeur_utilisateur()
    output = capsys.readouterr().out
    assert "aucun pion à retirer" in output
    assert "2 pions saisis sur 4 : rouge, vert.\nCouleurs au choix : bleu, jaune, orange" in output


@pytest.mark.parametrize(
    ("colours", "options", "lines", "expected"),
    [
        (6, {"doublons": True}, ["r", "r"], ["rouge", "rouge"]),
        (6, {"vides": True}, ["trou", "vide"], [None, None]),
        (6, {"vides": True}, ["v-"], ["vert", None]),
        ([1, 2, 12], {}, ["1", "12"], [1, 12]),
        ([10, 2, 3], {}, ["1", "32"], [3, 2]),
        ("aA", {}, ["A", "a"], ["A", "a"]),
        (["ébène", "écru"], {}, ["ECRU", "ebene"], ["écru", "ébène"]),
        (["bleu", "bleu clair"], {}, ["bleu clair bleu"], ["bleu clair", "bleu"]),
        (["retour", "aller"], {}, ["retour", "aller"], ["retour", "aller"]),
        ([(255, 0, 0), (0, 0, 255)], {}, ["(0, 0, 255)", "1"], [(0, 0, 255), (255, 0, 0)]),
    ],
)
def test_other_palettes_give_back_their_own_objects(typing, colours, options, lines, expected):
    typing(*lines)
    assert valeur_utilisateur(colours, 2, **options) == expected


def test_an_ambiguous_initial_names_its_meanings(typing, capsys):
    typing("b", "bla")
    assert valeur_utilisateur(["bleu", "blanc", "noir"], 1) == ["blanc"]
    assert "« b » peut désigner bleu ou blanc" in capsys.readouterr().out


def test_changing_couleurs_changes_no_default(typing):
    pions.COULEURS.append("rose")
    try:
        typing("rose", *RVBJ)
        assert valeur_utilisateur() == RVBJ
    finally:
        pions.COULEURS.pop()


@pytest.mark.parametrize(
    ("call", "error", "reason"),
    [
        (lambda: valeur_utilisateur(["a", "b"]), ValueError, "au moins 4 couleurs"),
        (lambda: valeur_utilisateur(longueur=0), ValueError, "longueur"),
        (lambda: valeur_utilisateur(doublons="non"), TypeError, "doublons"),
        (lambda: valeur_utilisateur(None), TypeError, "couleurs"),
        (lambda: informations(2), TypeError, "saisis"),
        (lambda: informations([*RVBJ, "noir"]), ValueError, "saisis a 5 pions"),
    ],
)
def test_malformed_arguments_are_refused_before_any_question(call, error, reason):
    with pytest.raises(error, match=reason):
        call()


def test_informations_prints_and_returns_nothing(capsys):
    assert informations([2, None], [1, 2, 3], 5) is None
    expected = "2 pions saisis sur 5 : 2, trou.\nCouleurs au choix : 1, 2, 3.\n"
    assert capsys.readouterr().out == expected


def test_jouer_plays_a_whole_game_where_help_costs_no_guess(typing, capsys):
    typing("aide", "jvob", "possibles", "rouge", "indice", "violet", "vert", "bleu", "jaune")
    partie = jouer(secret=RVBJ)
    output = capsys.readouterr().out
    assert (partie.gagnee, partie.points) == (True, 2)
    assert output.count("Il reste 72 codes possibles.") == 2
    for words in ("But du jeu", "Essayez :", "1 bien placé, 2 mal placés", "en 2 coups"):
        assert words in output


@pytest.mark.parametrize("leaving", ["quitter", "abandonner", EOFError, KeyboardInterrupt])
def test_leaving_jouer_shows_the_secret_and_raises_nothing(typing, capsys, leaving):
    typing("noir", leaving)
    assert jouer(Regles(coups=3), secret=RVBJ).points == 4
    assert "(rouge, vert, bleu, jaune)" in capsys.readouterr().out


@pytest.mark.parametrize(("misses", "points"), [(0, 1), (9, 10), (10, 11)])
def test_the_course_program(typing, capsys, misses, points):
    random.seed(5)
    secret = random_combinaison()
    typing(*secret[::-1] * misses, *secret * (misses < 10))
    random.seed(5)
    example = Path(__file__).parents[2] / "examples" / "mastermind_du_cours.py"
    runpy.run_path(str(example), run_name="__main__")
    assert capsys.readouterr().out.endswith(f"Points de l'ordinateur : {points}\n")


def test_et_is_a_colour_when_one_begins_so(typing):
    typing("or et")
    assert valeur_utilisateur(["or", "étain"], 2) == ["or", "étain"]


def test_a_colour_given_for_the_list_of_pegs_is_explained():
    with pytest.raises(ValueError, match="chaque caractère compte pour un pion"):
        informations("rouge")
