"""Turns edits into the student's own terms: their lines, a question, and the teacher's diff."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import NamedTuple

from pions._model.result import EditedFile, Pointer, Repair
from pions._repair.edits.edit import Change, EditKind, Piece, applied
from pions._source.source import CodeLine, Location, Source

QUESTIONS = {
    EditKind.SYNTAX: "Python ne peut pas lire cette ligne. Relisez-la signe par signe, "
    "indentation comprise : qu'est-ce qui manque, ou qu'est-ce qui est en trop ?",
    EditKind.PASTED: "Ce code contient des signes copiés-collés que Python refuse : espaces "
    "insécables, guillemets typographiques. Que se passe-t-il si vous retapez ces lignes ?",
    EditKind.UNKNOWN_NAME: "Python ne connaît pas un des noms de cette ligne. Où est-il défini, "
    "et s'écrit-il exactement ainsi ?",
    EditKind.VARIABLE: "Dites ce que contient chaque variable de cette ligne. Est-ce bien celle "
    "qu'il faut, à chaque endroit ?",
    EditKind.COMPARISON: "Lisez cette comparaison à voix haute, avec les valeurs de l'exemple. "
    "Est-elle vraie exactement quand il le faut ?",
    EditKind.CONDITION: "Évaluez cette condition morceau par morceau, avec les valeurs de "
    "l'exemple. Dit-elle ce que vous vouliez dire ?",
    EditKind.BARE_ALTERNATIVE: "De chaque côté de or ou de and, Python attend une condition "
    "entière. Une valeur écrite toute seule est-elle vraie ou fausse ?",
    EditKind.OPERATOR: "Faites ce calcul à la main sur l'exemple. Est-ce la bonne opération ?",
    EditKind.ASSIGNMENT: "Que vaut la variable juste avant cette ligne, et juste après ? Est-ce "
    "ce que vous vouliez ?",
    EditKind.VALUE: "Cette ligne contient une valeur écrite en toutes lettres. Est-ce la bonne, "
    "dans tous les cas qui passent par ici ?",
    EditKind.BOUND: "Écrivez la plus petite et la plus grande valeur que donne cette ligne. En "
    "manque-t-il une, ou y en a-t-il une de trop ?",
    EditKind.ROWS: "Cette ligne décide du nombre d'essais. Comptez-les : que vaut le compteur au "
    "premier essai, et au dernier ?",
    EditKind.INDEX_OR_ITEM: "Sur cette ligne, qu'est-ce qui est un indice, qu'est-ce qui est un "
    "élément, et qu'est-ce qui est la liste entière ?",
    EditKind.CALL: "Que fait exactement la fonction ou la méthode utilisée ici ? Est-ce ce qu'il "
    "vous faut, et est-elle bien appelée ?",
    EditKind.TYPE: "De quel type est chaque valeur de cette ligne : nombre, texte, booléen, "
    "liste, tuple ? Est-ce celui qu'attend la suite ?",
    EditKind.SHARED_LIST: "La liste de cette ligne est modifiée ailleurs. Qui d'autre s'en sert "
    "encore à ce moment-là ?",
    EditKind.SWAP: "Sur cette ligne, chaque valeur est-elle à la bonne place ?",
    EditKind.BRANCH: "Cette ligne doit-elle être examinée dans tous les cas, ou seulement quand "
    "le test précédent a échoué ?",
    EditKind.REPETITION: "Après ce passage, faut-il recommencer, passer à la suite, ou tout "
    "arrêter ?",
    EditKind.TURNS: "Chaque tour de cette boucle ajoute-t-il forcément un élément ? Sait-on "
    "d'avance combien de tours il faudra ?",
    EditKind.DEPTH: "Combien de fois cette ligne doit-elle s'exécuter, et à quel moment ? "
    "Comparez avec ce que dit son indentation.",
    EditKind.ORDER: "Dans quel ordre Python fait-il les choses ici ? Qu'est-ce qui doit être "
    "fait, ou vérifié, en premier ?",
    EditKind.REVERSED: "Comparez le résultat obtenu à celui qui est attendu. Dans quel ordre ses "
    "éléments ont-ils été trouvés, et dans quel ordre les faut-il ?",
    EditKind.EXTRA: "Cette ligne change une valeur. Notez-la juste avant et juste après, sur "
    "l'exemple : devait-elle changer à ce moment-là ?",
    EditKind.EXTRA_EXIT: "Cette ligne quitte la boucle ou la fonction. Tout le travail est-il fini "
    "quand Python y arrive ?",
    EditKind.EXTRA_TEST: "Ce test traite un cas à part. L'énoncé le demande-t-il ?",
    EditKind.TWO_RETURNS: "Un return arrête la fonction : celui qui le suit ne s'exécute jamais. "
    "Comment renvoyer deux valeurs d'un seul coup ?",
    EditKind.SHADOWING: "Cette variable porte le nom d'une fonction, et la cache. Quel autre nom "
    "pourrait-elle prendre ?",
    EditKind.LOST_RESULT: "Cette ligne obtient une valeur. Que devient cette valeur ensuite : qui"
    " la reçoit ?",
    EditKind.NO_RETURN: "Si aucun return ne l'a arrêtée avant, la fonction se termine sous cette "
    "ligne. Que renvoie-t-elle alors ?",
    EditKind.NO_START: "Que valent les variables de cette ligne la première fois qu'elle "
    "s'exécute ? Et la fois suivante ?",
    EditKind.NO_STEP: "Il manque une instruction dans ce bloc. Qu'est-ce qui doit être fait avant"
    " de continuer ?",
    EditKind.NO_TEST: "Cette condition oublie un cas. Que donne-t-elle sur l'exemple, et que "
    "devrait-elle donner ?",
    EditKind.NO_GUARD: "Cette ligne s'exécute chaque fois que Python y arrive. Y a-t-il des cas où "
    "il ne le faudrait pas ?",
    EditKind.COMPUTATION: "Faites à la main, sur l'exemple, ce que fait cette ligne. Qu'aurait-il "
    "fallu obtenir à cet endroit ?",
    EditKind.LOOP: "Écrivez les tours que fait cette boucle sur l'exemple. Est-ce que ce sont ceux "
    "qu'il faut, ni plus ni moins ?",
    EditKind.STUCK_LOOP: "Pour que cette boucle s'arrête, sa condition doit devenir fausse. "
    "Qu'est-ce qui doit changer à chaque tour, et quelle ligne s'en charge ?",
    EditKind.NOT_CALLED: "Cette ligne nomme une fonction, mais ne l'appelle pas : sans "
    "parenthèses, ce nom n'est pas son résultat. Fallait-il l'appeler, ou prendre une variable ?",
    EditKind.CALLED_TWICE: "Cette fonction est déjà appelée plus haut dans le même tour, et chaque "
    "appel recommence son travail. Comment garder son résultat pour s'en resservir ?",
    EditKind.NOT_REPEATED: "Cette ligne ne s'exécute qu'une fois, avant la boucle. Ne faut-il pas "
    "la refaire à chaque tour ?",
    EditKind.EDGE_CASE: "La fonction commence ici. Que fait-elle de la plus petite donnée "
    "possible ?",
}


@dataclass(frozen=True)
class Revision:
    """A program, the pieces of it that may be edited, and the changes made to them so far."""

    sources: list[Source]
    pieces: list[Piece]
    changes: tuple[Change, ...] = ()
    notebook_cells: Mapping[str, int] = field(default_factory=dict)
    """The number that a running notebook shows beside each of its cells, by filename."""

    @classmethod
    def of_cells(cls, sources: list[Source]) -> Revision:
        """Makes each script or cell one piece."""
        pieces = [Piece("", name, 1, f"{text}\n") for name, text in cells_of(sources).items()]
        return cls(sources, pieces)

    def with_changes(self, changes: Iterable[Change]) -> Revision:
        return replace(self, changes=(*self.changes, *changes))

    def line(self, rank: int, line: int) -> CodeLine:
        """Gives a line of a piece, as the student wrote it."""
        piece = self.pieces[rank]
        lines = piece.text.split("\n")
        line = min(max(line, 1), len(lines))
        location = Location.compiled_as(piece.filename, piece.first_line + line - 1)
        if piece.filename in self.notebook_cells:
            location = replace(location, file="", cell=self.notebook_cells[piece.filename])
        return CodeLine(location, piece.name, lines[line - 1].rstrip())

    @property
    def listing(self) -> tuple[CodeLine, ...]:
        return tuple(
            self.line(rank, line)
            for rank, piece in enumerate(self.pieces)
            for line in range(1, piece.text.count("\n") + 1)
        )

    @property
    def pointers(self) -> list[Pointer]:
        """One for each change. Pasted signs are one slip, however many pieces have them."""
        original = texts = [piece.text for piece in self.pieces]
        pointers: list[Pointer] = []
        for rank, edit in self.changes:
            line = self.line(rank, _line_before(original[rank], texts[rank], edit.line))
            line = replace(line, function=edit.function or line.function)
            question = QUESTIONS[edit.kind]
            is_repeated = any(each.question == question for each in pointers)
            if not (edit.kind is EditKind.PASTED and is_repeated):
                pointers.append(Pointer(line, question))
            texts = applied(texts, Change(rank, edit))
        return pointers

    @property
    def edited_cells(self) -> dict[str, str]:
        texts, cells = [piece.text for piece in self.pieces], cells_of(self.sources)
        for change in self.changes:
            texts = applied(texts, change)
        # From the last piece up, so that the lines of the others stay where they were.
        for piece, text in sorted(zip(self.pieces, texts), key=lambda pair: -pair[0].first_line):
            lines, start = cells.get(piece.filename, "").split("\n"), piece.first_line - 1
            lines[start : start + piece.text.count("\n")] = text.split("\n")[:-1]
            cells[piece.filename] = "\n".join(lines)
        return cells

    @property
    def edited_sources(self) -> list[Source]:
        cells = self.edited_cells
        return [
            replace(source, cells=tuple(cells[name] for name in cells_of([source])))
            for source in self.sources
        ]

    @property
    def repair(self) -> Repair:
        return repair_of(self.pointers, self.sources, self.edited_cells)


def cells_of(sources: Sequence[Source]) -> dict[str, str]:
    """Gives each script or cell, by the name under which it is compiled."""
    return {
        source.location(rank, 1).filename: cell
        for source in sources
        for rank, cell in enumerate(source.cells)
    }


def repair_of(edits: list[Pointer], sources: list[Source], after: dict[str, str]) -> Repair:
    before = cells_of(sources)
    files = [
        EditedFile(name, text, after[name]) for name, text in before.items() if after[name] != text
    ]
    changed = {file.filename for file in files}
    names = next((names for each in sources if changed & (names := cells_of([each])).keys()), {})
    return Repair(tuple(edits), tuple(files), "\n\n".join(after[name] for name in names))


def _line_before(original: str, edited: str, line: int) -> int:
    """Finds where a line of the edited text was before earlier edits moved it."""
    old, new = ([each.strip() for each in text.split("\n")] for text in (original, edited))
    if 0 < line <= len(new) and old.count(new[line - 1]) == 1:
        return old.index(new[line - 1]) + 1
    for _, start, stop, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if first < line <= last:
            return max(1, min(start + line - first, max(stop, start + 1)))
    return line


_CONTEXT = 2


class DiffLine(NamedTuple):
    sign: str
    """ "-" for a line removed, "+" for one added, " " for context, "@" for the name of a file."""
    number: int | None
    """In the student's own file or cell."""
    text: str


def diff_lines(repair: Repair) -> list[DiffLine]:
    return [line for file in repair.files for line in _file_lines(file)]


def _file_lines(file: EditedFile) -> Iterator[DiffLine]:
    before, after = file.before.split("\n"), file.after.split("\n")
    for group in SequenceMatcher(None, before, after, False).get_grouped_opcodes(_CONTEXT):
        yield DiffLine("@", None, file.filename)
        for change, start, stop, new_start, new_stop in group:
            sign = " " if change == "equal" else "-"
            yield from (DiffLine(sign, rank + 1, before[rank]) for rank in range(start, stop))
            if change != "equal":
                yield from (DiffLine("+", None, text) for text in after[new_start:new_stop])
