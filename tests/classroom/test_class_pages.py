"""What the pages say, and how they hold on paper, on a laptop and on a phone."""

import html
import re
import shutil
import subprocess
import zipfile

import pytest
from classroom_kit import CONSTANT, RIGHT, SUBJECT, cells, grade, row, write, zipped

from pions._classroom import grade_class, pool, results_folder
from pions._classroom.standing import Standing, State, Version
from pions._model.result import Check, Departure, EditedFile, Mark, Pointer, Repair, Result, Verdict
from pions._source.source import CodeLine, Location

HEADER = "élève;exercice;points;commentaire\n"
SCALE = SUBJECT + "[exercices.boucle]\npoints = 11\nmanuel = true\n"


def text_of(path):
    body = path.read_text(encoding="utf-8").partition("<main>")[2]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())


def page_after(root, lines, name="un"):
    options = {"ajustements": write(root / "a.csv", HEADER + lines), "sortie": root / "out"}
    roster = write(root / "liste.csv", "Élève\nun\ndeux")
    results = grade(root, {"un.py": RIGHT}, SCALE, eleves=roster, **options)
    return root / "out" / row(results, name)["page"]


@pytest.mark.parametrize(
    ("line", "steps"),
    [
        ("boucle;3,4", "Total 7,4 / 15 Ramené sur 20 9,87 / 20 Arrondi au .* proche 9,75 / 20"),
        ("boucle;10,99", "19,99 / 20 Arrondi .* tous les points pour avoir 20 19,75 / 20"),
        ("boucle;3,5", "Total 7,5 / 15 Ramené sur 20 10 / 20 victoire"),
        ("boucle;2\nun;note;9", "Ramené sur 20 8 / 20 Note fixée par votre professeur 9 / 20"),
    ],
)
def test_a_students_page_shows_the_whole_sum(tmp_path, line, steps):
    assert re.search(steps, text_of(page_after(tmp_path, f"un;{line}")))


def test_a_final_mark_promises_no_other(tmp_path):
    assert not re.search("notera|à noter|Pas encore", text_of(page_after(tmp_path, "un;note;12")))


def test_a_mark_without_a_copy_has_a_page_and_its_comment_keeps_its_lines(tmp_path):
    page = page_after(tmp_path, 'deux;note;13;"Sur papier.\n<b>Bien</b>"', "deux")
    assert "13 / 20" in text_of(page)
    assert "Sur papier.<br>&lt;b&gt;Bien" in page.read_text(encoding="utf-8")


def written(root, standing):
    """The results of a class of one, whose exercise came to `standing`."""
    sheet = "Identifiant,Nom complet,Note,Note maximale,Feedback comments\nParticipant1,un,,20,"
    options = grade_class.Options(
        write(root / "un.py", CONSTANT),
        write(root / "sujet.toml", SUBJECT),
        root / "out",
        worksheet=write(root / "m.csv", sheet),
    )
    found = grade_class.read_class(options)
    run = pool.Graded(standings={("un", "victoire"): standing})
    book = grade_class.mark(found, grade_class.adjusted(found), run)
    return results_folder.Results(book, found.worksheet, {}).save(root / "out", True)


def graded(root, verdict, share=0, **fields):
    result = Result("victoire", verdict, mark=Mark(share, "", share, [], False), **fields)
    return written(root, Standing(State.GRADED, (Version("un.py", result),)))


def test_held_work_is_put_before_the_teacher_and_reads_kindly(tmp_path):
    versions = (Version("un.py", Result.held("victoire", "Regardez gagne.")),)
    out = written(tmp_path, Standing(State.TO_CHECK, versions, "Regardez gagne"))
    index, page = text_of(out / "index.html"), text_of(out / "eleves" / "un.html")
    assert index.index("À vérifier") < index.index("Regardez gagne.") < index.index("Élèves notés")
    assert cells(out / "ajustements.csv")[1:] == [["un", "victoire", "", ""]]
    assert "ce n'est pas un zéro" in page and "Regardez" not in page
    assert cells(out / "moodle.csv", ",")[1][2] == ""


def test_right_logic_is_not_called_wrong(tmp_path):
    out = graded(tmp_path, Verdict.WRONG, 0.9, logic=True, departures=(Departure.PRINTED,))
    index = text_of(out / "index.html")
    assert "3,6 logique juste résultat affiché" in index and "est faux" not in index
    assert "logique juste (résultat affiché)" in text_of(out / "eleves" / "un.html")
    assert "3,6/4 (logique juste, résultat affiché)" in cells(out / "moodle.csv", ",")[1][-1]


@pytest.mark.parametrize("verdict", [each for each in Verdict if each is not Verdict.RIGHT])
def test_any_lost_point_is_counted_among_the_mistakes(tmp_path, verdict):
    assert "À revoir en classe" in text_of(graded(tmp_path, verdict) / "index.html")


def test_a_program_is_counted_by_check(tmp_path):
    checks = (
        Check("demarre", "Il démarre", True),
        Check("regles", "Il explique", False, fault="Il se tait"),
    )
    index = text_of(graded(tmp_path, Verdict.WRONG, 0.5, checks=checks) / "index.html")
    assert "Il se tait" in index and "Il explique" not in index and "un contrôle raté" in index


def test_a_program_whose_fault_is_charged_elsewhere_has_all_its_points(tmp_path):
    checks = (Check("reponses", "Il répond juste", False, is_excused=True),)
    page = text_of(graded(tmp_path, Verdict.WRONG, 1, checks=checks) / "eleves" / "un.html")
    assert "erreur comptée ailleurs" in page and "19,75" not in page


def test_a_repair_is_shown_to_the_teacher_alone(tmp_path):
    line = CodeLine(Location("un.py", None, 2), "victoire", "return False")
    repair = Repair((Pointer(line),), (EditedFile("un.py", CONSTANT, RIGHT),), RIGHT)
    out, answer = graded(tmp_path, Verdict.WRONG, 0.75, repair=repair), "secret == proposition"
    assert f"- return False + return {answer}" in text_of(out / "index.html")
    with zipfile.ZipFile(out / "moodle-feedback.zip") as archive:
        returned = archive.read(archive.namelist()[0]).decode()
    assert answer not in returned + text_of(out / "eleves" / "un.html")
    assert answer not in cells(out / "moodle.csv", ",")[1][-1]


EXERCISES = ["random_combinaison", "valeur_utilisateur", "positionnement", "teste_solution"]
LONG_LINE = "# " + "un très long commentaire " * 12 + "terminus\n"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("pages")
    names = [*EXERCISES, "documentation", "presentation_orale"]
    scale = SUBJECT + "".join(f"[exercices.{name}]\npoints = 2\nmanuel = true\n" for name in names)
    files = {f"Élève Numéro {rank}.pdf": "" for rank in range(40)}
    files["Anticonstitutionnellement Un.py"] = CONSTANT + LONG_LINE
    lines = HEADER + "".join(f"Élève Numéro {rank};note;{rank % 21}\n" for rank in range(40))
    grade(root, zipped(files), scale, sortie=root / "out", ajustements=write(root / "a.csv", lines))
    return root / "out"


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def opened(browser, path, width=1280):
    page = browser.new_page(viewport={"width": width, "height": 720})
    page.goto(path.as_uri())
    return page


def printed(browser, path):
    if not shutil.which("pdftotext"):
        pytest.skip("needs Poppler")
    pdf = opened(browser, path).pdf(format="A4", prefer_css_page_size=True)
    done = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    return [" ".join(sheet.split()) for sheet in done.stdout.decode().split("\f")]


@pytest.mark.browser
def test_printed_marks_keep_their_titles_and_their_last_column(browser, results):
    sheets = printed(browser, results / "index.html")
    with_marks = [sheet for sheet in sheets if "illisible" in sheet]
    assert len(with_marks) > 1
    assert all("Remarques" in sheet and "sur 20" in sheet for sheet in with_marks)
    assert "".join(with_marks).count("ajustement.") == 40
    assert "copie de Élève Numéro 39" in "".join(sheets)


@pytest.mark.browser
def test_a_printed_page_has_the_ends_of_its_lines_and_its_closed_sections(browser, results):
    text = " ".join(printed(browser, results / "eleves" / "anticonstitutionnellement-un.html"))
    assert "terminus" in text
    page = opened(browser, results / "eleves" / "anticonstitutionnellement-un.html")
    closed = page.locator("details:not([open]) > :last-child").all_text_contents()
    assert closed and all("".join(each.split())[-20:] in text.replace(" ", "") for each in closed)


@pytest.mark.browser
def test_the_class_table_keeps_its_titles_its_remarks_and_its_order(browser, results):
    page = opened(browser, results / "index.html")
    page.get_by_role("button", name="Note").click()
    names = page.locator("#notes tbody th")
    order = names.all_inner_texts()
    names.nth(30).scroll_into_view_if_needed()
    title = page.locator("#notes thead th").last.bounding_box()
    assert 0 <= round(title["y"]) < 5 and title["x"] + title["width"] <= 1280
    names.nth(30).locator("a").click()
    page.go_back()
    assert names.all_inner_texts() == order


BROKEN_WORDS = """() => {
  const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode, range = new Range();
    for (const word of node.data.matchAll(/\\d{1,3}(\\s\\d{3})+|\\p{L}+/gu)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


@pytest.mark.browser
@pytest.mark.parametrize("name", ["index.html", "eleves/anticonstitutionnellement-un.html"])
def test_on_a_phone_nothing_overflows_and_no_word_breaks(browser, results, name):
    page = opened(browser, results / name, 390)
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate(BROKEN_WORDS) == []
