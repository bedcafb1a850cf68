"""Explains a syntax error in French, whatever the version of Python that found it."""

from __future__ import annotations

import re

from pions._core.text import IN_STRING, code_only, unmatched_brackets

CLOSERS = {"(": ")", "[": "]", "{": "}"}

_OPEN_STRING = "un guillemet n'est pas refermé, ou une apostrophe coupe le texte"
_WORD_AFTER_STRING = re.compile(rf"{IN_STRING}(?!(?:and|or|if|else|in|for)\b)\w")

# Matched against Python's message.
_BY_MESSAGE = {
    r"U\+00A0|U\+202F": "une espace insécable, sans doute copiée-collée, remplace une espace",
    r"[‘’“”«»]": "des guillemets typographiques remplacent des guillemets droits (\" ou ')",
    r"null bytes|invalid (non-printable )?character": "un caractère n'est pas permis en Python",
    r"triple-quoted": "un texte ouvert par trois guillemets n'est jamais refermé",
    r"unterminated|EOL while": _OPEN_STRING,
    r"tabs and spaces": "l'indentation mélange des tabulations et des espaces",
    r"expected an indented block": "après « : », il faut au moins une ligne indentée",
    r"unexpected indent": "cette ligne est trop indentée, ou la précédente ne l'est pas assez",
    r"unindent": "l'indentation de cette ligne ne correspond à aucune des précédentes",
    r"'return' outside": "« return » est en dehors de la fonction : il faut l'indenter",
    r"outside loop|properly in loop": "« break » et « continue » s'emploient dans une boucle",
    r"duplicate argument": "deux paramètres portent le même nom",
    r"global|nonlocal": "« global » et « nonlocal » se placent en tête de la fonction, "
    "et ne s'appliquent pas à un paramètre",
    r"default argument|without a default": "un paramètre sans valeur par défaut doit précéder "
    "ceux qui en ont une",
    r"call to 'print'": "il faut des parenthèses après « print »",
    r"too many|too complex|recursion": "le code est trop imbriqué pour Python",
}
# Matched against the line, since Python 3.9 calls all of these "invalid syntax".
_BY_LINE = {
    r"^\s*(?:else\s+if|elseif|elsif)\b": "« sinon si » s'écrit « elif »",
    r"^\s*else\b\s*[^\s:]": "« else » ne prend pas de condition : utilisez « elif »",
    r"=<|=>": "les comparaisons s'écrivent « <= » et « >= »",
    r"&&|\|\|": "« et » s'écrit « and », et « ou » s'écrit « or »",
    r"\w(?:\+\+|--)\s*$": "pour ajouter ou retirer 1, on écrit « += 1 » ou « -= 1 »",
    r"^\s*(?:def|class|if|elif|else|for|while|try|except|finally|with)\b(?!.*:(?![^][]*\]))": (
        "il manque « : » à la fin de la ligne"
    ),
    r"^\s*(?:if|elif|while|return|assert)\b[^(:]*[^=!<>:(]=[^=]": (
        "pour comparer deux valeurs, il faut « == » et non « = »"
    ),
    r"^\s*(?:Def|DEF|If|For|While|Else|Elif|Return|Import)\b": (
        "les mots-clés de Python s'écrivent en minuscules"
    ),
    r"^\s*(?:fonction\s+|function\s+)?(?!if|elif|while|for)\w+\s*\(.*\)\s*:\s*$": (
        "une fonction se définit avec le mot « def »"
    ),
}
_BY_VAGUER_MESSAGE = {
    r"forgot a comma": "il manque sans doute une virgule",
    r"cannot assign|'=='": "à gauche de « = », il faut une variable ; pour comparer, c'est « == »",
    r"f-string": "les accolades de ce texte formaté sont mal écrites",
}
_LONGEST_LINE_EXAMINED = 300


def explain(error: Exception, lines: list[str], first: int, last: int) -> tuple[int, str]:
    """Gives the line to look at, between `first` and `last`, and what is wrong with it."""
    line = min(max(getattr(error, "lineno", None) or first, first), last)
    message = getattr(error, "msg", None) or str(error) or "too complex"
    if explanation := _first_match(_BY_MESSAGE, message):
        return line, explanation
    text = "\n".join(lines[first - 1 : last])
    code = code_only(text).split("\n")[line - first]
    if _WORD_AFTER_STRING.search(code):
        return line, _OPEN_STRING
    for opening, closing in unmatched_brackets(text):
        if opening:
            sign = opening[2]
            return first + opening[
                0
            ], f"il manque un « {CLOSERS[sign]} » pour refermer un « {sign} »"
        if closing:
            return first + closing[0], f"le signe « {closing[2]} » ne referme rien"
    return line, (
        _first_match(_BY_LINE, code[:_LONGEST_LINE_EXAMINED])
        or _first_match(_BY_VAGUER_MESSAGE, message)
        or "Python ne comprend pas cette ligne"
    )


def _first_match(explanations: dict[str, str], text: str) -> str | None:
    return next((said for pattern, said in explanations.items() if re.search(pattern, text)), None)
