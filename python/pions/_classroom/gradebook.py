"""A graded class, and its stored form. Keys of resultats.json are added, never changed."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any

from pions._assignment.assignment import Assignment
from pions._classroom.decision import Waiting
from pions._classroom.gradebook_rows import Item, Row
from pions._classroom.register import Register
from pions._classroom.similarity import Likeness
from pions._classroom.standing import State
from pions._classroom.summary import remarks
from pions._copies.model import Document
from pions._core import __version__
from pions._model.result import Verdict
from pions._sandbox.protections import Protections

FORMAT = 1


@dataclass(frozen=True)
class MarkChange:
    """A mark that differs from the one in the results folder."""

    row: Row
    before: float
    exercises: tuple[str, ...]


@dataclass
class Gradebook:
    assignment: Assignment
    provisional: bool
    rows: list[Row]
    set_aside: list[tuple[Document, str]]
    protections: Protections
    warnings: list[str]
    interrupted: bool
    likenesses: list[Likeness]
    waiting: list[Waiting]
    register: Register
    changes: list[MarkChange] = field(default_factory=list)

    @property
    def marks(self) -> list[float]:
        return [row.mark for row in self.rows if row.mark is not None]

    @property
    def all_warnings(self) -> list[str]:
        places = (f"{each.decision.path.name}, ligne {each.decision.line}" for each in self.waiting)
        waiting = (
            f"En attente ({place}). {each.told}" for place, each in zip(places, self.waiting)
        )
        return [*self.warnings, *waiting]

    @property
    def has_fault(self) -> bool:
        return any(row.state is State.FAULT for row in self.rows)

    def as_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": __version__,
            "note_sur": self.assignment.out_of,
            "sujet": self.assignment.as_json(),
            "provisoire": self.provisional,
            "interrompu": self.interrupted,
            "protections": {
                "actives": list(self.protections.active),
                "absentes": list(self.protections.missing),
            },
            "avertissements": self.all_warnings,
            "notes_modifiees": [
                {"eleve": each.row.name, "avant": each.before, "apres": each.row.mark}
                for each in self.changes
            ],
            "copies": [_row(row) for row in self.rows],
            "ressemblances": [each.as_json() for each in self.likenesses],
            "fichiers_ecartes": [
                {"fichier": document.path, "raison": reason} for document, reason in self.set_aside
            ],
        }

    def json_text(self) -> str:
        """Writes resultats.json in ASCII, which every pipe and every default encoding reads
        alike."""
        return json.dumps(self.as_json(), indent=1) + "\n"


def main_file(row: Row) -> str | None:
    """The file in which most of the functions were found."""
    if not row.copy:
        return None
    versions = (version for item in row.items for version in item.standing.versions)
    found = [each.path for each in versions if each.result.verdict is not Verdict.NOT_FOUND]
    documents = [document for document, _ in row.copy.programs] or row.copy.documents
    return max((document.path for document in documents), key=found.count)


def _row(row: Row) -> dict[str, Any]:
    documents = row.copy.documents if row.copy else []
    return {
        "eleve": row.name,
        "fichier": main_file(row),
        "note": row.mark,
        "etat": row.state.value,
        "note_ajustee": row.imposed_mark is not None,
        "penalite": row.penalty,
        "retard": row.late or None,
        "commentaire": row.comment_as_read(None) or None,
        "remarques": remarks(row),
        "dans_la_liste": row.listed,
        "identifiant_moodle": row.moodle_id,
        "page": row.page,
        "fichiers": [{"fichier": each.path, "raison": each.reason or None} for each in documents],
        "exercices": {item.task.name: _item(item) for item in row.items},
    }


def _item(item: Item) -> dict[str, Any]:
    standing, maximum = item.standing, item.task.points
    return {
        **standing.as_json(maximum),
        "points": item.points,
        "etat": (State.CHANGED if item.is_outdated else standing.state).value,
        "erreurs": [kind.title for kind in item.mistakes],
        "points_automatiques": item.automatic,
        "ajuste": item.adjusted is not None,
        "commentaire": item.comment or None,
        "versions": [
            {
                "fichier": each.path,
                "verdict": each.result.verdict.value,
                "points": each.result.points(maximum),
            }
            for each in standing.versions
        ],
    }
