import re
import shutil
import subprocess
import sys

import pytest

import pions
from pions.objectif_somme import Grille, fiche, generer


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pages(path):
    return re.findall(r"<section>(.*?)</section>", path.read_text(encoding="utf-8"))


def boards(page):
    """Each figure, read from its description for screen readers."""
    found = []
    for label in re.findall(r'</figcaption><svg[^>]*aria-label="([^"]*)"', page):
        parts = re.findall(r": ([\w ]+)", label.replace("vide", "0"))
        *board, rows, columns = ([*map(int, part.split())] for part in parts)
        found.append(Grille(board, rows, columns))
    return found


def test_the_default_sheet_is_one_page_and_its_answers():
    sheet, answers = pages(fiche(graine=7))
    puzzles = boards(sheet)
    assert [p.niveau for p in puzzles] == ["facile"] * 2 + ["moyen"] * 2 + ["difficile"] * 2
    assert [p.solution() for p in puzzles] == [answer.plateau for answer in boards(answers)]
    assert "Règle" in sheet and "Corrigé" in answers and "Corrigé" not in sheet
    assert f"pions {pions.__version__}, graine de la fiche : 7" in sheet
    seeds = map(int, re.findall(r"graine (\d+)", sheet))
    assert [generer(niveau=p.niveau, graine=seed) for p, seed in zip(puzzles, seeds)] == puzzles


def test_the_printed_seed_makes_the_sheet_again():
    first = fiche()
    seed = int(re.search(r"graine de la fiche : (\d+)", pages(first)[0])[1])
    second = fiche(graine=seed)
    assert (first.name, second.name) == ("fiche.html", "fiche-2.html")
    assert first.read_bytes() == second.read_bytes()


def test_each_student_gets_other_puzzles():
    sheets = pages(fiche(eleves=30, graine=1, corrige=False))
    assert len(sheets) == 30 and "Sujet 30" in sheets[-1]
    assert len({puzzle for sheet in sheets for puzzle in boards(sheet)}) == 180
    assert boards(pages(fiche(eleves=3, graine=1))[2]) == boards(sheets[2])


def test_names_stay_text_and_the_page_needs_nothing_else():
    html = fiche(eleves=["<script>É", "a&b"], titre="</title><img src=x>").read_text("utf-8")
    assert "&lt;script&gt;É" in html and "a&amp;b" in html
    assert not re.search(r"<script|<img|<link|url\(|@import", html)


def test_namesakes_find_their_own_answers():
    first, _, third, answers = pages(fiche(eleves=["Élève Un", "Autre", "Élève Un"], nombre=1))
    captions = ["Élève Un (sujet 1)", "Autre", "Élève Un (sujet 3)"]
    assert re.findall("<b>(.*?)</b>", answers) == captions
    assert captions[0] in first and captions[2] in third


def test_only_an_earlier_sheet_is_replaced(tmp_path):
    assert len(pages(fiche("a/b.html"))) == 2
    assert len(pages(fiche("a/b.html", corrige=False))) == 1
    lesson = tmp_path / "cours.html"
    lesson.write_bytes(b"cours")
    with pytest.raises(ValueError, match="existe déjà"):
        fiche(lesson)
    assert lesson.read_bytes() == b"cours"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sortie": "fiche.pdf"}, "Pour obtenir un PDF"),
        ({"sortie": "."}, "est un dossier"),
        ({"sortie": 3}, "un nom de fichier"),
        ({"nombre": 0}, "entre 1 et 60"),
        ({"nombre": "6"}, "un entier"),
        ({"eleves": "Élève Un"}, "une liste de noms"),
        ({"eleves": []}, "entre 1 et 1 000"),
        ({"eleves": 1000, "nombre": 60}, "300 000 cases"),
        ({"lignes": 2, "colonnes": 2, "niveau": "moyen"}, "2×2"),
        ({"lignes": 2, "colonnes": 2, "eleves": 1000, "nombre": 60}, "pas assez de grilles"),
        ({"corrige": "non"}, "True ou False"),
    ],
)
def test_refusals_write_nothing(tmp_path, arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        fiche(**arguments)
    assert not list(tmp_path.iterdir())


def test_the_command_reads_a_class_list(tmp_path):
    (tmp_path / "classe.csv").write_bytes(
        "Nom;Prénom\r\nÉlève;Un\r\nÉlève;Deux\r\n".encode("cp1252")
    )
    options = ["--eleves", "classe.csv", "--lignes", "4", "--nombre", "2", "--niveau", "moyen"]
    subprocess.run([sys.executable, "-m", "pions", "fiche", *options], check=True, timeout=60)
    first, second, _ = pages(tmp_path / "fiche.html")
    assert "Élève Un" in first and "Élève Deux" in second
    assert [(len(p.plateau), p.niveau) for p in boards(first)] == [(4, "moyen")] * 2


OVERFLOWING = """[...document
    .querySelectorAll("section, main, figure, figcaption, b, header p, .rules")]
    .filter(box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .map(box => box.tagName)"""
# What spills over the top of a box is not counted as overflow.
NAMES_FIT = """[...document.querySelectorAll("figcaption b")].every(name =>
    name.getBoundingClientRect().top >= name.parentElement.getBoundingClientRect().top - 1)"""


@pytest.mark.browser
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_every_shape_prints_on_the_pages_announced():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for rows, columns in [(2, 2), (5, 5), (2, 15), (15, 2), (9, 9), (15, 15)]:
            total = min(13, 400 // (rows * columns))
            path = fiche(
                lignes=rows, colonnes=columns, nombre=total, eleves=["É" * 90, ""], graine=9999
            )
            page.goto(path.resolve().as_uri())
            assert page.evaluate(OVERFLOWING) == []
            assert page.evaluate(NAMES_FIT)
            printed = page.pdf(prefer_css_page_size=True)
            assert len(re.findall(rb"/Type /Page\b", printed)) == len(pages(path))
