import copy
import io
import os
import subprocess
import sys

import pytest
from somme_oracle import EXAM, EXAM_SOLUTION

from pions.objectif_somme import generer, jouer

WINNING = "L0 C0 C3\nL1 C1 C2 C3\nL2 C1 C4\nL3 C0 C2 C3\nL4 C0 C1 C2 C3\n"


def command(*options, typed="", **environment):
    done = subprocess.run(
        [sys.executable, "-m", "pions", "somme", *options],
        input=typed.encode(),
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
        timeout=60,
    )
    return done.returncode, (done.stdout + done.stderr).decode().replace("\r\n", "\n")


@pytest.fixture
def play(monkeypatch, capsys):
    def play(typed):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return jouer(EXAM), " ".join(capsys.readouterr().out.split())

    return play


def emptied(game):
    return [
        (r, c) for r, row in enumerate(game.plateau) for c, digit in enumerate(row) if not digit
    ]


def test_a_whole_game_through_a_pipe():
    status, shown = command("--exemple", typed=WINNING)
    assert status == 0 and "\x1b" not in shown
    assert "somme  36* 32* 21* 26* 16*" in shown and "somme  15= 13=  5=  2=  9=" in shown
    assert shown.endswith("Gagné : toutes les cibles sont atteintes.\nSans indice !\n")


@pytest.mark.parametrize(
    "typed",
    [
        "1 3",
        "L1 C3",
        "l1c3",
        "C3 L1",
        "(1, 3)",
        "v 1 3",
        "vl1c3",
        " VIDER  L 1 C 3",
        "ligne 1, colonne 3",
    ],
)
def test_ways_to_type_a_cell(play, typed):
    assert emptied(play(typed)[0]) == [(1, 3)]


def test_several_cells_are_one_move(play):
    assert emptied(play("C3 L0 L1 et L3")[0]) == [(0, 3), (1, 3), (3, 3)]
    assert emptied(play("L0 C0 L1 C1\nL4 C0 C1\nannuler")[0]) == [(0, 0), (1, 1)]
    assert play("garder L0 C1 C2\nr 0 1")[0].gardees == [(0, 2)]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        *(
            (typed, "ne désigne pas clairement")
            for typed in ("13", "1 2 3", "L1 L2", "L1 3", "-1 2")
        ),
        *(
            (typed, "ne désigne pas clairement")
            for typed in ("1.2", "9" * 5000, "L0 C0 L1", "\x1b[2J")
        ),
        ("L0 C1 C5", "Il n'y a pas de colonne 5"),
        ("vidr 1 2", "Vouliez-vous dire « vider » ?"),
        ("anuler", "Vouliez-vous dire « annuler » ?"),
        ("garder", "Quelle case ?"),
        ("annuler", "aucun coup à annuler"),
        ("r 0 0", "ne change rien"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_bad_entry_changes_nothing(play, typed, answer):
    game, shown = play(typed)
    assert answer in shown and "\x1b" not in shown
    assert game.plateau == EXAM.plateau


def test_a_hint_is_shown_then_played(play):
    game, shown = play("0 1\nindice")
    assert "il fallait garder le 9 (L0 C1)" in shown and emptied(game) == [(0, 1)]
    game, shown = play("i\n" * 60)
    assert game.plateau == EXAM_SOLUTION and "Vous avez utilisé 11 indices." in shown


def test_ways_to_leave(play):
    assert "Vous quittez la partie." in play("quitter")[1]
    assert "Fin de la saisie" in play("")[1]
    game, shown = play("abandonner")
    assert "somme 15= 13= 5= 2= 9=" in shown and not game.gagnee


def test_the_seed_names_the_same_puzzle_as_generer():
    puzzle = generer(3, 4, niveau="moyen", graine=5)
    _, shown = command("--lignes", "3", "--colonnes", "4", "--niveau", "moyen", "--graine", "5")
    assert "   ".join(map(str, puzzle.plateau[2])) in shown


def test_the_largest_board_fits_an_ascii_terminal():
    status, shown = command("--taille", "15", typed="i\ni\n", PYTHONIOENCODING="ascii")
    assert status == 0 and shown.isascii()
    assert max(map(len, shown.splitlines())) <= 80


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--taille 2 --niveau moyen", "2×2"),
        ("--taille 0", "de 2 à 15"),
        ("--exemple --graine 1", "--graine"),
    ],
)
def test_refusals(options, cause):
    status, shown = command(*options.split())
    assert status == 2 and cause in shown and "Traceback" not in shown


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_colour_and_a_clean_ctrl_c():
    import pexpect

    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    game = pexpect.spawn(sys.executable, ["-m", "pions", "somme", "--exemple"], env=environment)
    game.expect_exact("Votre coup")
    game.sendline("0 0")
    game.expect_exact("\x1b[2m-7-")
    game.expect_exact("Votre coup")
    game.sendintr()
    game.expect_exact("Partie interrompue.")
    game.expect(pexpect.EOF)
    assert game.wait() == 130


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copied_game_goes_its_own_way(play, duplicate):
    game = play("0 0")[0]
    other = duplicate(game)
    other.vider(1, 1)
    game.annuler()
    assert (emptied(game), emptied(other)) == ([], [(0, 0), (1, 1)])


def test_a_hint_says_how_its_cells_are_marked(play):
    shown = play("0 1\nindice")[1]
    assert ">-9-" in shown and "marqué par >" in shown
