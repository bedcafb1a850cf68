"""A proof by patterns says exactly what running every pair says, and is never made in error."""

import random
from dataclasses import replace
from itertools import permutations

import pytest
from corpus_copies import NAMES, Copy, copies
from corpus_mutants import mutants

import pions
from pions.mastermind import Regles

ON_PAIRS = [
    copy
    for copy in copies("right") + copies("wrong")
    if copy.exercise in ("victoire", "positionnement") and "unreplayed" not in copy.words
]
SCORER = """
def positionnement(secret, essai):
    bien = sum(s == e for s, e in zip(secret, essai))
    mal = sum(e in secret for e in essai) - bien
{}
    return bien, mal
"""
SECRET, GUESS = ["noir", "bleu", "orange", "vert"], ["jaune", "noir", "vert", "rouge"]


@pytest.fixture(autouse=True)
def no_repair(monkeypatch):
    monkeypatch.setattr("pions._grading.judge_function.with_repair", lambda result, *_: result)


def scorer(before="", inside="pass"):
    lines = "\n".join("    " + line for line in inside.splitlines())
    return Copy("positionnement", "trap", "", None, (), before + SCORER.format(lines))


def verify(copy, colours, **rules):
    rules = {"couleurs": colours, "forme": "liste", "longueur": copy.length, **rules}
    return pions.verifier(copy.load(), copy.exercise, sujet={"regles": rules}, afficher=False)


def failures_on_every_pair(copy, colours):
    """As in a game, the guess's pegs are equal to the secret's and are not the same objects."""
    function, codes = copy.load(), list(permutations(colours, 4))
    typed = {peg: "".join(list(peg)) if isinstance(peg, str) else peg for peg in colours}
    return sum(
        function(list(secret), [typed[peg] for peg in guess]) != pions.positionnement(secret, guess)
        for secret in codes
        for guess in codes
    )


ONE_PAIR = f"({tuple(SECRET)}, {tuple(GUESS)})"
TRAPS = {
    "a comparison": scorer(inside=f"mal += secret == {SECRET} and essai == {GUESS}"),
    "a set of tuples": scorer(inside=f"mal += (tuple(secret), tuple(essai)) in {{{ONE_PAIR}}}"),
    "a dict outside": scorer(
        f"T = {{{ONE_PAIR}: 1}}", "mal += T.get((tuple(secret), tuple(essai)), 0)"
    ),
    "a text": scorer(inside=f"mal += str(secret + essai) == {str(SECRET + GUESS)!r}"),
    "a joined text, behind except": scorer(
        inside=f"try:\n    mal += ''.join(secret + essai) == {''.join(SECRET + GUESS)!r}\n"
        "except TypeError:\n    pass"
    ),
    "type": scorer(inside=f"mal += type(essai[0]) is str and secret + essai == {SECRET + GUESS}"),
    "isinstance": scorer(
        inside=f"mal += isinstance(essai[0], str) and secret + essai == {SECRET + GUESS}"
    ),
    "a helper": scorer(
        f"def odd(pegs):\n    return pegs == {SECRET + GUESS}", "mal += odd(secret + essai)"
    ),
    "lengths": scorer(inside="mal += list(map(len, secret + essai)) == [4, 4, 6, 4, 5, 4, 4, 5]"),
    "keywords": scorer(
        inside="T = dict(noir=1, bleu=2, orange=3, vert=4, jaune=5, rouge=6)\n"
        "mal += [T.get(peg) for peg in secret + essai] == [1, 2, 3, 4, 5, 1, 4, 6]"
    ),
    "places in the palette": scorer(
        f"C = {NAMES}",
        "places = [i for peg in secret + essai for i in range(6) if C[i] == peg]\n"
        "mal += places == [5, 2, 4, 1, 3, 5, 1, 0]",
    ),
    "a loop over the palette that keeps its order": scorer(
        f"C = {NAMES}",
        "key = 0\nfor c in C:\n"
        "    here = sum((i + 1) * (i + 1) for i in range(8) if (secret + essai)[i] == c)\n"
        "    key = 100 * key + here\n"
        "mal += key == 646504250937",
    ),
    "a table of the palette that is listed": scorer(
        f"C = {NAMES}",
        "T = {c: [i for i in range(8) if (secret + essai)[i] == c] for c in C}\n"
        "mal += list(T.values()) == [[7], [3, 6], [1], [4], [2], [0, 5]]",
    ),
    "a table of the palette where the last colour wins": scorer(
        f"C = {NAMES}",
        "T = {c in secret: c for c in C}\n"
        "mal += T[True] == secret[0] and T[False] == essai[0] and essai[1:] == secret[:3]",
    ),
    "a loop over the palette that lists": scorer(
        f"C = {NAMES}",
        "seen = []\nfor c in C:\n"
        "    seen += [i for i in range(8) if (secret + essai)[i] == c]\n"
        "mal += seen == [7, 3, 6, 1, 4, 2, 0, 5]",
    ),
    "a loop over the palette that reads its total": scorer(
        f"C = {NAMES}",
        "rank = hits = 0\nfor c in C:\n"
        "    hits += sum(c == (secret + essai)[i] for i in range(8) "
        "if [5, 2, 4, 1, 3, 5, 1, 0][i] == rank) and 1\n"
        "    rank += 1\n"
        "mal += hits == 6 and secret[0] == essai[1] and secret[3] == essai[2]",
    ),
}


@pytest.mark.parametrize("name", TRAPS)
def test_a_scorer_that_is_wrong_on_a_few_pairs_is_caught_on_each(name):
    expected = failures_on_every_pair(TRAPS[name], NAMES)
    assert 0 < expected < 500
    assert verify(TRAPS[name], NAMES).echecs == expected


@pytest.mark.parametrize(
    "inside",
    [
        "mal += secret == [5, 2, 4, 1] and essai == [3, 5, 1, 0]",
        "mal += tuple(secret + essai) in {(5, 2, 4, 1, 3, 5, 1, 0)}",
        "mal += not essai[3] and secret == [5, 2, 4, 1]",
        "mal += secret[0] > essai[1] > secret[1] > essai[0] > secret[2] > secret[3]",
        "mal += list(set(secret))[0] == secret[0] and essai == secret[::-1]",
    ],
)
def test_numbers_are_colours_too(inside):
    copy, colours = scorer(inside=inside), list(range(6))
    expected = failures_on_every_pair(copy, colours)
    assert 0 < expected < 500
    assert verify(copy, colours).echecs == expected


def test_the_order_of_a_set_is_not_taken_for_granted():
    copy = scorer(inside="mal += list(set(secret))[0] == secret[0] and essai == secret[::-1]")
    assert verify(copy, NAMES).echecs == failures_on_every_pair(copy, NAMES) > 0


def test_pegs_that_merely_hide_a_mistake_from_the_first_cases_are_not_charged():
    copy = scorer(
        inside="mal += essai == secret[::-1] and (type(secret[0]) is str or secret[0] > 4)"
    )
    report = verify(copy, NAMES)
    assert report.echecs == 360 and "autres couleurs" not in str(report)


BLIND = {
    "one loop, with marks": "left = list(secret)\nbien = mal = 0\nfor i in range(5):\n"
    "    if essai[i] == secret[i]:\n        bien += 1\n    if essai[i] in left:\n"
    "        left[left.index(essai[i])] = 'X'\n        mal += 1\nmal -= bien",
    "Counter": "mal = sum((Counter(secret) & Counter(essai)).values()) - bien",
    "a set": "mal = sum(min(secret.count(c), essai.count(c)) for c in set(secret)) - bien",
    "the palette": "mal = -bien\nfor c in C:\n    here = secret.count(c)\n"
    "    mal += min(here, essai.count(c))",
    "tables of the palette": "here = {c: secret.count(c) for c in C}\n"
    "there = {c: 0 for c in C}\nfor e in essai:\n    there[e] += 1\n"
    "mal = sum(min(here[c], there[c]) for c in C) - bien",
    "deepcopy": "left = copy.deepcopy(secret)\nmal = -bien\nfor e in essai:\n"
    "    if e in left:\n        left.remove(e)\n        mal += 1",
}


@pytest.mark.parametrize("name", BLIND)
def test_rules_too_large_to_enumerate_get_a_proof(name):
    colours = [*NAMES, "rose", "gris"]
    before = f"import copy\nfrom collections import Counter\nC = {colours}"
    report = verify(replace(scorer(before, BLIND[name]), words=("5pegs",)), colours)
    assert report.ok and "C'est donc une preuve" in str(report)


def test_large_rules_stay_a_sample_for_a_function_that_reads_its_pegs():
    copy = replace(scorer(inside="sorted(secret)"), words=("5pegs",))
    report = verify(copy, [*NAMES, "rose", "gris"])
    assert report.ok and "C'est donc une preuve" not in str(report)


def differences(copy, monkeypatch):
    """Compares whole reports, on rules that have some thousands of pairs."""
    rules = {"doublons": "repeats" in copy.words, "vides": "holes" in copy.words}
    size = 3 if rules["doublons"] else copy.length + 1
    colours = copy.colours[:size]
    short = verify(copy, colours, **rules)
    with monkeypatch.context() as patch:
        patch.setattr("pions._exercises.course.pairs._Pairs.patterns", lambda plan: None)
        whole = verify(copy, colours, **rules)
    was_cut_short = "trop lente" in str(whole)
    is_same = (str(short), short.cas, short.echecs) == (str(whole), whole.cas, whole.echecs)
    return [] if is_same or was_cut_short else [f"{copy.source}\n{short}\n{whole}"]


def test_state_is_left_to_pile_up_as_in_a_game(monkeypatch):
    copy = scorer("calls = []", "calls.append(0)\nmal += len(calls) == 7")
    assert not differences(copy, monkeypatch) and not verify(copy, NAMES).ok


@pytest.mark.long
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("copy", ON_PAIRS, ids=str)
def test_the_corpus_and_its_mutants_get_the_report_of_every_pair(copy, monkeypatch):
    others = mutants(copy) if copy.can_be_mutated and copy in copies("right") else []
    chosen = random.Random(str(copy)).sample(others, min(len(others), 8))
    found = [text for each in [copy, *chosen] for text in differences(each, monkeypatch)]
    assert not found, "\n\n".join(found)


GAME = """
class Jeu:
    TABLE = {{}}

    def __init__(self):
        self.secret = ["rouge", "vert", "bleu", "noir"]
        self.essais = []

    def bien(self, essai):
        return sum(s == e for s, e in zip(self.secret, essai))
{members}
    def positionnement(self, essai):
        {line}
        return self.bien(essai), len(set(essai) & set(self.secret)) - self.bien(essai) + odd
"""
IS_THE_PAIR = f"self.secret + essai == {SECRET + GUESS}"
METHODS = {
    "a method": (f"def autre(self, essai): return {IS_THE_PAIR}", "odd = self.autre(essai)"),
    "a class's table": (
        f"TABLE = {{{ONE_PAIR}: 1}}",
        "odd = self.TABLE.get((tuple(self.secret), tuple(essai)), 0)",
    ),
    "a property": (
        f"@property\n    def table(self): return {{{ONE_PAIR}: 1}}",
        "odd = self.table.get((tuple(self.secret), tuple(essai)), 0)",
    ),
    "a missing attribute": (
        f"def __getattr__(self, name): return {{{ONE_PAIR}: 1}}",
        "odd = self.table.get((tuple(self.secret), tuple(essai)), 0)",
    ),
    "an operator": (
        f"def __contains__(self, essai): return type(essai[0]) is str and {IS_THE_PAIR}",
        "odd = essai in self",
    ),
    "a method named as a list's": (
        f"def count(self, essai): return type(essai[0]) is str and {IS_THE_PAIR}",
        "odd = self.count(essai)",
    ),
    "a static method": (
        "@staticmethod\n    def autre(pegs): "
        f"return type(pegs[0]) is str and pegs == {SECRET + GUESS}",
        "odd = self.autre(self.secret + essai)",
    ),
}


def verify_game(folder, members, line, **rules):
    path = folder / "jeu.py"
    path.write_text(GAME.format(members=f"\n    {members}\n", line=line), encoding="utf-8")
    rules = {"couleurs": NAMES, **rules}
    return pions.verifier(path, "positionnement", sujet={"regles": rules}, afficher=False)


@pytest.mark.parametrize("name", METHODS)
def test_a_method_that_is_wrong_on_one_pair_is_caught(name, tmp_path):
    assert verify_game(tmp_path, *METHODS[name]).echecs == 1


def test_a_method_that_only_compares_pegs_gets_a_proof(tmp_path):
    rules = {"couleurs": [*NAMES, "rose", "gris"], "longueur": 5}
    told = str(verify_game(tmp_path, "", "odd = 0", **rules))
    assert "logique juste" in told and "valent pour toutes les paires" in told


@pytest.mark.parametrize("exercise", ["victoire", "positionnement"])
@pytest.mark.parametrize(
    ("colours", "length", "repeats", "holes"),
    [(2, 2, False, False), (4, 4, False, False), (3, 4, True, True), (7, 3, False, True)],
)
def test_both_sides_number_the_pairs_alike(exercise, colours, length, repeats, holes):
    """Calls take the first pairs from a short list, and judging from the whole one."""
    rules = {"couleurs": NAMES[:colours] + ["gris"] * (colours > 6), "longueur": length}
    rules |= {"doublons": repeats, "vides": holes}

    def function(secret, essai):
        well_placed = sum(s == e for s, e in zip(secret, essai))
        shared = sum(min(secret.count(peg), essai.count(peg)) for peg in set(secret))
        return secret == essai if exercise == "victoire" else (well_placed, shared - well_placed)

    report = pions.verifier(function, exercise, sujet={"regles": rules}, afficher=False)
    assert report.ok and report.cas == Regles(**rules).nombre_codes ** 2


@pytest.mark.parametrize("is_a_method", [True, False])
def test_a_mistake_on_wins_alone_is_not_hidden_by_codes_of_two_shapes(is_a_method, tmp_path):
    path = tmp_path / "jeu.py"
    method = GAME.format(members="", line="odd = 4 * (self.secret == essai)")
    function = scorer(f"secret = {SECRET}", "mal += secret == essai").source
    text = method if is_a_method else function.replace("(secret, essai):", "(essai):")
    path.write_text(text, encoding="utf-8")
    assert pions.verifier(path, "positionnement", afficher=False).echecs == 360


def test_a_stale_cache_is_not_blamed_on_is(tmp_path):
    line = (
        "if tuple(essai) in self.TABLE: return self.TABLE[tuple(essai)]\n        odd = 0\n"
        "        self.TABLE[tuple(essai)] = 0, 0"
    )
    report = verify_game(tmp_path, "def __init__(self): self.secret, self.TABLE = [], {}", line)
    assert not report.ok and "avec is" not in str(report)
