import pytest

from max3.config.offline import stay_offline
from tests.household import Household

stay_offline()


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
