"""Programs written against version 0.1.0, and the files that it stored, keep working."""

import json
import os
import shutil
from pathlib import Path

import interface
import pytest
from corpus_class import classes, graded_as_a_class
from corpus_copies import copies

import pions

HERE = Path(__file__).parent
EXAMPLE_CLASS = HERE.parents[1] / "examples" / "classe"
# What 0.1 got wrong, and what it is now: verdict, mistake and points by families.
CORRECTED = {
    # Right logic, in a form that 0.1 could not read.
    "positionnement-a_mark_per_position": ["faux", "forme_du_resultat", 50],
    "random_combinaison-global_assigned": ["faux", "return_manquant", 50],
    "random_combinaison-global_filled": ["faux", "return_manquant", 50],
    # The form hid the real mistake.
    "positionnement-prints_and_counts_wrong": ["faux", "bien_places_recomptes", 14.29],
    "positionnement-swapped_and_naive": ["faux", "present_donc_mal_place", 65.91],
    # A function that cannot be called is left to the teacher.
    "positionnement-no_parameters": [None, None, None],
}
# Its pegs are digits that it never lists, and it is wrong with them too.
HARD_TO_CALL = "positionnement-digits_one_to_five"
# This function's name is misspelt, and 0.1 did not find it.
NOW_FOUND = "eleve-11", "teste_solution"


def recorded(name):
    return json.loads((HERE / name).read_text(encoding="utf-8"))


def test_every_name_keeps_its_parameters_and_gains_only_optional_ones():
    today = interface.names()
    for name, parameters in recorded("interface.json")["names"].items():
        by_position = [each for each in parameters if each[1] != "KEYWORD_ONLY"]
        assert today[name][: len(by_position)] == by_position, name
        assert all(each in today[name] for each in parameters), name
        added = [each for each in today[name] if each not in parameters]
        assert all(default is not None for _, _, default in added), name


def test_every_command_keeps_its_flags():
    today = interface.flags()
    for command, flags in recorded("interface.json")["flags"].items():
        assert set(flags) <= set(today[command]), command


def test_a_results_folder_is_graded_again_to_the_same_results(tmp_path):
    folder = shutil.copytree(HERE / "classe", tmp_path / "resultats")
    before, typed = recorded("classe/resultats.json"), (folder / "ajustements.csv").read_bytes()
    with (folder / "sujet.toml").open("a", encoding="utf-8") as assignment:
        assignment.write('\n[bareme]\nregle = "familles"\n')
    after = pions.corriger(EXAMPLE_CLASS, folder / "sujet.toml", sortie=folder)
    assert before.keys() <= after.keys() and after["format"] == 1
    assert len(after["copies"]) == len(before["copies"])
    for old, new in zip(before["copies"], after["copies"]):
        for key in old.keys() - {"exercices", "remarques"}:
            assert new[key] == old[key], (old["eleve"], key)
        for name, exercise in old["exercices"].items():
            today = new["exercices"][name]
            if (old["eleve"], name) == NOW_FOUND:
                assert (exercise["verdict"], today["verdict"]) == ("introuvable", "juste")
            else:
                assert {key: today[key] for key in exercise} == exercise, (old["eleve"], name)
    assert (folder / "ajustements.csv").read_bytes() == typed


def sampled(corpus):
    step = 1 if os.environ.get("PIONS_WHOLE_CORPUS") else 8
    always = {*CORRECTED, HARD_TO_CALL}
    return [each for rank, each in enumerate(corpus) if rank % step == 0 or str(each) in always]


@pytest.mark.parametrize(
    "group", classes(sampled(copies("right") + copies("wrong"))), ids=lambda group: str(group[0])
)
def test_a_class_gets_the_verdicts_of_verifier_and_the_recorded_marks(group, tmp_path):
    """`test_corpus.py` holds `verifier` to the same labels."""
    results = graded_as_a_class(group, tmp_path, bareme={"regle": "familles"})
    before = recorded("corpus.json")
    for copy in group:
        result = results[str(copy)]
        found = [result["verdict"], result["diagnostic"], result["points"]]
        if str(copy) in CORRECTED:
            assert found == CORRECTED[str(copy)], str(copy)
        else:
            assert found[:2] == [copy.verdict, copy.diagnostic], str(copy)
            assert found == before.get(str(copy), found), str(copy)
