"""The built-in strategies: their totals, their trees, their limits and their long searches."""

import json
import os
import pickle
import signal
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from mastermind_oracle import all_codes, score
from solver_oracle import CRITERIA, Oracle

from pions.mastermind import Regles, Solveur, evaluer_strategie

STRATEGIES = ["premier", "knuth", "parts", "esperance", "entropie", "optimale"]
CLASSIC = Regles(6, 4, doublons=True)
# The heuristics' totals come from a separate numpy program, the optima from other solvers.
# The optimum of Bulls and Cows is left to benches/solver.py.
TOTALS = [
    (Regles(), [1493, 1490, 1457, 1459, 1450, 1446]),
    (Regles(8), [8237, 8042, 7944, 7915, 7892, 7817]),
    (CLASSIC, [7471, 5801, 5668, 5696, 5722, 5625]),
    (Regles(7, doublons=True), [15548, 11613, 11388, 11409, 11378, 11228]),
    (Regles(10), [28024, 27139, 26751, 26551, 26424]),
]


def label(value):
    if isinstance(value, Regles):
        variants = "-repeats" * value.doublons + "-holes" * value.vides
        return f"{value.longueur}x{len(value.couleurs)}{variants}"
    return None


def python(program, **environment):
    return subprocess.Popen(
        [
            sys.executable,
            "-c",
            f"from pions.mastermind import *\n{program}",
        ],
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


@pytest.mark.parametrize(
    ("regles", "strategy", "total"),
    [(regles, *pair) for regles, totals in TOTALS for pair in zip(STRATEGIES, totals)],
    ids=label,
)
def test_published_totals(regles, strategy, total):
    assert evaluer_strategie(strategy, regles).total == total


def test_knuth_as_knuth_published_it():
    results = evaluer_strategie("knuth", CLASSIC)
    assert results.arbre()["proposition"] == ["rouge", "rouge", "vert", "vert"]
    assert (results.distribution, results.pire) == ([1, 6, 62, 533, 694], 5)
    assert results.moyenne == 5801 / 1296


def test_knuth_finds_its_own_opening_on_five_pegs():
    assert Solveur(Regles("12345678", 5, doublons=True)).conseil() == list("11234")


@pytest.mark.parametrize(
    "regles",
    [
        Regles(2, 2),
        Regles(10, 2, doublons=True, vides=True),
        Regles(7, 3, vides=True),
        Regles(4, 4, vides=True),
        Regles(3, 4, doublons=True, vides=True),
        Regles(5, 5),
        Regles(3, 7, vides=True),
        Regles(2, 8, doublons=True),
    ],
    ids=label,
)
def test_heuristic_trees_follow_the_definitions(regles):
    oracle = Oracle(regles)
    for strategy in ["premier", *CRITERIA]:
        assert evaluer_strategie(strategy, regles).arbre() == oracle.tree(strategy), strategy


@pytest.mark.parametrize(
    "regles",
    [
        Regles(2, 2),
        Regles(6, 2, doublons=True),
        Regles(4, 3, vides=True),
        Regles(3, 3, doublons=True, vides=True),
        Regles(5, 3),
        Regles(3, 4, vides=True),
        Regles(3, 4, doublons=True),
        Regles(2, 6, doublons=True),
        Regles(2, 8, vides=True),
    ],
    ids=label,
)
def test_optimal_trees_match_a_plain_search_ties_included(regles):
    assert evaluer_strategie("optimale", regles).arbre() == Oracle(regles).tree("optimale")


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_assistant_plays_the_tree(strategy):
    tree, lengths = evaluer_strategie(strategy).arbre(), Counter()
    for secret in all_codes(Regles()):
        solver, node = Solveur(strategie=strategy), tree
        while node["proposition"] != secret:
            assert solver.conseil_rapide() == (node["proposition"], True)
            answer = score(secret, node["proposition"])
            solver.enregistrer(node["proposition"], answer)
            node = node["suite"]["{},{}".format(*answer)]
        assert (solver.conseil(), solver.nombre_possibles()) == (secret, node["possibles"])
        lengths[len(solver.historique) + 1] += 1
    assert [lengths[n + 1] for n in range(max(lengths))] == evaluer_strategie(strategy).distribution


@pytest.mark.parametrize(
    "environment",
    [
        {"PIONS_SIMD": "scalar", "RAYON_NUM_THREADS": "1"},
        {"PIONS_SIMD": "baseline", "RAYON_NUM_THREADS": "3"},
        {"PIONS_SIMD": "avx2", "RAYON_NUM_THREADS": "8"},
    ],
    ids=lambda environment: "-".join(environment.values()),
)
def test_trees_depend_on_neither_vectors_nor_threads(environment):
    trees = (
        f"[evaluer_strategie(name, regles).arbre() for name in {STRATEGIES} "
        "for regles in (Regles(6, 4, doublons=True), Regles(4, 5, vides=True))]"
    )
    output, errors = python(f"import json; print(json.dumps({trees}))", **environment).communicate()
    assert output, errors
    assert json.loads(output) == eval(trees)


def test_export(tmp_path):
    regles = Regles(["é", np.float32(0.5), np.int64(3)], 2, vides=True)
    results = evaluer_strategie("Espérance", regles)
    results.exporter(tmp_path / "arbre.json")
    document = json.loads((tmp_path / "arbre.json").read_text(encoding="utf-8"))
    colours = ["é", 0.5, 3]
    assert document == {
        "format": 1,
        "strategie": "esperance",
        "regles": {"couleurs": colours, "longueur": 2, "doublons": False, "vides": True},
        "total": results.total,
        "distribution": results.distribution,
        "arbre": Oracle(Regles(colours, 2, vides=True)).tree("esperance"),
    }


def test_a_refused_export_spares_the_file(tmp_path):
    (tmp_path / "arbre.json").write_text("précieux", encoding="utf-8")
    results = evaluer_strategie("knuth")
    with pytest.raises(TypeError, match="nom de fichier"):
        results.exporter(1)
    with pytest.raises(FileNotFoundError, match=r"dossier .* n'existe pas"):
        results.exporter(tmp_path / "absent" / "arbre.json")
    with pytest.raises(ValueError, match="300 000"):
        evaluer_strategie("premier", Regles(5, 8, doublons=True)).exporter(tmp_path / "arbre.json")
    assert (tmp_path / "arbre.json").read_text(encoding="utf-8") == "précieux"


def test_results_survive_pickling():
    results = evaluer_strategie("parts")
    copy = pickle.loads(pickle.dumps(results))
    assert (copy, copy.arbre()) == (results, results.arbre())


@pytest.mark.parametrize(
    ("strategy", "regles", "words"),
    [
        ("optimale", Regles(8, 5, doublons=True), "5 000 codes de 5 pions.*32 768.*« entropie »"),
        ("optimale", Regles(7, 7), "3 000 codes de 7 pions.*5 040.*« entropie »"),
        ("knuth", Regles(10, 6, doublons=True, vides=True), "1 000 000.*1 771 561.*« premier »"),
    ],
    ids=label,
)
def test_rules_too_large_are_refused_with_a_way_out(strategy, regles, words):
    with pytest.raises(ValueError, match=words):
        evaluer_strategie(strategy, regles)
    with pytest.raises(ValueError, match=words):
        Solveur(regles, strategy).conseil()


def test_the_largest_rules_have_no_tree_but_can_be_played():
    regles = Regles(10, 8, doublons=True, vides=True)
    with pytest.raises(ValueError, match=r"2 000 000.*214 358 881.*Solveur"):
        evaluer_strategie("premier", regles)
    assert Solveur(regles, "premier").conseil() == ["rouge"] * 8


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        (["optimal"], ValueError, "Vouliez-vous dire « optimale »"),
        (["zzz"], ValueError, "Au choix"),
        ([Regles()], TypeError, "strategie doit être"),
        (["knuth", 6], TypeError, "regles doit être"),
    ],
)
def test_wrong_arguments(arguments, error, words):
    with pytest.raises(error, match=words):
        evaluer_strategie(*arguments)


@pytest.mark.skipif(sys.platform == "win32", reason="a child cannot be sent Ctrl-C alone")
@pytest.mark.parametrize(
    "search",
    [
        "evaluer_strategie('knuth', Regles(10, 6, doublons=True))",
        "Solveur(Regles(9, 4, doublons=True), 'optimale').conseil()",
    ],
)
def test_a_long_search_shows_progress_and_answers_ctrl_c(search):
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with python(f"{listen}\n{search}", RAYON_NUM_THREADS="1") as child:
        try:
            assert " % (" in child.stderr.readline()
            child.send_signal(signal.SIGINT)
            # Either search would take far longer than this.
            child.wait(timeout=15)
        finally:
            child.kill()
        assert "KeyboardInterrupt" in child.stderr.read()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="no fork")
def test_searches_work_after_a_fork():
    program = (
        "import os, signal; evaluer_strategie('knuth')\n"
        "if os.fork(): os.wait()\n"
        "else: signal.alarm(60); print(evaluer_strategie('optimale').total)"
    )
    assert python(program).communicate()[0] == "1446\n"
