"""What copies are compared by: two statements, and the link between them.

One statement says little, since everybody writes `n = 0`. Links hold wherever the statements are
moved to, whatever is put between them, and whatever their variables are called.
"""

from __future__ import annotations

from collections.abc import Sequence

from pions._similarity.statements import Statement

Trait = tuple[str, str, str]
"""The shape of a statement, how it leads to another, and the shape of that one."""


def traits(statements: Sequence[Statement]) -> dict[Trait, list[int]]:
    """Each trait, with the ranks of the statements that it leads to."""
    found: dict[Trait, list[int]] = {}
    headers: list[Statement] = []
    last_uses: dict[str, tuple[str, int]] = {}
    for rank, statement in enumerate(statements):
        while headers and headers[-1].indent >= statement.indent:
            if headers.pop().shape.startswith("def "):
                last_uses = {}
        if statement.shape.startswith("def "):
            last_uses = {}
        links = [(headers[-1].shape, "holds")] if headers else []
        for number, name in enumerate(statement.names):
            if name in last_uses:
                shape, earlier_number = last_uses[name]
                links.append((shape, f"${earlier_number} is ${number}"))
            last_uses[name] = (statement.shape, number)
        for shape, link in links:
            found.setdefault((shape, link, statement.shape), []).append(rank)
        headers.append(statement)
    return found
