import pytest


@pytest.fixture
def no_repair(monkeypatch):
    """Where only verdicts are checked, the search would double the time."""
    monkeypatch.setattr("pions._judge.examine.with_fault", lambda result, *_: result)
