import re
from xml.etree import ElementTree

from somme_oracle import EXAM, planted

from pions import dessiner
from pions.objectif_somme import Grille, Partie

SMALL = Grille([[1, 2, 3], [4, 5, 6]], [4, 5], [1, 5, 3])


def test_text_form_of_a_game():
    game = Partie(SMALL)
    game.vider(0, 1)
    game.garder(1, 1)
    assert str(game).splitlines() == [
        "       C0  C1  C2    cible somme",
        "     +-------------+",
        "  L0 |  1  -2-  3  |    4     4=",
        "  L1 |  4  (5)  6  |    5    15*",
        "     +-------------+",
        "cible   1   5   3",
        "somme   5*  5=  9*",
    ]


def test_a_drawn_target_stands_in_line_with_its_digits():
    drawing = dessiner(SMALL.plateau, SMALL.ciblesLignes, SMALL.ciblesColonnes)
    (table,) = ElementTree.fromstring(drawing._repr_html_())
    assert [["".join(cell.itertext()) for cell in row] for row in table] == [
        ["", "C0", "C1", "C2", "cible"],
        ["L0", "1", "2", "3", "4"],
        ["L1", "4", "5", "6", "5"],
        ["cible", "1", "5", "3"],
    ]
    texts = ElementTree.fromstring(drawing.svg).findall("{*}text")
    assert [text.text for text in texts if text.get("y") == "51"] == ["L1", "4", "5", "6", "5"]
    assert [text.text for text in texts if text.get("x") == "85"] == ["C2", "3", "6", "3"]


def test_every_drawing_is_well_formed_and_follows_the_theme():
    for shown in (EXAM, EXAM.verifier(EXAM.plateau), EXAM.indice(), EXAM.expliquer(), Partie(EXAM)):
        html = shown._repr_html_()
        assert "".join(ElementTree.fromstring(html).itertext()).count("C4") >= 1
        # The only background is see-through, and the only inks are mid tones.
        assert set(re.findall(r"(?:background|color):(#\w+)", html)) <= {
            "#e0a10038",
            "#2e9e5b",
            "#e5484d",
        }


def test_an_explanation_shows_every_step_and_stays_small():
    for puzzle in (EXAM, planted(0, 15, 15)[0]):
        explanation = puzzle.expliquer()
        html = explanation._repr_html_()
        words = "".join(ElementTree.fromstring(html).itertext())
        assert all(step.texte in words and step.texte in str(explanation) for step in explanation)
        assert len(html) < 1_000_000
