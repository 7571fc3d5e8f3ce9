import shutil

import pytest

from max3.config.home import Home
from tests.storage.log.logs import fill


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("sound"))
    return home, fill(home)


@pytest.fixture
def events(sound, home):
    shutil.copytree(sound[0].root, home.root)
    return sound[1]
