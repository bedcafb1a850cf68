"""Drives the students' page as a pupil does."""

import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def browser(**options):
    """Gives a context, and fails on any script error or any request beyond the page itself."""
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = chromium.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
        context.set_default_timeout(120_000)
        errors, requests = [], []
        context.on("weberror", errors.append)
        context.on("request", lambda request: requests.append(request.url))
        yield context
        assert errors == []
        assert all(url.startswith(("data:", "blob:")) or "atelier.html" in url for url in requests)
    expect.set_options(timeout=None)


class Pupil:
    def __init__(self, context, address, name):
        self.page = context.new_page()
        self.page.goto(address)
        self.arrive(name)

    def arrive(self, name):
        self.page.get_by_label("Votre nom").fill(name)
        self.page.keyboard.press("Enter")
        self.page.locator("#pupil").get_by_text(name).wait_for()

    def write(self, text):
        self.page.get_by_label("Votre code").click()
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(text)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def verdicts(self):
        self.press("Vérifier")
        self.page.locator("#check:enabled").wait_for()
        steps = self.page.locator(".step[data-verdict]").all()
        return {e.get_attribute("data-name"): e.get_attribute("data-verdict") for e in steps}

    def type(self, *entries):
        for entry in entries:
            self.page.locator("#run:enabled").wait_for()
            self.page.get_by_label("Votre saisie").fill(entry)
            self.page.keyboard.press("Enter")
        self.page.locator("#run:enabled").wait_for()
        return self.page.locator("#screen").inner_text()

    def download(self, folder):
        with self.page.expect_download() as started:
            self.press("Télécharger mon travail")
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path
