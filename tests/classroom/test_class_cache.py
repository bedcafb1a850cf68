"""A copy runs once for as long as nothing that it depends on changes."""

import pytest
from classroom_kit import ANY_ORDER, CONSTANT, RIGHT, WIDER, grade, marks, write

from pions._classroom import cache, default_scale, pool

CLASS = {"un.py": RIGHT, "deux.py": ANY_ORDER}
OWN = "import pions\nexercice = pions.Exercice(lambda n: n * {}, range(9), nom='fois')\n"


@pytest.fixture
def regrade(tmp_path, monkeypatch):
    """Grades into one folder, and gives the results and the names of the copies that ran."""
    ran, real = [], pool.grade_copy

    def watched(sandbox, copy, *others):
        ran.append(copy.name)
        return real(sandbox, copy, *others)

    def run(copies=CLASS, subject=WIDER):
        ran.clear()
        return grade(tmp_path, copies, subject, sortie=tmp_path / "out"), sorted(ran)

    monkeypatch.setattr(pool, "grade_copy", watched)
    return run


def test_only_what_changed_runs_again(regrade, tmp_path):
    first, ran = regrade()
    page = (tmp_path / "out/eleves/deux.html").read_bytes()
    assert ran == ["deux", "un"]
    assert regrade() == (first, [])
    assert (tmp_path / "out/eleves/deux.html").read_bytes() == page
    scaled = WIDER.replace("4", "6") + "[exercices.style]\npoints = 0\nmanuel = true\n"
    results, ran = regrade(subject=scaled + "[bareme]\nidee_fausse = 0.5\n")
    assert (results["copies"][0]["exercices"]["victoire"]["points"], ran) == (3, [])
    results, ran = regrade({"un.py": CONSTANT, "trois.py": RIGHT})
    assert (marks(results), ran) == ({"deux": 5, "trois": 20, "un": 0}, ["trois", "un"])
    assert len(list((tmp_path / "out" / cache.FOLDER).iterdir())) == 3


def test_other_rules_another_grader_or_a_damaged_entry_mean_a_new_run(
    regrade, tmp_path, monkeypatch
):
    one, other_rules = {"un.py": RIGHT}, WIDER.replace("longueur = 3", "longueur = 2")
    regrade(one)
    assert regrade(one, other_rules)[1] == ["un"]
    monkeypatch.setattr(cache, "_grader", lambda: "a later version")
    assert regrade(one, other_rules)[1] == ["un"]
    for entry in (tmp_path / "out" / cache.FOLDER).iterdir():
        entry.write_text('{"standings": 3')
    results, ran = regrade(one, other_rules)
    assert (marks(results), ran) == ({"un": 20}, ["un"])


def test_a_change_in_the_teachers_own_exercise_is_seen(regrade, tmp_path):
    copy = {"un.py": "def fois(n):\n    return n * 2\n"}
    subject = '[exercices.fois]\npoints = 1\nfichier = "mien.py"\n'
    write(tmp_path / "mien.py", OWN.format(2))
    assert marks(regrade(copy, subject)[0]) == {"un": 20}
    write(tmp_path / "mien.py", OWN.format(3))
    assert marks(regrade(copy, subject)[0])["un"] < 20


def test_the_provisional_scale_is_kept_too(regrade, monkeypatch):
    rules = WIDER.partition("[exercices")[0]
    first, _ = regrade({"un.py": RIGHT}, rules)
    monkeypatch.delattr(default_scale, "common_exercises")
    assert regrade({"un.py": RIGHT}, rules) == (first, [])
