"""Makes each change to an assignment's files as one step, which can be undone and done again.

A step's folder holds the files as they would be on its other side, so both are one exchange.
"""

from __future__ import annotations

import json
import os
import shutil
import time
import uuid
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from pions._student import records
from pions._text.saving import Content, holds, write_files

FOLDER = ".pions-historique"
_MOST_STEPS, _MOST_BYTES = 200, 2_000_000_000
_SMALL_FILE = 10_000_000
# Within this, the saves of one field are a single piece of typing.
_TYPING_SECONDS = 15


@dataclass(frozen=True)
class Step:
    name: str
    label: str
    """In French, for the teacher."""
    files: dict[str, str]
    """The state in which it left each, by path from the assignment's folder."""
    topic: str = ""
    time: float = 0
    size: int = 0


@dataclass(frozen=True)
class Steps:
    done: list[Step] = field(default_factory=list)
    undone: list[Step] = field(default_factory=list)


class History:
    """Hold the folder's lock to use it."""

    def __init__(self, folder: Path, drafts: Path) -> None:
        self._folder, self._drafts = folder, drafts
        self._journal = folder / FOLDER / "journal.json"

    @property
    def steps(self) -> Steps:
        with suppress(OSError, ValueError, records.Malformed):
            return records.read(json.loads(self._journal.read_bytes()), Steps)
        return Steps()

    def change(self, label: str, changes: Mapping[Path, Content], topic: str = "") -> None:
        """`topic` names the field that is being typed in."""
        changes = {p: c for p, c in changes.items() if not (isinstance(c, bytes) and holds(p, c))}
        if not changes:
            return
        done = self.steps.done
        files = {
            os.path.relpath(path, self._folder): _state(each) for path, each in changes.items()
        }
        size = sum(path.stat().st_size for path in changes if path.is_file())
        step = Step(uuid.uuid4().hex[:8], label, files, topic, time.time(), size)
        if done and self._goes_on(done[-1], step):
            self._write(changes, Steps([*done[:-1], replace(step, name=done[-1].name)]), None)
            return
        done = [*done[1 - _MOST_STEPS :], step]
        while len(done) > 1 and sum(each.size for each in done) > _MOST_BYTES:
            del done[0]
        self._write(changes, Steps(done), step)

    def _goes_on(self, last: Step, step: Step) -> bool:
        is_soon = step.time - last.time < _TYPING_SECONDS and last.files.keys() == step.files.keys()
        return bool(step.topic) and step.topic == last.topic and is_soon and not self._edited(last)

    def turn(self, name: str) -> str:
        """Undoes the last step, or does again the last that was undone. Says which."""
        done, undone = list(self.steps.done), list(self.steps.undone)
        source, target = (done, undone) if done and done[-1].name == name else (undone, done)
        if not source or source[-1].name != name:
            raise ValueError("Autre chose a été fait depuis. Rechargez la page.")
        step = source.pop()
        if edited := self._edited(step):
            raise ValueError(
                f"{edited} a été modifié hors du bureau depuis : ce travail serait perdu."
            )
        others = {file: self._kept(step, file) for file in step.files}
        contents = {file: path if path.exists() else None for file, path in others.items()}
        files = {file: _state(content) for file, content in contents.items()}
        target.append(Step(uuid.uuid4().hex[:8], step.label, files, size=step.size))
        changes = {self._folder / file: content for file, content in contents.items()}
        self._write(changes, Steps(done, undone), target[-1])
        return f"{'Annulé' if target is undone else 'Rétabli'} : {step.label}."

    def _edited(self, step: Step) -> str:
        changed = (
            file for file, state in step.files.items() if _state(self._folder / file) != state
        )
        return Path(next(changed, "")).name

    def _kept(self, step: Step, file: str) -> Path:
        return self._journal.parent / step.name / str(list(step.files).index(file))

    def _write(self, changes: Mapping[Path, Content], steps: Steps, keeper: Step | None) -> None:
        kept = {}
        if keeper:
            kept = {path: self._kept(keeper, file) for path, file in zip(changes, keeper.files)}
        journal = {self._journal: json.dumps(records.write(steps)).encode()}
        write_files({**changes, **journal}, self._drafts, kept.get, is_precious=True)
        names = {step.name for step in (*steps.done, *steps.undone)}
        for path in self._journal.parent.iterdir():
            if path.name not in names and path != self._journal:
                shutil.rmtree(path, ignore_errors=True)


def _state(content: Content) -> str:
    if isinstance(content, Path):
        size = content.stat().st_size if content.is_file() else None
        if size is None or size > _SMALL_FILE:
            return str(size or "")
        content = content.read_bytes()
    if content is None or len(content) > _SMALL_FILE:
        return str(len(content or b"") or "")
    return f"{len(content)}:{zlib.crc32(content)}"
