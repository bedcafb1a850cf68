"""Drawings as text, SVG and HTML. They need no dependency, and escape whatever users wrote."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pions._core.games import read_drawn_board, read_drawn_list


class Dessin:
    """Une image dans un notebook, du texte ailleurs. Son attribut svg contient l'image."""

    def __init__(self, text: str, html: str, svg: str) -> None:
        self._text = text
        self._html = html
        self.svg = svg

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return self._html


def dessiner(
    contenu: Sequence[Any],
    ciblesLignes: Sequence[int] | None = None,
    ciblesColonnes: Sequence[int] | None = None,
    *,
    sommes: bool = False,
) -> Dessin:
    """Renvoie le dessin d'une liste de couleurs, ou d'un plateau d'Objectif Somme.

    Un notebook l'affiche s'il termine la cellule. Ailleurs dans la cellule, écrivez
    display(dessiner(...)) ; dans un programme, print(dessiner(...)).

    contenu : une liste de pions (None pour un trou), ou un plateau (une liste de lignes).
    ciblesLignes, ciblesColonnes : les cibles à écrire autour du plateau.
    sommes : True pour écrire aussi la somme de chaque ligne et de chaque colonne.

    >>> dessiner(["rouge", "vert", None, "noir"])
    [R] [V] [-] [N]  (rouge, vert, trou, noir)
    """
    from pions._ui.board import board_html, board_text
    from pions._ui.pegs import code_html, code_labels, code_text
    from pions._ui.svg import board_document, code_document

    items = _read_content(contenu)
    if ciblesLignes is not None or ciblesColonnes is not None or sommes or _is_board(items):
        board = read_drawn_board(items, ciblesLignes, ciblesColonnes)
        forms = (board_text, board_html, board_document)
        return Dessin(*(draw(*board, sums=sommes) for draw in forms))
    text = f"{code_labels(items)}  ({code_text(items)})" if items else "(aucun pion)"
    return Dessin(text, code_html(items), code_document(items))


def _read_content(contenu: Sequence[Any]) -> list[Any]:
    kind = type(contenu)
    if kind.__module__.partition(".")[0] == "pions" and hasattr(kind, "_repr_html_"):
        raise TypeError(
            f"contenu : un objet {kind.__name__} se dessine tout seul. Écrivez son nom à la fin "
            "d'une cellule, ou donnez-le à print."
        )
    items = read_drawn_list(contenu, "contenu")
    if items and all(map(_is_named_code, items)):
        raise TypeError(
            "contenu est une liste de codes : dessinez-les un par un, avec une boucle for."
        )
    return items


def _is_named_code(item: object) -> bool:
    return isinstance(item, list) and any(isinstance(peg, str) and peg.isalpha() for peg in item)


def _is_board(items: list[Any]) -> bool:
    has_rows = any(isinstance(item, (list, tuple)) or getattr(item, "ndim", 0) for item in items)
    return has_rows and not any(isinstance(item, str) for item in items) and not _are_rgb(items)


def _are_rgb(items: list[Any]) -> bool:
    """Triples of single digits would be all but black: those are the rows of a board."""
    pegs = [item for item in items if item is not None]
    if not all(isinstance(peg, tuple) and len(peg) == 3 for peg in pegs):
        return False
    return len(pegs) < len(items) or any(level not in range(10) for peg in pegs for level in peg)
