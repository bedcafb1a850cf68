"""A student, a copy and a Moodle participant are three things. No output may mix two students."""

import csv
import io
import random
import re
import zipfile
from dataclasses import dataclass

import pytest
from classroom_kit import CONSTANT, RIGHT, cells, grade, marks, ordered_marks, row, write, zipped

# Marked by hand, so that no copy is run and each student can have a mark of their own.
MANUAL = "note_sur = 100\n[exercices.projet]\npoints = 100\nmanuel = true\n"
HEADER = "élève;exercice;points;commentaire\n"
NAMES = [
    *("Élève Un", "Élève Deux", "Élève Un Bis", "Élève Cœur", "Ученик Три", "学生 四"),
    *("Élève D'Oc", "Autre Cinq", "Autre Six", "Eleve_Sept", "Autre Huit", "Élève Neuf"),
]
GROUPS = ["Binome_1", "Binôme 2", "Groupe par défaut", "L'équipe A/B", "Élève et Autre", "12"]


@dataclass
class Pupil:
    name: str
    number: int
    group: str = ""
    work: str = ""
    """A word found in the copy that is theirs, and in no other."""
    copy_cell: str = ""

    @property
    def secret(self):
        return f"mot{self.number}x"


def table(lines, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(lines)
    return text.getvalue()


def worksheet(pupils, blind=False, groups=False, copy_column=False):
    titles = ["Identifiant", "Nom complet", "Groupe", "Copie", "Note", "Note maximale"]
    titles += ["Dernière modification (note)", "Commentaires de feedback"]
    lines = [
        [f"Participant{p.number}", p.name, p.group, p.copy_cell, "", "100,00", "-", ""]
        for p in pupils
    ]
    left_out = {1} if blind else set()
    left_out |= (set() if groups else {2}) | (set() if copy_column else {3})
    return table(
        [c for at, c in enumerate(line) if at not in left_out] for line in [titles, *lines]
    )


def hand_in_by_groups(chance, pupils):
    """As Moodle names them. A group's number is always some participant's too."""
    files = {}
    for pupil in pupils:
        pupil.group = chance.choice(GROUPS)
    numbers = chance.sample([pupil.number for pupil in pupils], len(GROUPS))
    for rank, group in enumerate(GROUPS[: chance.randint(4, 6)]):
        name = re.sub("['/]", "", group.replace("_", " "))
        number = "" if "défaut" in group else f"_{numbers[rank]}"
        members = [pupil for pupil in pupils if pupil.group == group]
        for pupil in members:
            pupil.work = f"travail{rank}x"
            files[f"{name}{number}_assignsubmission_file/tp.py"] = f"{pupil.work} = 1"
    return files


def hand_in_alone(chance, pupils, blind, pairs):
    files, authors = {}, []
    for pupil in pupils:
        fate = chance.choice(["moodle", "moodle", "moodle", "absent", "late", "partner"])
        is_unique = [each.name for each in pupils].count(pupil.name) == 1
        name = "Participant" if blind else pupil.name.replace("_", " ").replace("'", "")
        path = f"{name}_{pupil.number}_assignsubmission_file/tp.py"
        if fate == "partner" and pairs and authors:
            pupil.copy_cell, pupil.work = chance.choice(authors)
        elif fate != "absent" or not files:
            path = f"{pupil.name}.py" if fate == "late" and is_unique and not blind else path
            pupil.work = f"travail{pupil.number}x"
            files[path] = f"{pupil.work} = 1"
            authors.append((path, pupil.work))
    return files


def check_the_groups_pages(returned, files):
    """Moodle gives a folder to the group that has its number, and each member reads it."""
    numbered = {path.split("_")[1]: text for path, text in files.items() if path.count("_") == 3}
    assert returned.keys() == numbered.keys()
    for number, page in returned.items():
        assert set(re.findall(r"travail\d+x", page)) == {numbered[number].split()[0]}


@pytest.mark.parametrize("seed", range(80))
def test_no_output_carries_another_students_mark_or_comment(tmp_path, seed):
    chance = random.Random(seed)
    listing = chance.choice(["none", "worksheet", "names"])
    blind, groups = chance.random() < 0.3 and listing != "names", chance.random() < 0.4
    names = chance.sample(NAMES, 7)
    names += names[: chance.randint(0, 2)] if listing != "names" else []
    pupils = [Pupil(*each) for each in zip(names, chance.sample(range(1, 99), len(names)))]
    if groups:
        files = hand_in_by_groups(chance, pupils)
    else:
        files = hand_in_alone(chance, pupils, blind, pairs=listing != "none")
    chance.shuffle(pupils)
    sheet = write(tmp_path / "moodle.csv", worksheet(pupils, blind, groups, listing == "worksheet"))
    roster = {"none": None, "worksheet": sheet, "names": tmp_path / "liste.csv"}[listing]
    lines = [(" ".join(p.name.upper().split()[::-1]), p.copy_cell) for p in pupils]
    write(tmp_path / "liste.csv", table([("Élève", "Copie"), *lines], ";"))
    marked = [p for p in pupils if (p.work or roster) and chance.random() < 0.8]
    write(
        tmp_path / "out" / "ajustements.csv",
        HEADER
        + "".join(
            f"{p.name if names.count(p.name) == 1 and not blind else f'Participant{p.number}'};"
            f"projet;{p.number};{p.secret}\n"
            for p in marked
        ),
    )

    out = tmp_path / "out"
    results = grade(tmp_path, zipped(files), MANUAL, sortie=out, eleves=roster, moodle=sheet)

    rows = {each["identifiant_moodle"]: each for each in results["copies"]}
    assert len(rows) == len(results["copies"]) == sum(bool(p.work or roster) for p in pupils)
    filled = {line[0]: line for line in cells(out / "moodle.csv", ",")}
    sheet_lines = dict(zip(rows, cells(out / "notes.csv")[1:]))
    with zipfile.ZipFile(out / "moodle-feedback.zip") as archive:
        returned = {path.split("_")[1]: archive.read(path).decode() for path in archive.namelist()}
    if groups:
        check_the_groups_pages(returned, files)
        returned = {
            n: (out / e["page"]).read_bytes().decode() for n, e in rows.items() if e["page"]
        }
    for pupil in pupils:
        number, is_marked = str(pupil.number), pupil in marked
        line, page = filled[f"Participant{number}"], returned.get(number, "")
        assert line[-4] == (f"{number},00" if is_marked else "")
        assert set(re.findall(r"mot\d+x", line[-1] + page)) == (
            {pupil.secret} if is_marked else set()
        )
        assert set(re.findall(r"travail\d+x", page)) == {pupil.work} - {""}
        if is_marked:
            assert (rows[number]["note"], sheet_lines[number][1]) == (pupil.number, number)
            assert (out / rows[number]["page"]).read_bytes().decode() == page


PAIR = [Pupil("Élève Un", 11), Pupil("Élève Deux", 12)]
FIRSTS_COPY = {"Élève Un_11_assignsubmission_file/tp.py": RIGHT}


def with_moodle(root, files, sheet, roster=None, adjustments="", **options):
    write(root / "out" / "ajustements.csv", HEADER + adjustments)
    roster = roster and write(root / "liste.csv", roster)
    sheet = write(root / "m.csv", sheet)
    results = grade(
        root, zipped(files), sortie=root / "out", moodle=sheet, eleves=roster, **options
    )
    return results, [line[-4] for line in cells(root / "out" / "moodle.csv", ",")[1:]]


@pytest.mark.parametrize("own_cell", ["", "Élève Un"])
def test_partners_both_keep_the_copy_and_each_has_their_own_line(tmp_path, own_cell):
    roster = f"Élève;Copie\nUN Élève;{own_cell}\nDEUX Élève;Élève Un"
    lines = "Élève Deux;note;8;absent à l'oral\nÉlève Un;victoire;3"
    results, grades = with_moodle(tmp_path, FIRSTS_COPY, worksheet(PAIR), roster, lines)
    assert (marks(results), grades) == ({"UN Élève": 15, "DEUX Élève": 8}, ["75,00", "40,00"])


@pytest.mark.parametrize("blind", [False, True])
def test_a_partner_whom_moodle_does_not_know_takes_nobodys_line(tmp_path, blind):
    name = "Participant" if blind else "Élève Un"
    copy = f"{name}_11_assignsubmission_file/tp.py"
    roster = f"Élève;Copie\nÉlève Trois;{copy}\n" + f"Élève Un;{copy}" * blind
    results, grades = with_moodle(tmp_path, {copy: RIGHT}, worksheet(PAIR, blind), roster)
    assert grades == ["", ""]
    assert "pas de ligne sûre pour Élève Trois" in results["avertissements"][0]


def test_a_name_misspelt_in_the_list_keeps_its_line(tmp_path):
    roster = "Élève;Copie\nÉlèves Un;Élève Un"
    assert with_moodle(tmp_path, FIRSTS_COPY, worksheet(PAIR), roster)[1] == ["100,00", ""]


def test_a_late_copy_with_a_participants_whole_name_is_not_a_listed_students(tmp_path):
    sheet = worksheet([Pupil("Élève Un", 11), Pupil("Élève Un Bis", 12)])
    _, grades = with_moodle(tmp_path, {"eleve_un.py": RIGHT}, sheet, "Élève\nÉlève Un Bis")
    assert grades == ["100,00", ""]


def test_a_namesake_outside_the_list_is_pointed_out(tmp_path):
    sheet = worksheet([Pupil("Élève Un", 11), Pupil("Élève Un", 12)])
    results, _ = with_moodle(tmp_path, FIRSTS_COPY, sheet, "Élève\nÉlève Un")
    assert "plusieurs élèves de ce nom" in row(results, "Élève Un")["remarques"][0]


def test_a_groups_line_counts_for_each_member_unless_they_have_their_own(tmp_path):
    pupils = [Pupil(name, number, "Binome_1") for number, name in enumerate(NAMES[:3], 1)]
    files = {"Binome 1_2_assignsubmission_file/tp.py": CONSTANT}
    lines = "Élève Deux;victoire;1\nBinome_1;victoire;3"
    _, grades = with_moodle(tmp_path, files, worksheet(pupils, groups=True), adjustments=lines)
    assert grades == ["75,00", "25,00", "75,00"]


def test_a_groups_page_holds_nothing_personal(tmp_path):
    pupils = [Pupil(name, number, "Binome_1") for number, name in enumerate(NAMES[:2], 1)]
    files = {"Binome 1_7_assignsubmission_file/tp.py": RIGHT}
    lines = "Binome_1;victoire;3;pour tous\nÉlève Un;pénalité;2;secret\nÉlève Un;victoire;;secret"
    with_moodle(tmp_path, files, worksheet(pupils, groups=True), adjustments=lines)
    with zipfile.ZipFile(tmp_path / "out" / "moodle-feedback.zip") as archive:
        assert archive.namelist() == ["binome-1_7_assignsubmission_file_/correction.html"]
        page = archive.read(archive.namelist()[0]).decode()
    assert "pour tous" in page and "3 / 4" in page
    assert "Élève" not in page and ": secret" not in page and "</strong> secret" not in page


def test_a_group_waits_on_one_line_of_the_adjustments(tmp_path):
    pupils = [Pupil(name, number, "Binôme A") for number, name in enumerate(NAMES[:2], 1)]
    sheet = write(tmp_path / "m.csv", worksheet(pupils, groups=True))
    files = {"Binôme A_2_assignsubmission_file/tp.py": RIGHT}
    grade(tmp_path, files, MANUAL, sortie=tmp_path / "out", moodle=sheet)
    assert cells(tmp_path / "out" / "ajustements.csv")[1:] == [["Binôme A", "projet", "", ""]]


def test_without_its_column_a_groups_number_is_nobodys(tmp_path):
    files = {"Groupe A_12_assignsubmission_file/tp.py": RIGHT}
    assert with_moodle(tmp_path, files, worksheet(PAIR, blind=True))[1] == ["", ""]


def test_namesakes_who_share_a_copy_can_be_told_apart(tmp_path):
    roster = write(tmp_path / "liste.csv", "Élève;Copie\nALPHA Un;tp\nALPHA Un;tp")
    options = {"eleves": roster, "sortie": tmp_path / "out"}
    grade(tmp_path, {"tp.py": RIGHT, "x.py": RIGHT}, MANUAL, **options)
    first, second = (line[0] for line in cells(tmp_path / "out" / "ajustements.csv")[1:3])
    write(tmp_path / "out" / "ajustements.csv", f"{HEADER}{first};projet;1\n{second};projet;2")
    assert ordered_marks(grade(tmp_path, {}, MANUAL, **options))[:2] == [
        ("ALPHA Un", 1),
        ("ALPHA Un", 2),
    ]


def test_a_page_is_recognisable_and_never_changes_owner(tmp_path):
    def pages(names):
        files = zipped({f"{name}.pdf": "" for name in names})
        return {each["eleve"]: each["page"] for each in grade(tmp_path, files)["copies"]}

    early = ["Ученик Три", "学生四", "Lætitia Cœur", "Élève Un", "!!", "Con"]
    before, after = pages(early), pages([*early, "Ученик Два", "一", "Eleve Un", "!"])
    assert [after[name] for name in early[:3]] == [
        f"eleves/{stem}.html" for stem in ("ученик-три", "学生四", "laetitia-coeur")
    ]
    assert len(set(after.values())) == len(after)
    assert all(after[name] not in before.values() for name in after.keys() - before.keys())
    assert [name for name in early if before[name] != after[name]] == ["Élève Un"]


def test_moodle_can_split_the_feedback_zips_names(tmp_path):
    pupils = [Pupil("Eleve_12_Sept", 11), Pupil("学生 四", 12), Pupil("Élève Absent", 13)]
    files = {"Eleve 12 Sept_11_assignsubmission_file/a.py": RIGHT, "学生 四.py": CONSTANT}
    results, _ = with_moodle(tmp_path, files, worksheet(pupils))
    assert zipfile.ZipFile(tmp_path / "out" / "moodle-feedback.zip").namelist() == [
        "eleve-12-sept_11_assignsubmission_file_/correction.html",
        "participant_12_assignsubmission_file_/correction.html",
    ]
    assert row(results, "学生 四")["identifiant_moodle"] == "12"
