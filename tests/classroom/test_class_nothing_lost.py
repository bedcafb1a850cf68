"""What a teacher typed survives every run, and a run that fails changes nothing."""

import errno
import html
import os
import re
import shutil
from pathlib import Path

import pytest
from classroom_kit import CONSTANT, RIGHT, SUBJECT, cells, command, grade, snapshot, write, zipped

HEADER = "élève;exercice;points;commentaire\n"
UNREAD = {"un.pdf": "", "deux.pdf": ""}


def adjusted(root, lines, copies=UNREAD, **options):
    extra = write(root / "a.csv", HEADER + lines)
    return grade(root, zipped(copies), sortie=root / "out", ajustements=extra, **options)


@pytest.mark.parametrize("after_a_run", [False, True])
@pytest.mark.parametrize("name", ["notes.csv", "index.html", "resultats.json", "eleves/un.html"])
def test_a_file_that_the_teacher_wrote_or_edited_is_kept(tmp_path, name, after_a_run):
    if after_a_run:
        adjusted(tmp_path, "")
    for rank in (1, 2):
        write(tmp_path / "out" / name, f"mon texte {rank}")
        (warning,) = adjusted(tmp_path, "")["avertissements"]
        assert f"conserves/{rank} : {name}." in warning
    assert adjusted(tmp_path, "un;note;3")["avertissements"] == []
    assert snapshot(tmp_path / "out" / "conserves") == {
        f"{rank}/{name}": f"mon texte {rank}".encode() for rank in (1, 2)
    }


def test_the_edited_page_of_a_student_who_is_gone_is_kept(tmp_path):
    adjusted(tmp_path, "")
    write(tmp_path / "out" / "eleves" / "deux.html", "annoté")
    adjusted(tmp_path, "", {"un.pdf": ""})
    assert os.listdir(tmp_path / "out" / "eleves") == ["un.html"]
    assert snapshot(tmp_path / "out" / "conserves") == {"1/eleves/deux.html": "annoté".encode()}


@pytest.mark.parametrize(("owner", "operation"), [(Path, "write_bytes"), (os, "replace")])
def test_a_failure_at_any_step_leaves_the_earlier_results_whole(
    tmp_path, monkeypatch, owner, operation
):
    adjusted(tmp_path, "un;note;3")
    write(tmp_path / "out" / "notes.csv", "mon texte")
    before, real = snapshot(tmp_path / "out"), getattr(owner, operation)
    for failing in range(100):
        steps = iter(range(100))

        def on_a_full_disk(path, other, failing=failing, steps=steps):
            if (tmp_path / "out") in Path(path).parents and next(steps) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(path, other)

        monkeypatch.setattr(owner, operation, on_a_full_disk)
        try:
            adjusted(tmp_path, "un;note;4", {"un.pdf": "", "trois.pdf": ""})
        except OSError as error:
            assert re.match(r"Impossible d'écrire .*out.* : le disque est plein", str(error))
            assert error.errno == errno.ENOSPC
            assert snapshot(tmp_path / "out") == before
        else:
            break
    assert 5 < failing < 99


def test_the_adjustments_follow_the_class_until_the_teacher_writes_in_them(tmp_path):
    path = tmp_path / "out" / "ajustements.csv"
    grade(tmp_path, {"un.pdf": ""}, sortie=tmp_path / "out")
    grade(tmp_path, {"deux.pdf": ""}, sortie=tmp_path / "out")
    assert [line[0] for line in cells(path)[1:]] == ["deux", "un"]
    typed = write(path, path.read_bytes() + b"un;note;3\r\n").read_bytes()
    grade(tmp_path, {"trois.pdf": ""}, sortie=tmp_path / "out")
    assert path.read_bytes() == typed


def test_regrading_lists_the_marks_that_changed(tmp_path):
    copies = {"un.py": RIGHT, "deux.py": CONSTANT, "trois.py": RIGHT, "quatre.pdf": ""}
    assert adjusted(tmp_path, "quatre;note;9", copies)["notes_modifiees"] == []
    roster = write(tmp_path / "liste.csv", "Élève\nDEUX\nUN\nTROIS\nQUATRE")
    results = adjusted(tmp_path, "deux;victoire;1", copies, eleves=roster)
    assert results["notes_modifiees"] == [
        {"eleve": "DEUX", "avant": 0, "apres": 5},
        {"eleve": "QUATRE", "avant": 9, "apres": None},
    ]
    done = command("export.zip", "--sujet", "sujet.toml", "--sortie", "out", cwd=tmp_path)
    assert "1 note a changé depuis la correction précédente :\ndeux : 5 devient 0" in done.stdout
    assert "Notes modifiées" in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")


def moodle_comment(root, cell, lines):
    titles = (
        "Identifiant,Nom complet,Note,Note maximale,Dernière modification (note),Feedback comments"
    )
    sheet = write(root / "m.csv", f'{titles}\nParticipant1,un,,20,-,"{cell}"')
    results = adjusted(root, lines, {"un.pdf": ""}, moodle=sheet, subject=SUBJECT)
    return cells(root / "out" / "moodle.csv", ",")[1][-1], results["avertissements"]


def downloaded_again(cell):
    return html.unescape(re.sub("<[^>]*>", "", cell))


@pytest.mark.parametrize("comes_back", [str, downloaded_again])
def test_the_teachers_text_around_ours_survives_a_new_download(tmp_path, comes_back):
    first, _ = moodle_comment(
        tmp_path, "Avant.", 'un;victoire;1;"a < b & c > d\n(sic"\nun;;;Ancien'
    )
    second, warnings = moodle_comment(
        tmp_path, comes_back(f"{first}<p>Après (vu) ; fin</p>"), "un;victoire;2"
    )
    assert downloaded_again(second).startswith(
        "Avant.Après (vu) ; finDétail de la note : victoire 2/4"
    )
    assert warnings == []


def test_the_teachers_text_inside_ours_survives_too(tmp_path):
    first, _ = moodle_comment(tmp_path, "", "un;victoire;1")
    edited = downloaded_again(first).replace("ajusté", "ajusté, mais bien essayé")
    second, (warning,) = moodle_comment(tmp_path, edited, "un;victoire;2")
    assert second.startswith(edited) and "victoire 2/4" in second
    assert "retouché" in warning


def test_a_kill_never_leaves_the_pages_of_two_runs_side_by_side(tmp_path, monkeypatch):
    adjusted(tmp_path, "un;note;3;ancien\ndeux;note;3;ancien")
    real, moments = os.replace, []

    def photographed(origin, target):
        moments.append(shutil.copytree(tmp_path / "out", tmp_path / f"kill{len(moments)}" / "out"))
        real(origin, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", photographed)
        adjusted(tmp_path, "un;note;4;récent\ndeux;note;4;récent")
    for moment in moments:
        pages = [path.read_text(encoding="utf-8") for path in moment.glob("eleves/*")]
        assert len({"récent" in page for page in pages}) < 2
        adjusted(moment.parent, "un;note;4;récent\ndeux;note;4;récent")
        assert not list(moment.glob(".pions-????????")) and not (moment / "conserves").exists()
    assert len(moments) > 8
