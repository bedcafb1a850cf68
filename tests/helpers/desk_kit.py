"""Asks a desk, started on loopback by the test, what its pages would ask."""

import html
import json
import re
import time
from http.client import HTTPConnection
from urllib.parse import quote, urlencode, urlsplit

from classroom_kit import as_bytes

NAME = "Devoir d'été"


class Client:
    def __init__(self, address, folder):
        parts = urlsplit(address)
        self.host, self.root, self.folder = parts.netloc, parts.path, folder
        self.base = f"{self.root}devoir/{quote(folder.name)}/"

    def ask(self, method, path, body=None, **headers):
        connection = HTTPConnection(self.host, timeout=60)
        connection.request(method, path, body, {k: v for k, v in headers.items() if v})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def get(self, path, **query):
        """Waits for the grading."""
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            response = self.ask("GET", f"{self.base}{path}?{urlencode(query)}")
            if b'id="progress"' not in response.body:
                return response
        raise TimeoutError(path)

    def text(self, path, **query):
        page = self.get(path, **query).body.decode().partition("<main>")[2]
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())

    def post(self, path, value="", form=None, **query):
        body = urlencode(form or {"valeur": value})
        kind = "application/x-www-form-urlencoded"
        return self._post(f"{path}?{urlencode(query, doseq=True)}", body, kind)

    def do(self, path, value="", form=None, **query):
        answer = self.post(path, value, form, **query)
        assert "problem" not in answer, answer
        return answer

    def drop(self, files, path="depot", **query):
        head = '--cut\r\nContent-Disposition: form-data; name="fichier"; filename="{}"\r\n\r\n'
        parts = (
            head.format(name).encode() + as_bytes(each) + b"\r\n" for name, each in files.items()
        )
        body = b"".join(parts) + b"--cut--\r\n"
        return self._post(f"{path}?{urlencode(query)}", body, "multipart/form-data; boundary=cut")

    def undo(self, which="undo"):
        page = self.get("copies").body.decode()
        return self.post("annuler", re.search(rf'id="{which}".*? value="(\w*)"', page)[1])

    def at_home(self, path, form=None, **query):
        """Gives a page's text, or the reply to a form."""
        base, self.base = self.base, self.root
        try:
            return self.post(path, form=form, **query) if form else self.text(path, **query)
        finally:
            self.base = base

    def open(self, name):
        self.folder = self.folder.with_name(name)
        self.base = f"{self.root}devoir/{quote(name)}/"

    def marks(self):
        response = self.get("notes.csv")
        assert response.status == 200, self.text("notes")
        return dict(re.findall(r'(?m)^"([^"]*)";"([0-9,]*)";', response.body.decode()))

    def _post(self, path, body, kind):
        headers = {"Origin": f"http://{self.host}", "Content-Type": kind}
        return json.loads(self.ask("POST", self.base + path, body, **headers).body)
