"""Mastermind worked out the slow and obvious way, to check the package against."""

from collections import Counter
from itertools import product


def score(secret, guess):
    well_placed = sum(hidden == guessed for hidden, guessed in zip(secret, guess))
    return well_placed, sum((Counter(secret) & Counter(guess)).values()) - well_placed


def all_codes(regles):
    for code in product(regles.couleurs + [None] * regles.vides, repeat=regles.longueur):
        colours = [peg for peg in code if peg is not None]
        if regles.doublons or len(set(colours)) == len(colours):
            yield list(code)


def still_possible(regles, rows):
    return [
        code for code in all_codes(regles) if all(score(code, guess) == got for guess, got in rows)
    ]
