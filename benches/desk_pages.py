"""How long the desk's pages take with 300 copies, a class list and a mark given to each.

python benches/desk_pages.py
"""

from __future__ import annotations

import statistics
import tempfile
import time
import zipfile
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from pions._desk.server import Server

COPIES, ROUNDS = 300, 9
SUBJECT = """\
[exercices.victoire]
points = 4
[exercices.positionnement]
points = 8
[exercices.style]
points = 2
manuel = true
"""
WORK = """\
def victoire(secret, proposition):
    return {victory}

def positionnement(secret, proposition):
    bien = sum(a == b for a, b in zip(secret, proposition))
    return bien, len(set(secret) & set(proposition)) - bien
"""
PAGES = ("sujet", "copies", "a-voir", "erreurs", "notes", "rendre", "copie?eleve=Eleve+7")


def lay_out(folder: Path) -> None:
    names = [f"Eleve {rank}" for rank in range(COPIES)]
    (folder / "resultats").mkdir(parents=True)
    (folder / "sujet.toml").write_text(SUBJECT, encoding="utf-8")
    (folder / "eleves.csv").write_text("\n".join(["Élève", *names]), encoding="utf-8")
    lines = ["élève;exercice;points", *(f"{name};style;1" for name in names)]
    (folder / "resultats/ajustements.csv").write_text("\n".join(lines), encoding="utf-8")
    with zipfile.ZipFile(folder / "copies.zip", "w") as archive:
        for rank, name in enumerate(names):
            victory = "secret == proposition" if rank % 30 else "set(secret) == set(proposition)"
            code = f"# {name}\n{WORK.format(victory=victory)}"
            archive.writestr(f"{name}_{rank + 1}_assignsubmission_file_/tp.py", code)


def measure(address: str) -> None:
    opener, origin = build_opener(ProxyHandler({})), address.rsplit("/", 2)[0]

    def timed(path: str, body: bytes | None = None) -> tuple[float, bytes]:
        start = time.perf_counter()
        content = opener.open(Request(address + path, body, {"Origin": origin})).read()
        return time.perf_counter() - start, content

    def show(label: str, times: list[float]) -> None:
        print(f"{label:<24}{statistics.median(times) * 1e3:5.0f} ms, worst {max(times) * 1e3:.0f}")

    while b'id="progress"' in timed("devoir/tp/notes")[1]:
        pass
    time.sleep(5)  # For the results folder to be written.
    show("home", [timed("")[0] for _ in range(ROUNDS)])
    for page in PAGES:
        show(page, [timed(f"devoir/tp/{page}")[0] for _ in range(ROUNDS)])
    saves, pages = [], []
    for rank in range(ROUNDS):
        query = urlencode({"eleve": f"Eleve {rank}", "exercice": "style", "champ": "points"})
        saves.append(timed(f"devoir/tp/exercice?{query}", b"valeur=2")[0])
        pages.append(timed(f"devoir/tp/copie?eleve=Eleve+{rank + 1}")[0])
    show("saving points", saves)
    show("the next copy", pages)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        lay_out(Path(scratch, "tp"))
        with Server(Path(scratch)) as server:
            measure(server.address)
    print("Target: 200 ms.")
