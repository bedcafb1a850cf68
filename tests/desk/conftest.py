import shutil

import pytest
from classroom_kit import WIDER, write
from desk_kit import NAME, Client

from pions._desk.server import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "devoirs") as running:
        yield running


@pytest.fixture
def desk(server, tmp_path):
    """An assignment of 4 points for `victoire` and 6 by hand, without copies."""
    subject = WIDER + "[exercices.boucle]\npoints = 6\nmanuel = true\n"
    path = write(tmp_path / "devoirs" / NAME / "sujet.toml", subject)
    return Client(server.address, path.parent)


@pytest.fixture
def page(server):
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(viewport={"width": 1366, "height": 768})
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.set_default_timeout(60_000)
        errors = []
        context.on("weberror", errors.append)
        opened = context.new_page()
        opened.goto(server.address)
        yield opened
        assert errors == []
    expect.set_options(timeout=None)
