import random
import re

import pytest
from somme_oracle import EXAM, EXAM_SOLUTION, RULES, brute_force, forced, lines, ones, planted

from pions.objectif_somme import Grille, Partie, generer


def agrees(solution, decided):
    return all(bool(solution[r][c]) == kept for (r, c), kept in decided.items())


def check_steps(puzzle, solutions):
    """Replays the explanation against every solution and the rules. Gives the rules used."""
    board, named, decided = puzzle.plateau, lines(puzzle), {}
    explanation = puzzle.expliquer()
    for step in explanation:
        made = dict.fromkeys(step.cases, step.action == "garder")
        assert made and not made.keys() & decided.keys()
        simpler = RULES[: RULES.index(step.regle)] if step.regle in RULES else RULES
        assert not any(forced(r, board, decided, line) for r in simpler for line in named.values())
        if step.regle in RULES:
            assert made.items() <= forced(step.regle, board, decided, named[step.ligne]).items()
            check_words(step, board, decided, named[step.ligne])
        left = [solution for solution in solutions if agrees(solution, made)]
        assert 0 < len(left) < len(solutions) if step.regle == "choix" else left == solutions
        solutions = left
        decided.update(made)
    assert [explanation[-1].plateau] == solutions
    return {step.regle for step in explanation}


def check_words(step, board, decided, line):
    cells, target = line
    missing = target - sum(board[r][c] for r, c in cells if decided.get((r, c)))
    assert re.search(rf"{step.ligne} (doit faire|font déjà sa cible,) {target}\b", step.texte)
    assert re.findall(r"il manque (\d+)", step.texte) == [str(missing)] * (0 < missing < target)
    for written in re.findall(r"\d(?: \+ \d)+", step.texte):
        assert eval(written) == missing
    crossing = (lambda r, c: f"C{c}") if step.ligne[0] == "L" else (lambda r, c: f"L{r}")
    conclusion = step.texte.split(f"On {step.action[:-1]} ")[1]
    assert re.findall(r"le (\d) \((\w+)\)", conclusion) == [
        (str(board[r][c]), crossing(r, c)) for r, c in step.cases
    ]


def test_every_step_is_sound_and_the_simplest():
    used = check_steps(EXAM, [EXAM_SOLUTION])
    for seed in range(40):
        for shape, digits in [((3, 5), range(1, 10)), ((5, 4), (1, 2, 3)), ((2, 6), (2, 3, 4))]:
            puzzle, _ = planted(seed, *shape, digits)
            used |= check_steps(puzzle, brute_force(puzzle))
    for seed in range(25):
        puzzle, _ = planted(seed, 9, 9)
        used |= check_steps(puzzle, puzzle.solutions())
    assert used == {*RULES, "absurde", "recherche", "choix"}


def test_a_generated_puzzle_is_explained_without_guessing():
    for seed in range(5):
        puzzle = generer(12, 10, niveau="difficile", graine=seed)
        assert check_steps(puzzle, puzzle.solutions()) <= set(RULES)


def test_the_exams_first_step():
    digits = "le 8 (C0), le 6 (C1), le 8 (C2) et le 8 (C3)"
    assert EXAM.indice().texte == f"L4 doit faire 4. On vide {digits}, plus grands que 4."
    assert str(EXAM.expliquer()[0]) == EXAM.indice().texte
    assert EXAM.indice(EXAM_SOLUTION) is None


def test_hints_chain_to_the_solution():
    board, kept = EXAM.plateau, []
    for _ in range(25):
        if step := EXAM.indice(board, kept):
            board, kept = step.plateau, step.gardees
    assert board == EXAM_SOLUTION


def test_from_any_position_a_mistake_comes_first_and_hints_win():
    for seed in range(150):
        draw = random.Random(seed)
        puzzle, _ = planted(seed, 3, 4, (1, 2, 3))
        solutions, game, decided, first_wrong = brute_force(puzzle), Partie(puzzle), {}, None
        for cell in draw.sample([(r, c) for r in range(3) for c in range(4)], draw.randrange(6)):
            decided[cell] = draw.random() < 0.5
            (game.garder if decided[cell] else game.vider)(*cell)
            if not first_wrong and not any(agrees(s, decided) for s in solutions):
                first_wrong = cell
        if hint := game.indice():
            assert (hint.regle == "erreur") == bool(first_wrong)
            assert not first_wrong or hint.cases == [first_wrong]
        for _ in range(24):
            game.suivre_indice()
        assert game.gagnee and game.plateau in solutions


@pytest.mark.parametrize(
    ("rows", "columns", "cause"),
    [
        ([3, 5], [4, 4], "les chiffres de L1 ne peuvent pas faire 5"),
        ([0, 7], [3, 4], "chaque ligne doit garder un chiffre"),
        ([3, 4], [4, 6], "font 7 en tout, et celles des colonnes 10"),
        ([1, 4], [3, 2], "toutes les cibles à la fois"),
    ],
)
def test_a_puzzle_without_solution_says_why(rows, columns, cause):
    puzzle = Grille([[1, 2], [3, 4]], rows, columns)
    for use in (puzzle.expliquer, puzzle.indice, lambda: Partie(puzzle)):
        with pytest.raises(ValueError, match=f"pas de solution : .*{cause}"):
            use()


def test_moves_and_undo():
    game = Partie(EXAM)
    assert [game.annuler(), game.vider(0, 3), game.vider(0, 3), game.garder(1, 0)] == [0, 1, 0, 1]
    assert (game.plateau[0], game.gardees) == ([7, 9, 2, 0, 2], [(1, 0)])
    assert game.recommencer() and (game.plateau, game.gardees) == (EXAM.plateau, [])
    assert game.annuler() and game.garder(0, 3) and game.remettre(1, 0)
    assert (game.plateau, game.gardees) == (EXAM.plateau, [(0, 3)])


def test_any_solution_wins():
    for emptied in ([(0, 0), (1, 1)], [(0, 1), (1, 0)]):
        game = Partie(ones(2, 1))
        for cell in emptied:
            assert not game.gagnee
            game.vider(*cell)
        assert game.gagnee and game.indice() is None
