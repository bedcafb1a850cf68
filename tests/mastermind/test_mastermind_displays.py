"""How rounds, matches, reviews and plain lists draw themselves."""

import re
from xml.etree import ElementTree

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pions import ciblesColonnes_ex, ciblesLignes_ex, dessiner, plateau_ex, valeur_utilisateur
from pions.mastermind import Match, Partie, Regles
from pions.objectif_somme import generer

LETTERS = Regles("RVBJON")


def views(thing):
    return [repr(thing), str(thing), thing._repr_html_()]


def tree(thing):
    """Parsing as XML also shows that the markup is well formed."""
    return ElementTree.fromstring(thing._repr_html_())


def tagged(thing, tag):
    return [node for node in tree(thing).iter() if node.tag.rpartition("}")[2] == tag]


def spoken(thing):
    return [node.get("aria-label") for node in tree(thing).iter() if node.get("role") == "img"]


def pegs(thing):
    return [node for node in tree(thing).iter() if node.get("title")]


def shapes(drawing, tag):
    return ElementTree.fromstring(drawing.svg).findall(f".//{{*}}{tag}")


def test_two_running_games_that_got_the_same_answers_look_the_same():
    shown = []
    for secret in ("RVBN", "OVBJ"):
        match = Match(LETTERS)
        partie = match.nouvelle_manche(secret)
        assert partie.proposer("RVBJ") == (3, 0)
        shown.append([*views(partie), *views(match), *views(partie.bilan()), partie.conseil()])
    assert shown[0] == shown[1]


def test_a_finished_game_shows_its_rows_secret_and_points():
    partie = Partie(Regles(4, 3, vides=True, coups=1), secret=["vert", None, None])
    partie.proposer([None, "rouge", None])
    assert repr(partie) == "<Partie perdue après 1 coup>"
    assert str(partie).split("\n")[1:] == [
        "Coup  Proposition  Bien placés  Mal placés",
        "   1  [-] [R] [-]  1 X          1 o",
        "Code secret : [V] [-] [-]  (vert, trou, trou)",
        "Le joueur qui a caché le code marque 2 points.",
    ]
    assert spoken(partie) == ["trou, rouge, trou : 1 bien placé, 1 mal placé", "vert, trou, trou"]


def test_a_match_shows_each_rounds_points_under_its_codemaker():
    match = Match(LETTERS, joueurs=["Nord", "Sud"])
    match.nouvelle_manche("RVBJ").proposer("RVBJ")
    assert repr(match) == "<Match en cours, 1 manche jouée sur 2 : Nord, 1 point ; Sud, 0 point>"
    match.nouvelle_manche("RVBJ").abandonner()
    expected = [
        ["Manche", "Nord", "Sud", "Code"],
        ["1", "1", "-", "trouvé en 1 coup"],
        ["2", "-", "11", "non trouvé"],
        ["Total", "1", "11"],
    ]
    title, *lines = str(match).split("\n")
    assert title == "Match terminé, Sud gagne."
    assert [re.split("  +", line) for line in lines] == expected
    assert [list(row.itertext()) for row in tagged(match, "tr")] == expected


def test_the_review_explains_a_contradiction():
    partie = Partie(LETTERS, secret="JVOB")
    for guess in ("RVBJ", "RVBN", "RVBN", "JVOB"):
        partie.proposer(guess)
    for view in (str(partie.bilan()), "".join(tree(partie.bilan()).itertext())):
        assert "72 sur 360" in view
        assert "(rien de nouveau)" in view
        assert "Le coup 2 contredit la réponse au coup 1 : si c'était le secret, le coup 1" in view
        assert "aurait reçu « 3 bien placés, 0 mal placé », et non « 1 bien placé" in view
        assert "Le coup 3 contredit les réponses aux coups 1 et 2 : il répète le coup 2." in view
        assert "Le coup 4" not in view


def test_users_text_stays_text():
    names = ['"><script>', "\x1b[2J&"]
    match = Match(Regles([*names, "c"], 2), joueurs=names)
    partie = match.nouvelle_manche(names)
    partie.proposer(names[::-1])
    for thing in (match, partie, partie.bilan(), dessiner(names)):
        assert not tagged(thing, "script")
        assert '"><script>' in [peg.get("title") for peg in pegs(thing)]
        assert "\x1b" not in "".join(views(thing))


def test_wide_labels_keep_the_columns_aligned():
    partie = Partie(Regles(["🔴", "🟢", "x"], 2), secret=["x", "🟢"])
    partie.proposer(["🔴", "x"])
    assert "   1  [🔴] [X ]    0            1 o" in str(partie)


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.lists(st.text("abBé 12n", min_size=1, max_size=5), min_size=2, max_size=8, unique=True))
def test_every_colour_has_a_label_of_its_own_that_can_be_typed(palette):
    palette = [name for name in palette if name == name.strip()]
    labels = [node.text for node in pegs(dessiner(palette))]
    assert len(set(labels)) == len(palette)
    for colour, label in zip(palette, labels):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("builtins.input", lambda prompt, lines=[label]: lines.pop())
            assert valeur_utilisateur(palette, 1) == [colour]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (["rouge", None, "rouge"], "[R] [-] [R]  (rouge, trou, rouge)"),
        ("RV", "[R] [V]  (R, V)"),
        (numpy.array([3, 10]), "[3 ] [10]  (3, 10)"),
        ([(255, 0, 0), (0, 0, 255)], "[1] [2]  ((255, 0, 0), (0, 0, 255))"),
        (["rouge", (0, 0, 255)], "[R] [2]  (rouge, (0, 0, 255))"),
        ([], "(aucun pion)"),
    ],
)
def test_dessiner_draws_any_list_of_colours(code, text):
    assert str(dessiner(code)) == text
    assert len(pegs(dessiner(code))) == len(shapes(dessiner(code), "circle")) == len(code)


def test_a_triple_is_drawn_in_its_own_colour():
    drawing = dessiner([(255, 128, 0)])
    assert "background:#ff8000" in pegs(drawing)[0].get("style")
    assert shapes(drawing, "circle")[0].get("fill") == "#ff8000"


def test_a_line_never_breaks_inside_a_number():
    partie = Partie(Regles(10, 5), graine=1)
    partie.proposer(partie.regles.couleurs[:5])
    words = "".join(tree(partie.bilan()).itertext())
    assert words.count("30\N{NO-BREAK SPACE}240") == 2


@pytest.mark.parametrize("shape", [list, numpy.array, lambda rows: tuple(map(tuple, rows))])
def test_dessiner_draws_a_board_with_or_without_targets(shape):
    board = shape([[1, 0, 3], [4, 5, 6]])
    assert "L1 : 4 5 6" in spoken(dessiner(board))[0]
    description = spoken(dessiner(board, [4, 9], [5, 5, 3], sommes=True))[0]
    assert "cibles des lignes : 4 9" in description
    assert "sommes des colonnes : 5 5 9" in description


@pytest.mark.parametrize(
    ("arguments", "error", "reason"),
    [
        ([None], TypeError, "return"),
        ([[[1, 2], [3]]], ValueError, "L1"),
        ([[[1, 2, 30]]], ValueError, "C2"),
        ([plateau_ex, ciblesLignes_ex[1:], ciblesColonnes_ex], ValueError, "ciblesLignes"),
        ([range(10**9)], ValueError, "trop d'éléments"),
    ],
)
def test_dessiner_refuses_what_it_cannot_draw(arguments, error, reason):
    with pytest.raises(error, match=reason):
        dessiner(*arguments)


def test_dessiner_says_what_to_do_with_a_game_or_several_codes():
    for game in (Partie(), Match(), generer(graine=1)):
        with pytest.raises(TypeError, match="se dessine tout seul"):
            dessiner(game)
    with pytest.raises(TypeError, match="un par un"):
        dessiner([["rouge", "vert"], [None, "bleu"]])
