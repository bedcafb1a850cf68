"""`pions mastermind` and `pions match`, through a pipe and through a pseudo-terminal."""

import os
import re

import pytest
from mastermind_oracle import score
from terminal import Terminal, piped

from pions import random_combinaison
from pions.mastermind import Partie, Regles

SECRET = random_combinaison(graine=1)
SOLO = ["mastermind", "--graine", "1"]


def test_a_script_feeds_one_peg_a_line():
    output = piped(SOLO, "\n".join(SECRET[::-1] + SECRET))
    assert "Réponse : 0 bien placé, 4 mal placés." in output
    assert "Gagné ! Vous avez trouvé le code en 2 coups." in output
    assert "point" not in output


def test_a_script_saved_on_windows_with_a_stray_byte():
    typed = b"\xef\xbb\xbfjaune\r\nv\xe9rt\r\nvert\r\norange\r\nbleu\r\n"
    assert "en 1 coup." in piped(SOLO, typed)


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "ascii"])
def test_an_old_console_shows_a_whole_game(encoding):
    output = piped(
        [*SOLO, "--couleurs", "cœur,★,vert,bleu"], "x\n1\nindice\nabandon\n", 0, encoding
    )
    assert "Code secret" in output
    names = ["Łucja", "ordinateur", "--manches", "2", "--niveau", "moyen"]
    assert "Ordinateur gagne" in piped(["match", *names], "rvbj\nabandon\n", 0, encoding)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["mastermind", "--couleurs", "3"], "au moins 4 couleurs"),
        (["mastermind", "--couleurs", "11"], "de 2 à 10 couleurs"),
        (["mastermind", "--couleurs", "rouge,Rouge,vert"], "donnée deux fois"),
        (["mastermind", "--couleurs", "six"], "donnez un nombre"),
        (["mastermind", "--longueur", "9"], "de 2 à 8 pions"),
        (["mastermind", "--graine", "x"], "n'est pas un nombre entier"),
        (["match", "--manches", "3"], "3 est impair"),
        (["match", "--niveau", "dificile"], "Vouliez-vous dire « difficile » ?"),
        (["match", "A", "B", "C"], "se joue à deux"),
        (["match", "A", "A"], "noms différents"),
    ],
)
def test_impossible_options_are_refused_with_the_reason(arguments, reason):
    assert reason in piped(arguments, status=2)


@pytest.mark.parametrize("command", ["mastermind", "match"])
def test_help_is_in_french(command):
    output = piped([command, "--help"])
    assert "affiche cette aide" in output
    assert "--doublons" in output


def test_variants_reach_the_game():
    regles = Regles(["bleu clair", "blanc", "bleu"], 5, doublons=True, vides=True, coups=2)
    options = ["--longueur", "5", "--doublons", "--vides", "--coups", "2", "--couleurs"]
    output = piped([*SOLO, *options, "bleu clair, blanc, bleu"], "bc blanc bleu bleu -\n-----\n")
    guess = ["bleu clair", "blanc", "bleu", "bleu", None]
    well_placed, misplaced = Partie(regles, graine=1).proposer(guess)
    row = rf"   1  \[BC \] \[Bla\] \[Ble\] \[Ble\] \[-  \]  {well_placed} X* +{misplaced}"
    assert re.search(row, output)
    assert "Perdu" in output


def computer_rounds(*options):
    """Each round of a match between two computers, as (rows, secret, points)."""
    output = piped(["match", "ordinateur", "ordi", "--graine", "2", *options])
    for text in output.split("\nManche ")[1:-1]:
        rows = re.findall(r"^ +\d+  ((?:\[.\] )+) +(\d) X* +(\d)", text, re.MULTILINE)
        secret = re.search(r"Code secret : (.*\])", text)[1].split()
        rows = [(pegs.split(), (int(red), int(white))) for pegs, red, white in rows]
        yield rows, secret, int(re.search(r"marque (\d+)", text)[1])


def test_the_three_levels_go_from_beatable_to_knuth():
    points, contradicts = {}, {}
    for level in ("facile", "moyen", "difficile"):
        rounds = list(computer_rounds("--manches", "60", "--doublons", "--niveau", level))
        assert len(rounds) == 60
        assert all(score(secret, guess) == got for rows, secret, _ in rounds for guess, got in rows)
        points[level] = [won for _, _, won in rounds]
        contradicts[level] = any(
            score(later, guess) != got
            for rows, _, _ in rounds
            for index, (guess, got) in enumerate(rows)
            for later, _ in rows[index + 1 :]
        )
    assert sum(points["facile"]) > sum(points["moyen"]) + 60
    assert (contradicts["facile"], contradicts["moyen"]) == (True, False)
    # Knuth's opening, and his bound of five guesses.
    assert {"".join(rows[0][0]) for rows, _, _ in rounds} == {"[R][R][V][V]"}
    assert max(points["difficile"]) == 5


def test_the_computer_says_when_the_size_forces_a_cheaper_strategy():
    match = ["match", "ordi", "ordi", "--manches", "2", "--niveau", "difficile"]
    largest = ["--couleurs", "10", "--longueur", "8", "--doublons", "--vides", "--coups", "2"]
    assert piped([*match, *largest]).count("trop de codes") == 2
    assert "trop de codes" not in piped(match)


def test_a_name_cannot_drive_the_terminal():
    output = piped(["match", "\x1b[2JA", "B", "--manches", "2"], "rvbj\nabandon\nrvbj\nrvbj\n")
    assert "\\x1b[2JA gagne le match" in output


@pytest.mark.parametrize(
    ("misses", "ending"),
    [(0, "en 1 coup."), (9, "en 10 coups."), (10, "pas trouvé le code.")],
)
def test_a_whole_game_in_a_terminal(misses, ending):
    terminal = Terminal(SOLO)
    terminal.type(*["rouge", "rouge", "vert", "bleu", "noir"] * misses, *SECRET * (misses < 10))
    assert terminal.finish() == 0
    assert ending in terminal.text
    assert ("Perdu" in terminal.text) == (misses == 10)
    assert "Code secret : [J] [V] [O] [B]  (jaune, vert, orange, bleu)" in terminal.text
    assert ("il répète le coup 1" in terminal.text) == (misses > 1)


def test_the_board_is_the_same_with_and_without_colour():
    coloured, plain = Terminal(SOLO), Terminal(SOLO, NO_COLOR="1")
    for terminal in (coloured, plain):
        terminal.type("rvbj", "quitter")
        assert terminal.finish() == 0
    row = "   1  [R] [V] [B] [J]  1 X          2 oo"
    assert f"Coup  Proposition      Bien placés  Mal placés\n{row}" in coloured.text
    assert coloured.text == plain.text
    assert "\x1b" not in plain.raw
    cells = coloured.screen.buffer[coloured.text.split("\n").index(row)]
    backgrounds = {cells[row.index(letter)].bg for letter in "RVBJ"}
    assert len(backgrounds - {"default"}) == 4


@pytest.mark.parametrize("arguments", [SOLO, ["match"], ["match", "A", "B", "--manches", "2"]])
@pytest.mark.parametrize(
    ("key", "status", "words"), [("d", 0, "s'arrête"), ("c", 130, "interrompue")]
)
def test_end_of_input_and_ctrl_c_leave_cleanly(arguments, key, status, words):
    terminal = Terminal(arguments)
    terminal.wait()
    wait_until_reading(terminal)
    terminal.child.sendcontrol(key)
    assert terminal.finish() == status
    assert words in terminal.text
    assert terminal.child.getecho()


def wait_until_reading(terminal):
    """Python holds back a signal that comes between its prompt and its read."""
    import psutil

    process = psutil.Process(terminal.child.pid)
    while process.status() == psutil.STATUS_RUNNING:
        os.sched_yield()


def test_a_typed_secret_leaves_no_trace_on_the_screen():
    screens = []
    for lines in (
        ["rouge", "rouge", "vetr", "vert", "b", "j"],
        ["n", "noir", "ornage", "o", "v", "r"],
    ):
        terminal = Terminal(["match", "Nord", "Sud", "--manches", "2"])
        terminal.type(*lines, "quitter")
        assert terminal.finish() == 0
        screens.append(terminal.raw)
    assert screens[0] == screens[1]
    for words in ("Une couleur est répétée", "n'est pas reconnue", "Les 4 pions sont cachés"):
        assert words in screens[0]


def test_a_match_between_two_people_ends_in_a_tie():
    terminal = Terminal(["match", "--doublons"])
    terminal.type("Nord", "Nord", "Nord", "Sud", "3", "deux", "")
    terminal.type("rrvv", "nnnn", "rrvv")
    terminal.type("nojb", "onjb", "nojb")
    assert terminal.finish() == 0
    for words in (
        "noms différents",
        "3 est impair",
        "« deux » n'est pas un nombre",
        "aucun pion ne correspond",
        "2 XX         2 oo",
        "Totaux : Nord, 2 points ; Sud, 0 point.",
        "Sud cache un code, et Nord le cherche.",
        "Totaux : Nord, 2 points ; Sud, 2 points.",
    ):
        assert words in terminal.text
    assert terminal.text.endswith("Égalité : match nul !")


def test_a_person_beats_the_computer():
    terminal = Terminal(["match", "Nord", "--graine", "1"])
    terminal.type("", "expert", "d", "nojb", *SECRET)
    assert terminal.finish() == 0
    assert "Ordinateur a trouvé le code" in terminal.text
    assert "Ordinateur marque 1 point." in terminal.text
    assert terminal.text.endswith("Nord gagne le match !")


LEFT, UP = "\x1b[D", "\x1b[A"


def test_arrows_edit_the_line():
    pytest.importorskip("readline")
    terminal = Terminal(SOLO)
    terminal.type(f"jvb{LEFT}o")
    assert terminal.finish() == 0
    assert "trouvé le code en 1 coup" in terminal.text


def test_arrows_recall_a_guess_but_never_a_hidden_code():
    pytest.importorskip("readline")
    terminal = Terminal(["match", "Nord", "Sud", "--manches", "2"])
    terminal.type("jvob", "rvbn", UP * 5, "quitter")
    assert terminal.finish() == 0
    assert "2  [R] [V] [B] [N]" in terminal.text
    assert "jvob" not in terminal.raw


def test_a_level_may_have_a_capital():
    arguments = ["match", "ordi", "ordi", "--manches", "2", "--graine", "1", "--niveau"]
    assert piped([*arguments, "Facile"]) == piped([*arguments, "facile"])


def test_headings_of_the_help_have_a_space_before_their_colon():
    assert not re.search(r"(?m)\S:$", piped(["mastermind", "--help"]))
