import pytest

from max3.config.home import Home


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")
