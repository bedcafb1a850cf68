"""Break some functions of a right copy: they lose points, and nothing else does."""

import ast
import random

import pytest
from classroom_kit import folder, write

import pions
from pions._cli import main

# Each spoils any function. The last three are beyond a repair.
BREAKS = (
    lambda text: text.replace("):\n", ")\n", 1),
    lambda text: text.replace("):\n", "):\n    inconnu\n", 1),
    lambda text: text.partition("\n")[0] + "\n    pass",
    lambda text: text.partition("\n")[0] + "\n    raise NotImplementedError",
    lambda text: text.partition("\n")[0] + "\n    return 1 // 0",
)


def broken(source, names, chance):
    """Gives the source with these functions broken, and the lines of all the others."""
    parts, right_lines = [], set()
    for node in ast.parse(source).body:
        text, first = ast.unparse(node), sum(part.count("\n") + 1 for part in parts) + 1
        if getattr(node, "name", "") in names:
            node.body = node.body[bool(ast.get_docstring(node)) :]
            text = chance.choice(BREAKS)(ast.unparse(node))
        else:
            right_lines.update(range(first, first + text.count("\n") + 1))
        parts.append(text)
    return "\n".join(parts) + "\n", right_lines


def check_breaks(root, subject, source, names, seeds):
    copies, plans = {}, {}
    for seed in seeds:
        chance = random.Random(seed)
        chosen = set(chance.sample(names, 1 + seed % 3))
        copies[f"eleve-{seed}.py"], right_lines = broken(source, chosen, chance)
        plans[f"eleve-{seed}"] = chosen, right_lines
    for row in pions.corriger(folder(root, copies), subject)["copies"]:
        chosen, right_lines = plans[row["eleve"]]
        losing = {name for name, each in row["exercices"].items() if each["points"] != each["sur"]}
        assert losing == chosen, copies[f"{row['eleve']}.py"]
        for each in row["exercices"].values():
            assert right_lines.isdisjoint(
                each["reparation"]["lignes"] if each["reparation"] else ()
            )


@pytest.mark.long
@pytest.mark.parametrize("model", ["mastermind", "ingenieur", "somme"])
def test_on_a_shipped_hand_out(tmp_path, monkeypatch, model):
    monkeypatch.chdir(tmp_path)
    assert main(["sujet", model]) == 0
    (answers,) = tmp_path.rglob("corrige.py")
    subject, source = answers.with_name("sujet.toml"), answers.read_text(encoding="utf-8")
    defined = [getattr(node, "name", "") for node in ast.parse(source).body]
    names = [name for name in defined if f"[exercices.{name}]" in subject.read_text("utf-8")]
    check_breaks(tmp_path, subject, source, names, range(6))


def chain(chance, length):
    """Functions on integers, each of which calls one or two of those above it."""
    functions = [f"def etape_a(n):\n    return {chance.randrange(2, 9)} * n + 1"]
    for rank in range(1, length):
        used = chance.sample(range(rank), min(rank, chance.randint(1, 2)))
        calls = " + ".join(f"etape_{'abcde'[each]}(n + {each})" for each in used)
        functions.append(
            f"def etape_{'abcde'[rank]}(n):\n    total = {calls}\n    return total + n"
        )
    return "\n".join(functions) + "\n"


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in (1, 2, 3))])
def test_on_a_chain_of_a_teachers_functions(tmp_path, seed):
    source, names = chain(random.Random(seed), 5), [f"etape_{letter}" for letter in "abcde"]
    exercises = "".join(f"E_{name} = pions.Exercice({name}, range(12))\n" for name in names)
    teacher = write(tmp_path / "ex.py", f"import pions\n{source}{exercises}")
    subject = {"exercices": {name: {"points": 4, "fichier": str(teacher)} for name in names}}
    check_breaks(tmp_path, subject, source, names, range(3 * seed, 3 * seed + 3))


PARITY = """\
import pions
def pair(n):
    return n % 2 == 0
def impair(n):
    return n % 2 == 1
def somme(n):
    return sum(range(n + 1))
A, B, C = (pions.Exercice(each, range(20)) for each in (pair, impair, somme))
"""


def graded(root, source):
    teacher = write(root / "ex.py", PARITY)
    tasks = {name: {"points": 4, "fichier": str(teacher)} for name in ("pair", "impair", "somme")}
    return pions.corriger(folder(root, {"ana.py": source}), {"exercices": tasks})["copies"][0][
        "exercices"
    ]


def test_two_functions_that_only_call_each_other_are_not_both_excused(tmp_path):
    source = "def pair(n):\n    return not impair(n)\ndef impair(n):\n    return not pair(n)\n"
    found = graded(tmp_path, source)
    assert found["pair"]["points"] + found["impair"]["points"] < 8


def test_a_function_keeps_its_own_mistake_and_its_own_line(tmp_path):
    source = "def pair(n):\n    n += 0\n    pass\ndef impair(n):\n    return pair(n + 2)\n"
    found = graded(tmp_path, source)["impair"]
    assert (found["points"], found["reparation"]["lignes"]) == (3, [5])
    assert found["reparation"]["code"].startswith(source[: source.index("    return")])


def test_a_helper_that_was_never_written_costs_its_own_points_alone(tmp_path):
    found = graded(tmp_path, "def impair(n):\n    return not pair(n)\n")
    assert [each["points"] for each in found.values()] == [0, 4, 0]


def test_a_faulty_helper_that_is_not_graded_is_charged_in_its_first_user(tmp_path):
    source = (
        "def reste(n):\n    return n % 3\n"
        "def pair(n):\n    return reste(n) == 0\ndef impair(n):\n    return reste(n) == 1\n"
    )
    found = graded(tmp_path, source)
    assert (found["pair"]["points"], found["impair"]["points"]) == (3, 4)
