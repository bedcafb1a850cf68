import pytest

from pions._hosts.sandbox.sandbox import Sandbox


@pytest.fixture(scope="package")
def sandbox():
    with Sandbox() as opened:
        yield opened
