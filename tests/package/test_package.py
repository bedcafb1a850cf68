"""What a user meets first: the import, the help, the command, the docs' examples."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pions
import pions.mastermind
import pions.objectif_somme

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (pions, pions.mastermind, pions.objectif_somme)
    for name in module.__all__
}
DOCUMENTED = sorted(name for name, value in PUBLIC.items() if callable(value))


def python(*arguments):
    return subprocess.run(
        [sys.executable, "-X", "utf8", *arguments], capture_output=True, encoding="utf-8"
    )


def failed_examples(text, name, variables):
    test = doctest.DocTestParser().get_doctest(text, variables, name, None, 0)
    return (
        doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
        .run(test)
        .failed
    )


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```pycon" in page.read_text("utf-8")],
    ids=lambda page: page.name,
)
def test_examples_in_the_docs(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    assert failed_examples("\n".join(blocks), page.name, {"__name__": "__main__"}) == 0


def test_links_in_the_docs():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


@pytest.mark.parametrize("name", DOCUMENTED)
def test_help_has_a_signature_and_true_examples(name):
    value = PUBLIC[name]
    assert inspect.isclass(value) or inspect.signature(value) is not None
    assert value.__doc__
    members = (
        [member for key, member in vars(value).items() if key[0] != "_"]
        if inspect.isclass(value)
        else []
    )
    homes = (pions, sys.modules[name.rpartition(".")[0]])
    variables = {key: getattr(home, key) for home in homes for key in home.__all__}
    for documented in (value, *members):
        text = inspect.getdoc(documented) or ""
        assert failed_examples(text, name, {**variables, "pions": pions}) == 0


def test_the_course_signatures():
    palette = "['rouge', 'vert', 'bleu', 'jaune', 'orange', 'noir']"
    signatures = {
        "random_combinaison": (
            f"(couleurs={palette}, longueur=4, *, doublons=False, vides=False, graine=None)"
        ),
        "victoire": "(secret, proposition)",
        "positionnement": "(secret, proposition)",
        "teste_solution": "(plateau, ciblesLignes, ciblesColonnes)",
    }
    for name, signature in signatures.items():
        assert str(inspect.signature(getattr(pions, name))) == signature
        assert ">>>" in getattr(pions, name).__doc__


def test_the_import_loads_nothing_else():
    program = (
        "import sys; before = set(sys.modules); import pions; print(*set(sys.modules) - before)"
    )
    loaded = python("-c", program).stdout.split()
    assert {name for name in loaded if not name.startswith("pions._core")} == {"pions"}


def test_students_need_nothing_but_the_wheel():
    program = """
import sys
sys.modules.update(dict.fromkeys(["jinja2", "rich", "psutil", "numpy"]))
sys.modules.update(dict.fromkeys(["subprocess", "signal", "threading"]))
from pions import *
from pions.mastermind import Partie
from pions.objectif_somme import generer
sujet = {"regles": {"longueur": 3}}
report = verifier(lambda s, p: s[0] == p[0], "victoire", sujet=sujet, afficher=False)
pictures = [report, Partie(), generer(graine=1), dessiner(COULEURS)]
print(report.verdict, all("<" in picture._repr_html_() for picture in pictures))
"""
    result = python("-c", program)
    assert result.stdout == "faux True\n", result.stderr


def test_a_mistyped_name_gets_a_suggestion():
    with pytest.raises(AttributeError, match="« positionnement »"):
        _ = pions.positionement


def test_one_version():
    version = re.search(
        r'^version = "(.+)"', (ROOT / "Cargo.toml").read_text("utf-8"), re.MULTILINE
    )[1]
    assert pions.__version__ == version
    assert python("-m", "pions", "--version").stdout == f"pions {version}\n"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["corige"], "Vouliez-vous dire « corriger » ?"),
        (["corriger"], "il manque"),
        (["mastermind", "--graine"], "il manque la valeur"),
        (["mastermind", "--graine", "x"], "n'est pas un nombre entier"),
        (["mastermind", "--\x1b[2J"], "argument inconnu : --\\x1b[2J"),
    ],
)
def test_usage_errors_are_in_french(words, message):
    result = python("-m", "pions", *words)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_every_command_has_help_in_french():
    commands = re.findall(r"^  (\w+)  ", python("-m", "pions").stdout, re.MULTILINE)
    assert {"corriger", "mastermind", "match", "somme", "fiche"} <= set(commands)
    for command in commands:
        text = python("-m", "pions", command, "--help").stdout
        assert text.startswith(f"usage : pions {command}")
        assert "affiche cette aide" in text
