"""Listens on this computer alone, until the teacher quits."""

from __future__ import annotations

import logging
import secrets
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from pions._desk.app import create_app, guarded
from pions._desk.files.assignment_list import Shelf
from pions._desk.files.uploads import MAX_UPLOAD
from pions._sandbox.isolation import AUTO, chosen
from pions._text.terminal import inert, say

_LOOPBACK = "127.0.0.1"
# On Windows, Ctrl-C does not cut a wait short.
_POLL_SECONDS = 0.3


class Server:
    def __init__(self, folder: Path, isolation: str = AUTO) -> None:
        self.shelf = Shelf(folder, chosen(isolation))
        self.quitting = threading.Event()
        listener = socket.socket()
        listener.bind((_LOOPBACK, 0))
        host, secret = f"{_LOOPBACK}:{listener.getsockname()[1]}", secrets.token_urlsafe(24)
        self.address = f"http://{host}/{secret}/"
        self._sockets: dict[int, Any] = {}
        self._server: Any = create_server(
            guarded(create_app(self.shelf, self.quitting.set), host, secret),
            map=self._sockets,
            sockets=[listener],
            threads=8,
            max_request_body_size=MAX_UPLOAD,
        )
        self._thread = threading.Thread(target=self._server.run, daemon=True)

    def __enter__(self) -> Server:
        # It warns, in English, whenever a request waits for a thread.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.task_dispatcher.shutdown()
        self.shelf.close()
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._sockets))
        self._thread.join(timeout=5)


def serve(folder: Path, opens_browser: bool, isolation: str) -> None:
    with Server(folder, isolation) as server, suppress(KeyboardInterrupt):
        say(
            "Le bureau est ouvert. Si votre navigateur ne l'affiche pas, donnez-lui cette adresse :"
            f"\n\n    {server.address}\n\n"
            f"Vos devoirs sont dans {inert(str(server.shelf.folder))}\n"
            "Laissez cette fenêtre ouverte. Pour finir, cliquez sur « Quitter » dans la page."
        )
        if sys.stdout:  # Windows' pythonw has none.
            sys.stdout.flush()
        if opens_browser:
            # Some browsers do not give the hand back until they are closed.
            threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        while not server.quitting.wait(_POLL_SECONDS):
            pass
    say("Le bureau est fermé.")
