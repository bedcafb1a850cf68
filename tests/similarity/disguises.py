"""Ways to hide a copy. They use Python's parser, and so share nothing with what they test."""

import ast
import builtins
import random

WORDS = ["alors", "bravo", "couleur", "encore", "essai", "gagné", "jeu", "perdu", "pion", "tour"]
_BUILT_IN = {name for owner in (builtins, list, str, dict, set) for name in dir(owner)}


def disguised(text, *disguises, seed=0):
    """Always reformatted: comments go, and quotes, brackets and spaces become Python's own."""
    tree, chance = ast.parse(text), random.Random(seed)
    for disguise in disguises:
        disguise(tree, chance)
    return ast.unparse(ast.fix_missing_locations(tree)).replace("    ", "\t") + "\n"


def rename(tree, chance):
    fields = {
        ast.Name: "id",
        ast.Attribute: "attr",
        ast.arg: "arg",
        ast.keyword: "arg",
        ast.FunctionDef: "name",
        ast.ClassDef: "name",
    }
    named = [(node, fields[type(node)]) for node in ast.walk(tree) if type(node) in fields]
    bound = {
        getattr(node, field)
        for node, field in named
        if not isinstance(node, ast.keyword) and not isinstance(getattr(node, "ctx", 0), ast.Load)
    }
    new = {old: f"{chance.choice(WORDS)}_{n}" for n, old in enumerate(sorted(bound - _BUILT_IN))}
    for node, field in named:
        setattr(node, field, new.get(getattr(node, field), getattr(node, field)))
    for node in ast.walk(tree):
        if isinstance(node, ast.Global):
            node.names = [new.get(name, name) for name in node.names]


def reword(tree, chance):
    """Other messages, more of them, and docstrings."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value:
            node.value = _sentence(chance)
        elif isinstance(node, ast.FunctionDef):
            node.body.insert(0, ast.Expr(ast.Constant(_sentence(chance))))
    for block in _blocks(tree):
        if chance.random() < 0.2:
            message = ast.parse(f"print({_sentence(chance)!r})").body[0]
            block.insert(chance.randrange(len(block)), message)


def reorder(tree, chance):
    """Shuffles the functions, and exchanges neighbours that have no variable in common."""
    for block in _blocks(tree):
        ranks = [rank for rank, node in enumerate(block) if isinstance(node, ast.FunctionDef)]
        for rank, node in zip(ranks, chance.sample([block[rank] for rank in ranks], len(ranks))):
            block[rank] = node
        for rank in range(len(block) - 1):
            one, other = block[rank : rank + 2]
            are_apart = _can_move(one) and _can_move(other) and not _names(one) & _names(other)
            if are_apart and chance.random() < 0.7:
                block[rank : rank + 2] = other, one


DISGUISES = {
    "reformatted": (),
    "renamed": (rename,),
    "reworded": (reword,),
    "reordered": (reorder,),
    "all": (rename, reword, reorder),
}


def _sentence(chance):
    return " ".join(chance.sample(WORDS, 4))


def _blocks(tree):
    bodies = (getattr(node, field, None) for node in ast.walk(tree) for field in ("body", "orelse"))
    return [body for body in bodies if isinstance(body, list) and body]


def _can_move(node):
    return isinstance(node, (ast.Assign, ast.AugAssign, ast.Expr))


def _names(node):
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
