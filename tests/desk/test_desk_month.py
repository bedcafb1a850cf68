"""Seeded months at the desk, against a model of who handed in what and what each was given.

Every copy, comment and mark is a word that names its owner, so that none can stray unseen.
"""

import copy
import os
import random
import re
import shutil
from dataclasses import dataclass, field

import pytest
from classroom_kit import marks, write, zipped
from desk_kit import Client

import pions
from pions._desk.server import Server

NAMES = ("Alpha Un", "Beta Deux", "Gamma Trois", "Delta Quatre", "Epsilon Cinq")
SUBJECT = "note_sur = 100\n[exercices.projet]\npoints = 100\nmanuel = true\n"


@dataclass
class Model:
    work: dict = field(default_factory=dict)
    """By author: the version that they last handed in."""
    points: dict = field(default_factory=dict)
    """By author: the points, and the version that they were for."""
    comments: dict = field(default_factory=dict)
    penalties: dict = field(default_factory=dict)
    pairs: dict = field(default_factory=dict)
    """By partner: the author, and the partner's own version when the pair was last confirmed."""
    has_a_list: bool = False

    def author(self, name):
        return self.pairs.get(name, (name,))[0]

    def is_in_doubt(self, name):
        return name in self.pairs and self.pairs[name][1] != self.work.get(name)

    def mark(self, name):
        points, version = self.points.get(self.author(name), (None, None))
        if points is None or version != self.work[self.author(name)] or self.is_in_doubt(name):
            return None
        return points - self.penalties.get(name, 0)

    @property
    def students(self):
        return [e for e in NAMES if self.has_a_list or e in self.work or e in self.pairs]


class Month:
    def __init__(self, folder, seed):
        self.folder, self.chance, self.serial = folder, random.Random(seed), 10
        self.model, self.before = Model(), {}
        write(folder / "sujet.toml", SUBJECT)
        self.open()
        self.export()

    def open(self):
        self.server = Server(self.folder).__enter__()
        self.desk = Client(self.server.address, self.folder)

    def fresh(self):
        self.serial += 1
        return self.serial

    def handle(self, name):
        """The list writes names its own way."""
        return name.upper() if self.model.has_a_list else name

    def with_work(self):
        return self.chance.choice([e for e in NAMES if self.model.author(e) in self.model.work])

    def export(self):
        model = self.model
        for name in self.chance.sample(NAMES, 2):
            model.work[name] = self.fresh()
        files = {
            f"{name}_{NAMES.index(name) + 1}_assignsubmission_file_/tp.py": f"v{version}x = 1"
            for name, version in model.work.items()
        }
        return self.desk.drop({"export.zip": zipped(files)})

    def single_file(self):
        name = self.chance.choice(sorted(self.model.work))
        self.model.work[name] = version = self.fresh()
        return self.desk.drop({f"{name}.py": f"v{version}x = 1"})

    def give_points(self):
        name = self.with_work()
        author = self.model.author(name)
        self.model.points[author] = points, _ = self.fresh(), self.model.work[author]
        return self.on_exercise(name, "points", str(points))

    def comment(self):
        name = self.with_work()
        self.model.comments[self.model.author(name)] = text = f"mot{self.fresh()}x"
        return self.on_exercise(name, "commentaire", text)

    def on_exercise(self, name, field, value):
        return self.desk.do(
            "exercice", value, eleve=self.handle(name), exercice="projet", champ=field
        )

    def penalise(self):
        name = self.with_work()
        self.model.penalties[name] = points = NAMES.index(name) + 1
        return self.desk.do("penalite", str(points), eleve=self.handle(name), champ="points")

    def pair(self):
        model = self.model
        busy = {*model.pairs, *(author for author, _ in model.pairs.values())}
        free = [name for name in model.work if name not in busy]
        if len(free) > 1:
            author, partner = self.chance.sample(free, 2)
            model.pairs[partner] = author, model.work[partner]
            return self.desk.do("binome", self.handle(partner), eleve=self.handle(author))

    def separate(self):
        if self.model.pairs:
            partner = self.chance.choice(sorted(self.model.pairs))
            del self.model.pairs[partner]
            return self.desk.do("separer", eleve=self.handle(partner))

    def settle(self):
        model, name = self.model, self.with_work()
        author, keeps = model.author(name), self.chance.random() < 0.6
        if model.is_in_doubt(name):
            del model.pairs[name]
            model.pairs |= {name: (author, model.work[name])} if keeps else {}
        elif author in model.points and model.points[author][1] != model.work[author]:
            points, _ = model.points.pop(author)
            model.points |= {author: (points, model.work[author])} if keeps else {}
        else:
            return None
        return self.desk.do("trancher", "garder" if keeps else "effacer", eleve=self.handle(name))

    def change_the_list(self):
        self.model.has_a_list ^= True
        if not self.model.has_a_list:
            return self.desk.do("retirer", quoi="liste")
        names = self.chance.sample([name.upper() for name in NAMES], len(NAMES))
        return self.desk.drop({"liste.csv": "\n".join(["Élève", *names])})

    def undo(self):
        page = self.desk.get("copies").body.decode()
        step = re.search(r'id="undo".*? value="(\w*)"', page)[1]
        if step in self.before:
            self.desk.do("annuler", step)
            self.model = self.before.pop(step)

    def restart(self):
        self.server.__exit__()
        self.open()

    def kill(self, action):
        """Goes on from the folder as it was at one of the action's renames."""
        self.restart()
        real, moments = os.replace, []

        def photographed(origin, target):
            moments.append(self.folder.with_name(f"moment-{self.serial}-{len(moments)}"))
            shutil.copytree(self.folder, moments[-1], ignore=shutil.ignore_patterns("*verrou"))
            real(origin, target)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(os, "replace", photographed)
            self.take(action)
            self.server.__exit__()
        if moments:
            shutil.rmtree(self.folder)
            shutil.copytree(self.chance.choice(moments[-4:]), self.folder)
        for moment in moments:
            shutil.rmtree(moment)
        self.open()

    def take(self, action):
        before = copy.deepcopy(self.model)
        if answer := action():
            assert "steps" in answer, answer
            self.before.setdefault(answer["steps"]["undo"][0], before)

    def check(self):
        model = self.model
        expected = {self.handle(name): model.mark(name) for name in model.students}
        assert {k: int(v) if v else None for k, v in self.desk.marks().items()} == expected
        for name in (each for each in model.students if model.author(each) in model.work):
            page, author = self.desk.text("page", eleve=self.handle(name)), model.author(name)
            assert re.findall(r"\bv(\d+)x", page) == [str(model.work[author])]
            assert re.findall(r"mot\d+x", page) == [*filter(None, [model.comments.get(author)])]
        return expected

    def check_the_command(self):
        roster = self.folder / "eleves.csv" if self.model.has_a_list else None
        files = (self.folder / "copies.zip", self.folder / "sujet.toml")
        results = pions.corriger(*files, sortie=self.folder / "resultats", eleves=roster)
        assert marks(results) == self.check()


@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_lost_or_strays_and_the_command_agrees(tmp_path, seed):
    month = Month(tmp_path / "devoir", seed)
    changes = [month.export, month.single_file, month.comment, month.penalise, month.pair]
    changes += [month.separate, month.change_the_list, *[month.give_points, month.settle] * 2]
    try:
        for _ in range(30):
            event = month.chance.choices(["change", "undo", "kill", "command"], [12, 3, 1, 1])[0]
            if event == "change":
                month.take(month.chance.choice(changes))
            elif event == "kill":
                month.kill(month.chance.choice(changes))
            else:
                (month.undo if event == "undo" else month.check_the_command)()
            month.check()
        month.check_the_command()
    finally:
        month.server.__exit__()
    assert not list(month.folder.glob("resultats/.pions-????????"))
