from collections.abc import Sequence
from typing import Any

__all__ = [
    "IN_STRING",
    "SCREEN_KINDS",
    "code_only",
    "decode",
    "defined_classes",
    "defined_functions",
    "edit_toml",
    "imports",
    "logical_lines",
    "parse_toml",
    "screen_numbers",
    "similar_pairs",
    "unmatched_brackets",
    "unstyled",
]

_Bracket = tuple[int, int, str]
_Span = tuple[int, int, int]

IN_STRING: str
SCREEN_KINDS: dict[str, bool]

def decode(data: bytes) -> str: ...
def parse_toml(text: str) -> dict[str, Any]: ...
def edit_toml(text: str, changes: Sequence[tuple[Sequence[str], object]]) -> str: ...
def code_only(source: str) -> str: ...
def logical_lines(source: str) -> list[tuple[int, int]]: ...
def unmatched_brackets(source: str) -> list[tuple[_Bracket | None, _Bracket | None]]: ...
def defined_functions(cells: Sequence[str]) -> set[str]: ...
def defined_classes(cells: Sequence[str]) -> set[str]: ...
def imports(cells: Sequence[str]) -> list[tuple[str, list[str]]]: ...
def screen_numbers(text: str, kind: str) -> dict[Any, int]: ...
def unstyled(text: str) -> str: ...
def similar_pairs(
    copies: Sequence[tuple[Sequence[str], Sequence[str]]], starter: Sequence[str]
) -> list[tuple[tuple[int, int], float, list[str], list[list[_Span]]]]: ...
