"""With the command alone: a decision is about one version of one student's work."""

import re

import pytest
from classroom_kit import (
    ANY_ORDER,
    CONSTANT,
    RIGHT,
    WIDER,
    grade,
    marks,
    notebook,
    row,
    write,
    zipped,
)

HEADER = "élève;exercice;points;commentaire;rendu noté\n"


def graded(root, copies, lines=None, **options):
    if lines is not None:
        write(root / "out/ajustements.csv", HEADER + lines)
    return grade(root, zipped(copies), WIDER, sortie=root / "out", **options)


@pytest.mark.parametrize("line", ["ana;victoire;1", "ana;note;5"])
@pytest.mark.parametrize("is_seen_first", [True, False])
def test_points_given_by_hand_wait_when_the_work_changes(tmp_path, line, is_seen_first):
    first, second = {"ana.py": CONSTANT, "bob.py": CONSTANT}, {"ana.py": RIGHT, "bob.py": CONSTANT}
    graded(tmp_path, first)
    write(tmp_path / "out/ajustements.csv", f"{HEADER}{line}\nbob;victoire;2")
    if is_seen_first:
        assert marks(graded(tmp_path, first)) == {"ana": 5, "bob": 10}
    for _ in range(2):
        results = graded(tmp_path, second)
        assert marks(results) == {"ana": None, "bob": 10}
    assert row(results, "ana")["etat"] == "a_revoir"
    (code,) = re.findall(r"écrivez (#\w+)", row(results, "ana")["remarques"][0])
    assert marks(graded(tmp_path, second, f"{line};;{code}"))["ana"] == 5
    assert marks(graded(tmp_path, {**second, "ana.py": ANY_ORDER}))["ana"] is None
    assert marks(graded(tmp_path, second, ""))["ana"] == 20


def test_a_mark_for_no_work_waits_when_work_comes(tmp_path):
    roster = write(tmp_path / "liste.csv", "Élève\nana\nbob")
    assert marks(graded(tmp_path, {"bob.py": RIGHT}, "ana;note;0", eleves=roster))["ana"] == 0
    assert marks(graded(tmp_path, {"bob.py": RIGHT, "ana.py": RIGHT}, eleves=roster))["ana"] is None


def test_a_penalty_stays_and_a_comment_says_that_it_is_older(tmp_path):
    graded(tmp_path, {"ana.py": CONSTANT}, "ana;pénalité;2\nana;victoire;;Toujours faux.")
    (ana,) = graded(tmp_path, {"ana.py": RIGHT})["copies"]
    assert ana["note"] == 18
    assert (
        ana["exercices"]["victoire"]["commentaire"]
        == "Sur votre version précédente : Toujours faux."
    )


def test_the_same_code_saved_again_is_no_change(tmp_path):
    graded(tmp_path, {"ana/tp.ipynb": notebook(CONSTANT), "bob.pdf": ""}, "ana;victoire;1")
    again = notebook(CONSTANT).replace('"metadata": {}', '"metadata": {"run": 2}')
    assert marks(graded(tmp_path, {"ana/final.ipynb": again, "bob.pdf": ""}))["ana"] == 5


def test_a_document_that_changes_is_a_change(tmp_path):
    graded(tmp_path, {"ana.pdf": "un", "bob.pdf": ""}, "ana;note;12")
    assert marks(graded(tmp_path, {"ana.pdf": "deux", "bob.pdf": ""}))["ana"] is None


def test_decisions_follow_the_student_when_the_list_goes_and_wait_when_they_do(tmp_path):
    roster = write(tmp_path / "liste.csv", "Élève;Copie\nUN Alpha;tp3\nDEUX Beta;")
    copies = {"tp3.py": CONSTANT, "zoe.py": RIGHT}
    lines = "UN Alpha;victoire;3\nUN Alpha;pénalité;1\nDEUX Beta;note;9"
    with_the_list = marks(graded(tmp_path, copies, lines, eleves=roster))
    assert with_the_list == {"UN Alpha": 14, "DEUX Beta": 9, "zoe": 20}
    results = graded(tmp_path, copies)
    assert marks(results) == {"tp3": 14, "zoe": 20}
    assert "DEUX Beta, la note 9 : cet élève n'est plus" in results["avertissements"][0]
    assert marks(graded(tmp_path, copies, eleves=roster)) == with_the_list


def test_a_partners_penalty_never_lands_on_the_other(tmp_path):
    roster = write(tmp_path / "liste.csv", "Élève;Copie\nalpha;alpha\nbeta;alpha")
    copies = {"alpha.py": RIGHT, "zoe.py": RIGHT}
    assert marks(graded(tmp_path, copies, "beta;pénalité;5", eleves=roster))["beta"] == 15
    assert marks(graded(tmp_path, copies)) == {"alpha": 20, "zoe": 20}


def test_one_choice_of_file_serves_the_whole_copy(tmp_path):
    scorer = "def positionnement(a, b):\n    return 0, 0\n"
    right = "def positionnement(a, b):\n    n = sum(x == y for x, y in zip(a, b))\n"
    right += "    return n, len(set(a) & set(b)) - n\n"
    copies = {"un/v1.py": CONSTANT + scorer, "un/v2.py": RIGHT + right, "deux.pdf": ""}
    write(tmp_path / "out/ajustements.csv", "élève;exercice;points;version choisie\nun;;;v2.py")
    subject = WIDER + "[exercices.positionnement]\npoints = 4\n"
    assert marks(grade(tmp_path, copies, subject, sortie=tmp_path / "out"))["un"] == 20
