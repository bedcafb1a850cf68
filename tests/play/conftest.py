import pytest

from pions._sandbox.sandbox import Sandbox


@pytest.fixture(scope="package")
def sandbox():
    with Sandbox() as opened:
        yield opened
