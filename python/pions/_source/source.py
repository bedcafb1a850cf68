"""The text of one file of a copy, and what its tokens tell."""

from __future__ import annotations

from dataclasses import dataclass

from pions._core import text
from pions._source.location import CodeLine, Location


@dataclass(frozen=True)
class Source:
    """A script or a notebook: decoded text with "\\n" endings, without magics or shell lines."""

    name: str
    """The file's name within the copy."""
    cells: tuple[str, ...]
    """One item for a script, the code cells for a notebook."""
    notebook: bool

    def location(self, cell: int, line: int) -> Location:
        """`cell` is an index into `cells`."""
        return Location(self.name, cell + 1 if self.notebook else None, line)

    def line(self, cell: int, line: int, function: str = "<module>") -> CodeLine:
        written = "".join(self.cells[cell].split("\n")[line - 1 : line])
        return CodeLine.quoting(self.location(cell, line), function, written)

    @property
    def functions(self) -> set[str]:
        """The names given to functions, at any depth, whether or not the file is valid Python."""
        return text.defined_functions(self.cells)

    @property
    def classes(self) -> set[str]:
        return text.defined_classes(self.cells)

    @property
    def imports(self) -> list[tuple[str, list[str]]]:
        """Each module that it imports, dotted, with the names that it takes from it."""
        return text.imports(self.cells)

    @property
    def modules(self) -> set[str]:
        """The modules and packages that it imports: `import regles.arbitre` gives both names."""
        return {part for module, _ in self.imports for part in module.split(".") if part}
