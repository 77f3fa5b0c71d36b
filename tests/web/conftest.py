import pytest
from web_support import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Every table's first game has the seed 5."""
    with Server(tmp_path_factory.mktemp("tables"), "--seed", 5) as running:
        yield running
