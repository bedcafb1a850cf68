"""Run in the kit's folder: opens the desk as a teacher does, starts an assignment, and quits."""

import json
import re
import subprocess
import sys
import tempfile
from urllib.request import ProxyHandler, Request, build_opener

with tempfile.TemporaryDirectory() as folder:
    words = [sys.executable, "bureau_pions.py", folder, "--sans-navigateur"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as desk:
        assert desk.stdout
        address = next(line.decode().strip() for line in desk.stdout if b"http://" in line)
        origin = {"Origin": address.rsplit("/", 2)[0]}
        fetch = build_opener(ProxyHandler({})).open
        try:
            created = json.load(fetch(Request(f"{address}nouveau", b"nom=a&modele=somme", origin)))
            page = fetch(origin["Origin"] + created["go"]).read().decode()
            fetch(f"{address}static/desk.js")
            print(*re.findall("<h1>(.*?)</h1>", page))
        finally:
            fetch(Request(f"{address}quitter", b"", origin))
