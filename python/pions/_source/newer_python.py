"""Reads code that only a newer Python accepts, or at least recognises it."""

from __future__ import annotations

import ast
import re
import sys

_NEWER_SYNTAX = {
    r"\s*match\b.+:\s*\n\s+case\b": (3, 10),
    r"\s*except\s*\*": (3, 11),
    r"\s*(?:type\s+\w+(?:\[.*\])?\s*=|(?:def|class)\s+\w+\[.+\]\s*[(:])": (3, 12),
    r"\s*except\s+[\w.]+(?:\s*,\s*[\w.]+)+\s*:": (3, 14),
    r"[^\n]*?(?<![\w\x01])t\"": (3, 14),
}
_LINES_EXAMINED = 20

_OPENING = re.compile(r"""#[^\n]*|(?:\b([rRfF]{1,2}))?('''|\"\"\"|['"])""")
_IN_A_FIELD = re.compile(rf"{_OPENING.pattern}|[][(){{}}:]|!(?!=)")
_FORBIDDEN_BEFORE_3_12 = re.compile(r"""['"\\#\n]""")
_CLOSING = {
    quote: re.compile(rf"\\[\s\S]|{quote}" + (r"|\n" if len(quote) == 1 else ""))
    for quote in ("'", '"', "'''", '"""')
}
_LONGEST_FIELD = 1_000
_DEEPEST = 10


def version_needed(code: list[str], line: int) -> str | None:
    """Gives the Python that this line needs, such as "3.10", if this one is too old for it.

    `code` holds the file's lines, without strings or comments.
    """
    text = "\n".join(each[:300] for each in code[line - 1 : line + _LINES_EXAMINED])
    for pattern, version in _NEWER_SYNTAX.items():
        if sys.version_info < version and re.match(pattern, text):
            return "{}.{}".format(*version)
    return None


def too_old(needed: str) -> str:
    own = "{}.{}".format(*sys.version_info)
    return f"cette écriture demande Python {needed} ou plus, et la correction utilise Python {own}"


def parse(text: str) -> ast.Module:
    """Parses as `ast.parse` does, and also accepts Python 3.12's f-strings."""
    try:
        return ast.parse(text)
    except SyntaxError:
        older = OlderText(text)
    return older.parse(older.text)


class OlderText:
    """A text whose f-strings hold a name in place of each expression that only 3.12 accepts there.

    Lines keep their numbers. On any version, `code_only` can then tell its strings from its code.
    """

    def __init__(self, text: str, depth: int = 0) -> None:
        self._original, self._depth = text, depth
        self._expressions: dict[str, ast.expr] = {}
        self._edits: list[tuple[int, int, str]] = []
        if depth < _DEEPEST:
            self._scan()
        pieces, position = [], 0
        for start, end, replacement in self._edits:
            pieces += [text[position:start], replacement]
            position = end
        self.text = "".join(pieces) + text[position:]

    def parse(self, part: str) -> ast.Module:
        """Parses some of `text`, and puts the expressions back."""
        tree = ast.parse(part)
        if not self._expressions:
            return tree
        for field in list(ast.walk(tree)):
            if isinstance(field, ast.FormattedValue) and isinstance(field.value, ast.Name):
                name, field.value = field.value, self._expressions.get(field.value.id, field.value)
                for node in ast.walk(field.value):
                    ast.copy_location(node, name)
        return tree

    def _scan(self) -> None:
        position = 0
        while opening := _OPENING.search(self._original, position):
            sound = len(self._edits)
            try:
                position = self._past(opening, is_outermost=True)
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                del self._edits[sound:]
                position = _string_end(self._original, opening.end(), opening[2]) or opening.end()

    def _past(self, opening: re.Match[str], is_outermost: bool) -> int:
        """Finds where this comment or string ends."""
        text, position, quote = self._original, opening.end(), opening[2]
        if not quote:
            return position
        if "f" not in (opening[1] or "").lower():
            return _string_end(text, position, quote) or position
        marks = re.compile(rf"\\N\{{|\\[^{{]|\{{\{{|\{{|{quote}" + r"|\n" * (len(quote) == 1))
        while (mark := marks.search(text, position)) and mark[0] != "\n":
            if mark[0] == quote:
                return mark.end()
            position = self._past_field(mark.end(), is_outermost) if mark[0] == "{" else mark.end()
        raise SyntaxError("unterminated f-string")

    def _past_field(self, start: int, is_outermost: bool) -> int:
        """Finds where the expression ends. Its format is then read as more of the string."""
        text, position, brackets = self._original, start, 0
        while mark := _IN_A_FIELD.search(text, position, start + _LONGEST_FIELD):
            position = mark.end()
            if mark[2]:
                position = self._past(mark, is_outermost=False)
            elif mark[0] in "}:!" and not brackets:
                if is_outermost:
                    self._replace(start, mark.start())
                return position
            else:
                brackets += (mark[0] in "([{") - (mark[0] in ")]}")
        raise SyntaxError("unterminated field")

    def _replace(self, start: int, end: int) -> None:
        written = self._original[start:end]
        # `{x=}` shows its own text, which must stay.
        if not _FORBIDDEN_BEFORE_3_12.search(written) or written.rstrip().endswith("="):
            return
        inner = OlderText(f"({written}\n)", self._depth + 1)
        statement = inner.parse(inner.text).body[0]
        assert isinstance(statement, ast.Expr)
        name = f"_pions{len(self._expressions)}"
        self._expressions[name] = statement.value
        # The line ends go before the field's brace, where a backslash cancels them.
        line_ends = "\\\n" * written.count("\n")
        self._edits.append((start - 1, end, f"{line_ends}{{{name.ljust(len(written.encode()))}"))


def _string_end(text: str, start: int, quote: str) -> int | None:
    for found in _CLOSING[quote].finditer(text, start):
        if found.group() == quote:
            return found.end()
        if found.group() == "\n":
            return found.start()
    return len(text) if len(quote) == 1 else None
