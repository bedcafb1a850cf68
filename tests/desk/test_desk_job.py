"""The whole job in Chromium, on a laptop's screen, ending with the marks of `pions corriger`."""

import json
import shutil
import zipfile

import pytest
from classroom_kit import ANY_ORDER, CONSTANT, RIGHT, cells, marks, write, zipped

import pions

pytestmark = pytest.mark.browser

COPIES = {
    "Alpha Un": {"jeu.py": RIGHT},
    "Beta Deux": {"jeu.py": ANY_ORDER},
    "Gamma Trois": {"ancien.py": CONSTANT, "jeu.py": RIGHT},
    "Delta Quatre": {"jeu.py": CONSTANT + RIGHT.replace("victoire", "gagne")},
    "Epsilon Cinq": {"rapport.pdf": "%PDF"},
    "Zeta Six": {},
    "Eta Sept": {},
}


def platform_files(folder):
    numbers = {name: rank for rank, name in enumerate(COPIES, 1)}
    export = {
        f"{name}_{numbers[name]}_assignsubmission_file_/{file}": source
        for name, files in COPIES.items()
        for file, source in files.items()
    }
    late = {"Alpha Un": " - 2 jours en retard"}
    lines = (
        f"Participant{n},{name},Remis{late.get(name, '')},,20,-,\n" for name, n in numbers.items()
    )
    titles = (
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
    )
    return [
        write(folder / "moodle.zip", zipped(export)),
        write(folder / "formulaire.csv", titles + "".join(lines)),
        write(folder / "classe.csv", "\n".join(["Élève", *COPIES])),
    ]


def test_from_the_zip_to_the_gradebook(page, server, tmp_path):
    from playwright.sync_api import expect

    def go(step):
        with page.expect_navigation():
            page.get_by_role("navigation", name="Étapes").get_by_role("link", name=step).click()

    def then(action, *arguments):
        with page.expect_navigation():
            action(*arguments)

    def download(words):
        with page.expect_download() as started:
            page.get_by_role("link", name=words).click()
        return shutil.copy(started.value.path(), tmp_path / started.value.suggested_filename)

    page.get_by_label("Nom", exact=True).fill("Mastermind 1G2")
    then(page.get_by_role("button", name="Créer le devoir").click)
    for name in ("random_combinaison", "positionnement", "valeur_utilisateur", "programme"):
        then(page.get_by_role("checkbox", name=name).click)
    page.get_by_label("Couleurs").fill("R, V, B, J et O")
    then(page.keyboard.press, "Tab")
    expect(page.locator("#palette")).to_have_text("5 couleurs : R V B J O")
    page.get_by_label("Pions", exact=True).fill("3")
    page.get_by_label("Points de victoire").fill("8")
    page.get_by_label("Une partie que vous notez").fill("clarté")
    then(page.get_by_role("button", name="Ajouter").click)
    assert "enonce.html" in zipfile.ZipFile(download("le sujet des élèves")).namelist()

    go("Copies")
    page.locator("[data-upload]").first.set_input_files(platform_files(tmp_path))
    expect(page.get_by_text("✓ 5 copies")).to_be_visible()
    page.locator("[data-upload]").first.set_input_files(write(tmp_path / "tp.py", ANY_ORDER))
    expect(page.get_by_text("✓ 6 copies")).to_be_visible()

    go("À voir")
    page.get_by_label("Élève de la copie tp").select_option("Zeta Six")
    then(page.get_by_role("button", name="Valider").click)
    expect(page.get_by_text("2 jours en retard")).to_be_visible()
    page.get_by_label("Pénalité de Alpha Un").select_option("2")
    then(page.get_by_role("link", name="Beta Deux").click)
    then(page.get_by_role("link", name="Toute la copie").click)
    page.get_by_label("A travaillé avec").select_option("Eta Sept")
    then(page.get_by_role("button", name="Ajouter").click)
    go("À voir")
    then(page.get_by_role("link", name="Commencer").click)
    then(page.get_by_role("button", name="Noter jeu.py (8/8)").click)
    expect(page.get_by_role("link", name="victoire 8/8")).to_be_visible()
    page.wait_for_load_state()
    then(page.keyboard.press, "ArrowRight")
    expect(page.locator("h1")).to_have_text("Epsilon Cinq")
    page.keyboard.type("21")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Non enregistré. « 21 » sort du barème")
    page.get_by_label("Note imposée").fill("11")
    for name in ("Alpha Un", "Beta Deux", "Gamma Trois", "Delta Quatre", "Zeta Six"):
        then(page.keyboard.press, "Enter")
        expect(page.locator("h1")).to_contain_text(name)
        page.keyboard.type("2")
    then(page.keyboard.press, "Enter")
    expect(page.locator("h1")).to_have_text("Rien ne vous attend")

    go("Erreurs")
    page.get_by_label("Commentaire : L'ordre des pions").fill("L'ordre compte.")
    page.get_by_label("Part des points : L'ordre des pions").fill("50")
    then(page.get_by_role("link", name="Delta Quatre").first.click)
    page.get_by_text("Dire au correcteur quoi noter").click()
    then(page.get_by_label("Fonction").select_option, "gagne")
    expect(page.get_by_role("link", name="victoire 7,2/8")).to_be_visible()

    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Commentaire pour l'élève").fill("Supprimez l'autre.")
    expect(other.locator("#status")).to_have_text("✓ Enregistré")
    page.get_by_label("Commentaire pour l'élève").fill("Bien.")
    both = "Supprimez l'autre.\nBien."
    expect(page.get_by_label("Commentaire pour l'élève")).to_have_value(both)
    expect(page.locator("#status")).to_have_text("✓ Enregistré")
    other.evaluate("dispatchEvent(new Event('focus'))")
    expect(other.get_by_label("Commentaire pour l'élève")).to_have_value(both)
    other.close()

    go("Notes")
    assert page.evaluate("document.documentElement.scrollWidth") == 1366
    go("Rendre")
    wanted = dict(zip(COPIES, (18, 12, 20, 18.5, 11, 12, 12)))
    written = [str(mark).replace(".", ",") for mark in wanted.values()]
    page.get_by_role("button", name="Copier la colonne").click()
    expect(page.get_by_text("Les notes sont copiées")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").split() == written
    table, filled = download("tableau des notes"), download("formulaire rempli")
    assert [line[1] for line in cells(table)[1:]] == written
    assert [float(line[3]) for line in cells(filled, ",")[1:]] == list(wanted.values())
    assert len(zipfile.ZipFile(download("zip de feedback")).namelist()) == len(COPIES)
    with page.expect_popup() as printed:
        page.get_by_role("link", name="Imprimer").click()
    expect(printed.value.get_by_text("L'ordre compte.")).to_have_count(3)
    page.get_by_role("button", name="Quitter").click()
    expect(page.locator("h1")).to_have_text("Le bureau est fermé")
    assert server.quitting.is_set()

    server.shelf.close()
    folder = tmp_path / "devoirs" / "Mastermind 1G2"
    by_the_desk = json.loads((folder / "resultats/resultats.json").read_bytes())
    by_the_command = pions.corriger(
        folder / "copies.zip",
        folder / "sujet.toml",
        sortie=tmp_path / "ailleurs",
        eleves=folder / "eleves.csv",
        moodle=folder / "formulaire-moodle.csv",
        ajustements=folder / "resultats/ajustements.csv",
    )
    assert marks(by_the_command) == wanted
    assert by_the_desk["copies"] == by_the_command["copies"]
    assert (tmp_path / "ailleurs/notes.csv").read_bytes() == table.read_bytes()


ANSWERS = '''def total(t):
    """Renvoie la somme de t.

    >>> total([3, 1, 3])
    7
    """
    s = 0
    for x in t:
        s = s + x
    return s
'''


def test_an_exercise_is_written_tried_and_marked_twice(page, server, tmp_path):
    from playwright.sync_api import expect

    def then(action, *arguments):
        with page.expect_navigation():
            action(*arguments)

    def press(name, role="button"):
        then(page.get_by_role(role, name=name).first.click)

    def drop(name, content):
        page.locator("[data-upload]").first.set_input_files(write(tmp_path / name, content))

    page.get_by_label("Nom", exact=True).fill("Listes")
    page.get_by_label("Vos propres exercices").check()
    press("Créer le devoir")
    page.get_by_label("Code de").fill(ANSWERS)
    press("Mettre le sujet à jour")
    press("Régler et essayer total", "link")
    page.get_by_label("Réponse à essayer").fill("")
    page.keyboard.type("def total(t):\nreturn sum(t)")
    page.get_by_role("button", name="Voir sa note").click()
    expect(page.locator("#trial")).to_contain_text("total : juste")

    press("Copies", "link")
    wrong = ANSWERS.replace("s = 0", "s = 1")
    drop("tp.zip", zipped({"Alpha Un.py": wrong, "Beta Deux.py": ANSWERS, "Eta.py": ANSWERS}))
    expect(page.get_by_text("✓ 3 copies")).to_be_visible()
    drop("autre.csv", "Élève\nEx Un\nIgrec Deux\nZed Trois")
    page.get_by_role("dialog").get_by_role("button", name="Ne rien changer").click()
    assert not (server.shelf.folder / "Listes/eleves.csv").exists()

    press("Alpha Un", "link")
    page.locator("#code [data-line='7']").click(position={"x": 5, "y": 5})
    page.get_by_label("Commentaire de la ligne 7").fill("Pourquoi 1 ?")
    page.locator(".decision input").first.fill("0,5")
    press("Copies", "link")
    drop("Alpha Un.py", ANSWERS.replace("s = 0", "s = 2"))
    expect(page.get_by_text("version 2")).to_be_visible()
    press("À voir", "link")
    press("Comparer", "link")
    press("Effacer")
    press("Annuler")
    press("À voir", "link")
    press("Comparer", "link")
    press("Garder")
    saved = cells(server.shelf.folder / "Listes/resultats/ajustements.csv")
    said = [(line[2], line[3]) for line in saved[1:]]
    assert sorted(said) == [("", "Pourquoi 1 ?"), ("0,5", "")]
