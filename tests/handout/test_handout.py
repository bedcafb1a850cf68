"""`pions sujet`, used as a teacher and then as their students would."""

import json
import shutil
import zlib
from base64 import b64decode
from pathlib import Path

import pytest

import pions
from pions._cli import main

OWN = Path(__file__).parents[2] / "examples" / "epreuve_pratique" / "exercices.py"


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make(source, *changes):
    assert main(["sujet", str(source), "--sortie", "tp"]) == 0
    if changes:
        edit("tp/sujet.toml", *changes)
        assert main(["sujet", "tp"]) == 0


def edit(path, *changes):
    text = read(path)
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    Path(path).write_text(text, encoding="utf-8")


def read(path):
    return Path(path).read_text(encoding="utf-8")


def marks():
    Path("copies").mkdir()
    shutil.copy("tp/corrige.py", "copies/modele.py")
    shutil.copy(next(Path("tp/eleves").glob("*.py")), "copies/vierge.py")
    graded = pions.corriger("copies", sujet="tp/sujet.toml")
    return {copy["eleve"]: copy["note"] for copy in graded["copies"]}


COLOURS = '["rouge", "vert", "bleu", "jaune", "orange", "noir"]'
SHORT = ("longueur = 4", "longueur = 3")


@pytest.mark.parametrize(
    ("source", "changes"),
    [
        ("somme", []),
        (OWN, []),
        ("ingenieur", [SHORT, ("vides = false", "vides = true"), ("coups = 10", "coups = 6")]),
        (
            "mastermind",
            [
                SHORT,
                (COLOURS, '["R", "V", "B", "J", "N"]\nforme = "chaine"'),
                ("points = 4", 'points = 4\nfonction = ["rouges", "blancs"]'),
            ],
        ),
    ],
    ids=["somme", "own", "variants", "strings"],
)
def test_the_starter_gets_zero_and_the_model_full_marks(source, changes):
    make(source, *changes)
    assert marks() == {"modele": 20, "vierge": 0}


def test_a_whole_program_may_not_use_a_forbidden_name():
    make("ingenieur", SHORT)
    verdicts = []
    for name in ("choice", "sample"):
        sujet = {
            "regles": {"longueur": 3, "doublons": True},
            "exercices": {"programme": {"points": 1, "interdits": [name]}},
        }
        report = pions.verifier("tp/corrige.py", sujet=sujet, afficher=False)
        verdicts.append((report.verdict, report.diagnostic))
    assert verdicts == [("faux", "interdit"), ("juste", None)]


def test_every_file_follows_the_assignment():
    make("mastermind", ('"orange"', '"violet"'), ("coups = 10", "coups = 7"), ("ts = 4", "ts = 9"))
    for path in Path("tp/eleves").iterdir():
        text = read(path)
        assert "violet" in text
        assert "orange" not in text
        assert any(each in text for each in ("7 coups", "COUPS = 7", "coups = 7"))
        assert "(9 points)" in text or "points = 9" in text


def test_what_the_teacher_edited_is_kept(capsys):
    make("mastermind")
    edit("tp/eleves/enonce.html", ("<h1>", "<h1>Première B. "))
    edit("tp/sujet.toml", ("coups = 10", "coups = 7"))
    for _ in range(2):
        make("mastermind")
        assert "Première B" in read("tp/eleves/enonce.html")
        assert "laissé tel quel : eleves/enonce.html." in capsys.readouterr().out
    assert "7 coups" in read("tp/nouvelles_versions/eleves/enonce.html")
    assert "COUPS = 7" in read("tp/eleves/mastermind.py")


def test_students_check_their_work_without_holding_the_reference():
    make(OWN)
    shutil.copytree("tp/eleves", "maison")
    shutil.rmtree("tp")
    lines = read("maison/sujet.toml").splitlines()
    keys = [line.split('"')[1][2:] for line in lines if line.startswith("attendus")]
    held = [zlib.decompress(b64decode(key)).decode() for key in keys]
    held += map(read, Path("maison").iterdir())
    assert len(keys) == 7
    for solution in ("grand - petit", "tab[j] < tab[i]", "tab[i] == valeur", "pop(0)"):
        assert solution in read(OWN)
        assert not any(solution in text for text in held)

    def position(valeur, tab):
        return len(tab) - 1 - tab[::-1].index(valeur) if valeur in tab else None

    def trier(tab):
        tab.sort()

    assert pions.verifier(position, sujet="maison/sujet.toml", afficher=False).ok
    assert pions.verifier(trier, sujet="maison/sujet.toml", afficher=False).diagnostic == "interdit"


def test_a_teachers_text_stays_text():
    odd = '"<b>|`x`\\"*"'
    make("mastermind", ('"rouge"', odd), ("Programmer un", "<script>\\n%% x text"))
    page = read("tp/eleves/enonce.html")
    assert "<script>" not in page
    assert "<td>&lt;b&gt;|`x`&quot;*, vert, bleu, jaune</td>" in page
    names = {}
    exec(read("tp/eleves/mastermind.py"), names)
    assert names["COULEURS"][0] == json.loads(odd)


LEAKING = """\
from pions import Exercice
def carre(n):
    return n * n
def bon(given, got):
    return got == carre(*given)
CARRE = Exercice(carre, range(9), accepte=bon, fournis=["bon"])
"""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LEAKING, "ne doit pas appeler la référence"),
        ("x = 1", "ne définit aucun exercice"),
        ("x = 1\ny = 1 / 0", "ligne 2, ZeroDivisionError"),
    ],
)
def test_a_file_that_cannot_be_handed_out_says_why(text, message, capsys):
    Path("mes.py").write_text(text, encoding="utf-8")
    assert main(["sujet", "mes.py", "--sortie", "tp"]) == 2
    assert message in capsys.readouterr().err
    assert not Path("tp/eleves").exists()


def test_the_teacher_is_warned(capsys):
    make("exercices")
    more = "from pions import Exercice\ndef tri(t):\n    return sorted(t)\nExercice(occurrences)\n"
    more += "Exercice(tri, exemples=[[2, 1, 3]], interdits='sorted')"
    Path("tp/mes_exercices.py").write_text(read("tp/mes_exercices.py") + more, encoding="utf-8")
    make("tp")
    assert "définit tri, qui n'est pas dans le sujet" in capsys.readouterr().out
    make("tp", ("exercices.occurrences", "exercices.tri"))
    said = capsys.readouterr().out
    assert "tri n'a pas d'énoncé" in said
    assert "utilise sorted, que le sujet interdit" in said
    assert main(["sujet", "tp/eleves"]) == 2


# Students keep their notebooks: never write this again with a later version.
FORMAT_1 = (
    "1:eNp1kMEKgzAMht8l5150N+97hV1EJNPoitpKUpUhvvvSbowx8Pg3//fRZIeBnlDs4HAiKKADAzOyhkAsUJQQoDIg"
    "AXuKNXn4TWqNQWPghQwwWqFUveG40JXZc2RQBmqT8lCBH9eYyh0alKRC7peJXIhoWVVaQicbcZwlZ4R/lMdhTuDLH/"
    "353ntwSmUmP+Nyk0VSl2AKCzvren3WaKW2rp5HbL7rd57vtm3JxQswrXo2AoVfjQ12oA=="
)


def test_an_answer_key_that_was_handed_out_still_opens():
    def f(t):
        if not t:
            raise ValueError
        t[:] = t[::-1]

    sujet = {"exercices": {"f": {"points": 1, "attendus": FORMAT_1}}}
    assert pions.verifier(f, sujet=sujet, afficher=False).ok
    assert not pions.verifier(lambda t: t[::-1], "f", sujet=sujet, afficher=False).ok
    sujet["exercices"]["f"]["attendus"] = FORMAT_1[:-20]
    with pytest.raises(ValueError, match="attendus : cette ligne est abîmée"):
        pions.verifier(f, sujet=sujet)
