"""A real JupyterLab on the loopback interface, driven by Chromium.

A test module takes the fixture with `from jupyter_lab import lab`, and is marked `browser`.
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

# Generous: the machine may be running many tests at once.
PATIENCE = 120
_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}


class Notebook:
    """An open notebook. `received` holds everything that the kernel sent to the page."""

    def __init__(self, page, path):
        self.page, self.path = page, path
        self.received = []
        page.on("websocket", lambda socket: socket.on("framereceived", self._record))

    def _record(self, frame):
        self.received.append(frame if isinstance(frame, str) else frame.decode("utf-8", "replace"))

    @property
    def cells(self):
        return self.page.locator(".jp-Notebook:visible .jp-Cell")

    def run(self, index):
        """Runs a cell to its end, and gives its output area."""
        self.page.evaluate(
            """async index => {
                window.jupyterapp.shell.currentWidget.content.activeCellIndex = index;
                await window.jupyterapp.commands.execute("notebook:run-cell");
            }""",
            index,
        )
        return self.cells.nth(index).locator(".jp-OutputArea")

    def board(self, index):
        """Runs a cell that ends with a clickable board, and gives that board."""
        board = self.run(index).locator(".pions-board")
        board.wait_for()
        return board

    def save(self):
        self.page.evaluate("window.jupyterapp.shell.currentWidget.context.save()")

    def set_theme(self, name):
        """`name` is "Light" or "Dark"."""
        theme = f"JupyterLab {name}"
        self.page.evaluate(
            "theme => window.jupyterapp.commands.execute('apputils:change-theme', {theme})", theme
        )
        self.page.wait_for_selector(f"body[data-jp-theme-name='{theme}']", state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")


class Lab:
    def __init__(self, browser, url, token, folder):
        self._browser, self._url, self._token, self._folder = browser, url, token, folder

    def open(self, *sources, scale=1):
        """Opens a new notebook with these code cells, its kernel ready."""
        return self._open(_notebook(sources), scale)

    def reopen(self, notebook, *, trusted):
        """Opens what was saved, with a new kernel. Untrusted is as on another computer."""
        content = json.loads(notebook.path.read_text(encoding="utf-8"))
        if not trusted:
            # Jupyter trusts the contents that it has signed, whatever the file's name.
            content["metadata"]["origin"] = "another computer"
        return self._open(json.dumps(content), 1)

    def _open(self, content, scale):
        name = secrets.token_hex(4)
        path = self._folder / f"{name}.ipynb"
        path.write_text(content, encoding="utf-8")
        size = {"width": 1200, "height": 1000}
        notebook = Notebook(self._browser.new_page(viewport=size, device_scale_factor=scale), path)
        notebook.page.set_default_timeout(PATIENCE * 1000)
        notebook.page.goto(
            f"{self._url}lab/workspaces/{name}/tree/{name}.ipynb?token={self._token}"
        )
        notebook.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.connectionStatus === "connected" """
        )
        notebook.page.wait_for_selector("#jupyterlab-splash", state="detached")
        return notebook


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as started:
        yield started


@contextmanager
def running_lab(folder):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    token = secrets.token_hex(16)
    with _server(folder, token) as url, sync_playwright() as playwright:
        yield Lab(playwright.chromium.launch(executable_path=chromium), url, token, folder)


@contextmanager
def _server(folder, token):
    """Keeps out of the developer's own Jupyter folders, and asks the internet for nothing."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    homes = {name: str(folder / f".{name.lower()}") for name in names}
    for plugin, settings in _SETTINGS.items():
        path = folder / ".jupyter_config_dir/lab/user-settings" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings), encoding="utf-8")
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", f"--port={_free_port()}", "--expose-app-in-browser"]
    command += ["--LabApp.extension_manager=readonly"]
    environment = {**os.environ, **homes, "JUPYTER_TOKEN": token}
    with open(folder / "server.log", "wb") as log:
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        yield _address(server, folder)
    finally:
        server.terminate()
        server.wait(PATIENCE)


def _free_port():
    """The JupyterLab that runs on Python 3.9 does not say which port it got for `--port=0`."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _address(server, folder):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        time.sleep(0.2)
        if b"Use Control-C to stop" in (folder / "server.log").read_bytes():
            (description,) = (folder / ".jupyter_runtime_dir").glob("jpserver-*.json")
            return json.loads(description.read_text(encoding="utf-8"))["url"]
    pytest.fail((folder / "server.log").read_text(encoding="utf-8", errors="replace"))


def _notebook(sources):
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [{**blank, "id": f"c{rank}", "source": text} for rank, text in enumerate(sources)]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells})
