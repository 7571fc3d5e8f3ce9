import pytest

from max3.config.offline import stay_offline
from tests.household import Household
from tests.speech import speak, transcriber  # noqa: F401

stay_offline()


def pytest_collection_modifyitems(items):
    """The files that start real clusters go first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/interfaces", "tests/test_notebooks")))


@pytest.fixture
def household(tmp_path):
    """With no starter knowledge."""
    made = Household(tmp_path / "home")
    yield made
    made.stop()


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    """With all of WordNet and GeoNames. It is shared, so tests add no world knowledge to it."""
    made = Household(tmp_path_factory.mktemp("starter"), starter=True)
    yield made
    made.stop()
