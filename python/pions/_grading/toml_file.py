"""Reading TOML as a teacher types it. A line that cannot be read comes with its likely fix."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from pions._core.grading import parse_toml
from pions._text.decoding import decode, plain_lines

_LARGEST_FILE = 200_000
# A pattern for a line that TOML refuses, and the likely fix. The first match wins.
_SYNTAX_FIXES = (
    (r"[“”«»‘’]", 'Remplacez les guillemets typographiques par des guillemets droits : "ainsi".'),
    (r"(?i)=\s*(true|false|vrai|faux|oui|non)\b", "Écrivez true ou false, en minuscules."),
    (r"=\s*[\d.,]+\s*%", 'Un pourcentage s\'écrit entre guillemets : "25 %".'),
    (r"=\s*\d+,\d", "Un nombre décimal s'écrit avec un point : 2.5"),
    (r"^[^=\[]*:", "Une valeur se donne avec le signe = : points = 8"),
    (r"^\s*\[[^\]]*$", "Il manque le crochet fermant ]."),
    (r"^[^=]*[^\x00-\x7f]", "Les noms de clés et de blocs s'écrivent sans accent."),
    (r"^\s*\[.*\w \w", "Un nom de bloc ne contient pas d'espace : écrivez boucle_principale."),
    (r"=\s*\(", "Une liste s'écrit entre crochets : [1, 2, 3]"),
    (r";", "Les éléments d'une liste sont séparés par des virgules."),
    (r"=[\s\[]*[^\W\d]", 'Un texte s\'écrit entre guillemets : "ainsi".'),
    (r"=\s*(#.*)?$", "Il manque la valeur après le signe =."),
)


def parsed(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise ValueError(
            "c'est un dossier, et il faut un fichier."
            if path.is_dir()
            else "ce fichier n'existe pas."
        )
    with path.open("rb") as file:
        data = file.read(_LARGEST_FILE + 1)
    if len(data) > _LARGEST_FILE or data.startswith((b"PK\x03\x04", b"%PDF", b"{\\rtf")):
        raise ValueError(
            "un sujet est un petit fichier de texte brut au format TOML (200 ko au plus)."
        )
    text = plain_lines(decode(data)).replace("\xa0", " ").replace("\u202f", " ")
    # A French hand writes [règles] and [barème], which TOML only allows between quotes.
    text = re.sub(r"(?im)^(\s*\[?\s*(?:r|bar))[èé](gle|me)", r"\1e\2", text)
    try:
        return parse_toml(text)
    except ValueError as error:
        reason, offset = error.args
        rank = text.encode()[:offset].count(b"\n")
        line = text.split("\n")[rank].strip()
        raise ValueError(
            f"ligne {rank + 1}, « {line[:80]} » : {_syntax_fix(line, reason)}"
        ) from None


def _syntax_fix(line: str, reason: str) -> str:
    if "duplicate" in reason:
        return "cette clé ou ce bloc figure deux fois. Gardez-en un seul."
    code = re.sub(r'"[^"]*"', '""', line).split("#")[0]
    usual = (
        "Une ligne s'écrit clé = valeur, ou [bloc] ; vérifiez les guillemets, virgules et crochets."
    )
    return "cette ligne est illisible. " + next(
        (fix for found, fix in _SYNTAX_FIXES if re.search(found, code)), usual
    )
