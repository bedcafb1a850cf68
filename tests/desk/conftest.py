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
