"""Programs written against a released version, and the files that it stored, keep working."""

import json
import shutil
import sys
from functools import partial
from pathlib import Path

import interface
import pytest

import pions

HERE = Path(__file__).parent
EXAMPLE_CLASS = HERE.parents[1] / "examples" / "classe"
# This function's name is misspelt, and 0.1 did not find it.
NOW_FOUND = "eleve-11", "teste_solution"


def recorded(name):
    return json.loads((HERE / name).read_text(encoding="utf-8"))


@pytest.mark.skipif(sys.version_info < (3, 10), reason="compiled classes show no signature")
def test_every_name_keeps_its_parameters_and_gains_only_optional_ones():
    today = interface.names()
    for name, parameters in recorded("interface.json")["names"].items():
        # One that was required may become optional.
        now = {each[0]: each[2] for each in today[name]}
        parameters = [[own, kind, usual or now.get(own)] for own, kind, usual in parameters]
        by_position = [each for each in parameters if each[1] != "KEYWORD_ONLY"]
        assert today[name][: len(by_position)] == by_position, name
        assert all(each in today[name] for each in parameters), name
        added = [each for each in today[name] if each not in parameters]
        assert all(default is not None for _, _, default in added), name


def test_every_command_keeps_its_flags():
    today = interface.flags()
    for command, flags in recorded("interface.json")["flags"].items():
        assert set(flags) <= set(today[command]), command


def verdicts_by_file(exercise):
    return [(version["fichier"], version["verdict"]) for version in exercise["versions"]]


@pytest.mark.long
def test_a_results_folder_opens_whole(tmp_path):
    """The points follow today's scale. All else, and whatever the teacher typed, is as it was."""
    folder = shutil.copytree(HERE / "classe", tmp_path / "resultats")
    before, typed = recorded("classe/resultats.json"), (folder / "ajustements.csv").read_bytes()
    after = pions.corriger(EXAMPLE_CLASS, folder / "sujet.toml", sortie=folder)
    assert before.keys() <= after.keys() and after["format"] == 1
    assert len(after["copies"]) == len(before["copies"])
    for old, new in zip(before["copies"], after["copies"]):
        assert old.keys() <= new.keys()
        for key in old.keys() - {"exercices", "remarques", "note", "points"}:
            assert new[key] == old[key], (old["eleve"], key)
        for name, exercise in old["exercices"].items():
            today = new["exercices"][name]
            if (old["eleve"], name) == NOW_FOUND:
                assert (exercise["verdict"], today["verdict"]) == ("introuvable", "juste")
                continue
            by_the_scale = set()
            if exercise["verdict"] != "juste":
                by_the_scale = {"points", "points_automatiques", "versions"}
                assert verdicts_by_file(today) == verdicts_by_file(exercise)
            for key in exercise.keys() - by_the_scale:
                assert today[key] == exercise[key], (old["eleve"], name, key)
    assert (folder / "ajustements.csv").read_bytes() == typed


def somme_ligne(plateau, i):
    return sum(plateau[i])


def test_the_expected_answers_of_a_hand_out_still_judge():
    check = partial(pions.verifier, sujet=recorded("handed_out.json"), afficher=False)
    assert check(somme_ligne).ok
    assert check(lambda plateau, i: plateau[i][0], "somme_ligne").verdict == "faux"
