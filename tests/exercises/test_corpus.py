"""`verifier` on every copy of the corpus."""

import ast
import re

import pytest
from corpus_copies import copies
from corpus_oracle import Game, fails_on
from recorded_marks import recorded

from pions.mastermind import Regles


@pytest.mark.parametrize("copy", copies("right"), ids=str)
def test_a_right_copy_is_not_accused(copy):
    report = copy.verify()
    assert (report.verdict, report.diagnostic, report.contre_exemple) == ("juste", None, None), (
        report
    )


@pytest.mark.long
@pytest.mark.parametrize("copy", copies("wrong"), ids=str)
def test_a_wrong_copy_is_caught_and_its_mistake_named(copy):
    report = copy.verify()
    assert (report.verdict, report.diagnostic) == (copy.verdict, copy.diagnostic), report
    has_example = copy.verdict != "appelle_reference" and copy.diagnostic != "signature"
    if has_example and "unreplayed" not in copy.words:
        assert fails_on(copy, game_announced(copy, report), report.contre_exemple), report


def game_announced(copy, report):
    """The pegs that the report says were used."""
    text, regles = " ".join(str(report).split()), copy.regles
    announced = re.search(r"(?:doublons|trous)\. Couleurs : (.+?)(?: \(les| ;|\.)", text)
    colours = list(ast.literal_eval(announced[1])) if announced else regles.couleurs
    regles = Regles(colours, regles.longueur, doublons=regles.doublons, vides=regles.vides)
    labelled = re.search(r"pour le joueur, (.+?)\.", text)
    labels = ast.literal_eval(labelled[1]) if labelled else ()
    return Game(regles, "chaque code est une chaîne" in text, labels)


def test_a_class_gets_the_verdicts_of_verifier():
    """`test_recorded_marks.py` holds the grading of a class to the record."""
    in_a_class = {
        copy: (facts["verdict"], facts["mistake"])
        for name, marks in recorded().items()
        if name.startswith("corpus")
        for copy, facts in marks.items()
    }
    labels = {str(c): (c.verdict, c.diagnostic) for c in copies("right") + copies("wrong")}
    # It has no parameters, so it cannot be called, and a class holds it for the teacher.
    assert in_a_class == labels | {"positionnement-no_parameters": (None, None)}


def test_no_two_copies_share_a_name():
    names = [str(copy) for kind in ("right", "wrong") for copy in copies(kind)]
    assert len(names) == len(set(names))
