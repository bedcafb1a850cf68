"""Which pairs are flagged, and what is said and shown of them."""

import json
import random
import re
from pathlib import Path

import pytest
from corpus_copies import FOLDER
from disguises import DISGUISES, disguised
from whole_games import GAMES

from pions._classroom.similarity import Submission, similar_pairs
from pions._copies.documents import read
from pions._source.source import Source

EXAMPLES = Path(__file__).parents[2] / "examples" / "classe"
PROGRAMS = {name: game.sources()[0].cells[0] for name, game in GAMES.items()}
GAME = "".join(list(PROGRAMS.values())[:4])
# The right copies of each exercise.
ANSWERS = [
    re.split(r"(?m)^# %%.*\n", path.read_text(encoding="utf-8"))[1:]
    for path in sorted(FOLDER.glob("*_right.py"))
]


def script(text):
    return Source("jeu.py", (text,), False)


def copy(name, text, *mistakes):
    return Submission(name, [script(text)], mistakes)


def honest_class(seed=0, size=11):
    chance = random.Random(seed)
    work = zip(*(chance.sample(answers, size) for answers in ANSWERS))
    return [copy(f"eleve-{rank}", "\n".join(parts)) for rank, parts in enumerate(work)]


def flagged(submissions, **more):
    return [pair.students for pair in similar_pairs(submissions, **more)]


def lines(text, span):
    return text.split("\n")[span.first - 1 : span.last]


@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_disguised_copy_is_flagged_with_its_original_alone(disguise):
    others = honest_class()
    for seed, original in enumerate([*others, copy("game", GAME)]):
        text = disguised(original.sources[0].cells[0], *DISGUISES[disguise], seed=seed)
        students = [each for each in others if each is not original]
        assert flagged([*students, original, copy("z", text)]) == [(original.name, "z")]


@pytest.mark.parametrize("seed", range(10))
def test_independent_right_copies_are_not_flagged(seed):
    assert flagged(honest_class(seed)) == []


def test_different_games_that_share_a_helper_are_not_flagged():
    assert flagged([copy(name, text) for name, text in PROGRAMS.items()]) == []


def test_the_example_class_is_not_flagged():
    students = []
    for path in sorted(EXAMPLES.glob("eleve-*")):
        files = sorted(path.glob("*.py")) if path.is_dir() else [path]
        documents = [read((f.name,), lambda _, f=f: f.read_bytes()) for f in files]
        students.append(Submission(path.name, [each.source for each in documents if each.source]))
    assert sum(bool(each.sources) for each in students) >= 10
    assert flagged(students) == []


def test_one_short_function_is_never_enough():
    for text in ANSWERS[-1]:
        assert flagged([copy("a", text), copy("b", text)]) == []


def test_starter_code_does_not_count():
    students = [copy(each.name, GAME + each.sources[0].cells[0]) for each in honest_class(size=2)]
    assert flagged(students) == [("eleve-0", "eleve-1")]
    assert flagged(students, starter=[script(GAME)]) == []
    twin = Submission("twin", students[0].sources)
    assert flagged([*students, twin], starter=[script(GAME)]) == [("eleve-0", "twin")]


def test_a_few_copies_of_one_program_are_flagged_but_not_half_of_the_class():
    same = [copy(f"same-{rank}", GAME) for rank in range(11)]
    assert len(flagged([*honest_class(), *same[:4]])) == 6
    assert flagged([*honest_class(), *same]) == []


def test_partners_are_flagged_only_with_others():
    students = [copy(name, GAME) for name in "abc"]
    assert flagged(students, partners=[("b", "a")]) == [("a", "c"), ("b", "c")]


def test_a_rare_mistake_tips_the_balance_and_a_common_one_does_not():
    mistake = "victoire : ordre ignoré"
    beginnings = ("\n".join(GAME.split("\n")[:length]) for length in range(100, 0, -1))
    text = next(each for each in beginnings if not flagged([copy("a", each), copy("b", each)]))
    both = [copy("a", text, mistake), copy("b", text, mistake)]
    (pair,) = similar_pairs(both)
    assert pair.mistakes == (mistake,)
    assert f"une erreur rare : « {mistake} »" in pair.sentence
    assert flagged([*both, copy("c", "", mistake)]) == []


def test_mistakes_alone_flag_nobody():
    students = [Submission(each.name, each.sources, "uvwxyz") for each in honest_class(size=2)]
    assert flagged(students) == []


def test_the_most_alike_come_first_whatever_the_order_given():
    first, second, *_ = (each.sources[0].cells[0] for each in honest_class())
    students = [copy("a", GAME + first), copy("b", GAME + ANSWERS[0][0] + ANSWERS[1][0])]
    students += [copy("c", second), copy("d", second)]
    assert flagged(students) == [("c", "d"), ("a", "b")]
    assert similar_pairs(students) == similar_pairs(students[::-1])


def test_passages_give_the_same_lines_in_a_script_and_a_notebook():
    cells = re.split(r"(?m)^(?=def )", GAME)[::-1]
    notebook = Submission("b", [Source("tp.ipynb", tuple(cells), True)])
    (pair,) = similar_pairs([copy("a", "# Mon jeu\n\n" + GAME), notebook])
    shown = []
    for left, right in pair.passages:
        assert (left.file, left.cell, right.file) == ("jeu.py", None, "tp.ipynb")
        assert lines("# Mon jeu\n\n" + GAME, left) == lines(cells[right.cell - 1], right)
        shown += lines(cells[right.cell - 1], right)
    assert len(list(filter(str.strip, shown))) >= 0.9 * len(GAME.replace("\n\n", "\n").splitlines())


def test_a_pair_as_json():
    (pair,) = similar_pairs([copy("b", "\n" + GAME.strip()), copy("a", GAME.strip())])
    last = len(GAME.strip().split("\n"))
    place = {"fichier": "jeu.py", "cellule": None}
    assert json.loads(json.dumps(pair.as_json())) == {
        "eleves": ["a", "b"],
        "part": 1,
        "phrase": pair.sentence,
        "erreurs_communes": [],
        "passages": [[{**place, "debut": 1, "fin": last}, {**place, "debut": 2, "fin": last + 1}]],
    }
    assert "100 %" in pair.sentence


@pytest.mark.parametrize("damage", ["print((1)", "x = [1,", "x = 1))", "x = 'a", '"""', "\0 é ?"])
def test_a_syntax_error_hides_nothing(damage):
    (pair,) = similar_pairs([copy("a", GAME), copy("b", f"{damage}\n{GAME}")])
    assert pair.share > 0.95


def test_layout_hides_nothing():
    spread = re.sub(r"(?m)^([^'\"\n]*\()", "\\1\n\n ", GAME).replace(" = ", " = \\\n  ")
    packed = re.sub(r"(?m)^( *if .*:)\n +(break|continue|return.*)$", r"\1 \2", GAME)
    pairs = similar_pairs([copy("a", GAME), copy("b", spread), copy("c", packed)])
    assert [pair.share for pair in pairs] == [1, 1, 1]


def test_another_spelling_of_a_sum_or_a_test_hides_nothing():
    one = GAME + "if len(secret) == 4 and 0 != bien:\n    mal += 1\n"
    other = GAME + "if (4 == len(secret)) and bien != 0:\n    mal = mal + 1\n"
    (pair,) = similar_pairs([copy("a", one), copy("b", other)])
    assert pair.share == 1


@pytest.mark.parametrize("piece", ["", "(", "-", "x = x\n", "a.", '"', '"""\n', "if x:", "x+="])
def test_text_that_is_no_program_is_not_flagged(piece):
    assert flagged([copy(name, piece * 20_000) for name in "ab"]) == []


def test_less_is_enough_where_the_class_does_not_converge():
    def found_among(others):
        shorts = (text for text in ANSWERS[1] if text.count("\n") == 13)
        pairs = {t: [copy("a", t), copy("b", disguised(t, *DISGUISES["all"]))] for t in shorts}
        return {text for text, pair in pairs.items() if flagged([*others, *pair]) == [("a", "b")]}

    games = [copy(name, text) for name, text in PROGRAMS.items()]
    functions = [copy(f"eleve-{rank}", text) for rank, text in enumerate(ANSWERS[-1])]
    assert found_among(functions) < found_among(games)
