"""Reads TOML as a teacher types it, and edits it without losing their comments."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pions._core.text import decode, edit_toml, order_toml, parse_toml
from pions._text.decoding import plain_lines
from pions._text.french import ascii_only

KeyChange = tuple[Sequence[str], object]
"""The path of a key, and its new value. None takes the key out."""

_LARGEST_FILE = 200_000
_LINE = re.compile(r"""(?m)^((?:[^#"'\n]|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')*)(#.*)?""")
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
    text = as_toml(data)
    try:
        return parse_toml(text)
    except ValueError as error:
        reason, offset = error.args
        rank = text.encode()[:offset].count(b"\n")
        line = text.split("\n")[rank].strip()
        raise ValueError(
            f"ligne {rank + 1}, « {line[:80]} » : {_syntax_fix(line, reason)}"
        ) from None


def as_toml(content: bytes) -> str:
    """Takes out the liberties that an assignment file is allowed, and TOML is not."""
    text = plain_lines(decode(content))
    text = _LINE.sub(lambda line: re.sub("[\xa0\u202f]", " ", line[1]) + (line[2] or ""), text)
    # A French hand writes [règles] and [barème], which TOML only allows between quotes.
    return re.sub(r"(?im)^(\s*\[?\s*(?:r|bar))[èé](gle|me)", r"\1e\2", text)


def written(keys: Mapping[str, object], *block: str) -> str:
    """Writes these keys as TOML, under the title of their block if they have one."""
    return edit_toml("", [((*block, key), value) for key, value in keys.items()]).strip("\n")


def edited(text: str, changes: Sequence[KeyChange]) -> str:
    """Applies the changes. The comments of a key that is taken out move to the end."""
    keys = parse_toml(text)
    changed = edit_toml(text, [(_as_spelt(path, keys), value) for path, value in changes])
    lost = _comments(text) - _comments(changed)
    return "\n".join([changed.rstrip("\n"), "", *lost.elements(), ""]) if lost else changed


def ordered(text: str, block: str, names: Sequence[str]) -> str:
    return order_toml(text, _as_spelt([block], parse_toml(text))[0], names)


def folded(key: str) -> str:
    """Gives a key its plain spelling. Keys may be typed in any letter case, and with accents."""
    return ascii_only(key).strip().lower()


def _as_spelt(path: Sequence[str], table: Any) -> list[str]:
    spelt = []
    for name in path:
        keys = table if isinstance(table, dict) else {}
        key = name if name in keys else next((key for key in keys if folded(key) == name), name)
        spelt.append(key)
        table = keys.get(key)
    return spelt


def _comments(text: str) -> Counter[str]:
    return Counter(comment.rstrip() for _, comment in _LINE.findall(text) if comment)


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
