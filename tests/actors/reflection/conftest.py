import pytest

from tests.interfaces.local import opened


@pytest.fixture
def household(tmp_path):
    """Nothing here needs text embeddings."""
    with opened(tmp_path / "home", embed=False) as made:
        yield made
