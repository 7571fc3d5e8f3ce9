import pytest

from max3.config.models import obtain_embedder
from max3.config.settings import Models
from tests.interfaces.place import Place


@pytest.fixture(scope="package", autouse=True)
def _model_is_cached():
    obtain_embedder(Models())


@pytest.fixture
def place(tmp_path):
    """A home of the test's own, not yet started."""
    with Place(tmp_path / "home") as made:
        yield made


@pytest.fixture(scope="package")
def running(tmp_path_factory):
    """A resident that tests share, each under names of its own. Its home's path is far too long for a socket."""
    folder = tmp_path_factory.mktemp("shared")
    (folder / "atlas.tsv").write_text("Zubrowka\tcapital\tLutz\nFreedonia\tcapital\tFredville\n")
    with Place(folder / ("long é " * 30 + "a") / ("b" * 200) / "home") as made:
        made.run("ingest", folder / "atlas.tsv", "--source", "atlas")
        yield made
