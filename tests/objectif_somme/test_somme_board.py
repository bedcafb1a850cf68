"""The clickable Objectif Somme board: through a page's messages, then in a real JupyterLab."""

import re
import sys
from html import unescape

import numpy as np
import pytest
from jupyter_lab import lab  # noqa: F401
from somme_oracle import EXAM, EXAM_SOLUTION

from pions.objectif_somme import Grille, plateau_cliquable

SMALL = Grille([[1, 1], [3, 4]], [1, 7], [3, 5])


def press(board, *actions):
    for action in actions:
        board._handle_custom_msg(action, [])
    return board.get_state()["_view"]["status"]


def words(board):
    return unescape(re.sub("<[^>]*>", "", board.get_state()["_view"]["html"]))


def test_refusals(monkeypatch):
    with pytest.raises(TypeError, match="teste_solution=teste_solution"):
        plateau_cliquable(teste_solution=True)
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ImportError, match="%pip install anywidget"):
        plateau_cliquable(EXAM)


def test_a_cell_is_emptied_then_kept_then_put_back():
    board = plateau_cliquable(EXAM)
    assert press(board, "cell 0 1") == "Case L0 C1 vidée."
    assert board.partie.plateau[0] == [7, 0, 2, 3, 2]
    assert press(board, "cell 0 1") == "Case L0 C1 gardée."
    assert press(board, "cell 0 1", "undo") == "Coup annulé."
    assert board.partie.gardees == [(0, 1)]
    press(board, "restart")
    assert (board.partie.plateau, board.partie.gardees) == (EXAM.plateau, [])


def test_hints_correct_a_mistake_then_win_and_another_puzzle_follows():
    board = plateau_cliquable(EXAM)
    assert "Terminez" in press(board, "new")
    assert "il fallait garder le 9" in press(board, "cell 0 1", "hint")
    assert board.partie.plateau[0][1] == 0
    assert press(board, *["hint"] * 40).startswith("Gagné")
    assert board.partie.plateau == EXAM_SOLUTION
    press(board, "new")
    assert board.partie.grille != EXAM and board.partie.grille.niveau == "facile"


def rows_only(plateau, lignes, colonnes):
    return [sum(ligne) for ligne in plateau] == lignes


def loops(plateau, lignes, colonnes):
    while True:
        try:
            print(plateau)
        except BaseException:
            continue


def right_but_destructive(plateau, lignes, colonnes):
    answer = np.all(np.sum(plateau, 0) == colonnes) & np.all(np.sum(plateau, 1) == lignes)
    plateau.clear()
    lignes.clear()
    return answer


@pytest.mark.parametrize(
    ("function", "verdict"),
    [
        (rows_only, "≠ Ici, rows_only renvoie True au lieu de False."),
        (loops, "il a fallu l'interrompre"),
        (lambda p, r, c: None, "Il manque peut-être un return."),
        (lambda p, r, c: p[2], "IndexError"),
        (lambda p, r, c: "<b>non", "renvoie '<b>non' au lieu de False."),
        (right_but_destructive, "= right_but_destructive renvoie False, comme la référence."),
    ],
)
def test_a_plugged_function_is_compared(function, verdict, capsys):
    board = plateau_cliquable(SMALL, teste_solution=function)
    status = press(board, "cell 0 1")
    assert verdict in words(board)
    assert ("pas d'accord" in status) == (function is not right_but_destructive)
    assert board.partie.plateau == [[1, 0], [3, 4]] and capsys.readouterr() == ("", "")


def test_the_last_disagreement_stays_as_a_call_to_paste():
    board = plateau_cliquable(SMALL, teste_solution=rows_only)
    assert press(board, "cell 0 1", "undo", "cell 0 0").endswith("atteintes.")
    assert "rows_only([[1, 0], [3, 4]], [1, 7], [3, 5])  # doit renvoyer False" in words(board)


def test_a_function_defined_again_is_judged_where_it_last_disagreed():
    notebook = {"rows_only": rows_only, "right": right_but_destructive}
    exec("def essai(*arguments): return rows_only(*arguments)", notebook)
    board = plateau_cliquable(SMALL, teste_solution=notebook["essai"])
    press(board, "cell 0 1", "undo")
    assert "pas d'accord" in press(board, "retry") and "Dernier désaccord" in words(board)
    exec("def essai(*arguments): return right(*arguments)", notebook)
    press(board, "hint")
    assert "désaccord" not in words(board) and "comme la référence" in words(board)


@pytest.mark.browser
def test_a_game_by_mouse_and_keyboard_in_jupyterlab(lab):  # noqa: F811
    from playwright.sync_api import expect

    notebook = lab.open(
        "def essai(plateau, lignes, colonnes):\n"
        "    while plateau[1][1] == 0:\n"
        "        pass\n"
        "    return False\n"
        "from pions.objectif_somme import Grille, plateau_cliquable\n"
        "grille = Grille([[1, 2, 3], [4, 5, 6]], [4, 5], [1, 5, 3])\n"
        "plateau = plateau_cliquable(grille, teste_solution=essai)\n"
        "plateau",
        "plateau.partie.grille.expliquer()",
    )
    board, keyboard = notebook.board(0), notebook.page.keyboard
    status = board.get_by_role("status")
    board.get_by_role("button", name="L1 C1 : 5").click()
    expect(board.locator(".pions-disagrees")).to_contain_text("interrompre")
    keyboard.press("i")
    expect(status).to_contain_text("il fallait garder le 5 (L1 C1)")
    keyboard.press("a")
    expect(status).to_have_text("Coup annulé.")
    for key in ("ArrowUp", " ", "ArrowDown", "ArrowLeft", "Enter", "ArrowRight", "ArrowRight", " "):
        keyboard.press(key)
    expect(status).to_contain_text("Gagné")
    expect(board).to_contain_text("essai renvoie False au lieu de True.")
    # "a" is also JupyterLab's shortcut to insert a cell.
    assert notebook.cells.count() == 2
    expect(notebook.run(1).get_by_role("img").first).to_be_visible()
