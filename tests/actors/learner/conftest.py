import shutil

import pytest

from max3.actors.learner import studying
from max3.actors.learner.timetable import settings_with
from max3.events.envelope import Draft, new_id
from max3.events.learning import SeedChosen
from tests.actors.learner import world
from tests.household import Household


@pytest.fixture(scope="session")
def _few_folds():
    """Each fold is another net to train."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(studying, "settings_with", lambda usual, changes: settings_with(usual, {"folds": 3, **changes}))
        yield


@pytest.fixture(scope="session")
def schooled(tmp_path_factory, _few_folds):
    """With the small world learned, and some private facts beside it. It is shared, so tests only talk to it."""
    folder = tmp_path_factory.mktemp("schooled")
    made = Household(folder / "home")
    made.call("writer", "append", [Draft(SeedChosen(seed=7), new_id())])  # so that every run learns the same
    made.ask("My locker code is zanzibar.")
    made.ingest(world.written(folder / "own.tsv", [("Quokka", "lives in", "North Avaton")]), user="ana")
    made.ingest(world.written(folder / "census.tsv", world.facts()), source="census")
    world.train(made)
    yield made
    made.stop()


@pytest.fixture
def copy_of(schooled, tmp_path, keep):
    """Makes a home like `schooled` that a test may change."""

    def copy(**learner):
        shutil.copytree(schooled.home.root, tmp_path / "home")
        return keep(Household(tmp_path / "home", embed=False, learner={"background": False, **learner}))

    return copy
