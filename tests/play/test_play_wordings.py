"""Answers and endings are read in any wording."""

import pytest
from whole_games import REPEATS, SCORER

from pions._assignment.assignment import Task
from pions._play.player import play
from pions._source.source import Source

GAME = """
import random, sys
print("Trouvez le code secret de quatre pions que j'ai choisi.")
lignes, secret = [], {draw}
while True:
    essai = ""
    while len(essai) != 4 or set(essai) - set("RVBJON"):
        essai = input("Essai : ")
    secret = secret or random.choices("RVBJON", k=4)
    b, m = comparer(secret, essai)
    lignes.append((essai, b, m))
    {answer}
    if b == 4:
        {win}
        break
    if len(lignes) == 10:
        {loss}
        break
"""
USUAL = {
    "draw": "random.choices('RVBJON', k=4)",
    "answer": "print(b, 'bien', m, 'mal')",
    "win": "print('Gagné')",
    "loss": "print('Perdu')",
}
STYLES = {
    "spelled": {
        "answer": "n = 'aucun un deux trois quatre'.split(); print(1, n[b], 'noir', n[m], 'gris')"
    },
    "zeros left out": {"answer": "b and print('Placés :', b); m and print('Ailleurs :', m)"},
    "a sentence for one answer": {"answer": "print('Presque !' if b == 3 else f'{b}A{m}B')"},
    "blanks in colour": {"answer": r"print('\033[41m  \033[0m ' * b + '\033[47m  \033[0m ' * m)"},
    "history": {"answer": "print(lignes)"},
    "taunts": {"answer": "print(b, m, random.choice(['Allez !', 'Encore 2 ou 3', 'Hmm']))"},
    "drawn after the first guess": {"draw": "None"},
    "says it while leaving": {"win": "sys.exit('Gagné')", "loss": "sys.exit('Perdu')"},
    "both words in a win": {"win": "print('Tu as gagné, je suis perdu')", "loss": "print('Perdu')"},
    "a tally": {"win": "print('Gagné : 1\\nPerdu : 0')", "loss": "print('Gagné : 0\\nPerdu : 1')"},
    "a score": {"win": "print('Vous 1, moi 0')", "loss": "print('Vous 0, moi 1')"},
    "a total": {"answer": "print(b + m, 'bien ou mal placés, dont en place :', b)"},
    "no words": {"win": "print(':)')", "loss": "print(':(')"},
}


def not_holding(sandbox, text):
    played = play(sandbox, [Source("jeu.py", (text,), False)], {}, REPEATS)
    checks = played.programme(Task("programme", 4, ())).checks
    return {check.name: check.holds for check in checks if not check.holds}


@pytest.mark.parametrize("style", STYLES)
def test_a_right_game_passes_and_a_wrong_scorer_does_not(sandbox, style):
    text = SCORER + GAME.format(**{**USUAL, **STYLES[style]})
    assert not_holding(sandbox, text) == {}
    wrong = text.replace("min(secret.count(c), essai.count(c))", "essai.count(c) * (c in secret)")
    assert not_holding(sandbox, wrong) == {"reponses": False}


@pytest.mark.parametrize("style", ["a tally", "a score", "no words"])
def test_a_win_on_the_last_row_may_not_end_as_a_loss(sandbox, style):
    text = SCORER + GAME.format(**{**USUAL, **STYLES[style]})
    wrong = text.replace("if b == 4:", "if b == 4 and len(lignes) < 10:")
    assert not_holding(sandbox, wrong) == {"dernier_coup": False}
