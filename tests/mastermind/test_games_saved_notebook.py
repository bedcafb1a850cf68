"""Drawings and boards in a real JupyterLab: saved and reopened, trusted or not, and on a phone."""

import pytest
from jupyter_lab import lab  # noqa: F401

pytestmark = pytest.mark.browser

DRAWINGS = """import pions
from pions import mastermind, objectif_somme as somme
partie = mastermind.Partie(mastermind.Regles(10, 6, vides=True), graine=1)
partie.proposer(["rouge", "vert", None, "jaune", "noir", "gris"])
grille = somme.generer(graine=1)
def positionnement(secret, proposition):
    return 0, 0
pions.verifier(positionnement)
display(partie, partie.bilan(), grille.expliquer()[3], pions.dessiner(["rouge", "vert"]))"""
BOARDS = (
    "mastermind.plateau_cliquable(graine=1, positionnement=positionnement)",
    "somme.plateau_cliquable(grille, teste_solution=lambda *arguments: True)",
)
# How each box looks and how large it is.
LOOKS = """boxes => boxes.map(box => {
    const { color, backgroundColor, border, borderRadius, opacity } = getComputedStyle(box);
    const { width, height } = box.getBoundingClientRect();
    return [box.textContent, color, backgroundColor, border, borderRadius, opacity, width, height];
})"""
OVERFLOWING = """boxes => boxes
    .filter(box => box.clientWidth && box.scrollWidth > box.clientWidth + 1)
    .map(box => box.outerHTML.slice(0, 150))"""
DRAWN = ".jp-OutputArea-output:not(:has(.pions-rapport)), .jp-OutputArea [role=img], .pions-board *"


def looks(notebook):
    outputs = notebook.cells.first.locator(".jp-OutputArea")
    outputs.get_by_title("rouge").last.wait_for()
    return outputs.locator("span[style*=display]:visible, span[style*=float]").evaluate_all(LOOKS)


@pytest.fixture(scope="module")
def played(lab):  # noqa: F811
    from playwright.sync_api import expect

    notebook = lab.open(DRAWINGS, *BOARDS)
    notebook.run(0)
    pegs, sums = notebook.board(1), notebook.board(2)
    pegs.click(position={"x": 5, "y": 5})
    notebook.page.keyboard.type("rvbj\n")
    sums.locator("[data-place='0,0']").click()
    expect(notebook.cells.nth(1).locator(".pions-still")).to_contain_text("9 coups restants")
    expect(notebook.cells.nth(2).locator(".pions-still s")).to_have_count(1)
    notebook.save()
    return notebook


def test_a_live_board_hides_its_still(played):
    assert played.page.locator(".pions-still:visible").count() == 0


@pytest.mark.parametrize("trusted", [True, False])
def test_a_reopened_notebook_shows_its_drawings_and_last_positions(lab, played, trusted):  # noqa: F811
    from playwright.sync_api import expect

    notebook = lab.reopen(played, trusted=trusted)
    assert looks(notebook) == looks(played) != []
    assert bool(notebook.page.locator(".jp-OutputArea [role=img]").count()) == trusted
    pegs, sums = (notebook.cells.nth(rank).locator(".jp-OutputArea") for rank in (1, 2))
    expect(pegs.get_by_title("jaune")).to_be_visible()
    expect(sums.locator("s")).to_be_visible()
    for board in (pegs, sums):
        if trusted:
            # Jupyter's complaint is there, out of sight.
            expect(board).to_contain_text("model not found")
        assert board.inner_text().strip().endswith("rechargez la page.")
    notebook.page.close()


def test_nothing_overflows_on_a_phone(played):
    played.page.evaluate("window.jupyterapp.shell.collapseLeft()")
    played.page.set_viewport_size({"width": 390, "height": 800})
    played.page.wait_for_function(
        "Math.abs(document.querySelector('.jp-Notebook').clientWidth - 320) < 40"
    )
    assert played.page.locator(DRAWN).evaluate_all(OVERFLOWING) == []


def test_a_board_plays_on_when_the_page_is_reloaded_with_its_kernel(played):
    from playwright.sync_api import expect

    played.page.reload()
    board = played.page.locator(".pions-board").first
    board.get_by_role("button", name="Abandonner").click()
    expect(board.get_by_role("status")).to_contain_text("Perdu")
    expect(played.page.locator(".pions-still:visible")).to_have_count(0)
