"""The strategies written from their definitions, with none of the solver's shortcuts."""

from functools import cache
from math import prod

import numpy as np
from mastermind_oracle import all_codes

CRITERIA = {
    "knuth": max,
    "parts": lambda sizes: -len(sizes),
    "esperance": lambda sizes: sum(size * size for size in sizes),
    "entropie": lambda sizes: prod(size**size for size in sizes),
}


class Oracle:
    """Codes are known by their rank, and an answer is 10 × well placed + misplaced."""

    def __init__(self, regles):
        self.codes = list(all_codes(regles))
        symbols = [*regles.couleurs, None]
        pegs = np.array([[symbols.index(peg) for peg in code] for code in self.codes])
        bags = (pegs[:, :, None] == np.arange(len(symbols))).sum(axis=1)
        well_placed = (pegs[:, None] == pegs[None]).sum(axis=2)
        present = np.minimum(bags[:, None], bags[None]).sum(axis=2)
        self.answers = (9 * well_placed + present).tolist()
        self.best = cache(self._best)

    def classes(self, guess, secrets):
        classes, answers = {}, self.answers[guess]
        for secret in secrets:
            classes.setdefault(answers[secret], []).append(secret)
        return {answer: tuple(members) for answer, members in sorted(classes.items())}

    def choose(self, strategy, secrets):
        if strategy == "premier" or len(secrets) == 1:
            return secrets[0]
        if strategy == "optimale":
            return self.best(secrets)[1]

        def rating(guess):
            return CRITERIA[strategy](list(map(len, self.classes(guess, secrets).values())))

        return min(self._in_tie_order(secrets), key=rating)

    def tree(self, strategy, secrets=None):
        secrets = secrets or tuple(range(len(self.codes)))
        guess = self.choose(strategy, secrets)
        return {
            "proposition": self.codes[guess],
            "possibles": len(secrets),
            "peut_gagner": guess in secrets,
            "suite": {
                f"{answer // 10},{answer % 10}": self.tree(strategy, members)
                for answer, members in self.classes(guess, secrets).items()
                if members != (guess,)
            },
        }

    def _in_tie_order(self, secrets):
        return [*secrets, *range(len(self.codes))]

    def _best(self, secrets):
        """The least total and its guess. The only bound is that n codes cost 2n - 1 or more."""
        best = (float("inf"), None)
        for guess in self._in_tie_order(secrets):
            if best[0] == 2 * len(secrets) - 1:
                break
            classes = [part for part in self.classes(guess, secrets).values() if part != (guess,)]
            if secrets in classes:
                continue
            total = len(secrets) + sum(2 * len(part) - 1 for part in classes)
            for part in classes:
                if total < best[0]:
                    total += self.best(part)[0] - (2 * len(part) - 1)
            if total < best[0]:
                best = (total, guess)
        return best
