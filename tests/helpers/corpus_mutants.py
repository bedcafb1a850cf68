"""Copies that differ from a right one by one small mechanical change."""

import ast
from dataclasses import replace

from corpus_copies import NAMES
from corpus_oracle import Game, is_right

import pions
from pions.mastermind import Regles

_PALETTES = (
    NAMES,
    ["Rouge", "Bleu", "Vert", "Jaune", "Violet", "Blanc"],
    [1, 2, 3, 4, 5, 6],
    [0, 1, 2, 3, 4, 5],
    list("RVBJON"),
)
_OPERATORS = {
    ast.Eq: (ast.NotEq, ast.LtE, ast.Is),
    ast.NotEq: (ast.Eq, ast.Gt),
    ast.Lt: (ast.LtE,),
    ast.LtE: (ast.Lt,),
    ast.Gt: (ast.GtE,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.BitAnd: (ast.BitOr,),
}
_NAMES = {"min": "max", "all": "any", "any": "all", "i": "j", "j": "i", "secret": "proposition"}
_REMOVABLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.Return, ast.Break, ast.Continue, ast.Delete)


def _replacements(node):
    yield from (other() for other in _OPERATORS.get(type(node), ()))
    if isinstance(node, ast.Constant) and type(node.value) is bool:
        yield ast.Constant(not node.value)
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (ast.Constant(node.value + gap) for gap in (-1, 1))
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in _NAMES:
        yield ast.Name(_NAMES[node.id], ast.Load())
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield node.operand
    if isinstance(node, ast.BoolOp):
        yield from node.values
    if isinstance(node, ast.While):
        yield ast.If(node.test, node.body, [])
    if isinstance(node, _REMOVABLE):
        yield ast.Pass()


def _changes(node):
    """Makes each change under `node` in turn, and undoes it when asked for the next."""
    for field, value in ast.iter_fields(node):
        holder = value if isinstance(value, list) else vars(node)
        for key in range(len(value)) if isinstance(value, list) else [field]:
            child = holder[key]
            if isinstance(child, ast.AST):
                for holder[key] in _replacements(child):
                    yield
                holder[key] = child
                yield from _changes(child)


def compiles(source):
    try:
        return bool(compile(source, "<mutant>", "exec"))
    except SyntaxError:
        return False


def mutants(copy):
    """Only the bodies of functions change, so that every mutant loads."""
    tree = ast.parse(copy.source)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    bodies = [ast.Module(function.body, []) for function in functions]
    sources = dict.fromkeys(ast.unparse(tree) + "\n" for body in bodies for _ in _changes(body))
    return [
        replace(copy, name=f"{copy.name}-{rank}", source=source)
        for rank, source in enumerate(filter(compiles, sources))
    ]


def game_for(copy):
    return next(game for game in _games(copy) if is_right(copy, game))


def _games(copy):
    """Pairs are tried on few colours: enough for a colour to be absent, or repeated."""
    rules = copy.regles
    size = len(rules.couleurs)
    if copy.exercise in ("victoire", "positionnement"):
        size = 3 if rules.doublons else rules.longueur + 1
    for palette in _PALETTES:
        regles = Regles(palette[:size], rules.longueur, doublons=rules.doublons, vides=rules.vides)
        yield Game(regles)
        if palette is _PALETTES[-1] and not rules.vides:
            yield Game(regles, as_string=True)


def verify(copy, game):
    """With the pegs imposed: otherwise a mutant could be right for some other palette."""
    rules = {
        "couleurs": game.regles.couleurs,
        "longueur": game.regles.longueur,
        "doublons": game.regles.doublons,
        "vides": game.regles.vides,
        "forme": "chaine" if game.as_string else "liste",
    }
    return pions.verifier(copy.load(), copy.exercise, sujet={"regles": rules}, afficher=False)
