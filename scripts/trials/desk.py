"""Run in the kit's folder: opens the desk as a teacher does, grades a copy, and prints its mark."""

from __future__ import annotations

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

COPY = Path("enseignant/classe/eleve-01.py")
BOUNDARY = "frontiere"


def marks_from(address: str) -> list[list[str]]:
    origin = address.rsplit("/", 2)[0]
    opener = build_opener(ProxyHandler({}))

    def fetch(path: str, body: bytes | None = None, **headers: str) -> bytes:
        request = Request(address + path, body, {"Origin": origin, **headers})
        try:
            return bytes(opener.open(request, timeout=300).read())
        except HTTPError as error:
            sys.exit(f"{path}: {error}\n{error.read()!r}")

    fetch("static/desk.js")
    fetch("nouveau", b"nom=a&modele=cours")
    head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="fichier"; filename="{COPY.name}"'
    form = f"{head}\r\n\r\n".encode() + COPY.read_bytes() + f"\r\n--{BOUNDARY}--\r\n".encode()
    fetch("devoir/a/depot", form, **{"Content-Type": f"multipart/form-data; boundary={BOUNDARY}"})
    while not json.loads(fetch("devoir/a/avancement"))["over"]:
        pass
    table = fetch("devoir/a/notes.csv").decode("utf-8-sig")
    fetch("quitter", b"")
    return list(csv.reader(table.splitlines(), delimiter=";"))


with tempfile.TemporaryDirectory() as folder:
    words = [sys.executable, "bureau_pions.py", folder, "--sans-navigateur"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as desk:
        assert desk.stdout
        try:
            shown = next(line.decode().strip() for line in desk.stdout if b"http://" in line)
            print(json.dumps(marks_from(shown)[1]))
            desk.wait(30)
        finally:
            desk.kill()
