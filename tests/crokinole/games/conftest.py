"""Games files to start a test from."""

import pytest

from crokinole.games.store import Store
from tests.crokinole.games.files import VERSION_1


@pytest.fixture
def store(tmp_path):
    (tmp_path / "games.sqlite").write_bytes(VERSION_1.read_bytes())
    return Store(tmp_path / "games.sqlite")
