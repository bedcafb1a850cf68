"""The clickable Mastermind board: through the messages a page sends, then in a real JupyterLab."""

import re
import sys
from html import unescape

import pytest
from jupyter_lab import lab  # noqa: F401
from mastermind_oracle import score

from pions.mastermind import Regles, plateau_cliquable

SECRET = ["jaune", "vert", "orange", "bleu"]


class Page:
    """Presses what the board shows, and reads what it sends back."""

    def __init__(self, *arguments, **options):
        self.board = plateau_cliquable(*arguments, **options)

    @property
    def view(self):
        return self.board.get_state()["_view"]

    @property
    def text(self):
        return unescape(re.sub("<[^>]*>", "", self.view["html"]))

    def type(self, keys):
        for key in keys:
            name = {"\n": "enter", "\b": "backspace"}.get(key, key)
            self.board._handle_custom_msg(self.view["keys"][name], [])
        return self.view["status"]

    def click(self, name):
        pattern = rf'data-action="([^"]*)"[^>]*(aria-label="{name}"|>{name}<)'
        self.board._handle_custom_msg(re.search(pattern, self.view["html"])[1], [])
        return self.view["status"]


def test_without_anywidget_the_remedy_takes_one_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ImportError, match=r"\A.*%pip install anywidget.*\Z"):
        plateau_cliquable()


def test_a_result_given_for_a_function_is_refused():
    with pytest.raises(TypeError, match="sans parenthèses"):
        plateau_cliquable(positionnement=(1, 2))


def test_illegal_moves_are_explained_and_cost_nothing():
    page = Page(secret=SECRET)
    assert page.type("\brr") == "La couleur « rouge » est déjà utilisée."
    assert page.type("v\n") == "Il manque 2 pions."
    assert "La ligne est pleine" in page.type("bjn")
    assert page.click("Retirer vert") == "3 pions sur 4 : rouge, bleu, jaune."
    page.type("n\bo\n")
    assert page.board.partie.historique == [(["rouge", "noir", "bleu", "orange"], (0, 2))]


def test_a_game_ends_and_another_begins():
    page = Page(Regles(coups=2), secret=SECRET)
    assert "Il reste 72 codes" in page.type("rvbj\n?")
    ending = "Perdu : le code était jaune, vert, orange, bleu."
    assert page.type("rvbn\n") == page.type("jvob\n") == ending
    assert "Le coup 2 contredit" in page.text
    page.click("Nouvelle partie")
    assert page.board.partie.coups_restants == 2
    assert page.click("Abandonner").startswith("Perdu")


def test_colours_with_one_initial_are_typed_by_rank():
    regles = Regles(["bleu", "<blanc>", "brun"], 4, doublons=True, vides=True)
    page = Page(regles, secret=["<blanc>", None, "brun", "brun"])
    assert page.type("2-33\n").startswith("Gagné en 1 coup")
    assert "<blanc>" not in page.view["html"]


def forgets_the_well_placed(secret, proposition):
    return score(secret, proposition)[0], sum(peg in secret for peg in proposition)


def compares_with_is(secret, proposition):
    return sum(a is b for a, b in zip(secret, proposition)), score(secret, proposition)[1]


def loops(secret, proposition):
    while True:
        try:
            print(secret)
        except BaseException:
            continue


def prints(secret, proposition):
    print(secret)


def asks(secret, proposition):
    return input(secret)


def leaks_in_an_error(secret, proposition):
    return {}[tuple(secret)]


def empties_its_arguments(secret, proposition):
    answer = score(secret, proposition)
    secret.clear()
    proposition.clear()
    return answer


@pytest.mark.parametrize(
    ("function", "verdict", "report"),
    [
        (forgets_the_well_placed, "≠ (3, 3)", "renvoie (3, 3) au lieu de (3, 0)."),
        (compares_with_is, "≠ (0, 0)", "renvoie (0, 0) au lieu de (3, 0)."),
        (loops, "≠ affiche du texte sans fin", "il a fallu l'interrompre"),
        (prints, "≠ renvoie None", "Il manque peut-être un return."),
        (asks, "≠ attend une saisie", "input"),
        (leaks_in_an_error, "≠ erreur KeyError", "n'est pas dans le dictionnaire"),
        (lambda secret, guess: secret, "≠ pas deux nombres", "positionnement(['jaune', 'vert'"),
        (empties_its_arguments, "= (3, 0)", "Bilan de la partie"),
    ],
)
def test_a_plugged_function_is_compared_and_gives_no_secret_away(function, verdict, report, capsys):
    pages = [
        Page(secret=secret, positionnement=function) for secret in (SECRET, ["rouge", *SECRET[1:]])
    ]
    for page in pages:
        page.type("nvob\n")
    first, second = ({**page.board.get_state(), "layout": None, "_name": None} for page in pages)
    assert first == second
    assert verdict in pages[0].text
    assert report not in pages[0].text
    assert capsys.readouterr() == ("", "")
    pages[0].click("Abandonner")
    assert report in pages[0].text


def test_enter_on_a_colour_places_it_unless_the_row_is_full():
    page = Page(secret=SECRET)
    page.type("jvo")
    enter = re.search(r'data-enter="([^"]*)"[^>]*aria-label="bleu"', page.view["html"])[1]
    page.board._handle_custom_msg(enter, [])
    assert page.view["status"].startswith("4 pions sur 4")
    page.board._handle_custom_msg(enter, [])
    assert page.board.partie.gagnee


@pytest.mark.parametrize(
    "cell",
    [
        "def essai(s, p): return {}",
        "essai = lambda s, p: {}",
        "import functools\n@functools.wraps(lambda: 0)\ndef essai(s, p): return {}",
    ],
)
def test_a_function_defined_again_is_judged_again_on_every_row(cell):
    notebook = {"score": score}
    exec(cell.format("(0, 0)"), notebook)
    page = Page(secret=SECRET, positionnement=notebook["essai"])
    page.type("rvbj\nnvob\n")
    assert page.text.count("≠") == 2
    exec(cell.format("score(s, p)"), notebook)
    page.type("r")
    assert "≠" not in page.text and "= (1, 2)" in page.text and "= (3, 0)" in page.text


def test_a_mended_helper_is_tried_on_request_even_after_the_game():
    notebook = {"aide": lambda s, p: (0, 0)}
    exec("def essai(s, p): return aide(s, p)", notebook)
    page = Page(secret=SECRET, positionnement=notebook["essai"])
    page.type("rvbj\njvob\n")
    assert page.click("Réessayer ma fonction").endswith("pas d'accord sur 2 coups.")
    notebook["aide"] = score
    assert "maintenant d'accord" in page.click("Réessayer ma fonction")
    assert "au lieu de" not in page.text and "Réessayer" not in page.text


@pytest.mark.skipif(sys.platform != "linux", reason="memory is bounded on Linux only")
def test_a_plugged_function_cannot_take_all_the_memory():
    page = Page(positionnement=lambda secret, guess: bytes(3 << 30))
    page.type("rvbj\n")
    assert "≠ erreur MemoryError" in page.text


@pytest.mark.browser
def test_a_game_by_mouse_and_keyboard_in_jupyterlab(lab):  # noqa: F811
    from playwright.sync_api import expect

    notebook = lab.open(
        "def essai(secret, proposition):\n"
        "    print('fuite', secret)\n"
        "    while proposition[0] == 'noir':\n"
        "        pass\n"
        "    return 1, 2\n"
        "from pions.mastermind import plateau_cliquable\n"
        "plateau = plateau_cliquable(graine=1, positionnement=essai)\n"
        "plateau",
        "plateau.partie",
    )
    board, keyboard = notebook.board(0), notebook.page.keyboard
    status = board.get_by_role("status")
    for name in ("rouge", "noir", "Retirer noir", "vert", "bleu", "jaune", "Valider"):
        board.get_by_role("button", name=name, exact=True).click()
    expect(status).to_contain_text("Coup 1 : 1 bien placé, 2 mal placés. Votre fonction est d'")

    keyboard.type("nvor")
    keyboard.press("Backspace")
    keyboard.type("B\n")
    expect(board.locator(".pions-disagrees")).to_have_text("≠ ne se termine pas")
    secret = re.compile(r"\W+".join(SECRET))
    assert not secret.search("".join(notebook.received))

    for key in (
        "ArrowDown",
        "ArrowDown",
        "Enter",
        "Tab",
        "Shift+Tab",
        "ArrowUp",
        "ArrowRight",
        " ",
    ):
        keyboard.press(key)
    expect(status).to_have_text("2 pions sur 4 : jaune, vert.")
    # The focus is still on "vert".
    keyboard.type("ob\n")
    expect(status).to_contain_text("Gagné en 3 coups")
    expect(status).to_be_in_viewport(ratio=1)
    expect(board).to_contain_text(f"essai({SECRET}, {SECRET}) renvoie (1, 2) au lieu de (4, 0).")
    assert secret.search("".join(notebook.received))
    # "b" and "v" are also JupyterLab's shortcuts to insert and to paste a cell.
    assert notebook.cells.count() == 2
    keyboard.press("Escape")
    expect(notebook.cells.first).to_be_focused()
    expect(notebook.run(1)).to_contain_text("Partie gagnée en 3 coups.")

    board.click(position={"x": 5, "y": 5})
    keyboard.press("Shift+Enter")
    expect(status).to_contain_text("Trouvez le code secret")
