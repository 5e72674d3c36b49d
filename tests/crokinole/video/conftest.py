import pytest

from tests.crokinole.video.clips import beeping_clip


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    return beeping_clip(tmp_path_factory.mktemp("clip"))
